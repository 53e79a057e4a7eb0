//! From a telescoper to a recurrence of the sum.
//!
//! The telescoping identity can fail only near a few lines k = slope*n: the limits, the borders of the
//! factors, and the poles of the certificate. Each line gets a strip of fixed width. Between two strips
//! the identity is summed, which leaves the certificate at both ends; within a strip each term is taken
//! as it is. On a residue class of n all these are hypergeometric in n. They mostly cancel, and each
//! kind that does not costs one more operator of the first order.

use std::collections::{BTreeMap, BTreeSet};

use super::line::{Growth, Line, Point};
use super::telescoping::Telescoper;
use super::{HypergeometricSum, Linear};
use crate::algebra::{Effort, Factored, OrUnfit, Polynomial, Recurrence, Result};
use crate::num::{Int, Ratio, ToIndex};

const LONGEST_PERIOD: i64 = 24;

fn slope_of(form: Linear) -> Option<Ratio> {
    Ratio::new(&Int::Small(-form.n), &Int::Small(form.k)).ok()
}

/// The period of n on which the lines have whole slopes, and those slopes in order.
pub struct Slopes(i64, Vec<i64>);

pub fn slopes(sum: &HypergeometricSum) -> Result<Slopes> {
    let [low, high] = sum.limits.map(|limit| slope_of(limit).or_unfit());
    let range = low?..=high?;
    (sum.limits[0].k > 0 && sum.limits[1].k < 0 && range.start() < range.end()).or_unfit()?;
    let borders = sum.term.factors.iter().flat_map(|(factor, _)| factor.borders());
    let slopes = borders.chain(sum.limits).filter_map(slope_of).filter(|it| range.contains(it));
    let slopes = BTreeSet::from_iter(slopes);
    let period =
        slopes.iter().try_fold(Int::ONE, |lcm, it| lcm.lcm(it.denominator())).or_unfit()?;
    let period = period.small().filter(|period| *period <= LONGEST_PERIOD).or_unfit()?;
    let whole = slopes.iter().map(|slope| (slope * &Ratio::whole(period)).small().or_unfit());
    Ok(Slopes(period, whole.collect::<Result<_>>()?))
}

pub fn recurrences(
    sum: &HypergeometricSum,
    telescoper: &Telescoper,
    Slopes(period, slopes): &Slopes,
    effort: &Effort,
) -> Result<Vec<Recurrence>> {
    let borders = sum.term.factors.iter().flat_map(|(factor, _)| factor.borders());
    let borders = borders.chain(sum.limits.map(|limit| limit.scaled(2).plus(1)));
    let lags = 0..telescoper.operator.len() as i64;
    let poles = telescoper.certificate.1.factors().filter(|(_, exponent)| *exponent < 0);
    let forms = borders.flat_map(|form| lags.clone().map(move |lag| form.moved(-lag, 0)));
    let forms = BTreeSet::from_iter(forms.chain(poles.map(|(form, _)| *form)));
    let recurrence = |residue| {
        let (line, n) = (Line::new(*period, residue), [*period, residue]);
        let mut class = Class { sum, telescoper, line, n, terms: BTreeMap::new(), effort };
        class.gather(&forms, slopes)?;
        class.recurrence()
    };
    (0..*period).map(recurrence).collect()
}

/// The telescoper applied to the sum, on one residue class of n.
struct Class<'a> {
    sum: &'a HypergeometricSum,
    telescoper: &'a Telescoper,
    line: Line,
    n: [i64; 2],
    /// What that equals: terms, each a product of these three.
    terms: BTreeMap<Growth, (Vec<Factored<Linear>>, Vec<Polynomial>)>,
    effort: &'a Effort,
}

