//! Turns an expression into a function of one of its variables. Whatever does not depend on that
//! variable is left to the interpreter.

use arith::failure::{Failure, Result};
use arith::num::Ratio;
use arith::real::analysis::{Function, Operation};
use arith::real::{Number, functions};

use crate::eval::Interpreter;
use crate::notation::with_stack;
use crate::statement::{
    Builtin, Callee, Condition, Elementary, Expr, Fold, FunctionId, List, Node, OfIntegers,
    Operand, Property, Selection, Slots,
};

/// What the variable of the function is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Real,
    /// The statement's variable over Pi.
    OverPi,
    /// The function has to be right only from some integer on.
    Integer,
    /// As `Integer`, for the prime whose place the statement's variable is.
    Prime,
}

pub(super) struct Reader<'a, 's> {
    interpreter: &'a mut Interpreter<'s>,
    variable: Function,
    role: Role,
    /// The slot of the statement's variable, unless a helper is being read.
    slot: Option<usize>,
    /// The parameters of that helper that depend on the variable.
    parameters: Vec<(usize, Function)>,
    unknown: Slots,
}

/// One call of a built-in name, as the `analytic` of its record sees it.
pub struct Call<'c, 'a, 's> {
    reader: &'c mut Reader<'a, 's>,
    name: &'static str,
    arguments: &'c [Expr],
}

impl<'a, 's> Reader<'a, 's> {
    pub fn new(interpreter: &'a mut Interpreter<'s>, slot: usize, role: Role) -> Self {
        let (variable, unknown) = (Function::variable(interpreter.precision()), Slots::of(slot));
        Self { interpreter, variable, role, slot: Some(slot), parameters: Vec::new(), unknown }
    }

    pub fn function(&mut self, expr: &Expr) -> Result<Function> {
        self.interpreter.budget().check()?;
        if !expr.uses.meets(self.unknown) {
            return Ok(self.variable.constant(self.interpreter.number(expr)?));
        }
        // A method may meet a pole that the expression itself does not have.
        with_stack(|| self.compound(expr)).map_err(|it| it.inconclusive().spanning(expr.span))
    }

    fn compound(&mut self, expr: &Expr) -> Result<Function> {
        match &expr.node {
            Node::Variable(_) if self.is_variable(expr) => match self.role {
                Role::Real | Role::Integer => Ok(self.variable.clone()),
                Role::OverPi => self.variable.times(&self.pi()?),
                Role::Prime => Err(no_bound("this variable")),
            },
            Node::Variable(variable) => {
                match self.parameters.iter().find(|(slot, _)| *slot == variable.slot) {
                    Some((_, function)) => Ok(function.clone()),
                    None => Ok(self.variable.constant(self.interpreter.number(expr)?)),
                }
            }
            Node::Sum(terms) => self.sum(terms, Self::function),
            Node::Product(factors) => self.product(factors, None),
            Node::Power(parts) => self.function(&parts[0])?.pow(&self.function(&parts[1])?),
            Node::Mod(parts) => self.function(&parts[0])?.modulo(&self.function(&parts[1])?),
            Node::Builtin(Builtin::Integers(OfIntegers::Prime), place)
                if self.role == Role::Prime && self.is_variable(&place[0]) =>
            {
                Ok(self.variable.clone())
            }
            Node::Builtin(builtin, arguments) => {
                let name = builtin.name();
                let analytic = builtin.record().analytic;
                let analytic = analytic.ok_or_else(|| no_bound(&format!("`{name}`")))?;
                analytic(&mut Call { reader: self, name, arguments })
            }
            Node::Call(Callee::Function(helper), arguments) => self.helper(*helper, arguments),
            Node::Call(Callee::Reference(reference), _) => {
                Err(no_bound(&self.interpreter.statement.references[*reference].name))
            }
            Node::If(condition, parts) if self.is_discrete() => {
                let (yes, no) = (self.function(&parts[0])?, self.function(&parts[1])?);
                let holds = self.indicator(condition)?;
                holds.times(&yes)?.plus(&holds.negated()?.plus_small(1)?.times(&no)?)
            }
            Node::Fold(fold @ (Fold::Sum | Fold::Product), domain, body)
                if let [range] = &domain[..]
                    && self.is_discrete() =>
            {
                self.running(*fold, range, body)
            }
            _ => Err(no_bound("this")),
        }
    }

