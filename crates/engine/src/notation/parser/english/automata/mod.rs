//! Words under morphisms, cellular automata, and the growth of Coxeter groups.
//!
//! ```text
//! statement  = growth                                                        coxeter.rs
//!            | states                                                        cellular.rs
//!            | rows                                                          iterates.rs
//!            | "positions of" letter "in" terms
//!            | ["a(n) ="] terms | title (":" terms | "(" terms ")") | sentence "." "Also" terms
//! terms      = [A-number ","] cells                                          cellular.rs
//!            | limit                                                         limits.rs
//!            | lengths | iterates                                            iterates.rs
//!            | image                                                         images.rs
//! automaton  = {detail} "cellular automaton" {detail}                       description.rs
//! morphism   = {adjective} ("morphism" | "substitution" | ...) rules         rules.rs
//! ```
//!
//! `terms` is also a value, so it may be the source of a derived sequence.

mod cellular;
mod coxeter;
mod description;
mod images;
mod iterates;
mod limits;
mod rules;

use arith::error::Result;

use super::attribute::Attributes;
use super::with_value;
use crate::notation::abridge::may_change_meaning;
use crate::notation::ast::{Definition, Expr, ExprKind, Head, List, Relation, Set, Syntax};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::token::{Token, TokenKind};

/// A statement with no such token has none of these phrases.
pub(super) fn is_cue(token: &Token) -> bool {
    matches!(&*token.text, "->" | "automaton" | "CA" | "Coxeter" | "Weyl")
}

/// The terms that a phrase describes.
struct Terms {
    /// In n.
    term: Expr,
    /// The n of the first term, if the words leave open what that term is called.
    first: Option<i64>,
}

/// A head and its rules.
type Parts = (Head, Vec<Definition>);

impl Parser {
    /// `None`, with nothing taken, unless the whole statement is of this kind.
    pub fn automaton_statement(&mut self) -> Result<Option<Syntax>> {
        if !self.additions.has_automaton {
            return Ok(None);
        }
        let readings: [fn(&mut Self) -> Result<Parts>; 6] = [
            Self::growth_of_group,
            Self::triangle_of_states,
            Self::triangle_of_iterates,
            Self::positions_of_letter,
            Self::terms_as_rule,
            Self::terms_after_title,
        ];
        for reading in readings {
            let parts = self.attempt(|parser| {
                parser.say("the");
                let parts = reading(parser)?;
                parser.require(parser.ends_at(0), "the end of the statement").map(|()| parts)
            })?;
            let Some((head, definitions)) = parts else { continue };
            let additions = std::mem::take(&mut self.additions);
            let (glosses, conventions) = (additions.glosses, self.conventions.clone());
            let bare = Syntax::of_head(head, self.since(0));
            let mut syntax = Syntax { definitions, glosses, conventions, ..bare };
            return syntax.adopt(additions.helpers, &additions.sequences).map(|()| Some(syntax));
        }
        Ok(None)
    }

    /// The term at n. `None`, with nothing taken, if no such phrase starts here.
    pub fn automaton_value(&mut self) -> Result<Option<Expr>> {
        if !self.additions.has_automaton || !self.is_termwise() || self.enclosing.in_brackets {
            return Ok(None);
        }
        let start = self.at;
        let Some(terms) = self.attempt(Self::automaton_terms)? else { return Ok(None) };
        self.additions.is_worded = true;
        self.checked(self.term_from_offset(terms).spanning(self.since(start))).map(Some)
    }

    fn automaton_terms(&mut self) -> Result<Terms> {
        let readings: [fn(&mut Self) -> Result<Terms>; 6] = [
            Self::cells_of_automaton,
            Self::limit_of_morphism,
            Self::lengths_of_iterates,
            Self::lengths_under_ranges,
            Self::iterates_as_numbers,
            Self::image_of_sequence,
        ];
        for reading in readings {
            let terms = self.attempt(|parser| {
                parser.say("the");
                let terms = reading(parser)?;
                let has_ended = parser.ends_at(0) || parser.hears(".|,|;|)|(|under");
                // Elsewhere these words give first terms, but here they would give the first stage.
                let has_start = parser.hears("?.|,|;|( ?and ?when starting|with");
                parser.require(has_ended && !has_start, "the end of the clause").map(|()| terms)
            })?;
            if let Some(terms) = terms {
                return Ok(terms);
            }
        }
        Err(self.unexpected("a morphism or an automaton"))
    }

