//! Functions of integers: divisibility, primes, digits and bits.

use arith::failure::{Failure, Result};
use arith::math::{Primes, arithmetic, bits, digits, is_prime_u64, machine, orders};
use arith::num::Int;

use super::lists::DIGIT_LIST;
use super::of_lists::concatenation;
use crate::eval::Call;
use crate::export::{self, Code, Routine, Translation, Type, at_least, gp};
use crate::library::Meaning::Integer;
use crate::library::bounds::growing;
use crate::library::machine::MachineFunction::{Folded, Inline, Narrow, OfFactors};
use crate::library::machine::Operation;
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord};

records! {
    OfIntegers: FunctionRecord;

    Gcd {
        names: "gcd",
        parameters: "n, ...",
        doc: "The greatest common divisor of the numbers, or of a list.",
        examples: "gcd(n, 12, -18) -> 1, 2, 3, 2, 1, 6, 1, 2",
        meaning: Integer(|call| call.gcd()),
        machine: Folded(machine::gcd),
        export: |call| export_gcd_or_lcm(call, gp("gcd").py("gcd"), "gcd(*$0)"),
    }
    Lcm {
        names: "lcm",
        parameters: "n, ...",
        doc: "The least common multiple of the numbers, or of a list.",
        examples: "lcm(n, 2, -3) -> 6, 6, 6, 12, 30, 6, 42, 24",
        meaning: Integer(|call| {
            call.positions().try_fold(Int::ONE, |lcm, i| lcm.lcm_within(&call.integer(i)?, call.budget()))
        }),
        machine: Folded(|a, b| a.checked_div(machine::gcd(a, b)?)?.checked_mul(b)?.checked_abs()),
        export: |call| export_gcd_or_lcm(call, gp("lcm").py("lcm"), "lcm(*$0)"),
    }
    Prime {
        names: "prime, ithprime",
        parameters: "n",
        doc: "The n-th prime (A000040).",
        examples: "prime(n) -> 2, 3, 5, 7, 11, 13, 17, 19",
        meaning: Integer(|call| {
            let n = call.integer(0).and_then(|n| call.at_least(1, n))?;
            let (primes, budget) = call.primes();
            Ok(primes.nth(n.clamped().unsigned_abs(), budget)?.into())
        }),
        machine: Inline(Operation::NthPrime),
        bounds: ABOVE_ITS_ARGUMENT,
        analytic: crate::library::analytic::prime,
        export: |call| call.of_integers(gp("prime").py("prime"), at_least(2)),
    }
    PrimePi {
        names: "primepi, pi",
        parameters: "n",
        doc: "The number of primes up to n (A000720).",
        examples: "primepi(n) -> 0, 1, 2, 2, 3, 3, 4, 4",
        meaning: Integer(|call| {
            let (n, (primes, budget)) = (call.integer_or_unable(0)?, call.primes());
            Ok(primes.count(n.clamped().max(0).unsigned_abs(), budget)?.into())
        }),
        machine: Inline(Operation::PrimeCount),
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("primepi").py("int(primepi($))"), at_least(0)),
    }
    NextPrime {
        names: "nextprime",
        parameters: "n",
        doc: "The least prime above n.",
        examples: "nextprime(n) -> 2, 3, 5, 5, 7, 7, 11, 11",
        meaning: Integer(|call| {
            let (n, (primes, budget)) = (call.integer(0)?, call.primes());
            primes.neighbor(&n, 1, budget)
        }),
        machine: Narrow(|n, _| (n.max(1).checked_add(1)?..i64::MAX).find(is_prime)),
        bounds: ABOVE_ITS_ARGUMENT,
        export: |call| call.of_integers(gp("primeabove(n) = nextprime(n + 1);").py("nextprime"), at_least(2)),
    }
    PrevPrime {
        names: "prevprime",
        parameters: "n",
        doc: "The greatest prime below n.",
        examples: "prevprime(n + 2) -> 2, 3, 3, 5, 5, 7, 7, 7",
        meaning: Integer(|call| {
            let n = call.integer(0).and_then(|n| call.at_least(3, n))?;
            let (primes, budget) = call.primes();
            primes.neighbor(&n, -1, budget)
        }),
        machine: Narrow(|n, _| (2..n).rev().find(is_prime)),
        export: |call| call.of_integers(gp("primebelow(n) = precprime(n - 1);").py("prevprime"), at_least(2)),
    }
    Composite {
        names: "composite",
        parameters: "n",
        doc: "The n-th composite number (A002808).",
        examples: "composite(n) -> 4, 6, 8, 9, 10, 12, 14, 15, 16, 18",
        meaning: Integer(|call| {
            let n = call.integer(0).and_then(|n| call.at_least(1, n))?;
            let (primes, budget) = call.primes();
            Ok(primes.nth_composite(n.clamped().unsigned_abs(), budget)?.into())
        }),
        bounds: ABOVE_ITS_ARGUMENT,
        export: |call| {
            let helper = "composite(n) = my(m = n); while(m < n + 1 + primepi(m), m = n + 1 + primepi(m)); m;";
            call.of_integers(gp(helper).py("composite"), at_least(4))
        },
    }
    Lpf {
        names: "lpf, spf",
        parameters: "n",
        doc: "The least prime factor, and 1 at 1 (A020639).",
        examples: "lpf(n) -> 1, 2, 3, 2, 5, 2, 7, 2, 3, 2, 11, 2",
        meaning: Integer(|call| {
            let n = call.integer(0).and_then(|n| call.at_least(1, n))?;
            call.primes().0.least_factor(&n)
        }),
        machine: OfFactors(|factors| factors.first().map_or(1, |&(p, _)| p)),
        export: |call| {
            call.of_integers(gp("lpf(n) = if(n == 1, 1, factor(n)[1, 1]);").py("min(primefactors($), default=1)"), at_least(1))
        },
    }
    Valuation {
        names: "valuation, IntegerExponent",
        parameters: "n, b",
        doc: "How often b divides n.",
        examples: "valuation(n, 2) -> 0, 1, 0, 2, 0, 1, 0, 3",
        meaning: Integer(|call| {
            call.valuation(|call| match call.integer(0)? {
                n if n.is(0) => Err(Failure::undefined("the valuation of 0 is infinite")),
                n => Ok(arithmetic::valuation(&n, &call.base(1)?).0.into()),
            })
        }),
        machine: Narrow(|n, b| {
            let digits = machine::digits(n.checked_abs().filter(|&n| n > 0)?, b)?;
            Some(digits.take_while(|&digit| digit == 0).count() as i64)
        }),
        export: |call| {
            let arguments = call.integers()?;
            let divides = matches!(&arguments[..], [n, p] if call.is_prime_divisor(p, n));
            Ok(Code::call(gp("valuation").py("multiplicity($1, $0)"), arguments, at_least(divides.into())))
        },
    }
    Kronecker {
        names: "kronecker, jacobi, legendre, JacobiSymbol, KroneckerSymbol",
        parameters: "a, n",
        doc: "The Kronecker symbol, which extends those of Jacobi and Legendre.",
        examples: "kronecker(-7, n) -> 1, 1, -1, 1, -1, -1, 0, 1",
        meaning: Integer(|call| of_two(call, |a, n| Int::Small(arithmetic::kronecker(a, n)))),
        machine: Narrow(|a, n| Some(arithmetic::kronecker(&a.into(), &n.into()))),
        export: |call| call.of_integers(gp("kronecker").py("int(kronecker_symbol($))"), at_least(-1)),
    }
    Order {
        names: "znorder, MultiplicativeOrder",
        parameters: "a, m",
        doc: "The least k > 0 with a^k == 1 (mod m). It is undefined unless a and m are coprime.",
        examples: "znorder(2, 2*n + 1) -> 2, 4, 3, 6, 10, 12, 4, 8, 18, 6",
        meaning: Integer(|call| {
            let [a, m] = call.integers()?;
            let m = call.at_least(1, m)?;
            orders::order(&a, &m, call.primes().0)
        }),
        machine: Narrow(|a, m| {
            let m = Some(m).filter(|&m| m > 0)?;
            orders::order(&a.into(), &m.into(), &mut Primes::default()).ok()?.small()
        }),
        bounds: Bounds::AtLeast(1),
        export: |call| call.of_integers(gp("ordermod(a, m) = znorder(Mod(a, m));").py("def ordermod(a, m): return n_order(a, m) if m > 1 else 1"), at_least(1)),
    }
    PrimitiveRoot {
        names: "znprimroot, primitiveroot",
        parameters: "m",
        doc: "The least primitive root modulo m, and 0 for m = 1. It is undefined if there is none.",
        examples: "znprimroot(prime(n)) -> 1, 2, 2, 3, 2, 2, 3, 2, 5, 2",
        meaning: Integer(|call| {
            let m = call.integer(0).and_then(|m| call.at_least(1, m))?;
            orders::primitive_root(&m, call.primes().0)
        }),
        phrases: "least primitive root of, smallest primitive root of",
        export: |call| {
            let helper = r#"leastroot(m) = {
  for(g = 0, m, if(gcd(g, m) == 1 && znorder(Mod(g, m)) == eulerphi(m), return(g)));
  error("there is none");
}"#;
            call.of_integers(gp(helper).py("def leastroot(m):
    return next(g for g in range(m + 1) if gcd(g, m) == 1 and (m < 2 or n_order(g, m) == totient(m)))"), at_least(0))
        },
    }
    PowerDegree {
        names: "ispower",
        parameters: "n",
        doc: "The greatest k > 1 for which n is a k-th power. It is 0 if there is none, and at -1, 0 and 1.",
        examples: "ispower(n^2*2) -> 0, 3, 0, 5, 0, 0, 0, 7; ispower(-2^n) -> 0, 0, 3, 0, 5, 3",
        meaning: Integer(|call| Ok(arithmetic::power_degree(&call.integer(0)?, call.budget())?.into())),
        machine: OfFactors(|factors| {
            let degree = factors.iter().try_fold(0, |gcd, &(_, e)| machine::gcd(gcd, e));
            degree.filter(|&degree| degree > 1).unwrap_or(0)
        }),
        export: |call| call.of_integers(gp("ispower").py("(perfect_power($) or (0, 0))[1]"), at_least(0)),
    }
    DigitSum {
        names: "digitsum, sumdigits, sum_digits, sum_of_digits, digsum",
        parameters: "n, b = 10",
        doc: "The sum of the digits in base b.",
        examples: "digitsum(n^3) -> 1, 8, 9, 10, 8, 9, 10, 8; \
            digitsum(n, 3) -> 1, 2, 1, 2, 3, 2, 3, 4",
        meaning: Integer(|call| {
            let digits = digits::digits(&call.natural(0)?, &call.base(1)?);
            Ok(digits.iter().fold(Int::ZERO, |sum, digit| &sum + digit))
        }),
        machine: Narrow(|n, b| Some(machine::digits(n, b)?.sum())),
        phrases: "digit sum of, digital sum of",
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("sumdigits").py("sum(digits($)[1:])"), at_least(0)),
    }
    Reverse {
        names: "reverse, reversal",
        parameters: "n, b = 10",
        doc: "The number whose digits in base b are those of n, backwards.",
        examples: "reverse(n^2) -> 1, 4, 9, 61, 52, 63, 94, 46; \
            reverse(n, 2) -> 1, 1, 3, 1, 5, 3, 7, 1",
        meaning: Integer(|call| Ok(digits::reverse(&call.natural(0)?, &call.base(1)?))),
        machine: Narrow(machine::reverse),
        export: |call| {
            let helper = gp("reverse(n, b = 10) = fromdigits(Vecrev(digits(n, b)), b);").py("def reverse(n, b=10): return sum(d*b**i for i, d in enumerate(digits(n, b)[1:]))");
            call.of_integers(helper, at_least(0))
        },
    }
    HammingWeight {
        names: "hammingweight, wt, bitcount",
        parameters: "n",
        doc: "The number of ones in binary (A000120).",
        examples: "hammingweight(n) -> 1, 1, 2, 1, 2, 2, 3, 1",
        meaning: Integer(|call| Ok(bits::count_ones(&call.natural(0)?).into())),
        machine: Narrow(|n, _| (n >= 0).then_some(n.count_ones().into())),
        phrases: "binary weight of, Hamming weight of",
        analytic: |call| call.at_most_power(1),
        export: |call| call.of_integers(gp("hammingweight").py("bin($).count('1')"), at_least(0)),
    }
    Concat {
        names: "concat",
        parameters: "m, n, ...",
        doc: "The number that the decimal digits of all of them make, in order.",
        examples: "concat(n, 0, n^2) -> 101, 204, 309, 4016, 5025, 6036, 7049, 8064",
        meaning: Integer(|call| {
            let parts = call.positions().map(|i| call.integer(i)).collect::<Result<Vec<_>>>()?;
            concatenation(call, parts, &Int::Small(10))
        }),
        machine: Folded(|m, n| machine::concatenation(m, n, 10)),
        export: |call| {
            let helper = "concatenate(v) = fromdigits(concat(apply(n -> digitlist(n), v)));";
            let routine = gp(helper).py("int(''.join(map(str, $)))").needing(&[DIGIT_LIST]);
            Ok(Code::call(routine, [Code::list(call.integers()?)], at_least(0)))
        },
    }
    BitAnd {
        names: "bitand, AND",
        parameters: "m, n",
        doc: "m AND n, bit by bit. A negative number is in two's complement.",
        examples: "n AND -3 -> 1, 0, 1, 4, 5, 4, 5, 8",
        meaning: Integer(|call| of_two(call, bits::and)),
        machine: Narrow(|m, n| Some(m & n)),
        export: |call| export_bitwise(call, gp("bitand").py("($0 & $1)")),
    }
    BitOr {
        names: "bitor, OR",
        parameters: "m, n",
        doc: "m OR n, bit by bit.",
        examples: "n OR 5 -> 5, 7, 7, 5, 5, 7, 7, 13",
        meaning: Integer(|call| of_two(call, bits::or)),
        machine: Narrow(|m, n| Some(m | n)),
        export: |call| export_bitwise(call, gp("bitor").py("($0 | $1)")),
    }
    BitXor {
        names: "bitxor, XOR",
        parameters: "m, n",
        doc: "m XOR n, bit by bit.",
        examples: "n XOR 5 -> 4, 7, 6, 1, 0, 3, 2, 13",
        meaning: Integer(|call| of_two(call, bits::xor)),
        machine: Narrow(|m, n| Some(m ^ n)),
        export: |call| export_bitwise(call, gp("bitxor").py("($0 ^ $1)")),
    }
    BitAndNot {
        names: "bitandnot",
        parameters: "m, n",
        doc: "The bits of m that n does not have.",
        examples: "bitandnot(n, 5) -> 0, 2, 2, 0, 0, 2, 2, 8",
        meaning: Integer(|call| of_two(call, |m, n| m - &bits::and(m, n))),
        machine: Narrow(|m, n| Some(m & !n)),
        export: |call| export_bitwise(call, gp("bitnegimply").py("($0 & ~$1)")),
    }
}

