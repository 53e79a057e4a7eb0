//! Cellular automata that start from one cell, and words under substitutions.

use arith::failure::{Failure, Result};
use arith::math::automata::odd_rule_count;
use arith::num::Int;

use crate::eval::Call;
use crate::library::Meaning::Integer;
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord};

records! {
    OfAutomata: FunctionRecord;

    ElementaryCell {
        names: "elementarycell",
        parameters: "r, n, x",
        doc: "The state, 0 or 1, of cell x after n steps of Wolfram's elementary rule r. At first \
            only cell 0 is on.",
        examples: "elementarycell(30, n, 0) -> 1, 0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0",
        meaning: Integer(|call| {
            let x = call.integer(2)?.clamped();
            Ok(Int::Small(call.elementary()?.cell(x).into()))
        }),
        bounds: Bounds::AtLeast(0),
    }
    ElementaryRow {
        names: "elementaryrow",
        parameters: "r, n",
        doc: "The number whose binary digits are those cells, for x from -n to n.",
        examples: "elementaryrow(30, n) -> 7, 25, 111, 401, 1783, 6409, 28479",
        meaning: Integer(|call| Ok(call.elementary()?.row())),
        bounds: Bounds::AtLeast(0),
    }
    TotalisticCell {
        names: "totalisticcell",
        parameters: "r, n, x, y",
        doc: "The state of cell (x, y) after n steps of the outer totalistic rule r, with four \
            neighbours. At first only (0, 0) is on.",
        examples: "totalisticcell(1022, n, 2, 1) -> 0, 0, 1, 1",
        meaning: Integer(|call| {
            let (x, y) = (call.integer(2)?.clamped(), call.integer(3)?.clamped());
            Ok(Int::Small(call.totalistic()?.cell(x, y).into()))
        }),
    }
    TotalisticCount {
        names: "totalisticcount",
        parameters: "r, n",
        doc: "How many of those cells are on, for x and y from -n to n.",
        examples: "totalisticcount(750, n) -> 5, 9, 21, 25, 37, 57, 85, 89",
        meaning: Integer(|call| Ok(call.totalistic()?.count().into())),
        bounds: Bounds::AtLeast(0),
    }
    OddRuleCount {
        names: "oddrulecount",
        parameters: "r, n",
        doc: "How many cells are on after n steps of an odd rule. The three digits of r are the rows \
            of the 3 X 3 neighbourhood, in octal.",
        examples: "oddrulecount(176, n) -> 6, 6, 24, 6, 36, 24, 100, 6",
        meaning: Integer(|call| {
            let rule = u16::from_str_radix(&call.rule_below(778)?.to_string(), 8);
            let rule = rule.map_err(|_| Failure::undefined("an odd rule has no digit 8 or 9"))?;
            odd_rule_count(rule, &call.natural(1)?, call.budget())
        }),
        bounds: Bounds::AtLeast(0),
    }
    LimitWord {
        names: "limitword",
        parameters: "L, R, n, p = 1",
        doc: "Letter n, from 1, of the endless word that `substitute(L, R, p*k)` tends to as k grows.",
        examples: "limitword([0], [[[0], [0, 1]], [[1], [0]]], n) -> 0, 1, 0, 0, 1, 0, 1, 0, 0, 1; \
            limitword([1], [[[0], [1, 0]], [[1], [0, 0]]], n, 2) -> 1, 0, 1, 0, 0, 0, 1, 0",
        meaning: Integer(|call| {
            let place = call.integer(2).and_then(|n| call.as_count(&call.at_least(1, n)?))?;
            let step = count_or_one(call, 3)?;
            call.letter_of_limit(place - 1, step).map(Int::Small)
        }),
    }
    IterateLength {
        names: "iteratelength",
        parameters: "L, R, n",
        doc: "The length of `substitute(L, R, n)`. If each block is one letter, the word is not built.",
        examples: "iteratelength([0], [[[0], [0, 1]], [[1], [0]]], n) -> 2, 3, 5, 8, 13, 21",
        meaning: Integer(|call| {
            let steps = call.count(2)?;
            call.length_of_iterate(steps)
        }),
    }
}

/// The meaning of `substitute`.
pub(super) fn iterate(call: &mut Call) -> Result<Vec<Int>> {
    let (word, rules) = call.word_and_rules()?;
    let word = rules.iterate(&word, count_or_one(call, 2)?, call.budget())?;
    call.budget().hold("this word", word.len() as u64, super::lists::MEMBER_BYTES)?;
    Ok(word.into_iter().map(Int::Small).collect())
}

fn count_or_one(call: &mut Call, position: usize) -> Result<u64> {
    if call.positions().contains(&position) { call.count(position) } else { Ok(1) }
}
