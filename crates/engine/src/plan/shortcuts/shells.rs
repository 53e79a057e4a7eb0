//! Nested folds such as Sum_{i=1..n} Sum_{j=1..n} gcd(i, j), which have n only in their last indices.
//! From one n to the next they take in only the new members, the shell around the old ones.
//!
//! # Complexity
//! For d loops, O(n^(d - 1)) terms in place of O(n^d).

use std::cmp::Ordering;

use arith::failure::Result;
use arith::num::{Int, Ratio};
use arith::real::Number;

use super::long_sums::LongSum;
use super::parts::{fraction, has_seen, may_keep_values, small_variable};
use super::word_folds::WordFold;
use super::{Outcome, Way, boxed, first_total};
use crate::eval::{Folding, Interpreter, Value, include};
use crate::plan::normal::linear_of;
use crate::statement::{Builtin, Condition, Domain, Expr, Fold, List, Node, Operand, Rounding};
use crate::statement::{Selection, Slots, Statement, Subtree};

/// An n that is further on than this is computed whole.
const LONGEST_WALK: i64 = 16;

pub struct Shells {
    slot: usize,
    pieces: Vec<Piece>,
    /// The last n, and its total.
    last: Option<(i64, Number)>,
}

/// The new members in which one loop is the first to be past its old end.
struct Piece {
    domain: Domain,
    /// Once it has been needed.
    ways: Option<Vec<Box<dyn Way>>>,
}

/// The loops of the fold and of the like folds directly within it, and the innermost body.
fn flattened(of: Folding<'_>) -> (Vec<&Selection>, &Expr) {
    let (mut loops, mut folding) = (Vec::from_iter(of.domain), of);
    while let Some(next) = Folding::of(folding.body).filter(|it| it.fold == of.fold) {
        loops.extend(next.domain);
        folding = next;
    }
    (loops, folding.body)
}

/// What is under the floor of a last index, which has no effect there.
fn last_index(range: &Selection) -> Option<&Expr> {
    let List::Range { low: Some(_), high: Some(high), .. } = &range.list else { return None };
    match &high.node {
        Node::Builtin(Builtin::Rounding(Rounding::Floor), inner) => inner.first(),
        _ => Some(high),
    }
}

/// By how much the last index rises with n. `None` unless it is linear, and nothing else has n.
fn rise(range: &Selection, n: usize) -> Option<Ratio> {
    let List::Range { low: Some(low), .. } = &range.list else { return None };
    let (high, mut tested) = (last_index(range)?, Subtree::Condition(&range.condition).walk());
    let is_free = |part: &Expr| !part.uses.meets(Slots::of(n));
    let linear = |end| linear_of(end, &|slot| slot.checked_sub(n));
    let fits = is_free(low)
        && linear(low).is_some()
        && tested.all(|part| part.as_expr().is_none_or(is_free))
        && !has_seen(&range.condition);
    Some(linear(high)?.coefficient(&[0])).filter(|slope| fits && slope.sign().is_ge())
}

/// Its members at n - 1, and the further ones at n.
fn old_and_new(range: &Selection, rise: &Ratio) -> Option<[Selection; 2]> {
    let List::Range { low: Some(low), high, span } = &range.list else { return None };
    let plus = |expr: &Expr, addend: Ratio| {
        let addend = Expr { node: Node::Number(addend.into()), uses: Slots::default(), ..*expr };
        let terms = [expr.clone(), addend].map(|expr| Operand { is_inverse: false, expr });
        Expr { node: Node::Sum(terms.into()), ..*expr }
    };
    let end = plus(last_index(range)?, -rise);
    let end =
        Expr { node: Node::Builtin(Builtin::Rounding(Rounding::Floor), vec![end.clone()]), ..end };
    let index = Expr {
        node: Node::Variable(range.variable.clone()),
        uses: Slots::of(range.variable.slot),
        ..end
    };
    let is_early = Condition::Compare(Ordering::Less, Box::new([index, low.clone()]));
    let new = Selection {
        list: List::Range { low: Some(plus(&end, Ratio::ONE)), high: high.clone(), span: *span },
        condition: Condition::all(vec![is_early.denied(), range.condition.clone()]),
        ..range.clone()
    };
    let list = List::Range { low: Some(low.clone()), high: Some(end), span: *span };
    Some([Selection { list, ..range.clone() }, new])
}

