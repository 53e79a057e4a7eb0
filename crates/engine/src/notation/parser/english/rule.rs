//! Other ways to give a rule: "Period 3: repeat [1, 3, 3]", "starting with 1, 3, 9", "Trajectory of".

use arith::error::Result;

use crate::notation::ast::{Definition, Expr, ExprKind, List};
use crate::notation::offsets::after_offset;
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;

impl Parser {
    /// The n-th term of a periodic sequence.
    pub(super) fn periodic(&mut self) -> Result<Expr> {
        self.say("?simple periodic ?sequence ?: ?with|of");
        let period = match self.say("period ?length|of") {
            true if self.peek().kind == TokenKind::Number => {
                Some(self.up_to(Some(1), Self::sum)?.value()?)
            }
            _ => None,
        };
        self.say("?sequence ?:|,|;|.");
        let is_announced = self.say("repeat ?:");
        self.require(is_announced || period.is_some(), "`repeat`")?;
        let terms = self.written_terms(period.is_some())?;
        let length = self.integer(i64::try_from(terms.len()).unwrap_or(i64::MAX));
        if let Some(period) = period.filter(|period| *period != length) {
            return Err(period.span.error(format!("{} terms follow", terms.len())));
        }
        let (list, first) =
            (Expr::of(ExprKind::List(List::Members(terms))), after_offset(0, length.span));
        self.formula("L[((n - f) mod m) + 1]", &[("L", &list), ("f", &first), ("m", &length)])
    }

    /// The n-th term of "Trajectory of 15 under the map k -> 3*k + 1".
    pub(super) fn iterates(&mut self) -> Result<Expr> {
        let is_whole = self.at <= 1 && !self.tokens.iter().any(|it| it.is("until"));
        self.require(is_whole && self.is_termwise(), "a phrase")?;
        self.demand("trajectory|orbit of")?;
        let start = self.number()?;
        self.require(start.literal().is_some(), "an integer")?;
        self.demand("under ?the ?map")?;
        let variable = self.name()?;
        self.demand("->")?;
        let (name, step) = (self.fresh("t"), self.fresh("f"));
        let (name, step) = (name.name().unwrap_or_default(), step.name().unwrap_or_default());
        let (x, n) = (Expr::named(&variable.text, variable.span), Expr::named("n", variable.span));
        let next = self.about(&x, Self::number)?;
        self.require(self.ends_at(0), "the end of the statement")?;
        let last = Expr::call(name, [self.formula("n - 1", &[("n", &n)])?]);
        self.additions.helpers.extend([
            Definition::plain(Expr::call(step, [x]), next),
            Definition::plain(Expr::call(name, [after_offset(0, start.span)]), start),
            Definition::plain(Expr::call(name, [n.clone()]), Expr::call(step, [last])),
        ]);
        Ok(Expr::call(name, [n]))
    }

    /// Two or more integers, in brackets or not.
    fn written_terms(&mut self, may_have_dots: bool) -> Result<Vec<Expr>> {
        let closing = self.pick(&[("[", "]"), ("(", ")"), ("{", "}")]);
        let mut terms = Vec::new();
        loop {
            let term = self.signed()?.value()?;
            self.require(term.literal().is_some(), "an integer")?;
            terms.push(term);
            let next = self.reach(0, ", ?and").or(self.reach(0, "and"));
            let is_term = |&at: &usize| {
                self.ahead(self.reach(at, "?-").unwrap_or(at)).kind == TokenKind::Number
            };
            let Some(next) = next.filter(is_term) else { break };
            self.at += next;
        }
        if may_have_dots {
            self.say("?, ..");
        }
        closing.map_or(Ok(()), |closing| self.demand(closing))?;
        self.require(self.sees_end_of_claim(), "the end of the clause").map(|()| terms)
    }

    /// "with initial terms 0, 1, 1".
    pub fn first_terms(&mut self) -> Result<Option<Vec<Definition>>> {
        let openings = [
            "starting|beginning|starts|begins ?with",
            "?with ?the initial|first terms|values|term|value ?:|are|is",
        ];
        if !openings.iter().any(|words| self.hears(words)) {
            return Ok(None);
        }
        self.attempt(|parser| {
            parser.say_any(&openings);
            let terms = parser.written_terms(false)?;
            let rule = |(count, term): (i64, Expr)| {
                Definition::plain(Expr::call("a", [after_offset(count, term.span)]), term)
            };
            Ok((0..).zip(terms).map(rule).collect())
        })
    }

    /// "(a(n)) and (b(n)) are increasing complementary sequences": b has what a lacks.
    pub fn complementary(&mut self) -> Result<Option<Definition>> {
        let pair =
            ["( a ( n ) ) and (", "a ( n ) and", "a and"].iter().find_map(|it| self.reach(0, it));
        let Some(at) = pair.filter(|&at| self.ahead(at).is_letter()) else { return Ok(None) };
        let Some(end) = self.reach(at + 1, "?( ?n ?) ?) are increasing complementary sequences")
        else {
            return Ok(None);
        };
        let name = self.ahead(at).clone();
        self.at += end;
        let n = Expr::named("n", name.span);
        let before = Expr::call(&name.text, [self.formula("n - 1", &[("n", &n)])?]);
        let text = "the least k > (b if n > f, otherwise 0) such that a(the least j >= f such that a(j) >= k) != k";
        let value = self.formula(text, &[("b", &before), ("f", &after_offset(0, name.span))])?;
        Ok(Some(Definition::plain(Expr::call(&name.text, [n]), value)))
    }
}
