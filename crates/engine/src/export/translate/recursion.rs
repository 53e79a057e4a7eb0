//! How a function that calls itself keeps its values: not at all, in a list, or in a map.

use super::code::Code;
use super::position;
use super::translator::Translator;
use crate::export::program::{
    Block, Definition, Expression, Instruction, Memo, Operation, Relation, Sign, name, number,
};
use crate::statement::{Callee, Condition, FunctionId, Kind, Node, Pattern, Subtree};

/// What is known of a call that a function of one argument makes to itself.
pub struct SelfCall {
    least_index: Option<i64>,
    /// Whether the index is always below the caller's.
    looks_back: bool,
    /// Whether the index is a fraction of the caller's, such as `floor(n/2)`.
    is_leap: bool,
    is_in_loop: bool,
}

impl Translator<'_> {
    pub fn note_call(&mut self, id: FunctionId, arguments: &[Code]) {
        let (Some((caller, n)), [index]) = (&self.frame.caller, arguments) else { return };
        if *caller == id {
            let gap = self.least_of(&(name(n) - index.expression.clone()));
            let is_quotient = |node: &Expression| node.as_quotient().is_some();
            self.self_calls.push(SelfCall {
                least_index: index.of.least,
                looks_back: gap.is_some_and(|gap| gap > 0),
                is_leap: index.expression.nodes().any(is_quotient),
                is_in_loop: self.frame.names.len() > 1,
            });
        }
    }

    /// Whether nothing but the function's own rules calls it, and these only by its name.
    fn is_called_only_by_itself(&self, id: FunctionId) -> bool {
        let callee = Callee::Function(id);
        self.statement.functions.iter().enumerate().all(|(caller, function)| {
            let guards = function.rules().iter().flat_map(|it| &it.guard).map(Subtree::Condition);
            let values = function.rules().iter().flat_map(|it| &it.values).map(Subtree::Expr);
            guards.chain(values).flat_map(Subtree::walk).all(|part| match part {
                Subtree::Expr(expr) => {
                    caller == id || !matches!(expr.node, Node::Call(it, _) if it == callee)
                }
                Subtree::Condition(it) => {
                    !matches!(it, Condition::Among { .. } | Condition::Seen { .. })
                }
                _ => true,
            })
        })
    }

    /// Whether each value needs at most one other, far below it. Then none is worth keeping.
    pub fn is_short_chain(&self, id: FunctionId, value: &Expression) -> bool {
        let function = &self.functions[id].name;
        let count = |it: &Expression| it.nodes().filter_map(|it| it.as_call_of(function)).count();
        let (calls, all) = (&self.self_calls, count(value));
        let (most, in_values) = match value {
            Expression::Cases(cases, last) => {
                let counts = cases.iter().map(|[_, it]| it).chain(last.as_deref()).map(count);
                (counts.clone().max().unwrap_or(0), counts.sum())
            }
            _ => (all, all),
        };
        most == 1
            && in_values == all
            && !calls.is_empty()
            && calls.iter().all(|call| call.is_leap && !call.is_in_loop)
            && self.is_called_only_by_itself(id)
    }

    /// a(n) from a list that grows in order, if each call provably asks for a term that is in it.
    pub fn tabulated(
        &self,
        id: FunctionId,
        n: &str,
        value: &Expression,
    ) -> Option<[Definition; 2]> {
        let (statement, calls) = (self.statement, &self.self_calls);
        let first = statement.functions[id].lowest?;
        let is_fit = matches!(statement.kind, Kind::Terms(main) if main == id)
            && calls.iter().all(|it| it.looks_back && it.least_index >= Some(first))
            && calls.iter().any(|it| !it.is_leap)
            && self.is_called_only_by_itself(id);
        let (given, value) = is_fit.then(|| given_terms(n, first, value.clone()))?;
        if i128::from(first) + (given.len() as i128) < statement.offset.into() {
            return None;
        }
        let (known, last) = (self.known(), self.fresh("N"));
        let indices = Expression::range(name(&known).length().plus(first.into()), name(&last));
        let fill = Instruction::for_each(
            n,
            indices,
            vec![Instruction::Append { list: name(&known), value }],
        );
        let body = Block::new(vec![fill], name(&known).element(position(&last, first)));
        let given = (!given.is_empty()).then_some(Expression::List(given));
        Some([
            Definition::global(&known, Expression::call(Operation::GrowingList, given)),
            Definition::function(&self.functions[id].name, &[&last], body),
        ])
    }

    pub fn memo(&mut self, id: FunctionId, parameters: &[String], value: &Expression) -> Memo {
        let variable = self.local("v");
        let is_in_order = matches!(self.statement.kind, Kind::Terms(main) if main == id)
            && self.statement.looks_only_nearby
            && self.functions.len() == 1
            && matches!(parameters, [n] if only_looks_back(value, &self.functions[id].name, n));
        let mut patterns = self.statement.functions[id].rules().iter().flat_map(|it| &it.patterns);
        let has_lists = patterns.any(|it| matches!(it, Pattern::Any(it) if it.depth > 0));
        Memo {
            variable,
            has_lists,
            in_order: is_in_order.then(|| (self.fresh("i"), self.statement.offset)),
        }
    }
}

/// The numbers that the first cases give outright, from the index `first` on; and the rest.
fn given_terms(n: &str, first: i64, value: Expression) -> (Vec<Expression>, Expression) {
    let Expression::Cases(mut cases, Some(last)) = value else { return (Vec::new(), value) };
    let mut given = Vec::new();
    for index in first..i64::MAX {
        let wanted = name(n).compared(Relation::Equal, number(index));
        // An earlier case may take the index, unless it is for another.
        let taker = cases.iter().position(|[test, _]| test.value_at(&[(n, index)]) != Some(0));
        match taker.filter(|&it| cases[it][0] == wanted && cases[it][1].value_at(&[]).is_some()) {
            Some(place) => given.extend(cases.remove(place).into_iter().last()),
            None => break,
        }
    }
    (given, if cases.is_empty() { *last } else { Expression::Cases(cases, Some(last)) })
}

/// Whether the value calls the function, and only at arguments of the form `n - ...`.
fn only_looks_back(value: &Expression, function: &str, n: &str) -> bool {
    let mut calls = value.nodes().filter_map(|node| node.as_call_of(function)).peekable();
    calls.peek().is_some()
        && calls.all(|arguments| {
            let [Expression::Sum(terms)] = arguments else { return false };
            matches!(&terms[..], [(Sign::Plus, first), (Sign::Minus, _), ..] if first.is_name(n))
        })
}
