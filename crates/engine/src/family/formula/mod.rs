//! A statement in the notation of the OEIS, as a sequence. Opening it picks a generator:
//!
//! - `running` takes terms in order, from a plan's kernel or from one of the plain `streams`;
//! - `independent` spreads such runs over threads, if no term needs another;
//! - `sets` finds the numbers that pass a test, or that have a form.

mod evaluator;
mod independent;
mod infer_offset;
mod least;
mod other_readings;
mod pool;
mod remarks;
mod running;
mod sets;
mod shape;
mod streams;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use arith::error::{Error, Quotation, Result};
use arith::failure::Failure;
use arith::num::Budget;
use terms::sequence::{
    Cursor, Description, Length, MAX_WALK, Opened, Part, Sequence, Settings, Shape, Split,
};

use self::evaluator::Evaluator;
use self::independent::Independent;
use self::running::Running;
use crate::family::{Defined, Resolver};
use crate::notation::{self, Syntax};
use crate::plan::{self, Plan, Predicate, Shortcuts, has_ratio_sum};
use crate::statement::{Greedy, Kind, List, Reference, Statement, references_in};

#[derive(Clone)]
pub struct Formula {
    statement: Arc<Statement>,
    quotation: Arc<Quotation>,
    shape: Shape,
    /// The sequences that the statement refers to, in its order and with its names for them.
    pub(crate) references: Arc<[(String, Arc<dyn Defined>)]>,
    /// As its author wrote it.
    pub text: Arc<str>,
    /// What was taken for granted.
    pub conventions: Vec<String>,
    pub warnings: Vec<String>,
}

impl Formula {
    /// A statement that is refused whole is tried without its title or its closing remark.
    pub fn read(
        text: &str,
        quotation: Quotation,
        offset: Option<i64>,
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let mut error = match Self::read_whole(text, quotation.clone(), offset, resolver) {
            Err(error) if !error.is_limit() => error,
            read => return read,
        };
        for syntax in notation::abridged(text) {
            match Self::of_syntax(&syntax, quotation.clone(), offset, resolver) {
                Ok(formula) => return Ok(Self { text: text.into(), ..formula }),
                // It was read, and something else is amiss, as when an entry is not at hand.
                Err(other) if other.unread_span().is_none() && error.unread_span().is_some() => {
                    error = other
                }
                Err(_) => {}
            }
        }
        Err(error)
    }

    pub fn read_whole(
        text: &str,
        quotation: Quotation,
        offset: Option<i64>,
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let quotation = Arc::new(quotation);
        let read = |syntax| Self::bind(&syntax, quotation.clone(), offset, resolver);
        let formula = notation::parse(text).and_then(read);
        let formula =
            formula.map_err(|error| quotation.locate(notation::explained(error, text)))?;
        Ok(Self { text: text.into(), ..formula })
    }

    pub fn of_syntax(
        syntax: &Syntax,
        quotation: Quotation,
        offset: Option<i64>,
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let quotation = Arc::new(quotation);
        Self::bind(syntax, quotation.clone(), offset, resolver)
            .map_err(|error| quotation.locate(error))
    }

    fn bind(
        syntax: &Syntax,
        quotation: Arc<Quotation>,
        offset: Option<i64>,
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let resolve = |(name, span): (String, _)| {
            let sequence = resolver.resolve(&name).map_err(|error| error.spanning(span))?;
            let table = syntax.tables.contains(&name).then(|| sequence.as_table()).flatten();
            notes.extend(table.iter().map(|(_, note)| format!("{name} {note}")));
            Ok((name, table.map_or(sequence, |(table, _)| table)))
        };
        let inner = syntax.sequences.iter().map(|(name, inner)| {
            let sequence: Arc<dyn Defined> =
                Arc::new(Self::bind(inner, quotation.clone(), None, resolver)?);
            Ok((name.clone(), sequence))
        });
        let resolved = references_in(syntax)
            .into_iter()
            .map(resolve)
            .chain(inner)
            .collect::<Result<Arc<[_]>>>()?;
        let references = resolved.iter().cloned();
        let references =
            Vec::from_iter(references.map(|(name, sequence)| Reference { name, sequence }));
        let context = resolver.context();
        infer_offset::settle(offset, &context, |choices| {
            let statement = Arc::new(Statement::bind(syntax, &references, choices)?);
            let (shape, conventions) =
                (shape::of(&statement, &context), [&notes[..], &statement.conventions].concat());
            Ok(Self {
                statement,
                quotation: quotation.clone(),
                shape,
                references: resolved.clone(),
                text: Arc::default(),
                conventions,
                warnings: Vec::new(),
            })
        })
    }

    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    /// For a run that starts at this position.
    pub(crate) fn plan(&self, budget: &Budget, start: u64) -> Option<Plan> {
        streams::plan_greedy(&self.statement, budget)
            .or_else(|| plan::plan(&self.statement, &self.shape, budget, start))
    }

