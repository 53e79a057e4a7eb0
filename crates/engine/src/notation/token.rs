//! Cuts a statement into numbers, words and symbols.

use arith::error::{Result, Span};
use terms::sequence::Id;
use terms::text::{plain_character, quoted};

use super::spellings;
use super::typeset::{self, Piece};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number,
    Word,
    Symbol,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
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

const OTHER_SPELLINGS: [(&str, TokenKind, &str); 31] = [
    ("...", TokenKind::Symbol, ".."),
    ("\u{2026}", TokenKind::Symbol, ".."),
    ("**", TokenKind::Symbol, "^"),
    ("<>", TokenKind::Symbol, "!="),
    ("+/-", TokenKind::Symbol, "+-"),
    ("\u{b1}", TokenKind::Symbol, "+-"),
    ("\u{d7}", TokenKind::Symbol, "*"),
    ("\u{b7}", TokenKind::Symbol, "*"),
    ("\u{22c5}", TokenKind::Symbol, "*"),
    ("\u{2264}", TokenKind::Symbol, "<="),
    ("\u{2265}", TokenKind::Symbol, ">="),
    ("\u{2260}", TokenKind::Symbol, "!="),
    ("\u{2261}", TokenKind::Symbol, "=="),
    ("\u{2192}", TokenKind::Symbol, "->"),
    ("\u{2223}", TokenKind::Symbol, "|"),
    ("\u{2019}", TokenKind::Symbol, "'"),
    ("\u{3c0}", TokenKind::Word, "pi"),
    ("\u{3c6}", TokenKind::Word, "phi"),
    ("\u{3c3}", TokenKind::Word, "sigma"),
    ("\u{3c4}", TokenKind::Word, "tau"),
    ("\u{3bc}", TokenKind::Word, "mu"),
    ("\u{221a}", TokenKind::Word, "sqrt"),
    ("\u{221e}", TokenKind::Word, "oo"),
    ("e.g.f.", TokenKind::Word, "e.g.f."),
    ("e.g.f", TokenKind::Word, "e.g.f."),
    ("o.g.f.", TokenKind::Word, "o.g.f."),
    ("o.g.f", TokenKind::Word, "o.g.f."),
    ("g.f.", TokenKind::Word, "g.f."),
    ("g.f", TokenKind::Word, "g.f."),
    ("m\u{f6}bius", TokenKind::Word, "Moebius"),
    ("anti-diagonals", TokenKind::Word, "antidiagonals"),
];

/// Words that end an expression, where any other word would be a factor.
const KEYWORDS: [&str; 50] = [
    "AND",
    "OR",
    "XOR",
    "all",
    "also",
    "and",
    "are",
    "both",
    "by",
    "composite",
    "congruent",
    "divide",
    "divides",
    "dividing",
    "does",
    "else",
    "even",
    "for",
    "from",
    "if",
    "in",
    "is",
    "lists",
    "mod",
    "modulo",
    "not",
    "odd",
    "of",
    "or",
    "otherwise",
    "primes",
    "read",
    "satisfies",
    "satisfying",
    "squarefree",
    "such",
    "that",
    "then",
    "thereafter",
    "to",
    "under",
    "until",
    "when",
    "where",
    "which",
    "with",
    "equals",
    "starting",
    "whose",
    "unless",
];

/// The last is the end of the text.
pub fn tokens(text: &str) -> Result<Vec<Token>> {
    tokens_as_spelled(text).map(spellings::usual)
}

/// For seqgen's own formulas, in which `p[i] = 1` is always about a list.
pub fn tokens_as_spelled(text: &str) -> Result<Vec<Token>> {
    if let Some(start) = text.rfind('$').filter(|_| text.matches('$').count() % 2 == 1) {
        return Err(Span { start, end: start + 1 }.error("`$` has no meaning here"));
    }
    let mut tokens = cut(text)?;
    typeset::check_rounding(text, &tokens)?;
    let end = text.trim_end().len();
    let span = Span { start: end, end };
    tokens.push(Token {
        kind: TokenKind::End,
        text: String::new(),
        span,
        follows_space: end < text.len(),
    });
    typeset::rewrite(tokens, in_place_of)
}

