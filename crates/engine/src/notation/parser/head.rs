//! The opening words of a statement, which say what kind it is.

use arith::error::Result;

use super::Parser;
use super::attach::{Attached, Clause, Link, attach};
use super::english::is_of_prelude_kind;
use super::fold::unclear_end;
use super::ranges::SUCH_THAT;
use super::set::{implied_set, refuse_endless_tests};
use crate::notation::ast::{Expr, Head, Part, Syntax};
use crate::notation::{is_oeis_id, offsets};

/// Gives `None` if the statement is of another kind.
type HeadParser = fn(&mut Parser) -> Result<Option<Head>>;

/// Each with the words that it needs, once it has taken any.
const HEADS: [(HeadParser, &str); 7] = [
    (Parser::constant, "`continued fraction`"),
    (Parser::series, "`g.f.`"),
    (Parser::table, "`triangle` or `array`"),
    (Parser::greedy, "`lexicographically earliest`"),
    (Parser::multiplicative, "`multiplicative` or `additive`"),
    (Parser::derived, "a transform"),
    (Parser::set, "`numbers`"),
];

impl Parser {
    pub fn statement(mut self) -> Result<Syntax> {
        self.head_and_clauses().map_err(|error| {
            // An error with help of its own knows its cause.
            let is_vague = error.help().is_none() && !error.is_limit();
            self.dead_ends.doubt().filter(|_| is_vague).unwrap_or(error)
        })
    }

    fn head_and_clauses(&mut self) -> Result<Syntax> {
        if let Some(syntax) = self.automaton_statement()? {
            return Ok(syntax);
        }
        let is_conjecture = self.eat("conjecture :");
        let start = self.at;
        self.find_factorization()?;
        let (starts_with_phrase, has_english) = (self.is_phrase(0), self.sees_more_than_core());
        let mut head = self.head()?;
        let is_termwise = matches!(head, Head::Formula);
        let mut clauses = self.termwise(is_termwise, |parser| parser.clauses(&mut head))?;
        self.finish_table(&mut head, &mut clauses)?;
        self.apply_families(&mut head, &mut clauses);
        let span = self.since(start);
        let term = Expr::call("a", [Expr::named("n", span)]);
        let is_described = self.additions.terms.is_some();
        if let Some(value) = self.additions.terms.take() {
            clauses.insert(
                0,
                (Link::None, Clause::Equation { left: term.clone(), rest: vec![value] }),
            );
        }
        if let [(_, Clause::Value(value))] = &clauses[..]
            && is_termwise
            && starts_with_phrase
            && (value.free_names().is_empty()
                || offsets::sequence_in_line(value).is_some_and(is_oeis_id))
        {
            return Err(value.span.unread("this phrase gives no sequence of its own"));
        }
        // Words before a rule for a(n) are its title, however they may be read.
        if let [(_, first), (Link::Then | Link::Break, Clause::Equation { left, .. }), ..] =
            &clauses[..]
            && (is_described
                || starts_with_phrase
                    && matches!(first, Clause::Value(value) if self.is_english_value(value)))
            && *left == term
        {
            return Err(span.unread("the statement gives a(n) twice"));
        }
        let implied = matches!(head, Head::Formula).then_some(term);
        let Attached { mut definitions, mut loose, .. } =
            attach(clauses, implied, matches!(head, Head::Greedy { .. } | Head::Set(_)))?;
        super::series_helpers::hand_on_variables(&mut head, &mut definitions);
        definitions.append(&mut self.reals.helpers);
        if is_termwise
            && definitions.is_empty()
            && let Some(set) = implied_set(&loose, starts_with_phrase)
        {
            (head, loose) = (set, Vec::new());
        }
        let mut syntax =
            Syntax { definitions, guards: loose, is_conjecture, ..Syntax::of_head(head, span) };
        self.quantify_prime_letter(&mut syntax)?;
        let additions = std::mem::take(&mut self.additions);
        syntax.is_worded = has_english || additions.has_phrases() || has_prelude_kind(&syntax);
        if let Some(span) = additions.unclear_end.filter(|_| syntax.is_worded) {
            return Err(unclear_end(span));
        }
        syntax.adopt(additions.helpers, &additions.sequences)?;
        refuse_endless_tests(&syntax)?;
        self.refuse_captured(syntax.roots(), &syntax.definitions)?;
        let mut tables = self.cited_tables();
        // A gloss may have given a table another name.
        let calls =
            syntax.roots().into_iter().flat_map(Part::exprs).filter(|it| it.arguments().len() == 2);
        tables.extend(calls.filter_map(Expr::callee).filter(|it| is_oeis_id(it)).map(String::from));
        let (conventions, dead_ends) =
            (std::mem::take(&mut self.conventions), std::mem::take(&mut self.dead_ends));
        Ok(Syntax { tables, glosses: additions.glosses, conventions, dead_ends, ..syntax })
    }

