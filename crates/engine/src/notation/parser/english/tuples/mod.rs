//! What follows "number of" and counts tuples of integers. Each phrase becomes nested sums.
//!
//! ```text
//! tuples     = sort [noun] ["of" sort] [variables] ["of" sort] conditions
//!            | sort "solutions" [variables] ("to" | "of") ["the equation"] run conditions
//!            | ways                                                               ways.rs
//! noun       = "pairs" | "triples" | "4-tuples" | "lattice points" | ...
//! variables  = "(" name {"," name} ")" | name {"," name}
//! conditions = {link run}                                                         conditions.rs
//! sort       = "positive odd integers" | "divisors of" number | ...               sorts.rs
//! ```
//!
//! `loops.rs` then gives each unknown a range, with the limits that `limits.rs` proves.

mod conditions;
mod limits;
mod linear;
mod loops;
mod quadratic;
mod sorts;
mod unknowns;
mod ways;

use arith::error::{Result, Span};
use terms::text::quoted;

use self::loops::Loops;
use self::unknowns::{Tuple, with_products};
use super::Discourse;

use super::solvability::is_polynomial;
use crate::library::constant_named;
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::{Parser, is_word};
use crate::notation::token::{Token, TokenKind};

/// With more, the loops could never finish.
const MOST_UNKNOWNS: usize = 10;

/// Each with the number of its terms, if it gives one.
const NOUNS: [(&str, Option<usize>); 6] = [
    ("pairs", Some(2)),
    ("triples|triplets", Some(3)),
    ("quadruples|quadruplets", Some(4)),
    ("quintuples", Some(5)),
    ("tuples|vectors", None),
    ("lattice points", None),
];

impl Parser {
    pub fn is_in_tuple(&self) -> bool {
        self.discourse.tuple.is_some()
    }

    /// After "number of".
    pub(super) fn tuples(&mut self) -> Result<Expr> {
        let is_letter = |it: &&Token| it.is_letter() && !it.is("a");
        let letters = self.tokens[..self.at].iter().filter(is_letter).map(|it| it.text.clone());
        let outer = letters.chain(["n".into()]).collect();
        let tuple = Tuple {
            unknowns: Vec::new(),
            claims: Vec::new(),
            outer,
            is_signed: false,
            start: self.at,
        };
        let is_of_ways = self.hears("?different|distinct ?ordered|unordered ways|representations");
        let discourse =
            Discourse { tuple: Some(Vec::new()), is_termwise: false, ..self.discourse.clone() };
        let count = self.in_discourse(discourse, |parser| match is_of_ways {
            true => parser.ways_to_write(tuple),
            false => parser.tuples_or_solutions(tuple),
        })?;
        self.additions.is_worded = true;
        Ok(count)
    }

    fn tuples_or_solutions(&mut self, mut tuple: Tuple) -> Result<Expr> {
        let is_unordered = self.say("unordered");
        self.say("ordered");
        let is_of_divisors = self.hears("divisor pairs|triples") && self.say("divisor");
        let mut sorts = vec![self.sort()?];
        self.require(!sorts[0].is_distinct, "a noun")?;
        self.say("ordered");
        let is_solved = self.say("solutions");
        let modulus = if is_solved { self.attempt(Self::modulus_of_solutions)? } else { None };
        let mut length = None;
        if self.peek().kind == TokenKind::Number && self.reach(1, "- tuples").is_some() {
            length = self.peek().text.parse().ok();
            self.at += 2;
        }
        let noun = if is_solved { None } else { self.pick(&NOUNS) };
        tuple.is_signed = self.previous().is("points");
        self.require(is_solved || noun.is_some() || self.sees("("), "a noun such as `pairs`")?;
        for is_last in [false, true] {
            if self.say(if is_solved { "in" } else { "of" }) {
                let start = self.at;
                sorts.push(if is_of_divisors { self.sort_of_divisors() } else { self.sort() }?);
                self.require(self.at > start, "a kind of number")?;
            }
            if !is_last {
                tuple.unknowns = self.attempt(Self::variables_of_tuple)?.unwrap_or_default();
            }
        }
        self.require(!is_of_divisors || sorts.len() == 2, "`of n`")?;
        if is_solved && self.say("to|of|for") {
            self.say("?the ?Diophantine equation|congruence|inequality");
            let first = self.equation_to_solve(modulus)?;
            tuple.take_unknowns_from(&[first]);
        } else if modulus.is_some() {
            return Err(self.unexpected("`to`"));
        } else if tuple.unknowns.is_empty() {
            self.say("?, with|such|satisfying ?that");
            self.require(noun.flatten().or(length).is_some(), "the variables")?;
            let first = self.run_of_conditions(&tuple)?;
            tuple.take_unknowns_from(&first);
        }
        let length = length.or(noun.flatten()).unwrap_or(tuple.unknowns.len());
        self.require(length == tuple.unknowns.len(), "one variable for each term")?;
        self.tuple_conditions(&mut tuple)?;
        let said = Vec::from_iter(sorts.iter().flat_map(|sort| sort.of(&tuple.unknowns)));
        tuple.claims.splice(..0, said);
        tuple.is_signed |= is_solved && tuple.claims.len() == 1;
        self.require(!is_unordered || tuple.is_ordered_by_claims(), "a condition such as x <= y")?;
        self.solutions_of(tuple)
    }

