//! Zeilberger's creative telescoping (Petkovsek, Wilf and Zeilberger, "A = B", chapters 5 and 6).

use super::{Hypergeometric, Linear};
use crate::algebra::multivariate::{ONE, power_of};
use crate::algebra::relation::{Column, relation};
use crate::algebra::{Declined, Effort, Factored, Multivariate, OrUnfit, Polynomial, Result};
use crate::num::Int;

const HIGHEST_ORDER: i64 = 12;

/// Gosper's equation may have a solution of one degree that its right side does not suggest. Past
/// this, that one is not sought, and the order may come out higher.
const HIGHEST_SPECIAL_DEGREE: i64 = 40;

/// The sum over i of `operator[i](n)*t(n - i, k)` is G(n, k + 1) - G(n, k), where G is the factors of
/// the term t times the two parts of the certificate. That holds where no border of the factors is
/// crossed, and the certificate has no pole.
pub struct Telescoper {
    pub operator: Vec<Polynomial>,
    pub certificate: (Multivariate, Factored<Linear>),
}

/// One of the least order.
pub fn telescoper(term: &Hypergeometric, effort: &Effort) -> Result<Telescoper> {
    let in_k = term.ratio([0, 1], effort)?;
    let (mut ratios, mut polynomials) = (Vec::new(), Vec::new());
    for order in 0..=HIGHEST_ORDER {
        ratios.push(term.ratio([-order, 0], effort)?);
        let moved =
            term.polynomial.0.iter().map(|(k, it)| Ok((*k, it.at_line(1, -order, effort)?)));
        polynomials.push(moved.collect::<Result<Multivariate>>()?);

        // Each t(n - i, k) is a polynomial times `base` times the factors.
        let mut base = Factored::common(&ratios)?;
        let next = base.mapped(|form| form.moved(0, 1))?;
        let mut ratio = in_k.clone().times(&next, 1, effort)?.times(&base, -1, effort)?;
        separate(&mut ratio, &mut base)?;
        let [top, bottom] = ratio.split();
        let bottom = bottom.mapped(|form| form.moved(0, -1))?;
        let right = |(ratio, polynomial): (&Factored<Linear>, &Multivariate)| {
            ratio.clone().times(&base, -1, effort)?.expanded(effort)?.times(polynomial, effort)
        };
        let rights = ratios.iter().zip(&polynomials).map(right).collect::<Result<_>>()?;
        let sides = [top.expanded(effort)?, bottom.expanded(effort)?];
        if let Some((solution, operator)) = gosper(sides, rights, effort)? {
            return Ok(Telescoper {
                operator,
                certificate: (solution, base.times(&bottom, 1, effort)?),
            });
        }
    }
    Err(Declined::Unfit)
}

/// Gosper's form: where the ratio has a factor that is a divisor at a later k, the polynomial between
/// the two is taken out of the base.
fn separate(ratio: &mut Factored<Linear>, base: &mut Factored<Linear>) -> Result<()> {
    loop {
        let side =
            |sign: i64| ratio.factors().filter(move |(form, it)| it * sign > 0 && form.k != 0);
        let pairs = side(1).flat_map(|(top, _)| side(-1).map(move |(bottom, _)| (*top, *bottom)));
        let gaps = pairs.filter_map(|(top, bottom)| {
            let gap = (top.constant - bottom.constant) / top.k;
            (gap > 0 && bottom.moved(0, gap) == top).then_some((gap, top, bottom))
        });
        let Some((gap, top, bottom)) = gaps.min() else { return Ok(()) };
        ratio.include(top, -1);
        ratio.include(bottom, 1);
        (0..gap).try_for_each(|k| base.include_form(bottom.moved(0, k), -1))?;
    }
}

/// An X and factors c with a(k)*X(k + 1) - b(k)*X(k) equal to the sum of each c times its right side.
fn gosper(
    [a, b]: [Multivariate; 2],
    rights: Vec<Multivariate>,
    effort: &Effort,
) -> Result<Option<(Multivariate, Vec<Polynomial>)>> {
    let degree = a.degree(0).max(b.degree(0));
    let mut highest = rights.iter().map(|it| it.degree(0)).max().or_unfit()? - degree;
    if a.coefficient(degree) == b.coefficient(degree) {
        let (gap, leading) =
            (b.coefficient(degree - 1).minus(&a.coefficient(degree - 1)), a.coefficient(degree));
        let special = gap.leading().div_floor(&leading.leading());
        let is_possible =
            leading.scaled(&special) == gap && special <= Int::Small(HIGHEST_SPECIAL_DEGREE);
        highest =
            (highest + 1).max(if is_possible { special.clamped().max(-1) as i16 } else { -1 });
    }
    let k = Multivariate::variable(0);
    let next = Multivariate::from_iter([ONE, power_of(0, 1)].map(|it| (it, Polynomial::one())));
    let (mut a, mut b, mut columns) = (a.negated(), b, Vec::new());
    for _ in 0..=highest {
        columns.push(Column::from(a.plus(&b)));
        (a, b) = (a.times(&next, effort)?, b.times(&k, effort)?);
    }
    let count = columns.len();
    columns.extend(rights.into_iter().map(Column::from));
    Ok(relation(&columns, effort)?.map(|mut solution| {
        let factors = solution.split_off(count);
        ((0..).map(|power| power_of(0, power)).zip(solution).collect(), factors)
    }))
}
