//! The meaning of a statement: a plain interpreter that walks its tree.

pub(crate) mod analysis;
mod angles;
mod arguments;
mod automata;
mod builtins;
mod calls;
mod coefficients;
mod conditions;
mod equation;
mod estimate;
mod expansion;
mod factored;
mod factors;
mod items;
mod lists;
mod loops;
mod memo;
mod methods;
mod nested;
mod numbers;
mod objects;
mod parts;
mod references;
mod residues;
#[cfg(test)]
mod tests;
mod twins;
mod value;

pub(crate) use arguments::Call;
pub(crate) use estimate::Estimate;
pub use estimate::Outside;
pub use expansion::Expanded;
pub use factors::{Factor, factors};
pub use items::Items;
pub use lists::Members;
pub(crate) use loops::{empty_fold, include, whole_fold};
pub use methods::quicker_method;
pub use objects::{Alphabet, Layout, Objects};
pub use value::Value;

use self::automata::Automata;
use self::calls::Calls;
use self::coefficients::{Expansions, SeriesCalls};
use self::conditions::Lookups;
use self::equation::{Solution, Trial};
use self::memo::Memo;
use self::references::Terms;
use crate::statement::{Expr, Fold, FunctionId, Node, Selection, Statement, Variable};
use arith::failure::{Need, Result};
use arith::math::{Primes, Tables};
use arith::num::{Budget, Int, Ratio};
use arith::real::{Number, Precision};
use arith::series::Room;
use rustc_hash::FxHashMap;
use terms::sequence::{SearchProgress, Settings};

/// What is kept from one term to the next.
pub struct Memory {
    settings: Settings,
    pub precision: Precision,
    /// The precision that the current run began with.
    asked: Precision,
    /// The variables of every call under way.
    stack: Vec<Value>,
    /// One for each function.
    memos: Vec<Memo>,
    solutions: Vec<Option<Solution>>,
    /// One for each reference.
    references: Vec<Terms>,
    lookups: Lookups,
    expansions: Expansions,
    primes: Primes,
    /// The first primes, as far as a factorial has needed them.
    small_primes: Vec<u32>,
    tables: Tables,
    automata: Automata,
    bytes: u64,
    /// Makes the shortcut of one sum or product. Without it, this is the plain interpreter.
    pub new_shortcut: Option<fn() -> Box<dyn Shortcut>>,
    /// By the address of the fold's body and its place in the text. A copy of another fold may come
    /// to have the address of one that was dropped.
    shortcuts: FxHashMap<[usize; 3], Box<dyn Shortcut>>,
    /// The outermost search takes it, and tells it how far it is.
    pub progress: Option<SearchProgress>,
}

/// An expression that is a sum, a product or the like, with its parts.
#[derive(Clone, Copy)]
pub struct Folding<'a> {
    pub expr: &'a Expr,
    pub fold: Fold,
    pub domain: &'a [Selection],
    pub body: &'a Expr,
}

impl<'a> Folding<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let Node::Fold(fold, domain, body) = &expr.node else { return None };
        Some(Self { expr, fold: *fold, domain, body })
    }
}

/// A quicker way to one sum, product or coefficient of a statement.
pub trait Shortcut: Send {
    /// The value times `scale`, which may clear its denominator. `None` leaves it to the interpreter.
    fn fold(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        folding: Folding<'_>,
        scale: &Int,
    ) -> Result<Option<Number>>;

    /// Whether a member of a class passes.
    fn exists(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        among: &Selection,
    ) -> Result<Option<bool>>;

    /// The coefficient of a power in a series.
    fn coefficient(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        variable: &Variable,
        series: &Expr,
        power: &Ratio,
    ) -> Result<Option<Value>>;
}

pub struct Interpreter<'a> {
    pub statement: &'a Statement,
    memory: &'a mut Memory,
    /// Where the current call's variables start on the stack.
    base: usize,
    calls: Calls,
    /// How many terms the series keep; 0 outside any series.
    length: usize,
    /// The series are in this root of their variable.
    root: i64,
    trial: Option<Trial>,
    series_calls: SeriesCalls,
}

