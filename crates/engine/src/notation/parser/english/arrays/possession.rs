//! What is said of a place.
//!
//! ```text
//! predicate  = ["not"] ("having" possession | "summing to" test | value test | "all equal" | ...)
//!            | test | adjacency                                              of an element
//! possession = bound countable | kinds value | value test | "distinct" members | "equal" part
//!            | "clockwise pattern" digits {digits} | split | ...
//! ```

use super::directions::{DOWN, RIGHT, SOUTHEAST};
use super::grid::CELL;
use super::quantity::Quantity;
use super::scope::Places;
use super::{Reader, Rule, all, any, list, senses};
use crate::notation::token::TokenKind;

impl Reader {
    pub(super) fn predicate(&mut self) -> Option<String> {
        if !self.is_about_elements() {
            return self.joined(Self::of_a_place);
        }
        let subject = self.value_from(CELL.into())?;
        self.joined(|reader| {
            let possession = |reader: &mut Self| {
                reader.first_of(&[Self::neighbors_that_pass, Self::value_that_passes])
            };
            let of_element = (subject == CELL).then(|| {
                reader.maybe(Self::adjacency).or_else(|| reader.following("having|has", possession))
            });
            // A bare number would be the start of another clause.
            of_element.flatten().or_else(|| {
                (reader.looking(Self::amount).is_none() || reader.looking(Self::excess).is_some())
                    .then(|| reader.test(&subject))?
            })
        })
    }

    fn of_a_place(&mut self) -> Option<String> {
        let is_denied = self.say("not");
        let rules: &[Rule<String>] = &[
            |reader| {
                reader.following("having|has|have|containing", |it| it.joined(Self::possession))
            },
            |reader| reader.summing("sum(@cells)"),
            |reader| {
                let is_distinct =
                    reader.pick(&[("?all equal", false), ("all unequal|different", true)])?;
                (!reader.hears("to")).then(|| reader.likeness(is_distinct))
            },
            |reader| {
                let kinds = [
                    ("singular", "@determinant = 0"),
                    ("nonsingular", "@determinant != 0"),
                    ("idempotent", "isidempotent(@rows) = 1"),
                ];
                reader.pick(&kinds).map(String::from)
            },
            Self::line_sums,
            Self::value_that_passes,
        ];
        self.negated_if(is_denied, |reader| reader.first_of(rules))
    }

    /// That the elements of a place are all equal, or all distinct, perhaps modulo a number.
    pub(super) fn likeness(&mut self, is_distinct: bool) -> String {
        let values = match self.modulus() {
            Some(modulus) => format!("[u mod {modulus} : u in @cells]"),
            None => "@cells".into(),
        };
        format!("length(distinct({values})) = {}", if is_distinct { "length(@cells)" } else { "1" })
    }

    /// "row, column and diagonal sum not 2 or 3", of a subblock.
    pub(super) fn line_sums(&mut self) -> Option<String> {
        let lines = self.lines()?;
        self.need("sum")?;
        let sum = self.variable();
        let test = self.test(&sum).filter(|test| !test.contains('@'))?;
        let sums = lines.into_iter().map(|line| match line {
            RIGHT => "[sum(L) : L in @rows]",
            DOWN => "[sum(L) : L in @columns]",
            SOUTHEAST => "[sum(@diagonal),]",
            _ => "[sum(@antidiagonal),]",
        });
        let quantity = match self.said.scope.as_ref()?.quantity {
            Quantity::Every => Quantity::Every,
            Quantity::No => Quantity::Some,
            _ => return None,
        };
        Some(
            quantity
                .of(&Vec::from_iter(sums.map(|sums| (format!("{sum} in {sums}"), test.clone())))),
        )
    }

    pub(super) fn possession(&mut self) -> Option<String> {
        self.first_of(&[
            Self::split,
            Self::increases_both_ways,
            Self::so_many_countables,
            Self::value_that_passes,
            Self::described_value,
            Self::members_that_pass,
            Self::same_as_others,
            Self::alike_members,
            Self::all_values,
            Self::clockwise_pattern,
            Self::ordered_lines,
        ])
    }

    fn value_that_passes(&mut self) -> Option<String> {
        let value = self.value().filter(|value| value.contains('@') || value.contains("(M"))?;
        let test = self.test(&value)?;
        let kinds = self.following("and", |it| it.kinds().filter(|_| it.sees_end_of_clause()));
        Some(all(kinds.iter().flatten().map(|kind| kind.replace('#', &value)).chain([test])))
    }

    /// "nonnegative determinant", "zero sum".
    fn described_value(&mut self) -> Option<String> {
        self.say("a|an");
        let kinds = self.kinds().or_else(|| self.say("zero").then(|| vec!["# = 0"]))?;
        let value = self.value().filter(|value| value.contains('@'))?;
        Some(all(kinds.iter().map(|kind| kind.replace('#', &value))))
    }

    /// "the absolute values of the edge differences no larger than 1".
    fn members_that_pass(&mut self) -> Option<String> {
        (self.said.scope.is_some() && self.hears("the|its absolute|squares")).then_some(())?;
        let (members, member) = (self.members()?, self.variable());
        let test = self.test(&member)?;
        Some(Quantity::Every.of(&[(format!("{member} in {members}"), test)]))
    }