const ABOVE_ITS_ARGUMENT: Bounds = Bounds::OfNumbers(|n| growing(&n[0], |n| Some(&n + 1)));

fn of_two(call: &mut Call, function: fn(&Int, &Int) -> Int) -> Result<Int> {
    call.integers().map(|[first, second]| function(&first, &second))
}

/// For a number that is not negative.
fn is_prime(n: &i64) -> bool {
    is_prime_u64(n.unsigned_abs())
}

fn export_gcd_or_lcm(
    call: &mut export::Call,
    routine: Routine,
    python_of_list: &'static str,
) -> Translation {
    let arguments = call.integers()?;
    let of = at_least(arguments.iter().all(|it| it.of.is_at_least(1)).into());
    Ok(match arguments.len() {
        // GP's gcd and lcm of one number keep its sign.
        1 => Code::call(export::Operation::Abs, arguments, of),
        2 => Code::call(routine, arguments, of),
        _ => Code::call(routine.py(python_of_list), [Code::list(arguments)], of),
    })
}

fn export_bitwise(call: &mut export::Call, routine: Routine) -> Translation {
    let arguments = call.integers()?;
    let least = arguments.iter().all(|it| it.of.is_at_least(0)).then_some(0);
    Ok(Code::call(routine, arguments, Type::integer_from(least)))
}
