//! Series that an equation defines: by plain iteration where that provably converges, and else one
//! coefficient at a time.

use arith::error::Result;
use arith::num::Ratio;

use super::code::Code;
use super::series::precision_of;
use super::translator::Translator;
use super::types::Type;
use super::unsupported;
use crate::export::program::{Block, Definition, Expression, Instruction, Operation, name, number};
use crate::notation::with_stack;
use crate::statement::{Body, Equation, Expr, FunctionId, Node};

/// The number of coefficients that single out a solution, and make the equation linear in the next.
const FIRST_COEFFICIENTS: usize = 3;

impl Translator<'_> {
    /// For A(x) with A(x) = F(A(x)): instructions that find it up to x^place, and its name. `None`
    /// unless each round of A = F(A) fixes one more coefficient.
    pub fn iterated(
        &mut self,
        series: &Expr,
        place: &Expression,
    ) -> Result<Option<(Vec<Instruction>, Code)>> {
        let Some(id) = plain_solution(series) else { return Ok(None) };
        let Body::Equation(Equation { variable, sides, .. }) = &self.statement.functions[id].body
        else {
            return Ok(None);
        };
        let Some(side) = sides.iter().position(|side| plain_solution(side) == Some(id)) else {
            return Ok(None);
        };
        let (unknown, m) = (self.functions[id].name.clone(), self.local("m"));
        self.frame.trial = Some((id, unknown.clone()));
        let x = self.bind_series(variable, 1, Some(name(&m)));
        let (image, margin) = self.with_margin(|this| this.exact(&sides[1 - side]));
        let (image, first) = (image?, self.first_coefficients(id, 1)?.pop());
        let Some(first) = first.filter(|_| margin == Some(0) && self.contracts(&sides[1 - side]))
        else {
            return Ok(None);
        };
        let rest = Expression::BigO(number(1i64).into());
        let start = if first.is_zero() { rest } else { Expression::Number(first) + rest };
        let round = vec![
            Instruction::declare([(
                &x,
                Some(Expression::call(Operation::SeriesVariable, [name(&m)])),
            )]),
            Instruction::Assign(name(&unknown), image.expression),
        ];
        let instructions = vec![
            Instruction::declare([(&unknown, Some(start))]),
            Instruction::for_each(
                &m,
                Expression::range(number(2i64), place.clone().plus(1)),
                round,
            ),
        ];
        Ok(Some((instructions, Code::variable(&unknown, Type::series(None)))))
    }

    /// Whether an error at x^j in the unknown series, for j > 0, changes this only past x^j.
    fn contracts(&self, expr: &Expr) -> bool {
        let starts_at = |part: &Expr, power| self.first_term(part).is_some_and(|it| it.0 >= power);
        let has_unknown =
            |part: &Expr| part.nodes().any(|it| matches!(it.node, Node::Solution { .. }));
        let raises_errors = |part: &Expr| match &part.node {
            _ if !has_unknown(part) => true,
            Node::Product(factors) => {
                let mut small =
                    factors.iter().filter(|it| !it.is_inverse && starts_at(&it.expr, 1));
                small.next().is_some_and(|it| {
                    with_stack(|| self.contracts(&it.expr)) || small.next().is_some()
                })
            }
            Node::Power(parts) => {
                parts[1].literal().is_some_and(|it| it.clamped() > 1) && starts_at(&parts[0], 1)
            }
            Node::Solution { argument, .. } => !has_unknown(argument) && starts_at(argument, 2),
            _ => false,
        };
        expr.nodes_through(|part| !raises_errors(part))
            .all(|part| !matches!(part.node, Node::Solution { .. }) || raises_errors(part))
    }

    /// The series that an equation defines, or a derivative of it, at this argument.
    pub fn solution(
        &mut self,
        id: FunctionId,
        derivatives: usize,
        argument: &Expr,
    ) -> Result<Code> {
        let is_plain = self.monomial(argument) == Some(Ratio::ONE);
        let (argument, first) = (self.exact(argument)?, self.first_coefficients(id, 1)?.pop());
        let of = Type {
            is_series: argument.of.is_series,
            ..Type::series(first.filter(|_| derivatives == 0))
        };
        if derivatives > 0 || !argument.of.is_series || !argument.of.starts_with(0) {
            self.margin = None;
        }
        match self.frame.trial.clone() {
            Some((own, trial)) if own == id => {
                let series = match derivatives {
                    0 => name(&trial),
                    _ => Expression::Derivative(name(&trial).into(), derivatives),
                };
                let value = if is_plain { series } else { composed(series, argument.expression) };
                Ok(Code::new(value, of))
            }
            _ if derivatives > 0 => Err(unsupported("a derivative outside its own equation")),
            _ if let Some(constant) = of.constant() => Ok(Code::ratio(constant)),
            _ => Ok(self.call(id, vec![argument]).typed(of)),
        }
    }

    /// A function that solves the equation to the precision of its argument.
    pub fn solver(&mut self, id: FunctionId, equation: &Equation) -> Result<Vec<Definition>> {
        let Equation { variable, sides, given } = equation;
        let function = self.functions[id].name.clone();
        // The parameter hides the function, which the equation never calls.
        self.frame.names.push(function.clone());
        self.frame.trial = Some((id, function.clone()));
        let x = self.bind_series(variable, 1, None);
        let difference = self.exact(&sides[0])?.expression - self.exact(&sides[1])?.expression;
        let count = given.iter().map(|(order, _)| order + 1).fold(FIRST_COEFFICIENTS, usize::max);
        let first = self.first_coefficients(id, count)?.into_iter().map(Expression::Number);

        let (residual, known) = (format!("{function}_equation"), format!("{function}_known"));
        let (t, m) = (self.local("t"), self.local("m"));
        let extended =
            Expression::call(Operation::ExtendSolution, [name(&residual), name(&known), name(&m)]);
        let instructions = vec![
            Instruction::declare([(&m, Some(precision_of(name(&t))))]),
            Instruction::Assign(name(&known), extended),
        ];
        let coefficients = Expression::Prefix([name(&known), name(&m)].into());
        let series = Expression::call(Operation::Polynomial, [coefficients])
            + Expression::BigO(name(&m).into());
        Ok(vec![
            Definition::function(&residual, &[&function, &x], difference),
            Definition::global(&known, Expression::List(first.collect())),
            Definition::function(
                &function,
                &[&t],
                Block::new(instructions, composed(series, name(&t))),
            ),
        ])
    }

    fn first_coefficients(&mut self, id: FunctionId, count: usize) -> Result<Vec<Ratio>> {
        let coefficients =
            self.interpret(|interpreter| interpreter.first_coefficients(id, count))?;
        let exact = coefficients.iter().map(|coefficient| coefficient.rational());
        exact
            .collect::<Option<_>>()
            .ok_or_else(|| unsupported("an equation with an irrational solution"))
    }
}

fn composed(series: Expression, argument: Expression) -> Expression {
    Expression::call(Operation::Substitute, [series, Expression::Indeterminate, argument])
}

/// The function, if this is A(x) itself.
fn plain_solution(expr: &Expr) -> Option<FunctionId> {
    match &expr.node {
        Node::Solution { function, derivatives: 0, argument } => {
            matches!(argument.node, Node::Variable(_)).then_some(*function)
        }
        _ => None,
    }
}
