//! Translates a statement's tree into one on machine integers. `None` is "not in this class".

mod builtins;
mod calls;
mod conditions;
mod lists;
mod loops;
mod reals;
mod surds;
mod tables;

use std::cmp::Ordering;

use self::lists::released;
use super::algebra::{Fraction, pair};
use super::{IntExpr, Pair, SLOTS, SieveKind, Sieved, Test};
use crate::eval::Folding;
use crate::library::machine::BothWidths;
use crate::statement::*;

/// Inlining and common denominators copy subtrees, so there is a limit on the work.
const MOST_NODES: usize = 10_000;
const DEEPEST: usize = 48;

/// Each rule of a function nests the tree one deeper.
const MOST_RULES: usize = 200;

/// Trees that share a frame come from one compiler, which gives each its own caches. A tree writes
/// only to slots that were free where it was compiled.
pub struct Compiler<'a> {
    statement: &'a Statement,
    /// The function whose calls are earlier terms.
    own: Option<FunctionId>,
    /// The frame's slot for each variable in scope, and the first slot that is free.
    places: Vec<usize>,
    free: usize,
    nodes: usize,
    depth: usize,
    /// How many sieves and shared scans have been given an id.
    caches: usize,
    is_in_sieve: bool,
    /// Whether what is compiled now runs in each round of a loop, and is not kept in a table.
    is_in_loop: bool,
    /// Whether its user computes what is constant in the tree only once.
    folds_constants: bool,
    /// Whether it keeps tables that serve only consecutive arguments, and so one thread.
    pub sieves: bool,
    /// How far back earlier terms are needed; `None` if that is not fixed.
    pub reach: Option<i64>,
}

impl<'a> Compiler<'a> {
    /// `slots` variables are in scope.
    pub fn new(statement: &'a Statement, own: Option<FunctionId>, slots: usize) -> Self {
        Self {
            statement,
            own,
            places: (0..slots).collect(),
            free: slots,
            nodes: 0,
            depth: 0,
            caches: 0,
            is_in_sieve: false,
            is_in_loop: false,
            folds_constants: false,
            sieves: false,
            reach: Some(0),
        }
    }

    /// For what is said of each member of a class, which has the last of the slots.
    pub fn for_members(statement: &'a Statement, slots: usize) -> Self {
        Self { is_in_loop: true, folds_constants: true, ..Self::new(statement, None, slots) }
    }

    /// The rules of a function whose arguments are in the first slots.
    pub fn function(&mut self, id: FunctionId) -> Option<IntExpr> {
        let function = &self.statement.functions[id];
        let Body::Rules(rules) = &function.body else { return None };
        if rules.len() > MOST_RULES {
            return None;
        }
        let mut value = IntExpr::Pass;
        for rule in rules.iter().rev() {
            let way = rule.values.first()?;
            let (test, solved) = self.applies(rule)?;
            let own = self.in_rule(rule, |this| this.agreed(&rule.values));
            // A long initial value is left to the interpreter.
            let own = own.or_else(|| way.uses.is_empty().then_some(IntExpr::Pass))?;
            let own = match solved {
                Some((slot, value)) => IntExpr::Let(slot, pair(value, own)),
                None => own,
            };
            value = if test == Test::All(Vec::new()) {
                own
            } else {
                IntExpr::If(Box::new(test), pair(own, value))
            };
        }
        Some(value)
    }

