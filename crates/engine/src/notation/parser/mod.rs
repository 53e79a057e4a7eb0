//! A recursive-descent parser, with one file for each group of rules.
//!
//! ```text
//! statement  = ["Conjecture:"] [head] clause {link clause}                    head.rs
//! head       = "G.f." sides | "Decimal expansion of" sides | "Triangle" | derived | set
//!            | "Multiplicative" | "Lexicographically earliest ... such that" condition | ...
//! derived    = ("Partial sums of" | ...) (derived | number)                   derivation.rs
//! set        = class                                                          set.rs, english/
//! sides      = number {"=" number}
//! clause     = number "=" range {"=" range} | "row" sum "lists" range         clause.rs
//!            | number | ["for" | "if"] condition                              attach.rs
//! link       = "," | ";" | "." | "and" | "with" | "where" | "otherwise" | ...
//!
//! condition  = junction {("for every" | "for some") described}                quantifier.rs
//! junction   = negation {("and" | "or") negation}       "and" binds tighter   condition.rs
//! negation   = {"not"} relation
//! relation   = range {("=" | "<" | "|" | "in" | ...) range} | range ["is"] predicate
//!            | range ("=" | "!=") range {("," | "or") sum}                    alternatives.rs
//! range      = number [".." number]
//! predicate  = ["not"] (property | "divisible by" number | "in" range | ...)  predicate.rs
//! property   = words of the lexicon ["number"] [link product]                 properties.rs
//! ranges     = (condition | described) {"," (condition | described)}          ranges.rs
//! described  = {adjective} (relation | "divisor" name "of" number)
//!
//! number     = sum {("OR" | "XOR" | "AND") sum} ["(mod" sum ")"]              arithmetic.rs
//! sum        = summand {("+" | "-") summand}
//!            | sum "+" "..." "+" sum                                          ellipsis/
//! summand    = product {"mod" product}
//! product    = signed {["*" | "/"] signed}              2n is 2*n
//! signed     = {"-"} postfix ["^" signed]               -2^2 is -4, and 2^3^2 is 512
//! postfix    = atom {"!" | "!!" | "#"}                  n!! is not (n!)!
//! atom       = digits | "(" items ")" | "[" items "]" | "|" number "|"        atom.rs
//!            | "[" name "^" signed "]" sum
//!            | name {"'"} ["(" items ")"]                                     call.rs
//!            | ("Sum_" | "Product_" | ...) "{" ranges "}" sum                 fold.rs
//!            | value | "the trajectory of" ... | "row" sum "of" name          phrase.rs, english/
//! items      = item {"," item}
//! item       = condition ["if" condition "," "otherwise" item]
//! ```
//!
//! A rule that gives up a reading says so with `give_up`, so that an error can name the furthest
//! word that any reading reached. This file has the parser's place among the tokens, and its limits.

mod alternatives;
mod arithmetic;
mod atom;
mod attach;
mod braces;
mod call;
mod clause;
mod condition;
mod constant;
mod derivation;
mod digit_names;
mod ellipsis;
mod english;
mod exact_division;
mod families;
mod fold;
mod fragment;
mod head;
mod implied_end;
mod listed_rows;
mod lists;
mod matrices;
mod phrase;
mod polynomial_rows;
mod predicate;
mod properties;
mod quantifier;
mod ranges;
mod series;
mod series_helpers;
mod series_words;
mod set;
mod slices;
mod table;
mod table_lines;
mod table_order;
mod table_rules;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use arith::error::{Error, Result, Span};

#[cfg(test)]
pub(crate) use english::english_words;
pub(crate) use ranges::{is_word, share_bounds};

use super::abridge::text_of;
use super::ast::{self, Tree};
use super::dead_ends::{DeadEnds, unexpected};
use super::size::NodeCount;
use super::token::{Token, TokenKind};
use super::with_stack;

const MAX_NESTING: usize = 200;

/// One bracket may hold a sum of products of powers, which is several levels of the tree.
const MAX_HEIGHT: usize = 8 * MAX_NESTING;

/// Going back to try another reading can double the work at every level. No statement that is
/// meant seriously comes near this.
const MAX_STEPS: usize = 1 << 17;
const STEPS_FOR_A_TOKEN: usize = 32;

