//! A-numbers.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(u32);

impl Id {
    /// Reads `A102849`, `a102849` or `A45`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_digits(text.strip_prefix(['A', 'a'])?)
    }

    /// The number in a name like `b102849.txt` or `b102849 (1).txt`.
    pub fn of_bfile(name: &str) -> Option<Self> {
        let (digits, rest) = name.strip_prefix(['b', 'B'])?.split_at_checked(6)?;
        Self::from_digits(digits).filter(|_| !rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The A-numbers that a text writes out in full, in its order.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
        names.filter(|name| name.len() == 7 && name.starts_with('A')).filter_map(Self::parse)
    }

    fn from_digits(digits: &str) -> Option<Self> {
        let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        (1..=999_999).contains(&number).then_some(Self(number))
    }

    pub fn bfile_name(self) -> String {
        format!("b{:06}.txt", self.0)
    }

    pub fn entry_name(self) -> String {
        format!("{self}.seq")
    }

    /// The folder that an oeisdata checkout files it under.
    pub fn thousand(self) -> String {
        format!("A{:03}", self.0 / 1000)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A{:06}", self.0)
    }
}
