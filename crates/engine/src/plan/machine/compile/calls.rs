//! Calls of a statement's own functions: earlier terms, and helpers, which are inlined.

use super::Compiler;
use super::lists::releasing;
use crate::plan::machine::IntExpr;
use crate::plan::machine::algebra::{Fraction, pair};
use crate::statement::{Expr, FunctionId, Node};

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Option<IntExpr> {
        let function = &self.statement.functions[id];
        if self.own == Some(id) {
            let index = self.integer(arguments.first().filter(|_| function.arity == 1)?)?;
            let lag = match &index {
                IntExpr::Subtract(parts)
                    if let [IntExpr::Variable(0), IntExpr::Constant(lag)] = **parts =>
                {
                    Some(lag)
                }
                _ => None,
            };
            self.reach = self.reach.zip(lag).map(|(reach, lag)| reach.max(lag));
            return Some(lag.map_or_else(|| IntExpr::Own(Box::new(index)), IntExpr::Back));
        }
        if function.is_recursive || function.is_sequence {
            return None;
        }
        let (values, body) = self.inlined(arguments, |this| this.function(id))?;
        // A constant that is no machine integer may yet be a real one.
        (body != IntExpr::Pass).then(|| self.with_arguments(values, body))
    }

    /// The value of a function that is one quotient, such as `mean(L)`, and so may be a fraction.
    pub(super) fn quotient_of(&self, id: FunctionId) -> Option<&'a Expr> {
        let function = &self.statement.functions[id];
        let [value @ Expr { node: Node::Product(factors), .. }] = function.formulas()? else {
            return None;
        };
        let is_plain = !function.is_sequence && self.own != Some(id);
        (is_plain && factors.iter().any(|factor| factor.is_inverse)).then_some(value)
    }

    pub(super) fn fractional_call(&mut self, value: &Expr, arguments: &[Expr]) -> Option<Fraction> {
        let before = self.nodes;
        let (values, fraction) = self.inlined(arguments, |this| this.fraction(value))?;
        let is_copied = fraction.has_varying_bottom();
        self.count_copies(before, is_copied.into());
        let part = |part| releasing(self.with_arguments(values.clone(), part));
        let Fraction { top, bottom } = fraction;
        Some(Fraction { top: part(top), bottom: if is_copied { part(bottom) } else { bottom } })
    }

    /// The values of the arguments, and what `compile` makes with them in the first slots. A list that
    /// a variable has stays in that slot, and is no value here.
    fn inlined<T>(
        &mut self,
        arguments: &[Expr],
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(Vec<Option<IntExpr>>, T)> {
        // Each argument is computed with the earlier ones already in their slots.
        let values = (0..)
            .zip(arguments)
            .map(|(earlier, argument)| self.reserving(earlier, |this| this.integer(argument)))
            .collect::<Option<Vec<_>>>()?;
        let placed = |((value, argument), slot): ((IntExpr, &Expr), usize)| match value {
            IntExpr::Variable(slot) if argument.depth > 0 => (None, slot),
            value => (Some(value), slot),
        };
        let (values, places): (Vec<_>, _) =
            values.into_iter().zip(arguments).zip(self.free..).map(placed).unzip();
        let outer = std::mem::replace(&mut self.places, places);
        let body = self.reserving(values.len(), compile);
        self.places = outer;
        Some((values, body?))
    }

    fn with_arguments(&self, values: Vec<Option<IntExpr>>, body: IntExpr) -> IntExpr {
        let given = |body, (place, value)| match value {
            Some(value) => IntExpr::Let(self.free + place, pair(value, body)),
            None => body,
        };
        values.into_iter().enumerate().rfold(body, given)
    }
}
