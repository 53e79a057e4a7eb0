//! Loads a subject, and the sequences that its definition refers to.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use arith::context::Context;
use arith::error::{Error, Quotation, Result};
use engine::family::{Defined, Formula, Resolver};
use engine::fields::Document;
use engine::notation::with_stack;
use terms::format::entry::Entry;
use terms::format::read::TermsFile;
use terms::sequence::Id;

use super::file::{Folder, MISNAMED};
use super::names::is_pasted;
use super::subject::Input;
use super::{Catalog, File, Origin, Subject};
use crate::definition::{self, Definition, Head};

/// How many definitions may stand on one another.
const MAX_DEPTH: usize = 200;

/// Each reference loads and computes its sequence anew, so their number can double with each level.
const MAX_REFERENCES: usize = 1000;

/// A definition that is being loaded, and the chain of those that asked for it.
#[derive(Clone)]
pub(super) struct Loading<'a> {
    catalog: &'a Catalog,
    file: &'a File,
    asked_by: Option<&'a Loading<'a>>,
    /// A check may refer to its own sequence, or to one that does; that is no cycle.
    is_checking: bool,
    notes: &'a RefCell<Vec<String>>,
    inputs: &'a RefCell<Vec<Input>>,
}

impl Resolver for Loading<'_> {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        let bare = name.strip_prefix('@').unwrap_or(name);
        let path = self.file.folder().join(bare);
        let mut subject = self.catalog.load_named(bare, &path, None, Some(self))?.whole()?;
        if matches!(subject.origin, Origin::Published(_)) {
            self.catalog.require_agreement(&subject)?;
        }
        let remarks = subject.remarks.conventions.iter().chain(&subject.remarks.warnings);
        let mut notes = self.notes.borrow_mut();
        for note in
            remarks.map(|remark| format!("in {name}, {remark}")).chain(subject.notes.clone())
        {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        let (sequence, mut inputs) = (subject.sequence.clone(), self.inputs.borrow_mut());
        let further = std::mem::take(&mut subject.inputs).into_iter();
        inputs.extend(further.map(|input| Input { is_for_check: self.is_checking, ..input }));
        inputs.push(Input { name: name.into(), subject, is_for_check: self.is_checking });
        if inputs.len() > MAX_REFERENCES {
            return Err(Error::limit(format!(
                "a definition may lead to at most {MAX_REFERENCES} references, counting repeats"
            )));
        }
        Ok(sequence)
    }

    fn context(&self) -> Context {
        self.catalog.settings.context().clone()
    }
}

impl Resolver for Catalog {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        self.as_outsider(|asker| asker.resolve(name))
    }

    fn context(&self) -> Context {
        self.settings.context().clone()
    }
}

impl Catalog {
    /// Loads an A-number, an alias or a path. `offset` is for a plain list.
    pub fn load(&self, name: &Path, offset: Option<i64>) -> Result<Subject> {
        self.load_named(&name.to_string_lossy(), name, offset, None)?.whole()
    }

    /// As `load`, and `-` is standard input. The caller has to look at the subject's `gap`.
    pub fn load_up_to_gap(&self, name: &Path, offset: Option<i64>) -> Result<Subject> {
        match name.to_string_lossy() {
            text if text == "-" => self.load_from(File::StandardInput, offset, None),
            text => self.load_named(&text, name, offset, None),
        }
    }

    pub fn load_file(&self, file: File, offset: Option<i64>) -> Result<Subject> {
        self.load_from(file, offset, None)?.whole()
    }

    /// As a reference loads it: without its `checks`, and without looking for its rows.
    pub(super) fn load_unchecked(&self, file: File) -> Result<Subject> {
        self.as_outsider(|asker| self.load_from(file, None, Some(asker)))?.whole()
    }

