//! Turns the syntax of a condition into its tree.

use std::cmp::Ordering;

use arith::error::{Result, Span};

use super::Binder;
use super::bounds::{Bound, Side, bound_on};
use crate::library::{Home, Property, constant_named};
use crate::notation::ast::{self, Claim, ClaimKind, ExprKind, Quantifier, Ranges, Relation};
use crate::statement::{Callee, Condition};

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
            ClaimKind::Is {
                value,
                property: Home::Primitive(Property::Palindrome),
                parameter: None,
            } if self.depth(value) > 0 => {
                let reversed = ast::Expr::call("reverse", [value.clone()]);
                self.relation(Relation::Equal, value, &reversed)?
            }
            ClaimKind::Is { value, property, parameter } => {
                self.property(*property, value, parameter.as_ref())?
            }
            ClaimKind::AmongValues { value, sequence, first_index } => {
                let first =
                    self.with_offsets(first_index).literal().and_then(|first| first.small());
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
        let depths = [left, right].map(|side| self.depth(side));
        let (ordering, is_denied) = match relation {
            Relation::Divides => return Ok(Condition::Divides(self.pair(left, right)?)),
            Relation::In if right.name().is_some() && depths[1] == 0 => {
                return self.among(left, right, None);
            }
            Relation::In => {
                let member = self.of_depth(left, depths[1].saturating_sub(1))?;
                return Ok(Condition::In(Box::new(member), Box::new(self.list(right)?)));
            }
            Relation::Equal => (Ordering::Equal, false),
            Relation::Unequal => (Ordering::Equal, true),
            Relation::Less => (Ordering::Less, false),
            Relation::AtLeast => (Ordering::Less, true),
            Relation::Greater => (Ordering::Greater, false),
            Relation::AtMost => (Ordering::Greater, true),
        };
        let claim = match (ordering, depths) {
            (Ordering::Equal, [0, 1]) if right.is_range_or_members() => {
                self.relation(Relation::In, left, right)?
            }
            (Ordering::Equal, [(1..), _]) => {
                let [left, right] =
                    [left, right].map(|side| self.list_of_depth(side, depths[0].max(depths[1])));
                Condition::SameList(Box::new([left?, right?]))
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
    let (divisor, multiple) = sought.power_that_divides(name)?;
    let is_implied = ranges.conjuncts().into_iter().all(is_open_ended);
    let size = match multiple.name() {
        Some(_) => multiple.clone(),
        None => ast::Expr::call("abs", [multiple.clone()]).spanning(multiple.span),
    };
    is_implied.then(|| ast::Expr::named(name, divisor.span).related(Relation::Divides, size))
}
