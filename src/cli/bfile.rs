//! `seqgen bfile`

use std::sync::Arc;

use arith::error::{Error, Result};
use clap::Args;
use engine::family::as_formula;
use terms::format::checkpoint::{Label, Share};
use terms::sequence::{Shard, Split};
use workbench::catalog::{Catalog, Subject};
use workbench::run::Extent;

use super::arguments::{Renumbering, Selection};
use super::writing::{Destination, Order};
use super::{Status, watch};

/// Write a b-file, checking it against published terms; by default 10000 terms
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen bfile A102849 --terms 10000\n  seqgen bfile pascal --rows 141 -o .\n  seqgen bfile A000043 --terms 30 -o b000043.txt --time-limit 8h --resume\n  seqgen bfile A000043 --max-value 20000 --shard 1/4 -o 1.shard"
)]
pub struct Bfile {
    #[command(flatten)]
    destination: Destination,
    /// Go on from FILE.partial, or extend the b-file FILE
    #[arg(long, requires = "output")]
    resume: bool,
    /// Compute only share I of N, for `seqgen merge`
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    selection: Selection,
}

impl Bfile {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let mut subject = self.selection.load(catalog)?;
        let share = self.shard.map(|shard| self.share(&mut subject, shard)).transpose()?;
        let subject = self.renumbering.apply(subject)?;
        let sequence = &*subject.sequence;
        // Shards have to end at the same place.
        let extent =
            self.selection.extent.or(&subject, |extent| match (watch::time_left(), share) {
                (Some(_), None) => extent.whole(sequence),
                _ => extent.usual_bfile(sequence),
            });
        let label = || {
            let name = self.selection.name.as_ref().map(|name| name.to_string_lossy().into());
            Ok(Label {
                sequence: name.unwrap_or_else(|| subject.label()),
                fingerprint: subject.fingerprint()?,
                offset: sequence.shape().offset,
                first: *extent.indices(&sequence.shape())?.start(),
                share,
            })
        };
        let (destination, is_resumed) = (&self.destination, self.resume);
        Order { catalog, subject: &subject, extent: &extent, destination, share, is_resumed }
            .run(label)
    }

    /// Refuses what cannot be split.
    fn share(&self, subject: &mut Subject, shard: Shard) -> Result<Share> {
        let refuse =
            |reason: &str| Error::new(format!("{} cannot be split: {reason}", subject.label()));
        let split = subject.sequence.split();
        split.obstacle().map_or(Ok(()), |reason| Err(refuse(reason)))?;
        let formula =
            as_formula(&*subject.sequence).ok_or_else(|| refuse("its terms are only copied"))?;
        let is_of_candidates = split == Split::ByCandidate;
        let given = self.selection.extent.given();
        let has_other_end =
            Extent { max_value: None, ..given.clone() }.has_end() || given.from.is_some();
        if is_of_candidates && (given.max_value.is_none() || has_other_end) {
            return Err(refuse("a shard of a search does not know the indices of its terms")
                .with_help("bound the search with --max-value, and with nothing else"));
        }
        subject.sequence = Arc::new(formula);
        Ok(Share { shard, is_of_candidates })
    }
}
