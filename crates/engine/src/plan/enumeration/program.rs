//! What is asked of each member of a class, as trees on machine integers.

use std::cmp::Ordering;

use arith::math::classes::{Avoiders, Class};

use super::Question;
use super::outlook::Outlook;
use super::simplify::{Simplifier, conjuncts};
use super::spelling::Spelling;
use super::tallies::{self, Tally};
use super::tight_loops::tighten;
use crate::eval::{Layout, Objects};
use crate::library::machine::Sought;
use crate::plan::machine::{Compiler, Frame, IntExpr, Part, SLOTS, Test};
use crate::statement::{Condition, Fold, Node, Statement, Subtree};

/// A question, for every class that it may come to be asked of.
pub struct Compiled {
    fold: Fold,
    slot: usize,
    /// The variables around it that the trees read.
    pub outer_slots: Vec<usize>,
    /// Those parts of the condition that can be compiled.
    test: Test,
    body: IntExpr,
    /// Whether nothing is left out.
    pub is_complete: bool,
    stops_at_first: bool,
}

/// A question about one class.
#[derive(Clone)]
pub struct Program {
    pub class: Class,
    pub spelling: Spelling,
    pub fold: Fold,
    /// The variable that has the member.
    pub slot: usize,
    pub test: Test,
    pub body: IntExpr,
    pub is_complete: bool,
    pub stops_at_first: bool,
    pub tallies: Vec<Tally>,
    /// It holds of a prefix only if no member that starts so passes.
    pub refutation: Option<Test>,
    /// The fewest and the most letters of a member that passes, if the test says so.
    pub lengths: Option<[i64; 2]>,
    /// The patterns that a permutation has to avoid, which the test then leaves out.
    pub patterns: Vec<Vec<i64>>,
}

impl Compiled {
    pub fn of(statement: &Statement, Question { fold, class, inner, body }: Question<'_>) -> Self {
        let slot = class.variable.slot;
        let mut compiler = Compiler::for_members(statement, slot + 1);
        let (mut tests, mut pending) = (Vec::new(), vec![&class.condition]);
        while let Some(condition) = pending.pop() {
            match condition {
                Condition::All(parts) => pending.extend(parts.iter().rev()),
                _ => tests.push(compiler.test(condition)),
            }
        }
        let value = body.map_or(Some(IntExpr::ONE), |body| compiler.nested(fold, inner, body));
        let is_complete = value.is_some() && tests.iter().all(Option::is_some);
        let roots = inner.iter().map(Subtree::Selection).chain(body.map(Subtree::Expr));
        let parts = roots.chain([Subtree::Condition(&class.condition)]).flat_map(Subtree::walk);
        let mut outer_slots =
            Vec::from_iter(parts.filter_map(|part| match &part.as_expr()?.node {
                Node::Variable(variable) if variable.slot < slot => Some(variable.slot),
                _ => None,
            }));
        outer_slots.sort_unstable();
        outer_slots.dedup();
        Self {
            fold,
            slot: slot.min(SLOTS - 1),
            outer_slots,
            test: Test::All(tests.into_iter().flatten().collect()),
            body: value.filter(|_| is_complete).unwrap_or(IntExpr::Pass),
            is_complete,
            stops_at_first: body.is_none(),
        }
    }

    /// One that looks at each member whole.
    pub fn program(&self, objects: &Objects, spelling: Spelling) -> Program {
        let Self { fold, slot, is_complete, stops_at_first, .. } = *self;
        Program {
            class: objects.class.clone(),
            spelling,
            fold,
            slot,
            test: self.test.clone(),
            body: self.body.clone(),
            is_complete,
            stops_at_first,
            tallies: Vec::new(),
            refutation: None,
            lengths: None,
            patterns: Vec::new(),
        }
    }
}

