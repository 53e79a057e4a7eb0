//! Constants, and functions of real numbers. Most also take a power series.

use arith::algebra::Interval;
use arith::failure::Result;
use arith::num::Ratio;
use arith::real::analysis::Operation;
use arith::real::{Number, Precision, functions};
use arith::series::EXACT;

use crate::eval::{Call, Estimate, Value};
use crate::export::{Code, Field, Type, gp};
use crate::library::Fact::{ComplexValues, Even, NeedsNoBrackets, Odd, Transcendental};
use crate::library::Meaning::{self, NumberOrSeries};
use crate::library::bounds::point;
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord, analytic};

const ONE: Value = Value::small(1);
const TWO: Value = Value::small(2);

records! {
    Elementary: FunctionRecord;

    Pi {
        names: "Pi, pi, PI",
        parameters: "",
        doc: "The ratio of a circle's circumference to its diameter.",
        examples: "floor(Pi^n) -> 3, 9, 31, 97, 306, 961, 3020, 9488",
        meaning: Meaning::Number(|call| functions::pi(call.precision())),
        export: |call| call.positive_constant(gp("Pi").py("pi")),
    }
    EulerGamma {
        names: "EulerGamma, gamma",
        parameters: "",
        doc: "Euler's constant (A001620).",
        examples: "floor(1/gamma^n) -> 1, 3, 5, 9, 15, 27, 46, 81",
        meaning: Meaning::Number(|call| functions::euler_gamma(call.precision())),
        phrases: "Euler's constant, Euler-Mascheroni constant, Euler's gamma constant",
        export: |call| call.positive_constant(gp("Euler").py("EulerGamma")),
    }
    Gamma {
        names: "Gamma",
        parameters: "x",
        doc: "The Gamma function.",
        examples: "floor(Gamma(n + 1/3)) -> 0, 1, 2, 9, 40, 214, 1355, 9940",
        meaning: Meaning::Number(|call| functions::gamma(&call.number(0)?, call.precision())),
        facts: &[Transcendental],
        analytic: |call| call.apply(Operation::Gamma),
        phrases: "gamma function at, gamma function of",
        export: |call| call.real(gp("gamma").py("gamma")),
    }
    Zeta {
        names: "zeta",
        parameters: "s",
        doc: "Riemann's zeta function.",
        examples: "floor(1000*zeta(n + 1)) -> 1644, 1202, 1082, 1036, 1017, 1008, 1004, 1002; \
            5040*zeta(1 - n) -> -2520, -420, 0, 42, 0, -20, 0, 21",
        meaning: Meaning::Number(zeta),
        facts: &[Transcendental],
        analytic: analytic::zeta,
        phrases: "zeta function at, zeta function of, Riemann zeta function at",
        export: |call| call.real(gp("zeta").py("zeta")),
    }
    Agm {
        names: "agm",
        parameters: "x, y",
        doc: "The arithmetic-geometric mean.",
        examples: "floor(1000*agm(1, n)) -> 1000, 1456, 1863, 2243, 2604, 2951, 3287, 3615",
        meaning: Meaning::Number(|call| {
            functions::agm(&call.number(0)?, &call.number(1)?, call.precision())
        }),
        export: |call| Ok(Code::call(gp("agm"), call.numbers()?, Type::of(Field::Real))),
    }
    Sqrt {
        names: "sqrt",
        parameters: "x",
        doc: "The square root. That of a fraction is exact.",
        examples: "sqrt(2*n)*sqrt(8*n) -> 4, 8, 12, 16, 20, 24, 28, 32; \
            [x^n] sqrt(1 - 4*x) -> -2, -2, -4, -10, -28, -84, -264, -858",
        meaning: NumberOrSeries(|call| sqrt(&call.value(0)?, call.precision())),
        bounds: Bounds::OfSeries(|x| sqrt_bounds(&x[0])),
        facts: &[ComplexValues, NeedsNoBrackets],
        analytic: |call| call.function(0)?.raised(1, 2),
        phrases: "square root of, sqrt of",
        export: |call| call.power(0, &Ratio::HALF),
    }
    Exp {
        names: "exp",
        parameters: "x",
        doc: "The exponential function.",
        examples: "floor(exp(n)) -> 2, 7, 20, 54, 148, 403, 1096, 2980",
        meaning: NumberOrSeries(|call| call.value(0)?.exp(call.precision())),
        bounds: Bounds::OfSeries(|x| exp_bounds(&x[0])),
        facts: &[Transcendental, NeedsNoBrackets],
        analytic: |call| call.apply(Operation::Exp),
        phrases: "exponential of",
        export: |call| {
            let mut code = call.exact_near(gp("exp").py("exp").py_series("rs_exp"), 0, Some(1))?;
            code.of.least = code.of.at_zero.is_none().then_some(0);
            Ok(code)
        },
    }
    Log {
        names: "log, ln",
        parameters: "x",
        doc: "The natural logarithm.",
        examples: "floor(100*log(n)) -> 0, 69, 109, 138, 160, 179, 194, 207",
        meaning: NumberOrSeries(|call| call.value(0)?.log(call.precision())),
        bounds: Bounds::Analytic { at: 1, value: 0 },
        facts: &[Transcendental, NeedsNoBrackets],
        analytic: |call| call.apply(Operation::Log),
        phrases: "natural logarithm of, natural log of, logarithm of, log of",
        export: |call| call.exact_near(gp("log").py("log").py_series("rs_log"), 1, Some(0)),
    }
    LogToBase {
        names: "log_",
        parameters: "b, x",
        doc: "The logarithm to base b, which is exact at the powers of b.",
        examples: "floor(log_2(n)) -> 0, 1, 1, 2, 2, 2, 2, 3",
        meaning: NumberOrSeries(|call| match (call.value(1)?, call.value(0)?) {
            (Value::Number(x), Value::Number(base)) => {
                functions::log_to_base(&base, &x, call.precision()).map(Value::Number)
            }
            (x, base) => x.log(call.precision())?.over(&base.log(call.precision())?),
        }),
        facts: &[Transcendental, NeedsNoBrackets],
        analytic: |call| call.function(1)?.apply(Operation::Log)?.over(&call.apply(Operation::Log)?),
        export: |call| {
            let (base, x) = (call.number_or_series(0)?, call.number_or_series(1)?);
            let of = Type::inexact(&x.of);
            let log = |argument| Code::call(gp("log").py("log").py_series("rs_log"), [argument], of.clone());
            Ok(log(x).over(log(base)))
        },
    }
    Sin {
        names: "sin",
        parameters: "x",
        doc: "The sine.",
        examples: "floor(100*sin(n)) -> 84, 90, 14, -76, -96, -28, 65, 98",
        meaning: NumberOrSeries(|call| call.sin_cos(0).map(|[sin, _]| sin)),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd, NeedsNoBrackets],
        analytic: |call| call.sin_cos().map(|[sin, _]| sin),
        phrases: "sine of, sin of",
        export: |call| call.exact_near(gp("sin").py("sin").py_series("rs_sin"), 0, Some(0)),
    }
    Cos {
        names: "cos",
        parameters: "x",
        doc: "The cosine.",
        examples: "floor(100*cos(n)) -> 54, -42, -99, -66, 28, 96, 75, -15",
        meaning: NumberOrSeries(|call| call.sin_cos(0).map(|[_, cos]| cos)),
        bounds: Bounds::Analytic { at: 0, value: 1 },
        facts: &[Transcendental, Even, NeedsNoBrackets],
        analytic: |call| call.sin_cos().map(|[_, cos]| cos),
        phrases: "cosine of, cos of",
        export: |call| call.exact_near(gp("cos").py("cos").py_series("rs_cos"), 0, Some(1)),
    }
    Tan {
        names: "tan",
        parameters: "x",
        doc: "The tangent.",
        examples: "floor(100*tan(n)) -> 155, -219, -15, 115, -339, -30, 87, -680",
        meaning: NumberOrSeries(|call| call.sin_cos(0).and_then(|[sin, cos]| sin.over(&cos))),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd, NeedsNoBrackets],
        analytic: |call| call.sin_cos().and_then(|[sin, cos]| sin.over(&cos)),
        phrases: "tangent of, tan of",
        export: |call| call.exact_near(gp("tan").py("tan").py_series("rs_tan"), 0, Some(0)),
    }
    Cot {
        names: "cot",
        parameters: "x",
        doc: "The cotangent.",
        examples: "floor(100*cot(n)) -> 64, -46, -702, 86, -30, -344, 114, -15",
        meaning: NumberOrSeries(|call| call.sin_cos(0).and_then(|[sin, cos]| cos.over(&sin))),
        facts: &[Transcendental, Odd, NeedsNoBrackets],
        analytic: |call| call.sin_cos().and_then(|[sin, cos]| cos.over(&sin)),
        phrases: "cotangent of",
        export: |call| call.exact_near(gp("cotan").py("cot"), 0, None),
    }
    Sec {
        names: "sec",
        parameters: "x",
        doc: "The secant.",
        examples: "floor(100*sec(n)) -> 185, -241, -102, -153, 352, 104, 132, -688",
        meaning: NumberOrSeries(|call| call.sin_cos(0).and_then(|[_, cos]| ONE.over(&cos))),
        bounds: Bounds::Analytic { at: 0, value: 1 },
        facts: &[Transcendental, Even, NeedsNoBrackets],
        analytic: |call| call.sin_cos().and_then(|[_, cos]| cos.inverse()),
        phrases: "secant of",
        export: |call| call.exact_near(gp("cos").py("cos").py_series("rs_cos"), 0, Some(1)).map(reciprocal),
    }
    Csc {
        names: "csc, cosec",
        parameters: "x",
        doc: "The cosecant.",
        examples: "floor(100*csc(n)) -> 118, 109, 708, -133, -105, -358, 152, 101",
        meaning: NumberOrSeries(|call| call.sin_cos(0).and_then(|[sin, _]| ONE.over(&sin))),
        facts: &[Transcendental, Odd, NeedsNoBrackets],
        analytic: |call| call.sin_cos().and_then(|[sin, _]| sin.inverse()),
        phrases: "cosecant of",
        export: |call| call.exact_near(gp("sin").py("sin").py_series("rs_sin"), 0, None).map(reciprocal),
    }
    Sinh {
        names: "sinh",
        parameters: "x",
        doc: "The hyperbolic sine.",
        examples: "floor(100*sinh(n/4)) -> 25, 52, 82, 117, 160, 212, 279, 362",
        meaning: NumberOrSeries(|call| sinh_cosh(call).map(|[sinh, _]| sinh)),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd, NeedsNoBrackets],
        analytic: |call| analytic::hyperbolic(call, -1),
        phrases: "hyperbolic sine of",
        export: |call| call.exact_near(gp("sinh").py("sinh").py_series("rs_sinh"), 0, Some(0)),
    }
    Cosh {
        names: "cosh",
        parameters: "x",
        doc: "The hyperbolic cosine.",
        examples: "floor(100*cosh(n/4)) -> 103, 112, 129, 154, 188, 235, 296, 376",
        meaning: NumberOrSeries(|call| sinh_cosh(call).map(|[_, cosh]| cosh)),
        bounds: Bounds::Analytic { at: 0, value: 1 },
        facts: &[Transcendental, Even, NeedsNoBrackets],
        analytic: |call| analytic::hyperbolic(call, 1),
        phrases: "hyperbolic cosine of",
        export: |call| call.exact_near(gp("cosh").py("cosh").py_series("def series_cosh(p, x, m): return rs_cosh(p, x, m) if p else p + 1  # rs_cosh(0) is 0."), 0, Some(1)),
    }
    Tanh {
        names: "tanh",
        parameters: "x",
        doc: "The hyperbolic tangent.",
        examples: "floor(100*tanh(n/4)) -> 24, 46, 63, 76, 84, 90, 94, 96",
        meaning: NumberOrSeries(|call| sinh_cosh(call).and_then(|[sinh, cosh]| sinh.over(&cosh))),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd, NeedsNoBrackets],
        analytic: analytic::tanh,
        phrases: "hyperbolic tangent of",
        export: |call| call.exact_near(gp("tanh").py("tanh").py_series("rs_tanh"), 0, Some(0)),
    }
    Coth {
        names: "coth",
        parameters: "x",
        doc: "The hyperbolic cotangent.",
        examples: "floor(100*coth(n/4)) -> 408, 216, 157, 131, 117, 110, 106, 103",
        meaning: NumberOrSeries(|call| sinh_cosh(call).and_then(|[sinh, cosh]| cosh.over(&sinh))),
        facts: &[Transcendental, Odd],
        analytic: |call| analytic::tanh(call)?.inverse(),
        phrases: "hyperbolic cotangent of",
        export: |call| call.exact_near(gp("cotanh").py("coth"), 0, None),
    }
    Sech {
        names: "sech",
        parameters: "x",
        doc: "The hyperbolic secant.",
        examples: "floor(100*sech(n/4)) -> 96, 88, 77, 64, 52, 42, 33, 26",
        meaning: NumberOrSeries(|call| sinh_cosh(call).and_then(|[_, cosh]| ONE.over(&cosh))),
        bounds: Bounds::Analytic { at: 0, value: 1 },
        facts: &[Transcendental, Even, NeedsNoBrackets],
        analytic: |call| analytic::hyperbolic(call, 1)?.inverse(),
        phrases: "hyperbolic secant of",
        export: |call| call.exact_near(gp("cosh").py("cosh").py_series("def series_cosh(p, x, m): return rs_cosh(p, x, m) if p else p + 1  # rs_cosh(0) is 0."), 0, Some(1)).map(reciprocal),
    }
    Csch {
        names: "csch, cosech",
        parameters: "x",
        doc: "The hyperbolic cosecant.",
        examples: "floor(100*csch(n/4)) -> 395, 191, 121, 85, 62, 46, 35, 27",
        meaning: NumberOrSeries(|call| sinh_cosh(call).and_then(|[sinh, _]| ONE.over(&sinh))),
        facts: &[Transcendental, Odd],
        analytic: |call| analytic::hyperbolic(call, -1)?.inverse(),
        phrases: "hyperbolic cosecant of",
        export: |call| call.exact_near(gp("sinh").py("sinh").py_series("rs_sinh"), 0, None).map(reciprocal),
    }
    Arcsin {
        names: "arcsin, asin",
        parameters: "x",
        doc: "The inverse sine.",
        examples: "floor(100*arcsin(1/n)) -> 157, 52, 33, 25, 20, 16, 14, 12",
        meaning: NumberOrSeries(|call| arcsin(&call.value(0)?, call.precision())),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd],
        analytic: |call| analytic::arcsin(&call.function(0)?),
        phrases: "arcsine of, arc sine of, inverse sine of",
        export: |call| call.exact_near(gp("asin").py("asin").py_series("rs_asin"), 0, Some(0)),
    }
    Arccos {
        names: "arccos, acos",
        parameters: "x",
        doc: "The inverse cosine.",
        examples: "floor(100*arccos(1/n)) -> 0, 104, 123, 131, 136, 140, 142, 144",
        meaning: NumberOrSeries(|call| arccos(&call.value(0)?, call.precision())),
        facts: &[Transcendental],
        analytic: analytic::arccos,
        phrases: "arccosine of, arc cosine of, inverse cosine of",
        export: |call| call.real(gp("acos").py("acos")),
    }
    Arctan {
        names: "arctan, atan",
        parameters: "x",
        doc: "The inverse tangent.",
        examples: "floor(100*arctan(n)) -> 78, 110, 124, 132, 137, 140, 142, 144",
        meaning: NumberOrSeries(|call| call.value(0)?.arctan(call.precision())),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd],
        analytic: |call| call.apply(Operation::Arctan),
        phrases: "arctangent of, arc tangent of, inverse tangent of",
        export: |call| call.exact_near(gp("atan").py("atan").py_series("rs_atan"), 0, Some(0)),
    }
    Arcsinh {
        names: "arcsinh, asinh, arsinh",
        parameters: "x",
        doc: "The inverse hyperbolic sine.",
        examples: "floor(100*arcsinh(n)) -> 88, 144, 181, 209, 231, 249, 264, 277",
        meaning: NumberOrSeries(|call| {
            let (x, precision) = (call.value(0)?, call.precision());
            x.plus(&sqrt(&x.times(&x)?.plus(&ONE)?, precision)?)?.log(precision)
        }),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd],
        analytic: |call| analytic::area(call, 1),
        phrases: "inverse hyperbolic sine of",
        export: |call| call.exact_near(gp("asinh").py("asinh").py_series("rs_asinh"), 0, Some(0)),
    }
    Arccosh {
        names: "arccosh, acosh, arcosh",
        parameters: "x",
        doc: "The inverse hyperbolic cosine.",
        examples: "floor(100*arccosh(n)) -> 0, 131, 176, 206, 229, 247, 263, 276",
        meaning: NumberOrSeries(|call| {
            let (x, precision) = (call.value(0)?, call.precision());
            x.plus(&sqrt(&x.times(&x)?.minus(&ONE)?, precision)?)?.log(precision)
        }),
        facts: &[Transcendental],
        analytic: |call| analytic::area(call, -1),
        phrases: "inverse hyperbolic cosine of",
        export: |call| call.real(gp("acosh").py("acosh")),
    }
    Arctanh {
        names: "arctanh, atanh, artanh",
        parameters: "x",
        doc: "The inverse hyperbolic tangent.",
        examples: "floor(100*arctanh(n/9)) -> 11, 22, 34, 47, 62, 80, 103, 141",
        meaning: NumberOrSeries(|call| {
            let x = call.value(0)?;
            ONE.plus(&x)?.over(&ONE.minus(&x)?)?.log(call.precision())?.over(&TWO)
        }),
        bounds: Bounds::Analytic { at: 0, value: 0 },
        facts: &[Transcendental, Odd],
        analytic: analytic::arctanh,
        phrases: "inverse hyperbolic tangent of",
        export: |call| call.exact_near(gp("atanh").py("atanh").py_series("rs_atanh"), 0, Some(0)),
    }
}