fn cut(text: &str) -> Result<Vec<Token>> {
    let (mut tokens, mut start, mut follows_space) = (Vec::<Token>::new(), 0, false);
    while let Some(first) = text[start..].chars().next() {
        let plain = plain_character(first);
        if plain.is_none_or(char::is_whitespace) {
            follows_space |= plain.is_some();
            start += first.len_utf8();
            continue;
        }
        let token = |kind, spelling: &str, bytes| Token {
            kind,
            text: spelling.into(),
            span: Span { start, end: start + bytes },
            follows_space,
        };
        let unknown = || {
            let span = Span { start, end: start + first.len_utf8() };
            span.error(format!("{} has no meaning here", quoted(&first.to_string())))
        };
        let found = match plain {
            Some('-') if first != '-' => Some((TokenKind::Symbol, "-", first.len_utf8())),
            Some('"') => Some((TokenKind::Symbol, "\"", first.len_utf8())),
            Some(':') if text[start..].starts_with(":=") => Some((TokenKind::Symbol, "=", 2)),
            Some('.')
                if tokens
                    .last()
                    .is_some_and(|it| it.is_any(&["+", "-", "*", "/", "^", "(", "="])) =>
            {
                bare_fraction(&text[start..]).or_else(|| first_token(&text[start..]))
            }
            _ => first_token(&text[start..]),
        };
        let before = tokens.len();
        let bytes = if let Some((kind, spelling, bytes)) = found {
            tokens.push(token(kind, spelling, bytes));
            bytes
        } else {
            let (piece, bytes) =
                typeset::first_piece(&text[start..], tokens.last()).ok_or_else(unknown)?;
            let whole = token(TokenKind::Symbol, &text[start..start + bytes], bytes);
            match piece {
                Piece::Plain(plain) => tokens.extend(in_place_of(&plain, &whole)?),
                Piece::Command => tokens.push(whole),
                Piece::Lowered(subscript) => {
                    let name =
                        tokens.last_mut().filter(|it| it.kind == TokenKind::Word && !follows_space);
                    name.ok_or_else(unknown)?.text.push('_');
                    tokens.extend(in_place_of(&format!("{{{subscript}}}"), &whole)?);
                }
            }
            bytes
        };
        (start, follows_space) = (start + bytes, follows_space && tokens.len() == before);
    }
    Ok(tokens)
}

/// The tokens of plain text that stands for `original`. Errors underline that.
fn in_place_of(plain: &str, original: &Token) -> Result<Vec<Token>> {
    let mut tokens = cut(plain)?;
    tokens.iter_mut().for_each(|token| token.span = original.span);
    tokens.iter_mut().take(1).for_each(|first| first.follows_space |= original.follows_space);
    Ok(tokens)
}

/// Its kind, its spelling, and how many bytes it takes.
fn first_token(text: &str) -> Option<(TokenKind, &str, usize)> {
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
            (TokenKind::Number, if has_fraction { with_fraction } else { whole })
        }
        b'@' => (TokenKind::Word, 1 + alias_at(&text[1..])?.len()),
        letter if letter.is_ascii_alphabetic() => {
            (TokenKind::Word, run(0, |byte| byte.is_ascii_alphanumeric() || *byte == b'_'))
        }
        _ => (TokenKind::Symbol, SYMBOLS.iter().find(|symbol| text.starts_with(*symbol))?.len()),
    };
    Some((kind, &text[..bytes], bytes))
}

/// A number such as `.5`, as `first_token` gives it.
fn bare_fraction(text: &str) -> Option<(TokenKind, &str, usize)> {
    let bytes = 1 + text.strip_prefix('.')?.bytes().take_while(u8::is_ascii_digit).count();
    (bytes > 1).then(|| (TokenKind::Number, &text[..bytes], bytes))
}

/// A `-` inside it is never a minus, since a sequence with no argument is no number.
fn alias_at(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'));
    let alias = text[..end.unwrap_or(text.len())].trim_end_matches('-');
    alias.starts_with(char::is_alphanumeric).then_some(alias)
}

impl Token {
    /// Whether it is this word, perhaps with a capital.
    pub fn is(&self, word: &str) -> bool {
        is_spelled(&self.text, word)
    }

    pub fn is_plural_of(&self, word: &str) -> bool {
        self.text.strip_suffix('s').is_some_and(|singular| is_spelled(singular, word))
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    /// As `is_any`, for words with spaces between them.
    pub fn is_among(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.is(word))
    }

    pub fn is_keyword(&self) -> bool {
        self.is_any(&KEYWORDS)
    }

    pub fn is_letter(&self) -> bool {
        self.kind == TokenKind::Word && self.text.len() == 1
    }

    pub fn is_oeis_id(&self) -> bool {
        is_oeis_id(&self.text)
    }

    pub fn is_comparison(&self) -> bool {
        matches!(&*self.text, "=" | "==" | "!=" | "<" | "<=" | ">" | ">=")
    }
}

/// Whether it names another sequence: an `@alias`, or an A-number that is not as short as `A1(x)` or
/// `a2(n)`, which are more likely helpers.
pub fn is_oeis_id(name: &str) -> bool {
    name.starts_with('@') || name.len() > 2 && Id::parse(name).is_some()
}

pub fn is_spelled(text: &str, word: &str) -> bool {
    text == word
        || word.len() > 1 && text.get(1..) == word.get(1..) && text.eq_ignore_ascii_case(word)
}
