//! A statement's functions, each as one of GP.

use std::cmp::Ordering;

use arith::error::Result;
use arith::num::Ratio;

use super::code::{Code, Level, Type, definition, listed};
use super::conditions::divides;
use super::translator::{Translator, widen};
use super::unsupported;
use crate::statement::{
    Body, Callee, Condition, Expr, Function, FunctionId, Kind, Node, Pattern, Rule, Variable,
};

impl Translator<'_> {
    /// Nothing, if it is never called.
    pub fn function(&mut self, id: FunctionId) -> Result<Vec<String>> {
        let (function, signature) = (&self.statement.functions[id], self.functions[id].clone());
        let is_searched = matches!(self.statement.kind, Kind::Greedy(_)) && self.main() == Some(id);
        let Some(types) = signature.parameters.filter(|_| !is_searched) else {
            return Ok(Vec::new());
        };
        let rules = match &function.body {
            Body::Equation(equation) => return self.in_function(|this| this.solver(id, equation)),
            Body::Rules(rules) => rules,
        };
        self.in_function(|this| {
            let parameters = this.parameters(rules, types);
            let (name, list) = (&signature.name, listed(&parameters));
            let (statements, result) = match (&rules[..], function.is_memoized) {
                ([only], false) if let Some(search) = this.sole_search(only)? => search,
                _ => {
                    let value =
                        this.cases(function, rules, &parameters, this.main() == Some(id))?;
                    let is_kept = function.is_memoized
                        && !matches!(this.statement.kind, Kind::Greedy(_))
                        && !value.of.is_real()
                        && !value.of.is_series
                        && parameters.iter().all(|parameter| !parameter.of.is_series);
                    if is_kept {
                        this.learn(id, value.of.clone());
                        return Ok(this.memoized(id, &parameters, &value));
                    }
                    if function.is_recursive && value.of.is_real() {
                        return Err(unsupported("a recursion on real numbers"));
                    }
                    (vec![value.text], value.of)
                }
            };
            this.learn(id, result);
            Ok(vec![definition(name, &list, &statements)])
        })
    }

    fn learn(&mut self, id: FunctionId, result: Type) {
        widen(self.functions[id].result.get_or_insert_with(|| result.clone()), &result);
    }

    /// Each is named as the first rule that has a name for it does.
    fn parameters(&mut self, rules: &[Rule], types: Vec<Type>) -> Vec<Code> {
        let bind = |(slot, of): (usize, Type)| {
            let name = rules.iter().find_map(|rule| match &rule.patterns[slot] {
                Pattern::Any(variable) | Pattern::Linear { variable, .. } => Some(&*variable.name),
                Pattern::Equal(_) => None,
            });
            let name = self.bind(&Variable { slot, name: name.unwrap_or("n").into() }, of.clone());
            if of.is_series && self.frame.series.is_none() {
                self.frame.series = Some((slot, name.clone(), Ratio::ONE));
            }
            Code::atom(name, of)
        };
        types.into_iter().enumerate().map(bind).collect()
    }

    /// A function that is one search needs no second function for it.
    fn sole_search(&mut self, rule: &Rule) -> Result<Option<(Vec<String>, Type)>> {
        let fits_all = rule.patterns.iter().all(|pattern| matches!(pattern, Pattern::Any(_)));
        match &rule.values[0].node {
            Node::Search { toward, among, otherwise } if fits_all && rule.guard.is_none() => {
                self.search(*toward, among, otherwise.as_deref()).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// `if(test, value, test, value, ...)`.
    fn cases(
        &mut self,
        function: &Function,
        rules: &[Rule],
        parameters: &[Code],
        is_whole: bool,
    ) -> Result<Code> {
        let (mut parts, mut result) = (Vec::new(), None::<Type>);
        for rule in rules {
            let (tests, value) = self.scoped(|this| this.case(function, rule, parameters))?;
            let value = if is_whole { value.whole() } else { value };
            let of = result.insert(result.as_ref().map_or(value.of.clone(), |of| of.or(&value.of)));
            if tests.is_empty() {
                parts.push(value);
                return Ok(if parts.len() == 1 {
                    parts.remove(0)
                } else {
                    Code::call("if", &parts, of.clone())
                });
            }
            parts.extend([Code::joined(&tests, "&&"), value]);
        }
        // The one rule of a triangle fails only outside it.
        let is_outside =
            is_whole && rules.len() == 1 && matches!(self.statement.kind, Kind::Triangle { .. });
        parts.push(Code::name(if is_outside { "0" } else { "error(\"no rule applies\")" }));
        Ok(Code::call("if", &parts, result.unwrap_or_default()))
    }

    /// The tests that the rule has to pass, and its value.
    pub fn case(
        &mut self,
        function: &Function,
        rule: &Rule,
        parameters: &[Code],
    ) -> Result<(Vec<Code>, Code)> {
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
                Pattern::Equal(value) => tests.push(parameter.compared("==", &self.exact(value)?)),
                Pattern::Linear { variable, scale, shift } => {
                    let shift = shift.word().ok_or_else(|| unsupported("so large a shift"))?;
                    let mut solved = parameter.plus(-i128::from(shift));
                    if !scale.is(1) || !solved.of.is_integer() {
                        let scale = Code::integer(scale.clone());
                        tests.push(divides(&scale, solved.clone()));
                        let least = solved
                            .of
                            .least
                            .map(|least| least.min(0))
                            .filter(|_| scale.of.is_at_least(1));
                        solved =
                            solved.infix("/", &scale, Level::Product, Type::integer_from(least));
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

    fn memoized(&mut self, id: FunctionId, parameters: &[Code], value: &Code) -> Vec<String> {
        let name = self.functions[id].name.clone();
        let (memo, v) = (format!("{name}_memo"), self.local("v"));
        let list = listed(parameters);
        let key = if parameters.len() == 1 { list.clone() } else { format!("[{list}]") };
        let mut statements =
            vec![format!("my({v})"), format!("if(mapisdefined({memo}, {key}, &{v}), return({v}))")];
        // Going up from the first term keeps GP's stack shallow, if every call looks back.
        let calls = |opening: &str| value.text.matches(&format!("{name}({opening}")).count();
        let is_stepwise = self.statement.looks_only_nearby
            && self.functions.len() == 1
            && calls("") > 0
            && calls("") == calls(&format!("{key} - "));
        if is_stepwise && matches!(self.statement.kind, Kind::Terms(main) if main == id) {
            let i = self.fresh("i");
            let next = Code::name(&format!("#{memo}")).plus(self.statement.offset.into());
            statements.push(format!("for({i} = {next}, {key} - 1, {name}({i}))"));
        }
        statements.extend([format!("{v} = {value}"), format!("mapput({memo}, {key}, {v})"), v]);
        vec![format!("{memo} = Map();"), definition(&name, &list, &statements)]
    }

    pub fn callee(&mut self, callee: Callee, arguments: &[Expr]) -> Result<Code> {
        match callee {
            Callee::Reference(id) => {
                let (arguments, names) = (self.integers(arguments)?, &self.references[id]);
                let name = if arguments.len() == 1 { &names.term } else { &names.cell };
                Ok(Code::call(name, &arguments, Type::default()))
            }
            Callee::Function(id) if self.statement.functions[id].is_sequence => {
                let arguments = self.integers(arguments)?;
                Ok(self.call(id, &arguments))
            }
            Callee::Function(id) => {
                let arguments = self.numbers(arguments)?;
                if arguments.iter().any(|argument| argument.of.is_real()) {
                    return Err(unsupported("a helper with a real argument"));
                }
                Ok(self.call(id, &arguments))
            }
        }
    }
}

/// The slot of n, and the 3, of `n > 3` or `n >= 3`.
fn lower_bound(guard: &Condition) -> Option<(usize, i64)> {
    let [left, bound] = match guard {
        Condition::Compare(Ordering::Greater, parts) => &**parts,
        Condition::Not(claim) if let Condition::Compare(Ordering::Less, parts) = &**claim => parts,
        _ => return None,
    };
    let Node::Variable(variable) = &left.node else { return None };
    Some((variable.slot, bound.literal()?.word()?))
}
