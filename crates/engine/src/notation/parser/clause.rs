//! The clauses after a statement's head, and the words that link them.

use arith::error::{Error, Result};
use terms::text::quoted;

use super::attach::{Clause, Link};
use super::condition::Setting;
use super::fragment::Fragment;
use super::{Parser, is_word};
use crate::library::constant_named;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Head, List};
use crate::notation::token::{Token, TokenKind};

const LINKS: [(&str, Link); 17] = [
    (",", Link::Comma),
    ("starting with", Link::Comma),
    ("starting at", Link::Comma),
    ("starting from", Link::Comma),
    ("starting", Link::Comma),
    ("with", Link::Comma),
    ("where", Link::Comma),
    ("or", Link::Comma),
    ("and", Link::Comma),
    (";", Link::Break),
    (".", Link::Break),
    ("otherwise", Link::Break),
    ("else", Link::Break),
    ("thereafter", Link::Break),
    ("in which", Link::Comma),
    ("then", Link::Then),
    (":", Link::Then),
];

impl Parser {
    /// To the end of the statement. Remarks such as "read by rows" change the head.
    pub(super) fn clauses(&mut self, head: &mut Head) -> Result<Vec<(Link, Clause)>> {
        let (mut clauses, mut asides) = (Vec::new(), 0);
        let mut may_start = matches!(
            head,
            Head::Formula | Head::Multiplicative { .. } | Head::Triangle | Head::Array(_)
        );
        may_start &= self.additions.terms.is_none();
        may_start |= self.previous().is("of") && self.sees_at(1, "(") && self.sees_at(4, "=");
        let (mut link, mut may_define) = (Link::None, !matches!(head, Head::Set(_)));
        loop {
            may_define |= self.sees_any(&["where", ";"]);
            self.refuse_thousands()?;
            let may_gloss = may_start
                && (!clauses.is_empty() || !matches!(head, Head::Formula) || self.sees("let"))
                && !self.sees_own_cell(head);
            if self.order_of_powers()
                || super::table::is_table(head) && self.further_case(&mut clauses)?
                || self.side_words(head, &mut clauses)?
            {
                continue;
            } else if self.skip_factorization() || self.skip_opening() {
                link = link.max(Link::Comma);
            } else if let Some(next) = self.choose(&LINKS) {
                link = link.max(next);
            } else if may_gloss && (self.inner_statement()? || self.gloss()?) {
                may_start = false;
                continue;
            } else if self.sees_aside() {
                self.take();
                asides += 1;
            } else if asides > 0 && self.eat(")") {
                asides -= 1;
            } else if let Some(next) = self.table_or_series_part(head, &mut clauses, link)? {
                link = next;
                if link == Link::None {
                    may_start = false;
                    continue;
                }
            } else if self.peek().kind == TokenKind::End {
                return if asides == 0 { Ok(clauses) } else { Err(self.expected("`)`")) };
            } else if may_start
                || self.sees_any(&["for", "if", "when"])
                || self.sees_unannounced_clause()
            {
                let follows_words = matches!(clauses.last(), Some((_, Clause::Value(last))) if self.is_english_value(last));
                let starts_with_the =
                    self.sees("the") && !matches!(clauses.last(), Some((_, Clause::Guard { .. })));
                let (word_before, clause) = (self.previous().clone(), self.clause(may_define)?);
                if let (Some((_, Clause::Guard { .. })), Clause::Value(value)) =
                    (clauses.last(), &clause)
                {
                    self.refuse_stray_number(&word_before, value)?;
                }
                if let (Some(_), Clause::Value(value), Head::Formula | Head::Triangle) =
                    (clauses.last(), &clause, &*head)
                {
                    self.refuse_number_after_objects(&word_before, value)?;
                }
                if let (Some(_), Clause::Value(value), true) = (
                    clauses.last(),
                    &clause,
                    (starts_with_the && word_before.is(",")
                        || follows_words && word_before.is_any(&["or", "and"]))
                        && !self.hears("?, if|otherwise|else|when|for"),
                ) {
                    return Err(value
                        .span
                        .unread("this may explain what stands before it, or be another case"));
                }
                clauses.push((link, clause));
                (link, may_start) = (Link::None, false);
                continue;
            } else {
                return Err(self.stray_word(clauses.last()));
            }
            may_start = true;
        }
    }

