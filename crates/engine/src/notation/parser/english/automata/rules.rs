//! The rules of a morphism, and the words that they apply to.
//!
//! ```text
//! morphism   = ["the"] [{adjective} ("morphism" | "substitution" | ...) [name]] [":"] rules
//! rules      = rule {["," | ";" | "and"] rule} | "{" rules "}"
//! rule       = word "->" (word | "null")
//! word       = letters {[","] letters} | "{" word "}"
//! start      = ("starting with" | ...) ["a(" index ") ="] word
//! ```
//!
//! `01` is two letters, unless some word of the rules has its letters listed, as in `0,1`.

use arith::error::{Result, Span};
use arith::math::automata::{Letter, Substitution};

use crate::notation::ast::{Definition, Expr, ExprKind, List};
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;

const NOUNS: &str =
    "morphism|system|substitution|substitutions|mapping|map|rules|coding|endomorphism";

/// They say only what the rules show.
const ADJECTIVES: [&str; 4] = [
    "string|binary|ternary|uniform|primitive|cyclic|following|tribonacci",
    "two|three|four|five|six|2|3|4|5|6 block|symbol|letter|uniform",
    "period doubling",
    "L",
];

const BRACKETS: [(&str, &str); 3] = [("{", "}"), ("(", ")"), ("[", "]")];

const MOST_RULES: usize = 64;

/// A word as the text has it: the pieces between its commas.
pub(super) struct Written {
    pieces: Vec<String>,
    span: Span,
}

pub(super) struct Start {
    pub word: Written,
    /// The 1 of `a(1) = 0`.
    pub index: Option<i64>,
}

pub(super) struct Morphism {
    pub rules: Substitution,
    /// The f of "morphism f:".
    name: Option<String>,
    pub span: Span,
    spelling: Spelling,
}

enum Spelling {
    /// `aab`.
    Alphabetic,
    /// `001`.
    Digits,
    /// `1,-1,10`, with the letters of several digits that the rules have on both sides.
    Listed(Vec<String>),
}

impl Spelling {
    fn of(rules: &[[Written; 2]]) -> Self {
        let side = |side: usize| rules.iter().flat_map(move |rule| &rule[side].pieces);
        let is_listed = rules.iter().flatten().any(|word| word.pieces.len() > 1)
            || side(0).chain(side(1)).any(|it| it.starts_with('-'))
            // After 9 the next letter would be 10.
            || side(0).any(|it| it == "9") && side(0).any(|it| it == "10");
        match side(0).any(|it| it.starts_with(char::is_alphabetic)) {
            true => Self::Alphabetic,
            false if is_listed => {
                Self::Listed(side(0).filter(|it| side(1).any(|own| own == *it)).cloned().collect())
            }
            false => Self::Digits,
        }
    }

    fn letters(&self, word: &Written) -> Result<Vec<Letter>> {
        let of_piece = |piece: &String| -> Option<Vec<Letter>> {
            match self {
                Self::Alphabetic => piece.bytes().map(place_in_alphabet).collect(),
                Self::Digits => piece.chars().map(|it| it.to_digit(10).map(Letter::from)).collect(),
                Self::Listed(long) => {
                    let letter =
                        piece.parse().ok().filter(|it: &Letter| it.to_string() == *piece)?;
                    ((-9..=9).contains(&letter) || long.contains(piece)).then(|| vec![letter])
                }
            }
        };
        let letters: Option<Vec<_>> = word.pieces.iter().map(of_piece).collect();
        let error = || word.span.unread("it is not clear what the letters of this word are");
        letters.map(|pieces| pieces.concat()).ok_or_else(error)
    }
}

/// From 1 for `a`. The capitals follow `z`.
fn place_in_alphabet(letter: u8) -> Option<Letter> {
    (1..).zip((b'a'..=b'z').chain(b'A'..=b'Z')).find(|it| it.1 == letter).map(|it| it.0)
}

impl Morphism {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("f")
    }

    pub fn letters(&self, word: &Written) -> Result<Vec<Letter>> {
        self.spelling.letters(word)
    }

    /// Only then can its letters be terms.
    pub fn of_numbers(self) -> Result<Self> {
        match self.spelling {
            Spelling::Alphabetic => Err(self.span.unread("the letters have to be numbers here")),
            Spelling::Digits | Spelling::Listed(_) => Ok(self),
        }
    }
}

impl Parser {
    pub(super) fn morphism(&mut self) -> Result<Morphism> {
        self.say("the");
        let mut name = None;
        if self.attempt(Self::noun_for_morphism)?.is_some()
            && self.peek().kind == TokenKind::Word
            && self.reach(1, ":|defined|given").is_some()
        {
            name = Some(self.take().text);
        }
        self.say("defined|given by");
        self.say(":");
        let start = self.at;
        let is_braced = self.sees("{") && !self.sees_block_in_braces() && self.say("{");
        let mut rules = vec![self.rule_for_block()?];
        while let Some(rule) = self.attempt(|parser| {
            parser.say("?,|; ?and");
            parser.rule_for_block()
        })? {
            rules.push(rule);
            self.require(rules.len() <= MOST_RULES, &format!("at most {MOST_RULES} rules"))?;
        }
        self.demand_if(is_braced, "}")?;
        let (spelling, span) = (Spelling::of(&rules), self.since(start));
        let mut read = Vec::<[Vec<Letter>; 2]>::new();
        for [block, image] in &rules {
            let rule = [spelling.letters(block)?, spelling.letters(image)?];
            if rule[0].is_empty() || read.iter().any(|earlier| earlier[0] == rule[0]) {
                return Err(block.span.unread("each rule needs a block of its own"));
            }
            read.push(rule);
        }
        let rules = Substitution::new(read)?;
        if rules.longest_block() > 1 {
            self.conventions.push("blocks are replaced from the left, and other letters are kept");
        } else if rules.alphabet().len() > rules.rules().len() {
            self.conventions.push("a letter that has no rule is kept");
        }
        Ok(Morphism { rules, name, span, spelling })
    }

