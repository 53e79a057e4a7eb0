//! JSON. Terms are strings, because most JSON readers round numbers past 2^53.

use std::io::{self, Write};

use arith::num::Term;
use serde::{Serialize, Serializer};

use super::{Kind, Table};

#[derive(Serialize)]
struct Document<'a> {
    sequences: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    first_column: Option<i64>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    n: i128,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<String>,
    terms: Vec<Option<String>>,
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (sequences, first_column) = match &self.kind {
            Kind::Lists => (&self.headings[..], None),
            Kind::Triangle { name, first_column, .. } => {
                (std::slice::from_ref(name), Some(*first_column))
            }
        };
        let text = |term: &Option<Term>| term.as_ref().map(Term::to_string);
        let rows = self.rows.iter().map(|row| Row {
            n: row.n,
            sum: text(&row.sum),
            terms: row.terms.iter().map(text).collect(),
        });
        Document { sequences, first_column, rows: rows.collect() }.serialize(serializer)
    }
}

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, table)?;
    writeln!(out)
}
