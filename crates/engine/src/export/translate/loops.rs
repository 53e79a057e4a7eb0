//! Lists, and the sums and searches that go through them.

use std::cmp::Ordering;

use arith::error::{Error, Result};
use arith::num::Ratio;

use super::code::Code;
use super::translator::{Frame, Translator};
use super::types::{Field, Type, at_least};
use super::unsupported;
use crate::export::program::{
    self, Block, Expression, Generator, Instruction, Operation, Order, name, number,
};
use crate::statement::{Condition, Expr, Fold, List, ListFunction, Selection, Variable};

/// The ends of a range; `None` is no end.
pub type Ends = [Option<Code>; 2];

impl Translator<'_> {
    pub fn list(&mut self, list: &List) -> Result<Code> {
        match list {
            List::Range { .. } => self.values(list, |_, _| Err(unsupported("an endless list"))),
            List::Members(members) => {
                members.iter().map(|it| self.exact(it)).collect::<Result<_>>().map(Code::list)
            }
            List::Function(class, arguments) if class.is_class() => {
                self.members_of(*class, arguments)
            }
            List::Function(function, arguments) => {
                self.primitive(function.name(), function.record().export, arguments)
            }
            List::All(selection) => self.scoped(|this| {
                let step = this.generator(selection)?;
                let member = this.frame.slots[selection.variable.slot].clone();
                let list = Expression::Comprehension(member.expression.into(), vec![step]);
                Ok(Code::new(list, member.of))
            }),
            List::Comprehension(domain, body) => self.scoped(|this| {
                let steps =
                    domain.iter().map(|step| this.generator(step)).collect::<Result<_>>()?;
                let Code { expression, of, .. } = this.exact(body)?;
                let list = Expression::Comprehension(expression.into(), steps);
                Ok(Code::new(list, Type { at_zero: None, ..of }))
            }),
            List::Value(value) => self.number(value),
            List::Trajectory { start, variable, next, until } => {
                self.trajectory(start, variable, next, until)
            }
            List::Row { reference, row } => {
                let row = self.number(row)?.whole();
                Ok(Code::call(&self.references[*reference].row, [row], Type::default()))
            }
        }
    }

    /// A class as a list, in the order that it has in a statement.
    fn members_of(&mut self, class: ListFunction, arguments: &[Expr]) -> Result<Code> {
        if class == ListFunction::Subsets && arguments[0].depth > 0 {
            return Err(unsupported("`subsets` of a list, other than in a sum"));
        }
        let Code { expression: sum, of, .. } =
            self.primitive(class.name(), class.record().export, arguments)?;
        let f = self.scoped(|this| this.local("f"));
        let total = Expression::Lambda(Some(f.clone()), sum.with_argument(name(&f)).into());
        let list = Expression::call(Operation::Members, [total]);
        let is_in_order = matches!(class, ListFunction::Words | ListFunction::Matrices);
        Ok(Code::new(
            if is_in_order { list } else { Expression::call(Operation::SortedLists, [list]) },
            of,
        ))
    }

    /// What a loop goes through. If it is a range with no end going up (1) or down (-1),
    /// `open_end` supplies one.
    pub fn values(
        &mut self,
        list: &List,
        mut open_end: impl FnMut(&Self, i64) -> Result<Code>,
    ) -> Result<Code> {
        let Some([low, high]) = self.ends(list)? else { return self.list(list) };
        let low = low.map_or_else(|| open_end(self, -1), Ok)?;
        let high = high.map_or_else(|| open_end(self, 1), Ok)?;
        let of = Type::integer_from(low.of.least);
        Ok(Code::new(Expression::range(low.expression, high.expression), of))
    }

    /// `None` if the list is no range.
    pub fn ends(&mut self, list: &List) -> Result<Option<Ends>> {
        let List::Range { low, high, .. } = list else { return Ok(None) };
        let mut end = |end: &Option<Expr>, way| {
            end.as_ref().map(|end| self.number(end).map(|end| end.rounded(way))).transpose()
        };
        Ok(Some([end(low, Operation::Ceiling)?, end(high, Operation::Floor)?]))
    }

    /// `None` if every member passes.
    pub fn filter(&mut self, condition: &Condition) -> Result<Option<Expression>> {
        (!condition.is_trivial()).then(|| self.condition(condition)).transpose()
    }

    /// It binds the variable.
    fn generator(&mut self, selection: &Selection) -> Result<Generator> {
        let list = self.list(&selection.list)?;
        let variable = self.bind_member(&selection.variable, &list);
        Ok(Generator {
            variable,
            values: list.expression,
            test: self.filter(&selection.condition)?,
        })
    }

    fn trajectory(
        &mut self,
        start: &Expr,
        variable: &Variable,
        next: &Expr,
        until: &Condition,
    ) -> Result<Code> {
        let start = self.exact(start)?;
        let mut attempt = |of: Type| {
            self.scoped(|this| {
                let (x, v) = (this.bind(variable, of.clone()), this.local("v"));
                let (next, until) = (this.exact(next)?, this.condition(until)?);
                let first =
                    Expression::call(Operation::GrowingList, [Expression::List(vec![name(&x)])]);
                let step = vec![
                    Instruction::Assign(name(&x), next.expression),
                    Instruction::Append { list: name(&v), value: name(&x) },
                ];
                let instructions = vec![
                    Instruction::declare([(&x, Some(start.expression.clone())), (&v, Some(first))]),
                    Instruction::While(!until, step),
                ];
                let body =
                    Block::new(instructions, Expression::call(Operation::PlainList, [name(&v)]));
                Ok::<_, Error>((body, Type::of(of.field.max(next.of.field))))
            })
        };
        // The first attempt only finds the type that the values widen to.
        let (_, of) = attempt(Type::of(start.of.field))?;
        let (body, of) = attempt(of)?;
        Ok(self.hoist("trajectory", body, of))
    }

    pub fn fold(&mut self, fold: Fold, domain: &[Selection], body: &Expr) -> Result<Code> {
        self.scoped(|this| {
            let operation = match fold {
                Fold::Sum | Fold::Product => {
                    return this.sum_or_product(fold, domain, 0, body, &this.frame.clone());
                }
                Fold::Min => Operation::ListMin,
                Fold::Max => Operation::ListMax,
                Fold::Gcd => Operation::ListGcd,
                Fold::Lcm => Operation::ListLcm,
            };
            let steps = domain.iter().map(|step| this.generator(step)).collect::<Result<_>>()?;
            let mut body = this.number(body)?;
            if matches!(fold, Fold::Gcd | Fold::Lcm) {
                body = Code::call(Operation::Abs, [body.whole()], at_least(0));
            }
            let list = Expression::Comprehension(body.expression.into(), steps);
            Ok(Code::new(Expression::call(operation, [list]), Type { at_zero: None, ..body.of }))
        })
    }

    /// Over the steps of the domain from `depth` on. `outer` has the variables around the whole.
    fn sum_or_product(
        &mut self,
        fold: Fold,
        domain: &[Selection],
        depth: usize,
        body: &Expr,
        outer: &Frame,
    ) -> Result<Code> {
        let Some(step) = domain.get(depth) else { return self.number(body) };
        let (is_sum, mut start) = (fold == Fold::Sum, None);
        let summed_class = step.list.class().filter(|_| is_sum);
        let values = match summed_class {
            Some((class, arguments)) => {
                self.primitive(class.name(), class.record().export, arguments)?
            }
            None => self.values(&step.list, |this, way| {
                let (end, rest) = this.last_contribution(fold, domain, depth, body, way, outer)?;
                start = rest.map(|rest| if is_sum { rest } else { number(1i64) + rest });
                Ok(end.into())
            })?,
        };
        let variable = match summed_class {
            Some(_) => self.bind(&step.variable, values.of),
            None => self.bind_member(&step.variable, &values),
        };
        let test = self.filter(&step.condition)?;
        let inner = self.sum_or_product(fold, domain, depth + 1, body, outer)?;
        let neutral = i64::from(!is_sum);
        let of = Type {
            least: inner.of.is_at_least(neutral).then_some(neutral),
            at_zero: (inner.of.is_series && inner.of.starts_with(neutral))
                .then(|| Ratio::whole(neutral)),
            ..inner.of
        };
        let body = match test {
            Some(test) => Expression::conditional(test, inner.expression, number(neutral)),
            None => inner.expression,
        };
        if summed_class.is_some() {
            let summand = Expression::Lambda(Some(variable), body.into());
            return Ok(Code::new(values.expression.with_argument(summand), of));
        }
        let whole = program::Fold { is_sum, variable, values: values.expression, body, start };
        Ok(Code::new(Expression::Fold(whole.into()), of))
    }

    /// The body of a function that searches, and the type of what it finds.
    pub fn search(
        &mut self,
        toward: Ordering,
        among: &Selection,
        otherwise: Option<&Expr>,
    ) -> Result<(Block, Type)> {
        let (search, mut of) = self.first_member(among, toward, None)?;
        let result = match otherwise {
            Some(value) => {
                let value = self.exact(value)?;
                of = of.or(&value.of);
                Some(value.expression)
            }
            None if matches!(among.list, List::Range { high: None, .. }) => None,
            None => Some(Expression::Fail("there is none")),
        };
        let of = Type { field: of.field.min(Field::Rational), ..of };
        Ok((Block { instructions: vec![search], result }, of))
    }

    /// A loop that returns `result`, or else the member, at the first member that passes. `toward`
    /// is `Less` for the least, `Greater` for the greatest, and `Equal` if any will do.
    pub fn first_member(
        &mut self,
        Selection { variable, list, condition, .. }: &Selection,
        toward: Ordering,
        result: Option<Expression>,
    ) -> Result<(Instruction, Type)> {
        self.scoped(|this| {
            let values = this.values(list, |_, way| {
                Ok(if way < 0 { -Expression::Infinity } else { Expression::Infinity }.into())
            })?;
            let has_no_least = matches!(list, List::Range { low: None, .. });
            let is_falling = toward.is_gt() || toward.is_eq() && has_no_least;
            let variable = this.bind_member(variable, &values);
            let result = result.unwrap_or_else(|| name(&variable));
            let search = Instruction::For {
                variable,
                values: values.expression,
                order: if is_falling { Order::Descending } else { Order::Ascending },
                body: vec![Instruction::return_if(this.condition(condition)?, result)],
            };
            Ok((search, values.of))
        })
    }
}
