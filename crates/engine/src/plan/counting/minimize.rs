//! Merges the states of a complete automaton that have the same counts ahead of them, by Moore's
//! refinement. It compares the weights of edges and not their letters, so it merges mirror images too.
//!
//! # Complexity
//! A pass over the edges for each letter of the longest word that tells two states apart.

use arith::failure::Result;
use arith::num::{Budget, ToIndex};
use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Column, Edge, merged};

/// The class of the states from which no word can be finished.
const DEAD: u32 = u32::MAX;

/// Returns the new state of each state of the first column, if it has one.
pub fn minimize(automaton: &mut Automaton, budget: &Budget) -> Result<Vec<Option<usize>>> {
    let columns = &automaton.columns;
    let mut classes = Vec::from_iter(columns.iter().map(|column| vec![DEAD; column.edges.len()]));
    let mut merged_columns = Vec::from_iter(columns.iter().map(|_| Vec::new()));
    loop {
        let mut is_stable = true;
        for (place, column) in columns.iter().enumerate().rev() {
            let (ahead, mut ids) = (&classes[(place + 1) % columns.len()], FxHashMap::default());
            let (mut refined, mut kinds) = (Vec::new(), Vec::new());
            for (state, edges) in column.edges.iter().enumerate() {
                budget.check()?;
                let renamed = |edge: &Edge| Edge { to: ahead[u64::from(edge.to).index()], ..*edge };
                let edges = edges.iter().flatten().map(renamed).filter(|edge| edge.to != DEAD);
                let ending = automaton.endings.get(state).filter(|it| place == 0 && it.0 != 0);
                let edges = Vec::from_iter(edges);
                let is_dead = edges.is_empty() && ending.is_none();
                refined.push(match (classes[place][state], ending.copied(), merged(edges)) {
                    _ if is_dead => DEAD,
                    kind => *ids.entry(kind).or_insert_with_key(|kind| {
                        kinds.push((state, kind.2.clone()));
                        (kinds.len() - 1) as u32
                    }),
                });
            }
            is_stable &= refined == classes[place];
            (classes[place], merged_columns[place]) = (refined, kinds);
        }
        if is_stable {
            break;
        }
    }
    automaton.endings = merged_columns[0].iter().map(|it| automaton.endings[it.0]).collect();
    let column = |kinds: Vec<(usize, _)>| Column::of_edges(kinds.into_iter().map(|it| it.1));
    automaton.columns = merged_columns.into_iter().map(column).collect();
    Ok(classes[0].iter().map(|&class| (class != DEAD).then(|| u64::from(class).index())).collect())
}
