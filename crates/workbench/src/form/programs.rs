//! The PROG field.

use arith::error::Result;
use engine::export;
use engine::family::Defined;
use serde::Deserialize;
use terms::format::entry::Tag;

use super::Submission;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Pari,
    Python,
}

impl Language {
    pub(crate) fn program(self, sequence: &dyn Defined, title: Option<&str>) -> Result<String> {
        match self {
            Self::Pari => export::pari(sequence, title),
            Self::Python => export::python(sequence, title),
        }
    }
}

impl Submission<'_> {
    /// One in each language that is asked for, and that the entry has none in.
    pub(super) fn programs(&self, warnings: &mut Vec<String>) -> Vec<String> {
        let mut lines = Vec::new();
        for language in [Language::Pari, Language::Python] {
            let (label, comment) = match language {
                Language::Pari => ("(PARI)", " \\\\ "),
                Language::Python => ("(Python)", " # "),
            };
            if !self.languages.contains(&language) || !self.lacks(Tag::Program, label) {
                continue;
            }
            match language.program(&*self.subject.sequence, None) {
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
