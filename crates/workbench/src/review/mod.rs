//! Holds the formulas of an entry against its terms, and drafts a definition from those that hold.

mod draft;
mod identity;
pub(crate) mod own;
mod signature;

use std::sync::Arc;
use std::time::Duration;

pub use self::draft::{draft, without_first_terms};
use arith::context::Context;
use arith::error::{Error, Quotation, Result};
use engine::family::{Defined, Formula, Resolver};
use engine::notation::{self, Head, Syntax};
use engine::statement::references_in;
use terms::format::entry::{Entry, FormulaLine, is_marked_unproved, sentences};
use terms::sequence::{Direction, Id, Indices, Length, Listed, Reader, Sequence, Settings};

/// A slow formula is compared with only a part of a long b-file. `Tested` says which part.
const TIME_FOR_A_FORMULA: Duration = Duration::from_secs(1);

pub struct Reviewer<'a> {
    pub id: Option<Id>,
    pub published: Listed,
    pub entry: Entry,
    /// For the other sequences that formulas refer to.
    pub others: &'a dyn Resolver,
    pub settings: Settings,
}

/// The indices at which a formula was put to the test.
#[derive(Default)]
pub struct Tested {
    pub indices: Option<Indices>,
    pub count: u64,
    /// The first and the last at which it fails.
    pub failing: Option<Indices>,
    /// What was taken for granted, which may be why it fails.
    pub conventions: Vec<String>,
}

pub struct Review {
    /// A line, or a sentence of one.
    pub line: FormulaLine,
    /// An error if it is not understood.
    pub tested: Result<Tested>,
}

impl Tested {
    fn of(formula: &Formula) -> Self {
        Self { conventions: formula.conventions.clone(), ..Self::default() }
    }

    fn add(&mut self, index: i64, holds: bool) {
        let extend =
            |range: &Option<Indices>| Some(range.as_ref().map_or(index, |it| *it.start())..=index);
        (self.indices, self.count) = (extend(&self.indices), self.count + 1);
        if !holds {
            self.failing = extend(&self.failing);
        }
    }
}

