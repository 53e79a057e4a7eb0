//! The formula lines of an entry, without their signatures and labels.

/// What authors write of a formula that has no proof.
const DOUBTS: [&str; 26] = [
    "conj",
    "hypothes",
    "assum",
    "likely",
    "heuristic",
    "incorrect",
    "wrong",
    "false",
    "verified",
    "checked",
    "only for",
    "empiric",
    "apparent",
    "appears",
    "seems",
    "probabl",
    "presumabl",
    "possibly",
    "perhaps",
    "guess",
    "unproved",
    "unproven",
    "not proved",
    "not been proved",
    "experimental",
    "?",
];

/// Words before a formula that add nothing to its meaning.
const LABELS: [&str; 13] = [
    "for all n,",
    "conjectured",
    "conjecture",
    "empirically",
    "empirical",
    "apparently",
    "it appears that",
    "it seems that",
    "d-finite with recurrence",
    "recurrence",
    "closed form",
    "equals the",
    "equals",
];

/// A title that ends in one of these only names its formula.
const TITLES: [&str; 4] = ["formula", "form", "representation", "identity"];

/// With one of these, a doubt is about the lines before it.
const LOOKS_BACK: [&str; 6] = ["above", "this ", "these ", "previous", "preceding", "foregoing"];

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub struct FormulaLine {
    /// Among the entry's formula lines, from 1.
    pub number: usize,
    pub text: String,
    pub is_conjecture: bool,
}

pub fn is_marked_unproved(text: &str) -> bool {
    let text = text.to_lowercase();
    DOUBTS.iter().any(|doubt| text.contains(doubt))
}

/// A line as it is pasted, without its signature, its labels and its remarks.
pub fn bare_formula(line: &str) -> String {
    without_remark(without_labels(without_signature(line)))
}

pub(super) fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<FormulaLine> {
    // A doubt lasts to the end of its block; outside a block, to the next signature.
    let (mut found, mut is_in_block, mut is_doubted) = (Vec::<FormulaLine>::new(), false, false);
    // Where the lines of the latest author start.
    let mut own = 0;
    for (number, line) in (1..).zip(lines) {
        let (is_marked, closes) = (is_marked_unproved(line), line.contains("(End)"));
        is_in_block |= line.contains("(Start)");
        if is_marked && LOOKS_BACK.iter().any(|word| line.to_lowercase().contains(word)) {
            let start = own.min(found.len().saturating_sub(usize::from(!line.contains('='))));
            found[start..].iter_mut().for_each(|earlier| earlier.is_conjecture = true);
        }
        let body = line.split_once("(Start)").map_or(line, |(_, after)| after).replace("(End)", "");
        let unsigned = without_signature(&body);
        let text = without_remark(without_labels(unsigned));
        let is_signed = unsigned.len() < body.trim().len();
        is_doubted |= is_marked;
        if !text.is_empty() {
            found.push(FormulaLine { number, text, is_conjecture: is_doubted });
        }
        is_in_block &= !closes;
        if !is_in_block && (is_signed || closes) {
            (is_doubted, own) = (false, found.len());
        }
    }
    found
}

/// Drops ` - _Name_, date`, ` - Name, date`, `_Name_, date` and `[From Name, date]`.
fn without_signature(line: &str) -> &str {
    let mut line = line.trim();
    while let Some(cut) = last_signature(line) {
        line = line[..cut].trim();
    }
    line
}

/// Where it starts.
fn last_signature(line: &str) -> Option<usize> {
    let is_signature = |rest: &str| {
        let is_dated = MONTHS.iter().any(|month| rest.contains(&format!(", {month} ")));
        let name = rest.strip_prefix('_').unwrap_or(rest);
        let is_words =
            name.len() > 3 && name.chars().all(|c| c.is_alphabetic() || " .,]".contains(c));
        let follows_formula =
            line[..line.len() - rest.len()].trim_end_matches([' ', '-', '[']).ends_with('.');
        let first_word = name.split([' ', ',']).next().unwrap_or_default();
        name.starts_with(char::is_uppercase)
            && first_word.chars().all(|c| c.is_alphabetic() || "._-']".contains(c))
            && !rest.contains(['=', '^', '*'])
            && (is_dated || name != rest || is_words && follows_formula)
    };
    let signed = |(opening, kept): (&str, usize)| {
        let mut starts = line.rmatch_indices(opening).map(|(at, _)| at);
        starts
            .find(|at| is_signature(&line[at + opening.trim_end_matches('_').len()..]))
            .map(|at| at + kept)
    };
    // From the right, so that a subtraction before a signature is not taken for its start.
    [(" - ", 0), (" [From ", 0), (" [", 0), (". _", 1)].into_iter().filter_map(signed).max()
}

