//! Turns the syntax of a condition or a list into its tree.

use std::cmp::Ordering;

use arith::error::{Result, Span};

use super::Binder;
use super::bounds::{Bound, Side, bound_on};
use super::names::is_infinity;
use super::numbers::subtrahend;
use crate::library::{Home, Property, constant_named, lists_named};
use crate::notation::ast::{self, Claim, ClaimKind, ExprKind, Quantifier, Ranges, Relation};
use crate::statement::{Callee, Condition, List};

pub(super) fn is_list(syntax: &ast::Expr) -> bool {
    syntax.list().is_some() || syntax.callee().is_some_and(|name| !lists_named(name).is_empty())
}

impl Binder<'_> {
    pub(super) fn condition(&mut self, claim: &Claim) -> Result<Condition> {
        self.scoped(|binder| binder.claim(claim))
    }

    pub(super) fn conditions<'s>(
        &mut self,
        all: impl IntoIterator<Item = &'s Claim>,
    ) -> Result<Vec<Condition>> {
        all.into_iter().map(|claim| self.condition(claim)).collect()
    }

    /// All of these; `None` if that asks nothing.
    pub(super) fn guard<'s>(
        &mut self,
        all: impl IntoIterator<Item = &'s Claim>,
    ) -> Result<Option<Condition>> {
        Ok(Some(Condition::all(self.conditions(all)?)).filter(|guard| !guard.is_trivial()))
    }

    fn claim(&mut self, claim: &Claim) -> Result<Condition> {
        Ok(match claim.kind() {
            ClaimKind::And(claims) => Condition::all(self.conditions(claims)?),
            ClaimKind::Or(claims) => Condition::Any(self.conditions(claims)?),
            ClaimKind::Not(denied) => self.condition(denied)?.denied(),
            ClaimKind::Relation { left, relation, right } => {
                self.relation(*relation, left, right)?
            }
            ClaimKind::Congruent { value, residues, modulus } => Condition::Congruent {
                residues: self
                    .numbers(&Vec::from_iter(residues.iter().flat_map(with_each_sign)))?,
                value: self.boxed(value)?,
                modulus: self.boxed(modulus)?,
            },
            ClaimKind::AlreadyInSequence(value) => self.seen(value, claim.span)?,
            ClaimKind::Is { value, property, parameter } => {
                self.property(*property, value, parameter.as_ref())?
            }
            ClaimKind::AmongValues { value, sequence, first_index } => {
                let first = first_index.literal().and_then(|first| first.small());
                let first =
                    first.ok_or_else(|| first_index.span.error("an index is expected here"))?;
                self.among(value, sequence, Some(first))?
            }
            ClaimKind::Quantified { quantifier, ranges, claim } => {
                self.quantified(*quantifier, ranges, claim)?
            }
            ClaimKind::Bare(value) => {
                self.number(value)?;
                return Err(claim.span.error("a condition is needed here, not a number"));
            }
        })
    }

    fn property(
        &mut self,
        property: Home<Property>,
        value: &ast::Expr,
        parameter: Option<&ast::Expr>,
    ) -> Result<Condition> {
        let claims = with_each_sign(value).into_iter().map(|signed| {
            let arguments = Vec::from_iter([signed].into_iter().chain(parameter.cloned()));
            match property {
                Home::Primitive(property) => Ok(Condition::Is(property, self.numbers(&arguments)?)),
                Home::Prelude(entry) => self.prelude_property(entry, &arguments, value.span),
            }
        });
        Ok(Condition::all(claims.collect::<Result<_>>()?))
    }

    fn seen(&mut self, value: &ast::Expr, span: Span) -> Result<Condition> {
        let terms = self.main.filter(|_| self.current == self.main);
        let terms = terms.ok_or_else(|| {
            span.error("only a rule for a(n) can ask what is already in the sequence")
        })?;
        self.note_call(terms, None);
        self.note_read(0);
        Ok(Condition::Seen { value: self.boxed(value)?, terms })
    }

    /// "C for every k" becomes "there is no k for which C fails".
    fn quantified(
        &mut self,
        quantifier: Quantifier,
        ranges: &Ranges,
        claim: &Claim,
    ) -> Result<Condition> {
        let mut ranges = ranges.clone();
        ranges.0.extend(implied_divisor(quantifier, &ranges, claim));
        let domain = self.domain(&ranges, claim.into())?;
        let denied_for_every = |condition: Condition| match quantifier {
            Quantifier::Every => condition.denied(),
            Quantifier::Some => condition,
        };
        let innermost = denied_for_every(self.condition(claim)?);
        Ok(denied_for_every(domain.into_iter().rfold(innermost, |inner, mut selection| {
            selection.condition = Condition::all(vec![selection.condition, inner]);
            Condition::Exists(Box::new(selection))
        })))
    }

    fn relation(
        &mut self,
        relation: Relation,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Result<Condition> {
        // `for e >= 0` is about a variable that nothing declares.
        if let Some(name) = left.name().filter(|name| name.len() == 1 && right.literal().is_some())
            && constant_named(name).is_some()
            && !self.in_scope(name)
            && self.helper_value(name).is_none()
        {
            return Err(left
                .span
                .error(format!("`{name}` is a constant here, not a variable"))
                .with_help("give it a range with \"for all\" or \"for some\""));
        }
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
            (Ordering::Equal, false, true) if right.is_range_or_members() => {
                self.relation(Relation::In, left, right)?
            }
            _ => Condition::Compare(ordering, self.pair(left, right)?),
        };
        Ok(if is_denied { claim.denied() } else { claim })
    }

    fn among(
        &mut self,
        value: &ast::Expr,
        sequence: &ast::Expr,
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
        self.note_cost();
        Ok(Condition::Among { value: self.boxed(value)?, sequence, first: first.unwrap_or(start) })
    }

    pub(super) fn list(&mut self, syntax: &ast::Expr) -> Result<List> {
        self.note_cost();
        self.scoped(|binder| binder.members(syntax))
    }

    fn members(&mut self, syntax: &ast::Expr) -> Result<List> {
        let span = syntax.span;
        Ok(match syntax.kind() {
            ExprKind::List(list) => self.written_list(list, span)?,
            ExprKind::Name(name) if name == "Z" => List::Range { low: None, high: None, span },
            ExprKind::Call { name, arguments } if is_list(syntax) => List::Function(
                self.list_function(name, arguments.len(), span)?,
                self.numbers(arguments)?,
            ),
            // Braces around one member are read as brackets.
            _ => List::Members(vec![self.number(syntax)?]),
        })
    }

    fn written_list(&mut self, list: &ast::List, span: Span) -> Result<List> {
        let is_endless = |end: &ast::Expr| end.name().is_some_and(is_infinity);
        Ok(match list {
            ast::List::Range { first, last } => List::Range {
                low: (!subtrahend(first).is_some_and(is_endless))
                    .then(|| self.number(first))
                    .transpose()?,
                high: (!is_endless(last)).then(|| self.number(last)).transpose()?,
                span,
            },
            ast::List::Members(members) => List::Members(self.numbers(members)?),
            ast::List::All(ranges) => List::All(Box::new(self.selection(ranges)?)),
            ast::List::Trajectory { start, variable, next, until } => List::Trajectory {
                start: self.number(start)?,
                variable: self.declare(variable),
                next: self.number(next)?,
                until: self.condition(until)?,
            },
            ast::List::Row { number, table } => {
                let reference = table.as_ref().and_then(|table| self.reference(table.name()?));
                let reference = reference
                    .filter(|&reference| self.references[reference].sequence.shape().has_rows());
                let span = table.as_ref().map_or(span, |table| table.span);
                let reference = reference.ok_or_else(|| {
                    span.error("only the A-number of a triangle or an array has rows")
                })?;
                List::Row { reference, row: self.number(number)? }
            }
        })
    }
}

