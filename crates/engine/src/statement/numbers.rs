//! Turns the syntax of a number into its tree.

use std::cmp::Ordering;

use arith::error::{Error, Result, Span};

use super::binder::Binder;
use super::{Builtin, Elementary, Expr, Fold, Node, Operand, Rounding};
use crate::notation::{self, Expr as Syntax, Form};

impl Binder<'_> {
    pub(super) fn number(&mut self, syntax: &Syntax) -> Result<Expr> {
        self.made(syntax.span, |binder| binder.node(syntax))
    }

    pub(super) fn numbers(&mut self, syntax: &[Syntax]) -> Result<Vec<Expr>> {
        syntax.iter().map(|part| self.number(part)).collect()
    }

    pub(super) fn boxed(&mut self, syntax: &Syntax) -> Result<Box<Expr>> {
        self.number(syntax).map(Box::new)
    }

    pub(super) fn pair(&mut self, first: &Syntax, second: &Syntax) -> Result<Box<[Expr; 2]>> {
        Ok(Box::new([self.number(first)?, self.number(second)?]))
    }

    pub(super) fn node(&mut self, syntax: &Syntax) -> Result<Node> {
        if let Some(literal) = syntax.literal() {
            return Ok(Node::Number(literal.into()));
        }
        Ok(match (&syntax.form, &syntax.parts[..]) {
            (Form::Number(ratio), _) => Node::Number(ratio.clone().into()),
            (Form::Name(name), _) => self.name(name, syntax.span)?,
            (Form::Call(name), arguments) => self.call(name, arguments, syntax.span)?,
            (Form::Derivative, [call]) => match self.node(call)? {
                Node::Solution { function, derivatives, argument } => {
                    Node::Solution { function, derivatives: derivatives + 1, argument }
                }
                _ => {
                    return Err(syntax
                        .span
                        .error("only the series of an equation has a derivative"));
                }
            },
            (Form::Sum, terms) => Node::Sum(self.operands(terms, &Form::Negative)?),
            (Form::Negative, _) => {
                Node::Sum(self.operands(std::slice::from_ref(syntax), &Form::Negative)?)
            }
            (Form::Product, factors) => {
                Node::Product(self.operands(&with_log_ratio(factors), &Form::Reciprocal)?)
            }
            (Form::Power, [base, exponent]) => self.power(base, exponent)?,
            (Form::Mod, [value, modulus]) => Node::Mod(self.pair(value, modulus)?),
            (Form::Brackets, [inner]) if inner.is_condition() => {
                let [one, zero] = [1, 0].map(|value| Syntax::number(value, syntax.span));
                Node::If(Box::new(self.condition(inner)?), self.pair(&one, &zero)?)
            }
            (Form::Brackets, [inner])
                if self.series_variable.as_ref().is_some_and(|x| inner.mentions(x)) =>
            {
                self.node(inner)?
            }
            (Form::Brackets, [inner]) => {
                self.assume("[x] is floor(x)");
                Node::Builtin(Builtin::Rounding(Rounding::Floor), vec![self.number(inner)?])
            }
            (Form::If, [condition, value, other]) => {
                Node::If(Box::new(self.condition(condition)?), self.pair(value, other)?)
            }
            (Form::Coefficient, [variable, power, series]) => {
                self.coefficient(variable, power, series)?
            }
            (&Form::Over(fold), [head, rest @ ..]) => {
                self.over(fold, head, rest.first(), syntax.span)?
            }
            (Form::PlusOrMinus, _) => {
                return Err(syntax.span.error("a number cannot have both signs here"));
            }
            _ => return Err(not_a_number(syntax)),
        })
    }

    fn operands(&mut self, parts: &[Syntax], inverse: &Form) -> Result<Vec<Operand>> {
        let operand = |part: &Syntax| match &part.parts[..] {
            [inner] if part.form == *inverse => {
                Ok(Operand { is_inverse: true, expr: self.number(inner)? })
            }
            _ => Ok(Operand { is_inverse: false, expr: self.number(part)? }),
        };
        parts.iter().map(operand).collect()
    }

    fn power(&mut self, base: &Syntax, exponent: &Syntax) -> Result<Node> {
        if let Some(mut letters) = base.name().and_then(|name| self.run_of_letters(name, base.span))
            && let Some(last) = letters.pop()
        {
            letters.push(Syntax::of(Form::Power, [last, exponent.clone()]));
            return self.node(&Syntax::of(Form::Product, letters));
        }
        let [base, exponent] = *self.pair(base, exponent)?;
        Ok(match &base.node {
            Node::Builtin(exp @ Builtin::Elementary(Elementary::Exp), one) if matches!(one[0].node, Node::Number(ref n) if n.is(1)) => {
                Node::Builtin(*exp, vec![exponent])
            }
            _ => Node::Power(Box::new([base, exponent])),
        })
    }

    fn coefficient(&mut self, variable: &Syntax, power: &Syntax, series: &Syntax) -> Result<Node> {
        self.works_hard();
        let (power, name) = (self.boxed(power)?, variable.name().unwrap_or_default());
        let (variable, outer) = (self.declare(name), self.series_variable.replace(name.into()));
        let series = self.boxed(series)?;
        self.series_variable = outer;
        Ok(Node::Coefficient { variable, power, series })
    }

    fn over(
        &mut self,
        fold: notation::Fold,
        head: &Syntax,
        body: Option<&Syntax>,
        span: Span,
    ) -> Result<Node> {
        use notation::Fold as Said;
        let fold = match fold {
            Said::Sum => Fold::Sum,
            Said::Product => Fold::Product,
            Said::Min => Fold::Min,
            Said::Max => Fold::Max,
            Said::Gcd => Fold::Gcd,
            Said::Lcm => Fold::Lcm,
            Said::Least | Said::Greatest => {
                let otherwise = body.map(|value| self.boxed(value)).transpose()?;
                let toward = if fold == Said::Least { Ordering::Less } else { Ordering::Greater };
                return Ok(Node::Search {
                    toward,
                    among: Box::new(self.selection(head, 1)?),
                    otherwise,
                });
            }
            Said::All => return Err(span.error("a number is needed here, not a list")),
            Said::Every | Said::Some => {
                return Err(span.error("a number is needed here, not a condition"));
            }
        };
        let domain = self.domain(head, 1)?;
        let body = body.ok_or_else(|| span.error("this has no terms"))?;
        Ok(Node::Fold(fold, domain, self.boxed(body)?))
    }
}

fn not_a_number(syntax: &Syntax) -> Error {
    match syntax.is_condition() {
        true => syntax
            .span
            .error("a number is needed here, not a condition")
            .with_help("[C] is 1 if C holds, and otherwise 0"),
        false => syntax.span.error("a number is needed here, not a list"),
    }
}

/// `log(x)/log(b)` becomes `log_b(x)`, which is exact at the powers of b.
fn with_log_ratio(factors: &[Syntax]) -> Vec<Syntax> {
    let is_log =
        |factor: &Syntax| matches!(factor.callee(), Some("log" | "ln")) && factor.parts.len() == 1;
    let top = factors.iter().position(is_log);
    let bottom = factors
        .iter()
        .position(|factor| factor.form == Form::Reciprocal && is_log(&factor.parts[0]));
    let mut factors = factors.to_vec();
    if let Some((top, bottom)) = top.zip(bottom) {
        let arguments = [factors[bottom].parts[0].parts[0].clone(), factors[top].parts[0].clone()];
        factors[top] = Syntax::call("log_", arguments);
        factors.remove(bottom);
    }
    factors
}
