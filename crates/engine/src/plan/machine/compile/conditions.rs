//! Conditions, as tests on machine integers.

use std::cmp::Ordering;

use super::Compiler;
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::{IntExpr, Test};
use crate::statement::Condition;

/// The value and the modulus of a congruence are copied for each residue.
const MOST_RESIDUES: usize = 64;

impl Compiler<'_> {
    pub fn test(&mut self, condition: &Condition) -> Option<Test> {
        let not = |test| Test::Not(Box::new(test));
        let any = |tests: Vec<Test>| not(Test::All(tests.into_iter().map(not).collect()));
        self.reserving(0, |this| {
            Some(match condition {
                Condition::Compare(ordering, sides) => {
                    match (this.fraction(&sides[0])?, this.fraction(&sides[1])?) {
                        (left, right)
                            if left.bottom == IntExpr::ONE && right.bottom == IntExpr::ONE =>
                        {
                            Test::Compare(*ordering, pair(left.top, right.top))
                        }
                        (left, right) => {
                            let Fraction { top, bottom } = left.plus(right, true)?;
                            Test::Compare(
                                *ordering,
                                pair(top.times(IntExpr::NonZero(Box::new(bottom))), IntExpr::ZERO),
                            )
                        }
                    }
                }
                Condition::Divides(sides) => Test::Divides(this.both(sides)?),
                Condition::Congruent { value, residues, modulus }
                    if residues.len() <= MOST_RESIDUES =>
                {
                    let (value, modulus) =
                        (this.integer(value)?, IntExpr::NonZero(Box::new(this.integer(modulus)?)));
                    let is = |residue| {
                        Some(Test::Divides(pair(
                            modulus.clone(),
                            value.clone().plus(this.integer(residue)?, true),
                        )))
                    };
                    any(residues.iter().map(is).collect::<Option<_>>()?)
                }
                Condition::Is(property, arguments) if let [value] = &arguments[..] => {
                    let property = property.record().machine?;
                    match this.fraction(value)? {
                        Fraction { top, bottom: IntExpr::Constant(1) } => Test::Is(property, top),
                        value => Test::All(vec![
                            Test::Divides(pair(
                                IntExpr::NonZero(Box::new(value.bottom.clone())),
                                value.top.clone(),
                            )),
                            Test::Is(property, value.rounded(IntExpr::Divide)),
                        ]),
                    }
                }
                Condition::Seen { value, terms } if this.own == Some(*terms) => {
                    this.reach = None;
                    Test::Seen(this.integer(value)?)
                }
                Condition::Not(claim) => not(this.test(claim)?),
                Condition::All(claims) => {
                    Test::All(claims.iter().map(|claim| this.test(claim)).collect::<Option<_>>()?)
                }
                Condition::Any(claims) => {
                    any(claims.iter().map(|claim| this.test(claim)).collect::<Option<_>>()?)
                }
                Condition::Exists(selection) => {
                    Test::Exists(Box::new(this.selection(selection, Ordering::Equal)?))
                }
                _ => return None,
            })
        })
    }
}
