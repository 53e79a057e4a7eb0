//! The variables of a reader, which the interpreter gets too.

use arith::failure::Result;
use arith::num::{Int, ToIndex};
use arith::real::Number;
use arith::series::Room;
use arith::series::graph::{Part, declined};

use super::Reader;
use crate::eval::{Interpreter, Value};
use crate::statement::{Expr, Slots, Subtree};

#[derive(Clone)]
pub enum Binding {
    Value(Value),
    /// With a number that no other series has.
    Series(Part, i64),
}

#[derive(Default)]
pub struct Scope {
    /// By slot.
    pub bindings: Vec<Binding>,
    series: Slots,
}

/// An expression, by its address, with the values of the variables that it uses.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(usize, Vec<(bool, i64)>);

impl Binding {
    pub const VARIABLE: Self = Self::Series(Part::X, 0);
}

impl Scope {
    pub fn has_series(&self, expr: &Expr) -> bool {
        expr.uses.meets(self.series)
    }

    /// Fails if a series occurs in it, since the interpreter knows too little of those.
    pub fn require_numbers(&self, tree: Subtree<'_>) -> Result<()> {
        let has_series = tree.walk().filter_map(Subtree::as_expr).any(|it| self.has_series(it));
        if has_series { Err(declined()) } else { Ok(()) }
    }

    /// For the first `slots` variables. `None` unless each that is used is small or a series.
    pub fn key(&self, expr: &Expr, slots: usize) -> Option<Key> {
        let bindings = self.bindings.iter().take(slots).enumerate();
        let used = bindings.filter(|(slot, _)| expr.uses.meets(Slots::of(*slot)));
        let values = used.map(|(_, binding)| match binding {
            Binding::Value(Value::Number(Number::Int(Int::Small(small)))) => Some((false, *small)),
            Binding::Value(_) => None,
            Binding::Series(_, identity) => Some((true, *identity)),
        });
        Some(Key(std::ptr::from_ref(expr).addr(), values.collect::<Option<_>>()?))
    }
}

impl Reader<'_, '_> {
    /// The variables in later slots go out of scope.
    pub(super) fn bind(&mut self, slot: usize, binding: Binding) -> Result<()> {
        match &binding {
            Binding::Value(value) if !value.is_series() => {
                self.interpreter.set(slot, value.clone())
            }
            Binding::Value(_) => return Err(declined()),
            Binding::Series(..) => self.scope.series = self.scope.series.with(Slots::of(slot)),
        }
        self.scope.bindings.resize(slot, Binding::Value(Value::small(0)));
        self.scope.bindings.push(binding);
        Ok(())
    }

    /// Gives the interpreter the series too, as far as they are known without work.
    pub(super) fn interpret<T>(
        &mut self,
        length: i64,
        task: impl FnOnce(&mut Interpreter<'_>) -> Result<T>,
    ) -> Result<T> {
        // A plain series has room for one variable.
        if self.expander.second.is_some() {
            return Err(declined());
        }
        let room =
            Room { length: length.max(1).index(), budget: self.interpreter.budget().clone() };
        for (slot, binding) in self.scope.bindings.iter().enumerate() {
            if let Binding::Series(part, _) = binding {
                self.interpreter.set(slot, self.expander.graph.plain(part, room.clone())?);
            }
        }
        self.interpreter.holding_solutions(|it| it.with_length(room.length, task))
    }
}
