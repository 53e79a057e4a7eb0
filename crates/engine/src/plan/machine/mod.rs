//! The fast evaluator: expressions on machine integers of 64 or 128 bits. It gives `None` wherever
//! the exact value does not fit, or there is none.

mod algebra;
mod columns;
mod compile;
mod division;
mod divisor_sums;
mod factors;
mod form;
mod kernels;
mod lists;
mod loops;
mod multiplicativity;
mod parts;
mod reals;
mod run;
mod sieve;
mod steps;
mod tables;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub use algebra::Fraction;
pub(super) use algebra::pair;
pub use compile::Compiler;
pub use factors::Factorer;
pub use form::WordForm;
pub(super) use kernels::{plan, plan_greedy};
pub(super) use lists::{ListExpr, handle_of};
pub use loops::for_each_round;
pub use multiplicativity::kind_of_fold;
pub(super) use parts::{Part, PartMut, PartRef};

use self::loops::Scan;
use self::reals::RealExpr;
use self::sieve::Block;
use crate::library::machine::{AtPrimePowers, BothWidths, MachineProperty, PrimePowers, Sought};
use crate::statement::{Fold, Selection, Statement};
use arith::math::{PrimeWindow, Primes};
use arith::num::{Budget, ToIndex, divide_by_reciprocal};
use terms::sequence::SearchProgress;

pub(super) const SLOTS: usize = 32;

type Pair = Box<[IntExpr; 2]>;

/// An expression whose value is a machine integer.
#[derive(Clone, Debug, PartialEq)]
#[allow(unpredictable_function_pointer_comparisons, reason = "see `BothWidths`")]
pub enum IntExpr {
    Constant(i64),
    Variable(usize),
    Add(Pair),
    Subtract(Pair),
    Multiply(Pair),
    /// Only if nothing is left over.
    Divide(Pair),
    Floor(Pair),
    Mod(Pair),
    Power(Pair),
    Min(Pair),
    Max(Pair),
    /// The first has a growing power, and is taken modulo the second.
    Gcd(Pair),
    Abs(Box<IntExpr>),
    Root(Box<IntExpr>),
    RealFloor(Box<RealExpr>),
    /// A divisor that has moved up into a numerator.
    NonZero(Box<IntExpr>),
    Narrow(fn(i64, i64) -> Option<i64>, Pair),
    Wide(BothWidths<2>, Pair),
    OfFactors(fn(&PrimePowers) -> i64, Box<IntExpr>),
    /// A product or a sum over the prime powers of the second value. The first is the subscript.
    OverPrimePowers {
        function: &'static AtPrimePowers,
        is_additive: bool,
        arguments: Pair,
    },
    Sieved(Box<Sieved>),
    Tabled(Box<Tabled>),
    Prime(Box<IntExpr>),
    PrimeCount(Box<IntExpr>),
    /// The variable has the first value while the second is computed.
    Let(usize, Pair),
    If(Box<Test>, Pair),
    Fold(Fold, Box<Loop>, Box<IntExpr>),
    Search(Box<Loop>, Box<IntExpr>),
    /// The least variable from `first` on for which the first value equals the second, which does
    /// not depend on it. All such searches share one scan.
    FirstWith {
        id: usize,
        slot: usize,
        first: i64,
        sides: Pair,
    },
    /// The last value of a trajectory, or its length. The pair is the start and the step.
    Orbit {
        slot: usize,
        rule: Pair,
        until: Box<Test>,
        gives_length: bool,
    },
    /// A new list. Its value is a handle, which variables hold as they do numbers; see [`lists`].
    List(Box<ListExpr>),
    OfList(fn(&[i64], i64) -> Option<i64>, Pair),
    Length(Box<IntExpr>),
    /// The member of a list at a place, from 1.
    Member(Pair),
    /// 1 if the second value is found in the list, and otherwise 0.
    Finds(Sought, Pair),
    /// 1 if two lists of this depth are equal, and otherwise 0.
    Same(usize, Pair),
    /// How many members of a list, from one place to another, compare in this way to the last value.
    Count(std::cmp::Ordering, Box<[IntExpr; 4]>),
    /// The first value, or the second if there is none.
    OrElse(Pair),
    /// What the tally with this number has come to.
    Tally(usize, Reading),
    /// A number. The lists that were made for it are dropped once it is known.
    Releasing(Box<IntExpr>),
    /// An earlier term of the sequence itself.
    Own(Box<IntExpr>),
    /// The term this many places before the current one.
    Back(i64),
    /// No value.
    Pass,
}

/// A fold over the letters of a member of a class, as far as those are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Running {
    /// The first round that is not in the total.
    pub next: i64,
    pub total: i64,
    pub is_whole: bool,
}

/// A part of a [`Running`] fold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Next,
    SoFar,
    /// No value while a round is left.
    Whole,
}

