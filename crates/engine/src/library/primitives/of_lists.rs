//! Functions that make a number from a list.

use arith::failure::{Failure, Result};
use arith::math::{digits, machine, matrices, patterns};
use arith::num::Int;

use super::lists::DIGIT_LIST;
use crate::eval::Call;
use crate::export::{Code, Type, at_least, gp};
use crate::library::FunctionRecord;
use crate::library::Meaning::{self, Integer};
use crate::library::machine::MachineFunction::{Inline, OfList};
use crate::library::machine::Operation;
use crate::library::record::records;

records! {
    OfLists: FunctionRecord;

    FromDigits {
        names: "fromdigits",
        parameters: "L, b = 10",
        doc: "The number that has these digits in base b. They may be any integers, and so may b.",
        examples: "fromdigits([0, n, 2*n]) -> 12, 24, 36, 48, 60; \
            fromdigits(digits(n, 2), -2) -> 1, -2, -1, 4, 5, 2, 3, -8",
        meaning: Integer(|call| {
            let digits = call.list(0)?.integers()?;
            let base = if call.positions().len() > 1 { call.integer(1)? } else { Int::Small(10) };
            digits::from_digits(&digits, &base)
        }),
        machine: OfList(|digits, base| {
            digits.iter().try_fold(0i64, |value, &digit| value.checked_mul(base)?.checked_add(digit))
        }),
        export: |call| {
            let arguments = call.integers()?;
            let is_plain = arguments[0].of.is_at_least(0)
                && arguments.get(1).is_none_or(|base| base.of.is_at_least(2));
            Ok(match is_plain {
                true => Code::call(gp("fromdigits").py("def fromdigits(v, b=10): return reduce(lambda n, d: n*b + d, v, 0)"), arguments, at_least(0)),
                false => {
                    let helper = gp("horner(v, b = 10) = subst(Pol(v), 'x, b);").py("def fromdigits(v, b=10): return reduce(lambda n, d: n*b + d, v, 0)");
                    Code::call(helper, arguments, Type::default())
                }
            })
        },
    }
    Concat {
        names: "concat",
        parameters: "L, b = 10",
        doc: "The number that the digits of all the members make in base b. An empty list has none.",
        examples: "concat(divisors(n)) -> 1, 12, 13, 124, 15, 1236, 17, 1248; \
            concat(1..n, 2) -> 1, 6, 27, 220, 1765",
        meaning: Integer(|call| {
            let parts = call.list(0)?.integers()?;
            let base = call.base(1)?;
            concatenation(call, parts, &base)
        }),
        machine: OfList(|parts, base| {
            let join = |value, &part| machine::concatenation(value, part, base);
            parts.first().and(parts.iter().try_fold(0, join))
        }),
        export: |call| {
            let helper = "joindigits(v, b = 10) = fromdigits(concat([digitlist(n, b) | n <- v]), b);";
            Ok(Code::call(gp(helper).py("def joindigits(v, b=10):
    return reduce(lambda n, d: n*b + d, (d for k in v for d in digits(k, b)[1:]), 0)").needing(&[DIGIT_LIST]), call.integers()?, at_least(0)))
        },
    }
    Contains {
        names: "contains",
        parameters: "L, K",
        doc: "1 if K is a block of neighbours in L, and otherwise 0.",
        examples: "contains(digits(n, 2), [1, 1]) -> 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1",
        meaning: Integer(|call| {
            let (list, block) = (call.list(0)?, call.list(1)?);
            for start in 0..(list.len() + 1).saturating_sub(block.len()) {
                call.budget().check()?;
                if list.has_at(start, &block)? {
                    return Ok(Int::ONE);
                }
            }
            Ok(Int::ZERO)
        }),
        machine: Inline(Operation::Contains),
        export: |call| {
            let helper = "contains(v, w) = for(i = 0, #v - #w, if(v[i + 1..i + #w] == w, return(1))); 0;";
            Ok(Code::call(gp(helper).py("def contains(v, w): return int(any(v[i:i + len(w)] == w for i in range(len(v) + 1)))"), call.integers()?, at_least(0)))
        },
    }
    Avoids {
        names: "avoids",
        parameters: "L, K",
        doc: "1 if no subsequence of L is in the same relative order as K, and otherwise 0.",
        examples: "avoids(digits(n + 130), [1, 3, 2]) -> 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1",
        meaning: Integer(|call| {
            let (list, pattern) = (call.list(0)?.fractions()?, call.list(1)?.fractions()?);
            Ok(Int::Small((!patterns::occurs(&pattern, &list, call.budget())?).into()))
        }),
        machine: Inline(Operation::Avoids),
        export: |call| {
            let helper = "avoids(v, w) = {
  if(#w > #v, return(1));
  forsubset([#v, #w], s,
    if(prod(i = 1, #w, prod(j = 1, i, sign(v[s[i]] - v[s[j]]) == sign(w[i] - w[j]))), return(0)));
  1;
}";
            Ok(Code::call(gp(helper).py("def avoids(v, w):
    ranks = lambda u: [sorted(u).index(x) for x in u]
    return int(all(ranks(s) != ranks(w) for s in combinations(v, len(w))))"), call.integers()?, at_least(0)))
        },
    }
    Determinant {
        names: "det, matdet",
        parameters: "M",
        doc: "The determinant of a square matrix of fractions, given as a list of rows.",
        examples: "1/det([[1/(i + j - 1) : j in 1..n] : i in 1..n]) -> 1, 12, 2160, 6048000",
        meaning: Meaning::Number(|call| {
            Ok(matrices::determinant(&call.list(0)?.square_matrix()?, call.budget())?.into())
        }),
        export: |call| {
            call.of_matrix(gp("determinant(v) = matdet(matrix(#v, #v, i, j, v[i][j]));").py("Matrix($).det()"))
        },
    }
    Permanent {
        names: "permanent, matpermanent",
        parameters: "M",
        doc: "The permanent of a square matrix of fractions, with at most 36 rows.",
        examples: "permanent([[[i != j] : j in 1..n] : i in 1..n]) -> 0, 1, 2, 9, 44, 265",
        meaning: Meaning::Number(|call| {
            Ok(matrices::permanent(&call.list(0)?.square_matrix()?, call.budget())?.into())
        }),
        export: |call| {
            call.of_matrix(gp("permanent(v) = matpermanent(matrix(#v, #v, i, j, v[i][j]));").py("def permanent(v): return Matrix(v).per() if v else 1"))
        },
    }
}

pub(super) fn concatenation(call: &Call, parts: Vec<Int>, base: &Int) -> Result<Int> {
    if parts.is_empty() {
        return Err(Failure::undefined("an empty list has no digits to join"));
    }
    let parts = parts.into_iter().map(|part| call.at_least(0, part)).collect::<Result<Vec<_>>>()?;
    digits::concatenation(&parts, base)
}