    /// Whether the rule fits, and the variable that its pattern solves for.
    pub fn applies(&mut self, rule: &Rule) -> Option<(Test, Option<(usize, IntExpr)>)> {
        let (mut tests, mut solved) = (Vec::new(), None);
        for (slot, pattern) in self.places.clone().into_iter().zip(&rule.patterns) {
            let argument = IntExpr::Variable(slot);
            match pattern {
                Pattern::Any(_) => {}
                Pattern::Equal(value) if solved.is_none() && value.depth == 0 => {
                    tests.push(Test::Compare(Ordering::Equal, pair(argument, self.integer(value)?)))
                }
                Pattern::Linear { scale, shift, .. } if solved.is_none() => {
                    let scale = IntExpr::Constant(scale.small()?);
                    let rest = argument.plus(IntExpr::Constant(shift.small()?), true);
                    if scale != IntExpr::ONE {
                        tests.push(Test::Divides(pair(scale.clone(), rest.clone())));
                    }
                    solved = Some((
                        self.free,
                        Fraction { top: rest, bottom: scale }.rounded(IntExpr::Floor),
                    ));
                }
                _ => return None,
            }
        }
        if let Some(guard) = &rule.guard {
            let guard = self.in_rule(rule, |this| this.test(guard))?;
            tests.push(match solved.clone() {
                Some((slot, value)) => {
                    let holds = IntExpr::Let(
                        slot,
                        pair(
                            value,
                            IntExpr::If(Box::new(guard), pair(IntExpr::ONE, IntExpr::ZERO)),
                        ),
                    );
                    Test::Compare(Ordering::Equal, pair(holds, IntExpr::ONE))
                }
                None => guard,
            });
        }
        Some((if tests.len() == 1 { tests.remove(0) } else { Test::All(tests) }, solved))
    }

    /// With the variable that the rule's pattern solves for in scope, if there is one.
    pub fn in_rule<T>(
        &mut self,
        rule: &Rule,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let solved = rule.patterns.iter().find_map(|pattern| match pattern {
            Pattern::Linear { variable, .. } => Some(variable),
            _ => None,
        });
        match solved {
            Some(variable) => self.binding(variable, compile),
            None => compile(self),
        }
    }

    fn slot(&self, variable: &Variable) -> Option<usize> {
        self.places.get(variable.slot).copied().filter(|&slot| slot < SLOTS)
    }

    /// With this variable in the first free slot.
    fn binding<T>(
        &mut self,
        variable: &Variable,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut places = self.places.clone();
        places.resize(variable.slot, SLOTS);
        places.push(self.free);
        let outer = std::mem::replace(&mut self.places, places);
        let compiled = self.reserving(1, compile);
        self.places = outer;
        compiled
    }

    /// With this many more slots in use.
    fn reserving<T>(
        &mut self,
        slots: usize,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        (self.free, self.depth, self.nodes) =
            (self.free + slots, self.depth + 1, self.nodes.saturating_add(1));
        let compiled = (self.free <= SLOTS && self.depth <= DEEPEST && self.nodes <= MOST_NODES)
            .then(|| compile(self));
        (self.free, self.depth) = (self.free - slots, self.depth - 1);
        compiled?
    }

    /// Counts so many copies of what was compiled since there were `before` nodes.
    fn count_copies(&mut self, before: usize, copies: usize) {
        self.nodes = self.nodes.saturating_add((self.nodes - before).saturating_mul(copies));
    }

    pub fn integer(&mut self, expr: &Expr) -> Option<IntExpr> {
        Some(self.fraction(expr)?.rounded(IntExpr::Divide))
    }

    /// The one value of several expressions. Unless all give it, the interpreter decides.
    fn agreed(&mut self, ways: &[Expr]) -> Option<IntExpr> {
        fn same<T: PartialEq>([a, b]: [T; 2]) -> Option<T> {
            (a == b).then_some(a)
        }
        let fits = ways.len() == 1 || ways.len() <= DEEPEST && ways.iter().all(|it| it.depth == 0);
        let join = |parts| IntExpr::Wide(BothWidths { narrow: same, wide: same }, parts);
        fits.then(|| self.folded(ways, join))?
    }

    fn both(&mut self, [first, second]: &[Expr; 2]) -> Option<Pair> {
        Some(pair(self.integer(first)?, self.integer(second)?))
    }

    /// The first argument, and the second or else its default or else 0.
    fn arguments(&mut self, arguments: &[Expr], default: Option<i64>) -> Option<Pair> {
        let first = self.integer(arguments.first()?)?;
        let second = match arguments.get(1) {
            Some(second) => self.integer(second)?,
            None => IntExpr::Constant(default.unwrap_or(0)),
        };
        Some(pair(first, second))
    }

