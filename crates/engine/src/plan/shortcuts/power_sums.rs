//! Sums such as Sum_{k=1..n} k*2^(n mod k), whose powers have one base and come in any order.
//!
//! Machine integers gather the coefficient of each power. Horner's rule then takes as many powers in
//! a step as fit a word.

use arith::failure::Result;
use arith::num::{Accumulator, Int, ToIndex, check_bits};
use arith::real::Number;

use super::parts::{Factor, factors, product};
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, room_to_keep};
use crate::plan::machine::{Compiler, Frame, IntExpr, Loop, for_each_round};
use crate::statement::{Builtin, Expr, Node, Statement};

/// With so many exponents for each term, most coefficients are 0, and another way is quicker.
const EXPONENTS_A_TERM: u64 = 8;

/// A sum of a few terms may still have these.
const FEW_EXPONENTS: u64 = 256;

pub struct PowerSum {
    loops: Vec<Loop>,
    exponent: IntExpr,
    coefficient: IntExpr,
    frame: Frame,
    coefficients: Vec<i64>,
}

/// The base and the exponent, if only the second has the index, and is not linear in it.
fn irregular_power<'a>(factor: Factor<'a>, of: Folding<'_>) -> Option<&'a [Expr; 2]> {
    let Node::Power(parts) = &factor.expr.node else { return None };
    let is_sign = parts[0].literal().is_some_and(|base| base.bits() <= 1);
    let is_irregular =
        of.has_own_variable(&parts[1]) && parts[1].linear_in(of.first_slot()).is_none();
    (factor.exponent == 1 && !of.has_own_variable(&parts[0]) && !is_sign && is_irregular)
        .then_some(parts)
}

impl PowerSum {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        folding.summed_range()?;
        let mut varying = factors(folding.body);
        varying.retain(|factor| folding.has_own_variable(factor.expr));
        let place = varying.iter().position(|&it| irregular_power(it, folding).is_some())?;
        let [_, exponent] = irregular_power(varying.remove(place), folding)?;
        let is_long = |it: &Expr| matches!(it.node, Node::Builtin(Builtin::Counting(_), _));
        varying.iter().all(|it| it.exponent > 0 && !it.expr.nodes().any(is_long)).then_some(())?;
        let mut compiler = Compiler::new(statement, None, folding.first_slot());
        let (loops, (exponent, coefficient)) = compiler.in_loops(folding.domain, |compiler| {
            let coefficient = varying.iter().try_fold(IntExpr::ONE, |product, factor| {
                Some(product.times(compiler.integer(factor.expr)?.raised(factor.exponent)))
            })?;
            Some((compiler.integer(exponent)?, coefficient))
        })?;
        Some(Self {
            loops,
            exponent,
            coefficient,
            frame: Frame::default(),
            coefficients: Vec::new(),
        })
    }

    /// `None` at an exponent that is negative or past the limit, or at an overflow.
    fn gather(&mut self, limit: u64) -> Option<()> {
        self.coefficients.clear();
        for_each_round(&self.loops, &mut self.frame, &mut |frame| {
            let exponent = u64::try_from(self.exponent.value::<i64>(frame)?).ok();
            let place = exponent.filter(|&it| it <= limit)?.index();
            if place >= self.coefficients.len() {
                self.coefficients.resize(place + 1, 0);
            }
            let sum = &mut self.coefficients[place];
            *sum = sum.checked_add(self.coefficient.value(frame)?)?;
            Some(())
        })
    }

    /// The base is at least 2 in size.
    fn at(&self, base: i64) -> Result<Int> {
        let bits = Int::Small(base).bits();
        check_bits(Int::Small(base).log2() * self.coefficients.len() as f64)?;
        let (mut sum, one) = (Accumulator::default(), Accumulator::from(&Int::ONE));
        for group in self.coefficients.rchunks((62 / bits).max(1).index()) {
            self.frame.budget.check()?;
            // It is below 2^63 times twice the next power, so it fits.
            let value = group.iter().rfold(0, |sum, &it| sum * i128::from(base) + i128::from(it));
            sum.scale(base.pow(group.len() as u32));
            sum.add_multiple(&one, &value.into())?;
        }
        Ok(Int::from(&sum))
    }
}

impl Way for PowerSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        self.frame.budget.clone_from(interpreter.budget());
        let (factors, count) = (factors(of.body), interpreter.members(&of.domain[0].list)?.left());
        let power = factors.iter().find_map(|&factor| irregular_power(factor, of));
        let (Some([base, _]), Some(count @ 1..), Some(())) =
            (power, count, of.fill(&mut self.frame, interpreter))
        else {
            return Ok(Outcome::NotNow);
        };
        let Number::Int(Int::Small(base @ (..=-2 | 2..))) = interpreter.number(base)? else {
            return Ok(Outcome::NotNow);
        };
        let room = room_to_keep(interpreter.budget()) / size_of::<i64>() as u64;
        let limit = count.saturating_mul(EXPONENTS_A_TERM).max(FEW_EXPONENTS).min(room);
        let fixed = factors.into_iter().filter(|factor| !of.has_own_variable(factor.expr));
        let (Some(()), Some(scale)) = (self.gather(limit), product(interpreter, fixed)?) else {
            return Ok(Outcome::Never);
        };
        scale.times(&self.at(base)?.into()).map(Outcome::Total)
    }

    fn method(&self) -> Option<&'static str> {
        Some("a sum of powers of one base, from the coefficient of each power")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_gives_all, assert_takes_none, gaps};

    #[test]
    fn it_gives_the_sums_of_any_small_base() {
        let sums = [
            "Sum_{k=1..n} 2^(k^2 mod n)",
            "Sum_{k=1..n, k odd} (-1)^k*k^3*(-n - 1)^floor(n/k)/(n + 1)",
            "Sum_{k=1..n} (k - 9)*(-2^63)^(n mod k)",
            "Sum_{k=1..n} (2^56 - k)*(2^31 - 1)^tau(k)*3^n",
        ];
        assert_gives_all(&sums, PowerSum::of);
    }

    #[test]
    fn it_declines_other_powers() {
        let sums = ["Sum_{k=1..n} 2^k", "Sum_{k=1..n} k^(n mod k)", "Sum_{k=1..n} 2^(n mod k)/k"];
        assert_takes_none(&sums, PowerSum::of);
        assert_eq!(gaps("Sum_{k=1..n} 2^(5 - (n mod k))", PowerSum::of).unwrap()[0], 13);
        assert_eq!(gaps("Sum_{k=1..n} (n - 9)^(n mod k)", PowerSum::of).unwrap(), [8, 9, 10]);
    }
}
