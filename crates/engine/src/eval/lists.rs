//! The members of a list.

use arith::failure::{Failure, Result};
use arith::num::{Int, ToIndex};
use arith::real::Number;

use super::{Interpreter, Items, Objects, Value};
use crate::notation::with_stack;
use crate::statement::{Condition, Expr, List, Selection, Variable};

pub type Stream = Box<dyn Iterator<Item = Result<Value>>>;

pub enum Members {
    /// `None` is no end. They are taken from the low end, unless `falling`.
    Range {
        low: Option<Int>,
        high: Option<Int>,
        falling: bool,
    },
    Listed(std::vec::IntoIter<Number>),
}

impl Members {
    /// The two ends of a range of small integers, unless it is too long to go through.
    pub fn small_ends(&self) -> Option<(i64, i64)> {
        let Self::Range { low, high, .. } = self else { return None };
        let ends = (low.as_ref()?.small()?, high.as_ref()?.small()?);
        (self.left()? <= 1_000_000_000).then_some(ends)
    }

    /// `None` if they are endless.
    pub fn left(&self) -> Option<u64> {
        match self {
            Self::Range { low, high, .. } => {
                Some((&(high.as_ref()? - low.as_ref()?) + 1).clamped().max(0) as u64)
            }
            Self::Listed(members) => Some(members.len() as u64),
        }
    }
}

/// A range that has no end to start from gives nothing; the caller rules that out.
impl Iterator for Members {
    type Item = Number;

    #[inline]
    fn next(&mut self) -> Option<Number> {
        match self {
            Self::Range { low: Some(low), high: Some(high), .. } if *low > *high => None,
            Self::Range { low, high, falling } => {
                let (end, step) = if *falling { (high.as_mut()?, -1) } else { (low.as_mut()?, 1) };
                Some(std::mem::replace(end, &*end + step).into())
            }
            Self::Listed(members) => members.next(),
        }
    }
}

