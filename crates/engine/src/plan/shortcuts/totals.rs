//! Folds such as Sum_{k=1..n} f(k) and Max_{k=1..n} f(k), which go on from their last total.

use arith::failure::Result;
use arith::num::ToIndex;
use arith::real::Precision;

use super::parts::{
    differs_only_in_length, factors, has_seen, may_keep_values, product, small_variable,
};
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Value, empty_fold, include, room_to_keep};
use crate::plan::INDEX_LIMIT;
use crate::statement::{Expr, Fold, List, Selection, Slots, Statement, Subtree};

/// Whether the fold depends on other variables only through its last index.
pub fn is_cumulative(statement: &Statement, range: &Selection, body: &Expr) -> bool {
    may_keep_values(statement)
        && differs_only_in_length(range)
        && matches!(&range.list, List::Range { high: Some(high), .. } if !high.uses.is_empty())
        && body.uses.below(range.variable.slot).is_empty()
}

#[derive(Default)]
pub struct Totals {
    /// Whether it is a sum with factors that do not have its index, which the totals leave out.
    is_scaled: bool,
    /// The outer variables of its terms, and the values for which the totals hold.
    parameters: Vec<(usize, i64)>,
    /// How many members have been taken in, and their total, if any has passed.
    count: u64,
    total: Option<Value>,
    /// That of the real numbers among the terms.
    precision: Option<Precision>,
    /// The totals of the first 0, 1, 2, ... members, once the last index has fallen.
    kept: Option<Vec<Option<Value>>>,
    bytes: u64,
}

impl Totals {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let [range] = folding.domain else { return None };
        if is_cumulative(statement, range, folding.body) {
            return Some(Self::default());
        }
        let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return None };
        // The variable that changes most often has to be the one that only moves the end.
        let last = folding.outer_slots().last().map(Slots::of).filter(|&it| high.uses.meets(it))?;
        let mut varying = factors(folding.body);
        let is_scaled = folding.body.uses.meets(last);
        varying.retain(|factor| !is_scaled || folding.has_own_variable(factor.expr));
        let conditions = Subtree::Condition(&range.condition).walk().filter_map(Subtree::as_expr);
        let parts = varying.iter().map(|factor| factor.expr).chain(conditions);
        let uses = parts.fold(low.uses, |uses, part| uses.with(part.uses));
        let fits = may_keep_values(statement)
            && !uses.meets(last)
            && (!is_scaled || folding.fold == Fold::Sum && !varying.is_empty())
            && !has_seen(&range.condition);
        let parameters = folding.outer_slots().filter(|&slot| uses.meets(Slots::of(slot)));
        let parameters = parameters.map(|slot| (slot, 0)).collect();
        fits.then(|| Self { is_scaled, parameters, ..Self::default() })
    }

    /// Whether the totals serve all the outer values, and not only those of one inner loop.
    pub fn is_lasting(&self) -> bool {
        self.parameters.is_empty()
    }

    /// Drops the totals if they are those of other values. `None` if there can be none.
    fn follow(&mut self, interpreter: &Interpreter<'_>) -> Option<()> {
        self.parameters.iter().try_for_each(|it| small_variable(interpreter, it.0).map(drop))?;
        let mut is_stale = self.precision.is_some_and(|it| it != interpreter.precision());
        for (slot, value) in &mut self.parameters {
            let now = small_variable(interpreter, *slot)?;
            is_stale |= std::mem::replace(value, now) != now;
        }
        if is_stale {
            (self.count, self.total, self.precision, self.bytes) = Default::default();
            self.kept.iter_mut().for_each(Vec::clear);
        }
        Some(())
    }

    /// `None` if it cannot be part of a total.
    fn term(&self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Option<Value>> {
        if !self.is_scaled {
            return Ok(interpreter.value(of.body)?.into_number().ok().map(Value::from));
        }
        let varying = factors(of.body).into_iter().filter(|it| of.has_own_variable(it.expr));
        Ok(product(interpreter, varying)?.map(Value::from))
    }

    fn scaled(
        &self,
        interpreter: &mut Interpreter<'_>,
        of: Folding<'_>,
        total: Option<&Value>,
    ) -> Result<Outcome> {
        let Some(Value::Number(total)) = total else { return Ok(Outcome::NotNow) };
        if !self.is_scaled {
            return Ok(Outcome::Total(total.clone()));
        }
        let fixed = factors(of.body).into_iter().filter(|it| !of.has_own_variable(it.expr));
        let Some(scale) = product(interpreter, fixed)? else { return Ok(Outcome::Never) };
        scale.times(total).map(Outcome::Total)
    }

    /// To the last total that is kept.
    fn go_back(&mut self) {
        let kept = self.kept.get_or_insert_default();
        self.count = kept.len().saturating_sub(1) as u64;
        self.total = kept.last().cloned().flatten();
    }

    fn keep(&mut self, room: u64) {
        if let Some(kept) = &mut self.kept
            && kept.len() as u64 == self.count
            && self.bytes < room
        {
            self.bytes += self.total.as_ref().map_or(size_of::<Value>(), Value::bytes) as u64;
            kept.push(self.total.clone());
        }
    }
}

