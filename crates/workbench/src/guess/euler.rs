//! Euler products Product_k (1 - x^k)^(-e(k)), where e(k) is a quasi-polynomial; and eta quotients.

use arith::algebra::Effort;
use arith::math::{inverse_euler_transform, moebius_transform};
use arith::num::{Budget, Int, Ratio};

use super::polynomial::{self, Fit};
use super::{Candidate, Data};
use crate::wording::{exponent, fraction, multiple, power, product, quotient, sum};

/// Enough for a period of 120. The transform takes the square of this.
const MOST_TERMS: usize = 300;

/// The exponents of most series grow exponentially, and soon pass this.
const MOST_BITS: u64 = 128;

/// A longer period is not written out.
const LONGEST_LISTED: usize = 60;

/// The series is scale*x^shift times the product.
struct Product {
    scale: Int,
    shift: Int,
    /// From k = 1.
    exponents: Data,
}

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let zeros = data.terms.iter().take_while(|term| term.is(0)).count();
    let as_given = (3 * zeros <= data.len()).then(|| (data.terms[zeros..].to_vec(), zeros));
    let mut products = Vec::from_iter(
        as_given.and_then(|(series, zeros)| Product::of(&series, data.index(zeros))),
    );
    // An entry with offset 1 may have left out the constant term.
    if data.offset == 1 {
        products.extend(Product::of(&[&[Int::ONE], &data.terms[..]].concat(), Int::ZERO));
    }
    let found = products.iter().find_map(|product| {
        let mut candidate = product.eta_quotient().or_else(|| product.quasi_polynomial())?;
        candidate.cost += data.len().min(MOST_TERMS).saturating_sub(product.exponents.len());
        Some(candidate)
    });
    (found, "eta quotients, and Euler products with periodic or polynomial exponents".into())
}

/// `(1 - x^(2*k - 1))`.
fn binomial(degree: &str) -> String {
    format!("(1 - {})", exponent("x", degree))
}

impl Product {
    fn of(series: &[Int], shift: Int) -> Option<Self> {
        let scale = series.first().filter(|scale| series.iter().all(|it| scale.divides(it)))?;
        let series = Vec::from_iter(series.iter().take(MOST_TERMS).map(|it| it.div_floor(scale)));
        let exponents = inverse_euler_transform(&series[1..], MOST_BITS);
        (exponents.len() + 1 == series.len()).then_some(())?;
        let exponents = Data::new(1, exponents)?;
        Some(Self { scale: scale.clone(), shift, exponents })
    }

    fn eta_quotient(&self) -> Option<Candidate> {
        let all = moebius_transform(self.exponents.terms.clone());
        let etas = Vec::from_iter((1usize..).zip(all).filter(|(_, it)| !it.is(0)));
        let cost = etas.last()?.0;
        // Where eta(q^d) occurs, so may eta(q^(2*d)).
        self.exponents.confirms(cost, cost).then_some(())?;
        let weight = etas.iter().fold(&self.shift * 24, |sum, (d, it)| &sum + &(it * &(*d).into()));
        let shift = exponent("q", &Ratio::new(&weight, &Int::Small(24)).ok()?.to_string());
        let factors = etas.iter().map(|(d, it)| (format!("eta({})", power("q", *d)), -it));
        let (top, bottom) = quotient(factors);
        let text = fraction((self.scale.clone(), product([shift, top])), (Int::ONE, bottom));
        let level = etas.iter().try_fold(Int::ONE, |level, (d, _)| level.lcm(&(*d).into()).ok())?;
        let at = |k: usize| {
            etas.iter()
                .filter(|(d, _)| k.is_multiple_of(*d))
                .fold(Int::ZERO, |sum, it| &sum + &it.1)
        };
        let period = (1..=LONGEST_LISTED).find(|&period| level == period.into());
        let transform = period.map(|period| transform(&Vec::from_iter((1..=period).map(at))));
        Some(Candidate {
            kind: "eta quotient".into(),
            statements: vec![vec![format!("Expansion of {text}.")], Vec::from_iter(transform)],
            cost,
            size: 2 * etas.len(),
        })
    }

    fn quasi_polynomial(&self) -> Option<Candidate> {
        let fit @ Fit { period, degree, irregular } = polynomial::best_fit(&self.exponents)?;
        self.exponents.confirms(fit.cost(), fit.cost()).then_some(())?;
        let effort = Effort::new(u64::MAX, &Budget::default());
        let (mut endless, mut single) = (Vec::new(), Vec::new());
        for residue in 1..=period {
            let first = (irregular..).find(|at| (at + 1) % period == residue % period)?;
            let through = polynomial::interpolate(&self.exponents, first, fit)?;
            let (top, bottom) = (through.numerator()?, through.denominator());
            for k in (residue..=irregular).step_by(period) {
                let regular = top.at(&k.into()).div_floor(bottom);
                single.push((k, &regular - &self.exponents.terms[k - 1]));
            }
            let line = [period as i64, residue as i64 - period as i64];
            let in_k = top.at_line(line[0], line[1], &effort).ok()?;
            let (content, rest) = multiple(in_k.coefficients(), "k", "");
            let size = Ratio::new(&content.abs(), bottom).ok()?;
            let size = (size.numerator().clone(), size.denominator().clone());
            let base = binomial(&sum([(line[0].into(), "k".into()), (line[1].into(), "".into())]));
            let factor = exponent(&base, &fraction((size.0, rest), (size.1, String::new())));
            endless.push((factor, Int::from(-(content.sign() as i64))));
        }
        single.retain(|(_, it)| !it.is(0));
        single.sort();
        let (top, bottom) =
            quotient(single.iter().map(|(k, it)| (binomial(&k.to_string()), it.clone())));
        let top = (self.scale.clone(), product([power("x", self.shift.clone()), top]));
        let (before, (top, bottom)) = (fraction(top, (Int::ONE, bottom)), quotient(endless));
        let (kind, text) = match (&*before, &*fraction((Int::ONE, top), (Int::ONE, bottom))) {
            (_, "1") => ("finite Euler product".into(), before),
            (before, each) => {
                let before = if before == "1" { String::new() } else { format!("{before} * ") };
                let kind =
                    format!("Euler product with exponents of degree {degree} and period {period}");
                (kind, format!("{before}Product_{{k>=1}} {each}"))
            }
        };
        let is_periodic = degree + irregular == 0 && period <= LONGEST_LISTED;
        let transform = is_periodic.then(|| transform(&self.exponents.terms[..period]));
        Some(Candidate {
            kind,
            statements: vec![vec![format!("G.f.: {text}.")], Vec::from_iter(transform)],
            cost: fit.cost(),
            size: 2 * single.len() + period * (degree + 1),
        })
    }
}

fn transform(period: &[Int]) -> String {
    let values = Vec::from_iter(period.iter().map(Int::to_string)).join(", ");
    format!("Euler transform of period {} sequence [{values}, ...].", period.len())
}
