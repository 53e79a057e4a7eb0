//! "Number of n X 3 0..2 arrays with ...", which becomes `Sum_{M in matrices(n, 3, 0..2), C} 1`.
//!
//! ```text
//! count      = [fraction] "number of" heading {link clause} [gloss]            heading.rs
//! link       = "," | "and" | "with" | "having" | "such that" | ...
//! clause     = scope predicate | value test [scope]                            clause.rs
//!            | lines order | lines "sums" test                                 lines.rs
//!            | "avoiding" patterns along                                       patterns.rs
//!            | quantity "repeated value" step | "values increasing by" ...     steps.rs
//!            | "new values introduced in order" | corner amount | ...          labels.rs
//!            | "each element having index change" offsets                      moves.rs
//! scope      = quantity ("element" | size "subblock" | count "consecutive terms")  scope.rs
//! predicate  = test | adjacency | "having" possession                          possession.rs
//! test       = relation (value | quantity neighbors) | amounts | "nondecreasing" along  comparison.rs
//! value      = term {("plus" | "minus") term}                                  statistic.rs
//! neighbors  = ["its"] directions "neighbors" | "values at offset" offsets     neighbors.rs
//! ```
//!
//! The rules write core notation, which is parsed once at the end. What is said of a subblock is
//! often read before its shape, so it is written with the blanks that `grid.rs` fills in.

mod amount;
mod choices;
mod clause;
mod comparison;
mod directions;
mod grid;
mod heading;
mod labels;
mod lines;
mod moves;
mod neighbors;
mod patterns;
mod possession;
mod quantity;
mod scope;
mod senses;
mod statistic;
mod steps;
mod trying;

use std::ops::{Deref, DerefMut};

use arith::error::{Error, Result};

use self::amount::Amount;
use self::grid::{Grid, Offset};
use self::scope::Scope;
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;
use crate::notation::template;

/// The longest such names in the OEIS have about 100 tokens.
const MOST_TOKENS: usize = 400;
const MOST_BYTES: usize = 1 << 16;

/// How far the noun may stand from the start of the phrase.
const LONGEST_HEADING: usize = 40;

const LINKS: [&str; 7] = [
    "?, ?and|but with|having|where",
    "?, ?and such that",
    "?, ?and in|for which",
    "?, and|but",
    ",",
    "whose",
    "that|which have",
];

/// A closing remark with one of these only gives the arrays another name.
const OTHER_NAMES: [&str; 5] = ["tilings", "colorings", "sawtooth", "scissors", "maximizes"];

/// A rule gives `None` if the words do not fit, and [`Reader::maybe`] then goes back.
type Rule<T> = fn(&mut Reader) -> Option<T>;

struct Reader {
    /// Over the words of the phrase, with `nX3` cut in three.
    words: Parser,
    grid: Grid,
    said: Said,
    furthest: usize,
    tries: usize,
    /// Whether all the words were read, and they leave the values without an end.
    lacks_bound: bool,
}

/// What the words so far have settled.
#[derive(Clone, Default)]
struct Said {
    least: Option<Amount>,
    greatest: Option<Amount>,
    /// The letter for an element, such as the x of `x(i,j)`.
    element: Option<String>,
    /// The elements that the formulas of this clause name.
    named_cells: Vec<Offset>,
    /// The places that this clause is about, and those of the one before it.
    scope: Option<Scope>,
    last_scope: Option<Scope>,
    /// The directions in which an earlier clause takes elements to be adjacent.
    adjacency: Option<Vec<Offset>>,
    /// Whether the test that is being read stands under a "not".
    is_negated: bool,
    starts_at_zero: bool,
    variables: usize,
    conventions: Vec<&'static str>,
}

impl Parser {
    /// `None`, with nothing taken, if no such phrase starts here.
    pub fn number_of_arrays(&mut self) -> Result<Option<Expr>> {
        if !self.sees_number_of_arrays(0) {
            return Ok(None);
        }
        let (start, mut reader) = (self.at, self.array_reader(0));
        let Some(text) = reader.maybe(Reader::count) else {
            if reader.lacks_bound {
                let error = self.peek().span.error("the values of these arrays need a range");
                return Err(error.with_help("give one before the noun, as in `n X 3 0..2 arrays`"));
            }
            self.dead_ends.take_doubts(&mut reader.words.dead_ends);
            reader.at = reader.furthest;
            let error = reader.unexpected("more about the arrays");
            self.dead_ends.add_error(self.peek().span.start, error);
            return Ok(None);
        };
        let end = reader.previous().span.end;
        let gloss = reader.maybe(Reader::gloss_length).unwrap_or(0);
        while self.at < self.end && self.peek().span.end <= end {
            self.at += 1;
        }
        let span = self.since(start);
        if text.len() > MOST_BYTES {
            return Err(Error::limit("these conditions are too long").spanning(span));
        }
        if gloss > 0 {
            self.pass_over(gloss);
        }
        self.conventions.extend(reader.said.conventions);
        self.additions.is_worded = true;
        self.checked(template(&text, span)?).map(Some)
    }