    fn is_variable(&self, expr: &Expr) -> bool {
        self.slot.is_some_and(|slot| expr.is_variable(slot))
    }

    fn is_discrete(&self) -> bool {
        matches!(self.role, Role::Integer | Role::Prime)
    }

    fn pi(&self) -> Result<Function> {
        Ok(self.variable.constant(functions::pi(self.interpreter.precision())?))
    }

    fn sum(
        &mut self,
        terms: &[Operand],
        read: fn(&mut Self, &Expr) -> Result<Function>,
    ) -> Result<Function> {
        terms.iter().try_fold(self.variable.small(0), |sum, term| {
            let function = read(self, &term.expr)?;
            if term.is_inverse { sum.minus(&function) } else { sum.plus(&function) }
        })
    }

    /// The factor at the place `with_pi` is divided by Pi.
    fn product(&mut self, factors: &[Operand], with_pi: Option<usize>) -> Result<Function> {
        factors.iter().enumerate().try_fold(self.variable.small(1), |product, (place, factor)| {
            let read = if with_pi == Some(place) { Self::over_pi } else { Self::function };
            let function = read(self, &factor.expr)?;
            if factor.is_inverse { product.over(&function) } else { product.times(&function) }
        })
    }

    fn has_factor_pi(&self, expr: &Expr) -> bool {
        with_stack(|| match &expr.node {
            Node::Sum(terms) => terms.iter().all(|term| self.has_factor_pi(&term.expr)),
            Node::Product(factors) => self.place_of_pi(factors).is_some(),
            Node::Builtin(Builtin::Elementary(Elementary::Pi), _) => true,
            _ => self.role == Role::OverPi && self.is_variable(expr),
        })
    }

    fn place_of_pi(&self, factors: &[Operand]) -> Option<usize> {
        factors.iter().position(|factor| !factor.is_inverse && self.has_factor_pi(&factor.expr))
    }

    /// Of an expression that has the factor Pi.
    fn over_pi(&mut self, expr: &Expr) -> Result<Function> {
        with_stack(|| match &expr.node {
            Node::Sum(terms) => self.sum(terms, Self::over_pi),
            Node::Product(factors) => self.product(factors, self.place_of_pi(factors)),
            Node::Variable(_) => Ok(self.variable.clone()),
            _ => Ok(self.variable.small(1)),
        })
    }

    /// 1 where the condition holds, and 0 elsewhere. Only a congruence is followed exactly.
    pub fn indicator(&mut self, condition: &Condition) -> Result<Function> {
        let one = self.variable.small(1);
        let (value, modulus) = match condition {
            Condition::Not(claim) => return one.minus(&with_stack(|| self.indicator(claim))?),
            Condition::Is(Property::Odd, value) => {
                (self.function(&value[0])?.plus_small(1)?, one.small(2))
            }
            Condition::Is(Property::Even, value) => (self.function(&value[0])?, one.small(2)),
            Condition::Divides(sides) => (self.function(&sides[1])?, self.function(&sides[0])?),
            Condition::Congruent { value, residues, modulus } if let [residue] = &residues[..] => {
                (self.function(value)?.minus(&self.function(residue)?)?, self.function(modulus)?)
            }
            _ => return one.between(0, 1, 1),
        };
        let is_positive = |it: &Number| matches!(it, Number::Int(n) if n.sign().is_gt());
        if !value.is_integral() || !modulus.as_constant().is_some_and(is_positive) {
            return one.between(0, 1, 1);
        }
        let floor = |x: &Function| x.over(&modulus)?.apply(Operation::Floor);
        floor(&value)?.minus(&floor(&value.plus_small(-1)?)?)
    }

