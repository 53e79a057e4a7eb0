//! Guesses in words. A line that is no statement starts with `#`.

use terms::text::counted;

use crate::guess::{Column, Guess};
use crate::jobs::guess::Report;

impl Report {
    /// What was searched in vain; nothing if a guess fits.
    pub fn lines_on_no_fit(&self) -> Vec<String> {
        if !self.findings.guesses.is_empty() {
            return Vec::new();
        }
        let count = counted(self.terms, "term");
        let heading = format!("no guess fits the {count} with some to spare. Searched:");
        let bounds = self.findings.searched.iter().map(|bounds| format!("  {bounds}"));
        [heading].into_iter().chain(bounds).collect()
    }

    pub fn lines(&self) -> Vec<String> {
        let (mut lines, count, offset) = (Vec::new(), counted(self.terms, "term"), self.offset);
        for Guess { kind, statements, spare } in &self.findings.guesses {
            let spare = counted(*spare as u64, "spare term");
            lines.push(format!(
                "# {kind}; fits all {count} from offset {offset}, confirmed by {spare}"
            ));
            for statement in statements {
                lines.push(format!("Conjecture: {statement}"));
                if self.proved.contains(statement) {
                    lines.push("# proved from the definition".into());
                }
            }
        }
        for Column { k, offset, guess } in &self.findings.columns {
            let spare = counted(guess.spare as u64, "spare term");
            lines.extend(guess.statements.iter().map(|statement| {
                format!("# column {k} from offset {offset}, conjectured with {spare}: {statement}")
            }));
        }
        lines
    }
}
