//! Turns the syntax of a condition or a list into its tree.

use std::cmp::Ordering;

use arith::error::Result;

use super::binder::Binder;
use super::builtin::{LIST_FUNCTIONS, named};
use super::names::is_infinity;
use super::{Callee, Condition, List, Property};
use crate::notation::{Expr as Syntax, Fold, Form, Relation};

pub(super) fn is_list(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Call(name) => !named(LIST_FUNCTIONS, name).is_empty(),
        form => matches!(
            form,
            Form::Range | Form::Members | Form::Trajectory | Form::Row | Form::Over(Fold::All)
        ),
    }
}

impl Binder<'_> {
    pub(super) fn condition(&mut self, syntax: &Syntax) -> Result<Condition> {
        self.scoped(|binder| binder.claim(syntax))
    }

    pub(super) fn conditions<'s>(
        &mut self,
        all: impl IntoIterator<Item = &'s Syntax>,
    ) -> Result<Vec<Condition>> {
        all.into_iter().map(|part| self.condition(part)).collect()
    }

    /// All of these; `None` if that asks nothing.
    pub(super) fn guard<'s>(
        &mut self,
        all: impl IntoIterator<Item = &'s Syntax>,
    ) -> Result<Option<Condition>> {
        Ok(Some(Condition::all(self.conditions(all)?)).filter(|guard| !guard.is_trivial()))
    }

    fn claim(&mut self, syntax: &Syntax) -> Result<Condition> {
        Ok(match (&syntax.form, &syntax.parts[..]) {
            (Form::And, parts) => Condition::all(self.conditions(parts)?),
            (Form::Or, parts) => Condition::Any(self.conditions(parts)?),
            (Form::Not, [claim]) => self.condition(claim)?.denied(),
            (&Form::Relation(relation), [left, right]) => self.relation(relation, left, right)?,
            (Form::Congruent, [value, residues, modulus]) => {
                let residues = self
                    .numbers(&Vec::from_iter(residues.members().iter().flat_map(with_each_sign)))?;
                Condition::Congruent {
                    value: self.boxed(value)?,
                    residues,
                    modulus: self.boxed(modulus)?,
                }
            }
            (Form::Is(Property::AlreadyInSequence), [value]) => {
                let terms = self.main.filter(|_| self.current == self.main);
                let terms = terms.ok_or_else(|| {
                    syntax
                        .span
                        .error("only a rule for a(n) can ask what is already in the sequence")
                })?;
                self.note_call(terms, None);
                self.reads(0);
                Condition::Seen { value: self.boxed(value)?, terms }
            }
            (&Form::Is(property), [value, rest @ ..]) => {
                let claims = with_each_sign(value).into_iter().map(|value| {
                    Ok(Condition::Is(property, self.numbers(&[&[value], rest].concat())?))
                });
                Condition::all(claims.collect::<Result<_>>()?)
            }
            (Form::AmongValues, [value, sequence, first]) => {
                let first = first
                    .literal()
                    .and_then(|first| first.word())
                    .ok_or_else(|| first.span.error("an index is expected here"))?;
                self.among(value, sequence, Some(first))?
            }
            (&Form::Over(fold @ (Fold::Every | Fold::Some)), [head, claim]) => {
                let domain = self.domain(head, 1)?;
                let denied_for_every =
                    |claim: Condition| if fold == Fold::Every { claim.denied() } else { claim };
                let innermost = denied_for_every(self.condition(claim)?);
                denied_for_every(domain.into_iter().rfold(innermost, |inner, mut selection| {
                    selection.condition = Condition::all(vec![selection.condition, inner]);
                    Condition::Exists(Box::new(selection))
                }))
            }
            _ => {
                self.number(syntax)?;
                return Err(syntax.span.error("a condition is needed here, not a number"));
            }
        })
    }

    fn relation(&mut self, relation: Relation, left: &Syntax, right: &Syntax) -> Result<Condition> {
        let (ordering, is_denied) = match relation {
            Relation::Divides => return Ok(Condition::Divides(self.pair(left, right)?)),
            Relation::In if right.name().is_some() => return self.among(left, right, None),
            Relation::In => {
                return Ok(Condition::In(self.boxed(left)?, Box::new(self.list(right)?)));
            }
            Relation::Equal => (Ordering::Equal, false),
            Relation::Unequal => (Ordering::Equal, true),
            Relation::Less => (Ordering::Less, false),
            Relation::AtLeast => (Ordering::Less, true),
            Relation::Greater => (Ordering::Greater, false),
            Relation::AtMost => (Ordering::Greater, true),
        };
        let claim = match (ordering, is_list(left), is_list(right)) {
            (Ordering::Equal, true, true) => {
                Condition::SameList(Box::new([self.list(left)?, self.list(right)?]))
            }
            (Ordering::Equal, false, true) if matches!(right.form, Form::Range | Form::Members) => {
                self.relation(Relation::In, left, right)?
            }
            _ => Condition::Compare(ordering, self.pair(left, right)?),
        };
        Ok(if is_denied { claim.denied() } else { claim })
    }

    fn among(
        &mut self,
        value: &Syntax,
        sequence: &Syntax,
        first: Option<i64>,
    ) -> Result<Condition> {
        let name = sequence.name().unwrap_or_default();
        let (sequence, start) = match (self.reference(name), self.function(name, 1)) {
            (Some(reference), _) => {
                (Callee::Reference(reference), self.references[reference].sequence.shape().offset)
            }
            (_, Some(function)) if !self.functions[function].is_equation => {
                self.note_call(function, None);
                (Callee::Function(function), self.choices.offset)
            }
            _ => return Err(sequence.span.error("a list or an A-number is needed here")),
        };
        self.works_hard();
        Ok(Condition::Among { value: self.boxed(value)?, sequence, first: first.unwrap_or(start) })
    }

    pub(super) fn list(&mut self, syntax: &Syntax) -> Result<List> {
        self.works_hard();
        self.scoped(|binder| binder.members(syntax))
    }

    fn members(&mut self, syntax: &Syntax) -> Result<List> {
        let span = syntax.span;
        Ok(match (&syntax.form, &syntax.parts[..]) {
            (Form::Range, [low, high]) => {
                let is_open_below =
                    low.form == Form::Negative && low.parts[0].name().is_some_and(is_infinity);
                let low = (!is_open_below).then(|| self.number(low)).transpose()?;
                let high = (!high.name().is_some_and(is_infinity))
                    .then(|| self.number(high))
                    .transpose()?;
                List::Range { low, high, span }
            }
            (Form::Name(name), _) if name == "Z" => List::Range { low: None, high: None, span },
            (Form::Members, members) => List::Members(self.numbers(members)?),
            (Form::Call(name), arguments) if is_list(syntax) => List::Function(
                self.look_up(LIST_FUNCTIONS, name, arguments.len(), span)?,
                self.numbers(arguments)?,
            ),
            (Form::Over(Fold::All), [head]) => List::All(Box::new(self.selection(head, 1)?)),
            (Form::Trajectory, [start, variable, next, until]) => {
                let start = self.number(start)?;
                let variable = self.declare(variable.name().unwrap_or_default());
                List::Trajectory {
                    start,
                    variable,
                    next: self.number(next)?,
                    until: self.condition(until)?,
                }
            }
            (Form::Row, [row, table]) => {
                let reference = table.name().and_then(|name| self.reference(name));
                let reference = reference
                    .filter(|&reference| self.references[reference].sequence.shape().has_rows());
                let reference = reference.ok_or_else(|| {
                    table.span.error("only the A-number of a triangle or an array has rows")
                })?;
                List::Row { reference, row: self.number(row)? }
            }
            // Braces around one member are read as brackets.
            _ => List::Members(vec![self.number(syntax)?]),
        })
    }
}

/// `k +- 1` as `k + 1` and `k - 1`.
pub(super) fn with_each_sign(syntax: &Syntax) -> Vec<Syntax> {
    let signs = Vec::from_iter(syntax.nodes().filter(|node| node.form == Form::PlusOrMinus));
    let [sign] = signs[..] else { return vec![syntax.clone()] };
    let signed = [sign.parts[0].clone(), Syntax::of(Form::Negative, sign.parts.to_vec())];
    signed
        .iter()
        .map(|signed| {
            syntax.rewritten(&mut |node| std::ptr::eq(node, sign).then(|| signed.clone()))
        })
        .collect()
}
