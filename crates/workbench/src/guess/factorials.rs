//! Products of factorials and powers, such as (2*n)!/n!^2 and (2*n + 1)^(n - 1).
//!
//! The exponent of each prime in a(n) is linear in the unknown exponents of the factors.

use std::collections::BTreeMap;

use arith::math::arithmetic::valuation;
use arith::math::modular::Field;
use arith::math::primes_up_to;
use arith::num::{Int, Ratio, ToIndex};

use super::relation::Relation;
use super::{Candidate, Data};
use crate::wording::{bracketed, exponent, fraction, multiple, polynomial, quotient};

/// The exponents come from the terms with these n. Earlier ones may be irregular.
const FIRST: i64 = 3;
const MOST_TERMS: usize = 20;
const HIGHEST_OFFSET: i64 = 10;

/// Of a linear factor slope*n + shift.
const HIGHEST_SLOPE: i64 = 6;
const LARGEST_SHIFT: i64 = 5;

/// The numbers in the exponents.
const MOST_NUMBERS: usize = 12;

/// Smaller terms have only small primes anyway.
const FEWEST_BITS: u64 = 10;

/// In the order of print. The numbers are a slope and a shift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Factor {
    Prime(i64),
    Linear(i64, i64),
    Factorial(i64, i64),
}

/// The coefficients of 1, n and n^2 in the exponent of each factor.
type Exponents = BTreeMap<Factor, [Int; 3]>;

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    (candidate(data), "products of factorials and powers".into())
}

fn candidate(data: &Data) -> Option<Candidate> {
    (-HIGHEST_OFFSET..=HIGHEST_OFFSET).contains(&data.offset).then_some(())?;
    let early = (FIRST - data.offset).max(0).index();
    let used = Vec::from_iter((data.offset..).zip(&data.terms).skip(early).take(MOST_TERMS));
    let &(last, largest) = used.last().filter(|(_, term)| term.bits() >= FEWEST_BITS)?;
    let primes = primes_up_to((HIGHEST_SLOPE * last + LARGEST_SHIFT).index());
    let primes = Vec::from_iter(primes.map(|prime| prime as i64));
    let mut target = Vec::new();
    for (_, term) in &used {
        let mut rest = Some(term.abs()).filter(|term| !term.is(0))?;
        for prime in &primes {
            let count;
            (count, rest) = valuation(&rest, &(*prime).into());
            target.push(count as i64);
        }
        rest.is(1).then_some(())?;
    }
    let unknowns = unknowns(primes.iter().copied().filter(|&p| Int::from(p).divides(largest)));
    let columns = |field: Field| {
        let element = |value: i64| if value == 0 { 0 } else { field.element(&value.into()) };
        let column = |&(factor, degree): &(Factor, u32)| {
            let rows = used.iter().flat_map(|(n, _)| primes.iter().map(move |p| (*n, *p)));
            rows.map(|(n, p)| element(factor.valuation(n, p) * n.pow(degree))).collect()
        };
        let target = target.iter().copied().map(element).collect();
        [target].into_iter().chain(unknowns.iter().map(column)).collect()
    };
    let Relation { coefficients, .. } = Relation::find(data.field, 1, &columns)?;
    let (mut exponents, mut size) = (Exponents::new(), 0);
    for ((factor, degree), c) in unknowns.iter().zip(&coefficients[1..]).filter(|it| !it.1.is(0)) {
        exponents.entry(*factor).or_insert([Int::ZERO; 3])[degree.index()] = -c;
        size += 1;
    }
    (size <= MOST_NUMBERS && data.confirms(early + size, 0)).then_some(())?;
    let value = written(absorbed(exponents, &coefficients[0]), &coefficients[0], &used)?;
    let form =
        |start| format!("a(n) = {value} for n >= {}{}.", data.index(start), data.given(0..start));
    Some(Candidate {
        kind: "product of factorials and powers".into(),
        statements: vec![(0..=early).map(form).collect()],
        cost: early + size,
        size,
    })
}

