//! Joins the shards of a run into one b-file, which is checked and written as any other.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arith::error::{Error, Result};
use terms::format::checkpoint::Label;
use terms::format::read::Kind;
use terms::sequence::Id;
use terms::text::{counted, one_line, quoted};

use super::{Destination, Order, Report, Unfinished};
use crate::catalog::{File, Origin, Subject};
use crate::definition::Head;
use crate::jobs::Workbench;
use crate::run::{Extent, Merged};

pub struct MergeRequest {
    /// All the shards, in any order.
    pub shards: Vec<PathBuf>,
    /// If it has no comments, those of the shards are kept.
    pub destination: Destination,
}

impl Workbench<'_> {
    pub fn merge(&self, request: MergeRequest) -> Result<Report, Unfinished> {
        let MergeRequest { shards, destination } = request;
        let Destination { path, stream, comments, check } = destination;
        let merged = Arc::new(Merged::of(&shards, self.context())?);
        path.iter().try_for_each(|path| refuse_shard(path, &shards))?;
        let label = merged.label();
        self.catalog.name_log.add(merged.names.clone());
        self.note(format!(
            "{} of {}, with {}",
            counted(shards.len() as u64, "shard"),
            one_line(&label.sequence),
            one_line(merged.extent())
        ));
        if !merged.has_one_reading() {
            self.warn("the shards come from different versions of seqgen, which may have read the definition differently; `seqgen diff` compares the result with it");
        }
        let (subject, check) = match self.definition_of_shards(&label) {
            Some(subject) => (Subject { sequence: merged.clone(), ..subject }, check),
            None => {
                if check && label.sequence != "formula" {
                    self.warn(format!(
                        "the definition {} is not at hand as it was, so neither are its witnesses",
                        quoted(&label.sequence)
                    ));
                }
                let head = Head { id: Id::parse(&label.sequence), ..Head::default() };
                let file = File::Formula("the shards".into());
                (Subject::new(head, merged.clone(), file, Origin::File(Kind::Columns)), false)
            }
        };
        let extent =
            Extent { from: Some(label.first), max_value: merged.bound(), ..Extent::default() };
        let order = Order {
            bench: *self,
            subject: &subject,
            extent: &extent.whole(&*merged),
            comments: if comments.is_empty() { merged.comments().to_vec() } else { comments },
            check,
            share: None,
            is_resumed: false,
        };
        order.run(path, stream, || Ok(label))
    }

    /// `None` if the name in the label leads to no definition, or to one that has changed.
    fn definition_of_shards(&self, label: &Label) -> Option<Subject> {
        let subject = self.catalog.load(Path::new(&label.sequence), None).ok()?;
        if !subject.fingerprint(self.settings()).ok()?.matches(&label.fingerprint) {
            return None;
        }
        subject.renumbered(label.offset).ok()
    }
}

fn refuse_shard(output: &Path, shards: &[PathBuf]) -> Result<()> {
    let file = File::Disk(output.into());
    if shards.iter().any(|shard| File::Disk(shard.clone()).is_same(&file)) {
        return Err(Error::new(format!("{} is one of the shards", output.display())));
    }
    Ok(())
}
