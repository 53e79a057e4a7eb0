//! Reads the value of a rule as a linear combination of earlier terms.

use crate::plan::machine::{Compiler, Fraction, IntExpr};
use crate::statement::{Callee, Expr, FunctionId, Node, Operand, Pattern, Rule};

const LONGEST_LAG: u64 = 100_000;

/// How many sums and products may be nested around an earlier term.
const DEEPEST_NESTING: usize = 6;

/// Each common denominator copies its factors, so its size is limited.
const MOST_DIVISOR_NODES: usize = 100;

/// (Sum of coefficient*parent + constant)/divisor.
pub struct Combination {
    pub parents: Vec<Parent>,
    pub constant: IntExpr,
    pub divisor: IntExpr,
}

/// An earlier term that a term is computed from.
pub struct Parent {
    /// How far back it is, in n and in k.
    pub lags: [i64; 2],
    pub coefficient: IntExpr,
}

impl Combination {
    /// `value` is that of this rule of the function `main`.
    pub(super) fn of(
        value: &Expr,
        rule: &Rule,
        main: FunctionId,
        compiler: &mut Compiler<'_>,
    ) -> Option<Self> {
        compiler.in_rule(rule, |compiler| {
            Reader { compiler, main, patterns: &rule.patterns }.combination(value, DEEPEST_NESTING)
        })
    }

    pub fn sum(parents: Vec<Parent>) -> Self {
        Self { parents, constant: IntExpr::ZERO, divisor: IntExpr::ONE }
    }

    fn plus(mut self, mut other: Self) -> Option<Self> {
        if self.divisor != other.divisor {
            let (ours, theirs) = (self.divisor.clone(), other.divisor.clone());
            (self, other) = (self.scaled(&theirs), other.scaled(&ours));
            self.divisor = ours.times(theirs);
            if self.divisor.size() >= MOST_DIVISOR_NODES {
                return None;
            }
        }
        self.parents.extend(other.parents);
        Some(Self { constant: self.constant.plus(other.constant, false), ..self })
    }

    /// Multiplies all but the divisor.
    fn scaled(self, factor: &IntExpr) -> Self {
        let scaled = |Parent { lags, coefficient }| Parent {
            lags,
            coefficient: coefficient.times(factor.clone()),
        };
        let constant = match self.constant {
            IntExpr::Constant(0) => IntExpr::ZERO,
            constant => constant.times(factor.clone()),
        };
        Self { parents: self.parents.into_iter().map(scaled).collect(), constant, ..self }
    }
}

struct Reader<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    main: FunctionId,
    /// The left side of the rule.
    patterns: &'a [Pattern],
}

impl Reader<'_, '_> {
    fn combination(&mut self, expr: &Expr, depth: usize) -> Option<Combination> {
        if let Some(Fraction { top, bottom }) = self.compiler.fraction(expr) {
            return Some(Combination { parents: Vec::new(), constant: top, divisor: bottom });
        }
        let depth = depth.checked_sub(1)?;
        match &expr.node {
            Node::Call(Callee::Function(id), arguments) if *id == self.main => {
                let parent = Parent { lags: self.lags(arguments)?, coefficient: IntExpr::ONE };
                Some(Combination::sum(vec![parent]))
            }
            Node::Sum(terms) => terms.iter().try_fold(Combination::sum(Vec::new()), |sum, term| {
                let sign = IntExpr::Constant(if term.is_inverse { -1 } else { 1 });
                sum.plus(self.combination(&term.expr, depth)?.scaled(&sign))
            }),
            Node::Product(factors) => self.product(factors, depth),
            _ => None,
        }
    }

    /// Only one factor may have earlier terms, and that one is no divisor.
    fn product(&mut self, factors: &[Operand], depth: usize) -> Option<Combination> {
        let (mut scale, mut linear) = (Fraction::whole(IntExpr::ONE), None);
        for Operand { is_inverse, expr } in factors {
            match self.compiler.fraction(expr) {
                Some(value) if *is_inverse => scale = scale.times(value.inverse()),
                Some(value) => scale = scale.times(value),
                None if linear.is_none() && !is_inverse => {
                    linear = Some(self.combination(expr, depth)?)
                }
                None => return None,
            }
        }
        let linear = linear?.scaled(&scale.top);
        Some(Combination { divisor: linear.divisor.times(scale.bottom), ..linear })
    }

    /// How far the term with these arguments is behind the left side, if that is a fixed distance.
    fn lags(&self, arguments: &[Expr]) -> Option<[i64; 2]> {
        let mut lags = [0; 2];
        for ((lag, argument), pattern) in lags.iter_mut().zip(arguments).zip(self.patterns) {
            let (variable, shift) = match pattern {
                Pattern::Any(variable) => (variable, 0),
                Pattern::Linear { variable, scale, shift } if scale.is(1) => {
                    (variable, shift.small()?)
                }
                Pattern::Linear { .. } | Pattern::Equal(_) => return None,
            };
            *lag = shift.checked_sub(argument.linear_in(variable.slot)?.offset()?)?;
        }
        let is_near = lags.iter().all(|lag| lag.unsigned_abs() <= LONGEST_LAG);
        (is_near && lags > [0, 0]).then_some(lags)
    }
}
