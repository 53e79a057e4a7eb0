//! The first letters of the members of a class.

use super::Class;
use crate::failure::Result;
use crate::num::{Budget, ToIndex};

/// A place in the tree of a class. Only letters that `next_letter` gives may be pushed.
#[derive(Clone, Debug)]
pub struct Prefix {
    class: Class,
    letters: Vec<i64>,
    state: State,
    /// The state before each letter.
    earlier: Vec<State>,
    /// How many of each letter are left to arrange, or the gap to the end of a lattice path.
    stock: Vec<i64>,
    is_started: bool,
}

#[derive(Clone, Copy, Debug)]
struct State {
    /// What is left of the size.
    rest: i64,
    /// The last part or element, the period, the number of blocks, or the height.
    mark: i64,
}

impl Prefix {
    /// The memory that it takes for each letter.
    pub const BYTES: usize = 2 * size_of::<(i64, State)>();

    /// The empty one.
    pub fn new(class: Class) -> Self {
        let (rest, mark) = match &class {
            Class::Partitions(n) => (*n, *n),
            Class::Factorizations(divisors) => divisors.last().map_or((0, 0), |&n| (n, n)),
            Class::Necklaces { length, .. } => (*length, 1),
            Class::Subsets(n) => (*n, -1),
            _ => (class.longest(), 0),
        };
        let stock = match &class {
            Class::Arrangements(counts) => counts.clone(),
            Class::Paths(lattice) => lattice.end.clone(),
            _ => Vec::new(),
        };
        let (letters, earlier) = (Vec::new(), Vec::new());
        Self { class, letters, state: State { rest, mark }, earlier, stock, is_started: false }
    }

    #[inline]
    pub fn letters(&self) -> &[i64] {
        &self.letters
    }

