//! The names of the prelude. A constant or an abbreviation is written out where it is used. Any
//! other entry becomes a helper that the statement does not show, so nothing after the binder needs
//! to know of the prelude.

use std::cmp::Ordering;
use std::mem::{replace, take};

use arith::error::{Result, Span};

use super::Binder;
use crate::library::{Entry, EntryKind, lists_named, words_of};
use crate::notation::ast::{self, Definition, ExprKind, Guard};
use crate::notation::template;
use crate::statement::{Callee, Condition, Expr, FunctionId, Node};

/// The arguments of the abbreviation that is being written out, by the names of its parameters.
pub(super) type Arguments = Vec<(&'static str, Expr)>;

impl Binder<'_> {
    pub(super) fn prelude_value(
        &mut self,
        entry: &'static Entry,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Result<Node> {
        let value = meaning(entry, span)?;
        if !is_abbreviation(entry, &value) {
            return self.prelude_call(entry, arguments, span);
        }
        let arguments = self.numbers(&with_defaults(entry, arguments, span))?;
        let arguments = entry.wording.parameter_names().zip(arguments).collect();
        self.in_prelude(arguments, self.scope.len(), |binder| binder.node(&value))
    }

    /// The helper of a property is 1 where that holds, and otherwise 0.
    pub(super) fn prelude_property(
        &mut self,
        entry: &'static Entry,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Result<Condition> {
        let call = self.expr(span, |binder| binder.prelude_call(entry, arguments, span))?;
        let one = self.number(&ast::Expr::number(1, span))?;
        Ok(Condition::Compare(Ordering::Equal, Box::new([call, one])))
    }

    /// What a parameter of the abbreviation that is being written out stands for.
    pub(super) fn prelude_argument(&mut self, syntax: &ast::Expr) -> Option<Expr> {
        let mut arguments = self.prelude.iter().flatten();
        let argument = arguments.find(|(name, _)| syntax.name() == Some(name))?.1.clone();
        self.uses = self.uses.with(argument.uses);
        Some(argument)
    }

    pub(super) fn prelude_call(
        &mut self,
        entry: &'static Entry,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Result<Node> {
        let known = self.functions.iter().position(|function| function.entry == Some(entry));
        let function = known.map_or_else(|| self.prelude_helper(entry), Ok)?;
        // Only a recursion keeps its values, and then any of them may be wanted again.
        let is_recursive = self.functions[function].body.is_none();
        self.note_call(function, (!is_recursive).then_some(&[]));
        let arguments = self.arguments_of(function, &with_defaults(entry, arguments, span))?;
        Ok(Node::Call(Callee::Function(function), arguments))
    }

    /// Its rule stands nowhere in the user's text, so an error in it is blamed on the call.
    fn prelude_helper(&mut self, entry: &'static Entry) -> Result<FunctionId> {
        let (span, name) = (Span::NOWHERE, entry.wording.name());
        let name = match entry.kind {
            EntryKind::Property => format!("is_{}", words_of(name).join("_")),
            EntryKind::Constant | EntryKind::Function | EntryKind::List => name.to_owned(),
        };
        let parameters = entry.wording.parameter_names().map(|name| ast::Expr::named(name, span));
        let left = ast::Expr::call(&name, Vec::from_iter(parameters));
        let function = self.push_function(&name, left.arguments().len(), span);
        self.functions[function].entry = Some(entry);
        let rule = Definition::plain(left, meaning(entry, span)?);
        self.functions[function].definitions = vec![Definition { guards: domain(entry)?, ..rule }];
        let (current, index_slot, uses) = (self.current, self.index_slot, self.uses);
        self.in_prelude(Vec::new(), 0, |binder| binder.bind_function(function))?;
        (self.current, self.index_slot, self.uses) = (current, index_slot, uses);
        Ok(function)
    }

    /// Hides the user's variables and helpers from `bind`, and its conventions from the user. So
    /// many slots stay in use.
    fn in_prelude<T>(
        &mut self,
        arguments: Arguments,
        slots: usize,
        bind: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let prelude = self.prelude.replace(arguments);
        let scope = replace(&mut self.scope, vec![(String::new(), 0); slots]);
        let (series_variable, conventions) =
            (self.series_variable.take(), take(&mut self.conventions));
        let bound = bind(self);
        (self.prelude, self.scope) = (prelude, scope);
        (self.series_variable, self.conventions) = (series_variable, conventions);
        bound
    }
}

fn meaning(entry: &Entry, span: Span) -> Result<ast::Expr> {
    let text = entry.meaning;
    match entry.kind {
        EntryKind::Constant | EntryKind::Function | EntryKind::List => {
            template(&format!("({text})"), span)
        }
        EntryKind::Property => {
            let n = entry.wording.parameter_names().next().unwrap_or_default();
            template(&format!("[{n} is an integer and ({text})]"), span)
        }
    }
}

fn domain(entry: &Entry) -> Result<Vec<Guard>> {
    let Some(text) = entry.domain else { return Ok(Vec::new()) };
    let test = template(&format!("[{text}]"), Span::NOWHERE)?;
    Ok(Vec::from_iter(test.claims().next().cloned().map(Guard::case)))
}

/// Whether it can be written out in place. Each argument must then be computed once, and no
/// variable of the entry may take a slot that an argument uses.
fn is_abbreviation(entry: &Entry, value: &ast::Expr) -> bool {
    let is_used_once = |name| value.exprs().filter(|part| part.name() == Some(name)).count() == 1;
    let has_variable = |part: &ast::Expr| {
        matches!(part.kind(), ExprKind::Coefficient { .. } | ExprKind::Analytic { .. })
    };
    // A fold of a list has a variable too.
    let is_of_list = |part: &ast::Expr| {
        part.list().is_some() || part.callee().is_some_and(|name| !lists_named(name).is_empty())
    };
    let is_arithmetic = value.claims().next().is_none() && !value.exprs().any(has_variable);
    entry.kind == EntryKind::Constant
        || is_arithmetic
            && entry.domain.is_none()
            && !entry.wording.takes_list()
            && value.exprs().all(|part| !is_of_list(part))
            && entry.wording.parameter_names().all(is_used_once)
}

fn with_defaults(entry: &Entry, given: &[ast::Expr], span: Span) -> Vec<ast::Expr> {
    let defaults = (given.len()..).map_while(|position| entry.wording.default(position));
    given.iter().cloned().chain(defaults.map(|value| ast::Expr::number(value, span))).collect()
}
