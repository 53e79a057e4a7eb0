//! Double sums of f(j)*g(k)*h(j, k), where h is a polynomial on each side of k = j, as max(j, k) and
//! |j - k|^3 are.
//!
//! On one side, Newton's series writes h in the binomial coefficients of the distance from j to k. The
//! sums of g times those go from one j to the next by Pascal's rule.
//!
//! # Complexity
//! For degree d, 2*(d + 1) values of h and one long product for each j.

use arith::failure::Result;
use arith::num::ToIndex;
use arith::real::Number;

use super::degree::degree_on_both_sides;
use super::first_differences;
use crate::eval::{Folding, Interpreter, Value};
use crate::plan::shortcuts::parts::{Factor, factors, product};
use crate::plan::shortcuts::{Outcome, Way};
use crate::statement::{Expr, Fold, List, Selection, Slots, Statement, Subtree};

pub struct DoubleSum {
    degree: u32,
}

/// The two loops, the factors of each index alone, and those of both.
struct Parts<'a> {
    loops: [&'a Selection; 2],
    alone: [Vec<Factor<'a>>; 2],
    shared: Vec<Factor<'a>>,
}

impl<'a> Parts<'a> {
    fn of(folding: Folding<'a>) -> Option<Self> {
        let mut all = factors(folding.body);
        let loops = match (folding.fold, folding.domain) {
            (Fold::Sum, [outer, inner]) => [outer, inner],
            (Fold::Sum, [outer]) => {
                let sum = |it: &Factor<'a>| {
                    Folding::of(it.expr)
                        .filter(|sum| it.exponent == 1 && sum.summed_range().is_some())
                };
                let inner = sum(&all.remove(all.iter().position(|it| sum(it).is_some())?))?;
                all.extend(factors(inner.body));
                [outer, &inner.domain[0]]
            }
            _ => return None,
        };
        let has = |index: usize, it: &Expr| it.uses.meets(Slots::of(loops[index].variable.slot));
        let grows = |it: &Selection| matches!(&it.list, List::Range { low: Some(_), high: Some(high), .. } if folding.has_outer_variable(high));
        let mut inner_loop = Subtree::Selection(loops[1]).walk().filter_map(Subtree::as_expr);
        (loops.into_iter().all(grows) && !inner_loop.any(|part| has(0, part))).then_some(())?;
        let (with_inner, outer): (Vec<_>, _) = all.into_iter().partition(|it| has(1, it.expr));
        let (shared, inner) = with_inner.into_iter().partition(|it| has(0, it.expr));
        Some(Self { loops, alone: [outer, inner], shared })
    }

    /// The factors of one index at each of these places; `None` where its loop has no member.
    fn values(
        &self,
        which: usize,
        ([low, high], places): ([i64; 2], [i64; 2]),
        interpreter: &mut Interpreter<'_>,
    ) -> Result<Option<Vec<Option<Number>>>> {
        let (mut values, mut bytes) = (Vec::new(), 0);
        for index in places[0]..=places[1] {
            let mut value = None;
            if (low..=high).contains(&index)
                && interpreter.passes(self.loops[which], Value::small(index))?
            {
                let Some(found) = product(interpreter, self.alone[which].iter().copied())? else {
                    return Ok(None);
                };
                value = Some(found);
            }
            bytes += size_of::<Number>() + value.as_ref().map_or(0, Number::heap_bytes);
            // There are two such lists, and the inner sums are about as long as both.
            interpreter.budget().hold("the terms of a sum", 4, bytes)?;
            values.push(value);
        }
        Ok(Some(values))
    }
}

impl DoubleSum {
    pub fn of(_: &Statement, folding: Folding<'_>) -> Option<Self> {
        let Parts { loops, shared, .. } = Parts::of(folding)?;
        let degree = shared.iter().try_fold(0u32, |total, factor| {
            let each = degree_on_both_sides(loops.map(|it| it.variable.slot), factor.expr)?;
            total.checked_add(each.checked_mul(factor.exponent.try_into().ok()?)?)
        })?;
        Some(Self { degree })
    }

    /// The inner sum on one side of j, from the moments of g there. Its k go from `nearest` by `step`.
    fn side(
        &self,
        parts: &Parts<'_>,
        [j, nearest, step]: [i64; 3],
        moments: &[Number],
        interpreter: &mut Interpreter<'_>,
    ) -> Result<Option<Number>> {
        let mut samples = Vec::with_capacity(moments.len());
        for distance in 0..=i64::from(self.degree) {
            interpreter.set(parts.loops[0].variable.slot, Value::small(j));
            interpreter.set(parts.loops[1].variable.slot, Value::small(nearest + step * distance));
            let Some(sample) = product(interpreter, parts.shared.iter().copied())? else {
                return Ok(None);
            };
            samples.push(sample);
        }
        let mut pairs = first_differences(samples)?.into_iter().zip(moments);
        pairs
            .try_fold(Number::ZERO, |sum, (difference, moment)| {
                sum.plus(&moment.times(&difference)?)
            })
            .map(Some)
    }
}