/// `k +- 1` as `k + 1` and `k - 1`.
pub(super) fn with_each_sign(syntax: &ast::Expr) -> Vec<ast::Expr> {
    let signs = Vec::from_iter(syntax.exprs().filter_map(|expr| match expr.kind() {
        ExprKind::PlusOrMinus(size) => Some((expr, size)),
        _ => None,
    }));
    let [(sign, size)] = signs[..] else { return vec![syntax.clone()] };
    let with = |signed: ast::Expr| {
        syntax.rewritten(&mut |expr| expr.is_copy_of(sign).then(|| signed.clone()))
    };
    vec![with(size.clone()), with(size.clone().negative())]
}

/// If `p^2 divides k` for some p, then p divides k. That gives an endless range an end.
fn implied_divisor(quantifier: Quantifier, ranges: &Ranges, claim: &Claim) -> Option<Claim> {
    let name = ranges.subject()?;
    let is_open_ended = |range: &Claim| {
        let is_low = |bound: Bound<'_>| {
            bound.side == Side::Low
                && bound.inclusive().literal().is_some_and(|low| low.sign().is_gt())
        };
        range.bare().is_some()
            || range.prime().is_some()
            || bound_on(name, range).is_some_and(is_low)
    };
    let sought = match (quantifier, claim.kind()) {
        (Quantifier::Some, _) => claim,
        (Quantifier::Every, ClaimKind::Not(denied)) => denied,
        (Quantifier::Every, _) => return None,
    };
    let (divisor, multiple) = sought.conjuncts().first()?.sides(Relation::Divides)?;
    let is_variable = |part: &ast::Expr| part.name() == Some(name);
    let is_power = matches!(divisor.kind(), ExprKind::Power { base, exponent }
        if is_variable(base) && (is_variable(exponent) || exponent.literal().is_some_and(|e| e.sign().is_gt())));
    let is_implied = (is_power || is_variable(divisor))
        && !multiple.mentions(name)
        && ranges.conjuncts().into_iter().all(is_open_ended);
    is_implied
        .then(|| ast::Expr::named(name, divisor.span).related(Relation::Divides, multiple.clone()))
}
