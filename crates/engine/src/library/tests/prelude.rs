//! An entry of the prelude behaves as a primitive does. Most of these use `tests/prelude.txt`.

use super::{check, examples, refusal};
use crate::library::EntryKind;
use crate::library::prelude::{Entry, TOPICS, entries, paragraphs};
use crate::notation::parse;
use crate::statement::{Choices, Statement};

pub(super) fn bound(text: &str) -> Statement {
    Statement::bind(&parse(text).unwrap(), &[], Choices::default()).unwrap()
}

#[test]
fn every_entry_has_the_fields_that_it_needs_and_no_others() {
    for fields in TOPICS.iter().flat_map(|(_, text)| paragraphs(text)) {
        assert!(Entry::read(&fields).is_some(), "{fields:?}");
    }
    let read = |text| Entry::read(&paragraphs(text)[0]).map(|entry| entry.meaning);
    assert_eq!(
        read("constant: c\r\nmeaning: 1 +\r\n 2\r\ndoc: d\r\nexamples: x"),
        Some("1 +\r\n 2")
    );
    assert_eq!(read("constant: c\nmeaning: 1\ndoc: d"), None);
    assert_eq!(read("constant: c\nmeaning: 1\ndoc: d\nexamples: x\nphrase: p"), None);
}

#[test]
fn an_entry_is_shown_by_its_name_and_reads_back() {
    let shown = |text: &str| bound(text).to_string();
    assert_eq!(shown("a(n) = Pell(n) + aliquot(n)"), "a(n) = Pell(n) + aliquot(n).");
    assert!(shown("Numbers k such that k is not abundant").ends_with("k is not abundant."));
    assert!(shown("Harshad numbers k").ends_with("k is a Niven number in base 10."));
    for entry in entries(EntryKind::Property) {
        for (claim, expected) in examples(entry.wording) {
            check(&shown(&format!("Numbers n > 0 such that {claim}")), &expected);
        }
    }
}

#[test]
fn an_abbreviation_is_written_out() {
    let statement = bound("a(n) = floor(log2(Sum_{k=1..n} k*e))");
    assert_eq!(statement.to_string(), "a(n) = floor(log_{2}(Sum_{k = 1..n} (k*exp(1)))).");
    assert_eq!(statement.functions.len(), 1);
}

#[test]
fn an_entry_does_not_see_the_names_of_the_statement() {
    check("a(n) = aliquot(n) + sigma(n) where sigma(n) = 100", "100, 101, 101, 103");
    check("a(n) = digitproduct(n + 20) + d + b where d = 1, b = 2", "5, 7, 9");
    check("a(n) = [n + 10 is abundant] + aliquot(n) where aliquot(n) = 5", "5, 6, 5");
    check("a(n) = Sum_{x=1..n} floor(log2(x + n))", "1, 3, 6");
}

#[test]
fn a_helper_hides_the_entry_of_its_name() {
    check("a(n) = Pell(n) where Pell(n) = n^2", "1, 4, 9");
}

#[test]
fn an_error_in_an_entry_is_blamed_on_the_call_that_fails() {
    let text = "a(n) = aliquot(n) + aliquot(n - 1)";
    let report = refusal(text);
    assert!(report.to_string().contains("sigma(0) is not defined"), "{report}");
    let place = report.place().unwrap();
    assert_eq!(&place.text[place.span.clone()], "aliquot(n - 1)");
}

#[test]
fn a_fraction_has_no_property_of_the_prelude() {
    check("Numbers k such that k/5 is abundant", "60, 90, 100");
}

#[test]
fn only_a_recursive_entry_keeps_its_values() {
    let statement = bound("a(n) = Pell(n) + [n is abundant]");
    let kept = statement.functions.iter().filter(|function| function.is_memoized);
    assert_eq!(Vec::from_iter(kept.map(|function| &function.name)), ["Pell"]);
    check("a(n) = Pell(2000*n) mod 5", "3, 2, 0");
}
