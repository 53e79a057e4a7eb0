//! Proves that a statement has a linear recurrence with constant coefficients.
//!
//! The form of the statement bounds the order, and the place from which the recurrence holds. Twice
//! that many terms from there on then determine the shortest one.

use std::time::Duration;

use arith::num::{Int, Ratio};
use engine::eval::Memory;
use engine::family::Formula;
use engine::statement::*;
use num_integer::Integer;
use terms::sequence::{Reader, Settings};

use crate::guess;

/// Any bound past this is given up, which also keeps the arithmetic on them small.
const LARGEST: i64 = 1000;

const PATIENCE: Duration = Duration::from_secs(5);

pub fn proved_signature(formula: &Formula, settings: Settings) -> Option<Vec<Int>> {
    let (statement, settings) = (formula.statement(), settings.within(PATIENCE));
    let (start, order) = match &statement.kind {
        _ if statement.is_conjecture => return None,
        Kind::Terms(id) => Prover {
            statement,
            main: *id,
            memory: Memory::new(statement, settings.clone()),
            start: 0,
        }
        .rules()?,
        Kind::Series(Expansion { values, scaling: Scaling::Ordinary, step, shift, .. })
            if *step == Ratio::ONE && shift.is_zero() =>
        {
            degrees(&values[0])?
        }
        _ => return None,
    };
    let first = start.max(statement.offset).checked_add(order + 1)?;
    let terms = Reader::open(formula, first..=first.checked_add(2 * order + 1)?, settings).ok()?;
    guess::signature(&terms.collect::<Result<Vec<_>, _>>().ok()?)
        .filter(|signature| !signature.is_empty())
}

fn small(bound: i64) -> Option<i64> {
    (bound.unsigned_abs() <= LARGEST as u64).then_some(bound)
}

/// Bounds on the degrees of the numerator and the denominator of a rational function.
fn degrees(expr: &Expr) -> Option<(i64, i64)> {
    let (top, bottom) = match &expr.node {
        Node::Number(_) => (0, 0),
        Node::Variable(_) => (1, 0),
        Node::Sum(terms) => terms.iter().try_fold((0, 0), |(a, b), term| {
            degrees(&term.expr).map(|(c, d)| ((a + d).max(c + b), b + d))
        })?,
        Node::Product(factors) => factors.iter().try_fold((0, 0), |(a, b), factor| {
            degrees(&factor.expr)
                .map(|(c, d)| if factor.is_inverse { (a + d, b + c) } else { (a + c, b + d) })
        })?,
        Node::Power(parts) => {
            let ((top, bottom), power) = (degrees(&parts[0])?, small(parts[1].literal()?.word()?)?);
            if power < 0 { (bottom * -power, top * -power) } else { (top * power, bottom * power) }
        }
        _ => return None,
    };
    small(top).zip(small(bottom))
}

/// On each residue of n modulo `period`, a sum of polynomials times powers; plus constant multiples
/// of earlier terms.
#[derive(Clone, Copy)]
struct Closed {
    period: i64,
    degree: i64,
    /// How many powers b^n there are; `None` for a polynomial alone.
    bases: Option<i64>,
    /// A polynomial times this has integer coefficients.
    denominator: i64,
    /// How far back the earlier terms are; 0 if there are none.
    reach: i64,
}

const ONE: Closed = Closed { period: 1, degree: 0, bases: None, denominator: 1, reach: 0 };

impl Closed {
    fn checked(self) -> Option<Self> {
        let bounds = [self.period, self.degree, self.bases.unwrap_or(1), self.reach];
        // Only rounding needs the denominator, and one that is this large stops that.
        bounds
            .into_iter()
            .all(|bound| small(bound).is_some())
            .then_some(Self { denominator: self.denominator.min(LARGEST + 1), ..self })
    }

