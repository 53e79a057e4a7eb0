//! What comes along when text is copied from a page or a word processor.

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
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
}

/// Without the fences around it.
pub fn unfenced(text: &str) -> &str {
    if !is_code_fence(text) {
        return text;
    }
    let start = text.trim_start();
    let inside = &start[start.find('\n').unwrap_or(start.len())..];
    let closed = inside.trim_end().rsplit_once('\n').filter(|(_, last)| is_code_fence(last));
    closed.map_or(inside, |(inside, _)| inside)
}
