//! Whole rows, columns, diagonals and antidiagonals.
//!
//! ```text
//! clause = [quantity] lines (shape {"or" shape} | lexicographic [mistakes] | "summing to" test)
//!        | [quantity] lines "sums" [weights] (order | "equal" | test) | "no zero" lines
//!        | lines test {"and" lines test} "read as a binary number" ...
//! shape  = order | "unimodal"
//! ```

use super::amount::Amount;
use super::directions::{DOWN, RIGHT, SOUTHEAST, each_once};
use super::grid::{Grid, Offset};
use super::quantity::Quantity;
use super::scope::{Places, Scope};
use super::{Reader, all, any, senses};

const SHAPES: [(&str, &str); 5] = [
    ("nondecreasing", "isweaklyincreasing"),
    ("nonincreasing", "isweaklydecreasing"),
    ("strictly increasing", "isincreasing"),
    ("strictly decreasing", "isdecreasing"),
    ("unimodal", "isunimodal"),
];

impl Grid {
    /// The range of the lines in a direction, and one of them as a list.
    pub(super) fn line(&self, step: Offset) -> Option<(String, String)> {
        let (rows, columns) = (self.rows.as_ref()?, &self.columns);
        let (ranges, line) = match step {
            RIGHT => (format!("i in 1..{rows}"), "M[i]"),
            DOWN => (format!("j in 1..{columns}"), "columnof(M, j)"),
            SOUTHEAST => (
                format!("t in {}..{}", columns.negated().plus(1), rows.plus(-1)),
                "diagonalof(M, t)",
            ),
            _ => (format!("t in 2..{}", rows.add(columns)), "antidiagonalof(M, t)"),
        };
        Some((ranges, line.into()))
    }

    /// The range of the rows or columns that have a next one, and these two.
    fn successive_lines(&self, step: Offset) -> Option<(String, [&'static str; 2])> {
        match step {
            RIGHT => {
                Some((format!("i in 1..{}", self.rows.as_ref()?.plus(-1)), ["M[i]", "M[i+1]"]))
            }
            DOWN => Some((
                format!("j in 1..{}", self.columns.plus(-1)),
                ["columnof(M, j)", "columnof(M, j+1)"],
            )),
            _ => None,
        }
    }

    /// That so many lines pass a test with `#` for the line.
    pub(super) fn lines_that_pass(
        &self,
        quantity: &Quantity,
        steps: &[Offset],
        test: &str,
    ) -> Option<String> {
        let case = |&step| self.line(step).map(|(ranges, line)| (ranges, test.replace('#', &line)));
        Some(quantity.of(&steps.iter().map(case).collect::<Option<Vec<_>>>()?))
    }
}

impl Reader {
    pub(super) fn about_lines(&mut self) -> Option<String> {
        self.first_of(&[
            Self::lines_as_numbers,
            Self::zero_lines,
            Self::equal_sums,
            Self::described_lines,
        ])
    }

    /// "each row and each column", "all rows".
    fn quantified_lines(&mut self) -> Option<(Quantity, Vec<Offset>)> {
        let stated = self.quantity();
        self.say("the");
        let mut steps = self.lines_together(stated.as_ref())?;
        let quantity = stated.unwrap_or(Quantity::Every);
        if quantity == Quantity::Every {
            steps.extend(self.following("and each|every|all", Self::lines).unwrap_or_default());
        }
        Some((quantity, each_once(steps)))
    }

    /// Lines that a quantity counts as one lot. Bare "rows or columns" may be either lot, a bare
    /// "diagonal" the main one, and "one row and column" one of each.
    fn lines_together(&mut self, quantity: Option<&Quantity>) -> Option<Vec<Offset>> {
        let (start, steps) = (self.at, self.lines()?);
        let has = |word| self.tokens[start..self.at].iter().any(|it| it.is(word));
        let is_open = match quantity {
            None => has("or"),
            Some(Quantity::Every | Quantity::No) => false,
            Some(_) => has("and"),
        };
        let may_be_main =
            quantity.is_none() && !self.hears("sums") && (has("diagonal") || has("antidiagonal"));
        self.doubt(is_open, &senses::ROWS_OR_COLUMNS, start)?;
        (!may_be_main).then_some(steps)
    }

