//! Two sequences against each other.

use arith::error::{Error, Result};
use terms::compare::{Pair, Side};
use terms::format::read::Kind;
use terms::sequence::{Indices, Length};

use super::finding::{Finding, Parties};
use super::{Audit, Verdict};
use crate::catalog::{Origin, Subject};
use crate::jobs::Workbench;
use crate::run::Extent;

impl Workbench<'_> {
    pub(super) fn compare_pair(
        &self,
        left: &Subject,
        right: &Subject,
        extent: Extent,
        is_offset_given: bool,
    ) -> Result<Audit> {
        if left.file.is_same(&right.file) {
            self.warn(format!("both sides come from {}, so this checks nothing", left.file));
        }
        let has_rows = |subject: &Subject| subject.sequence.shape().has_rows();
        let shaped = if has_rows(right) && !has_rows(left) { right } else { left };
        let indices = self.indices_of_pair([left, right], shaped, extent)?;
        let (last, settings) = (*indices.end(), self.settings());
        let comparison = Pair {
            left: &*left.sequence,
            right: &*right.sequence,
            indices,
            settings: settings.clone(),
        }
        .compare()?;
        if comparison.compared == 0 && !comparison.differs() {
            let cause = format!("{} and {} have no index in common", left.label(), right.label());
            return Err(Error::new(format!("nothing to compare: {cause}")));
        }

        let sides = [(left, right), (right, left)].into_iter();
        let (verdict, hints) = if comparison.differs() {
            let hints = sides.filter_map(|(one, other)| other_offset(one, other));
            (Verdict::Differs, hints.filter(|_| !is_offset_given).collect())
        } else {
            (Verdict::Agrees, sides.filter_map(|(one, other)| shorter(one, other, last)).collect())
        };
        let suspect =
            if right.is_defined() && !left.is_defined() { Side::Left } else { Side::Right };
        let parties = Parties { left: left.label(), right: right.label(), suspect };
        let finding = Finding::new(right.label(), comparison, shaped.sequence.shape(), parties);
        let comparisons = vec![Finding { hints, ..finding }];
        Ok(Audit { comparisons, ..Audit::new(left.label(), verdict) })
    }

    /// The extent counts from the first index that both have, and in the rows of `shaped`.
    fn indices_of_pair(
        &self,
        pair @ [left, right]: [&Subject; 2],
        shaped: &Subject,
        mut extent: Extent,
    ) -> Result<Indices> {
        shaped.check_rows(&extent)?;
        let is_unbounded =
            |side: &Subject| matches!(side.sequence.length(), Length::Endless | Length::MayEnd);
        let is_start_given = extent.from.is_some();
        extent.from.get_or_insert(left.sequence.shape().offset.max(right.sequence.shape().offset));
        if !extent.has_end() && pair.into_iter().all(is_unbounded) {
            extent = extent.usual_bfile(&*shaped.sequence).while_quick();
        }
        let indices = self.indices_to_compare(&*shaped.sequence, extent, &[&*right.sequence])?;
        // Earlier terms may still show that the indices are shifted.
        Ok(if is_start_given { indices } else { i64::MIN..=*indices.end() })
    }
}

/// Says that `one` ends before `last`, and before the terms that `other` lists.
fn shorter(one: &Subject, other: &Subject, last: i64) -> Option<String> {
    let end = *one.sequence.indices().end();
    (end < last.min(*other.sequence.indices().end()) && other.sequence.length() != Length::Endless)
        .then(|| format!("{} is shorter: it ends at n = {end}", one.label()))
}

/// A plain list starts at 1 by default, which may not be what the user meant.
fn other_offset(list: &Subject, other: &Subject) -> Option<String> {
    let offset = other.sequence.shape().offset;
    (matches!(list.origin, Origin::File(Kind::List)) && offset != 1)
        .then(|| format!("--offset {offset} would start the list where {} starts", other.label()))
}
