//! Which files a b-file may replace.

use std::path::Path;

use arith::error::{Error, Result};
use terms::format::read::is_entry;
use terms::sequence::{Id, Indices};

use super::{Catalog, File, Subject};
use crate::definition::Head;

/// A file of the subject's own terms. It may be replaced only by one that has them all.
pub struct Protected {
    file: File,
    indices: Indices,
}

impl Catalog {
    /// Refuses a file that no b-file of the subject may replace.
    pub fn protect(&self, path: &Path, subject: &Subject) -> Result<Option<Protected>> {
        let file = File::Disk(path.into());
        if subject.unchanged.as_ref().is_some_and(|head| self.is_file_of(head, &file)) {
            let message = format!("{file} is the name of a b-file of the sequence without --set");
            return Err(Error::new(message).with_help("write to another file"));
        }
        if !path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Ok(None);
        }
        let refuse = |what: &str| {
            Err(Error::new(format!("{file} is {what}; this b-file must not replace it"))
                .with_help("write to another file, or remove that one first"))
        };
        if file.is_definition() {
            return refuse("a definition");
        }
        if file.short_text().is_some_and(|text| is_entry(&text)) {
            return refuse("an entry");
        }
        if subject.inputs.iter().any(|input| input.subject.file.is_same(&file)) {
            return refuse("read by the definition");
        }
        if file.is_same(&subject.file) || self.is_witness(&subject.head, &file) {
            let existing = self.load_file(file.clone(), Some(subject.sequence.shape().offset))?;
            return Ok(Some(Protected {
                file,
                indices: subject.align(existing.sequence)?.indices(),
            }));
        }
        let named_for = Id::of_bfile(&file.name());
        if let Some((theirs, _)) = named_for.zip(subject.head.id).filter(|(a, b)| a != b) {
            return refuse(&format!("the b-file of {theirs}"));
        }
        let real = |path: &Path| path.canonicalize().ok();
        let is_in = |folder| real(path).zip(real(folder)).is_some_and(|(p, f)| p.starts_with(f));
        let is_published = named_for.is_some() || self.find_definition(&file.stem())?.is_some();
        if is_published && self.data.iter().any(|folder| is_in(folder)) {
            return refuse("a witness of another sequence");
        }
        Ok(None)
    }

    /// Whether the file has, or by its name would be taken to have, the terms of this sequence.
    fn is_file_of(&self, head: &Head, file: &File) -> bool {
        let name = file.name();
        head.id.is_some() && Id::of_bfile(&name) == head.id
            || head.aliases.iter().any(|alias| name.eq_ignore_ascii_case(&format!("{alias}.txt")))
            || self.is_witness(head, file)
    }
}

impl Protected {
    pub fn check_covered_by(&self, new: &Indices) -> Result<()> {
        if new.contains(self.indices.start()) && new.contains(self.indices.end()) {
            return Ok(());
        }
        let (file, first, last) = (&self.file, self.indices.start(), self.indices.end());
        Err(Error::new(format!(
            "{file} has the terms n = {first}..{last}; replacing it would lose some"
        ))
        .with_help("ask for at least those terms, or write to another file"))
    }
}