    /// Whether `T(n,k) = Number of n X k arrays` comes next, which has a value for every n and k.
    pub fn sees_table_of_arrays(&self) -> bool {
        let start = self.past_brackets(1) + 1;
        if !self.sees_number_of_arrays(start) {
            return false;
        }
        let mut reader = self.array_reader(start);
        reader.maybe(Reader::count).is_some()
            && (self.level(start).any(|(_, token)| token.is("arrays"))
                || reader.grid.columns.bare().contains('k'))
    }

    fn sees_number_of_arrays(&self, distance: usize) -> bool {
        let first = self.ahead(distance);
        let is_noun = |at| self.ahead(distance + at).is_any(&["arrays", "matrices"]);
        (first.is_any(&["number", "the", "half", "one"]) || self.sees_at(distance, "1 /"))
            && (0..LONGEST_HEADING).any(is_noun)
    }

    fn array_reader(&self, distance: usize) -> Reader {
        let words = self.tokens[self.at + distance..self.end].iter().take(MOST_TOKENS);
        let is_cut_short = self.end - self.at - distance > MOST_TOKENS;
        let words = words.filter(|_| !is_cut_short).flat_map(amount::cut_at_times);
        let words = words.chain(self.tokens.last().cloned()).collect();
        Reader {
            words: Self::of_template(words, false),
            grid: Grid::default(),
            said: Said::default(),
            furthest: 0,
            tries: 0,
            lacks_bound: false,
        }
    }
}

impl Deref for Reader {
    type Target = Parser;

    fn deref(&self) -> &Parser {
        &self.words
    }
}

impl DerefMut for Reader {
    fn deref_mut(&mut self) -> &mut Parser {
        &mut self.words
    }
}

impl Reader {
    fn count(&mut self) -> Option<String> {
        let divisor = self.maybe(Self::fraction);
        self.need("?the number of")?;
        let mut conditions = self.heading()?;
        while let Some(condition) = self.maybe(Self::linked_clause) {
            conditions.push(condition);
            if self.sees_end_of_clause() {
                self.settle_doubts(0);
            }
        }
        self.sees_end_of_phrase().then_some(())?;
        self.lacks_bound = self.said.greatest.is_none();
        let (least, greatest) = (self.said.least.as_ref()?, self.said.greatest.as_ref()?);
        conditions.insert(0, self.grid.class(least, greatest));
        let count = format!("Sum_{{{}}} 1", conditions.join(" and "));
        Some(divisor.map_or(count.clone(), |divisor| format!("({count})/{divisor}")))
    }

    /// The 4 of "1/4 of the number".
    fn fraction(&mut self) -> Option<i64> {
        let words =
            [("?one half", 2), ("one third", 3), ("one quarter|fourth", 4), ("one sixth", 6)];
        let divisor =
            self.pick(&words).or_else(|| self.need("1 /").and_then(|()| self.numeral()))?;
        self.say("of");
        (divisor > 0).then_some(divisor)
    }

    fn linked_clause(&mut self) -> Option<String> {
        self.say_any(&LINKS);
        self.said.last_scope = self.said.scope.take().or(self.said.last_scope.take());
        self.said.named_cells.clear();
        self.clause()
    }

    fn sees_end_of_phrase(&mut self) -> bool {
        self.ends_at(0)
            || self.sees_any(&[".", ";", ", a (", "for n", ", n >=", ", n >"])
            || self.hears("?, read by")
            || self.looking(Self::gloss_length).is_some()
    }

    fn sees_end_of_clause(&mut self) -> bool {
        self.sees_end_of_phrase()
            || LINKS.iter().any(|link| self.hears(link))
            || self.hears("avoiding|without|containing")
    }

    /// Of a remark such as "(constant-stress 1 X 1 tilings)".
    fn gloss_length(&mut self) -> Option<usize> {
        let length = self.sees("(").then(|| self.past_brackets(0))?;
        let is_name = (0..length).any(|at| self.ahead(at).is_any(&OTHER_NAMES));
        let uncut =
            (0..length).filter(|&at| at == 0 || self.ahead(at).span != self.ahead(at - 1).span);
        (is_name && self.ends_at(length)).then(|| uncut.count())
    }
}

fn all(claims: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(claims).join(" and "))
}

fn any(claims: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(claims).join(" or "))
}

fn denied_if(is_denied: bool, claim: String) -> String {
    if is_denied { format!("not ({claim})") } else { claim }
}

fn list(members: impl IntoIterator<Item = String>) -> String {
    let members = Vec::from_iter(members);
    format!("[{}{}]", members.join(", "), if members.len() == 1 { "," } else { "" })
}
