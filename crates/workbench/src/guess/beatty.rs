//! Beatty sequences floor(n*r), and their differences, for a quadratic r or a well-known constant.
//!
//! The terms confine r to an interval. A constant in it counts if the interval is so narrow that one
//! as simple would seldom lie there by chance. Floats only choose it; the statement is checked exactly.

use std::f64::consts::{E, LN_2, LN_10, PI};

use arith::num::Int;

use super::{Candidate, Data};
use crate::wording::{fraction, grouped, sum};

/// The most that the interval's width times the number of constants tried may be.
const CHANCE: f64 = 0.04;

/// A form other than floor(n*r) has to do so many times better.
const RARITY: f64 = 3.0;

/// A larger r is less likely in proportion.
const USUAL_SLOPE: f64 = 3.5;

const GREATEST_HEIGHT: i64 = 600;

/// Floats are then exact enough.
const MOST_BITS: u64 = 30;

/// Each after its height, which says when it is tried.
const NAMED: [(i64, &str, f64); 14] = [
    (12, "Pi", PI),
    (12, "exp(1)", E),
    (24, "1/Pi", 1.0 / PI),
    (24, "exp(-1)", 1.0 / E),
    (24, "log(2)", LN_2),
    (24, "Pi/2", PI / 2.0),
    (24, "2*Pi", 2.0 * PI),
    (40, "1/(Pi - 1)", 1.0 / (PI - 1.0)),
    (40, "1/(exp(1) - 1)", 1.0 / (E - 1.0)),
    (40, "1/log(2)", 1.0 / LN_2),
    (40, "log(10)", LN_10),
    (40, "log(3)/log(2)", 1.584_962_500_721_156),
    (40, "exp(2)", E * E),
    (40, "2^(1/3)", 1.259_921_049_894_873),
];

/// A constant, up to a whole number.
enum Constant {
    /// With its sign.
    Named(i64, &'static str),
    /// (whole + sign*sqrt(radicand))/divisor, in this order.
    Quadratic([i64; 4]),
}

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    (candidate(data), "Beatty sequences and their differences".into())
}

fn candidate(data: &Data) -> Option<Candidate> {
    let small = |it: &Int| it.small().filter(|_| it.bits() <= MOST_BITS);
    let terms = data.terms.iter().map(small).collect::<Option<Vec<_>>>()?;
    let offset = small(&data.offset.into())?;
    let n_plus = |shift: i64| {
        crate::wording::bracketed(sum([(Int::ONE, "n".into()), (shift.into(), "".into())]))
    };
    // Each is an interval for r, the rarity of the form, and the statement with `{}` for r.
    let mut forms = Vec::new();
    for shift in [0, 1, -1] {
        for (function, added) in [("floor", 0.0), ("round", 0.5), ("ceiling", 1.0)] {
            for constant in [0, 1, -1] {
                let changes = [shift != 0, added != 0.0, constant != 0].map(i32::from);
                let call = format!("{function}({}*{{}})", n_plus(shift));
                let text = sum([(Int::ONE, call), (constant.into(), String::new())]);
                let floors = terms.iter().map(|term| (term - constant) as f64 - added);
                let slopes = slopes(offset + shift, &Vec::from_iter(floors));
                forms.extend(slopes.map(|it| (it, RARITY.powi(changes.iter().sum()), text)));
            }
        }
    }
    let mut total = *terms.iter().min()? as f64;
    let sums = Vec::from_iter(terms.iter().map(|term| {
        total += *term as f64;
        total
    }));
    let text = format!("floor({}*{{}}) - floor({}*{{}})", n_plus(2 - offset), n_plus(1 - offset));
    forms.extend(slopes(2, &sums).map(|slopes| (slopes, 1.0, text)));
    let found = forms.into_iter().filter_map(|((low, high), rarity, text)| {
        let rarity = rarity * (low.abs() / USUAL_SLOPE).max(1.0);
        let (slope, chance) = simplest(low, high, CHANCE / rarity)?;
        Some((chance * rarity, text.replace("{}", &slope)))
    });
    let (_, value) = found.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let statements = vec![vec![format!("a(n) = {value} for n >= {offset}.")]];
    Some(Candidate { kind: "Beatty sequence".into(), statements, cost: 2, size: 2 })
}

/// The r with floor <= n*r <= floor + 1, where n counts from `first`.
fn slopes(first: i64, floors: &[f64]) -> Option<(f64, f64)> {
    let (mut low, mut high) = (f64::MIN, f64::MAX);
    for (n, floor) in (first..).zip(floors) {
        if n == 0 {
            (-1.0..=0.0).contains(floor).then_some(())?;
        } else {
            let ends = [floor / n as f64, (floor + 1.0) / n as f64];
            (low, high) = (low.max(ends[0].min(ends[1])), high.min(ends[0].max(ends[1])));
        }
    }
    (low < high).then_some((low, high))
}

/// The first constant between the two, and the chance of finding one so soon.
fn simplest(low: f64, high: f64, most_chance: f64) -> Option<(String, f64)> {
    let mut chance = 0.0;
    for (constant, value) in (1..=GREATEST_HEIGHT).flat_map(of_height) {
        chance += high - low;
        (chance <= most_chance).then_some(())?;
        let whole = (low - value).ceil();
        if value + whole < high {
            return Some((constant.plus(whole as i64), chance));
        }
    }
    None
}

/// With their values. The height of a root of a*x^2 + b*x + c is a times the discriminant.
fn of_height(height: i64) -> Vec<(Constant, f64)> {
    let mut all = Vec::new();
    for sign in [1, -1] {
        for (_, name, value) in NAMED.into_iter().filter(|it| it.0 == height) {
            all.push((Constant::Named(sign, name), sign as f64 * value));
        }
        for a in (1..=height).filter(|a| height % a == 0) {
            let radicand = height / a;
            let is_primitive = |b: &i64| {
                let c = Int::from((b * b - radicand) / (4 * a));
                (b * b - radicand) % (4 * a) == 0 && c.gcd(&a.into()).gcd(&(*b).into()).is(1)
            };
            for b in (0..2 * a).filter(|_| radicand.isqrt().pow(2) != radicand).filter(is_primitive)
            {
                let value = (b as f64 + sign as f64 * (radicand as f64).sqrt()) / (2 * a) as f64;
                all.push((Constant::Quadratic([b, sign, radicand, 2 * a]), value));
            }
        }
    }
    all
}

impl Constant {
    /// As a factor of a product.
    fn plus(&self, added: i64) -> String {
        let (whole, multiple, name, divisor) = match *self {
            Self::Named(sign, name) => (added, sign, name.into(), 1),
            Self::Quadratic([whole, sign, radicand, divisor]) => {
                let root =
                    (1..=radicand.isqrt()).rfind(|it| radicand % (it * it) == 0).unwrap_or(1);
                let name = format!("sqrt({})", radicand / (root * root));
                (whole + added * divisor, sign * root, name, divisor)
            }
        };
        let (content, rest) = grouped(vec![(whole.into(), String::new()), (multiple.into(), name)]);
        let common = content.gcd(&divisor.into());
        let divisor = Int::from(divisor).div_floor(&common);
        let text = fraction((content.div_floor(&common), rest), (divisor, String::new()));
        if content.is_negative() { format!("({text})") } else { text }
    }
}
