use arith::context::{Context, Interruption};
use arith::error::Quotation;
use arith::num::{Budget, ToIndex};
use proptest::prelude::*;
use terms::sequence::{Batch, Cursor, Paths, Reader, Sequence, Settings};
use test_support::seeded;

use crate::family::{Formula, NoReferences, standalone};
use crate::testing::statements;

/// Up to the first failure, which is `None`.
fn terms(sequence: &dyn Sequence, skip: i64, count: i64) -> Vec<Option<String>> {
    let first = sequence.shape().offset + skip;
    let settings =
        Settings { budget: Budget { search: 2000, ..Budget::default() }, ..Settings::default() };
    match Reader::open(sequence, first..=first + count - 1, settings) {
        Ok(reader) => reader.map(|term| Some(term.ok()?.to_string())).collect(),
        Err(_) => vec![None],
    }
}

/// The terms, and then the error if there is one.
fn outcome(sequence: &dyn Sequence, skip: i64, count: i64, paths: Paths) -> Vec<String> {
    let first = sequence.shape().offset + skip;
    let budget = Budget { search: 500, ..Budget::default() };
    match Reader::open(
        sequence,
        first..=first + count - 1,
        Settings { paths, budget, ..Settings::default() },
    ) {
        Ok(reader) => reader
            .map(|term| term.map_or_else(|error| error.to_string(), |term| term.to_string()))
            .collect(),
        Err(error) => vec![error.to_string()],
    }
}

/// Kernels, shortcuts and streams each turn failures into a second try, which must not hide this one.
#[test]
fn a_run_that_is_interrupted_on_its_way_to_a_far_term_says_so() {
    for statement in [
        "a(0) = 1; a(n) = n*a(n-1)",
        "a(n) = binomial(2*n, n)",
        "a(n) = Sum_{k=0..n} binomial(n,k)^3",
        "a(n) = Sum_{k=1..n} phi(k)",
        "T(n,k) = Stirling2(n,k), 0 <= k <= n",
        "G.f.: 1/sqrt(1 - 4*x)",
        "G.f.: Product_{k>=1} 1/(1 - x^k)",
        "G.f.: (1 - 9*x)^(-1/3)",
        "E.g.f.: exp(exp(x) - 1)",
        "Decimal expansion of Pi",
        "Numbers k such that k^2 + 1 is prime",
        "Numbers of the form x^2 + y^2",
    ] {
        let (sequence, context) = (standalone(statement, 0).unwrap(), Context::default());
        context.interrupt(Interruption::CtrlC);
        let first = Cursor { position: 300 };
        let settings = Settings::of(context);
        let (mut batch, budget) = (Batch::default(), settings.budget.clone());
        batch.reset(1);
        batch.horizon = 1;
        let filled = sequence
            .open(first, settings)
            .and_then(|mut it| it.generator.fill(&mut batch, &budget));
        assert!(filled.is_err_and(|error| error.is_out_of_time()), "{statement}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_fast_paths_give_the_plain_terms_and_errors(
        statement in prop_oneof![3 => statements::planned(), 1 => statements::any()],
        offset in 0..2i64,
        skip in prop_oneof![Just(0), 0..40i64],
    ) {
        let is_costly = ["G.f.", "E.g.f.", "Expansion", "Sum_{k=0..n}", "[x^n]"].iter().any(|part| statement.contains(part));
        let sequence = standalone(&statement, offset).unwrap();
        let count = if is_costly { 30 } else { 200 };
        prop_assert_eq!(outcome(&sequence, skip, count, Paths::Fast), outcome(&sequence, skip, count, Paths::Plain));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_reading_reads_back_as_the_same_sequence(statement in statements::any(), offset in 0..2i64) {
        let load = |text: &str| standalone(text, offset);
        let first = load(&statement).map_err(|error| TestCaseError::fail(error.to_string()))?;
        let reading = first.describe().reading;
        let second = load(&reading).map_err(|error| TestCaseError::fail(format!("{reading}: {error}")))?;
        prop_assert_eq!(terms(&first, 0, 12), terms(&second, 0, 12), "{}", reading);
    }

    #[test]
    fn a_term_does_not_depend_on_which_others_are_asked_for(statement in statements::any(), skip in 0..35i64, count in 1..6i64) {
        let sequence = standalone(&statement, 1).unwrap();
        let all = terms(&sequence, 0, 40);
        let shorter = terms(&sequence, 0, skip + 1);
        prop_assert_eq!(&shorter[..], &all[..shorter.len().min(all.len())]);
        if let Some(part) = all.get(skip.index()..(skip + count).index()) {
            prop_assert_eq!(terms(&sequence, skip, count), part);
        }
    }

    #[test]
    fn no_text_makes_it_panic(statement in statements::any(), cut in any::<prop::sample::Index>(), length in 0..6usize, insert in "[-+*/^!|(){}=<,;.nkx0-3 ]{0,3}") {
        let start = cut.index(statement.len());
        let damaged = format!("{}{insert}{}", &statement[..start], statement.get(start + length..).unwrap_or_default());
        match standalone(&damaged, 1) {
            Ok(formula) => prop_assert!(formula.describe().reading.ends_with('.')),
            Err(error) => prop_assert!(!error.message().is_empty()),
        }
    }
}

#[test]
fn a_first_term_that_is_past_a_limit_does_not_move_the_offset() {
    let read =
        |text| Formula::read(text, Quotation::of("test", text), None, &NoReferences).unwrap();
    for text in ["a(n) = floor((n*e + Pi)/Pi)", "a(n) = floor(3^(10^8/(1 + 10^8*n)))"] {
        assert_eq!(read(text).shape().offset, 0, "{text}");
    }
    let hopeless = read("a(n) = the least k such that k does not divide n");
    assert_eq!(hopeless.conventions[0], "the offset is 1, since a long search found no a(0)");
}

#[test]
fn a_real_function_of_an_imaginary_number_is_undefined_unless_the_statement_is_complex() {
    let offset = |text| {
        Formula::read(text, Quotation::of("test", text), None, &NoReferences)
            .unwrap()
            .shape()
            .offset
    };
    assert_eq!(offset("a(n) = floor(Pi*sqrt(n - 1))"), 1);
    assert_eq!(offset("a(n) = floor(10*arccos(2/(n + 1)))"), 1);
    assert_eq!(offset("a(n) = exp(I*Pi*(n - 1))"), 0);
}
