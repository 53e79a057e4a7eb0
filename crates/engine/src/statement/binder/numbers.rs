//! Turns the syntax of a number into its tree.

use arith::error::{Result, Span};

use super::Binder;
use crate::notation::ast::{self, ExprKind};
use crate::statement::{Builtin, Elementary, Expr, Node, Operand, Rounding, Slots};

pub(super) const NOT_A_NUMBER: &str = "a number is needed here, not a list";

impl Binder<'_> {
    pub(super) fn number(&mut self, syntax: &ast::Expr) -> Result<Expr> {
        match self.prelude_argument(syntax) {
            Some(argument) => Ok(argument),
            None if self.depth(syntax) > 0 => Err(syntax.span.error(NOT_A_NUMBER)),
            None => self.expr(syntax.span, |binder| binder.node(syntax)),
        }
    }

    pub(super) fn numbers(&mut self, syntax: &[ast::Expr]) -> Result<Vec<Expr>> {
        syntax.iter().map(|part| self.number(part)).collect()
    }

    pub(super) fn boxed(&mut self, syntax: &ast::Expr) -> Result<Box<Expr>> {
        self.number(syntax).map(Box::new)
    }

    pub(super) fn pair(&mut self, first: &ast::Expr, second: &ast::Expr) -> Result<Box<[Expr; 2]>> {
        Ok(Box::new([self.number(first)?, self.number(second)?]))
    }

    pub(super) fn node(&mut self, syntax: &ast::Expr) -> Result<Node> {
        self.exact_sum(syntax)?.map_or_else(|| self.as_written(syntax), Ok)
    }

    pub(super) fn as_written(&mut self, syntax: &ast::Expr) -> Result<Node> {
        if let Some(literal) = syntax.literal() {
            return Ok(Node::Number(literal.into()));
        }
        let (span, alone) = (syntax.span, std::slice::from_ref(syntax));
        Ok(match syntax.kind() {
            ExprKind::Number(ratio) => Node::Number(ratio.clone().into()),
            ExprKind::Name(name) => self.name(name, span)?,
            ExprKind::Call { name, arguments } => self.call(name, arguments, span)?,
            ExprKind::Derivative(series) => self.derivative(series, span)?,
            ExprKind::Sum(terms) => Node::Sum(self.operands(terms, subtrahend)?),
            ExprKind::Negative(_) => Node::Sum(self.operands(alone, subtrahend)?),
            ExprKind::Product(factors) => {
                Node::Product(self.operands(&with_log_ratio(factors), divisor)?)
            }
            ExprKind::Reciprocal(_) => Node::Product(self.operands(alone, divisor)?),
            ExprKind::Power { base, exponent } => self.power(base, exponent)?,
            ExprKind::Mod { value, modulus } => Node::Mod(self.pair(value, modulus)?),
            ExprKind::SquareBrackets(inner) => self.square_brackets(inner)?,
            ExprKind::Iverson(claim) => {
                let [one, zero] = [1, 0].map(|value| ast::Expr::number(value, span));
                Node::If(Box::new(self.condition(claim)?), self.pair(&one, &zero)?)
            }
            ExprKind::If { condition, then, otherwise } => {
                Node::If(Box::new(self.condition(condition)?), self.pair(then, otherwise)?)
            }
            ExprKind::Coefficient { variable, exponent, series } => {
                self.coefficient(variable, exponent, series)?
            }
            ExprKind::Fold { fold, ranges, body } => {
                Node::Fold(*fold, self.domain(ranges, body.into())?, self.boxed(body)?)
            }
            ExprKind::Search { toward, ranges, if_none } => {
                let otherwise = if_none.as_ref().map(|value| self.boxed(value)).transpose()?;
                Node::Search {
                    toward: *toward,
                    among: Box::new(self.selection(ranges)?),
                    otherwise,
                }
            }
            ExprKind::Analytic { analysis, variable, arguments, body } => {
                self.analytic(*analysis, variable, arguments, body)?
            }
            ExprKind::PlusOrMinus(_) => {
                return Err(span.error("a number cannot have both signs here"));
            }
            ExprKind::Member { list, place } => {
                Node::Member(Box::new(self.required_list(list)?), self.boxed(place)?)
            }
            ExprKind::List(_) => return Err(span.error(NOT_A_NUMBER)),
        })
    }

    /// `inverted` gives what an operand subtracts or divides by, if it does.
    fn operands(
        &mut self,
        operands: &[ast::Expr],
        inverted: fn(&ast::Expr) -> Option<&ast::Expr>,
    ) -> Result<Vec<Operand>> {
        let bind = |operand| {
            let inner = inverted(operand);
            Ok(Operand {
                is_inverse: inner.is_some(),
                expr: self.number(inner.unwrap_or(operand))?,
            })
        };
        operands.iter().map(bind).collect()
    }

    fn derivative(&mut self, series: &ast::Expr, span: Span) -> Result<Node> {
        if let (Some("zeta" | "Zeta"), Some(s)) = (series.callee(), series.argument()) {
            return self.call("ZetaPrime", std::slice::from_ref(s), span);
        }
        match self.node(series)? {
            Node::Solution { function, derivatives, argument } => {
                Ok(Node::Solution { function, derivatives: derivatives + 1, argument })
            }
            _ => Err(span.error("only the series of an equation has a derivative")),
        }
    }

    fn square_brackets(&mut self, inner: &ast::Expr) -> Result<Node> {
        if self.series_variable.as_ref().is_some_and(|x| inner.mentions(x)) {
            return self.node(inner);
        }
        self.assume("[x] is floor(x)");
        let inner = self.number(inner)?;
        if self.is_in_constant && !self.scope.is_empty() && inner.uses.is_empty() {
            let error = inner.span.error("the square brackets may be a floor, or only brackets");
            return Err(error.with_help("write floor(...) or (...)"));
        }
        Ok(Node::Builtin(Builtin::Rounding(Rounding::Floor), vec![inner]))
    }

    fn power(&mut self, base: &ast::Expr, exponent: &ast::Expr) -> Result<Node> {
        if let Some(mut letters) = base.name().and_then(|name| self.run_of_letters(name, base.span))
            && let Some(last) = letters.pop()
        {
            letters.push(last.power(exponent.clone()));
            return self.node(&ast::Expr::product(letters));
        }
        let [base, exponent] = *self.pair(base, exponent)?;
        Ok(match &base.node {
            Node::Builtin(exp @ Builtin::Elementary(Elementary::Exp), one) if matches!(one[0].node, Node::Number(ref n) if n.is(1)) => {
                Node::Builtin(*exp, vec![exponent])
            }
            _ => Node::Power(Box::new([base, exponent])),
        })
    }

    fn coefficient(&mut self, name: &str, power: &ast::Expr, series: &ast::Expr) -> Result<Node> {
        self.note_cost();
        let power = self.boxed(power)?;
        let (variable, outer) = (self.declare(name), self.series_variable.replace(name.into()));
        let series = self.boxed(series)?;
        self.series_variable = outer;
        if !series.uses.meets(Slots::of(variable.slot)) {
            return Err(series.span.error(format!("this is no series: it has no {name}")));
        }
        self.coefficients += 1;
        Ok(Node::Coefficient { id: self.coefficients, variable, power, series })
    }
}

pub(super) fn subtrahend(term: &ast::Expr) -> Option<&ast::Expr> {
    if let ExprKind::Negative(inner) = term.kind() { Some(inner) } else { None }
}

fn divisor(factor: &ast::Expr) -> Option<&ast::Expr> {
    if let ExprKind::Reciprocal(inner) = factor.kind() { Some(inner) } else { None }
}

/// `log(x)/log(b)` becomes `log_b(x)`, which is exact at the powers of b.
fn with_log_ratio(factors: &[ast::Expr]) -> Vec<ast::Expr> {
    let logged = |call: &ast::Expr| {
        call.argument().filter(|_| matches!(call.callee(), Some("log" | "ln"))).cloned()
    };
    let places = || factors.iter().enumerate();
    let top = places().find_map(|(place, factor)| Some((place, logged(factor)?)));
    let bottom = places().find_map(|(place, factor)| Some((place, logged(divisor(factor)?)?)));
    let mut factors = factors.to_vec();
    if let Some(((top, argument), (bottom, base))) = top.zip(bottom) {
        factors[top] = ast::Expr::call("log_", [base, argument]);
        factors.remove(bottom);
    }
    factors
}
