//! Linear recurrences whose coefficients are polynomials in n.

use arith::math::modular::{Field, cleared, lift};
use arith::num::Int;

use super::{Candidate, Data, FEW_UNKNOWNS, FEWEST_SPARE, MOST_PRIMES};
use crate::wording::{earlier, multiple, sum};

const HIGHEST_ORDER: usize = 12;

const MOST_UNKNOWNS: usize = 120;

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let shapes =
        (1..=HIGHEST_ORDER).flat_map(|order| (0..MOST_UNKNOWNS).map(move |degree| (order, degree)));
    let unknowns = |&(order, degree): &(usize, usize)| (order + 1) * (degree + 1);
    // The terms that determine a recurrence: its first ones, and one for each free coefficient.
    let cost = |shape @ &(order, _): &(usize, usize)| order + unknowns(shape) - 1;
    let fits = |shape: &(usize, usize)| {
        unknowns(shape) <= MOST_UNKNOWNS && cost(shape) + FEWEST_SPARE <= data.len()
    };
    let mut shapes = Vec::from_iter(shapes.filter(fits));
    shapes.sort_by_key(cost);
    let highest_order = shapes.iter().map(|&(order, _)| order).max();
    let bounds = match highest_order.zip(shapes.iter().map(unknowns).max()) {
        Some((order, most)) => {
            format!("holonomic recurrences up to order {order}, with up to {most} coefficients")
        }
        None => "no holonomic recurrence: the simplest takes 5 terms".into(),
    };
    let mut lowest_degrees = [None; HIGHEST_ORDER + 1];
    let found = shapes.into_iter().find_map(|shape @ (order, degree)| {
        let is_open = unknowns(&shape) <= FEW_UNKNOWNS
            || degree >= *lowest_degrees[order].get_or_insert_with(|| lowest_degree(data, order));
        is_open.then(|| candidate(data, order, degree))?
    });
    (found, bounds)
}

/// A guess holds on the last half of the terms at least. If those rows rule out one degree, they
/// rule out all below it.
fn lowest_degree(data: &Data, order: usize) -> usize {
    let degrees = MOST_UNKNOWNS.min((data.len() - order) / 2) / (order + 1);
    let (width, degree) = (degrees * (order + 1), degrees.saturating_sub(1));
    let kernel =
        data.field.longest_kernel(width, rows(data, data.field, &data.residues, order, degree));
    if kernel.is_some_and(|(_, count)| count < width) { degrees } else { 0 }
}

fn candidate(data: &Data, order: usize, degree: usize) -> Option<Candidate> {
    let width = (order + 1) * (degree + 1);
    let (vector, count) =
        data.field.longest_kernel(width, rows(data, data.field, &data.residues, order, degree))?;
    let start = data.len() - count;
    let equations = rows(data, data.field, &data.residues, order, degree).take(count);
    if !data.confirms(start + width - 1, start - order)
        || surplus(&vector, equations) < FEWEST_SPARE
    {
        return None;
    }
    let image = |field: Field| {
        let residues = data.residues_in(field);
        let equations = rows(data, field, &residues, order, degree).take(count);
        field.longest_kernel(width, equations).map(|(vector, _)| vector)
    };
    let (coefficients, _) = cleared(&lift(MOST_PRIMES, image)?);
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
        size: cost + start - order,
    })
}

/// The n^i a(n - lag) of each n. They run from the last back, so that irregular first terms only
/// end the run.
fn rows(
    data: &Data,
    field: Field,
    residues: &[u64],
    order: usize,
    degree: usize,
) -> impl Iterator<Item = Vec<u64>> {
    (order..data.len()).rev().map(move |at| {
        let n = field.element(&data.index(at));
        let powers = |lag: usize| {
            std::iter::successors(Some(residues[at - lag]), move |&value| {
                Some(field.times(value, n))
            })
        };
        (0..=order).flat_map(|lag| powers(lag).take(degree + 1)).collect()
    })
}

/// By how many the rows that involve a kernel vector outnumber its free elements. Where every
/// other term is 0, half of all rows hold whatever the vector is.
fn surplus(vector: &[u64], rows: impl Iterator<Item = Vec<u64>>) -> usize {
    let involved = rows.filter(|row| row.iter().zip(vector).any(|(a, b)| *a != 0 && *b != 0));
    (involved.count() + 1).saturating_sub(vector.iter().filter(|&&element| element != 0).count())
}
