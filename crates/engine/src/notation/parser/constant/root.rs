//! The stated root of an equation: "the positive root of x^3 - 2", "the least x > 0 having cos(x) = x".

use arith::error::{Result, Span};
use arith::real::analysis::Which;

use super::integral::analytic;
use crate::notation::ast::constant::Analysis;
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::is_word;
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq)]
enum Adjective {
    Unique,
    Real,
    Positive,
    Negative,
    Nonzero,
    Least,
    /// Among negative numbers it may mean the nearest to 0.
    Smallest,
    Greatest,
    Middle,
}

const ADJECTIVES: [(&str, Adjective); 9] = [
    ("unique|only|single|sole", Adjective::Unique),
    ("real", Adjective::Real),
    ("positive", Adjective::Positive),
    ("negative", Adjective::Negative),
    ("nonzero", Adjective::Nonzero),
    ("least|lesser|lowest", Adjective::Least),
    ("smallest|smaller|minimal", Adjective::Smallest),
    ("greatest|greater|largest|larger|maximal|biggest", Adjective::Greatest),
    ("middle|intermediate", Adjective::Middle),
];

const LINKS: [&str; 6] = [
    "such that",
    "satisfying|having|solving|with",
    "that|which satisfies|satisfy|solves",
    "for which",
    "defined by",
    "?, where",
];

const EQUATION: &str = "?the ?quadratic|cubic|quartic|quintic|sextic|transcendental|characteristic \
    ?polynomial|equation|function ?:";

/// What is said of the place of a real variable.
#[derive(Default)]
pub(super) struct Ends {
    low: Option<Expr>,
    high: Option<Expr>,
    /// Whether an end itself is allowed.
    is_closed: bool,
}

impl Ends {
    /// False unless the claim only bounds the variable, on sides that have no bound yet.
    pub fn narrow(&mut self, variable: &str, claim: &Claim) -> bool {
        claim.conjuncts().into_iter().all(|claim| {
            let ClaimKind::Relation { left, relation, right } = claim.kind() else { return false };
            let (less, more) = match relation {
                Relation::Less | Relation::AtMost => (left, right),
                Relation::Greater | Relation::AtLeast => (right, left),
                _ => return false,
            };
            self.is_closed |= matches!(relation, Relation::AtMost | Relation::AtLeast);
            match [less, more].map(|side| side.name() == Some(variable)) {
                [true, false] => self.high.replace(more.clone()).is_none(),
                [false, true] => self.low.replace(less.clone()).is_none(),
                _ => false,
            }
        })
    }

    pub fn written(self, span: Span) -> [Expr; 2] {
        let infinity = Expr::named("oo", span);
        [self.low.unwrap_or(infinity.clone().negative()), self.high.unwrap_or(infinity)]
    }
}

impl Parser {
    pub(super) fn root_of_equation(&mut self) -> Result<Option<Expr>> {
        let (start, rank, mut adjectives) = (self.at, self.rank(), Vec::new());
        while let Some(adjective) = self.pick(&ADJECTIVES) {
            adjectives.push(adjective);
            self.say("of ?the two|three ?values|numbers|solutions ?of");
        }
        let is_root = self.say("root|zero|roots|zeros");
        let is_solution = !is_root && self.say("solution");
        let has_noun = is_root || is_solution || self.say("number|value|constant ?of");
        // Outside a constant, a number or a solution is an integer.
        let is_real = self.reals.is_constant
            || adjectives.contains(&Adjective::Real)
            || is_root && !adjectives.is_empty();
        let is_radical = rank.is_some() && adjectives.is_empty();
        let is_bare = !has_noun && adjectives.is_empty();
        let is_first = self.previous().is_any(&["of", "for", "to", "the"]);
        if !is_real || is_radical || is_bare && !is_first {
            return Ok(None);
        }
        let (mut ends, mut named) = (Ends::default(), None);
        if self.peek().kind == TokenKind::Word && !self.peek().is_keyword() && !self.is_prose(0) {
            named = Some(self.peek().text.clone());
            if !self.root_range(&mut ends, named.as_deref()) {
                self.take();
            }
        }
        while self.root_range(&mut ends, named.as_deref()) {}
        let is_of = (is_root || is_solution) && self.say("of|to|for")
            || has_noun && named.is_none() && self.say("defined by");
        if is_of {
            self.say(EQUATION);
        } else if named.is_none() || !self.say_any(&LINKS) {
            return Ok(None);
        } else {
            self.say("the equation ?:");
        }
        let (mut body, variable) = match (is_of, named) {
            (true, named) => {
                let body = self.equation_as_difference()?.0;
                let named = named.filter(|name| body.mentions(name));
                let variable = named.map_or_else(|| self.unknown_in(&body), Ok)?;
                (body, variable)
            }
            (false, Some(name)) if let Some(body) = self.if_read(|it| it.equation_in(&name)) => {
                (body, name)
            }
            (false, _) => return Ok(None),
        };
        while self.root_range(&mut ends, Some(&variable)) {}
        let span = self.since(start);
        let which = which(rank, &adjectives, &mut ends, span)?;
        if adjectives.contains(&Adjective::Nonzero) {
            body = Expr::product([body, Expr::named(&variable, span).reciprocal()]);
        }
        Ok(Some(analytic(Analysis::Root(which), variable, ends.written(span), body)))
    }

