//! An OEIS entry in the internal format: lines of `%X A000045 text`.

use std::borrow::Cow;

use arith::error::{Error, Result};
use arith::num::Term;

use super::lines::Line;
use super::{Kind, TermsFile, json};
use crate::format::entry::{Entry, Inactive};
use crate::sequence::{Id, Layout, Listed, Shape};
use crate::text::{plain_character, quoted};

struct Field<'a> {
    tag: char,
    id: Option<Id>,
    line: Line<'a>,
}

fn fields(text: &str) -> impl Iterator<Item = Field<'_>> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let mut rest = line.trim().strip_prefix('%')?.chars();
        let tag = rest.next().filter(char::is_ascii_alphabetic)?;
        let rest = rest.as_str().strip_prefix(char::is_whitespace)?.trim_start();
        // The page /A000045/internal leaves the number out.
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let id = Id::parse(word);
        let text = if id.is_some() { after.trim_start() } else { rest };
        Some(Field { tag, id, line: Line { number, text } })
    })
}

/// Whether it has entries, in any format, or is a reply that found none.
pub fn is_entry(text: &str) -> bool {
    let is_text = text.contains('%') && fields(text).any(|field| matches!(field.tag, 'I' | 'S'));
    !text.trim_start().starts_with('<') && (is_text || json::is_json(text))
}

/// If `wanted` is among several entries, that one alone.
pub fn in_internal_format(text: &str, wanted: Option<Id>) -> Result<Cow<'_, str>> {
    let text = if json::is_json(text) { json::to_internal(text)?.into() } else { Cow::from(text) };
    let has = |is_wanted: bool| {
        fields(&text).any(|field| field.tag == 'I' && (field.id == wanted) == is_wanted)
    };
    let Some(id) = wanted.filter(|_| has(true) && has(false)) else { return Ok(text) };
    let own = fields(&text).filter(|field| field.id == wanted);
    Ok(own.map(|Field { tag, line, .. }| format!("%{tag} {id} {}\n", line.text)).collect())
}

/// If its number stands for no sequence. Such an entry may have no terms, and no offset.
pub fn inactive(text: &str, wanted: Option<Id>) -> Option<Inactive> {
    let text = in_internal_format(text, wanted).ok()?;
    let keywords = fields(&text).filter(|field| field.tag == 'K');
    keywords.flat_map(|field| field.line.text.split(',')).find_map(Inactive::of_keyword)
}

pub fn read(text: &str) -> Result<TermsFile> {
    let fields: Vec<_> = fields(text).collect();
    if fields.is_empty() {
        return Err(Error::new("no terms: this is a reply that found no entry"));
    }
    let tagged = |tags: &'static str| fields.iter().filter(move |field| tags.contains(field.tag));
    let id = tagged("IS").find_map(|field| field.id);
    let foreign = tagged("STUVWXO").find(|field| field.id.is_some() && field.id != id);
    if let Some(second) = tagged("S").nth(1).or(foreign) {
        let error = second.line.error("a second entry starts here");
        return Err(error.with_help("keep one entry to a file, or name the file for the one that is meant, like A000045.seq"));
    }

    refuse_wrapped(text, &fields)?;

    // Old entries have absolute values in %S, %T and %U, and the terms in %V, %W and %X.
    let terms = read_data(&fields, if tagged("V").next().is_some() { "VWX" } else { "STU" })?;
    if terms.is_empty() {
        let why = inactive(text, None).map_or("the entry is empty".into(), |it| it.to_string());
        return Err(Error::new(format!("no terms: {why}")));
    }
    let Some(Field { line, .. }) = tagged("O").next() else {
        let error = Error::new("the entry has no %O line, so its offset is unknown");
        return Err(error.with_help("was the file cut short?"));
    };
    let offset = line.index(plain(line.text).split(',').next().unwrap_or_default().trim())?;
    let has_keyword =
        |word| tagged("K").any(|field| field.line.text.split(',').any(|k| k.trim() == word));
    let layout = if has_keyword("tabl") { Layout::Triangle } else { Layout::List };
    let terms = Listed::new(Shape::new(offset, layout), terms)?;
    let lines = fields.iter().map(|field| (field.tag, field.line.text.to_owned())).collect();
    let mut entry = Entry { id, terms, lines };
    if entry.ends_after(entry.terms.count()) {
        entry.terms = entry.terms.complete();
    }
    let (terms, notes) = (entry.terms.clone(), entry.inactive().map(|it| it.to_string()));
    let file = TermsFile::new(terms, Kind::Entry, Vec::from_iter(notes));
    Ok(TermsFile { id, entry: Some(entry), ..file })
}

/// An editor that wraps a line of terms leaves the rest of it without a tag.
fn refuse_wrapped(text: &str, fields: &[Field<'_>]) -> Result<()> {
    let lines = Vec::from_iter((1..).zip(text.lines().map(str::trim)));
    for field in fields.iter().filter(|field| "STUVWX".contains(field.tag)) {
        let mut below = lines[field.line.number..].iter().copied();
        if let Some((number, text)) = below.find(|(_, text)| !text.is_empty())
            && text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, ',' | '-'))
        {
            let error = Line { number, text }.error("these terms have no tag; was a line wrapped?");
            return Err(error.with_help("join them to the line above"));
        }
    }
    Ok(())
}

/// The terms on the lines with these tags, which must come in this order.
fn read_data(fields: &[Field<'_>], tags: &str) -> Result<Vec<Term>> {
    let (mut terms, mut expected) = (Vec::new(), tags.chars());
    for Field { tag, line, .. } in fields.iter().filter(|field| tags.contains(field.tag)) {
        if expected.next() != Some(*tag) {
            let tag = quoted(&format!("%{tag}"));
            return Err(line.error(format!("{tag} is out of place: a line is lost or repeated")));
        }
        for item in plain(line.text).split_terminator(',') {
            terms.push(line.term(item.trim())?);
        }
    }
    match fields.iter().rfind(|field| tags.contains(field.tag)) {
        Some(Field { line, .. }) if line.text.ends_with(',') => {
            Err(line.error("the terms end in a comma, so a line of them is lost"))
        }
        _ => Ok(terms),
    }
}

fn plain(text: &str) -> String {
    text.chars().filter_map(plain_character).collect()
}
