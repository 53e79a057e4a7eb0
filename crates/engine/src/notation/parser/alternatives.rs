//! Several values after one relation: `n = 1, 2`, `k = 0 or n`, `divisible by 2 or 3`.
//!
//! The same words can start another case, as in `1 if n = 0, 2 if n = 1`. What follows the value
//! tells the two apart.

use arith::error::Result;

use super::Parser;
use crate::notation::ast::Expr;
use crate::notation::token::TokenKind;

impl Parser {
    /// `first`, and the values that follow it for the same `subject`. `joints` are the words that may
    /// stand between two.
    pub(super) fn alternatives(
        &mut self,
        subject: &Expr,
        first: Expr,
        joints: &[&str],
    ) -> Result<Vec<Expr>> {
        let mut values = vec![first];
        while values[0].list().is_none() {
            let start = self.at;
            match self.alternative(subject, &values[values.len() - 1], joints)? {
                Some(value) => values.push(value),
                None => {
                    self.at = start;
                    break;
                }
            }
        }
        Ok(values)
    }

    fn alternative(
        &mut self,
        subject: &Expr,
        last: &Expr,
        joints: &[&str],
    ) -> Result<Option<Expr>> {
        // In brackets, a comma separates arguments or ranges.
        let has_comma = !self.enclosing.in_brackets && self.sees(",");
        if has_comma {
            self.refuse_thousands()?;
            self.take();
        }
        let has_and = self.sees("and");
        let has_word = self.eat_any(joints);
        let starts_value = matches!(self.peek().kind, TokenKind::Number | TokenKind::Word)
            && !self.sees_keyword()
            || self.sees("-");
        if !(has_comma || has_word) || !starts_value || !self.is_short_value() {
            return Ok(None);
        }
        let value = self.sum()?.value()?;
        let is_about_subject = value.free_names().iter().any(|name| subject.mentions(name));
        let ends_statement = self.ends_at(0);
        let is_value = match value.literal() {
            // A list rises, so the 0 of `5 if n = 1, 0` is the other case.
            Some(number) => has_word || last.literal().is_some_and(|last| last < number),
            // `k = 0 or j and j + 2 are prime`; and in `1 if k = 0, n.` the n is the other case.
            // `x + y = n, x, y > 0`.
            None if has_comma && self.is_in_tuple() => false,
            None => {
                !is_about_subject
                    && !has_and
                    && !self.sees("and")
                    && (!has_comma || value.name().is_some() && !ends_statement)
                    && !self.is_before_shared_predicate()
            }
        };
        Ok((is_value && self.sees_end_of_condition()).then_some(value))
    }

    /// Whether the next value has only numbers and letters, as `-1` and `n - 1` do. Anything longer
    /// is a case of its own, and reading it twice could take long.
    fn is_short_value(&self) -> bool {
        let is_part = |distance| {
            let token = self.ahead(distance);
            token.kind == TokenKind::Number
                || token.is_letter()
                || token.is_any(&["+", "-", "*", "/", "^"])
        };
        let length = (0..8).take_while(|&distance| is_part(distance)).count();
        let (last, next) = (self.ahead(length.saturating_sub(1)), self.ahead(length));
        (1..8).contains(&length)
            && last.kind != TokenKind::Symbol
            && (next.kind != TokenKind::Word || next.is_keyword())
            && !next.is_any(&["(", "[", "{", "!", "!!", "#", "'", "|", "mod", "modulo", "%"])
    }

    /// Whether the value just read starts a list such as `j, j + 2 and j + 6 are prime`.
    fn is_before_shared_predicate(&self) -> bool {
        let mut rest = self.level(0).map(|(_, token)| token);
        let stop = rest.find(|token| {
            token.is_comparison() || token.is_any(&["is", "are", ";", "if", "otherwise"])
        });
        self.sees_any(&[",", "or"]) && stop.is_some_and(|token| token.is_any(&["is", "are"]))
    }

    fn sees_end_of_condition(&self) -> bool {
        let after_comma = usize::from(self.sees(","));
        let is_other_case = self.ahead(after_comma).is_any(&["otherwise", "else"])
            && (self.ahead(after_comma + 1).kind == TokenKind::End
                || self
                    .ahead(after_comma + 1)
                    .is_any(&[".", ";", ")", "]", "}", ",", "for", "where", "with"]));
        let ends = self.peek().kind == TokenKind::End
            || self.peek().is_any(&[".", ";", ",", ":", ")", "]", "}", "and", "or", "then"])
            || self.peek().is_any(&["otherwise", "else", "where", "with"]);
        ends && !is_other_case
    }

    /// At a comma: refuses `1,234`, which is one number to some and two to others.
    pub(super) fn refuse_thousands(&self) -> Result<()> {
        let (before, comma, after) = (self.previous(), self.peek(), self.ahead(1));
        let are_groups = before.kind == TokenKind::Number
            && after.kind == TokenKind::Number
            && before.text.len() <= 3
            && after.text.len() == 3;
        if !are_groups || !comma.is(",") || comma.follows_space || after.follows_space {
            return Ok(());
        }
        Err(before
            .span
            .to(after.span)
            .error("this may be one number or two")
            .with_help("leave out the comma, or put a space after it"))
    }
}
