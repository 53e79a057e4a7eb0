//! Statements about one real number, and the phrases for such numbers.
//!
//! ```text
//! constant   = form [title (":" | "=" | ",")] sides {definition}
//! form       = "Decimal expansion of" | "Continued fraction for" | "Engel expansion of" | ...
//! sides      = side {"=" side | gloss}                                              sides.rs
//! definition = ("where" | "at" | "and" | ...) name ("=" | "is") sides
//! title, gloss: words that only describe the number                                 gloss.rs
//!
//! atom       = "Catalan's constant" | ordinal "root of" operand | ...               phrase.rs
//!            | {adjective} ("root" | "solution" | name) link equation {range}       root.rs
//!            | "Integral_{" range "}" sum ["dx"] | "Limit_{n->oo}" sum              integral.rs
//!            | measure "of" figure [size]                                           figure.rs
//!            | "sum of" (class | term range)                                        sums.rs
//!            | "J_0(1)" | "W(2)" | ...                                              symbols.rs
//! sum        = term "+" term "+" term "+ ..."                                       progression.rs
//! ```

mod figure;
mod gloss;

mod integral;
mod phrase;
mod progression;
mod root;
mod sides;
mod solids;
mod sums;
mod symbols;
mod words;

use arith::error::Result;

use super::Parser;
use crate::notation::ast::constant::{Constant, Development, Form};
use crate::notation::ast::{Definition, Expr, Head};
use crate::notation::token::TokenKind;

const BASES: [(&str, i64); 9] = [
    ("decimal", 10),
    ("binary", 2),
    ("ternary", 3),
    ("quaternary", 4),
    ("quinary", 5),
    ("octal", 8),
    ("duodecimal", 12),
    ("hexadecimal", 16),
    ("sexagesimal", 60),
];

const CONTINUED_FRACTION: &str =
    "?simple|regular continued fraction ?expansion|representation ?for|of";

const DEVELOPMENTS: [(&str, Development); 4] = [
    (CONTINUED_FRACTION, Development::ContinuedFraction),
    ("engel ?series expansion of|for", Development::Engel),
    ("pierce expansion of|for", Development::Pierce),
    ("factorial ?base expansion of", Development::Factorial),
];

/// What the rules for real numbers know of their place.
#[derive(Default)]
pub(super) struct Reals {
    /// Whether the statement is about a constant. Its unknowns are then real, and prose may follow
    /// a formula.
    pub is_constant: bool,
    /// The `dx` of each integral that is being read, with the place of the one that closes it.
    differentials: Vec<(String, Option<usize>)>,
    /// The place of the token after the last name such as "golden ratio".
    after_name: Option<usize>,
    /// The definitions that were read along with the constant.
    pub helpers: Vec<Definition>,
}

impl Parser {
    pub(super) fn constant(&mut self) -> Result<Option<Head>> {
        let Some(form) = self.form_of_constant()? else { return Ok(None) };
        self.reals.is_constant = true;
        let mut values = self.titled_sides(form)?;
        if matches!(form, Form::Digits { .. }) && self.base_at_end().is_some_and(|(at, _)| at == 0)
        {
            self.at += 3;
            values.extend(self.more_sides()?);
        }
        while self.definition_in_constant()
            || matches!(form, Form::Digits { .. }) && self.say_any(&sides::NEGATED)
        {}
        let values = values.iter().map(|value| self.with_special_functions(value)).collect();
        Ok(Some(Head::Constant(Constant { form, values })))
    }

    fn form_of_constant(&mut self) -> Result<Option<Form>> {
        let start = self.at;
        if let Some(base) = self.pick(&BASES) {
            if self.say("expansion|digits|representation of|for") {
                return Ok(Some(Form::Digits { base }));
            }
            self.give_up(start, "`expansion`");
        } else if self.say("expansion in base") {
            let base = base_of(&self.signed()?.value()?)?;
            return self.expect("of").map(|()| Some(Form::Digits { base }));
        } else if let Some(base) = self.base_before_expansion() {
            return Ok(Some(Form::Digits { base: base_of(&base)? }));
        } else if let Some((_, base)) = self.base_at_end().filter(|_| self.sees("expansion of")) {
            self.at += 2;
            return Ok(Some(Form::Digits { base }));
        } else if let Some(development) = self.pick(&DEVELOPMENTS).or_else(|| self.convergents()) {
            return Ok(Some(Form::Developed(development)));
        }
        self.at = start;
        Ok(None)
    }

    /// "base-7 expansion of".
    fn base_before_expansion(&mut self) -> Option<Expr> {
        let at = 1 + usize::from(self.ahead(1).is("-"));
        let base = self.integer_ahead(at).filter(|_| self.sees("base"))?;
        let (base, end) = (Expr::number(base, self.ahead(at).span), at + 1);
        self.at += self.reach(end, "expansion|digits|representation of")?;
        Some(base)
    }

    /// How far ahead "in base 7" ends the statement, and that base.
    fn base_at_end(&self) -> Option<(usize, i64)> {
        let is_last =
            |at: usize| self.ahead(at + usize::from(self.ahead(at).is("."))).kind == TokenKind::End;
        let (at, _) =
            self.level(0).find(|&(at, _)| self.sees_at(at, "in base") && is_last(at + 3))?;
        let has_index = self.depths(0).any(|(_, token, _)| token.is("n"));
        Some((at, self.integer_ahead(at + 2).filter(|&base| base > 1 && !has_index)?))
    }

    /// "Numerators of the continued fraction convergents to".
    fn convergents(&mut self) -> Option<Development> {
        let parts = [
            ("numerators|numerator of|in", Development::Numerators),
            ("denominators|denominator of|in", Development::Denominators),
        ];
        let part = self.pick(&parts)?;
        self.say("?the ?successive|principal|rational ?n ?th");
        if self.say("?simple|regular continued fraction") && self.say("?expansion for|of") {
            return None;
        }
        self.say("convergents|convergent to|of|for|in").then(|| {
            self.say(&format!("?the {CONTINUED_FRACTION}"));
            part
        })
    }
}

fn base_of(base: &Expr) -> Result<i64> {
    let value = base.literal().and_then(|base| base.small()).filter(|&base| base > 1);
    value.ok_or_else(|| base.span.error("a base is a number from 2 on"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse;

    #[test]
    fn the_head_gives_the_form() {
        let form = |text| match parse(text).unwrap().head {
            Head::Constant(constant) => Some(constant.form),
            _ => None,
        };
        assert_eq!(form("Binary expansion of Pi"), Some(Form::Digits { base: 2 }));
        for text in ["Expansion in base 7 of e", "Base-7 digits of e", "Expansion of e in base 7."]
        {
            assert_eq!(form(text), Some(Form::Digits { base: 7 }));
        }
        let developed = |development| Some(Form::Developed(development));
        assert_eq!(form("Continued fraction for e"), developed(Development::ContinuedFraction));
        assert_eq!(form("Numerators in convergents to e"), developed(Development::Numerators));
    }
}
