//! Runs a kernel by itself. In a real run the interpreter fills in whatever a kernel passes on, so
//! right terms there would not show that the kernel works.

use std::ops::Range;

use arith::num::{Budget, Int, Term, ToIndex};
use terms::sequence::{Batch, Paths, Reader, Settings};

use crate::family::{Formula, standalone};

pub fn formula(text: &str) -> Formula {
    standalone(text, 0).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Whether the statement gets a plan whose description has these words.
pub fn has_plan(text: &str, method: &str) -> bool {
    formula(text).plan(&Budget::default(), 0).is_some_and(|plan| plan.method.contains(method))
}

/// The first terms, up to an error if there is one.
pub fn terms(formula: &Formula, count: u64, paths: Paths) -> Vec<Term> {
    let settings = Settings { paths, ..Settings::default() };
    Reader::open(formula, 0..=count as i64 - 1, settings).unwrap().map_while(Result::ok).collect()
}

/// Asserts that the statement gets this plan, and that each term that its kernel gives at these
/// positions is the interpreter's. Returns the positions that the kernel passed on; they end where
/// it cannot go on, or the interpreter has an error.
#[track_caller]
pub fn passes(text: &str, method: &str, positions: Range<u64>) -> Vec<u64> {
    assert!(has_plan(text, method), "{text} does not get the plan \"{method}\"");
    let formula = formula(text);
    let plain = terms(&formula, positions.end, Paths::Plain);
    let mut kernel = formula.plan(&Budget::default(), positions.start).unwrap().kernel;
    let mut position = kernel.seek(positions.start).unwrap();
    let (mut batch, mut passed) = (Batch::default(), Vec::new());
    while position < positions.end {
        // Short batches, so that the kernel has to carry its state from one to the next; and later
        // some that are long enough for columns.
        let length = if position > 40 && position.is_multiple_of(2) { 71 } else { 7 };
        batch.reset((positions.end - position).min(length).index());
        let has_passed = kernel.fill(&mut batch).is_err();
        for term in batch.terms() {
            assert_eq!(Some(term), plain.get(position.index()), "{text} at position {position}");
            position += 1;
        }
        if has_passed {
            passed.push(position);
            if plain.get(position.index()).and_then(|term| kernel.learn(&Int::from(term))).is_none()
            {
                break;
            }
            position += 1;
        }
    }
    passed
}

/// As `passes`, and asserts that the kernel gives every term.
#[track_caller]
pub fn assert_gives_all(text: &str, method: &str, positions: Range<u64>) {
    assert_eq!(passes(text, method, positions), [0; 0], "{text} passes on some terms");
}

#[track_caller]
pub fn assert_none_has_plan(texts: &[&str], method: &str) {
    for text in texts {
        assert!(!has_plan(text, method), "{text} gets the plan \"{method}\"");
    }
}
