//! Small pieces of messages.

/// "1 term", "2 terms".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that `word` is likely a slip for: a few keys away, or the same but for its end.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let likeness = |name: &str| strsim::jaro(&word, &name.to_lowercase());
    let is_near = |name: &&str| {
        let name = name.to_lowercase();
        let (shorter, longer) =
            if name.len() < word.len() { (&name, &word) } else { (&word, &name) };
        strsim::damerau_levenshtein(&word, &name) <= (shorter.len() / 3).max(1)
            || shorter.len() >= 3 && longer.starts_with(shorter)
    };
    candidates.into_iter().filter(is_near).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        let near = |word| nearest(word, ["OR", "round", "binomial", "Fibonacci", "floor"]);
        assert_eq!(
            ["binomal", "fib", "flor"].map(near),
            ["binomial", "Fibonacci", "floor"].map(Some)
        );
        assert_eq!(["znorder", "runs"].map(near), [None, None]);
    }
}
