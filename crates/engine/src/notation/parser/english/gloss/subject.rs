//! Where a gloss starts and ends, and which name it is about.

use super::super::verb::VERBS as CONDITIONS;
use crate::library::{constant_named, functions_named};
use crate::notation::abridge::MOST_TOKENS;
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

const VERBS: [&str; 6] = [
    "?is|are ?as given|defined ?as by|in",
    "?is|are as in",
    "is|are|be|being|denotes|denote|gives|=|counts",
    "the",
    "g.f.|o.g.f.|e.g.f.",
    "from|of|in",
];

/// What a gloss is about.
pub(super) struct Subject {
    pub name: Token,
    pub parameters: Vec<Expr>,
    /// As in `d(n) (A000005) is ...`.
    pub entry: Option<Token>,
    /// How far ahead its meaning starts.
    pub meaning: usize,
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
    pub(super) fn subject_at(&self, mut distance: usize, needs_use: bool) -> Option<Subject> {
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
        let own = (name.is_oeis_id() && self.is_own_verb(distance)).then_some((&"", distance + 1));
        let (verb, end) =
            VERBS.iter().find_map(|verb| Some((verb, self.reach(distance, verb)?))).or(own)?;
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

    /// The "shifts" of "A003961 shifts the prime factorization", which no condition has.
    fn is_own_verb(&self, distance: usize) -> bool {
        let (verb, object) = (self.ahead(distance), self.ahead(distance + 1));
        verb.kind == TokenKind::Word
            && verb.text.ends_with('s')
            && !verb.is_keyword()
            && !self.is_english(distance)
            && self.reach(distance, CONDITIONS).is_none()
            && object.is_any(&["the", "it", "each", "every", "all"])
    }

    /// How far ahead the next clause starts.
    pub(super) fn gloss_length(&self, meaning: usize) -> usize {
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
}
