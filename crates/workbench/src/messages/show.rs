//! The description of a sequence, in words.

use terms::text::{counted, one_line};

use super::{abridged, witness};
use crate::jobs::show::{FarTerms, Preview, Report};

impl Report {
    /// Its label, and its name if it has one.
    pub fn title(&self) -> String {
        match &self.name {
            Some(name) => format!("{}: {}", self.sequence, one_line(name)),
            None => self.sequence.clone(),
        }
    }

    /// Each with its heading, which may be repeated.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let Self { layout, offset, .. } = self;
        let length = self.length.map(|count| format!(", finite with {}", counted(count, "term")));
        let mut fields = Vec::from_iter(self.file.clone().map(|file| ("file", file)));
        fields.push(("read as", one_line(&self.reading)));
        fields.extend(self.conventions.iter().map(|text| ("convention", text.clone())));
        fields.push(("shape", format!("{layout}, offset {offset}{}", length.unwrap_or_default())));
        fields.extend(self.generator.map(|method| ("generator", method.into())));
        fields.extend(self.far_terms.as_ref().map(|way| match way {
            FarTerms::Directly => ("far terms", "reached directly".into()),
            FarTerms::InOrder(reason) => ("far terms", format!("reached in order: {reason}")),
        }));
        fields.extend(self.witnesses.iter().map(|it| ("witness", witness(it.role, &it.place))));
        fields.extend(self.witnesses.is_empty().then(|| ("witness", "none".into())));
        fields
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.title(), String::new()];
        if let Some(text) = &self.definition {
            let indented = |line| format!("    {}", one_line(line)).trim_end().to_owned();
            lines.extend(text.trim().lines().map(indented).chain([String::new()]));
        }
        lines.extend(self.fields().iter().map(|(heading, text)| field(heading, text)));
        lines
    }
}

impl Preview {
    /// "1, 1, 2, ...".
    pub fn text(&self) -> String {
        let terms = Vec::from_iter(self.terms.iter().map(abridged)).join(", ");
        terms + if self.has_more { ", ..." } else { "" }
    }

    /// It follows the lines of the report.
    pub fn line(&self) -> String {
        field("terms", &self.text())
    }
}

fn field(heading: &str, text: &str) -> String {
    format!("{heading:<11}{text}")
}
