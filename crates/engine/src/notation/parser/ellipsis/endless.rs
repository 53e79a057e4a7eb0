//! A sequence that is given by its first terms and dots: `(1, F(2), F(3), ...)`, `[1, 2, 3, ...]`,
//! `[2, 1, 0, 0, 0, ...]`.

use arith::error::Result;

use super::linear::Linear;
use super::{Elided, unclear};
use crate::notation::ast::{Expr, ExprKind, List, Relation};
use crate::notation::offsets::after_offset;
use crate::notation::parser::Parser;
use crate::notation::parser::english::with_value;

/// Of numbers in equal steps other than 1. Three will not do, since 3, 5, 7 may be the primes.
const LEAST_IN_STEPS: usize = 4;

/// A number that was there before has to be written this often to go on for ever, since the gaps of
/// 1, 0, 1, 0, 0, 1, 0, 0, 0 only grow.
const LEAST_RETURNS: usize = 6;

impl Parser {
    pub fn sees_endless_list(&self) -> bool {
        if !self.sees_any(&["(", "[", "{"]) {
            return false;
        }
        let end = self.past_brackets(0);
        end > 4 && self.ahead(end - 2).is("..")
    }

    /// The n-th term of such a list, whose first item goes with the offset.
    pub fn written_sequence(&mut self) -> Result<Expr> {
        let span = self.peek().span;
        self.endless_list(&Expr::sum([Expr::named("n", span), after_offset(-1, span).negative()]))
    }

    /// The item at `place`, from 1.
    pub fn endless_list(&mut self, place: &Expr) -> Result<Expr> {
        self.require(self.sees_endless_list(), "a sequence")?;
        let (items, gap) = self.enclosed(Self::dotted_items)?;
        let (before, later) = match cycle(&items) {
            Some((start, length)) => {
                self.conventions.push(match length {
                    1 => "the last number before the dots goes on for ever",
                    _ => "the numbers before the dots repeat",
                });
                let cycle = items[start..start + length].to_vec();
                (items[..start].to_vec(), self.cycle_at(cycle, place, start))
            }
            None => self.progression_at(&items, gap, place)?,
        };
        let case = |otherwise, (at, then): (i64, Expr)| {
            let condition = place.clone().related(Relation::Equal, Expr::number(at, place.span));
            Expr::of(ExprKind::If { condition, then, otherwise })
        };
        self.checked((1..).zip(before).fold(later, case))
    }

    /// So many items stand before the cycle.
    fn cycle_at(&self, mut cycle: Vec<Expr>, place: &Expr, before: usize) -> Expr {
        if cycle.len() == 1 {
            return cycle.remove(0);
        }
        let number = |size: usize| Expr::number(size.try_into().unwrap_or(i64::MAX), place.span);
        let value = Expr::sum([place.clone(), number(before + 1).negative()]);
        let residue = Expr::of(ExprKind::Mod { value, modulus: number(cycle.len()) });
        let list = Expr::of(ExprKind::List(List::Members(cycle)));
        Expr::of(ExprKind::Member { list, place: Expr::sum([residue, number(1)]) })
    }

    /// The items before the pattern, and the pattern's item at `place`.
    fn progression_at(
        &mut self,
        items: &[Expr],
        gap: usize,
        place: &Expr,
    ) -> Result<(Vec<Expr>, Expr)> {
        if let [.., before, last] = items
            && let Some((before, last)) = before.literal().zip(last.literal())
            && &before + 1 != last
            && items.len() < LEAST_IN_STEPS
        {
            return Err(unclear(items));
        }
        let Elided { before, ranges, term, .. } = self.elided(items, gap)?;
        let range = ranges.0.first().and_then(|range| range.sides(Relation::In));
        let Some((variable, Some(List::Range { first, .. }))) =
            range.map(|(it, range)| (it, range.list()))
        else {
            return Err(unclear(items));
        };
        let count = i64::try_from(before.len()).unwrap_or_default();
        let index = Linear::of(place)
            .added(&Linear::of(first))
            .and_then(|it| it.plus(-count - 1))
            .ok_or_else(|| unclear(items))?;
        Ok((before, with_value(&term, variable, &index.to_expr(place.span))))
    }
}

/// Where the numbers start to repeat, and their period, if enough of them are written to show that.
fn cycle(items: &[Expr]) -> Option<(usize, usize)> {
    let last = items.last().filter(|_| items.iter().all(|it| it.literal().is_some()))?;
    let run = items.iter().rev().take_while(|it| *it == last).count();
    let start = items.len() - run;
    let period =
        (2..=items.len() / 2).find(|&period| items[period..] == items[..items.len() - period]);
    if let Some(period) = period.filter(|_| start > 0) {
        return (items.len() > 4).then_some((0, period));
    }
    // The runs of 1, 2, 2, 3, 3, 3 only grow.
    let longest = items[..start].chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
    let needed = match last.is_literal(0) {
        _ if items[..start].contains(last) => LEAST_RETURNS.max(longest + 2),
        true => 3,
        false => longest.max(1) + 2,
    };
    (run >= needed).then_some((start, 1))
}
