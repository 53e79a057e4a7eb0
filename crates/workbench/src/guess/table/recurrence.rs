//! A cell of a triangle from its neighbors, with polynomials in n and k for coefficients.

use arith::math::modular::Field;
use arith::num::{Int, ToIndex};

use super::Triangle;
use crate::guess::Candidate;
use crate::guess::relation::Relation;
use crate::wording::{fraction, grouped, multiple, power, product, sum, unbracketed};

/// (i, j) for T(n-i,k-j); `None` for 1.
type Source = Option<(i64, i64)>;

const CELL: Source = Some((0, 0));
const LEFT: Source = Some((0, 1));
const ABOVE: Source = Some((1, 0));
const ABOVE_LEFT: Source = Some((1, 1));
const ABOVE_RIGHT: Source = Some((1, -1));

/// Each has the degree of the cell's own coefficient, that of the others, and their sources.
#[rustfmt::skip]
const STENCILS: [(u32, u32, &[Source]); 14] = [
    (0, 4, &[None]),
    (0, 0, &[ABOVE, ABOVE_LEFT, None, Some((2, 1)), Some((2, 0)), Some((2, 2)),
        Some((3, 0)), Some((3, 1)), Some((3, 2)), Some((3, 3))]),
    (0, 0, &[ABOVE, ABOVE_LEFT, ABOVE_RIGHT, LEFT, Some((1, 2)), None, Some((2, 1))]),
    (0, 1, &[ABOVE, ABOVE_LEFT, None, ABOVE_RIGHT]),
    (0, 1, &[ABOVE, ABOVE_LEFT, Some((2, 0)), Some((2, 1)), Some((2, 2))]),
    (0, 2, &[ABOVE, ABOVE_LEFT, ABOVE_RIGHT]),
    (1, 1, &[ABOVE]), (1, 1, &[ABOVE_LEFT]), (1, 1, &[LEFT]), (1, 1, &[ABOVE, ABOVE_LEFT]),
    (2, 2, &[ABOVE]), (2, 2, &[ABOVE_LEFT]), (2, 2, &[LEFT]), (3, 3, &[ABOVE_LEFT]),
];

/// A source times these powers of n and k.
type Part = (Source, [u32; 2]);

struct Rule {
    value: String,
    cost: usize,
}

impl Triangle<'_> {
    /// The first row or two are given, and either edge may have a rule of its own.
    pub(in crate::guess) fn recurrence(&self) -> Option<Candidate> {
        let edges = [[false, false], [true, false], [false, true], [true, true]];
        let all = [1, 2].into_iter().flat_map(|start| edges.map(|edges| self.rules(start, edges)));
        all.flatten().min_by_key(|candidate| candidate.size)
    }

    fn rules(&self, start: i64, [has_left, has_right]: [bool; 2]) -> Option<Candidate> {
        let [n0, k0] = self.corner;
        let last = |less: i64| sum([(Int::ONE, "n".into()), ((k0 - n0 - less).into(), "".into())]);
        let cells = |wanted: &dyn Fn(i64, i64) -> bool| {
            Vec::from_iter(self.cells().filter(|&(row, at)| row >= start && wanted(row, at)))
        };
        let (left, right) = (i64::from(has_left), i64::from(has_right));
        let inner = self.rule(&cells(&|row, at| (left..=row - right).contains(&at)), true)?;
        let range = format!(" and {} <= k <= {}", k0 + left, last(right));
        let mut rules = vec![(inner, if has_left || has_right { range } else { String::new() })];
        if has_left {
            rules.push((self.rule(&cells(&|_, at| at == 0), false)?, format!(" and k = {k0}")));
        }
        if has_right {
            rules.push((
                self.rule(&cells(&|row, at| at == row), false)?,
                format!(" and k = {}", last(0)),
            ));
        }
        let mut clauses = Vec::from_iter(rules.iter().map(|(rule, range)| {
            format!("T(n,k) = {} for n >= {}{range}", rule.value, n0 + start)
        }));
        let given = self.cells().take_while(|&(row, _)| row < start).zip(&self.data.terms);
        let given = Vec::from_iter(
            given.map(|((row, at), term)| format!("T({},{}) = {term}", n0 + row, k0 + at)),
        );
        clauses.push(given.join(", "));
        let cost = given.len() + rules.iter().map(|(rule, _)| rule.cost).sum::<usize>();
        let heading = format!("Triangle read by rows, n >= {n0}, {k0} <= k <= {}", last(0));
        self.data.confirms(cost, cost).then(|| Candidate {
            kind: "recurrence of a triangle".into(),
            statements: vec![vec![format!("{heading}: {}.", clauses.join("; "))]],
            cost,
            size: cost + 2 * rules.len(),
        })
    }

    /// The cheapest that holds in these cells. Along an edge k says nothing new.
    fn rule(&self, cells: &[(i64, i64)], has_k: bool) -> Option<Rule> {
        let found = STENCILS.iter().filter_map(|&(own, degree, sources)| {
            let with = |source: Source, degree: u32| {
                let powers = (0..=degree).flat_map(|all| (0..=all).map(move |k| [all - k, k]));
                powers.filter(move |[_, k]| has_k || *k == 0).map(move |powers| (source, powers))
            };
            let mut parts = Vec::from_iter(with(CELL, own));
            let targets = parts.len();
            parts.extend(sources.iter().flat_map(|source| with(*source, degree)));
            let columns =
                |field| parts.iter().map(|part| self.values(field, part, cells)).collect();
            let relation = Relation::find(self.data.field, targets, &columns)?;
            // Where the cell's own coefficient is 0, the rule says nothing.
            let says_all = cells.iter().all(|&(row, at)| {
                let terms = parts[..targets].iter().zip(&relation.coefficients);
                !terms
                    .fold(Int::ZERO, |sum, (part, c)| &sum + &(c * &self.monomial(part.1, row, at)))
                    .is(0)
            });
            (says_all && relation.is_well_confirmed()).then_some((parts, relation))
        });
        let (parts, Relation { coefficients, cost, .. }) = found.min_by_key(|(_, it)| it.cost)?;
        Some(Rule { value: written(&parts, &coefficients), cost })
    }

    fn monomial(&self, [of_n, of_k]: [u32; 2], row: i64, at: i64) -> Int {
        let [n, k] = [self.corner[0] + row, self.corner[1] + at].map(i128::from);
        (n.pow(of_n) * k.pow(of_k)).into()
    }

    fn value(&self, field: Field, source: Source, row: i64, at: i64) -> u64 {
        let Some((up, back)) = source else { return field.element(&Int::ONE) };
        self.position(row - up, at - back).map_or(0, |at| field.element(&self.data.terms[at]))
    }

    fn values(&self, field: Field, &(source, powers): &Part, cells: &[(i64, i64)]) -> Vec<u64> {
        let value = |&(row, at): &(i64, i64)| {
            field.times(
                self.value(field, source, row, at),
                field.element(&self.monomial(powers, row, at)),
            )
        };
        cells.iter().map(value).collect()
    }
}

