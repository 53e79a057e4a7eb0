//! A piece of GP, with how tightly it binds and what is known of its value.

use std::fmt;

use arith::num::{Int, Ratio};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// GP's `&&` and `||`, which are bracketed whenever they meet.
    Logic,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

/// Each holds those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    #[default]
    Integer,
    Rational,
    /// GP may compute it in floating point.
    Real,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Type {
    /// Of the number, or of the coefficients.
    pub field: Field,
    pub is_series: bool,
    /// A bound from below on a number.
    pub least: Option<i64>,
    /// The number itself, or the constant term of a series.
    pub at_zero: Option<Ratio>,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub level: Level,
    pub of: Type,
    /// The value is this power of the series variable times `text`: GP has no fractional powers.
    pub shift: Ratio,
}

impl Type {
    pub fn of(field: Field) -> Self {
        Self { field, ..Self::default() }
    }

    pub fn integer_from(least: Option<i64>) -> Self {
        Self { least, ..Self::default() }
    }

    pub fn series(at_zero: Option<Ratio>) -> Self {
        Self { field: Field::Rational, is_series: true, least: None, at_zero }
    }

    /// What holds for a value that is one or the other.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            field: self.field.max(other.field),
            is_series: self.is_series || other.is_series,
            least: self.least.min(other.least),
            at_zero: self.at_zero.clone().filter(|_| self.at_zero == other.at_zero),
        }
    }

    pub fn is_integer(&self) -> bool {
        self.field == Field::Integer && !self.is_series
    }

    pub fn is_real(&self) -> bool {
        self.field == Field::Real
    }

    pub fn is_at_least(&self, bound: i64) -> bool {
        self.least.is_some_and(|least| least >= bound)
    }

    pub fn starts_with(&self, word: i64) -> bool {
        self.at_zero.as_ref().and_then(Ratio::word) == Some(word)
    }

    /// The value, if it is a number that is written out.
    pub fn constant(&self) -> Option<&Ratio> {
        self.at_zero.as_ref().filter(|_| !self.is_series)
    }
}

impl Code {
    pub fn new(text: String, level: Level, of: Type) -> Self {
        Self { text, level, of, shift: Ratio::ZERO }
    }

    pub fn atom(text: String, of: Type) -> Self {
        Self::new(text, Level::Atom, of)
    }

    /// An integer variable.
    pub fn name(name: &str) -> Self {
        Self::atom(name.into(), Type::default())
    }

    pub fn call(function: &str, arguments: &[Self], of: Type) -> Self {
        Self::atom(format!("{function}({})", listed(arguments)), of)
    }

    pub fn ratio(value: &Ratio) -> Self {
        let (field, level) = match value.integer() {
            Some(_) => (Field::Integer, Level::Atom),
            None => (Field::Rational, Level::Product),
        };
        let least = Some(value.floor().clamped()).filter(|&least| least > i64::MIN);
        let of = Type { field, is_series: false, least, at_zero: Some(value.clone()) };
        Self::new(value.to_string(), if value.sign().is_lt() { Level::Sum } else { level }, of)
    }

    pub fn integer(value: impl Into<Int>) -> Self {
        Self::ratio(&value.into().into())
    }

    pub fn typed(self, of: Type) -> Self {
        Self { of, ..self }
    }

    /// In brackets, unless it binds at least this tightly.
    pub fn at(&self, level: Level) -> String {
        if self.level >= level { self.text.clone() } else { format!("({})", self.text) }
    }

    /// Adds a number to a name, or to a name plus a number, and writes one number.
    pub fn plus(self, addend: i128) -> Self {
        let split = match Vec::from_iter(self.text.split(' '))[..] {
            [name, sign @ ("+" | "-"), size] if self.level == Level::Sum => {
                format!("{sign}{size}").parse().ok().map(|old: i64| (name, i128::from(old)))
            }
            _ => None,
        };
        let whole = self.at(Level::Sum);
        let (base, old) = split.unwrap_or((&whole, 0));
        let (text, level) = match old + addend {
            _ if addend == 0 => return self,
            0 if base.chars().all(|c| c.is_ascii_alphanumeric()) => (base.into(), Level::Atom),
            0 => (base.into(), Level::Sum),
            sum @ 1.. => (format!("{base} + {sum}"), Level::Sum),
            sum => (format!("{base} - {}", -sum), Level::Sum),
        };
        let least = self.of.least.and_then(|least| (i128::from(least) + addend).try_into().ok());
        let at_zero = self.of.at_zero.map(|value| &value + &Int::from(addend).into());
        Self::new(text, level, Type { least, at_zero, ..self.of })
    }

