//! Keeps the prefix of a member in a frame, as a list that a tree on machine integers can read.

use arith::num::ToIndex;
use arith::real::Number;

use crate::eval::{Alphabet, Layout, Objects, Value};
use crate::plan::machine::{Frame, handle_of};

/// The most cells that are set aside for the rows of a member.
const MOST_CELLS: usize = 1 << 20;

#[derive(Clone)]
pub struct Spelling {
    /// What each letter stands for, if it is not itself plus `shift`.
    values: Option<Vec<i64>>,
    shift: i64,
    has_numbers: bool,
    pub layout: Layout,
    /// The most rows, and the most members of one.
    sides: [usize; 2],
    /// Where the letters or the handles of the rows start, on the stack of lists. Rows lie after those.
    start: usize,
}

/// The number, or the handle of the list. `None` unless all its numbers are machine integers.
pub fn stored(value: &Value, frame: &mut Frame) -> Option<i64> {
    match value {
        Value::Number(Number::Int(n)) => n.small(),
        Value::List(list) if frame.members.len() + list.len() <= MOST_CELLS => {
            let members = list.iter().map(|it| stored(it, frame)).collect::<Option<Vec<_>>>()?;
            let start = frame.members.len();
            frame.members.extend(members);
            Some(handle_of(start..frame.members.len()))
        }
        _ => None,
    }
}

impl Spelling {
    pub fn of(objects: &Objects, frame: &mut Frame) -> Option<Self> {
        let (values, shift) = match &objects.alphabet {
            Alphabet::Shifted(shift) => (None, *shift),
            Alphabet::Listed(all) => {
                (Some(all.iter().map(|it| stored(it, frame)).collect::<Option<_>>()?), 0)
            }
        };
        let sides = match objects.layout {
            Layout::Flat => [0; 2],
            Layout::Rows { rows, columns } => [rows, columns],
            Layout::Blocks => [objects.class.longest().index(); 2],
        };
        let has_numbers = !matches!(&objects.alphabet, Alphabet::Listed(all) if matches!(all[..], [Value::List(_), ..]));
        let spelling = Self { values, shift, has_numbers, layout: objects.layout, sides, start: 0 };
        (sides[0].checked_mul(sides[1].checked_add(1)?)? <= MOST_CELLS).then_some(spelling)
    }

    /// Bounds on the numbers that these letters stand for, if they stand for numbers.
    pub fn range(&self, letters: [i64; 2]) -> Option<[i64; 2]> {
        match (&self.values, self.layout) {
            (_, Layout::Blocks) => Some([1, letters[1] + 1]),
            (Some(all), _) => self.has_numbers.then_some([*all.iter().min()?, *all.iter().max()?]),
            (None, _) => Some(letters.map(|letter| letter + self.shift)),
        }
    }

    /// Puts the empty prefix on top of the stack, and returns its handle.
    pub fn begin(&mut self, stack: &mut Vec<i64>) -> i64 {
        let ([rows, columns], start) = (self.sides, stack.len());
        let row = |row| start + rows + row * columns;
        stack.extend((0..rows).map(|it| handle_of(row(it)..row(it))));
        stack.resize(row(rows), 0);
        self.start = start;
        handle_of(start..start + if self.layout == Layout::Blocks { 0 } else { rows })
    }

    /// Adds a letter at this place, from 0, to the `member`.
    #[inline(always)]
    pub fn push(&self, letter: i64, place: usize, member: &mut i64, stack: &mut Vec<i64>) {
        let value = self.values.as_ref().map_or(letter + self.shift, |all| all[letter.index()]);
        let (row, value) = match self.layout {
            Layout::Flat => {
                *member += 1;
                return stack.push(value);
            }
            Layout::Rows { columns, .. } => (place / columns, value),
            Layout::Blocks => (letter.index(), place as i64 + 1),
        };
        let [start, length] = self.cells(row, stack);
        *member += i64::from(length == 0 && self.layout == Layout::Blocks);
        stack[start + length] = value;
        stack[self.start + row] += 1;
    }

    /// Undoes `push`.
    #[inline(always)]
    pub fn pop(&self, letter: i64, place: usize, member: &mut i64, stack: &mut Vec<i64>) {
        let row = match self.layout {
            Layout::Flat => {
                *member -= 1;
                return stack.truncate(self.start + place);
            }
            Layout::Rows { columns, .. } => place / columns,
            Layout::Blocks => letter.index(),
        };
        stack[self.start + row] -= 1;
        *member -= i64::from(self.layout == Layout::Blocks && self.cells(row, stack)[1] == 0);
    }

    /// Where the row starts, and its length so far.
    #[inline(always)]
    fn cells(&self, row: usize, stack: &[i64]) -> [usize; 2] {
        let start = self.start + self.sides[0] + row * self.sides[1];
        [start, (stack[self.start + row] - handle_of(start..start)).index()]
    }
}
