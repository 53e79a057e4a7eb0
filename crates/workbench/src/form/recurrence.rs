//! Proves that a statement has a linear recurrence with constant coefficients.
//!
//! The form of the statement bounds the order, and the place from which the recurrence holds. Twice
//! that many terms from there on then determine the shortest one.

use std::mem::take;
use std::time::Duration;

use arith::num::{Int, Ratio};
use engine::CountedRecurrence;
use engine::eval::Memory;
use engine::family::Formula;
use engine::statement::*;
use terms::sequence::{Reader, Settings};

use crate::guess;

/// Any bound past this is given up, which also keeps the arithmetic on them small.
const LARGEST_BOUND: i64 = 1000;

/// A proof that takes longer is given up, and the form goes without the link.
const TIME_TO_PROVE: Duration = Duration::from_secs(5);

pub fn proved_signature(formula: &Formula, settings: &Settings) -> Option<Vec<Int>> {
    let (statement, settings) = (formula.statement(), settings.within(TIME_TO_PROVE));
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

fn bounded(bound: i64) -> Option<i64> {
    (bound.unsigned_abs() <= LARGEST_BOUND as u64).then_some(bound)
}

fn lcm(a: i64, b: i64) -> i64 {
    Int::from(a).lcm(&b.into()).map_or(i64::MAX, |multiple| multiple.clamped())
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
            let ((top, bottom), power) =
                (degrees(&parts[0])?, bounded(parts[1].literal()?.small()?)?);
            if power < 0 { (bottom * -power, top * -power) } else { (top * power, bottom * power) }
        }
        _ => return None,
    };
    bounded(top).zip(bounded(bottom))
}

/// Bounds on a value that, on each residue of n modulo `period`, is a sum of polynomials times
/// powers b^n, plus constant multiples of earlier terms.
#[derive(Clone, Copy)]
struct ClosedForm {
    period: i64,
    degree: i64,
    /// How many powers b^n there are; `None` for a polynomial alone.
    bases: Option<i64>,
    /// A polynomial times this has integer coefficients.
    denominator: i64,
    /// A bound on how far back the earlier terms are; 0 if there are none.
    lag: i64,
}

const ONE: ClosedForm = ClosedForm { period: 1, degree: 0, bases: None, denominator: 1, lag: 0 };

impl ClosedForm {
    fn checked(self) -> Option<Self> {
        let bounds = [self.period, self.degree, self.bases.unwrap_or(1), self.lag];
        // A large denominator matters only under `floor` or `mod`, where its period is then refused.
        bounds
            .into_iter()
            .all(|bound| bounded(bound).is_some())
            .then_some(Self { denominator: self.denominator.min(LARGEST_BOUND + 1), ..self })
    }

