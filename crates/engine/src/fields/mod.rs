//! Typed access to a TOML file, with errors that underline the place.

mod key;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use arith::error::{Error, Place, Quotation, Result};
use arith::num::{Int, parse_in_base, parse_literal};
use terms::text::{is_code_fence, nearest, plain_character, quoted};
use toml::de::{DeTable, DeValue};

pub use self::key::{Key, Kind, Presence};

/// A few characters, such as "2^33000000", can stand for megabytes.
const MOST_BITS_IN_LIST: u64 = 100_000_000;

pub struct Document {
    file: String,
    text: Arc<str>,
}

/// The top level of a document, or a `[table]` in it.
pub struct Table<'a> {
    document: &'a Document,
    entries: &'a DeTable<'a>,
    /// The field that this table is the value of.
    header: Option<Field<'a>>,
}

/// A key with its value, or an item of a list with the list's key.
#[derive(Clone)]
pub struct Field<'a> {
    document: &'a Document,
    pub key: &'a str,
    pub kind: Kind,
    key_span: Range<usize>,
    value: &'a DeValue<'a>,
    span: Range<usize>,
}

impl Document {
    pub fn new(file: String, text: String) -> Self {
        let pasted = !text.is_ascii() || text.contains("```");
        if pasted && DeTable::parse(&text).is_err() {
            // Text from a web page has typographic spaces and quotes, and perhaps a code fence.
            let lines = text.lines().map(|line| if is_code_fence(line) { "" } else { line });
            let lines = lines.flat_map(|line| line.chars().chain(['\n']));
            let plain: String = lines.filter_map(plain_character).collect();
            if DeTable::parse(&plain).is_ok() {
                return Self { file, text: plain.into() };
            }
        }
        Self { file, text: text.into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parses the document, and lets `read` take what it needs.
    pub fn read<T>(&self, read: impl FnOnce(Table<'_>) -> Result<T>) -> Result<T> {
        let entries = DeTable::parse(&self.text).map_err(|error| {
            self.underline(error.span().unwrap_or(0..0), Error::new(error.message()))
        })?;
        read(Table { document: self, entries: entries.get_ref(), header: None })
    }

    /// Like `read`, but passes over the parts that are not valid TOML.
    pub fn skim<T>(&self, read: impl FnOnce(Table<'_>) -> T) -> T {
        let (entries, _) = DeTable::parse_recoverable(&self.text);
        read(Table { document: self, entries: entries.get_ref(), header: None })
    }

    fn underline(&self, span: Range<usize>, error: Error) -> Error {
        let span =
            self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        error.at(Place { file: self.file.clone(), text: self.text.clone(), span })
    }
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &Key) -> Option<Field<'a>> {
        self.field(key.name, key.kind)
    }

    /// All of them, whatever their names, in the order of the file.
    pub fn fields(&self, kind: Kind) -> Vec<Field<'a>> {
        let names = self.entries.keys().map(|name| &**name.get_ref());
        let mut fields = Vec::from_iter(names.filter_map(|name| self.field(name, kind)));
        fields.sort_by_key(Field::position);
        fields
    }

    fn field(&self, key: &'a str, kind: Kind) -> Option<Field<'a>> {
        let (name, value) = self.entries.get_key_value(key)?;
        Some(Field {
            document: self.document,
            key,
            kind,
            key_span: name.span(),
            value: value.get_ref(),
            span: value.span(),
        })
    }

    pub fn require(&self, key: &Key) -> Result<Field<'a>> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{}` is missing", key.name)))
    }

    /// Refuses any other key.
    pub fn allow(&self, keys: &[Key]) -> Result<()> {
        let names = Vec::from_iter(keys.iter().map(|key| key.name));
        let unknown = self.entries.keys().filter(|name| !names.contains(&&**name.get_ref()));
        unknown.min_by_key(|name| name.span().start).map_or(Ok(()), |name| {
            let error = Error::new(format!("unknown key {}", quoted(name.get_ref())));
            let error = error.with_help(advice(name.get_ref(), &names));
            Err(self.document.underline(name.span(), error))
        })
    }

    /// An error about the table as a whole.
    pub fn error(&self, message: impl Into<String>) -> Error {
        match &self.header {
            Some(header) => header.key_error(message),
            None => Error::new(message).within(&self.document.file),
        }
    }
}

impl<'a> Field<'a> {
    pub fn file(&self) -> &'a str {
        &self.document.file
    }

