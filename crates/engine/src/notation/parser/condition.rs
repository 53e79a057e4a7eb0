//! Conditions. Each rule here also accepts a bare value, since brackets may hold either.

use arith::error::Result;

use super::fragment::Fragment;
use super::{Enclosing, Parser};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Relation};
use crate::notation::token::{TokenKind, is_oeis_id};

const RELATIONS: [(&str, Relation); 13] = [
    ("=", Relation::Equal),
    ("==", Relation::Equal),
    ("equals", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    ("|", Relation::Divides),
    ("divides", Relation::Divides),
    ("divide", Relation::Divides),
    ("dividing", Relation::Divides),
    ("in", Relation::In),
];

/// Where a run of conditions stands, which decides what ends it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Plain,
    /// After "for": any `f(...) =` starts a new clause.
    Range,
    /// A comma is another "and".
    List,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    And,
    Or,
    Comma,
}

impl Parser {
    pub(super) fn condition(&mut self) -> Result<Claim> {
        self.condition_in(Setting::Plain)
    }

    pub(super) fn condition_in(&mut self, setting: Setting) -> Result<Claim> {
        let start = self.at;
        let claim = self.junction(setting)?;
        self.quantified(claim, start)
    }

    /// Counts toward the limit on size, before one of these is copied for each of the others.
    pub(super) fn count_copies<'a>(
        &mut self,
        items: impl IntoIterator<Item = &'a Claim>,
    ) -> Result<()> {
        let items = Vec::from_iter(items);
        let Some(largest) = items.iter().max_by_key(|item| item.size()) else { return Ok(()) };
        items.iter().skip(1).try_for_each(|_| self.copies.add(largest))
    }

    fn junction(&mut self, setting: Setting) -> Result<Claim> {
        let mut items = vec![(Joint::And, self.negation()?)];
        let mut subjects = vec![self.subject.take()];
        // A bare value waits for a later predicate, as in "k and k + 2 are prime".
        let (mut settled_end, mut settled_count) = (self.at, 1);
        while let Some(joint) = items.last().and_then(|(_, last)| self.joint(setting, last)) {
            // "2*k + 1 and its reversal".
            let item = match items.last().and_then(|(_, last)| last.bare().cloned()) {
                Some(before) => self.after(&before, Self::negation)?,
                None => self.negation()?,
            };
            if item.bare().is_none() {
                (settled_end, settled_count) = (self.at, items.len() + 1);
            }
            items.push((joint, item));
            subjects.push(self.subject.take());
        }
        self.give_up(settled_end, "a comparison or `is`");
        items.truncate(settled_count);
        let mut alternatives: Vec<Vec<Claim>> = Vec::new();
        let mut subjects = subjects.into_iter();
        for group in items.split_inclusive(|(_, item)| item.bare().is_none()) {
            let subject = subjects.nth(group.len() - 1).flatten();
            self.count_copies(group.iter().map(|(_, item)| item))?;
            let claim = self.checked(share_predicate(group, subject)?)?;
            match alternatives.last_mut() {
                Some(all) if !matches!(group, [(Joint::Or, _), ..]) => all.push(claim),
                _ => alternatives.push(vec![claim]),
            }
        }
        self.checked(Claim::joined(
            ClaimKind::Or,
            alternatives.into_iter().map(Claim::all).collect(),
        ))
    }

    fn joint(&mut self, setting: Setting, last: &Claim) -> Option<Joint> {
        let start = self.at;
        let takes_comma =
            setting == Setting::List || setting == Setting::Range && last.bare_name().is_some();
        let has_comma = takes_comma && self.eat(",");
        let joint = self
            .pick(&[("and|but", Joint::And), ("or", Joint::Or)])
            .or(has_comma.then_some(Joint::Comma))?;
        let goes_on = !self.sees_keyword()
            || self.sees_any(&["not", "both", "all"])
            || setting != Setting::Range && self.is_kind(0);
        if !goes_on || self.sees_definition(setting) || self.sees_gloss() {
            self.give_up(start, "a condition");
            return None;
        }
        Some(joint)
    }

    /// Whether `f(...) =` comes next and is no condition, as `a(n-1) = 0` would be.
    fn sees_definition(&self, setting: Setting) -> bool {
        let looks_back = || {
            self.level(2).any(|(_, token)| {
                token.is("-")
                    || token.is("/")
                    || token.text.len() > 1 && token.kind == TokenKind::Word
            })
        };
        setting != Setting::List
            && self.peek().is_letter()
            && self.ahead(1).is("(")
            && self.ahead(self.past_brackets(1)).is("=")
            && (setting == Setting::Range
                || matches!(&*self.peek().text, "a" | "T") && !looks_back())
    }

    fn negation(&mut self) -> Result<Claim> {
        let start = self.at;
        self.eat("both");
        self.say("either");
        // "the three numbers k, k + 2 and k + 6 are prime".
        let is_formula = |end: &usize| {
            self.ahead(*end).kind == TokenKind::Number && !self.is_kind(*end)
                || self.ahead(*end).is_letter()
                    && self.ahead(end + 1).kind != TokenKind::Word
                    && !self.ahead(end + 1).is_comparison()
        };
        self.at +=
            self.reach(0, "?the ?two|three|four|five numbers").filter(is_formula).unwrap_or(0);
        if let Some(claim) = self.quantifier_first()? {
            self.subject = None;
            return Ok(claim);
        }
        if !self.eat("not") {
            return self.relation();
        }
        let denied = self.nested(Self::negation)?;
        self.node(ClaimKind::Not(denied), start)
    }

    pub(super) fn relation(&mut self) -> Result<Claim> {
        if let Some(claim) = self.sentence()? {
            self.subject = None;
            return Ok(claim);
        }
        let enclosing = Enclosing { in_subject: true, ..self.enclosing };
        let left = match self.within(enclosing, Self::range)? {
            Fragment::Value(left) => left,
            Fragment::Claim(bracketed) => return Ok(bracketed),
        };
        let claim = self.with_subject(&left)?;
        self.subject = Some(left);
        Ok(claim)
    }

    /// The range of a variable, in which "is" has no place.
    pub(super) fn symbolic_relation(&mut self) -> Result<Claim> {
        match self.range()? {
            Fragment::Value(left) if self.sees_any(&["is", "are"]) => Ok(left.bare()),
            Fragment::Value(left) => self.symbolic_verb(left),
            Fragment::Claim(bracketed) => Ok(bracketed),
        }
    }

    pub(super) fn symbolic_verb(&mut self, left: Expr) -> Result<Claim> {
        if let Some(claim) = self.list_relation(&left)? {
            return Ok(claim);
        }
        if self.eat_any(&["does not divide", "do not divide", "not dividing"]) {
            let divides = left.related(Relation::Divides, self.number()?);
            return self.checked(divides.denied());
        }
        if self.eat_any(&["is", "are"]) || self.sees_predicate() {
            return self.predicate(left);
        }
        self.chain(left)
    }

    /// `left < x <= y`, as one claim for each link.
    pub(super) fn chain(&mut self, mut left: Expr) -> Result<Claim> {
        let mut links = Vec::new();
        while !(self.enclosing.in_bars && self.sees("|")
            || self.sees_shared_base()
            || self.sees("in powers")
            || self.sees_table_remark())
        {
            let is_congruence = self.sees("==");
            let Some(relation) = self.choose(&RELATIONS) else { break };
            if !links.is_empty() {
                self.copies.add(&left)?;
            }
            if matches!(relation, Relation::Equal | Relation::Unequal)
                && !matches!(left.kind(), ExprKind::Mod { .. })
                && let Some(congruence) = self.congruence_if_any(&left, is_congruence)?
            {
                links.push(denied_if(relation == Relation::Unequal, congruence));
                break;
            }
            if relation == Relation::In {
                let list = self.collection()?;
                links.push(self.membership(left, list.clone())?);
                left = list;
                continue;
            }
            let dotted = if relation == Relation::Equal { self.dotted_range()? } else { None };
            let right = dotted.map_or_else(|| self.range()?.value(), Ok)?;
            if matches!(relation, Relation::Equal | Relation::Unequal) && links.is_empty() {
                self.check_remainder(&left, &right)?;
                if let values @ [_, _, ..] =
                    &self.alternatives(&left, right.clone(), &["or", "and"])?[..]
                {
                    values.iter().try_for_each(|_| self.copies.add(&left))?;
                    let each =
                        values.iter().map(|it| left.clone().related(Relation::Equal, it.clone()));
                    let any = Claim::joined(ClaimKind::Or, each.collect());
                    return self.checked(denied_if(relation == Relation::Unequal, any));
                }
            }
            let cites = [&left, &right].iter().any(|it| it.callee().is_some_and(is_oeis_id));
            let is_aside = cites && right.literal().is_none() && !self.enclosing.in_subject;
            links.push(left.related(relation, right.clone()));
            left = right;
            // In `sigma(k) - k = A001065(k) is a square`, the equation is said in passing.
            if relation == Relation::Equal && is_aside && links.len() == 1 && self.sees("is") {
                links.extend(self.attempt(|parser| parser.with_subject(&left))?);
                break;
            }
        }
        if links.is_empty() { Ok(left.bare()) } else { self.checked(Claim::all(links)) }
    }

    /// `E = F mod m` may be a congruence, or an equation with a remainder.
    fn check_remainder(&mut self, left: &Expr, right: &Expr) -> Result<()> {
        let ExprKind::Mod { value, .. } = right.kind() else { return Ok(()) };
        let is_bracketed = right.span.start < value.span.start;
        if is_bracketed || left.literal().is_some() || matches!(left.kind(), ExprKind::Mod { .. }) {
            return Ok(());
        }
        if left.callee() != Some("a") && left.free_names().iter().any(|name| value.mentions(name)) {
            let message = "this may be a congruence, or an equation with a remainder";
            return Err(left
                .span
                .to(right.span)
                .error(message)
                .with_help("write x == y (mod m), or x = (y mod m)"));
        }
        self.conventions.push("`= y mod m` is an equation with a remainder, not a congruence");
        Ok(())
    }

    /// What follows "in": a list, or the name of a sequence.
    pub(super) fn collection(&mut self) -> Result<Expr> {
        let (word_in, first) = (self.previous().span, self.peek().clone());
        let list = self.termwise(false, Self::range)?.value()?;
        let span = word_in.to(list.span);
        let list = self.as_collection(list, &first)?;
        list.ok_or_else(|| span.unread("a list is expected after `in`, not a number"))
    }

    /// `value is in sequence`, perhaps with `from 1` to give the first index of a helper.
    pub(super) fn membership(&mut self, value: Expr, sequence: Expr) -> Result<Claim> {
        if !self.eat("from") {
            return Ok(value.related(Relation::In, sequence));
        }
        let first_index = self.signed()?.value()?;
        Ok(Claim::of(ClaimKind::AmongValues { value, sequence, first_index }))
    }

    /// After `=`: `3 mod 4` and `E (mod m)` make it a congruence, and after `==` so does `E mod m`.
    fn congruence_if_any(&mut self, left: &Expr, is_announced: bool) -> Result<Option<Claim>> {
        let is_end = |text: &str| matches!(text, "=" | "==" | ";" | "." | "and" | "if" | "for");
        let has_mod =
            self.level(0).take_while(|(_, token)| !is_end(&token.text)).any(|(at, token)| {
                token.is_any(&["mod", "modulo"])
                    || token.is("(") && self.ahead(at + 1).is_any(&["mod", "modulo"])
            });
        if !has_mod {
            return Ok(None);
        }
        let start = self.at;
        let residues = self.residues()?;
        let is_written_out =
            matches!(residues.list(), Some(List::Members(_))) || residues.literal().is_some();
        if self.sees_bracketed_modulus()
            || self.sees("mod") && is_written_out
            || self.sees_any(&["mod", "modulo"]) && is_announced
        {
            if !is_announced && self.sees("mod") {
                self.conventions.push("`= r mod m` is a congruence");
            }
            return self.congruence(left.clone(), &residues).map(Some);
        }
        self.at = start;
        Ok(None)
    }

    /// Takes the modulus that follows the residues.
    pub(super) fn congruence(&mut self, value: Expr, residues: &Expr) -> Result<Claim> {
        let residues = match residues.list() {
            Some(List::Members(members)) => members.clone(),
            _ => vec![residues.clone()],
        };
        Ok(Claim::of(ClaimKind::Congruent { value, residues, modulus: self.modulus()? }))
    }

    /// One expression, or a list such as `1, 3 or 5`.
    pub(super) fn residues(&mut self) -> Result<Expr> {
        self.within(Enclosing { in_residue: true, ..self.enclosing }, |parser| {
            let first = parser.number()?;
            let (first_end, is_constant) = (parser.at, first.free_names().is_empty());
            let mut residues = vec![first];
            while is_constant && parser.eat_any(&[", or", ",", "or"]) {
                if parser.peek().kind != TokenKind::Number && !parser.sees_any(&["-", "+-"]) {
                    break;
                }
                residues.push(parser.number()?);
            }
            if !parser.sees_any(&["mod", "modulo", "( mod", "( modulo"]) {
                parser.give_up(first_end, "`mod`");
                residues.truncate(1);
            }
            Ok(Expr::joined(|all| ExprKind::List(List::Members(all)), residues))
        })
    }

    pub(super) fn range(&mut self) -> Result<Fragment> {
        let start = self.at;
        let first = self.number_or_claim()?;
        if !self.eat_any(&["..", "to"]) {
            return Ok(first);
        }
        let (first, last) = (first.value()?, self.number()?);
        self.value_node(ExprKind::List(List::Range { first, last }), start)
    }
}