impl Program {
    /// One that does as much as it can on prefixes. The lists that are constant are put in the frame.
    pub fn fitted(&self, frame: &mut Frame) -> Self {
        let mut fitted = self.clone();
        let length = match self.spelling.layout {
            Layout::Flat => self.class.length().map(|length| (length, None)),
            Layout::Rows { rows, columns } => Some((rows as i64, Some(columns as i64))),
            Layout::Blocks => None,
        };
        let mut simplifier = Simplifier { frame, member: self.slot, length };
        simplifier.simplify(Part::Test(&mut fitted.test));
        simplifier.simplify(Part::Expr(&mut fitted.body));
        let mut tests = conjuncts(&fitted.test);
        fitted.patterns = self.take_patterns(&mut tests, frame);
        fitted.lengths = self.lengths(&tests);
        fitted.test = Test::All(tests);
        let roots = [Part::Test(&mut fitted.test), Part::Expr(&mut fitted.body)];
        fitted.tallies = tallies::taken_out(roots, self, length.map(|it| it.0), frame);
        let mut outlook = Outlook::of(self);
        outlook.tallies = &fitted.tallies;
        let refutation = outlook.proof(&fitted.test, false);
        fitted.refutation = refutation;
        let tests = [&mut fitted.test].into_iter().chain(&mut fitted.refutation).map(Part::Test);
        let rounds = fitted.tallies.iter_mut().map(|tally| &mut tally.round);
        tests.chain(rounds.chain([&mut fitted.body]).map(Part::Expr)).for_each(tighten);
        fitted
    }

    /// Those that the tests forbid in a permutation, if a graph of avoiders can see to them.
    fn take_patterns(&self, tests: &mut Vec<Test>, frame: &Frame) -> Vec<Vec<i64>> {
        let is_permutation = matches!(&self.class, Class::Arrangements(counts)
            if counts.len() <= u8::MAX.into() && counts.iter().all(|&count| count == 1));
        let pattern = |test: &Test| {
            let Test::Compare(Ordering::Equal, sides) = test else { return None };
            let [IntExpr::Finds(Sought::Pattern, lists), IntExpr::Constant(0)] = &**sides else {
                return None;
            };
            let [IntExpr::Variable(slot), IntExpr::Constant(pattern)] = **lists else {
                return None;
            };
            let is_taken = |it: &&[i64]| is_permutation && slot == self.slot && Avoiders::takes(it);
            frame.list(pattern).filter(is_taken).map(<[i64]>::to_vec)
        };
        let patterns = Vec::from_iter(tests.iter().filter_map(pattern));
        if patterns.len() > Avoiders::MOST_PATTERNS {
            return Vec::new();
        }
        tests.retain(|test| pattern(test).is_none());
        patterns
    }

    fn lengths(&self, tests: &[Test]) -> Option<[i64; 2]> {
        let length = IntExpr::Length(Box::new(IntExpr::Variable(self.slot)));
        let bounds = |test: &Test| {
            let (test, holds) =
                if let Test::Not(it) = test { (&**it, false) } else { (test, true) };
            let Test::Compare(ordering, sides) = test else { return None };
            let (ordering, bound) = match &**sides {
                [side, IntExpr::Constant(bound)] if *side == length => (*ordering, *bound),
                [IntExpr::Constant(bound), side] if *side == length => (ordering.reverse(), *bound),
                _ => return None,
            };
            Some(match (ordering, holds, bound.clamp(-1, i64::MAX - 1)) {
                (Ordering::Equal, true, bound) => [bound, bound],
                (Ordering::Equal, false, _) => return None,
                (Ordering::Less, true, bound) => [0, bound - 1],
                (Ordering::Less, false, bound) => [bound, i64::MAX],
                (Ordering::Greater, true, bound) => [bound + 1, i64::MAX],
                (Ordering::Greater, false, bound) => [0, bound],
            })
        };
        let both = |a: [i64; 2], b: [i64; 2]| [a[0].max(b[0]), a[1].min(b[1])];
        tests
            .iter()
            .filter_map(bounds)
            .reduce(both)
            .filter(|_| self.spelling.layout == Layout::Flat)
    }
}
