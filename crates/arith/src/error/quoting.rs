//! How a message quotes a user's text.

/// A user's text with nothing in it that moves the cursor or drives a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A user's text in backticks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}...`", one_line(&text[..end])),
        None => format!("`{}`", one_line(text)),
    }
}
