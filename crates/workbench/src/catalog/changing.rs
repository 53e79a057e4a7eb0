//! A sequence with other values for its parameters. It is another sequence, and has no witnesses.

use arith::error::Result;
use engine::family::{is_used_in, with_values};
use engine::fields::Document;

use super::{Catalog, File, Origin, Subject};
use crate::definition::{Assignment, Definition, Head};

impl Catalog {
    /// Takes those of the assignments that the subject has a name for.
    pub fn change(&self, subject: Subject, assignments: &[Assignment]) -> Result<Subject> {
        let (names, file) = (subject.settable_names()?, &subject.file);
        let taken = assignments.iter().filter(|assignment| names.contains(&assignment.name));
        let assignments = Vec::from_iter(taken.cloned());
        let Some(mut document) = subject.document() else { return Ok(subject) };
        let mut is_changed = false;
        for assignment in &assignments {
            if let Some(changed) = assignment.change(&document)? {
                (document, is_changed) = (changed, true);
            }
        }
        if !is_changed {
            return Ok(Subject { assignments, ..subject });
        }
        let changed = self.define(file, document.text(), None, |resolver| {
            let definition = Definition::read(&document, &file.stem(), resolver, None)?;
            Ok(Definition { head: Head::default(), known: None, ..definition })
        });
        let blame = |error| assignments.iter().rfold(error, |error, it| it.blame(error));
        let changed = changed.map_err(blame)?;
        Ok(Subject { assignments, unchanged: Some(subject.head), ..changed })
    }

    /// A statement that came with no file, with those of the assignments that it uses.
    pub fn load_formula_with(
        &self,
        text: &str,
        label: &str,
        offset: Option<i64>,
        all: &[Assignment],
    ) -> Result<Subject> {
        let (mut assignments, mut parameters) = (Vec::new(), Vec::new());
        for assignment in all.iter().filter(|assignment| is_used_in(text, &assignment.name)) {
            parameters.push(assignment.as_parameter()?);
            assignments.push(assignment.clone());
        }
        let subject = self.load_formula(&with_values(text, &parameters)?, label, offset)?;
        Ok(Subject { assignments, ..subject })
    }
}

impl Subject {
    /// What `--set` can change in its definition.
    pub fn settable_names(&self) -> Result<Vec<String>> {
        self.document().as_ref().map_or(Ok(Vec::new()), Assignment::names_in)
    }

    fn document(&self) -> Option<Document> {
        match (&self.origin, &self.file) {
            (_, File::Formula(_)) | (Origin::File(_) | Origin::Published(_), _) => None,
            (Origin::Definition { text, .. }, file) => {
                Some(Document::new(file.to_string(), text.clone()))
            }
        }
    }
}
