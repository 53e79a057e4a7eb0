use proptest::prelude::*;
use test_support::{edgy_i64, seeded};

use super::*;
use crate::math::combinatorics::binomial;
use crate::num::Int;
use crate::series::{Room, Series};

/// The same polynomial for the graph, as a node, and as a plain series.
fn both(graph: &mut Graph, terms: &[Number], length: usize) -> (Part, Series) {
    let parts = (0..).zip(terms).map(|(n, term)| Part::monomial(term.clone(), Ratio::whole(n)));
    let parts = parts.collect::<Result<_>>().unwrap();
    let (part, _) = graph.endless_sum(parts, length as i64, 1).unwrap();
    let room = Room { length, budget: Budget::default() };
    (part, Series::new(terms.to_vec(), 0, length as i64, room))
}

fn coefficients(graph: &mut Graph, part: &Part, count: i64) -> Vec<Ratio> {
    let part = graph.stored(part).unwrap();
    let all = (0..count).map(|n| graph.coefficient(&part, &Ratio::whole(n), 0).unwrap());
    all.map(|it| it.into_number().unwrap().rational().unwrap()).collect()
}

fn of_plain(series: &Series, count: i64) -> Vec<Ratio> {
    (0..count).map(|n| series.get(n).unwrap().rational().unwrap()).collect()
}

/// Long ones, zeros and now and then a new denominator, so that products change their method.
fn terms(length: usize) -> impl Strategy<Value = Vec<Number>> {
    let term = (edgy_i64(), 0..6u8, prop_oneof![60 => Just(1i64), 1 => 2..9i64]);
    prop::collection::vec(term, length).prop_map(|terms| {
        Vec::from_iter(terms.into_iter().map(|(top, exponent, bottom)| {
            let top = Int::Small(top).pow(&Int::Small(exponent.into())).unwrap();
            Ratio::new(&top, &Int::Small(bottom)).unwrap().into()
        }))
    })
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn products_by_blocks_agree_with_the_plain_ones(a in terms(290), b in terms(290)) {
        let mut graph = Graph::new(Basis::Ordinary, Budget::default());
        let [(a, plain_a), (b, plain_b)] = [a, b].map(|terms| both(&mut graph, &terms, 290));
        for (factor, plain) in [(&a, &plain_a), (&b, &plain_b)] {
            let product = graph.times(&a, factor).unwrap();
            let expected = of_plain(&plain_a.times(plain).unwrap(), 290);
            prop_assert_eq!(coefficients(&mut graph, &product, 290), expected);
        }
    }

    /// The sparse factor is short enough for columns, until a denominator makes it long.
    #[test]
    fn a_sparse_factor_gives_the_plain_product(dense in terms(150), step in 2..40usize) {
        let mut sparse = vec![Number::ZERO; 150];
        for (index, term) in sparse.iter_mut().enumerate().step_by(step) {
            let bottom = Int::Small(if index < 70 { 1 } else { 1 + index as i64 });
            *term = Ratio::new(&Int::Small((1 << 40) * (3 - index as i64 % 7)), &bottom).unwrap().into();
        }
        let mut graph = Graph::new(Basis::Ordinary, Budget::default());
        let [(a, plain_a), (b, plain_b)] = [sparse, dense].map(|terms| both(&mut graph, &terms, 150));
        let product = graph.times(&a, &b).unwrap();
        let expected = of_plain(&plain_a.times(&plain_b).unwrap(), 150);
        prop_assert_eq!(coefficients(&mut graph, &product, 150), expected);
    }

    #[test]
    fn both_bases_give_the_plain_quotient(a in terms(20), mut b in terms(20), lead in 1..5i64) {
        b[0] = Number::small(-lead);
        for basis in [Basis::Ordinary, Basis::Exponential] {
            let mut graph = Graph::new(basis, Budget::default());
            let [(a, plain_a), (b, plain_b)] = [&a, &b].map(|terms| both(&mut graph, terms, 20));
            let quotient = graph.over(&a, &b).unwrap();
            let expected = of_plain(&plain_a.over(&plain_b).unwrap(), 20);
            prop_assert_eq!(coefficients(&mut graph, &quotient, 20), expected);
        }
    }
}

/// A = 1 + x*A^3 has the coefficients C(3n, n)/(2n + 1).
fn ternary_trees(graph: &mut Graph) -> Part {
    let unknown = graph.unknown(&[Number::ONE]).unwrap();
    let cube = graph.power(&unknown, &Ratio::whole(3)).unwrap();
    let shifted = graph.times(&cube, &Part::X).unwrap();
    let right = graph.sum(vec![Part::ONE, shifted]).unwrap();
    graph.equate(&unknown, [unknown.clone(), right]).unwrap();
    unknown
}

#[test]
fn an_equation_is_solved_through_blocks_of_its_own_coefficients() {
    let mut graph = Graph::new(Basis::Ordinary, Budget::default());
    let trees = ternary_trees(&mut graph);
    let expected = (0..300).map(|n| {
        let ways = binomial(&Int::Small(3 * n), &Int::Small(n), &Budget::default()).unwrap();
        Ratio::new(&ways, &Int::Small(2 * n + 1)).unwrap()
    });
    assert_eq!(coefficients(&mut graph, &trees, 300), Vec::from_iter(expected));
}

#[test]
fn an_equation_that_leaves_a_choice_is_declined() {
    let mut graph = Graph::new(Basis::Ordinary, Budget::default());
    let unknown = graph.unknown(&[Number::ZERO]).unwrap();
    let [square, wanted] = [&unknown, &Part::X].map(|it| graph.times(it, it).unwrap());
    graph.equate(&unknown, [square, wanted]).unwrap();
    assert!(graph.coefficient(&unknown, &Ratio::ONE, 0).is_err());
}

#[test]
fn it_keeps_to_the_limit_on_memory() {
    let mut graph = Graph::new(Basis::Ordinary, Budget { memory: 100_000, ..Budget::default() });
    let trees = ternary_trees(&mut graph);
    assert!(graph.coefficient(&trees, &Ratio::whole(5000), 0).unwrap_err().is_limit());
}