fn sqrt(x: &Value, precision: Precision) -> Result<Value> {
    x.pow(&Number::from(Ratio::HALF).into(), precision)
}

fn sinh_cosh(call: &mut Call) -> Result<[Value; 2]> {
    let (x, precision) = (call.value(0)?, call.precision());
    let (up, down) = (x.exp(precision)?, x.times(&Value::small(-1))?.exp(precision)?);
    Ok([up.minus(&down)?.over(&TWO)?, up.plus(&down)?.over(&TWO)?])
}

/// As 2*arctan(x/(1 + sqrt(1 - x^2))), which has no pole at 1 or -1.
fn arcsin(x: &Value, precision: Precision) -> Result<Value> {
    let cosine = sqrt(&ONE.minus(&x.times(x)?)?, precision)?;
    x.over(&ONE.plus(&cosine)?)?.arctan(precision)?.times(&TWO)
}

fn arccos(x: &Value, precision: Precision) -> Result<Value> {
    if matches!(x, Value::Number(x) if x.is(1)) {
        return Ok(Value::small(0));
    }
    Value::from(functions::pi(precision)?).over(&TWO)?.minus(&arcsin(x, precision)?)
}

fn zeta(call: &mut Call) -> Result<Number> {
    match call.number(0)? {
        Number::Int(s) if s.is(0) => Ok((-&Ratio::HALF).into()),
        Number::Int(s) if s.is_negative() => {
            let (index, (tables, budget)) = (&(-&s) + 1, call.tables());
            Ok(tables.bernoulli(&index, budget)?.over(&(-&index).into())?.into())
        }
        s => functions::zeta(&s, call.precision()),
    }
}

fn sqrt_bounds(x: &Estimate) -> Option<Estimate> {
    if x.order != EXACT || !x.constant.is_at_least(0) {
        return x.pow(&Estimate::number(Interval::point(Ratio::HALF)));
    }
    let root = |end: &Ratio, excess: i64| Ratio::from(&end.floor().root(2) + excess);
    Some(Estimate::number(Interval::between(
        x.constant.low().map(|low| root(low, 0)),
        x.constant.high().map(|high| root(high, 1)),
    )))
}

/// From 0 on, exp(x) is at least 2^x.
fn exp_bounds(x: &Estimate) -> Option<Estimate> {
    if x.constant.is(0) {
        return x.mapped(true, point(1));
    }
    let power = x.constant.is_at_least(0).then(|| point(2).pow(&x.constant))?;
    x.mapped(true, Interval::between(power.low().cloned(), None))
}

/// Writes `1/` before the code, whose type is already that of the reciprocal.
fn reciprocal(code: Code) -> Code {
    Code::new(Code::integer(1i64).expression / code.expression, code.of)
}
