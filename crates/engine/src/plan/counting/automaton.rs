//! The automaton of a sum over words. A state is followed only once some prefix has reached it, so
//! an endless automaton, such as that of the positions of a walk, serves as well as a finite one.

use arith::failure::Result;
use arith::num::ToIndex;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::residual::{Bounds, Residual, Residuals, State};
use super::spelling::Letter;

/// Growth is projected from so many states on, and by the least of so many steps.
const FEWEST_PROJECTED: usize = 1 << 11;
const STEPS_PROJECTED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// A state of the next column.
    pub to: u32,
    /// What it adds to the size of the word. Only the last column adds anything.
    pub size: u32,
    pub weight: i64,
}

/// The states before the letters of one column.
#[derive(Default)]
pub struct Column {
    /// `None` for a state that is not yet followed.
    pub edges: Vec<Option<Box<[Edge]>>>,
    states: Vec<State>,
    ids: FxHashMap<State, u32>,
}

pub struct Automaton {
    pub residuals: Residuals,
    pub columns: Vec<Column>,
    /// For each state of the first column: a weight, and what it multiplies if the word ends there.
    pub endings: Vec<(i64, Residual)>,
    letters: Vec<Letter>,
    unfollowed: usize,
    edges: usize,
}

impl Column {
    pub fn of_edges(edges: impl Iterator<Item = Box<[Edge]>>) -> Self {
        Self { edges: edges.map(Some).collect(), ..Self::default() }
    }
}

/// Sorts them, and adds up those that differ only in weight.
pub fn merged(mut edges: Vec<Edge>) -> Box<[Edge]> {
    edges.sort_unstable();
    edges.dedup_by(|next, kept| {
        let sum = kept.weight.checked_add(next.weight);
        let sum = sum.filter(|_| (next.to, next.size) == (kept.to, kept.size));
        sum.inspect(|&sum| kept.weight = sum).is_some()
    });
    edges.into_iter().filter(|edge| edge.weight != 0).collect()
}

impl Automaton {
    pub fn new(residuals: Residuals, letters: Vec<Letter>) -> Self {
        let columns = (0..residuals.width()).map(|_| Column::default()).collect();
        Self { residuals, columns, endings: Vec::new(), letters, unfollowed: 0, edges: 0 }
    }

    /// Whether all its states are known.
    pub fn is_complete(&self) -> bool {
        self.unfollowed == 0
    }

    pub fn longest_letter(&self) -> usize {
        self.letters.iter().map(|letter| u64::from(letter.size).index()).max().unwrap_or(1)
    }

    pub fn states(&self) -> usize {
        self.columns.iter().map(|column| column.edges.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.residuals.bytes()
            + self.states() * 6 * size_of::<State>()
            + self.edges * size_of::<Edge>()
    }

    /// Frees the residuals of a complete automaton, but for its endings and these.
    pub fn forget_states<'r>(&'r mut self, kept: impl Iterator<Item = &'r mut Residual>) {
        let edges = self.columns.iter().flat_map(|column| column.edges.iter().flatten());
        self.edges = edges.map(|edges| edges.len()).sum();
        self.residuals.narrow(Bounds::ANY, self.endings.iter_mut().map(|it| &mut it.1).chain(kept));
    }

    pub fn state(&mut self, column: usize, state: State) -> u32 {
        let Column { edges, states, ids } = &mut self.columns[column];
        *ids.entry(state).or_insert_with(|| {
            self.unfollowed += 1;
            self.endings.extend((column == 0).then(|| self.residuals.ending(1, state)));
            edges.push(None);
            states.push(state);
            (states.len() - 1) as u32
        })
    }

    /// Gives a state its edges, for the letters up to this size.
    pub fn follow(
        &mut self,
        column: usize,
        id: usize,
        room: usize,
        effort: &mut Effort,
    ) -> Result<()> {
        let mut state = self.columns[column].states[id];
        if column == 0 {
            state = self.residuals.opened(state);
        }
        let next = (column + 1) % self.columns.len();
        let (mut edges, mut targets) = (Vec::new(), Vec::new());
        for place in 0..self.letters.len() {
            let Letter { value, size } = self.letters[place];
            if u64::from(size).index() <= room {
                effort.spend()?;
                self.residuals.follow(state, column as u32, value, &mut targets);
                let size = if next == 0 { size } else { 0 };
                let edge = |(weight, to)| Edge { to: self.state(next, to), size, weight };
                edges.extend(targets.drain(..).map(edge));
            }
        }
        self.edges += edges.len();
        self.columns[column].edges[id] = Some(merged(edges));
        self.unfollowed -= 1;
        effort.hold(self.states() as f64, self.bytes() as f64)
    }

    /// Refuses an automaton whose states, if they multiply for the rest of this row as they have
    /// over the last columns, would not fit. `reached` has their number in each column so far.
    pub fn check_growth(&self, reached: &[usize], effort: &Effort) -> Result<()> {
        let Some(&latest) = reached.last().filter(|&&it| it >= FEWEST_PROJECTED) else {
            return Ok(());
        };
        let Some(recent) = reached.last_chunk::<{ STEPS_PROJECTED + 1 }>() else { return Ok(()) };
        let rates = recent.windows(2).map(|pair| pair[1] as f64 / pair[0] as f64);
        let rest = self.columns.len() - 1 - (reached.len() - 1) % self.columns.len();
        let states = latest as f64 * rates.fold(f64::INFINITY, f64::min).powf(rest as f64);
        effort.hold(states, states * self.bytes() as f64 / self.states() as f64)
    }
}
