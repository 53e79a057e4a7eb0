//! The link to the b-file, and that to the index of recurrences.

use super::{Submission, recurrence};
use crate::format::entry::{BFileLink, Tag, escape_html};
use crate::num::Int;
use crate::sequence::{Layout, Length, Sequence, Shape};
use crate::text::counted;

/// The b-file that an entry has now.
pub struct Earlier {
    pub link: Option<BFileLink>,
    /// Its number of terms, if the file or its link tells.
    pub count: Option<u64>,
}

impl Earlier {
    /// `None` if there is no sign of one. `at_hand` is the number of terms of the file itself.
    pub fn of(link: Option<BFileLink>, at_hand: Option<u64>, shape: &Shape) -> Option<Self> {
        let linked = link.as_ref().and_then(|link| {
            let range = link.range.as_ref()?;
            let count = range.end().abs_diff(*range.start()).checked_add(1)?;
            if link.counts_rows {
                shape.layout.row_start(count).ok().filter(|_| shape.has_rows())
            } else {
                Some(count)
            }
        });
        (link.is_some() || at_hand.is_some()).then_some(Self { link, count: at_hand.max(linked) })
    }
}

impl Submission<'_> {
    pub(super) fn links(&self, warnings: &mut Vec<String>) -> Vec<String> {
        let bfile = self.has_bfile.then(|| self.bfile_link(warnings));
        let signature = self
            .lacks(Tag::Link, "/index/Rec#order")
            .then(|| recurrence::proved_signature(&self.formula()?, self.settings));
        let index = signature.flatten().map(|signature| {
            let (order, signature) =
                (signature.len(), Vec::from_iter(signature.iter().map(Int::to_string)).join(","));
            let title = "Index entries for linear recurrences with constant coefficients";
            format!("<a href=\"/index/Rec#order_{order:02}\">{title}</a>, signature ({signature}).")
        });
        bfile.into_iter().chain(index).collect()
    }

    fn bfile_link(&self, warnings: &mut Vec<String>) -> String {
        let address = match self.subject.head.id {
            Some(id) => format!("/{id}/{}", id.bfile_name()),
            None => "/Axxxxxx/bxxxxxx.txt".into(),
        };
        let mut link =
            format!("{}, <a href=\"{address}\">{}</a>", escape_html(self.author()), self.title());
        if matches!(self.terms.length(), Length::Complete(_)) {
            link += " (complete sequence)";
        }
        match &self.earlier {
            Some(Earlier { link: Some(old), count }) if !old.author.is_empty() => {
                if old.author != escape_html(self.author()) {
                    let terms = count.map_or("earlier terms".into(), |count| {
                        format!("first {}", counted(count, "term"))
                    });
                    link += &format!(" ({terms} from {})", old.author);
                }
                // Those whom the old link credits stay credited.
                if old.remark.contains(" from ") || old.remark.contains(" by ") {
                    link += &format!(" {}", old.remark);
                }
            }
            Some(_) => warnings.push(
                "the entry at hand does not say who made its b-file; credit them after the link"
                    .into(),
            ),
            None => {}
        }
        link
    }

    fn title(&self) -> String {
        let (shape, indices) = (self.terms.shape(), self.terms.indices());
        let is_whole =
            shape.has_rows() && shape.last_whole_row(*indices.end()) == Some(*indices.end());
        let rows = shape.layout.locate(self.terms.count() - 1).ok().filter(|_| is_whole);
        let rows = rows.map(|(row, _)| {
            format!("n = {}..{}", shape.corner[0], i128::from(shape.corner[0]) + i128::from(row))
        });
        match (rows, shape.layout) {
            (Some(rows), Layout::Antidiagonals(_)) => format!("Antidiagonals {rows}, flattened"),
            (Some(rows), _) => format!("Rows {rows} of triangle, flattened"),
            (None, _) => format!("Table of n, a(n) for n = {}..{}", indices.start(), indices.end()),
        }
    }
}
