//! Decides which definition each guard belongs to.

use arith::error::Result;

use crate::notation::ast::{Claim, Definition, Expr, ExprKind, Guard, Part, Relation};
use crate::notation::size::NodeCount;

pub(super) enum Clause {
    /// `left = X = Y`.
    Equation { left: Expr, rest: Vec<Expr> },
    /// Another value for the last left side, as after "otherwise".
    Value(Expr),
    Guard {
        condition: Claim,
        is_case: bool,
        /// Whether a word such as "for" or "if" comes before it.
        is_introduced: bool,
    },
}

/// What stands between a clause and the one before. The strongest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    None,
    Comma,
    Break,
    /// "then", or a colon.
    Then,
}

#[derive(Default)]
pub(super) struct Attached {
    pub definitions: Vec<Definition>,
    pub loose: Vec<Guard>,
    nodes: NodeCount,
}

/// A value that comes first gets `implied` as its left side. If the head has a variable of its own,
/// the guards that follow it at once are about that.
pub(super) fn attach(
    clauses: Vec<(Link, Clause)>,
    implied: Option<Expr>,
    head_has_variable: bool,
) -> Result<Attached> {
    let clauses = settle_names(clauses);
    let (mut all, mut waiting) = (Attached::default(), Vec::<Guard>::new());
    // The ranges that came before the last equation hold for its other values too.
    let mut inherited = Vec::new();
    for (position, (link, clause)) in clauses.iter().enumerate() {
        match clause {
            Clause::Equation { left, rest } => {
                // A range of n and k in the head is no guard of a rule for T(n,0).
                let is_foreign = |guard: &mut Guard| {
                    guard.stands_alone
                        && Part::from(left).children().len() > left.free_names().len()
                };
                all.loose.extend(waiting.extract_if(.., is_foreign));
                inherited = waiting.iter().filter(|guard| !guard.is_case).cloned().collect();
                let ((lefts, values), guards) = (split(left, rest), std::mem::take(&mut waiting));
                lefts.into_iter().try_for_each(|left| all.define(left, &values, &guards))?;
            }
            Clause::Value(value) => {
                let is_case = |earlier: &&Definition| has_variable(&earlier.left);
                let left = all.definitions.last().filter(is_case).map(|last| last.left.clone());
                let left = left.or_else(|| implied.clone().filter(|_| all.definitions.is_empty()));
                let left = left.ok_or_else(|| {
                    value
                        .span
                        .error("this is not understood: a clause is an equation or a condition")
                })?;
                let guards = [inherited.clone(), std::mem::take(&mut waiting)].concat();
                all.define(left, std::slice::from_ref(value), &guards)?;
            }
            &Clause::Guard { ref condition, is_case, is_introduced } => {
                let next = next_rule(&clauses[position + 1..]);
                let is_in_head = all.definitions.is_empty()
                    && *link != Link::Then
                    && next.is_none_or(|next| next >= Link::Break);
                let guard = Guard {
                    condition: condition.clone(),
                    is_case,
                    stands_alone: is_in_head && !is_case,
                };
                let previous = all.definitions.last().filter(|last| has_variable(&last.left));
                let is_free = match (previous, link) {
                    (None, _) | (_, Link::Break | Link::Then) => true,
                    (Some(_), Link::None) => false,
                    (Some(previous), Link::Comma) => is_introduced && !previous.guards.is_empty(),
                };
                match next {
                    _ if head_has_variable && all.definitions.is_empty() => all.loose.push(guard),
                    Some(_) if !waiting.is_empty() => waiting.push(guard),
                    Some(Link::Then) if *link != Link::None => waiting.push(guard),
                    Some(next)
                        if is_free && (next != Link::Break || all.definitions.is_empty()) =>
                    {
                        waiting.push(guard)
                    }
                    _ => all.attach_backward(Guard {
                        stands_alone: is_in_head || *link == Link::Break,
                        ..guard
                    })?,
                }
            }
        }
    }
    Ok(all)
}

impl Attached {
    fn define(&mut self, left: Expr, values: &[Expr], guards: &[Guard]) -> Result<()> {
        values.iter().chain([&left]).try_for_each(|side| self.nodes.add(side))?;
        guards.iter().try_for_each(|guard| self.nodes.add(&guard.condition))?;
        let (values, guards) = (values.to_vec(), guards.to_vec());
        self.definitions.push(Definition { left, values, guards });
        Ok(())
    }