impl Way for Totals {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let range = &of.domain[0];
        let Some((low, high @ ..INDEX_LIMIT)) = interpreter.members(&range.list)?.small_ends()
        else {
            return Ok(Outcome::NotNow);
        };
        if self.follow(interpreter).is_none() {
            return Ok(Outcome::NotNow);
        }
        let wanted = if high < low { 0 } else { high.abs_diff(low).saturating_add(1) };
        if let Some(total) = self.kept.as_ref().and_then(|kept| kept.get(wanted.index())) {
            return self.scaled(interpreter, of, total.as_ref());
        }
        if self.count > wanted {
            self.go_back();
        }
        while self.count < wanted {
            self.keep(room_to_keep(interpreter.budget()));
            if interpreter.passes(range, Value::small(low.saturating_add_unsigned(self.count)))? {
                let Some(term) = self.term(interpreter, of)? else { return Ok(Outcome::Never) };
                if term.depends_on_precision() {
                    self.precision = Some(interpreter.precision());
                }
                // A failure must leave the total as it was.
                let mut total = self.total.clone().or_else(|| empty_fold(of.fold));
                include(&mut total, of.fold, term, interpreter.budget())?;
                self.total = total;
            }
            self.count += 1;
        }
        self.scaled(interpreter, of, self.total.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use arith::num::Budget;
    use terms::sequence::{Paths, Reader, Settings};

    use super::*;
    use crate::plan::shortcuts::testing::{assert_gives_all, gaps};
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
    fn it_takes_out_the_factors_without_the_index_and_keeps_real_and_long_totals() {
        let folds = [
            "Sum_{k=1..n} n!/k!",
            "Sum_{k=1..n, k odd} (n*phi(k))^2/(n + 1)",
            "Sum_{k=1..(7*n mod 40) + 1} 3^(k^2)*n",
            "Sum_{k=1..n} log(k + 1)",
        ];
        assert_gives_all(&folds, Totals::of);
        assert_eq!(gaps("Sum_{k=1..n} k/(n - 7)", Totals::of).unwrap(), [7]);
    }

    #[test]
    fn an_inner_total_lasts_while_the_outer_variables_of_its_terms_do() {
        for text in [
            "a(n) = Sum_{m=0..n} (Sum_{k=0..m} binomial(n, k))^5",
            "a(n) = Sum_{j=1..n} j*Product_{k=n..n + (5*j mod 7), k != n + 2} (k^9 + n)",
            "a(n) = numerator(Sum_{j=1..n} Sum_{k=1..j} j^j/(n + k))",
            "a(n) = Sum_{j=1..n} f(1/j, j) + f(j, j); f(x, m) = floor(Sum_{k=1..m} x*k^20)",
            "T(n,k) = Sum_{j=0..k} (n + j)^n, 0 <= k <= n",
        ] {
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
