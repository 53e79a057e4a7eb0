//! Which helper functions a program gets, and in what order.

use super::operations::routine;
use crate::export::program::{Callee, Definition, Expression, Program, Routine};

/// GP takes definitions in any order. These are printed from the last to the first, so that a program
/// stays the same from one release to the next. Any other helper comes before them, and needs no
/// entry here.
const FIXED_ORDER: &str = "attempt nearest precise quotient coefficient extend among binom choose \
    fact multifactorial pochhammer primorial lucas catalan bell harmonic_number stirling1 stirling2 \
    modulo divides realpower last primedivisors exponents factors digitlist reverse concatenate gpf \
    lpf rad sopf sopfr jordan primeabove primebelow iscomposite issemiprime issquaremod ispowerof \
    ispalindrome isin theta2 theta3 theta4 eisenstein";

/// The definitions of the helpers that the program calls, and of those that they call.
pub fn needed_by(program: &Program) -> Vec<&'static str> {
    let nodes = program.definitions.iter().flat_map(Definition::nodes);
    let mut pending = Vec::from_iter(nodes.filter_map(routine_of).filter(is_helper));
    let mut needed = Vec::new();
    while let Some(next) = pending.iter().copied().min_by_key(|&helper| rank(helper)) {
        needed.insert(0, next.pari);
        pending.extend(next.needs);
        pending.retain(|helper| !needed.contains(&helper.pari));
    }
    needed
}

fn routine_of(expression: &Expression) -> Option<Routine> {
    match expression {
        Expression::Call(Callee::Operation(operation), _) => Some(routine(*operation)),
        Expression::Call(Callee::Routine(routine), _) => Some(*routine),
        _ => None,
    }
}

fn is_helper(routine: &Routine) -> bool {
    routine.pari != routine.name()
}

fn rank(helper: Routine) -> (usize, &'static str) {
    let name = helper.name();
    (FIXED_ORDER.split(' ').position(|fixed| fixed == name).unwrap_or(usize::MAX), name)
}
