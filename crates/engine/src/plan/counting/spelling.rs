//! The ways to spell the members of a class as words, so that one automaton serves all its sizes.

use arith::math::classes::Class;
use arith::num::ToIndex;

use super::residual::Residual::Known;
use super::residual::{Bounds, Monoid, Op, Residuals, State};
use crate::eval::{Alphabet, Layout, Objects, Value};

/// A longer alphabet, a wider row or a longer step is left to enumeration.
const MOST_LETTERS: i64 = 1 << 12;

/// How far a permutation may move an element, for its moves to be the letters.
const FURTHEST_MOVE: i64 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// The letters weakly decrease, and add up to the size.
    Parts(Labels),
    Compositions,
    Word(Vec<i64>),
    Rows {
        width: i64,
        letters: Vec<i64>,
    },
    Columns {
        height: i64,
        letters: Vec<i64>,
    },
    /// A letter says whether its place is chosen.
    Subsets,
    /// A letter says whether the value at its place is chosen.
    Choices(Vec<i64>),
    Excursions {
        level_width: Option<i64>,
    },
    Walks(Vec<Vec<i64>>),
    /// Each step with its size.
    Paths(Vec<(Vec<i64>, i64)>),
    /// A letter is p(i) - i.
    Moves,
}

/// What the parts of a partition stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Labels {
    None,
    Cycles,
    Blocks,
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub value: i64,
    pub size: u32,
}

/// The spellings of a class, the best first, each with the size that its members then have.
pub fn spellings(objects: &Objects) -> Vec<(Spelling, i64)> {
    let letters = |count: i64| match &objects.alphabet {
        _ if !(1..=MOST_LETTERS).contains(&count) => None,
        Alphabet::Shifted(first) => Some(Vec::from_iter((0..count).map(|it| first + it))),
        Alphabet::Listed(values) => integers(values),
    };
    let is_range = matches!(objects.alphabet, Alphabet::Shifted(1));
    let only = match (&objects.class, objects.layout) {
        (&Class::Partitions(n), _) => Some((Spelling::Parts(Labels::None), n)),
        (&Class::SetPartitions(n), _) => Some((Spelling::Parts(Labels::Blocks), n)),
        (&Class::Compositions(n), _) => Some((Spelling::Compositions, n)),
        (&Class::Subsets(n), _) if is_range => Some((Spelling::Subsets, n)),
        (&Class::Subsets(n), _) => letters(n).map(|values| (Spelling::Choices(values), n)),
        (&Class::Excursions { width, level_width }, _) => {
            Some((Spelling::Excursions { level_width }, width))
        }
        (Class::Paths(lattice), _) => {
            Some((Spelling::Paths(lattice.steps().to_vec()), lattice.distance()))
        }
        (&Class::Words { letters: count, .. }, Layout::Rows { rows, columns }) => {
            let (Some(letters), [height, width]) =
                (letters(count), [rows, columns].map(|it| it as i64))
            else {
                return Vec::new();
            };
            let by_rows = (Spelling::Rows { width, letters: letters.clone() }, height);
            let mut both = vec![by_rows, (Spelling::Columns { height, letters }, width)];
            both.retain(|(it, _)| (1..=MOST_LETTERS).contains(&it.width()));
            both.sort_by_key(|(it, _)| it.width());
            return both;
        }
        (&Class::Words { length, letters: count }, _) => {
            let steps = || steps(&objects.alphabet).map(Spelling::Walks);
            letters(count).map(Spelling::Word).or_else(steps).map(|it| (it, length))
        }
        (Class::Arrangements(counts), _) if is_range => {
            let both = [Spelling::Parts(Labels::Cycles), Spelling::Moves];
            return both.map(|it| (it, counts.len() as i64)).into();
        }
        (Class::Empty | Class::Arrangements(_), _) => None,
        (Class::Factorizations(_) | Class::Necklaces { .. }, _) => None,
    };
    Vec::from_iter(only)
}

fn integers(values: &[Value]) -> Option<Vec<i64>> {
    values.iter().map(|it| it.clone().into_number().ok()?.into_integer().ok()?.small()).collect()
}

fn steps(alphabet: &Alphabet) -> Option<Vec<Vec<i64>>> {
    let Alphabet::Listed(steps) = alphabet else { return None };
    let step = |step: &Value| if let Value::List(step) = step { integers(step) } else { None };
    let steps = steps.iter().map(step).collect::<Option<Vec<_>>>()?;
    let length = steps.first()?.len();
    (steps.len() <= MOST_LETTERS.index() && steps.iter().all(|it| it.len() == length))
        .then_some(steps)
}