    /// To the last definition that has the most of the guard's variables.
    fn attach_backward(&mut self, guard: Guard) -> Result<()> {
        let names = guard.condition.free_names();
        let shared = |definition: &Definition| {
            names
                .iter()
                .filter(|name| has_variable(&definition.left) && definition.left.mentions(name))
                .count()
        };
        let last = self
            .definitions
            .last()
            .filter(|last| guard.is_case && has_variable(&last.left))
            .map(|_| self.definitions.len() - 1);
        let best = (0..self.definitions.len())
            .max_by_key(|&i| shared(&self.definitions[i]))
            .filter(|&i| shared(&self.definitions[i]) > 0);
        let Some(chosen) = last.or(best) else {
            self.loose.push(guard);
            return Ok(());
        };
        // `T(n,0) = T(n,n) = 1 for n > 0` is two definitions with one value.
        let value = self.definitions[chosen].values[0].span;
        let twins = self
            .definitions
            .iter_mut()
            .filter(|twin| twin.values[0].span == value && has_variable(&twin.left));
        for twin in twins {
            self.nodes.add(&guard.condition)?;
            twin.guards.push(guard.clone());
        }
        Ok(())
    }
}

/// The link before the next clause that is no guard, if that clause has a variable.
fn next_rule(clauses: &[(Link, Clause)]) -> Option<Link> {
    clauses.iter().find_map(|(link, clause)| match clause {
        Clause::Guard { .. } => None,
        Clause::Equation { left, .. } => Some(has_variable(left).then_some(*link)),
        Clause::Value(_) => Some((*link == Link::Then).then_some(*link)),
    })?
}

fn has_variable(left: &Expr) -> bool {
    left.name().is_none() && !left.free_names().is_empty()
}

/// The left sides and the values of a chain. In `a(0) = a(1) = 1`, every side but the last is a left
/// side; in `a(n) = b(n) = 1`, only the first is.
fn split(first: &Expr, rest: &[Expr]) -> (Vec<Expr>, Vec<Expr>) {
    let is_like_first = |side: &&Expr| match (first.kind(), side.kind()) {
        (ExprKind::Name(_), ExprKind::Name(_)) => true,
        _ if first.argument().is_some_and(|index| index.name().is_some()) => false,
        (ExprKind::Call { .. }, ExprKind::Derivative(_)) => true,
        (ExprKind::Call { name, .. }, ExprKind::Call { name: other, .. }) => {
            name == other || !has_variable(side) && other.len() == 1
        }
        _ => false,
    };
    let mut values = with_number_last(first, rest);
    let count = values.iter().take(values.len() - 1).take_while(is_like_first).count();
    ([first.clone()].into_iter().chain(values.drain(..count)).collect(), values)
}

/// A chain of terms of one function and a single number gives them all that value, wherever the
/// number stands: `a(0) = 0 = a(1)` is `a(0) = a(1) = 0`.
fn with_number_last(first: &Expr, rest: &[Expr]) -> Vec<Expr> {
    let is_term = |side: &Expr| side.callee().is_some() && side.callee() == first.callee();
    let (terms, others): (Vec<_>, Vec<_>) = rest.iter().cloned().partition(is_term);
    match &others[..] {
        [number] if number.literal().is_some() => [terms, others].concat(),
        _ => rest.to_vec(),
    }
}

/// `k = 2` is a guard if some left side has the variable k, and otherwise names a constant.
fn settle_names(clauses: Vec<(Link, Clause)>) -> Vec<(Link, Clause)> {
    let lefts = clauses.iter().filter_map(|(_, clause)| match clause {
        Clause::Equation { left, .. } if has_variable(left) => Some(left),
        _ => None,
    });
    let variables = Vec::from_iter(lefts.flat_map(Expr::free_names).map(str::to_owned));
    let is_variable = |left: &Expr| variables.iter().any(|variable| left.name() == Some(variable));
    let constant = |claim: &Claim| {
        let (left, value) = claim.sides(Relation::Equal)?;
        (left.name().is_some() && !is_variable(left) && !value.is_range_or_members())
            .then(|| Clause::Equation { left: left.clone(), rest: vec![value.clone()] })
    };
    let settle = |(link, clause): (Link, Clause)| match &clause {
        Clause::Equation { left, rest }
            if let [value] = &rest[..]
                && is_variable(left) =>
        {
            let condition = left.clone().related(Relation::Equal, value.clone());
            vec![(link, Clause::Guard { condition, is_case: false, is_introduced: false })]
        }
        Clause::Guard { condition, is_case: false, .. }
            if let Some(constants) =
                condition.conjuncts().into_iter().map(constant).collect::<Option<Vec<_>>>() =>
        {
            constants.into_iter().map(|equation| (link, equation)).collect()
        }
        _ => vec![(link, clause)],
    };
    clauses.into_iter().flat_map(settle).collect()
}
