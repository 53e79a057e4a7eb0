//! Bounds from a quadratic such as `x^2 + x*y + 2*y^2` or `z*(3*z - 1)/2`, for any signs.
//!
//! Since |xy| <= (x^2 + y^2)/2, it is at least a sum of parabolas d*v^2 + b*v, one for each variable.
//! If each opens upward, completing the squares bounds the variables.

use arith::num::Ratio;

use super::linear::Linear;
use crate::notation::ast::{Expr, ExprKind};

/// A coefficient and at most two variables, in order.
type Monomial = (Ratio, Vec<String>);

/// `weight*(variable - centre)^2`.
pub(super) struct Parabola {
    pub variable: String,
    pub weight: Ratio,
    pub centre: Ratio,
}

/// A formula is at least the sum of the parabolas and the rest.
pub(super) struct Quadratic {
    pub parabolas: Vec<Parabola>,
    pub rest: Linear,
}

impl Quadratic {
    /// `None` unless `form` has such a part in these variables.
    pub fn within(form: &Linear, variables: &[&str]) -> Option<Self> {
        let expand = |form: &Linear| expanded(form, variables);
        let (polynomial, _) = form.split(|atom| expand(&Linear::atom(atom.clone())).is_some());
        let all = expand(&polynomial)?;
        let is_squared = |name: &str| all.iter().any(|(_, names)| *names == [name, name]);
        let (part, rest) = polynomial.split(|atom| atom.free_names().into_iter().all(is_squared));
        let (monomials, half) = (expand(&part)?, Ratio::whole(2).inverse().ok()?);
        let coefficient = |names: &[&str]| {
            let found = monomials.iter().find(|it| it.1 == names);
            found.map_or(Ratio::whole(0), |it| it.0.clone())
        };
        let rest = form.minus(&polynomial).plus(&rest).plus(&coefficient(&[]).into());
        let mut quadratic = Self { parabolas: Vec::new(), rest };
        for &name in variables.iter().filter(|name| is_squared(name)) {
            let mut weight = coefficient(&[name, name]);
            for (scale, names) in &monomials {
                if matches!(&names[..], [x, y] if x != y && (x == name || y == name)) {
                    weight = &weight - &(&scale.clone().max(-scale) * &half);
                }
            }
            Some(()).filter(|()| weight.sign().is_gt())?;
            let centre = -&(&coefficient(&[name]) * &half).over(&weight).ok()?;
            quadratic.rest = quadratic.rest.minus(&(&weight * &(&centre * &centre)).into());
            quadratic.parabolas.push(Parabola { variable: name.into(), weight, centre });
        }
        (!quadratic.parabolas.is_empty()).then_some(quadratic)
    }
}

/// `None` if it is no polynomial of degree 2 or less with constant coefficients.
fn expanded(form: &Linear, variables: &[&str]) -> Option<Vec<Monomial>> {
    let mut sum = vec![(form.constant.clone(), Vec::new())];
    for (scale, atom) in &form.terms {
        let factors = match atom.kind() {
            ExprKind::Name(name) if variables.contains(&&**name) => {
                add(&mut sum, (scale.clone(), vec![name.clone()]));
                continue;
            }
            ExprKind::Power { base, exponent } if exponent.is_literal(2) => [base, base],
            ExprKind::Product(factors) if factors.len() == 2 => [&factors[0], &factors[1]],
            _ => return None,
        };
        let expand = |factor: &Expr| {
            let is_linear =
                |form: &Linear| form.terms.iter().all(|(_, atom)| atom.name().is_some());
            expanded(&Some(Linear::of(factor)).filter(is_linear)?, variables)
        };
        let (left, right) = (expand(factors[0])?, expand(factors[1])?);
        for ((a, x), (b, y)) in left.iter().flat_map(|it| right.iter().map(move |to| (it, to))) {
            let mut names = [&x[..], y].concat();
            names.sort();
            add(&mut sum, (scale * &(a * b), names));
        }
    }
    Some(sum)
}

fn add(sum: &mut Vec<Monomial>, monomial: Monomial) {
    match sum.iter_mut().find(|it| it.1 == monomial.1) {
        Some((scale, _)) => *scale = &*scale + &monomial.0,
        None => sum.push(monomial),
    }
}