    pub fn fraction(&mut self, expr: &Expr) -> Option<Fraction> {
        self.reserving(0, |this| match &expr.node {
            _ if let Some(tabled) = this.tabled(expr) => tabled.map(Fraction::whole),
            Node::Number(number) => {
                let ratio = number.rational()?;
                Some(Fraction {
                    top: IntExpr::Constant(ratio.numerator().small()?),
                    bottom: IntExpr::Constant(ratio.denominator().small()?),
                })
            }
            Node::Sum(terms) => {
                let before = this.nodes;
                let sum = terms.iter().try_fold(Fraction::whole(IntExpr::ZERO), |sum, term| {
                    sum.plus(this.fraction(&term.expr)?, term.is_inverse)
                })?;
                this.count_copies(before, if sum.has_varying_bottom() { terms.len() } else { 0 });
                Some(sum)
            }
            Node::Call(Callee::Function(id), arguments)
                if let Some(value) = this.quotient_of(*id) =>
            {
                this.fractional_call(value, arguments)
            }
            Node::Product(factors) => {
                factors.iter().try_fold(Fraction::whole(IntExpr::ONE), |product, factor| {
                    let value = this.fraction(&factor.expr)?;
                    Some(product.times(if factor.is_inverse { value.inverse() } else { value }))
                })
            }
            _ => this.operation(expr).map(Fraction::whole),
        })
    }

    fn operation(&mut self, expr: &Expr) -> Option<IntExpr> {
        Some(match &expr.node {
            Node::Variable(variable) => IntExpr::Variable(self.slot(variable)?),
            Node::Power(parts) if is_proper_fraction(&parts[1]) => return None,
            Node::Power(parts) => IntExpr::Power(self.both(parts)?),
            Node::Mod(parts) => IntExpr::Mod(self.both(parts)?),
            Node::Builtin(builtin, arguments) => self.builtin(*builtin, arguments)?,
            // The interpreter makes a constant list only once.
            Node::Call(..) if expr.depth > 0 && expr.uses.is_empty() && !self.folds_constants => {
                return None;
            }
            Node::Call(Callee::Function(id), arguments)
                if arguments.iter().any(|it| it.depth > 0) =>
            {
                released(expr, self.call(*id, arguments)?)
            }
            Node::Call(Callee::Function(id), arguments) => self.call(*id, arguments)?,
            Node::If(condition, parts) => {
                IntExpr::If(Box::new(self.test(condition)?), self.both(parts)?)
            }
            Node::Fold(fold, domain, body) => {
                self.whole_fold(Folding { expr, fold: *fold, domain, body })?
            }
            Node::Search { toward, among, otherwise } => {
                self.search(*toward, among, otherwise.as_deref())?
            }
            Node::Length(list) if let Some(length) = self.orbit(list, true) => length,
            Node::Last(list) if let Some(last) = self.orbit(list, false) => last,
            Node::Length(list) => released(expr, self.length(list)?),
            Node::Last(list) => released(expr, self.last(list)?),
            Node::Member(list, place) => released(expr, self.member(list, place)?),
            Node::List(list) => self.list(list)?,
            _ => return None,
        })
    }

    fn new_cache(&mut self) -> usize {
        self.sieves = true;
        self.caches += 1;
        self.caches - 1
    }

    fn sieved(
        &mut self,
        argument: IntExpr,
        slot: usize,
        kind: SieveKind,
        body: impl FnOnce(&mut Self) -> Option<IntExpr>,
    ) -> Option<IntExpr> {
        // Only prime powers come to the body of the others, which neither a sieve nor a table serves.
        self.is_in_sieve = kind != SieveKind::DivisorSum;
        let body = body(self);
        self.is_in_sieve = false;
        let id = self.new_cache();
        Some(IntExpr::Sieved(Box::new(Sieved { id, argument, slot, kind, body: body? })))
    }
}

/// Whether it is a constant that is known to be no integer.
fn is_proper_fraction(expr: &Expr) -> bool {
    let form = expr.uses.is_empty().then(|| expr.linear_in(0)).flatten();
    form.and_then(|form| form.intercept).is_some_and(|value| value.integer().is_none())
}
