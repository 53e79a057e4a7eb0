//! Every record against its examples.

use arith::num::Term;
use terms::sequence::{Paths, Reader, Sequence, Settings};

use super::record::Record;
use super::*;
use crate::family::standalone;

/// The first terms from index 1, on which both paths must agree.
fn terms(statement: &str, count: usize) -> String {
    let formula = standalone(statement, 1).unwrap_or_else(|error| panic!("{statement}: {error}"));
    let [fast, plain] = [Paths::Fast, Paths::Plain].map(|paths| {
        let settings = Settings { paths, ..Settings::default() };
        let terms = Reader::open(&formula, 1..=count as i64, settings).unwrap();
        let terms = terms.collect::<Result<Vec<Term>, _>>();
        let terms = terms.unwrap_or_else(|error| panic!("{statement}: {error}"));
        Vec::from_iter(terms.iter().map(Term::to_string)).join(", ")
    });
    assert_eq!(fast, plain, "the two paths differ on {statement}");
    fast
}

fn examples(wording: Wording) -> impl Iterator<Item = (&'static str, &'static str)> {
    wording.examples.split("; ").map(|example| example.split_once(" -> ").unwrap())
}

fn check_examples<M, F>(record: &Record<M, F>, statement: fn(&str) -> String) {
    for (example, expected) in examples(record.wording()) {
        assert_eq!(terms(&statement(example), expected.split(", ").count()), expected, "{example}");
    }
    assert!(examples(record.wording()).next().is_some(), "{} has no example", record.names);
}

#[test]
fn every_function_gives_the_values_of_its_examples() {
    for builtin in Builtin::all() {
        check_examples(builtin.record(), |value| format!("a(n) = {value}"));
    }
}

#[test]
fn every_list_function_gives_the_rows_of_its_examples() {
    for list in ListFunction::ALL {
        let rows = |list: &str| format!("Irregular triangle read by rows: row n lists {list}");
        check_examples(list.record(), rows);
    }
}

/// The examples are too short to start a sieve, or to leave 64 bits.
#[test]
fn every_machine_form_agrees_with_its_meaning() {
    for record in Builtin::all().map(Builtin::record).filter(|record| record.machine.is_some()) {
        for (value, _) in examples(record.wording()) {
            terms(&format!("a(n) = {value}"), 300);
        }
    }
    for list in ListFunction::ALL {
        for (list, _) in examples(list.record().wording()) {
            terms(&format!("a(n) = Sum_{{v in {list}}} v^2"), 300);
        }
    }
}

#[test]
fn no_two_functions_answer_the_same_call() {
    for name in function_names() {
        for count in 0..4 {
            let functions =
                functions_named(name).into_iter().map(|it| it.record().wording().arity());
            let lists = lists_named(name).into_iter().map(|it| it.record().wording().arity());
            let takers = functions.chain(lists).filter(|arity| arity.contains(&count));
            assert!(takers.count() <= 1, "{name} with {count} arguments");
        }
    }
}

#[test]
fn capitals_matter_only_where_they_tell_names_apart() {
    let meant = |name| Vec::from_iter(functions_named(name).into_iter().map(Builtin::name));
    assert_eq!(meant("SIGMA"), ["sigma"]);
    assert_eq!([meant("Omega"), meant("omega")], [["bigomega"], ["omega"]]);
    assert_eq!([meant("pi"), meant("Pi"), meant("gamma")], [["primepi"], ["Pi"], ["Gamma"]]);
    assert_eq!(constant_named("gamma").map(Builtin::name), Some("EulerGamma"));
    assert!(meant("f").is_empty());
}
