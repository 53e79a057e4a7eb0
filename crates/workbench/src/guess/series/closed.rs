//! Closed forms of a series.

use arith::algebra::{Effort, Polynomial};
use arith::math::modular::Field;
use arith::num::{Budget, Int};

use super::ring::{Equation, Kind, MOST_TERMS, Ring};
use crate::guess::relation::Column;
use crate::wording::{
    bracketed, combination, fraction, multiple, polynomial, power, sum, unbracketed,
};

/// Gives a numerator and a denominator, so that a quotient is never computed.
pub type Quotient<'a> = &'a dyn Fn(&Ring) -> [Column; 2];

pub struct Closed {
    /// The texts to try.
    pub forms: Vec<String>,
    pub cost: usize,
}

/// A function that an e.g.f. may be rational in.
pub struct Base {
    name: &'static str,
    pub highest_power: usize,
    /// From n, n! times its coefficient of x^n.
    term: fn(i64) -> Int,
}

pub const EXP: Base = Base { name: "exp(x)", highest_power: 8, term: |_| Int::ONE };

const BASES: [Base; 4] = [
    EXP,
    Base { name: "log(1 + x)", highest_power: 3, term: |n| product_below(n, |i| -i) },
    Base { name: "log(1 - x)", highest_power: 3, term: |n| -&product_below(n, |i| i) },
    Base {
        name: "LambertW(-x)",
        highest_power: 3,
        term: |n| -&(1..n).fold(Int::from(n.min(1)), |power, _| &power * n),
    },
];

/// Over 0 < i < n; but 0 at n = 0.
fn product_below(n: i64, factor: fn(i64) -> i64) -> Int {
    (1..n).fold(n.min(1).into(), |product, i| &product * factor(i))
}

impl Base {
    pub fn terms(&self) -> Vec<Int> {
        (0..).take(MOST_TERMS).map(self.term).collect()
    }

    pub fn power(&self, exponent: i64) -> String {
        match exponent {
            0 => String::new(),
            _ if self.name == EXP.name => format!("exp({})", sum([(exponent.into(), "x".into())])),
            _ => power(self.name, exponent),
        }
    }
}

/// Rational in x, or for an e.g.f. in x and one of the bases.
pub fn rational(field: Field, kind: Kind, quotient: Quotient<'_>) -> Option<Closed> {
    let with = |base: &Base, powers: std::ops::RangeInclusive<usize>| {
        let terms = base.terms();
        let Equation { mut polynomials, cost } = powers.into_iter().find_map(|highest| {
            Equation::find(field, kind, &|ring| {
                ring.with_powers(&quotient(ring), &ring.series(&terms), highest)
            })
        })?;
        polynomials.iter_mut().skip(1).step_by(2).flatten().for_each(|c| *c = -&*c);
        let [bottom, top] = [0, 1].map(|at| Vec::from_iter(polynomials.iter().skip(at).step_by(2)));
        // A common factor exp(j*x) of the denominator goes to the numerator.
        let lowest = bottom.iter().position(|it| it.iter().any(|c| !c.is(0)))? as i64;
        let first = if base.name == EXP.name { -lowest } else { 0 };
        let [top, bottom] = [top, bottom].map(|side| {
            combination(side.into_iter().zip(first..).map(|(it, j)| (&it[..], base.power(j))))
        });
        Some(Closed { forms: vec![unbracketed(fraction(top, bottom))], cost })
    };
    let bases = BASES.iter().filter(|_| kind == Kind::Exponential);
    with(&EXP, 0..=0).or_else(|| {
        bases.filter_map(|base| with(base, 1..=base.highest_power)).min_by_key(|it| it.cost)
    })
}

/// The exponential of such a function, for an e.g.f. that starts with 1; or that minus 1.
pub fn exponential(field: Field, terms: &[Int]) -> Option<Closed> {
    let after = match terms.first()?.small()? {
        0 => " - 1",
        1 => "",
        _ => return None,
    };
    let logarithm = |ring: &Ring| {
        let mut series = ring.series(terms);
        series[0] = ring.one()[0];
        [ring.logarithm(&series), ring.one()]
    };
    let Closed { forms, cost } = rational(field, Kind::Exponential, &logarithm)?;
    Some(Closed { forms: forms.iter().map(|form| format!("exp({form}){after}")).collect(), cost })
}

/// A root of a quadratic equation, with either sign.
pub fn radical(field: Field, kind: Kind, quotient: Quotient<'_>) -> Option<Closed> {
    let Equation { polynomials, cost } = Equation::find(field, kind, &|ring| {
        let [top, bottom] = quotient(ring);
        vec![ring.times(&bottom, &bottom), ring.times(&top, &bottom), ring.times(&top, &top)]
    })?;
    let [c, b, a] = [0, 1, 2].map(|at| Polynomial::new(polynomials[at].clone()));
    let effort = Effort::new(u64::MAX, &Budget::default());
    let discriminant =
        b.times(&b, &effort).ok()?.minus(&a.times(&c, &effort).ok()?.scaled(&Int::Small(4)));
    let root = format!("sqrt({})", polynomial(discriminant.coefficients(), "x"));
    let form = |sign: i64| {
        let (content, bottom) = multiple(a.coefficients(), "x", "");
        let turn = content.sign() as i64;
        let terms = b.terms().map(|(i, c)| (c * -turn, power("x", i)));
        let top = sum(terms.chain([(sign.into(), root.clone())]));
        fraction((Int::ONE, bracketed(top)), (&content.abs() * 2, bottom))
    };
    (!a.is_zero()).then(|| Closed { forms: vec![form(-1), form(1)], cost })
}
