//! Where a finite sequence ends. The keyword `full` is about an entry and its b-file together, so
//! neither file tells by itself.

use terms::format::read::{Kind, TermsFile};
use terms::sequence::{Id, Length, Sequence};

use super::{Catalog, File};

impl Catalog {
    /// An entry is not complete if a longer b-file is at hand, in a data folder or beside it.
    pub(super) fn settle_end_of_entry(&self, file: &File, read: &mut TermsFile) {
        let (Some(id), Length::Complete(count)) = (read.id, read.terms.length()) else { return };
        let beside = match file {
            File::Disk(_) => Some(file.folder().join(id.bfile_name())),
            _ => None,
        };
        let beside = beside.filter(|path| path.is_file()).map(File::Disk);
        let is_longer = |bfile: File| {
            self.read_terms(&bfile, None, true).is_ok_and(|it| it.terms.count() > count)
        };
        if self.bfile_of(id).into_iter().chain(beside).any(is_longer) {
            read.terms = read.terms.clone().incomplete();
            read.entry.iter_mut().for_each(|entry| entry.terms = read.terms.clone());
        }
    }

    /// A b-file is complete if it is the one that a `full` entry leaves its further terms to.
    pub(super) fn settle_end_of_bfile(&self, id: Id, read: &mut TermsFile) {
        let count = read.terms.count();
        let is_complete = read.kind == Kind::Columns
            && self.first_entry(id).is_some_and(|entry| {
                entry.terms.shape().offset == read.terms.shape().offset
                    && count > entry.terms.count()
                    && entry.ends_after(count)
            });
        if is_complete {
            read.terms = read.terms.clone().complete();
        }
    }
}
