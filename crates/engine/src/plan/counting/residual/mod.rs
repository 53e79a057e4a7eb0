//! What is left of a condition or a summand, once the first letters of a word are known.
//!
//! A word is read in rows of `width` letters. A residual speaks of the letters to come, and of
//! loops over the rows to come. Every constructor simplifies, and equal residuals are one node, so
//! prefixes with the same future mostly arrive at the same residual. These are the derivatives of
//! Brzozowski (1964), for arithmetic in place of regular expressions.

mod arithmetic;
mod bounds;
mod comparisons;
mod derivatives;
mod functions;
mod loops;
mod states;

use std::hash::BuildHasher;

use arith::num::ToIndex;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::bounds::Bounds;
use self::derivatives::Pass;
pub use self::functions::{Function, Functions};
use self::states::Met;
pub use self::states::State;

/// A condition is 1 where it holds, and otherwise 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Residual {
    Known(i64),
    /// A fraction or a long integer, by its place among those of the [`Functions`].
    Exact(u32),
    /// There is no value, as for the greatest member of an empty list.
    Undefined,
    /// There may be any value, such as one that is too large or irrational. A sum that depends on
    /// this or on an undefined value is left to the interpreter.
    Unknown,
    Node(u32),
}

pub const TRUE: Residual = Residual::Known(1);
pub const FALSE: Residual = Residual::Known(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Monoid {
    Sum,
    Product,
    Min,
    Max,
    Gcd,
    Lcm,
    All,
}

/// A number that a loop carries from row to row. Its parts are `[keeps, change, first value]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    /// It stays if it `keeps`, and otherwise becomes the `change`.
    Held,
    /// It grows by the `change` if it `keeps`, and otherwise becomes that.
    Counter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The variable in this slot, such as the k of a triangle. It gets its value last of all.
    Parameter(usize),
    /// Any number that is not negative.
    Any,
    /// The number of rows that are not yet begun.
    Left,
    /// The letter so many places after the start of the row that was begun last.
    Cell(i64),
    /// In a loop: the letter so many places after the start of the loop's row.
    Near(i64),
    /// `[constant, factor, atom, factor, atom, ...]`.
    Linear,
    Join(Monoid),
    If,
    IsZero,
    NotNegative,
    Modulo(i64),
    PowerOf(i64),
    /// One of the [`Functions`].
    Apply(u32),
    /// A loop over the rows that are not yet begun.
    Total(Monoid),
    /// In a loop: a loop over those of them that come before the loop's row.
    Before(Monoid),
    /// In a loop: its value as the loop's row begins.
    Register(Register),
}

/// What is known of a residual without a look at its parts.
#[derive(Clone, Copy)]
pub struct Facts {
    pub bounds: Bounds,
    pub is_whole: bool,
    /// Whether it changes with the row of the loop that it stands in.
    pub is_local: bool,
    /// Whether it waits for a parameter or for the length of the word. A loop over such a value
    /// would have to remember every letter.
    is_late: bool,
    /// Unknown values all look alike, so two such residuals may be one node and yet differ.
    has_unknown: bool,
    first_cell: i64,
    first_near: i64,
}

struct Entry {
    op: Op,
    parts: Box<[Residual]>,
    facts: Facts,
    /// The last entry before it with the same hash.
    namesake: Option<u32>,
}

#[derive(Default)]
struct Nodes {
    entries: Vec<Entry>,
    by_hash: FxHashMap<u64, u32>,
    done: FxHashMap<(Pass, u32), Residual>,
    parts: usize,
}

pub struct Residuals {
    nodes: Nodes,
    width: i64,
    letters: Bounds,
    pub functions: Functions,
    met: Met,
}

impl Residual {
    pub fn known(self) -> Option<i64> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    /// Whether it is a constant that only the interpreter can work with.
    fn is_foreign(self) -> bool {
        matches!(self, Self::Exact(_) | Self::Undefined | Self::Unknown)
    }
}

impl Residuals {
    pub fn new(width: i64, letters: Bounds, functions: Functions) -> Self {
        Self { nodes: Nodes::default(), width, letters, functions, met: Met::default() }
    }

    pub fn width(&self) -> i64 {
        self.width
    }

    /// With room for the tables to double.
    pub fn bytes(&self) -> usize {
        let Nodes { entries, done, parts, .. } = &self.nodes;
        let each = 2 * (size_of::<Entry>() + size_of::<(u64, u32)>());
        let remembered =
            (done.len() + self.functions.remembered()) * 2 * size_of::<[Residual; 3]>();
        (entries.len() * each + remembered).saturating_add(parts * size_of::<Residual>())
    }

    pub fn fits_in_memory(&self) -> bool {
        self.functions.budget().hold("", self.bytes() as u64, 1).is_ok()
    }

    #[inline]
    pub fn facts(&self, residual: Residual) -> Facts {
        let bounds = match residual {
            Residual::Node(id) => return self.entry(id).facts,
            Residual::Known(value) => Bounds::between(value, value),
            Residual::Exact(_) | Residual::Undefined | Residual::Unknown => Bounds::ANY,
        };
        Facts {
            bounds,
            is_whole: !matches!(residual, Residual::Exact(_) | Residual::Unknown),
            is_local: false,
            is_late: false,
            has_unknown: residual == Residual::Unknown,
            first_cell: i64::MAX,
            first_near: i64::MAX,
        }
    }

    #[inline]
    pub fn bounds(&self, residual: Residual) -> Bounds {
        self.facts(residual).bounds
    }

    /// Its parts, if it is made by this operation.
    #[inline]
    pub fn parts_of(&self, op: Op, residual: Residual) -> Option<&[Residual]> {
        self.node(residual).filter(|node| node.0 == op).map(|node| node.1)
    }

