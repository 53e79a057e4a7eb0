//! Real numbers in words: "Catalan's constant", "the fifth root of 7", "the mean of Pi and e".

use arith::error::Result;

use crate::library::{constant_named, constant_phrases};
use crate::notation::ast::{Expr, ExprKind};
use crate::notation::parser::Parser;
use crate::notation::parser::fragment::Fragment;
use crate::notation::template;
use crate::notation::token::TokenKind;

/// The words before x and those before y, and what they stand for.
const OF_TWO: [(&str, (&str, &str)); 8] = [
    ("arithmetic geometric mean of", ("and", "agm(x, y)")),
    ("agm|AGM of", ("and", "agm(x, y)")),
    ("arithmetic mean of", ("and", "(x + y)/2")),
    ("geometric mean of", ("and", "sqrt(x*y)")),
    ("harmonic mean of", ("and", "2/(1/x + 1/y)")),
    ("logarithm|log ?to|in ?the base", ("of", "log(y)/log(x)")),
    ("logarithm|log of", ("to ?the base", "log(x)/log(y)")),
    ("base", ("logarithm|log of", "log(y)/log(x)")),
];

const ELLIPTIC: [(&str, &str); 2] = [
    ("complete elliptic integral of the first kind at", "ellK"),
    ("complete elliptic integral of the second kind at", "ellE"),
];

impl Parser {
    /// `None`, with nothing taken, if no such phrase starts here.
    pub(in crate::notation::parser) fn real_phrase(&mut self) -> Result<Option<Expr>> {
        let (start, word, next) = (self.at, self.peek(), self.ahead(1));
        if self.reals.differentials.iter().any(|(name, _)| *name == word.text) {
            return Ok(Some(Expr::number(1, self.take().span)));
        }
        let may_be_phrase = match word.kind {
            TokenKind::Word => !word.is_letter() || self.reals.is_constant || next.is("-"),
            TokenKind::Number => next.kind == TokenKind::Word || next.is("-"),
            TokenKind::Symbol | TokenKind::End => false,
        };
        if !may_be_phrase || self.helpers.contains_key(&word.text) {
            return Ok(None);
        }
        let readings = [
            Self::named_constant,
            Self::integral,
            Self::limit,
            Self::root_of_equation,
            Self::radical,
            Self::special_function,
            Self::function_of_reals,
            Self::measure_of_figure,
            Self::sum_in_words,
        ];
        for reading in readings {
            self.eat("the");
            if let Some(value) = reading(self)? {
                return self.checked(value.spanning(self.since(start))).map(Some);
            }
            self.at = start;
        }
        Ok(None)
    }

    /// A symbol may follow, as in "the golden ratio phi".
    fn named_constant(&mut self) -> Result<Option<Expr>> {
        if self.ahead(self.past_joint(1)).kind != TokenKind::Word {
            return Ok(None);
        }
        let found = constant_phrases()
            .filter_map(|(phrase, name)| Some((self.reach_of_name(0, phrase)?, name)));
        let Some((length, name)) = found.max() else { return Ok(None) };
        let start = self.at;
        self.at += length;
        let (symbol, next) = (self.peek(), self.ahead(1));
        let is_own = constant_named(&symbol.text) == constant_named(name)
            || symbol.is_letter() && symbol.is_any(&["C", "G", "K"]);
        if is_own
            && (next.kind == TokenKind::End
                || next.is_any(&[".", ",", "="])
                || next.follows_space && (next.is("(") || next.is_oeis_id()))
        {
            self.take();
        }
        self.reals.after_name = Some(self.at);
        Ok(Some(Expr::named(name, self.since(start))))
    }

    /// A formula that comes next restates that constant, and is no factor.
    pub(in crate::notation::parser) fn follows_named_constant(&self) -> bool {
        self.reals.after_name == Some(self.at)
    }

    /// "the 5th root of 7", "the n-th root of n!".
    fn radical(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        let degree = match self.rank() {
            Some(rank) => Expr::number(rank, self.since(start)),
            None if self.peek().is_letter() && self.sees_at(1, "- th") => {
                self.at += 3;
                Expr::named(&self.tokens[start].text, self.since(start))
            }
            None => return Ok(None),
        };
        if !self.eat("root of") {
            return Ok(None);
        }
        Ok(Some(self.real_operand()?.power(degree.reciprocal())))
    }

    fn special_function(&mut self) -> Result<Option<Expr>> {
        if let Some(name) = self.pick(&ELLIPTIC) {
            self.conventions.push("an elliptic integral is taken at its modulus k, not at m = k^2");
            return Ok(Some(Expr::call(name, [self.real_operand()?])));
        }
        let (name, words) = match self.say("modified") {
            true => ("BesselI", "bessel function I"),
            false => ("BesselJ", "bessel function J"),
        };
        let first_kind = "bessel function of the first kind";
        if !(self.say(words) || self.say(first_kind)) || !self.say("of order") {
            return Ok(None);
        }
        let order = self.real_operand()?;
        self.expect("at")?;
        Ok(Some(Expr::call(name, [order, self.real_operand()?])))
    }

    /// Only in a constant: elsewhere a mean is that of a class of integers.
    fn function_of_reals(&mut self) -> Result<Option<Expr>> {
        if self.reals.is_constant && self.say_any(&["negative|negation of", "negated"]) {
            return Ok(Some(self.real_operand()?.negative()));
        }
        let Some((link, formula)) = self.pick(&OF_TWO).filter(|_| self.reals.is_constant) else {
            return Ok(None);
        };
        self.at += self.past_joint(0);
        let first = if link.ends_with("of") { self.atom()?.value()? } else { self.real_operand()? };
        if !self.say(link) {
            return Ok(None);
        }
        let second = self.real_operand()?;
        let span = first.span.to(second.span);
        Ok(Some(template(formula, span)?.rewritten(&mut |part| match part.name()? {
            "x" => Some(first.clone()),
            _ => Some(second.clone()),
        })))
    }

    /// The formula after "of" or "at".
    pub(super) fn real_operand(&mut self) -> Result<Expr> {
        self.nested(Self::sum)?.value()
    }

    /// Turns a plain number into radians, if "degrees" follows it.
    pub(in crate::notation::parser) fn in_degrees(&mut self, size: Fragment) -> Result<Fragment> {
        let is_plain = |size: &Expr| {
            size.exprs()
                .all(|part| part.callee().is_none() && !matches!(part.kind(), ExprKind::Sum(_)))
        };
        match size {
            Fragment::Value(size) if self.sees_degrees() && is_plain(&size) => {
                let span = self.take().span;
                let unit = [Expr::named("Pi", span), Expr::number(180, span).reciprocal()];
                self.checked(Expr::product([&[size], &unit[..]].concat())).map(Fragment::Value)
            }
            other => {
                self.at += usize::from(
                    self.reals.is_constant
                        && self.hears("radian|radians")
                        && !self.ahead(1).is("in"),
                );
                Ok(other)
            }
        }
    }

    pub(super) fn sees_degrees(&self) -> bool {
        self.peek().is_any(&["degree", "degrees"])
            && (!self.ahead(1).is("(") || self.ahead(1).follows_space)
            && !self.own_words.contains(&self.peek().text)
            && !self.helpers.contains_key(&self.peek().text)
    }
}
