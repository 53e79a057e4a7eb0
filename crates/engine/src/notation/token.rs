//! Cuts a statement into numbers, words and symbols.

use arith::error::{Result, Span};
use terms::text::{plain_character, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Word,
    Symbol,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In its usual ASCII spelling.
    pub text: String,
    pub span: Span,
    pub follows_space: bool,
}

/// Longer ones come before their prefixes.
const SYMBOLS: [&str; 31] = [
    "..", "<=", ">=", "==", "!=", "->", "+-", "!!", "+", "-", "*", "/", "^", "(", ")", "[", "]",
    "{", "}", "<", ">", "=", ",", ";", ":", ".", "!", "|", "#", "'", "%",
];

const OTHER_SPELLINGS: [(&str, Kind, &str); 31] = [
    ("...", Kind::Symbol, ".."),
    ("\u{2026}", Kind::Symbol, ".."),
    ("**", Kind::Symbol, "^"),
    ("<>", Kind::Symbol, "!="),
    ("+/-", Kind::Symbol, "+-"),
    ("\u{b1}", Kind::Symbol, "+-"),
    ("\u{d7}", Kind::Symbol, "*"),
    ("\u{b7}", Kind::Symbol, "*"),
    ("\u{22c5}", Kind::Symbol, "*"),
    ("\u{2264}", Kind::Symbol, "<="),
    ("\u{2265}", Kind::Symbol, ">="),
    ("\u{2260}", Kind::Symbol, "!="),
    ("\u{2261}", Kind::Symbol, "=="),
    ("\u{2192}", Kind::Symbol, "->"),
    ("\u{2223}", Kind::Symbol, "|"),
    ("\u{2019}", Kind::Symbol, "'"),
    ("\u{3c0}", Kind::Word, "pi"),
    ("\u{3c6}", Kind::Word, "phi"),
    ("\u{3c3}", Kind::Word, "sigma"),
    ("\u{3c4}", Kind::Word, "tau"),
    ("\u{3bc}", Kind::Word, "mu"),
    ("\u{221a}", Kind::Word, "sqrt"),
    ("\u{221e}", Kind::Word, "oo"),
    ("e.g.f.", Kind::Word, "e.g.f."),
    ("e.g.f", Kind::Word, "e.g.f."),
    ("o.g.f.", Kind::Word, "o.g.f."),
    ("o.g.f", Kind::Word, "o.g.f."),
    ("g.f.", Kind::Word, "g.f."),
    ("g.f", Kind::Word, "g.f."),
    ("m\u{f6}bius", Kind::Word, "Moebius"),
    ("anti-diagonals", Kind::Word, "antidiagonals"),
];

/// The last is the end of the text.
pub fn tokens(text: &str) -> Result<Vec<Token>> {
    let (mut tokens, mut start, mut follows_space) = (Vec::new(), 0, false);
    while let Some(first) = text[start..].chars().next() {
        let plain = plain_character(first);
        if plain.is_none_or(char::is_whitespace) {
            follows_space |= plain.is_some();
            start += first.len_utf8();
            continue;
        }
        let found = match plain {
            Some('-') if first != '-' => Some((Kind::Symbol, "-", first.len_utf8())),
            _ => first_token(&text[start..]),
        };
        let Some((kind, spelling, bytes)) = found else {
            let span = Span { start, end: start + first.len_utf8() };
            return Err(span.error(format!("{} has no meaning here", quoted(&first.to_string()))));
        };
        let span = Span { start, end: start + bytes };
        tokens.push(Token { kind, text: spelling.into(), span, follows_space });
        (start, follows_space) = (span.end, false);
    }
    let end = text.trim_end().len();
    tokens.push(Token {
        kind: Kind::End,
        text: String::new(),
        span: Span { start: end, end },
        follows_space,
    });
    Ok(tokens)
}

/// Its kind, its spelling, and how many bytes it takes.
fn first_token(text: &str) -> Option<(Kind, &str, usize)> {
    let starts_with = |written: &str| {
        text.get(..written.len()).is_some_and(|start| start.eq_ignore_ascii_case(written))
    };
    if let Some((written, kind, usual)) =
        OTHER_SPELLINGS.iter().find(|(written, ..)| starts_with(written))
    {
        return Some((*kind, usual, written.len()));
    }
    let run = |from: usize, belongs: fn(&u8) -> bool| {
        from + text.bytes().skip(from).take_while(belongs).count()
    };
    let (kind, bytes) = match text.as_bytes()[0] {
        b'0'..=b'9' => {
            let whole = run(0, u8::is_ascii_digit);
            let with_fraction = run(whole + 1, u8::is_ascii_digit);
            let has_fraction = text[whole..].starts_with('.') && with_fraction > whole + 1;
            (Kind::Number, if has_fraction { with_fraction } else { whole })
        }
        letter if letter.is_ascii_alphabetic() => {
            (Kind::Word, run(0, |byte| byte.is_ascii_alphanumeric() || *byte == b'_'))
        }
        _ => (Kind::Symbol, SYMBOLS.iter().find(|symbol| text.starts_with(*symbol))?.len()),
    };
    Some((kind, &text[..bytes], bytes))
}
