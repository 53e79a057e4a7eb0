//! Folds such as Sum_{k=1..n} f(k) and Max_{k=1..n} f(k), which go on from their last total.

use arith::failure::Result;
use arith::num::{Int, ToIndex};
use arith::real::Number;

use crate::eval::{Interpreter, Value, empty_fold, include};
use crate::plan::INDEX_LIMIT;
use crate::statement::{Condition, Expr, Fold, Kind, List, Selection, Statement, Subtree};

/// Short totals take 32 MB at most.
const MOST_KEPT: usize = 1 << 20;

/// Whether the fold depends on other variables only through its last index.
pub fn is_cumulative(statement: &Statement, range: &Selection, body: &Expr) -> bool {
    let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return false };
    let is_fixed = |part: Subtree<'_>| match part {
        Subtree::Expr(expr) => expr.uses.below(range.variable.slot).is_empty(),
        _ => !matches!(part, Subtree::Condition(Condition::Seen { .. })),
    };
    // The latest term of a greedy sequence is only a candidate, so no total may keep it.
    !matches!(statement.kind, Kind::Greedy(_))
        && Subtree::Condition(&range.condition).walk().all(is_fixed)
        && low.uses.with(body.uses.below(range.variable.slot)).is_empty()
        && !high.uses.is_empty()
}

#[derive(Default)]
pub struct Totals {
    /// How many members have been taken in, and their exact total, if any has passed.
    count: u64,
    total: Option<Value>,
    /// The totals of the first 0, 1, 2, ... members, once the last index has fallen.
    kept: Option<Vec<Option<Value>>>,
}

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
        let wanted = if high < low { 0 } else { high.abs_diff(low).saturating_add(1) };
        if let Some(total) = self.kept.as_ref().and_then(|kept| kept.get(wanted.index())) {
            return total.clone().map(Value::into_number).transpose();
        }
        if self.count > wanted {
            self.go_back();
        }
        while self.count < wanted {
            self.keep();
            if interpreter.passes(range, Value::small(low.saturating_add_unsigned(self.count)))? {
                let term = interpreter.value(body)?;
                if !matches!(term, Value::Number(Number::Int(_) | Number::Ratio(_))) {
                    return Ok(None);
                }
                // A failure must leave the total as it was.
                let mut total = self.total.clone().or_else(|| empty_fold(fold));
                include(&mut total, fold, term)?;
                self.total = total;
            }
            self.count += 1;
        }
        self.total.clone().map(Value::into_number).transpose()
    }

    /// To the last total that is kept.
    fn go_back(&mut self) {
        let kept = self.kept.get_or_insert_default();
        self.count = kept.len().saturating_sub(1) as u64;
        self.total = kept.last().cloned().flatten();
    }

    fn keep(&mut self) {
        let is_short = matches!(self.total, None | Some(Value::Number(Number::Int(Int::Small(_)))));
        if let Some(kept) = &mut self.kept
            && is_short
            && kept.len() as u64 == self.count
            && kept.len() < MOST_KEPT
        {
            kept.push(self.total.clone());
        }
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
            Node::Fold(_, domain, body) => is_cumulative(formula.statement(), &domain[0], body),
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
            "a(n) = Sum_{k=-3..(7*n mod 23) - 6, k is odd} 9^(k + 7)",
            "a(n) = Max_{k=0..(5*n mod 17)} (k^2 mod 13)",
            "a(n) = Min_{k=1..n + 1} (99 - tau(k))",
            "a(n) = lcm_{k=1..n} (-k)",
            "a(n) = gcd_{k=2..n} (k^5 - k)",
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
