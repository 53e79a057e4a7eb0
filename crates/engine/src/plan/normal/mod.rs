//! The normal form of a statement, which is what plans see: helpers are written out, and constants
//! are folded. It has the same values, and fails where the statement does.

mod polynomial;
mod rewriting;

use arith::num::{Budget, Int};
use arith::real::Number;
use terms::sequence::Settings;

pub use self::polynomial::{linear_of, polynomial_at};
use self::rewriting::{is_arithmetic, is_movable, parts, substitute};
use crate::eval::Memory;
use crate::statement::{Body, Builtin, Callee, Condition, Counting, Expr, Function, Kind, Node};
use crate::statement::{Pattern, Rule, Slots, Statement, Subtree};

/// Writing out helpers may add so many nodes, and make the tree this deep.
const MOST_NODES: usize = 2000;
const DEEPEST_NESTING: usize = 60;

/// A constant is folded if its parts, and an exponent or the like, are no larger than these.
const MOST_BITS: u64 = 256;
const LARGEST_COUNT: u64 = 200;

pub fn normal_form(statement: &Statement, budget: &Budget) -> Statement {
    let settings = Settings { budget: budget.clone(), ..Settings::default() };
    let mut pass = Pass {
        statement,
        memory: Memory::new(statement, settings),
        nodes: MOST_NODES,
        is_in_equation: false,
        loops: 0,
    };
    let mut normal = statement.clone();
    for function in &mut normal.functions {
        pass.is_in_equation = matches!(function.body, Body::Equation(_));
        match &mut function.body {
            Body::Rules(rules) => {
                for Rule { patterns, values, .. } in rules {
                    let slots = patterns.iter().filter_map(|pattern| match pattern {
                        Pattern::Any(variable) | Pattern::Linear { variable, .. } => {
                            Some(variable.slot + 1)
                        }
                        Pattern::Equal(_) => None,
                    });
                    let scope = slots.fold(function.arity, usize::max);
                    values.iter_mut().for_each(|value| pass.normalize(value, scope, 0));
                }
            }
            Body::Equation(equation) => {
                equation.sides.iter_mut().for_each(|side| pass.normalize(side, 1, 0))
            }
        }
    }
    pass.is_in_equation = false;
    if let Kind::Series(expansion) = &mut normal.kind {
        expansion.values.iter_mut().for_each(|value| pass.normalize(value, 1, 0));
    }
    normal
}

struct Pass<'a> {
    statement: &'a Statement,
    memory: Memory,
    /// How many more may be added.
    nodes: usize,
    is_in_equation: bool,
    /// How many folds lie around the expression.
    loops: usize,
}