/// The relation, solved for the cell.
fn written(parts: &[Part], coefficients: &[Int]) -> String {
    let all = Vec::from_iter(parts.iter().zip(coefficients).filter(|(_, c)| !c.is(0)));
    let mut terms = all.chunk_by(|a, b| a.0.0 == b.0.0).map(|same| {
        let step =
            |name: &str, by: i64| if by == 0 { name.into() } else { format!("{name}{:+}", -by) };
        let turn = if same[0].0.0 == CELL { 1 } else { -1 };
        let source = same[0].0.0.filter(|&it| Some(it) != CELL);
        let name = source.map(|(up, back)| format!("T({},{})", step("n", up), step("k", back)));
        let (content, factor) =
            in_n_and_k(same.iter().map(|((_, powers), c)| (*powers, *c * turn)).collect());
        (content, product([factor, name.unwrap_or_default()]))
    });
    let own = terms.next().unwrap_or((Int::ONE, String::new()));
    let terms = Vec::from_iter(terms.map(|(c, factor)| (&c * own.0.sign() as i64, factor)));
    let own = (own.0.abs(), own.1);
    unbracketed(if own.0.is(1) && own.1.is_empty() {
        sum(terms)
    } else {
        fraction(grouped(terms), own)
    })
}

/// As a term of a sum. It is factored if, but for powers of n and k, it has only one of them.
fn in_n_and_k(mut terms: Vec<([u32; 2], Int)>) -> (Int, String) {
    let lowest = [0, 1].map(|at| terms.iter().map(|(powers, _)| powers[at]).min().unwrap_or(0));
    terms.iter_mut().for_each(|([n, k], _)| (*n, *k) = (*n - lowest[0], *k - lowest[1]));
    let monomial = |[n, k]: [u32; 2]| product([power("n", n.index()), power("k", k.index())]);
    let (content, rest) = match (0..2).find(|at| terms.iter().all(|it| it.0[1 - at] == 0)) {
        Some(at) => {
            let mut coefficients =
                vec![Int::ZERO; terms.last().map_or(0, |it| it.0[at].index() + 1)];
            terms.into_iter().for_each(|(powers, c)| coefficients[powers[at].index()] = c);
            multiple(&coefficients, ["n", "k"][at], "")
        }
        None => {
            terms.sort_by_key(|([n, k], _)| std::cmp::Reverse((n + k, *n)));
            grouped(terms.into_iter().map(|(powers, c)| (c, monomial(powers))).collect())
        }
    };
    (content, product([monomial(lowest), rest]))
}