    /// Where its key starts in the file.
    pub fn position(&self) -> usize {
        self.key_span.start
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::new(message))
    }

    pub fn key_error(&self, message: impl Into<String>) -> Error {
        self.blame_key(Error::new(message))
    }

    pub fn blame_key(&self, error: Error) -> Error {
        self.document.underline(self.key_span.clone(), error)
    }

    /// Underlines this value for an error that has no place yet.
    pub fn blame(&self, error: Error) -> Error {
        self.document.underline(self.span.clone(), error)
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.value {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "an integer",
            DeValue::Float(_) => "a floating-point number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.error(format!("`{}` needs {what} here, not {found}", self.key))
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Where its text stands in the file, for errors within that text. A text with escapes is not
    /// in the file letter for letter, so it is quoted on its own.
    pub fn quotation(&self) -> Result<Quotation> {
        let (text, Document { file, text: whole }) = (self.text()?, self.document);
        Ok(match whole.get(self.span.clone()).and_then(|written| written.find(text)) {
            Some(quotes) => Quotation {
                file: file.clone(),
                text: whole.clone(),
                start: self.span.start + quotes,
            },
            None => {
                Quotation { file: format!("`{}` in {file}", self.key), text: text.into(), start: 0 }
            }
        })
    }

    /// Its document with this TOML in place of its value.
    pub fn replaced_by(&self, value: &str) -> Document {
        let Document { file, text } = self.document;
        let text = [&text[..self.span.start], value, &text[self.span.end..]].concat();
        Document { file: file.clone(), text: text.into() }
    }

    pub fn as_flag(&self) -> Option<bool> {
        self.value.as_bool()
    }

    /// The position of the text among the choices of its key.
    pub fn choice(&self) -> Result<usize> {
        let choices = if let Kind::Choice(choices) = self.kind { choices } else { &[] };
        let text = self.text()?;
        choices.iter().position(|&choice| choice == text).ok_or_else(|| {
            let error = self.error(format!("`{}` cannot be {}", self.key, quoted(text)));
            error.with_help(advice(text, choices))
        })
    }

    /// An integer within the bounds of its key.
    pub fn integer(&self) -> Result<Int> {
        match self.kind {
            Kind::Integer { least, most } => self.integer_within(least, most),
            _ => self.any_integer(),
        }
    }

    /// Like `integer`, for a key whose bounds keep it within 64 bits.
    pub fn small_integer(&self) -> Result<i64> {
        self.integer()?;
        self.integer_in(i64::MIN..=i64::MAX)
    }

    /// An integer within these bounds, in place of those of its key.
    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Result<i64> {
        Ok(self.integer_within(Some(*range.start()), Some(*range.end()))?.clamped())
    }

    fn integer_within(&self, least: Option<i64>, most: Option<i64>) -> Result<Int> {
        let value = self.any_integer()?;
        let (side, bound) = match (least, most) {
            (Some(least), _) if value < least.into() => ("least", least),
            (_, Some(most)) if value > most.into() => ("most", most),
            _ => return Ok(value),
        };
        Err(self.error(format!("`{}` must be at {side} {bound}", self.key)))
    }

    /// A TOML integer, or a string that holds an integer of any size.
    fn any_integer(&self) -> Result<Int> {
        match self.value {
            DeValue::Integer(n) => parse_in_base(n.as_str(), n.radix())
                .ok_or_else(|| self.error("this is not an integer")),
            DeValue::String(text) => parse_literal(text).map_err(|error| self.blame(error)),
            DeValue::Float(_) => Err(self
                .expected("an integer")
                .with_help("write the digits, or put a power in quotes: \"10^9\"")),
            _ => Err(self.expected("an integer")),
        }
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list in [brackets]"))?;
        let field = |item: &'a toml::Spanned<_>| Self {
            kind: if let Kind::List(kind) = self.kind { *kind } else { self.kind },
            value: item.get_ref(),
            span: item.span(),
            ..self.clone()
        };
        Ok(items.iter().map(field).collect())
    }

    /// A list of at least one integer.
    pub fn integers(&self) -> Result<Vec<Int>> {
        let items = self.items()?;
        if items.is_empty() {
            return Err(self.error(format!("`{}` needs at least one integer", self.key)));
        }
        let mut bits = 0;
        let integer = |item: &Self| {
            let integer = item.integer()?;
            bits += integer.bits();
            if bits > MOST_BITS_IN_LIST {
                return Err(
                    item.blame(Error::limit("a list is limited to 30 million digits in all"))
                );
            }
            Ok(integer)
        };
        items.iter().map(integer).collect()
    }

    /// The keys that its table may have.
    pub fn keys(&self) -> &'static [Key] {
        if let Kind::Table(keys) = self.kind { keys } else { &[] }
    }

    pub fn table(&self) -> Result<Table<'a>> {
        let entries = self.value.as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table { document: self.document, entries, header: Some(self.clone()) })
    }
}

fn advice(word: &str, choices: &[&str]) -> String {
    match nearest(word, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None => format!("the choices are `{}`", choices.join("`, `")),
    }
}
