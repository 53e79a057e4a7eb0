//! Blocks of neighbouring letters in a word or a path: "no UDU's", "two occurrences of 101".
//!
//! ```text
//! occurrences = ["occurrences of"] ["the"] [noun] block ["'s"] [noun]
//! claim       = ("avoiding" | "without" | "no" | ...) [noun] block {["," | "and" | "or"] block}
//!             | ("containing" | ...) [noun] block | block "-free" | "equal numbers of" block "and" block
//! noun        = "substring" | "subword" | "factor" | "block" | ...
//! ```

use arith::error::Result;

use super::pieces::Pieces;
use super::vocabulary::Vocabulary;
use super::{Thing, senses};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::Class;
use crate::notation::token::TokenKind;

const NOUN: &str = "?consecutive|contiguous substrings|substring|subwords|subword|factors|factor|blocks\
                    |block|strings|string";

const NOUNS: [&str; 3] = [
    "substring ( consecutive subword )",
    NOUN,
    "consecutive|contiguous ?step|steps ?pattern|patterns|subsequence",
];

/// A longer block makes too large an automaton.
pub const LONGEST_BLOCK: usize = 32;

/// How the letters of a species are written.
pub struct Spelling {
    pub letter: fn(char) -> Option<i64>,
    /// What can be said of an occurrence, which is known by the place x of its first letter.
    pub vocabulary: &'static Vocabulary,
    /// Whether the first letter follows the last.
    pub is_circular: bool,
}

/// The places where some letters stand side by side.
pub struct Window {
    pub pieces: Pieces,
    pub letters: Vec<Expr>,
}

impl Parser {
    /// Each stretch of `length` letters of the object.
    pub(super) fn window(
        &mut self,
        thing: &Thing,
        length: usize,
        is_circular: bool,
    ) -> Result<Window> {
        let class = Class { owner: Some(thing.itself.clone()), ..Class::of(self.fresh("k")) };
        let piece = thing.piece(class.variable.clone(), &Vocabulary::EMPTY);
        let last = i64::try_from(length).unwrap_or(i64::MAX) - 1;
        let list = match (is_circular, last) {
            (true, _) => format!("cyclicwindows(p, {length})"),
            (false, 0) => "1..length(p)".into(),
            (false, _) => format!("1..length(p) - {last}"),
        };
        let letter = |step| match (is_circular, step) {
            (true, _) => format!("x[{}]", step + 1),
            (false, 0) => "p[x]".into(),
            (false, _) => format!("p[x + {step}]"),
        };
        let letters = (0..=last).map(|step| self.formula_about(&piece, &letter(step), &[]));
        let letters = letters.collect::<Result<_>>()?;
        let class = Class { list: Some(self.list_about(&piece, &list)?), ..class };
        Ok(Window {
            pieces: Pieces { class, said: Vec::new(), thing: piece, summary: None },
            letters,
        })
    }

    /// As [`Self::formula_about`], for a list that may be a range.
    fn list_about(&mut self, thing: &Thing, text: &str) -> Result<Expr> {
        self.formula_about(thing, &format!("({text})"), &[])
    }

    pub(super) fn occurrences_of(
        &mut self,
        thing: &Thing,
        block: &[Expr],
        is_circular: bool,
    ) -> Result<Pieces> {
        let Window { mut pieces, letters } = self.window(thing, block.len(), is_circular)?;
        let matches = letters
            .into_iter()
            .zip(block)
            .map(|(it, own)| it.related(Relation::Equal, own.clone()));
        pieces.class.conditions.extend(matches);
        Ok(pieces)
    }