    /// Gives `ask` a resolver that belongs to no definition, for references from outside the catalog.
    fn as_outsider<T>(&self, ask: impl FnOnce(&Loading<'_>) -> T) -> T {
        let (file, (notes, inputs)) = (&File::held("", ""), Default::default());
        ask(&Loading {
            catalog: self,
            file,
            asked_by: None,
            is_checking: true,
            notes: &notes,
            inputs: &inputs,
        })
    }

    /// The published terms of an A-number, whether or not it has a definition; or else a file.
    pub fn load_entry(&self, id: Option<Id>, path: &Path) -> Result<Subject> {
        let Some(id) = id else {
            return self.load_terms(File::Disk(path.into()), None, true)?.whole();
        };
        self.load_published(id)?.ok_or_else(|| {
            Error::new(format!("there is no entry of {id} at hand")).with_help(format!(
                "`seqgen fetch {id}` downloads it; or put {} in data/",
                id.entry_name()
            ))
        })
    }

    pub fn parse(&self, definition: &str) -> Result<Subject> {
        self.load_file(File::held("definition.toml", definition), None)
    }

    fn load_named(
        &self,
        name: &str,
        path: &Path,
        offset: Option<i64>,
        asked_by: Option<&Loading<'_>>,
    ) -> Result<Subject> {
        if let Some(file) = self.find_definition(name)? {
            return self.load_from(file, offset, asked_by);
        }
        if !name.is_empty() && path.symlink_metadata().is_ok() {
            return self.load_from(File::Disk(path.into()), offset, asked_by);
        }
        if let Some(file) =
            Folder::Held(&self.held).file(name).or_else(|| self.terms_of_alias(name))
        {
            return self.load_from(file, offset, asked_by);
        }
        if is_pasted(name) {
            return self.load_from(File::of_pasted_terms(name), offset, asked_by);
        }
        let published = Id::parse(name).map(|id| self.load_published(id)).transpose()?;
        published.flatten().ok_or_else(|| self.unknown(name, path))
    }

    fn load_from(
        &self,
        file: File,
        offset: Option<i64>,
        asked_by: Option<&Loading<'_>>,
    ) -> Result<Subject> {
        if !file.is_definition() {
            return self.load_terms(file, offset, asked_by.is_none());
        }
        check_chain(&file, asked_by)?;
        let document = read_document(&file)?;
        self.define(&file, document.text(), asked_by, |resolver| {
            let for_checks = Loading { is_checking: true, ..resolver.clone() };
            Definition::read(
                &document,
                &file.stem(),
                resolver,
                asked_by.is_none().then_some(&for_checks),
            )
        })
    }

    /// Loads a statement that came with no file; `label` is what to call it.
    pub fn load_formula(&self, text: &str, label: &str, offset: Option<i64>) -> Result<Subject> {
        let quotation = Quotation::of(label, text);
        self.define(&File::Formula(label.into()), text, None, |resolver| {
            Formula::read(text, quotation, offset, resolver).map(Definition::of_formula)
        })
    }

    pub(super) fn define(
        &self,
        file: &File,
        text: &str,
        asked_by: Option<&Loading<'_>>,
        read: impl FnOnce(&Loading<'_>) -> Result<Definition>,
    ) -> Result<Subject> {
        let (notes, inputs) = Default::default();
        let resolver = Loading {
            catalog: self,
            file,
            asked_by,
            is_checking: false,
            notes: &notes,
            inputs: &inputs,
        };
        let Definition { head, sequence, known, checks, style, remarks } =
            with_stack(|| read(&resolver))?;
        let origin = Origin::Definition { text: text.to_owned(), known, checks, style };
        let (notes, inputs) = (notes.take(), inputs.take());
        Ok(Subject { notes, remarks, inputs, ..Subject::new(head, sequence, file.clone(), origin) })
    }

    /// `find_rows` takes the shape from the definition or entry of the file's A-number. A reference
    /// must not do that, since that definition might be the one that is being loaded.
    fn load_terms(&self, file: File, offset: Option<i64>, find_rows: bool) -> Result<Subject> {
        let named_for = Id::of_bfile(&file.name());
        let mut read =
            self.read_up_to_gap(&file, offset, named_for.is_some()).map_err(|error| {
                if file.name().ends_with(MISNAMED) {
                    Error::new(error.message()).with_help(file.renaming())
                } else {
                    error
                }
            })?;
        self.settle_end_of_entry(&file, &mut read);
        let TermsFile { mut terms, kind, id, entry, notes, gap } = read;
        let id = id.or(named_for).or_else(|| Id::parse(&file.stem()));
        if let Some(shape) = id.filter(|_| find_rows).and_then(|id| self.published_shape(id)) {
            terms = terms.shaped_like(shape);
        }
        let name = entry.as_ref().and_then(Entry::name).map(str::to_owned);
        let head = Head { id, name, ..Head::default() };
        Ok(Subject {
            notes,
            entry,
            gap,
            ..Subject::new(head, Arc::new(terms), file, Origin::File(kind))
        })
    }
}

pub(super) fn read_document(file: &File) -> Result<Document> {
    let too_large = || Error::limit("a definition is limited to 1 MiB");
    Ok(Document::new(file.to_string(), file.read(definition::MAX_BYTES, too_large)?))
}

fn check_chain(file: &File, asked_by: Option<&Loading<'_>>) -> Result<()> {
    let chain: Vec<_> = std::iter::successors(asked_by, |loading| loading.asked_by).collect();
    if let Some(start) =
        chain.iter().position(|loading| !loading.is_checking && loading.file.is_same(file))
    {
        let names: Vec<_> = chain[..=start].iter().rev().map(|link| link.file.stem()).collect();
        let cycle = format!("{} -> {}", names.join(" -> "), file.stem());
        return Err(Error::new(format!("the definitions refer to each other in a cycle: {cycle}")));
    }
    if chain.len() > MAX_DEPTH {
        return Err(Error::limit(format!("references may be nested at most {MAX_DEPTH} deep")));
    }
    Ok(())
}
