//! Exponential generating functions whose parts all have integer terms. A product is a binomial
//! convolution, a derivative is a shift, and each function is its differential equation. So there
//! are no fractions, and no term is computed twice.
//!
//! # Complexity
//! Up to n products for the n-th term of each product and quotient.

use arith::math;
use arith::num::{Budget, Ratio};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};
use terms::sequence::Batch;

use super::{Kernel, Pass, Plan, Task};
use crate::statement::{Builtin, Counting, Elementary, Expr, Node};

const MOST_PARTS: usize = 200;
const DEEPEST: usize = 30;

/// A run that starts at this power or later is left to the interpreter.
const FURTHEST: usize = 1 << 20;

/// A higher power is computed by its differential equation, not by repeated products.
const HIGHEST_MULTIPLIED: i64 = 12;

/// A factor with no more nonzero terms than this is not worth a row of binomial coefficients.
const SPARSE: usize = 4;

/// A place in `Egf::parts`.
type Id = usize;

#[derive(Clone)]
enum Rule {
    Constant(i64),
    X,
    /// (a*first + b*second)/c.
    Linear([Id; 2], [i64; 3]),
    Product([Id; 2]),
    Quotient([Id; 2]),
    Derivative(Id),
    /// With its constant term.
    Integral(i64, Id),
}

struct Part {
    rule: Rule,
    terms: Vec<BigInt>,
    /// The indices of the terms that are not 0.
    nonzero: Vec<usize>,
    /// The last row of binomial coefficients that it needed.
    row: Vec<BigInt>,
}

struct Egf {
    parts: Vec<Part>,
    root: Id,
    /// The power of the next term, and the distance to the one after.
    next: usize,
    step: usize,
    budget: Budget,
    bytes: u64,
}

pub(super) fn plan(task: Task<'_>, series: &Expr, first: usize, step: usize) -> Option<Plan> {
    let mut egf = Egf {
        parts: Vec::new(),
        root: 0,
        next: first,
        step,
        budget: task.budget.clone(),
        bytes: 0,
    };
    egf.root = egf.read(series, DEEPEST)?;
    Some(Plan::in_order(
        "binomial convolutions of integers, each function by its differential equation",
        egf,
    ))
}

/// The value of a fraction that is written out.
fn constant(expr: &Expr) -> Option<Ratio> {
    match &expr.node {
        Node::Number(number) => number.rational(),
        Node::Sum(terms)
            if let [only] = &terms[..]
                && only.is_inverse =>
        {
            Some(-&constant(&only.expr)?)
        }
        Node::Product(factors) => factors.iter().try_fold(Ratio::ONE, |product, factor| {
            let value = constant(&factor.expr)?;
            if factor.is_inverse { product.over(&value).ok() } else { Some(&product * &value) }
        }),
        Node::Builtin(Builtin::Counting(Counting::Factorial), n) => {
            math::combinatorics::factorial(n[0].literal()?.to_u64().filter(|&n| n <= 20)?, 1)
                .ok()
                .map(Ratio::from)
        }
        _ => None,
    }
}

fn exact_quotient(top: BigInt, bottom: &BigInt) -> Option<BigInt> {
    if bottom.is_zero() {
        return None;
    }
    let (quotient, rest) = top.div_rem(bottom);
    rest.is_zero().then_some(quotient)
}

impl Egf {
    fn add(&mut self, rule: Rule) -> Option<Id> {
        self.parts.push(Part {
            rule,
            terms: Vec::new(),
            nonzero: Vec::new(),
            row: vec![BigInt::one()],
        });
        (self.parts.len() <= MOST_PARTS).then_some(self.parts.len() - 1)
    }

    fn scaled(&mut self, part: Id, factor: &Ratio) -> Option<Id> {
        if *factor == Ratio::ONE {
            Some(part)
        } else {
            self.add(Rule::Linear(
                [part; 2],
                [factor.numerator().word()?, 0, factor.denominator().word()?],
            ))
        }
    }

