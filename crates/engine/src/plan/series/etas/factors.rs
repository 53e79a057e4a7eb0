//! Reads a series as a power of x times powers of Euler's function E(x) = Product_{k>=1} (1 - x^k).

use std::collections::BTreeMap;

use arith::num::Ratio;

use super::POWER_LIMIT;
use crate::statement::{
    Builtin, Expr, Fold, List, Node, OfSeries, Operand, Selection, Slots, Variable,
};

const DEEPEST_NESTING: usize = 12;

/// The variable x has slot 0, and the k of a product has slot 1.
pub struct Factors {
    /// The exponent of E(x^scale), by scale.
    pub exponents: BTreeMap<i64, i32>,
    /// The power of x in front.
    pub lead: Ratio,
}

/// `Some(None)` for `x`, `Some(Some(E))` for `x^E`, and `None` for anything else.
fn power_of_x(expr: &Expr) -> Option<Option<&Expr>> {
    match &expr.node {
        Node::Variable(Variable { slot: 0, .. }) => Some(None),
        Node::Power(parts) if parts[0].is_variable(0) => Some(Some(&parts[1])),
        _ => None,
    }
}

fn constant(expr: &Expr) -> Option<Ratio> {
    expr.linear_in(1).filter(|_| expr.uses.is_empty())?.as_constant().cloned()
}

impl Factors {
    pub fn of(series: &Expr) -> Option<Self> {
        let mut factors = Self { exponents: BTreeMap::new(), lead: Ratio::ZERO };
        factors.take(series, 1, None, DEEPEST_NESTING)?;
        factors.exponents.retain(|_, exponent| *exponent != 0);
        Some(factors)
    }

    /// Takes in `expr^exponent`. Inside an infinite product, `first` is its first k.
    fn take(&mut self, expr: &Expr, exponent: i32, first: Option<i64>, depth: usize) -> Option<()> {
        let (depth, times) = (depth.checked_sub(1)?, Ratio::whole(exponent.into()));
        match (&expr.node, first) {
            (Node::Number(one), _) if one.is(1) => {}
            (_, None) if let Some(power) = power_of_x(expr) => {
                self.lead = &self.lead + &(&power.map_or(Some(Ratio::ONE), constant)? * &times);
            }
            (Node::Product(factors), _) => {
                for Operand { is_inverse, expr } in factors {
                    let own = if *is_inverse { exponent.checked_neg()? } else { exponent };
                    self.take(expr, own, first, depth)?;
                }
            }
            (Node::Power(parts), _) => {
                let own = i32::try_from(constant(&parts[1])?.small()?).ok()?;
                self.take(&parts[0], exponent.checked_mul(own)?, first, depth)?;
            }
            (Node::Fold(Fold::Product, domain, body), None) => {
                let [Selection { list, condition, .. }] = &domain[..] else { return None };
                let List::Range { low: Some(low), high: None, .. } = list else { return None };
                let low = low.literal()?.small().filter(|_| condition.is_trivial())?;
                self.take(body, exponent, Some(low), depth)?;
            }
            (Node::Builtin(Builtin::Series(OfSeries::Eta), arguments), None) => {
                let scale =
                    power_of_x(&arguments[0])?.map_or(Some(1), |it| it.literal()?.small())?;
                // eta(q) has q^(1/24) in front.
                let lead = (&times * &Ratio::whole(scale)).over(&Ratio::whole(24)).ok()?;
                self.lead = &self.lead + &lead;
                self.progression(scale, scale, exponent)?;
            }
            (Node::Sum(terms), Some(first)) => self.binomial(terms, exponent, first)?,
            _ => return None,
        }
        Some(())
    }

    /// 1 - x^(step*k + shift), or the same with +.
    fn binomial(&mut self, terms: &[Operand], exponent: i32, first: i64) -> Option<()> {
        let [Operand { is_inverse: false, expr: one }, monomial] = terms else { return None };
        let power =
            power_of_x(&monomial.expr).flatten().filter(|it| !it.uses.meets(Slots::of(0)))?;
        let form = power.linear_in(1).filter(|_| one.literal().is_some_and(|one| one.is(1)))?;
        let step = form.integer_slope()?;
        let lowest = step.checked_mul(first)?.checked_add(form.intercept?.small()?)?;
        if monomial.is_inverse {
            return self.progression(lowest, step, exponent);
        }
        // 1 + y = (1 - y^2)/(1 - y)
        self.progression(lowest, step, exponent.checked_neg()?)?;
        self.progression(2 * lowest, 2 * step, exponent)
    }

    /// The factors 1 - x^m, for m from `lowest` on in such steps.
    fn progression(&mut self, lowest: i64, step: i64, exponent: i32) -> Option<()> {
        let mut add = |scale: i64, exponent: i32| {
            let own = self.exponents.entry(scale).or_default();
            own.checked_add(exponent).map(|sum| *own = sum)
        };
        if !(1..POWER_LIMIT).contains(&lowest) || ![lowest, 2 * lowest].contains(&step) {
            return None;
        }
        add(lowest, exponent)?;
        // The odd multiples are all the multiples without the even ones.
        if step == lowest { Some(()) } else { add(step, exponent.checked_neg()?) }
    }
}
