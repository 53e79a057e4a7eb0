//! Finds the other sources of a sequence's terms: its entry, its b-file, its `known` terms.

use std::path::Path;
use std::sync::Arc;

use arith::error::{Error, Result};
use engine::family::Defined;
use terms::compare::{Pair, Role, Witness};
use terms::format::entry::{Entry, Inactive};
use terms::format::read::{Kind, TermsFile, inactive};
use terms::sequence::{Id, Length, Listed, Sequence, Shape};

use super::continued::Continued;
use super::{Catalog, File, Origin, Subject, irregular_rows};
use crate::definition::Head;

#[derive(Default)]
pub struct Witnesses {
    pub found: Vec<Witness>,
    /// Why those that exist and are not among `found` could not be read.
    pub unreadable: Vec<Error>,
    /// The names of the files that were looked for in vain.
    pub absent: Vec<String>,
    pub notes: Vec<String>,
}

/// An entry, and where it was read.
pub struct EntryFile {
    pub file: File,
    pub entry: Entry,
}

/// A kind of file: its name, and its folder in an oeisdata checkout.
struct Wanted {
    name: String,
    subfolder: Option<String>,
}

impl Head {
    fn numbered(id: Id) -> Self {
        Self { id: Some(id), ..Self::default() }
    }

    /// What its b-file is called.
    pub fn bfile_name(&self) -> Option<String> {
        self.wanted_bfiles().into_iter().next().map(|wanted| wanted.name)
    }

    fn wanted_entries(&self) -> Vec<Wanted> {
        let Some(id) = self.id else { return Vec::new() };
        vec![
            Wanted { name: id.entry_name(), subfolder: Some(format!("seq/{}", id.thousand())) },
            Wanted { name: format!("{id}.json"), subfolder: None },
        ]
    }

    fn wanted_bfiles(&self) -> Vec<Wanted> {
        let Some(id) = self.id else {
            let by_alias = |alias| Wanted { name: format!("{alias}.txt"), subfolder: None };
            return self.aliases.iter().map(by_alias).collect();
        };
        vec![Wanted { name: id.bfile_name(), subfolder: Some(format!("files/{}", id.thousand())) }]
    }

    /// The names that its entry may have, and those of its b-file.
    fn wanted(&self) -> [Vec<Wanted>; 2] {
        [self.wanted_entries(), self.wanted_bfiles()]
    }
}

impl File {
    fn inactive(&self) -> Option<Inactive> {
        inactive(&self.short_text()?, Id::parse(&self.stem()))
    }

    fn is_allocated(&self) -> bool {
        self.inactive() == Some(Inactive::Allocated)
    }

    pub fn witness(&self, role: Role, sequence: Arc<dyn Sequence>) -> Witness {
        Witness { role, name: self.name(), place: self.to_string(), sequence }
    }
}

impl Catalog {
    /// Everything that the subject can be checked against, which is never its own source.
    pub fn witnesses(&self, subject: &Subject) -> Witnesses {
        self.witnesses_given(subject, None)
    }

