//! What the value of a tree on a prefix says of its value on the whole member.

use super::program::Program;
use super::tallies::Tally;
use crate::eval::Layout;
use crate::plan::machine::{IntExpr, ListExpr, Loop, Members, Part, PartRef, SLOTS};
use crate::statement::{Fold, ListFunction};

/// How a value, where a prefix has one, may change as the prefix grows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Settled,
    /// A number that does not fall.
    Rising,
    /// A list that gets more members at its end.
    Prefix,
    /// A list that gets more members anywhere.
    Part,
    /// As `Part`, and its members may rise.
    Swelling,
    /// A list that gets more members at its end, each of which is a `Prefix`.
    Rows,
    Unknown,
}

/// Bounds on a number. Each is an integer that a float holds exactly, or infinite.
pub type Range = [f64; 2];

const ANY: Range = [f64::NEG_INFINITY, f64::INFINITY];

/// What is known of the variables in scope.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub member: usize,
    growths: [Growth; SLOTS],
    ranges: [Range; SLOTS],
    /// Of the numbers in the member.
    letters: Range,
    pub tallies: &'a [Tally],
}

impl Growth {
    /// That of the members of such a list.
    pub fn of_members(self) -> Self {
        match self {
            Self::Settled | Self::Prefix | Self::Part => Self::Settled,
            Self::Swelling => Self::Rising,
            Self::Rows => Self::Prefix,
            Self::Rising | Self::Unknown => Self::Unknown,
        }
    }
}

fn widened([low, high]: Range) -> Range {
    const FAR: f64 = (1u64 << 40) as f64;
    [
        if low >= -FAR { low.min(FAR) } else { ANY[0] },
        if high <= FAR { high.max(-FAR) } else { ANY[1] },
    ]
}

