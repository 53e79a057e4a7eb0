//! A statement's functions, each as one of the program.

use arith::error::Result;
use arith::num::Ratio;

use super::code::Code;
use super::conditions::divides;
use super::guards::OpenArguments;
use super::series::precision_of;
use super::translator::{SeriesVariable, Translator};
use super::types::Type;
use super::unsupported;
use crate::export::program::{self, Definition, Expression, Link, Mark, Relation, number};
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
            Body::Rules(rules) => this.by_rules(id, rules, types),
        })
    }

    fn by_rules(
        &mut self,
        id: FunctionId,
        rules: &[Rule],
        types: Vec<Type>,
    ) -> Result<Vec<Definition>> {
        let function = &self.statement.functions[id];
        let (parameters, arguments) = self.parameters(rules, types);
        let takes_primes = self.functions[id].takes_primes;
        self.frame.prime = parameters.first().cloned().filter(|_| takes_primes);
        self.frame.caller = if let [n] = &parameters[..] { Some((id, n.clone())) } else { None };
        self.self_calls.clear();
        let open = OpenArguments::new(&parameters, &arguments, takes_primes);
        let Code { expression: value, of, .. } =
            self.cases(function, &arguments, open, self.main() == Some(id))?;
        if function.is_recursive && of.is_real() {
            return Err(unsupported("a recursion on real numbers"));
        }
        self.functions[id].result.get_or_insert_with(|| of.clone()).widen(&of);
        let is_kept = function.is_memoized
            && function.is_recursive
            && !matches!(self.statement.kind, Kind::Greedy(_))
            && !of.is_series
            && arguments.iter().all(|argument| !argument.of.is_series)
            && !self.is_short_chain(id, &value);
        if is_kept
            && let [n] = &parameters[..]
            && let Some(table) = self.tabulated(id, n, &value)
        {
            return Ok(table.into());
        }
        let memo = is_kept.then(|| self.memo(id, &parameters, &value));
        let body = if is_kept { value.into() } else { self.body_of(value) };
        let name = self.functions[id].name.clone();
        Ok(vec![Definition::Function(program::Function { name, parameters, body, memo })])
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
                let (power, precision) = (Ratio::ONE, precision_of(program::name(&name)));
                self.frame.series =
                    Some(SeriesVariable { slot, name: name.clone(), power, precision });
            }
            (name.clone(), Code::variable(&name, of))
        };
        types.into_iter().enumerate().map(bind).collect()
    }

    /// The value of the first rule that fits. That of the main function `is_whole`.
    fn cases(
        &mut self,
        function: &Function,
        parameters: &[Code],
        mut open: Option<OpenArguments>,
        is_whole: bool,
    ) -> Result<Code> {
        let rules = function.rules();
        let (mut cases, mut result) = (Vec::new(), None::<Type>);
        for rule in rules {
            let (tests, value) =
                self.scoped(|this| this.case(function, rule, parameters, open.as_mut()))?;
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
        open: Option<&mut OpenArguments>,
    ) -> Result<(Vec<Expression>, Code)> {
        let mut parameters = parameters.to_vec();
        let is_bare = rule.guard.is_none() && !matches!(rule.values[0].node, Node::If(..));
        if let [only] = &mut parameters[..]
            && is_bare
        {
            only.of.least = only.of.least.max(function.lowest);
        }
        let mut tests = self.matched(rule, &parameters)?;
        tests.extend(rule.guard.as_ref().map(|guard| self.condition(guard)).transpose()?);
        if let Some(open) = open {
            let leasts;
            (tests, leasts) = open.take(tests, parameters[0].of.least);
            parameters
                .iter_mut()
                .zip(leasts)
                .for_each(|(it, least)| it.of.least = it.of.least.max(least));
            self.matched(rule, &parameters)?;
        } else if !matches!(self.statement.kind, Kind::Triangle { .. }) {
            // Outside a triangle, its guard is what makes T(n, k) be 0.
            tests = Expression::conjuncts(tests);
            tests.retain(|test| !self.always_holds(test));
        }
        if let Some((slot, least)) = rule.guard.as_ref().and_then(Condition::lower_bound) {
            let of = &mut self.frame.slots[slot].of;
            of.least = of.least.max(Some(least));
        }
        // A pattern such as a(n+1) leaves no slot that is the parameter itself.
        for (Code { expression, of, .. }, pattern) in parameters.into_iter().zip(&rule.patterns) {
            if let (Expression::Name(name), Some(least), Pattern::Linear { .. }) =
                (expression, of.least, pattern)
            {
                self.frame
                    .loops
                    .push((name, Expression::range(number(least), Expression::Infinity)));
            }
        }
        // The other values are only checks on the first.
        Ok((tests, self.number(&rule.values[0])?))
    }

    /// Binds the variables of the rule's patterns, and gives the tests that the patterns make.
    fn matched(&mut self, rule: &Rule, parameters: &[Code]) -> Result<Vec<Expression>> {
        let mut tests = Vec::new();
        for (pattern, parameter) in rule.patterns.iter().zip(parameters.iter().cloned()) {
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
                        let least = solved.of.least.filter(|_| scale.sign().is_gt());
                        let least = least
                            .and_then(|it| Ratio::new(&it.into(), scale).ok()?.ceiling().small());
                        tests.push(divides(Code::integer(scale.clone()), solved.clone()));
                        let quotient = solved.expression / number(scale.clone());
                        solved = Code::new(quotient.marked(Mark::Whole), Type::integer_from(least));
                    }
                    self.set(variable.slot, solved);
                }
            }
        }
        Ok(tests)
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
