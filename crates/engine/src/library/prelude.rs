//! The entries of `prelude.txt`, which explains their format. Loading only cuts that text into
//! fields: the meaning of an entry is parsed when a statement uses it.

use std::sync::LazyLock;

use super::Wording;

pub(super) const TEXT: &str = include_str!("prelude.txt");

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub kind: EntryKind,
    pub wording: Wording,
    /// In the notation, with the parameters as its variables.
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    Constant,
    Function,
    Property,
}

pub(super) fn entries(kind: EntryKind) -> impl Iterator<Item = &'static Entry> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let texts = [
            TEXT,
            #[cfg(test)]
            include_str!("tests/prelude.txt"),
        ];
        // A test makes sure that no entry is dropped here.
        texts.into_iter().flat_map(paragraphs).filter_map(|fields| Entry::read(&fields)).collect()
    });
    ENTRIES.iter().filter(move |entry| entry.kind == kind)
}

/// A key and its value.
type Field = (&'static str, &'static str);

pub(super) fn paragraphs(mut text: &'static str) -> Vec<Vec<Field>> {
    let mut paragraphs = vec![Vec::new()];
    while !text.is_empty() {
        let mut line_starts = text.match_indices('\n').map(|(at, _)| at + 1);
        let end = line_starts.find(|&at| !text[at..].starts_with(' ')).unwrap_or(text.len());
        let line = text[..end].trim();
        text = &text[end..];
        if line.is_empty() {
            paragraphs.push(Vec::new());
        } else if let Some(fields) = paragraphs.last_mut().filter(|_| !line.starts_with('#')) {
            let (key, value) = line.split_once(':').unwrap_or((line, ""));
            fields.push((key, value.trim_start()));
        }
    }
    paragraphs.retain(|fields| !fields.is_empty());
    paragraphs
}

impl Entry {
    /// `None` if a field is missing, unknown, or there twice.
    pub(super) fn read(fields: &[Field]) -> Option<Self> {
        let (&(kind, names), fields) = fields.split_first()?;
        let kind = match kind {
            "constant" => EntryKind::Constant,
            "function" => EntryKind::Function,
            "property" => EntryKind::Property,
            _ => return None,
        };
        let mut unread = fields.to_vec();
        let mut take =
            |key| unread.iter().position(|field| field.0 == key).map(|at| unread.remove(at).1);
        let wording = Wording {
            names,
            parameters: if kind == EntryKind::Constant { "" } else { take("parameters")? },
            doc: take("doc")?,
            examples: take("examples")?,
            phrases: take("phrases"),
            link: take("link"),
            convention: take("convention"),
        };
        let meaning = take("meaning")?;
        unread.is_empty().then_some(Self { kind, wording, meaning })
    }
}
