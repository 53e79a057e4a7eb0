//! The link to the b-file, and that to the index of recurrences.

use arith::num::Int;
use terms::format::entry::{Tag, escape_html};
use terms::sequence::{Layout, Length, Sequence};
use terms::text::counted;

use super::Submission;
use super::novelty::Earlier;

impl Submission<'_> {
    pub(super) fn links(&self, warnings: &mut Vec<String>) -> Vec<String> {
        let bfile = self.novelty.is_wanted.then(|| self.bfile_link(warnings));
        let signature =
            self.lacks(Tag::Link, "/index/Rec#order").then(|| self.prover()?.signature());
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
        match &self.novelty.earlier {
            Some(Earlier { link: Some(old), count }) if !old.author.is_empty() => {
                if old.author != escape_html(self.author()) {
                    let terms = count.map_or("earlier terms".into(), |count| {
                        format!("first {}", counted(count, "term"))
                    });
                    link += &format!(" ({terms} from {})", old.author);
                }
                // Those whom the old link credits stay credited.
                if !old.remark.is_empty() && !old.remark.contains("complete sequence") {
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
