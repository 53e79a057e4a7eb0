//! Text as people save it, and as messages quote it.

mod decode;
mod not_text;
mod pages;
mod pasted;
mod phrase;

pub use arith::error::{one_line, quoted};
pub use decode::decode;
pub(crate) use decode::{Charset, decode_unmarked};
pub use pages::{LONGEST_LINE, PAGE_BYTES, Pages, read_failed};
pub use pasted::{is_code_fence, plain_character, unfenced};
pub use phrase::{counted, nearest};