impl Outlook<'_> {
    pub fn of(program: &Program) -> Self {
        let (growths, ranges) = ([Growth::Unknown; SLOTS], [ANY; SLOTS]);
        let is_flat = program.spelling.layout == Layout::Flat;
        let letters = program.spelling.range(program.class.letters());
        let letters = letters.map_or(ANY, |it| widened(it.map(|end| end as f64)));
        let mut outlook = Self { member: program.slot, growths, ranges, letters, tallies: &[] }
            .with(program.slot, if is_flat { Growth::Prefix } else { Growth::Rows });
        outlook.growths[..program.slot].fill(Growth::Settled);
        outlook
    }

    pub fn with(mut self, slot: usize, growth: Growth) -> Self {
        (self.growths[slot % SLOTS], self.ranges[slot % SLOTS]) = (growth, ANY);
        self
    }

    /// Where the variable has this value.
    pub fn given(&self, slot: usize, value: &IntExpr) -> Self {
        let mut inner = self.with(slot, self.growth(value));
        inner.ranges[slot % SLOTS] = self.range(value);
        inner
    }

    /// Within the loop. Its variable is `Unknown` unless each round on a prefix is a round of its own on
    /// the whole member.
    pub fn within(&self, each: &Loop) -> Self {
        let (growth, range) = match &each.members {
            Members::Range(first, Some(last), 1) => {
                let is_kept = self.growth(first) == Growth::Settled
                    && self.bound(last, false).as_ref() == Some(last);
                let range = [self.range(first)[0], self.range(last)[1]];
                (if is_kept { Growth::Settled } else { Growth::Unknown }, range)
            }
            Members::List { list, .. } => (self.growth(list).of_members(), self.range_within(list)),
            _ => (Growth::Unknown, ANY),
        };
        let mut inner = self.with(each.slot, growth);
        inner.ranges[each.slot % SLOTS] = range;
        inner
    }

    pub fn is_settled(&self, part: PartRef<'_>) -> bool {
        match part {
            Part::Expr(expr) => self.growth(expr) == Growth::Settled,
            Part::Test(_) => self.has_settled_parts(part),
        }
    }

    fn has_settled_parts(&self, part: PartRef<'_>) -> bool {
        let mut inner = *self;
        for slot in part.bound_slot().unwrap_or(SLOTS)..SLOTS {
            inner = inner.with(slot, Growth::Settled);
        }
        part.children().into_iter().all(|child| inner.is_settled(child))
    }

    pub fn growth(&self, expr: &IntExpr) -> Growth {
        use Growth::*;
        match expr {
            IntExpr::Variable(slot) => self.growths[slot % SLOTS],
            IntExpr::Let(slot, parts) => match self.given(*slot, &parts[0]) {
                inner if inner.growths[slot % SLOTS] == Unknown => Unknown,
                inner => inner.growth(&parts[1]),
            },
            IntExpr::Releasing(inner) => self.growth(inner),
            IntExpr::Member(parts) => match parts.each_ref().map(|part| self.growth(part)) {
                [list @ (Settled | Prefix | Rows), Settled] => list.of_members(),
                _ => Unknown,
            },
            IntExpr::Tally(number, _) => match self.tallies.get(*number) {
                Some(Tally { last: IntExpr::Constant(_), .. }) => Settled,
                _ => Unknown,
            },
            IntExpr::List(list) if let ListExpr::Function(function, _, arguments) = &**list => {
                use ListFunction::*;
                match (function, arguments.each_ref().map(|it| self.growth(it))) {
                    (_, [Settled, Settled]) | (Take, [Prefix, Settled]) => Settled,
                    (PartialSums | Distinct, [Prefix, _]) | (Join, [Settled, Prefix]) => Prefix,
                    (Sort | Reverse | Distinct, [Prefix | Part, _]) | (Flatten, [Rows, _]) => Part,
                    (Runs, [Prefix, _]) => Rows,
                    (RunLengths, [Prefix, _]) | (BlockSizes, [Rows, _]) => Swelling,
                    (RunLengths, [Part, _]) if is_sorted(&arguments[0]) => Swelling,
                    _ => Unknown,
                }
            }
            _ if self.has_settled_parts(self::Part::Expr(expr)) => Settled,
            IntExpr::List(list) if let ListExpr::Gathered(loops, member) = &**list => {
                self.growth_of_gathered(loops, member)
            }
            _ => Unknown,
        }
    }

    fn growth_of_gathered(&self, loops: &[Loop], member: &IntExpr) -> Growth {
        let mut inner = *self;
        for each in loops {
            inner = inner.within(each);
            if !inner.keeps_rounds(each) || !inner.is_settled(Part::Test(&each.filter)) {
                return Growth::Unknown;
            }
        }
        let is_in_order = |each: &Loop| match &each.members {
            Members::List { list, is_reversed, .. } => {
                self.growth(list) == Growth::Prefix && !is_reversed
            }
            _ => true,
        };
        match loops {
            _ if inner.growth(member) != Growth::Settled => Growth::Unknown,
            [only] if is_in_order(only) => Growth::Prefix,
            _ => Growth::Part,
        }
    }

    /// For the outlook [`Self::within`] this loop.
    pub fn keeps_rounds(&self, each: &Loop) -> bool {
        self.growths[each.slot % SLOTS] != Growth::Unknown
    }

    /// Bounds on the numbers in a list.
    fn range_within(&self, list: &IntExpr) -> Range {
        match list {
            IntExpr::Variable(slot) if *slot == self.member => self.letters,
            IntExpr::Member(row) if row[0] == IntExpr::Variable(self.member) => self.letters,
            _ => ANY,
        }
    }

    /// Bounds on a number, for every prefix and every member.
    pub fn range(&self, expr: &IntExpr) -> Range {
        use IntExpr::*;
        let both = |parts: &[IntExpr; 2], join: fn(Range, Range) -> Range| {
            join(self.range(&parts[0]), self.range(&parts[1]))
        };
        widened(match expr {
            Constant(value) => [*value as f64; 2],
            Variable(slot) => self.ranges[slot % SLOTS],
            Let(slot, parts) => self.given(*slot, &parts[0]).range(&parts[1]),
            Releasing(inner) => self.range(inner),
            Member(parts) => self.range_within(&parts[0]),
            Add(parts) => both(parts, |a, b| [a[0] + b[0], a[1] + b[1]]),
            Subtract(parts) => both(parts, |a, b| [a[0] - b[1], a[1] - b[0]]),
            If(_, parts) => both(parts, |a, b| [a[0].min(b[0]), a[1].max(b[1])]),
            Multiply(parts) => both(parts, product),
            // What is left of a fraction may be more than the modulus less 1.
            Mod(parts) if let Constant(modulus @ 1..) = parts[1] => [0.0, modulus as f64],
            Power(parts) if parts[1] == Constant(2) || self.range(&parts[0])[0] >= 0.0 => {
                [0.0, ANY[1]]
            }
            Fold(self::Fold::Sum, each, body) if self.within(each).range(body)[0] >= 0.0 => {
                [0.0, ANY[1]]
            }
            Abs(_) | Length(_) => [0.0, ANY[1]],
            _ => ANY,
        })
    }
}

fn product(a: Range, b: Range) -> Range {
    let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
    let corners = || (0..4).map(|corner| times(a[corner / 2], b[corner % 2]));
    [corners().fold(ANY[1], f64::min), corners().fold(ANY[0], f64::max)]
}

fn is_sorted(list: &IntExpr) -> bool {
    matches!(list, IntExpr::List(list) if matches!(**list, ListExpr::Function(ListFunction::Sort, ..)))
}
