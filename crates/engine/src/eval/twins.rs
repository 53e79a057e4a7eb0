//! The interpreter's own fast paths, which spare it a long number, and their literal twins.

use arith::failure::Result;
use terms::sequence::Paths;

use super::Interpreter;
use super::residues::is_arithmetic;
use crate::statement::Expr;

impl Interpreter<'_> {
    #[inline]
    pub(super) fn is_fast(&self) -> bool {
        self.memory.settings.paths == Paths::Fast
    }
}

/// Something about `expr`, in one of two ways. The quick one may decline. The plain path takes it
/// only where the literal one is past a limit, so that both paths reach as far.
#[inline]
pub(super) fn by_either<C, T>(
    is_fast: bool,
    (caller, expr): (&mut C, &Expr),
    quick: impl FnOnce(&mut C) -> Result<Option<T>>,
    literal: impl FnOnce(&mut C) -> Result<T>,
) -> Result<T> {
    if is_fast {
        return quick(caller)?.map_or_else(|| literal(caller), Ok);
    }
    match literal(caller) {
        Err(limit) if limit.is_limit() && limit.need().is_none() && is_arithmetic(expr) => {
            quick(caller)?.ok_or(limit)
        }
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use terms::sequence::Paths;

    use crate::plan::testing::{formula, terms};

    /// By Wilson's and Fermat's theorems, and by counting divisors.
    #[test]
    fn both_paths_reach_past_the_limit_on_digits() {
        for (value, expected) in [
            ("3000016! mod 3000017", "3000016"),
            ("((3^(10^10 + 1) - 1)/2) mod 11", "1"),
            ("gcd(77, (10^9)!)", "77"),
            ("tau(210^(10^7 - 1))", "10000000000000000000000000000"),
        ] {
            for paths in [Paths::Fast, Paths::Plain] {
                let found = terms(&formula(&format!("a(n) = {value}")), 1, paths);
                assert_eq!(crate::testing::texts(&found), [expected], "{value}");
            }
        }
    }
}
