//! What is known while a statement is being bound: its functions, and the variables in scope.

use arith::error::{Result, Span};

use super::{Body, Choices, Expr, FunctionId, Node, Reference, Slots, Variable};
use crate::notation::{Definition, NodeCount, with_stack};

pub(super) struct Binder<'a> {
    pub references: &'a [Reference],
    pub choices: Choices,
    pub functions: Vec<Declared>,
    /// The function whose rule is being bound.
    pub current: Option<FunctionId>,
    /// The function that is the sequence.
    pub main: Option<FunctionId>,
    /// The variable of the series being bound.
    pub series_variable: Option<String>,
    pub conventions: Vec<String>,
    pub stated_offset: Option<i64>,
    /// The slot of the current rule's variable, if that is within a constant of its one argument.
    pub index_slot: Option<usize>,
    /// Whether every call so far is at that variable plus a small constant.
    pub looks_only_nearby: bool,
    /// The name of each slot.
    scope: Vec<String>,
    /// The slots read since the current expression began.
    uses: Slots,
    nodes: NodeCount,
}

/// A function while the statement is being bound.
pub(super) struct Declared {
    pub name: String,
    pub arity: usize,
    /// For a helper that is written with no arguments, as `m = n/2` is: the variables it uses.
    pub implied: Option<Vec<String>>,
    pub definitions: Vec<Definition>,
    pub is_equation: bool,
    pub is_costly: bool,
    pub body: Option<Body>,
    pub span: Span,
    pub is_called: bool,
    pub calls: Vec<FunctionId>,
}

impl<'a> Binder<'a> {
    pub fn new(references: &'a [Reference], choices: Choices) -> Self {
        Self {
            references,
            choices,
            functions: Vec::new(),
            current: None,
            main: None,
            series_variable: None,
            conventions: Vec::new(),
            stated_offset: None,
            index_slot: None,
            looks_only_nearby: true,
            scope: Vec::new(),
            uses: Slots::default(),
            nodes: NodeCount::default(),
        }
    }

    pub fn assume(&mut self, convention: impl Into<String>) {
        let convention = convention.into();
        if !self.conventions.contains(&convention) {
            self.conventions.push(convention);
        }
    }

    /// Variables declared in `bind` go out of scope after it.
    pub fn scoped<T>(&mut self, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.scope.len();
        let bound = with_stack(|| bind(self));
        self.scope.truncate(depth);
        bound
    }

    pub fn declare(&mut self, name: &str) -> Variable {
        self.scope.push(name.into());
        Variable { slot: self.scope.len() - 1, name: name.into() }
    }

    pub fn in_scope(&self, name: &str) -> bool {
        self.scope.iter().any(|known| known == name)
    }

    pub fn variable(&mut self, name: &str) -> Option<Variable> {
        let slot = self.scope.iter().rposition(|known| known == name)?;
        self.reads(slot);
        Some(Variable { slot, name: name.into() })
    }

    pub fn reads(&mut self, slot: usize) {
        self.uses = self.uses.with(Slots::of(slot));
    }

    /// Notes that the current function does more than a fixed amount of arithmetic.
    pub fn works_hard(&mut self) {
        if let Some(current) = self.current {
            self.functions[current].is_costly = true;
        }
    }

    /// The node that `make` gives, with the variables that were read in making it.
    pub fn made(
        &mut self,
        span: Span,
        make: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Expr> {
        self.nodes.add_nodes(1, span)?;
        let outer = std::mem::take(&mut self.uses);
        let node = self.scoped(make)?;
        let uses = self.uses.below(self.scope.len());
        self.uses = outer.with(uses);
        Ok(Expr { node, span, uses })
    }
}
