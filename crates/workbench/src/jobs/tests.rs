//! The jobs as a binding calls them: with no terminal, no signals, no clock and no threads.

use std::cell::RefCell;
use std::path::Path;

use ::terms::compare::Role;
use arith::context::Interruption;
use arith::num::Term;
use jiff::Timestamp;

use super::*;
use crate::catalog::{BuiltIn, Subject};
use crate::run::Extent;

#[derive(Default)]
struct Notes(RefCell<Vec<String>>);

impl Observer for Notes {
    fn notice(&self, notice: Notice) {
        if let Notice::Note(text) = notice {
            self.0.borrow_mut().push(text);
        }
    }
}

/// Returns the result of the job, and its notes.
fn on_a_bench<T>(job: impl FnOnce(Workbench<'_>) -> T) -> (T, Vec<String>) {
    let (catalog, notes) = (Catalog::new(&BuiltIn::NOTHING, Context::default()), Notes::default());
    (job(Workbench { catalog: &catalog, observer: &notes, deadline: None }), notes.0.take())
}

fn defined(bench: Workbench<'_>, definition: &str) -> Subject {
    bench.catalog.parse(definition).unwrap()
}

fn first(terms: u64) -> Extent {
    Extent { terms: Some(terms), ..Extent::default() }
}

fn submission(subject: Subject, terms: u64, folder: &Path) -> submit::Request {
    let (renumber, author, id, name, shape) = Default::default();
    let (extent, folder, now) = (first(terms), Some(folder.into()), Timestamp::UNIX_EPOCH);
    submit::Request {
        subject,
        extent,
        renumber,
        folder,
        author,
        id,
        name,
        shape,
        languages: vec![show::Language::Pari],
        now,
    }
}

#[test]
fn a_job_works_after_one_that_was_interrupted() {
    on_a_bench(|bench| {
        let squares = defined(bench, "offset = 1\nformula = 'a(n) = n^2'");
        let selection = Selection::new(squares, first(100_000)).unwrap();
        let request = terms::Request { selection, modulus: None };
        let interrupt = |_: &[Term]| {
            bench.context().interrupt(Interruption::CtrlC);
            Ok(())
        };
        assert!(bench.terms(&request, interrupt).is_err_and(|error| error.is_out_of_time()));

        bench.context().resume();
        let mut terms = Vec::new();
        let collect = |batch: &[Term]| {
            terms.extend_from_slice(batch);
            Ok(())
        };
        bench.terms(&request, collect).unwrap();
        assert!(terms.into_iter().eq((1..=100_000i64).map(|n| Term::from(n * n))));
    });
}

#[test]
fn an_audit_names_the_witness_and_the_first_wrong_term() {
    let (report, _) = on_a_bench(|bench| {
        let squares = "offset = 1\nformula = 'a(n) = n^2'\nknown = [1, 4, 9, 17, 25]";
        let (subjects, extent) = (vec![defined(bench, squares)], Extent::default());
        let (renumber, formulas, is_offset_given) = Default::default();
        bench.diff(diff::Request { subjects, extent, renumber, formulas, is_offset_given }).unwrap()
    });
    let finding = &report.sequences[0].comparisons[0];
    let wrong = finding.first_difference.clone().unwrap();
    assert_eq!(report.sequences[0].verdict, diff::Verdict::Differs);
    assert_eq!((finding.role, finding.compared, finding.differences), (Some(Role::Known), 5, 1));
    assert_eq!((wrong.index, wrong.left, wrong.right), (4, 16.into(), 17.into()));
}

#[test]
fn a_submission_ends_with_a_whole_row() {
    let folder = tempfile::tempdir().unwrap();
    let (report, notes) = on_a_bench(|bench| {
        let pascal = defined(bench, "offset = 0\nformula = 'T(n,k) = binomial(n,k)'");
        bench.submit(submission(pascal, 8, folder.path())).unwrap()
    });
    let written = std::fs::read_to_string(report.bfile.unwrap()).unwrap();
    assert_eq!(written, "0 1\n1 1\n2 1\n3 1\n4 2\n5 1\n");
    assert!(notes.iter().any(|note| note.contains("the b-file ends at a(5)")), "{notes:?}");
}

#[test]
fn a_conjecture_may_repeat_known_terms_but_not_add_to_them() {
    let folder = tempfile::tempdir().unwrap();
    let squares = "offset = 1\nformula = 'Conjecture: a(n) = n^2'\nknown = [1, 4, 9, 16, 25]";
    let ([known, longer], _) = on_a_bench(|bench| {
        [5, 6].map(|terms| bench.submit(submission(defined(bench, squares), terms, folder.path())))
    });
    assert!(known.is_ok_and(|report| (report.checked, report.new) == (5, 0)));
    assert!(longer.is_err_and(|error| error.message() == "1 new term would rest on a conjecture"));
}
