//! Generating functions that satisfy a polynomial equation.

use arith::math::combinatorics::factorial;
use arith::math::modular::{Field, cleared, lift};
use arith::num::{Int, ToIndex};

use super::{Candidate, Data, FEW_UNKNOWNS, FEWEST_SPARE, MOST_PRIMES};
use crate::wording::{multiple, power, sum};

const HIGHEST_DEGREE: usize = 8;
const MOST_UNKNOWNS: usize = 120;

/// More terms than this only slow the search, since a product takes their square.
const MOST_TERMS: usize = 300;

/// If the first term that is not 0 has an index up to this, the equation is in the generating
/// function A(x). Otherwise it is in B(x), where A(x) = x^index*B(x).
const MOST_LEADING_ZEROS: i64 = 3;

/// The most coefficients that are given to single out the solution.
const MOST_GIVEN: usize = 8;

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let leading_zeros = data.terms.iter().take_while(|term| term.is(0)).count();
    let first = data.index(leading_zeros);
    let zeros =
        first.small().filter(|first| (0..=MOST_LEADING_ZEROS).contains(first)).unwrap_or(0).index();
    let used = &data.terms[leading_zeros..data.len().min(leading_zeros + MOST_TERMS)];
    let series = [&vec![Int::ZERO; zeros], used].concat();
    // A shape is the degree of an equation in the series, and its degree in x.
    let unknowns = |&(degree, in_x): &(usize, usize)| (degree + 1) * (in_x + 1);
    let shapes =
        (2..=HIGHEST_DEGREE).flat_map(|degree| (1..MOST_UNKNOWNS).map(move |in_x| (degree, in_x)));
    let mut shapes =
        Vec::from_iter(shapes.filter(|shape| {
            unknowns(shape) <= MOST_UNKNOWNS && data.confirms(unknowns(shape) - 1, 0)
        }));
    shapes.sort_by_key(unknowns);
    let bounds = match shapes.iter().map(|&(degree, _)| degree).max().zip(shapes.last()) {
        Some((degree, last)) => format!(
            "algebraic generating functions up to degree {degree}, with up to {} coefficients",
            unknowns(last)
        ),
        None => format!(
            "no algebraic generating function: the simplest takes {} terms",
            unknowns(&(2, 1)) - 1 + FEWEST_SPARE
        ),
    };
    let first_powers = powers(data.field, &series, HIGHEST_DEGREE);
    // If the highest degree in x allows no equation, no lower one does.
    let is_ruled_out = |degree: usize| {
        let in_x = MOST_UNKNOWNS / (degree + 1) - 1;
        let kernel = longest_kernel(data.field, &first_powers[..=degree], in_x);
        kernel.is_some_and(|(_, count)| count < series.len())
    };
    let mut ruled_out = [None; HIGHEST_DEGREE + 1];
    let found = shapes.iter().find_map(|shape @ &(degree, in_x)| {
        if unknowns(shape) > FEW_UNKNOWNS
            && *ruled_out[degree].get_or_insert_with(|| is_ruled_out(degree))
        {
            return None;
        }
        kernel(data.field, &first_powers[..=degree], in_x)?;
        let image = |field| kernel(field, &powers(field, &series, degree), in_x);
        let (coefficients, _) = cleared(&lift(MOST_PRIMES, image)?);
        let statements = vec![forms(
            &Vec::from_iter(coefficients.chunks(in_x + 1)),
            &series,
            &first - &zeros.into(),
        )];
        Some(Candidate {
            kind: format!("algebraic generating function of degree {degree}"),
            statements,
            cost: unknowns(shape) - 1,
            size: unknowns(shape) - 1,
        })
    });
    (found, bounds)
}

fn powers(field: Field, series: &[Int], highest: usize) -> Vec<Vec<u64>> {
    let series = Vec::from_iter(series.iter().map(|term| field.element(term)));
    let one = Vec::from_iter((0..series.len()).map(|n| field.element(&i64::from(n == 0).into())));
    let next = |last: &Vec<u64>| {
        Some((0..series.len()).map(|n| field.dot(last, series[..=n].iter().rev())).collect())
    };
    std::iter::successors(Some(one), next).take(highest + 1).collect()
}

/// The coefficients of x^i A^j in the combination that vanishes furthest, and how far that is.
fn longest_kernel(field: Field, powers: &[Vec<u64>], in_x: usize) -> Option<(Vec<u64>, usize)> {
    let row = |n: usize| {
        powers
            .iter()
            .flat_map(|power| (0..=in_x).map(move |i| n.checked_sub(i).map_or(0, |at| power[at])))
            .collect()
    };
    field.longest_kernel(powers.len() * (in_x + 1), (0..powers[0].len()).map(row))
}

/// Those of a combination that vanishes as far as A is known.
fn kernel(field: Field, powers: &[Vec<u64>], in_x: usize) -> Option<Vec<u64>> {
    let (vector, count) = longest_kernel(field, powers, in_x)?;
    // If only every m-th term is not 0, only every m-th row says anything.
    let places = Vec::from_iter((0..count).filter(|&n| powers[1][n] != 0));
    let gaps = places.windows(2).map(|pair| Int::from(pair[1] - pair[0]));
    let stride = gaps.fold(Int::ZERO, |stride, gap| stride.gcd(&gap)).clamped().index().max(1);
    let free = vector.iter().filter(|&&element| element != 0).count() - 1;
    let is_confirmed = count == powers[0].len() && count / stride >= free + FEWEST_SPARE;
    is_confirmed.then_some(vector)
}

/// The statements to try: the equation, with one first coefficient given, then two, and so on.
fn forms(polynomials: &[&[Int]], series: &[Int], shift: Int) -> Vec<String> {
    let (name, lead_in) = match shift.is(0) {
        true => ("A", "G.f. A(x) satisfies".into()),
        false => ("B", format!("G.f.: {}*B(x), where", power("x", shift.clone()))),
    };
    let side = |polynomials: &[Vec<Int>]| {
        sum(polynomials
            .iter()
            .enumerate()
            .map(|(j, c)| multiple(c, "x", &power(&format!("{name}(x)"), j))))
    };
    let linear = &polynomials[1][0];
    let equation = if linear.abs().is(1) || !shift.is(0) {
        // A = A - P says the same as P = 0, and with the right sign the two A cancel.
        let sign = if linear.is_negative() { 1 } else { -1 };
        let mut right =
            Vec::from_iter(polynomials.iter().map(|c| Vec::from_iter(c.iter().map(|c| c * sign))));
        right[1][0] = &right[1][0] + 1;
        format!("{name}(x) = {}", side(&right))
    } else {
        format!("{} = 0", side(&Vec::from_iter(polynomials.iter().map(|c| c.to_vec()))))
    };
    let value = |order: usize| {
        let derivative = &series[order] * &factorial(order as u64, 1).unwrap_or(Int::ONE);
        format!("{name}{}(0) = {derivative}", "'".repeat(order))
    };
    let form = |count| {
        format!("{lead_in} {equation}, with {}.", Vec::from_iter((0..count).map(value)).join(", "))
    };
    (1..=MOST_GIVEN.min(series.len())).map(form).collect()
}