    /// A helper with one formula is written out.
    fn helper(&mut self, helper: FunctionId, arguments: &[Expr]) -> Result<Function> {
        let helper = &self.interpreter.statement.functions[helper];
        let Some([value, ..]) = helper.formulas() else {
            return Err(no_bound(&format!("`{}`", helper.name)));
        };
        let arguments = arguments.iter().map(|it| self.function(it)).collect::<Result<Vec<_>>>()?;
        let (variable, role) = (self.variable.clone(), self.role);
        self.interpreter.in_frame(|interpreter| {
            let (parameters, unknown) = (Vec::new(), Slots::default());
            let mut reader =
                Reader { interpreter, variable, role, slot: None, parameters, unknown };
            for (slot, argument) in arguments.into_iter().enumerate() {
                reader
                    .interpreter
                    .set(slot, argument.as_constant().cloned().unwrap_or(Number::ZERO));
                if argument.as_constant().is_none() {
                    reader.unknown = reader.unknown.with(Slots::of(slot));
                    reader.parameters.push((slot, argument));
                }
            }
            reader.function(value)
        })
    }

    /// `Product_{i=1..k} f(i)`, where f has no k.
    fn running(&mut self, fold: Fold, range: &Selection, body: &Expr) -> Result<Function> {
        let unknown = || no_bound("this inner sum or product");
        let List::Range { low: Some(low), high: Some(high), .. } = &range.list else {
            return Err(unknown());
        };
        let (first, last) = (self.function(low)?, self.function(high)?);
        let first = first.as_constant().and_then(|first| first.rational()?.small());
        let is_plain = range.condition.is_trivial() && !body.uses.meets(self.unknown);
        let first = first.filter(|_| is_plain && last.is_integral()).ok_or_else(unknown)?;
        let term =
            Reader::new(self.interpreter, range.variable.slot, Role::Integer).function(body)?;
        match fold {
            Fold::Sum => term.running_sum(first, &last).map_err(|_| unknown()),
            _ => term.running_product(first, &last),
        }
    }
}

impl Call<'_, '_, '_> {
    pub fn function(&mut self, position: usize) -> Result<Function> {
        self.reader.function(&self.arguments[position])
    }

    /// The argument of a function that has values only at integers.
    pub fn integer(&mut self, position: usize) -> Result<Function> {
        match self.reader.is_discrete() {
            true => self.function(position),
            false => Err(Failure::unable(format!("`{}` takes no real variable", self.name))),
        }
    }

    /// As `integer`, for a formula that holds only of large ones.
    pub fn large(&mut self, position: usize) -> Result<Function> {
        self.integer(position)?.apply(Operation::Large)
    }

    /// For an arithmetic function whose size is at most this power of its argument.
    pub fn at_most_power(&mut self, degree: i64) -> Result<Function> {
        let n = self.large(0)?;
        n.raised(degree, 1)?.times(&n.between(-1, 1, 1)?)
    }

    pub fn apply(&mut self, operation: Operation) -> Result<Function> {
        self.function(0)?.apply(operation)
    }

    /// Of the first argument. They may be exact at a multiple of Pi.
    pub fn sin_cos(&mut self) -> Result<[Function; 2]> {
        if !self.reader.has_factor_pi(&self.arguments[0]) {
            return Ok([self.apply(Operation::Sin)?, self.apply(Operation::Cos)?]);
        }
        let turns = self.reader.over_pi(&self.arguments[0])?;
        let later = turns.plus(&turns.constant(Ratio::HALF))?;
        Ok([turns.apply(Operation::SinPi)?, later.apply(Operation::SinPi)?])
    }

    pub fn pi(&self) -> Result<Function> {
        self.reader.pi()
    }
}

fn no_bound(what: &str) -> Failure {
    Failure::unable(format!(
        "no bound is known for {what} in an infinite sum, an integral or a root"
    ))
}
