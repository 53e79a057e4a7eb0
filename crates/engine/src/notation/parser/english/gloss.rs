//! Clauses that say what a name of the statement means: "where F = A000045".
//!
//! ```text
//! gloss      = name ["(" letters ")"] ("is" | "=" | "given by" | ...) meaning
//! ```
//!
//! Words are passed over only where they cannot change a term: they describe an A-number, or they
//! restate what is already said. The user is told of each.

use arith::error::Result;

use super::noun::Place;
use crate::library::{constant_named, functions_named};
use crate::notation::abridge::MOST_TOKENS;
use crate::notation::ast::{Definition, Expr, Guard, Part, Relation};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};
use crate::notation::{is_oeis_id, is_word};

const VERBS: [&str; 6] = [
    "?is|are ?as given|defined ?as by|in",
    "?is|are as in",
    "is|are|be|being|denotes|denote|gives|=|counts",
    "the",
    "g.f.|o.g.f.|e.g.f.",
    "from|of|in",
];

/// Before an A-number in a gloss, these say that the name is that entry and nothing made from it.
const BEFORE_SAME: [&str; 6] = ["(", ",", "=", "is", "are", ":"];

/// What a gloss is about.
struct Subject {
    name: Token,
    parameters: Vec<Expr>,
    /// As in `d(n) (A000005) is ...`.
    entry: Option<Token>,
    /// How far ahead its meaning starts.
    meaning: usize,
}

