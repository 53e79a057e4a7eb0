//! Names the binary files that users give in place of text.

use arith::error::{Error, Result};

/// The first bytes of each, what it is, and what to do.
const SIGNATURES: [(&[u8], &str, &str); 6] = [
    (b"\x1f\x8b", "a gzip archive", "unpack it first"),
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document", "save it as CSV or plain text"),
    (b"%PDF-", "a PDF document", "save it as plain text"),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
];

pub(super) fn refuse(start: &[u8]) -> Result<()> {
    match SIGNATURES.iter().find(|(signature, ..)| start.starts_with(signature)) {
        Some((_, what, help)) => Err(Error::new(format!("this is {what}")).with_help(*help)),
        None => Ok(()),
    }
}
