//! How many of some places or neighbors pass a test.
//!
//! ```text
//! quantity = bound | "every" | "no" | "some" | "a strict majority" | "at least half" | ...
//! bound    = ["exactly" | "other than"] amounts | ("at most" | "more than" | ...) amount
//!          | amount "or" ("more" | "less")
//! ```

use super::amount::among;
use super::{Reader, all, any, denied_if};

#[derive(Clone, PartialEq)]
pub(super) enum Quantity {
    Every,
    No,
    Some,
    Counted(Bound),
    /// How it compares with half of them.
    Half(&'static str),
}

/// A claim with `#` for a number.
#[derive(Clone, PartialEq)]
pub(super) struct Bound(String);

const LIMITS: [(&str, &str); 6] = [
    ("at least", ">="),
    ("at most", "<="),
    ("no|not more than", "<="),
    ("no|not fewer|less than", ">="),
    ("more than", ">"),
    ("fewer|less than", "<"),
];

impl Bound {
    pub fn holds_for(&self, number: &str) -> String {
        self.0.replace('#', number)
    }
}

impl Quantity {
    /// That so many choices pass, in all the cases together. A case is a test and its ranges, which
    /// have `; ` between them.
    pub fn of(&self, cases: &[(String, String)]) -> String {
        let quantified = |quantifier: &str, is_denied, (ranges, test): &(String, String)| {
            let test = format!("({})", denied_if(is_denied, test.clone()));
            ranges
                .rsplit("; ")
                .fold(test, |test, range| format!("({test} for {quantifier} {range})"))
        };
        let total = |summand: fn(&str) -> String| {
            let sum = |(ranges, test): &(String, String)| {
                format!("(Sum_{{{}}} {})", ranges.replace(';', ","), summand(test))
            };
            format!("({})", Vec::from_iter(cases.iter().map(sum)).join(" + "))
        };
        match self {
            Self::Every => all(cases.iter().map(|case| quantified("every", false, case))),
            Self::No => all(cases.iter().map(|case| quantified("every", true, case))),
            Self::Some => any(cases.iter().map(|case| quantified("some", false, case))),
            Self::Counted(bound) => bound.holds_for(&total(|test| format!("[{test}]"))),
            Self::Half(relation) => {
                format!("{} {relation} 0", total(|test| format!("(2*[{test}] - 1)")))
            }
        }
    }
}

impl Reader {
    pub(super) fn quantity(&mut self) -> Option<Quantity> {
        let half = self.maybe(|reader| {
            let relation = reader.pick(&LIMITS).or_else(|| reader.pick(&[("?exactly", "=")]))?;
            reader.need("half").map(|()| relation)
        });
        if let Some(relation) = half.or_else(|| self.pick(&[("a|the strict majority", ">")])) {
            return Some(Quantity::Half(relation));
        }
        if let Some(bound) = self.bound() {
            return Some(Quantity::Counted(bound));
        }
        let words = [
            ("every|each|all", Quantity::Every),
            ("no|none", Quantity::No),
            ("without ?any", Quantity::No),
            // Outside a denial, "any" may also be "every".
            (if self.is_denial() { "some|any" } else { "some" }, Quantity::Some),
        ];
        words.into_iter().find(|(words, _)| self.say(words)).map(|(_, quantity)| quantity)
    }

    pub(super) fn bound(&mut self) -> Option<Bound> {
        let claim = self.first_of(&[
            |reader| Some(format!("# {} {}", reader.pick(&LIMITS)?, reader.amount()?)),
            |reader| {
                let limit = reader.amount()?;
                let relation = reader.pick(&[("or more", ">="), ("or less|fewer", "<=")])?;
                Some(format!("# {relation} {limit}"))
            },
            |reader| {
                Some(format!(
                    "not ({})",
                    among("#", &reader.following("?something other than", Self::amounts)?)
                ))
            },
            |reader| Some(among("#", &reader.following("?exactly", Self::amounts)?)),
            |reader| {
                let words = [
                    ("a single", "# = 1"),
                    ("an even number", "# mod 2 = 0"),
                    ("an odd number", "# mod 2 = 1"),
                ];
                reader.pick(&words).map(String::from)
            },
        ]);
        claim.map(Bound)
    }

    /// "exactly once", "not more than twice", "at most three times".
    pub(super) fn frequency(&mut self) -> Option<Bound> {
        let relation = self.pick(&LIMITS).or_else(|| self.pick(&[("?exactly", "=")]))?;
        let times = self.pick(&[("once", 1), ("twice", 2)]).or_else(|| {
            let times = self.numeral()?;
            self.need("times").map(|()| times)
        })?;
        Some(Bound(format!("# {relation} {times}")))
    }
}