    fn described_lines(&mut self) -> Option<String> {
        let (quantity, steps) = self.quantified_lines()?;
        if self.say("sum|sums") || self.hears("summing") {
            return self.about_sums(&quantity, &steps);
        }
        self.say("is|are|being");
        if quantity == Quantity::Every
            && let Some(relation) = self.maybe(Self::lexicographic_order)
        {
            return self.lines_in_order(&steps, relation);
        }
        let relation =
            self.maybe(|it| it.order().filter(|_| quantity == Quantity::Every && !it.hears("or")));
        if let Some(relation) = relation {
            return self.throughout(
                &Scope { quantity, places: Places::pairs(steps) },
                &format!("@0 {relation} @1"),
            );
        }
        let shapes = self.several("or", |reader| reader.pick(&SHAPES))?;
        self.grid.lines_that_pass(
            &quantity,
            &steps,
            &any(shapes.iter().map(|it| format!("{it}(#) = 1"))),
        )
    }

    /// How each line compares with the next.
    pub(super) fn lexicographic_order(&mut self) -> Option<&'static str> {
        let as_numbers = self.say("?, considered|read as ?a binary number|numbers ?,");
        let has_in = self.say("in");
        let is_said = self.say("lexicographically|lexicographic");
        let relation = self.order().or_else(|| {
            self.pick(&[("increasing", "<"), ("decreasing", ">")]).filter(|_| as_numbers)
        })?;
        let is_said = self.say("lexicographic") || is_said || as_numbers;
        (self.say("order") == has_in && (has_in || is_said)).then_some(())?;
        if !is_said {
            self.by_convention("the order of rows or of columns is lexicographic");
        }
        Some(relation)
    }

    fn lines_in_order(&mut self, steps: &[Offset], relation: &str) -> Option<String> {
        let mistakes =
            self.following("?, but with", |it| it.bound().filter(|_| it.say("mistake|mistakes")));
        let case = |&step| {
            let change = if step == RIGHT { "rowchange(M, i)" } else { "columnchange(M, j)" };
            let test = super::denied_if(mistakes.is_some(), format!("0 {relation} {change}"));
            Some((self.grid.successive_lines(step)?.0, test))
        };
        let cases = steps.iter().map(case).collect::<Option<Vec<_>>>()?;
        Some(mistakes.map_or(Quantity::Every, Quantity::Counted).of(&cases))
    }

    fn about_sums(&mut self, quantity: &Quantity, steps: &[Offset]) -> Option<String> {
        let weighted = self.following("sum {", |reader| reader.weighted_sum(steps));
        let sum = weighted.unwrap_or("sum(#)".into());
        self.say("summing to");
        if let Some(sign) = self.pick(&[("unimodal", ""), ("inverted unimodal", "-")]) {
            let unimodal = |&step| {
                let (ranges, line) = self.grid.line(step)?;
                Some(format!("isunimodal([{sign}{} : {ranges}]) = 1", sum.replace('#', &line)))
            };
            return steps
                .iter()
                .map(unimodal)
                .collect::<Option<Vec<_>>>()
                .map(all)
                .filter(|_| *quantity == Quantity::Every);
        }
        // The "diagonal sums" of a magic square are those of two diagonals.
        let has_diagonals = steps.iter().any(|step| ![RIGHT, DOWN].contains(step));
        self.doubt(has_diagonals, &senses::DIAGONALS, self.at.saturating_sub(2))?;
        let is_equal =
            self.maybe(|it| it.need("?all equal").filter(|()| !it.hears("to"))).is_some();
        if let Some(relation) = is_equal.then_some("=").or_else(|| self.order()) {
            (*quantity == Quantity::Every).then_some(())?;
            return self.sums_in_order(steps, &sum, relation);
        }
        if let Some(most) =
            self.looking(|reader| reader.greatest_sum(quantity)).filter(|_| sum == "sum(#)")
        {
            self.limit_values(most);
        }
        let test = self.test("?").filter(|test| !test.contains('@'))?;
        self.grid.lines_that_pass(quantity, steps, &test.replace('?', &sum))
    }

