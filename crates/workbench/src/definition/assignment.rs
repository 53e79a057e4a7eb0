//! `--set NAME=VALUE`: another value for a parameter, or for a key of a family's table.

use std::fmt;
use std::str::FromStr;

use arith::error::{Error, Result};
use arith::num::{Int, parse_literal};
use engine::family::{FAMILIES, Parameter};
use engine::fields::{Document, Field, Kind, Table};
use terms::text::one_line;

use super::{parameter_fields, toml_string};

/// How many sequences the ranges of one command may stand for.
const MOST_COMBINATIONS: usize = 100;

#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    /// As the user wrote it. What it has to be depends on the key.
    value: String,
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            Some((name, value)) if !name.is_empty() && !value.is_empty() => {
                Ok(Self { name: name.into(), value: value.into() })
            }
            _ => Err(Error::new("it is written NAME=VALUE, as in m=3")),
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&format!("{}={}", self.name, self.value)))
    }
}

impl Assignment {
    pub fn is_range(&self) -> bool {
        self.range().is_some()
    }

    fn range(&self) -> Option<[Int; 2]> {
        let (first, last) = self.value.split_once("..")?;
        Some([parse_literal(first).ok()?, parse_literal(last).ok()?])
    }

    /// Each way to pick one value from every range. The last range runs fastest.
    pub fn combinations(all: &[Self]) -> Result<Vec<Vec<Self>>> {
        let mut combinations = vec![Vec::new()];
        for (at, assignment) in all.iter().enumerate() {
            if all[..at].iter().any(|earlier| earlier.name == assignment.name) {
                return Err(assignment.blame(Error::new("this name is set twice")));
            }
            let values = assignment.values(MOST_COMBINATIONS / combinations.len())?;
            combinations = Vec::from_iter(combinations.iter().flat_map(|earlier| {
                values.iter().map(|value| [earlier, std::slice::from_ref(value)].concat())
            }));
        }
        Ok(combinations)
    }

    fn values(&self, most: usize) -> Result<Vec<Self>> {
        let Some([first, last]) = self.range() else { return Ok(vec![self.clone()]) };
        let values = std::iter::successors(Some(first), |value| Some(value + 1));
        let values = Vec::from_iter(values.take_while(|value| *value <= last).take(most + 1));
        let assign = |value: &Int| Self { name: self.name.clone(), value: value.to_string() };
        match values.len() {
            0 => Err(self.blame(Error::new("the range is empty"))),
            count if count <= most => Ok(values.iter().map(assign).collect()),
            _ => Err(self.blame(Error::limit(format!(
                "the ranges may stand for at most {MOST_COMBINATIONS} sequences"
            )))),
        }
    }

    pub fn as_parameter(&self) -> Result<Parameter> {
        let parameter = parse_literal(&self.value).and_then(|it| Parameter::new(&self.name, it));
        parameter.map_err(|error| self.blame(error))
    }

    /// The names that can be set in a definition.
    pub fn names_in(document: &Document) -> Result<Vec<String>> {
        document.read(|top| Ok(settable(&top)?.iter().map(|field| field.key.into()).collect()))
    }

    /// The definition with this value; `None` if it has that already, or no such name.
    pub fn change(&self, document: &Document) -> Result<Option<Document>> {
        document.read(|top| {
            let fields = settable(&top)?;
            let Some(field) = fields.iter().find(|field| field.key == self.name) else {
                return Ok(None);
            };
            let value = self.in_place_of(field).map_err(|error| self.blame(error))?;
            Ok(value.map(|toml| field.replaced_by(&toml)))
        })
    }

    /// The value in TOML, unless the field has it already.
    fn in_place_of(&self, field: &Field<'_>) -> Result<Option<String>> {
        Ok(match field.kind {
            Kind::Integer { .. } => {
                let value = parse_literal(&self.value)?;
                (field.integer()? != value).then(|| toml_integer(&self.value, &value))
            }
            Kind::Integers => {
                let items = self.value.trim_start_matches('[').trim_end_matches(']').split(',');
                let values = items.clone().map(parse_literal).collect::<Result<Vec<_>>>()?;
                let written = items.zip(&values).map(|(text, value)| toml_integer(text, value));
                let list = format!("[{}]", Vec::from_iter(written).join(", "));
                (field.integers()? != values).then_some(list)
            }
            _ => (field.text()? != self.value).then(|| toml_string(&self.value)),
        })
    }

    /// As a line of `[parameters]`.
    pub fn to_toml(&self) -> Result<String> {
        Ok(format!("{} = {}", self.name, toml_integer(&self.value, &parse_literal(&self.value)?)))
    }

    pub fn blame(&self, error: Error) -> Error {
        error.within(format_args!("--set {self}"))
    }
}

fn toml_integer(written: &str, value: &Int) -> String {
    value.small().map_or_else(|| toml_string(written.trim()), |small| small.to_string())
}

/// The keys of the family's table, and then the parameters.
fn settable<'a>(top: &Table<'a>) -> Result<Vec<Field<'a>>> {
    let mut fields = Vec::new();
    for field in FAMILIES.iter().filter_map(|family| top.get(&family.key())) {
        let table = field.table()?;
        fields.extend(field.keys().iter().filter_map(|key| table.get(key)));
    }
    fields.extend(parameter_fields(top)?);
    Ok(fields)
}
