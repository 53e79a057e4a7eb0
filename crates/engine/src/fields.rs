//! Typed access to a TOML file, with errors that underline the place.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use arith::error::{Error, Place, Quotation, Result};
use arith::num::{Int, parse_in_base, parse_literal};
use terms::text::{is_code_fence, nearest, plain_character, quoted};
use toml::de::{DeTable, DeValue};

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
    key_span: Range<usize>,
    value: &'a DeValue<'a>,
    span: Range<usize>,
}

impl Document {
    pub fn new(file: String, text: String) -> Self {
        let pasted = !text.is_ascii() || text.contains("```");
        if pasted && DeTable::parse(&text).is_err() {
            // Text from a web page has typographic spaces and quotes, and perhaps a fence.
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

    /// Like `read`, on as much of the document as makes sense.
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
    /// In the order of the file.
    pub fn fields(&self) -> Vec<Field<'a>> {
        let mut fields: Vec<_> = (self.entries.iter())
            .map(|(key, value)| Field {
                document: self.document,
                key: key.get_ref(),
                key_span: key.span(),
                value: value.get_ref(),
                span: value.span(),
            })
            .collect();
        fields.sort_by_key(|field| field.key_span.start);
        fields
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields().into_iter().find(|field| field.key == key)
    }

    pub fn require(&self, key: &str) -> Result<Field<'a>> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{key}` is missing")))
    }

    /// Refuses any other key.
    pub fn allow(&self, keys: &[&str]) -> Result<()> {
        let unknown = self.fields().into_iter().find(|field| !keys.contains(&field.key));
        unknown.map_or(Ok(()), |field| {
            let error = field.key_error(format!("unknown key {}", quoted(field.key)));
            Err(error.with_help(advice(field.key, keys)))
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
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::new(message))
    }

    pub fn key_error(&self, message: impl Into<String>) -> Error {
        self.document.underline(self.key_span.clone(), Error::new(message))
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

    /// Where its text stands. A text that has escapes is quoted on its own.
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

    pub fn as_flag(&self) -> Option<bool> {
        self.value.as_bool()
    }

    /// The position of the text among `choices`.
    pub fn one_of(&self, choices: &[&str]) -> Result<usize> {
        let text = self.text()?;
        choices.iter().position(|&choice| choice == text).ok_or_else(|| {
            let error = self.error(format!("`{}` cannot be {}", self.key, quoted(text)));
            error.with_help(advice(text, choices))
        })
    }

    /// A TOML integer, or a string that holds an integer of any size.
    pub fn integer(&self) -> Result<Int> {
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

    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Result<i64> {
        let value = self.integer()?;
        value.word().filter(|word| range.contains(word)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            let (side, bound) =
                if value < least.into() { ("least", least) } else { ("most", most) };
            self.error(format!("`{}` must be at {side} {bound}", self.key))
        })
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list in [brackets]"))?;
        let field = |item: &'a toml::Spanned<_>| Self {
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
