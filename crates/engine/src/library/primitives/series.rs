//! Functions that are computed only of a power series, and polynomials that the prelude cannot define.

use arith::failure::{Failure, Need, Result};
use arith::num::{Int, Ratio, ToIndex};
use arith::real::Number;
use arith::series::{EXACT, Series};

use crate::eval::{Call, Estimate, Value};
use crate::export::{self, Code, Routine, Translation, Type, gp};
use crate::library::Fact::{FractionalPowers, ModularForm, Transcendental};
use crate::library::Meaning::NumberOrSeries;
use crate::library::bounds::point;
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord};
use arith::real::analysis::lambert_w;

records! {
    OfSeries: FunctionRecord;

    LambertW {
        names: "LambertW, ProductLog",
        parameters: "x",
        doc: "The inverse of x*exp(x), of a series or of a number from -1/e on.",
        examples: "n!*[x^n] LambertW(x) -> 1, -2, 9, -64, 625, -7776, 117649, -2097152; \
            floor(1000*LambertW(n)) -> 567, 852, 1049, 1202, 1326, 1432, 1524, 1605",
        meaning: NumberOrSeries(|call| match call.value(0)? {
            Value::Series(series) => Ok(series.lambert_w(call.precision())?.into()),
            x => Ok(lambert_w(&x.into_number()?, call.precision(), call.budget())?.into()),
        }),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental],
        phrases: "Lambert W function at",
        export: |call| match call.number(0)?.of.is_series {
            true => Ok(starting_with(0, gp("lambertw").py("LambertW").py_series("rs_LambertW"), call.numbers()?)),
            false => call.real(gp("lambertw").py("LambertW").py_series("rs_LambertW")),
        },
    }
    Reversion {
        names: "Series_Reversion, serreverse",
        parameters: "f",
        doc: "The inverse of f under composition.",
        examples: "[x^n] Series_Reversion(x - x^2) -> 1, 1, 2, 5, 14, 42, 132, 429",
        meaning: NumberOrSeries(|call| Ok(call.series(0)?.reversion()?.into())),
        bounds: Bounds::OfSeries(|_| Some(Estimate { constant: point(0), order: 1 })),
        phrases: "series reversion of, reversion of",
        export: |call| Ok(starting_with(0, gp("serreverse").py_series("rs_series_reversion($0, $m, $x)"), call.numbers()?)),
    }
    Eta {
        names: "eta",
        parameters: "q",
        doc: "Dedekind's eta function, q^(1/24)*Product_{k>=1} (1 - q^k).",
        examples: "[q^n] eta(q)^24 -> 1, -24, 252, -1472, 4830, -6048, -16744, 84480",
        meaning: NumberOrSeries(|call| {
            let q = call.series(0)?;
            Ok(Series::eta(q.room())?.at(&q, call.precision())?.into())
        }),
        facts: &[ModularForm, FractionalPowers],
        export: |call| {
            let series = starting_with(1, gp("eta").py_series("def eta(q, x, m):
    return 1 + sum((-1)**(k % 2)*rs_pow(q, k*(3*k - 1)//2, x, m) for k in range(-m, m) if k)"), call.numbers()?);
            times_root(call, 0, 24, series)
        },
    }
    Theta {
        names: "theta_",
        parameters: "k, q",
        doc: "Jacobi's theta functions, for k = 2, 3 and 4.",
        examples: "[q^n] theta_3(q)^2 -> 4, 4, 0, 4, 8, 0, 0, 4",
        meaning: NumberOrSeries(|call| {
            let q = call.series(1)?;
            Ok(Series::theta(&call.integer(0)?, q.room())?.at(&q, call.precision())?.into())
        }),
        bounds: Bounds::OfSeries(|arguments| {
            let [k, q] = arguments else { return None };
            (q.constant.is(0) && k.constant.is_at_least(3)).then(|| q.mapped(true, point(1)))?
        }),
        facts: &[ModularForm, FractionalPowers],
        export: |call| {
            let (k, q) = (call.number(0)?, vec![call.number(1)?]);
            match k.of.constant().and_then(Ratio::small) {
                Some(2) => times_root(call, 1, 4, starting_with(2, THETA_2, q)),
                Some(3) => Ok(starting_with(1, THETA_3, q)),
                Some(4) => Ok(starting_with(1, THETA_4, q)),
                _ => call.refuse("this theta function"),
            }
        },
    }
    Eisenstein {
        names: "E_",
        parameters: "k, q",
        doc: "The Eisenstein series of even weight k.",
        examples: "[q^n] E_4(q) -> 240, 2160, 6720, 17520, 30240, 60480, 82560, 140400",
        meaning: NumberOrSeries(|call| {
            let (q, weight) = (call.series(1)?, call.integer(0)?);
            if weight.sign().is_le() || weight.is_odd() {
                return Err(Failure::undefined("an Eisenstein series has a positive even weight"));
            }
            let (tables, budget) = call.tables();
            let bernoulli = tables.bernoulli(&weight, budget)?;
            let series = Series::eisenstein(&weight, &bernoulli, q.room())?;
            Ok(series.at(&q, call.precision())?.into())
        }),
        facts: &[ModularForm],
        export: |call| Ok(starting_with(1, EISENSTEIN, call.numbers()?)),
    }
    Ramanujan {
        names: "RamanujanF",
        parameters: "q, r",
        doc: "Ramanujan's general theta function, Sum_{k in Z} q^(k*(k+1)/2)*r^(k*(k-1)/2).",
        examples: "[x^n] RamanujanF(x, x^2) -> 1, 1, 0, 0, 1, 0, 1, 0",
        meaning: NumberOrSeries(ramanujan),
        export: |call| {
            let (q, r) = (call.number(0)?, call.number(1)?);
            let of = Type { is_series: true, ..Type::of(q.of.field.max(r.of.field)) };
            Ok(Code::call(RAMANUJAN, [q, r], of))
        },
    }
    Degree {
        names: "degree, poldegree",
        parameters: "f",
        doc: "The highest power in a polynomial, or 0 for the polynomial 0.",
        examples: "[x^0] degree((1 + x)^n - x^n) -> 0, 1, 2, 3, 4, 5, 6, 7",
        meaning: NumberOrSeries(|call| match call.value(0)? {
            Value::Number(_) => Ok(Value::small(0)),
            Value::Series(f) if f.order() == EXACT && f.fraction().is_zero() && f.valuation() >= 0 => {
                let root = call.root_of_variable();
                let is_whole = f.powers().all(|power| power % root == 0);
                let degree = is_whole.then(|| f.powers().last().unwrap_or(0) / root);
                degree.map(Value::small).ok_or_else(|| Failure::unable(NO_POLYNOMIAL))
            }
            Value::Series(f) if f.order() != EXACT => Err(Failure::needing(Need::Length, NO_POLYNOMIAL)),
            _ => Err(Failure::unable(NO_POLYNOMIAL)),
        }),
    }
    Numerators {
        names: "coefficientnumerators",
        parameters: "f",
        doc: "The series with the numerators of the coefficients of f.",
        examples: "[x^n] coefficientnumerators(sqrt(1 + x)) -> 1, -1, 1, -5, 7, -21, 33, -429",
        meaning: NumberOrSeries(|call| {
            Ok(call.series(0)?.mapped(|term| Ok(fraction(term)?.numerator().clone().into()))?.into())
        }),
    }
    Denominators {
        names: "coefficientdenominators",
        parameters: "f",
        doc: "The series with the denominators of the coefficients of f. That of 0 is 1.",
        examples: "[x^n] coefficientdenominators(sin(x)) -> 1, 1, 6, 1, 120, 1, 5040, 1",
        meaning: NumberOrSeries(denominators),
    }
    Cyclotomic {
        names: "cyclotomic, polcyclo",
        parameters: "n, x",
        doc: "The n-th cyclotomic polynomial.",
        examples: "cyclotomic(n, 2) -> 1, 3, 7, 5, 31, 3, 127, 17; \
            cyclotomic(n, 1) -> 0, 2, 3, 2, 5, 1, 7, 2",
        meaning: NumberOrSeries(cyclotomic),
        export: |call| {
            let (n, x) = (call.number(0)?.whole(), call.number(1)?);
            let of = polynomial_in(&x);
            Ok(Code::call(gp("polcyclo").py("def cyclotomic(n, x): return reduce(lambda s, c: s*x + int(c), cyclotomic_poly(n, polys=True).all_coeffs(), 0)"), [n, x], of))
        },
    }
    GaussianBinomial {
        names: "qbinomial, q_binomial, QBinomial",
        parameters: "n, k, q",
        doc: "The Gaussian binomial coefficient, for n >= 0. It is 0 unless 0 <= k <= n.",
        examples: "qbinomial(n, 2, 2) -> 0, 1, 7, 35, 155, 651, 2667, 10795; \
            qbinomial(n, 2, -1) -> 0, 1, 1, 2, 2, 3, 3, 4",
        meaning: NumberOrSeries(gaussian_binomial),
        export: |call| {
            let (n, k, q) = (call.number(0)?.whole(), call.number(1)?.whole(), call.number(2)?);
            let of = polynomial_in(&q);
            Ok(Code::call(GAUSSIAN_BINOMIAL, [n, k, q], of))
        },
    }
}

const RAMANUJAN: Routine = gp("ramanujanf(q, r) = {
  my(m = serprec(q*r, 'x));
  1 + sum(k = 1, sqrtint(2*m) + 1, (q*r)^(k*(k - 1)/2)*(q^k + r^k), O('x^m));
}");

/// The terms for k and -k are each the one before, times q or r and (q*r)^(k-1).
fn ramanujan(call: &mut Call) -> Result<Value> {
    let (q, r) = (call.value(0)?, call.value(1)?);
    let refusal = || Failure::unable("RamanujanF needs two power series whose product is 0 at 0");
    let Value::Series(step) = q.times(&r)? else { return Err(refusal()) };
    let room = step.room();
    let (length, sides) =
        (room.length as i64, [q.to_series(room.clone())?, r.to_series(room.clone())?]);
    if step.valuation() < 1 || sides.iter().any(|side| side.valuation() < 0) {
        return Err(refusal());
    }
    let mut sum = Series::monomial(Number::ONE, 0, room).truncated(length);
    for side in sides {
        let (mut term, mut ratio) = (Series::clone(&side), side.times(&step)?);
        while term.valuation() < length {
            sum = sum.plus(&term)?;
            (term, ratio) = (term.times(&ratio)?, ratio.times(&step)?);
        }
    }
    Ok(sum.into())
}

const NO_POLYNOMIAL: &str = "this is not known to be a polynomial";

fn fraction(coefficient: &Number) -> Result<Ratio> {
    coefficient
        .rational()
        .ok_or_else(|| Failure::unable("a coefficient is not known to be a fraction"))
}

fn denominators(call: &mut Call) -> Result<Value> {
    let f = call.series(0)?;
    if !f.fraction().is_zero() || call.root_of_variable() > 1 {
        return Err(Failure::unable("the series has fractional powers"));
    }
    let start = f.valuation().min(0);
    let end = f.order().min(start.saturating_add(f.room().length as i64));
    let terms = (start..end).filter_map(|power| f.get(power));
    let terms = terms.map(|term| Ok(fraction(term)?.denominator().clone().into()));
    Ok(Series::new(terms.collect::<Result<_>>()?, start, end, f.room()).into())
}

/// With r the product of the primes in n, it is the product of (1 - y^d)^mu(r/d) at y = x^(n/r).
fn cyclotomic(call: &mut Call) -> Result<Value> {
    let (n, x) = (call.integer(0)?, call.value(1)?);
    let primes = Vec::from_iter(call.factors_of(n.clone())?.iter().map(|(p, _)| p.clamped()));
    let radical = primes.iter().fold(1i64, |product, &p| product.saturating_mul(p));
    call.budget().hold("the polynomial", radical.unsigned_abs(), size_of::<Int>())?;
    let mut terms = vec![Int::ZERO; primes.iter().map(|p| p - 1).product::<i64>().index() + 1];
    terms[0] = Int::Small(if n.is(1) { -1 } else { 1 });
    for left_out in 0..1u32 << primes.len() {
        let kept = primes.iter().enumerate().filter(|(place, _)| left_out >> place & 1 == 0);
        let d = kept.map(|(_, p)| p).product::<i64>().index();
        call.budget().check()?;
        if left_out.count_ones() % 2 == 0 {
            (d..terms.len()).rev().for_each(|i| terms[i] = &terms[i] - &terms[i - d]);
        } else {
            (d..terms.len()).for_each(|i| terms[i] = &terms[i] + &terms[i - d]);
        }
    }
    let y = x.pow(&n.div_mod(&Int::Small(radical)).0.into(), call.precision())?;
    terms.into_iter().rev().try_fold(Value::small(0), |value, term| {
        call.budget().check()?;
        value.times(&y)?.plus(&term.into())
    })
}

fn gaussian_binomial(call: &mut Call) -> Result<Value> {
    let (n, k, q) = (call.integer_or_unable(0)?, call.integer_or_unable(1)?, call.value(2)?);
    let n = call.at_least(0, n).map_err(Failure::inconclusive)?;
    if k.is_negative() || k > n {
        return Ok(Value::small(0));
    }
    let (k, rest) = (k.clone().min(&n - &k), k.clone().max(&n - &k));
    let (k, one) = (k.clamped(), Value::small(1));
    let power = |exponent: Int| q.pow(&exponent.into(), call.precision());
    let product = (1..=k).try_fold(one.clone(), |product, i| {
        call.budget().check()?;
        product.times(&power(&rest + i)?.minus(&one)?)?.over(&power(Int::Small(i))?.minus(&one)?)
    });
    if !product.as_ref().is_err_and(Failure::is_undefined) {
        return product;
    }
    // At a root of unity the product is 0/0, but Pascal's rule still holds.
    call.budget().hold("the coefficients", n.clamped().unsigned_abs(), 2 * size_of::<Value>())?;
    let powers = (0..=k).map(|j| power(Int::Small(j))).collect::<Result<Vec<_>>>()?;
    let mut column = vec![one; powers.len()];
    for _ in 0..rest.clamped() {
        call.budget().check()?;
        for j in 1..column.len() {
            column[j] = column[j].times(&powers[j])?.plus(&column[j - 1])?;
        }
    }
    Ok(column[k.index()].clone())
}

/// The type of a polynomial with integer coefficients, at this argument.
fn polynomial_in(x: &Code) -> Type {
    Type { is_series: x.of.is_series, ..Type::of(x.of.field) }
}

const GAUSSIAN_BINOMIAL: Routine = gp("qbinomial(n, k, q) = {
  if(k < 0 || k > n, return(0));
  my(v = vector(k + 1, j, 1));
  for(i = 1, n - k, for(j = 1, k, v[j + 1] = q^j*v[j + 1] + v[j]));
  v[k + 1];
}")
.py("def qbinomial(n, k, q):
    if not 0 <= k <= n: return 0
    v = [1]*(k + 1)
    for _ in range(n - k):
        for j in range(1, k + 1): v[j] = q**j*v[j] + v[j - 1]
    return v[k]");

const THETA_2: Routine = gp(r"\\ theta_2(q)/q^(1/4).
theta2(q) = my(m = serprec(q, 'x)); 2*sum(k = 0, sqrtint(m), q^(k^2 + k), O('x^m));").py_series("def theta2(q, x, m): return 2 + 2*sum(rs_pow(q, k*k + k, x, m) for k in range(1, isqrt(m) + 1))");

const THETA_3: Routine = gp(
    "theta3(q) = my(m = serprec(q, 'x)); 1 + 2*sum(k = 1, sqrtint(m), q^(k^2), O('x^m));",
)
.py_series(
    "def theta3(q, x, m): return 1 + 2*sum(rs_pow(q, k*k, x, m) for k in range(1, isqrt(m) + 1))",
);

const THETA_4: Routine = gp("theta4(q) = theta3(-q);").py_series("def theta4(q, x, m): return 1 + 2*sum(rs_pow(-q, k*k, x, m) for k in range(1, isqrt(m) + 1))").needing(&[THETA_3]);

const EISENSTEIN: Routine = gp("eisenstein(w, q) = {
  my(m = serprec(q, 'x));
  1 - 2*w/bernfrac(w)*sum(k = 1, m, sigma(k, w - 1)*q^k, O('x^m));
}").py_series("def eisenstein(w, q, x, m):
    return 1 - 2*w/bernoulli(w)*sum(divisor_sigma(k, w - 1)*rs_pow(q, k, x, m) for k in range(1, m))");

/// An exported call whose value has this constant term, and otherwise the type of its last argument.
fn starting_with(constant: i64, routine: Routine, arguments: Vec<Code>) -> Code {
    let of = arguments.last().map(|q| q.of.clone()).unwrap_or_default();
    Code::call(routine, arguments, Type { at_zero: Some(Ratio::whole(constant)), ..of })
}

/// Supplies the root of the argument that the routine leaves out, such as the q^(1/24) of eta(q).
fn times_root(call: &mut export::Call, position: usize, root: i64, series: Code) -> Translation {
    match call.monomial(position) {
        Some(degree) => Ok(Code { shift: degree.over(&Ratio::whole(root))?, ..series }),
        None => call.refuse("eta or theta_2 of anything but a fixed power"),
    }
}
