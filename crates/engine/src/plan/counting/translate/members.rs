//! The unknown member of each class, in terms of the letters that spell it.

use super::Translator;
use super::values::{Item, Kind, Repeat, Sequence, Stretch, Value};
use crate::plan::counting::residual::Residual::Known;
use crate::plan::counting::residual::{FALSE, Monoid, Op, Residual, TRUE};
use crate::plan::counting::spelling::{Labels, Spelling};
use crate::statement::Expr;

impl<'a> Translator<'a, '_> {
    /// A parameter p and a factor f, with f*p in terms of the number of rows.
    pub(super) fn parameter_in_length(
        &mut self,
        spelling: &Spelling,
        arguments: &'a [Expr],
    ) -> Option<(usize, i64, Residual)> {
        let (argument, scale) = spelling.rows()?;
        let (size, left) = (self.whole(&arguments[argument])?, self.residuals.leaf(Op::Left));
        let rows = self.residuals.linear(0, [(scale, size)]);
        (0..self.scope.len()).find_map(|slot| {
            let parameter = self.residuals.leaf(Op::Parameter(slot));
            let factor =
                self.residuals.as_linear(rows).1.find(|it| it.1 == parameter && it.0 > 0)?.0;
            Some((
                slot,
                factor,
                self.residuals.linear(0, [(1, left), (-1, rows), (factor, parameter)]),
            ))
        })
    }

    /// The member, and the condition under which the letters spell one.
    pub(super) fn member_of(
        &mut self,
        spelling: &Spelling,
        arguments: &'a [Expr],
    ) -> Option<(Value<'a>, Residual)> {
        let word = self.line(0);
        let (member, is_member) = match spelling {
            Spelling::Parts(Labels::None) => (word.of_kind(Kind::Falling), TRUE),
            Spelling::Parts(_) => return Some((Value::OfParts(word.of_kind(Kind::Falling)), TRUE)),
            Spelling::Compositions | Spelling::Word(_) => (word, TRUE),
            &Spelling::Columns { height, .. } => {
                (Sequence::of((0..height).map(|row| Value::List(self.line(row)))), TRUE)
            }
            &Spelling::Rows { width, .. } => {
                let rows = self.by_rows(move |this, row| {
                    let letters =
                        (0..width).map(|column| this.letter(row, column).map(Value::Number));
                    Some(Value::List(Sequence::of(letters.collect::<Option<Vec<_>>>()?)))
                });
                (rows, TRUE)
            }
            Spelling::Subsets => {
                let item = Item::number(self.residuals.leaf(Op::Near(0)), self.residuals.row());
                let chosen = vec![Stretch { repeat: Repeat::EachRow, items: vec![item] }];
                (Sequence::of_stretches(chosen, true).of_kind(Kind::ChosenRows), TRUE)
            }
            Spelling::Choices(values) => {
                let item =
                    |(row, &value)| Some(Item::number(self.letter(Known(row), 0)?, Known(value)));
                (Sequence::of_items((1..).zip(values).map(item).collect::<Option<_>>()?), TRUE)
            }
            Spelling::Excursions { .. } => (word.clone(), self.is_excursion(&word)?),
            Spelling::Walks(steps) => (self.steps(steps.clone()), TRUE),
            Spelling::Paths(steps) => {
                let path = self.steps(steps.iter().map(|it| it.0.clone()).collect());
                let end = self.value(&arguments[0])?.list()?;
                (path.clone(), self.ends_at(&path, &end)?)
            }
            Spelling::Moves => {
                let images = self.by_rows(|this, row| {
                    let shift = this.letter(row, 0)?;
                    Some(Value::Number(this.residuals.join(Monoid::Sum, &[row, shift])))
                });
                (images, TRUE)
            }
        };
        Some((Value::List(member), is_member))
    }

    fn by_rows(
        &mut self,
        at: impl Fn(&mut Translator<'a, '_>, Residual) -> Option<Value<'a>> + 'a,
    ) -> Sequence<'a> {
        Sequence::indexed(self.residuals.leaf(Op::Left), at).of_kind(Kind::Letters)
    }

    /// The letters in one column of the word.
    fn line(&mut self, column: i64) -> Sequence<'a> {
        self.by_rows(move |this, row| this.letter(row, column).map(Value::Number))
    }

    /// Each letter is the place of a step among these.
    fn steps(&mut self, steps: Vec<Vec<i64>>) -> Sequence<'a> {
        self.by_rows(move |this, row| {
            let letter = this.letter(row, 0)?;
            let is_taken =
                (0..).zip(&steps).map(|(place, _)| this.residuals.equal(letter, Known(place)));
            let is_taken = Vec::from_iter(is_taken);
            let coordinate = |axis: usize| {
                let terms = steps.iter().map(|step| step[axis]).zip(is_taken.iter().copied());
                Value::Number(this.residuals.linear(0, terms))
            };
            Some(Value::List(Sequence::of((0..steps.first()?.len()).map(coordinate))))
        })
    }

    fn is_excursion(&mut self, steps: &Sequence<'a>) -> Option<Residual> {
        let (heights, end) = (self.partial_sums(steps)?, self.reduce(Monoid::Sum, steps)?);
        let lowest = self.reduce(Monoid::Min, &heights)?;
        let both = [self.residuals.at_least(lowest, 0), self.residuals.equal(end, FALSE)];
        Some(self.residuals.all(&both))
    }

    /// The size of the path settles its first coordinate, once the others are right.
    fn ends_at(&mut self, path: &Sequence<'a>, end: &Sequence<'a>) -> Option<Residual> {
        let end = self.fixed_numbers(end)?;
        let arrives = |(axis, &wanted)| {
            let moves = self.mapped(path, &|this, step| {
                Some(Sequence::of([this.member(&step.list()?, Known(axis))?]))
            })?;
            self.reduce(Monoid::Sum, &moves).map(|total| self.residuals.equal(total, wanted))
        };
        let arrivals = (1..).zip(&end).skip(1).map(arrives).collect::<Option<Vec<_>>>()?;
        Some(self.residuals.all(&arrivals))
    }
}
