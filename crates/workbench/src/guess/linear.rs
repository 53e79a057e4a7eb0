//! Linear recurrences with constant coefficients, and their generating functions.

use arith::math::modular::{Field, lift};
use arith::num::{Int, Term};

use super::{Candidate, Data, FEWEST_SPARE, MOST_PRIMES};
use crate::wording::{fraction, multiple, power, product, recurrence_rule};

/// The first terms that are left out in turn. An irregular term lengthens the recurrence that the
/// algorithm looks for, and so takes two terms instead of one.
const SKIPS: [usize; 12] = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64];

/// The shortest recurrence that the terms satisfy from their middle on, if they determine it.
pub fn signature(terms: &[Term]) -> Option<Vec<Int>> {
    let data = Data::new(0, terms.iter().map(Int::from).collect())?;
    let denominator = denominator(&data, 0, |_| true)?;
    let holds = (data.len() / 2..data.len()).all(|n| convolved(&data, &denominator, n).is(0));
    holds.then(|| denominator[1..].iter().map(|c| -c).collect())
}

/// The coefficient of x^n in the product of the terms' series and a polynomial.
fn convolved(data: &Data, polynomial: &[Int], n: usize) -> Int {
    let pairs = polynomial.iter().zip(data.terms[..=n].iter().rev());
    pairs.fold(Int::ZERO, |sum, (c, term)| &sum + &(c * term))
}

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let found = SKIPS.into_iter().filter(|&skip| 2 * skip <= data.len()).find_map(|skip| {
        let denominator = denominator(data, skip, |recurrence| {
            let (order, start) = extent(data, recurrence);
            data.confirms(start + order, start - order)
        })?;
        let residues = Vec::from_iter(denominator.iter().map(|c| data.field.element(c)));
        Some(candidate(data, &denominator, extent(data, &residues).1))
    });
    (found, format!("linear recurrences up to order {}", (data.len() - FEWEST_SPARE) / 2))
}

/// The order of a recurrence, and the position from which the terms satisfy it.
fn extent(data: &Data, recurrence: &[u64]) -> (usize, usize) {
    let order = recurrence.len() - 1;
    let fails = |&n: &usize| data.field.dot(recurrence, data.residues[..=n].iter().rev()) != 0;
    (order, (order..data.len()).rfind(fails).map_or(order, |last| last + 1))
}

/// The denominator of the generating function. By Fatou's lemma its coefficients are integers.
fn denominator(data: &Data, skip: usize, is_wanted: impl Fn(&[u64]) -> bool) -> Option<Vec<Int>> {
    let shortest = |field: Field, residues: &[u64]| {
        let mut recurrence = field.shortest_recurrence(residues);
        let length = recurrence.len() - 1;
        while recurrence.pop_if(|last| *last == 0).is_some() {}
        (recurrence, length)
    };
    let (recurrence, length) = shortest(data.field, &data.residues[skip..]);
    if skip + 2 * length > data.len() || !is_wanted(&recurrence) {
        return None;
    }
    let used = &data.terms[skip..skip + 2 * length];
    let image = |field: Field| {
        Some(shortest(field, &Vec::from_iter(used.iter().map(|term| field.element(term)))).0)
    };
    lift(MOST_PRIMES, image)?.iter().map(|c| c.integer().cloned()).collect()
}

fn candidate(data: &Data, denominator: &[Int], start: usize) -> Candidate {
    let (order, signature) =
        (denominator.len() - 1, Vec::from_iter(denominator[1..].iter().map(|c| -c)));
    let rule = recurrence_rule(&signature);
    let recurrence =
        format!("a(n) = {rule} for n >= {}{}.", data.index(start), data.given(0..start));

    let numerator = Vec::from_iter((0..start).map(|n| convolved(data, denominator, n)));
    let zeros = numerator.iter().take_while(|c| c.is(0)).count();
    let (content, rest) = multiple(&numerator[zeros..], "x", "");
    let numerator = (content, product([power("x", data.index(zeros)), rest]));
    let series = format!("G.f.: {}.", fraction(numerator, multiple(denominator, "x", "")));

    let kind = match Vec::from_iter(signature.iter().map(Int::to_string)).join(",") {
        none if none.is_empty() => "zero from some point on".into(),
        signature => format!("linear recurrence of order {order}, signature ({signature})"),
    };
    let statements = vec![vec![recurrence], vec![series]];
    Candidate { kind, statements, cost: start + order, size: 2 * start }
}