    fn so_many_countables(&mut self) -> Option<String> {
        let bound = self.bound();
        (bound.is_some() || self.say("no")).then_some(())?;
        self.say("of");
        let count = self.countable()?;
        Some(bound.map_or(format!("{count} = 0"), |bound| bound.holds_for(&count)))
    }

    /// "exactly two clockwise and two counterclockwise edge increases", or "an equal number of" them.
    fn increases_both_ways(&mut self) -> Option<String> {
        let increases = |reader: &mut Self| {
            let sign = reader.pick(&[("clockwise", ">"), ("counterclockwise", "<")])?;
            Some(format!("(Sum_{{u in differences(@circuit)}} [u {sign} 0])"))
        };
        let numbers = [
            ("?an|the equal|same number|numbers of", "="),
            ("?an|a unequal|different number|numbers of", "!="),
        ];
        let test = match self.pick(&numbers) {
            Some(relation) => {
                format!("{} {relation} {}", increases(self)?, self.following("and", increases)?)
            }
            None => {
                let counted =
                    |reader: &mut Self| Some(reader.bound()?.holds_for(&increases(reader)?));
                all([counted(self)?, self.following("and", counted)?])
            }
        };
        self.need("edge increase|increases").map(|()| test)
    }

    /// "the same sum", as all the others, or "as its vertical neighbors".
    fn same_as_others(&mut self) -> Option<String> {
        self.need("the same")?;
        let size = self.place_size()?;
        let value = match self.maybe(|it| it.numeral().filter(|_| it.say("values"))) {
            // Each value has a digit of this number to count its copies.
            Some(count) => (usize::try_from(count) == Ok(size))
                .then(|| format!("(Sum_{{u in @cells}} {}^u)", size + 1))?,
            None => self.value()?,
        };
        if !self.say("as") {
            return self.same_everywhere(&value);
        }
        let (quantity, offsets) = (self.quantity(), self.neighbors()?);
        let quantity = quantity.unwrap_or_else(|| self.unstated_quantity(offsets.len()));
        let others = self.around(&value, &offsets);
        Some(self.so_many(&quantity, &others, |other| format!("{value} = {other}")))
    }

    /// "distinct edge sums", "equal diagonal elements".
    fn alike_members(&mut self) -> Option<String> {
        if self.say("at least two equal elements connected horizontally or vertically") {
            return (self.place_size()? == 4).then(|| "count(differences(@circuit), 0) > 0".into());
        }
        // A place with "equal elements" may have only two.
        let is_open = self.hears("equal elements|entries|values|terms");
        self.doubt(is_open, &senses::EQUAL_ELEMENTS, self.at)?;
        let before = self.pick(&[("?all distinct", true), ("?all equal", false)]);
        self.say("all");
        let members = self.members()?;
        let is_distinct = before.or_else(|| self.pick(&[("distinct", true)]))?;
        let count = if is_distinct { format!("length({members})") } else { "1".into() };
        Some(format!("length(distinct({members})) = {count}"))
    }

    /// "all three values".
    fn all_values(&mut self) -> Option<String> {
        let count = self.following("all", Self::numeral)?;
        self.need("values")?;
        (self.alphabet_size()?.literal()? == count)
            .then(|| format!("length(distinct(@cells)) = {count}"))
    }

    /// "clockwise pattern 0001 or 0011", from any element on.
    fn clockwise_pattern(&mut self) -> Option<String> {
        self.need("clockwise ?perimeter pattern")?;
        let patterns = self
            .alternatives_of(|it| (it.peek().kind == TokenKind::Number).then(|| it.take().text))?;
        let Places::Subblocks(blocks) = self.places()? else { return None };
        let fits = |pattern: &String| {
            blocks.iter().all(|it| 2 * (it.0.len() + it.0[0].len()) == pattern.len() + 4)
        };
        patterns.iter().all(fits).then_some(())?;
        self.by_convention("a clockwise pattern may start at any element");
        let occurs = |pattern: &String| {
            let digits = list(
                pattern
                    .chars()
                    .map(|it| it.is_ascii_digit().then(|| it.into()))
                    .collect::<Option<Vec<_>>>()?,
            );
            Some(format!("contains(join(@perimeter, @perimeter), {digits}) = 1"))
        };
        patterns.iter().map(occurs).collect::<Option<Vec<_>>>().map(any)
    }

    /// "rows and columns in lexicographically nondecreasing order", of a subblock.
    fn ordered_lines(&mut self) -> Option<String> {
        (self.previous().is("having") && self.said.scope.is_some()).then_some(())?;
        let (lines, relation) = (self.lines()?, self.lexicographic_order()?);
        let ordered = |line| {
            let (change, count) = match line {
                RIGHT => ("rowchange", "length(@rows)"),
                DOWN => ("columnchange", "length(@columns)"),
                _ => return None,
            };
            Some(format!("(0 {relation} {change}(@rows, u) for every u in 1..{count} - 1)"))
        };
        lines.into_iter().map(ordered).collect::<Option<Vec<_>>>().map(all)
    }
}
