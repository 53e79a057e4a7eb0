//! Sorts the factors of a summand by how they are best computed, and groups its atoms into strands.

use super::strand::{Source, Strand};
use crate::eval::Folding;
use crate::plan::machine::{Compiler, Fraction, IntExpr, Loop};
use crate::plan::shortcuts::parts::Factor;
use crate::statement::{Builtin, Counting, Expr, List, ListFunction, Node, Selection, Statement};

/// A factorial whose argument moves faster than this is no cheaper by its ratio.
const STEEPEST_SLOPE: u64 = 16;

/// Each factor is named by its place among those of the summand.
#[derive(Default)]
pub struct Layout {
    pub loops: Vec<Loop>,
    /// Those without an index, which are computed once for the sum.
    pub fixed: Vec<usize>,
    pub shorts: Vec<Short>,
    /// Those of the first strand, then those of the second, and so on.
    pub atoms: Vec<AtomForm>,
    pub strands: Vec<Strand>,
    /// Those that the interpreter computes: first with no outer variable, and then with one.
    pub kept: Vec<usize>,
    pub others: Vec<usize>,
}

/// A factor that fits in machine integers.
pub struct Short {
    pub place: usize,
    pub value: IntExpr,
    pub exponent: i64,
}

pub struct AtomForm {
    pub place: usize,
    pub kind: AtomKind,
    pub arguments: [IntExpr; 2],
    /// Negative in a divisor.
    pub exponent: i64,
    /// Whether it changes little from one term to the next, and from one sum to the next.
    is_slow_in_index: bool,
    is_slow_outside: bool,
    /// For a power whose base has an index and an outer variable: whether that base is linear.
    has_linear_base: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AtomKind {
    /// Its base has no index, so that a common denominator is a power of it.
    FixedBase,
    Power,
    Factorial,
    Binomial,
}

impl Layout {
    /// The factors at the places in `too_long` have outgrown the machine integers.
    pub fn of(
        statement: &Statement,
        folding: Folding<'_>,
        factors: &[Factor<'_>],
        too_long: &[usize],
    ) -> Option<Self> {
        let mut compiler = Compiler::new(statement, None, folding.first_slot());
        let mut layout = Self::default();
        let mut atoms = Vec::new();
        (layout.loops, ()) = compiler.in_loops(folding.domain, |compiler| {
            for (place, &factor) in factors.iter().enumerate() {
                let Factor { expr, exponent } = factor;
                let fits = !too_long.contains(&place);
                match () {
                    _ if !folding.has_own_variable(expr) => layout.fixed.push(place),
                    _ if fits
                        && let Some(atom) = AtomForm::of(place, factor, folding, compiler) =>
                    {
                        atoms.push(atom);
                    }
                    _ if fits && let Some(Fraction { top, bottom }) = compiler.fraction(expr) => {
                        layout.shorts.push(Short { place, value: top, exponent });
                        if bottom != IntExpr::ONE {
                            let value = IntExpr::NonZero(Box::new(bottom));
                            layout.shorts.push(Short { place, value, exponent: -exponent });
                        }
                    }
                    _ if folding.has_outer_variable(expr) => layout.others.push(place),
                    _ => layout.kept.push(place),
                }
            }
            Some(())
        })?;
        let is_over_divisors = matches!(
            folding.domain,
            [Selection { list: List::Function(ListFunction::Divisors, _), .. }]
        );
        for (source, group) in grouped(atoms, is_over_divisors) {
            let exponents = group.iter().map(|atom| atom.exponent.abs()).collect();
            layout.strands.push(Strand::new(source, exponents));
            layout.atoms.extend(group);
        }
        Some(layout)
    }
}

/// Into few groups, since two strands cost a long product in each term. One from the last term is first.
fn grouped(mut atoms: Vec<AtomForm>, is_over_divisors: bool) -> Vec<(Source, Vec<AtomForm>)> {
    let mut groups = Vec::<(Source, Vec<AtomForm>)>::new();
    // Those that have a choice come last, and join the others.
    atoms.sort_by_key(|atom| (atom.is_slow_in_index, atom.is_slow_outside));
    for atom in atoms {
        let own = match (atom.is_slow_in_index, atom.is_slow_outside, atom.kind) {
            (.., AtomKind::Factorial | AtomKind::Binomial) if is_over_divisors => {
                Source::SameCofactor
            }
            (true, ..) | (_, false, AtomKind::FixedBase) => Source::LastTerm,
            (_, false, AtomKind::Power) => Source::SameBase,
            _ => Source::SameIndex,
        };
        let fits = |(source, group): &(Source, Vec<AtomForm>)| match (source, own) {
            (Source::SameCofactor, _) | (_, Source::SameCofactor) => *source == own,
            (Source::LastTerm, _) => atom.is_slow_in_index && group[0].is_slow_in_index,
            (Source::SameIndex, _) => atom.is_slow_outside && group[0].is_slow_outside,
            (Source::SameBase, Source::SameBase) => group[0].arguments[0] == atom.arguments[0],
            (Source::SameBase, _) => {
                group[0].has_linear_base && atom.is_slow_in_index && atom.is_slow_outside
            }
        };
        match groups.iter().rposition(fits) {
            Some(place) => groups[place].1.push(atom),
            None => groups.push((own, vec![atom])),
        }
    }
    groups.sort_by_key(|(_, group)| !group[0].is_slow_in_index);
    groups
}

impl AtomForm {
    fn of(
        place: usize,
        Factor { expr, exponent }: Factor<'_>,
        folding: Folding<'_>,
        compiler: &mut Compiler<'_>,
    ) -> Option<Self> {
        let (kind, arguments) = match &expr.node {
            Node::Power(parts) if !folding.has_own_variable(&parts[0]) => {
                (AtomKind::FixedBase, &parts[..])
            }
            Node::Power(parts) if exponent > 0 => (AtomKind::Power, &parts[..]),
            Node::Builtin(Builtin::Counting(Counting::Factorial), n) => {
                (AtomKind::Factorial, &n[..])
            }
            Node::Builtin(Builtin::Counting(Counting::Binomial), parts) if exponent > 0 => {
                (AtomKind::Binomial, &parts[..])
            }
            _ => return None,
        };
        let first = arguments.first()?;
        let second = arguments.get(1).map_or(Some(IntExpr::ZERO), |it| compiler.integer(it))?;
        let words = [compiler.integer(first)?, second];
        if matches!(words[0], IntExpr::Constant(-1..=1)) && kind == AtomKind::FixedBase {
            return None;
        }
        let innermost = folding.domain.last()?;
        let is_range = matches!(innermost.list, List::Range { .. });
        let is_slow = |slot| arguments.iter().all(|argument| has_small_slope(argument, slot));
        let is_slow_in_index = is_range
            && match kind {
                // An exponent without outer variables gives a value that is better kept.
                AtomKind::FixedBase => {
                    folding.has_outer_variable(expr) || is_slow(innermost.variable.slot)
                }
                AtomKind::Power => false,
                AtomKind::Factorial | AtomKind::Binomial => is_slow(innermost.variable.slot),
            };
        let is_slow_outside = match kind {
            AtomKind::FixedBase | AtomKind::Power => !folding.has_outer_variable(first),
            AtomKind::Factorial | AtomKind::Binomial => folding.outer_slots().all(is_slow),
        };
        let has_linear_base =
            (0..=innermost.variable.slot).all(|slot| has_small_slope(first, slot));
        Some(Self {
            place,
            kind,
            arguments: words,
            exponent,
            is_slow_in_index,
            is_slow_outside,
            has_linear_base,
        })
    }
}

fn has_small_slope(expr: &Expr, slot: usize) -> bool {
    let slope = expr.linear_in(slot).and_then(|form| form.integer_slope());
    slope.is_some_and(|slope| slope.unsigned_abs() <= STEEPEST_SLOPE)
}
