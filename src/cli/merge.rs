//! `seqgen merge`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arith::error::{Error, Result};
use clap::Args;
use terms::format::checkpoint::Label;
use terms::format::read::Kind;
use terms::sequence::Id;
use terms::text::{counted, one_line, quoted};
use workbench::catalog::{Catalog, File, Origin, Subject};
use workbench::definition::Head;
use workbench::run::{Extent, Merged};

use super::writing::{Destination, Order};
use super::{Status, console};

/// Join the shards that `bfile --shard` wrote into one b-file
#[derive(Args)]
#[command(after_help = "Example:\n  seqgen merge 1.shard 2.shard 3.shard 4.shard -o b000043.txt")]
pub struct Merge {
    /// All the shards, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

impl Merge {
    pub fn run(mut self, catalog: &Catalog) -> Result<Status> {
        let merged = Arc::new(Merged::of(&self.files, catalog.settings.context())?);
        let is_shard = |output: &&PathBuf| {
            self.files
                .iter()
                .any(|shard| File::Disk(shard.clone()).is_same(&File::Disk(output.into())))
        };
        if let Some(shard) = self.destination.output.as_ref().filter(is_shard) {
            return Err(Error::new(format!("{} is one of the shards", shard.display())));
        }
        let (label, shards) = (merged.label(), counted(self.files.len() as u64, "shard"));
        console::note(format_args!(
            "{shards} of {}, with {}",
            one_line(&label.sequence),
            one_line(merged.extent())
        ));
        if self.destination.comment.is_empty() {
            self.destination.comment = merged.comments().to_vec();
        }
        let subject = match definition(catalog, &label) {
            Some(subject) => Subject { sequence: merged.clone(), ..subject },
            None => {
                if !std::mem::replace(&mut self.destination.no_check, true)
                    && label.sequence != "formula"
                {
                    console::warning(format_args!(
                        "the definition {} is not at hand as it was, so neither are its witnesses",
                        quoted(&label.sequence)
                    ));
                }
                let head = Head { id: Id::parse(&label.sequence), ..Head::default() };
                Subject::new(
                    head,
                    merged.clone(),
                    File::Formula("the shards".into()),
                    Origin::File(Kind::Columns),
                )
            }
        };
        let extent =
            Extent { from: Some(label.first), max_value: merged.bound(), ..Extent::default() }
                .whole(&*merged);
        let destination = &self.destination;
        Order {
            catalog,
            subject: &subject,
            extent: &extent,
            destination,
            share: None,
            is_resumed: false,
        }
        .run(|| Ok(label))
    }
}

/// The one that the shards were made from.
fn definition(catalog: &Catalog, label: &Label) -> Option<Subject> {
    let subject = catalog.load(Path::new(&label.sequence), None).ok()?;
    (subject.fingerprint().ok()? == label.fingerprint)
        .then_some(subject)?
        .renumbered(label.offset)
        .ok()
}
