//! Text as people save it, and as messages quote it.

mod decode;
mod phrase;

pub use decode::{decode, is_code_fence, plain_character};
pub use phrase::{counted, nearest, one_line, quoted};
