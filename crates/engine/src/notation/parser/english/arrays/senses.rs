//! Phrases about arrays that have two senses.

use crate::notation::parser::english::senses::Senses;

pub const ROWS_OR_COLUMNS: Senses = Senses(
    "this may be said of both kinds of line, or of either",
    "write `rows and columns` for both, or count each kind by itself",
);

pub const DIAGONALS: Senses = Senses(
    "these may be all the diagonals, or only the main ones",
    "write `trace` for the main diagonal, or give a condition on `matrices` for all",
);

pub const EQUAL_SUMS: Senses = Senses(
    "each row may be compared with the other rows, or with its column",
    "write `row sums equal and column sums equal`, or give a condition on `matrices`",
);

pub const ANY: Senses = Senses("`any` may be some of them, or all", "write `some`, or `every`");

pub const NOT_SOME: Senses = Senses(
    "this may deny it of one of them, or of all",
    "write `unequal to some`, or `equal to no`",
);

pub const CONSECUTIVE_TERMS: Senses = Senses(
    "this may count the terms of a run, or the places where terms stand side by side",
    "write `no three consecutive terms equal`, or give a condition on `words`",
);

pub const EQUAL_ELEMENTS: Senses = Senses(
    "two of the elements may be equal, or all of them",
    "deny `distinct elements`, or write `all equal elements`",
);