pub(super) struct Parser {
    tokens: Vec<Token>,
    at: usize,
    /// The tokens from this one on are out of sight.
    end: usize,
    nesting: usize,
    steps: usize,
    copies: NodeCount,
    enclosing: Enclosing,
    conventions: Vec<&'static str>,
    dead_ends: DeadEnds,
    /// The words of the lexicon that are names in this statement.
    own_words: Vec<String>,
    /// The names that a clause may define, each with the last byte at which one does.
    helpers: HashMap<String, usize>,
    table: table::Table,
    /// The families of functions that the text has named so far.
    families: Vec<&'static families::Family>,
    reals: constant::Reals,
    /// What the last relation was said of, if that is one value.
    subject: Option<ast::Expr>,
    /// Whether the statement has an n, other than in an `a(n)` at its start.
    has_index: bool,
    /// Whether a name may stand for any formula.
    has_holes: bool,
    discourse: english::Discourse,
    additions: english::Additions,
}

/// What the enclosing rules have claimed for themselves. Brackets start afresh.
#[derive(Clone, Copy, Default)]
struct Enclosing {
    in_brackets: bool,
    /// Within a floor or the like, at any depth.
    in_rounding: bool,
    /// `|` closes an absolute value.
    in_bars: bool,
    /// `mod` belongs to a congruence.
    in_residue: bool,
    /// A comparison that follows is the verb, and no part of the noun.
    in_subject: bool,
    /// The phrase is what a number has, and a value may follow it: "digit sum 10".
    in_attribute: bool,
    /// An operator in words belongs to a phrase further out.
    in_operand: bool,
    /// After the "of" of a phrase, where brackets that follow may be a remark.
    in_phrase: bool,
    /// A class here has to have an end, or a start for a search.
    needs_bound: bool,
}

impl Parser {
    pub fn new(tokens: Vec<Token>) -> Self {
        let own_words = Self::own_words(&tokens);
        Self::with_own_words(tokens, own_words)
    }

    /// For a formula of seqgen's own, which takes no word of the lexicon for a name.
    pub fn of_template(tokens: Vec<Token>, has_holes: bool) -> Self {
        Self { has_holes, ..Self::with_own_words(tokens, Vec::new()) }
    }

    fn with_own_words(tokens: Vec<Token>, own_words: Vec<String>) -> Self {
        Self {
            own_words,
            helpers: ranges::helpers_in(&tokens),
            end: tokens.len() - 1,
            additions: english::Additions::after(&tokens),
            has_index: tokens
                .iter()
                .skip(if tokens[0].is("a") { 3 } else { 0 })
                .any(|token| token.is("n")),
            tokens,
            subject: None,
            has_holes: false,
            discourse: english::Discourse::default(),
            at: 0,
            nesting: 0,
            steps: 0,
            copies: NodeCount::default(),
            enclosing: Enclosing::default(),
            conventions: Vec::new(),
            dead_ends: DeadEnds::default(),
            table: table::Table::default(),
            families: Vec::new(),
            reals: constant::Reals::default(),
        }
    }

    fn ahead(&self, distance: usize) -> &Token {
        let at = self.at + distance;
        &self.tokens[if at < self.end { at } else { self.tokens.len() - 1 }]
    }

