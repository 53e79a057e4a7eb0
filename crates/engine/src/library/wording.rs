//! The part of a record that is text. Primitives and the entries of the prelude both have one.

use std::ops::RangeInclusive;

/// How a built-in name is written and explained. A field of several items has `, ` between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wording {
    /// The spellings, with the usual one first. A function whose name ends in `_` takes its first
    /// argument as a subscript. A property is spelled as it stands after "is": `a prime power`.
    pub names: &'static str,
    /// Such as `n, k`. In `n, b = 10` the second may be left out, and `x, ...` takes any number.
    pub parameters: &'static str,
    /// One line for the manual.
    pub doc: &'static str,
    /// `sigma(n) -> 1, 3, 4` gives the values from n = 1, and `n is odd -> 1, 3, 5` the first n that
    /// pass. There is `; ` between two examples. The tests run each.
    pub examples: &'static str,
    /// Words that stand for a function before its argument, as `numerator of` does.
    pub phrases: Option<&'static str>,
    /// The words before the second argument of a property, as `in base` is.
    pub link: Option<&'static str>,
    /// What the name is taken to be, if it has other meanings in the OEIS. The user is told so. Such
    /// a function is read only with its own capitals, never in a constant, and never in a statement
    /// that has any use of its own for the name.
    pub convention: Option<&'static str>,
}

impl Wording {
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        items(self.names)
    }

    pub fn name(self) -> &'static str {
        usual(self.names)
    }

    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        items(self.phrases.unwrap_or_default())
    }

    /// Without their defaults.
    pub fn parameter_names(self) -> impl Iterator<Item = &'static str> {
        items(self.parameters).map(|parameter| parameter.split(' ').next().unwrap_or_default())
    }

    pub fn arity(self) -> RangeInclusive<usize> {
        let is_required = |parameter: &&str| *parameter != "..." && !parameter.contains('=');
        let fewest = items(self.parameters).filter(is_required).count();
        match self.parameters.ends_with("...") {
            true => fewest..=usize::MAX,
            false => fewest..=items(self.parameters).count(),
        }
    }

    /// The value of the argument at this position, if that may be left out.
    pub fn default(self, position: usize) -> Option<i64> {
        items(self.parameters).nth(position)?.split_once(" = ")?.1.parse().ok()
    }

    pub fn is_constant(self) -> bool {
        self.parameters.is_empty()
    }
}

/// Every run cuts hundreds of short fields, for which `str::split` takes too long to set up.
fn items(mut rest: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        let end = rest.as_bytes().windows(2).position(|pair| pair == b", ").unwrap_or(rest.len());
        let item = (!rest.is_empty()).then(|| &rest[..end]);
        rest = rest.get(end + 2..).unwrap_or_default();
        item
    })
}

/// The first of `names`.
pub fn usual(names: &'static str) -> &'static str {
    items(names).next().unwrap_or_default()
}
