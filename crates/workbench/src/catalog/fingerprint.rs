//! A hash of all that the terms of a sequence depend on, to tell whose a partial file or a shard is.
//!
//! One hash is made from what the user wrote and not from how that was read, so that it stays the
//! same in later versions. The other leaves out white space. Since a space can change the meaning,
//! it takes in the reading instead. Names, comments, layout and `checks` are part of neither.
//!
//! Whether a run will need the name of an entry is not known when it starts. So each name has a hash
//! of its own, which the file gets once a term rests on it.

use arith::error::Result;
use engine::family::FAMILIES;
use sha2::{Digest, Sha256};
use terms::format::Writer;
use terms::format::checkpoint::Fingerprint;
use terms::sequence::{Reader, Sequence, Settings};
use toml::de::{DeTable, DeValue};

use super::subject::Input;
use super::{Catalog, File, Origin, Subject};

impl Subject {
    pub fn fingerprint(&self, settings: &Settings) -> Result<Fingerprint> {
        let (mut texts, mut readings) = (Vec::new(), Vec::new());
        for Input { name, subject, .. } in self.inputs.iter().filter(|input| !input.is_for_check) {
            let hash = subject.own_hash(settings)?;
            readings.push(format!("{name} {}", subject.reading_hash().as_ref().unwrap_or(&hash)));
            texts.push(format!("{name} {hash}"));
        }
        let own = self.own_hash(settings)?;
        let reading = combined(self.reading_hash().unwrap_or_else(|| own.clone()), readings);
        Ok(Fingerprint { text: combined(own, texts), reading: Some(reading) })
    }

    fn own_offset(&self) -> i128 {
        i128::from(self.sequence.shape().offset) - self.shift
    }

    /// `None` unless it is a statement.
    fn reading_hash(&self) -> Option<String> {
        let Origin::Definition { text, .. } = &self.origin else { return None };
        let text =
            if matches!(self.file, File::Formula(_)) { text.clone() } else { formula(text)? };
        let (text, reading) = (String::from_iter(text.split_whitespace()), self.sequence.reading());
        Some(shown(Sha256::new_with_prefix(format!("{}\n{text}\n{reading}", self.own_offset()))))
    }

    fn own_hash(&self, settings: &Settings) -> Result<String> {
        let mut hash = Hashing(Sha256::new_with_prefix(format!("{}\n", self.own_offset())));
        match (&self.origin, &self.file) {
            (Origin::Definition { text, .. }, File::Formula(_)) => hash.0.update(statement(text)),
            (Origin::Definition { text, .. }, _) => hash.0.update(generator(text)),
            (Origin::File(_) | Origin::Published(_), _) => {
                hash.add_terms(&*self.sequence, settings)?
            }
        }
        Ok(shown(hash.0))
    }
}

impl Catalog {
    /// The published terms are part of it, since they settle what the name leaves open.
    pub(super) fn hash_of_name(&self, name: &Subject, published: &dyn Sequence) -> Result<String> {
        let mut hash = Hashing(Sha256::new_with_prefix(name.fingerprint(&self.settings)?.text));
        hash.add_terms(published, &self.settings)?;
        Ok(shown(hash.0))
    }
}

fn combined(own: String, mut references: Vec<String>) -> String {
    references.sort_unstable();
    references.dedup();
    references.insert(0, own);
    shown(Sha256::new_with_prefix(references.join("\n")))
}

fn formula(definition: &str) -> Option<String> {
    let (top, _) = DeTable::parse_recoverable(definition);
    top.get_ref().get("formula")?.get_ref().as_str().map(str::to_owned)
}

fn statement(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The formula or the family's table, and the parameters, in a fixed layout. The definition has been
/// loaded, so it parses.
fn generator(text: &str) -> String {
    let (top, _) = DeTable::parse_recoverable(text);
    let own =
        top.get_ref().iter().find_map(|(key, value)| match (&**key.get_ref(), value.get_ref()) {
            ("formula", DeValue::String(text)) => Some(statement(text)),
            (key, table) => FAMILIES
                .iter()
                .any(|family| family.name == key)
                .then(|| format!("[{key}] {}", plain(table))),
        });
    let parameters = top.get_ref().get("parameters").map(|table| plain(table.get_ref()));
    let parameters = parameters.map(|values| format!("\n[parameters] {values}"));
    own.unwrap_or_else(|| text.into()) + &parameters.unwrap_or_default()
}

fn plain(value: &DeValue<'_>) -> String {
    match value {
        DeValue::String(text) => statement(text),
        DeValue::Integer(integer) => integer.to_string(),
        DeValue::Array(items) => {
            Vec::from_iter(items.iter().map(|item| plain(item.get_ref()))).join(", ")
        }
        DeValue::Table(table) => {
            let fields = table
                .iter()
                .map(|(key, value)| format!("{} = {}", key.get_ref(), plain(value.get_ref())));
            let mut fields = Vec::from_iter(fields);
            fields.sort_unstable();
            fields.join("; ")
        }
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
    }
}

/// The first 128 bits.
fn shown(hash: Sha256) -> String {
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

struct Hashing(Sha256);

impl Hashing {
    fn add_terms(&mut self, list: &dyn Sequence, settings: &Settings) -> Result<()> {
        let mut reader = Reader::open(list, list.indices(), settings.clone())?;
        let mut writer = Writer::new(self);
        while let Some((_, terms)) = reader.next_batch()? {
            writer.list_items(terms)?;
        }
        writer.finish()
    }
}

impl std::io::Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
