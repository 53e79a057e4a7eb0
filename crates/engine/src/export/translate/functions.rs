//! A statement's functions, each as one of the program.

use std::cmp::Ordering;

use arith::error::Result;
use arith::num::Ratio;

use super::code::Code;
use super::conditions::divides;
use super::translator::{SeriesVariable, Translator};
use super::types::Type;
use super::unsupported;
use crate::export::program::{
    self, Block, Definition, Expression, Link, Memo, Relation, Sign, number,
};
use crate::statement::{
    Body, Callee, Condition, Expr, Function, FunctionId, Kind, Node, Pattern, Rule, Variable,
};

impl Translator<'_> {
    /// Nothing, if it is never called.
    pub fn function(&mut self, id: FunctionId) -> Result<Vec<Definition>> {
        let is_searched = matches!(self.statement.kind, Kind::Greedy(_)) && self.main() == Some(id);
        let Some(types) = self.functions[id].parameters.clone().filter(|_| !is_searched) else {
            return Ok(Vec::new());
        };
        self.in_function(|this| match &this.statement.functions[id].body {
            Body::Equation(equation) => this.solver(id, equation),
            Body::Rules(rules) => Ok(vec![Definition::Function(this.by_rules(id, rules, types)?)]),
        })
    }

    fn by_rules(
        &mut self,
        id: FunctionId,
        rules: &[Rule],
        types: Vec<Type>,
    ) -> Result<program::Function> {
        let function = &self.statement.functions[id];
        let (parameters, arguments) = self.parameters(rules, types);
        let mut memo = None;
        let (body, result) = match (rules, function.is_memoized) {
            ([only], false) if let Some(search) = self.sole_search(only)? => search,
            _ => {
                let value = self.cases(function, rules, &arguments, self.main() == Some(id))?;
                if function.is_recursive && value.of.is_real() {
                    return Err(unsupported("a recursion on real numbers"));
                }
                let is_kept = function.is_memoized
                    && !matches!(self.statement.kind, Kind::Greedy(_))
                    && !value.of.is_real()
                    && !value.of.is_series
                    && arguments.iter().all(|argument| !argument.of.is_series);
                memo = is_kept.then(|| self.memo(id, &parameters, &value.expression));
                (value.expression.into(), value.of)
            }
        };
        let signature = &mut self.functions[id];
        signature.result.get_or_insert_with(|| result.clone()).widen(&result);
        Ok(program::Function { name: signature.name.clone(), parameters, body, memo })
    }

    /// Each is named as the first rule that has a name for it does.
    fn parameters(&mut self, rules: &[Rule], types: Vec<Type>) -> (Vec<String>, Vec<Code>) {
        let bind = |(slot, of): (usize, Type)| {
            let name = rules.iter().find_map(|rule| match &rule.patterns[slot] {
                Pattern::Any(variable) | Pattern::Linear { variable, .. } => Some(&*variable.name),
                Pattern::Equal(_) => None,
            });
            let name = self
                .bind(&Variable { slot, name: name.unwrap_or("n").into(), depth: 0 }, of.clone());
            if of.is_series && self.frame.series.is_none() {
                self.frame.series =
                    Some(SeriesVariable { slot, name: name.clone(), power: Ratio::ONE });
            }
            (name.clone(), Code::variable(&name, of))
        };
        types.into_iter().enumerate().map(bind).collect()
    }

    /// A function that is one search needs no second function for it.
    fn sole_search(&mut self, rule: &Rule) -> Result<Option<(Block, Type)>> {
        let fits_all = rule.patterns.iter().all(|pattern| matches!(pattern, Pattern::Any(_)));
        match &rule.values[0].node {
            Node::Search { toward, among, otherwise } if fits_all && rule.guard.is_none() => {
                self.search(*toward, among, otherwise.as_deref()).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The value of the first rule that fits. That of the main function `is_whole`.
    fn cases(
        &mut self,
        function: &Function,
        rules: &[Rule],
        parameters: &[Code],
        is_whole: bool,
    ) -> Result<Code> {
        let (mut cases, mut result) = (Vec::new(), None::<Type>);
        for rule in rules {
            let (tests, value) = self.scoped(|this| this.case(function, rule, parameters))?;
            let value = if is_whole { value.whole() } else { value };
            let of = result.insert(result.as_ref().map_or(value.of.clone(), |of| of.or(&value.of)));
            if tests.is_empty() {
                let last = value.expression;
                return Ok(match cases.is_empty() {
                    true => Code::new(last, value.of),
                    false => Code::new(Expression::Cases(cases, Some(last.into())), of.clone()),
                });
            }
            cases.push([Expression::joined(Link::And, tests), value.expression]);
        }
        // The one rule of a triangle fails only outside it.
        let is_outside =
            is_whole && rules.len() == 1 && matches!(self.statement.kind, Kind::Triangle { .. });
        let otherwise = if is_outside { number(0i64) } else { Expression::Fail("no rule applies") };
        Ok(Code::new(Expression::Cases(cases, Some(otherwise.into())), result.unwrap_or_default()))
    }

    /// The tests that the rule has to pass, and its value.
    pub fn case(
        &mut self,
        function: &Function,
        rule: &Rule,
        parameters: &[Code],
    ) -> Result<(Vec<Expression>, Code)> {
        let mut tests = Vec::new();
        for (pattern, parameter) in rule.patterns.iter().zip(parameters) {
            let mut parameter = parameter.clone();
            if rule.guard.is_none()
                && !matches!(rule.values[0].node, Node::If(..))
                && function.arity == 1
            {
                parameter.of.least = parameter.of.least.max(function.lowest);
            }
            match pattern {
                Pattern::Any(variable) => self.set(variable.slot, parameter),
                Pattern::Equal(value) => {
                    let value = self.exact(value)?.expression;
                    tests.push(parameter.expression.compared(Relation::Equal, value));
                }
                Pattern::Linear { variable, scale, shift } => {
                    let shift = shift.small().ok_or_else(|| unsupported("so large a shift"))?;
                    let mut solved = parameter.plus(-i128::from(shift));
                    if !scale.is(1) || !solved.of.is_integer() {
                        let scale = Code::integer(scale.clone());
                        tests.push(divides(scale.clone(), solved.clone()));
                        let least = solved
                            .of
                            .least
                            .map(|least| least.min(0))
                            .filter(|_| scale.of.is_at_least(1));
                        solved = Code::new(
                            solved.expression / scale.expression,
                            Type::integer_from(least),
                        );
                    }
                    self.set(variable.slot, solved);
                }
            }
        }
        tests.extend(rule.guard.as_ref().map(|guard| self.condition(guard)).transpose()?);
        if let Some((slot, least)) = rule.guard.as_ref().and_then(lower_bound) {
            let of = &mut self.frame.slots[slot].of;
            of.least = of.least.max(Some(least));
        }
        // The other values are only checks on the first.
        Ok((tests, self.number(&rule.values[0])?))
    }

    fn memo(&mut self, id: FunctionId, parameters: &[String], value: &Expression) -> Memo {
        let variable = self.local("v");
        let is_in_order = matches!(self.statement.kind, Kind::Terms(main) if main == id)
            && self.statement.looks_only_nearby
            && self.functions.len() == 1
            && matches!(parameters, [n] if only_looks_back(value, &self.functions[id].name, n));
        Memo { variable, in_order: is_in_order.then(|| (self.fresh("i"), self.statement.offset)) }
    }

    pub fn callee(&mut self, callee: Callee, arguments: &[Expr]) -> Result<Code> {
        match callee {
            Callee::Reference(id) => {
                let (arguments, names) = (self.integers(arguments)?, &self.references[id]);
                let name = if arguments.len() == 1 { &names.term } else { &names.cell };
                Ok(Code::call(name, arguments, Type::default()))
            }
            Callee::Function(id) if self.statement.functions[id].is_sequence => {
                let arguments = self.integers(arguments)?;
                Ok(self.call(id, arguments))
            }
            Callee::Function(id) => {
                let arguments = self.numbers(arguments)?;
                if arguments.iter().any(|argument| argument.of.is_real()) {
                    return Err(unsupported("a helper with a real argument"));
                }
                Ok(self.call(id, arguments))
            }
        }
    }
}

/// Whether the value calls the function, and only at arguments of the form `n - ...`.
fn only_looks_back(value: &Expression, function: &str, n: &str) -> bool {
    let mut calls = value.nodes().filter_map(|node| node.as_call_of(function)).peekable();
    calls.peek().is_some()
        && calls.all(|arguments| {
            let [Expression::Sum(terms)] = arguments else { return false };
            matches!(&terms[..], [(Sign::Plus, first), (Sign::Minus, _), ..] if first.is_name(n))
        })
}

/// The slot of n, and the 3, of `n > 3` or `n >= 3`.
fn lower_bound(guard: &Condition) -> Option<(usize, i64)> {
    let [left, bound] = match guard {
        Condition::Compare(Ordering::Greater, parts) => &**parts,
        Condition::Not(claim) if let Condition::Compare(Ordering::Less, parts) = &**claim => parts,
        _ => return None,
    };
    let Node::Variable(variable) = &left.node else { return None };
    Some((variable.slot, bound.literal()?.small()?))
}
