//! Functions that are computed only of a power series.

use arith::failure::Failure;
use arith::num::Ratio;
use arith::series::Series;

use crate::eval::Estimate;
use crate::export::{self, Code, Routine, Translation, Type, gp};
use crate::library::Fact::{FractionalPowers, ModularForm, Transcendental};
use crate::library::Meaning::NumberOrSeries;
use crate::library::bounds::point;
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord};

records! {
    OfSeries: FunctionRecord;

    LambertW {
        names: "LambertW",
        parameters: "x",
        doc: "The inverse of x*exp(x).",
        examples: "n!*[x^n] LambertW(x) -> 1, -2, 9, -64, 625, -7776, 117649, -2097152",
        meaning: NumberOrSeries(|call| Ok(call.series(0)?.lambert_w(call.precision())?.into())),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental],
        export: |call| Ok(starting_with(0, gp("lambertw"), call.numbers()?)),
    }
    Reversion {
        names: "Series_Reversion, serreverse",
        parameters: "f",
        doc: "The inverse of f under composition.",
        examples: "[x^n] Series_Reversion(x - x^2) -> 1, 1, 2, 5, 14, 42, 132, 429",
        meaning: NumberOrSeries(|call| Ok(call.series(0)?.reversion()?.into())),
        bounds: Bounds::OfSeries(|_| Some(Estimate { constant: point(0), order: 1 })),
        phrases: "series reversion of, reversion of",
        export: |call| Ok(starting_with(0, gp("serreverse"), call.numbers()?)),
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
            let series = starting_with(1, gp("eta"), call.numbers()?);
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
}

const THETA_2: Routine = gp(r"\\ theta_2(q)/q^(1/4).
theta2(q) = my(m = serprec(q, 'x)); 2*sum(k = 0, sqrtint(m), q^(k^2 + k), O('x^m));");

const THETA_3: Routine =
    gp("theta3(q) = my(m = serprec(q, 'x)); 1 + 2*sum(k = 1, sqrtint(m), q^(k^2), O('x^m));");

const THETA_4: Routine = gp("theta4(q) = theta3(-q);").needing(&[THETA_3]);

const EISENSTEIN: Routine = gp("eisenstein(w, q) = {
  my(m = serprec(q, 'x));
  1 - 2*w/bernfrac(w)*sum(k = 1, m, sigma(k, w - 1)*q^k, O('x^m));
}");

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
