//! Binds the rules of each function, and puts them in the order in which they are tried.

use std::cmp::Reverse;

use arith::error::Result;
use arith::num::Int;

use super::Binder;
use super::linear::Linear;
use crate::library::depth_of_parameter;
use crate::notation::ast::{self, Definition};
use crate::statement::{Body, Expr, FunctionId, Node, Pattern, Rule};

impl Binder<'_> {
    /// Binds every function that has no body yet.
    pub(super) fn bind_functions(&mut self) -> Result<()> {
        // Binding one may declare more.
        let mut function = 0;
        while function < self.functions.len() {
            if self.functions[function].body.is_none() {
                self.bind_function(function)?;
            }
            function += 1;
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
            let depth =
                name.map_or(0, |name| self.depth_of_parameter(function, &definition.left, name));
            let variable = self.declare_of_depth(name.unwrap_or_default(), depth);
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
        let depth = match self.functions[function].entry {
            Some(entry) => entry.depth,
            None if self.main == Some(function) => 0,
            None => self.depths.of_result(&definition.left),
        };
        self.functions[function].gives_lists = depth > 0;
        let values = definition.values.iter().map(|value| self.of_depth(value, depth));
        Ok(Rule { patterns, guard, values: values.collect::<Result<_>>()? })
    }

    fn depth_of_parameter(&self, function: FunctionId, left: &ast::Expr, name: &str) -> usize {
        match self.functions[function].entry {
            Some(_) => depth_of_parameter(name),
            None => self.depths.of_parameter(left, name),
        }
    }

    /// The arguments of a call, each as the function takes it.
    pub(super) fn arguments_of(
        &mut self,
        function: FunctionId,
        arguments: &[ast::Expr],
    ) -> Result<Vec<Expr>> {
        let declared = &self.functions[function];
        let depth_at = |position: usize| {
            let depths = declared.definitions.iter().map(|Definition { left, .. }| {
                let name = match &declared.implied {
                    Some(names) => names.get(position).map(String::as_str),
                    None => left.arguments().get(position).and_then(ast::Expr::name),
                };
                name.map_or(0, |name| self.depth_of_parameter(function, left, name))
            });
            depths.max().unwrap_or(0)
        };
        let depths = Vec::from_iter((0..arguments.len()).map(depth_at));
        arguments
            .iter()
            .zip(depths)
            .map(|(argument, depth)| self.of_depth(argument, depth))
            .collect()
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
