//! Functions whose value is a list.

use std::iter::repeat_n;

use arith::failure::{Failure, Result};
use arith::math::classes::{Class, statistics};
use arith::math::{arithmetic, digits, machine, numeration};
use arith::num::{Int, ToIndex};
use rustc_hash::FxHashSet;

use super::{class_sums, classes};
use crate::eval::{Call, Items, Value};
use crate::export::{Code, Expression, Operation, Routine, Type, at_least, gp};
use crate::library::ListMeaning::{Integers, Streamed, Values};
use crate::library::machine::MachineList::{
    Blocks, Joined, OfArguments, OfFactors, OfList, OfRows, Regrouped,
};
use crate::library::record::{ListRecord, records};
use crate::library::{Bounds, Fact};

/// A member is held as an `Int` and then as a `Value`.
pub(super) const MEMBER_BYTES: usize = size_of::<Int>() + size_of::<Value>();

records! {
    ListFunction: ListRecord;

    Digits {
        names: "digits, IntegerDigits",
        parameters: "n, b = 10",
        doc: "The digits in base b, from the most significant. 0 has one digit. In a base below -1, \
            n may be negative too.",
        examples: "digits(n^4) -> 1, 1, 6, 8, 1, 2, 5, 6; \
            digits(n - 1, 2) -> 0, 1, 1, 0, 1, 1, 1, 0, 0; \
            digits(n - 3, -2) -> 1, 0, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1",
        meaning: Integers(digits_in_any_base),
        machine: OfArguments(|n, base, members| {
            if base < -1 {
                return machine::append_peeled(n, members, |rest| {
                    Some((rest.div_euclid(base), rest.rem_euclid(base)))
                });
            }
            let start = members.len();
            members.extend(machine::digits(n, base)?);
            members[start..].reverse();
            Some(())
        }),
        export: |call| {
            let arguments = call.integers()?;
            let is_positive = arguments.get(1).is_none_or(|base| base.of.is_at_least(0));
            Ok(Code::call(if is_positive { DIGIT_LIST } else { ANY_BASE }, arguments, at_least(0)))
        },
    }
    FactorialDigits {
        names: "factorialdigits",
        parameters: "n",
        doc: "The digits for the places ..., 3!, 2!, 1! (A007623).",
        examples: "factorialdigits(n + 2) -> 1, 1, 2, 0, 2, 1, 1, 0, 0, 1, 0, 1",
        meaning: Integers(|call| numeration::in_factorials(&call.natural(0)?, call.budget())),
        machine: OfArguments(|n, _, members| machine::append_mixed_digits(n, 2.., members)),
        export: |call| {
            let helper = "factorialdigits(n, r = 2) = if(n < r, [n], concat(factorialdigits(n\\r, r + 1), n%r));";
            call.of_integers(gp(helper).py("def factorialdigits(n, r=2): return [n] if n < r else factorialdigits(n//r, r + 1) + [n % r]"), at_least(0))
        },
    }
    PrimorialDigits {
        names: "primorialdigits",
        parameters: "n",
        doc: "The digits for the places ..., 30, 6, 2, 1 (A049345).",
        examples: "primorialdigits(n + 28) -> 4, 2, 1, 1, 0, 0, 0, 1, 0, 0, 1",
        meaning: Integers(|call| numeration::in_primorials(&call.natural(0)?, call.budget())),
        machine: OfArguments(|n, _, members| machine::append_mixed_digits(n, FIRST_PRIMES, members)),
        export: |call| {
            let helper = "primorialdigits(n, p = 2) = \
                if(n < p, [n], concat(primorialdigits(n\\p, nextprime(p + 1)), n%p));";
            call.of_integers(gp(helper).py("def primorialdigits(n, p=2):
    return [n] if n < p else primorialdigits(n//p, nextprime(p)) + [n % p]"), at_least(0))
        },
    }
    Zeckendorf {
        names: "zeckendorf",
        parameters: "n",
        doc: "The digits 0 and 1 for the places ..., 5, 3, 2, 1, with no two ones in succession (A014417).",
        examples: "zeckendorf(n - 1) -> 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 0",
        meaning: Integers(|call| {
            let n = call.natural(0)?;
            call.budget().hold("the digits", 2 * n.bits(), MEMBER_BYTES)?;
            numeration::zeckendorf(&n, call.budget())
        }),
        machine: OfArguments(|n, _, members| machine::append_zeckendorf(n, members)),
        export: |call| {
            let helper = "zeckendorf(n) = {
  my(k = 2);
  while(fibonacci(k + 1) <= n, k++);
  vector(k - 1, i, my(f = fibonacci(k + 1 - i)); if(f <= n, n -= f; 1));
}";
            call.of_integers(gp(helper).py("def zeckendorf(n):
    f, v = [1, 1], []
    while f[-1] + f[-2] <= n: f.append(f[-1] + f[-2])
    for x in f[:0:-1]: v, n = v + [n//x], n % x
    return v"), at_least(0))
        },
    }
    BalancedTernary {
        names: "balancedternary",
        parameters: "n",
        doc: "The digits -1, 0 and 1 for the places ..., 9, 3, 1. n may be negative.",
        examples: "balancedternary(n - 3) -> -1, 1, -1, 0, 1, 1, -1, 1, 0, 1, 1, 1, -1, -1",
        meaning: Integers(|call| {
            let n = call.integer(0)?;
            call.budget().hold("the digits", n.bits(), MEMBER_BYTES)?;
            numeration::balanced_ternary(&n, call.budget())
        }),
        machine: OfArguments(|n, _, members| {
            machine::append_peeled(n, members, |rest| {
                rest.checked_add(1).map(|next| (next.div_euclid(3), next.rem_euclid(3) - 1))
            })
        }),
        export: |call| {
            let helper = "balancedternary(n) = \
                if(abs(n) < 2, [n], concat(balancedternary((n + 1)\\3), (n + 1)%3 - 1));";
            call.of_integers(gp(helper).py("def balancedternary(n):
    return [n] if abs(n) < 2 else balancedternary((n + 1)//3) + [(n + 1) % 3 - 1]"), at_least(-1))
        },
    }
    Substitute {
        names: "substitute",
        parameters: "L, R, n = 1",
        doc: "The word L after n passes of the rules R. A rule is a list of two: a block, and its image.",
        examples: "substitute(digits(n, 2), [[[0], [0, 1]], [[1, 1], []]]) -> 1, 1, 0, 1, 1, 0, 1, 0, 1",
        meaning: Integers(super::automata::iterate),
    }
    Divisors {
        names: "divisors",
        parameters: "n",
        doc: "The positive divisors, in increasing order.",
        examples: "divisors(6*n) -> 1, 2, 3, 6, 1, 2, 3, 4, 6, 12",
        meaning: Integers(|call| arithmetic::divisors(&call.factors(0)?, call.budget())),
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
        meaning: Integers(|call| Ok(call.factors(0)?.into_iter().map(|(p, _)| p).collect())),
        machine: OfFactors(|factors, members| members.extend(factors.iter().map(|&(p, _)| p))),
        bounds: Bounds::AtLeast(1),
        facts: &[Fact::Increasing],
        export: |call| call.of_integers(Operation::PrimeDivisors, at_least(2)),
    }
    Factors {
        names: "factors",
        parameters: "n",
        doc: "The prime factors with repeats, from the least.",
        examples: "factors(6*n) -> 2, 3, 2, 2, 3, 2, 3, 3, 2, 2, 2, 3",
        meaning: Integers(|call| {
            let factors = call.factors(0)?;
            call.budget().hold("the factors", factors.iter().map(|(_, e)| e).sum(), MEMBER_BYTES)?;
            Ok(factors.into_iter().flat_map(|(p, e)| repeat_n(p, e.index())).collect())
        }),
        machine: OfFactors(|factors, members| {
            members.extend(factors.iter().flat_map(|&(p, e)| repeat_n(p, e.index())));
        }),
        export: |call| {
            let helper = "factors(n) = my(f = factor(n), v = []); \
                for(i = 1, #f~, v = concat(v, vector(f[i, 2], j, f[i, 1]))); v;";
            call.of_integers(gp(helper).py("factorint($, multiple=True)"), at_least(1))
        },
    }
    Exponents {
        names: "exponents",
        parameters: "n",
        doc: "The exponents of the prime factors, from that of the least prime.",
        examples: "exponents(18*n) -> 1, 2, 2, 2, 1, 3, 3, 2, 1, 2, 1",
        meaning: Integers(exponents),
        machine: OfFactors(|factors, members| members.extend(factors.iter().map(|&(_, e)| e))),
        export: |call| call.of_integers(EXPONENTS, at_least(1)),
    }
    Signature {
        names: "signature",
        parameters: "n",
        doc: "The exponents of the prime factors, in decreasing order.",
        examples: "signature(18*n) -> 2, 1, 2, 2, 3, 1, 3, 2, 2, 1, 1",
        meaning: Integers(|call| {
            let mut exponents = exponents(call)?;
            exponents.sort_unstable_by(|a, b| b.cmp(a));
            Ok(exponents)
        }),
        machine: OfFactors(|factors, members| {
            let start = members.len();
            members.extend(factors.iter().map(|&(_, e)| e));
            members[start..].sort_unstable_by(|a, b| b.cmp(a));
        }),
        phrases: "prime signature of",
        export: |call| {
            let Code { expression, of, .. } = call.of_integers(EXPONENTS, at_least(1))?;
            Ok(Code::new(Expression::SortedDescending(expression.into()), of))
        },
    }
    Reverse {
        names: "reverse",
        parameters: "L",
        doc: "The members, from the last to the first.",
        examples: "reverse(1..n) -> 1, 2, 1, 3, 2, 1, 4, 3",
        meaning: Values(|call| Ok(call.list(0)?.iter().rev().cloned().collect())),
        machine: OfList(|list, _, members| {
            members.extend(list.iter().rev());
            Some(())
        }),
        facts: &[Fact::KeepsMembers],
        export: |call| call.of_same_members(gp("Vecrev").py("$0[::-1]")),
    }
    Sort {
        names: "sort",
        parameters: "L",
        doc: "The members, from the least up. Lists are compared member by member.",
        examples: "sort(digits(2^(n + 4))) -> 2, 3, 4, 6, 1, 2, 8, 2, 5, 6; \
            flatten(sort([[n, 2], [n,], [1, 9]])) -> 1, 1, 2, 1, 9, 1, 9, 2, 2, 2",
        meaning: Values(|call| call.list(0)?.sorted()),
        machine: OfList(|list, _, members| {
            let start = members.len();
            members.extend(list);
            members[start..].sort_unstable();
            Some(())
        }),
        facts: &[Fact::KeepsMembers],
        export: |call| call.of_same_members(gp("sorted(v) = vecsort(v, lex);").py("sorted")),
    }
    Distinct {
        names: "distinct",
        parameters: "L",
        doc: "The first occurrence of each member.",
        examples: "distinct(digits(11^n)) -> 1, 1, 2, 1, 3, 1, 4, 6, 1, 6, 0, 5",
        meaning: Values(|call| call.list(0)?.distinct()),
        machine: OfList(|list, _, members| {
            let (mut small, mut others) = (0u128, FxHashSet::default());
            members.extend(list.iter().filter(|&&member| match member {
                0..128 => {
                    let is_new = small >> member & 1 == 0;
                    small |= 1 << member;
                    is_new
                }
                _ => others.insert(member),
            }));
            Some(())
        }),
        facts: &[Fact::KeepsMembers],
        export: |call| {
            let helper = "distinct(v) = my(seen = Map()); \
                [x | x <- v, !mapisdefined(seen, x) && !mapput(~seen, x, 1)];";
            call.of_same_members(gp(helper).py("def distinct(v): return [x for i, x in enumerate(v) if x not in v[:i]]"))
        },
    }
    Join {
        names: "join",
        parameters: "L, K, ...",
        doc: "The members of each list in turn.",
        examples: "join(1..n, [0], [n, n]) -> 1, 0, 1, 1, 1, 2, 0, 2, 2",
        meaning: Values(|call| {
            let lists = call.positions().map(|i| call.list(i)).collect::<Result<Vec<_>>>()?;
            call.budget().hold("this list", 1, lists.iter().map(|list| list.bytes()).sum())?;
            Ok(lists.iter().flat_map(|list| list.iter().cloned()).collect())
        }),
        machine: Joined,
        facts: &[Fact::KeepsMembers],
        export: |call| {
            let lists = Code::list(call.numbers()?);
            let of = lists.of.clone();
            Ok(Code::call(gp("concat").py("sum($, [])"), [lists], of))
        },
    }
    Take {
        names: "take",
        parameters: "L, k",
        doc: "The first k members. It is an error if there are fewer.",
        examples: "take(digits(7^(n + 2)), 2) -> 3, 4, 2, 4, 1, 6, 1, 1",
        meaning: Values(|call| {
            let (list, count) = (call.list(0)?, call.integer(1)?);
            let first = count.to_u64().and_then(|count| list.get(..count.index()));
            first.map(<[Value]>::to_vec).ok_or_else(|| {
                Failure::undefined(format!("a list of {} has no first {count:#} members", list.len()))
            })
        }),
        machine: OfList(|list, count, members| {
            list.get(..count.try_into().ok()?).map(|first| members.extend(first))
        }),
        facts: &[Fact::KeepsMembers],
        export: |call| {
            let (list, count) = (call.number(0)?, call.number(1)?.whole());
            Ok(Code::new(Expression::Prefix([list.expression, count.expression].into()), list.of))
        },
    }
    Flatten {
        names: "flatten",
        parameters: "L",
        doc: "All the numbers in a list of lists, in order.",
        examples: "flatten([1..k : k in 1..n]) -> 1, 1, 1, 2, 1, 1, 2, 1, 2, 3",
        meaning: Values(|call| Ok(call.list(0)?.flattened())),
        machine: OfRows(|mut rows, members, most| {
            (&mut rows).try_for_each(|row| (members.len() <= most).then(|| members.extend(row)))
        }),
        export: |call| {
            let helper = r#"flatten(v) = while(#v && type(v[1]) == "t_VEC", v = concat(v)); v;"#;
            call.of_same_members(gp(helper).py("def flatten(v): return flatten(sum(v, [])) if v and isinstance(v[0], list) else v"))
        },
    }
    PartialSums {
        names: "partialsums",
        parameters: "L",
        doc: "The running totals, as many as there are members.",
        examples: "partialsums(1..n) -> 1, 1, 3, 1, 3, 6, 1, 3, 6, 10",
        meaning: Values(|call| {
            let (list, mut total, mut bytes) = (call.list(0)?, Value::small(0), 0);
            let add = |member: &Value| {
                total = total.plus(member)?;
                bytes += total.bytes();
                call.budget().hold("this list", 1, bytes).map(|()| total.clone())
            };
            list.iter().map(add).collect()
        }),
        machine: OfList(|list, _, members| {
            let add = |total: i64, &member| total.checked_add(member).inspect(|&it| members.push(it));
            list.iter().try_fold(0, add).map(drop)
        }),
        export: |call| {
            let list = call.number(0)?;
            let of = Type { least: list.of.least.filter(|&least| least >= 0), ..list.of.clone() };
            let helper = "partialsums(v) = my(s = 0); vector(#v, i, s += v[i]);";
            Ok(Code::call(gp(helper).py("list(accumulate($))"), [list], of))
        },
    }
    Runs {
        names: "runs",
        parameters: "L",
        doc: "The longest blocks of equal neighbours, each as a list.",
        examples: "[sum(r) : r in runs(digits(n + 10, 2))] -> 1, 0, 2, 2, 0, 2, 0, 1",
        meaning: Values(|call| {
            let list = call.list(0)?;
            let runs = list.runs()?.into_iter();
            runs.map(|run| Items::new(run.to_vec(), call.budget()).map(Value::List)).collect()
        }),
        machine: Blocks(append_run_lengths),
        facts: &[Fact::GroupsMembers],
        export: |call| call.of_same_members(RUNS),
    }
    RunLengths {
        names: "runlengths",
        parameters: "L",
        doc: "The lengths of the longest blocks of equal neighbours.",
        examples: "runlengths(digits(n, 2)) -> 1, 1, 1, 2, 1, 2, 1, 1, 1, 2, 1, 3",
        meaning: Integers(|call| {
            Ok(call.list(0)?.runs()?.iter().map(|run| run.len().into()).collect())
        }),
        machine: OfList(|list, _, members| {
            append_run_lengths(list, members);
            Some(())
        }),
        bounds: Bounds::AtLeast(1),
        export: |call| {
            let helper = gp("runlengths(v) = [#r | r <- runs(v)];").py("def runlengths(v): return [len(list(r)) for _, r in groupby(v)]").needing(&[RUNS]);
            Ok(Code::call(helper, call.numbers()?, at_least(1)))
        },
    }
    Conjugate {
        names: "conjugate",
        parameters: "L",
        doc: "The partition whose diagram is that of the partition L, transposed.",
        examples: "conjugate([n + 2, 2, 1]) -> 3, 2, 1, 3, 2, 1, 1",
        meaning: Integers(classes::conjugate),
        machine: OfList(|parts, _, members| {
            let is_short = parts.iter().all(|&part| part < 1 << 16);
            is_short.then(|| statistics::append_conjugate(parts, members))?
        }),
        export: |call| {
            let helper = "conjugate(p) = vector(if(#p, p[1]), i, #[x | x <- p, x >= i]);";
            call.of_integers(gp(helper).py("def conjugate(p): return [sum(x > i for x in p) for i in range(p[0] if p else 0)]"), at_least(1))
        },
    }
    Cycles {
        names: "cycles",
        parameters: "L",
        doc: "The cycles of a permutation of 1..n. Each starts with its least member, and those increase.",
        examples: "[fromdigits(c) : c in cycles([4, 2, 1, 3, 6, 5])] -> 143, 2, 56",
        meaning: Values(classes::cycles),
        machine: Regrouped(statistics::append_cycles),
        facts: &[Fact::GroupsMembers],
        export: |call| call.of_integers(class_sums::CYCLES, at_least(1)),
    }
    CycleType {
        names: "cycletype",
        parameters: "L",
        doc: "The lengths of the cycles of a permutation of 1..n, weakly decreasing.",
        examples: "cycletype([4, 2, 1, 3, 6, 5]) -> 3, 2, 1",
        meaning: Integers(classes::cycle_type),
        machine: OfList(|list, _, members| statistics::append_cycle_type(list, members)),
        export: |call| {
            let helper = gp("cycletype(p) = vecsort([#c | c <- cycles(p)], , 4);").py("def cycletype(p):
    return sorted(map(len, Permutation([i - 1 for i in p]).full_cyclic_form), reverse=True)");
            call.of_integers(helper.needing(&[class_sums::CYCLES]), at_least(1))
        },
    }
    BlockSizes {
        names: "blocksizes",
        parameters: "M",
        doc: "The lengths of the members, weakly decreasing.",
        examples: "blocksizes([[1,], [2, 4, 5], [3, 6]]) -> 3, 2, 1",
        meaning: Integers(classes::block_sizes),
        machine: OfRows(|blocks, members, _| {
            let start = members.len();
            members.extend(blocks.map(|block| block.len() as i64));
            members[start..].sort_unstable_by(|a, b| b.cmp(a));
            Some(())
        }),
        export: |call| {
            Ok(Code::call(gp("blocksizes(q) = vecsort([#b | b <- q], , 4);").py("sorted(map(len, $), reverse=True)"), call.numbers()?, at_least(0)))
        },
    }
    Partitions {
        names: "partitions",
        parameters: "n",
        doc: "The lists of positive parts that weakly decrease and add up to n.",
        examples: "[fromdigits(p) : p in partitions(4)] -> 1111, 211, 22, 31, 4",
        meaning: Streamed(|call| classes::sized(call, Class::Partitions)),
        export: |call| class_sums::summed(call, class_sums::PARTITIONS),
    }
    Compositions {
        names: "compositions",
        parameters: "n",
        doc: "The lists of positive parts that add up to n.",
        examples: "[fromdigits(c) : c in compositions(3)] -> 111, 12, 21, 3",
        meaning: Streamed(|call| classes::sized(call, Class::Compositions)),
        export: |call| class_sums::summed(call, class_sums::COMPOSITIONS),
    }
    Factorizations {
        names: "factorizations",
        parameters: "n",
        doc: "The lists of factors above 1 that weakly decrease and have the product n.",
        examples: "[fromdigits(f) : f in factorizations(8)] -> 222, 42, 8",
        meaning: Streamed(classes::factorizations),
    }
    Permutations {
        names: "permutations",
        parameters: "letters",
        doc: "The distinct arrangements of a list, or of 1..k if `letters` is a number k.",
        examples: "[fromdigits(p) : p in permutations(3)] -> 123, 132, 213, 231, 312, 321; \
            [fromdigits(p) : p in permutations([7, 5, 7])] -> 577, 757, 775",
        meaning: Streamed(classes::permutations),
        export: |call| class_sums::summed(call, class_sums::PERMUTATIONS),
    }
    Subsets {
        names: "subsets",
        parameters: "letters",
        doc: "The ways to choose places of a list, or of 1..k, each as the list of those members.",
        examples: "[fromdigits(s) : s in subsets(3)] -> 0, 1, 12, 123, 13, 2, 23, 3",
        meaning: Streamed(classes::subsets),
        export: |call| class_sums::summed(call, class_sums::SUBSETS),
    }
    Words {
        names: "words",
        parameters: "n, letters",
        doc: "The lists of n letters from a list, or from 0..k-1 if `letters` is a number k.",
        examples: "[fromdigits(w) : w in words(2, 2)] -> 0, 1, 10, 11; \
            [sum(w) : w in words(2, -1..0)] -> -2, -1, -1, 0",
        meaning: Streamed(classes::words),
        export: |call| class_sums::summed(call, class_sums::WORDS),
    }
    Necklaces {
        names: "necklaces",
        parameters: "n, letters",
        doc: "The words that are the least among their rotations.",
        examples: "[fromdigits(w) : w in necklaces(3, 1..2)] -> 111, 112, 122, 222",
        meaning: Streamed(|call| classes::necklaces(call, false)),
    }
    Bracelets {
        names: "bracelets",
        parameters: "n, letters",
        doc: "The words that are the least among their rotations and reflections.",
        examples: "[fromdigits(w) : w in bracelets(3, 3)] -> 0, 1, 2, 11, 12, 22, 111, 112, 122, 222",
        meaning: Streamed(|call| classes::necklaces(call, true)),
    }
    SetPartitions {
        names: "setpartitions",
        parameters: "n",
        doc: "The partitions of 1..n into increasing blocks, ordered by their least members.",
        examples: "[fromdigits(q[1]) : q in setpartitions(3)] -> 123, 12, 13, 1, 1",
        meaning: Streamed(classes::set_partitions),
        facts: &[Fact::HasRows],
    }
    DyckPaths {
        names: "dyckpaths",
        parameters: "n",
        doc: "The lists of 2n steps of 1 and -1 that end at height 0 and never go below it.",
        examples: "flatten(dyckpaths(2)) -> 1, -1, 1, -1, 1, 1, -1, -1",
        meaning: Streamed(|call| {
            classes::sized(call, |n| Class::Excursions { width: 2 * n, level_width: None })
        }),
    }
    MotzkinPaths {
        names: "motzkinpaths",
        parameters: "n",
        doc: "The lists of n steps of 1, 0 and -1 that end at height 0 and never go below it.",
        examples: "flatten(motzkinpaths(2)) -> 0, 0, 1, -1",
        meaning: Streamed(|call| {
            classes::sized(call, |width| Class::Excursions { width, level_width: Some(1) })
        }),
    }
    SchroederPaths {
        names: "schroederpaths",
        parameters: "n",
        doc: "As Motzkin paths, but of width 2n, where a step of 0 is two wide.",
        examples: "[length(w) : w in schroederpaths(2)] -> 2, 3, 3, 4, 3, 4",
        meaning: Streamed(|call| {
            classes::sized(call, |n| Class::Excursions { width: 2 * n, level_width: Some(2) })
        }),
    }
    Paths {
        names: "paths",
        parameters: "L, M",
        doc: "The lists of steps from M that add up to the point L. All steps advance the first \
            coordinate, or all advance the sum of the coordinates.",
        examples: "[length(w) : w in paths([1, 1], [[1, 0], [0, 1], [1, 1]])] -> 2, 2, 1",
        meaning: Streamed(classes::paths),
    }
    Matrices {
        names: "matrices",
        parameters: "r, c, letters",
        doc: "The lists of r rows, each a word of c letters.",
        examples: "[fromdigits(M[2]) : M in matrices(2, 1, 2)] -> 0, 1, 0, 1",
        meaning: Streamed(classes::matrices),
        facts: &[Fact::HasRows],
        export: |call| class_sums::summed(call, class_sums::MATRICES),
    }
}

fn digits_in_any_base(call: &mut Call) -> Result<Vec<Int>> {
    let n = call.integer(0)?;
    let base = if call.positions().len() > 1 { call.integer(1)? } else { Int::Small(10) };
    if base.abs() < Int::Small(2) {
        return Err(Failure::undefined(format!("a base is at least 2, or below -1, not {base:#}")));
    }
    call.budget().hold("the digits", (n.log2() / base.log2()) as u64, MEMBER_BYTES)?;
    match base.is_negative() {
        true => numeration::in_negative_base(&n, &base, call.budget()),
        false => Ok(digits::digits(&call.at_least(0, n)?, &base)),
    }
}

fn append_run_lengths(list: &[i64], lengths: &mut Vec<i64>) {
    lengths.extend(list.chunk_by(i64::eq).map(|run| run.len() as i64));
}

fn exponents(call: &mut Call) -> Result<Vec<Int>> {
    Ok(call.factors(0)?.into_iter().map(|(_, e)| e.into()).collect())
}

pub(super) const DIGIT_LIST: Routine = gp(r"\\ 0 has one digit.
digitlist(n, b = 10) = if(n, digits(n, b), [0]);")
.py("digits($)[1:]");

const ANY_BASE: Routine = gp(r"\\ The base may be negative.
digitsinbase(n, b) = my(v = []); until(!n, v = concat(n%b, v); n = (n - n%b)/b); v;")
.py("def digitsinbase(n, b):
    d = n % abs(b)
    return [d] if n == d else digitsinbase((n - d)//b, b) + [d]");

/// Their product is above every machine integer.
const FIRST_PRIMES: [i64; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

const EXPONENTS: Routine = gp("exponents(n) = factor(n)[, 2]~;")
    .py("def exponents(n): return [e for _, e in sorted(factorint(n).items())]");

const RUNS: Routine = gp("runs(v) = {
  my(r = List(), i = 1);
  for(j = 1, #v, if(j == #v || v[j] != v[j + 1], listput(~r, v[i..j]); i = j + 1));
  Vec(r);
}")
.py("def runs(v): return [list(r) for _, r in groupby(v)]");