    /// The last token taken.
    fn previous(&self) -> &Token {
        &self.tokens[self.at.saturating_sub(1)]
    }

    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.at += usize::from(token.kind != TokenKind::End);
        token
    }

    /// Whether the words of `phrase` come next, each perhaps with a capital.
    fn sees(&self, phrase: &str) -> bool {
        self.sees_at(0, phrase)
    }

    fn sees_at(&self, distance: usize, phrase: &str) -> bool {
        (distance..).zip(phrase.split(' ')).all(|(distance, word)| self.ahead(distance).is(word))
    }

    /// Whether the statement ends `distance` ahead, but for a full stop.
    fn ends_at(&self, distance: usize) -> bool {
        self.ahead(distance + usize::from(self.ahead(distance).is("."))).kind == TokenKind::End
    }

    fn sees_any(&self, phrases: &[&str]) -> bool {
        self.sees_any_at(0, phrases)
    }

    fn sees_any_at(&self, distance: usize, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.sees_at(distance, phrase))
    }

    /// Takes the words of `phrase` if they all come next.
    fn eat(&mut self, phrase: &str) -> bool {
        let start = self.at;
        for word in phrase.split(' ') {
            if !self.peek().is(word) {
                if self.at > start {
                    self.give_up(start, &format!("`{word}`"));
                }
                return false;
            }
            self.at += 1;
        }
        true
    }

    fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    /// The meaning of the first of these phrases that comes next.
    fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(phrase, _)| self.eat(phrase)).map(|&(_, meaning)| meaning)
    }

    /// Takes so many tokens as a gloss, of which the user is told.
    fn pass_over(&mut self, length: usize) {
        self.additions.glosses.push(text_of(&self.tokens[self.at..self.at + length]));
        self.at += length;
    }

    fn expect(&mut self, phrase: &str) -> Result<()> {
        if self.eat(phrase) { Ok(()) } else { Err(self.expected(&format!("`{phrase}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        self.furthest_error(self.peek().span).unwrap_or_else(|| self.unexpected(what))
    }

    fn unexpected(&self, expected: &str) -> Error {
        unexpected(&self.tokens[self.at.min(self.tokens.len() - 1)], expected)
    }

    /// The error of a reading that got past the start of `span` before it was given up.
    fn furthest_error(&self, span: Span) -> Option<Error> {
        self.dead_ends.beyond(span.start)
    }

    /// Goes back to the token at `start`, because `expected` does not come next.
    fn give_up(&mut self, start: usize, expected: &str) {
        if self.at > start {
            self.dead_ends.add(self.tokens[start].span.start, &self.tokens[self.at], expected);
        }
        self.at = start;
    }

    fn sees_keyword(&self) -> bool {
        let is_call = self.sees("composite (") && !self.ahead(1).follows_space;
        self.peek().is_keyword() && !is_call || self.sees_property()
    }

    fn name(&mut self) -> Result<Token> {
        if self.peek().kind != TokenKind::Word || self.sees_keyword() {
            return Err(self.expected("a variable"));
        }
        Ok(self.take())
    }

    /// From the token at `start` to the last one taken.
    fn since(&self, start: usize) -> Span {
        self.tokens[start].span.to(self.tokens[self.at.max(start + 1) - 1].span)
    }

    /// A node for the text from the token at `start` on.
    fn node<K: ast::Content>(&self, kind: K, start: usize) -> Result<Tree<K>> {
        self.checked(Tree::new(kind, self.since(start)))
    }

    fn checked<K: ast::Content>(&self, tree: Tree<K>) -> Result<Tree<K>> {
        if tree.height() > MAX_HEIGHT { Err(self.too_deep()) } else { Ok(tree) }
    }

    fn too_deep(&self) -> Error {
        Error::limit(format!("a statement may be nested at most {MAX_NESTING} deep"))
            .spanning(self.peek().span)
    }

    /// Every cycle of the grammar passes through here.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.nesting > MAX_NESTING
            || self.steps > MAX_STEPS + STEPS_FOR_A_TOKEN * self.tokens.len()
        {
            return Err(self.too_deep());
        }
        self.nesting += 1;
        let parsed = with_stack(|| parse(self));
        self.nesting -= 1;
        parsed
    }

    fn within<T>(
        &mut self,
        enclosing: Enclosing,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.enclosing, enclosing);
        let parsed = parse(self);
        self.enclosing = outer;
        parsed
    }

    /// The tokens from `distance` ahead that are outside any bracket opened there, up to the
    /// bracket that closes around them. An opening bracket stands for its group.
    fn level(&self, distance: usize) -> impl Iterator<Item = (usize, &Token)> {
        self.depths(distance).filter(|(.., depth)| *depth == 0).map(|(at, token, _)| (at, token))
    }

    /// The same tokens and those inside their brackets, each with its distance and depth.
    fn depths(&self, distance: usize) -> impl Iterator<Item = (usize, &Token, usize)> {
        let end = self.end + usize::from(self.end + 1 == self.tokens.len());
        let ahead =
            self.tokens.get(self.at..end).unwrap_or_default().iter().enumerate().skip(distance);
        ahead.scan(0usize, |depth, (at, token)| {
            let outside = *depth;
            match &*token.text {
                "(" | "[" | "{" => *depth += 1,
                ")" | "]" | "}" => *depth = depth.checked_sub(1)?,
                _ => {}
            }
            Some((at, token, outside))
        })
    }

    /// How far ahead the token is that follows the brackets which open `distance` ahead.
    fn past_brackets(&self, distance: usize) -> usize {
        self.depths(distance + 1).last().map_or(distance, |(at, ..)| at) + 2
    }
}
