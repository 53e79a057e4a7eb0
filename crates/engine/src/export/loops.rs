//! Lists, and the sums and searches that go through them.

use std::cmp::Ordering;

use arith::error::{Error, Result};
use arith::num::Ratio;

use super::code::{Code, Field, Type, listed};
use super::translator::{Frame, Translator};
use super::unsupported;
use crate::statement::{Condition, Expr, Fold, List, ListFunction, Selection, Variable};

/// The ends of a range; `None` is no end.
pub type Ends = [Option<Code>; 2];

impl Translator<'_> {
    /// A vector. Its type is that of a member.
    pub fn list(&mut self, list: &List) -> Result<Code> {
        Ok(match list {
            List::Range { .. } => match self.ends(list)? {
                Some([Some(low), Some(high)]) => {
                    Code::atom(format!("[{low}..{high}]"), Type::integer_from(low.of.least))
                }
                _ => return Err(unsupported("an endless list")),
            },
            List::Members(members) => {
                let codes = members.iter().map(|it| self.exact(it)).collect::<Result<Vec<_>>>()?;
                let of = codes.iter().map(|code| code.of.clone()).reduce(|a, b| a.or(&b));
                Code::atom(
                    format!("[{}]", listed(&codes)),
                    Type { at_zero: None, ..of.unwrap_or_default() },
                )
            }
            List::Function(function, arguments) => {
                let arguments = listed(&self.integers(arguments)?);
                let (text, least) = match function {
                    ListFunction::Digits => (format!("digitlist({arguments})"), 0),
                    ListFunction::Signature => (format!("vecsort(exponents({arguments}), , 4)"), 1),
                    _ => (format!("{}({arguments})", function.name()), 1),
                };
                Code::atom(text, Type::integer_from(Some(least)))
            }
            List::All(selection) => self.scoped(|this| {
                let step = this.generator(selection)?;
                let member = &this.frame.slots[selection.variable.slot];
                Ok::<_, Error>(Code::atom(format!("[{member} | {step}]"), member.of.clone()))
            })?,
            List::Trajectory { start, variable, next, until } => {
                self.trajectory(start, variable, next, until)?
            }
            List::Row { reference, row } => {
                let row = self.number(row)?.whole();
                Code::call(&self.references[*reference].row, &[row], Type::default())
            }
        })
    }

    /// `None` if the list is no range.
    pub fn ends(&mut self, list: &List) -> Result<Option<Ends>> {
        let List::Range { low, high, .. } = list else { return Ok(None) };
        let mut end = |end: &Option<Expr>, way| {
            end.as_ref().map(|end| self.number(end).map(|end| end.rounded(way))).transpose()
        };
        Ok(Some([end(low, "ceil")?, end(high, "floor")?]))
    }

    /// `None` if every member passes.
    pub fn filter(&mut self, condition: &Condition) -> Result<Option<Code>> {
        (!condition.is_trivial()).then(|| self.condition(condition)).transpose()
    }

    /// `k <- list, test`. It binds k.
    fn generator(
        &mut self,
        Selection { variable, list, condition, .. }: &Selection,
    ) -> Result<String> {
        let list = self.list(list)?;
        let name = self.bind(variable, list.of.clone());
        let test = self.filter(condition)?.map(|test| format!(", {test}"));
        Ok(format!("{name} <- {list}{}", test.unwrap_or_default()))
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
                let statements = vec![
                    format!("my({x} = {start}, {v} = List([{x}]))"),
                    format!("while({}, {x} = {next}; listput({v}, {x}))", until.denied()),
                    format!("Vec({v})"),
                ];
                Ok::<_, Error>((statements, Type::of(of.field.max(next.of.field))))
            })
        };
        // The first attempt only finds the type that the values widen to.
        let (_, of) = attempt(Type::of(start.of.field))?;
        let (statements, of) = attempt(of)?;
        Ok(self.hoist("trajectory", &statements, of))
    }

    pub fn fold(&mut self, fold: Fold, domain: &[Selection], body: &Expr) -> Result<Code> {
        self.scoped(|this| {
            let name = match fold {
                Fold::Sum | Fold::Product => {
                    return this.sum_or_product(fold, domain, 0, body, &this.frame.clone());
                }
                Fold::Min => "vecmin",
                Fold::Max => "vecmax",
                Fold::Gcd => "gcd",
                Fold::Lcm => "lcm",
            };
            let steps =
                domain.iter().map(|step| this.generator(step)).collect::<Result<Vec<_>>>()?;
            let (body, is_extreme) = (this.number(body)?, matches!(fold, Fold::Min | Fold::Max));
            let body = if is_extreme {
                body
            } else {
                Code::call("abs", &[body.whole()], Type::integer_from(Some(0)))
            };
            Ok(Code::atom(
                format!("{name}([{body} | {}])", steps.join("; ")),
                Type { at_zero: None, ..body.of },
            ))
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
        let (is_sum, mut start) = (fold == Fold::Sum, String::new());
        let (opening, closing) = match (self.ends(&step.list)?, &step.list) {
            (Some([low, high]), _) => {
                let mut end = |end: Option<Code>, way| match end {
                    Some(end) => Ok(end),
                    None => self.last_contribution(fold, domain, depth, body, way, outer).map(
                        |(end, unknown)| {
                            start = unknown.map_or(String::new(), |rest| {
                                format!(", {}{rest}", if is_sum { "" } else { "1 + " })
                            });
                            end
                        },
                    ),
                };
                let (low, high) = (end(low, -1)?, end(high, 1)?);
                let k = self.bind(&step.variable, Type::integer_from(low.of.least));
                (
                    format!("{}({k} = {low}, {high}, ", if is_sum { "sum" } else { "prod" }),
                    format!("{start})"),
                )
            }
            (None, List::Function(ListFunction::Divisors, n)) if is_sum => {
                let n = self.number(&n[0])?.whole();
                let d = self.bind(&step.variable, Type::integer_from(Some(1)));
                (format!("sumdiv({n}, {d}, "), ")".into())
            }
            (None, list) => {
                let list = self.list(list)?;
                let k = self.bind(&step.variable, list.of.clone());
                (
                    format!("{}([", if is_sum { "vecsum" } else { "vecprod" }),
                    format!(" | {k} <- {list}])"),
                )
            }
        };
        let test = self.filter(&step.condition)?;
        let mut inner = self.sum_or_product(fold, domain, depth + 1, body, outer)?;
        let neutral = i64::from(!is_sum);
        let of = Type {
            least: inner.of.is_at_least(neutral).then_some(neutral),
            at_zero: (inner.of.is_series && inner.of.starts_with(neutral))
                .then(|| Ratio::whole(neutral)),
            ..inner.of.clone()
        };
        if let Some(test) = test {
            inner = Code::call("if", &[test, inner, Code::integer(neutral)], Type::default());
        }
        Ok(Code::atom(format!("{opening}{inner}{closing}"), of))
    }

    /// The statements of a function that searches, and the type of what it finds.
    pub fn search(
        &mut self,
        toward: Ordering,
        among: &Selection,
        otherwise: Option<&Expr>,
    ) -> Result<(Vec<String>, Type)> {
        let (found, mut of) = self.first_member(among, toward, None)?;
        let mut statements = vec![found];
        match otherwise {
            Some(value) => {
                let value = self.exact(value)?;
                of = of.or(&value.of);
                statements.push(value.text);
            }
            None if matches!(among.list, List::Range { high: None, .. }) => {}
            None => statements.push("error(\"there is none\")".into()),
        }
        Ok((statements, Type { field: of.field.min(Field::Rational), ..of }))
    }

    /// A loop that returns `result`, or else the member, at the first that passes.
    pub fn first_member(
        &mut self,
        selection: &Selection,
        toward: Ordering,
        result: Option<&str>,
    ) -> Result<(String, Type)> {
        self.scoped(|this| {
            let variable = &selection.variable;
            let opening = match this.ends(&selection.list)? {
                Some([low, high]) => {
                    let is_falling = toward.is_gt() || toward.is_eq() && low.is_none();
                    let k = this.bind(
                        variable,
                        Type::integer_from(low.as_ref().and_then(|low| low.of.least)),
                    );
                    let [low, high] = [(low, "-oo"), (high, "oo")]
                        .map(|(end, open)| end.map_or(open.into(), |end| end.text));
                    if is_falling {
                        format!("forstep({k} = {high}, {low}, -1")
                    } else {
                        format!("for({k} = {low}, {high}")
                    }
                }
                None => {
                    let list = this.list(&selection.list)?;
                    let k = this.bind(variable, list.of.clone());
                    format!(
                        "foreach(vecsort({list}{}), {k}",
                        if toward.is_gt() { ", , 4" } else { "" }
                    )
                }
            };
            let (test, member) =
                (this.condition(&selection.condition)?, &this.frame.slots[variable.slot]);
            Ok((
                format!("{opening}, if({test}, return({})))", result.unwrap_or(&member.text)),
                member.of.clone(),
            ))
        })
    }
}
