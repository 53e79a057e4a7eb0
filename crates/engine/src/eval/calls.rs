//! Calls of a statement's own functions.
//!
//! A recursion that gets deep is abandoned, and its deepest call is made first, from the bottom of
//! the stack. That value is kept, so the next try gets further. So depth is limited by memory
//! alone.

use arith::failure::{Failure, Need, Result};
use arith::num::Int;
use arith::real::Number;
use rustc_hash::FxHashSet;

use super::memo::Key;
use super::{Interpreter, Value};
use crate::statement::{Body, Function, FunctionId, Node, Pattern, Rule};

/// The calls that are made on the stack before one is put off. A browser has a small stack.
const DEPTH: usize = if cfg!(target_family = "wasm") { 32 } else { 500 };

/// A recursion on lists, series or real numbers cannot be put off, since its values are not kept.
const DEPTH_WITHOUT_MEMO: usize = 10_000;

/// How many calls deep a recursion may go with arguments larger than those it began with.
const LONGEST_CLIMB: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Calls {
    pub depth: usize,
    /// The depth at which the calls that are put off get made.
    bottom: Option<usize>,
    put_off: Option<(FunctionId, Key)>,
    current: Option<FunctionId>,
    /// Whether the current call is below its function's lowest argument.
    is_below: bool,
}

