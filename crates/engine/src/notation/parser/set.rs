//! The head of a set: "Odd numbers k such that C", "Primes of the form E".

use arith::error::Result;

use super::Parser;
use super::condition::Setting;
use super::ranges::{SUCH_THAT, is_word};
use crate::notation::ast::{Expr, Head, Ranges, Set};
use crate::notation::token::TokenKind;

impl Parser {
    pub(super) fn set(&mut self) -> Result<Option<Head>> {
        let (start, adjectives) = (self.at, self.adjectives());
        if !self.eat_any(&["numbers", "integers"]) && !adjectives.ends_in_noun {
            return Ok(None);
        }
        let named = (self.peek().kind == TokenKind::Word && !self.sees_keyword()
            || self.peek().kind == TokenKind::Number)
            && !self.sees("divisible");
        let mut range = Vec::from_iter(named.then(|| self.relation()).transpose()?);
        let (name, span) = match range.first() {
            Some(first) => {
                let name = first.subject();
                (
                    name.ok_or_else(|| first.span.unread("a variable is expected here"))?
                        .to_owned(),
                    first.span,
                )
            }
            None => ("N".to_owned(), self.since(start)),
        };
        let variable = Expr::named(&name, span);
        range.extend(adjectives.of(&variable));
        let (mut forms, mut conditions) = (Vec::new(), Vec::new());
        loop {
            if self.eat_any(&["of the form", "of form"]) {
                self.eat(":");
                forms.push(self.number()?);
                while self.sees_another_form() {
                    self.eat(",");
                    self.eat_any(&["or", "and"]);
                    forms.push(self.number()?);
                }
            } else if self.eat_any(&SUCH_THAT)
                || forms.is_empty() && conditions.is_empty() && self.eat("with")
            {
                conditions.push(self.condition_in(Setting::List)?);
            } else if self.eat_any(&["that are", "which are"])
                || self.sees_any(&["congruent", "divisible", "not"])
            {
                if !self.sees("of") {
                    conditions.push(self.predicate(variable.clone())?);
                }
            } else {
                if is_word(&name) {
                    self.check_use(&Ranges(range.clone()), &conditions)?;
                }
                return Ok(Some(Head::Set(Set { variable: name, span, range, forms, conditions })));
            }
        }
    }

    /// "or E", or ", E" in a list that ends with "or".
    fn sees_another_form(&self) -> bool {
        let rest = self.level(1).take_while(|(_, token)| {
            !token.is_comparison() && !token.is("prime") && !token.is("with")
        });
        self.sees("or") || self.sees(",") && rest.into_iter().any(|(_, token)| token.is("or"))
    }
}