/// A function that a sieve gives for consecutive arguments. The body computes it from the slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Sieved {
    id: usize,
    argument: IntExpr,
    slot: usize,
    kind: SieveKind,
    body: IntExpr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SieveKind {
    Multiplicative,
    Additive,
    /// Any other sum over the divisors.
    DivisorSum,
}

/// A costly function of one argument, whose values at small ones are kept. The body computes it from
/// the slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Tabled {
    id: usize,
    argument: IntExpr,
    slot: usize,
    body: IntExpr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Compare(std::cmp::Ordering, Pair),
    Divides(Pair),
    /// With the second argument, or else its default or 0.
    Is(MachineProperty, Pair),
    Seen(IntExpr),
    Not(Box<Test>),
    All(Vec<Test>),
    Exists(Box<Loop>),
    /// False where the test has no value.
    Known(Box<Test>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub(super) slot: usize,
    pub(super) members: Members,
    pub(super) filter: Test,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Members {
    /// From the first, in steps of 1 or -1, to the last if there is one.
    Range(IntExpr, Option<IntExpr>, i64),
    /// Those from `low` to `high` that may divide the multiple, in increasing order.
    Dividing { low: IntExpr, high: IntExpr, multiple: IntExpr },
    List {
        list: IntExpr,
        is_reversed: bool,
        /// Whether the lists that are made for the loop outlast it, as members of another.
        keeps_lists: bool,
    },
}

/// The variables, and all that is kept between evaluations.
#[derive(Default)]
pub struct Frame {
    pub variables: [i64; SLOTS],
    pub budget: Budget,
    /// The terms so far, from the index `first_kept`.
    pub history: Vec<i64>,
    pub first_kept: i64,
    seen: rustc_hash::FxHashSet<i64>,
    seen_count: usize,
    primes: PrimeWindow,
    counted_primes: Primes,
    factorer: Factorer,
    /// The members of the lists under way.
    pub(super) members: Vec<i64>,
    pub(super) tallies: Vec<Running>,
    /// The members so far of the lists that are not yet whole.
    gathered: Vec<i64>,
    blocks: Vec<Block>,
    tables: Vec<Vec<i64>>,
    scans: FxHashMap<usize, Scan>,
    /// Constant divisors, each with its reciprocal, at a place that the divisor picks.
    reciprocals: [(u64, u64); 32],
    ticks: u32,
    /// A search that gave up is not tried again on 128 bits.
    has_given_up: bool,
    /// The outermost search takes it, and tells it how far it is.
    pub progress: Option<SearchProgress>,
}

impl Frame {
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    #[inline(always)]
    fn earlier(&self, index: i64) -> Option<i64> {
        self.history.get(index.wrapping_sub(self.first_kept).cast_unsigned().index()).copied()
    }

    /// The quotient and the remainder.
    #[inline(always)]
    fn divide_by_constant(&mut self, dividend: u64, divisor: u64) -> (u64, u64) {
        let known =
            &mut self.reciprocals[(divisor.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 59).index()];
        if known.0 != divisor {
            *known = (divisor, u64::MAX / divisor);
        }
        divide_by_reciprocal(dividend, divisor, known.1)
    }

    /// Whether it is among the first `count` terms. The count never falls.
    pub fn has_seen(&mut self, value: i64, count: usize) -> bool {
        self.seen.extend(self.history.get(self.seen_count..count).unwrap_or_default());
        self.seen_count = self.seen_count.max(count);
        self.seen.contains(&value)
    }

    /// Tells a `SearchProgress` that asks that a(n) is above this candidate.
    #[inline]
    pub fn tell(&self, progress: &mut Option<SearchProgress>, candidate: i64) {
        if let Some(progress) = progress.as_mut().filter(|progress| progress.is_asked()) {
            progress.report(self.variables[0], &candidate.into());
        }
    }

    /// `None` when the time is up.
    #[inline]
    pub fn tick(&mut self) -> Option<()> {
        self.ticks = self.ticks.wrapping_add(1);
        // A round on machine words takes about an eighth of the time of a step.
        if self.ticks.is_multiple_of(1 << 12) {
            self.budget.context.spend(1 << 9).ok()
        } else {
            Some(())
        }
    }
}

/// The condition of a set, on machine integers.
pub struct Predicate {
    test: Test,
    frame: Frame,
    pub sieves: bool,
}

impl Predicate {
    pub fn of(statement: &Statement, members: &Selection, budget: Budget) -> Option<Self> {
        let mut compiler = Compiler::new(statement, None, 1);
        Some(Self {
            test: compiler.test(&members.condition)?,
            frame: Frame::new(budget),
            sieves: compiler.sieves,
        })
    }

    #[inline]
    pub fn holds(&mut self, candidate: i64) -> Option<bool> {
        self.frame.variables[0] = candidate;
        self.test.holds::<i64>(&mut self.frame).or_else(|| self.test.holds::<i128>(&mut self.frame))
    }
}
