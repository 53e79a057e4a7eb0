//! Runs one way by itself. In a real run the interpreter fills in whatever a way declines, so right
//! terms there would not show that the way works.

use terms::sequence::Settings;

use super::{Outcome, Way};
use crate::eval::{Folding, Memory, Value};
use crate::plan::testing::formula;
use crate::statement::Statement;

/// Indices that rise, leap and fall.
pub fn indices() -> impl Iterator<Item = i64> {
    (1..60).chain([61, 64, 90, 90, 91, 33, 34, 35])
}

/// Asserts that each value which the way gives of this fold in n is the plain interpreter's. Returns
/// the n at which it gives none, or `None` if the fold is not of its kind.
#[track_caller]
pub fn gaps<W: Way>(
    fold: &str,
    of: impl Fn(&Statement, Folding<'_>) -> Option<W>,
) -> Option<Vec<i64>> {
    let formula = formula(&format!("a(n) = {fold}"));
    let statement = formula.statement();
    let nodes = statement.rules().flat_map(|rule| rule.values[0].nodes());
    let folding = nodes.filter_map(Folding::of).next().unwrap();
    let (mut way, mut memory) =
        (of(statement, folding)?, Memory::new(statement, Settings::default()));
    let mut is_gap = |n: &i64| {
        let both = memory.run(statement, |interpreter| {
            interpreter.set(0, Value::small(*n));
            Ok((way.total(interpreter, folding), interpreter.number(folding.expr)))
        });
        let (fast, plain) = match both.unwrap() {
            (Ok(Outcome::Total(fast)), plain) => (fast, plain),
            (Ok(Outcome::Quotient(top, bottom)), plain) => {
                (top.over(&bottom.into()).unwrap(), plain)
            }
            _ => return true,
        };
        assert_eq!(Some(fast.to_string()), plain.ok().map(|it| it.to_string()), "{fold} at {n}");
        false
    };
    Some(indices().filter(&mut is_gap).collect())
}

#[track_caller]
pub fn assert_gives_all<W: Way>(folds: &[&str], of: impl Fn(&Statement, Folding<'_>) -> Option<W>) {
    for fold in folds {
        assert_eq!(gaps(fold, &of), Some(Vec::new()), "{fold}");
    }
}

#[track_caller]
pub fn assert_takes_none<W: Way>(
    folds: &[&str],
    of: impl Fn(&Statement, Folding<'_>) -> Option<W>,
) {
    for fold in folds {
        assert_eq!(gaps(fold, &of), None, "{fold}");
    }
}
