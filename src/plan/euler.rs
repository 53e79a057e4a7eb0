//! Infinite products of factors (1 +- x^(a*k + b))^e(k), and eta quotients, as Euler transforms.
//!
//! # Complexity
//! A product of a few eta functions is multiplied and divided by Euler's pentagonal series: O(sqrt n)
//! additions a term. Any other takes the n products of n*a(n) = Sum s(k)*a(n-k).

use super::hypergeometric::slope;
use super::word::{Compiler, Frame, Word};
use super::{Kernel, Pass, Plan, Task};
use crate::num::{Budget, Decimal, Ratio, Term};
use crate::sequence::Batch;
use crate::statement::*;

/// With more eta functions than this, the dense recurrence is taken.
const MOST_ETAS: i64 = 48;
/// The long lags are added up for this many terms at once, which vector instructions can do.
const BLOCK: usize = 64;

/// The interpreter meets a faulty exponent a few terms before it matters, so the kernel has to.
const FORESIGHT: i64 = 8;
const FURTHEST: i64 = 1 << 26;

/// (1 - x^(scale*k + shift))^exponent(k) for k >= first.
#[derive(Clone)]
struct Family {
    scale: i64,
    shift: i64,
    first: i64,
    exponent: Word,
}

struct Reader<'a> {
    compiler: Compiler<'a>,
    frame: Frame,
    families: Vec<Family>,
    /// The power of x in front.
    lead: Ratio,
}

/// The exponent of `x` or `x^E`.
fn power_of_x(expr: &Expr) -> Option<Option<&Expr>> {
    match &expr.node {
        Node::Variable(Variable { slot: 0, .. }) => Some(None),
        Node::Power(parts) if matches!(parts[0].node, Node::Variable(Variable { slot: 0, .. })) => {
            Some(Some(&parts[1]))
        }
        _ => None,
    }
}

impl Reader<'_> {
    /// `first` is the first k, inside a product.
    fn factor(
        &mut self,
        expr: &Expr,
        exponent: Word,
        first: Option<i64>,
        depth: usize,
    ) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        let negated = |exponent: Word| Word::Constant(-1).times(exponent);
        let constant =
            if let Word::Constant(times) = exponent { Some(Ratio::whole(times)) } else { None };
        match (&expr.node, first) {
            (Node::Number(one), _) if one.is(1) => {}
            (_, None) if let Some(power) = power_of_x(expr) => {
                self.lead = &(&power.map_or(Some(Ratio::ONE), |power| self.ratio(power))?
                    * &constant?)
                    + &self.lead
            }
            (Node::Product(factors), _) => {
                return factors.iter().try_for_each(|factor| {
                    self.factor(
                        &factor.expr,
                        if factor.is_inverse {
                            negated(exponent.clone())
                        } else {
                            exponent.clone()
                        },
                        first,
                        depth,
                    )
                });
            }
            (Node::Power(parts), _) if !parts[1].uses.meets(Slots::of(0)) => {
                let exponent = exponent.times(self.compiler.word(&parts[1])?);
                return self.factor(&parts[0], exponent, first, depth);
            }
            (Node::Fold(Fold::Product, domain, body), None) => {
                let [
                    Selection {
                        list: List::Range { low: Some(low), high: None, .. },
                        condition,
                        ..
                    },
                ] = &domain[..]
                else {
                    return None;
                };
                return self.factor(
                    body,
                    exponent,
                    Some(
                        low.literal()?
                            .word()
                            .filter(|low| (0..1000).contains(low) && condition.is_trivial())?,
                    ),
                    depth,
                );
            }
            (Node::Builtin(Builtin::Series(OfSeries::Eta), arguments), None) => {
                let scale = power_of_x(&arguments[0])?
                    .map_or(Some(1), |power| power.literal()?.word())
                    .filter(|scale| (1..FURTHEST).contains(scale))?;
                self.lead = &self.lead
                    + &(&constant? * &Ratio::whole(scale)).over(&Ratio::whole(24)).ok()?;
                self.families.push(Family { scale, shift: 0, first: 1, exponent });
            }
            (Node::Sum(terms), Some(first)) => {
                let [
                    Operand { is_inverse: false, expr: one },
                    Operand { is_inverse, expr: monomial },
                ] = &terms[..]
                else {
                    return None;
                };
                let power = power_of_x(monomial)?.filter(|power| {
                    one.literal().is_some_and(|one| one.is(1)) && !power.uses.meets(Slots::of(0))
                })?;
                let (scale, shift) = (
                    slope(power, 1).filter(|scale| (1..FURTHEST).contains(scale))?,
                    self.ratio(power)?.word()?,
                );
                (shift.unsigned_abs() < FURTHEST as u64 && scale * first + shift > 0)
                    .then_some(())?;
                // 1 + y = (1 - y^2)/(1 - y)
                if !is_inverse {
                    self.families.push(Family {
                        scale: 2 * scale,
                        shift: 2 * shift,
                        first,
                        exponent: exponent.clone(),
                    });
                }
                self.families.push(Family {
                    scale,
                    shift,
                    first,
                    exponent: if *is_inverse { exponent } else { negated(exponent) },
                });
            }
            _ => return None,
        }
        Some(())
    }

    /// At k = 0.
    fn ratio(&mut self, expr: &Expr) -> Option<Ratio> {
        let fraction = self.compiler.fraction(expr).filter(|_| !expr.uses.meets(Slots::of(0)))?;
        let [top, bottom] =
            [fraction.top, fraction.bottom].map(|word| word.value::<i64>(&mut self.frame));
        Ratio::new(&top?.into(), &bottom?.into()).ok()
    }
}

