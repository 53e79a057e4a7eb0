//! Patterns of relative order in a permutation.
//!
//! ```text
//! claim       = ("avoiding" | "containing" | ...) ["the"] ["consecutive"] ["patterns"] patterns
//!             | patterns "-avoiding"
//! occurrences = "occurrences of" ["the"] ["consecutive"] ["pattern"] pattern | pattern "patterns"
//! patterns    = ["(" | "{"] pattern {("," | "and") pattern} [")" | "}"]
//! pattern     = digits {"-" digits}         with dashes, the entries between them are neighbours
//! ```

use arith::error::Result;

use super::pieces::Pieces;
use super::vocabulary::Vocabulary;
use super::{Thing, senses};
use crate::notation::ast::{Claim, Expr, ExprKind, List, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
use crate::notation::token::TokenKind;

/// Its groups of entries, each of which has to stand side by side.
struct Pattern(Vec<Vec<u32>>);

impl Pattern {
    fn entries(&self) -> Vec<u32> {
        self.0.concat()
    }

    fn is_classical(&self) -> bool {
        self.0.iter().all(|group| group.len() == 1)
    }
}

impl Parser {
    pub(super) fn pattern_claim(&mut self, thing: &Thing) -> Result<Claim> {
        let verb = self.pick(&[
            ("avoiding|avoid|avoids|without", true),
            ("not containing", true),
            ("containing|contain|contains", false),
        ]);
        // "Without both" allows one of them, but "avoiding both" does not.
        let is_lacked = verb == Some(true) && !self.previous().text.starts_with("avoid");
        let is_open = is_lacked && self.hears("simultaneously|both|all");
        self.doubt_if(is_open, &senses::DENIAL_OF_BOTH, self.at.saturating_sub(1))?;
        self.say("?simultaneously ?both|all ?of ?the");
        let is_consecutive = self.say("consecutive");
        self.say("?classical|generalized|vincular|dashed patterns|pattern");
        let start = self.at;
        let closing = self.pick(&[("(", ")"), ("{", "}")]);
        let mut patterns = vec![self.order_pattern(is_consecutive)?];
        while let Some(pattern) = self.attempt(|parser| {
            parser
                .demand_any(&["?- ?, and", "?- ,"])
                .and_then(|()| parser.order_pattern(is_consecutive))
        })? {
            patterns.push(pattern);
        }
        closing.map_or(Ok(()), |closing| self.demand(closing))?;
        // Beside `1-32`, the pattern `123` is a consecutive one.
        let is_dashed = |it: &Pattern| it.0.len() > 1 && !it.is_classical();
        let has_dash = self.tokens[start..self.at]
            .windows(2)
            .any(|it| it[0].is("-") && it[1].kind == TokenKind::Number);
        self.require(
            !has_dash || patterns.iter().all(is_dashed) || patterns.len() == 1,
            "dashes in each pattern",
        )?;
        self.demand_if(verb.is_none(), "?- avoiding")?;
        self.require(
            verb.is_none() || self.sees_end_of_clause() && !self.hears("or|at|in|starting|ending"),
            "the end of the clause",
        )?;
        let mut claims = Vec::new();
        for pattern in &patterns {
            let is_avoided = match pattern.is_classical() {
                true => {
                    let entries = pattern.entries().into_iter().map(|it| self.integer(it.into()));
                    let entries = Expr::of(ExprKind::List(List::Members(entries.collect())));
                    self.claim_about(thing, "p avoids K", &[("K", &entries)])?
                }
                false => self.pattern_pieces(thing, pattern)?.exists().denied(),
            };
            claims.push(denied_if(verb == Some(false), is_avoided));
        }
        Ok(Claim::all(claims))
    }

    pub(super) fn pattern_occurrences(&mut self, thing: &Thing) -> Result<Pieces> {
        let has_noun = self.say("occurrences|occurrence|copies|copy of ?the");
        let is_consecutive = self.say("consecutive");
        let has_noun = self.say("?classical|generalized|vincular pattern") || has_noun;
        let pattern = self.order_pattern(is_consecutive)?;
        self.demand_if(!has_noun, "?- patterns|pattern")?;
        self.pattern_pieces(thing, &pattern)
    }

    fn order_pattern(&mut self, is_consecutive: bool) -> Result<Pattern> {
        let mut groups = Vec::new();
        while groups.is_empty()
            || self.is_hyphen(0) && self.ahead(1).kind == TokenKind::Number && self.say("-")
        {
            let digits: Option<Vec<u32>> =
                self.peek().text.chars().map(|it| it.to_digit(10)).collect();
            groups.push(
                digits.filter(|it| !it.is_empty()).ok_or_else(|| self.unexpected("a pattern"))?,
            );
            self.take();
        }
        let mut sorted = groups.concat();
        sorted.sort_unstable();
        let is_permutation =
            sorted.len() > 1 && (1..).zip(&sorted).all(|(place, entry)| place == *entry);
        self.require(is_permutation && (groups.len() == 1 || !is_consecutive), "a pattern")?;
        Ok(match groups.len() == 1 && !is_consecutive {
            true => Pattern(groups[0].iter().map(|&entry| vec![entry]).collect()),
            false => Pattern(groups),
        })
    }

    /// Each group has a variable for the place of its first entry.
    fn pattern_pieces(&mut self, thing: &Thing, pattern: &Pattern) -> Result<Pieces> {
        let (entries, mut letters) = (pattern.entries(), Vec::new());
        let mut window = self.window(thing, pattern.0[0].len(), false)?;
        let (mut ranges, mut end) = (Vec::new(), None);
        for group in &pattern.0 {
            if end.is_some() {
                window = self.window(thing, group.len(), false)?;
            }
            let next = &window.pieces.class;
            let length = self.integer(i64::try_from(group.len()).unwrap_or(1));
            ranges.extend(next.ranges().0);
            let before = end.replace(Expr::sum([next.variable.clone(), length]));
            ranges.extend(before.map(|it| next.variable.clone().related(Relation::AtLeast, it)));
            letters.append(&mut window.letters);
        }
        let mut ranked = Vec::from_iter(entries.iter().zip(letters));
        ranked.sort_by_key(|(entry, _)| **entry);
        let rises =
            ranked.windows(2).map(|it| it[0].1.clone().related(Relation::Less, it[1].1.clone()));
        let mut pieces = window.pieces;
        if pattern.0.len() == 1 {
            pieces.class.conditions.extend(rises);
        } else {
            ranges.push(Claim::all(Vec::from_iter(rises)));
            pieces.class = self.class_of_list(self.integer(1).for_each(Ranges(ranges)));
            pieces.thing = thing.piece(pieces.class.variable.clone(), &Vocabulary::EMPTY);
        }
        Ok(pieces)
    }
}