    #[inline]
    fn node(&self, residual: Residual) -> Option<(Op, &[Residual])> {
        let Residual::Node(id) = residual else { return None };
        Some((self.entry(id).op, &self.entry(id).parts))
    }

    #[inline]
    fn entry(&self, id: u32) -> &Entry {
        &self.nodes.entries[u64::from(id).index()]
    }

    pub fn is_letter(&self, residual: Residual) -> bool {
        matches!(self.node(residual), Some((Op::Cell(_) | Op::Near(_), _)))
    }

    pub fn leaf(&mut self, op: Op) -> Residual {
        self.intern(op, &[])
    }

    /// The simplest form of the operation on these parts.
    fn make(&mut self, op: Op, parts: &[Residual]) -> Residual {
        match (op, parts) {
            (Op::Linear, [Residual::Known(constant), rest @ ..]) => {
                self.linear(*constant, arithmetic::multiples(rest))
            }
            (Op::Join(monoid), _) => self.join(monoid, parts),
            (Op::If, &[condition, then, otherwise]) => self.choose(condition, then, otherwise),
            (Op::IsZero, &[value]) => self.is_zero(value),
            (Op::NotNegative, &[value]) => self.at_least(value, 0),
            (Op::Modulo(modulus), &[value]) => self.modulo(value, modulus),
            (Op::PowerOf(base), &[exponent]) => self.power_of(base, exponent),
            (Op::Apply(function), _) => self.apply(function, parts),
            (Op::Total(monoid), &[body]) => self.loop_ahead(monoid, body),
            (Op::Before(monoid), &[body]) => self.before(monoid, body),
            (Op::Register(kind), &[keeps, change, first]) => {
                self.register(kind, [keeps, change], first)
            }
            _ => self.intern(op, parts),
        }
    }

    /// The node as it stands, unless its bounds leave it one value.
    fn intern(&mut self, op: Op, parts: &[Residual]) -> Residual {
        let hash = FxBuildHasher.hash_one((op, parts));
        let namesake = self.nodes.by_hash.get(&hash).copied();
        let mut namesakes = std::iter::successors(namesake, |&id| self.entry(id).namesake);
        if let Some(id) = namesakes.find(|&id| self.node(Residual::Node(id)) == Some((op, parts))) {
            return Residual::Node(id);
        }
        let facts = self.facts_of(op, parts);
        if let Some(value) = facts.bounds.only_value().filter(|_| op != Op::If) {
            return Residual::Known(value);
        }
        let Ok(id) = u32::try_from(self.nodes.entries.len()) else { return Residual::Unknown };
        self.nodes.entries.push(Entry { op, parts: parts.into(), facts, namesake });
        self.nodes.by_hash.insert(hash, id);
        self.nodes.parts += parts.len();
        Residual::Node(id)
    }

    fn facts_of(&self, op: Op, parts: &[Residual]) -> Facts {
        let mut facts = self.facts(FALSE);
        for part in parts.iter().filter(|it| it.known().is_none()).map(|&it| self.facts(it)) {
            facts.is_whole &= part.is_whole;
            facts.is_local |= part.is_local;
            facts.is_late |= part.is_late;
            facts.has_unknown |= part.has_unknown;
            facts.first_cell = facts.first_cell.min(part.first_cell);
            facts.first_near = facts.first_near.min(part.first_near);
        }
        match op {
            Op::Parameter(_) | Op::Left => facts.is_late = true,
            Op::Cell(place) => facts.first_cell = place,
            Op::Near(place) => (facts.is_local, facts.first_near) = (true, place),
            Op::Before(_) | Op::Register(_) => facts.is_local = true,
            Op::Total(_) => (facts.is_local, facts.first_near) = (false, i64::MAX),
            Op::Apply(function) => facts.is_whole = self.functions.is_whole(function),
            Op::Linear => facts.is_late &= !self.counts_down(&parts[1..]),
            Op::IsZero | Op::NotNegative => facts.is_late &= !self.is_length(parts[0]),
            Op::Modulo(_) => facts.is_late &= self.has_late_atom(parts[0]),
            Op::Join(Monoid::All) => facts.is_whole = true,
            Op::Any | Op::Join(_) | Op::If | Op::PowerOf(_) => {}
        }
        Facts { bounds: self.bounds_of(op, parts), ..facts }
    }

    fn bounds_of(&self, op: Op, parts: &[Residual]) -> Bounds {
        let of = |place: usize| self.bounds(parts[place]);
        match op {
            Op::Parameter(_) => Bounds::ANY,
            Op::Any | Op::Left => Bounds::NATURAL,
            Op::Cell(_) | Op::Near(_) => self.letters,
            Op::Linear => (1..parts.len())
                .step_by(2)
                .fold(of(0), |sum, place| sum.plus(of(place).times(of(place + 1)))),
            Op::Join(monoid) => monoid.bounds((0..parts.len()).map(of)),
            Op::If if parts[2] == Residual::Undefined => of(1),
            Op::If => of(1).hull(of(2)),
            Op::IsZero | Op::NotNegative => Bounds::TRUTH,
            Op::Modulo(modulus) => Bounds::between(0, modulus - 1),
            Op::PowerOf(base) if base > 0 => Bounds::new(1.0, f64::INFINITY),
            Op::PowerOf(_) => Bounds::ANY,
            Op::Apply(function) => self.functions.bounds(function),
            Op::Total(monoid) | Op::Before(monoid) => monoid.bounds_of_loop(of(0)),
            Op::Register(Register::Held) => of(1).hull(of(2)),
            Op::Register(Register::Counter) => Monoid::Sum.bounds_of_loop(of(1).hull(of(2))),
        }
    }
}
