//! Sums of a polynomial in their index, from its first few values.
//!
//! The sum of m values of p is Sum_j binomial(m, j + 1) times the j-th difference of p at the first
//! index (Newton's series). For degree d that takes d + 1 values and d^2/2 subtractions.

use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;

use crate::eval::{Interpreter, Value};
use crate::statement::{Expr, Fold, List, Node, Selection, Slots};

/// Beyond this the differences cost more than most sums.
const HIGHEST_DEGREE: u32 = 64;

/// An index of a sum, with its least value.
#[derive(Clone, Copy)]
struct Index {
    slot: usize,
    least: i64,
}

/// Whether it is such a sum, whose length grows with the variables outside it.
pub fn is_long_polynomial_sum(range: &Selection, body: &Expr) -> bool {
    let List::Range { low: Some(_), high: Some(high), .. } = &range.list else { return false };
    let is_plain = |part: &Expr| {
        matches!(part.node, Node::Number(_) | Node::Variable(_) | Node::Sum(_) | Node::Product(_))
    };
    !high.uses.is_empty()
        && high.nodes().all(is_plain)
        && degree_of_sum(range, i64::MAX, body).is_some()
}

/// `None` leaves the sum to the interpreter.
pub fn sum(
    interpreter: &mut Interpreter<'_>,
    range: &Selection,
    body: &Expr,
) -> Result<Option<Number>> {
    if degree_of_sum(range, i64::MAX, body).is_none() {
        return Ok(None);
    }
    let members = interpreter.members(&range.list)?;
    let (Some((low, _)), Some(count)) = (members.small_ends(), members.left()) else {
        return Ok(None);
    };
    let degree = degree_of_sum(range, low, body).filter(|&it| 2 * u64::from(it + 1) < count);
    let Some(degree) = degree else { return Ok(None) };
    let mut differences = Vec::new();
    for index in low..=low + i64::from(degree) {
        interpreter.set(range.variable.slot, Value::small(index));
        match interpreter.value(body)? {
            Value::Number(term @ (Number::Int(_) | Number::Ratio(_))) => differences.push(term),
            _ => return Ok(None),
        }
    }
    let (mut total, mut binomial) = (Number::ZERO, Number::ONE);
    for order in 0..=i64::from(degree) {
        let remaining = Number::from(&Int::from(count) - order);
        binomial = binomial.times(&remaining)?.over(&Number::small(order + 1))?;
        total = total.plus(&binomial.times(&differences[0])?)?;
        differences =
            differences.windows(2).map(|pair| pair[1].minus(&pair[0])).collect::<Result<_>>()?;
    }
    Ok(Some(total))
}

fn degree_of_sum(range: &Selection, least: i64, body: &Expr) -> Option<u32> {
    let is_whole = matches!(range.list, List::Range { low: Some(_), high: Some(_), .. })
        && range.condition.is_trivial();
    is_whole.then(|| degree(body, &[Index { slot: range.variable.slot, least }]))?
}

/// A bound on its total degree in these indices, if it is a polynomial in them.
fn degree(expr: &Expr, indices: &[Index]) -> Option<u32> {
    if indices.iter().all(|index| !expr.uses.meets(Slots::of(index.slot))) {
        return Some(0);
    }
    let of = |part: &Expr| crate::notation::with_stack(|| degree(part, indices));
    let bound = match &expr.node {
        Node::Variable(_) => 1,
        Node::Sum(terms) => {
            terms.iter().try_fold(0, |most, term| Some(of(&term.expr)?.max(most)))?
        }
        Node::Product(factors) => factors.iter().try_fold(0, |total: u32, factor| {
            total.checked_add(of(&factor.expr).filter(|&it| it == 0 || !factor.is_inverse)?)
        })?,
        Node::Power(parts) => {
            of(&parts[0])?.checked_mul(parts[1].literal()?.small()?.try_into().ok()?)?
        }
        Node::Fold(Fold::Sum, domain, body) if let [inner] = &domain[..] => {
            let indices = [indices, &[inner_index(inner, indices)?]].concat();
            degree(body, &indices)? + 1
        }
        _ => return None,
    };
    Some(bound).filter(|&it| it <= HIGHEST_DEGREE)
}

/// That of a range from a number up to an index. Its sum is a polynomial unless the range runs backward.
fn inner_index(range: &Selection, indices: &[Index]) -> Option<Index> {
    let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return None };
    let (least, Node::Variable(end)) = (low.literal()?.small()?, &high.node) else { return None };
    let end = indices.iter().find(|index| index.slot == end.slot)?;
    (range.condition.is_trivial() && end.least >= least.saturating_sub(1))
        .then_some(Index { slot: range.variable.slot, least })
}

#[cfg(test)]
mod tests {
    use terms::sequence::{Paths, Reader, Settings};

    use crate::plan::testing::{formula, terms};

    #[test]
    fn both_paths_agree() {
        for text in [
            "a(n) = Sum_{k=0..n} k^3*(n - k)^2",
            "a(n) = 12*Sum_{k=-n..2*n} (k*n - 1)^2/12",
            "a(n) = Sum_{j=1..n} Sum_{i=1..j} (i*j + n)^2",
            "a(n) = Sum_{k=1..n} Sum_{j=1..k} Sum_{i=1..j} k*j*i",
            // The inner range runs backward at first.
            "a(n) = Sum_{j=-n..n} Sum_{i=3..j} (i + n)",
            "a(n) = Sum_{k=1..n} 2^n*k",
            "a(n) = floor(Sum_{k=1..n} sqrt(n + 1/2)*k)",
        ] {
            let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula(text), 40, it));
            assert_eq!((fast.len(), fast), (40, plain), "{text}");
        }
    }

    #[test]
    fn a_long_sum_takes_a_few_steps() {
        let context = arith::context::Context::default().within_steps(1000);
        let (sums, n) = (formula("a(n) = Sum_{k=0..n} k*(n - k)"), 1_000_000);
        let mut reader = Reader::open(&sums, n..=n, Settings::of(context)).unwrap();
        assert_eq!(reader.next().unwrap().unwrap().to_i64(), Some((n * n * n - n) / 6));
    }
}