    /// "two-block substitution", "Thue-Morse morphism".
    fn noun_for_morphism(&mut self) -> Result<()> {
        loop {
            let word = self.peek();
            let is_name = self.at > 0
                && word.text.starts_with(char::is_uppercase)
                && word.text.len() > 3
                && !word.is_oeis_id();
            if self.say(NOUNS) {
                return Ok(());
            } else if is_name {
                self.at += 1 + usize::from(self.is_hyphen(1));
            } else if !self.say_any(&ADJECTIVES) && !self.say("\"") {
                return Err(self.unexpected("`morphism`"));
            }
        }
    }

    /// How far ahead an arrow ends, if one starts `distance` ahead.
    fn past_arrow(&self, distance: usize) -> Option<usize> {
        let head = distance + usize::from(self.sees_at(distance, "-"));
        self.sees_at(head, "->").then_some(head + 1)
    }

    /// Whether a block in brackets comes next, with its arrow.
    fn sees_block_in_braces(&self) -> bool {
        self.past_arrow(self.past_brackets(0)).is_some()
    }

    fn rule_for_block(&mut self) -> Result<[Written; 2]> {
        let block = self.written_word()?;
        self.at += self.past_arrow(0).ok_or_else(|| self.unexpected("`->`"))?;
        if self.say_any(&["null|epsilon", "?the empty ?word|string"]) {
            return Ok([block, Written { pieces: Vec::new(), span: self.previous().span }]);
        }
        Ok([block, self.written_word()?])
    }

    pub(super) fn written_word(&mut self) -> Result<Written> {
        let (start, closing) = (self.at, self.choose(&BRACKETS));
        let mut pieces = Vec::new();
        if closing.is_none_or(|closing| !self.sees(closing)) {
            pieces.push(self.piece_of_word()?);
        }
        loop {
            let gap = usize::from(self.sees(","));
            let last = gap + usize::from(self.sees_at(gap, "-"));
            let next = self.ahead(last);
            let is_letter = next.kind == TokenKind::Number && (gap == 1 || last == 0)
                || next.is_letter() && gap == 1 && !self.sees_at(last + 1, "(");
            if !is_letter || self.past_arrow(last + 1).is_some() {
                break;
            }
            self.at += gap;
            pieces.push(self.piece_of_word()?);
        }
        closing.map_or(Ok(()), |closing| self.demand(closing))?;
        Ok(Written { pieces, span: self.since(start) })
    }

    fn piece_of_word(&mut self) -> Result<String> {
        let sign = if self.eat("-") { "-" } else { "" };
        let is_piece = matches!(self.peek().kind, TokenKind::Number | TokenKind::Word);
        self.require(is_piece, "a word").map(|()| format!("{sign}{}", self.take().text))
    }

    /// `None`, with nothing taken, if no such words come next.
    pub(super) fn start_of_word(&mut self) -> Result<Option<Start>> {
        self.attempt(|parser| {
            parser.say(",|;|.");
            let is_bracketed = parser.say("(");
            let is_announced = parser.say_any(&[
                "?when starting|started|start|beginning ?with|from|at",
                "that|which starts|begins with",
                "with initial term|word|letter",
                "applied to",
                "?the first row is",
            ]);
            parser.say("?and ?with|let");
            let index = parser.sees("a (").then(|| parser.ahead(2).text.parse().ok()).flatten();
            let index = index.filter(|it| (0..=1).contains(it) && parser.sees_at(3, ") ="));
            parser.require(is_announced || index.is_some(), "`starting with`")?;
            parser.at += if index.is_some() { 5 } else { 0 };
            parser.say("?the word|letter");
            let word = parser.written_word()?;
            parser.demand_if(is_bracketed, ")").map(|()| Start { word, index })
        })
    }

    /// The first two arguments of the functions on words. They are helpers, whose values are kept.
    pub(super) fn word_and_rules(&mut self, word: &[Letter], morphism: &Morphism) -> [Expr; 2] {
        let list = |members| Expr::new(ExprKind::List(List::Members(members)), morphism.span);
        let letter = |&letter: &Letter| Expr::number(letter, morphism.span);
        let written = |word: &[Letter]| list(word.iter().map(letter).collect());
        let rule = |rule: &[Vec<Letter>; 2]| list(rule.iter().map(|it| written(it)).collect());
        let rules = list(morphism.rules.rules().iter().map(rule).collect());
        [("word", written(word)), ("rules", rules)].map(|(stem, value)| {
            let name = self.fresh(stem);
            self.additions.helpers.push(Definition::plain(name.clone(), value));
            name
        })
    }
}