    fn sums_in_order(&mut self, steps: &[Offset], sum: &str, relation: &str) -> Option<String> {
        // With both rows and columns, "equal" may compare each with its own kind or with the other.
        self.doubt(
            relation == "=" && steps.len() > 1,
            &senses::EQUAL_SUMS,
            self.at.saturating_sub(2),
        )?;
        let case = |&step| {
            let (ranges, [line, next]) = self.grid.successive_lines(step)?;
            Some((
                ranges,
                format!("{} {relation} {}", sum.replace('#', line), sum.replace('#', next)),
            ))
        };
        Some(Quantity::Every.of(&steps.iter().map(case).collect::<Option<Vec<_>>>()?))
    }

    /// The bound that the test which comes next puts on every sum.
    fn greatest_sum(&mut self, quantity: &Quantity) -> Option<Amount> {
        let relation = self.relation().unwrap_or("=");
        let most = self.amount().filter(|_| self.sees_end_of_clause())?;
        matches!(
            (quantity, relation),
            (Quantity::Every, "=" | "<=" | "<") | (Quantity::No, ">" | ">=")
        )
        .then_some(most)
    }

    /// The rest of `sum{i^2*x(i,j), i=1..3}`.
    fn weighted_sum(&mut self, steps: &[Offset]) -> Option<String> {
        let (letter, length) = match steps {
            [RIGHT] => ("j", self.grid.columns.clone()),
            [DOWN] => ("i", self.grid.rows.clone()?),
            _ => return None,
        };
        let power = self.following(letter, |reader| {
            let power = reader.following("^", Self::numeral).unwrap_or(1);
            reader.need("*").map(|()| power)
        });
        self.need(&format!("x ( i , j ) , {letter} = 1 .."))?;
        (self.amount()? == length && self.say("}")).then_some(())?;
        Some(
            power.map_or("sum(#)".into(), |power| {
                format!("(Sum_{{u in 1..{length}}} u^{power}*#[u])")
            }),
        )
    }

    /// "equal row sums".
    fn equal_sums(&mut self) -> Option<String> {
        let steps = self.following("?all equal", Self::lines)?;
        self.need("sums")?;
        self.sums_in_order(&steps, "sum(#)", "=")
    }

    /// "no zero rows or columns".
    fn zero_lines(&mut self) -> Option<String> {
        let quantity = self.quantity()?;
        let steps = self.following("?all zero", |it| it.lines_together(Some(&quantity)))?;
        self.grid.lines_that_pass(&quantity, &steps, "(u = 0 for every u in #)")
    }

    /// "each row divisible by 3 and column not divisible by 3, read as a binary number with ...".
    fn lines_as_numbers(&mut self) -> Option<String> {
        let tests = self.several("and", |reader| {
            let (quantity, steps) = reader.quantified_lines()?;
            Some((quantity, steps, reader.test("?").filter(|test| !test.contains('@'))?))
        })?;
        self.need("?, read as a")?;
        let base = self
            .pick(&[("binary", 2)])
            .or_else(|| self.following("base", |it| it.signed_numeral().map(i64::abs)))?;
        self.need("number with top and left being the most significant bits|digits")?;
        let number = format!("fromdigits(#, {base})");
        let condition = |(quantity, steps, test): &(_, Vec<_>, String)| {
            self.grid.lines_that_pass(quantity, steps, &test.replace('?', &number))
        };
        tests.iter().map(condition).collect::<Option<Vec<_>>>().map(all)
    }
}