    /// `f`, `f = g` or `p(x) = f = 0`, as what is 0; and whether it has a `=`.
    fn equation_as_difference(&mut self) -> Result<(Expr, bool)> {
        let mut left = self.real_operand()?;
        let is_label =
            left.callee().is_some_and(|name| name.len() == 1 && !self.defines_later(name))
                && left.argument().is_some_and(|x| x.name().is_some());
        if is_label && self.eat("=") {
            left = self.real_operand()?;
        }
        if !self.eat("=") {
            return Ok((left, false));
        }
        let right = self.real_operand()?;
        Ok((if right.is_literal(0) { left } else { Expr::sum([left, right.negative()]) }, true))
    }

    /// Whether the function is mentioned again further on.
    fn defines_later(&self, name: &str) -> bool {
        self.tokens[self.at..].iter().any(|token| token.text == name)
    }

    /// An equation that does not simply give the variable its value.
    fn equation_in(&mut self, variable: &str) -> Result<Option<Expr>> {
        let is_alone = self.sees(variable) && self.ahead(1).is("=");
        let (body, is_equation) = self.equation_as_difference()?;
        let uses = body.exprs().filter(|part| part.name() == Some(variable)).count();
        let is_free = body.mentions(variable) && !is_word(variable) || uses > 1;
        let is_real = !self.sees_any(&["mod", "( mod", "for"]);
        Ok((is_equation && is_free && is_real && uses > usize::from(is_alone)).then_some(body))
    }

    /// Takes one of `x > 0`, "between 0 and 1", "in (0, 1)" and "greater than 1".
    fn root_range(&mut self, ends: &mut Ends, variable: Option<&str>) -> bool {
        let fits =
            |new: &Option<Expr>, old: &Option<Expr>| new.is_none() || old.is_none() || new == old;
        let is_new = |found: &Ends| fits(&found.low, &ends.low) && fits(&found.high, &ends.high);
        let Some(found) = self.if_read(|parser| Ok(parser.stated_ends(variable)?.filter(is_new)))
        else {
            return false;
        };
        (ends.low, ends.high) = (found.low.or(ends.low.take()), found.high.or(ends.high.take()));
        ends.is_closed |= found.is_closed;
        true
    }

    fn stated_ends(&mut self, variable: Option<&str>) -> Result<Option<Ends>> {
        self.say("?, ?with|for|and|that|which ?is|lies|lying");
        let (low, high) = if self.say("between") {
            let low = self.number()?;
            self.expect("and")?;
            (Some(low), Some(self.number()?))
        } else if self.say("in ?the ?open|closed ?interval") {
            let is_closed = self.sees("[");
            let ends = self.interval()?.map(|ends| ends.map(Some));
            return Ok(ends.map(|[low, high]| Ends { low, high, is_closed }));
        } else if self.say("greater|larger than") || self.eat(">") {
            (Some(self.number()?), None)
        } else if self.say("less|smaller than") || self.eat("<") {
            (None, Some(self.number()?))
        } else {
            let is_comparison = |(_, token): (_, &Token)| token.is_any(&["<", ">", "<=", ">="]);
            let Some(variable) = variable.filter(|_| self.level(0).take(6).any(is_comparison))
            else {
                return Ok(None);
            };
            let (claim, mut found) = (self.relation()?, Ends::default());
            return Ok(found.narrow(variable, &claim).then_some(found));
        };
        Ok(Some(Ends { low, high, is_closed: false }))
    }
}

/// Which root the words pick. A sign narrows the ends.
fn which(
    rank: Option<i64>,
    adjectives: &[Adjective],
    ends: &mut Ends,
    span: Span,
) -> Result<Which> {
    let has = |adjective| adjectives.contains(&adjective);
    let unclear = || {
        span.error("it is not clear which root is meant")
            .with_help("write it like `the least root of ... between 0 and 1`")
    };
    for (sign, end) in [(Adjective::Positive, &mut ends.low), (Adjective::Negative, &mut ends.high)]
    {
        if has(sign) && end.replace(Expr::number(0, span)).is_some_and(|end| !end.is_literal(0)) {
            return Err(unclear());
        }
    }
    let passed = u8::try_from(rank.unwrap_or(1) - 1).map_err(|_| unclear())?;
    let extremes = [Adjective::Least, Adjective::Smallest, Adjective::Greatest, Adjective::Middle];
    let which = match Vec::from_iter(extremes.into_iter().filter(|&it| has(it)))[..] {
        [] if rank.is_none() => return Ok(Which::Only),
        [] if has(Adjective::Positive) => Which::Least(passed),
        [] if has(Adjective::Negative) => Which::Greatest(passed),
        [Adjective::Least] => Which::Least(passed),
        [Adjective::Smallest] if ends.high.is_none() || ends.low.is_some() => Which::Least(passed),
        [Adjective::Greatest] => Which::Greatest(passed),
        [Adjective::Middle] if rank.is_none() => Which::Middle,
        _ => return Err(unclear()),
    };
    // A root at an end would not be counted.
    if ends.is_closed { Err(unclear()) } else { Ok(which) }
}
