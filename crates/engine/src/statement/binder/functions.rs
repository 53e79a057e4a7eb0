//! Gathers definitions into functions, and notes which of them call which.

use arith::error::{Result, Span};
use terms::text::quoted;

use super::linear::{Linear, solve_for_latest};
use super::names::is_constant;
use super::{Binder, Declared, blocks};
use crate::notation::ast::{self, Definition, ExprKind, Guard, Part, Relation};
use crate::statement::{Body, Function, FunctionId};

/// The furthest that a call may look from its caller for the statement to look only nearby.
const NEARBY: u64 = 100;

impl Binder<'_> {
    /// The statement's own functions. An entry of the prelude sees none of them.
    pub(super) fn helpers(&self) -> impl Iterator<Item = (FunctionId, &Declared)> {
        let all = self.functions.iter().enumerate();
        all.filter(|(_, function)| function.entry.is_none() && self.prelude.is_none())
    }

    pub(super) fn function(&self, name: &str, arity: usize) -> Option<FunctionId> {
        let found = self.helpers().find(|(_, f)| {
            f.name == name && f.arity == arity && (f.implied.is_none() || f.is_equation)
        });
        found.map(|(id, _)| id)
    }

    pub(super) fn helper_value(&self, name: &str) -> Option<FunctionId> {
        self.helpers().find(|(_, f)| f.name == name && f.implied.is_some()).map(|(id, _)| id)
    }

    /// With no `arguments`, any of its values may be wanted.
    pub(super) fn note_call(&mut self, callee: FunctionId, arguments: Option<&[ast::Expr]>) {
        self.looks_only_nearby &= match arguments {
            Some([]) => true,
            Some([index])
                if let Some(Linear { name: Some(name), slope, intercept }) = Linear::of(index) =>
            {
                let is_near = slope.small() == Some(1)
                    && intercept.small().is_some_and(|shift| shift.unsigned_abs() <= NEARBY);
                is_near
                    && self
                        .variable(name)
                        .is_some_and(|variable| Some(variable.slot) == self.index_slot)
            }
            _ => false,
        };
        self.functions[callee].is_called = true;
        self.note_cost();
        self.current.into_iter().for_each(|caller| self.functions[caller].calls.push(callee));
    }

    pub(super) fn declare_function(&mut self, name: &str, arity: usize, span: Span) -> FunctionId {
        self.function(name, arity).unwrap_or_else(|| self.push_function(name, arity, span))
    }

    pub(super) fn push_function(&mut self, name: &str, arity: usize, span: Span) -> FunctionId {
        self.functions.push(Declared {
            name: name.into(),
            arity,
            implied: None,
            definitions: Vec::new(),
            is_equation: false,
            is_costly: false,
            gives_lists: false,
            body: None,
            span,
            is_called: false,
            calls: Vec::new(),
            entry: None,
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
            let blocks = blocks::by_index(definition, definitions);
            let mut definition =
                with_index_variable(solved(blocks.as_ref().unwrap_or(definition))?);
            definition.left = self.with_offsets(&definition.left);
            let left = &definition.left;
            let function = match (left.name(), left.callee()) {
                (Some(name), _) => self
                    .helper_value(name)
                    .unwrap_or_else(|| self.push_function(name, 0, left.span)),
                (_, Some(name)) if self.reference(name).is_none() => {
                    self.declare_function(name, left.arguments().len(), left.span)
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
        roots: impl IntoIterator<Item: Into<Part<'s>>>,
    ) -> Vec<String> {
        let mut names = Vec::from_iter(roots.into_iter().flat_map(|root| root.into().free_names()));
        let (mut variables, mut next) = (Vec::new(), 0);
        while let Some(&name) = names.get(next) {
            match self.helper_value(name) {
                _ if names[..next].contains(&name) => {}
                Some(helper) => names.extend(
                    self.functions[helper]
                        .definitions
                        .iter()
                        .flat_map(|d| &d.values)
                        .flat_map(ast::Expr::free_names),
                ),
                None if name == "e" && self.has_variable_e => variables.push(name.to_owned()),
                None if is_constant(name) || self.reference(name).is_some() || name == "Z" => {}
                None => variables.push(name.to_owned()),
            }
            next += 1;
        }
        variables
    }

    pub(super) fn into_functions(self) -> Result<Vec<Function>> {
        let is_recursive = Vec::from_iter(
            (0..self.functions.len()).map(|function| self.reaches(function, function)),
        );
        let finish = |(id, declared): (FunctionId, Declared)| {
            let Declared {
                name,
                arity,
                is_called,
                is_costly,
                gives_lists,
                body,
                span,
                definitions,
                entry,
                ..
            } = declared;
            let is_sequence = self.main == Some(id);
            if !is_called && !is_sequence {
                return Err(span.error(format!("{} is defined but never used", quoted(&name))));
            }
            let given = definitions
                .iter()
                .filter_map(|definition| definition.left.arguments().first()?.literal()?.small());
            let has_cases = || {
                definitions.iter().any(|d| {
                    !d.guards.is_empty() || matches!(d.values[0].kind(), ExprKind::If { .. })
                })
            };
            let lowest = match is_sequence {
                true => given.chain([self.choices.offset]).min(),
                false => given.min().filter(|_| is_recursive[id] && !has_cases()),
            };
            let body = body.unwrap_or(Body::Rules(Vec::new()));
            // A search may ask for a property of the prelude, or a list, at millions of numbers, each once.
            let is_worth_keeping = if entry.is_some() {
                is_recursive[id]
            } else {
                arity == 0 || is_costly && (is_recursive[id] || !gives_lists)
            };
            let is_memoized = is_called && is_worth_keeping;
            Ok(Function {
                is_recursive: is_recursive[id],
                name,
                arity,
                body,
                is_sequence,
                lowest: lowest.filter(|_| arity == 1),
                is_memoized,
                entry,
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

/// An equation such as `n*a(n) - a(n-1) = 0` as a rule for its latest term.
fn solved(definition: &Definition) -> Result<Definition> {
    let Definition { left, values, guards } = definition;
    if left.name().or(left.callee()).is_some() {
        return Ok(definition.clone());
    }
    let solution =
        if let [right] = &values[..] { solve_for_latest(left, right, "a") } else { None };
    let (left, value) = solution.ok_or_else(|| {
        left.span
            .error("this equation cannot be solved for its latest term")
            .with_help("write it as a(n) = ...")
    })?;
    Ok(Definition { left, values: vec![value], guards: guards.clone() })
}

/// `a(1..5) = E` as `a(n) = E if n in 1..5`.
fn with_index_variable(mut definition: Definition) -> Definition {
    let left = &definition.left;
    if let Some((name, range)) = left.callee().zip(left.argument().filter(|index| index.is_range()))
    {
        let n = ast::Expr::named("n", range.span);
        definition.guards.push(Guard::case(n.clone().related(Relation::In, range.clone())));
        definition.left = ast::Expr::call(name, [n]).spanning(left.span);
    }
    definition
}
