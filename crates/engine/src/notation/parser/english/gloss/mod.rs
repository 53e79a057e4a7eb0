//! Clauses that say what a name of the statement means: "where F = A000045".
//!
//! ```text
//! gloss      = name ["(" letters ")"] ("is" | "=" | "given by" | ...) meaning
//! ```
//!
//! Words are passed over only where they cannot change a term: they describe an A-number, or they
//! restate what is already said. The user is told of each.

mod entry;
mod subject;

use arith::error::Result;

use self::subject::Subject;
use super::noun::Place;
use crate::library::{constant_named, functions_named};
use crate::notation::ast::{Definition, Expr};
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};
use crate::notation::{is_oeis_id, is_word};

impl Parser {
    /// Takes a clause that says what a name of the statement means, unless it is an ordinary equation.
    pub fn gloss(&mut self) -> Result<bool> {
        let Some(subject) = self.subject_at(0, true) else { return Ok(false) };
        let (start, mut end) = (self.at, self.gloss_length(subject.meaning));
        // The cases of an entry's own rule belong to the gloss.
        if subject.name.is_oeis_id()
            && self.reach(end, "?, otherwise").is_some()
            && self.level(0).take(end).any(|(_, it)| it.is("if"))
            && !self.tokens[..start].iter().any(|it| it.is("if"))
        {
            end = self.gloss_length(end + 2);
        }
        // A case that follows would go to another rule, and a bracket may never be closed.
        let has_case = self.reach(end, "if|for").is_some() && !subject.name.is_oeis_id()
            || self.reach(end, "?, otherwise").is_some();
        let changes = (subject.meaning..end).any(|at| {
            self.reach(at, "twice|half|doubled|halved|shifted|negated").is_some()
                || self.reach(at, ", plus|minus|times|divided|mod|squared").is_some()
        });
        let is_used_otherwise =
            self.reach(subject.meaning, "taken|read|reduced|used|considered|written").is_some();
        if has_case || is_used_otherwise || start + end >= self.tokens.len() {
            return Ok(false);
        }
        let name = &*subject.name.text;
        if subject.name.is_oeis_id() {
            // "A000045(k) is odd" and "A000045(k) = 2" are conditions.
            let is_claim = !subject.parameters.is_empty()
                && (self.is_kind(subject.meaning) && end <= subject.meaning + 2
                    || self
                        .reach(subject.meaning, "not|divisible|congruent|in|less|greater")
                        .is_some()
                    || self.reach(subject.meaning, "a|an").is_some() && end <= subject.meaning + 2
                    || (subject.meaning..end).all(|at| self.ahead(at).kind != TokenKind::Word));
            if is_claim || changes && (subject.meaning..end).any(|at| self.ahead(at).is(",")) {
                return Ok(false);
            }
            // Its own rules, as in "is multiplicative with a(p) = 1, a(2) = 0", may go on past a comma.
            let has_rules = self.tokens[start..start + end]
                .iter()
                .any(|it| it.is("multiplicative") || it.is("additive"));
            let has_term = (0..end).any(|at| self.reach(at, "a ( n").is_some());
            if has_term && !has_rules || has_rules && self.reach(end, "?, ?and a (").is_some() {
                return Ok(false);
            }
            self.note_gloss(start..start + end);
            self.at += end;
            return Ok(true);
        }
        let entry =
            subject.entry.clone().or_else(|| self.same_entry(&subject, end)).filter(|_| !changes);
        let is_entry = |doc: &str| entry.as_ref().is_some_and(|it| doc.contains(&it.text));
        let is_built_in = constant_named(name).is_some_and(|it| is_entry(it.wording().doc))
            || functions_named(name).iter().any(|it| {
                is_entry(it.wording().doc) && (name.len() > 1 || self.arities(name) == [1])
            });
        if self.is_equation(&subject, end) || self.is_rule(&subject)? {
            return Ok(false);
        }
        let is_described =
            self.description_length(self.reach(subject.meaning, "?the").unwrap_or_default()) > 0
                && self.level(subject.meaning).take(6).any(|(_, it)| it.is("function"));
        let is_table = subject.parameters.is_empty() && self.arities(name) == [2];
        let is_settled = is_built_in || (is_described || is_table) && entry.is_some();
        let defined =
            if is_settled { None } else { self.attempt(|parser| parser.defined(&subject, end))? };
        let definitions = match defined {
            Some(definitions) => definitions,
            None if is_built_in => Vec::new(),

            None if let Some(entry) =
                entry.filter(|_| !self.arities(name).is_empty()).filter(|_| {
                    !self.additions.helpers.iter().any(|it| it.left.callee() == Some(name))
                }) =>
            {
                self.aliases(name, &entry)
            }
            None => return Ok(false),
        };
        if self.at == start {
            self.note_gloss(start + subject.meaning..start + end);
        }
        self.at = start + end;
        self.additions.helpers.extend(definitions);
        Ok(true)
    }

