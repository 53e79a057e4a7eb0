//! The folders that the command and the Python package look in.

use std::path::PathBuf;

use arith::error::{Error, Result};
use etcetera::BaseStrategy;

use super::Catalog;

impl Catalog {
    /// Looks in the folders that the user has chosen, in the usual ones, and in the cache.
    pub fn with_folders(self, sequences: Option<PathBuf>, data: Option<PathBuf>) -> Result<Self> {
        let mut data = folders(data, "SEQGEN_DATA", "data")?;
        data.extend(cache_folder().filter(|cache| cache.is_dir()));
        Ok(Self { sequences: folders(sequences, "SEQGEN_SEQUENCES", "sequences")?, data, ..self })
    }
}

/// The folder that the user chose, which must exist, and then the usual one if it does.
fn folders(flag: Option<PathBuf>, variable_name: &str, usual: &str) -> Result<Vec<PathBuf>> {
    let chosen = flag.or_else(|| variable(variable_name));
    if let Some(missing) = chosen.as_ref().filter(|folder| !folder.is_dir()) {
        return Err(Error::new(format!("there is no folder {}", missing.display()))
            .with_help(format!("it was named by --{usual} or {variable_name}")));
    }
    Ok(chosen
        .into_iter()
        .chain(Some(PathBuf::from(usual)).filter(|usual| usual.is_dir()))
        .collect())
}

pub fn cache_folder() -> Option<PathBuf> {
    let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("seqgen"));
    variable("SEQGEN_CACHE").or_else(usual)
}

pub fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