pub(super) fn plan(task: Task<'_>, series: &Expr, first: &Ratio) -> Option<Plan> {
    let mut reader = Reader {
        compiler: Compiler::new(task.statement, None, 2),
        frame: Frame::new(task.budget),
        families: Vec::new(),
        lead: Ratio::ZERO,
    };
    reader.factor(series, Word::ONE, None, 12)?;
    let Reader { families, frame, lead, .. } = reader;
    let first = (first - &lead)
        .word()
        .filter(|first| first.unsigned_abs() < FURTHEST as u64 && !families.is_empty())?;
    let as_eta = |family: &Family| match family.exponent {
        Word::Constant(times)
            if times.unsigned_abs() <= MOST_ETAS as u64
                && family.scale * family.first + family.shift == family.scale =>
        {
            Some((family.scale as usize, times))
        }
        _ => None,
    };
    let etas = families
        .iter()
        .map(as_eta)
        .collect::<Option<Vec<_>>>()
        .filter(|etas| etas.iter().map(|(_, times)| times.abs()).sum::<i64>() <= MOST_ETAS);
    let (method, way) = match etas {
        Some(mut etas) => {
            // Multiplying first keeps the numbers small for longer.
            etas.sort_by_key(|&(_, times)| -times);
            let stages = etas.into_iter().flat_map(|(scale, times)| {
                (0..times.abs()).map(move |_| Stage {
                    scale,
                    divides: times < 0,
                    lags: Default::default(),
                    count: 0,
                    ahead: Vec::new(),
                    kept: Columns::default(),
                })
            });
            (
                "an eta quotient, by the pentagonal recurrence in decimal limbs",
                Way::Sparse(stages.collect()),
            )
        }
        None => (
            "an Euler transform, in decimal limbs",
            Way::Dense(Box::new(Dense {
                families,
                frame,
                exponents: vec![0],
                weights: Vec::new(),
                largest: 0,
                kept: Columns::default(),
            })),
        ),
    };
    Some(Plan::in_order(
        method,
        Euler { way, computed: 0, wanted: first, budget: task.budget, sums: Vec::new() },
    ))
}

/// Numbers by limb: column j has a block of zeros, and then the j-th limb of each number from the
/// first that has one.
#[derive(Default)]
struct Columns {
    columns: Vec<Vec<i64>>,
    count: usize,
}

impl Columns {
    fn push(&mut self, number: &Decimal) {
        let mut limbs = number.signed_limbs();
        self.columns.iter_mut().for_each(|column| column.push(limbs.next().unwrap_or(0)));
        self.columns.extend(limbs.map(|limb| [&[0; BLOCK][..], &[limb]].concat()));
        self.count += 1;
    }

    fn bytes(&self) -> usize {
        self.columns.iter().map(|column| 2 * size_of_val(&column[..])).sum()
    }
}

/// Multiplies or divides by the product of 1 - x^(scale*k).
struct Stage {
    scale: usize,
    divides: bool,
    /// The pentagonal powers, to the end of this block, that have the sign -, and +.
    lags: [Vec<usize>; 2],
    count: usize,
    /// By column, what the lags of a block or more add to each term of this block.
    ahead: Vec<[i128; BLOCK]>,
    /// What it has been given if it multiplies, and what it has given if it divides.
    kept: Columns,
}

impl Stage {
    /// Of the lags that have the sign -, and +, in the sum.
    fn signs(&self) -> [i128; 2] {
        if self.divides { [1, -1] } else { [-1, 1] }
    }

    fn start_block(&mut self) {
        loop {
            let k = self.count / 2 + 1;
            let lag = self.scale * (k * (3 * k - 1) / 2 + k * (self.count % 2));
            if lag >= self.kept.count + BLOCK {
                break;
            }
            self.lags[1 - k % 2].push(lag);
            self.count += 1;
        }
        let signs = self.signs();
        self.ahead.clear();
        self.ahead.extend(self.kept.columns.iter().map(|column| {
            let mut totals = [0; BLOCK];
            for (lags, sign) in self.lags.iter().zip(signs) {
                let [first, end] =
                    [BLOCK, column.len() + 1].map(|bound| lags.partition_point(|&lag| lag < bound));
                // 900 limbs add up within a word.
                for lags in lags[first..end].chunks(900) {
                    let mut sums = [0; BLOCK];
                    for lag in lags {
                        let limbs = &column[column.len() - lag..][..BLOCK];
                        sums.iter_mut().zip(limbs).for_each(|(sum, limb)| *sum += limb);
                    }
                    totals
                        .iter_mut()
                        .zip(sums)
                        .for_each(|(total, sum)| *total += sign * i128::from(sum));
                }
            }
            totals
        }));
    }

