//! The size of the arrays and their values, which stand on either side of the noun.
//!
//! ```text
//! heading = {size | values | adjective} ("arrays" | "matrices") [element] {"of" size | "of" values}
//! size    = amount "X" amount | "length" amount | amount "elements"
//! values  = interval | "binary" | "nonnegative integer" | ...
//! ```

use super::Reader;
use super::amount::Amount;
use super::grid::Grid;

const ALPHABETS: [(&str, [Option<i64>; 2]); 5] = [
    ("binary", [Some(0), Some(1)]),
    ("ternary", [Some(0), Some(2)]),
    ("nonnegative integer|integers", [Some(0), None]),
    ("positive integer|integers", [Some(1), None]),
    ("integer|integers", [None, None]),
];

pub(super) const ELEMENTS: &str = "element|elements|entry|entries|value|values|term|terms";

/// What the heading has said so far.
#[derive(Default)]
struct Heading {
    grid: Option<Grid>,
    is_symmetric: bool,
    /// How the determinant compares with 0.
    determinant: Option<&'static str>,
    /// How often each value occurs.
    copies: Option<Amount>,
}

impl Reader {
    /// The conditions that it makes.
    pub(super) fn heading(&mut self) -> Option<Vec<String>> {
        let mut heading = Heading::default();
        while self.maybe(|reader| reader.before_noun(&mut heading)).is_some() {}
        self.need("?- arrays|matrices")?;
        let declared_length = self.maybe(Self::declared_element).flatten();
        while self.maybe(|reader| reader.after_noun(&mut heading)).is_some() {}
        self.grid = heading.grid?;
        declared_length.is_none_or(|it| it == self.grid.columns).then_some(())?;
        let mut conditions = Vec::new();
        if heading.is_symmetric {
            let side = self.grid.is_square().then_some(&self.grid.columns)?;
            conditions.push(format!(
                "((M[i][j] = M[j][i] for every j in 1..i-1) for every i in 1..{side})"
            ));
        }
        if let Some(relation) = heading.determinant {
            // Binary matrices may be meant over the field of two elements.
            (self.alphabet_size()?.literal() != Some(2)).then_some(())?;
            conditions.push(self.grid.filled_whole(&format!("@determinant {relation} 0"))?);
        }
        if let Some(copies) = heading.copies {
            let (v, elements) = (self.variable(), self.grid.elements());
            let values = self.alphabet()?;
            conditions
                .push(format!("(count({elements}, {v}) = {copies} for every {v} in {values})"));
        }
        conditions.extend(self.following("of permutations of", Self::permuted));
        Some(conditions)
    }

    /// As a range.
    pub(super) fn alphabet(&self) -> Option<String> {
        Some(format!("{}..{}", self.said.least.as_ref()?, self.said.greatest.as_ref()?))
    }

    /// How many values there are.
    pub(super) fn alphabet_size(&self) -> Option<Amount> {
        Some(self.said.greatest.as_ref()?.add(&self.said.least.as_ref()?.negated()).plus(1))
    }

    /// Notes that a condition lets no element be greater.
    pub(super) fn limit_values(&mut self, greatest: Amount) {
        if self.said.least.as_ref().and_then(Amount::literal).is_some_and(|least| least >= 0) {
            self.said.greatest.get_or_insert(greatest);
        }
    }

    fn before_noun(&mut self, heading: &mut Heading) -> Option<()> {
        if let Some(relation) = self.pick(&[("singular", "="), ("nonsingular", "!=")]) {
            return heading.determinant.replace(relation).is_none().then_some(());
        }
        if self.say("symmetric") {
            heading.is_symmetric = true;
            return Some(());
        }
        self.maybe(Self::values).or_else(|| self.size(heading)).or_else(|| {
            let ends = self.consecutive_amounts()?;
            self.values_between(ends)
        })
    }

    fn after_noun(&mut self, heading: &mut Heading) -> Option<()> {
        if self.say("containing") {
            let copies = self.amount()?;
            self.following("copies|copy of", Self::values)?;
            heading.copies = Some(copies);
            return Some(());
        }
        if self.say("i = 1 ..") {
            return (self.amount()? == heading.grid.as_ref()?.columns).then_some(());
        }
        let before_values = format!("of|with|having ?all ?integers|{ELEMENTS} ?in|from");
        self.following("of", |reader| reader.size(heading))
            .or_else(|| self.following("over", Self::values))
            .or_else(|| {
                self.following(&before_values, |reader| {
                    let is_named = reader.previous().is_any(&["of", "in", "from"]);
                    reader.values()?;
                    (reader.say(ELEMENTS) || is_named).then_some(())
                })
            })
    }

    fn size(&mut self, heading: &mut Heading) -> Option<()> {
        heading.grid.is_none().then_some(())?;
        let word = |columns| Grid { rows: None, columns };
        heading.grid = Some(self.maybe(|reader| {
            if reader.say("length") && (!reader.is_hyphen(0) || reader.say("-")) {
                return reader.amount().map(word);
            }
            let first = reader.amount()?;
            if reader.say("?- element|elements") {
                return Some(word(first));
            }
            Some(Grid { rows: Some(first), columns: reader.following("X|x", Self::amount)? })
        })?);
        Some(())
    }

    fn values(&mut self) -> Option<()> {
        if let Some(ends) =
            self.interval().or_else(|| self.eat("0 - 1").then(|| [0.into(), 1.into()]))
        {
            return self.values_between(ends);
        }
        let [least, greatest] = self.pick(&ALPHABETS)?;
        self.said.least.is_none().then_some(())?;
        (self.said.least, self.said.greatest) =
            (least.map(Amount::from), greatest.map(Amount::from));
        Some(())
    }

    fn values_between(&mut self, [least, greatest]: [Amount; 2]) -> Option<()> {
        self.said.least.is_none().then_some(())?;
        (self.said.least, self.said.greatest) = (Some(least), Some(greatest));
        Some(())
    }

    /// `x(i,j)`, `x(i)`, or `x(0..n-1)`, which also gives the length.
    fn declared_element(&mut self) -> Option<Option<Amount>> {
        self.need("x (")?;
        self.said.element = Some("x".into());
        let length = match self.say_any(&["i , j", "i"]) {
            true => None,
            false => {
                self.interval().map(|[first, last]| Some(last.add(&first.negated()).plus(1)))?
            }
        };
        self.need(")").map(|()| length)
    }
}
