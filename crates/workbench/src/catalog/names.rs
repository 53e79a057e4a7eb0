//! From what a user calls a sequence to the file that gives it.

use std::path::Path;

use arith::error::{Error, Result};
use terms::sequence::Id;
use terms::text::{nearest, quoted};

use super::file::{Folder, MISNAMED};
use super::loading::read_document;
use super::{Catalog, File};
use crate::definition::{Head, is_alias};

impl Catalog {
    /// The definition with this A-number or alias.
    pub(super) fn find_definition(&self, name: &str) -> Result<Option<File>> {
        if name.contains(['/', '\\', '.']) || name.is_empty() {
            return Ok(None);
        }
        let folders: Vec<_> = self.sequence_folders().collect();
        for (rank, folder) in folders.iter().enumerate() {
            let Some(file) = find_in(*folder, name)? else { continue };
            // An alias leads to the user's version of that A-number, even if it lacks the alias.
            if rank > 0
                && Id::parse(name).is_none()
                && let Some(id) = id_of(&file)
            {
                return self.find_definition(&id.to_string());
            }
            return Ok(Some(file));
        }
        Ok(None)
    }

    /// Whether the text stands for a sequence as a SEQ does, and so is no statement.
    pub fn is_name(&self, text: &str) -> bool {
        Id::parse(text).is_some()
            || is_pasted(text)
            || Folder::Held(&self.held).file(text).is_some()
            || is_alias(text) && !matches!(self.find_definition(text), Ok(None))
    }

    /// The file that would be the witness of a definition with this alias.
    pub(super) fn terms_of_alias(&self, name: &str) -> Option<File> {
        let mut folders = self.data_folders().filter(|_| is_alias(name));
        folders.find_map(|folder| folder.file(format!("{name}.txt")))
    }

    /// Every definition that no earlier folder hides, the numbered ones first.
    pub fn definitions(&self) -> Result<Vec<File>> {
        let mut found: Vec<(String, usize, File)> = Vec::new();
        for (rank, folder) in self.sequence_folders().enumerate() {
            for file in folder.definitions()? {
                let key = match id_of(&file) {
                    Some(id) => id.to_string(),
                    None => file.stem().to_lowercase(),
                };
                found.push((key, rank, file));
            }
        }
        let order = |key: &str| (Id::parse(key).is_none(), key.to_owned());
        found.sort_by_cached_key(|(key, rank, _)| (order(key), *rank));
        found.dedup_by(|later, first| later.0 == first.0 && later.1 != first.1);
        Ok(found.into_iter().map(|(.., file)| file).collect())
    }

    /// Says that there is no such sequence, and what might have been meant.
    pub(super) fn unknown(&self, name: &str, path: &Path) -> Error {
        let given = Some(path.with_added_extension("txt"))
            .filter(|path| name.ends_with(".toml") && path.is_file());
        let in_folder =
            || self.sequence_folders().find_map(|folder| folder.file(format!("{name}{MISNAMED}")));
        if let Some(file) = given.map(File::Disk).or_else(in_folder) {
            return Error::new(format!("there is no definition {}", quoted(name)))
                .with_help(file.renaming());
        }
        if let Some(id) = Id::parse(name) {
            return Error::new(format!("there is no definition of {id}, and no published terms"))
                .with_help(format!(
                    "run `seqgen fetch {id}`, write sequences/{id}.toml, or put {} or {} in data/",
                    id.entry_name(),
                    id.bfile_name()
                ));
        }
        if name.contains(['/', '\\', '.']) {
            return Error::new(format!("there is no file {}", File::Disk(path.into())));
        }
        let mut names = Vec::new();
        for file in self.definitions().unwrap_or_default() {
            names.push(file.stem());
            names.extend(skim(&file).aliases);
        }
        let error = Error::new(format!("there is no sequence or file {}", quoted(name)));
        let before_minus = name.match_indices('-').map(|(at, _)| name.split_at(at));
        if let Some((alias, rest)) =
            { before_minus }.rfind(|(it, _)| names.iter().any(|own| own == it))
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
        {
            return error.with_help(format!(
                "a `-` is part of an alias; to subtract, write @{alias}(n) - {}",
                &rest[1..]
            ));
        }
        if path.with_added_extension("txt").is_file() {
            return error.with_help(format!("move {name}.txt into data/, or name it by its path"));
        }
        match nearest(name, names.iter().map(String::as_str)) {
            Some(near) => error.with_help(format!("did you mean `{near}`?")),
            None => error.with_help("`seqgen list` shows the sequences"),
        }
    }
}

/// Whether it is meant as terms, such as `1,2,5,14`. Reading them finds any mistake.
pub(super) fn is_pasted(name: &str) -> bool {
    let is_of_list = |c: char| c.is_whitespace() || !c.is_alphabetic() && !matches!(c, '/' | '\\');
    name.contains(',')
        && name.contains(|c: char| c.is_ascii_digit())
        && name.chars().all(is_of_list)
}

/// Tries the file of that name, and then parses only the files whose text mentions it.
fn find_in(folder: Folder<'_>, name: &str) -> Result<Option<File>> {
    let id = Id::parse(name).map(|id| id.to_string());
    let stem = id.as_deref().unwrap_or(name);
    if let Some(file) = folder.file(format!("{stem}.toml")) {
        return Ok(Some(file));
    }
    // An A-number may be written with or without its zeros.
    let mention = id.as_deref().map_or(name, |id| id.trim_start_matches(['A', '0'])).to_lowercase();
    let mut claims = folder.definitions()?.into_iter().filter(|file| {
        let named = Id::parse(&file.stem()).map_or_else(|| file.stem(), |id| id.to_string());
        named.eq_ignore_ascii_case(stem)
            || read_document(file).is_ok_and(|document| {
                document.text().to_lowercase().contains(&mention)
                    && Head::skim(&document).answers_to(name)
            })
    });
    match (claims.next(), claims.next()) {
        (Some(first), Some(second)) => {
            Err(Error::new(format!("both {first} and {second} define {}", quoted(stem))))
        }
        (only, _) => Ok(only),
    }
}

fn id_of(file: &File) -> Option<Id> {
    Id::parse(&file.stem()).or_else(|| skim(file).id)
}

fn skim(file: &File) -> Head {
    read_document(file).map(|document| Head::skim(&document)).unwrap_or_default()
}
