//! Gathers definitions into functions, and orders the rules of each.

use std::cmp::Reverse;

use arith::error::{Result, Span};
use arith::num::Int;
use terms::text::quoted;

use super::binder::{Binder, Declared};
use super::linear::{Linear, solve_for_latest};
use super::names::is_constant;
use super::{Body, Function, FunctionId, Node, Pattern, Rule};
use crate::notation::{Definition, Expr as Syntax, Form, Guard, Relation};

/// The furthest that a call may look from its caller for the statement to look only nearby.
const NEARBY: u64 = 100;

impl Binder<'_> {
    pub(super) fn function(&self, name: &str, arity: usize) -> Option<FunctionId> {
        self.functions.iter().position(|f| {
            f.name == name && f.arity == arity && (f.implied.is_none() || f.is_equation)
        })
    }

    pub(super) fn helper_value(&self, name: &str) -> Option<FunctionId> {
        self.functions.iter().position(|f| f.name == name && f.implied.is_some())
    }

    /// With no `arguments`, any of its values may be wanted.
    pub(super) fn note_call(&mut self, callee: FunctionId, arguments: Option<&[Syntax]>) {
        self.looks_only_nearby &= match arguments {
            Some([]) => true,
            Some([index])
                if let Some(Linear { name: Some(name), scale, shift }) = Linear::of(index) =>
            {
                let is_near = scale.word() == Some(1)
                    && shift.word().is_some_and(|shift| shift.unsigned_abs() <= NEARBY);
                is_near
                    && self
                        .variable(name)
                        .is_some_and(|variable| Some(variable.slot) == self.index_slot)
            }
            _ => false,
        };
        self.functions[callee].is_called = true;
        self.works_hard();
        self.current.into_iter().for_each(|caller| self.functions[caller].calls.push(callee));
    }

    pub(super) fn declare_function(&mut self, name: &str, arity: usize, span: Span) -> FunctionId {
        self.function(name, arity).unwrap_or_else(|| self.push_function(name, arity, span))
    }

    fn push_function(&mut self, name: &str, arity: usize, span: Span) -> FunctionId {
        self.functions.push(Declared {
            name: name.into(),
            arity,
            implied: None,
            definitions: Vec::new(),
            is_equation: false,
            is_costly: false,
            body: None,
            span,
            is_called: false,
            calls: Vec::new(),
        });
        self.functions.len() - 1
    }

    /// A name that no function has.
    pub(super) fn fresh_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem}{number}"));
        names
            .find(|name| self.functions.iter().all(|function| function.name != *name))
            .unwrap_or_default()
    }

    /// Makes the names known. Their rules are bound later, so that they can call each other.
    pub(super) fn declare_all(&mut self, definitions: &[Definition]) -> Result<()> {
        for definition in definitions {
            let mut definition = definition.clone();
            if definition.left.name().or(definition.left.callee()).is_none() {
                let solved = solve_for_latest(&definition.left, &definition.values[0], "a")
                    .filter(|_| definition.values.len() == 1);
                let (left, value) = solved.ok_or_else(|| {
                    definition
                        .left
                        .span
                        .error("this equation cannot be solved for its latest term")
                        .with_help("write it as a(n) = ...")
                })?;
                (definition.left, definition.values) = (left, vec![value]);
            }
            if let [range] = &definition.left.parts[..]
                && range.form == Form::Range
            {
                let n = Syntax::named("n", range.span);
                let condition = n.clone().related(Relation::In, range.clone());
                definition.left = definition.left.with_part(0, n);
                definition.guards.push(Guard { condition, is_case: true, stands_alone: false });
            }
            let left = &definition.left;
            let function = match (left.name(), left.callee()) {
                (Some(name), _) => self
                    .helper_value(name)
                    .unwrap_or_else(|| self.push_function(name, 0, left.span)),
                (_, Some(name)) if self.reference(name).is_none() => {
                    self.declare_function(name, left.parts.len(), left.span)
                }
                _ => {
                    return Err(left
                        .span
                        .error("an A-number cannot be defined here")
                        .with_help("call the sequence a(n)"));
                }
            };
            self.functions[function].implied = left.name().map(|_| Vec::new());
            self.functions[function].definitions.push(definition);
        }
        self.find_implied_arguments();
        Ok(())
    }

    fn find_implied_arguments(&mut self) {
        for function in 0..self.functions.len() {
            if self.functions[function].implied.is_none() {
                continue;
            }
            let definitions = self.functions[function].definitions.iter();
            let names = self.variables_of(definitions.flat_map(|definition| &definition.values));
            let declared = &mut self.functions[function];
            (declared.arity, declared.implied) = (names.len(), Some(names));
        }
    }

    /// The names in these that are neither helpers nor constants, and those in the helpers used.
    pub(super) fn variables_of<'s>(
        &'s self,
        roots: impl IntoIterator<Item = &'s Syntax>,
    ) -> Vec<String> {
        let mut names = Vec::from_iter(roots.into_iter().flat_map(Syntax::free_names));
        let (mut variables, mut next) = (Vec::new(), 0);
        while let Some(&name) = names.get(next) {
            match self.helper_value(name) {
                _ if names[..next].contains(&name) => {}
                Some(helper) => names.extend(
                    self.functions[helper]
                        .definitions
                        .iter()
                        .flat_map(|d| &d.values)
                        .flat_map(Syntax::free_names),
                ),
                None if is_constant(name) || self.reference(name).is_some() || name == "Z" => {}
                None => variables.push(name.to_owned()),
            }
            next += 1;
        }
        variables
    }

    /// Binds every function that has no body yet.
    pub(super) fn bind_functions(&mut self) -> Result<()> {
        for function in 0..self.functions.len() {
            if self.functions[function].body.is_some() {
                continue;
            }
            self.current = Some(function);
            let definitions = self.functions[function].definitions.clone();
            let rules = definitions
                .iter()
                .map(|definition| self.scoped(|binder| binder.rule(function, definition)));
            self.functions[function].body =
                Some(Body::Rules(ordered(rules.collect::<Result<_>>()?, &definitions)?));
        }
        self.current = None;
        Ok(())
    }

    fn rule(&mut self, function: FunctionId, definition: &Definition) -> Result<Rule> {
        let span = definition.left.span;
        let arguments = match &self.functions[function].implied {
            Some(names) => names.iter().map(|name| Syntax::named(name, span)).collect(),
            None => definition.left.parts.to_vec(),
        };
        let mut patterns = Vec::new();
        for argument in &arguments {
            let name = argument
                .name()
                .filter(|name| !self.in_scope(name) && self.helper_value(name).is_none());
            let variable = self.declare(name.unwrap_or_default());
            patterns.push(name.map(|_| Pattern::Any(variable)));
        }
        let patterns = patterns
            .into_iter()
            .zip(&arguments)
            .map(|(plain, argument)| plain.map_or_else(|| self.pattern(argument), Ok));
        let patterns: Vec<_> = patterns.collect::<Result<_>>()?;
        self.index_slot = match &patterns[..] {
            [Pattern::Any(variable) | Pattern::Linear { variable, scale: Int::Word(1), .. }] => {
                Some(variable.slot)
            }
            _ => None,
        };
        let guard = self.guard(definition.guards.iter().map(|guard| &guard.condition))?;
        Ok(Rule { patterns, guard, values: self.numbers(&definition.values)? })
    }

    fn pattern(&mut self, argument: &Syntax) -> Result<Pattern> {
        if self.variables_of([argument]).iter().all(|name| self.in_scope(name))
            && argument.free_names().iter().all(|&name| name != "e" || self.in_scope(name))
        {
            return self.number(argument).map(Pattern::Equal);
        }
        match Linear::of(argument) {
            Some(Linear { name: Some(name), ref scale, ref shift })
                if let (Some(scale), Some(shift)) = (scale.integer(), shift.integer())
                    && !scale.is(0) =>
            {
                Ok(Pattern::Linear {
                    variable: self.declare(name),
                    scale: scale.clone(),
                    shift: shift.clone(),
                })
            }
            _ => Err(argument
                .span
                .error("a rule cannot have this argument")
                .with_help("it may have one like n, n+1, 2*n+1 or 5")),
        }
    }

    pub(super) fn into_functions(self) -> Result<Vec<Function>> {
        let is_recursive = Vec::from_iter(
            (0..self.functions.len()).map(|function| self.reaches(function, function)),
        );
        let finish = |(id, declared): (FunctionId, Declared)| {
            let Declared { name, arity, is_called, is_costly, body, span, definitions, .. } =
                declared;
            let is_sequence = self.main == Some(id);
            if !is_called && !is_sequence {
                return Err(span.error(format!("{} is defined but never used", quoted(&name))));
            }
            let given = definitions
                .iter()
                .filter_map(|definition| definition.left.parts.first()?.literal()?.word());
            let has_cases =
                || definitions.iter().any(|d| !d.guards.is_empty() || d.values[0].form == Form::If);
            let lowest = match is_sequence {
                true => given.chain([self.choices.offset]).min(),
                false => given.min().filter(|_| is_recursive[id] && !has_cases()),
            };
            let body = body.unwrap_or(Body::Rules(Vec::new()));
            let is_memoized = is_called && (is_costly || arity == 0);
            Ok(Function {
                is_recursive: is_recursive[id],
                name,
                arity,
                body,
                is_sequence,
                lowest: lowest.filter(|_| arity == 1),
                is_memoized,
            })
        };
        self.functions.into_iter().enumerate().map(finish).collect()
    }

    fn reaches(&self, from: FunctionId, to: FunctionId) -> bool {
        let (mut seen, mut pending) = (vec![false; self.functions.len()], vec![from]);
        while let Some(caller) = pending.pop() {
            let callees = self.functions[caller].calls.iter();
            pending.extend(callees.filter(|&&callee| !std::mem::replace(&mut seen[callee], true)));
        }
        seen[to]
    }
}