    /// The error for what comes next. In "Lovely numbers", the word before it is at fault.
    fn stray_word(&self, last: Option<&(Link, Clause)>) -> Error {
        let is_unknown = |name: &&str| {
            is_word(name)
                && name.len() > 3
                && constant_named(name).is_none()
                && !self.helpers.contains_key(*name)
        };
        let unknown = match last {
            Some((_, Clause::Value(value))) => {
                value.exprs().find(|part| part.name().filter(is_unknown).is_some())
            }
            _ => None,
        };
        match (self.furthest_error(self.peek().span), unknown) {
            (None, Some(word)) => {
                self.dead_ends.starting_at(word.span.start).unwrap_or_else(|| {
                    word.span.unread(format!(
                        "the word {} is not understood",
                        quoted(word.name().unwrap_or_default())
                    ))
                })
            }
            _ => self.expected("an operator or the end of the clause"),
        }
    }

    /// After a guard, a number with no condition of its own is more likely a part of that guard, as
    /// in `if n > 3 or 4`, than the value for all other cases.
    fn refuse_stray_number(&self, word_before: &Token, value: &Expr) -> Result<()> {
        let after_comma = usize::from(self.sees(","));
        let has_case = self.sees_aside()
            || self.ahead(after_comma).is_any(&[
                "if",
                "for",
                "when",
                "otherwise",
                "else",
                "thereafter",
            ]);
        let is_last = self.ends_at(0);
        let is_joined = word_before.is_any(&["or", "and"]) || word_before.is(",") && !is_last;
        if value.literal().is_none()
            || has_case
            || !is_joined
            || self.sees_any(&["where", ", where"])
        {
            return Ok(());
        }
        Err(value
            .span
            .error("it is not clear whether this number belongs to the condition before it")
            .with_help("write a list like n in {1, 2}, or another case with `otherwise`"))
    }

    /// In "necklaces starting with 1" and "words avoiding 01, 2", the number is no first term.
    fn refuse_number_after_objects(&self, word_before: &Token, value: &Expr) -> Result<()> {
        let is_recurrence = self.tokens.windows(2).skip(1).any(|it| it[0].is("a") && it[1].is("("));
        let is_open = self.additions.has_objects
            && !is_recurrence
            && value.literal().is_some()
            && self.sees_end_of_claim()
            && word_before.is_any(&[",", "starting", "with", "at", "from"])
            && !self.hears("?, if|otherwise|else|when|for");
        if !is_open {
            return Ok(());
        }
        Err(value
            .span
            .error("this number may be about the objects, or be a first term of the sequence")
            .with_help("give a condition such as `whose first part is 1`, or write `a(0) = 1`"))
    }

    /// `seq1 = sequence(STATEMENT)`, if that comes next.
    fn inner_statement(&mut self) -> Result<bool> {
        let is_defined = || {
            self.tokens.windows(5).any(|it| it[0].is("sequence") && it[1].is("(") && it[4].is("="))
        };
        if !self.sees_at(1, "= sequence (") || self.peek().kind != TokenKind::Word || is_defined() {
            return Ok(false);
        }
        let (name, length) = (self.peek().text.clone(), self.past_brackets(3));
        let inner = self.depths(4).map(|(_, token, _)| token).chain(self.tokens.last());
        let mut parser = Self::new(inner.cloned().collect());
        parser.nesting = self.nesting + super::MAX_NESTING / 8;
        let inner = self.nested(|_| parser.statement())?;
        self.additions.sequences.push((name, inner));
        self.at = (self.at + length).min(self.end);
        Ok(true)
    }

