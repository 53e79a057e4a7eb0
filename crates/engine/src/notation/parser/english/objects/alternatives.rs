//! How far "or" and a denial reach among the clauses about an object.

use arith::error::Result;

use super::neighbours::ADJACENT;
use super::{Thing, senses};
use crate::notation::ast::{Claim, ClaimKind};
use crate::notation::parser::Parser;
use crate::notation::parser::english::words::is_numeral;

const DENIALS: [&str; 7] = ["no", "not", "without", "avoid", "avoids", "avoiding", "excluding"];

/// What starts so cannot stand under an earlier denial.
const FRESH_STARTS: &str = "no|not|do|does|is|are|has|exactly|at|all|only|some|with|having|without|that\
                            |which|whose|avoid|avoids|avoiding|contains|containing";

impl Parser {
    /// "whose length is odd or whose rank is even", to the end of the statement. With an "and" among
    /// the clauses, either word might bind the tighter.
    pub(super) fn either_clause(&mut self, thing: &Thing) -> Result<Claim> {
        let is_first = !self.previous().is_any(&["and", "but"]);
        self.require(is_first && self.hears("whose|with|having|that|which|in"), "a clause")?;
        let (opener, mut claims) = (self.peek().text.clone(), Vec::new());
        loop {
            let stop = self.level(1).find(|(_, it)| {
                it.text == opener || it.is_any(&["and", "but", "with", "that", "whose", ",", ";"])
            });
            let joint = stop.filter(|(at, it)| it.text == opener && self.ahead(at - 1).is("or"));
            let Some(length) = joint.map(|(at, _)| at - 1) else {
                self.require(!claims.is_empty() && stop.is_none(), "`or`")?;
                claims.push(self.clause_about(thing)?);
                self.require(self.ends_at(0), "the end of the statement")?;
                return self.checked(Claim::joined(ClaimKind::Or, claims));
            };
            let end = self.at + length;
            claims.push(self.up_to(Some(length), |parser| parser.clause_about(thing))?);
            self.require(self.at == end, "`or`")?;
            self.take();
        }
    }

    /// The clause that was read from the token `start` on, with any that "and" or "or" joins to it.
    pub(super) fn joined_clauses(
        &mut self,
        start: usize,
        first: Claim,
        next: impl FnMut(&mut Self) -> Result<Claim>,
    ) -> Result<Claim> {
        self.refuse_shared_denial(start)?;
        let (end, is_choice) = (self.at, self.hears("?, or"));
        let claim = self.joined(first, next)?;
        let is_mixed = is_choice && self.at > end && self.hears("and|but");
        self.doubt_if(is_mixed, &senses::OR_AND, start).map(|()| claim)
    }

    /// A denial from the token `start` on may cover what comes next, as in "no 00 or three consecutive 1's".
    pub(super) fn refuse_shared_denial(&mut self, start: usize) -> Result<()> {
        let has = |words: &[&str]| self.tokens[start..self.at].iter().any(|it| it.is_any(words));
        let is_choice = self.reach(0, "?, or").is_some_and(|next| {
            let is_own_verb =
                !has(&["not"]) && self.reach(next, "have|contain|start|begin|end").is_some();
            !is_own_verb && self.reach(next, FRESH_STARTS).is_none()
        });
        let is_run = self.reach(0, "?, and").is_some_and(|next| {
            self.reach(next + usize::from(is_numeral(self.ahead(next))), ADJACENT).is_some()
        });
        self.doubt_if(has(&DENIALS) && (is_choice || is_run), &senses::SHARED_DENIAL, start)
    }
}