/// How many bytes of earlier values may be kept only to save time: 32 MB, or a sixteenth of the limit.
pub fn room_to_keep(budget: &Budget) -> u64 {
    (32 << 20).min(budget.memory / 16)
}

impl Memory {
    pub fn new(statement: &Statement, settings: Settings) -> Self {
        Self {
            primes: Primes::within(settings.budget.clone()),
            settings,
            precision: Precision::FIRST,
            asked: Precision::FIRST,
            stack: Vec::new(),
            memos: statement.functions.iter().map(|_| Memo::default()).collect(),
            solutions: statement.functions.iter().map(|_| None).collect(),
            references: statement.references.iter().map(|_| Terms::default()).collect(),
            lookups: Lookups::default(),
            expansions: Expansions::default(),
            small_primes: Vec::new(),
            tables: Tables::default(),
            automata: Automata::default(),
            bytes: 0,
            new_shortcut: None,
            shortcuts: FxHashMap::default(),
            progress: None,
        }
    }

    /// Runs the task, and again with more precise reals for as long as it asks for them.
    #[inline]
    pub fn run<T>(
        &mut self,
        statement: &Statement,
        mut task: impl FnMut(&mut Interpreter<'_>) -> Result<T>,
    ) -> Result<T> {
        self.asked = self.precision;
        loop {
            self.budget().check()?;
            let mut interpreter = Interpreter {
                statement,
                memory: self,
                base: 0,
                calls: Calls::default(),
                length: 0,
                root: 1,
                trial: None,
                series_calls: SeriesCalls::default(),
            };
            match task(&mut interpreter) {
                Err(error) if error.need() == Some(Need::Precision) => {
                    self.raise_precision(self.precision.doubled().map_err(|_| error.given_up())?);
                }
                result => return result.map_err(|error| error.given_up()),
            }
        }
    }

    pub fn raise_precision(&mut self, precision: Precision) {
        if precision > self.precision {
            self.precision = precision;
            self.bytes =
                self.bytes.saturating_sub(self.memos.iter_mut().map(Memo::forget_inexact).sum());
            self.solutions.fill_with(|| None);
        }
    }

    pub fn budget(&self) -> &Budget {
        &self.settings.budget
    }

    pub fn rests_on_probable_primes(&self) -> bool {
        self.primes.probable
    }

    /// Counts memory that is kept.
    #[inline]
    pub fn charge(&mut self, what: &str, bytes: u64) -> Result<()> {
        self.bytes += bytes;
        self.budget().hold(what, self.bytes, 1)
    }

    /// Makes this the value of f(n), whatever its rules say, and forgets what came from the last
    /// such value.
    pub fn assume(&mut self, function: FunctionId, n: i64, value: Number) -> Result<()> {
        self.expansions = Expansions::default();
        for (other, memo) in self.memos.iter_mut().enumerate() {
            if other != function && !memo.is_empty() {
                self.bytes -= std::mem::take(memo).bytes();
            }
        }
        let bytes = self.memos[function].insert(memo::Key::One(n), value.into());
        self.charge("the terms so far", bytes)
    }
}

impl Interpreter<'_> {
    /// Gives a variable of the current call its value.
    #[inline]
    pub fn set(&mut self, slot: usize, value: impl Into<Value>) {
        let (stack, place) = (&mut self.memory.stack, self.base + slot);
        if place >= stack.len() {
            stack.resize(place + 1, Number::ZERO.into());
        }
        stack[place] = value.into();
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &Value {
        &self.memory.stack[self.base + slot]
    }

    /// Runs `task` with variables of its own.
    #[inline]
    fn in_frame<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.base, self.memory.stack.len());
        let result = task(self);
        self.memory.stack.truncate(self.base);
        self.base = outer;
        result
    }

    pub fn budget(&self) -> &Budget {
        self.memory.budget()
    }

    pub fn precision(&self) -> Precision {
        self.memory.precision
    }

    /// Runs `task` with series that keep so many terms.
    pub fn with_length<T>(&mut self, length: usize, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.length, length);
        let result = task(self);
        self.length = outer;
        result
    }

    pub fn room(&self) -> Room {
        Room { length: self.length, budget: self.budget().clone() }
    }
}
