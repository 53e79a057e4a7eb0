//! Conditions, as tests on machine integers.

use std::cmp::Ordering;

use super::Compiler;
use crate::library::machine::MachineProperty;
use crate::plan::machine::algebra::{Fraction, pair};
use crate::plan::machine::{IntExpr, Test};
use crate::statement::{Condition, Expr, Property};

/// The value and the modulus of a congruence are copied for each residue.
const MOST_RESIDUES: usize = 64;

impl Compiler<'_> {
    pub fn test(&mut self, condition: &Condition) -> Option<Test> {
        let not = |test| Test::Not(Box::new(test));
        let any = |tests: Vec<Test>| not(Test::All(tests.into_iter().map(not).collect()));
        let before = self.nodes;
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
                            this.count_copies(before, 1);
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
                    this.count_copies(before, residues.len().saturating_sub(1));
                    let is = |residue| {
                        Some(Test::Divides(pair(
                            modulus.clone(),
                            value.clone().plus(this.integer(residue)?, true),
                        )))
                    };
                    any(residues.iter().map(is).collect::<Option<_>>()?)
                }
                Condition::Is(property, arguments) => this.property(*property, arguments)?,
                Condition::In(value, list) => this.membership(value, list)?,
                Condition::SameList(lists) => this.same_list(lists)?,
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

    fn property(&mut self, property: Property, arguments: &[Expr]) -> Option<Test> {
        let (record, before) = (property.record(), self.nodes);
        let (property, value) = (record.machine?, self.fraction(arguments.first()?)?);
        let second = match (arguments.get(1), property) {
            (None, _) => IntExpr::Constant(record.wording().default(1).unwrap_or(0)),
            (Some(second), MachineProperty::OfPair(_)) => self.integer(second)?,
            (Some(_), _) => return None,
        };
        self.count_copies(before, (value.bottom != IntExpr::ONE).into());
        let Fraction { top, bottom } = value.clone();
        let is = Test::Is(property, pair(value.rounded(IntExpr::Divide), second));
        Some(match bottom {
            IntExpr::Constant(1) => is,
            _ => Test::All(vec![Test::Divides(pair(IntExpr::NonZero(Box::new(bottom)), top)), is]),
        })
    }
}
