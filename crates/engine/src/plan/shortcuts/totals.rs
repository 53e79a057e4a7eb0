//! Sums and products such as Sum_{k=1..n} f(k), which go on from their last total.

use arith::failure::Result;
use arith::real::Number;

use crate::eval::{Interpreter, Value};
use crate::plan::INDEX_LIMIT;
use crate::statement::{Condition, Expr, Fold, Kind, List, Selection, Statement, Subtree};

/// Whether it is a sum or a product that depends on other variables only through its last index.
pub fn is_cumulative(statement: &Statement, fold: Fold, range: &Selection, body: &Expr) -> bool {
    let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return false };
    let is_fixed = |part: Subtree<'_>| match part {
        Subtree::Expr(expr) => expr.uses.below(range.variable.slot).is_empty(),
        _ => !matches!(part, Subtree::Condition(Condition::Seen { .. })),
    };
    // The latest term of a greedy sequence is only a candidate, so no total may keep it.
    !matches!(statement.kind, Kind::Greedy(_))
        && matches!(fold, Fold::Sum | Fold::Product)
        && Subtree::Condition(&range.condition).walk().all(is_fixed)
        && low.uses.with(body.uses.below(range.variable.slot)).is_empty()
        && !high.uses.is_empty()
}

/// The next index, and the exact total before it.
#[derive(Default)]
pub struct Totals(Option<(i64, Number)>);

impl Totals {
    /// Of a fold that `is_cumulative`. `None` leaves it to be computed afresh.
    pub fn fold(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        fold: Fold,
        range: &Selection,
        body: &Expr,
    ) -> Result<Option<Number>> {
        let Some((low, high @ ..INDEX_LIMIT)) = interpreter.members(&range.list)?.small_ends()
        else {
            return Ok(None);
        };
        let start = || (low, Number::small((fold == Fold::Product).into()));
        let (next, total) = self.0.get_or_insert_with(start);
        if *next > high + 1 {
            (*next, *total) = start();
        }
        while *next <= high {
            if !interpreter.passes(range, Value::small(*next))? {
                *next += 1;
                continue;
            }
            let Value::Number(term @ (Number::Int(_) | Number::Ratio(_))) =
                interpreter.value(body)?
            else {
                return Ok(None);
            };
            *total = if fold == Fold::Sum { total.plus(&term) } else { total.times(&term) }?;
            *next += 1;
        }
        Ok(Some(total.clone()))
    }
}

#[cfg(test)]
mod tests {
    use arith::num::Budget;
    use terms::sequence::{Paths, Reader, Settings};

    use super::*;
    use crate::plan::testing::{formula, terms};
    use crate::statement::Node;

    fn has_total(text: &str) -> bool {
        let formula = formula(text);
        let mut nodes = formula.statement().rules().flat_map(|rule| rule.values[0].nodes());
        nodes.any(|node| match &node.node {
            Node::Fold(fold, domain, body) => {
                is_cumulative(formula.statement(), *fold, &domain[0], body)
            }
            _ => false,
        })
    }

    #[test]
    fn a_total_is_kept_as_its_last_index_rises_or_falls() {
        for text in [
            "a(n) = Sum_{k=1..n} phi(k)",
            "a(n) = Product_{k=2..n} (k^2 - 2)",
            "a(n) = numerator(Sum_{k=1..n} 1/k)",
            "a(n) = Sum_{k=3..(7*n mod 11)} k^30",
            "a(n) = Sum_{k=1..n, k is squarefree} k^2",
            "a(n) = Sum_{j=1..n} Sum_{k=1..j} phi(k)",
            "a(n) = floor(Sum_{k=1..n} sqrt(k + 1/2))",
        ] {
            assert!(has_total(text), "{text}");
            let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula(text), 40, it));
            assert_eq!((fast.len(), fast), (40, plain), "{text}");
        }
    }

    #[test]
    fn none_is_kept_if_more_than_the_last_index_changes() {
        for text in [
            "a(n) = Sum_{k=1..n} gcd(n, k)",
            "a(n) = Sum_{k=n..2*n} k",
            "a(n) = Sum_{k=1..n, gcd(n, k) = 1} k",
            "a(n) = Max_{k=0..n} (k mod 7)",
        ] {
            assert!(!has_total(text), "{text}");
        }
    }

    #[test]
    fn a_total_costs_a_few_steps_a_term() {
        let context = arith::context::Context::default().within_steps(20_000);
        let settings =
            Settings { budget: Budget { context, ..Budget::default() }, ..Settings::default() };
        let sums = formula("a(n) = Sum_{k=1..n} k");
        let last = Reader::open(&sums, 0..=2000, settings).unwrap().last().unwrap().unwrap();
        assert_eq!(last.to_i64(), Some(2000 * 2001 / 2));
    }
}
