//! Puts a table before a costly function that a loop calls.

use super::Compiler;
use crate::library::machine::{MachineFunction, Operation};
use crate::plan::machine::{IntExpr, Tabled};
use crate::statement::{Builtin, Expr, Node, Slots, Variable};

impl Compiler<'_> {
    /// The outer `None` if the expression needs no table.
    pub(super) fn tabled(&mut self, expr: &Expr) -> Option<Option<IntExpr>> {
        if !self.is_in_loop || self.is_in_sieve || expr.depth > 0 {
            return None;
        }
        match &expr.node {
            Node::Builtin(builtin, arguments) if is_costly(*builtin) => {
                let mut varying = (0..arguments.len()).filter(|&it| !arguments[it].uses.is_empty());
                let place = varying.next().filter(|it| arguments[*it].depth == 0)?;
                // A power is soon too large for a table, and is better factored by its parts.
                let is_short =
                    !arguments[place].nodes().any(|it| matches!(it.node, Node::Power(_)));
                (is_short && varying.next().is_none())
                    .then(|| self.tabled_call(*builtin, arguments, place))
            }
            // An earlier term has no lasting value in a greedy sequence.
            Node::Fold(..) | Node::Search { .. } if self.own.is_none() => {
                let mut used = (0..self.places.len()).filter(|&it| expr.uses.meets(Slots::of(it)));
                let only = used.next().filter(|_| used.next().is_none())?;
                let is_it = |it: &&Expr| it.is_variable(only);
                let argument =
                    self.integer(expr.nodes().find(is_it).filter(|it| it.depth == 0)?)?;
                let IntExpr::Variable(slot) = argument else { return None };
                Some(self.table(argument, slot, |this| this.operation(expr)))
            }
            _ => None,
        }
    }

    /// The argument at this place is the one that varies.
    fn tabled_call(&mut self, builtin: Builtin, given: &[Expr], place: usize) -> Option<IntExpr> {
        let (slot, argument) = (self.free, self.integer(&given[place])?);
        let variable = Variable { slot: self.places.len(), name: String::new(), depth: 0 };
        let mut arguments = given.to_vec();
        arguments[place].uses = Slots::of(variable.slot);
        arguments[place].node = Node::Variable(variable.clone());
        self.table(argument, slot, |this| {
            this.binding(&variable, |this| this.builtin(builtin, &arguments))
        })
    }

    fn table(
        &mut self,
        argument: IntExpr,
        slot: usize,
        body: impl FnOnce(&mut Self) -> Option<IntExpr>,
    ) -> Option<IntExpr> {
        let id = self.caches;
        (self.caches, self.is_in_loop) = (id + 1, false);
        let body = body(self);
        self.is_in_loop = true;
        Some(IntExpr::Tabled(Box::new(Tabled { id, argument, slot, body: body? })))
    }
}

/// Whether it takes far longer than a look-up, and only arguments of 64 bits.
fn is_costly(builtin: Builtin) -> bool {
    use MachineFunction::*;
    match builtin.record().machine {
        Some(Narrow(_) | OfFactors(_) | Multiplicative(_) | Additive(_)) => true,
        Some(Inline(operation)) => matches!(operation, Operation::PrimeCount),
        Some(Wide(_) | Folded(_) | OfList(_)) | None => false,
    }
}
