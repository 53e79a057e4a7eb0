//! What the targets in `fuzz/` run. Each function takes any bytes, and panics at a fault.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::catalog::Catalog;
use crate::definition::{Definition, Head, is_alias};
use crate::error::{Error, Quotation, Result};
use crate::family::Formula;
use crate::fields::Document;
use crate::format::entry::{escape_html, sentences};
use crate::format::lint::{Severity, lint};
use crate::format::read::{Expectation, is_allocated, read_terms};
use crate::notation;
use crate::num::{Budget, Term};
use crate::sequence::{Id, Paths, Reader, Resolver, Sequence, Settings};
use crate::text::decode;

const BUDGET: Budget = Budget { memory: 20_000_000, search: 300, deadline: None };

/// For each path.
const PATIENCE: Duration = Duration::from_millis(15);

const TERMS: i64 = 12;

/// A statement, with the offset that it would be given by convention and with the offset 1.
pub fn statement(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    for offset in [Some(1), None] {
        match Formula::read(text, Quotation::of("formula", text), offset, &BuiltIn) {
            Ok(formula) => run(&formula),
            Err(error) => return report(&error),
        }
    }
}

/// A TOML file.
pub fn definition(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let document = Document::new("fuzz.toml".into(), text);
    Head::skim(&document);
    match Definition::read(&document, "fuzz", &BuiltIn, Some(&BuiltIn)) {
        Ok(definition) => run(&*definition.sequence),
        Err(error) => report(&error),
    }
}

/// An entry in the internal format, or a reply in JSON.
pub fn entry(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    is_allocated(&text);
    for id in [None, Id::parse("A000045")] {
        let file = read_terms(&text, Expectation { id, budget: BUDGET, ..Expectation::default() });
        let Some(entry) = file.ok().and_then(|file| file.entry) else { continue };
        run(&entry.terms);
        entry.direction();
        entry.bfile_link().map(|link| escape_html(&link.author));
        for line in entry.formulas() {
            sentences(&line.text).into_iter().for_each(|text| drop(notation::parse(text)));
        }
    }
}

/// A file of terms, for the reader and for `lint`.
pub fn bfile(bytes: &[u8]) {
    let read = |bytes, bfile| {
        read_terms(&decode(bytes)?, Expectation { bfile, budget: BUDGET, ..Expectation::default() })
    };
    let [_, original] = [false, true].map(|bfile| read(bytes, bfile));
    original.iter().for_each(|file| run(&file.terms));

    drop(lint(bytes, std::io::sink(), Some(i64::MAX - 2), BUDGET));
    let mut repaired = Vec::new();
    let Ok(first) = lint(bytes, &mut repaired, None, BUDGET) else { return };
    let has_error = first.faults.iter().any(|fault| fault.severity == Severity::Error);
    let second = lint(&repaired[..], std::io::sink(), None, BUDGET);
    if has_error {
        // A line that has no repair is written as it was, and may look like anything.
        return;
    }
    for fault in second.expect("a repaired file can be linted").faults {
        assert_eq!(fault.severity, Severity::Advice, "after the repair: {}", fault.message);
    }
    if let (Ok(original), Ok(repaired)) = (original, read(&repaired, true)) {
        assert_eq!(original.terms.indices(), repaired.terms.indices(), "the repair moved terms");
        assert_eq!(original.terms.terms(), repaired.terms.terms(), "the repair changed a term");
    }
}

/// Keeps references away from the disk.
struct BuiltIn;

impl Resolver for BuiltIn {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Sequence>> {
        match Id::parse(name).is_some() || is_alias(name) {
            true => Catalog::default().resolve(name),
            false => Err(Error::new("only built-in sequences are at hand")),
        }
    }
}

fn run(sequence: &dyn Sequence) {
    sequence.describe();
    let [fast, plain] = [Paths::Fast, Paths::Plain].map(|paths| first_terms(sequence, paths));
    let both = fast.len().min(plain.len());
    assert_eq!(fast[..both], plain[..both], "the fast and plain paths differ");
}

/// Up to the first failure.
fn first_terms(sequence: &dyn Sequence, paths: Paths) -> Vec<Term> {
    let settings = Settings { paths, budget: BUDGET, threads: NonZero::new(1) }.within(PATIENCE);
    let first = sequence.shape().offset;
    let reader = Reader::open(sequence, first..=first.saturating_add(TERMS - 1), settings);
    let terms = reader.inspect_err(report).into_iter().flatten();
    terms.map_while(|term| term.inspect_err(report).ok()).collect()
}

/// The renderer panics at a span that is not a part of its text.
fn report(error: &Error) {
    let Some(place) = error.place() else { return };
    let underline = AnnotationKind::Primary.span(place.span.clone());
    let title = Level::ERROR.primary_title(error.message());
    Renderer::plain().render(&[title.element(Snippet::source(&place.text).annotation(underline))]);
}
