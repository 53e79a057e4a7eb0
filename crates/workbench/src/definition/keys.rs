//! The keys of a definition, but for those in a family's table.

use engine::family::{FAMILIES, Family, OFFSET};
use engine::fields::{Key, Kind, Presence};

pub(super) const FORMAT_VERSION: i64 = 1;

pub const OEIS_KEYWORDS: [&str; 31] = [
    "base", "bref", "changed", "cofr", "cons", "core", "dead", "dumb", "dupe", "easy", "eigen",
    "fini", "frac", "full", "hard", "hear", "less", "look", "more", "mult", "new", "nice", "nonn",
    "obsc", "sign", "tabf", "tabl", "uned", "unkn", "walk", "word",
];

/// The keys that stand above the first `[table]`.
pub(super) const HEAD: [Key; 9] =
    [VERSION, ID, ALIASES, NAME, OFFSET, KEYWORDS, FORMULA, CHECKS, KNOWN];

pub(super) fn top_level() -> Vec<Key> {
    HEAD.into_iter().chain(FAMILIES.iter().map(Family::key)).chain([PARAMETERS, TABLE]).collect()
}

pub(super) const VERSION: Key = Key {
    name: "version",
    presence: Presence::Optional,
    kind: Kind::between(1, FORMAT_VERSION),
    description: "The version of this format: 1.",
};

pub(super) const ID: Key = Key {
    name: "id",
    presence: Presence::Optional,
    kind: Kind::ANumber,
    description: "The A-number, such as \"A102849\". By default the file's name, if that is one. \
                  A draft needs none.",
};

pub(super) const ALIASES: Key = Key {
    name: "aliases",
    presence: Presence::Optional,
    kind: Kind::List(&Kind::Alias),
    description: "Other names for the sequence. The file's name is one too. Case does not \
                  matter.",
};

pub(super) const NAME: Key = Key {
    name: "name",
    presence: Presence::Optional,
    kind: Kind::Text,
    description: "A description of the sequence.",
};

pub(super) const KEYWORDS: Key = Key {
    name: "keywords",
    presence: Presence::Optional,
    kind: Kind::List(&Kind::Choice(&OEIS_KEYWORDS)),
    description: "OEIS keywords that cannot be derived, such as \"easy\" and \"base\".",
};

pub(super) const FORMULA: Key = Key {
    name: "formula",
    presence: Presence::Alternative,
    kind: Kind::Text,
    description: "A generator: a statement in the notation of the OEIS, such as \"a(n) = n^2 + \
                  1\".",
};

pub(super) const CHECKS: Key = Key {
    name: "checks",
    presence: Presence::Optional,
    kind: Kind::List(&Kind::Text),
    description: "Other statements of the same sequence, with the same offset. `diff` and \
                  `bfile` compare them.",
};

pub(super) const KNOWN: Key = Key {
    name: "known",
    presence: Presence::Optional,
    kind: Kind::Integers,
    description: "Terms found some other way, from the offset on. `diff` and `bfile` compare \
                  them.",
};

pub(super) const PARAMETERS: Key = Key {
    name: "parameters",
    presence: Presence::Optional,
    kind: Kind::Parameters,
    description: "Not a generator: named integers that `formula` and `checks` may use. `--set \
                  NAME=VALUE` overrides one.",
};

pub(super) const TABLE: Key = Key {
    name: "table",
    presence: Presence::Optional,
    kind: Kind::Table(&[ZERO, SUMS]),
    description: "Not a generator: defaults for `seqgen table`.",
};

pub(super) const ZERO: Key = Key {
    name: "zero",
    presence: Presence::Optional,
    kind: Kind::Text,
    description: "What to write for 0, such as \".\".",
};

pub(super) const SUMS: Key = Key {
    name: "sums",
    presence: Presence::Optional,
    kind: Kind::TextOrFlag,
    description: "The heading of a column of row sums, or true for \"sum\". Triangles only.",
};
