//! What the targets in `fuzz/` run. Each function takes any bytes, and panics at a fault.

#![allow(clippy::expect_used, reason = "a panic is how a target reports a fault")]

use std::io::{Cursor, sink};
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use arith::error::{Error, Quotation, Result};
use arith::num::{Budget, Term};
use engine::family::{Defined, Formula, Resolver};
use engine::fields::Document;
use engine::notation;
use terms::format::checkpoint::Checkpoint;
use terms::format::entry::{escape_html, sentences};
use terms::format::lint::{Severity, lint};
use terms::format::read::{Expectation, Kind, TermsFile, inactive, read_in_pages, read_terms};
use terms::sequence::{Id, Indices, Paths, Reader, Sequence, Settings};
use terms::text::decode;
use workbench::catalog::Catalog;
use workbench::definition::{Definition, Head, is_alias};
use workbench::host::system_context;
use workbench::messages::underlined;

fn budget() -> Budget {
    Budget { memory: 20_000_000, search: 300, context: workbench::host::system_context() }
}

/// For each path.
const PATH_TIME: Duration = Duration::from_millis(15);

const TERMS: i64 = 12;

/// A statement, with the offset 1 and with none given.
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
    inactive(&text, None);
    for id in [None, Id::parse("A000045")] {
        let file =
            read_terms(&text, Expectation { id, budget: budget(), ..Expectation::default() });
        let Some(entry) = file.ok().and_then(|file| file.entry) else { continue };
        run(&entry.terms);
        entry.direction();
        entry.bfile_link().map(|link| escape_html(&link.author));
        for line in entry.formulas() {
            sentences(&line.text).into_iter().for_each(|text| drop(notation::parse(text)));
        }
    }
}

/// A file of terms, for both readers, for `lint`, and as a partial file or a shard.
pub fn bfile(bytes: &[u8]) {
    for bfile in [false, true] {
        read_in_both_ways(bytes, Expectation { bfile, budget: budget(), ..Expectation::default() });
    }
    repair(bytes);
    if let Ok(Some(mut checkpoint)) = Checkpoint::open(bytes) {
        drop(checkpoint.read_to_end(&Default::default()));
        assert!(
            checkpoint.contents.bytes <= bytes.len() as u64,
            "a checkpoint is longer than its file"
        );
    }
}

fn read_in_both_ways(bytes: &[u8], expected: Expectation) {
    let whole = read_whole(bytes, expected.clone());
    // UTF-8 is told from Windows-1252 page by page, so a mixture may be refused in only one way.
    let is_mixed = str::from_utf8(bytes).is_err()
        && bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    for page_bytes in [1, 16] {
        let paged =
            read_in_pages(Cursor::new(bytes.to_vec()), "file", page_bytes, expected.clone());
        let Some(paged) = paged.transpose() else { continue };
        // The first page may pass for columns in a file that as a whole is a list.
        let is_list = paged.is_err() && matches!(whole, Some((.., Kind::List)));
        if !is_list && (!is_mixed || paged.is_ok() && whole.is_some()) {
            assert_eq!(paged.ok().map(contents), whole, "the readers differ");
        }
    }
}

fn repair(bytes: &[u8]) {
    drop(lint(&mut &*bytes, &mut sink(), Some(i64::MAX - 2), budget()));
    let mut repaired = Vec::new();
    let Ok(first) = lint(&mut &*bytes, &mut repaired, None, budget()) else { return };
    let second = lint(&mut &repaired[..], &mut sink(), None, budget());
    if first.count(Severity::Error) > 0 {
        // A line that has no repair is kept, and at the start it may pass for another encoding.
        let is_text = repaired.is_ascii() && !repaired.contains(&0);
        let is_left = second.is_ok_and(|second| second.count(Severity::Repairable) > 0);
        return assert!(!(is_text && is_left), "a repair is left");
    }
    for fault in second.expect("a repaired file can be linted").faults {
        assert_eq!(fault.severity, Severity::Advice, "after the repair: {}", fault.message);
    }
    let expected = Expectation { bfile: true, budget: budget(), ..Expectation::default() };
    let [before, after] = [bytes, &repaired].map(|bytes| {
        read_whole(bytes, expected.clone()).map(|(indices, terms, _)| (indices, terms))
    });
    assert!(after.is_some(), "a strict file cannot be read");
    assert!(before.is_none() || before == after, "the repair changed the terms");
}

type Contents = (Indices, Vec<Term>, Kind);

fn read_whole(bytes: &[u8], expected: Expectation) -> Option<Contents> {
    read_terms(&decode(bytes).ok()?, expected).ok().map(contents)
}

fn contents(file: TermsFile) -> Contents {
    let reader = Reader::open(&file.terms, file.terms.indices(), Settings::default());
    let terms = reader.and_then(Iterator::collect).expect("accepted terms can be read");
    (file.terms.indices(), terms, file.kind)
}

/// Keeps references away from the disk.
struct BuiltIn;

impl Resolver for BuiltIn {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        match Id::parse(name).is_some() || is_alias(name) {
            true => Catalog::new(&crate::built_in::BUILT_IN, system_context()).resolve(name),
            false => Err(Error::new("only built-in sequences are at hand")),
        }
    }

    fn context(&self) -> arith::context::Context {
        budget().context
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
    let settings =
        Settings { paths, budget: budget(), threads: NonZero::new(1), ..Settings::default() }
            .within(PATH_TIME);
    let first = sequence.shape().offset;
    let reader = Reader::open(sequence, first..=first.saturating_add(TERMS - 1), settings);
    let terms = reader.inspect_err(report).into_iter().flatten();
    terms.map_while(|term| term.inspect_err(report).ok()).collect()
}

/// The renderer panics at a span that is not a part of its text.
fn report(error: &Error) {
    underlined(error, false);
}
