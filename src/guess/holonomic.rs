//! Linear recurrences whose coefficients are polynomials in n.

use super::wording::{earlier, multiple, sum};
use super::{Candidate, Data, FEWEST_SPARE, MOST_PRIMES};
use crate::math::modular::{Field, cleared, lift};
use crate::num::Int;

const HIGHEST_ORDER: usize = 12;

/// The whole search then takes about half a second.
const MOST_UNKNOWNS: usize = 120;

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let shapes =
        (1..=HIGHEST_ORDER).flat_map(|order| (1..MOST_UNKNOWNS).map(move |degree| (order, degree)));
    let unknowns = |&(order, degree): &(usize, usize)| (order + 1) * (degree + 1);
    let fits = |shape: &(usize, usize)| {
        unknowns(shape) <= MOST_UNKNOWNS
            && unknowns(shape) - 1 + shape.0 + FEWEST_SPARE <= data.len()
    };
    let mut shapes = Vec::from_iter(shapes.filter(fits));
    shapes.sort_by_key(|shape| unknowns(shape) + shape.0);
    let bounds = match shapes
        .iter()
        .map(|shape| (shape.0, unknowns(shape)))
        .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
    {
        Some((order, most)) => {
            format!("holonomic recurrences up to order {order}, with up to {most} coefficients")
        }
        None => "no holonomic recurrence: the simplest takes 7 terms".into(),
    };
    (shapes.into_iter().find_map(|(order, degree)| candidate(data, order, degree)), bounds)
}

fn candidate(data: &Data, order: usize, degree: usize) -> Option<Candidate> {
    let width = (order + 1) * (degree + 1);
    // From the last term back, so that irregular first terms only end the run.
    let kernel = |field: Field, residues: &[u64], start: usize| {
        let rows = (start..data.len()).rev().map(|at| {
            let n = field.element(&data.index(at));
            let powers = |lag: usize| {
                std::iter::successors(Some(residues[at - lag]), move |&value| {
                    Some(field.times(value, n))
                })
            };
            (0..=order).flat_map(|lag| powers(lag).take(degree + 1)).collect()
        });
        field.longest_kernel(width, rows)
    };
    let start = data.len() - kernel(data.field, &data.residues, order)?.1;
    let cost = start + width - 1;
    if !data.confirms(cost, start - order) {
        return None;
    }
    let (coefficients, _) = cleared(&lift(MOST_PRIMES, |field| {
        Some(kernel(field, &data.residues_in(field), start)?.0)
    })?);
    let polynomials = Vec::from_iter(coefficients.chunks(degree + 1));
    let (leading, left) = multiple(polynomials[0], "n", "a(n)");
    if leading.is(0) {
        return None;
    }
    let right = sum((1..=order).map(|lag| {
        let (content, factor) = multiple(polynomials[lag], "n", &earlier(lag));
        (if leading.is_negative() { content } else { -&content }, factor)
    }));
    // Where the factor of a(n) is 0, the term has to be given.
    let leading_at =
        |n: Int| polynomials[0].iter().rev().fold(Int::ZERO, |value, c| &(&value * &n) + c);
    let start = (start..data.len())
        .rfind(|&at| leading_at(data.index(at)).is(0))
        .map_or(start, |last| last + 1);
    let statement = format!(
        "{} = {right} for n >= {}{}.",
        sum([(leading.abs(), left)]),
        data.index(start),
        data.given(0..start)
    );
    let (kind, cost) =
        (format!("holonomic recurrence of order {order} and degree {degree}"), start + width - 1);
    data.confirms(cost, start - order).then(|| Candidate {
        kind,
        statements: vec![vec![statement]],
        cost,
    })
}
