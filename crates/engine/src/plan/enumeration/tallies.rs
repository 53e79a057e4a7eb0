//! Loops that run as the letters of a member come. A round that reads a letter which has not come yet
//! has no value, so the loop waits there, and goes on at the next letter.

use super::outlook::{Growth, Outlook};
use super::places::{blank_earlier_letters, places_read};
use super::program::Program;
use super::simplify::choice;
use crate::eval::Layout;
use crate::plan::machine::{
    Frame, IntExpr, ListExpr, Loop, Members, Part, PartMut, PartRef, Reading, Running, SLOTS, Test,
    pair,
};
use crate::statement::Fold;
use arith::math::classes::Class;
use arith::math::machine::gcd;
use arith::num::ToIndex;

/// The places that a loop reads are worked out only if it has no more rounds.
const MOST_ROUNDS: i64 = 1 << 10;

#[derive(Clone)]
pub struct Tally {
    /// `None` is a quantifier, whose total is 1 from the first round that gives 1.
    pub fold: Option<Fold>,
    /// The variable that counts the rounds.
    pub slot: usize,
    pub first: i64,
    /// It does not fall as the prefix grows.
    pub last: IntExpr,
    /// Where it has a value on a prefix, that is its value on the whole member.
    pub round: IntExpr,
    /// The slot of the member, if each round is just its letter.
    list: Option<usize>,
    /// The loop as it was written, if it is a quantifier.
    pub written: Option<Loop>,
    /// For each round, the places of the letters that it may read, if those are known.
    pub places: Option<Vec<Vec<i64>>>,
    /// For each round, how many letters it waits for, if that is known.
    pub waits: Vec<usize>,
    /// Whether each round also reads all the letters before its own, in no order. `places` leaves
    /// those out, since the unused letters of an arrangement tell them.
    pub reads_used: bool,
}

/// Puts a tally in place of each loop that can be one. `length` is that of the list that every member is.
pub fn taken_out(
    roots: [PartMut<'_>; 2],
    program: &Program,
    length: Option<i64>,
    frame: &mut Frame,
) -> Vec<Tally> {
    let mut taker = Taker { program, length, frame, tallies: Vec::new() };
    roots.into_iter().for_each(|root| taker.take_from(root));
    taker.tallies
}

/// The value of a round that leaves the total as it is. A least or a greatest value starts with it too.
fn neutral(fold: Option<Fold>) -> i64 {
    match fold {
        None | Some(Fold::Sum | Fold::Gcd) => 0,
        Some(Fold::Product | Fold::Lcm) => 1,
        Some(Fold::Min) => i64::MAX,
        Some(Fold::Max) => i64::MIN,
    }
}

impl Tally {
    pub fn start(&self) -> Running {
        Running { next: self.first, total: neutral(self.fold), is_whole: false }
    }

    /// Runs the rounds that a prefix of this length allows.
    #[inline(always)]
    pub fn advance(&self, running: &mut Running, length: usize, frame: &mut Frame) -> Option<()> {
        if self.fold.is_none() && running.total != 0 {
            return Some(());
        }
        running.is_whole = false;
        let last = self.last.value::<i64>(frame)?;
        if let (Some(fold @ (Fold::Sum | Fold::Product)), Some(list)) = (self.fold, self.list) {
            let letters = frame.list(frame.variables[list % SLOTS])?;
            while running.next <= last {
                let letter = *letters.get((running.next - 1).index())?;
                running.total = match fold {
                    Fold::Sum => running.total.checked_add(letter)?,
                    _ => running.total.checked_mul(letter)?,
                };
                running.next += 1;
            }
        }
        while running.next <= last {
            let waits = self.waits.get(running.next.wrapping_sub(self.first).index());
            waits.is_none_or(|&waits| waits <= length).then_some(())?;
            frame.variables[self.slot % SLOTS] = running.next;
            let (total, value) = (running.total, self.round.value::<i64>(frame)?);
            let total = match self.fold {
                None | Some(Fold::Sum) => total.checked_add(value)?,
                Some(Fold::Product) => total.checked_mul(value)?,
                Some(Fold::Min) => total.min(value),
                Some(Fold::Max) => total.max(value),
                Some(Fold::Gcd) => gcd(total, value)?,
                Some(Fold::Lcm) => {
                    total.checked_div(gcd(total, value)?)?.checked_mul(value.checked_abs()?)?
                }
            };
            (running.next, running.total) = (running.next.checked_add(1)?, total);
            if self.fold.is_none() && total != 0 {
                break;
            }
            frame.tick()?;
        }
        // An extreme of no values is none.
        running.is_whole = !matches!(running.total, i64::MIN | i64::MAX);
        Some(())
    }
}

struct Taker<'a> {
    program: &'a Program,
    length: Option<i64>,
    frame: &'a mut Frame,
    tallies: Vec<Tally>,
}