    /// The sum or the product of two forms. `join` combines their numbers of bases.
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
            period: lcm(self.period, other.period),
            degree,
            bases,
            denominator,
            lag: self.lag.max(other.lag),
        }
        .checked()
    }

    fn plus(self, other: Self) -> Option<Self> {
        self.with(
            other,
            self.degree.max(other.degree),
            lcm(self.denominator, other.denominator),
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
        (0..bounded(exponent)?)
            .try_fold(ONE, |product, _| product.times(self))
            .filter(|_| exponent >= 0 && self.lag == 0)
    }

    /// The period of the value modulo `modulus`, if the value is a polynomial on each residue.
    fn period_modulo(self, modulus: i64) -> Option<i64> {
        bounded(self.period * self.denominator * bounded(modulus)?.abs())
            .filter(|&period| period > 0 && self.bases.is_none() && self.lag == 0)
    }

    /// The form of b^value or of Fibonacci(value), which have so many bases. The value must be linear.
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
                    (bounded(scale.small()?)?.abs(), bounded(shift.small()?)?.abs())
                }
            };
            let period =
                guard.as_ref().map_or(Some(1), |guard| self.period_of(guard, scale, shift))?;
            // A count starts at a value of the rule's variable, which is not yet an index.
            let start = take(&mut self.start);
            let mut value = self.closed_form(&values[0])?;
            self.start = start.max(self.start * scale + shift);
            value.period = lcm(value.period, period) * scale;
            cases = bounded(lcm(cases, period * scale))?;
            value.lag += if value.lag > 0 { shift } else { 0 };
            all = all.plus(value.checked()?)?;
        }
        // The powers on one residue need not be those on another.
        let powers = all.bases.map_or(1, |bases| bases * all.period);
        let order = bounded(all.period * powers * (all.degree + 1) + all.lag)?;
        (all.lag == 0 || cases == 1).then_some((self.start, order))
    }

    /// Notes a number that the variable of a rule is compared with.
    fn start_past(&mut self, bound: &Expr, scale: i64, shift: i64) -> Option<()> {
        let bound = bounded(self.constant(bound)??.ceiling().small()?)?;
        self.start = self.start.max(bound.abs() * scale + shift);
        Some(())
    }

    /// The period with which a guard holds and fails, for large n.
    fn period_of(&mut self, guard: &Condition, scale: i64, shift: i64) -> Option<i64> {
        let mut modulo = |value: &Expr, modulus: &Expr| {
            self.closed_form(value)?.period_modulo(self.constant(modulus)??.small()?)
        };
        match guard {
            Condition::Is(Property::Even | Property::Odd, value) => {
                self.closed_form(&value[0])?.period_modulo(2)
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
                    bounded(lcm(period, self.period_of(part, scale, shift)?))
                })
            }
            _ => None,
        }
    }

    /// `None` if the expression is no constant, and `Some(None)` if it is an irrational one.
    fn constant(&mut self, expr: &Expr) -> Option<Option<Ratio>> {
        expr.uses
            .is_empty()
            .then(|| self.memory.run(self.statement, |it| it.number(expr)).ok())?
            .map(|number| number.rational())
    }

    /// The form of a constant. An irrational one (`None`) counts as a power, so that it is never
    /// taken for a polynomial under `floor`.
    fn factor(constant: Option<Ratio>) -> Option<ClosedForm> {
        constant.map_or(Some(ClosedForm { bases: Some(1), ..ONE }), |it| {
            ClosedForm { denominator: it.denominator().clamped(), ..ONE }.checked()
        })
    }

    fn closed_form(&mut self, expr: &Expr) -> Option<ClosedForm> {
        if let Some(constant) = self.constant(expr) {
            return Self::factor(constant);
        }
        match &expr.node {
            Node::Variable(_) => Some(ClosedForm { degree: 1, ..ONE }),
            Node::Sum(terms) => {
                terms.iter().try_fold(ONE, |sum, term| sum.plus(self.closed_form(&term.expr)?))
            }
            Node::Product(factors) => {
                let product =
                    factors.iter().try_fold(ONE, |product, Operand { is_inverse, expr }| {
                        product.times(match is_inverse {
                            true => {
                                Self::factor(self.constant(expr)?.and_then(|it| it.inverse().ok()))?
                            }
                            false => self.closed_form(expr)?,
                        })
                    })?;
                (product.lag == 0
                    || factors.iter().filter(|it| !it.expr.uses.is_empty()).count() == 1)
                    .then_some(product)
            }
            Node::Power(parts) => match self.constant(&parts[0]) {
                Some(Some(base)) if base.small() == Some(-1) => Some(ClosedForm {
                    period: self.closed_form(&parts[1])?.period_modulo(2)?,
                    ..ONE
                }),
                Some(Some(base)) if base.is_zero() => None,
                Some(_) => self.closed_form(&parts[1])?.as_power(1),
                None => self.closed_form(&parts[0])?.power(self.constant(&parts[1])??.small()?),
            },
            Node::Mod(parts) => {
                let value = self.closed_form(&parts[0])?;
                Some(ClosedForm {
                    period: value.period_modulo(self.constant(&parts[1])??.small()?)?,
                    degree: 0,
                    ..value
                })
            }
            Node::Builtin(
                Builtin::Rounding(Rounding::Floor | Rounding::Ceiling | Rounding::Round),
                value,
            ) => {
                let value = self.closed_form(&value[0])?;
                Some(ClosedForm { period: value.period_modulo(1)?, ..value })
            }
            Node::Builtin(Builtin::Counting(Counting::Fibonacci | Counting::Lucas), index) => {
                self.closed_form(&index[0])?.as_power(2)
            }
            Node::Builtin(Builtin::Counting(Counting::Binomial), parts) => {
                let k = self.constant(&parts[1])??.small()?;
                (1..=k).try_fold(self.closed_form(&parts[0])?.power(k)?, |product, denominator| {
                    product.times(ClosedForm { denominator, ..ONE })
                })
            }
            Node::Fold(..) => {
                let counted = CountedRecurrence::of(self.statement, expr, self.memory.budget())?;
                let order = bounded(counted.signature.len().try_into().ok()?)?;
                self.start = self.start.max(bounded(counted.start)? + order);
                Some(ClosedForm { bases: Some(order), ..ONE })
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
                        bounded(lag.expr.literal()?.small()?)?
                    }
                    _ => return None,
                };
                Some(ClosedForm { lag: lag.abs() + 1, ..ONE })
            }
            _ => None,
        }
    }
}