    /// The same, for a caller that has read the subject's entry already.
    pub fn witnesses_given(&self, subject: &Subject, read: Option<&EntryFile>) -> Witnesses {
        let mut all = Witnesses::default();
        if let (Origin::File(_), Some(id)) = (&subject.origin, subject.head.id) {
            match self.definition_of(id) {
                Ok(definition) => all.found.extend(definition.as_ref().map(Subject::as_witness)),
                Err(error) => all.unreadable.push(error),
            }
        }
        let is_the_entry =
            matches!(subject.origin, Origin::Published(Role::Entry) | Origin::File(Kind::Entry));
        // The b-file of such an entry is no better than the entry.
        let withdrawn = subject.head.id.and_then(|id| self.withdrawn(id));
        if let Some((file, why)) = &withdrawn {
            all.notes.push(format!("{file} is no witness: {why}"));
        }
        let is_bfile = Id::of_bfile(&subject.file.name()).is_some();
        for wanted in subject.head.wanted().into_iter().filter(|_| withdrawn.is_none()) {
            let Some(file) = self.copies(&wanted).next() else {
                all.absent.extend(wanted.into_iter().next().map(|wanted| wanted.name));
                continue;
            };
            if file.is_same(&subject.file) {
                continue;
            }
            if let Some(EntryFile { entry, .. }) = read.filter(|read| read.file.is_same(&file)) {
                all.found.push(file.witness(Role::Entry, Arc::new(entry.terms.clone())));
                continue;
            }
            let offset = subject.sequence.shape().offset;
            match self.read_published(&file, subject.head.id, Some(offset)) {
                Ok((Role::Synthesized, _)) if is_the_entry => {}
                Ok((role, mut read)) => {
                    // The subject may itself be the b-file that has the entry's further terms.
                    if role == Role::Entry && is_bfile {
                        read.terms = read.terms.incomplete();
                    }
                    all.notes.extend(read.notes);
                    all.found.push(file.witness(role, Arc::new(read.terms)));
                }
                Err(_) if file.is_allocated() => {
                    all.notes.push(format!("{file} only reserves the number, and has no terms"))
                }
                Err(error) => all.unreadable.push(error),
            }
        }
        all.notes.extend(self.misnamed_bfiles(subject));
        if let Origin::Definition { known: Some(known), .. } = &subject.origin {
            let (name, place) = ("`known`".into(), format!("in {}", subject.file));
            let sequence = Arc::new(known.clone());
            all.found.push(Witness { role: Role::Known, name, place, sequence });
        }
        if let Origin::Definition { checks, .. } = &subject.origin {
            all.found.extend((1..).zip(checks).map(|(number, check)| Witness {
                role: Role::Check,
                name: format!("check {number}"),
                place: format!("{number} in {}", subject.file),
                sequence: Arc::new(check.clone()),
            }));
        }
        for witness in &mut all.found {
            match subject.align(witness.sequence.clone()) {
                Ok(aligned) => witness.sequence = aligned,
                Err(error) => all.unreadable.push(error),
            }
        }
        all
    }

    /// The first whole entry of the subject, or failing that the first that is cut down.
    pub fn entry(&self, subject: &Subject) -> Result<Option<EntryFile>> {
        let own =
            subject.entry.clone().map(|entry| Ok(EntryFile { file: subject.file.clone(), entry }));
        let wanted = subject.head.wanted_entries();
        let others = self.copies(&wanted).filter(|file| !file.is_allocated()).filter_map(|file| {
            let read = self.read_published(&file, subject.head.id, None);
            read.map(|(_, read)| read.entry.map(|entry| EntryFile { file, entry })).transpose()
        });
        let mut cut_down = None;
        for found in own.into_iter().chain(others) {
            match found? {
                whole if whole.entry.is_whole() => return Ok(Some(whole)),
                other => cut_down = cut_down.or(Some(other)),
            }
        }
        Ok(cut_down)
    }

