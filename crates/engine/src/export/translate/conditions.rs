//! Conditions.

use std::cmp::Ordering;

use arith::error::Result;

use super::code::Code;
use super::translator::Translator;
use super::types::{Field, Type};
use super::unsupported;
use crate::export::program::{Block, Expression, Link, Operation, Relation, name, number};
use crate::library::usual;
use crate::notation::with_stack;
use crate::statement::{Callee, Condition, Expr, List};

impl Translator<'_> {
    pub fn condition(&mut self, condition: &Condition) -> Result<Expression> {
        with_stack(|| match condition {
            Condition::Compare(ordering, parts) => self.compare(*ordering, parts, false),
            Condition::Not(claim) => match &**claim {
                Condition::Compare(ordering, parts) => self.compare(*ordering, parts, true),
                _ => Ok(!self.condition(claim)?),
            },
            Condition::SameList(lists) => {
                let (left, right) = (self.list(&lists[0])?, self.list(&lists[1])?);
                Ok(left.expression.compared(Relation::Equal, right.expression))
            }
            Condition::Divides(parts) => {
                let divisor = self.number(&parts[0])?;
                match self.residue(&parts[1], &divisor)? {
                    Some(residue) => Ok(residue.expression.compared(Relation::Equal, number(0i64))),
                    None => self.number(&parts[1]).map(|multiple| divides(divisor, multiple)),
                }
            }
            Condition::Congruent { value, residues, modulus } => {
                self.congruent(value, residues, modulus)
            }
            Condition::Is(property, arguments) => {
                let record = property.record();
                Ok(self.primitive(usual(record.names), record.export, arguments)?.expression)
            }
            Condition::In(value, list) => self.is_in(value, list),
            Condition::Among { value, sequence, first } => {
                let value = self.number(value)?.decided().expression;
                let function = match *sequence {
                    Callee::Reference(id) => &self.references[id].term,
                    Callee::Function(id) => {
                        let index = Type::integer_from(Code::integer(*first).of.least);
                        self.call(id, vec![Code::new(number(*first), index)]);
                        &self.functions[id].name
                    }
                };
                Ok(Expression::call(Operation::IsValueOf, [value, name(function), number(*first)]))
            }
            Condition::Seen { value, .. } => {
                let value = self.number(value)?.decided().expression;
                Ok(self.is_seen(value, self.frame.slots[0].expression.clone()))
            }
            Condition::All(parts) => Ok(Expression::joined(Link::And, self.conditions(parts)?)),
            Condition::Any(parts) => Ok(Expression::joined(Link::Or, self.conditions(parts)?)),
            Condition::Exists(selection) => {
                let (search, _) =
                    self.first_member(selection, Ordering::Equal, Some(number(1i64)))?;
                let body = Block::new(vec![search], number(0i64));
                Ok(self.hoist("exists", body, Type::default()).expression)
            }
        })
    }

    fn conditions(&mut self, all: &[Condition]) -> Result<Vec<Expression>> {
        all.iter().map(|condition| self.condition(condition)).collect()
    }

    fn compare(
        &mut self,
        ordering: Ordering,
        parts: &[Expr; 2],
        is_denied: bool,
    ) -> Result<Expression> {
        let (affirmed, denied) = match ordering {
            Ordering::Less => (Relation::Less, Relation::AtLeast),
            Ordering::Equal => (Relation::Equal, Relation::Unequal),
            Ordering::Greater => (Relation::Greater, Relation::AtMost),
        };
        let (left, right) = (self.number(&parts[0])?, self.number(&parts[1])?);
        Ok(related(left, if is_denied { denied } else { affirmed }, right))
    }

    fn congruent(&mut self, value: &Expr, residues: &[Expr], modulus: &Expr) -> Result<Expression> {
        let (modulus, mut tests) = (self.number(modulus)?, Vec::new());
        for residue in residues {
            let [left, right] =
                [value, residue].map(|side| match self.residue(side, &modulus)? {
                    Some(reduced) => Ok(reduced),
                    None => self.number(side),
                });
            let (left, right) = (left?, right?);
            let of = left.of.or(&right.of);
            let is_reduced = right
                .of
                .constant()
                .zip(modulus.of.constant())
                .is_some_and(|(r, m)| r.sign().is_ge() && r < m);
            tests.push(if is_reduced && of.is_integer() && modulus.of.is_integer() {
                left.has_remainder(modulus.clone(), right)
            } else {
                divides(modulus.clone(), Code::new(left.expression - right.expression, of))
            });
        }
        Ok(Expression::joined(Link::Or, tests))
    }

    fn is_in(&mut self, value: &Expr, list: &List) -> Result<Expression> {
        let value = self.number(value)?.decided();
        let List::Range { low, high, .. } = list else {
            let list = self.list(list)?;
            if value.of.is_real() && !list.of.is_integer() {
                return Err(unsupported("looking for a real number among fractions"));
            }
            return Ok(Expression::call(Operation::IsIn, [value.expression, list.expression]));
        };
        let mut tests = Vec::new();
        for (end, relation) in [(low, Relation::AtLeast), (high, Relation::AtMost)] {
            if let Some(end) = end {
                tests.push(related(value.clone(), relation, self.number(end)?));
            }
        }
        Ok(value.is_integer_and(tests))
    }
}

pub fn divides(divisor: Code, multiple: Code) -> Expression {
    if divisor.of.is_integer() && divisor.of.is_at_least(1) && multiple.of.is_integer() {
        return multiple.has_remainder(divisor, Code::integer(0i64));
    }
    Expression::call(Operation::Divides, [divisor, multiple].map(|it| it.decided().expression))
}

/// Real numbers are compared by the sign of their difference, which the program can refine.
fn related(left: Code, relation: Relation, right: Code) -> Expression {
    if !left.of.is_real() && !right.of.is_real() {
        return left.expression.compared(relation, right.expression);
    }
    let difference = Code::new(left.expression - right.expression, Type::of(Field::Real));
    difference.decided().expression.compared(relation, number(0i64))
}
