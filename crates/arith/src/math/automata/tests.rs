//! Each against a literal simulation.

use std::collections::BTreeSet;

use super::*;
use crate::num::Int;

/// A ring this wide around the first cell behaves as the endless line does, for that many steps.
fn ring(stages: usize) -> (usize, impl Fn(usize, i64) -> usize) {
    let width = 2 * stages + 3;
    (width, move |at: usize, by: i64| {
        usize::try_from(at as i64 + width as i64 + by).unwrap() % width
    })
}

#[test]
fn every_elementary_rule_agrees_with_a_simulation() {
    let (budget, mut running, (width, moved)) =
        (Budget::default(), Running::<Elementary>::default(), ring(70));
    for rule in 0..256 {
        let mut cells = Vec::from_iter((0..width).map(|at| u16::from(at == 0)));
        for stage in 0..70i64 {
            let automaton = running.at(rule, stage as u64, &budget).unwrap();
            let is_on = |x| cells[moved(0, x)] == 1;
            assert!((-71..=71).all(|x| automaton.cell(x) == is_on(x)), "{rule} at {stage}");
            let row = (-stage..=stage).fold(Int::ZERO, |row, x| &(&row * 2) + i64::from(is_on(x)));
            assert_eq!(automaton.row(), row);
            let case = |at| 4 * cells[moved(at, -1)] + 2 * cells[at] + cells[moved(at, 1)];
            cells = (0..width).map(|at| rule >> case(at) & 1).collect();
        }
    }
}

#[test]
fn totalistic_rules_agree_with_a_simulation() {
    let (budget, mut running) = (Budget::default(), Running::<Totalistic>::default());
    let short = (0..1024).step_by(3).map(|rule| (rule, 6));
    for (rule, stages) in short.chain([(451, 68), (614, 68), (173, 68)]) {
        let (width, moved) = ring(stages);
        let mut cells = vec![vec![0u16; width]; width];
        cells[0][0] = 1;
        for stage in 0..stages as i64 {
            let automaton = running.at(rule, stage as u64, &budget).unwrap();
            let mut count = 0;
            for (x, y) in (-stage..=stage).flat_map(|x| (-stage..=stage).map(move |y| (x, y))) {
                let cell = cells[moved(0, x)][moved(0, y)];
                assert_eq!(automaton.cell(x, y), cell == 1, "{rule} at {stage}");
                count += u64::from(cell);
            }
            assert_eq!(automaton.count(), count);
            let next = |x: usize, y: usize| {
                let around = [-1, 1].map(|by| cells[moved(x, by)][y] + cells[x][moved(y, by)]);
                rule >> (2 * (around[0] + around[1]) + cells[x][y]) & 1
            };
            cells = (0..width).map(|x| (0..width).map(|y| next(x, y)).collect()).collect();
        }
    }
}

#[test]
fn odd_rules_agree_with_a_simulation() {
    for rule in (0..512).step_by(7) {
        let mut cells = BTreeSet::from([(0, 0)]);
        for n in 0..14 {
            let count = odd_rule_count(rule, &Int::Small(n), &Budget::default()).unwrap();
            assert_eq!(count, cells.len().into(), "{rule} at {n}");
            for (x, y) in std::mem::take(&mut cells) {
                for cell in
                    (0..9).filter(|at| rule >> at & 1 == 1).map(|at| (x + at % 3, y + at / 3))
                {
                    if !cells.remove(&cell) {
                        cells.insert(cell);
                    }
                }
            }
        }
    }
}

/// One pass over a text of digits, with no use of `Substitution`.
fn replaced(mut text: &str, rules: &[[String; 2]]) -> String {
    let mut image = String::new();
    while !text.is_empty() {
        let rule = rules.iter().find(|[block, _]| text.starts_with(block));
        image += rule.map_or(&text[..1], |[_, image]| image);
        text = &text[rule.map_or(1, |[block, _]| block.len())..];
    }
    image
}

#[test]
fn a_limit_is_the_beginning_of_late_iterates() {
    let (budget, mut seed, mut limits) = (Budget::default(), 1u64, 0);
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) % bound
    };
    let letters = |text: &str| Vec::from_iter(text.bytes().map(|it| Letter::from(it - b'0')));
    for round in 0..200 {
        let mut word = |least, most| {
            String::from_iter((0..least + below(most - least + 1)).map(|_| below(2).to_string()))
        };
        let texts = [(); 3].map(|()| [word(1, 1 + round % 2), word(0, 4)]);
        let (mut text, period) = (word(2, 3), 1 + round % 3);
        let rules = texts.iter().map(|rule| rule.each_ref().map(|it| letters(it)));
        let (rules, start) = (Substitution::new(rules.collect()).unwrap(), letters(&text));
        let fifth = (0..5).fold(text.clone(), |text, _| replaced(&text, &texts));
        assert_eq!(rules.iterate(&start, 5, &budget).unwrap(), letters(&fifth));
        assert_eq!(
            Lengths::new(rules.clone(), start.clone()).after(5, &budget).unwrap(),
            fifth.len().into()
        );
        let Some(mut limit) = LimitWord::new(&rules, &start, period, &budget).unwrap() else {
            continue;
        };
        for _ in 0..60 * period {
            text = replaced(&text[..text.len().min(600)], &texts);
        }
        let given = Vec::from_iter((0..40).map(|place| limit.letter(place, &budget).unwrap()));
        assert_eq!(given, letters(&text[..40]), "{texts:?} from {start:?}");
        limits += 1;
    }
    assert!(limits > 50, "{limits}");
}
