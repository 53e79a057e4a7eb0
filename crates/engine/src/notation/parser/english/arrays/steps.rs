//! How each element, or each repeated value, differs from the one before it.
//!
//! ```text
//! clause = quantity ("repeated value" | "element") change {"and" change} previous [shift | "by" gap]
//!        | "values increasing" ["mod" amount] "by" amounts along
//!        | adjectives "differences" ["mod" amount] test
//!        | "no" count "consecutive declines" | bound "downsteps in every" count "consecutive pairs"
//! change = [along] ["not"] (relation | bound ("larger" | "smaller") ["mod" amount] ["than"])
//! ```

use super::amount::{Amount, among};
use super::directions::{DOWN, RIGHT};
use super::grid::Offset;
use super::heading::ELEMENTS;
use super::quantity::Quantity;
use super::scope::{Places, Scope};
use super::{Reader, all, denied_if};

/// What is said of the differences along some lines.
struct Change {
    steps: Option<Vec<Offset>>,
    /// With `#` for a difference.
    test: String,
    modulus: Option<Amount>,
}

impl Reader {
    /// A repeated value is an element that equals the one before it.
    pub(super) fn repeated_values(&mut self) -> Option<String> {
        let quantity = self.quantity()?;
        let (noun, list) = self.pick(&[
            ("repeated value", ("repeated value", "repeats(#)")),
            ("element", ("?element", "#")),
        ])?;
        let previous = format!("?, the previous {noun}");
        let mut changes = self.several("?, and", |reader| {
            let change = reader.change()?;
            reader.following(&previous, |it| it.hears("?, and in").then_some(()));
            Some(change)
        })?;
        self.need(&previous)?;
        let shift = if self.hears("plus|minus") { self.signed_numeral()? } else { 0 };
        let modulus = self.modulus().or_else(|| changes.last()?.modulus.clone());
        if let [only] = &mut changes[..]
            && only.test == "# != 0"
            && let Some(gap) = self.following("by", Self::gap)
        {
            only.test = gap;
        }
        let mut difference = if shift == 0 { "u".into() } else { format!("(u - ({shift}))") };
        if let Some(modulus) = modulus {
            changes.iter().all(|change| !change.test.contains(['<', '>', '-'])).then_some(())?;
            difference = format!("({difference} mod {modulus})");
        }
        (changes.len() == 1 && self.grid.rows.is_none()
            || matches!(quantity, Quantity::Every | Quantity::No))
        .then_some(())?;
        let condition = |change: &Change| {
            let test = quantity.of(&[(
                format!("u in differences({list})"),
                change.test.replace('#', &difference),
            )]);
            match &change.steps {
                Some(steps) => self.grid.lines_that_pass(&Quantity::Every, steps, &test),
                None => self.grid.rows.is_none().then(|| test.replace('#', "w")),
            }
        };
        changes.iter().map(condition).collect::<Option<Vec<_>>>().map(all)
    }

    /// "no following elements larger than the first repeated value".
    pub(super) fn first_repeated_value(&mut self) -> Option<String> {
        self.need("no following elements")?;
        let (relation, alphabet) = (self.relation()?, self.alphabet()?);
        (self.say("the first repeated value") && self.grid.rows.is_none()).then_some(())?;
        let follows = "(Sum_{t in 2..j-1} [w[t] = w[t-1]]) > 0";
        let none = format!(
            "not (w[j] {relation} u and {follows}) for every j in 1..{}",
            self.grid.columns
        );
        Some(format!("((first(join(repeats(w), [u])) != u or ({none})) for every u in {alphabet})"))
    }

    /// "no element repeated", "no adjacent pair x,x+1 repeated".
    pub(super) fn unrepeated(&mut self) -> Option<String> {
        let (elements, alphabet) = (self.grid.elements(), self.alphabet()?);
        if self.say(&format!("no {ELEMENTS} repeated")) {
            return Some(format!("isincreasing(sort({elements})) = 1"));
        }
        (self.say("no adjacent pair x , x + 1 repeated") && self.grid.rows.is_none())
            .then_some(())?;
        let count = format!("Sum_{{j in 2..{}}} [w[j-1] = u and w[j] = u + 1]", self.grid.columns);
        Some(format!("(({count}) <= 1 for every u in {alphabet})"))
    }

    fn change(&mut self) -> Option<Change> {
        let steps = self.along();
        let is_denied = self.say("not");
        let (test, modulus) = match self.maybe(Self::excess) {
            Some((bound, sign)) => {
                let modulus = self.modulus();
                self.say("than");
                (bound.holds_for(&format!("{sign}#")), modulus)
            }
            None if self.say("differing from") => ("# != 0".into(), None),
            None => (format!("# {} 0", self.relation()?), None),
        };
        Some(Change { steps, test: denied_if(is_denied, test), modulus })
    }

    /// "values increasing by 0 or 1 with every step right or down".
    pub(super) fn steps(&mut self) -> Option<String> {
        self.need(&format!("?every|each {ELEMENTS} increasing"))?;
        let modulus = self.modulus();
        let sizes = self.following("by", Self::amounts)?;
        let both = "with every step right or down";
        let steps = self.along().or_else(|| self.say(both).then(|| vec![RIGHT, DOWN]))?;
        let greatest =
            sizes.iter().map(Amount::literal).collect::<Option<Vec<_>>>()?.into_iter().max()?;
        if self.said.starts_at_zero && modulus.is_none() && steps == [RIGHT, DOWN] {
            let distance = self.grid.rows.as_ref()?.add(&self.grid.columns).plus(-2);
            self.limit_values(if greatest == 1 {
                distance
            } else {
                Amount::of(format!("{greatest}*{distance}"))
            });
        }
        let difference =
            modulus.map_or("@1 - @0".into(), |modulus| format!("(@1 - @0) mod {modulus}"));
        self.throughout(
            &Scope { quantity: Quantity::Every, places: Places::pairs(steps) },
            &among(&difference, &sizes),
        )
    }

    /// "horizontal differences mod 3 never 1".
    pub(super) fn differences(&mut self) -> Option<String> {
        let steps = self.adjectives()?;
        let modulus = self.following("differences", Self::modulus)?;
        let size = self.following("never", Self::amount)?;
        let scope = Scope { quantity: Quantity::No, places: Places::pairs(steps) };
        self.throughout(&scope, &format!("(@1 - @0 - {size}) mod {modulus} = 0"))
    }

    /// "no two consecutive declines", "at most one downstep in every 3 consecutive neighbor pairs".
    pub(super) fn rises(&mut self) -> Option<String> {
        let (quantity, pairs, test) = if self.say("no") {
            let pairs = self.short_side()?;
            let test = self.pick(&[
                ("consecutive declines|decreases", "isdecreasing"),
                ("consecutive rises|increases", "isincreasing"),
            ])?;
            (Quantity::No, pairs, format!("{test}(@cells) = 1"))
        } else {
            let test = self.bound()?.holds_for(&self.countable()?);
            self.need("in every")?;
            let pairs = self.amount()?.literal().filter(|pairs| (1..16).contains(pairs))?;
            self.need("consecutive neighbor pairs")?;
            (Quantity::Every, pairs, test)
        };
        let places = Places::Windows { lengths: vec![pairs + 1], steps: self.along() };
        self.throughout(&Scope { quantity, places }, &test)
    }
}
