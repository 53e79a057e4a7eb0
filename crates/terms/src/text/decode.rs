//! From the bytes of a file to text with line feeds.

use std::borrow::Cow;

use arith::error::{Error, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::not_text;

/// The encoding that the first bytes of a file show, if they show one.
#[derive(Clone, Copy)]
pub(crate) struct Charset(Option<&'static Encoding>);

impl Charset {
    pub fn of(start: &[u8]) -> Result<Self> {
        not_text::refuse(start)?;
        Ok(Self(match start {
            // UTF-16 with no byte order mark, as `iconv -t UTF-16LE` writes it.
            [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, ..] => Some(UTF_16BE),
            _ => Encoding::for_bom(start).map(|(encoding, _)| encoding),
        }))
    }

    /// The bytes that stand for an ASCII character.
    pub fn encode(self, ascii: u8) -> Vec<u8> {
        match self.0 {
            Some(encoding) if encoding == UTF_16LE => vec![ascii, 0],
            Some(encoding) if encoding == UTF_16BE => vec![0, ascii],
            _ => vec![ascii],
        }
    }

    pub fn is_utf16(self) -> bool {
        self.0.is_some_and(|encoding| encoding != UTF_8)
    }

    /// The text of whole lines, of which the first has this number.
    pub fn decode(self, bytes: &[u8], first_line: usize) -> Result<String> {
        let text = match self.0 {
            Some(encoding) if first_line == 1 => encoding.decode_with_bom_removal(bytes).0,
            Some(encoding) => encoding.decode_without_bom_handling(bytes).0,
            None => decode_unmarked(bytes),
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

/// UTF-8, or else Windows-1252. A statistical detector will not do, because a formula is no prose:
/// chardetng takes `2·n·n!` in Windows-1252 for Chinese, and `1–x–x^6` for Japanese.
pub(crate) fn decode_unmarked(bytes: &[u8]) -> Cow<'_, str> {
    let utf8 = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    utf8.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// Reads UTF-8, UTF-16 or Windows-1252, with any kind of line end.
pub fn decode(bytes: &[u8]) -> Result<String> {
    Charset::of(bytes)?.decode(bytes, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_unicode_and_line_end_gives_the_same_text() {
        let clean = "name = \"Recamán\"\nformula = \"a(n) = n − 1\"\n";
        for mark in ["", "\u{feff}"] {
            for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
                let text = format!("{mark}{}", clean.replace('\n', line_end));
                let utf16 =
                    |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
                for bytes in [text.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
                    as [Vec<u8>; 3]
                {
                    assert_eq!(decode(&bytes).unwrap(), clean, "{bytes:?}");
                }
            }
        }
    }

    /// The first three are valid in Shift_JIS or Big5 too, and likelier there as prose.
    #[test]
    fn short_texts_in_windows_1252_keep_their_signs() {
        let cases: [(&[u8], &str); 5] = [
            (b"G.f.: (1+x^3)/(1\x96x\x96x^6).", "G.f.: (1+x^3)/(1–x–x^6)."),
            (b"a(n) = 2\xb7n\xb7n!.", "a(n) = 2·n·n!."),
            (b"a(n) = (5\xd7n)!/((3\xd7n)!\xd7n!\xd7n!).", "a(n) = (5×n)!/((3×n)!×n!×n!)."),
            (b"1\xa0\x969", "1\u{a0}–9"),
            (b"\x93M\xf6bius\x94", "“Möbius”"),
        ];
        for (bytes, text) in cases {
            assert_eq!(decode(bytes).unwrap(), text);
        }
    }
}