impl Reviewer<'_> {
    /// Tests a formula line. If it is not understood whole, but one of its sentences is, each
    /// sentence gets a review of its own.
    pub fn review(&self, line: FormulaLine) -> Vec<Review> {
        let judge = |text: &str| Review {
            tested: self.test(&self.with_head(text)),
            line: FormulaLine { text: text.into(), ..line },
        };
        let (whole, parts) = (judge(&line.text), sentences(&line.text));
        if whole.tested.is_ok() || parts.len() == 1 {
            return vec![whole];
        }
        let parts = Vec::from_iter(parts.into_iter().map(judge));
        if parts.iter().any(|part| part.tested.is_ok()) { parts } else { vec![whole] }
    }

    /// The name as line 0, if it or a part of it is a statement. Most names are only prose.
    pub fn review_name(&self) -> Option<Review> {
        let name = self.entry.name()?;
        let judge = |text: &str| Review {
            tested: self.test(&self.with_head(text)),
            line: FormulaLine {
                number: 0,
                text: text.into(),
                is_conjecture: is_marked_unproved(name),
            },
        };
        let mut reviews = Vec::from_iter(self.name_and_parts().map(judge));
        let is_claim = |text: &str| ["a(n) =", "T(n,k) ="].iter().any(|head| text.contains(head));
        let first = self.published.shape().offset;
        let has_verdict = |Review { line, tested }: &Review| match tested {
            // Prose often leaves its start open, and the rest of a name may qualify a part of it.
            Ok(Tested { failing: Some(failing), conventions, .. }) => {
                let may_start_elsewhere = *failing.start() == first && !conventions.is_empty();
                is_claim(&line.text) || line.text == name && !may_start_elsewhere
            }
            tested => tested.is_ok(),
        };
        let is_statement = |Review { line, tested }: &Review| {
            tested.is_err() && (is_claim(&line.text) || !self.cited_in(&line.text).is_empty())
        };
        let at = reviews.iter().position(has_verdict);
        let at = at.or_else(|| reviews.iter().position(is_statement))?;
        Some(reviews.swap_remove(at))
    }

    /// The whole name as a statement, if that gives every term of the entry and is not in doubt.
    pub fn name_as_definition(&self) -> Option<Formula> {
        let name = self.entry.name().filter(|it| !is_marked_unproved(it))?;
        let formula = self.read(name, self.others).ok()?;
        let (tested, _) = self.run(&formula, self.settings.within(TIME_FOR_A_FORMULA));
        (tested.failing.is_none() && tested.count >= self.entry.terms.count()).then_some(formula)
    }

    /// "Motzkin numbers: a(n) = ..." has its statement after the colon.
    fn name_and_parts(&self) -> impl Iterator<Item = &str> {
        let name = self.entry.name().unwrap_or_default();
        let parts = sentences(name).into_iter().chain(name.split_once(": ").map(|(_, rest)| rest));
        [name].into_iter().chain(parts.filter(move |part| *part != name))
    }

    /// The other sequences that the statements in the name refer to.
    pub fn cited_by_name(&self) -> Vec<Id> {
        self.name_and_parts().flat_map(|text| self.cited_in(text)).collect()
    }

    /// The same for the formula lines that are no conjectures.
    pub fn cited_by_lines(&self) -> Vec<Id> {
        let lines = self.entry.formulas();
        let proved = lines.iter().filter(|line| !line.is_conjecture).map(|line| &*line.text);
        let texts = proved.flat_map(|text| [text].into_iter().chain(sentences(text)));
        texts.flat_map(|text| self.cited_in(text)).collect()
    }

    fn cited_in(&self, text: &str) -> Vec<Id> {
        let Ok(syntax) = notation::parse(&self.with_head(text)) else { return Vec::new() };
        let ids = references_in(&syntax).into_iter().filter_map(|(name, _)| Id::parse(&name));
        ids.filter(|&id| Some(id) != self.id).collect()
    }

    /// The index of the last term, if the entry says that it is the last.
    fn end(&self) -> Option<i64> {
        let shape = self.published.shape();
        let count = match self.published.length() {
            Length::Complete(count) => count,
            _ => self.entry.bfile_link()?.count(&shape).filter(|&it| self.entry.ends_after(it))?,
        };
        shape.offset.checked_add_unsigned(count.max(self.published.count()) - 1)
    }

    /// A line that fails, and is not plainly about the sequence, is taken to be about something else.
    fn test(&self, text: &str) -> Result<Tested> {
        let syntax = notation::parse(text)?;
        let tested = self.test_any(text, &syntax)?;
        let names_it = ["a(", "T(", "A(n", &self.own_name()].iter().any(|name| text.contains(name));
        match syntax.head {
            Head::Formula if tested.failing.is_some() && !names_it => {
                Err(Error::new("it does not seem to be about a(n)"))
            }
            _ => Ok(tested),
        }
    }

    fn test_any(&self, text: &str, syntax: &Syntax) -> Result<Tested> {
        let settings = || self.settings.within(TIME_FOR_A_FORMULA);
        let as_definition = || {
            let (tested, failure) = self.run(&self.read(text, self)?, settings());
            failure.filter(|_| tested.count == 0).map_or(Ok(tested), Err)
        };
        let Some(as_rules) = self.as_rules(syntax, settings()) else { return as_definition() };
        // Another way to test it may give another verdict, so the clock must not choose that way.
        as_rules.or_else(|error| match error.is_out_of_time() {
            true => Err(error),
            false => self.as_equation(syntax, settings()).or_else(|other| {
                if other.is_out_of_time() { Err(other) } else { as_definition().map_err(|_| error) }
            }),
        })
    }

    fn read(&self, text: &str, resolver: &dyn Resolver) -> Result<Formula> {
        // In a formula line, the words before a colon may be "Lower bound".
        let read =
            if self.entry.name() == Some(text) { Formula::read } else { Formula::read_whole };
        read(text, Quotation::of("formula", text), Some(self.published.shape().offset), resolver)
    }

    /// Compares it with the published terms for as long as it gives any.
    fn run(&self, formula: &Formula, settings: Settings) -> (Tested, Option<Error>) {
        let mut tested = Tested::of(formula);
        let compare = || {
            let mut reader = Reader::open(formula, self.published.indices(), settings)?;
            for (index, term) in self.published.indices().zip(self.published.terms()) {
                tested.add(index, reader.next_term()? == Some(term));
            }
            Ok(())
        };
        let failure = compare().err();
        (tested, failure)
    }

    /// A formula line leaves it unsaid that the entry is an array or a constant.
    fn with_head(&self, text: &str) -> String {
        let is_bare =
            notation::parse(text).is_ok_and(|syntax| matches!(syntax.head, Head::Formula));
        let has_cells = text.starts_with("T(") || text.starts_with("A(");
        let is_constant = self.entry.keywords().any(|word| word == "cons") && !text.contains("a(");
        let head = match self.entry.direction().filter(|_| has_cells) {
            Some(Direction::Ascending) => "Array read by ascending antidiagonals: ",
            Some(Direction::Descending) => "Array read by descending antidiagonals: ",
            _ if is_bare && is_constant => "Decimal expansion of ",
            _ => "",
        };
        format!("{head}{text}")
    }

    /// What a formula may call the published terms.
    fn own_name(&self) -> String {
        self.id.map_or(own::OWN.into(), |id| id.to_string())
    }
}

impl Resolver for Reviewer<'_> {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        match Id::parse(name) == Id::parse(&self.own_name()) {
            true => Ok(Arc::new(self.published.clone())),
            false => self.others.resolve(name),
        }
    }

    fn context(&self) -> Context {
        self.settings.context().clone()
    }
}
