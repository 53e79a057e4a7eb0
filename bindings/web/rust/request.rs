//! What the page asks for. Numbers come as the text of its boxes, and an empty box gives none.

use std::collections::BTreeMap;

use arith::error::Result;
use arith::num::parse_literal;
use serde::Deserialize;
use terms::sequence::Id;
use workbench::catalog::Subject;
use workbench::jobs::show::Language;
use workbench::jobs::submit::BareShape;
use workbench::jobs::{Sources, Workbench};
use workbench::run::Extent;
use workbench::values;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
pub enum Request {
    View { source: Source },
    Bfile { source: Source, extent: Bounds },
    Submit { source: Source, extent: Bounds, details: Details },
    Guess { source: Source },
    Compare { source: Source, file: String },
    Name { file: String },
    Lint { file: String },
    Repair { file: String },
    Catalog { word: String },
    Vocabulary { word: String },
}

/// A statement, a definition or a SEQ.
#[derive(Deserialize)]
pub struct Source {
    text: String,
    offset: String,
}

/// By the names of the command's flags.
#[derive(Deserialize)]
pub struct Bounds(BTreeMap<String, String>);

#[derive(Deserialize)]
pub struct Details {
    pub author: String,
    pub id: String,
    pub name: String,
    pub shape: Option<BareShape>,
    pub languages: Vec<Language>,
}

pub fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

impl Source {
    pub fn offset(&self) -> Result<Option<i64>> {
        let offset = filled(&self.offset).map(|text| values::index(&parse_literal(text)?));
        offset.transpose().map_err(|error| error.within("offset"))
    }

    pub fn load(&self, bench: Workbench<'_>) -> Result<Subject> {
        self.load_for(bench, None)
    }

    /// For the entry with this number, whose offset is the default.
    pub fn load_for(&self, bench: Workbench<'_>, id: Option<Id>) -> Result<Subject> {
        let sources = Sources { offset: self.offset()?, offset_of: id, ..Sources::default() };
        bench.load_typed(&self.text, sources)
    }
}

impl Bounds {
    pub fn extent(&self) -> Result<Extent> {
        let mut extent = Extent::default();
        for (flag, text) in self.0.iter().filter_map(|(flag, text)| Some((flag, filled(text)?))) {
            extent.set(flag, &parse_literal(text).map_err(|error| error.within(flag))?)?;
        }
        Ok(extent)
    }
}
