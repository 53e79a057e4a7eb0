//! A list as a value, and what the built-in functions do with its members.

use std::ops::Deref;
use std::sync::Arc;

use arith::failure::{Failure, Result};
use arith::num::{Budget, Int, Ratio};
use rustc_hash::FxHashSet;

use super::Value;

/// The members of a list, which are all numbers or all lists. A copy is cheap.
#[derive(Clone, Debug)]
pub struct Items(Arc<(Vec<Value>, usize)>);

/// A value in a form that can be ordered and hashed.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Exact {
    Fraction(Ratio),
    List(Vec<Exact>),
}

impl Deref for Items {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0.0
    }
}

impl Items {
    pub fn new(members: Vec<Value>, budget: &Budget) -> Result<Self> {
        let bytes = members.iter().map(Value::bytes).fold(0, usize::saturating_add);
        budget.hold("this list", 1, bytes)?;
        Ok(Self(Arc::new((members, bytes))))
    }

    /// The memory that it would take if it shared nothing. That also bounds the work of a walk through it.
    pub fn bytes(&self) -> usize {
        self.0.1
    }

    pub fn integers(&self) -> Result<Vec<Int>> {
        self.iter().map(|member| member.clone().into_number()?.into_integer()).collect()
    }

    pub fn fractions(&self) -> Result<Vec<Ratio>> {
        self.iter().map(fraction).collect()
    }

    pub fn square_matrix(&self) -> Result<Vec<Vec<Ratio>>> {
        let row = |row: &Value| match row {
            Value::List(row) if row.len() == self.len() => row.fractions(),
            _ => Err(Failure::undefined("this matrix is not square")),
        };
        self.iter().map(row).collect()
    }

    pub fn sorted(&self) -> Result<Vec<Value>> {
        let mut keyed = self.keyed()?;
        keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(keyed.into_iter().map(|(_, member)| member.clone()).collect())
    }

    pub fn distinct(&self) -> Result<Vec<Value>> {
        let (keyed, mut seen) = (self.keyed()?.into_iter(), FxHashSet::default());
        Ok(keyed.filter_map(|(key, member)| seen.insert(key).then(|| member.clone())).collect())
    }

    /// The longest blocks of equal neighbours.
    pub fn runs(&self) -> Result<Vec<&[Value]>> {
        let (mut runs, mut start) = (Vec::new(), 0);
        for end in 1..=self.len() {
            if end == self.len() || !self[end].equals(&self[start])? {
                runs.push(&self[start..end]);
                start = end;
            }
        }
        Ok(runs)
    }

    pub fn flattened(&self) -> Vec<Value> {
        let numbers = |member: &Value| match member {
            Value::List(inner) => inner.flattened(),
            number => vec![number.clone()],
        };
        self.iter().flat_map(numbers).collect()
    }

    /// At once, if one is a copy of the other.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        Ok(Arc::ptr_eq(&self.0, &other.0) || self.len() == other.len() && self.has_at(0, other)?)
    }

    /// Whether `block` stands in it from the index `start` on.
    pub fn has_at(&self, start: usize, block: &[Value]) -> Result<bool> {
        let Some(own) = self.get(start..start + block.len()) else { return Ok(false) };
        let mut pairs = own.iter().zip(block).map(|(a, b)| a.equals(b));
        pairs.find(|is_equal| !matches!(is_equal, Ok(true))).unwrap_or(Ok(true))
    }

    fn keyed(&self) -> Result<Vec<(Exact, &Value)>> {
        self.iter().map(|member| Ok((exact(member)?, member))).collect()
    }
}

impl Value {
    /// The memory that it takes as a member of a list.
    pub fn bytes(&self) -> usize {
        let heap = match self {
            Self::Number(number) => number.heap_bytes(),
            Self::Series(series) => series.heap_bytes(),
            Self::Nested(series) => series.terms().iter().map(Self::bytes).sum(),
            Self::List(list) => list.bytes().saturating_add(2 * size_of::<Vec<Self>>()),
        };
        heap.saturating_add(size_of::<Self>())
    }

    /// For two numbers, or two lists.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Ok(a.compare(b)?.is_eq()),
            (Self::List(a), Self::List(b)) => Ok(a.len() == b.len() && a.has_at(0, b)?),
            _ => Err(Failure::unable("only two numbers or two lists can be compared")),
        }
    }
}

fn fraction(member: &Value) -> Result<Ratio> {
    let fraction = member.clone().into_number()?.rational();
    fraction.ok_or_else(|| Failure::unable("the members of this list have to be fractions"))
}

fn exact(value: &Value) -> Result<Exact> {
    match value {
        Value::List(list) => list.iter().map(exact).collect::<Result<_>>().map(Exact::List),
        number => fraction(number).map(Exact::Fraction),
    }
}
