//! The faults of a b-file, in words.

use terms::text::counted;

use crate::jobs::lint::{Fault, Kind, Report};

/// A fault on no more lines in a row than this is listed for each.
const LISTED_SINGLY: u64 = 5;

impl Report {
    pub fn lines(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for Fault { lines, kind, message } in &self.faults {
            let (first, last) = (*lines.start(), *lines.end());
            let label = match kind {
                Kind::Error => "error",
                Kind::Fixed => "fixed",
                Kind::Advice => "advice",
            };
            if last - first < LISTED_SINGLY {
                faults
                    .extend(lines.clone().map(|at| (at, format!("line {at}: {label}: {message}"))));
            } else {
                faults.push((first, format!("line {first} to line {last}: {label}: {message}")));
            }
        }
        faults.sort_by_key(|(line, _)| *line);
        let unlisted =
            (self.unlisted > 0).then(|| format!("{} more are not listed", self.unlisted));
        faults.into_iter().map(|(_, text)| text).chain(unlisted).chain([self.summary()]).collect()
    }

    fn summary(&self) -> String {
        let Self { terms, errors, repairable, fixed, .. } = *self;
        let verdict = match (fixed, errors, repairable) {
            (0, 0, _) => "no errors".into(),
            (0, _, 0) => counted(errors, "error"),
            (0, ..) => format!("{}, of which --fix repairs {repairable}", counted(errors, "error")),
            _ => format!("{fixed} fixed, {} left", counted(errors, "error")),
        };
        format!("{}, {verdict}", counted(terms, "term"))
    }
}
