//! Verdicts and their arguments, in words.

use terms::text::one_line;

use crate::jobs::prove::Report;
use crate::prove::{Decision, Verdict};

impl Report {
    /// A formula that was derived is printed alone, ready to paste.
    pub fn lines(&self, has_claim: bool) -> Vec<String> {
        let mut lines =
            Vec::from_iter(self.reason.iter().map(|why| format!("nothing derived: {why}")));
        for Decision { claim, verdict, .. } in &self.decisions {
            let claim = one_line(claim);
            match verdict {
                Verdict::Proved { .. } if !has_claim => lines.push(claim.to_string()),
                Verdict::Proved { from, argument, .. } => {
                    lines.push(format!("proved from n = {from} on: {claim}"));
                    let start = self
                        .definition
                        .iter()
                        .map(|it| format!("The definition is: {}", one_line(it)));
                    let steps = start.chain(argument.iter().cloned());
                    lines.extend(
                        (1..).zip(steps).map(|(number, step)| format!("{number:>3}. {step}")),
                    );
                }
                Verdict::False { first_failure } => {
                    lines.push(format!("false at n = {first_failure}: {claim}"))
                }
                Verdict::Neither { reason, holds_up_to } => {
                    lines.extend([
                        format!("neither shown nor refuted: {claim}"),
                        format!("  {reason}"),
                    ]);
                    lines.extend(holds_up_to.map(|last| format!("  it holds up to n = {last}")));
                }
            }
        }
        lines
    }
}
