//! The FORMULA field: the statements of the definition, and what can be proved from them.

use engine::family::Formula;
use engine::statement::Kind;
use terms::format::entry::{Entry, Tag, is_marked_unproved};

use super::{Submission, sentence};
use crate::catalog::Origin;
use crate::review::without_first_terms;

/// One formula of each sort is enough, however it is spelled.
#[derive(PartialEq)]
enum Sort {
    Ordinary,
    Exponential,
    Recurrence,
    Other,
}

impl Sort {
    fn of(text: &str) -> Self {
        let text = text.to_lowercase().replace(' ', "");
        match () {
            () if text.contains("e.g.f") => Self::Exponential,
            () if text.contains("g.f") || text.starts_with("expansionof") => Self::Ordinary,
            () if text.contains("a(n-") => Self::Recurrence,
            () => Self::Other,
        }
    }
}

impl Submission<'_> {
    pub(super) fn formulas(
        &self,
        name: Option<&str>,
        notes: &mut Vec<String>,
        warnings: &mut Vec<String>,
    ) -> Vec<String> {
        let checks = match &self.subject.origin {
            Origin::Definition { checks, .. } => Some(checks),
            Origin::File(_) | Origin::Published(_) => None,
        };
        if self.subject.shift != 0 {
            warnings.extend(checks.map(|_| "the formulas are left out, since their n is the old one; mind the n in the name too".into()));
            if checks
                .and(self.formula())
                .is_some_and(|it| matches!(it.statement().kind, Kind::Digits { .. }))
            {
                warnings.push("the offset of a constant is the place of its first digit, so another one makes it another constant".into());
            }
            return Vec::new();
        }
        let prover = self.prover();
        let is_proved = |text: &str| prover.as_ref().is_some_and(|it| it.proof(text).is_some());
        // Other kinds of statement are sentences, which belong in the name or a comment.
        let is_formula = |it: &Formula| {
            matches!(
                it.statement().kind,
                Kind::Terms(_) | Kind::Series(_) | Kind::Triangle { .. } | Kind::Array { .. }
            )
        };
        let stated = checks
            .into_iter()
            .flat_map(|checks| self.formula().into_iter().chain(checks.iter().cloned()));
        let stated = stated.filter(is_formula).map(|it| {
            let text = sentence(&it.text);
            text.strip_prefix("Conjecture: ").filter(|it| is_proved(it)).unwrap_or(&text).to_owned()
        });
        let stated = Vec::from_iter(stated);
        let is_new = |text: &&String| {
            let text = text.trim_start_matches("Conjecture: ");
            let rule = without_first_terms(text);
            Some(text) != name
                && [Tag::Formula, Tag::Name].into_iter().all(|tag| self.lacks(tag, rule))
        };
        let mut new = Vec::from_iter(stated.iter().filter(is_new).cloned());
        if new.iter().any(|text| text.contains('@')) {
            warnings
                .push("a formula cites an alias; in FORMULA, put an A-number in its place".into());
        }

        let mut known = Vec::from_iter(stated.into_iter().filter(|it| !is_marked_unproved(it)));
        known.extend(self.entry.and_then(Entry::name).map(String::from));
        for line in self.entry.iter().flat_map(|it| it.formulas()) {
            if line.is_conjecture && !is_proved(&line.text) {
                continue;
            }
            if line.is_conjecture {
                notes.push(format!(
                    "formula {} of the entry is marked as unproved, but follows from the definition; FORMULA has it without the mark, and `seqgen prove --claim` gives the argument",
                    line.number
                ));
                new.push(sentence(&line.text));
            }
            known.push(line.text);
        }
        let derived = prover.as_ref().and_then(|it| it.derived().ok()?.ok()).unwrap_or_default();
        let is_wanted = |text: &String| known.iter().all(|it| Sort::of(it) != Sort::of(text));
        new.extend(derived.into_iter().map(|it| it.claim).filter(is_wanted));
        new.into_iter().map(|text| text + &self.signed(" - ")).collect()
    }
}
