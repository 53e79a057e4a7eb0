//! Conditions. Each function here also accepts a bare number, since brackets may hold either.

use arith::error::Result;

use super::parser::{Context, Parser};
use super::syntax::{Expr, Fold, Form, Property, Relation};
use super::token::Kind;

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

/// Each may also be in the plural, and be followed by "number".
const PROPERTIES: [(&str, Property); 13] = [
    ("prime power", Property::PrimePower),
    ("prime", Property::Prime),
    ("composite", Property::Composite),
    ("semiprime", Property::Semiprime),
    ("squarefree", Property::Squarefree),
    ("even", Property::Even),
    ("odd", Property::Odd),
    ("integer", Property::Integer),
    ("square", Property::Square),
    ("cube", Property::Cube),
    ("triangular", Property::Triangular),
    ("palindrome", Property::Palindrome),
    ("palindromic", Property::Palindrome),
];

const COMPARATIVES: [(&str, Relation); 5] = [
    ("equal to", Relation::Equal),
    ("less than", Relation::Less),
    ("greater than", Relation::Greater),
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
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
    pub(super) fn condition(&mut self) -> Result<Expr> {
        self.condition_in(Setting::Plain)
    }

    pub(super) fn condition_in(&mut self, setting: Setting) -> Result<Expr> {
        let start = self.at;
        let mut condition = self.junction(setting)?;
        let quantifiers = [
            ("for every", Fold::Every),
            ("for all", Fold::Every),
            ("for each", Fold::Every),
            ("for some", Fold::Some),
        ];
        while condition.is_condition()
            && let Some(fold) = self.choose(&quantifiers)
        {
            let head = Expr::of(Form::And, self.range_in_words()?);
            condition = self.node(Form::Over(fold), [head, condition], start)?;
        }
        Ok(condition)
    }

    /// What stands in the braces of a sum.
    pub(super) fn ranges(&mut self) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        loop {
            items.extend(if self.sees_adjective() {
                self.range_in_words()?
            } else {
                vec![self.condition()?]
            });
            if !self.eat_any(&[",", ";", "with", "such that", ":"]) {
                self.share(&items)?;
                return Ok(share_bounds(items));
            }
        }
    }

    /// Before one of these is copied for each of the others.
    fn share<'a>(&mut self, items: impl IntoIterator<Item = &'a Expr>) -> Result<()> {
        let items = Vec::from_iter(items);
        let Some(largest) = items.iter().max_by_key(|item| item.size) else { return Ok(()) };
        items.iter().skip(1).try_for_each(|_| self.copies.add(largest))
    }

    fn junction(&mut self, setting: Setting) -> Result<Expr> {
        let mut items = vec![(Joint::And, self.negation()?)];
        // A bare number waits for a later predicate, as in "k and k + 2 are prime".
        let mut settled = (self.at, 1);
        while let Some(joint) = self.joint(setting, &items[items.len() - 1].1) {
            let item = self.negation()?;
            let is_settled = item.is_condition();
            items.push((joint, item));
            if is_settled {
                settled = (self.at, items.len());
            }
        }
        self.at = settled.0;
        items.truncate(settled.1);
        let mut alternatives: Vec<Vec<Expr>> = Vec::new();
        for group in items.split_inclusive(|(_, item)| item.is_condition()) {
            self.share(group.iter().map(|(_, item)| item))?;
            let condition = self.checked(share_predicate(group))?;
            match alternatives.last_mut() {
                Some(all) if group[0].0 != Joint::Or => all.push(condition),
                _ => alternatives.push(vec![condition]),
            }
        }
        let alternatives = alternatives.into_iter().map(|all| Expr::joined(Form::And, all));
        self.checked(Expr::joined(Form::Or, alternatives.collect()))
    }

    fn joint(&mut self, setting: Setting, last: &Expr) -> Option<Joint> {
        let start = self.at;
        let takes_comma =
            setting == Setting::List || setting == Setting::Range && last.name().is_some();
        let has_comma = takes_comma && self.eat(",");
        let joint = self
            .choose(&[("and", Joint::And), ("or", Joint::Or)])
            .or(has_comma.then_some(Joint::Comma));
        let goes_on = !self.sees_keyword() || self.sees_any(&["not", "both"]);
        let is_next_clause = !goes_on || self.sees_definition(setting);
        if joint.is_none() || is_next_clause {
            self.at = start;
        }
        joint.filter(|_| !is_next_clause)
    }

    /// Whether `f(...) =` comes next and is no condition, as `a(n-1) = 0` would be.
    fn sees_definition(&self, setting: Setting) -> bool {
        let looks_back = || {
            self.level(2).any(|(_, token)| {
                token.is("-") || token.is("/") || token.text.len() > 1 && token.kind == Kind::Word
            })
        };
        setting != Setting::List
            && self.peek().is_letter()
            && self.ahead(1).is("(")
            && self.ahead(self.past_brackets(1)).is("=")
            && (setting == Setting::Range
                || matches!(&*self.peek().text, "a" | "T") && !looks_back())
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.at;
        self.eat("both");
        if !self.eat("not") {
            return self.relation();
        }
        let denied = self.nested(Self::negation)?;
        self.node(Form::Not, [denied], start)
    }

    pub(super) fn relation(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut left = self.range()?;
        if self.eat_any(&["does not divide", "do not divide", "not dividing"]) {
            let divides = left.related(Relation::Divides, self.number()?);
            return self.node(Form::Not, [divides], start);
        }
        let is_bare = self.sees_keyword()
            && self.sees_any(&[
                "prime",
                "primes",
                "odd",
                "even",
                "composite",
                "squarefree",
                "both",
                "not",
                "congruent",
            ]);
        if self.eat_any(&["is", "are"]) || is_bare {
            return self.predicate(left);
        }
        let mut links = Vec::new();
        while !(self.context.in_bars && self.sees("|") || self.sees("in powers")) {
            let is_congruence = self.sees("==");
            let Some(relation) = self.choose(&RELATIONS) else { break };
            if !links.is_empty() {
                self.copies.add(&left)?;
            }
            if matches!(relation, Relation::Equal | Relation::Unequal)
                && left.form != Form::Mod
                && let Some(congruence) = self.congruence_if_any(&left, is_congruence)?
            {
                links.push(denied_if(relation == Relation::Unequal, congruence));
                break;
            }
            let right = self.range()?;
            links.push(self.membership(left.related(relation, right.clone()))?);
            left = right;
        }
        if links.is_empty() { Ok(left) } else { self.checked(Expr::joined(Form::And, links)) }
    }

    /// `k is in f from 1` gives the first index of a helper.
    fn membership(&mut self, relation: Expr) -> Result<Expr> {
        if relation.form != Form::Relation(Relation::In) || !self.eat("from") {
            return Ok(relation);
        }
        Ok(Expr::of(Form::AmongValues, [&relation.parts[..], &[self.signed()?]].concat()))
    }

    /// After `=`: `3 mod 4` and `E (mod m)` make it a congruence, and after `==` so does `E mod m`.
    fn congruence_if_any(&mut self, left: &Expr, is_announced: bool) -> Result<Option<Expr>> {
        let is_end = |text: &str| matches!(text, "=" | "==" | ";" | "." | "and" | "if" | "for");
        let has_mod = self
            .level(0)
            .take_while(|(_, token)| !is_end(&token.text))
            .any(|(at, token)| token.is("mod") || token.is("(") && self.ahead(at + 1).is("mod"));
        if !has_mod {
            return Ok(None);
        }
        let start = self.at;
        let residues = self.residues()?;
        let is_written_out = residues.form == Form::Members || residues.literal().is_some();
        if self.sees_bracketed_modulus() || self.sees("mod") && (is_announced || is_written_out) {
            return Ok(Some(Expr::of(Form::Congruent, [left.clone(), residues, self.modulus()?])));
        }
        self.at = start;
        Ok(None)
    }

    /// One expression, or a list such as `1, 3 or 5`.
    fn residues(&mut self) -> Result<Expr> {
        self.within(Context { in_residue: true, ..self.context }, |parser| {
            let mut residues = vec![parser.number()?];
            let first_end = parser.at;
            while residues[0].free_names().is_empty() && parser.eat_any(&[", or", ",", "or"]) {
                if !matches!(parser.peek().kind, Kind::Number) && !parser.sees_any(&["-", "+-"]) {
                    break;
                }
                residues.push(parser.number()?);
            }
            if !parser.sees_any(&["mod", "modulo", "( mod", "( modulo"]) {
                parser.at = first_end;
                residues.truncate(1);
            }
            Ok(Expr::joined(Form::Members, residues))
        })
    }

    /// What follows "is".
    pub(super) fn predicate(&mut self, subject: Expr) -> Result<Expr> {
        while self.eat_any(&["both", "all", "also"]) {}
        let is_denied = self.eat("not");
        self.eat_any(&["a", "an"]);
        self.eat("perfect");
        let (span, zero) = (subject.span, Expr::number(0, subject.span));
        let claim = if let Some(relation) = self.choose(&COMPARATIVES) {
            subject.related(relation, self.number()?)
        } else if let Some(relation) = self.choose(&[
            ("positive", Relation::Greater),
            ("negative", Relation::Less),
            ("zero", Relation::Equal),
        ]) {
            subject.related(relation, zero)
        } else if self.eat_any(&["divisible by", "multiple of", "multiples of"]) {
            self.number()?.related(Relation::Divides, subject)
        } else if self.eat("divisor of") {
            subject.related(Relation::Divides, self.number()?)
        } else if self.eat_any(&["coprime to", "relatively prime to", "prime to"]) {
            Expr::call("gcd", [subject, self.number()?])
                .related(Relation::Equal, Expr::number(1, span))
        } else if self.eat("congruent to") {
            Expr::of(Form::Congruent, [subject, self.residues()?, self.modulus()?])
        } else if self.eat_any(&["power of", "powers of"]) {
            Expr::of(Form::Is(Property::PowerOf), [subject, self.product()?])
        } else if self.eat_any(&["already in the sequence", "yet in the sequence"]) {
            Expr::of(Form::Is(Property::AlreadyInSequence), [subject])
        } else if self.eat("in") {
            let list = self.range()?;
            self.membership(subject.related(Relation::In, list))?
        } else if self.eat("nonprime") {
            Expr::of(Form::Not, [Expr::of(Form::Is(Property::Prime), [subject])])
        } else {
            self.property(subject)?
        };
        let span = span.to(self.since(self.at - 1));
        self.checked(Expr { span, ..denied_if(is_denied, claim) })
    }

    fn property(&mut self, subject: Expr) -> Result<Expr> {
        let found =
            PROPERTIES.iter().find(|(word, _)| self.eat(word) || self.eat(&format!("{word}s")));
        let &(_, property) =
            found.ok_or_else(|| self.expected("a property such as `prime` or `a square`"))?;
        self.eat_any(&["number", "numbers"]);
        if property == Property::Square && self.sees_any(&["mod", "modulo", "( mod"]) {
            return Ok(Expr::of(Form::Is(Property::SquareModulo), [subject, self.modulus()?]));
        }
        if property == Property::Palindrome && self.eat("in base") {
            return Ok(Expr::of(Form::Is(property), [subject, self.signed()?]));
        }
        Ok(Expr::of(Form::Is(property), [subject]))
    }

    pub(super) fn range(&mut self) -> Result<Expr> {
        let start = self.at;
        let first = self.number()?;
        if !self.eat_any(&["..", "to"]) {
            return Ok(first);
        }
        let last = self.number()?;
        self.node(Form::Range, [first, last], start)
    }
}

