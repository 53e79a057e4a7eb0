//! Sums and products over a range.

use std::sync::Arc;

use arith::failure::Result;
use arith::num::ToIndex;
use arith::series::graph::{Part, declined};

use super::dilated::Dilated;
use super::{Binding, Reader};
use crate::eval::{Members, Value};
use crate::statement::{Expr, Fold, List, Node, Selection, Subtree};

/// A longer range is left to the interpreter, which need not keep its members.
pub(super) const MOST_MEMBERS: u64 = 1 << 22;

/// A sum or a product, from one of its nested loops inward.
#[derive(Clone)]
pub(super) struct Loop {
    expr: Arc<Expr>,
    depth: usize,
    /// Whether it stands for the reciprocal of the product.
    divides: bool,
}

impl Loop {
    pub fn parts(&self) -> Result<(Fold, &[Selection], &Expr)> {
        let Node::Fold(fold, domain, body) = &self.expr.node else { return Err(declined()) };
        Ok((*fold, &domain[self.depth..], body))
    }

    fn inner(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }
}

impl Reader<'_, '_> {
    pub(super) fn fold(&mut self, expr: &Expr, divides: bool) -> Result<Part> {
        let whole = Loop { expr: self.copy_of(expr), depth: 0, divides };
        for Selection { list, condition, variable, .. } in whole.parts()?.1 {
            self.scope.require_numbers(Subtree::List(list))?;
            self.scope.require_numbers(Subtree::Condition(condition))?;
            if variable.depth > 0 {
                return self.interpreted(expr, 1).and_then(|part| self.inverse_if(part, divides));
            }
        }
        let count = self.scope.bindings.len();
        let part = self.looped(&whole);
        self.scope.bindings.truncate(count);
        part
    }

    fn inverse_if(&mut self, part: Part, divides: bool) -> Result<Part> {
        if divides { self.build(|graph| graph.over(&Part::ONE, &part)) } else { Ok(part) }
    }

    pub(super) fn copy_of(&mut self, expr: &Expr) -> Arc<Expr> {
        let copy = self.expander.copies.entry(std::ptr::from_ref(expr).addr());
        copy.or_insert_with(|| Arc::new(expr.clone())).clone()
    }

    fn looped(&mut self, outer: &Loop) -> Result<Part> {
        let (fold, domain, body) = outer.parts()?;
        let Some(range) = domain.first() else {
            return match fold {
                Fold::Product => self.times(Part::ONE, body, outer.divides),
                _ => self.summand(body),
            };
        };
        let members = self.interpreter.members(&range.list)?;
        match members.left() {
            None => self.endless(outer),
            Some(count) if count > MOST_MEMBERS => Err(declined()),
            Some(_) if fold == Fold::Sum => {
                let terms = self.summands(outer, members.map(Value::from))?;
                Ok(self.expander.graph.sum(terms)?)
            }
            Some(_) => self.product(outer, members),
        }
    }

    /// For those of these members that pass the condition.
    pub(super) fn summands(
        &mut self,
        outer: &Loop,
        members: impl Iterator<Item = Value>,
    ) -> Result<Vec<Part>> {
        let (_, domain, body) = outer.parts()?;
        let (inner, mut parts) = (outer.inner(), Vec::new());
        let dilated = (domain.len() == 1)
            .then(|| Dilated::of(&self.scope, domain[0].variable.slot, body))
            .flatten();
        for member in members {
            if self.passes(&domain[0], member, parts.len())? {
                parts.push(match &dilated {
                    Some(dilated) => self.dilated(dilated)?,
                    None => self.looped(&inner)?,
                });
            }
        }
        Ok(parts)
    }

    /// The same of a product, each with its exponent.
    pub(super) fn factors(
        &mut self,
        outer: &Loop,
        members: impl Iterator<Item = Value>,
    ) -> Result<Vec<(Part, i64)>> {
        let (_, domain, body) = outer.parts()?;
        let mut factors = Vec::new();
        for member in members {
            match domain.len() {
                _ if !self.passes(&domain[0], member, factors.len())? => {}
                1 => self.add_factors(body, if outer.divides { -1 } else { 1 }, &mut factors)?,
                _ => factors.push((self.looped(&outer.inner())?, 1)),
            }
        }
        Ok(factors)
    }

    /// So many parts have been kept for the members before it.
    fn passes(&mut self, range: &Selection, member: Value, kept: usize) -> Result<bool> {
        self.interpreter.budget().hold("the series", kept as u64, 4 * size_of::<Part>())?;
        self.bind(range.variable.slot, Binding::Value(member.clone()))?;
        self.interpreter.passes(range, member)
    }

    /// Product_{k=1..n} goes on from Product_{k=1..n-1}, if its factors are the same.
    fn product(&mut self, outer: &Loop, members: Members) -> Result<Part> {
        let (_, domain @ [range, ..], body) = outer.parts()? else { return Err(declined()) };
        let is_simple = domain.len() == 1 && range.condition.is_trivial();
        let ends =
            members.small_ends().filter(|_| is_simple && matches!(range.list, List::Range { .. }));
        let key = ends.zip(self.scope.key(body, range.variable.slot));
        let key = key.map(|((low, _), key)| (key, outer.divides, low));
        let known = key.as_ref().and_then(|key| self.expander.partial_products.remove(key));
        let (mut products, count) =
            (known.unwrap_or_else(|| vec![Part::ONE]), members.left().unwrap_or(0));
        for member in members.skip(products.len() - 1) {
            let last = products[products.len() - 1].clone();
            let product = match domain.len() {
                _ if !self.passes(range, member.into(), products.len())? => last,
                1 => self.times(last, body, outer.divides)?,
                _ => {
                    let factor = self.looped(&outer.inner())?;
                    self.build(|graph| graph.times(&last, &factor))?
                }
            };
            products.push(product);
        }
        let product = products.get(count.index()).cloned().ok_or_else(declined);
        self.expander.partial_products.extend(key.map(|key| (key, products)));
        product
    }
}