    /// "occurrences of the subword 101", "UDU's", "00 substrings".
    pub(super) fn block_pieces(&mut self, thing: &Thing, spelling: &Spelling) -> Result<Pieces> {
        let has_occurrences =
            self.say("?( ?possibly ?overlapping ?) occurrences|occurrence|instances|instance of");
        self.say("the");
        let (start, is_run) = (self.at.saturating_sub(1), self.hears("consecutive"));
        let has_noun = self.say_any(&NOUNS);
        let block = self.block(spelling)?;
        let is_plural = self.say("' s") || !self.peek().follows_space && self.say("s");
        let is_named = has_occurrences || has_noun || is_plural || self.say(NOUN);
        self.require(is_named || self.previous().kind == TokenKind::Word, "`substring`")?;
        // "Consecutive 1's" are no occurrences of one block.
        self.doubt_if(is_run && is_plural, &senses::CONSECUTIVE_LETTERS, start)?;
        self.require(!has_noun || !is_plural && (block.len() > 1 || has_occurrences), "a block")?;
        // The "10's" of a large alphabet would be letters.
        self.require(
            block.len() > 1 || has_occurrences || self.previous().kind == TokenKind::Word,
            "a block",
        )?;
        let mut pieces = self.occurrences_of(thing, &block, spelling.is_circular)?;
        pieces.thing.vocabulary = spelling.vocabulary;
        if block.len() > 1 {
            self.conventions.push("occurrences may overlap");
        }
        Ok(pieces)
    }

    /// `0110`, `'012'`, `UDU`, `[1, 2]`.
    fn block(&mut self, spelling: &Spelling) -> Result<Vec<Expr>> {
        let closing = self.pick(&[("'", "'"), ("[", "]"), ("(", ")")]);
        let mut text = self.take().text;
        while closing.is_some_and(|it| it != "'") && self.say(",") {
            self.require(
                self.peek().text.len() == 1 && self.tokens[self.at - 2].text.len() == 1,
                "a letter",
            )?;
            text += &self.take().text;
        }
        let is_plural =
            text.len() > 2 && text.starts_with(char::is_uppercase) && text.ends_with('s');
        text.truncate(text.len() - usize::from(is_plural));
        let letters: Option<Vec<_>> = text.chars().map(spelling.letter).collect();
        let letters = letters.filter(|it| (1..=LONGEST_BLOCK).contains(&it.len()));
        let letters =
            letters.ok_or_else(|| self.previous().span.unread("a block of letters is expected"))?;
        closing.map_or(Ok(()), |closing| self.demand(closing))?;
        self.require(!self.sees_any(&["^", "*", "+", "/"]), "the end of the block")?;
        Ok(letters.into_iter().map(|it| self.integer(it)).collect())
    }

    /// Blocks of two or more letters, and whether "and" or "or" joins them.
    fn blocks(&mut self, spelling: &Spelling) -> Result<(Vec<Vec<Expr>>, Option<&'static str>)> {
        let is_braced = self.say("{");
        let (mut blocks, mut joint) = (vec![self.block(spelling)?], None);
        self.require(blocks[0].len() > 1, "a block")?;
        while let Some((word, block)) = self.attempt(|parser| {
            let word = parser.pick(&[("?, and", "and"), ("?, or|nor", "or")]);
            parser.say(",");
            let block = parser.block(spelling)?;
            parser
                .require(block.len() > 1 && joint.is_none_or(|it| Some(it) == word), "a block")?;
            Ok((word, block))
        })? {
            joint = word;
            blocks.push(block);
        }
        self.demand_if(is_braced, "}").map(|()| (blocks, joint))
    }

