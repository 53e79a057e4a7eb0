//! The ways in which a statement gives its constant, and the definitions that follow them.

use arith::error::Result;

use crate::library::{constant_named, constant_of_entry};
use crate::notation::ast::constant::Form;
use crate::notation::ast::{Definition, Expr};
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;
use crate::notation::{is_oeis_id, is_word, template};

/// What may stand between "the" and a formula, as in "the infinite product Product_{k>=1} ...".
const NOUNS: &str = "constant|number|integer|fraction|value|quantity|expression|sum|series|product\
    |integral|limit|function|ratio|angle";

const PLAIN_ADJECTIVES: &str = "real|positive|rational|irrational|algebraic|transcendental|infinite\
    |definite|convergent|alternating|generalized|hypergeometric|central|binomial|gaussian|gauss";

pub(super) const NEGATED: [&str; 3] =
    ["?, negated", "( negated )", ", ?with sign changed|reversed|omitted"];

impl Parser {
    /// A title is passed over only if it cannot be read as the constant itself.
    pub(super) fn titled_sides(&mut self, form: Form) -> Result<Vec<Expr>> {
        let start = self.at;
        let read = self.constant_sides();
        let is_whole = read.as_ref().is_ok_and(|sides| {
            self.sees_end_of_side() && sides.iter().all(|it| self.is_formula(it))
        });
        let end = self.at;
        let mut sides = match (!is_whole).then(|| self.sides_after_title(start)).flatten() {
            Some(sides) => sides,
            None => {
                self.at = end;
                read?
            }
        };
        while let Some(change) = self.change_of_constant(form) {
            let change = template(change, self.previous().span)?;
            let changed = |side: &Expr| {
                change.rewritten(&mut |part| (part.name() == Some("x")).then(|| side.clone()))
            };
            sides =
                sides.iter().filter(|side| side.name().is_none_or(is_word)).map(changed).collect();
            if sides.is_empty() {
                return Err(self.expected("a formula"));
            }
            while self.pass_gloss() {}
        }
        Ok(sides)
    }

    fn sides_after_title(&mut self, start: usize) -> Option<Vec<Expr>> {
        self.at = start;
        self.if_read(|parser| {
            let Some(needs_limit) = parser.pass_title() else { return Ok(None) };
            let sides = parser.constant_sides()?;
            let is_given = sides.iter().all(|side| parser.is_formula(side))
                && sides.iter().any(|side| super::gloss::may_follow_title(side, needs_limit));
            Ok((is_given && parser.sees_end_of_side()).then_some(sides))
        })
    }