/// Moves the moments a place away from all their terms, and takes in a term at the distance 0.
fn advance(moments: &mut [Number], term: Option<&Number>) -> Result<()> {
    for order in (1..moments.len()).rev() {
        moments[order] = moments[order].plus(&moments[order - 1])?;
    }
    moments[0] = moments[0].plus(term.unwrap_or(&Number::ZERO))?;
    Ok(())
}

impl Way for DoubleSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let Some(parts) = Parts::of(of) else { return Ok(Outcome::Never) };
        let mut ends = [[0; 2]; 2];
        for (ends, range) in ends.iter_mut().zip(parts.loops) {
            match interpreter.members(&range.list)?.small_ends() {
                Some((low, high)) if i32::try_from(low).and(i32::try_from(high)).is_ok() => {
                    *ends = [low, high]
                }
                _ => return Ok(Outcome::NotNow),
            }
        }
        let places @ [first, last] = [ends[0][0].min(ends[1][0]), ends[0][1].max(ends[1][1])];
        // Short ranges, and those that lie far apart, are quicker pair by pair.
        let [rows, columns] = ends.map(|[low, high]| i128::from(high - low + 1).max(0));
        if rows * columns <= i128::from(last - first + 1).max(0) * 4 * (i128::from(self.degree) + 1)
        {
            return Ok(Outcome::NotNow);
        }
        let outer = parts.values(0, (ends[0], places), interpreter)?;
        let Some((outer, inner)) = outer.zip(parts.values(1, (ends[1], places), interpreter)?)
        else {
            return Ok(Outcome::Never);
        };
        let none = || vec![Number::ZERO; self.degree.index() + 1];
        let (mut moments, mut lower_sides) = (none(), Vec::new());
        for (j, (factor, term)) in (first..).zip(outer.iter().zip(&inner)) {
            interpreter.budget().check()?;
            advance(&mut moments, term.as_ref())?;
            if factor.is_some() {
                lower_sides.push(self.side(&parts, [j, j, -1], &moments, interpreter)?);
            }
        }
        let (mut moments, mut total) = (none(), Number::ZERO);
        for (j, (factor, term)) in (first..=last).rev().zip(outer.iter().zip(&inner).rev()) {
            interpreter.budget().check()?;
            if let Some(factor) = factor {
                let upper = self.side(&parts, [j, j + 1, 1], &moments, interpreter)?;
                let Some((lower, upper)) = lower_sides.pop().flatten().zip(upper) else {
                    return Ok(Outcome::Never);
                };
                total = total.plus(&factor.times(&lower.plus(&upper)?)?)?;
            }
            advance(&mut moments, term.as_ref())?;
        }
        Ok(Outcome::Total(total))
    }

    fn method(&self) -> Option<&'static str> {
        Some("a double sum, from running sums on each side of its diagonal")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_takes_none, gaps};

    #[test]
    fn it_gives_all_but_the_shortest_sums() {
        for sum in [
            "Sum_{j=0..n} Sum_{k=0..n} binomial(n, j)*2^k*min(j, k)",
            "Sum_{j=-n..n, j odd} (n + j)*Sum_{k=3..n, k != 7} |k - j|^3/(k + n)",
            "Sum_{j=1..n} Sum_{k=n/2..2*n} (max(k, j)*n - j)*(j + 2*k)/j",
            "Sum_{j=1..n} Sum_{k=1..n} gcd(n, j)*(n mod k)",
        ] {
            assert!(gaps(sum, DoubleSum::of).unwrap().iter().all(|&n| n < 25), "{sum}");
        }
    }

    #[test]
    fn it_takes_none_that_bends_off_the_diagonal() {
        let sums = [
            "Sum_{j=0..n} Sum_{k=0..n} max(j, 2*k)",
            "Sum_{j=0..n} Sum_{k=0..n} |j - k - 1|",
            "Sum_{j=0..n} Sum_{k=0..n} min(j + k, n)",
            "Sum_{j=1..n} Sum_{k=1..n} n/max(j, k)",
            "Sum_{j=0..n} Sum_{k=0..n, k != j} max(j, k)",
            "Sum_{j=0..n} Sum_{k=0..n - j} max(j, k)",
        ];
        assert_takes_none(&sums, DoubleSum::of);
    }
}