    /// With `join` for the numbers of powers.
    fn with(
        self,
        other: Self,
        degree: i64,
        denominator: i64,
        join: fn(i64, i64) -> i64,
    ) -> Option<Self> {
        let bases = self
            .bases
            .or(other.bases)
            .map(|_| join(self.bases.unwrap_or(1), other.bases.unwrap_or(1)));
        Self {
            period: self.period.lcm(&other.period),
            degree,
            bases,
            denominator,
            reach: self.reach.max(other.reach),
        }
        .checked()
    }

    fn plus(self, other: Self) -> Option<Self> {
        self.with(
            other,
            self.degree.max(other.degree),
            self.denominator.lcm(&other.denominator),
            |a, b| a + b,
        )
    }

    fn times(self, other: Self) -> Option<Self> {
        self.with(
            other,
            self.degree + other.degree,
            self.denominator * other.denominator,
            |a, b| a * b,
        )
    }

    fn power(self, exponent: i64) -> Option<Self> {
        (0..small(exponent)?)
            .try_fold(ONE, |product, _| product.times(self))
            .filter(|_| exponent >= 0 && self.reach == 0)
    }

    /// The period of a polynomial modulo this.
    fn period_modulo(self, modulus: i64) -> Option<i64> {
        small(self.period * self.denominator * small(modulus)?.abs())
            .filter(|&period| period > 0 && self.bases.is_none() && self.reach == 0)
    }

    /// For an exponent or an index.
    fn as_power(self, bases: i64) -> Option<Self> {
        Some(Self { period: self.period_modulo(1)?, bases: Some(bases), ..ONE })
            .filter(|_| self.degree <= 1)
    }
}

struct Prover<'a> {
    statement: &'a Statement,
    main: FunctionId,
    memory: Memory,
    /// Past this, no rule depends on the size of n.
    start: i64,
}