pub(super) fn denied_if(is_denied: bool, claim: Claim) -> Claim {
    if is_denied { claim.denied() } else { claim }
}

/// "A, B and C are prime": each bare value takes the predicate of the last.
fn share_predicate(group: &[(Joint, Claim)], subject: Option<Expr>) -> Result<Claim> {
    let (joint, model) = &group[group.len() - 1];
    let subject = match subject {
        _ if group.len() == 1 => return Ok(model.clone()),
        Some(subject) => subject,
        None => return Err(group[0].1.span.unread("a condition is needed here, not a number")),
    };
    let claims = group.iter().map(|(_, item)| match item.bare() {
        Some(value) => model.said_of(&subject, value),
        None => item.clone(),
    });
    let join = if *joint == Joint::Or { ClaimKind::Or } else { ClaimKind::And };
    Ok(Claim::joined(join, claims.collect()))
}

/// `x = y mod 3` or `x != y + z mod 3`, but not `x mod 3 = y mod 3`.
pub(super) fn may_be_congruence(claim: &Claim) -> bool {
    let is_remainder = |it: &Expr| matches!(it.kind(), ExprKind::Mod { .. });
    let sides = claim.sides(Relation::Equal).or(claim.sides(Relation::Unequal));
    sides.is_some_and(|(left, right)| match right.kind() {
        ExprKind::Sum(all) => all.iter().any(is_remainder),
        _ => is_remainder(right) && !is_remainder(left) && left.literal().is_none(),
    })
}
