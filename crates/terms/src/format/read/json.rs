//! The server's JSON replies, turned into the internal format.

use arith::error::{Error, Result};
use serde_json::Value;

use crate::sequence::Id;
use crate::text::{one_line, unfenced};

/// The keys of an entry with their tags, in the order of the internal format.
const TAGS: [(&str, char); 15] = [
    ("data", 'S'),
    ("name", 'N'),
    ("comment", 'C'),
    ("reference", 'D'),
    ("link", 'H'),
    ("formula", 'F'),
    ("example", 'e'),
    ("maple", 'p'),
    ("mathematica", 't'),
    ("program", 'o'),
    ("xref", 'Y'),
    ("keyword", 'K'),
    ("offset", 'O'),
    ("author", 'A'),
    ("ext", 'E'),
];

/// A list of terms may be in brackets too, but has no keys.
pub fn is_json(text: &str) -> bool {
    let text = unfenced(text).trim();
    text == "null" || text.starts_with(['{', '[']) && text.contains("\":")
}

/// The entries of a bare array, a bare object or `{"results": ...}`; empty if there are none.
pub fn to_internal(text: &str) -> Result<String> {
    let reply: Value = serde_json::from_str(unfenced(text)).map_err(|cause| {
        Error::new(format!("this JSON is damaged: {cause}")).with_help("was the file cut short?")
    })?;
    match reply.get("results").unwrap_or(&reply) {
        Value::Null => Ok(String::new()),
        Value::Array(entries) => entries.iter().map(entry).collect(),
        only => entry(only),
    }
}

fn entry(entry: &Value) -> Result<String> {
    let id = entry["number"].as_u64().and_then(|number| Id::parse(&format!("A{number}")));
    let id = id.filter(|_| entry["data"].is_string() || entry["keyword"].is_string()).ok_or_else(
        || {
            Error::new("this is JSON, but not an OEIS entry: it has no `number` or no `data`")
                .with_help("give the terms as a b-file, or as a list such as [1, 4, 9]")
        },
    )?;
    let mut text = format!("%I {id}\n");
    for (key, tag) in TAGS {
        let lines = entry[key].as_array().map_or(std::slice::from_ref(&entry[key]), Vec::as_slice);
        for line in lines.iter().filter_map(Value::as_str) {
            text += &format!("%{tag} {id} {}\n", one_line(line));
        }
    }
    Ok(text)
}
