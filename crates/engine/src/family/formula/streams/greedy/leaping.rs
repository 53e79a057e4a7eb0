//! A greedy sequence of distinct terms, whose condition has a [`Clue`]. Only the unused candidates on
//! the clue's tracks are tested, so a term of the EKG sequence takes one test and no scan.

use std::cmp::Ordering;
use std::sync::Arc;

use arith::num::{Budget, Int};
use arith::real::Number;
use rustc_hash::{FxHashMap, FxHashSet};
use terms::sequence::{Batch, SearchProgress, Settings};

use super::clue::{Clue, ClueReader, Track};
use super::is_given;
use crate::eval::Value;
use crate::family::formula::Evaluator;
use crate::plan::{Kernel, Pass, Plan};
use crate::statement::{Condition, FunctionId, Kind, List, Node, Pattern, Statement, Subtree};

/// The budget is asked once in so many candidates that are in use.
const SKIPS_A_STEP: u64 = 64;

/// How the terms that are not given outright are chosen.
struct Choice {
    terms: FunctionId,
    least: i64,
    condition: Condition,
    /// The slot of the candidate, unless it is written a(n).
    slot: Option<usize>,
    /// Where this fails, a lexicographically earliest sequence takes any candidate, and a rule gives no term.
    guard: Option<Condition>,
}

impl Choice {
    fn of(statement: &Statement) -> Option<Self> {
        let terms = match &statement.kind {
            Kind::Greedy(greedy) if greedy.distinct => {
                let (condition, guard) = (greedy.condition.clone(), greedy.guard.clone());
                let (terms, least) = (greedy.terms, greedy.least);
                return Some(Self { terms, least, condition, slot: None, guard });
            }
            Kind::Terms(terms) => *terms,
            _ => return None,
        };
        let (last, given) = statement.functions[terms].rules().split_last()?;
        let ([Pattern::Any(_)], [value]) = (&last.patterns[..], &last.values[..]) else {
            return None;
        };
        let Node::Search { toward: Ordering::Less, among, otherwise: None } = &value.node else {
            return None;
        };
        let List::Range { low: Some(low), high: None, .. } = &among.list else { return None };
        let slot = Some(among.variable.slot);
        let is_unused = matches!(among.condition.conjuncts().first()?, Condition::Not(claim)
            if matches!(&**claim, Condition::Seen { value, terms: of }
                if *of == terms && ClueReader { terms, slot }.is_candidate(value)));
        let are_given = given
            .iter()
            .all(|it| matches!(&it.patterns[..], [Pattern::Equal(n)] if n.literal().is_some()));
        let (condition, guard) = (among.condition.clone(), last.guard.clone());
        let least = low.literal()?.small().filter(|_| is_unused && are_given)?;
        Some(Self { terms, least, condition, slot, guard })
    }
}

pub fn plan_greedy(statement: &Arc<Statement>, budget: &Budget) -> Option<Plan> {
    let choice =
        Choice::of(statement).filter(|it| it.least >= 0 && statement.references.is_empty())?;
    let reader = ClueReader { terms: choice.terms, slot: choice.slot };
    let clue = reader.first_clue(&choice.condition.conjuncts())?;
    let is_about_n = |part: Subtree<'_>| match part {
        Subtree::Expr(expr) => reader.is_known(expr),
        part => matches!(
            part,
            Subtree::Condition(Condition::Compare(..) | Condition::Not(_) | Condition::All(_))
        ),
    };
    if !choice.guard.iter().flat_map(|guard| Subtree::Condition(guard).walk()).all(is_about_n) {
        return None;
    }
    let settings = Settings { budget: budget.clone(), ..Settings::default() };
    let kernel = Box::new(Leaping {
        evaluator: Evaluator::new(statement.clone(), settings),
        n: statement.offset,
        used: FxHashSet::default(),
        least_free: choice.least,
        cursors: FxHashMap::default(),
        choice,
        clue,
    });
    let method = "a test of only the values that are still unused, and that the condition allows";
    Some(Plan { kernel, method, is_independent: false })
}

struct Leaping {
    evaluator: Evaluator,
    choice: Choice,
    clue: Clue,
    n: i64,
    used: FxHashSet<i64>,
    least_free: i64,
    /// For the multiples of each prime that has come up: all below this are in use.
    cursors: FxHashMap<Track, i64>,
}

impl Leaping {
    fn next(&mut self, progress: &mut Option<SearchProgress>) -> Option<i64> {
        let n = self.n;
        if is_given(&self.evaluator.statement.functions[self.choice.terms], n) {
            return None;
        }
        let (guard, clue) = (&self.choice.guard, &self.clue);
        let tracks = self.evaluator.run(|interpreter, _| {
            interpreter.set(0, Value::small(n));
            let is_open = guard.as_ref().map_or(Ok(true), |guard| interpreter.holds(guard))?;
            is_open.then(|| clue.tracks(interpreter)).transpose()
        });
        let Some(tracks) = tracks.ok()? else {
            return self.choice.slot.is_none().then_some(self.least_free);
        };
        // The tracks are those of positive candidates.
        let tracks = tracks.filter(|_| self.least_free > 0).unwrap_or(vec![Track::All]);
        let heads = tracks.into_iter().map(|track| Some((self.first_free(track)?, track)));
        let mut heads = heads.collect::<Option<Vec<_>>>()?;
        let end = self.choice.least.saturating_add_unsigned(self.evaluator.memory.budget().search);
        loop {
            let candidate = heads.iter().map(|&(head, _)| head).min().filter(|&it| it < end)?;
            if self.fits(candidate)? {
                return Some(candidate);
            }
            if let Some(progress) = progress.as_mut().filter(|progress| progress.is_asked()) {
                progress.report(n, &Int::Small(candidate));
            }
            for (head, track) in heads.iter_mut().filter(|(head, _)| *head == candidate) {
                *head = self.free_from(*track, candidate + 1)?;
            }
        }
    }