    fn read(&mut self, expr: &Expr, depth: usize) -> Option<Id> {
        let depth = depth.checked_sub(1)?;
        match &expr.node {
            _ if expr.uses.is_empty() => self.add(Rule::Constant(constant(expr)?.word()?)),
            Node::Variable(_) => self.add(Rule::X),
            Node::Sum(terms) => terms.iter().try_fold(self.add(Rule::Constant(0))?, |sum, term| {
                let rule = Rule::Linear(
                    [sum, self.read(&term.expr, depth)?],
                    [1, if term.is_inverse { -1 } else { 1 }, 1],
                );
                self.add(rule)
            }),
            Node::Product(factors) => {
                let (mut scale, mut product) = (Ratio::ONE, None);
                for factor in factors {
                    match (constant(&factor.expr), factor.is_inverse) {
                        (Some(value), false) => scale = &scale * &value,
                        (Some(value), true) => scale = scale.over(&value).ok()?,
                        (None, false) if product.is_none() => {
                            product = Some(self.read(&factor.expr, depth)?)
                        }
                        (None, is_inverse) => {
                            let pair = [
                                product.or_else(|| self.add(Rule::Constant(1)))?,
                                self.read(&factor.expr, depth)?,
                            ];
                            product = Some(self.add(if is_inverse {
                                Rule::Quotient(pair)
                            } else {
                                Rule::Product(pair)
                            })?);
                        }
                    }
                }
                self.scaled(product?, &scale)
            }
            Node::Power(parts) => {
                self.read(&parts[0], depth).and_then(|base| self.power(base, &constant(&parts[1])?))
            }
            Node::Builtin(Builtin::Elementary(function), arguments)
                if let [argument] = &arguments[..] =>
            {
                self.read(argument, depth).and_then(|inner| self.function(*function, inner))
            }
            _ => None,
        }
    }

    /// The derivative of a part that starts with this constant.
    fn derivative(&mut self, part: Id, start: i64) -> Option<Id> {
        self.extend(part, 0).filter(|()| self.parts[part].terms[0] == start.into())?;
        self.add(Rule::Derivative(part))
    }

    /// The g with g(0) = start whose derivative `derivative` makes from g.
    fn solve(
        &mut self,
        start: i64,
        derivative: impl FnOnce(&mut Self, Id) -> Option<Id>,
    ) -> Option<Id> {
        let solution = self.add(Rule::X)?;
        self.parts[solution].rule = Rule::Integral(start, derivative(self, solution)?);
        Some(solution)
    }

    fn power(&mut self, base: Id, exponent: &Ratio) -> Option<Id> {
        if let Some(times @ 1..=HIGHEST_MULTIPLIED) = exponent.word() {
            return (1..times).try_fold(base, |power, _| self.add(Rule::Product([power, base])));
        }
        let derivative = self.derivative(base, 1)?;
        self.solve(1, |this, power| {
            let product = this.add(Rule::Product([derivative, power]))?;
            this.add(Rule::Quotient([product, base]))
                .and_then(|quotient| this.scaled(quotient, exponent))
        })
    }

    fn function(&mut self, function: Elementary, inner: Id) -> Option<Id> {
        use Elementary::*;
        if function == Sqrt {
            return self.power(inner, &Ratio::HALF);
        }
        let derivative = self.derivative(inner, (function == Log).into())?;
        let sign = match function {
            Exp => return self.solve(1, |this, exp| this.add(Rule::Product([derivative, exp]))),
            Log => return self.solve(0, |this, _| this.add(Rule::Quotient([derivative, inner]))),
            Sin | Cos | Tan | Sec => -1,
            Sinh | Cosh | Tanh | Sech => 1,
            _ => return None,
        };
        let mut sine = 0;
        let cosine = self.solve(1, |this, cosine| {
            sine = this.solve(0, |this, _| this.add(Rule::Product([derivative, cosine])))?;
            this.add(Rule::Product([derivative, sine]))
                .and_then(|product| this.scaled(product, &Ratio::whole(sign)))
        })?;
        match function {
            Sin | Sinh => Some(sine),
            Cos | Cosh => Some(cosine),
            Tan | Tanh => self.add(Rule::Quotient([sine, cosine])),
            _ => {
                self.add(Rule::Constant(1)).and_then(|one| self.add(Rule::Quotient([one, cosine])))
            }
        }
    }

