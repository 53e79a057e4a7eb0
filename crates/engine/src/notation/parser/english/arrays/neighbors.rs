//! The neighbors of an element or of a subblock.
//!
//! ```text
//! neighbors = ["of"] ["its"] ([adjectives] "neighbors" [adverbs] | [adverbs] "adjacent elements"
//!                             | "values at offset" offsets)
//! adjacency = [adverbs] ("adjacent to" | "next to") company {("and" | "or") company} [adverbs]
//! company   = [quantity] (digit | "element with value" amount) | "itself" | "value" amount
//! ```

use super::directions::both_ways;
use super::grid::{CELL, Offset};
use super::heading::ELEMENTS;
use super::quantity::Quantity;
use super::{Reader, all};

impl Reader {
    pub(super) fn neighbors(&mut self) -> Option<Vec<Offset>> {
        self.say("?of ?its|the|their ?immediate");
        if let Some(offsets) =
            self.following(&format!("{ELEMENTS} at offset|offsets"), Self::offsets)
        {
            return Some(offsets);
        }
        if let Some(sides) = self.maybe(|it| it.sides().filter(|_| it.say("neighbor|neighbors"))) {
            return Some(sides);
        }
        let steps = self
            .maybe(|it| it.adverbs().filter(|_| it.hears("adjacent")))
            .or_else(|| self.adjectives());
        let nouns = [
            "?adjacent neighbor|neighbors|neighbour|neighbours",
            &format!("adjacent|neighboring {ELEMENTS}"),
        ];
        self.say_any(&nouns).then_some(())?;
        let steps = steps.or_else(|| self.adverbs()).unwrap_or_else(|| self.usual_directions());
        Some(both_ways(&steps))
    }

    /// The list of what `value` is at each of the offsets that stays in the array.
    pub(super) fn around(&self, value: &str, offsets: &[Offset]) -> String {
        let members = self.grid.offsets(offsets);
        if value == CELL && self.grid.rows.is_some() {
            return format!("neighbors(M, i, j, {members})");
        }
        format!("[{} : d in {members}, @inside]", value.replace('@', "@'"))
    }

    /// The neighboring elements, as a list.
    pub(super) fn neighboring_elements(&mut self) -> Option<String> {
        self.is_about_elements().then_some(())?;
        let offsets = self.neighbors()?;
        Some(self.around(CELL, &offsets))
    }

    pub(super) fn is_about_elements(&self) -> bool {
        matches!(self.places(), Some(super::scope::Places::Elements(_)))
    }

    /// "number of its vertical neighbors equal to itself", and the most that this can be.
    pub(super) fn number_of_neighbors(&mut self) -> Option<(String, i64)> {
        (self.is_about_elements() && self.say("number")).then_some(())?;
        let offsets = self.neighbors()?;
        let (list, neighbor) = (self.around(CELL, &offsets), self.variable());
        self.say("that|which");
        let test = match self.following("equal to", Self::value_by_table) {
            Some(value) => format!("{neighbor} = {value}"),
            None => self.test(&neighbor)?,
        };
        Some((format!("(Sum_{{{neighbor} in {list}}} [{test}])"), offsets.len().try_into().ok()?))
    }

    /// `3,1,0,2 for x=0,1,2,3`.
    fn value_by_table(&mut self) -> Option<String> {
        let values = self.several(",", Self::numeral)?;
        let cases = self.following("for x =", |reader| reader.several(",", Self::numeral))?;
        let [least, greatest] =
            [&self.said.least, &self.said.greatest].map(|it| it.as_ref()?.literal());
        (cases.iter().copied().eq(least?..=greatest?) && cases.len() == values.len())
            .then_some(())?;
        Some(format!(
            "{}[{CELL} + ({})]",
            super::list(values.iter().map(i64::to_string)),
            1 - least?
        ))
    }

    /// "a strict majority of its neighbors equal to one", after "having".
    pub(super) fn neighbors_that_pass(&mut self) -> Option<String> {
        let quantity = self.quantity()?;
        let (list, neighbor) = (self.neighboring_elements()?, self.variable());
        let test = self.test(&neighbor)?;
        Some(quantity.of(&[(format!("{neighbor} in {list}"), test)]))
    }

    pub(super) fn adjacency(&mut self) -> Option<String> {
        let before = self.adverbs();
        self.say_any(&["adjacent|next to", "neighboring"]).then_some(())?;
        let before = before.or_else(|| self.adverbs());
        self.say("both");
        let mut within = None;
        let test = self.joined(|reader| reader.company(&mut within))?;
        (before.is_none() || within.is_none()).then_some(())?;
        let steps = before
            .or(within)
            .or_else(|| self.adverbs())
            .or_else(|| self.looking(Self::shared_adverbs));
        let steps = steps.unwrap_or_else(|| self.usual_directions());
        self.said.adjacency = Some(steps.clone());
        Some(test.replace('?', &self.around(CELL, &both_ways(&steps))))
    }

    /// Those at the end of "every 0 next to a 1 and every 1 next to a 2 vertically".
    fn shared_adverbs(&mut self) -> Option<Vec<Offset>> {
        while self.say("?, ?and every|each|no") {
            self.digit()?;
            self.need("adjacent|next to")?;
            self.company(&mut None)?;
        }
        self.adverbs()
    }

    /// A claim with `?` for the list of neighbors, whose directions it may name.
    fn company(&mut self, steps: &mut Option<Vec<Offset>>) -> Option<String> {
        if self.say("itself plus and minus one within the range") {
            let [least, greatest] = self.interval()?;
            let beside = |end, sign| format!("({CELL} = {end} or count(?, {CELL} {sign} 1) > 0)");
            return Some(all([beside(least, "-"), beside(greatest, "+")]));
        }
        let counted = self.maybe(|reader| {
            let (quantity, named) = (reader.quantity()?, reader.adjectives());
            // "And every 1" starts another clause.
            (!matches!(quantity, Quantity::Every | Quantity::No)).then_some(())?;
            let value = reader.kind_of_neighbor()?;
            if let Some(named) = named {
                steps.replace(named).is_none().then_some(())?;
            }
            Some((quantity, value))
        });
        let (quantity, value) = counted.or_else(|| {
            self.say("a|an");
            Some((Quantity::Some, self.kind_of_neighbor()?))
        })?;
        Some(self.so_many(&quantity, "?", |neighbor| format!("{neighbor} = {value}")))
    }

    fn kind_of_neighbor(&mut self) -> Option<String> {
        if self.say("itself") {
            return Some(CELL.into());
        }
        self.say("neighboring|other");
        if !self.say_any(&["element|elements with|of value", "value"]) {
            return self.digit().map(|digit| digit.to_string());
        }
        let value = self.amount()?;
        Some(self.modulus().map_or(value.to_string(), |modulus| format!("({value} mod {modulus})")))
    }
}
