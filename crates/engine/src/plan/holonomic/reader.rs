//! Reads an expression in x as a member of an extension of the rational functions.

use arith::algebra::{
    Declined, Effort, Element, Extension, Multivariate, OrUnfit, Polynomial, Result,
};
use arith::num::{Int, Ratio};
use terms::sequence::Settings;

use super::{FARTHEST_POWER, equation};
use crate::eval::{Expanded, Memory};
use crate::plan::Task;
use crate::plan::symbolic::{Symbols, plain_range};
use crate::statement::{
    Body, Builtin, Elementary, Expr, Fold, FunctionId, Node, OfSeries, Operand, Slots, Statement,
    Variable,
};

const DEEPEST_NESTING: usize = 40;

/// Finite sums and products are written out, so their lengths are limited.
const LONGEST_RANGE: u64 = 100;

const HIGHEST_ROOT: i64 = 64;

/// A radicand has to show its first term by this power.
const LATEST_START: i64 = 8;

/// A function that has been added to the extension.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    Root(i16),
    Elementary(Elementary),
    Reversion,
    Solution(FunctionId),
}

type Geometric<'e> = (Element, Element, Vec<(&'e Expr, bool)>);

pub struct Reader<'a> {
    pub ring: Extension<'a>,
    pub(super) effort: &'a Effort,
    statement: &'a Statement,
    x: &'a Variable,
    memory: Memory,
    /// Each with its argument and its value.
    known: Vec<(Name, Element, Element)>,
    /// The values of the variables of the sums and products around the expression.
    indices: Vec<i64>,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub(in crate::plan) fn new(task: Task<'a>, x: &'a Variable, effort: &'a Effort) -> Self {
        let settings = Settings { budget: task.budget.clone(), ..Settings::default() };
        let (statement, ring) = (&**task.statement, Extension::new(effort));
        let memory = Memory::new(statement, settings);
        Self {
            ring,
            effort,
            statement,
            x,
            memory,
            known: Vec::new(),
            indices: Vec::new(),
            depth: 0,
        }
    }

    /// The interpreter's series, up to this power. `Unfit` if it has fractional powers.
    pub fn expand(&mut self, expr: &Expr, last: i64) -> Result<Expanded> {
        let (x, last) = (self.x, Ratio::whole(last));
        let expanded =
            self.memory.run(self.statement, |it| it.expand(x, std::slice::from_ref(expr), &last));
        expanded.ok().filter(|it| it.root == 1 && it.series.fraction().is_zero()).or_unfit()
    }

    /// The first term of an expression in x alone: its power and its coefficient.
    pub(super) fn first_term(&mut self, expr: &Expr) -> Result<(i64, Ratio)> {
        (self.x.slot == 0 && self.indices.is_empty()).or_unfit()?;
        let series = self.expand(expr, LATEST_START)?.series;
        Ok((series.valuation(), series.leading().and_then(|it| it.rational()).or_unfit()?))
    }

    pub fn read(&mut self, expr: &Expr) -> Result<Element> {
        (self.depth < DEEPEST_NESTING).or_unfit()?;
        self.effort.spend(1, 200)?;
        self.depth += 1;
        let value = self.read_node(expr);
        self.depth -= 1;
        value
    }

    fn read_node(&mut self, expr: &Expr) -> Result<Element> {
        match &expr.node {
            Node::Variable(variable) if variable.slot == self.x.slot => Ok(Element::x()),
            Node::Variable(index) => Ok(Element::whole(
                *self.indices.get(index.slot.wrapping_sub(self.x.slot + 1)).or_unfit()?,
            )),
            Node::Sum(terms) => terms.iter().try_fold(Element::whole(0), |sum, term| {
                let next = self.read(&term.expr)?;
                self.ring.plus(&sum, &if term.is_inverse { next.negated() } else { next })
            }),
            Node::Product(factors) => {
                factors.iter().try_fold(Element::whole(1), |total, factor| {
                    let next = self.read(&factor.expr)?;
                    if factor.is_inverse {
                        self.ring.over(&total, &next)
                    } else {
                        self.ring.times(&total, &next)
                    }
                })
            }
            Node::Power(parts) => {
                let exponent = self.read(&parts[1])?.constant().or_unfit()?;
                self.power(&parts[0], &exponent)
            }
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
                self.power(&inner[0], &Ratio::whole(2).inverse().or_unfit()?)
            }
            Node::Builtin(Builtin::Elementary(function), inner) if let [inner] = &inner[..] => {
                let argument = self.read(inner)?;
                self.elementary(*function, &argument)
            }
            Node::Builtin(Builtin::Series(OfSeries::Reversion), inner) => {
                let inner = self.read(&inner[0])?;
                let [top, bottom] = inner.rational().or_unfit()?.map(Multivariate::in_first);
                let equation = top?.plus(&bottom?.scaled(&Polynomial::of(&[0, -1]), self.effort)?);
                self.named(Name::Reversion, &inner, |this| this.ring.solution(&equation))
            }
            Node::Solution { function, derivatives, argument } => {
                let Body::Equation(equation) = &self.statement.functions[*function].body else {
                    return Err(Declined::Unfit);
                };
                let argument = self.read(argument)?;
                (*derivatives == 0 || argument == Element::x()).or_unfit()?;
                let solve =
                    |this: &mut Self| equation::solution(this, *function, equation, &argument);
                let solution = self.named(Name::Solution(*function), &argument, solve)?;
                (0..*derivatives).try_fold(solution, |it, _| self.ring.derivative(&it))
            }
            Node::Fold(fold @ (Fold::Sum | Fold::Product), ..) => self.fold(*fold, expr),
            _ => Ok((&expr.rational().or_unfit()?).into()),
        }
    }

    /// Adds the function to the extension, unless it is there already.
    fn named(
        &mut self,
        name: Name,
        argument: &Element,
        add: impl FnOnce(&mut Self) -> Result<Element>,
    ) -> Result<Element> {
        if let Some((.., value)) = self.known.iter().find(|it| it.0 == name && it.1 == *argument) {
            return Ok(value.clone());
        }
        let value = add(self)?;
        self.known.push((name, argument.clone(), value.clone()));
        Ok(value)
    }

    fn power(&mut self, base: &Expr, exponent: &Ratio) -> Result<Element> {
        let times = exponent
            .numerator()
            .small()
            .filter(|it| it.unsigned_abs() <= FARTHEST_POWER as u64)
            .or_unfit()?;
        let degree = exponent.denominator().small().filter(|it| *it <= HIGHEST_ROOT).or_unfit()?;
        let value = self.read(base)?;
        if degree == 1 {
            return self.ring.pow(&value, times);
        }
        // A fractional power of x is the interpreter's to refuse, however late it would come.
        let start = match value.rational() {
            Some([top, bottom]) => top.valuation() as i64 - bottom.valuation() as i64,
            None => self.first_term(base)?.0,
        };
        (start % degree == 0).or_unfit()?;
        let root = self.root(&value, degree as i16)?;
        let whole = self.ring.pow(&value, times.div_euclid(degree))?;
        self.ring.times(&whole, &self.ring.pow(&root, times.rem_euclid(degree))?)
    }

    fn root(&mut self, radicand: &Element, degree: i16) -> Result<Element> {
        self.named(Name::Root(degree), radicand, |this| this.ring.root(radicand, degree))
    }

    fn elementary(&mut self, function: Elementary, u: &Element) -> Result<Element> {
        use Elementary::{Arcsin, Arcsinh, Arctan, Arctanh, Cos, Cosh, Exp, Log, Sin, Sinh};
        self.named(Name::Elementary(function), u, |this| {
            // What u' is divided by in the derivative.
            let divisor = match function {
                Exp => return this.ring.exp(u),
                Sinh | Cosh => {
                    let rising = this.elementary(Exp, u)?;
                    let falling = this.ring.pow(&rising, -1)?;
                    let sum = this.ring.plus(
                        &rising,
                        &if function == Sinh { falling.negated() } else { falling },
                    )?;
                    return this.ring.over(&sum, &Element::whole(2));
                }
                Sin => {
                    let [sin, cos] = this.ring.sin_cos(u)?;
                    this.known.push((Name::Elementary(Cos), u.clone(), cos));
                    return Ok(sin);
                }
                Cos => {
                    this.elementary(Sin, u)?;
                    return this.elementary(Cos, u);
                }
                Log => u.clone(),
                Arctan | Arctanh | Arcsin | Arcsinh => {
                    let square = this.ring.times(u, u)?;
                    let square = if matches!(function, Arctan | Arcsinh) {
                        square
                    } else {
                        square.negated()
                    };
                    let sum = this.ring.plus(&Element::whole(1), &square)?;
                    if matches!(function, Arctan | Arctanh) { sum } else { this.root(&sum, 2)? }
                }
                _ => return Err(Declined::Unfit),
            };
            this.ring.integral(this.ring.over(&this.ring.derivative(u)?, &divisor)?)
        })
    }

    fn fold(&mut self, fold: Fold, expr: &Expr) -> Result<Element> {
        let (slot, [low, high], body) = plain_range(expr)?;
        (slot == self.x.slot + self.indices.len() + 1).or_unfit()?;
        let mut end = |end: &Expr| self.read(end)?.constant().and_then(|it| it.small()).or_unfit();
        let (low, is_sum) = (end(low.or_unfit()?)?, fold == Fold::Sum);
        let Some(high) = high.map(end).transpose()? else {
            is_sum.or_unfit()?;
            return self.power_series(slot, low, body);
        };
        (high.abs_diff(low) <= LONGEST_RANGE).or_unfit()?;
        (low..=high).try_fold(Element::whole((!is_sum).into()), |total, index| {
            self.indices.push(index);
            let next = self.read(body)?;
            self.indices.pop();
            if is_sum { self.ring.plus(&total, &next) } else { self.ring.times(&total, &next) }
        })
    }

    /// Splits a product into z^k, a factor without k, and the factors without x.
    pub fn geometric<'e>(&mut self, body: &'e Expr, k: &Symbols<'_>) -> Result<Geometric<'e>> {
        let (mut z, mut outer, mut others) = (Element::whole(1), Element::whole(1), Vec::new());
        let mut pending = vec![(body, false)];
        while let Some((factor, is_inverse)) = pending.pop() {
            let (base, [slope, shift]) = match &factor.node {
                _ if !factor.uses.meets(Slots::of(self.x.slot)) => {
                    others.push((factor, is_inverse));
                    continue;
                }
                _ if !factor.uses.meets(Slots::of(k.slot)) => (factor, [0, 1]),
                Node::Product(factors) => {
                    pending.extend(
                        factors
                            .iter()
                            .map(|Operand { is_inverse: it, expr }| (expr, *it != is_inverse)),
                    );
                    continue;
                }
                Node::Power(parts) => {
                    let exponent = k.linear(&parts[1])?;
                    (exponent.slopes()[1] == 0).or_unfit()?;
                    (&parts[0], [exponent.slopes()[0], exponent.intercept()])
                }
                _ => return Err(Declined::Unfit),
            };
            let (base, sign) = (self.read(base)?, if is_inverse { -1 } else { 1 });
            z = self.ring.times(&z, &self.ring.pow(&base, sign * slope)?)?;
            outer = self.ring.times(&outer, &self.ring.pow(&base, sign * shift)?)?;
        }
        Ok((z, outer, others))
    }

    /// An endless sum of a hypergeometric term in k, times series whose exponents are linear in k.
    fn power_series(&mut self, slot: usize, low: i64, body: &Expr) -> Result<Element> {
        let symbols = Symbols::new(slot, [1, 0], self.effort);
        let (z, outer, others) = self.geometric(body, &symbols)?;
        let (mut ratio, from) = symbols.term(others)?.ratio_in_n(self.effort)?;
        ((0..FARTHEST_POWER).contains(&low) && from <= low + 1).or_unfit()?;
        // The ratio has to hold at the first k too, where the term before is 0.
        if !ratio[1].at(&Int::Small(low)).is(0) {
            for part in &mut ratio {
                *part = part.times(&Polynomial::of(&[-low, 1]), self.effort)?;
            }
        }
        let sum = self.ring.power_series(&ratio, &z)?;
        self.ring.times(&sum, &outer)
    }
}