    fn head(&mut self) -> Result<Head> {
        let start = self.at;
        if self.sees_slice() || self.sees_matrix_phrase() {
            return Ok(Head::Formula);
        }
        self.eat("the");
        let first_word = self.at;
        for (parse, expected) in HEADS {
            match parse(self)? {
                Some(head) => return Ok(head),
                None => self.give_up(first_word, expected),
            }
        }
        // `T(n,k) = ...` needs no heading.
        if self.sees_rule_for_cells() {
            let is_square = self.sees_table_of_arrays();
            return Ok(if is_square { Head::Array(None) } else { Head::Triangle });
        }
        self.at = start;
        Ok(Head::Formula)
    }

    /// Skips the `A(x)`, `T(n,k)` or `T` that only names the series or table, if a follower comes next.
    pub(super) fn skip_declaration(&mut self, followers: &[&str]) {
        let start = self.at;
        if self.peek().is_letter() {
            self.at += if self.ahead(1).is("(") { self.past_brackets(1) } else { 1 };
            self.at = self.at.min(self.tokens.len() - 1);
        }
        if !self.sees_any(followers) {
            self.at = start;
        }
    }

    pub(super) fn sides(&mut self) -> Result<Vec<Expr>> {
        let mut sides = vec![self.number()?];
        while self.eat("=") {
            sides.push(self.number()?);
        }
        Ok(sides)
    }

    fn greedy(&mut self) -> Result<Option<Head>> {
        if !self.eat_any(&[
            "lexicographically earliest",
            "lexicographically first",
            "lexicographically least",
        ]) {
            return Ok(None);
        }
        self.eat("infinite");
        let is_permutation = self.say("permutation of ?the");
        if !is_permutation {
            self.expect("sequence of")?;
        }
        let distinct = is_permutation || self.eat("distinct");
        let least = self
            .choose(&[("positive", 1), ("natural", 1), ("nonnegative", 0)])
            .ok_or_else(|| self.expected("`positive` or `nonnegative`"))?;
        if !self.eat_any(&["integers", "numbers", "terms"]) || !self.eat_any(&SUCH_THAT) {
            return Err(self.expected("`integers such that`"));
        }
        Ok(Some(Head::Greedy { distinct, least, condition: self.condition()? }))
    }

    fn multiplicative(&mut self) -> Result<Option<Head>> {
        self.say("a ( n ) is");
        let completely = self.eat_any(&["completely", "totally", "fully"]);
        let Some(is_additive) = self.choose(&[("multiplicative", false), ("additive", true)])
        else {
            return Ok(None);
        };
        if self.hears("order|inverse|persistence|digital") {
            return Ok(None);
        }
        self.eat_any(&["function", "sequence"]);
        self.skip_declaration(&["with", "defined"]);
        self.say("defined by");
        Ok(Some(Head::Multiplicative { completely, is_additive }))
    }
}

fn has_prelude_kind(syntax: &Syntax) -> bool {
    let Head::Set(set) = &syntax.head else { return false };
    set.range.iter().chain(&set.conditions).any(is_of_prelude_kind)
}
