//! The words that say what kind of number something is. The parser reads them all from here, so
//! each reads in every place: "k is a cube", `d cube`, "the least cube k", "Cubes k such that".
//!
//! The keywords in `notation/token.rs` also reserve a few of the oldest words. No new word goes there.

use std::sync::LazyLock;

use super::prelude::{EntryKind, entries};
use super::{Home, Property};

pub struct Lexeme {
    /// In the singular, and without the article or the "number" of "a triangular number".
    pub words: Vec<&'static str>,
    pub sense: Sense,
    /// The words before a second argument.
    pub link: Option<&'static str>,
    /// Whether it means nothing without a second argument, as "power" does.
    pub needs_link: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    Has(Home<Property>),
    Lacks(Home<Property>),
    Positive,
    Nonnegative,
    /// A positive integer.
    Natural,
}

/// The words that are no properties, since they may hold of a fraction or give a range its start.
/// Each has its line for the manual.
pub(super) const ABBREVIATIONS: [(&str, Sense, &str); 4] = [
    ("positive", Sense::Positive, "Above 0."),
    ("nonnegative", Sense::Nonnegative, "At least 0."),
    ("natural", Sense::Natural, "A positive integer."),
    ("nonprime", Sense::Lacks(Home::Primitive(Property::Prime)), "Not prime."),
];

pub fn lexicon() -> &'static [Lexeme] {
    static LEXICON: LazyLock<Vec<Lexeme>> = LazyLock::new(|| {
        let spelled = properties().flat_map(|property| {
            let wording = property.wording();
            wording.spellings().map(move |spelling| Lexeme {
                words: words_of(spelling),
                sense: Sense::Has(property),
                link: wording.link,
                needs_link: *wording.arity().start() > 1,
            })
        });
        let abbreviations = ABBREVIATIONS.map(|(word, sense, _)| Lexeme {
            words: vec![word],
            sense,
            link: None,
            needs_link: false,
        });
        spelled.chain(abbreviations).collect()
    });
    &LEXICON
}

/// The n-th number of a kind that has a formula, and the n at which they start.
pub fn listing_of(property: Home<Property>) -> Option<(&'static str, i64)> {
    Some(match property {
        Home::Prelude(entry) => {
            let (term, first) = entry.nth?.rsplit_once(" from ")?;
            (term, first.parse().ok()?)
        }
        Home::Primitive(Property::Prime) => ("prime(n)", 1),
        Home::Primitive(Property::Even) => ("2*n", 0),
        Home::Primitive(Property::Odd) => ("2*n - 1", 1),
        Home::Primitive(Property::Square) => ("n^2", 0),
        Home::Primitive(Property::Cube) => ("n^3", 0),
        Home::Primitive(Property::Triangular) => ("n*(n + 1)/2", 0),
        Home::Primitive(Property::PowerOf) => ("b^n", 0),
        Home::Primitive(_) => return None,
    })
}

pub(super) fn properties() -> impl Iterator<Item = Home<Property>> {
    let primitives = Property::ALL.iter().copied().map(Home::Primitive);
    primitives.chain(entries(EntryKind::Property).map(Home::Prelude))
}

/// See [`Lexeme::words`].
pub fn words_of(spelling: &'static str) -> Vec<&'static str> {
    spelling
        .split_ascii_whitespace()
        .filter(|word| !matches!(*word, "a" | "an" | "number"))
        .collect()
}