impl Prover<'_> {
    /// The n past which the recurrence holds, and a bound on its order.
    fn rules(mut self) -> Option<(i64, i64)> {
        let Body::Rules(rules) = &self.statement.functions[self.main].body else { return None };
        let (mut all, mut cases) = (ONE, 1);
        for Rule { patterns, guard, values } in rules {
            let (scale, shift) = match &patterns[0] {
                Pattern::Equal(index) => {
                    self.start_past(index, 1, 0)?;
                    continue;
                }
                Pattern::Any(_) => (1, 0),
                Pattern::Linear { scale, shift, .. } => {
                    (small(scale.word()?)?.abs(), small(shift.word()?)?.abs())
                }
            };
            let period =
                guard.as_ref().map_or(Some(1), |guard| self.period_of(guard, scale, shift))?;
            let mut value = self.closed(&values[0])?;
            value.period = value.period.lcm(&period) * scale;
            cases = small(cases.lcm(&(period * scale)))?;
            value.reach += if value.reach > 0 { shift } else { 0 };
            all = all.plus(value.checked()?)?;
        }
        // The powers on one residue need not be those on another.
        let powers = all.bases.map_or(1, |bases| bases * all.period);
        let order = small(all.period * powers * (all.degree + 1) + all.reach)?;
        (all.reach == 0 || cases == 1).then_some((self.start, order))
    }

    /// Notes a number that the variable of a rule is compared with.
    fn start_past(&mut self, bound: &Expr, scale: i64, shift: i64) -> Option<()> {
        let bound = small(self.constant(bound)??.ceiling().word()?)?;
        self.start = self.start.max(bound.abs() * scale + shift);
        Some(())
    }

    /// Of the truth of a guard, for large n.
    fn period_of(&mut self, guard: &Condition, scale: i64, shift: i64) -> Option<i64> {
        let mut modulo = |value: &Expr, modulus: &Expr| {
            self.closed(value)?.period_modulo(self.constant(modulus)??.word()?)
        };
        match guard {
            Condition::Is(Property::Even | Property::Odd, value) => {
                self.closed(&value[0])?.period_modulo(2)
            }
            Condition::Divides(parts) => modulo(&parts[1], &parts[0]),
            Condition::Congruent { value, residues, modulus }
                if residues.iter().all(|it| it.uses.is_empty()) =>
            {
                modulo(value, modulus)
            }
            Condition::Compare(_, parts) => match [&parts[0], &parts[1]] {
                [Expr { node: Node::Variable(_), .. }, bound]
                | [bound, Expr { node: Node::Variable(_), .. }] => {
                    self.start_past(bound, scale, shift).map(|()| 1)
                }
                _ => None,
            },
            Condition::Not(claim) => self.period_of(claim, scale, shift),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().try_fold(1, |period: i64, part| {
                    small(period.lcm(&self.period_of(part, scale, shift)?))
                })
            }
            _ => None,
        }
    }

    /// `None` if it varies; within that, `None` if it is irrational.
    fn constant(&mut self, expr: &Expr) -> Option<Option<Ratio>> {
        expr.uses
            .is_empty()
            .then(|| self.memory.run(self.statement, |it| it.number(expr)).ok())?
            .map(|number| number.rational())
    }

    /// `None` is an irrational constant, which counts as a power so that it is never rounded.
    fn factor(constant: Option<Ratio>) -> Option<Closed> {
        constant.map_or(Some(Closed { bases: Some(1), ..ONE }), |it| {
            Closed { denominator: it.denominator().clamped(), ..ONE }.checked()
        })
    }

    fn closed(&mut self, expr: &Expr) -> Option<Closed> {
        if let Some(constant) = self.constant(expr) {
            return Self::factor(constant);
        }
        match &expr.node {
            Node::Variable(_) => Some(Closed { degree: 1, ..ONE }),
            Node::Sum(terms) => {
                terms.iter().try_fold(ONE, |sum, term| sum.plus(self.closed(&term.expr)?))
            }
            Node::Product(factors) => {
                let product =
                    factors.iter().try_fold(ONE, |product, Operand { is_inverse, expr }| {
                        product.times(match is_inverse {
                            true => {
                                Self::factor(self.constant(expr)?.and_then(|it| it.inverse().ok()))?
                            }
                            false => self.closed(expr)?,
                        })
                    })?;
                (product.reach == 0
                    || factors.iter().filter(|it| !it.expr.uses.is_empty()).count() == 1)
                    .then_some(product)
            }
            Node::Power(parts) => match self.constant(&parts[0]) {
                Some(Some(base)) if base.word() == Some(-1) => {
                    Some(Closed { period: self.closed(&parts[1])?.period_modulo(2)?, ..ONE })
                }
                Some(Some(base)) if base.is_zero() => None,
                Some(_) => self.closed(&parts[1])?.as_power(1),
                None => self.closed(&parts[0])?.power(self.constant(&parts[1])??.word()?),
            },
            Node::Mod(parts) => {
                let value = self.closed(&parts[0])?;
                Some(Closed {
                    period: value.period_modulo(self.constant(&parts[1])??.word()?)?,
                    degree: 0,
                    ..value
                })
            }
            Node::Builtin(
                Builtin::Rounding(Rounding::Floor | Rounding::Ceiling | Rounding::Round),
                value,
            ) => {
                let value = self.closed(&value[0])?;
                Some(Closed { period: value.period_modulo(1)?, ..value })
            }
            Node::Builtin(Builtin::Counting(Counting::Fibonacci | Counting::Lucas), index) => {
                self.closed(&index[0])?.as_power(2)
            }
            Node::Builtin(Builtin::Counting(Counting::Binomial), parts) => {
                let k = self.constant(&parts[1])??.word()?;
                (1..=k).try_fold(self.closed(&parts[0])?.power(k)?, |product, denominator| {
                    product.times(Closed { denominator, ..ONE })
                })
            }
            Node::Call(Callee::Function(id), index) if *id == self.main => {
                let lag = match &index[0].node {
                    Node::Variable(_) => 0,
                    Node::Sum(terms)
                        if let [
                            Operand {
                                is_inverse: false,
                                expr: Expr { node: Node::Variable(_), .. },
                            },
                            lag,
                        ] = &terms[..] =>
                    {
                        small(lag.expr.literal()?.word()?)?
                    }
                    _ => return None,
                };
                Some(Closed { reach: lag.abs() + 1, ..ONE })
            }
            _ => None,
        }
    }
}
