//! A long product of short factors, as in Product_{k=1..n} (n^2 + k). The loop runs on machine
//! integers, and the factors are multiplied in a tree.

use arith::failure::Result;
use arith::num::{Accumulator, Budget, Int};

use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, room_to_keep};
use crate::plan::machine::{Compiler, Fraction, Frame, Loop, for_each_round};
use crate::statement::{Fold, Statement};

/// Up to so many words are multiplied in one by one.
const LEAF_WORDS: usize = 16;

pub struct LongProduct {
    loops: Vec<Loop>,
    factor: Fraction,
    frame: Frame,
}

impl LongProduct {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let mut compiler = (folding.fold == Fold::Product)
            .then(|| Compiler::new(statement, None, folding.first_slot()))?;
        let (loops, factor) = compiler.in_loops(folding.domain, |it| it.fraction(folding.body))?;
        Some(Self { loops, factor, frame: Frame::default() })
    }
}

impl Way for LongProduct {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let Self { loops, factor, frame } = self;
        frame.budget.clone_from(interpreter.budget());
        if of.fill(frame, interpreter).is_none() {
            return Ok(Outcome::NotNow);
        }
        let (mut sides, most) = ([vec![1i64], vec![1]], room_to_keep(&frame.budget) / 16);
        let is_whole = for_each_round(loops, frame, &mut |frame| {
            for (words, part) in sides.iter_mut().zip([&factor.top, &factor.bottom]) {
                let (value, last) = (part.value::<i64>(frame)?, words.last_mut()?);
                match last.checked_mul(value) {
                    Some(product) => *last = product,
                    None => words.push(value),
                }
            }
            (sides[0].len().max(sides[1].len()) as u64 <= most).then_some(())
        });
        if is_whole.is_none() {
            return Ok(Outcome::Never);
        }
        let [top, bottom] = sides.map(|words| product(&words, &frame.budget));
        Ok(match (top?, bottom?) {
            (_, Int::Small(0)) => Outcome::Never,
            (top, bottom) => Outcome::Quotient(top.into(), bottom),
        })
    }
}

fn product(words: &[i64], budget: &Budget) -> Result<Int> {
    if words.len() <= LEAF_WORDS {
        let mut product = Accumulator::from(&Int::ONE);
        words.iter().for_each(|&word| product.scale(word));
        return Ok(Int::from(&product));
    }
    budget.check()?;
    let (low, high) = words.split_at(words.len() / 2);
    product(low, budget)?.times(&product(high, budget)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_gives_all, gaps};

    #[test]
    fn it_gives_products_of_any_sign_and_of_fractions() {
        let products = [
            "Product_{k=1..4*n} (n^3 - 2*k^2)",
            "Product_{j=1..n/4, k=j..n} (j + k)/(j + 1)",
            "Product_{d|n} (d - 7)",
        ];
        assert_gives_all(&products, LongProduct::of);
        assert_eq!(
            gaps("Product_{k=1..3} (k - 1)/(n - 9*k)", LongProduct::of).unwrap(),
            [9, 18, 27]
        );
    }
}
