//! Every record and every entry against its examples, and the manual against them all.

mod constraints;
mod conventions;
mod integers;
mod lists;
mod manual;
mod prelude;
mod symbolic;
mod words;

use arith::error::Error;
use arith::num::Term;
use terms::sequence::{Paths, Reader, Settings};

use super::lexicon::properties;
use super::prelude::entries;
use super::*;
use crate::family::standalone;

fn on_path(statement: &str, count: usize, paths: Paths) -> Result<String, Error> {
    let formula = standalone(statement, 1)?;
    let settings = Settings { paths, ..Settings::default() };
    let terms = Reader::open(&formula, 1..=count as i64, settings)?;
    let terms = terms.collect::<Result<Vec<Term>, _>>()?;
    Ok(Vec::from_iter(terms.iter().map(Term::to_string)).join(", "))
}

/// The first terms from index 1, on which both paths must agree.
fn terms(statement: &str, count: usize) -> String {
    let [fast, plain] = [Paths::Fast, Paths::Plain].map(|paths| {
        on_path(statement, count, paths).unwrap_or_else(|error| panic!("{statement}: {error}"))
    });
    assert_eq!(fast, plain, "the two paths differ on {statement}");
    fast
}

#[track_caller]
fn check(statement: &str, expected: &str) {
    assert_eq!(terms(statement, expected.split(", ").count()), expected, "{statement}");
}

#[track_caller]
fn refusal(statement: &str) -> Error {
    on_path(statement, 3, Paths::Fast).map(|terms| format!("{statement}: {terms}")).unwrap_err()
}

/// A field that may run over several lines of the prelude, on one.
fn on_one_line(field: &str) -> String {
    Vec::from_iter(field.split_whitespace()).join(" ")
}

/// Each with its values.
fn examples(wording: Wording) -> Vec<(String, String)> {
    let split = |example: &str| {
        let (text, values) = example
            .split_once(" -> ")
            .unwrap_or_else(|| panic!("{} has no example", wording.name()));
        (text.to_owned(), values.to_owned())
    };
    on_one_line(wording.examples).split("; ").map(split).collect()
}

fn check_examples(all: impl Iterator<Item = Wording>, statement: fn(&str) -> String) {
    for (example, expected) in all.flat_map(examples) {
        check(&statement(&example), &expected);
    }
}

#[test]
fn every_function_and_constant_gives_the_values_of_its_examples() {
    let prelude = entries(EntryKind::Constant).chain(entries(EntryKind::Function));
    let all = Builtin::all().map(Builtin::wording).chain(prelude.map(|entry| entry.wording));
    check_examples(all, |value| format!("a(n) = {value}"));
}

#[test]
fn every_list_function_gives_the_rows_of_its_examples() {
    let rows = |list: &str| format!("Irregular triangle read by rows: row n lists {list}");
    check_examples(names::lists().map(Home::wording), rows);
}

#[test]
fn every_property_holds_of_the_numbers_in_its_examples() {
    let set = |claim: &str| format!("Numbers n > 0 such that {claim}");
    check_examples(properties().map(Home::wording), set);
}

/// The examples are too short to start a sieve.
#[test]
fn every_machine_form_agrees_with_its_meaning() {
    let functions = Builtin::all().filter(|builtin| builtin.record().machine.is_some());
    for (value, _) in functions.map(Builtin::wording).flat_map(examples) {
        terms(&format!("a(n) = {value}"), 300);
    }
    for (list, _) in names::lists().flat_map(|list| examples(list.wording())) {
        terms(&format!("a(n) = Sum_{{v in {list}}} v^2"), 300);
    }
    for wording in properties().map(Home::wording).filter(|it| it.arity().contains(&1)) {
        for value in ["n - 150", "n/2", "(n + 2^21)^2", "2^63 - 150 + n"] {
            terms(&format!("a(n) = [{value} is {}]", wording.name()), 200);
        }
    }
}

#[test]
fn no_two_functions_answer_the_same_call() {
    for name in function_names() {
        for (count, has_list) in (0..4).flat_map(|count| [(count, false), (count, true)]) {
            let functions = functions_named(name).into_iter().map(Home::wording);
            let all = functions.chain(lists_named(name).into_iter().map(Home::wording));
            let takers = all.filter(|wording| {
                wording.arity().contains(&count) && wording.takes_list() == has_list
            });
            assert!(takers.count() <= 1, "{name} with {count} arguments");
        }
    }
}

#[test]
fn capitals_matter_only_where_they_tell_names_apart() {
    let usual = |function: Home<Builtin>| function.wording().name();
    let meant = |name| Vec::from_iter(functions_named(name).into_iter().map(usual));
    assert_eq!(meant("SIGMA"), ["sigma"]);
    assert_eq!([meant("Omega"), meant("omega")], [["bigomega"], ["omega"]]);
    assert_eq!([meant("pi"), meant("Pi"), meant("gamma")], [["primepi"], ["Pi"], ["Gamma"]]);
    assert_eq!(constant_named("gamma").map(usual), Some("EulerGamma"));
    assert!(meant("f").is_empty());
}
