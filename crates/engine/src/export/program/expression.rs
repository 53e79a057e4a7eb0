//! The expressions of a program, and the ways to build them and to look into them.

use std::cmp::Ordering;

use arith::num::{Int, Ratio};

use super::{Operation, Routine};

/// Sums, products and extremes are flat, so a long statement does not make a deep tree.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(Ratio),
    /// A variable, or a function that is passed to another.
    Name(String),
    /// A constant of the language, such as pi.
    Constant(Routine),
    /// Only as an end of a range, or as a limit that is never reached.
    Infinity,
    /// Stops the program with this message.
    Fail(&'static str),

    /// A negation is a sum of one term.
    Sum(Vec<(Sign, Self)>),
    /// From left to right. The first is always `Factor::Times`.
    Product(Vec<(Factor, Self)>),
    Power(Box<[Self; 2]>),
    Factorial(Box<Self>),
    /// `Less` is the least of them.
    Extreme(Ordering, Vec<Self>),
    Fold(Box<Fold>),
    Call(Callee, Vec<Self>),
    /// A function of this variable, or of none.
    Lambda(Option<String>, Box<Self>),
    /// The same value, with a fact that some languages need.
    Marked(Mark, Box<Self>),

    Compare(Relation, Box<[Self; 2]>),
    IsInteger(Box<Self>),
    Not(Box<Self>),
    Logic(Link, Vec<Self>),
    /// Tests with their values, of which the first that holds applies; and the value otherwise.
    Cases(Vec<[Self; 2]>, Option<Box<Self>>),
    /// The first, or the second if the first is undefined.
    OrIfUndefined(Box<[Self; 2]>),

    List(Vec<Self>),
    /// The integers from the first to the second, both included.
    Range(Box<[Self; 2]>),
    /// The list of a value, over nested loops.
    Comprehension(Box<Self>, Vec<Generator>),
    /// The list of `value`, for the variable from 1 to `length`.
    Tabulated {
        variable: String,
        length: Box<Self>,
        value: Box<Self>,
    },
    Length(Box<Self>),
    /// A list, and a position in it.
    Element(Box<[Self; 2]>),
    /// A list, and how many of its first elements to take.
    Prefix(Box<[Self; 2]>),
    SortedDescending(Box<Self>),

    /// The x of all polynomials and power series.
    Indeterminate,
    /// O(x^n), the part of a series that is not known.
    BigO(Box<Self>),
    /// A series, and how often it is differentiated.
    Derivative(Box<Self>, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// An integer, though it is computed from fractions.
    Whole,
    /// To be taken as a fraction, as is the base of a power whose integer exponent may be negative.
    Fraction,
    /// The base of a power whose exponent may be no integer.
    Radicand,
    /// An exponent of 1 or -1, which may be negative.
    Parity,
    /// A quotient of series, whose divisor starts at this power, and whose dividend no sooner.
    Cancelling(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    Times,
    Over,
    /// Of an integer by a positive one.
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Callee {
    /// A function that the program defines.
    Defined(String),
    Operation(Operation),
    Routine(Routine),
}

/// The sum or the product of `body`, as the variable takes the values.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub is_sum: bool,
    pub variable: String,
    pub values: Expression,
    pub body: Expression,
    /// What it starts from, in place of 0 or 1.
    pub start: Option<Expression>,
}

/// One loop of a comprehension.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    pub variable: String,
    pub values: Expression,
    pub test: Option<Expression>,
}

pub fn name(name: &str) -> Expression {
    Expression::Name(name.into())
}

pub fn number(value: impl Into<Int>) -> Expression {
    Expression::Number(value.into().into())
}

impl Expression {
    pub fn call(callee: impl Into<Callee>, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(callee.into(), arguments.into_iter().collect())
    }

    /// The same call, with one more argument.
    pub fn with_argument(mut self, last: Self) -> Self {
        if let Self::Call(_, arguments) = &mut self {
            arguments.push(last);
        }
        self
    }

    pub fn compared(self, relation: Relation, right: Self) -> Self {
        Self::Compare(relation, [self, right].into())
    }

    pub fn joined(link: Link, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::from_iter(parts.into_iter().flat_map(|part| part.parts(link)));
        match parts.len() {
            0 => number(i64::from(link == Link::And)),
            1 => parts.remove(0),
            _ => Self::Logic(link, parts),
        }
    }

    /// The tests, with each `p and q` as two.
    pub fn conjuncts(tests: Vec<Self>) -> Vec<Self> {
        tests.into_iter().flat_map(|test| test.parts(Link::And)).collect()
    }

    fn parts(self, link: Link) -> Vec<Self> {
        match self {
            Self::Logic(own, parts) if own == link => parts,
            other => vec![other],
        }
    }

    pub fn conditional(test: Self, yes: Self, no: Self) -> Self {
        Self::Cases(vec![[test, yes]], Some(no.into()))
    }

    pub fn range(low: Self, high: Self) -> Self {
        Self::Range([low, high].into())
    }

    pub fn marked(self, mark: Mark) -> Self {
        Self::Marked(mark, self.into())
    }

    pub fn length(self) -> Self {
        Self::Length(self.into())
    }

    pub fn element(self, position: Self) -> Self {
        Self::Element([self, position].into())
    }

    /// Adds an integer. To `2*n + 1` it adds in place, so that one number is written and not two.
    pub fn plus(self, addend: i128) -> Self {
        if addend == 0 {
            return self;
        }
        let (base, old) = self.split_addend().unwrap_or((self, 0));
        match old + addend {
            0 => base,
            sum @ 1.. => base + number(sum),
            sum => base - number(-sum),
        }
    }

    /// The `2*n` and the -1 of `2*n - 1`.
    fn split_addend(&self) -> Option<(Self, i128)> {
        let Self::Sum(terms) = self else { return None };
        let [(first_sign, first), (sign, Self::Number(size))] = &terms[..] else { return None };
        let size = i128::from(size.small().filter(|&size| size >= 0 && first.is_one_term())?);
        let base = if *first_sign == Sign::Plus { first.clone() } else { -first.clone() };
        Some((base, if *sign == Sign::Plus { size } else { -size }))
    }

    /// Whether it is as plain as `2*f(n)^2`: nothing in it has several terms or arguments.
    fn is_one_term(&self) -> bool {
        self.nodes().all(|node| match node {
            Self::Sum(_) | Self::Call(..) | Self::List(_) => node.children().len() <= 1,
            Self::Product(_) | Self::Power(_) | Self::Factorial(_) => true,
            Self::Length(_) | Self::Range(_) | Self::Marked(..) => true,
            _ => node.children().is_empty(),
        })
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) if name == wanted)
    }

    pub fn is_one(&self) -> bool {
        matches!(self, Self::Number(value) if *value == Ratio::ONE)
    }

    /// The arguments, if it is a call of this function of the program.
    pub fn as_call_of(&self, function: &str) -> Option<&[Self]> {
        match self {
            Self::Call(Callee::Defined(name), arguments) if name == function => Some(arguments),
            _ => None,
        }
    }

    pub fn has_quadratic_root(&self) -> bool {
        self.nodes()
            .any(|it| matches!(it, Self::Call(Callee::Operation(Operation::QuadraticRoot), _)))
    }

    /// The factors before the last, and the last, if that is a divisor.
    pub fn as_quotient(&self) -> Option<(&[(Factor, Self)], &Self)> {
        let Self::Product(factors) = self else { return None };
        let ((role, divisor), rest) = factors.split_last()?;
        (*role == Factor::Over).then_some((rest, divisor))
    }

    /// This expression and all within it, in no promised order.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.children())))
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_)
            | Self::Name(_)
            | Self::Constant(_)
            | Self::Infinity
            | Self::Fail(_)
            | Self::Indeterminate => Vec::new(),
            Self::Factorial(only)
            | Self::Lambda(_, only)
            | Self::Marked(_, only)
            | Self::IsInteger(only)
            | Self::Not(only)
            | Self::Length(only)
            | Self::SortedDescending(only)
            | Self::BigO(only)
            | Self::Derivative(only, _) => vec![only],
            Self::Power(pair)
            | Self::Compare(_, pair)
            | Self::OrIfUndefined(pair)
            | Self::Range(pair)
            | Self::Element(pair)
            | Self::Prefix(pair) => pair.iter().collect(),
            Self::Extreme(_, all) | Self::Call(_, all) | Self::Logic(_, all) | Self::List(all) => {
                all.iter().collect()
            }
            Self::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Self::Product(factors) => factors.iter().map(|(_, factor)| factor).collect(),
            Self::Fold(fold) => [&fold.values, &fold.body].into_iter().chain(&fold.start).collect(),
            Self::Cases(cases, otherwise) => {
                cases.iter().flatten().chain(otherwise.as_deref()).collect()
            }
            Self::Comprehension(value, loops) => {
                let parts = loops.iter().flat_map(|it| [&it.values].into_iter().chain(&it.test));
                parts.chain([&**value]).collect()
            }
            Self::Tabulated { length, value, variable: _ } => vec![length, value],
        }
    }
}
