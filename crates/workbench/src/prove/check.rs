//! Checks the algebra of a certificate. It shares nothing with the search but arithmetic: it never
//! divides, and solves for nothing.

use arith::algebra::{Combination, Effort, OrUnfit, Polynomial, Result, Shifted};
use engine::proof::Case;

/// An m from which the operator annihilates the difference, and has a last coefficient other than 0.
/// `Unfit` if the rules do not show that.
pub fn holds_from(case: &Case, operator: &[Polynomial], effort: &Effort) -> Result<i64> {
    let last = operator.last().filter(|it| !it.is_zero()).or_unfit()?;
    let mut from = last.past_roots(case.from, effort)?;
    let mut sum = Combination::default();
    for (shift, coefficient) in (0..).zip(operator) {
        sum = sum.plus(&case.top.shifted(shift, effort)?.scaled(coefficient, effort)?);
    }
    let rule_of = |term: &Shifted| case.parts.get(term.part).map(|it| &it.rule);
    let is_later = |term: &Shifted| rule_of(term).is_some_and(|rule| term.shift >= rule.floor);
    while let Some(term) = sum.factors().filter(is_later).max() {
        let rule = rule_of(&term).filter(|it| !it.leading.is_zero()).or_unfit()?;
        let leading = rule.leading.at_line(1, term.shift, effort)?;
        from = leading.past_roots(from.max(rule.from - term.shift), effort)?;
        sum = replaced(&sum, term, &leading, &rule.right.shifted(term.shift, effort)?, effort)?;
    }
    sum.is_zero().then_some(from).or_unfit()
}

/// `leading` times the sum, with `right` for `leading` times the term, once in each product that has it.
fn replaced(
    sum: &Combination,
    term: Shifted,
    leading: &Polynomial,
    right: &Combination,
    effort: &Effort,
) -> Result<Combination> {
    let mut next = Combination::default();
    for (factors, coefficient) in sum.terms() {
        let mut others = factors.clone();
        let found = others.iter().position(|it| *it == term).map(|place| others.remove(place));
        let rest = Combination::term(coefficient.clone(), others);
        let product =
            if found.is_some() { rest.times(right, effort) } else { rest.scaled(leading, effort) };
        next = next.plus(&product?);
    }
    Ok(next)
}

#[cfg(test)]
mod tests {
    use arith::algebra::Rule;
    use arith::num::Budget;
    use engine::proof::{Description, Part, Reason};

    use super::*;

    /// For d(m) = f(m), where leading(m)*f(m) = f(m - 1) from m = 3 on.
    fn checked(leading: &[i64], operator: &[&[i64]]) -> Option<i64> {
        let term = |shift| Combination::term(Polynomial::one(), vec![Shifted { shift, part: 0 }]);
        let rule = Rule { leading: Polynomial::of(leading), right: term(-1), from: 3, floor: 1 };
        let family = Description { name: "f".into(), meaning: "f".into(), reason: Reason::Ratio };
        let parts = vec![Part { family, index: [1, 0], rule }];
        let case = Case { class: [1, 0], parts, top: term(0), bottom: Polynomial::one(), from: 0 };
        let operator = Vec::from_iter(operator.iter().map(|it| Polynomial::of(it)));
        holds_from(&case, &operator, &Effort::new(u64::MAX, &Budget::default())).ok()
    }

    #[test]
    fn a_wrong_operator_is_refused_and_singular_indices_are_passed() {
        assert_eq!(checked(&[0, 1], &[&[-1], &[1, 1]]), Some(2));
        assert_eq!(checked(&[-500, 1], &[&[-1], &[-499, 1]]), Some(500));
        assert_eq!(checked(&[1], &[&[70, -1], &[-70, 1]]), Some(71));
        for wrong in [&[&[-1][..], &[2, 1]][..], &[&[1]], &[&[]], &[]] {
            assert_eq!(checked(&[0, 1], wrong), None, "{wrong:?}");
        }
    }
}
