//! From the bytes of a file to text with line feeds.

use arith::error::{Error, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The first bytes of files that get mistaken for text, what each is, and what to do.
const NOT_TEXT: [(&[u8], &str, &str); 6] = [
    (b"\x1f\x8b", "a gzip archive", "unpack it first"),
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document", "save it as CSV or plain text"),
    (b"%PDF-", "a PDF document", "save it as plain text"),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
];

/// How the characters of a file are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Charset {
    /// UTF-8, or else Windows-1252.
    Narrow,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Charset {
    /// Judges by the first bytes of a file.
    pub fn of(start: &[u8]) -> Result<Self> {
        if let Some((_, what, help)) = NOT_TEXT.iter().find(|(magic, ..)| start.starts_with(magic))
        {
            return Err(Error::new(format!("this is {what}")).with_help(*help));
        }
        Ok(match start {
            [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => Self::Utf16LittleEndian,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, ..] => Self::Utf16BigEndian,
            _ => Self::Narrow,
        })
    }

    /// The text of whole lines, of which the first has this number.
    pub fn decode(self, bytes: &[u8], first_line: usize) -> Result<String> {
        let encoding = match self {
            Self::Utf16LittleEndian => UTF_16LE,
            Self::Utf16BigEndian => UTF_16BE,
            Self::Narrow if Encoding::utf8_valid_up_to(bytes) == bytes.len() => UTF_8,
            Self::Narrow => WINDOWS_1252,
        };
        // At the start of the file, a byte order mark overrides the guess, and is removed.
        let text = match first_line {
            1 => encoding.decode(bytes).0,
            _ => encoding.decode_without_bom_handling(bytes).0,
        };
        if let Some(at) = text.find('\0') {
            let line = first_line + text[..at].matches('\n').count();
            return Err(Error::new("a NUL byte: the file is damaged, or is not text").on_line(line));
        }
        // Windows turns CR LF into CR CR LF when a program writes it in text mode.
        Ok(if text.contains('\r') {
            text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        })
    }
}

/// Reads UTF-8, UTF-16 or Windows-1252, with any kind of line end.
pub fn decode(bytes: &[u8]) -> Result<String> {
    Charset::of(bytes)?.decode(bytes, 1)
}

/// The ASCII character that a typographic one stands for; `None` for an invisible one.
pub fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\u{2212}' | '\u{2013}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// Whether the line is a Markdown fence, which comes along when text is copied from a page.
pub fn is_code_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}