/// The more special first. Rules with the same left side and no guard are one rule.
fn ordered(rules: Vec<Rule>, definitions: &[Definition]) -> Result<Vec<Rule>> {
    let shape = |definition: &Definition| {
        Vec::from_iter(definition.left.nodes().map(|node| node.form.clone()))
    };
    let mut merged: Vec<(Vec<Form>, Rule)> = Vec::new();
    for (rule, shape) in rules.into_iter().zip(definitions.iter().map(shape)) {
        match merged
            .iter_mut()
            .find(|(known, twin)| *known == shape && twin.guard.is_none() && rule.guard.is_none())
        {
            Some((_, twin)) => twin.values.extend(rule.values),
            None => merged.push((shape, rule)),
        }
    }
    let mut rules = Vec::from_iter(merged.into_iter().map(|(_, rule)| rule));
    rules.sort_by_key(|rule| {
        let count = |has: fn(&Pattern) -> bool| rule.patterns.iter().filter(|pattern| has(pattern)).count();
        let equal = count(|pattern| matches!(pattern, Pattern::Equal(_)));
        let is_outright = count(|pattern| matches!(pattern, Pattern::Equal(value) if matches!(value.node, Node::Number(_)))) == rule.patterns.len();
        let scaled = count(|pattern| matches!(pattern, Pattern::Linear { scale, .. } if !scale.is(1)));
        Reverse((is_outright, equal, scaled, rule.guard.is_some()))
    });
    let is_general = |pattern: &Pattern| {
        matches!(pattern, Pattern::Any(_) | Pattern::Linear { scale: Int::Word(1), .. })
    };
    let mut for_all =
        rules.iter().filter(|rule| rule.guard.is_none() && rule.patterns.iter().all(is_general));
    match for_all.nth(1) {
        Some(hidden) => Err(hidden.values[0]
            .span
            .error("this rule never applies, because another fits every argument")),
        None => Ok(rules),
    }
}
