//! The PROG field.

use engine::export;
use terms::format::entry::Tag;

use super::Submission;
use crate::jobs::show::Language;

impl Submission<'_> {
    /// One in each language that is asked for, and that the entry has none in.
    pub(super) fn programs(&self, warnings: &mut Vec<String>) -> Vec<String> {
        let mut lines = Vec::new();
        for language in [Language::Pari, Language::Python] {
            let (label, comment, export): (_, _, fn(_, _) -> _) = match language {
                Language::Pari => ("(PARI)", " \\\\ ", export::pari),
                Language::Python => ("(Python)", " # ", export::python),
            };
            if !self.languages.contains(&language) || !self.lacks(Tag::Program, label) {
                continue;
            }
            match export(&*self.subject.sequence, None) {
                Ok(program) => {
                    let text = format!("{label}\n{program}{}", self.signed(comment));
                    lines.extend(text.lines().map(str::to_owned));
                }
                Err(_) if !self.subject.is_defined() => {
                    warnings.push("add the program that gave these terms to PROG".into());
                    break;
                }
                Err(error) => warnings.push(format!("{}; write one for PROG", error.message())),
            }
        }
        lines
    }
}