    /// `modulo n`, `(mod n)` or `in Z_n`.
    fn modulus_of_solutions(&mut self) -> Result<Expr> {
        if self.say_any(&["in|over Z_n", "in|over Z / nZ"]) {
            return Ok(Expr::named("n", self.previous().span));
        }
        let end = self.level(0).find(|(_, it)| it.is_any(&["to", "of"])).map(|it| it.0);
        self.up_to(end, Self::modulus)
    }

    /// A modulus before or after an equation makes it a congruence.
    fn equation_to_solve(&mut self, modulus: Option<Expr>) -> Result<Claim> {
        let ends = ["in", "over", "mod", "modulo", "with", "where", "and", ","];
        let end = self.level(0).find(|(_, it)| it.is_any(&ends)).map(|it| it.0);
        let claim = self.up_to(end, Self::relation)?;
        self.require(claim.bare().is_none(), "an equation")?;
        let Some(modulus) = self.attempt(Self::modulus_of_solutions)?.or(modulus) else {
            return Ok(claim);
        };
        let (value, residue) =
            claim.sides(Relation::Equal).ok_or_else(|| self.unexpected("`=`"))?;
        let (value, residues) = (value.clone(), vec![residue.clone()]);
        Ok(Claim::of(ClaimKind::Congruent { value, residues, modulus }))
    }

    fn variables_of_tuple(&mut self) -> Result<Vec<Expr>> {
        self.say(",");
        let mut names = match self.sees("(") {
            true => self.enclosed(|parser| Ok(parser.letters()))?,
            false => self.letters(),
        };
        let is_new = |(at, name): (usize, &Expr)| !names[..at].contains(name);
        self.require(names.iter().enumerate().all(is_new), "different letters")?;
        names.retain(|it| it.name() != Some("n"));
        self.require(!names.is_empty(), "a variable").map(|()| names)
    }

    /// The number of the tuples, once the phrase has ended.
    fn solutions_of(&mut self, mut tuple: Tuple) -> Result<Expr> {
        let span = self.since(tuple.start);
        self.require(
            self.sees_end_of_claim() || self.peek().is_comparison(),
            "the end of the phrase",
        )?;
        self.require((1..=MOST_UNKNOWNS).contains(&tuple.unknowns.len()), "at most 10 unknowns")?;
        let letters =
            [tuple.outer.clone(), tuple.names().into_iter().map(String::from).collect()].concat();
        let claims = tuple.claims.iter().flat_map(Claim::conjuncts);
        tuple.claims = claims.map(|claim| with_products(claim, &letters)).collect();
        tuple.substitute_definitions();
        let starts = Vec::from_iter(tuple.claims.iter().filter_map(sorts::start_of_kind));
        let (names, mut claims) = (tuple.names(), [starts, tuple.claims.clone()].concat());
        let is_known = |name: &str| {
            tuple.is_outer(name)
                || names.contains(&name)
                || is_word(name) && constant_named(name).is_some()
        };
        if let Some(name) = claims.iter().flat_map(Claim::free_names).find(|it| !is_known(it)) {
            return Err(span.unread(format!("it is not clear what {} stands for", quoted(name))));
        }
        let is_signed = tuple.is_signed
            || self.tokens[tuple.start..self.at]
                .iter()
                .any(|it| it.is_any(&["integer", "integers", "integral"]));
        claims.extend(self.residues_of(&names, &claims, span)?);
        let loops = Loops::new(&names, &claims, is_signed, span);
        if tuple.is_signed && !Loops::new(&names, &claims, false, span).has_limit(names[0], false) {
            self.conventions.push("the unknowns are integers of either sign");
        }
        let count = loops.count().map_err(|name| {
            span.error(format!("it is not clear what {} runs over", quoted(name)))
                .with_help(format!("give it bounds, as in 0 <= {name} <= n"))
        })?;
        self.copies.add(&count)?;
        self.checked(count)
    }

    /// The unknowns of polynomial congruences run over the residues, unless they have bounds.
    fn residues_of(&mut self, names: &[&str], claims: &[Claim], span: Span) -> Result<Vec<Claim>> {
        let Some(ClaimKind::Congruent { modulus, .. }) = claims.first().map(Claim::kind) else {
            return Ok(Vec::new());
        };
        let is_periodic = |claim: &Claim| {
            let ClaimKind::Congruent { value, residues, modulus: own } = claim.kind() else {
                return false;
            };
            let is_in =
                |name: &&str| residues.iter().chain([value]).all(|it| is_polynomial(it, name));
            own == modulus && names.iter().all(|it| is_in(it) && !modulus.mentions(it))
        };
        if !claims.iter().all(is_periodic) {
            return Ok(Vec::new());
        }
        self.conventions.push("the unknowns of a congruence run over the residues");
        let each = names.iter().map(|name| {
            self.claim(
                "0 <= x <= reached(1, m) - 1",
                &[("x", &Expr::named(name, span)), ("m", modulus)],
            )
        });
        each.collect()
    }
}
