//! Reads a series as a power of x times families of factors.

use arith::num::{Budget, Ratio};

use super::POWER_LIMIT;
use crate::plan::machine::{Compiler, Frame, IntExpr};
use crate::statement::{
    Builtin, Expr, Fold, List, Node, OfSeries, Operand, Selection, Slots, Statement, Variable,
};

const DEEPEST_NESTING: usize = 12;

/// A product has to start below this k.
const LATEST_START: i64 = 1000;

/// The product of (1 - x^(scale*k + shift))^exponent(k) over k >= first.
pub struct Family {
    pub scale: i64,
    pub shift: i64,
    pub first: i64,
    pub exponent: IntExpr,
}

pub struct Factors {
    pub families: Vec<Family>,
    /// The exponents are computed in this, with k in slot 1.
    pub frame: Frame,
    /// The power of x in front.
    pub lead: Ratio,
}

impl Factors {
    pub(super) fn of(statement: &Statement, budget: &Budget, series: &Expr) -> Option<Self> {
        let found =
            Self { families: Vec::new(), frame: Frame::new(budget.clone()), lead: Ratio::ZERO };
        let mut reader = Reader { compiler: Compiler::new(statement, None, 2), found };
        reader.factor(series, IntExpr::ONE, None, DEEPEST_NESTING)?;
        Some(reader.found)
    }
}

struct Reader<'a> {
    compiler: Compiler<'a>,
    found: Factors,
}

/// `Some(None)` for `x`, `Some(Some(E))` for `x^E`, and `None` for anything else.
fn power_of_x(expr: &Expr) -> Option<Option<&Expr>> {
    match &expr.node {
        Node::Variable(Variable { slot: 0, .. }) => Some(None),
        Node::Power(parts) if matches!(parts[0].node, Node::Variable(Variable { slot: 0, .. })) => {
            Some(Some(&parts[1]))
        }
        _ => None,
    }
}

fn uses_x(expr: &Expr) -> bool {
    expr.uses.meets(Slots::of(0))
}

fn negated(exponent: IntExpr) -> IntExpr {
    IntExpr::Constant(-1).times(exponent)
}

impl Reader<'_> {
    /// Takes in `expr^exponent`. Inside an infinite product, `first` is its first k.
    fn factor(
        &mut self,
        expr: &Expr,
        exponent: IntExpr,
        first: Option<i64>,
        depth: usize,
    ) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        let constant =
            if let IntExpr::Constant(times) = exponent { Some(Ratio::whole(times)) } else { None };
        match (&expr.node, first) {
            (Node::Number(one), _) if one.is(1) => {}
            (_, None) if let Some(power) = power_of_x(expr) => {
                let power = power.map_or(Some(Ratio::ONE), |power| self.value_at_k_0(power))?;
                self.found.lead = &self.found.lead + &(&power * &constant?);
            }
            (Node::Product(factors), _) => {
                for Operand { is_inverse, expr } in factors {
                    let own =
                        if *is_inverse { negated(exponent.clone()) } else { exponent.clone() };
                    self.factor(expr, own, first, depth)?;
                }
            }
            (Node::Power(parts), _) if !uses_x(&parts[1]) => {
                let exponent = exponent.times(self.compiler.integer(&parts[1])?);
                self.factor(&parts[0], exponent, first, depth)?;
            }
            (Node::Fold(Fold::Product, domain, body), None) => {
                let [Selection { list, condition, .. }] = &domain[..] else { return None };
                let List::Range { low: Some(low), high: None, .. } = list else { return None };
                let low = low.literal()?.small()?;
                if !(0..LATEST_START).contains(&low) || !condition.is_trivial() {
                    return None;
                }
                self.factor(body, exponent, Some(low), depth)?;
            }
            (Node::Builtin(Builtin::Series(OfSeries::Eta), arguments), None) => {
                let scale = power_of_x(&arguments[0])?
                    .map_or(Some(1), |power| power.literal()?.small())
                    .filter(|scale| (1..POWER_LIMIT).contains(scale))?;
                // eta(q) has q^(1/24) in front.
                let lead = (&constant? * &Ratio::whole(scale)).over(&Ratio::whole(24)).ok()?;
                self.found.lead = &self.found.lead + &lead;
                self.found.families.push(Family { scale, shift: 0, first: 1, exponent });
            }
            (Node::Sum(terms), Some(first)) => self.binomial(terms, exponent, first)?,
            _ => return None,
        }
        Some(())
    }

    /// 1 - x^(scale*k + shift), or the same with +.
    fn binomial(&mut self, terms: &[Operand], exponent: IntExpr, first: i64) -> Option<()> {
        let [Operand { is_inverse: false, expr: one }, monomial] = terms else { return None };
        let power = power_of_x(&monomial.expr).flatten()?;
        if !one.literal()?.is(1) || uses_x(power) {
            return None;
        }
        let scale =
            power.linear_in(1)?.integer_slope().filter(|scale| (1..POWER_LIMIT).contains(scale))?;
        let shift = self.value_at_k_0(power)?.small()?;
        if shift.unsigned_abs() >= POWER_LIMIT as u64 || scale * first + shift <= 0 {
            return None;
        }
        let families = &mut self.found.families;
        if monomial.is_inverse {
            families.push(Family { scale, shift, first, exponent });
        } else {
            // 1 + y = (1 - y^2)/(1 - y)
            let divisor = Family { scale, shift, first, exponent: negated(exponent.clone()) };
            families
                .extend([Family { scale: 2 * scale, shift: 2 * shift, first, exponent }, divisor]);
        }
        Some(())
    }

    fn value_at_k_0(&mut self, expr: &Expr) -> Option<Ratio> {
        let fraction = self.compiler.fraction(expr).filter(|_| !uses_x(expr))?;
        let [top, bottom] =
            [fraction.top, fraction.bottom].map(|small| small.value::<i64>(&mut self.found.frame));
        Ratio::new(&top?.into(), &bottom?.into()).ok()
    }
}