    /// That the object has some blocks, or lacks them.
    pub(super) fn block_claim(&mut self, thing: &Thing, spelling: &Spelling) -> Result<Claim> {
        if self.say("?with|having ?an equal numbers|number of") {
            return self.equally_many_blocks(thing, spelling);
        }
        if self.say("as many") {
            let first = self.block_pieces(thing, spelling)?;
            self.demand("as of")?;
            let block = self.block(spelling)?;
            let second = self.occurrences_of(thing, &block, spelling.is_circular)?;
            return Ok(self.count_of(&first).related(Relation::Equal, self.count_of(&second)));
        }
        if let Some(is_start) = self.pick(&[
            ("starting|start|starts|beginning|begin|begins with", true),
            ("ending|end|ends with|in", false),
        ]) {
            return self.block_at_end(thing, spelling, is_start);
        }
        let is_avoided = self.say("avoiding|avoid|avoids|excluding");
        let is_denied =
            is_avoided || self.say_any(&["without", "not containing|having", "free of", "no"]);
        let is_contained = !is_denied && self.say("containing|contain|contains");
        // "Without both" allows one of them, but "avoiding both" does not.
        let is_open = is_denied && !is_avoided && self.hears("both");
        self.doubt_if(is_open, &senses::DENIAL_OF_BOTH, self.at.saturating_sub(1))?;
        self.say_any(&["any of the", "the|a|any|both"]);
        self.say("occurrences|occurrence of ?the");
        // Around a circle, letters that are no neighbours have no order.
        let has_noun = self.say_any(&NOUNS) || spelling.is_circular && self.say("subsequence");
        let is_scattered = !has_noun && self.hears("subsequence|subsequences");
        self.doubt_if(is_scattered, &senses::PATTERN_OF_LETTERS, self.at)?;
        let is_pattern = !has_noun && self.say("pattern|patterns");
        self.say("equal to");
        let start = self.at;
        let (blocks, joint) = self.blocks(spelling)?;
        let is_written = self.tokens[start..self.at].iter().any(|it| it.kind == TokenKind::Number);
        let is_adjective = !is_denied && !is_contained;
        self.demand_if(is_adjective, "- free|avoiding")?;
        let has_noun = has_noun
            || self.say("as ?a substring|substrings|subword|subwords|factor|factors")
            || self.say(NOUN);
        // "Avoiding 132" and "avoiding the pattern UUDD" may be about letters that are no neighbours.
        let has_zero = blocks.iter().flatten().any(|it| it.is_literal(0));
        let is_of_order = is_written
            && !has_zero
            && blocks.iter().any(|it| it.iter().any(|letter| *letter != it[0]));
        let is_unclear = !has_noun
            && (is_of_order && (is_avoided || is_adjective)
                || is_pattern && !(is_written && has_zero));
        self.doubt_if(is_unclear, &senses::PATTERN_OF_LETTERS, start)?;
        self.require(
            is_adjective || self.sees_end_of_clause() && !self.hears("at|starting|ending"),
            "the end of the clause",
        )?;
        let mut claims = Vec::new();
        for block in &blocks {
            claims.push(self.occurrences_of(thing, block, spelling.is_circular)?.exists());
        }
        Ok(match (is_contained, joint) {
            (true, Some("or")) => Claim::joined(ClaimKind::Or, claims),
            (true, _) => Claim::all(claims),
            (false, _) => Claim::all(Vec::from_iter(claims.into_iter().map(Claim::denied))),
        })
    }

    fn block_at_end(
        &mut self,
        thing: &Thing,
        spelling: &Spelling,
        is_start: bool,
    ) -> Result<Claim> {
        let block = self.block(spelling)?;
        self.require(
            !spelling.is_circular && self.sees_end_of_claim() && !self.hears("or"),
            "the end of the clause",
        )?;
        let length = block.len();
        let mut claims = vec![self.claim_about(thing, &format!("length(p) >= {length}"), &[])?];
        for (place, letter) in (1..).zip(&block) {
            let text = match is_start {
                true => format!("p[{place}] = v"),
                false => format!("p[length(p) - {}] = v", length - place),
            };
            claims.push(self.claim_about(thing, &text, &[("v", letter)])?);
        }
        Ok(Claim::all(claims))
    }

    /// After "equal numbers of": "001 and 100 substrings".
    fn equally_many_blocks(&mut self, thing: &Thing, spelling: &Spelling) -> Result<Claim> {
        let (blocks, joint) = self.blocks(spelling)?;
        self.demand(NOUN)?;
        self.require(blocks.len() == 2 && joint == Some("and"), "two blocks")?;
        let mut count = |block: &[Expr]| {
            self.occurrences_of(thing, block, spelling.is_circular).map(|it| self.count_of(&it))
        };
        Ok(count(&blocks[0])?.related(Relation::Equal, count(&blocks[1])?))
    }
}

/// The letters that the claim compares with a member of a list.
pub fn letters_sought(claim: &Claim) -> impl Iterator<Item = i64> {
    let sides = claim.claims().filter_map(|it| it.sides(Relation::Equal));
    let sides = sides.filter(|(left, _)| matches!(left.kind(), ExprKind::Member { .. }));
    sides.filter_map(|(_, right)| right.literal()?.small())
}