    /// Whether a stream can start at any position.
    fn can_jump(&self) -> bool {
        !matches!(self.statement.kind, Kind::Rows { .. } | Kind::Greedy(_))
    }

    fn evaluator(&self, settings: Settings) -> Evaluator {
        Evaluator::new(self.statement.clone(), settings)
    }
}

impl Sequence for Formula {
    fn shape(&self) -> Shape {
        self.shape.clone()
    }

    fn length(&self) -> Length {
        match &self.statement.kind {
            Kind::Set { members, .. } if matches!(members.list, List::Range { high: None, .. }) => {
                Length::Endless
            }
            Kind::Set { .. } | Kind::Forms(_) | Kind::Constant { .. } => Length::MayEnd,
            _ => Length::Endless,
        }
    }

    fn is_increasing(&self) -> bool {
        matches!(self.statement.kind, Kind::Set { .. } | Kind::Forms(_))
    }

    fn split(&self) -> Split {
        match self.statement.kind {
            Kind::Terms(function)
            | Kind::Triangle { cell: function, .. }
            | Kind::Array { cell: function, .. }
                if !self.statement.functions[function].is_memoized =>
            {
                Split::ByIndex
            }
            Kind::Set { .. } | Kind::Forms(_) => Split::ByCandidate,
            Kind::Rows { .. } => Split::Never("the terms before it have to be counted"),
            Kind::Digits { .. } | Kind::Constant { .. } | Kind::Series(_) => {
                Split::Never("the terms are computed together")
            }
            _ if least::is_search(&self.statement) => Split::AfterEarlier,
            _ => Split::Never("a term needs earlier ones"),
        }
    }

    fn describe(&self) -> Description {
        let method = match self.statement.kind {
            Kind::Terms(_) | Kind::Triangle { .. } | Kind::Array { .. } | Kind::Rows { .. } => {
                "the rules, evaluated term by term"
            }
            Kind::Greedy(_) => "a search for each term, from the least candidate up",
            Kind::Series(_) => "exact arithmetic on power series",
            Kind::Set { .. } => "a test of each candidate",
            Kind::Forms(_) => "the values in order, with a proved bound on those still to come",
            Kind::Digits { .. } | Kind::Constant { .. } => {
                "interval arithmetic, with rising precision"
            }
        };
        let planned = self.plan(&Budget::default(), 0);
        let method = match &self.statement.kind {
            _ if let Some(warning) = Shortcuts::enumeration(&self.statement) => warning,
            Kind::Set { members, .. }
                if Predicate::of(&self.statement, members, Budget::default()).is_some() =>
            {
                "a test of each candidate, on machine words where they suffice"
            }
            // Machine words give only the first few values of a long sum.
            _ if let Some(plan) = planned.as_ref().filter(|it| !it.kernel.gives_only_words()) => {
                plan.method
            }
            _ if let Some(method) = Shortcuts::method(&self.statement) => method,
            _ if has_ratio_sum(&self.statement) => {
                "sums whose terms each come from the last by their ratio"
            }
            Kind::Forms(all) if all.forms.iter().all(|it| sets::is_rising(&it.0, &it.1)) => {
                "the values in order, with a proved bound at the corner of each region"
            }
            _ => crate::eval::quicker_method(&self.statement)
                .or(planned.map(|it| it.method))
                .unwrap_or(method),
        };
        Description { reading: self.reading(), method }
    }

    fn reading(&self) -> String {
        self.statement.to_string()
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        self.open_part(from, &Part::default(), settings)
    }

    fn open_part(&self, from: Cursor, part: &Part, settings: Settings) -> Result<Opened> {
        // The generators count one past the last position that they give.
        if from.position > u64::MAX - MAX_WALK {
            return Err(Error::limit(
                "it is too far from the offset; the limit is nearly 2^64 terms",
            ));
        }
        // A search can go on from the cursor only if it is told the last candidate.
        let searched = if part.above.is_some() { from } else { Cursor::START };
        Ok(match self.statement.kind {
            Kind::Set { .. } => {
                Opened::at(searched, sets::Search::new(self, searched, part, settings)?)
            }
            Kind::Forms(_) => {
                Opened::at(searched, sets::OfForm::new(self, searched, part, settings))
            }
            _ if self.split() == Split::ByIndex => {
                Opened::at(from, Independent::new(self, settings, part.shard, from.position))
            }
            Kind::Terms(terms) | Kind::Greedy(Greedy { terms, .. }) if !part.earlier.is_empty() => {
                Opened::at(from, Running::after(self, settings, terms, &part.earlier)?)
            }
            _ => {
                let at = if self.can_jump() { from } else { Cursor::START };
                Opened::at(at, Running::new(self, settings, from.position))
            }
        })
    }
}

/// For a stream or a search that is handed a statement of another kind, which never happens.
fn other_kind() -> Failure {
    Failure::unable("the statement is of another kind")
}
