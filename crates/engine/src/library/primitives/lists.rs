//! Functions whose value is a list of integers.

use std::iter::repeat_n;

use arith::failure::Result;
use arith::math::{arithmetic, digits, machine};
use arith::num::{Int, ToIndex};
use arith::real::Number;

use crate::eval::Call;
use crate::export::{Code, Expression, Operation, Routine, at_least, gp};
use crate::library::machine::MachineList::{OfArguments, OfFactors};
use crate::library::record::{ListRecord, records};
use crate::library::{Bounds, Fact};

/// A member is held as an `Int` and then as a `Number`.
const MEMBER_BYTES: usize = size_of::<Int>() + size_of::<Number>();

records! {
    ListFunction: ListRecord;

    Digits {
        names: "digits",
        parameters: "n, b = 10",
        doc: "The digits in base b, from the most significant. 0 has one digit.",
        examples: "digits(n^4) -> 1, 1, 6, 8, 1, 2, 5, 6; \
            digits(n - 1, 2) -> 0, 1, 1, 0, 1, 1, 1, 0, 0",
        meaning: |call| {
            let (n, base) = (call.natural(0)?, call.base(1)?);
            call.budget().hold("the digits", (n.log2() / base.log2()) as u64, MEMBER_BYTES)?;
            Ok(digits::digits(&n, &base))
        },
        machine: OfArguments(|n, base, members| {
            let start = members.len();
            members.extend(machine::digits(n, base)?);
            members[start..].reverse();
            Some(())
        }),
        export: |call| call.of_integers(DIGIT_LIST, at_least(0)),
    }
    Divisors {
        names: "divisors",
        parameters: "n",
        doc: "The positive divisors, in increasing order.",
        examples: "divisors(6*n) -> 1, 2, 3, 6, 1, 2, 3, 4, 6, 12",
        meaning: |call| arithmetic::divisors(&call.factors(0)?, call.budget()),
        machine: OfFactors(machine::append_divisors),
        bounds: Bounds::AtLeast(1),
        facts: &[Fact::Increasing],
        export: |call| call.of_integers(Operation::Divisors, at_least(1)),
    }
    PrimeDivisors {
        names: "primedivisors",
        parameters: "n",
        doc: "The distinct prime factors, in increasing order.",
        examples: "primedivisors(30*n) -> 2, 3, 5, 2, 3, 5, 2, 3, 5",
        meaning: |call| Ok(call.factors(0)?.into_iter().map(|(p, _)| p).collect()),
        machine: OfFactors(|factors, members| members.extend(factors.iter().map(|&(p, _)| p))),
        bounds: Bounds::AtLeast(1),
        facts: &[Fact::Increasing],
        export: |call| call.of_integers(gp("primedivisors(n) = factor(n)[, 1]~;"), at_least(1)),
    }
    Factors {
        names: "factors",
        parameters: "n",
        doc: "The prime factors with repeats, from the least.",
        examples: "factors(6*n) -> 2, 3, 2, 2, 3, 2, 3, 3, 2, 2, 2, 3",
        meaning: |call| {
            let factors = call.factors(0)?;
            call.budget().hold("the factors", factors.iter().map(|(_, e)| e).sum(), MEMBER_BYTES)?;
            Ok(factors.into_iter().flat_map(|(p, e)| repeat_n(p, e.index())).collect())
        },
        machine: OfFactors(|factors, members| {
            members.extend(factors.iter().flat_map(|&(p, e)| repeat_n(p, e.index())));
        }),
        export: |call| {
            let helper = "factors(n) = my(f = factor(n), v = []); \
                for(i = 1, #f~, v = concat(v, vector(f[i, 2], j, f[i, 1]))); v;";
            call.of_integers(gp(helper), at_least(1))
        },
    }
    Exponents {
        names: "exponents",
        parameters: "n",
        doc: "The exponents of the prime factors, from that of the least prime.",
        examples: "exponents(18*n) -> 1, 2, 2, 2, 1, 3, 3, 2, 1, 2, 1",
        meaning: exponents,
        machine: OfFactors(|factors, members| members.extend(factors.iter().map(|&(_, e)| e))),
        export: |call| call.of_integers(EXPONENTS, at_least(1)),
    }
    Signature {
        names: "signature",
        parameters: "n",
        doc: "The exponents of the prime factors, in decreasing order.",
        examples: "signature(18*n) -> 2, 1, 2, 2, 3, 1, 3, 2, 2, 1, 1",
        meaning: |call| {
            let mut exponents = exponents(call)?;
            exponents.sort_unstable_by(|a, b| b.cmp(a));
            Ok(exponents)
        },
        machine: OfFactors(|factors, members| {
            let start = members.len();
            members.extend(factors.iter().map(|&(_, e)| e));
            members[start..].sort_unstable_by(|a, b| b.cmp(a));
        }),
        export: |call| {
            let Code { expression, of, .. } = call.of_integers(EXPONENTS, at_least(1))?;
            Ok(Code::new(Expression::SortedDescending(expression.into()), of))
        },
    }
}

fn exponents(call: &mut Call) -> Result<Vec<Int>> {
    Ok(call.factors(0)?.into_iter().map(|(_, e)| e.into()).collect())
}

pub(super) const DIGIT_LIST: Routine = gp(r"\\ 0 has one digit.
digitlist(n, b = 10) = if(n, digits(n, b), [0]);");

const EXPONENTS: Routine = gp("exponents(n) = factor(n)[, 2]~;");