    fn term_from_offset(&self, Terms { term, first }: Terms) -> Expr {
        let Some(first) = first else { return term };
        let n = self.index_letter();
        with_value(&term, &n, &offsets::counted_from(first, n.clone()))
    }

    fn triangle_of_rows(&self, rows: Terms) -> Parts {
        let left = Expr::of(ExprKind::List(List::Row { number: self.index_letter(), table: None }));
        (Head::Triangle, vec![Definition::plain(left, self.term_from_offset(rows))])
    }

    fn index_letter(&self) -> Expr {
        Expr::named("n", self.previous().span)
    }

    /// The name of a new helper. `value` is given that name, so that it may call it.
    fn automaton_helper(
        &mut self,
        stem: &str,
        parameters: &[&Expr],
        value: impl FnOnce(&mut Self, &str) -> Result<Expr>,
    ) -> Result<String> {
        let name = self.fresh(stem).name().unwrap_or_default().to_owned();
        let left = Expr::call(&name, Vec::from_iter(parameters.iter().copied().cloned()));
        let value = value(self, &name)?;
        self.additions.helpers.push(Definition::plain(left, value));
        Ok(name)
    }

    /// "Positions of 0's in the fixed point of ...".
    fn positions_of_letter(&mut self) -> Result<Parts> {
        self.demand("positions|indices|locations of ?the")?;
        let letter = match self.attempt(|parser| parser.digit_value(&mut Attributes::default()))? {
            Some(digit) => digit,
            None => self.before(&["in"], Self::signed)?.value()?,
        };
        self.require(letter.literal().is_some(), "a number")?;
        self.demand("in")?;
        let Terms { term, first } = self.automaton_terms()?;
        let first = first.ok_or_else(|| self.unexpected("a word or a column"))?;
        self.conventions.push(match first {
            0 => "the positions are counted from 0",
            _ => "the positions are counted from 1",
        });
        let n = self.index_letter();
        let (range, conditions) =
            (vec![n.clone().at_least(first)], vec![term.related(Relation::Equal, letter)]);
        let set = Set { variable: "n".into(), span: n.span, range, forms: Vec::new(), conditions };
        Ok((Head::Set(set), Vec::new()))
    }

    /// "The Pell word (fixed point of ...)", "The Pell word (or sequence): ...", or a second
    /// definition after "Also".
    fn terms_after_title(&mut self) -> Result<Parts> {
        let is_plain = |it: &Token| {
            it.kind == TokenKind::Word && !it.is_keyword() && !may_change_meaning(it) || it.is("-")
        };
        let title = self.level(0).take_while(|(_, it)| is_plain(it)).count();
        let is_title = title > 0 && self.ahead(title - 1).is_any(&["word", "sequence"]);
        let has_other_name = self.sees_at(title, "( or");
        let end = if has_other_name { self.past_brackets(title) } else { title };
        let length = match is_title && self.ahead(end).is_any(&["(", ":"]) {
            true => Some(end),
            false => self.level(0).map(|it| it.0).find(|&at| self.reach(at, ". also").is_some()),
        };
        self.pass_over(length.ok_or_else(|| self.unexpected("a title"))?);
        let is_bracketed = self.say("(");
        self.say_any(&[":", ". also ?,"]);
        let parts = self.terms_as_rule()?;
        self.demand_if(is_bracketed, ")").map(|()| parts)
    }

    fn terms_as_rule(&mut self) -> Result<Parts> {
        self.say("a ( n ) =|is");
        let terms = self.automaton_terms()?;
        let left = Expr::call("a", [self.index_letter()]);
        Ok((Head::Formula, vec![Definition::plain(left, self.term_from_offset(terms))]))
    }
}
