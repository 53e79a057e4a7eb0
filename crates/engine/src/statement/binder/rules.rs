//! Binds the rules of each function, and puts them in the order in which they are tried.

use std::cmp::Reverse;

use arith::error::Result;
use arith::num::Int;

use super::Binder;
use super::linear::Linear;
use crate::notation::ast::{self, Definition};
use crate::statement::{Body, FunctionId, Node, Pattern, Rule};

impl Binder<'_> {
    /// Binds every function that has no body yet.
    pub(super) fn bind_functions(&mut self) -> Result<()> {
        for function in 0..self.functions.len() {
            if self.functions[function].body.is_none() {
                self.bind_function(function)?;
            }
        }
        self.current = None;
        Ok(())
    }

    pub(super) fn bind_function(&mut self, function: FunctionId) -> Result<()> {
        self.current = Some(function);
        let definitions = self.functions[function].definitions.clone();
        let rules =
            definitions.iter().map(|rule| self.scoped(|binder| binder.rule(function, rule)));
        let rules = ordered(rules.collect::<Result<_>>()?, &definitions)?;
        self.functions[function].body = Some(Body::Rules(rules));
        Ok(())
    }

    fn rule(&mut self, function: FunctionId, definition: &Definition) -> Result<Rule> {
        let span = definition.left.span;
        let arguments = match &self.functions[function].implied {
            Some(names) => names.iter().map(|name| ast::Expr::named(name, span)).collect(),
            None => definition.left.arguments().to_vec(),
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
            [Pattern::Any(variable) | Pattern::Linear { variable, scale: Int::Small(1), .. }] => {
                Some(variable.slot)
            }
            _ => None,
        };
        let guard = self.guard(definition.guards.iter().map(|guard| &guard.condition))?;
        Ok(Rule { patterns, guard, values: self.numbers(&definition.values)? })
    }

    fn pattern(&mut self, argument: &ast::Expr) -> Result<Pattern> {
        if self.variables_of([argument]).iter().all(|name| self.in_scope(name))
            && argument.free_names().iter().all(|&name| name != "e" || self.in_scope(name))
        {
            return self.number(argument).map(Pattern::Equal);
        }
        match Linear::of(argument) {
            Some(Linear { name: Some(name), ref slope, ref intercept })
                if let (Some(scale), Some(shift)) = (slope.integer(), intercept.integer())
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
}

/// The more special first. Rules with the same left side and no guard are one rule.
fn ordered(rules: Vec<Rule>, definitions: &[Definition]) -> Result<Vec<Rule>> {
    let mut merged: Vec<(&ast::Expr, Rule)> = Vec::new();
    for (rule, Definition { left, .. }) in rules.into_iter().zip(definitions) {
        match merged
            .iter_mut()
            .find(|(known, twin)| *known == left && twin.guard.is_none() && rule.guard.is_none())
        {
            Some((_, twin)) => twin.values.extend(rule.values),
            None => merged.push((left, rule)),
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
        matches!(pattern, Pattern::Any(_) | Pattern::Linear { scale: Int::Small(1), .. })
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