impl Class<'_> {
    /// None of the forms may change its sign between two strips.
    fn gather(&mut self, forms: &BTreeSet<Linear>, slopes: &[i64]) -> Result<()> {
        let (n, effort) = (self.n, self.effort);
        let operator = self.telescoper.operator.iter().map(|it| it.at_line(n[0], n[1], effort));
        let operator = operator.collect::<Result<Vec<_>>>()?;
        let mut last: Option<Point> = None;
        for &slope in slopes {
            // The nearest points on either side of all the roots.
            let (mut before, mut after) = (i64::MAX, i64::MIN);
            for form in forms.iter().filter(|form| form.k != 0) {
                let on_line = form.along([n, [slope, 0]]).scaled(-form.k.signum());
                if on_line.n == 0 {
                    before = before.min((on_line.constant - 1).div_euclid(form.k.abs()));
                    after = after.max(on_line.constant.div_euclid(form.k.abs()) + 1);
                }
            }
            if let Some(start) = last {
                let end = [n, [slope, before]];
                let k = Linear { k: 1, n: 0, constant: 0 };
                self.line.sign(k.along(end).minus(k.along(start)).plus(1)).is_gt().or_unfit()?;
                for form in forms {
                    let signs = [start, end].map(|point| self.line.sign(form.along(point)));
                    (signs[0] == signs[1] && signs[0].is_ne()).or_unfit()?;
                }
                self.add_certificate(start, -1)?;
                self.add_certificate(end, 1)?;
            }
            effort.spend((after - before).index(), operator.len() * 20 * Effort::INT)?;
            for k in before..after {
                for (lag, factor) in (0..).zip(&operator) {
                    self.add_term([[n[0], n[1] - lag], [slope, k]], factor)?;
                }
            }
            last = Some([n, [slope, after]]);
        }
        Ok(())
    }

    fn add_certificate(&mut self, point: Point, sign: i64) -> Result<()> {
        let (polynomial, factors) = &self.telescoper.certificate;
        let factors = factors.mapped(|form| form.along(point))?;
        if let Some((growth, rest)) = self.line.value(&self.sum.term, point, self.effort)? {
            let polynomial = polynomial.along(point, self.effort)?.scaled(&sign.into());
            self.add(growth, rest.times(&factors, 1, self.effort)?, polynomial);
        }
        Ok(())
    }

    fn add_term(&mut self, point: Point, factor: &Polynomial) -> Result<()> {
        let limits = self.sum.limits.map(|it| self.line.sign(it.along(point).plus(1)).is_gt());
        if limits == [true; 2]
            && let Some((growth, rest)) = self.line.value(&self.sum.term, point, self.effort)?
        {
            let polynomial = self.sum.term.polynomial.along(point, self.effort)?;
            self.add(growth, rest, polynomial.times(factor, self.effort)?);
        }
        Ok(())
    }

    fn add(&mut self, growth: Growth, factors: Factored<Linear>, polynomial: Polynomial) {
        if !factors.is_zero() && !polynomial.is_zero() {
            let terms = self.terms.entry(growth).or_default();
            terms.0.push(factors);
            terms.1.push(polynomial);
        }
    }

    /// The terms that do not cancel. Each is a polynomial times an h, with h(m - 1)/h(m) as a fraction.
    fn remainders(&mut self) -> Result<Vec<(Polynomial, [Polynomial; 2])>> {
        let (effort, mut all) = (self.effort, Vec::new());
        for (growth, (products, polynomials)) in &self.terms {
            let (common, mut sum) = (Factored::common(products)?, Polynomial::ZERO);
            for (product, polynomial) in products.iter().zip(polynomials) {
                for (form, _) in product.factors() {
                    self.line.sign(*form);
                }
                let [rest, _] = product.clone().times(&common, -1, effort)?.fraction(effort)?;
                sum = sum.plus(&rest.times(polynomial, effort)?);
            }
            if !sum.is_zero() {
                let earlier = common.mapped(|form| form.moved(-1, 0))?;
                let ratio = growth.ratio(effort)?.times(&earlier, 1, effort)?;
                all.push((sum, ratio.times(&common, -1, effort)?.fraction(effort)?));
            }
        }
        Ok(all)
    }

    fn recurrence(mut self) -> Result<Recurrence> {
        let ([period, residue], effort) = (self.n, self.effort);
        let mut remainders = self.remainders()?;
        if remainders.is_empty() {
            return Recurrence::new(self.telescoper.operator.clone(), self.line.first_n());
        }
        let operator =
            self.telescoper.operator.iter().map(|it| it.at_line(period, residue, effort));
        let mut operator = operator.collect::<Result<Vec<_>>>()?;
        let earlier = |it: &Polynomial| it.at_line(1, -1, effort);
        // With one more for the factorials of `Growth`, which hold only from m = 0 on.
        self.line.from += 1;
        while let Some((polynomial, [top, bottom])) = remainders.pop() {
            // `now` times the equation at m, plus `past` times that at m - 1, lacks this remainder.
            let now = earlier(&polynomial)?.times(&top, effort)?;
            let past = polynomial.times(&bottom, effort)?.negated();
            let common = now.gcd(&past, effort)?;
            let (mut now, mut past) = (now.over(&common, effort)?, past.over(&common, effort)?);
            // The denominators of the other remainders' ratios are cleared too.
            let mut scale = Polynomial::one();
            for (_, [_, bottom]) in &remainders {
                scale = scale.lcm(bottom, effort)?;
            }
            (now, past) = (now.times(&scale, effort)?, past.times(&scale, effort)?);
            for (polynomial, [top, bottom]) in &mut remainders {
                let past = past.over(bottom, effort)?.times(top, effort)?;
                *polynomial =
                    Polynomial::dot(&[(&now, polynomial), (&past, &earlier(polynomial)?)], effort)?;
            }
            remainders.retain(|(polynomial, _)| !polynomial.is_zero());
            let mut longer = vec![Polynomial::ZERO; operator.len() + period.index()];
            for (lag, coefficient) in operator.iter().enumerate() {
                longer[lag] = longer[lag].plus(&coefficient.times(&now, effort)?);
                longer[lag + period.index()] = earlier(coefficient)?.times(&past, effort)?;
            }
            operator = longer;
            self.line.from += 1;
        }
        Recurrence::new(operator, self.line.from)?.in_n(period, residue, effort)
    }
}