    fn first_free(&mut self, track: Track) -> Option<i64> {
        let known = self.cursors.get(&track).map_or(0, |&cursor| cursor);
        let first = self.free_from(track, known.max(self.least_free))?;
        if matches!(self.clue, Clue::CommonFactor(_)) {
            self.cursors.insert(track, first);
        }
        Some(first)
    }

    fn free_from(&self, track: Track, start: i64) -> Option<i64> {
        let (mut candidate, mut skips) = (track.from(start)?, 0);
        while self.used.contains(&candidate) {
            (candidate, skips) = (track.from(candidate.checked_add(1)?)?, skips + 1);
        }
        self.evaluator.memory.budget().context.spend(skips / SKIPS_A_STEP).ok().map(|()| candidate)
    }

    fn fits(&mut self, candidate: i64) -> Option<bool> {
        let (Choice { terms, condition, slot, .. }, n) = (&self.choice, self.n);
        if slot.is_none() {
            self.evaluator.memory.assume(*terms, n, Number::small(candidate)).ok()?;
        }
        let fits = self.evaluator.run(|interpreter, _| {
            interpreter.set(0, Value::small(n));
            slot.inspect(|&slot| interpreter.set(slot, Value::small(candidate)));
            interpreter.holds(condition)
        });
        // Only the run's own interpreter can tell the user of a probable prime.
        fits.ok().filter(|_| !self.evaluator.memory.rests_on_probable_primes())
    }
}

impl Kernel for Leaping {
    fn seek(&mut self, _: u64) -> Option<u64> {
        Some(0)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            let term = self.next(&mut batch.search_progress).ok_or(Pass)?;
            self.learn(&term.into()).ok_or(Pass)?;
            batch.push_small(term);
        }
        Ok(())
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        let (term, memory) = (term.small()?, &mut self.evaluator.memory);
        let kept = (self.used.len() + 4 * self.cursors.len()) as u64;
        memory.budget().hold("the terms so far", kept, 3 * size_of::<i64>()).ok()?;
        memory.assume(self.choice.terms, self.n, Number::small(term)).ok()?;
        self.n = self.n.checked_add(1)?;
        self.used.insert(term);
        while self.used.contains(&self.least_free) {
            self.least_free += 1;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use arith::math::machine::{gcd, is_square};
    use terms::sequence::Reader;

    use super::*;
    use crate::family::standalone;

    /// Whether k may follow these terms.
    type Fits = fn(i64, &[i64]) -> bool;

    fn back(terms: &[i64], lag: usize) -> i64 {
        terms[terms.len() - lag]
    }

    #[test]
    fn each_clue_gives_the_terms_of_a_literal_search() {
        let cases: [(&str, Fits); 7] = [
            ("gcd(a(n), a(n-1)) > 1", |k, a| gcd(k, back(a, 1)) > Some(1)),
            ("gcd(a(n), a(n-1)) = 1 and gcd(a(n-2), a(n)) != 1", |k, a| {
                gcd(k, back(a, 1)) == Some(1) && gcd(k, back(a, 2)) != Some(1)
            }),
            ("(a(n) AND a(n-1)) = 0", |k, a| k & back(a, 1) == 0),
            ("a(n) + a(n-1) is a square", |k, a| is_square((k + back(a, 1)).into())),
            ("a(n) - n is a square", |k, a| is_square((k - a.len() as i64 - 1).into())),
            ("n divides a(n) + a(n-2)", |k, a| (k + back(a, 2)) % (a.len() as i64 + 1) == 0),
            ("a(n) == a(n-1) (mod n)", |k, a| (k - back(a, 1)) % (a.len() as i64 + 1) == 0),
        ];
        for (condition, fits) in cases {
            let mut expected = vec![1, 2, 3];
            while expected.len() < 150 {
                expected.extend((1..).find(|&k| fits(k, &expected) && !expected.contains(&k)));
            }
            for text in [
                format!(
                    "Lexicographically earliest sequence of distinct positive integers such that {condition} for n > 3"
                ),
                format!(
                    "a(1) = 1; a(2) = 2; a(3) = 3; a(n) is the smallest positive integer not yet in the sequence such that {condition}"
                ),
            ] {
                let formula = standalone(&text, 1).unwrap();
                assert!(plan_greedy(&formula.statement, &Budget::default()).is_some(), "{text}");
                let found = Reader::open(&formula, 1..=150, Settings::default()).unwrap();
                assert_eq!(
                    Vec::from_iter(found.map(|it| it.unwrap().to_i64().unwrap())),
                    expected,
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn it_is_not_used_where_a_skipped_candidate_may_pass_or_fail_with_an_error() {
        for condition in [
            "gcd(a(n), a(n-1)) > 1 or a(n) is prime",
            "1/(a(n) - 35) < 2 and gcd(a(n), a(n-1)) > 1",
            "gcd(a(n), a(n) + a(n-1)) > 1",
        ] {
            let start =
                "Lexicographically earliest sequence of distinct positive integers such that";
            let formula = standalone(&format!("{start} {condition} for n > 2"), 1).unwrap();
            assert!(plan_greedy(&formula.statement, &Budget::default()).is_none(), "{condition}");
        }
    }
}