impl Shells {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        // A least or greatest term has no value in an empty piece.
        let fits = may_keep_values(statement) && !matches!(folding.fold, Fold::Min | Fold::Max);
        let (slot, (loops, body)) =
            (folding.only_outer_slot().filter(|_| fits)?, flattened(folding));
        (loops.len() > 1 && !body.uses.meets(Slots::of(slot))).then_some(())?;
        let rises = loops.iter().map(|range| rise(range, slot)).collect::<Option<Vec<_>>>()?;
        // If only the outermost loop grows, a running total does.
        rises[1..].iter().any(|rise| !rise.is_zero()).then_some(())?;
        let (mut domain, mut pieces) = (Vec::from_iter(loops.iter().copied().cloned()), Vec::new());
        for (level, rise) in rises.iter().enumerate().filter(|(_, rise)| !rise.is_zero()) {
            let old;
            [old, domain[level]] = old_and_new(loops[level], rise)?;
            pieces.push(Piece { domain: domain.clone(), ways: None });
            domain[level] = old;
        }
        Some(Self { slot, pieces, last: None })
    }

    /// Takes the total for n - 1 to that for n, which is set. `None` unless all is a fraction.
    fn widened(
        &mut self,
        total: Number,
        interpreter: &mut Interpreter<'_>,
        of: Folding<'_>,
    ) -> Result<Option<Number>> {
        let (mut total, body, statement) =
            (Some(total.into()), flattened(of).1, interpreter.statement);
        for Piece { domain, ways } in &mut self.pieces {
            let piece = Folding { domain, body, ..of };
            let ways = ways.get_or_insert_with(|| {
                let all =
                    [boxed(WordFold::of(statement, piece)), boxed(LongSum::of(statement, piece))];
                all.into_iter().flatten().collect()
            });
            let part = match first_total(ways, interpreter, piece, &Int::ONE)? {
                Some(part) => part.into(),
                None => interpreter.plain_fold(piece)?,
            };
            include(&mut total, of.fold, part, interpreter.budget())?;
        }
        Ok(total.and_then(fraction))
    }
}

impl Way for Shells {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let Some(n) = small_variable(interpreter, self.slot) else { return Ok(Outcome::NotNow) };
        let total = match self.last.take() {
            Some((last, total)) if (0..=LONGEST_WALK).contains(&n.saturating_sub(last)) => {
                let walked = (last..n).try_fold(Some(total), |total, before| {
                    interpreter.set(self.slot, Value::small(before + 1));
                    total.map_or(Ok(None), |total| self.widened(total, interpreter, of))
                });
                interpreter.set(self.slot, Value::small(n));
                walked?
            }
            _ => fraction(interpreter.plain_fold(of)?),
        };
        self.last = total.clone().map(|total| (n, total));
        Ok(total.map_or(Outcome::Never, Outcome::Total))
    }

    fn method(&self) -> Option<&'static str> {
        Some("nested loops that go on from their last total, with only the new members")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_gives_all, assert_takes_none, gaps};

    #[test]
    fn it_gives_every_total() {
        let folds = [
            "Sum_{i=1..n} Sum_{j=1..n} gcd(i, j)",
            "Sum_{1 <= i < j <= n} (j mod i)",
            "Sum_{0 < i <= j < 2*n} (j mod i)",
            "Sum_{i=3..n/3, i odd} Sum_{j=2*i - 9..n - i, j != i} binomial(3*i + j, j)/(j^2 + 1)",
            "Sum_{i=-2..2} Sum_{j=7..floor(2*n/3 + 1/2)} Sum_{k=i/2..n/9 - 3} (i*j + k)^31",
            "Product_{i=1..n/4} Product_{j=1..n/5} (i^2 + j)",
            "lcm_{i=1..n/4} lcm_{j=1..n/5} (i - 20*j)",
        ];
        assert_gives_all(&folds, Shells::of);
    }

    #[test]
    fn it_takes_none_whose_old_members_change() {
        let folds = [
            "Sum_{i=1..n} Sum_{j=1..n} gcd(i, j, n)",
            "Sum_{i=1..n} Sum_{j=-n..n} gcd(i, j)",
            "Sum_{i=1..n} Sum_{j=1..99 - n} gcd(i, j)",
            "Sum_{i=1..n} Sum_{j=1..n, gcd(j, n) = 1} i",
            "Sum_{i=1..n} Product_{j=1..n} (i + j)",
            "Sum_{i=1..n} Sum_{j=1..i} gcd(i, j)",
        ];
        assert_takes_none(&folds, Shells::of);
    }

    #[test]
    fn a_pole_in_a_new_shell_is_not_missed() {
        let gaps = gaps("Sum_{i=1..n/9} Sum_{j=1..n} 1/(j - 50*i)", Shells::of).unwrap();
        assert_eq!(gaps[..2], [50, 51]);
    }
}