    /// Words after the sides that change the number x.
    fn change_of_constant(&mut self, form: Form) -> Option<&'static str> {
        if self.say_any(&NEGATED) {
            // Authors say it both of the number that they name and of the one whose digits they list.
            return Some(if matches!(form, Form::Digits { .. }) { "x" } else { "abs(x)" });
        }
        let units = [("?, in degrees", "x*180/Pi"), ("( in degrees )", "x*180/Pi")];
        let is_angle = self.tokens.iter().any(|it| it.text.to_lowercase().starts_with("arc"));
        let is_in_radians = self.say("?, in radians") || self.say("( in radians )");
        is_in_radians.then_some("x").or_else(|| is_angle.then(|| self.pick(&units)).flatten())
    }

    fn constant_sides(&mut self) -> Result<Vec<Expr>> {
        if self.peek().is_oeis_id() && self.ahead(1).is_any(&["=", "is"]) {
            self.at += 2;
        }
        let first = self.side()?;
        if self.sees("..") {
            return Err(self
                .since(self.at - 1)
                .error("a constant cannot be computed from its first digits or terms"));
        }
        Ok([vec![first], self.more_sides()?].concat())
    }

    pub(super) fn more_sides(&mut self) -> Result<Vec<Expr>> {
        let mut sides = Vec::new();
        loop {
            if let Some(side) = self.if_read(Self::restatement) {
                sides.push(side);
            } else if self.pass_gloss() {
            } else if self.eat("=") {
                sides.push(self.side()?);
            } else {
                return Ok(sides);
            }
        }
    }

    /// The same number in other terms, which is then checked: "1/2 (the sine of 30 degrees)".
    fn restatement(&mut self) -> Result<Option<Expr>> {
        let follows_name = self.follows_named_constant();
        let is_bracketed = self.is_real_remark(0);
        let is_sign = self.eat_any(&["=", ":"]);
        let is_announced = is_sign
            || follows_name
                && !self.sees_any(&["( or", "."])
                && !is_bracketed
                && (self.eat(",") || self.peek().follows_space)
            || self.say(", i . e . ?,")
            || self.say(", that is ?,")
            || self.say(", ?which is also");
        if !(is_announced || (is_bracketed && self.eat("(") || self.eat(",")) && self.is_prose(0))
            || self.peek().is_oeis_id()
        {
            return Ok(None);
        }
        let side = self.side()?;
        let is_closed = !is_bracketed || self.eat(")");
        // `Sum_{n>=1} a(n)/n!` explains the terms, and a lone letter may begin a definition.
        let is_side = !side.calls("a")
            && (is_sign
                || side.name().is_none_or(is_word) && !self.sees("=")
                || side.name().is_none());
        Ok((is_closed && is_side && self.sees_end_of_side() && self.is_formula(&side))
            .then_some(side))
    }

    /// A number, perhaps after words such as "the constant".
    fn side(&mut self) -> Result<Expr> {
        let start = self.at;
        let plain = self.if_read(|parser| {
            let side = parser.number()?;
            Ok((parser.is_formula(&side) && parser.sees_end_of_side()).then_some(side))
        });
        if let Some(side) = plain {
            return Ok(side);
        }
        self.eat("the");
        self.say("sum of the");
        while self.say(PLAIN_ADJECTIVES) {}
        let is_named = self.say("value of") || self.is_plain_noun();
        if !is_named && (self.is_prose(0) || self.peek().is_keyword()) {
            self.at = start;
        }
        self.number()
    }

    fn is_plain_noun(&mut self) -> bool {
        let next = self.ahead(1);
        let is_followed =
            !next.is_keyword() && next.follows_space && !self.is_prose(1) && !next.is("{");
        is_followed && self.say(NOUNS)
    }

    /// Whether it has no word of English that was taken for a name.
    fn is_formula(&self, side: &Expr) -> bool {
        let is_known = |name: &str| {
            !is_word(name)
                || constant_named(name).is_some()
                || ["oo", "inf", "infinity"].contains(&&*name.to_lowercase())
                || self
                    .tokens
                    .windows(2)
                    .any(|it| it[0].text == name && it[1].is_any(&["=", "is", ":"]))
        };
        side.free_names().into_iter().all(is_known)
    }

    pub(super) fn sees_end_of_side(&self) -> bool {
        let next = self.peek();
        next.kind == TokenKind::End
            || self.follows_named_constant()
                && next.follows_space
                && !self.is_prose(0)
                && !next.is_keyword()
            || next.is_any(&[
                ".", ",", ";", ":", "=", "where", "with", "and", "at", "for", "when", "negated",
            ])
            || next.is("(") && next.follows_space
            || self.sees_any(&["in base", "in degrees", "in radians"])
    }

    /// "where K is Catalan's constant", "at x = 1/4". Any other clause is left to the general rule.
    pub(super) fn definition_in_constant(&mut self) -> bool {
        let read = self.if_read(|parser| {
            let start = parser.at;
            parser.say("?,|; ?and ?evaluated ?where|with|at|for|when");
            if parser.at == start || parser.peek().kind != TokenKind::Word {
                return Ok(None);
            }
            if parser.pass_gloss_of_function() {
                while parser.pass_gloss() {}
                return Ok(Some(None));
            }
            let name = parser.name()?;
            if !parser.eat_any(&["=", "is", "being", "denotes"]) && !parser.sees("the") {
                return Ok(None);
            }
            let mut values = parser.constant_sides()?;
            for value in &mut values {
                let Some(entry) = value.name().filter(|name| is_oeis_id(name)) else { continue };
                let Some(constant) = constant_of_entry(entry) else { return Ok(None) };
                *value = Expr::named(constant, value.span);
            }
            if parser.eat("is") {
                values.extend(parser.constant_sides()?);
            }
            if !parser.sees_end_of_side() || !values.iter().all(|value| parser.is_formula(value)) {
                return Ok(None);
            }
            // "where EulerGamma is Euler's constant" says nothing new.
            values.retain(|value| value.name() != Some(&name.text));
            let left = Expr::named(&name.text, name.span);
            Ok(Some((!values.is_empty()).then(|| Definition { left, values, guards: Vec::new() })))
        });
        let is_read = read.is_some();
        self.reals.helpers.extend(read.flatten());
        is_read
    }
}
