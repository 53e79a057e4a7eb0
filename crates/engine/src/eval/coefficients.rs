//! `[x^n] E`. The cells of a row or a column of a table come from one series, so expansions are kept.

use std::sync::Arc;

use arith::failure::{Failure, Need, Result};
use arith::num::{Ratio, ToIndex};
use arith::series::Room;
use rustc_hash::FxHashMap;
use terms::sequence::Paths;

use super::memo::Key;
use super::nested::Nested;
use super::{Expanded, Interpreter, Value, room_to_keep};
use crate::statement::{Expr, FunctionId, Slots, Variable};

/// How often a nested series is lengthened before the series around it is.
const NESTED_TRIES: usize = 4;

/// By the `id` of the coefficient, and the values of the variables that its series uses.
#[derive(Default)]
pub(super) struct Expansions {
    kept: FxHashMap<(usize, Key), Expanded>,
    bytes: u64,
}

/// The values of recursions such as `p(n, x) = x*p(n-1, x) + p(n-2, x)`, within one expansion. A series
/// is known by its address, and is kept with the value so that no other series gets that address.
#[derive(Default)]
pub(super) struct SeriesCalls {
    kept: FxHashMap<(FunctionId, Vec<Argument>), (Vec<Value>, Value)>,
    bytes: u64,
}

#[derive(PartialEq, Eq, Hash)]
enum Argument {
    Fraction(Ratio),
    Series(usize),
}

impl Interpreter<'_> {
    pub(super) fn coefficient(
        &mut self,
        id: usize,
        variable: &Variable,
        power: &Expr,
        series: &Expr,
    ) -> Result<Value> {
        let (power, uses) = (self.integer(power)?, series.uses.below(variable.slot));
        let (is_nested, place, power) =
            (self.has_series(uses), power.clamped(), Ratio::from(power));
        // The graph has more functions than a nested series, and must not read what the plain path
        // refuses. So the first terms are always computed here.
        if is_nested {
            let first = self.nested(variable, place.min(1), series)?;
            if place <= 1 {
                return Ok(first.get(place));
            }
        }
        // A shortcut looks ahead, and the later terms of a recursion may need this one.
        if self.trial.is_none()
            && !self.is_in_recursion()
            && let Some(known) =
                self.by_shortcut(series, |it, this| it.coefficient(this, variable, series, &power))?
        {
            return Ok(known);
        }
        if is_nested {
            return Ok(self.nested(variable, place, series)?.get(place));
        }
        let key = self.key_of(uses).map(|key| (id, key));
        let kept = key.as_ref().and_then(|key| self.memory.expansions.kept.get(key));
        if let Some(known) = kept.and_then(|expanded| expanded.coefficient(&power)) {
            return Ok(known.into());
        }
        // A series that is asked for twice will be again. But its later terms may need this one.
        let looks_ahead = kept.is_some() && power.sign().is_gt() && !self.is_in_recursion();
        let ways = std::slice::from_ref(series);
        let expanded = match looks_ahead.then(|| self.expand(variable, ways, &(&power + &power))) {
            Some(Ok(expanded)) => expanded,
            Some(Err(error)) if error.is_cancelled() || error.need() == Some(Need::Stack) => {
                return Err(error);
            }
            _ => self.expand(variable, ways, &power)?,
        };
        let coefficient = expanded.coefficient(&power).ok_or_else(|| {
            Failure::limit(format!("the coefficient of x^{power:#} is out of reach"))
        })?;
        if let Some(key) = key {
            self.keep(key, expanded);
        }
        Ok(coefficient.into())
    }

    /// `None` if an expansion with these variables is not to be kept.
    fn key_of(&self, uses: Slots) -> Option<Key> {
        if self.memory.settings.paths == Paths::Plain || self.trial.is_some() {
            return None;
        }
        let variables = self.memory.stack[self.base..].iter().enumerate();
        let used = variables.filter(|(slot, _)| uses.meets(Slots::of(*slot)));
        Key::of(&Vec::from_iter(used.map(|(_, value)| value.clone())))
    }

    fn keep(&mut self, key: (usize, Key), expanded: Expanded) {
        let (series, most) = (Value::Series(expanded.series.clone()), room_to_keep(self.budget()));
        let (expansions, bytes) = (&mut self.memory.expansions, 512 + series.bytes() as u64);
        if expansions.bytes + bytes > most {
            *expansions = Expansions::default();
        }
        if series.is_exact() && bytes <= most {
            expansions.bytes += bytes;
            expansions.kept.insert(key, expanded);
        }
    }

    /// A series that also has the variable of another, known up to this power at least.
    fn nested(&mut self, variable: &Variable, power: i64, series: &Expr) -> Result<Arc<Nested>> {
        let mut length = power.max(0).index().saturating_add(2);
        for _ in 0..NESTED_TRIES {
            self.budget().hold("the series", length as u64, 8 * size_of::<Value>())?;
            let x = Nested::variable(self.base + variable.slot, Room { length, ..self.room() });
            self.set(variable.slot, x.clone());
            let missing = match self.value(series).map(|value| x.lifted(&value)) {
                Ok(series) if power < series.order() => return Ok(series),
                Ok(series) => power.abs_diff(series.order()).index().saturating_add(1),
                Err(error) if error.need() == Some(Need::Length) => length,
                Err(error) => return Err(error),
            };
            length = length.saturating_add(missing);
        }
        Err(Failure::needing(Need::Length, "the series cannot be computed this far"))
    }

    pub(super) fn apply_to_series(&mut self, id: FunctionId, arguments: &[Value]) -> Result<Value> {
        let identity = |value: &Value| match value {
            Value::Number(number) => number.rational().map(Argument::Fraction),
            Value::Series(series) => Some(Argument::Series(Arc::as_ptr(series).addr())),
            Value::Nested(series) => Some(Argument::Series(Arc::as_ptr(series).addr())),
            Value::List(_) => None,
        };
        let Some(key) = arguments.iter().map(identity).collect::<Option<_>>().map(|all| (id, all))
        else {
            return self.apply(id, arguments);
        };
        if let Some((_, known)) = self.series_calls.kept.get(&key) {
            return Ok(known.clone());
        }
        let value = self.apply(id, arguments)?;
        let bytes = 512 + arguments.iter().chain([&value]).map(Value::bytes).sum::<usize>() as u64;
        // A recursion mostly wants its latest values, so it soon makes up for the loss.
        if self.series_calls.bytes + bytes > room_to_keep(self.budget()) {
            self.series_calls = SeriesCalls::default();
        }
        self.series_calls.bytes += bytes;
        self.series_calls.kept.insert(key, (arguments.to_vec(), value.clone()));
        Ok(value)
    }
}
