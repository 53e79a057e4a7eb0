//! A gloss that makes a name stand for an entry: "where F(n) is the n-th Lucas number (A000032)".

use super::subject::Subject;
use crate::notation::ast::{Definition, Expr, Guard, Relation};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

/// Before an A-number in a gloss, these say that the name is that entry and nothing made from it.
const BEFORE_SAME: [&str; 6] = ["(", ",", "=", "is", "are", ":"];

impl Parser {
    /// The entry that the gloss says the name is: "F(n) is the n-th Lucas number (A000032)".
    pub(super) fn same_entry(&self, subject: &Subject, end: usize) -> Option<Token> {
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
                arguments.map(|it| Some(&*it.text)).eq(subject.parameters.iter().map(Expr::name))
                    || subject.parameters.is_empty()
                        && at > subject.meaning
                        && self.sees_at(after, "( n )");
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
    pub(super) fn aliases(&mut self, name: &str, entry: &Token) -> Vec<Definition> {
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
    pub(super) fn arities(&mut self, name: &str) -> Vec<usize> {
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
}
