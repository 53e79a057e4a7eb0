//! A statement in the notation of the OEIS, as a sequence.

mod cells;
mod constant;
mod forms;
mod greedy;
mod independent;
mod infer_offset;
mod least;
mod of_form;
mod pool;
mod running;
mod series;
mod set;

mod tester;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use arith::error::{Error, Quotation, Result};
use arith::failure::{self, Failure};
use arith::num::{Budget, Int};
use terms::sequence::{
    Cursor, Description, Length, MAX_WALK, Opened, Part, Paths, Sequence, Settings, Shape, Split,
};

use self::independent::Independent;
use self::running::Running;
use crate::eval::{Interpreter, Memory, Value};
use crate::family::{Defined, Resolver};
use crate::notation::{self, Syntax};
use crate::plan::{Predicate, Shortcuts, has_ratio_sum, plan};
use crate::statement::{
    Callee, FunctionId, Greedy, Kind, List, Reference, Statement, references_in,
};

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
    pub fn read(
        text: &str,
        quotation: Quotation,
        offset: Option<i64>,
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let syntax = notation::parse(text).map_err(|error| quotation.locate(error))?;
        Ok(Self { text: text.into(), ..Self::of_syntax(&syntax, quotation, offset, resolver)? })
    }

    pub fn of_syntax(
        syntax: &Syntax,
        quotation: Quotation,
        offset: Option<i64>,
        resolver: &dyn Resolver,
    ) -> Result<Self> {
        let quotation = Arc::new(quotation);
        let read = || {
            let resolve = |(name, span): (String, _)| {
                let sequence = resolver.resolve(&name).map_err(|error| error.spanning(span))?;
                Ok((name, sequence))
            };
            let resolved =
                references_in(syntax).into_iter().map(resolve).collect::<Result<Arc<[_]>>>()?;
            let references = resolved.iter().cloned();
            let references =
                Vec::from_iter(references.map(|(name, sequence)| Reference { name, sequence }));
            let context = resolver.context();
            infer_offset::settle(offset, &context, |choices| {
                let statement = Arc::new(Statement::bind(syntax, &references, choices)?);
                let (shape, conventions) =
                    (cells::shape(&statement, &context), statement.conventions.clone());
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
        };
        read().map_err(|error| quotation.locate(error))
    }

    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    fn can_jump(&self) -> bool {
        !matches!(self.statement.kind, Kind::Rows { .. } | Kind::Greedy(_))
    }

    /// The plain way to the terms from this position on, or from the first if it cannot jump.
    fn stream(&self, from: Cursor) -> failure::Result<Box<dyn Stream>> {
        let index = self.shape.offset.saturating_add_unsigned(from.position);
        Ok(match self.statement.kind {
            Kind::Terms(function) => Box::new(Terms { function, index: index.into() }),
            Kind::Triangle { cell, .. } | Kind::Array { cell, .. } => {
                Box::new(cells::Cells::new(cell, self.shape(), from))
            }
            Kind::Series(_) => Box::new(series::Coefficients::new(index)),
            Kind::Digits { .. } => Box::new(constant::Digits::new(from)),
            Kind::ContinuedFraction(_) => Box::new(constant::Quotients::new(from)),
            Kind::Rows { first_row, .. } => Box::new(cells::Lists::new(first_row)),
            Kind::Greedy(_) => Box::new(greedy::Choices::new(index)),
            Kind::Set { .. } | Kind::Forms(_) => return Err(other_kind()),
        })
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
            Kind::Set { .. } | Kind::Forms(_) | Kind::ContinuedFraction(_) => Length::MayEnd,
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
            Kind::Digits { .. } | Kind::ContinuedFraction(_) | Kind::Series(_) => {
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
            Kind::Digits { .. } | Kind::ContinuedFraction(_) => {
                "interval arithmetic, with rising precision"
            }
        };
        let method = match &self.statement.kind {
            Kind::Set { members, .. }
                if Predicate::of(&self.statement, members, Budget::default()).is_some() =>
            {
                "a test of each candidate, on machine words where they suffice"
            }
            _ if has_ratio_sum(&self.statement) => {
                "sums whose terms each come from the last by their ratio"
            }
            _ => plan(&self.statement, &self.shape, &Budget::default(), 0)
                .map_or(method, |plan| plan.method),
        };
        Description { reading: self.statement.to_string(), method }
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
        let searched = if part.above.is_some() { from } else { Cursor::START };
        Ok(match self.statement.kind {
            Kind::Set { .. } => {
                Opened::at(searched, set::Search::new(self, searched, part, settings)?)
            }
            Kind::Forms(_) => {
                Opened::at(searched, of_form::Passing::new(self, searched, part, settings))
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

/// A statement with what its evaluation keeps.
struct Evaluator {
    statement: Arc<Statement>,
    memory: Memory,
}

impl Evaluator {
    fn new(statement: Arc<Statement>, settings: Settings) -> Self {
        let mut memory = Memory::new(&statement, settings.clone());
        if settings.paths == Paths::Fast {
            memory.shortcut = Some(Box::new(Shortcuts::default()));
        }
        Self { memory, statement }
    }

    #[inline]
    fn run<T>(
        &mut self,
        mut task: impl FnMut(&mut Interpreter<'_>, &Kind) -> failure::Result<T>,
    ) -> failure::Result<T> {
        self.memory.run(&self.statement, |interpreter| task(interpreter, &self.statement.kind))
    }

    /// The value of a function, which has to be an integer.
    #[inline]
    fn term(&mut self, function: FunctionId, arguments: &[Value]) -> failure::Result<Int> {
        self.run(|interpreter, _| {
            interpreter.call(Callee::Function(function), arguments)?.into_number()?.into_integer()
        })
    }
}

/// The terms of one kind of statement, one at a time.
trait Stream: Send {
    /// `None` at the end. At most `horizon` more terms will be asked for, this one included.
    fn next(&mut self, evaluator: &mut Evaluator, horizon: u64) -> failure::Result<Option<Int>>;
}

struct Terms {
    function: FunctionId,
    index: Int,
}

impl Stream for Terms {
    fn next(&mut self, evaluator: &mut Evaluator, _: u64) -> failure::Result<Option<Int>> {
        let next = &self.index + 1;
        evaluator.term(self.function, &[std::mem::replace(&mut self.index, next).into()]).map(Some)
    }
}

/// For a stream that is handed a statement of another kind, which `open` never does.
fn other_kind() -> Failure {
    Failure::unable("the statement is of another kind")
}
