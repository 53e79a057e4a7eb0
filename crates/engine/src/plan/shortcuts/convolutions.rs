//! Sum_k f(k)*g(n - k), as in an Euler or invert transform: the coefficients of a product of two
//! series, which the graph of series multiplies in long blocks. Either may be the sequence itself.

use arith::failure::Result;
use arith::num::Ratio;
use arith::real::Number;
use arith::series::graph::{Basis, Endless, Graph, Part, declined};

use super::parts::{Factor, factors, may_keep_values, product, small_variable};
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Value};
use crate::statement::{Condition, Expr, List, Node, Slots, Statement, Subtree};

/// A shorter sum is as quick member by member.
const FEWEST_MEMBERS: i64 = 64;

/// k runs from `low` to n + `excess`.
pub struct Convolution {
    /// That of n.
    slot: usize,
    low: i64,
    excess: i64,
    series: Option<Box<Series>>,
}

struct Series {
    graph: Graph,
    /// The values of f and of g, each from its first, of which there are `count`.
    sides: [Endless; 2],
    count: i64,
    product: Part,
}

/// Whether n and k occur in it only as n - k.
fn is_of_difference(tree: Subtree<'_>, slots @ [n, k]: [usize; 2]) -> bool {
    let slopes = |expr: &Expr| Some(&expr.linear_in(n)?.slope + &expr.linear_in(k)?.slope);
    match tree {
        Subtree::Expr(expr) if !expr.uses.meets(Slots::of(n).with(Slots::of(k))) => true,
        Subtree::Expr(expr) if let Some(sum) = slopes(expr) => sum.is_zero(),
        Subtree::Expr(Expr { node: Node::Variable(_), .. }) => false,
        _ => tree
            .children()
            .into_iter()
            .all(|child| crate::notation::with_stack(|| is_of_difference(child, slots))),
    }
}

/// Those without k, those of f, and those of g.
fn sorted<'a>(of: Folding<'a>) -> [Vec<Factor<'a>>; 3] {
    let (varying, fixed): (Vec<_>, _) =
        factors(of.body).into_iter().partition(|it| of.has_own_variable(it.expr));
    let (second, first) = varying.into_iter().partition(|it| of.has_outer_variable(it.expr));
    [fixed, first, second]
}

impl Convolution {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let (range, slot) = (folding.summed_range()?, folding.only_outer_slot()?);
        let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return None };
        let [_, first, second] = sorted(folding);
        let slots = [slot, range.variable.slot];
        let has_seen = Subtree::Expr(folding.body)
            .walk()
            .any(|it| matches!(it, Subtree::Condition(Condition::Seen { .. })));
        let fits = may_keep_values(statement)
            && range.condition.is_trivial()
            && !has_seen
            && !first.is_empty()
            && !second.is_empty()
            && second.iter().all(|it| is_of_difference(Subtree::Expr(it.expr), slots));
        let low = i32::try_from(low.literal()?.small()?).ok()?.into();
        let excess = i32::try_from(high.linear_in(slot)?.offset()?).ok()?.into();
        fits.then_some(Self { slot, low, excess, series: None })
    }
}

impl Series {
    fn new(interpreter: &Interpreter<'_>) -> Result<Self> {
        let mut graph = Graph::new(Basis::Ordinary, interpreter.budget().clone());
        let (f, first) = graph.endless_sum(Vec::new(), 0, 1)?;
        let (g, second) = graph.endless_sum(Vec::new(), 0, 1)?;
        let product = graph.times(&f, &g)?;
        Ok(Self { graph, sides: [first, second], count: 0, product })
    }
}

impl Way for Convolution {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let n = small_variable(interpreter, self.slot).and_then(|n| i32::try_from(n).ok());
        let high = n.map_or(i64::MIN, |n| i64::from(n) + self.excess);
        if high < self.low + FEWEST_MEMBERS {
            return Ok(Outcome::NotNow);
        }
        let series = match &mut self.series {
            Some(series) => series,
            none => none.insert(Box::new(Series::new(interpreter)?)),
        };
        let [fixed, first, second] = sorted(of);
        while let power = series.count
            && power <= high - self.low
        {
            let mut terms = Vec::new();
            for (k, factors) in [(self.low + power, &first), (high - power, &second)] {
                interpreter.set(of.first_slot(), Value::small(k));
                // Fractions such as 1/k would make every number as long as their common denominator.
                let Some(value @ Number::Int(_)) = product(interpreter, factors.iter().copied())?
                else {
                    return Ok(Outcome::Never);
                };
                terms.push(Part::monomial(value, Ratio::whole(power))?);
            }
            for (side, term) in series.sides.into_iter().zip(terms) {
                series.graph.extend(side, &[term], power + 1)?;
            }
            series.count += 1;
        }
        let sum = series.graph.coefficient(&series.product, &Ratio::whole(high - self.low), 0)?;
        Ok(Outcome::Total(
            product(interpreter, fixed)?.ok_or_else(declined)?.times(&sum.into_number()?)?,
        ))
    }

    fn method(&self) -> Option<&'static str> {
        Some("convolutions, as a product of two series")
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_takes_none, gaps};
    use super::*;

    #[test]
    fn it_gives_each_long_convolution() {
        for fold in [
            "Sum_{k=0..n} sigma(k + 1)^20*(-3)^(n - k)",
            "Sum_{k=2..n - 3} n*k!*Fibonacci(2*n - 2*k + 1)^2/3",
            "Sum_{k=-4..n + 5} (k mod 3)*(Sum_{j=0..n - k} j^9)",
        ] {
            let gaps = gaps(fold, Convolution::of).unwrap();
            assert!(gaps.iter().all(|&n| n < 70), "{fold}: {gaps:?}");
        }
    }

    #[test]
    fn it_leaves_other_sums() {
        let near_misses = [
            "Sum_{k=0..n} k!*(n - k)^k",
            "Sum_{k=0..n} k!*2^(n - 2*k)",
            "Sum_{k=0..n} k!*(n*k - k*n + n)",
            "Sum_{k=0..2*n} k!*(n - k)",
            "Sum_{k=0..n, k is prime} k!*(n - k)",
        ];
        assert_takes_none(&near_misses, Convolution::of);
    }
}