fn denied_if(is_denied: bool, claim: Expr) -> Expr {
    if is_denied { Expr::of(Form::Not, [claim]) } else { claim }
}

/// "A, B and C are prime": each bare number takes the predicate of the last.
fn share_predicate(group: &[(Joint, Expr)]) -> Expr {
    let (joint, model) = &group[group.len() - 1];
    // The subject comes first in the text, though not always in the tree.
    let operands = model.nodes().filter(|node| !node.is_condition() && node.span != model.span);
    let Some(subject) = operands.min_by_key(|node| node.span.start).filter(|_| group.len() > 1)
    else {
        return model.clone();
    };
    let claims = group.iter().map(|(_, item)| match item.is_condition() {
        true => item.clone(),
        false => model.rewritten(&mut |node| std::ptr::eq(node, subject).then(|| item.clone())),
    });
    Expr::joined(if *joint == Joint::Or { Form::Or } else { Form::And }, claims.collect())
}

/// `1 <= i, j, k <= n` and `i, j >= 0` bound each of their variables.
pub fn share_bounds(items: Vec<Expr>) -> Vec<Expr> {
    let is_rising =
        |item: &Expr| matches!(item.form, Form::Relation(Relation::Less | Relation::AtMost));
    let (mut shared, mut names) = (Vec::<Expr>::new(), Vec::new());
    for item in items {
        let is_bound =
            matches!(item.form, Form::Relation(_) | Form::Is(_)) && item.parts[0].name().is_some();
        if item.name().is_some() {
            names.push(item);
        } else if is_bound {
            let opens = |lower: &Expr| {
                is_rising(lower)
                    && is_rising(&item)
                    && lower.parts[0].name().is_none()
                    && lower.parts[1].name().is_some_and(|name| !item.mentions(name))
            };
            names.push(item.parts[0].clone());
            if let Some(lower) = shared.last().filter(|lower| opens(lower)).cloned() {
                shared.push(item.with_part(0, lower.parts[1].clone()));
                shared.extend(names.iter().map(|name| lower.with_part(1, name.clone())));
            }
            shared.extend(names.drain(..).map(|name| item.with_part(0, name)));
        } else {
            shared.append(&mut names);
            shared.push(item);
        }
    }
    [shared, names].concat()
}
