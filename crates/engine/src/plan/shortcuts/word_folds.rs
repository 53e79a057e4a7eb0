//! A fold that fits in machine integers, within a statement that does not.

use arith::failure::Result;
use arith::num::Int;

use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter};
use crate::plan::machine::{Compiler, Frame, IntExpr};
use crate::statement::Statement;

pub struct WordFold {
    value: IntExpr,
    frame: Frame,
}

impl WordFold {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let value = Compiler::new(statement, None, folding.first_slot()).looped(folding)?;
        Some(Self { value, frame: Frame::default() })
    }
}

impl Way for WordFold {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        self.frame.budget.clone_from(interpreter.budget());
        if of.fill(&mut self.frame, interpreter).is_none() {
            return Ok(Outcome::NotNow);
        }
        let total = self.value.either_width(&mut self.frame);
        Ok(total.map_or(Outcome::Never, |total| Outcome::Total(Int::from(total).into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_gives_all, gaps};

    #[test]
    fn it_gives_what_fits_in_128_bits() {
        let folds = ["Sum_{k=1..n} gcd(n, k)^17", "Max_{d|n} (d mod 7)", "Sum_{d|n} d*mu(n/d)"];
        assert_gives_all(&folds, WordFold::of);
        assert_eq!(gaps("Product_{d|n} d^(1 + 99*[n = 8])", WordFold::of).unwrap(), [8]);
    }
}
