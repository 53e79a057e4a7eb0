//! Turns a condition and a summand on the members of a class into residuals, by running them on a
//! member that is not known. Helpers are written out, and a loop of fixed length is unrolled.
//!
//! Each step gives `None` for what residuals cannot say, and the class is then enumerated.

mod conditions;
mod indices;
mod lists;
mod loops;
mod members;
mod numbers;
mod running;
mod values;

use std::mem::replace;

use self::values::{Binding, Value};
use super::residual::{Function, Monoid, Op, Residual, Residuals, State};
use super::spelling::Spelling;
use crate::notation::with_stack;
use crate::statement::{Expr, Node, Selection, Slots, Statement, Subtree};

/// The expressions that one translation may go through, with its loops unrolled.
const MOST_STEPS: u32 = 1 << 19;

/// A sum over a class, and perhaps over further ranges for each member.
#[derive(Clone, Copy)]
pub struct Sum<'a> {
    pub statement: &'a Statement,
    pub class: &'a Selection,
    pub inner: &'a [Selection],
    pub summand: &'a Expr,
}

struct Translator<'a, 'r> {
    statement: &'a Statement,
    residuals: &'r mut Residuals,
    /// By slot.
    scope: Vec<Option<Binding<'a>>>,
    /// How many loops over rows lie around the expression.
    depth: usize,
    /// The slot and the factor of a parameter whose multiple is the last of these.
    length: Option<(usize, i64, Residual)>,
    /// The functions so far, by the address of their tree, and whether they are only its root.
    functions: Vec<((usize, bool), u32)>,
    steps: u32,
}

/// The state before the first letter. An outer variable with no value becomes a parameter.
pub fn translate(
    sum: Sum<'_>,
    spelling: &Spelling,
    outer: &[Option<i64>],
    residuals: &mut Residuals,
) -> Option<State> {
    let (scope, functions) = Default::default();
    let statement = sum.statement;
    let mut this =
        Translator { statement, residuals, scope, depth: 0, length: None, functions, steps: 0 };
    for (slot, value) in outer.iter().enumerate() {
        let value = value.map_or_else(|| this.residuals.leaf(Op::Parameter(slot)), Residual::Known);
        this.set(slot, Value::Number(value));
    }
    let arguments = sum.class.list.class()?.1;
    this.length = this.parameter_in_length(spelling, arguments);
    let (member, is_member) = this.member_of(spelling, arguments)?;
    this.set(sum.class.variable.slot, member);
    let passes = this.condition(&sum.class.condition)?;
    let summand = this.fold(Monoid::Sum, sum.inner, &|this| this.number(sum.summand))?;
    Some(State { condition: this.residuals.all(&[is_member, passes]), summand })
}

impl<'a> Translator<'a, '_> {
    fn bound(&self, value: Value<'a>) -> Binding<'a> {
        Binding { depth: value.is_local(self.residuals).then_some(self.depth), value }
    }

    /// Residuals know of one loop at a time, so an inner loop cannot use the row of an outer one.
    fn used(&self, binding: &Binding<'a>) -> Option<Value<'a>> {
        binding.depth.is_none_or(|depth| depth == self.depth).then(|| binding.value.clone())
    }

    fn set(&mut self, slot: usize, value: Value<'a>) {
        self.scope.resize(slot, None);
        self.scope.push(Some(self.bound(value)));
    }

    fn get(&self, slot: usize) -> Option<Value<'a>> {
        self.used(self.scope.get(slot)?.as_ref()?)
    }

    /// Runs `task` with these variables.
    fn within<T>(
        &mut self,
        scope: Vec<Option<Binding<'a>>>,
        task: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let outer = replace(&mut self.scope, scope);
        let result = task(self);
        self.scope = outer;
        result
    }

    /// Runs `task` in the body of a loop over rows.
    fn in_loop<T>(&mut self, task: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = task(self);
        self.depth -= 1;
        result
    }

    fn step<T>(&mut self, task: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps = self.steps.saturating_add(1);
        let has_room = self.steps <= MOST_STEPS && self.residuals.fits_in_memory();
        has_room.then(|| with_stack(|| task(self)))?
    }

    /// The slots of the variables that it takes from outside, with their values, if all are numbers.
    fn inputs(&self, tree: Subtree<'_>) -> Option<(Vec<usize>, Vec<Residual>)> {
        let parts = tree.walk_through(|part| part.as_expr().is_none()).filter_map(Subtree::as_expr);
        let uses = parts.fold(Slots::default(), |uses, part| uses.with(part.uses));
        let first_own = tree.walk().filter_map(|part| match part {
            Subtree::Selection(selection) => Some(selection.variable.slot),
            _ => None,
        });
        let outside = first_own.fold(self.scope.len(), usize::min);
        let slots = Vec::from_iter((0..outside).filter(|&slot| uses.meets(Slots::of(slot))));
        let values = slots.iter().map(|&slot| self.get(slot)?.number()).collect::<Option<_>>()?;
        Some((slots, values))
    }

    /// Leaves a tree to the interpreter, as a function of the numbers that it uses.
    fn opaque(&mut self, tree: Subtree<'_>) -> Option<Residual> {
        let (slots, arguments) = self.inputs(tree)?;
        let (address, function): (_, &dyn Fn() -> Function) = match tree {
            Subtree::Expr(it) => (address(it), &move || numbers::function_of(it.clone())),
            Subtree::Condition(it) => (address(it), &move || Function::Condition(it.clone())),
            _ => return None,
        };
        self.applied((address, false), function, slots, &arguments)
    }

    /// Leaves only the root of a tree to the interpreter. `root` makes that of variables.
    fn opaque_root<T>(
        &mut self,
        tree: &T,
        arguments: &[Residual],
        root: impl Fn(Vec<Expr>) -> Function,
    ) -> Option<Residual> {
        let slots = Vec::from_iter(0..arguments.len());
        let function = || root(slots.iter().copied().map(variable).collect());
        self.applied((address(tree), true), &function, slots.clone(), arguments)
    }

    fn applied(
        &mut self,
        key: (usize, bool),
        function: &dyn Fn() -> Function,
        slots: Vec<usize>,
        arguments: &[Residual],
    ) -> Option<Residual> {
        let known = self.functions.iter().find(|it| it.0 == key).map(|it| it.1);
        let id = known.or_else(|| self.residuals.functions.add(function(), slots))?;
        self.functions.extend(known.is_none().then_some((key, id)));
        Some(self.residuals.apply(id, arguments))
    }

    /// Whether a loop in it is better left whole: it has one letter as its input, or only constants.
    fn is_of_one_letter(&self, tree: Subtree<'_>) -> bool {
        self.inputs(tree).is_some_and(|(_, values)| {
            match Vec::from_iter(values.into_iter().filter(|it| it.known().is_none()))[..] {
                [] => true,
                [only] => self.residuals.is_letter(only),
                _ => false,
            }
        })
    }
}

fn address<T>(tree: &T) -> usize {
    std::ptr::from_ref(tree).addr()
}

fn variable(slot: usize) -> Expr {
    let variable = crate::statement::Variable { slot, name: String::new(), depth: 0 };
    plain(Node::Variable(variable), Slots::of(slot))
}

fn plain(node: Node, uses: Slots) -> Expr {
    Expr { node, span: arith::error::Span::NOWHERE, uses, depth: 0 }
}

fn pair_of(variables: &[Expr]) -> Box<[Expr; 2]> {
    Box::new([variables[0].clone(), variables[1].clone()])
}