    /// Whether no letter can follow, since nothing is left of the size.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.state.rest <= 0
    }

    /// How many parts 1 complete a partition that can go on in no other way.
    #[inline]
    pub fn ones_to_come(&self) -> Option<i64> {
        let State { rest, mark } = self.state;
        (mark == 1 && matches!(self.class, Class::Partitions(_))).then_some(rest)
    }

    /// How many of each letter are left to arrange.
    #[inline]
    pub fn stock(&self) -> &[i64] {
        &self.stock
    }

    /// Two prefixes of one length can go on in the same ways if they have the same stock and the same
    /// mark. `None` if no mark can tell.
    pub fn mark(&self) -> Option<i64> {
        (!matches!(self.class, Class::Necklaces { .. })).then_some(self.state.mark)
    }

    /// Bounds on the next letter of a member that has from `fewest` to `most` more letters.
    #[inline]
    pub fn letters_within(&self, fewest: i64, most: i64) -> [i64; 2] {
        let (rest, after) = (self.state.rest, fewest.max(1) - 1);
        match self.class {
            _ if most < fewest.max(1) => [0, -1],
            Class::Partitions(_) if most < rest => [(rest - 1) / most + 1, rest - after],
            Class::Compositions(_) | Class::Factorizations(_) if most == 1 => [rest, rest],
            Class::Partitions(_) | Class::Compositions(_) => [1, rest - after],
            Class::Subsets(n) => [0, n - 1 - after],
            _ => [i64::MIN, i64::MAX],
        }
    }

    /// The least letter, from `from` on, that may come next.
    #[inline(always)]
    pub fn next_letter(&self, from: i64) -> Option<i64> {
        let State { rest, mark } = self.state;
        let within = |low: i64, high: i64| Some(from.max(low)).filter(|&it| it <= high);
        match &self.class {
            Class::Empty => None,
            _ if rest <= 0 => None,
            Class::Partitions(_) => within(1, rest.min(mark)),
            Class::Compositions(_) => within(1, rest),
            Class::Subsets(n) => within(mark + 1, n - 1),
            Class::Words { letters, .. } => within(0, letters - 1),
            Class::SetPartitions(_) => within(0, mark),
            Class::Necklaces { letters, .. } => within(self.periodic_letter(), letters - 1),
            Class::Arrangements(_) => {
                (from.max(0)..self.stock.len() as i64).find(|it| self.stock[it.index()] > 0)
            }
            Class::Factorizations(divisors) => {
                let first = divisors.partition_point(|&divisor| divisor < from.max(2));
                let small = divisors[first..].iter().take_while(|&&it| it <= mark.min(rest));
                small.copied().find(|divisor| rest % divisor == 0)
            }
            Class::Excursions { level_width, .. } => (from.max(-1)..=1).find(|&step| {
                let width = if step == 0 { *level_width } else { Some(1) };
                width.is_some_and(|width| (0..=rest - width).contains(&(mark + step)))
            }),
            Class::Paths(lattice) => (from.max(0)..lattice.steps.len() as i64)
                .find(|step| lattice.allows(step.index(), &self.stock, rest)),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, letter: i64) {
        let State { rest, mark } = self.state;
        let (rest, mark) = match &self.class {
            Class::Partitions(_) | Class::Compositions(_) => (rest - letter, letter),
            Class::Factorizations(_) => (rest / letter, letter),
            Class::Subsets(n) => (n - letter - 1, letter),
            Class::Empty | Class::Words { .. } => (rest - 1, mark),
            Class::SetPartitions(_) => (rest - 1, mark.max(letter + 1)),
            Class::Necklaces { .. } if letter == self.periodic_letter() => (rest - 1, mark),
            Class::Necklaces { .. } => (rest - 1, self.letters.len() as i64 + 1),
            Class::Arrangements(_) => {
                self.stock[letter.index()] -= 1;
                (rest - 1, mark)
            }
            Class::Excursions { level_width, .. } => {
                (rest - level_width.filter(|_| letter == 0).unwrap_or(1), mark + letter)
            }
            Class::Paths(lattice) => {
                let (step, advance) = &lattice.steps[letter.index()];
                self.stock.iter_mut().zip(step).for_each(|(gap, by)| *gap -= by);
                (rest - advance, mark)
            }
        };
        self.earlier.push(std::mem::replace(&mut self.state, State { rest, mark }));
        self.letters.push(letter);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<i64> {
        let letter = self.letters.pop()?;
        self.state = self.earlier.pop()?;
        match &self.class {
            Class::Arrangements(_) => self.stock[letter.index()] += 1,
            Class::Paths(lattice) => {
                let (step, _) = &lattice.steps[letter.index()];
                self.stock.iter_mut().zip(step).for_each(|(gap, by)| *gap += by);
            }
            _ => {}
        }
        Some(letter)
    }

    #[inline(always)]
    pub fn is_member(&self) -> bool {
        let State { rest, mark } = self.state;
        match &self.class {
            Class::Empty => false,
            Class::Subsets(_) => true,
            Class::Factorizations(_) => rest == 1,
            _ if rest != 0 => false,
            Class::Necklaces { length, turn_over, .. } => {
                length % mark == 0 && !(*turn_over && has_less_reflection(&self.letters))
            }
            Class::Paths(_) => self.stock.iter().all(|&gap| gap == 0),
            _ => true,
        }
    }

    /// Goes on to the next member in lexicographic order, if there is one.
    pub fn advance(&mut self, budget: &Budget) -> Result<bool> {
        if !std::mem::replace(&mut self.is_started, true) && self.is_member() {
            return Ok(true);
        }
        let mut from = i64::MIN;
        loop {
            budget.check()?;
            if let Some(letter) = self.next_letter(from) {
                self.push(letter);
                if self.is_member() {
                    return Ok(true);
                }
                from = i64::MIN;
            } else if let Some(next) = self.pop().and_then(|last| last.checked_add(1)) {
                from = next;
            } else {
                return Ok(false);
            }
        }
    }

    /// The letter one period back. Fredricksen, Kessler and Maiorana show that a prefix of a necklace
    /// goes on with that letter and keeps its period, or with a greater one and becomes its own period.
    fn periodic_letter(&self) -> i64 {
        let place = self.letters.len().checked_sub(self.state.mark.index());
        place.map_or(0, |place| self.letters[place])
    }
}

/// In time up to the square of the length.
fn has_less_reflection(word: &[i64]) -> bool {
    (0..word.len()).any(|cut| {
        let (front, back) = word.split_at(cut);
        front.iter().rev().chain(back.iter().rev()).lt(word)
    })
}