impl Parser {
    /// Whether the name at `at` is glossed as a sequence, as in "where s = A000045".
    pub fn names_sequence(&self, at: usize) -> bool {
        let rest =
            || self.tokens[at + 1..].iter().take(16).take_while(|it| !it.is_any(&[",", ";"]));
        let is_bare_entry = rest().zip(rest().skip(1).map(Some).chain([None])).any(|(it, next)| {
            it.is_oeis_id() && next.is_none_or(|next| !next.is("(") || next.follows_space)
        });
        let is_class = matches!(&self.tokens[at + 1..], [sign, opening, word, next, ..] if sign.is("=") && opening.is("(") && word.kind == TokenKind::Word && word.text.len() > 2 && !next.is("("))
            || self.tokens[at + 1].is("=")
                && self.tokens[at + 2..]
                    .iter()
                    .take_while(|it| !it.is("="))
                    .skip_while(|it| !it.is(".."))
                    .nth(1)
                    .is_some_and(|it| it.is(")"));
        at > 0
            && self.tokens[at - 1].is_any(&["where", "and", ",", "with", "array"])
            && self.tokens[at + 1].is_any(&["=", "is", "given", "as"])
            && (is_bare_entry || is_class)
    }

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
        if has_case || start + end >= self.tokens.len() {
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
        let is_settled = is_built_in || is_described && entry.is_some();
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

    /// Whether a clause comes next that can only say what a function is.
    pub fn sees_gloss(&self) -> bool {
        let subject = self.subject_at(0, true).filter(|it| {
            it.parameters.is_empty()
                && (it.name.text.len() > 1
                    || self.ahead(it.meaning).is_oeis_id() && !self.ahead(it.meaning + 1).is("("))
        });
        subject.is_some_and(|it| {
            !self.ahead(it.meaning - 1).is_any(&["in", "of"])
                && (it.name.is_oeis_id()
                    || it.name.is_letter()
                    || !functions_named(&it.name.text).is_empty())
        })
    }

    /// The subject and the verb of a gloss, if they start `distance` ahead.
    fn subject_at(&self, mut distance: usize, needs_use: bool) -> Option<Subject> {
        distance = self
            .reach(distance, "?let ?the ?array|triangle|sequence|function")
            .filter(|_| self.tokens.len() <= MOST_TOKENS)?;
        // "the Fibonacci numbers F = A000045".
        let is_noun = |&at: &usize| {
            self.reach(at, "function|numbers|sequence").is_some()
                && self.ahead(at + 2).is("=")
                && self.ahead(at + 3).is_oeis_id()
        };
        let mut words = (distance..distance + 5).take_while(|&at| {
            self.ahead(at).kind == TokenKind::Word && !self.ahead(at).is_keyword()
                || self.ahead(at).is("'")
        });
        distance = words.find(is_noun).map_or(distance, |noun| noun + 1);
        let (start, name) = (distance, self.ahead(distance).clone());
        let is_constant =
            constant_named(&name.text).is_some() && self.ahead(start + 2).is_oeis_id();
        let is_used = || {
            let is_use = |it: &[Token]| {
                it[0].text == name.text && (it[1].is("(") || name.is_oeis_id() || is_constant)
            };
            let others = self.tokens.windows(2).filter(|it| it[0].span != name.span);
            others
                .filter(|it| is_use(it))
                .any(|it| it[0].span.start < name.span.start || !name.is_oeis_id())
        };
        if name.kind != TokenKind::Word
            || name.is_keyword()
            || name.is("a")
            || needs_use && !is_used()
        {
            return None;
        }
        let mut parameters = Vec::new();
        distance += 1;
        if self.ahead(distance).is("(") && !self.ahead(distance).follows_space {
            for (_, token, _) in
                self.depths(distance + 1).filter(|(_, it, _)| !it.is_any(&[",", "."]))
            {
                let is_own_rule = name.is_oeis_id() && start == 0 && self.previous().is("where");
                parameters.push(
                    (token.is_letter() || is_own_rule)
                        .then(|| Expr::named(&token.text, token.span))?,
                );
            }
            distance = self.past_brackets(distance);
        }
        let has_entry = self.reach(distance, "(").is_some()
            && self.ahead(distance + 1).is_oeis_id()
            && self.ahead(distance + 2).is(")");
        let entry = has_entry.then(|| self.ahead(distance + 1).clone());
        distance += 3 * usize::from(has_entry);
        let (verb, end) =
            VERBS.iter().find_map(|verb| Some((verb, self.reach(distance, verb)?)))?;
        let is_verbless = verb.starts_with("the") || verb.starts_with("g.f.");
        // Another letter "as defined in" an entry may be any function of that entry's text.
        let is_table =
            name.is("T") || self.ahead(start.saturating_sub(1)).is_any(&["array", "triangle"]);
        if verb.contains("given|defined") && !is_table && !self.ahead(end - 1).is("by")
            || verb.ends_with("as in") && !is_table
        {
            return None;
        }
        let is_fit = !verb.starts_with("from")
            || self.ahead(end).is_oeis_id()
                && self.tokens.windows(2).any(|it| it[0].text == name.text && it[1].is("("));
        is_fit.then_some(Subject {
            name,
            parameters,
            entry,
            meaning: if is_verbless { distance } else { end },
        })
    }

    /// How far ahead the next clause starts.
    fn gloss_length(&self, meaning: usize) -> usize {
        let starts_clause = |at: usize| {
            let at = self.reach(at, "?, ?and").unwrap_or(at);
            let (first, second) = (self.ahead(at), self.ahead(at + 1));
            let is_rule = first.is_letter()
                && second.is("(")
                && self.ahead(self.past_brackets(at + 1)).is("=");
            let is_range =
                first.kind != TokenKind::Symbol && second.is_comparison() && !first.is_oeis_id();
            is_rule
                || is_range
                || self.subject_at(at, true).is_some_and(|it| {
                    !self.ahead(it.meaning.saturating_sub(1)).is_any(&["of", "in", "from"])
                })
                || first.is_any(&[
                    "for",
                    "if",
                    "where",
                    "with",
                    "read",
                    "starting",
                    "then",
                    "otherwise",
                ])
        };
        let ends = |&(at, token): &(usize, &Token)| {
            token.kind == TokenKind::End
                || token.is(";")
                || token.is(".")
                    && !self.ahead(at - 1).is("cf")
                    && !self.ahead(at + 1).is("e")
                    && !self.ahead(at - 1).is("e")
                || token.is(".") && self.ahead(at + 1).kind == TokenKind::End
                || token.is_any(&[",", "and"]) && starts_clause(at)
                || token.is_any(&["for", "if"]) && self.ahead(at + 2).is_comparison()
        };
        let rest = self.level(meaning).find(ends).map(|(at, _)| at);
        rest.unwrap_or_else(|| self.depths(meaning).last().map_or(meaning, |(at, ..)| at + 1))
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
                let is_itself = side.arguments() == subject.parameters
                    && side.callee().is_some_and(|it| {
                        it == name
                            || !functions_named(it).is_empty()
                                && functions_named(it) == functions_named(name)
                    });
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
            let is_restated = parser.sees_any(&["=", "is"]) && !parser.sees("is not")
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
        let is_itself = value.arguments() == left.arguments()
            && value.callee().is_some_and(|it| {
                it == name
                    || !functions_named(it).is_empty()
                        && functions_named(it) == functions_named(name)
            });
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

    /// The entry that the gloss says the name is: "F(n) is the n-th Lucas number (A000032)".
    fn same_entry(&self, subject: &Subject, end: usize) -> Option<Token> {
        let mut entries = (subject.meaning..end).filter(|&at| self.ahead(at).is_oeis_id());
        let at = entries.next()?;
        let (before, entry) = (self.ahead(at - 1), self.ahead(at));
        let words = Vec::from_iter((subject.meaning..at).map(|it| self.ahead(it)));
        let is_table =
            words.iter().any(|it| it.is_any(&["array", "triangle", "table", "sequence"]))
                && words.iter().all(|it| {
                    it.is_any(&[
                        "the",
                        "array",
                        "triangle",
                        "triangular",
                        "table",
                        "sequence",
                        "defined",
                        "given",
                        "in",
                        "by",
                        "as",
                        "at",
                    ])
                });
        let is_apposed = before.is_any(&["numbers", "number", "function", "sequence"])
            && !words.iter().any(|it| it.is("of"));
        let is_same = at == subject.meaning
            || before.is_any(&BEFORE_SAME) && (!before.is("(") || before.follows_space)
            || is_table
            || is_apposed;
        let mut after = at + 1;
        if self.ahead(after).is("(") && !self.ahead(after).follows_space {
            let arguments =
                self.depths(after + 1).map(|(_, it, _)| it).filter(|it| !it.is_any(&[",", "."]));
            let is_in_step =
                arguments.map(|it| Some(&*it.text)).eq(subject.parameters.iter().map(Expr::name));
            after = is_in_step.then(|| self.past_brackets(after))?;
        }
        let next = self.ahead(after);
        let is_alone = after == end
            || next.is_any(&[")", "=", "is", "are", ",", "gives"])
            || self.is_remark(after);
        let is_series = words.iter().any(|it| it.text.ends_with("g.f.") || it.is("generating"));
        // "the odd part of the n-th prime (A000040)" cites only the last noun.
        let is_nested = before.is("(")
            && words.windows(2).any(|it| it[0].is_any(&["of", "in"]) && it[1].is("the"));
        let is_derived = words.last().is_some_and(|_| {
            words.iter().any(|it| it.is_any(&["sums", "differences", "transform"]))
                && !words.iter().any(|it| it.is("of"))
        });
        // "the number of partitions of 2n (A000041)" is that entry at another index.
        let is_shifted = words.windows(2).any(|it| {
            let is_index =
                |token: &Token| subject.parameters.iter().any(|it| it.name() == Some(&token.text));
            is_index(it[1]) && (it[0].kind == TokenKind::Number || it[0].is_any(&["*", "^"]))
                || is_index(it[0]) && it[1].is_any(&["+", "^", "!"])
        }) && before.is("(");
        (is_same
            && !is_derived
            && !is_shifted
            && is_alone
            && !is_series
            && !is_nested
            && entries.all(|it| it > after))
        .then(|| entry.clone())
    }

    /// Helpers that pass each call of `name` on to the entry.
    fn aliases(&mut self, name: &str, entry: &Token) -> Vec<Definition> {
        let alias = |arity: usize| {
            let parameters =
                Vec::from_iter(["n", "k"].iter().take(arity).map(|it| Expr::named(it, entry.span)));
            // A triangle whose rows are read past their end is likely not the one that its entry lists.
            let guard = <[Expr; 2]>::try_from(parameters.clone()).ok().map(|[n, k]| {
                let past = offsets::past_row(Expr::named(&entry.text, entry.span), n, k);
                Guard::case(past.related(Relation::AtMost, Expr::number(0, entry.span)))
            });
            let rule = Definition::plain(
                Expr::call(name, parameters.clone()),
                Expr::call(&entry.text, parameters),
            );
            Definition { guards: Vec::from_iter(guard), ..rule }
        };
        self.arities(name).into_iter().map(alias).collect()
    }

    /// The numbers of arguments, 1 or 2, that the statement calls `name` with.
    fn arities(&mut self, name: &str) -> Vec<usize> {
        let (start, mut arities) = (self.at, Vec::new());
        for at in 0..self.tokens.len() {
            self.at = at;
            if self.peek().text == name && self.ahead(1).is("(") && !self.ahead(2).is(")") {
                arities.push(1 + usize::from(self.sees_two_arguments(1)));
            }
        }
        self.at = start;
        arities.sort_unstable();
        arities.dedup();
        arities
    }

    /// A phrase calls built-in functions, and a helper of the same name would take their place.
    pub fn refuse_captured(&self, roots: Vec<Part<'_>>, definitions: &[Definition]) -> Result<()> {
        let is_defined = |name: &&str| definitions.iter().any(|it| it.left.callee() == Some(name));
        for call in roots.into_iter().flat_map(Part::exprs) {
            let Some(name) = call
                .callee()
                .filter(is_defined)
                .filter(|it| it.len() > 1 && !functions_named(it).is_empty())
            else {
                continue;
            };
            let written = self
                .tokens
                .iter()
                .filter(|it| (call.span.start..call.span.end).contains(&it.span.start));
            let mut words = written.filter(|it| it.kind == TokenKind::Word).peekable();
            if words.peek().is_some_and(|it| it.text != name)
                && words.any(|it| it.is("of") || super::is_english_word(it))
            {
                let message = format!(
                    "this phrase needs the built-in `{name}`, which the statement defines anew"
                );
                return Err(call.span.error(message).with_help("give the helper another name"));
            }
        }
        Ok(())
    }
}
