//! Series that are defined by each other, and whose terms are computed when first asked for. The
//! n-th term of a series here is n! times its coefficient of x^n.

use arith::math::{BinomialConvolution, SeriesTerms};
use arith::num::{Budget, Int};

const MOST_PARTS: usize = 200;

/// A place in `Graph::parts`.
pub type PartId = usize;

/// How one series is made from others.
#[derive(Clone, Copy)]
pub enum Operation {
    Constant(i64),
    X,
    /// (a*first + b*second)/c.
    Linear([PartId; 2], [i64; 3]),
    Product([PartId; 2]),
    Quotient([PartId; 2]),
    Derivative(PartId),
    /// With its constant term. A term needs only earlier ones of the integrand, so the integrand
    /// may be made from the integral itself.
    Integral(i64, PartId),
}

struct Part {
    operation: Operation,
    known: SeriesTerms,
    convolution: BinomialConvolution,
}

pub struct Graph {
    parts: Vec<Part>,
    budget: Budget,
    /// An estimate of the memory that all terms take.
    bytes: u64,
}

impl Graph {
    pub fn new(budget: Budget) -> Self {
        Self { parts: Vec::new(), budget, bytes: 0 }
    }

    /// `None` if that makes too many parts.
    pub fn add(&mut self, operation: Operation) -> Option<PartId> {
        let (known, convolution) = Default::default();
        self.parts.push(Part { operation, known, convolution });
        (self.parts.len() <= MOST_PARTS).then_some(self.parts.len() - 1)
    }

    /// Adds the g with g(0) = start and g' = derivative(g).
    pub fn solve(
        &mut self,
        start: i64,
        derivative: impl FnOnce(&mut Self, PartId) -> Option<PartId>,
    ) -> Option<PartId> {
        // The operation is a placeholder until the derivative has been made.
        let solution = self.add(Operation::X)?;
        self.parts[solution].operation = Operation::Integral(start, derivative(self, solution)?);
        Some(solution)
    }

    /// `None` if a term on the way is not an integer.
    pub fn term(&mut self, id: PartId, n: usize) -> Option<Int> {
        while let next = self.parts[id].known.terms().len()
            && next <= n
        {
            let term = self.compute(id, next)?;
            // A fixed cost for each term, and twice the bytes of its value.
            self.bytes += 48 + term.bits() / 4;
            self.budget.hold("the series", self.bytes, 1).ok()?;
            self.budget.check().ok()?;
            self.parts[id].known.push(term);
        }
        Some(self.parts[id].known.terms()[n].clone())
    }

    /// The first term of this part that is not known yet, which is the n-th.
    fn compute(&mut self, id: PartId, n: usize) -> Option<Int> {
        match self.parts[id].operation {
            Operation::Constant(value) | Operation::Integral(value, _) if n == 0 => {
                Some(Int::Small(value))
            }
            Operation::Constant(_) => Some(Int::ZERO),
            Operation::X => Some(Int::Small((n == 1).into())),
            Operation::Linear([first, second], [a, b, c]) => {
                let sum = &(&self.term(first, n)? * a) + &(&self.term(second, n)? * b);
                exact_quotient(&sum, &Int::Small(c))
            }
            Operation::Derivative(part) => self.term(part, n + 1),
            Operation::Integral(_, part) => self.term(part, n - 1),
            Operation::Product([first, second]) => {
                self.term(first, n)?;
                self.term(second, n)?;
                self.convolve(id, [first, second], n)
            }
            Operation::Quotient([top, bottom]) => {
                // In top = bottom*quotient, only the product with bottom(0) is still unknown.
                let whole = self.term(top, n)?;
                self.term(bottom, n)?;
                let rest = &whole - &self.convolve(id, [bottom, id], n)?;
                exact_quotient(&rest, &self.term(bottom, 0)?)
            }
        }
    }

    /// The n-th term of a product, from the known terms of its factors, on behalf of the part `id`.
    fn convolve(&mut self, id: PartId, factors: [PartId; 2], n: usize) -> Option<Int> {
        let mut convolution = std::mem::take(&mut self.parts[id].convolution);
        let term = convolution.term(factors.map(|it| &self.parts[it].known), n, &self.budget);
        self.parts[id].convolution = convolution;
        term.ok()
    }
}

fn exact_quotient(top: &Int, bottom: &Int) -> Option<Int> {
    let (quotient, rest) = (!bottom.is(0)).then(|| top.div_mod(bottom))?;
    rest.is(0).then_some(quotient)
}
