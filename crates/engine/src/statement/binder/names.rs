//! What a name means: a variable, else a helper, else an A-number, else something built in.

use arith::error::{Result, Span};
use terms::sequence::{Direction, Layout, Shape};
use terms::text::{counted, quoted};

use super::Binder;
use crate::library::{constant_named, functions_named};
use crate::notation::Syntax;
use crate::notation::ast::{self, Part};
use crate::notation::{is_oeis_id, offsets};
use crate::statement::{Callee, FunctionId, Node};

pub(super) fn is_infinity(name: &str) -> bool {
    ["oo", "inf", "infinity"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The names that are never taken for a variable unless a range says so. `i` is more often one.
pub(super) fn is_constant(name: &str) -> bool {
    is_infinity(name) || name != "i" && constant_named(name).is_some() || name.starts_with("theta_")
}

/// The A-numbers that a statement mentions, each once.
pub fn references_in(syntax: &Syntax) -> Vec<(String, Span)> {
    let mut found: Vec<(String, Span)> = Vec::new();
    let own = syntax.roots().into_iter().flat_map(Part::exprs).filter_map(|node| {
        Some((node.name().or(node.callee()).filter(|name| is_oeis_id(name))?.to_owned(), node.span))
    });
    for (name, span) in
        own.chain(syntax.sequences.iter().flat_map(|(_, inner)| references_in(inner)))
    {
        if found.iter().all(|(known, _)| *known != name) {
            found.push((name, span));
        }
    }
    found
}

impl Binder<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span) -> Result<Node> {
        if let Some(variable) = self.variable(name) {
            return Ok(Node::Variable(variable));
        }
        if let Some(function) = self.helper_value(name) {
            let arguments = self.functions[function]
                .implied
                .iter()
                .flatten()
                .map(|name| ast::Expr::named(name, span));
            return self.call_function(function, &Vec::from_iter(arguments));
        }
        if let Some(constant) = constant_named(name) {
            return self.builtin_constant(constant, name, span);
        }
        if let Some(variable) = &self.series_variable
            && (name.starts_with("theta_") || name.starts_with("E_"))
        {
            return self.call(name, &[ast::Expr::named(variable, span)], span);
        }
        if let Some(reference) = self.reference(name)
            && self.is_termwise()
        {
            if self.references[reference].sequence.shape().offset < self.choices.offset
                && (self.current == self.main || self.is_worded)
            {
                let error = span.error(format!(
                    "{name} starts below the offset, so it is not clear which term is meant"
                ));
                return Err(error.with_help(format!("write it like {name}(n)")));
            }
            let [sequence, n] = [name, "n"].map(|name| ast::Expr::named(name, span));
            return self.node(&offsets::term_in_line(sequence, n));
        }
        if let Some(letters) = self.run_of_letters(name, span) {
            return self.node(&ast::Expr::product(letters));
        }
        let is_function = self.reference(name).is_some()
            || !functions_named(name).is_empty() && name.len() > 1
            || self.helpers().any(|(_, helper)| helper.name == name);
        Err(match name {
            _ if is_function => span
                .unread(format!("{} needs an argument", quoted(name)))
                .with_help(format!("write it like {name}(n)")),
            _ if name.len() == 1 => span
                .error(format!("`{name}` is not defined"))
                .with_help(format!("give it a range, or add `where {name} = ...`")),
            // The word may have begun a phrase that went wrong further on.
            _ if let Some(error) = self.dead_ends.starting_at(span.start) => error,
            _ => span.unread(format!("the word {} is not understood", quoted(name))),
        })
    }

    /// Whether the current rule is for the n-th term, so that a sequence may stand for one of its own.
    fn is_termwise(&self) -> bool {
        let is_at_n = |rule: &ast::Definition| {
            rule.left
                .argument()
                .is_some_and(|index| index.name() == Some("n") || index.literal().is_some())
        };
        let is_terms = |&function: &FunctionId| {
            self.main == Some(function) || self.sources.contains(&function)
        };
        let current = self.current.filter(is_terms).map(|function| &self.functions[function]);
        self.in_scope("n")
            && current.is_some_and(|function| function.definitions.iter().all(is_at_n))
    }

    /// `xy` as x and y, if those are variables and `xy` is nothing.
    pub(super) fn run_of_letters(&self, name: &str, span: Span) -> Option<Vec<ast::Expr>> {
        let letters = Vec::from_iter(name.chars().map(String::from));
        let is_run =
            (2..=3).contains(&letters.len()) && letters.iter().all(|letter| self.in_scope(letter));
        (is_run && !self.in_scope(name) && self.helper_value(name).is_none())
            .then(|| letters.iter().map(|letter| ast::Expr::named(letter, span)).collect())
    }

    pub(super) fn reference(&self, name: &str) -> Option<usize> {
        self.references.iter().position(|reference| reference.name == name)
    }

    /// The same, with numbers for the offsets that a phrase left open.
    pub(super) fn with_offsets(&self, syntax: &ast::Expr) -> ast::Expr {
        let shape_of = |name: &str| Some(self.references[self.reference(name)?].sequence.shape());
        syntax.rewritten(&mut |part| offsets::settled(part, self.choices.offset, &shape_of))
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[ast::Expr], span: Span) -> Result<Node> {
        if name.contains(' ') {
            let settled = self.with_offsets(&ast::Expr::call(name, arguments).spanning(span));
            if settled.callee() != Some(name) {
                return self.node(&settled);
            }
        }
        if let Some(function) = self.function(name, arguments.len()) {
            return self.call_function(function, arguments);
        }
        if let Some(reference) = self.reference(name) {
            if let [x] = arguments
                && self.is_series(x)
            {
                if self.has_exponential_head {
                    let error =
                        span.error(format!("this may be the g.f. of {name}, or its e.g.f."));
                    return Err(error.with_help(format!(
                        "write it like B(x), where B(x) is the e.g.f. of {name}"
                    )));
                }
                self.assume(format!("{name} of a series is its ordinary generating function"));
                let series = self.generating_function(&ast::Expr::named(name, span), x, false)?;
                return self.node(&series);
            }
            let most = if self.references[reference].sequence.shape().has_rows() { 2 } else { 1 };
            if arguments.len() > most {
                return Err(span
                    .error(format!("{name} takes at most {}", counted(most as u64, "argument"))));
            }
            if arguments.len() == 2 {
                self.note_layout(name, &self.references[reference].sequence.shape());
            }
            self.note_cost();
            return Ok(Node::Call(Callee::Reference(reference), self.numbers(arguments)?));
        }
        if let Some(written) = self.written_out(name, arguments, span)? {
            return self.node(&written);
        }
        // These calls are other ways to write an operator.
        match (&*name.to_lowercase(), arguments) {
            ("mod", [value, modulus]) => Ok(Node::Mod(self.pair(value, modulus)?)),
            (name, [list]) if let Some(node) = self.of_list(name, list)? => Ok(node),
            _ => self.builtin_call(name, arguments, span),
        }
    }

    /// Whether it has the variable of the series, and not a parameter or an index with that letter.
    fn is_series(&self, value: &ast::Expr) -> bool {
        let Some(name) = self.series_variable.as_ref().filter(|it| value.mentions(it)) else {
            return false;
        };
        let helper = self.current.map(|it| &self.functions[it]).filter(|it| !it.is_equation);
        let mut slots = (0..self.scope.len()).filter(|&slot| self.scope[slot].0 == *name);
        matches!((slots.next(), slots.next()), (Some(slot), None) if helper.is_none_or(|it| slot >= it.arity))
    }

    /// An entry lists its cells in one row, and does not say which cell each is.
    fn note_layout(&mut self, name: &str, shape: &Shape) {
        let ([n, _], Ok(k)) = (shape.corner, shape.first_column(0)) else { return };
        let layout = match shape.layout {
            Layout::Triangle => "a triangle",
            Layout::Antidiagonals(Direction::Ascending) => "an array by ascending antidiagonals",
            Layout::Antidiagonals(Direction::Descending) => "an array by descending antidiagonals",
            Layout::HalfTriangle | Layout::Irregular(_) => "an irregular triangle",
            Layout::List => return,
        };
        self.assume(format!("{name} is {layout} that starts with {name}({n},{k})"));
    }

    fn call_function(&mut self, function: FunctionId, arguments: &[ast::Expr]) -> Result<Node> {
        self.note_call(function, Some(arguments));
        match (self.functions[function].is_equation, arguments) {
            (true, [argument]) => {
                Ok(Node::Solution { function, derivatives: 0, argument: self.boxed(argument)? })
            }
            _ => {
                Ok(Node::Call(Callee::Function(function), self.arguments_of(function, arguments)?))
            }
        }
    }
}