impl Pass<'_> {
    /// `scope` is the first slot that is free.
    fn normalize(&mut self, expr: &mut Expr, scope: usize, depth: usize) {
        if depth > DEEPEST_NESTING {
            return;
        }
        // A branch that is never taken may be a call that never ends.
        if let Node::If(condition, branches) = &expr.node
            && let Some(holds) = self.outcome(condition)
        {
            *expr = branches[usize::from(!holds)].clone();
            return self.normalize(expr, scope, depth + 1);
        }
        let inner = match &expr.node {
            Node::Fold(_, domain, _) => domain.last().map_or(scope, |last| last.variable.slot + 1),
            Node::Coefficient { variable, .. } => variable.slot + 1,
            _ => scope,
        };
        let loops = self.loops;
        self.loops += usize::from(matches!(expr.node, Node::Fold(..)));
        parts(expr).into_iter().for_each(|part| self.normalize(part, inner, depth + 1));
        self.loops = loops;
        if let Some(body) = self.inlined(expr, scope) {
            *expr = body;
            self.normalize(expr, scope, depth + 1);
        } else if let Some(value) = self.folded(expr) {
            (expr.node, expr.uses) = (Node::Number(value), Slots::default());
        }
    }

    /// Of a condition that only compares numbers.
    fn outcome(&mut self, condition: &Condition) -> Option<bool> {
        let is_plain = |part: Subtree<'_>| match part {
            Subtree::Expr(expr) => is_short_number(expr),
            part => {
                matches!(part, Subtree::Condition(_))
                    && !matches!(
                        part,
                        Subtree::Condition(Condition::Seen { .. } | Condition::Among { .. })
                    )
            }
        };
        Subtree::Condition(condition).walk().all(is_plain).then_some(())?;
        let holds = self.memory.run(self.statement, |interpreter| interpreter.holds(condition));
        holds.ok().filter(|_| !self.memory.rests_on_probable_primes())
    }

    fn folded(&mut self, expr: &Expr) -> Option<Number> {
        let is_count = |it: &Expr| matches!(it.literal(), Some(Int::Small(n)) if n.unsigned_abs() <= LARGEST_COUNT);
        let is_cheap = match &expr.node {
            Node::Sum(all) | Node::Product(all) => all.iter().all(|it| is_short_number(&it.expr)),
            Node::Power(parts) => is_short_number(&parts[0]) && is_count(&parts[1]),
            Node::Builtin(Builtin::Counting(Counting::Factorial | Counting::Binomial), all) => {
                all.iter().all(is_count)
            }
            _ => false,
        };
        is_cheap
            .then(|| self.memory.run(self.statement, |interpreter| interpreter.number(expr)).ok())?
    }

    fn inlined(&mut self, call: &Expr, scope: usize) -> Option<Expr> {
        let Node::Call(Callee::Function(id), arguments) = &call.node else { return None };
        let function = &self.statement.functions[*id];
        let mut body = formula_of(function)?.clone();
        // In a loop, the values that are kept save more than a plan could.
        if self.loops > 0 && function.is_memoized && function.arity > 0 {
            return None;
        }
        // The interpreter refuses an equation that has its series through a helper.
        if self.is_in_equation && body.nodes().any(|it| matches!(it.node, Node::Solution { .. })) {
            return None;
        }
        // An argument is evaluated once, first. Its failure must not be lost, nor its work repeated.
        let fits = |(slot, argument): (usize, &Expr)| {
            let is_it = |part: &&Expr| part.is_variable(slot);
            let is_sure = |part: &Expr| !matches!(part.node, Node::If(..) | Node::Fold(..));
            let is_light = argument.nodes().all(is_arithmetic);
            let cannot_fail = argument.nodes().all(|part| match &part.node {
                Node::Product(factors) => factors.iter().all(|factor| !factor.is_inverse),
                Node::Power(parts) => parts[1].literal().is_some_and(|it| !it.is_negative()),
                _ => is_arithmetic(part),
            });
            argument.depth == 0
                && argument
                    .nodes()
                    .all(|part| !matches!(part.node, Node::Fold(..)) && is_movable(part))
                && (is_light || body.nodes().filter(is_it).count() == 1)
                && (cannot_fail || body.nodes_through(is_sure).any(|part| is_it(&part)))
        };
        let largest = arguments.iter().map(|it| it.nodes().count()).max().unwrap_or(1);
        let size = body.nodes().count().saturating_mul(largest);
        (size <= self.nodes && arguments.iter().enumerate().all(fits)).then_some(())?;
        substitute(&mut body, arguments, scope);
        self.nodes = self.nodes.saturating_sub(body.nodes().count());
        Some(body)
    }
}

/// The value of a helper that has one formula for all arguments, if that can be moved.
fn formula_of(function: &Function) -> Option<&Expr> {
    let [value] = function.formulas()? else { return None };
    let is_plain = !function.is_sequence && function.lowest.is_none();
    (is_plain && value.nodes().all(is_movable)).then_some(value)
}

fn is_short_number(expr: &Expr) -> bool {
    expr.rational().is_some_and(|it| it.bits() <= MOST_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::testing::formula;

    /// Up to its first helper.
    fn normal(text: &str) -> String {
        let whole = normal_form(formula(text).statement(), &Budget::default()).to_string();
        whole.split(';').next().unwrap().trim_end_matches('.').to_owned()
    }

    #[test]
    fn a_statement_with_helpers_and_constants_reads_as_one_without() {
        for (text, plain) in [
            ("a(n) = f(n + 1)*f(3), where f(m) = 2^m - m", "a(n) = (2^(n + 1) - (n + 1))*5"),
            ("a(n) = f(n, 2), where f(m, c) = Sum_{j=1..m} j*c", "a(n) = Sum_{j=1..n} j*2"),
            ("G.f.: 1/(f - 3!*x), where f = 1 - x^(4 - 2)", "G.f.: 1/((1 - x^2) - 6*x)"),
        ] {
            assert_eq!(normal(text), normal(plain));
        }
    }

    #[test]
    fn no_failure_is_lost() {
        for text in [
            "a(n) = f(1/(n - 9)), where f(m) = Sum_{k=1..0} m",
            "a(n) = f(n) + 1, where f(m) = m for m < 9",
        ] {
            assert!(normal(text).contains("f("), "{text}");
        }
    }
}
