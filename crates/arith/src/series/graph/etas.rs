//! Products of powers of Euler's function E(x) = Product_{k>=1} (1 - x^k), which is eta without its
//! leading power. Some of them are theta series, which have as few terms as E itself.

use std::collections::BTreeMap;

use super::nodes::{NodeId, Operation};
use super::part::{Body, Strided};
use super::{Graph, Part, Result};

/// The product of E(x^scale)^exponent, whose coefficient of x^n is 0 unless a*n + b is a square k^2.
struct Theta {
    exponents: &'static [(i64, i64)],
    a: i64,
    b: i64,
    coefficient: fn(k: i64) -> i64,
}

/// The identities of Euler, Jacobi and Gauss. The first is E itself.
static THETAS: [Theta; 6] = [
    Theta { exponents: &[(1, 1)], a: 24, b: 1, coefficient: |k| sign((k + 1) / 6) },
    Theta { exponents: &[(1, 3)], a: 8, b: 1, coefficient: |k| sign(k / 2) * k },
    Theta { exponents: &[(1, -1), (2, 2)], a: 8, b: 1, coefficient: |_| 1 },
    Theta { exponents: &[(1, 1), (2, -1), (4, 1)], a: 8, b: 1, coefficient: |k| sign(k * k / 8) },
    Theta {
        exponents: &[(1, 2), (2, -1)],
        a: 1,
        b: 0,
        coefficient: |k| sign(k) * (1 + k.signum()),
    },
    Theta { exponents: &[(1, -2), (2, 5), (4, -2)], a: 1, b: 0, coefficient: |k| 1 + k.signum() },
];

/// Past so many factors a power costs less by its differential equation.
const MOST_FACTORS: i64 = 200;

fn sign(exponent: i64) -> i64 {
    1 - 2 * (exponent % 2)
}

/// The coefficient of x^n in the theta series at this place in the table.
pub(super) fn coefficient(place: usize, n: i64) -> i64 {
    let Theta { a, b, coefficient, .. } = THETAS[place];
    let k = (a * n + b).isqrt();
    if k * k == a * n + b { coefficient(k) } else { 0 }
}

impl Graph {
    /// E(x^stride).
    pub fn euler_function(&mut self, stride: i64) -> Result<Part> {
        Ok(Part::of_node(Strided { id: self.theta_node(0)?, stride }))
    }

    fn theta_node(&mut self, place: usize) -> Result<NodeId> {
        if let Some(id) = self.thetas.get(&place) {
            return Ok(*id);
        }
        let id = self.add(Operation::Theta(place), 0)?;
        self.terms[id].is_sparse = true;
        Ok(*self.thetas.entry(place).or_insert(id))
    }

    /// The same product, with the powers of E gathered into as few theta series as are easily found.
    pub(super) fn with_thetas(&mut self, factors: &[(Part, i64)]) -> Result<Vec<(Part, i64)>> {
        let (mut others, mut exponents) = (Vec::new(), BTreeMap::<i64, i64>::new());
        for (base, exponent) in factors {
            match base.body {
                Body::Node(Strided { id, stride })
                    if self.thetas.get(&0) == Some(&id) && exponent.abs() <= MOST_FACTORS =>
                {
                    *exponents.entry(stride).or_default() += exponent;
                    others.push((Part { body: Body::One, ..base.clone() }, *exponent));
                }
                _ => others.push((base.clone(), *exponent)),
            }
        }
        let mut counts = BTreeMap::<(usize, i64), i64>::new();
        while let Some((place, stride, direction)) = best_theta(&exponents) {
            for (scale, exponent) in THETAS[place].exponents {
                *exponents.entry(scale * stride).or_default() -= direction * exponent;
            }
            *counts.entry((place, stride)).or_default() += direction;
        }
        for ((place, stride), count) in counts {
            others.push((Part::of_node(Strided { id: self.theta_node(place)?, stride }), count));
        }
        Ok(others)
    }
}

/// The theta series, with its stride and an exponent 1 or -1, that leaves the fewest factors.
fn best_theta(exponents: &BTreeMap<i64, i64>) -> Option<(usize, i64, i64)> {
    let choices = (0..THETAS.len()).flat_map(|place| {
        exponents
            .keys()
            .flat_map(move |&stride| [1, -1].map(|direction| (place, stride, direction)))
    });
    let gain = |&(place, stride, direction): &(usize, i64, i64)| -> i64 {
        let gains = THETAS[place].exponents.iter().map(|(scale, taken)| {
            let own = exponents.get(&(scale * stride)).copied().unwrap_or(0);
            own.abs() - (own - direction * taken).abs()
        });
        gains.sum()
    };
    choices.filter(|it| gain(it) > 0).min_by_key(|it| -gain(it))
}
