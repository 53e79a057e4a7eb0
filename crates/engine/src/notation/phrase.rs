//! Numbers and lists that are said in words: "the least k such that ...", "the number of ...".

use arith::error::Result;

use super::parser::Parser;
use super::syntax::{Expr, Fold, Form, Property, Relation};
use super::token::Kind;

const SEARCHES: [(&str, Fold); 7] = [
    ("least", Fold::Least),
    ("smallest", Fold::Least),
    ("minimal", Fold::Least),
    ("greatest", Fold::Greatest),
    ("largest", Fold::Greatest),
    ("maximal", Fold::Greatest),
    ("all", Fold::All),
];

/// A word that narrows "numbers".
#[derive(Clone, Copy)]
pub(super) enum Adjective {
    Has(Property),
    AtLeast(i64),
}

const ADJECTIVES: [(&str, Adjective); 13] = [
    ("positive", Adjective::AtLeast(1)),
    ("natural", Adjective::AtLeast(1)),
    ("nonnegative", Adjective::AtLeast(0)),
    ("prime", Adjective::Has(Property::Prime)),
    ("primes", Adjective::Has(Property::Prime)),
    ("odd", Adjective::Has(Property::Odd)),
    ("even", Adjective::Has(Property::Even)),
    ("composite", Adjective::Has(Property::Composite)),
    ("composites", Adjective::Has(Property::Composite)),
    ("squarefree", Adjective::Has(Property::Squarefree)),
    ("semiprimes", Adjective::Has(Property::Semiprime)),
    ("squares", Adjective::Has(Property::Square)),
    ("palindromes", Adjective::Has(Property::Palindrome)),
];

pub(super) const SUCH_THAT: [&str; 3] = ["such that", "for which", "satisfying"];

impl Adjective {
    pub fn of(self, variable: &Expr) -> Expr {
        match self {
            Self::Has(property) => Expr::of(Form::Is(property), [variable.clone()]),
            Self::AtLeast(least) => {
                variable.clone().related(Relation::AtLeast, Expr::number(least, variable.span))
            }
        }
    }
}

impl Parser {
    /// `None`, with nothing taken, if no phrase starts here.
    pub(super) fn phrase(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        if self.peek().kind != Kind::Word || self.peek().is_letter() {
            return Ok(None);
        }
        self.eat("the");
        let (form, parts) = if let Some(fold) = self.choose(&SEARCHES) {
            let head = self.qualified_range()?;
            (Form::Over(fold), [head].into_iter().chain(self.value_if_none()?).collect())
        } else if self.eat("number of steps from") {
            let length = Expr::call("length", [self.trajectory(start)?]);
            (Form::Sum, vec![length, Expr::number(-1, self.since(start))])
        } else if self.eat("number of") {
            (
                Form::Over(Fold::Sum),
                vec![self.qualified_range()?, Expr::number(1, self.since(start))],
            )
        } else if self.eat("trajectory of") {
            return self.trajectory(start).map(Some);
        } else if self.eat("last term of") {
            (Form::Call("last".into()), vec![self.range()?])
        } else if self.eat_any(&["series reversion of", "reversion of"]) {
            (Form::Call("Series_Reversion".into()), vec![self.sum()?])
        } else if let Some(name) =
            self.choose(&[("numerator of", "numerator"), ("denominator of", "denominator")])
        {
            (Form::Call(name.into()), vec![self.sum()?])
        } else if self.eat("row") {
            let row = self.sum()?;
            self.expect("of")?;
            (Form::Row, vec![row, self.name()?])
        } else if self.eat("if") {
            let condition = self.condition()?;
            self.eat(",");
            self.expect("then")?;
            let value = self.number()?;
            (Form::If, vec![condition, value, self.other_value(Self::number)?])
        } else {
            self.at = start;
            return Ok(None);
        };
        self.node(form, parts, start).map(Some)
    }

    /// Whatever may stand in brackets.
    pub(super) fn value(&mut self) -> Result<Expr> {
        let start = self.at;
        let value = self.condition()?;
        if !self.eat("if") {
            return Ok(value);
        }
        let condition = self.condition()?;
        let other = self.other_value(Self::value)?;
        self.node(Form::If, [condition, value, other], start)
    }

    /// `, otherwise E` or `, E otherwise`.
    fn other_value(&mut self, value: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let has_comma = self.eat_any(&[",", ";"]);
        let is_announced = self.eat_any(&["otherwise", "else"]);
        if !is_announced && !has_comma {
            return Err(self.expected("`otherwise`"));
        }
        let other = self.nested(value)?;
        if !is_announced && other.form != Form::If {
            self.expect("otherwise")?;
        }
        Ok(other)
    }

    /// `, or E if none`.
    fn value_if_none(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        if self.eat_any(&[", or", "; or"]) {
            let value = self.number()?;
            if self.eat_any(&["if none exists", "if none", "if there is none"]) {
                return Ok(Some(value));
            }
            if self.eat("if no such") {
                self.take();
                return self.expect("exists").map(|()| Some(value));
            }
        }
        self.at = start;
        Ok(None)
    }

    fn trajectory(&mut self, start: usize) -> Result<Expr> {
        let first = self.number()?;
        self.expect("under")?;
        let variable = self.name()?;
        self.expect("->")?;
        let mut next = self.number()?;
        if self.eat("if") {
            next = Expr::of(Form::If, [self.condition()?, next, self.other_value(Self::value)?]);
        }
        self.expect("until")?;
        let stop = self.condition()?;
        self.node(Form::Trajectory, [first, variable, next, stop], start)
    }

    /// "odd primes p > 3 such that C", as one `And`.
    fn qualified_range(&mut self) -> Result<Expr> {
        let mut head = self.range_in_words()?;
        if self.eat_any(&SUCH_THAT) || self.eat("with") {
            head.push(self.condition()?);
        }
        Ok(Expr::of(Form::And, head))
    }

    pub(super) fn range_in_words(&mut self) -> Result<Vec<Expr>> {
        let adjectives = self.adjectives();
        self.eat_any(&["integers", "integer", "numbers", "number"]);
        let range = if self.eat_any(&["divisors", "divisor", "factors", "factor"]) {
            let variable = self.name()?;
            self.expect("of")?;
            variable.related(Relation::Divides, self.number()?)
        } else {
            self.relation()?
        };
        let variable = range.subject().ok_or_else(|| {
            range.span.error("a variable is expected here, as in `k > 0` or `d dividing n`")
        })?;
        let variable = Expr::named(variable, range.span);
        let range = Some(range).filter(|range| range.name().is_none() || adjectives.is_empty());
        Ok(range
            .into_iter()
            .chain(adjectives.iter().map(|adjective| adjective.of(&variable)))
            .collect())
    }

    pub(super) fn sees_adjective(&self) -> bool {
        !self.sees("prime (") && ADJECTIVES.iter().any(|(word, _)| self.sees(word))
    }

    pub(super) fn adjectives(&mut self) -> Vec<Adjective> {
        std::iter::from_fn(|| self.sees_adjective().then(|| self.choose(&ADJECTIVES))?).collect()
    }
}
