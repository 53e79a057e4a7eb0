//! The NAME field. A statement will do for it only if it reads as the names of the OEIS do.

use engine::notation::{self, ast::Definition};
use terms::format::entry::Entry;

use super::{Submission, sentence};

/// Calls that the notation has, and that an entry would put in words.
const CORE_CALLS: [&str; 8] =
    ["digits", "divisors", "exponents", "factors", "last", "length", "primedivisors", "signature"];

impl Submission<'_> {
    pub(super) fn name(&self, warnings: &mut Vec<String>) -> Option<String> {
        let name = match (self.new_name, self.entry) {
            (Some(name), _) => name.to_owned(),
            (None, Some(_)) => return None,
            (None, None) => self.own_name().map_err(|warning| warnings.push(warning)).ok()?,
        };
        (self.entry.and_then(Entry::name) != Some(&name)).then(|| sentence(&name))
    }

    /// Or else what to ask of the user.
    fn own_name(&self) -> Result<String, String> {
        let ask = "the form needs a name; give one with --name";
        if let Some(name) = &self.subject.head.name {
            return Ok(name.clone());
        }
        let formula = self.formula().filter(|_| self.subject.shift == 0).ok_or(ask)?;
        let fault = match &*formula.text {
            _ if formula.statement().is_conjecture => "is a conjecture",
            text if text.contains('@') => "cites an alias",
            text if has_helpers(text) => "uses helpers",
            text if has_core_notation(text) => "uses notation that the OEIS does not",
            text => return Ok(text.into()),
        };
        Err(format!("{ask}, since the statement {fault}"))
    }
}

fn has_helpers(text: &str) -> bool {
    let is_own = |it: &Definition| {
        matches!(it.left.callee(), Some("a" | "A" | "T" | "row")) || it.left.list().is_some()
    };
    notation::parse(text).is_ok_and(|syntax| !syntax.definitions.iter().all(is_own))
}

fn has_core_notation(text: &str) -> bool {
    let is_core_call = |(at, _): (usize, &str)| {
        let name = text[..at].rsplit(|c: char| !c.is_alphanumeric()).next();
        name.is_some_and(|name| CORE_CALLS.contains(&name))
    };
    // `k in 1..n`, `d in f(n)`; but `k in {1..n}` and `x^n in (1+x)^n` are usual.
    let is_core_range = |rest: &str| {
        let word = rest.split([' ', '{', '[']).next().unwrap_or_default();
        let callee = word.split_once('(').map_or("", |(callee, _)| callee);
        word.contains("..") || callee.len() > 4 && callee.chars().all(char::is_lowercase)
    };
    text.match_indices('(').any(is_core_call)
        || text.split(" in ").skip(1).any(is_core_range)
        || ["&&", "||"].iter().any(|operator| text.contains(operator))
}