    /// Whether it is `f(n) = E` with E a formula in symbols, which is no gloss.
    fn is_equation(&self, subject: &Subject, end: usize) -> bool {
        let meaning = &self.tokens[self.at + subject.meaning..self.at + end];
        let is_bare_entry = |(at, token): (usize, &Token)| {
            token.is_oeis_id() && !meaning.get(at + 1).is_some_and(|it| it.is("("))
        };
        let has_words = (subject.meaning..end).any(|at| {
            self.is_phrase(at)
                || self.sees_at(at, ".. )")
                || self.ahead(at).is_any(&["is", "of", "g.f.", "o.g.f.", "e.g.f."])
        });
        self.ahead(subject.meaning.saturating_sub(1)).is_any(&["=", "is"])
            && !self.peek().is("let")
            && subject.entry.is_none()
            && !has_words
            && !meaning.iter().enumerate().any(is_bare_entry)
            && (!subject.parameters.is_empty() || !self.ahead(1).is("("))
    }

    /// Whether it is a rule for a helper, whose words are all phrases.
    fn is_rule(&mut self, subject: &Subject) -> Result<bool> {
        let (start, name) = (self.at, &*subject.name.text);
        let mut is_rule = false;
        self.attempt(|parser| {
            parser.at += subject.meaning - 1;
            let mut sides = Vec::new();
            while sides.is_empty() && parser.say("is") || parser.say("=") {
                sides.push(parser.termwise(false, Self::number)?);
            }
            let is_known = |side: &Expr| {
                let is_itself = is_own_call(side, name, &subject.parameters);
                !is_itself
                    && side.free_names().iter().all(|it| {
                        !is_oeis_id(it)
                            && (!is_word(it)
                                || constant_named(it).is_some()
                                || parser.helpers.contains_key(*it))
                    })
            };
            let is_restated = parser.hears(", the")
                || parser.sees(",") && parser.ahead(1).is_oeis_id() && !parser.ahead(2).is("(");
            is_rule = !sides.is_empty()
                && sides.iter().all(is_known)
                && !is_restated
                && (parser.sees_end_of_claim() || parser.sees_any(&["if", "when"]));
            // This was only a look ahead.
            parser.at = start;
            parser.require(false, "a gloss")
        })?;
        Ok(is_rule && !subject.parameters.is_empty() && subject.entry.is_none())
    }

    /// The meaning as a formula, or as a class, whose members the name then lists.
    fn defined(&mut self, subject: &Subject, end: usize) -> Result<Vec<Definition>> {
        let (stop, name) = (self.at + end, &*subject.name.text);
        self.at += subject.meaning;
        let is_formula = self.previous().is("=") && !self.is_phrase(0);
        let parameters = match &subject.parameters[..] {
            [] if (0..end - subject.meaning).any(|at| self.reach(at, "of n").is_some()) => {
                vec![Expr::named("n", subject.name.span)]
            }
            [] => vec![self.fresh("k")],
            given => given.to_vec(),
        };
        let value = self.up_to(Some(stop - self.at), |parser| {
            let value = match &parameters[..] {
                [only] => parser.attempt(|it| it.function_of(only))?,
                _ => None,
            };
            let value = value.map_or_else(|| parser.about(&parameters[0], Self::number), Ok)?;
            parser.remark();
            // What follows says the same again.
            let is_restated = (parser.sees_any(&["=", "is"]) || parser.sees("are") && is_formula)
                && !parser.ahead(1).is("not")
                || parser.hears("?,") && parser.ahead(usize::from(parser.sees(","))).is_oeis_id()
                || parser.hears(", the");
            parser.require(parser.at == stop || is_restated, "the end of the clause")?;
            parser.note_gloss(parser.at..stop);
            Ok(value)
        })?;
        let is_unknown = |it: &&str| is_word(it) && constant_named(it).is_none() || is_oeis_id(it);
        let is_function = parameters.iter().any(|it| value.mentions(it.name().unwrap_or_default()));
        let is_among =
            value.claims().next().is_some() && !value.free_names().iter().any(|it| is_word(it));
        self.require(
            is_function && (is_among || !value.free_names().iter().any(is_unknown)),
            "a function",
        )?;
        let left = Expr::call(name, parameters).spanning(subject.name.span);
        let is_itself = is_own_call(&value, name, left.arguments());
        Ok(Vec::from_iter((!is_itself).then(|| Definition::plain(left, value))))
    }

    /// "the sum of divisors function" or "the Fibonacci numbers", at `index`.
    fn function_of(&mut self, index: &Expr) -> Result<Expr> {
        if let Some(item) = self.attempt(|parser| parser.endless_list(index))? {
            return Ok(item);
        }
        let is_bracketed = self.say("(");
        self.say("the");
        let value = match self.attempt(|parser| parser.about(index, Self::attribute))? {
            Some(value) => self.demand_if(!self.sees_end_of_claim(), "function").map(|()| value)?,
            None => {
                self.require(!self.peek().is_oeis_id(), "a noun")?;
                self.at += usize::from(self.sees_article());
                let class = self.class(Place::Inner)?;
                // "F(n) is a Fibonacci number", but not "f(n) is a prime".
                let is_named = class.plain_listing().is_some_and(|it| it.is_preferred);
                self.require((class.is_plural || is_named) && !class.is_finite(), "a plural")?;
                self.nth(&class, index)?
            }
        };
        self.demand_if(is_bracketed, ")").map(|()| value)
    }
}

/// Whether `value` only calls `name` again, perhaps by another of its names.
fn is_own_call(value: &Expr, name: &str, parameters: &[Expr]) -> bool {
    let is_same = |it: &str| {
        it == name
            || !functions_named(it).is_empty() && functions_named(it) == functions_named(name)
    };
    value.arguments() == parameters && value.callee().is_some_and(is_same)
}