impl Taker<'_> {
    fn take_from(&mut self, part: PartMut<'_>) {
        match part {
            Part::Expr(expr) => match &*expr {
                IntExpr::Fold(fold, each, body)
                    if let Some(tally) = self.tally(Part::Expr(expr), Some(*fold), each, body) =>
                {
                    *expr = tally;
                }
                _ => self.take_within(Part::Expr(expr)),
            },
            Part::Test(test) => match &*test {
                Test::Exists(each)
                    if let Some(tally) =
                        self.tally(Part::Test(test), None, each, &IntExpr::ONE) =>
                {
                    *test = Test::Compare(std::cmp::Ordering::Greater, pair(tally, IntExpr::ZERO));
                }
                _ => self.take_within(Part::Test(test)),
            },
        }
    }

    fn take_within(&mut self, part: PartMut<'_>) {
        part.children().into_iter().for_each(|child| self.take_from(child));
    }

    /// What stands for the `whole` loop, if that is made a tally.
    fn tally(
        &mut self,
        whole: PartRef<'_>,
        fold: Option<Fold>,
        each: &Loop,
        body: &IntExpr,
    ) -> Option<IntExpr> {
        (whole.reads() >> self.program.slot == 1).then_some(())?;
        let (slot, first, last, round) = self.rounds(each, body.clone(), neutral(fold))?;
        let outlook = Outlook::of(self.program);
        let is_known = outlook.with(slot, Growth::Settled).is_settled(Part::Expr(&round));
        (is_known && outlook.bound(&last, false).as_ref() == Some(&last)).then_some(())?;
        let places = self.places(slot, first, &last, &round);
        let beside_used =
            places.is_none().then(|| self.places_beside_used(slot, first, &last, &round));
        let beside_used = beside_used.flatten();
        let (reads_used, places) = (beside_used.is_some(), places.or(beside_used));
        let length = self.program.class.length().unwrap_or(0);
        let waits =
            |places: &Vec<i64>| places.iter().max().map_or(0, |&it| it.min(length).max(0).index());
        let waits = places.iter().flatten().map(waits).collect();
        let written = fold.is_none().then(|| each.clone());
        let member = self.program.slot;
        let letter = IntExpr::Member(pair(IntExpr::Variable(member), IntExpr::Variable(slot)));
        let is_letter =
            round == letter || round == IntExpr::Let(slot, pair(letter, IntExpr::Variable(slot)));
        let list = (is_letter && first > 0).then_some(member);
        let same = |it: &Tally| {
            (it.fold, it.slot, it.first, &it.last, &it.round) == (fold, slot, first, &last, &round)
        };
        let number = self.tallies.iter().position(same).unwrap_or_else(|| {
            self.tallies.push(Tally {
                fold,
                slot,
                first,
                last,
                round,
                list,
                written,
                places,
                waits,
                reads_used,
            });
            self.tallies.len() - 1
        });
        Some(IntExpr::Tally(number, Reading::Whole))
    }

    /// The loop as one over a range: its slot, its ends, and the value of a round.
    fn rounds(
        &self,
        each: &Loop,
        body: IntExpr,
        neutral: i64,
    ) -> Option<(usize, i64, IntExpr, IntExpr)> {
        let round = choice(each.filter.clone(), body, IntExpr::Constant(neutral));
        let given = |value| IntExpr::Let(each.slot, pair(value, round.clone()));
        match &each.members {
            Members::Range(IntExpr::Constant(first), Some(last), 1) => {
                Some((each.slot, *first, last.clone(), round))
            }
            Members::List { list, is_reversed: false, .. } => match list {
                IntExpr::Variable(slot) if *slot == self.program.slot => {
                    let last =
                        self.length.map_or(IntExpr::Length(list.clone().into()), IntExpr::Constant);
                    let letter = IntExpr::Member(pair(list.clone(), IntExpr::Variable(each.slot)));
                    Some((each.slot, 1, last, given(letter)))
                }
                IntExpr::List(list)
                    if let ListExpr::Gathered(loops, member) = &**list
                        && let [inner] = &loops[..] =>
                {
                    self.rounds(inner, given(member.clone()), neutral)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn places(
        &mut self,
        slot: usize,
        first: i64,
        last: &IntExpr,
        round: &IntExpr,
    ) -> Option<Vec<Vec<i64>>> {
        let &IntExpr::Constant(last) = last else { return None };
        let is_flat = self.program.spelling.layout == Layout::Flat && self.length.is_some();
        (is_flat && last.checked_sub(first)? < MOST_ROUNDS).then_some(())?;
        let places = places_read(Part::Expr(round), self.program.slot, Some(slot))?;
        let at_round = |round| {
            self.frame.variables[slot % SLOTS] = round;
            places.iter().filter_map(|place| place.value(self.frame)).collect()
        };
        Some((first..=last).map(at_round).collect())
    }

    /// For a round such as one of the inversions, which has a loop over the earlier letters.
    fn places_beside_used(
        &mut self,
        slot: usize,
        first: i64,
        last: &IntExpr,
        round: &IntExpr,
    ) -> Option<Vec<Vec<i64>>> {
        matches!(self.program.class, Class::Arrangements(_)).then_some(())?;
        let mut round = round.clone();
        blank_earlier_letters(Part::Expr(&mut round), self.program.slot, slot);
        let places = self.places(slot, first, last, &round)?;
        // A round that ran later would find its own letter among the used ones.
        (first..).zip(&places).all(|(own, all)| all.iter().max() == Some(&own)).then_some(places)
    }
}
