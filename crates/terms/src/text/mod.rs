//! Text as people save it, and as messages quote it.

mod decode;
mod pages;
mod phrase;

pub use arith::error::{one_line, quoted};
pub use decode::{Charset, decode, is_code_fence, plain_character};
pub use pages::{LONGEST_LINE, PAGE_BYTES, Pages, read_failed};
pub use phrase::{counted, nearest};