/// Each factor with a power of n in its exponent, from the likeliest on.
fn unknowns(primes: impl Iterator<Item = i64>) -> Vec<(Factor, u32)> {
    let mut all = Vec::new();
    for slope in 1..=HIGHEST_SLOPE {
        all.extend([0, 1].map(|degree| (Factor::Factorial(slope, 0), degree)));
        for shift in (0..=LARGEST_SHIFT).flat_map(|shift| [shift, -shift]).skip(1) {
            if slope * FIRST + shift > 0 && Int::from(slope).gcd(&shift.into()).is(1) {
                all.extend([0, 1].map(|degree| (Factor::Linear(slope, shift), degree)));
            }
        }
    }
    all.extend([(Factor::Linear(1, 0), 2), (Factor::Linear(1, 1), 2)]);
    all.extend(primes.take(8).flat_map(|prime| [0, 1, 2].map(|it| (Factor::Prime(prime), it))));
    all.sort_by_key(|&(factor, _)| match factor {
        Factor::Prime(prime) => prime / 2,
        Factor::Linear(slope, shift) | Factor::Factorial(slope, shift) => slope + shift.abs(),
    });
    all
}

/// With (n + 1)! for (n + 1)*n!, and (n - 1)! for n!/n. All exponents are multiplied by `unit`.
fn absorbed(mut exponents: Exponents, unit: &Int) -> Exponents {
    let sign = |all: &Exponents, factor| {
        let [constant, n, square] = all.get(&factor)?;
        (n.is(0) && square.is(0) && !constant.is(0) && unit.divides(constant))
            .then(|| constant.sign() as i64)
    };
    let step = |all: &Exponents| {
        all.keys().find_map(|&old| {
            let Factor::Factorial(slope, shift) = old else { return None };
            let own = sign(all, old)?;
            [(shift + 1, own, shift + 1), (shift, -own, shift - 1)].into_iter().find_map(
                |(beside, wanted, moved)| {
                    let (linear, new) =
                        (Factor::Linear(slope, beside), Factor::Factorial(slope, moved));
                    (sign(all, linear)? == wanted).then_some([
                        (old, -own),
                        (linear, -wanted),
                        (new, own),
                    ])
                },
            )
        })
    };
    for _ in 0..MOST_NUMBERS {
        for (factor, change) in step(&exponents).into_iter().flatten() {
            let constant = &mut exponents.entry(factor).or_insert([Int::ZERO; 3])[0];
            *constant = &*constant + &(unit * change);
        }
    }
    exponents
}

fn written(exponents: Exponents, unit: &Int, used: &[(i64, &Int)]) -> Option<String> {
    let (mut scale, mut factors) = (Ratio::ONE, Vec::new());
    let (n, first) = used.first()?;
    let alternates = first.is_negative() != used.get(1)?.1.is_negative();
    if alternates {
        let text = if first.is_negative() == (n % 2 == 1) { "(-1)^n" } else { "(-1)^(n + 1)" };
        factors.push((text.into(), Int::ONE));
    } else if first.is_negative() {
        scale = -&scale;
    }
    for (factor, coefficients) in exponents {
        let (content, rest) = multiple(&coefficients, "n", "");
        let size = Ratio::new(&content, unit).ok()?;
        match (factor, size.integer()) {
            (Factor::Prime(prime), Some(size)) if rest.is_empty() => {
                scale = &scale * &Ratio::whole(prime).pow(size).ok()?;
            }
            _ => {
                let size = fraction(
                    (size.numerator().abs(), rest),
                    (size.denominator().clone(), "".into()),
                );
                factors.push((exponent(&factor.text(), &size), (content.sign() as i64).into()));
            }
        }
    }
    let (top, bottom) = quotient(factors);
    Some(fraction((scale.numerator().clone(), top), (scale.denominator().clone(), bottom)))
}

impl Factor {
    fn valuation(self, n: i64, prime: i64) -> i64 {
        let quotients = |of: i64| std::iter::successors(Some(of), |it| Some(it / prime));
        match self {
            Self::Prime(own) => i64::from(own == prime),
            Self::Linear(slope, shift) => {
                quotients(slope * n + shift).take_while(|it| it % prime == 0).count() as i64
            }
            Self::Factorial(slope, shift) => {
                quotients(slope * n + shift).skip(1).take_while(|&it| it > 0).sum()
            }
        }
    }

    fn text(self) -> String {
        let line = |slope: i64, shift: i64| match (slope, shift) {
            (2.., 0) => format!("({slope}*n)"),
            _ => bracketed(polynomial(&[shift.into(), slope.into()], "n")),
        };
        match self {
            Self::Prime(prime) => prime.to_string(),
            Self::Linear(slope, shift) => line(slope, shift),
            Self::Factorial(slope, shift) => format!("{}!", line(slope, shift)),
        }
    }
}