    fn next(&mut self, given: &Decimal, sums: &mut Vec<i128>) -> Decimal {
        let place = self.kept.count % BLOCK;
        if place == 0 {
            self.start_block();
        }
        sums.clear();
        sums.extend(given.signed_limbs().map(i128::from));
        sums.resize(sums.len().max(self.kept.columns.len()), 0);
        sums.iter_mut().zip(&self.ahead).for_each(|(sum, ahead)| *sum += ahead[place]);
        for (lags, sign) in self.lags.iter().zip(self.signs()) {
            let short = &lags[..lags.iter().take_while(|&&lag| lag < BLOCK).count()];
            for (sum, column) in sums.iter_mut().zip(&self.kept.columns) {
                *sum += sign
                    * i128::from(short.iter().map(|lag| column[column.len() - lag]).sum::<i64>());
            }
        }
        let result = Decimal::of_sums(sums);
        self.kept.push(if self.divides { &result } else { given });
        result
    }
}

struct Dense {
    families: Vec<Family>,
    frame: Frame,
    /// The c(m) of the product of (1 - x^m)^-c(m).
    exponents: Vec<i64>,
    /// s(1), s(2), ..., where s(n) is the sum of d*c(d) over the divisors.
    weights: Vec<i64>,
    largest: u64,
    kept: Columns,
}

impl Dense {
    fn next(&mut self, sums: &mut Vec<i128>) -> Option<Decimal> {
        let n = self.kept.count as i64;
        let mut term = Decimal::from(1);
        for m in self.exponents.len() as i64..=n + FORESIGHT {
            let mut exponent = 0i64;
            for Family { scale, shift, first, exponent: own } in &self.families {
                self.frame.variables[1] = (m - shift) / scale;
                if (m - shift) % scale == 0 && self.frame.variables[1] >= *first {
                    exponent = exponent.checked_sub(own.value(&mut self.frame)?)?;
                }
            }
            self.exponents.push(exponent);
        }
        if n > 0 {
            let mut divisors = (1..=n.isqrt())
                .filter(|d| n % d == 0)
                .flat_map(|d| [d, n / d].into_iter().take(if d * d == n { 1 } else { 2 }));
            let weight = divisors.try_fold(0i64, |sum, d| {
                sum.checked_add(d.checked_mul(self.exponents[d as usize])?)
            })?;
            self.weights.push(weight);
            // A limb has 54 bits, and the sum has 127.
            self.largest = Some(self.largest.max(weight.unsigned_abs()))
                .filter(|&largest| u128::from(largest) * (n as u128) < 1 << 72)?;
            sums.clear();
            sums.extend(self.kept.columns.iter().map(|column| {
                column
                    .iter()
                    .rev()
                    .zip(&self.weights)
                    .map(|(&limb, &weight)| i128::from(limb) * i128::from(weight))
                    .sum::<i128>()
            }));
            term = Decimal::of_sums(sums);
            (term.divide(n as u64) == 0).then_some(())?;
        }
        self.kept.push(&term);
        Some(term)
    }
}

enum Way {
    Sparse(Vec<Stage>),
    Dense(Box<Dense>),
}

struct Euler {
    way: Way,
    computed: i64,
    /// The power of the next term.
    wanted: i64,
    budget: Budget,
    sums: Vec<i128>,
}

impl Euler {
    fn next(&mut self) -> Option<Decimal> {
        let mut term = Decimal::default();
        while self.computed <= self.wanted {
            let bytes = match &mut self.way {
                Way::Sparse(stages) => {
                    term = stages
                        .iter_mut()
                        .fold(Decimal::from(i128::from(self.computed == 0)), |given, stage| {
                            stage.next(&given, &mut self.sums)
                        });
                    stages.iter().map(|stage| stage.kept.bytes()).sum()
                }
                Way::Dense(dense) => {
                    term = dense.next(&mut self.sums)?;
                    dense.kept.bytes()
                }
            };
            self.budget
                .hold("the series", 1, bytes)
                .and_then(|()| self.budget.check_time())
                .ok()?;
            self.computed += 1;
        }
        self.wanted += 1;
        Some(term)
    }
}

impl Kernel for Euler {
    fn seek(&mut self, position: u64) -> Option<u64> {
        self.wanted =
            self.wanted.checked_add_unsigned(position).filter(|&wanted| wanted < FURTHEST)?;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            batch.push(&Term::from_decimal(self.next().ok_or(Pass)?)).map_err(|_| Pass)?;
        }
        Ok(())
    }
}
