//! The value of a constant that is given in several ways, as in `Sum_{k>=1} 1/k^2 = Pi^2/6`.

use arith::failure::{Failure, Result};
use arith::real::Number;

use crate::eval::{Interpreter, Memory, Value};
use crate::statement::Expr;

/// The steps that the check of a limit against its closed form may take.
const CHECK_STEPS: u64 = 200_000;

impl Interpreter<'_> {
    /// The closed forms give the value, or else the first limit that can be proved. Every other limit
    /// has to agree to some 30 digits, if it can be computed.
    pub fn constant(&mut self, ways: &[Expr]) -> Result<Number> {
        let (mut limits, closed): (Vec<_>, Vec<_>) =
            ways.iter().cloned().partition(Expr::takes_limit);
        let value = match closed.is_empty() {
            false => self.agreed(&closed)?.into_number()?,
            true => loop {
                match self.number(&limits.remove(0)) {
                    Err(failure @ Failure::Unable(_))
                        if failure.need().is_none() && !limits.is_empty() => {}
                    value => break value?,
                }
            },
        };
        limits.iter().try_for_each(|limit| self.check(limit, &value)).map(|()| value)
    }

    fn check(&self, limit: &Expr, value: &Number) -> Result<()> {
        let mut settings = self.memory.settings.clone();
        settings.budget.context = settings.budget.context.within_steps(CHECK_STEPS);
        match Memory::new(self.statement, settings).run(self.statement, |it| it.number(limit)) {
            Ok(other) if Value::from(other.minus(value)?).is_nonzero() => {
                let message = format!("two values contradict each other: {value} and {other}");
                Err(Failure::limit(message).spanning(limit.span))
            }
            _ => self.budget().check(),
        }
    }
}
