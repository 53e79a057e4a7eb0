//! The tables in which a species gives its words.
//!
//! Each meaning is a formula in the core notation. In it, `p` is the object and `n` its size. In the
//! tables of a piece, `x` is that piece and `o` what it belongs to. The letters `i`, `j` and `y` are for
//! the formula's own sums.

use arith::error::Result;

use super::Objects;
use super::pieces::Pieces;
use crate::notation::ast::{Claim, Content, Expr, Tree};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::{Rewrite, with_value};

/// Patterns of words, each with its formula. The first that fits is taken.
pub type Table = &'static [(&'static str, &'static str)];

/// What can be said of an object, or of a piece.
pub struct Vocabulary {
    /// Each is a claim. "Non" and "not" deny it.
    pub adjectives: Table,
    /// Each is a number. A pattern has the plural too: `rank|ranks`.
    pub statistics: Table,
    pub pieces: &'static [Piece],
    /// Whether the first of the pieces are the letters, so that "1's" are some of those.
    pub has_letters: bool,
    /// Reads what no table can hold, such as "avoiding 123". It is tried wherever an adjective, a
    /// clause, a verb or a possession may stand.
    pub claim: Option<fn(&mut Parser, &Thing) -> Result<Claim>>,
    /// Reads a statistic that no table can hold.
    pub statistic: Option<fn(&mut Parser, &Thing) -> Result<Expr>>,
    /// Reads pieces that no table can hold, such as "3-cycles" and "occurrences of 101".
    pub(super) own_pieces: Option<fn(&mut Parser, &Thing) -> Result<Pieces>>,
    /// Reads a clause that changes the class or the weight, such as "with two kinds of 1's".
    pub(super) setting: Option<fn(&mut Parser, &mut Objects) -> Result<()>>,
    /// The words that it shares with others. Only the three tables of that are used, after its own.
    pub base: Option<&'static Vocabulary>,
}

/// A noun for the members of a list that belongs to an object, or to another piece.
pub struct Piece {
    /// In the singular and the plural.
    pub noun: &'static str,
    pub list: &'static str,
    /// Which members x of the list are meant, if not all.
    pub condition: Option<&'static str>,
    /// The number that "odd", "largest" and "sum of" are about, if there is one.
    pub value: Option<&'static str>,
    pub vocabulary: &'static Vocabulary,
    /// A formula in x, and a list of its values. Where no more is asked of x, that list is quicker.
    pub summary: Option<(&'static str, &'static str)>,
}

/// An object or a piece that is spoken of.
#[derive(Clone)]
pub struct Thing {
    pub itself: Expr,
    /// What it is a piece of.
    pub owner: Expr,
    pub object: Expr,
    /// That of the object.
    pub size: Expr,
    /// The number that it stands for.
    pub value: Option<Expr>,
    pub vocabulary: &'static Vocabulary,
    /// The letters that stand for its members, as in "two parts (s,t)".
    pub names: Vec<(Expr, Expr)>,
}

impl Vocabulary {
    pub const EMPTY: Self = Self {
        adjectives: &[],
        statistics: &[],
        pieces: &[],
        has_letters: false,
        claim: None,
        statistic: None,
        own_pieces: None,
        setting: None,
        base: None,
    };

    /// This and its bases.
    pub fn layers(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |it| it.base)
    }
}

impl Piece {
    /// Pieces that are plain numbers.
    pub const fn numbers(noun: &'static str, list: &'static str) -> Self {
        let vocabulary = &Vocabulary::EMPTY;
        Self { noun, list, condition: None, value: Some("x"), vocabulary, summary: None }
    }
}

/// The x in the list, such as the places of a word, at which a condition holds.
pub const fn places(noun: &'static str, list: &'static str, condition: &'static str) -> Piece {
    Piece { condition: Some(condition), value: None, ..Piece::numbers(noun, list) }
}

impl Thing {
    pub fn object(itself: Expr, size: Expr, vocabulary: &'static Vocabulary) -> Self {
        Self {
            owner: itself.clone(),
            object: itself.clone(),
            itself,
            size,
            value: None,
            vocabulary,
            names: Vec::new(),
        }
    }

    pub fn piece(&self, itself: Expr, vocabulary: &'static Vocabulary) -> Self {
        Self { itself, owner: self.itself.clone(), value: None, vocabulary, ..self.clone() }
    }

    pub fn is_object(&self) -> bool {
        self.itself == self.object
    }

    /// The tree, with the members in place of their names.
    pub fn with_members<K: Content>(&self, tree: Tree<K>) -> Tree<K>
    where
        Tree<K>: Rewrite,
    {
        self.names.iter().fold(tree, |tree, (name, member)| with_value(&tree, name, member))
    }

    /// Whether the claim says something of it.
    pub fn is_in(&self, claim: &Claim) -> bool {
        claim.bare().is_none() && claim.exprs().any(|part| *part == self.itself)
    }
}

impl Parser {
    /// A formula of the tables, about `thing`. `values` gives any other letters, and comes first.
    pub(super) fn formula_about(
        &mut self,
        thing: &Thing,
        text: &str,
        values: &[(&str, &Expr)],
    ) -> Result<Expr> {
        let is_used =
            |name: &&str| text.split(|it: char| !it.is_alphanumeric()).any(|it| it == *name);
        let own = ["i", "j", "y"].into_iter().filter(is_used).map(|name| (name, self.fresh("k")));
        let own = Vec::from_iter(own);
        let known =
            [("x", &thing.itself), ("o", &thing.owner), ("p", &thing.object), ("n", &thing.size)];
        let own = own.iter().map(|(name, value)| (*name, value));
        self.formula(text, &Vec::from_iter(values.iter().copied().chain(known).chain(own)))
    }

    /// As [`Self::formula_about`], for a condition.
    pub(super) fn claim_about(
        &mut self,
        thing: &Thing,
        text: &str,
        values: &[(&str, &Expr)],
    ) -> Result<Claim> {
        let bracket = self.formula_about(thing, &format!("[{text}]"), values)?;
        let claim = bracket.claims().next().cloned();
        claim.ok_or_else(|| self.unexpected("a condition"))
    }

    /// The species' own reading of a claim about `thing`.
    pub(super) fn own_claim(&mut self, thing: &Thing) -> Result<Option<Claim>> {
        thing.vocabulary.claim.map_or(Ok(None), |read| self.attempt(|parser| read(parser, thing)))
    }
}