impl Spelling {
    /// How `show` describes the way to a sum in this spelling.
    pub fn method(&self) -> &'static str {
        match self {
            Self::Parts(Labels::None) => "a dynamic program over the parts, from the largest down",
            Self::Parts(_) => "a dynamic program over the sizes of the cycles or the blocks",
            Self::Compositions => "a dynamic program over the parts, from the first on",
            Self::Walks(_) | Self::Paths(_) => "a table of positions, step by step",
            Self::Rows { .. } | Self::Columns { .. } => {
                "an automaton, run as a transfer matrix cell by cell"
            }
            _ => "an automaton, run as a transfer matrix",
        }
    }

    /// The letters in a row.
    pub fn width(&self) -> i64 {
        match *self {
            Self::Rows { width, .. } | Self::Columns { height: width, .. } => width,
            _ => 1,
        }
    }

    /// The argument of the class that only sets the size of its members.
    pub fn sizing_argument(&self) -> Option<usize> {
        match self {
            Self::Choices(_) => None,
            Self::Columns { .. } => Some(1),
            _ => Some(0),
        }
    }

    /// The argument of which the number of rows is a multiple, and the factor.
    pub fn rows(&self) -> Option<(usize, i64)> {
        let factor = match self {
            Self::Parts(_) | Self::Compositions | Self::Paths(_) => return None,
            Self::Excursions { level_width: Some(2..) } => return None,
            Self::Excursions { level_width: None } => 2,
            _ => 1,
        };
        self.sizing_argument().map(|argument| (argument, factor))
    }

    /// `None` if they are endless, or one is too long.
    pub fn letters(&self) -> Option<Vec<Letter>> {
        let plain = |value| Letter { value, size: 1 };
        let sized = |value, size: i64| {
            (size <= MOST_LETTERS).then_some(Letter { value, size: size as u32 })
        };
        Some(match self {
            Self::Parts(_) | Self::Compositions | Self::Moves => return None,
            Self::Word(letters) | Self::Rows { letters, .. } | Self::Columns { letters, .. } => {
                letters.iter().copied().map(plain).collect()
            }
            Self::Subsets | Self::Choices(_) => vec![plain(0), plain(1)],
            Self::Excursions { level_width } => [1, -1]
                .map(plain)
                .into_iter()
                .chain(level_width.and_then(|it| sized(0, it)))
                .collect(),
            Self::Walks(steps) => (0..steps.len() as i64).map(plain).collect(),
            Self::Paths(steps) => {
                (0..).zip(steps).map(|(place, step)| sized(place, step.1)).collect::<Option<_>>()?
            }
        })
    }

    pub fn bounds(&self) -> Bounds {
        let each =
            self.letters().into_iter().flatten().map(|it| Bounds::between(it.value, it.value));
        each.reduce(Bounds::hull).unwrap_or(match self {
            Self::Moves => Bounds::ANY,
            _ => Bounds::new(1.0, f64::INFINITY),
        })
    }
}

/// The moves that the condition allows, if they are few. It then also asks that they make a
/// permutation: each ends inside the word, and no two end at one place.
pub fn bounded_moves(residuals: &mut Residuals, start: &mut State) -> Option<Vec<Letter>> {
    let [back, on] =
        [-1, 1].map(|sign| residuals.furthest_letter(start.condition, sign, FURTHEST_MOVE));
    let (back, on, own) = (back?, on?, residuals.leaf(Op::Near(0)));
    let (row, after) = (residuals.row(), residuals.rows_after());
    let end = residuals.join(Monoid::Sum, &[row, own]);
    let mut demands = vec![residuals.at_least(end, 1), residuals.in_order(own, after)];
    for ahead in 1..=back + on {
        let other = residuals.leaf(Op::Near(ahead));
        let gap = residuals.minus(own, other);
        let both = [residuals.at_least(after, ahead), residuals.equal(gap, Known(ahead))];
        let clash = residuals.all(&both);
        demands.push(residuals.not(clash));
    }
    let demands = residuals.all(&demands);
    let is_permutation = residuals.total(Monoid::All, demands)?;
    start.condition = residuals.all(&[start.condition, is_permutation]);
    let kept = [&mut start.condition, &mut start.summand];
    residuals.narrow(Bounds::between(-back, on), kept.into_iter());
    Some((-back..=on).map(|value| Letter { value, size: 1 }).collect())
}