    fn clause(&mut self, may_define: bool) -> Result<Clause> {
        self.say("let|define");
        if self.previous().is("or") && self.sees("+") {
            return Err(self.peek().span.unread("it is not clear what this is added to"));
        }
        let is_of_forms = !self.additions.form_letters.is_empty() && !may_define;
        let start = self.at;
        if let Some(is_case) =
            self.choose(&[("if", true), ("when", true), ("for all", false), ("for", false)])
        {
            let condition = match self.sees_adjective() {
                true if is_of_forms => Claim::of(ClaimKind::And(self.variables_of_a_kind()?)),
                true => Claim::of(ClaimKind::And(self.described_range()?.0)),
                false => {
                    self.condition_in(if is_case { Setting::Plain } else { Setting::Range })?
                }
            };
            if condition.bare().is_some() {
                let error = self.furthest_error(condition.span);
                return Err(
                    error.unwrap_or_else(|| condition.span.unread("a condition is expected here"))
                );
            }
            return Ok(Clause::Guard { condition, is_case, is_introduced: true });
        }
        if self.sees("row") && !self.sees_slice() && self.eat("row") {
            let number = self.sum()?.value()?;
            if !self.eat_any(&["lists", "is", "gives", "contains"]) {
                return Err(self.expected("`lists`"));
            }
            let left = Expr::of(ExprKind::List(List::Row { number, table: None }));
            return Ok(Clause::Equation { left, rest: vec![self.range()?.value()?] });
        }
        if self.eat("=") {
            return Ok(Clause::Value(self.number()?));
        }
        if let Some(equation) = self.equation(may_define)? {
            return Ok(equation);
        }
        self.at = start;
        Ok(match self.condition_in(Setting::Range)?.into() {
            Fragment::Value(value) => Clause::Value(value),
            Fragment::Claim(condition) => {
                Clause::Guard { condition, is_case: false, is_introduced: false }
            }
        })
    }

    /// `None` if the text defines nothing. It is then to be read again, as a condition or a value.
    fn equation(&mut self, may_define: bool) -> Result<Option<Clause>> {
        let starts_phrase = self.is_phrase(0);
        let Fragment::Value(left) = self.number_or_claim()? else { return Ok(None) };
        // In "the least divisor of n > 1", the comparison is no verb.
        if starts_phrase && (self.peek().kind == TokenKind::End || self.sees_any(&[".", ";"])) {
            return Ok(Some(Clause::Value(left)));
        }
        // An equation for the terms may have its 0 on either side: `0 = a(n) - 2*a(n-1)`.
        if left.is_literal(0) && may_define && self.eat("=") {
            return Ok(match self.range() {
                Ok(Fragment::Value(sum))
                    if matches!(sum.kind(), ExprKind::Sum(_)) && sum.calls("a") =>
                {
                    Some(Clause::Equation { left: sum, rest: vec![left] })
                }
                _ => None,
            });
        }
        let is_left_side = match left.kind() {
            ExprKind::Name(_) => may_define && self.sees("="),
            ExprKind::Call { .. } => may_define && self.sees_any(&["=", "is", "be"]),
            _ => self.sees("=") && (left.calls("a") || left.calls("A")),
        };
        let mut rest = Vec::new();
        while is_left_side && self.eat_any(&["=", "is", "be"]) {
            // `a(0) = a(1) = ... = a(9)`.
            if self.eat(".. =") {
                let last = self.number()?;
                let given =
                    given_run(rest.last().unwrap_or(&left), &last).filter(|_| rest.len() < 1000);
                rest.extend(given.ok_or_else(|| {
                    last.span.error("the terms that the dots stand for are not clear")
                })?);
                continue;
            }
            rest.push(
                self.termwise(self.is_termwise() && left.callee() == Some("a"), Self::range)?
                    .value()?,
            );
        }
        // `k = 1..n` is a range.
        let defines = rest.first().is_some_and(|value| !value.is_range());
        Ok(defines.then_some(Clause::Equation { left, rest }))
    }
}

/// The terms after `first`, up to `last`.
fn given_run(first: &Expr, last: &Expr) -> Option<Vec<Expr>> {
    const LONGEST: i64 = 1000;
    let name = first.callee().filter(|name| last.callee() == Some(name))?;
    let [low, high] = [first, last].map(|term| term.argument()?.literal()?.small());
    let (low, high) = (low?.checked_add(1)?, high?);
    let term = |index| Expr::call(name, [Expr::number(index, last.span)]);
    (0..LONGEST).contains(&high.checked_sub(low)?).then(|| (low..=high).map(term).collect())
}