    /// The first entry of this number that has a name.
    pub fn whole_entry(&self, id: Id) -> Result<Option<Entry>> {
        let wanted = Head::numbered(id).wanted_entries();
        for file in self.copies(&wanted).filter(|file| !file.is_allocated()) {
            let (_, read) = self.read_published(&file, Some(id), None)?;
            if let Some(entry) = read.entry.filter(Entry::is_whole) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// The entry of this number, if it is dead or recycled.
    pub fn withdrawn(&self, id: Id) -> Option<(File, Inactive)> {
        let file = self.copies(&Head::numbered(id).wanted_entries()).next()?;
        file.inactive().filter(|&why| why != Inactive::Allocated).map(|why| (file, why))
    }

    /// Whether a definition or published terms of this number are at hand.
    pub fn has(&self, id: Id) -> bool {
        let is_published = |wanted: &Vec<Wanted>| self.copies(wanted).next().is_some();
        Head::numbered(id).wanted().iter().any(is_published) || self.defines(id)
    }

    pub fn defines(&self, id: Id) -> bool {
        !matches!(self.find_definition(&id.to_string()), Ok(None))
    }

    /// If it can be read, and its number stands for a sequence.
    pub(super) fn first_entry(&self, id: Id) -> Option<Entry> {
        let file = self.copies(&Head::numbered(id).wanted_entries()).next()?;
        self.read_terms(&file, None, false).ok()?.entry.filter(|entry| entry.inactive().is_none())
    }

    pub(super) fn bfile_of(&self, id: Id) -> Option<File> {
        self.copies(&Head::numbered(id).wanted_bfiles()).next()
    }

    /// Says which files look meant as its b-file, but have a name that is not looked for.
    fn misnamed_bfiles(&self, subject: &Subject) -> Vec<String> {
        let Some(id) = subject.head.id else { return Vec::new() };
        let stems = subject.head.aliases.iter().cloned().chain([id.to_string()]);
        let wanted = stems.map(|stem| Wanted { name: format!("{stem}.txt"), subfolder: None });
        (self.copies(&Vec::from_iter(wanted)).filter(|file| !file.is_same(&subject.file)))
            .map(|file| {
                format!("{file} is not compared; as a witness, name it {}", id.bfile_name())
            })
            .collect()
    }

    /// Whether the file at `path` is where published terms of the sequence are looked for.
    pub fn is_witness(&self, head: &Head, path: &File) -> bool {
        head.wanted().iter().any(|wanted| self.copies(wanted).any(|file| file.is_same(path)))
    }

    /// The longer of the entry and the b-file, standing in for a definition.
    pub(super) fn load_published(&self, id: Id) -> Result<Option<Subject>> {
        let mut head = Head::numbered(id);
        let mut longest: Option<(File, Role, TermsFile)> = None;
        for file in head.wanted().iter().filter_map(|wanted| self.copies(wanted).next()) {
            let entry_shape = longest.as_ref().map(|(.., entry)| entry.terms.shape());
            let offset = entry_shape.as_ref().map(|shape| shape.offset);
            let (role, mut read) = self.read_published(&file, Some(id), offset)?;
            head.name = head.name.or(read.entry.as_ref().and_then(Entry::name).map(str::to_owned));
            let shown =
                |entry: &Entry| entry.array_shape().or_else(|| irregular_rows::shape_of(entry));
            let shown = read.entry.as_ref().and_then(shown);
            read.terms = entry_shape.or(shown).into_iter().fold(read.terms, Listed::shaped_like);
            if longest.as_ref().is_none_or(|(.., entry)| read.terms.count() > entry.terms.count()) {
                longest = Some((file, role, read));
            }
        }
        Ok(longest.map(|(file, role, TermsFile { terms, mut notes, .. })| {
            let withdrawn = self.withdrawn(id).filter(|_| role != Role::Entry);
            notes.extend(withdrawn.map(|(entry, why)| format!("{entry}: {why}")));
            notes.push(format!("{id} has no definition; its terms are those of {file}"));
            let sequence: Arc<dyn Defined> = match terms.length() {
                Length::Complete(_) => Arc::new(terms),
                _ => Arc::new(Continued::new(id, terms, file.clone(), self.clone())),
            };
            Subject { notes, ..Subject::new(head, sequence, file, Origin::Published(role)) }
        }))
    }

    /// Refuses published terms that another published source contradicts.
    pub(super) fn require_agreement(&self, subject: &Subject) -> Result<()> {
        for witness in self.witnesses(subject).found {
            let (left, right) = (&*subject.sequence, &*witness.sequence);
            let pair =
                Pair { left, right, indices: i64::MIN..=i64::MAX, settings: self.settings.clone() };
            if pair.compare()?.differs() {
                return Err(Error::new(format!("{} and {} disagree", subject.file, witness.place))
                    .with_help(format!("`seqgen diff {}` shows where", subject.label())));
            }
        }
        Ok(())
    }

    /// The rows of an A-number, which a b-file does not show.
    pub fn published_shape(&self, id: Id) -> Option<Shape> {
        let defined = self.definition_of(id).ok().flatten();
        let published = || Some(self.first_entry(id)?.terms.shape());
        defined.map(|subject| subject.sequence.shape()).or_else(published)
    }

    fn definition_of(&self, id: Id) -> Result<Option<Subject>> {
        self.find_definition(&id.to_string())?.map(|file| self.load_file(file, None)).transpose()
    }

    /// The files with any of these names, in the order of the folders.
    fn copies(&self, wanted: &[Wanted]) -> impl Iterator<Item = File> {
        self.data_folders().flat_map(move |folder| {
            wanted.iter().filter_map(move |Wanted { name, subfolder }| {
                folder.file(name).or_else(|| folder.file(Path::new(subfolder.as_ref()?).join(name)))
            })
        })
    }

    fn read_published(
        &self,
        file: &File,
        id: Option<Id>,
        offset: Option<i64>,
    ) -> Result<(Role, TermsFile)> {
        let mut read = self.read_terms(file, offset, true)?;
        if let Some((theirs, ours)) = read.id.zip(id).filter(|(theirs, ours)| theirs != ours) {
            return Err(Error::new(format!("{file}: it holds the terms of {theirs}, not {ours}")));
        }
        match id {
            Some(id) if read.kind != Kind::Entry => self.settle_end_of_bfile(id, &mut read),
            _ => self.settle_end_of_entry(file, &mut read),
        }
        let role = match read.kind {
            Kind::Entry => Role::Entry,
            Kind::Synthesized => Role::Synthesized,
            Kind::Columns | Kind::List => Role::BFile,
        };
        Ok((role, read))
    }
}