    /// `operator` brings its own spaces. GP drops them, so `n! == 1` would read as `n != ...`.
    pub fn infix(&self, operator: &str, right: &Self, level: Level, of: Type) -> Self {
        let (left_level, right_level) = match level {
            Level::Logic => (Level::Comparison, Level::Comparison),
            Level::Comparison => (Level::Sum, Level::Sum),
            Level::Sum => (Level::Sum, Level::Product),
            Level::Product => (Level::Product, Level::Power),
            Level::Power | Level::Atom => (Level::Atom, Level::Atom),
        };
        let is_misread = level == Level::Comparison && self.text.ends_with('!');
        let left = if is_misread { format!("({self})") } else { self.at(left_level) };
        Self::new(format!("{left}{operator}{}", right.at(right_level)), level, of)
    }

    pub fn compared(&self, relation: &str, right: &Self) -> Self {
        self.infix(&format!(" {relation} "), right, Level::Comparison, Type::default())
    }

    /// With `&&` or `||`.
    pub fn joined(parts: &[Self], link: &str) -> Self {
        match parts {
            [] => Self::integer(i64::from(link == "&&")),
            [only] => only.clone(),
            _ => {
                let parts = Vec::from_iter(parts.iter().map(|part| part.at(Level::Comparison)));
                Self::new(parts.join(&format!(" {link} ")), Level::Logic, Type::default())
            }
        }
    }

    pub fn negated(&self, of: Type) -> Self {
        Self::new(format!("-{}", self.at(Level::Product)), Level::Sum, of)
    }

    /// For an integer and a positive one.
    pub fn has_remainder(&self, modulus: &Self, remainder: &Self) -> Self {
        self.infix("%", modulus, Level::Product, Type::default()).compared("==", remainder)
    }

    pub fn denied(&self) -> Self {
        Self::new(format!("!{}", self.at(Level::Atom)), Level::Comparison, Type::default())
    }

    /// Exact enough for a floor, a sign or a comparison with an integer.
    pub fn decided(self) -> Self {
        self.through("precise", Field::Real)
    }

    /// For a value that is an integer wherever the statement has a meaning.
    pub fn whole(self) -> Self {
        let of = Type { field: Field::Integer, ..self.of.clone() };
        self.through("nearest", Field::Integer).typed(of)
    }

    fn through(self, helper: &str, field: Field) -> Self {
        if self.of.is_real() {
            Self::atom(format!("{helper}(() -> {self})"), Type::of(field))
        } else {
            self
        }
    }

    /// With `floor` or `ceil`.
    pub fn rounded(self, function: &str) -> Self {
        let of = Type::integer_from(self.of.least);
        if self.of.is_integer() { self } else { Self::call(function, &[self.decided()], of) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn listed(items: &[impl ToString]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(", ")
}

/// A name that GP does not reserve. Those of one letter, with or without digits, are free except
/// for I and O; any other gets a number.
pub fn identifier(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let kept: String = wanted.chars().filter(char::is_ascii_alphanumeric).collect();
    let kept = if kept.starts_with(char::is_alphabetic) { kept } else { format!("v{kept}") };
    let is_free = kept[1..].bytes().all(|byte| byte.is_ascii_digit()) && kept != "I" && kept != "O";
    let numbered = (1u64..).map(|number| format!("{kept}_{number}"));
    let mut names = is_free.then(|| kept.clone()).into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// On one line if it fits.
pub fn definition(name: &str, parameters: &str, statements: &[impl AsRef<str>]) -> String {
    const WIDTH: usize = 100;
    let statements = Vec::from_iter(statements.iter().map(AsRef::as_ref));
    let line = format!("{name}({parameters}) = {};", statements.join("; "));
    if line.len() <= WIDTH && !line.contains('\n') || statements.len() == 1 {
        return line;
    }
    format!("{name}({parameters}) = {{\n  {};\n}}", statements.join(";\n  "))
}
