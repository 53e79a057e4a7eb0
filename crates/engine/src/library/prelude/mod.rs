//! The built-in names that are written in seqgen's own notation, with one text file for each topic.
//! Loading only cuts the text into fields: the meaning of an entry is parsed when a statement uses it.
//!
//! To add a name, write its entry, and run `TRYCMD=overwrite cargo test -p seqgen-engine library` to
//! regenerate the manual.
//!
//! ```text
//! An entry starts with its kind and its spellings, the usual one first, and ends at an empty line. A
//! line that starts with a space goes on with the field above it.
//!
//!   constant:    a name that stands alone
//!   function:    a name that is called. It may call itself.
//!   list:        a function whose value is a list of numbers
//!   property:    as it stands after "is": `odd`, `a cube`. It also reads as an adjective and in the
//!                plural. Its first argument is an integer; no other number has it.
//!   parameters:  such as `n, k`. In `n, b = 10` the second may be left out. `L` and `K` are lists
//!                of numbers, and `M` and `D` are lists of such lists.
//!   meaning:     a value, or for a property a condition. It may use any built-in name.
//!   doc:         one line for the manual
//!   examples:    `f(n) -> 1, 3, 4` gives the values from n = 1, and `n is odd -> 1, 3, 5` the first n
//!                that pass. There is `; ` between two. The tests run each.
//!
//! These may be left out:
//!
//!   domain:      a condition on the parameters, outside which a function is undefined
//!   depth:       2 for a list whose members are lists of numbers
//!   phrases:     words that stand for a function before its argument, as `numerator of` does
//!   link:        the words before the second argument of a property, as `in base` is
//!   nth:         for a property, the n-th such number and the first n: `n*(n + 1) from 0`
//!   convention:  what the name is taken to be, if it has other meanings in the OEIS
//! ```

use std::sync::LazyLock;

use super::Wording;

/// Each topic has a page of the manual.
pub(super) const TOPICS: [(&str, &str); 8] = [
    ("arrays", include_str!("arrays.txt")),
    ("integers", include_str!("integers.txt")),
    ("kinds", include_str!("kinds.txt")),
    ("lists", include_str!("lists.txt")),
    ("partitions", include_str!("partitions.txt")),
    ("reals", include_str!("reals.txt")),
    ("series", include_str!("series.txt")),
    ("words", include_str!("words.txt")),
];

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub kind: EntryKind,
    pub wording: Wording,
    /// In the notation, with the parameters as its variables.
    pub meaning: &'static str,
    /// Of its value: 0 for a number, 1 for a list of numbers, and so on.
    pub depth: usize,
    pub domain: Option<&'static str>,
    pub nth: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    Constant,
    Function,
    List,
    Property,
}

pub(super) fn entries(kind: EntryKind) -> impl Iterator<Item = &'static Entry> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let texts = TOPICS.map(|(_, text)| text).into_iter();
        // A test makes sure that no entry is dropped here.
        texts.flat_map(paragraphs).filter_map(|fields| Entry::read(&fields)).collect()
    });
    ENTRIES.iter().filter(move |entry| entry.kind == kind)
}

/// A key and its value.
type Field = (&'static str, &'static str);

pub(super) fn paragraphs(text: &'static str) -> Vec<Vec<Field>> {
    let (mut paragraphs, mut fields, mut start) = (Vec::new(), Vec::new(), 0);
    let line_ends = text.match_indices('\n').map(|(at, _)| at + 1);
    let field_ends = line_ends.filter(|&end| text.as_bytes().get(end) != Some(&b' '));
    for end in field_ends.chain([text.len(); 2]) {
        let line = text[std::mem::replace(&mut start, end)..end].trim_ascii();
        match line.bytes().next() {
            None if !fields.is_empty() => paragraphs.push(fields.split_off(0)),
            None | Some(b'#') => {}
            Some(_) => fields.push(match line.bytes().position(|byte| byte == b':') {
                Some(colon) => (&line[..colon], line[colon + 1..].trim_ascii_start()),
                None => (line, ""),
            }),
        }
    }
    paragraphs
}

impl Entry {
    /// `None` if a field is missing, unknown, or there twice.
    pub(super) fn read(fields: &[Field]) -> Option<Self> {
        let (&(kind, names), fields) = fields.split_first()?;
        let kind = match kind {
            "constant" => EntryKind::Constant,
            "function" => EntryKind::Function,
            "list" => EntryKind::List,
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
        let (meaning, domain, nth) = (take("meaning")?, take("domain"), take("nth"));
        let depth = take("depth").map_or(Ok((kind == EntryKind::List).into()), str::parse).ok()?;
        unread.is_empty().then_some(Self { kind, wording, meaning, depth, domain, nth })
    }
}
