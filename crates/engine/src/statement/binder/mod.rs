//! Turns a syntax tree into a `Statement`: gives each name its meaning and each variable its slot,
//! and applies the conventions of the OEIS where the text leaves something open.
//!
//! `kinds` is the way in. It declares all `functions` first, so that they can call each other, and
//! then binds their `rules`. Within a rule, `numbers`, `lists` and `conditions` follow the syntax tree,
//! `domain` makes loops of ranges, and `names` looks up each name, at last among the `builtins` and
//! in the `prelude`. This file has their shared state.

mod blocks;
mod bounds;
mod builtins;
mod conditions;
mod constraints;
mod derived;
mod domain;
mod exact_sums;
mod first_values;
mod functions;
mod generating;
mod kinds;
mod linear;
mod lists;
mod names;
mod numbers;
mod prelude;
mod prime_letters;
mod rules;
#[cfg(test)]
mod tests;

use arith::error::{Result, Span};

pub use names::references_in;

use super::print::{Heading, Printer};
use super::{Body, Choices, Expr, FunctionId, Node, Reference, Slots, Statement, Variable};
use crate::library::Entry;
use crate::notation::ast::{Definition, Head, Syntax};
use crate::notation::{DeadEnds, Depths, NodeCount, with_stack};

impl Statement {
    /// `references` are the sequences that [`references_in`] names.
    pub fn bind(syntax: &Syntax, references: &[Reference], choices: Choices) -> Result<Self> {
        let mut binder = Binder::new(references, &syntax.dead_ends, choices);
        (binder.depths, binder.is_worded) = (Depths::of(syntax), syntax.is_worded);
        syntax.conventions.iter().for_each(|&convention| binder.assume(convention));
        for gloss in &syntax.glosses {
            binder.assume(format!("{} is only a remark", terms::text::quoted(gloss)));
        }
        let kind = binder.kind(syntax)?;
        Ok(Self {
            offset: binder.choices.offset,
            kind,
            references: references.to_vec(),
            stated_offset: binder.stated_offset,
            is_conjecture: syntax.is_conjecture,
            is_multiplicative: matches!(
                syntax.head,
                Head::Multiplicative { is_additive: false, .. }
            ),
            has_imaginary_constant: binder.has_imaginary_constant,
            looks_only_nearby: binder.looks_only_nearby,
            conventions: std::mem::take(&mut binder.conventions),
            functions: binder.into_functions()?,
        })
    }
}

struct Binder<'a> {
    references: &'a [Reference],
    dead_ends: &'a DeadEnds,
    choices: Choices,
    functions: Vec<Declared>,
    /// The function whose rule is being bound.
    current: Option<FunctionId>,
    /// The function that is the sequence.
    main: Option<FunctionId>,
    /// The formulas that a derived sequence is made from.
    sources: Vec<FunctionId>,
    /// The variable of the series being bound.
    series_variable: Option<String>,
    /// Whether the statement says that it gives an e.g.f.
    has_exponential_head: bool,
    /// Whether the statement gives the digits or the continued fraction of a constant.
    is_in_constant: bool,
    has_imaginary_constant: bool,
    /// See [`Syntax::is_worded`].
    is_worded: bool,
    /// Whether the letter e is a variable of a form, and not the constant.
    has_variable_e: bool,
    /// `Some` while an entry of the prelude is being bound.
    prelude: Option<prelude::Arguments>,
    conventions: Vec<String>,
    stated_offset: Option<i64>,
    /// The slot of the current rule's variable, if that is within a constant of its one argument.
    index_slot: Option<usize>,
    /// Whether every call so far is at that variable plus a small constant.
    looks_only_nearby: bool,
    /// Which of the helpers take and give lists.
    depths: Depths,
    /// The name and the depth of each slot.
    scope: Vec<(String, usize)>,
    /// The slots read since the current expression began.
    uses: Slots,
    nodes: NodeCount,
    /// How many `[x^n]` have been bound.
    coefficients: usize,
}

/// A function while the statement is being bound.
struct Declared {
    name: String,
    arity: usize,
    /// For a helper that is written with no arguments, as `m = n/2` is: the variables it uses.
    implied: Option<Vec<String>>,
    definitions: Vec<Definition>,
    /// Whether it is a series that an equation defines.
    is_equation: bool,
    /// Whether it does more than a fixed amount of arithmetic, so that its values are worth keeping.
    is_costly: bool,
    /// Whether its values are lists.
    gives_lists: bool,
    body: Option<Body>,
    span: Span,
    is_called: bool,
    calls: Vec<FunctionId>,
    entry: Option<&'static Entry>,
}

impl<'a> Binder<'a> {
    fn new(references: &'a [Reference], dead_ends: &'a DeadEnds, choices: Choices) -> Self {
        Self {
            references,
            dead_ends,
            choices,
            functions: Vec::new(),
            current: None,
            main: None,
            sources: Vec::new(),
            series_variable: None,
            has_exponential_head: false,
            is_in_constant: false,
            has_imaginary_constant: false,
            is_worded: false,
            has_variable_e: false,
            prelude: None,
            conventions: Vec::new(),
            stated_offset: None,
            index_slot: None,
            looks_only_nearby: true,
            depths: Depths::default(),
            scope: Vec::new(),
            uses: Slots::default(),
            nodes: NodeCount::default(),
            coefficients: 0,
        }
    }

    /// Records a convention, for the note that tells the user of it.
    fn assume(&mut self, convention: impl Into<String>) {
        let convention = convention.into();
        if !self.conventions.contains(&convention) {
            self.conventions.push(convention);
        }
    }

    fn text_of(&self, expr: &Expr) -> String {
        let functions =
            self.functions.iter().map(|&Declared { ref name, entry, .. }| Heading { name, entry });
        Printer::new(functions, self.references).number(expr)
    }

    /// Variables declared in `bind` go out of scope after it.
    fn scoped<T>(&mut self, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.scope.len();
        let bound = with_stack(|| bind(self));
        self.scope.truncate(depth);
        bound
    }

    fn declare(&mut self, name: &str) -> Variable {
        self.declare_of_depth(name, 0)
    }

    fn declare_of_depth(&mut self, name: &str, depth: usize) -> Variable {
        self.scope.push((name.into(), depth));
        Variable { slot: self.scope.len() - 1, name: name.into(), depth }
    }

    fn in_scope(&self, name: &str) -> bool {
        self.scope.iter().any(|(known, _)| known == name)
    }

    /// The innermost variable of this name, which the current expression is then known to read.
    fn variable(&mut self, name: &str) -> Option<Variable> {
        let slot = self.scope.iter().rposition(|(known, _)| known == name)?;
        self.note_read(slot);
        Some(Variable { slot, name: name.into(), depth: self.scope[slot].1 })
    }

    fn note_read(&mut self, slot: usize) {
        self.uses = self.uses.with(Slots::of(slot));
    }

    /// Notes that the current function does more than a fixed amount of arithmetic.
    fn note_cost(&mut self) {
        if let Some(current) = self.current {
            self.functions[current].is_costly = true;
        }
    }

    /// The node that `make` gives, with the variables that were read in making it.
    fn expr(&mut self, span: Span, make: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Expr> {
        self.nodes.add_nodes(1, span)?;
        let outer = std::mem::take(&mut self.uses);
        let node = self.scoped(make)?;
        let uses = self.uses.below(self.scope.len());
        self.uses = outer.with(uses);
        Ok(Expr { node, span, uses, depth: 0 })
    }
}
