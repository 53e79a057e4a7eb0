//! Factorials, binomial coefficients, and the classical counting numbers.

use arith::algebra::Interval;
use arith::failure::{Failure, Result};
use arith::math::combinatorics::{self, factorial, falling, fibonacci};
use arith::math::{Atom, Stirling, machine};
use arith::num::{Budget, Int, Ratio, check_bits};
use arith::real::{Number, functions, partition_number};

use crate::eval::{Call, Value};
use crate::export::{self, Code, Expression, Field, Routine, Translation, Type, at_least, gp};
use crate::library::bounds::{capped, growing, point};
use crate::library::machine::{MachineFunction::Wide, both_widths};
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord, Meaning, analytic};

records! {
    Counting: FunctionRecord;

    Factorial {
        names: "factorial",
        parameters: "n",
        doc: "n!. Of a fraction, it is Gamma(n + 1).",
        examples: "n! -> 1, 2, 6, 24, 120, 720, 5040, 40320",
        meaning: Meaning::Number(|call| match call.number(0)? {
            Number::Int(n) => {
                let top = call.as_count(&n)?.cast_signed();
                call.atom(Atom::Falling { top, bottom: 0 }).map(Number::Int)
            }
            x => functions::gamma(&x.plus(&Number::ONE)?, call.precision()),
        }),
        machine: Wide(both_widths!(|[n, _]| machine::factorial(n))),
        phrases: "factorial of",
        bounds: Bounds::OfIntegers(|n| {
            growing(&n[0], |n| factorial(capped(&n).unsigned_abs(), 1).ok())
        }),
        analytic: |call| call.function(0)?.factorial(),
        export: |call| {
            let helper = gp(r#"fact(x) = if(type(x) == "t_INT", x!, gamma(x + 1));"#).py("gamma($0 + 1)");
            let x = call.number(0)?;
            Ok(match x.of.field {
                _ if x.of.is_integer() => {
                    Code::new(Expression::Factorial(x.expression.into()), at_least(1))
                }
                Field::Integer | Field::Rational => Code::call(helper, [x], Type::of(Field::Real)),
                Field::Real => Code::call(helper, [x.whole()], at_least(1)),
            })
        },
    }
    Multifactorial {
        names: "multifactorial",
        parameters: "n, k",
        doc: "n*(n - k)*(n - 2*k)*..., which is written n!! for k = 2 and n!!! for k = 3.",
        examples: "n!! -> 1, 2, 3, 8, 15, 48, 105, 384",
        meaning: Meaning::Number(|call| {
            let [n, step] = call.integers()?;
            multifactorial(&n, &call.at_least(1, step)?, call.budget()).map(Number::from)
        }),
        analytic: analytic::multifactorial,
        export: |call| {
            let helper = "multifactorial(n, k) = if(n < 0, multifactorial(n + k, k)/(n + k), \
                prod(i = 0, (n - 1)\\k, n - i*k));";
            let arguments = call.integers()?;
            let is_whole = arguments[0].of.is_at_least(-1);
            let of = if is_whole { at_least(1) } else { Type::of(Field::Rational) };
            Ok(Code::call(gp(helper).py("def multifactorial(n, k):
    return multifactorial(n + k, k)/S(n + k) if n < -1 else prod(range(n, 0, -k))"), arguments, of))
        },
    }
    Primorial {
        names: "primorial",
        parameters: "n",
        doc: "n#, the product of the primes up to n.",
        examples: "n# -> 1, 2, 6, 6, 30, 30, 210, 210",
        meaning: Meaning::Integer(|call| {
            let n = call.integer_or_unable(0).and_then(|n| call.as_count(&n))?;
            combinatorics::primorial(n, call.budget())
        }),
        analytic: analytic::primorial,
        export: |call| call.of_integers(gp("primorial(n) = vecprod(primes([1, n]));").py("prod(primerange($0 + 1))"), at_least(1)),
    }
    Binomial {
        names: "binomial, binom, C",
        parameters: "n, k",
        doc: "The falling product over k! for k >= 0, whatever n. For k < 0 it is 0, unless \
            k <= n < 0, where it is binomial(n, n - k).",
        examples: "binomial(6, n) -> 6, 15, 20, 15, 6, 1, 0, 0; \
            binomial(-3, n) -> -3, 6, -10, 15, -21, 28, -36, 45",
        meaning: Meaning::NumberOrSeries(|call| match call.value(0)? {
            Value::Number(x) => binomial(x, call).map(Value::from),
            series => binomial_of_series(&series, call),
        }),
        machine: Wide(both_widths!(|[n, k]| machine::binomial(n, k))),
        bounds: Bounds::OfIntegers(binomial_bounds),
        analytic: analytic::binomial,
        export: export_binomial,
    }
    Pochhammer {
        names: "Pochhammer, RisingFactorial",
        parameters: "x, k",
        doc: "The rising product x*(x + 1)*...*(x + k - 1).",
        examples: "2^n*Pochhammer(1/2, n) -> 1, 3, 15, 105, 945, 10395, 135135, 2027025",
        meaning: Meaning::NumberOrSeries(|call| {
            // Gamma extends it to negative and fractional lengths.
            let (x, length) = (call.value(0)?, call.integer_or_unable(1)?);
            let length = call.as_count(&length).map_err(Failure::inconclusive)?;
            match x.plus(&Int::from(length).into())?.minus(&Value::small(1))? {
                Value::Number(top) => falling_product(&top, length, call.budget()).map(Value::from),
                top => falling_series(&top, length),
            }
        }),
        bounds: Bounds::OfNumbers(|arguments| {
            let (x, k) = (&arguments[0], &arguments[1]);
            let can_meet_zero = x.only().and_then(Ratio::small).is_some_and(|x| x <= 0);
            let is_zero = can_meet_zero && x.plus(k).is_positive();
            if is_zero { point(0) } else { Interval::unbounded(x.is_real()) }
        }),
        analytic: |call| call.function(0)?.pochhammer(&call.integer(1)?),
        export: |call| {
            let helper = gp("pochhammer(x, k) = prod(i = 0, k - 1, x + i);").py("def pochhammer(x, k): return prod(x + i for i in range(k))");
            Ok(product_of_length(helper, call.number(0)?, call.number(1)?))
        },
    }
    Fibonacci {
        names: "Fibonacci, Fib, F",
        parameters: "n",
        doc: "The Fibonacci numbers, from F(0) = 0 and F(1) = 1 in both directions (A000045).",
        examples: "Fibonacci(n - 4) -> 2, -1, 1, 0, 1, 1, 2, 3",
        meaning: Meaning::Integer(|call| Ok(fibonacci_pair(call)?.0)),
        bounds: AT_LEAST_FIBONACCI,
        analytic: analytic::fibonacci,
        export: |call| export_two_sided(call, gp("fibonacci").py("int(fibonacci($))"), 0),
    }
    Lucas {
        names: "Lucas, L, LucasL",
        parameters: "n",
        doc: "The Lucas numbers, from L(0) = 2 and L(1) = 1 in both directions (A000032).",
        examples: "Lucas(n - 4) -> -4, 3, -1, 2, 1, 3, 4, 7",
        meaning: Meaning::Integer(|call| {
            fibonacci_pair(call).map(|(this, next)| &(&next * 2) - &this)
        }),
        bounds: AT_LEAST_FIBONACCI,
        analytic: |call| analytic::binet(call, 1),
        export: |call| {
            export_two_sided(call, gp("lucas(n) = fibonacci(n - 1) + fibonacci(n + 1);").py("int(lucas($))"), 1)
        },
    }
    Catalan {
        names: "Catalan, C, CatalanNumber",
        parameters: "n",
        doc: "binomial(2*n, n)/(n + 1) (A000108).",
        examples: "Catalan(n) -> 1, 2, 5, 14, 42, 132, 429, 1430",
        meaning: Meaning::Integer(|call| {
            let n = call.integer_or_unable(0).and_then(|n| call.at_least(0, n))?;
            Ok(whole_binomial(&(&n * 2), &n, call)?.div_floor(&(&n + 1)))
        }),
        bounds: AT_LEAST_FIBONACCI,
        analytic: analytic::catalan,
        export: |call| call.of_integers(gp("catalan(n) = binomial(2*n, n)/(n + 1);").py("int(catalan($))"), at_least(1)),
    }
    Bell {
        names: "Bell, BellB",
        parameters: "n",
        doc: "The number of partitions of a set of n things (A000110).",
        examples: "Bell(n) -> 1, 2, 5, 15, 52, 203, 877, 4140",
        meaning: Meaning::Integer(|call| {
            let (n, (tables, budget)) = (call.count(0)?, call.tables());
            tables.bell(n, budget)
        }),
        bounds: AT_LEAST_FIBONACCI,
        export: |call| {
            call.of_integers(gp("bell(n) = sum(k = 0, n, stirling(n, k, 2));").py("int(bell($))"), at_least(1))
        },
    }
    Bernoulli {
        names: "Bernoulli",
        parameters: "n",
        doc: "The Bernoulli numbers, with Bernoulli(1) = -1/2.",
        examples: "210*Bernoulli(n) -> -105, 35, 0, -7, 0, 5, 0, -7",
        meaning: Meaning::Number(|call| {
            let (n, (tables, budget)) = (call.natural(0)?, call.tables());
            tables.bernoulli(&n, budget).map(Number::from)
        }),
        export: |call| call.of_integers(gp("bernfrac").py("bernoulli($0, 0)"), Type::of(Field::Rational)),
    }
    Zigzag {
        names: "zigzag",
        parameters: "n",
        doc: "The number of alternating permutations (A000111): n!*[x^n] (sec(x) + tan(x)).",
        examples: "zigzag(n) -> 1, 1, 2, 5, 16, 61, 272, 1385",
        meaning: Meaning::Integer(|call| {
            let (n, (tables, budget)) = (call.count(0)?, call.tables());
            tables.zigzag(n, budget)
        }),
        export: |call| {
            let helper = "zigzag(n) = abs(if(n%2, 2^(n + 1)*(2^(n + 1) - 1)*bernfrac(n + 1)/(n + 1), eulerfrac(n)));";
            call.of_integers(gp(helper).py("int(andre($))"), at_least(1))
        },
    }
    Harmonic {
        names: "Harmonic, H, HarmonicNumber",
        parameters: "n",
        doc: "1 + 1/2 + ... + 1/n.",
        examples: "numerator(Harmonic(n)) -> 1, 3, 11, 25, 137, 49, 363, 761",
        meaning: Meaning::Number(|call| {
            // The digamma function extends it to fractions.
            let n = call.integer_or_unable(0).and_then(|n| call.as_count(&n))?;
            // The denominator is about e^n.
            check_bits(1.44 * n as f64)?;
            harmonic(1, n).map(Number::from)
        }),
        analytic: |call| call.integer(0)?.apply(arith::real::analysis::Operation::Harmonic),
        export: |call| {
            let helper = gp("harmonic_number(n) = sum(k = 1, n, 1/k);").py("harmonic");
            call.of_integers(helper, Type::of(Field::Rational))
        },
    }
    Partitions {
        names: "numbpart, PartitionsP",
        parameters: "n",
        doc: "The number of partitions of n (A000041), and 0 for n < 0.",
        examples: "numbpart(n - 2) -> 0, 1, 1, 2, 3, 5, 7, 11",
        meaning: Meaning::Integer(|call| match call.integer(0)? {
            n if n.is_negative() => Ok(Int::ZERO),
            n => partitions(call.as_count(&n)?, call),
        }),
        bounds: Bounds::OfNumbers(|n| growing(&n[0], Some)),
        export: |call| call.of_integers(gp("numbpart").py("int(partition($))"), at_least(0)),
    }
    Stirling1 {
        names: "Stirling1, StirlingS1, Stirling_1",
        parameters: "n, k",
        doc: "The signed Stirling numbers of the first kind.",
        examples: "Stirling1(6, n) -> -120, 274, -225, 85, -15, 1, 0, 0",
        meaning: Meaning::Integer(|call| stirling(call, Stirling::First)),
        bounds: ZERO_OUTSIDE_TRIANGLE,
        export: |call| {
            let helper = gp("stirling1(n, k) = if(k < 0, 0, stirling(n, k, 1));").py("def stirling1(n, k): return int(stirling(n, k, kind=1, signed=True)) if k >= 0 else 0");
            call.of_integers(helper, Type::default())
        },
    }
    Stirling2 {
        names: "Stirling2, StirlingS2, Stirling_2, S2",
        parameters: "n, k",
        doc: "The Stirling numbers of the second kind.",
        examples: "Stirling2(6, n) -> 1, 31, 90, 65, 15, 1, 0, 0",
        meaning: Meaning::Integer(|call| stirling(call, Stirling::Second)),
        bounds: ZERO_OUTSIDE_TRIANGLE,
        export: |call| {
            call.of_integers(gp("stirling2(n, k) = if(k < 0, 0, stirling(n, k, 2));").py("def stirling2(n, k): return int(stirling(n, k)) if k >= 0 else 0"), at_least(0))
        },
    }
}

const AT_LEAST_FIBONACCI: Bounds =
    Bounds::OfNumbers(|n| growing(&n[0], |n| Some(fibonacci(capped(&n)).ok()?.0)));

const ZERO_OUTSIDE_TRIANGLE: Bounds =
    Bounds::OfNumbers(|at| if is_outside_triangle(at) { point(0) } else { Interval::ANY });

fn is_outside_triangle(arguments: &[Interval]) -> bool {
    let (n, k) = (&arguments[0], &arguments[1]);
    n.is_at_least(0) && (k.is_negative() || k.minus(n).is_positive())
}

fn binomial_bounds(arguments: &[Interval]) -> Interval {
    let (n, k) = (&arguments[0], &arguments[1]);
    match k.only().and_then(Ratio::small) {
        _ if is_outside_triangle(arguments) => point(0),
        Some(k @ 0..=16) if n.is_at_least(0) => (0..k).fold(point(1), |product, i| {
            product.times(&n.minus(&point(i)).times(&point(i + 1).inverse()))
        }),
        _ => Interval::ANY,
    }
}

/// The plain path takes Rademacher's series only if the table would be past a limit.
fn partitions(n: u64, call: &mut Call) -> Result<Int> {
    let (is_fast, (tables, budget)) = (call.is_fast(), call.tables());
    if is_fast && tables.is_partition_far(n) {
        return partition_number(n, budget);
    }
    match tables.partitions(n, budget) {
        Err(failure) if failure.is_limit() => partition_number(n, budget),
        outcome => outcome,
    }
}

fn fibonacci_pair(call: &mut Call) -> Result<(Int, Int)> {
    let n = call.integer(0)?.clamped();
    call.fibonacci(n)
}

fn whole_binomial(n: &Int, k: &Int, call: &mut Call) -> Result<Int> {
    match (n, k) {
        (&Int::Small(n), &Int::Small(k)) => call.atom(Atom::Binomial { n, k }),
        _ => combinatorics::binomial(n, k, call.budget()),
    }
}

fn binomial(x: Number, call: &mut Call) -> Result<Number> {
    let k = call.number(1)?;
    if let (Number::Int(n), Number::Int(k)) = (&x, &k) {
        return whole_binomial(n, k, call).map(Number::Int);
    }
    // By symmetry, x - k serves as well as k.
    let difference = x.minus(&k)?;
    let Some(k) = k.integer()?.or(difference.integer()?) else {
        let [top, left, right] = [&x, &k, &difference]
            .map(|x| functions::gamma(&x.plus(&Number::ONE)?, call.precision()));
        return top?.over(&left?.times(&right?)?);
    };
    if k.is_negative() {
        return Ok(Number::ZERO);
    }
    let length = call.as_count(k)?;
    let divisor = factorial(length, 1)?;
    falling_product(&x, length, call.budget())?.over(&divisor.into())
}

fn binomial_of_series(x: &Value, call: &mut Call) -> Result<Value> {
    let k = call.integer_or_unable(1)?;
    if k.is_negative() {
        return Ok(Value::small(0));
    }
    let length = call.as_count(&k)?;
    let divisor = factorial(length, 1)?;
    falling_series(x, length)?.over(&divisor.into())
}

fn falling_series(x: &Value, length: u64) -> Result<Value> {
    // Its coefficients are about as long as this factorial.
    check_bits(length as f64 * (length.max(1) as f64).log2())?;
    (0..length)
        .try_fold(Value::small(1), |product, i| product.times(&x.minus(&Int::from(i).into())?))
}

fn stirling(call: &mut Call, kind: Stirling) -> Result<Int> {
    let [n, k] = call.integers()?;
    let row = call.as_count(&n)?;
    if k.is_negative() || k > n {
        return Ok(Int::ZERO);
    }
    let (column, (tables, budget)) = (call.as_count(&k)?, call.tables());
    tables.stirling(kind, row, column, budget)
}

/// Below 0 it goes on by f(n) = f(n + step)/(n + step), as (-1)!! = 1 and (-3)!! = -1 do.
fn multifactorial(n: &Int, step: &Int, budget: &Budget) -> Result<Ratio> {
    if !n.is_negative() {
        return Ok(combinatorics::multifactorial(n, step, budget)?.into());
    }
    let (steps, rest) = (-n).div_mod(step);
    if rest.is(0) {
        return Err(Failure::undefined(format!("this factorial of {n:#} is not defined")));
    }
    let size = combinatorics::multifactorial(&-&(n + step), step, budget)?;
    Ratio::new(&Int::Small(if steps.is_odd() { -1 } else { 1 }), &size)
}

fn falling_product(x: &Number, length: u64, budget: &Budget) -> Result<Number> {
    match x.rational() {
        Some(x) => falling(&x, length).map(Number::from),
        None => (0..length).try_fold(Number::ONE, |product, i| {
            budget.check()?;
            product.times(&x.minus(&Int::from(i).into())?)
        }),
    }
}

/// 1/first + ... + 1/last, by halves.
fn harmonic(first: u64, last: u64) -> Result<Ratio> {
    match last.checked_sub(first) {
        None => Ok(Ratio::ZERO),
        Some(0) => Ratio::from(Int::from(first)).inverse(),
        Some(gap) => Ok(&harmonic(first, first + gap / 2)? + &harmonic(first + gap / 2 + 1, last)?),
    }
}

/// GP's own `binomial` is 0 for every negative k.
const BINOM: Routine =
    gp(r#"binom(n, k) = binomial(n, if(k < 0 && type(n) == "t_INT" && n < 0, n - k, k));"#);

const CHOOSE: Routine = gp(r#"\\ The binomial coefficient, also of fractions.
choose(x, k) = {
  if(type(k) == "t_INT", binom(x, k),
    type(x - k) == "t_INT", binomial(x, x - k),
    gamma(x + 1)/gamma(k + 1)/gamma(x - k + 1));
}"#)
.py("def choose(x, k):
    if k % 1: return binomial(x, x - k)
    return binomial(x, x - k if k < 0 and x < 0 and x % 1 == 0 else k)")
.needing(&[BINOM]);

fn export_binomial(call: &mut export::Call) -> Translation {
    let (x, k) = (call.number(0)?, call.number(1)?);
    if !k.of.is_integer() {
        return Ok(Code::call(CHOOSE, [x, k], Type::of(Field::Real)));
    }
    let is_plain = x.of.is_at_least(0) || k.of.is_at_least(0);
    let python = match (x.of.is_integer(), is_plain) {
        (true, _) if x.of.is_at_least(0) && k.of.is_at_least(0) => "comb",
        (true, true) => "int(binomial($))",
        (true, false) => {
            "def binom(n, k): return int(binomial(n, n - k if k < 0 and n < 0 else k))"
        }
        (false, _) => CHOOSE.python,
    };
    Ok(product_of_length(if is_plain { gp("binomial") } else { BINOM }.py(python), x, k))
}

/// A call that multiplies k numbers which differ from x by integers.
fn product_of_length(routine: Routine, x: Code, k: Code) -> Code {
    let least = (x.of.is_integer() && x.of.is_at_least(0)).then_some(0);
    let of = Type { least, is_series: x.of.is_series, ..Type::of(x.of.field) };
    Code::call(routine, [x, k.whole()], of)
}

/// For a sequence that is at least `least` from index 0 on, and has either sign before that.
fn export_two_sided(call: &mut export::Call, routine: Routine, least: i64) -> Translation {
    let n = call.number(0)?.whole();
    let of = Type::integer_from(n.of.is_at_least(0).then_some(least));
    Ok(Code::call(routine, [n], of))
}