/// Drops the last brackets that only cite a source, or voice a doubt.
fn without_remark(text: &str) -> String {
    let is_remark = |remark: &str| {
        let is_citation =
            ["(see ", "(See ", "(cf. ", "(Cf. "].iter().any(|start| remark.starts_with(start));
        let is_source = remark.starts_with('[')
            && remark[1..].starts_with(char::is_uppercase)
            && remark.contains(". ");
        remark.ends_with([')', ']'])
            && (is_citation || is_source || is_marked_unproved(remark))
            && !remark.contains(['=', '<', '>'])
    };
    let (mut body, mut has_remark) = (text.trim_end_matches('.'), false);
    while let Some((at, _)) =
        body.rmatch_indices(' ').find(|(at, _)| body[at + 1..].starts_with(['(', '[']))
        && is_remark(&body[at + 1..])
    {
        (body, has_remark) = (body[..at].trim_end_matches(['.', ',']), true);
    }
    if has_remark { format!("{body}.") } else { text.into() }
}

fn without_labels(mut text: &str) -> &str {
    // A number in a list, as in `(2) a(n) = ...`; or a title, as in `Binet's formula: a(n) = ...`.
    let numbered = text.strip_prefix('(').and_then(|rest| rest.split_once(") "));
    let numbered = numbered.filter(|(number, rest)| {
        number.parse::<u8>().is_ok() && rest.starts_with(char::is_alphabetic)
    });
    let is_title = |title: &str| {
        title.chars().all(|c| c.is_alphabetic() || " '-".contains(c))
            && TITLES.iter().any(|word| title.to_lowercase().ends_with(word))
    };
    let titled = text
        .split_once(": ")
        .filter(|(title, rest)| is_title(title) && rest.starts_with("a(n) = "));
    text = numbered.or(titled).map_or(text, |(_, rest)| rest);
    let strip = |text: &'_ str, label: &str| {
        let is_start = text.get(..label.len())?.eq_ignore_ascii_case(label);
        (is_start && text[label.len()..].starts_with([':', ',', ' '])).then_some(label.len())
    };
    while let Some(length) = LABELS.iter().find_map(|label| strip(text, label)) {
        text = text[length..].trim_start_matches([':', ',', ' ']);
    }
    text
}

/// Splits after each full stop that does not end an abbreviation such as `G.f.`.
pub fn sentences(text: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(". ") {
        let word = text[..at].rsplit(' ').next().unwrap_or_default();
        let next = text[at + 1..].trim_start();
        let is_start = next.starts_with(char::is_uppercase) || next.starts_with("a(");
        if is_start && !word.ends_with(".f") && !word.ends_with('.') {
            found.push(text[start..=at].trim());
            start = at + 1;
        }
    }
    found.push(text[start..].trim());
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(lines: &[&str]) -> Vec<(String, bool)> {
        read(lines.iter().copied())
            .into_iter()
            .map(|line| (line.text, line.is_conjecture))
            .collect()
    }

    #[test]
    fn signatures_and_labels_are_dropped_and_subtractions_are_not() {
        for line in [
            "a(n) = n - A000005(n). - _A. Author_, Jan 02 2020",
            "a(n) = n - A000005(n). - A. Author (a(AT)example.org), May 02 2003",
            "a(n) = n - A000005(n). [From _A. Author_, Jan 02 2009]",
            "a(n) = n - A000005(n). _A. Author_, Jan 02 2020",
            "Recurrence: a(n) = n - A000005(n).",
            "a(n) = n - A000005(n). (End)",
            "a(n) = n - A000005(n). - Author",
            "(2) a(n) = n - A000005(n) [A. Author, 1947] (see the link).",
            "Author's formula: a(n) = n - A000005(n).",
        ] {
            assert_eq!(read_all(&[line]), [("a(n) = n - A000005(n).".into(), false)], "{line}");
        }
    }

    #[test]
    fn a_subtracted_constant_is_no_signature() {
        assert_eq!(
            without_signature("floor(n) - Pi. [From _A. Author_, Jan 02 2009]"),
            "floor(n) - Pi."
        );
        assert_eq!(
            without_signature(
                "n - Pi. - _A. B. Author_, Jan 02 2009 [Edited by _C. Author_, Jan 03 2009]"
            ),
            "n - Pi."
        );
    }

    #[test]
    fn a_doubt_covers_its_block_or_its_unsigned_lines() {
        let lines = [
            "Conjectures from _A. Author_, Jan 02 2020: (Start)",
            "a(n) = 1.",
            "a(n) = 2. (End)",
            "a(n) = 3.",
            "Empirical: a(n) = 4.",
            "a(n) = 5. - _A. Author_, Jan 02 2020",
            "a(n) = 6. - _A. Author_, Jan 02 2020",
            "a(n) = 7 (conjectured). - _A. Author_, Jan 02 2020",
            "a(n) = 8.",
        ];
        let doubts = Vec::from_iter(read_all(&lines).into_iter().map(|(_, doubt)| doubt));
        assert_eq!(doubts, [true, true, false, true, true, false, true, false]);
    }

    #[test]
    fn an_abbreviation_ends_no_sentence() {
        assert_eq!(
            sentences("a(n) = 1. G.f. A(x) = 1/(1-x)."),
            ["a(n) = 1.", "G.f. A(x) = 1/(1-x)."]
        );
    }
}
