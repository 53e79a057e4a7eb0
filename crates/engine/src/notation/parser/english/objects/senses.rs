//! Phrases about objects that have two senses.

use crate::notation::parser::english::senses::Senses;

pub const SHARED_QUANTITY: Senses = Senses(
    "the words before the first noun may cover the second too, or not",
    "write `no 1's or 2's` or `into` if they do, or give the second its own number",
);

pub const SHARED_CLAUSE: Senses = Senses(
    "the last words may be said of both nouns, or only of the second",
    "repeat them for each noun, or put the other noun last",
);

pub const SHARED_BY_LETTERS: Senses = Senses(
    "the words before the first letter may cover the second too, or not",
    "give each letter a clause of its own, as in `no isolated 0's and no isolated 1's`",
);

pub const SHARED_DENIAL: Senses = Senses(
    "the denial may cover what follows it too, or not",
    "deny each, as in `no A and no B`, or put what is not denied first",
);

pub const OR_AND: Senses = Senses(
    "what follows `and` may be asked in both cases, or only in the second",
    "put a comma before `and` for both, or write the condition with brackets after `such that`",
);

pub const DENIAL_OF_BOTH: Senses = Senses(
    "this may allow one of them, or neither",
    "write `avoiding A and B` for neither, or subtract the number of those `containing A and B`",
);

pub const SOME_OR_ALL: Senses = Senses(
    "there may be others beside these, or not",
    "write `containing` if there may be, or `with only` if not",
);

pub const SUBJECT_OR_KIND: Senses = Senses(
    "this may be said of all of them, or only of those of this kind",
    "write `with only odd parts > 1` for all, or `in which every odd part is > 1`",
);

pub const DISTINCT_OF_A_KIND: Senses = Senses(
    "other parts may be allowed, or not",
    "write `with odd parts distinct` if they are, or `into distinct odd parts` if not",
);

pub const DISTINCT_PARTITIONS: Senses = Senses(
    "these may be all of them, or those into distinct parts",
    "leave out `distinct`, or write `strict`",
);

pub const COPRIME_PARTITIONS: Senses = Senses(
    "a single part may count as pairwise coprime, or not",
    "write `into pairwise coprime parts` if it does, and add `with at least two parts` if not",
);

pub const DISTINCT_LISTS: Senses = Senses(
    "these may differ themselves, or in their sizes",
    "leave out `distinct`, or name the sizes, as in `distinct block sizes` or `distinct run-lengths`",
);

pub const LIST_OR_SIZE: Senses = Senses(
    "this may be about the members, or about the size",
    "write `some block contains`, or `the size of the largest block is`",
);

pub const REPEATED_PARTS: Senses = Senses(
    "a repeated part may count once, or as often as it occurs",
    "write `parts of multiplicity > 1`, or take those of multiplicity 1 from all the parts",
);

pub const TWICE: Senses =
    Senses("this may be exactly so often, or at least so often", "add `exactly`, or `at least`");

pub const REMAINDER: Senses = Senses(
    "this may be a congruence, or an equation with a remainder",
    "write `is congruent to 1 mod 3`, or put the remainder first, as in `(x mod 3) = y`",
);

pub const DIFFERENCES: Senses = Senses(
    "a difference may be a part less the one before it, or less the one after it",
    "write a negative number, or `differences between adjacent parts`",
);

pub const FACTOR_ONE: Senses = Senses(
    "a factor may be 1, or not",
    "write `3 factors > 1`, or `at most 3 factors > 1` to allow 1's",
);

pub const SORTS: Senses = Senses(
    "the sorts of equal parts may have an order, or not",
    "write `kinds` if they have none, or give a generating function",
);

pub const DISTINCT_KINDS: Senses = Senses(
    "two kinds of one size may count as equal parts, or as distinct ones",
    "give a generating function, such as Product_{k>=1} (1 + x^k)^2 or Product_{k>=1} (1 + 2*x^k)",
);

pub const END_OF_EACH: Senses = Senses(
    "this may be said of the digits of each part, or of the parts in their order",
    "write `parts whose last digit is 3`, or `with last part 3`",
);

pub const PATTERN_OF_PARTS: Senses = Senses(
    "the parts of this pattern may have to be neighbours, or not",
    "write `avoiding the pattern (1,2,1)` if they need not be, or give a condition on p[i] and p[i+1]",
);

pub const PATTERN_OF_LETTERS: Senses = Senses(
    "these letters may have to be neighbours, or not",
    "write `the substring` if they do, or use `avoids` of the notation for a pattern of order",
);

pub const CONSECUTIVE_LETTERS: Senses = Senses(
    "this may count the letters of a run, or the occurrences of a block",
    "write `in which the longest run of 1's is 2`, or `with exactly one occurrence of 11`",
);

pub const ADJACENT_LETTERS: Senses = Senses(
    "this may be said of some adjacent letters, or of all",
    "write `all adjacent`, or subtract the number of those with `no two adjacent`",
);

pub const LINE_OR_CIRCLE: Senses = Senses(
    "a Lyndon word may be read as a line, or as a circle",
    "write `primitive necklaces` for a circle, or give a condition on `necklaces(n, k)` for a line",
);

pub const CONSECUTIVE_MEMBERS: Senses = Senses(
    "some of the members may be consecutive, or all of them",
    "write `containing two consecutive integers`, or give a condition on `differences`",
);

pub const ALTERNATING: Senses = Senses(
    "these may start with a rise, or with either a rise or a fall",
    "write `up-down`, or add the number of `down-up` permutations",
);

pub const CYCLIC: Senses = Senses(
    "these may have a single cycle, or be arrangements around a circle",
    "write `with exactly one cycle`, or `with p(1) = 1`",
);

pub const RUNS: Senses = Senses(
    "the runs of a permutation may all rise, or rise and fall in turn",
    "write `increasing runs`, or count the `peaks` and the `valleys`",
);

pub const LENGTH_OF_PATH: Senses = Senses(
    "this may be the number of steps, or half of it",
    "write `of length 2n`, or `of semilength n`",
);
