//! Terms to and from text. Nothing here knows how terms are computed.

mod background_writer;
pub mod checkpoint;
pub mod entry;
pub mod lint;
mod numbering;
pub mod plot;
pub mod read;
mod strict;
pub mod table;
mod write;

pub use background_writer::BackgroundWriter;
pub use write::{DATA_WIDTH, FEWEST_IN_DATA, SOFT_MAX_DIGITS, Writer, write_failed};

/// Marks a b-file that the OEIS server made up from an entry's terms.
const SYNTHESIZED: &str = "b-file synthesized from sequence entry";
