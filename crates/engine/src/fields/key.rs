//! The keys of a definition. The loader and the JSON Schema both work from these records.

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub presence: Presence,
    pub kind: Kind,
    /// What an editor shows beside the key.
    pub description: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Optional,
    Required,
    /// A table has exactly one of its alternatives.
    Alternative,
}

/// What the value of a key is.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    TextOrFlag,
    /// One of these words.
    Choice(&'static [&'static str]),
    ANumber,
    Alias,
    Integer {
        least: Option<i64>,
        most: Option<i64>,
    },
    /// A list of at least one integer of any size.
    Integers,
    /// A list that may be empty.
    List(&'static Kind),
    Table(&'static [Key]),
    /// A table of integers of any size, under names of the user's choice.
    Parameters,
}

impl Kind {
    pub const ANY_INTEGER: Self = Self::Integer { least: None, most: None };

    pub const fn between(least: i64, most: i64) -> Self {
        Self::Integer { least: Some(least), most: Some(most) }
    }
}
