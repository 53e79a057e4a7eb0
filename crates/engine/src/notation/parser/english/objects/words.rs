//! Words over an alphabet.
//!
//! ```text
//! words    = {length | "binary" | k "-ary" | "circular" | adjective} ("words" | "strings" | ...) [name]
//!            ["of length" number] [("over" | "on" | ...) alphabet] ["of length" number]
//! length   = n "-length" | "length" n | n "-bit" | n "-letter"
//! ```

use arith::error::Result;

use super::alphabets::{ARITIES, Alphabet};
use super::blocks::{Spelling, letters_sought};
use super::pieces::Pieces;
use super::vocabulary::{Piece, Vocabulary, places};
use super::{Objects, Species, Thing};
use crate::notation::ast::{Claim, Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;

const NOUNS: &str = "words|strings|sequences|vectors|bitstrings";

pub const WORDS: Species = Species { nouns: NOUNS, read: Parser::words_over_alphabet };

/// "Base 5 n-digit numbers with adjacent digits differing by 1 or less".
pub const NUMERALS: Species = Species { nouns: "adjacent", read: Parser::numerals_as_words };

const LETTERS: Piece = Piece::numbers(
    "letters|letter|digits|digit|entries|entry|terms|term|symbols|symbol|elements|element|characters",
    "p",
);

const RUNS: Piece = Piece {
    noun: "runs|run",
    list: "runs(p)",
    condition: None,
    value: Some("length(x)"),
    vocabulary: &RUN,
    summary: Some(("length(x)", "runlengths(p)")),
};

static RUN: Vocabulary =
    Vocabulary { statistics: &[("length|lengths|size|sizes", "length(x)")], ..Vocabulary::EMPTY };

pub const ASCENTS: Piece =
    places("ascents|ascent|rises|rise", "(1..length(p) - 1)", "p[x] < p[x + 1]");
pub const DESCENTS: Piece =
    places("descents|descent|falls|fall", "(1..length(p) - 1)", "p[x] > p[x + 1]");

const LINEAR: Vocabulary = Vocabulary {
    adjectives: &[
        ("palindromic|symmetric", "p is a palindrome"),
        ("primitive|aperiodic ?( ?aperiodic ?)", "period(p) = length(p)"),
        ("weakly increasing", "p is weakly increasing"),
        ("nondecreasing", "p is weakly increasing"),
        ("nonincreasing", "p is weakly decreasing"),
    ],
    statistics: &[("sum|sums|weight|weights", "sum(p)")],
    pieces: &[LETTERS, RUNS, ASCENTS, DESCENTS],
    has_letters: true,
    claim: Some(|parser, thing| parser.word_claim(thing, &DIGITS)),
    statistic: Some(Parser::statistic_of_runs),
    own_pieces: Some(|parser, thing| parser.word_pieces(thing, &DIGITS)),
    ..Vocabulary::EMPTY
};

static WORD: Vocabulary = LINEAR;

/// Its letters are a, b, c and so on, or have no names.
static LETTERED: Vocabulary = Vocabulary {
    statistics: &[],
    pieces: &[Piece { value: None, ..LETTERS }, RUNS],
    has_letters: false,
    claim: Some(|parser, thing| parser.word_claim(thing, &ALPHABET)),
    statistic: None,
    own_pieces: Some(|parser, thing| parser.block_pieces(thing, &ALPHABET)),
    ..LINEAR
};

/// Its first letter follows its last, though its rotations are other words.
pub const CIRCULAR: Vocabulary = Vocabulary {
    adjectives: &[],
    // With no value, nothing is said of their order.
    pieces: &[Piece { value: None, ..LETTERS }],
    claim: Some(|parser, thing| parser.word_claim(thing, &CIRCLE)),
    statistic: None,
    own_pieces: Some(|parser, thing| parser.block_pieces(thing, &CIRCLE)),
    ..LINEAR
};

static CIRCULAR_WORD: Vocabulary = CIRCULAR;

const DIGITS: Spelling = Spelling {
    letter: |it| it.to_digit(10).map(i64::from),
    vocabulary: &Vocabulary::EMPTY,
    is_circular: false,
};

pub const CIRCLE: Spelling = Spelling { is_circular: true, ..DIGITS };

const ALPHABET: Spelling = Spelling {
    letter: |it| (0..).zip('a'..='e').find(|own| own.1 == it).map(|own| own.0),
    ..DIGITS
};

/// What the words around the noun have said so far.
#[derive(Default)]
struct Shape {
    length: Option<Expr>,
    alphabet: Option<Alphabet>,
    is_circular: bool,
}

impl Parser {
    fn words_over_alphabet(&mut self) -> Result<Objects> {
        let (mut objects, mut shape) = (self.new_objects(&WORD), Shape::default());
        while self.attempt(|parser| parser.word_adjective(&mut shape))?.is_some() || {
            let start = self.at;
            self.object_adjectives(&mut objects)?;
            self.at > start
        } {}
        self.demand(NOUNS)?;
        if self.previous().is("bitstrings") {
            shape.alphabet = Some(Alphabet { letters: self.integer(2), is_numeric: true });
        }
        let is_named = self.peek().is_letter()
            && !self.sees_any(&["n", "a"])
            && self.reach(1, "of|over|on").is_some();
        self.at += usize::from(is_named);
        while self.attempt(|parser| parser.word_shape(&mut shape))?.is_some() {}
        let Shape { length, alphabet, is_circular } = shape;
        let alphabet = alphabet.ok_or_else(|| self.unexpected("an alphabet"))?;
        self.require(length.is_some() || !self.has_index, "`of length`")?;
        self.require(
            !is_circular || alphabet.is_numeric && objects.class.conditions.is_empty(),
            "`binary`",
        )?;
        // Only in a binary word is the sum of the letters the number of those that are not 0.
        let has_weight = self.tokens.iter().any(|it| it.is_any(&["weight", "weights"]));
        self.require(!has_weight || alphabet.letters.is_literal(2), "`binary`")?;
        objects.thing.size = length.unwrap_or(objects.thing.size);
        objects.thing.vocabulary = match (is_circular, alphabet.is_numeric) {
            (true, _) => &CIRCULAR_WORD,
            (false, true) => &WORD,
            (false, false) => &LETTERED,
        };
        if is_circular {
            self.conventions.push("the rotations of a circular word are different words");
        }
        let size = objects.thing.size.clone();
        objects.class.list = Some(Expr::call("words", [size, alphabet.letters.clone()]));
        self.object_clauses(&mut objects)?;
        // Some authors number the k letters from 1.
        let count = alphabet.letters.literal().map_or(i64::MAX, |it| it.clamped());
        let is_known = objects.class.claims().flat_map(letters_sought).all(|it| it < count);
        self.require(is_known, "letters of the alphabet").map(|()| objects)
    }

    fn numerals_as_words(&mut self) -> Result<Objects> {
        self.demand("base")?;
        self.say("-");
        let base = self.up_to(Some(1), Self::number)?;
        let is_circular = self.say("circular");
        let mut objects = self.new_objects(if is_circular { &CIRCULAR_WORD } else { &WORD });
        self.demand("n digit numbers")?;
        self.require(self.hears("with adjacent digits differing"), "`with adjacent digits`")?;
        self.conventions.push("these numbers may start with zeros");
        objects.class.list = Some(Expr::call("words", [objects.thing.size.clone(), base]));
        Ok(objects)
    }

    /// The n of "length-n", "length n" and "n-length", before a noun.
    pub(super) fn length_before(&mut self) -> Result<Option<Expr>> {
        if !self.say("length") {
            return self.prefix("length|long");
        }
        self.say("-");
        let stem = self.stem_length(0).filter(|&stem| self.ahead(stem).kind == TokenKind::Word);
        match stem {
            Some(_) => self.up_to(stem, Self::sum)?.value().map(Some),
            None => self.count().map(Some),
        }
    }

    fn word_adjective(&mut self, shape: &mut Shape) -> Result<()> {
        let numeric = |letters| Some(Alphabet { letters, is_numeric: true });
        if let Some(length) = self.length_before()?.or(self.prefix("letter|lettered")?) {
            self.require(shape.length.replace(length).is_none(), "a noun")?;
        } else if let Some(length) = self.prefix("bit")? {
            (shape.length, shape.alphabet) = (Some(length), numeric(self.integer(2)));
        } else if let Some(count) = self.pick(&ARITIES).or_else(|| self.pick(&[("bit", 2)])) {
            shape.alphabet = numeric(self.integer(count));
        } else if let Some(count) = self.prefix("ary")? {
            shape.alphabet = numeric(count);
        } else if self.say("circular") {
            shape.is_circular = true;
        } else {
            shape.alphabet = Some(self.listed_alphabet()?);
            self.say("-");
        }
        Ok(())
    }

    fn word_shape(&mut self, shape: &mut Shape) -> Result<()> {
        if shape.length.is_none() && self.say("of|with length") {
            shape.length = Some(self.count()?);
            return Ok(());
        }
        if self.say_any(&["( ternary sequences )"]) {
            return self.require(shape.alphabet.is_some(), "an alphabet");
        }
        self.demand("over|on|in|from|using")?;
        let alphabet = self.named_alphabet()?;
        self.require(shape.alphabet.is_none() || self.previous().is("}"), "a clause")?;
        shape.alphabet = Some(alphabet);
        Ok(())
    }

    fn word_claim(&mut self, thing: &Thing, spelling: &Spelling) -> Result<Claim> {
        match self.attempt(|parser| parser.block_claim(thing, spelling))? {
            Some(claim) => Ok(claim),
            None => self.neighbour_claim(thing, spelling.is_circular),
        }
    }

    fn word_pieces(&mut self, thing: &Thing, spelling: &Spelling) -> Result<Pieces> {
        if let Some(runs) = self.attempt(|parser| parser.runs_of_letter(thing))? {
            return Ok(runs);
        }
        if !self.say("isolated") {
            return self.block_pieces(thing, spelling);
        }
        let letter = self.lone_letter()?;
        let mut runs = self.every_piece(thing, &RUNS)?;
        let claim =
            self.claim_about(&runs.thing, "first(x) = v and length(x) = 1", &[("v", &letter)])?;
        runs.class.conditions.push(claim);
        Ok(runs)
    }

    /// "runs of 0's", "0-runs".
    fn runs_of_letter(&mut self, thing: &Thing) -> Result<Pieces> {
        self.say("maximal");
        let letter = match self.prefix("runs|run")?.filter(|it| it.is_literal(0)) {
            Some(letter) => letter,
            None => self.demand("runs|run of ?consecutive").and_then(|()| self.lone_letter())?,
        };
        let mut runs = self.every_piece(thing, &RUNS)?;
        runs.class.is_plural = self.tokens[..self.at].iter().rev().take(6).any(|it| it.is("runs"));
        runs.class.conditions.push(
            Expr::call("first", [runs.thing.itself.clone()]).related(Relation::Equal, letter),
        );
        Ok(runs)
    }

    /// "number of 1's in runs of 1's of length 2", "longest run of 0's", which is 0 if there is none.
    fn statistic_of_runs(&mut self, thing: &Thing) -> Result<Expr> {
        if self.say("?total number of") {
            let letter = self.plural_letter()?;
            self.demand("in")?;
            let mut runs = self.runs_of_letter(thing)?;
            let is_own =
                runs.class.conditions[0].sides(Relation::Equal).is_some_and(|it| *it.1 == letter);
            self.require(is_own, "the same letter")?;
            self.narrow_pieces(&mut runs)?;
            return Ok(Expr::call("sum", [runs.values()]));
        }
        self.say("length|lengths of ?the|its|their");
        self.demand("longest")?;
        let runs = match self.attempt(|parser| parser.runs_of_letter(thing))? {
            Some(runs) => runs,
            None => self.demand("run|runs").and_then(|()| self.every_piece(thing, &RUNS))?,
        };
        self.say_any(&["of length", "has|having length"]);
        self.formula("max(join([0,], L))", &[("L", &runs.values())])
    }
}
