//! The form of a submission, as text.

use crate::form::Field;
use crate::jobs::submit::Report;

impl Report {
    /// "100 computed: 80 checked, 20 new".
    pub fn summary(&self) -> String {
        let Self { checked, new, .. } = self;
        let verb = if self.is_computed { "computed" } else { "read" };
        format!("{} {verb}: {checked} checked, {new} new", checked + new)
    }

    /// Each field under its heading.
    pub fn text(&self) -> String {
        if self.fields.is_empty() {
            return "nothing changes, so there is nothing to submit".into();
        }
        let text = |Field { heading, lines }: &Field| format!("{heading}\n{}", lines.join("\n"));
        Vec::from_iter(self.fields.iter().map(text)).join("\n\n")
    }
}