    /// Up to the term with this index. `None` if a term is not an integer.
    fn extend(&mut self, id: Id, last: usize) -> Option<()> {
        while let n = self.parts[id].terms.len()
            && n <= last
        {
            let rule = self.parts[id].rule.clone();
            let mut term_of = |part: Id, n: usize| {
                self.extend(part, n).map(|()| self.parts[part].terms[n].clone())
            };
            let term = match rule {
                Rule::Constant(value) | Rule::Integral(value, _) if n == 0 => value.into(),
                Rule::Constant(_) => BigInt::ZERO,
                Rule::X => u8::from(n == 1).into(),
                Rule::Linear([first, second], [a, b, c]) => {
                    exact_quotient(term_of(first, n)? * a + term_of(second, n)? * b, &c.into())?
                }
                Rule::Derivative(part) => term_of(part, n + 1)?,
                Rule::Integral(_, part) => term_of(part, n - 1)?,
                Rule::Product([first, second]) => {
                    self.extend(first, n)?;
                    self.extend(second, n)?;
                    self.convolve(id, first, second, n)?
                }
                Rule::Quotient([top, bottom]) => {
                    let own = term_of(top, n)?;
                    self.extend(bottom, n)?;
                    let lead = self.parts[bottom].terms[0].clone();
                    exact_quotient(own - self.convolve(id, bottom, id, n)?, &lead)?
                }
            };
            // An estimate: a fixed cost for each term, and twice the bytes of its value.
            self.bytes += 48 + term.bits() / 4;
            self.budget
                .hold("the series", self.bytes, 1)
                .and_then(|()| self.budget.check())
                .ok()?;
            let part = &mut self.parts[id];
            part.nonzero.extend((!term.is_zero()).then_some(n));
            part.terms.push(term);
        }
        Some(())
    }

    /// The sum of C(n,k)*first(k)*second(n-k), over the terms that are there.
    fn convolve(&mut self, id: Id, first: Id, second: Id, n: usize) -> Option<BigInt> {
        let mut row = std::mem::take(&mut self.parts[id].row);
        let (mut sparse, mut dense) = (&self.parts[first], &self.parts[second]);
        if dense.nonzero.len() < sparse.nonzero.len() {
            (sparse, dense) = (dense, sparse);
        }
        let has_row = sparse.nonzero.len() > SPARSE;
        while has_row && row.len() <= n {
            for k in (1..row.len()).rev() {
                let (left, right) = row.split_at_mut(k);
                right[0] += &left[k - 1];
            }
            row.push(BigInt::one());
        }
        let mut sum = BigInt::ZERO;
        for &k in sparse.nonzero.iter().take_while(|&&k| k <= n) {
            let Some(other) = dense.terms.get(n - k).filter(|other| !other.is_zero()) else {
                continue;
            };
            let ways = if has_row {
                &row[k]
            } else {
                &math::binomial(n as u64, k as u64, &self.budget).ok()?
            };
            sum += if sparse.terms[k].is_one() {
                ways * other
            } else {
                ways * &sparse.terms[k] * other
            };
        }
        self.parts[id].row = row;
        Some(sum)
    }
}

impl Kernel for Egf {
    fn seek(&mut self, position: u64) -> Option<u64> {
        self.next = self
            .next
            .checked_add(self.step.checked_mul(position.try_into().ok()?)?)
            .filter(|&next| next < FURTHEST)?;
        Some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), Pass> {
        while batch.has_room() {
            self.extend(self.root, self.next).ok_or(Pass)?;
            batch.push_bigint(&self.parts[self.root].terms[self.next]).map_err(|_| Pass)?;
            self.next = self.next.saturating_add(self.step);
        }
        Ok(())
    }
}