impl Interpreter<'_> {
    pub fn members(&mut self, list: &List) -> Result<Members> {
        let List::Range { low, high, .. } = list else {
            return Ok(Members::Listed(self.listed(list)?.into_iter()));
        };
        let mut end = |end: &Option<Expr>, round: fn(&Number) -> Result<Int>| {
            end.as_ref()
                .map(|end| round(&self.number(end)?).map_err(|error| error.spanning(end.span)))
                .transpose()
        };
        Ok(Members::Range {
            low: end(low, Number::ceiling)?,
            high: end(high, Number::floor)?,
            falling: false,
        })
    }

    /// The members of a list of numbers, all at once.
    pub fn listed(&mut self, list: &List) -> Result<Vec<Number>> {
        self.gathered(list)?.into_iter().map(Value::into_number).collect()
    }

    pub(super) fn items(&mut self, list: &List) -> Result<Items> {
        match list {
            List::Value(value) => self.list_value(value),
            _ => Items::new(self.gathered(list)?, self.budget()),
        }
    }

    pub(super) fn list_value(&mut self, expr: &Expr) -> Result<Items> {
        let Value::List(list) = self.value(expr)? else {
            return Err(Failure::unable("a list is needed here, not a number").spanning(expr.span));
        };
        Ok(list)
    }

    pub(super) fn member(&mut self, list: &List, place: &Expr) -> Result<Value> {
        let (list, place) = (self.items(list)?, self.integer(place)?);
        let member = (&place - 1).to_u64().and_then(|index| list.get(index.index()));
        member.cloned().ok_or_else(|| {
            Failure::undefined(format!("a list of {} has no member at place {place:#}", list.len()))
        })
    }

    fn gathered(&mut self, list: &List) -> Result<Vec<Value>> {
        with_stack(|| match list {
            List::Range { span, .. } => {
                let members = self.members(list)?;
                let count = members
                    .left()
                    .ok_or_else(|| Failure::unable("this list has no end").spanning(*span))?;
                let longest = match &members {
                    Members::Range { low, high, .. } => {
                        low.iter().chain(high).map(Int::heap_bytes).max()
                    }
                    Members::Listed(_) => None,
                };
                self.budget()
                    .hold("this list", count, size_of::<Value>() + longest.unwrap_or(0))
                    .map(|()| members.map(Value::from).collect())
            }
            List::Members(members) => members.iter().map(|member| self.item(member)).collect(),
            List::Function(function, arguments) => self.list_function(*function, arguments),
            List::Value(value) => Ok(self.list_value(value)?.to_vec()),
            List::All(selection) => {
                let (slot, mut kept) = (selection.variable.slot, Gathering::default());
                let member = |this: &mut Self| Ok(this.get(slot).clone());
                self.gather(std::slice::from_ref(selection), &member, &mut kept)?;
                Ok(kept.members)
            }
            List::Comprehension(domain, body) => {
                let mut kept = Gathering::default();
                self.gather(domain, &|this| this.item(body), &mut kept)?;
                Ok(kept.members)
            }
            List::Trajectory { start, variable, next, until } => {
                self.trajectory(start, variable, next, until)
            }
            List::Row { reference, row } => {
                let n = self.integer(row)?.clamped();
                let indices = self.statement.references[*reference]
                    .sequence
                    .shape()
                    .row_indices(n)
                    .map_err(Failure::relying_on)?;
                indices.map(|index| self.term_of(*reference, index).map(Value::from)).collect()
            }
        })
    }

    /// The members one at a time, so that a class is never held whole.
    pub(super) fn streamed(&mut self, list: &List) -> Result<Stream> {
        if let Some(objects) = self.objects(list)? {
            return Ok(Box::new(objects.stream(self.budget())?));
        }
        let list = self.items(list)?;
        Ok(Box::new((0..list.len()).map(move |index| Ok(list[index].clone()))))
    }

    /// A class where a whole list is needed.
    pub(super) fn held(&self, objects: Objects) -> Result<Vec<Value>> {
        let mut kept = Gathering::default();
        for member in objects.stream(self.budget())? {
            kept.push(member?, "this class, as a whole list,", self)?;
        }
        Ok(kept.members)
    }

    /// A member of a list, which is never a series.
    fn item(&mut self, expr: &Expr) -> Result<Value> {
        if expr.depth > 0 { self.value(expr) } else { self.number(expr).map(Value::from) }
    }

    /// Keeps the `member` that each round of the loops gives.
    fn gather(
        &mut self,
        domain: &[Selection],
        member: &dyn Fn(&mut Self) -> Result<Value>,
        kept: &mut Gathering,
    ) -> Result<()> {
        let Some((outer, inner)) = domain.split_first() else {
            let member = member(self)?;
            return kept.push(member, "this list", self);
        };
        for value in self.finite(outer)? {
            if self.passes(outer, value?)? {
                with_stack(|| self.gather(inner, member, kept))?;
            }
        }
        Ok(())
    }

    fn trajectory(
        &mut self,
        start: &Expr,
        variable: &Variable,
        next: &Expr,
        until: &Condition,
    ) -> Result<Vec<Value>> {
        let (mut kept, mut value) = (Gathering::default(), self.item(start)?);
        loop {
            self.set(variable.slot, value.clone());
            kept.push(value, "the trajectory", self)?;
            if self.holds(until)? {
                return Ok(kept.members);
            }
            value = self.item(next)?;
            // Floyd's test for a cycle.
            if value.is_exact()
                && value.equals(&kept.members[(kept.members.len() - 1) / 2]).unwrap_or(false)
            {
                return Err(Failure::undefined(format!(
                    "the trajectory never stops: it comes back to {value}"
                )));
            }
            if kept.members.len() as u64 >= self.budget().search {
                return Err(self
                    .budget()
                    .search_exceeded(&format!("the trajectory has reached {value}")));
            }
            self.budget().check()?;
        }
    }
}

/// A list that is being made, and the memory that it takes so far.
#[derive(Default)]
struct Gathering {
    members: Vec<Value>,
    bytes: usize,
}

impl Gathering {
    fn push(&mut self, member: Value, what: &str, interpreter: &Interpreter<'_>) -> Result<()> {
        // A list that grows may have twice the room that it uses.
        self.bytes = self.bytes.saturating_add(member.bytes()).saturating_add(size_of::<Value>());
        self.members.push(member);
        interpreter.budget().hold(what, 1, self.bytes)
    }
}
