//! Conditions.

use std::cmp::Ordering;

use super::values::{Kind, Members, Sequence, Value};
use super::{Translator, pair_of};
use crate::plan::counting::residual::Residual::Known;
use crate::plan::counting::residual::{FALSE, Function, Monoid, Op, Residual, TRUE};
use crate::statement::{Condition, Expr, List, Property, Subtree};

impl<'a> Translator<'a, '_> {
    pub(super) fn condition(&mut self, condition: &'a Condition) -> Option<Residual> {
        let tree = Subtree::Condition(condition);
        let is_loop = matches!(condition, Condition::Exists(_)) && self.is_of_one_letter(tree);
        let holds = (!is_loop).then(|| self.step(|this| this.by_claims(condition))).flatten();
        holds.or_else(|| self.opaque(tree))
    }

    fn by_claims(&mut self, condition: &'a Condition) -> Option<Residual> {
        Some(match condition {
            Condition::Compare(ordering, pair) => {
                let both = self.numbers(&**pair)?;
                if !self.are_whole(&both) {
                    return self
                        .claim(condition, &both, |it| Condition::Compare(*ordering, pair_of(&it)));
                }
                self.compared(both[0], *ordering, both[1])
            }
            Condition::SameList(lists) => {
                let [left, right] = [self.list(&lists[0])?, self.list(&lists[1])?].map(Value::List);
                self.same(&left, &right)?
            }
            Condition::Divides(pair) => match self.numbers(&**pair)?[..] {
                [Known(divisor @ 1..), multiple] if self.are_whole(&[multiple]) => {
                    self.divides(divisor, multiple)
                }
                ref both => self.claim(condition, both, |it| Condition::Divides(pair_of(&it)))?,
            },
            Condition::Congruent { value, residues, modulus } => {
                let (value, modulus) = (self.whole(value)?, self.whole(modulus)?.known()?);
                let residues =
                    self.numbers(residues).filter(|it| self.are_whole(it) && modulus > 0)?;
                let ways = Vec::from_iter(residues.into_iter().map(|residue| {
                    let difference = self.residuals.minus(value, residue);
                    self.divides(modulus, difference)
                }));
                (!ways.is_empty()).then(|| self.residuals.any(&ways))?
            }
            Condition::Is(property, arguments) => {
                let values = self.numbers(arguments)?;
                match (property, &values[..]) {
                    (Property::Integer, [_]) if self.are_whole(&values) => TRUE,
                    (Property::Even, &[value]) if self.are_whole(&values) => self.divides(2, value),
                    (Property::Odd, &[value]) if self.are_whole(&values) => {
                        self.residuals.modulo(value, 2)
                    }
                    _ => self.claim(condition, &values, |it| Condition::Is(*property, it))?,
                }
            }
            Condition::In(value, list) => self.value(value).and_then(|it| self.is_in(it, list))?,
            &Condition::Among { ref value, sequence, first } => {
                let among = |it: Vec<Expr>| Condition::Among {
                    value: Box::new(it[0].clone()),
                    sequence,
                    first,
                };
                self.number(value).and_then(|value| self.claim(condition, &[value], among))?
            }
            Condition::Seen { .. } => return None,
            Condition::Not(claim) => self.condition(claim).map(|it| self.residuals.not(it))?,
            Condition::All(claims) => {
                self.up_to(claims, FALSE).map(|it| self.residuals.all(&it))?
            }
            Condition::Any(claims) => self.up_to(claims, TRUE).map(|it| self.residuals.any(&it))?,
            Condition::Exists(selection) => {
                let none =
                    self.fold(Monoid::All, std::slice::from_ref(selection), &|_| Some(FALSE))?;
                self.residuals.not(none)
            }
        })
    }

    /// The claims up to one that decides the matter, since later ones may have no meaning then.
    fn up_to(&mut self, claims: &'a [Condition], decisive: Residual) -> Option<Vec<Residual>> {
        let mut all = Vec::new();
        for claim in claims {
            if all.last() != Some(&decisive) {
                all.push(self.condition(claim)?);
            }
        }
        Some(all)
    }

    fn claim(
        &mut self,
        condition: &Condition,
        arguments: &[Residual],
        root: impl Fn(Vec<Expr>) -> Condition,
    ) -> Option<Residual> {
        self.opaque_root(condition, arguments, |it| Function::Condition(root(it)))
    }

    fn compared(&mut self, left: Residual, ordering: Ordering, right: Residual) -> Residual {
        let excess = self.residuals.minus(left, right);
        match ordering {
            Ordering::Equal => self.residuals.is_zero(excess),
            Ordering::Greater => self.residuals.at_least(excess, 1),
            Ordering::Less => self.compared(right, Ordering::Greater, left),
        }
    }

    fn divides(&mut self, divisor: i64, multiple: Residual) -> Residual {
        let residue = self.residuals.modulo(multiple, divisor);
        self.residuals.is_zero(residue)
    }

    /// Whether two numbers or two lists are equal.
    pub(super) fn same(&mut self, left: &Value<'a>, right: &Value<'a>) -> Option<Residual> {
        let (left, right) = match (left, right) {
            (Value::List(left), Value::List(right)) => (left, right),
            _ => {
                let [left, right] = [left.number()?, right.number()?];
                return self.are_whole(&[left, right]).then(|| self.residuals.equal(left, right));
            }
        };
        let lengths = [self.length(left)?, self.length(right)?];
        let is_as_long = self.residuals.equal(lengths[0], lengths[1]);
        let count = if lengths[1].known().is_some() { lengths[1] } else { lengths[0] };
        let lists = [left, right].map(|it| self.bound(Value::List(it.clone())));
        let matches = Sequence::indexed(count, move |this, place| {
            let mut member = |list| this.member(&this.used(list)?.list()?, place);
            let members = [member(&lists[0])?, member(&lists[1])?];
            this.same(&members[0], &members[1]).map(Value::Number)
        });
        let all_match = self.reduce(Monoid::All, &matches)?;
        Some(self.residuals.all(&[is_as_long, all_match]))
    }

    fn is_in(&mut self, value: Value<'a>, list: &'a List) -> Option<Residual> {
        if let (List::Range { low, high, .. }, Some(value)) = (list, value.number()) {
            let [low, high] =
                [low, high].map(|it| it.as_ref().map_or(Some(value), |it| self.whole(it)));
            return self.are_whole(&[value]).then_some(self.is_between(low?, value, high?));
        }
        let list = self.list(list)?;
        if let (Kind::ChosenRows, Members::Stretches { .. }, Some(row)) =
            (list.kind, &list.members, value.number().filter(|&it| self.are_whole(&[it])))
            && let Some(is_chosen) = self.letter(row, 0)
        {
            let left = self.residuals.leaf(Op::Left);
            let is_row = self.is_between(TRUE, row, left);
            return Some(self.residuals.all(&[is_row, is_chosen]));
        }
        self.count_of(&list, value).map(|count| self.residuals.at_least(count, 1))
    }

    pub(super) fn count_of(&mut self, list: &Sequence<'a>, value: Value<'a>) -> Option<Residual> {
        let value = self.bound(value);
        let matches = self.mapped(list, &|this, member| {
            let is_equal = this.same(&member, &this.used(&value)?)?;
            Some(Sequence::of([Value::Number(is_equal)]))
        })?;
        self.reduce(Monoid::Sum, &matches)
    }

    pub(super) fn is_between(
        &mut self,
        low: Residual,
        value: Residual,
        high: Residual,
    ) -> Residual {
        let ends = [self.residuals.in_order(low, value), self.residuals.in_order(value, high)];
        self.residuals.all(&ends)
    }
}
