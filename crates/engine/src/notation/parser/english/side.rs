//! Words beside the rules of a statement: remarks, first terms, and what a variable runs through.

use arith::error::Result;

use super::class::Class;
use super::noun::Place;
use crate::notation::ast::{Definition, Expr, Head};
use crate::notation::parser::Parser;
use crate::notation::parser::attach::{Clause, Link};

const EVERY_PRIME: &str = "for any|each|every|all prime|primes ?number|numbers p";

const BEFORE_TERMS: &str = "?with ?the initial values|terms|conditions|value|term ?:";

impl Parser {
    /// Takes such words if they come next, and adds the clauses that they stand for.
    pub(in crate::notation::parser) fn side_words(
        &mut self,
        head: &Head,
        clauses: &mut Vec<(Link, Clause)>,
    ) -> Result<bool> {
        if self.is_remark(0) || self.needless_remark()? {
            self.remark();
            return Ok(true);
        }
        let is_multiplicative = matches!(head, Head::Multiplicative { .. });
        if is_multiplicative
            && self.reach(0, EVERY_PRIME).is_some_and(|end| self.ahead(end).is_any(&[".", ",", ""]))
        {
            return Ok(self.say(EVERY_PRIME));
        }
        // "the golden ratio A001622".
        if self.follows_named_constant() && self.peek().is_oeis_id() && !self.ahead(1).is("(") {
            self.take();
            return Ok(true);
        }
        if matches!(head, Head::Set(set) if !set.forms.is_empty())
            && let Some(condition) = self.counted_indices()
        {
            clauses.push((
                Link::Comma,
                Clause::Guard { condition, is_case: false, is_introduced: true },
            ));
            return Ok(true);
        }
        if matches!(head, Head::Set(set) if !set.forms.is_empty()) && self.say("for some") {
            let claims = self.attempt(Self::variables_of_a_kind)?;
            let claims = claims.map_or_else(|| self.name().map(|_| Vec::new()), Ok)?;
            let guard =
                |condition| Clause::Guard { condition, is_case: false, is_introduced: true };
            clauses.extend(claims.into_iter().map(|claim| (Link::Comma, guard(claim))));
            return Ok(true);
        }
        if matches!(head, Head::Set(set) if !set.forms.is_empty()) && self.say("?, such that") {
            let condition = self.condition()?;
            clauses.push((
                Link::Comma,
                Clause::Guard { condition, is_case: false, is_introduced: true },
            ));
            return Ok(true);
        }
        // With no recurrence, the first terms may be put before the others, or say where to start.
        let recurs = |(_, clause): &(Link, Clause)| match clause {
            Clause::Equation { rest, .. } => rest.iter().any(|it| it.calls("a")),
            Clause::Value(value) => value.calls("a"),
            Clause::Guard { .. } => false,
        };
        let may_start =
            clauses.is_empty() && matches!(head, Head::Formula) && self.additions.terms.is_none()
                || matches!(head, Head::Greedy { .. })
                || clauses.iter().any(recurs)
                || self.tokens.iter().any(|it| {
                    it.is_any(&["yet", "earlier", "previous", "previously", "already", "unused"])
                });
        let mut rules =
            if may_start { self.first_terms()?.unwrap_or_default() } else { Vec::new() };
        rules.extend(self.complementary()?);
        if matches!(head, Head::Formula) && self.additions.terms.is_none() {
            rules.extend(self.digit_letters(clauses)?);
        }
        rules.extend(self.running_variable()?);
        if let Head::Set(set) = head
            && self.sees("where")
        {
            rules.extend(self.attempt(|it| it.letters_beside_prime(set))?.into_iter().flatten());
        }
        let is_taken = !rules.is_empty();
        let equation = |rule: Definition| Clause::Equation { left: rule.left, rest: rule.values };
        clauses.extend(rules.into_iter().map(|rule| (Link::Break, equation(rule))));
        Ok(is_taken)
    }

    /// Takes the "with initial values" before `a(0) = 1`.
    pub fn skip_opening(&mut self) -> bool {
        self.reach(0, BEFORE_TERMS).is_some_and(|end| self.sees_at(end, "a ("))
            && self.say(BEFORE_TERMS)
    }

    /// "for odd primes p", "as p runs through the primes", in a statement that has no n.
    fn running_variable(&mut self) -> Result<Option<Definition>> {
        if !self.hears("for|as|where") || !self.discourse.is_termwise || self.has_index {
            return Ok(None);
        }
        self.attempt(|parser| {
            let is_for = parser.take().is("for");
            let name = (!is_for || parser.peek().is_letter()).then(|| parser.name()).transpose()?;
            // "where p is prime", "for p prime".
            let is_prime = parser.hears("?is ?a|an ?odd prime") && parser.say("?is ?a|an");
            parser.demand_if(name.is_some() && !is_prime, "runs|ranges through|over")?;
            let class = parser.class(Place::Inner)?;
            parser.require(
                class.is_named == name.is_none()
                    && !class.claims().all(|it| it.prime().is_none() && class.listing.is_none()),
                "a kind of number",
            )?;
            let name =
                name.map_or(class.variable.clone(), |name| Expr::named(&name.text, name.span));
            let class = Class { is_plural: true, ..class.renamed(parser.fresh("k")) };
            Ok(Definition::plain(name, parser.each(&class)?))
        })
    }
}