impl Interpreter<'_> {
    pub(super) fn call_function(&mut self, id: FunctionId, arguments: &[Value]) -> Result<Value> {
        let function = &self.statement.functions[id];
        let Some(key) = function.is_memoized.then(|| Key::of(arguments)).flatten() else {
            let is_on_series = function.is_recursive && self.length > 0 && self.trial.is_none();
            return if is_on_series {
                self.apply_to_series(id, arguments)
            } else {
                self.apply(id, arguments)
            };
        };
        if let Some(known) = self.memory.memos[id].get(&key) {
            return Ok(known.clone());
        }
        match self.calls.bottom {
            Some(bottom) if self.calls.depth < bottom + DEPTH => {
                self.apply_and_keep(id, key, arguments)
            }
            Some(_) => {
                self.calls.put_off = Some((id, key));
                Err(Failure::needing(Need::Stack, "the recursion is too deep"))
            }
            None => {
                self.calls.bottom = Some(self.calls.depth);
                let value = match self.apply_and_keep(id, key.clone(), arguments) {
                    Err(error) if error.need() == Some(Need::Stack) => self.work_off(id, key),
                    value => value,
                };
                self.calls.bottom = None;
                value
            }
        }
    }

    fn apply_and_keep(&mut self, id: FunctionId, key: Key, arguments: &[Value]) -> Result<Value> {
        let value = self.apply(id, arguments)?;
        if !value.is_series() {
            let latest = if let Key::One(n) = key
                && self.statement.looks_only_nearby
            {
                Some(n)
            } else {
                None
            };
            let bytes = self.memory.memos[id].insert(key, value.clone());
            self.memory.charge("the values of the recursion", bytes)?;
            self.memory.bytes -= latest.map_or(0, |n| self.memory.memos[id].forget_old(n));
        }
        Ok(value)
    }

    /// Makes the call that was put off, and those that it puts off, and then this one.
    fn work_off(&mut self, id: FunctionId, key: Key) -> Result<Value> {
        let size = |key: &Key| {
            key.arguments()
                .into_iter()
                .filter_map(|value| value.into_number().ok()?.floor().ok())
                .map(|n| n.abs())
                .max()
        };
        let (start, mut pending, mut waiting) =
            (size(&key), vec![(id, key, 0)], FxHashSet::default());
        loop {
            if let Some((id, key)) = self.calls.put_off.take() {
                let call = written(&self.statement.functions[id], &key.arguments());
                let climbed = pending.last().map_or(0, |(.., climbed)| *climbed);
                let climbed = climbed
                    + if size(&key) > start { DEPTH * (1 + key.heap_bytes() / 256) } else { 0 };
                if !waiting.insert((id, key.clone())) {
                    return Err(Failure::undefined(format!("{call} needs its own value"))
                        .with_help(format!("add `{call} = ...`, or correct the rule")));
                }
                if climbed > LONGEST_CLIMB {
                    return Err(Failure::limit(format!(
                        "the recursion finds no starting value: it has reached {call}"
                    ))
                    .with_help("write each term in terms of earlier ones, and give the first"));
                }
                self.budget().hold(
                    "the recursion",
                    (pending.len() * DEPTH) as u64,
                    2 * size_of::<Number>() + key.heap_bytes(),
                )?;
                pending.push((id, key, climbed));
            }
            self.memory.budget().check()?;
            let Some((id, key, _)) = pending.last() else {
                return Err(Failure::unable("no call is waiting"));
            };
            match self.apply_and_keep(*id, key.clone(), &key.arguments()) {
                Err(error) if error.need() == Some(Need::Stack) => {}
                Ok(_) if pending.len() > 1 => drop(pending.pop()),
                value => return value,
            }
        }
    }

    /// Whether the call under way may be asked for again by what it calls.
    pub(super) fn is_in_recursion(&self) -> bool {
        self.calls.current.is_some_and(|id| self.statement.functions[id].is_recursive)
    }

    pub(super) fn apply(&mut self, id: FunctionId, arguments: &[Value]) -> Result<Value> {
        let function = &self.statement.functions[id];
        if self.calls.depth > DEPTH_WITHOUT_MEMO {
            return Err(Failure::limit(format!(
                "a recursion on lists, series or real numbers is limited to a depth of {DEPTH_WITHOUT_MEMO}"
            )));
        }
        for argument in arguments.iter().filter(|_| function.is_sequence) {
            if !matches!(argument, Value::Number(Number::Int(_))) {
                argument.clone().into_number()?.into_integer().map_err(|error| {
                    error.within(format_args!("in {}", written(function, arguments)))
                })?;
            }
        }
        let is_below = match (function.lowest, arguments) {
            (Some(lowest), [Value::Number(Number::Int(n))]) => *n < Int::Small(lowest),
            _ => false,
        };
        let may_apply = !(is_below && self.calls.is_below && self.calls.current == Some(id));
        let outer =
            (self.calls.current.replace(id), std::mem::replace(&mut self.calls.is_below, is_below));
        self.calls.depth += 1;
        let value = if may_apply {
            self.in_frame(|this| this.by_rules(function, arguments, is_below))
        } else {
            Ok(None)
        };
        self.calls.depth -= 1;
        (self.calls.current, self.calls.is_below) = outer;
        match value {
            Ok(Some(value)) => Ok(value),
            Err(error) if !is_below || !error.is_undefined() => Err(error),
            _ => Err(self.not_given(id, arguments, is_below)),
        }
    }

    /// `None` if no rule fits.
    fn by_rules(
        &mut self,
        function: &Function,
        arguments: &[Value],
        is_below: bool,
    ) -> Result<Option<Value>> {
        let Body::Rules(rules) = &function.body else { return Ok(None) };
        self.memory.stack.extend_from_slice(arguments);
        for rule in rules {
            let has_condition =
                || rule.guard.is_some() || matches!(rule.values[0].node, Node::If(..));
            if (!is_below || has_condition()) && self.fits(rule, arguments)? {
                return self.agreed(&rule.values).map(Some);
            }
        }
        Ok(None)
    }

    fn fits(&mut self, rule: &Rule, arguments: &[Value]) -> Result<bool> {
        for (pattern, argument) in rule.patterns.iter().zip(arguments) {
            let fits = match (pattern, argument) {
                (Pattern::Any(_), _) => true,
                (_, Value::Series(_) | Value::Nested(_) | Value::List(_)) => false,
                (Pattern::Equal(value), Value::Number(argument)) => {
                    self.number(value)?.compare(argument)?.is_eq()
                }
                (Pattern::Linear { variable, scale, shift }, Value::Number(argument)) => {
                    let solved =
                        argument.integer()?.map(|argument| (argument - shift).div_mod(scale));
                    solved
                        .filter(|(_, rest)| rest.is(0))
                        .map(|(value, _)| self.set(variable.slot, value))
                        .is_some()
                }
            };
            if !fits {
                return Ok(false);
            }
        }
        rule.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard))
    }

    fn not_given(&self, id: FunctionId, arguments: &[Value], is_below: bool) -> Failure {
        let function = &self.statement.functions[id];
        let call = written(function, arguments);
        if function.entry.is_some() {
            return Failure::undefined(format!("{call} is not defined"));
        }
        if !is_below {
            return Failure::undefined(format!("no rule gives {call}"))
                .with_help(format!("add `{call} = ...`"));
        }
        let error = Failure::undefined(format!(
            "{call} is below the {}",
            if function.is_sequence { "offset" } else { "first value" }
        ));
        match self.calls.current == Some(id)
            || self.calls.current.is_none() && self.memory.stack.len() > self.base
        {
            true => error.with_help(format!(
                "add the initial term `{} = ...`",
                written(function, &[self.get(0).clone()])
            )),
            false => error.with_help(format!("add `{call} = ...`")),
        }
    }
}

/// `a(5)`.
fn written(function: &Function, arguments: &[Value]) -> String {
    match arguments {
        [] => function.name.clone(),
        _ => format!(
            "{}({})",
            function.name,
            Vec::from_iter(arguments.iter().map(Value::to_string)).join(", ")
        ),
    }
}
