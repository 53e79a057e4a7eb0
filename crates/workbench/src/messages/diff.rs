//! The reports of comparisons, in words.

use arith::num::Term;
use terms::compare::{Cause, Explanation, Role, Side};
use terms::sequence::Shape;
use terms::text::{counted, one_line};

use super::{abridged, witness};
use crate::jobs::diff::{
    Agreement, Audit, Finding, FirstDifference, Formulas, Judgement, Report, Verdict,
};

impl Report {
    pub fn lines(&self) -> Vec<String> {
        let of_one = |audit: &Audit| match audit.verdict {
            Verdict::Agrees | Verdict::Differs | Verdict::Failed => lines(audit),
            Verdict::Unchecked => vec![format!("{}: nothing to compare with", audit.sequence)],
            // The observer has had its lines, before the refusal.
            Verdict::Refused => Vec::new(),
        };
        self.sequences.iter().flat_map(of_one).collect()
    }

    pub fn summary(&self) -> String {
        let sequences = &self.sequences;
        let count = |verdict| sequences.iter().filter(|audit| audit.verdict == verdict).count();
        format!(
            "{}: {} without a difference, {} differing, {} with errors, {} with nothing to compare",
            counted(sequences.len() as u64, "sequence"),
            count(Verdict::Agrees),
            count(Verdict::Differs),
            count(Verdict::Failed),
            count(Verdict::Unchecked),
        )
    }
}

pub(super) fn lines(audit: &Audit) -> Vec<String> {
    let mut lines = Vec::new();
    for finding in &audit.comparisons {
        let against = &finding.against;
        let against = finding.role.map_or(against.clone(), |role| witness(role, against));
        let (verdict, details) = describe(finding);
        lines.push(format!("{} against {against}: {verdict}", audit.sequence));
        lines.extend(details.iter().chain(&finding.hints).map(|detail| format!("  {detail}")));
    }
    lines.extend(audit.remarks.iter().flatten().map(|remark| format!("  {remark}")));
    lines.extend(audit.formulas.iter().flat_map(formula_lines));
    lines
}

/// "n = 13", with "T(4,3)" if it is a cell.
fn place(shape: &Shape, index: i64) -> String {
    match shape.cell(index) {
        Some((n, k)) => format!("n = {index}, T({n},{k})"),
        None => format!("n = {index}"),
    }
}

/// The verdict, and then its details.
fn describe(finding: &Finding) -> (String, Vec<String>) {
    if let Some(shifted @ Explanation { cause: Cause::Shift, shift, .. }) = &finding.explanation {
        let (compared, until) = (counted(shifted.agreeing, "term"), until(shifted));
        let verdict =
            format!("same values, indices shifted by {shift:+} ({compared} compared){until}");
        return (verdict, Vec::new());
    }
    let ending = finding.ending.clone();
    let Some((first, last)) = finding.from.zip(finding.to) else {
        return ("no index in common, so nothing was compared".into(), Vec::from_iter(ending));
    };
    let verdict = match finding.differences {
        0 => "no difference".into(),
        differences => counted(differences, "difference"),
    };
    let detail = match &finding.explanation {
        Some(explanation) => explained(finding, explanation),
        None => finding.first_difference.as_ref().map(|first| difference(finding, first)),
    };
    let (compared, details) = (counted(finding.compared, "term"), detail.into_iter().chain(ending));
    (format!("{compared} compared (n = {first}..{last}), {verdict}"), details.collect())
}

fn difference(finding: &Finding, first: &FirstDifference) -> String {
    let value = |(role, term): &(Role, Term)| match role {
        Role::Definition => format!("ours {}", abridged(term)),
        role => format!("{role} {}", abridged(term)),
    };
    let values = match finding.role {
        Some(_) => Vec::from_iter(first.all_values.iter().map(value)).join(", "),
        None => format!("{} against {}", abridged(&first.left), abridged(&first.right)),
    };
    let digit = hidden_digit(&first.left, &first.right).unwrap_or_default();
    format!("first difference at {}: {values}{digit}", place(&finding.shape, first.index))
}

fn explained(finding: &Finding, explanation: &Explanation) -> Option<String> {
    let Explanation { cause, shift, agreeing, .. } = explanation;
    let (side, suspect) = &finding.suspect;
    let at = |index: &i64| place(&finding.shape, *index);
    // A cause says what the right side has done, which is the opposite of what the left one has.
    let is_right = *side == Side::Right;
    let what = match cause {
        Cause::Shift => return None,
        Cause::Missing { index, count, term } | Cause::Extra { index, count, term } => {
            let is_short = matches!(cause, Cause::Missing { .. }) == is_right;
            let (kind, term) = (if is_short { "missing" } else { "extra" }, abridged(term));
            match count {
                1 => format!("{kind} term in {suspect} at {}: {term}", at(index)),
                _ => format!("{count} {kind} terms in {suspect} from {}: {term}, ...", at(index)),
            }
        }
        Cause::Split { index, whole, parts } | Cause::Joined { index, whole, parts } => {
            let (whole, parts) =
                (abridged(whole), Vec::from_iter(parts.iter().map(abridged)).join(", "));
            match matches!(cause, Cause::Split { .. }) == is_right {
                true => format!("split term in {suspect} at {}: {whole} became {parts}", at(index)),
                false => {
                    format!("joined terms in {suspect} at {}: {parts} became {whole}", at(index))
                }
            }
        }
        Cause::Swapped { index, other, terms } => {
            let terms = terms.each_ref().map(abridged).join(" and ");
            format!("swapped terms in {suspect} at {} and {}: {terms}", at(index), at(other))
        }
    };
    let shifted = match if is_right { *shift } else { -shift } {
        0 => String::new(),
        shift => format!(", with indices shifted by {shift:+}"),
    };
    Some(match agreeing {
        0 => what,
        _ => format!("{what}; the next {agreeing} agree{shifted}{}", until(explanation)),
    })
}

fn until(explanation: &Explanation) -> String {
    let again = explanation.differs_again;
    again.map(|n| format!(", until another difference at n = {n}")).unwrap_or_default()
}

/// Says where two terms differ when their abridged forms do not show it.
fn hidden_digit(left: &Term, right: &Term) -> Option<String> {
    if abridged(left) != abridged(right) {
        return None;
    }
    let (left, right) = (left.to_string(), right.to_string());
    let digits = left.bytes().zip(right.bytes()).filter(|&(digit, _)| digit != b'-');
    let alike = digits.take_while(|(left, right)| left == right).count();
    Some(format!("; they part at digit {}", alike + 1))
}

fn formula_lines(formulas: &Formulas) -> Vec<String> {
    let mut lines = Vec::new();
    for judgement in &formulas.judgements {
        let label = if judgement.conjecture { " (a conjecture)" } else { "" };
        let source = match judgement.line {
            0 => "name".into(),
            line => format!("formula {line}"),
        };
        lines.push(format!("{source}{label}: {}", one_line(&judgement.text)));
        lines.push(format!("  {}", in_words(judgement, &formulas.shape)));
    }
    lines.push(format!(
        "{} in {}: {} agreeing, {} differing, {} not understood",
        counted(formulas.judgements.len() as u64, "formula"),
        formulas.file,
        formulas.count(Agreement::Agrees),
        formulas.count(Agreement::Differs),
        formulas.count(Agreement::NotUnderstood),
    ));
    lines
}

fn in_words(judgement: &Judgement, shape: &Shape) -> String {
    if let Some(reason) = &judgement.reason {
        return format!("not understood: {reason}");
    }
    let agreeing =
        judgement.agreeing.as_ref().map(|it| format!("n = {}..{}", it.start(), it.end()));
    let Some(index) = judgement.first_difference else {
        let range = agreeing.map(|range| format!(" ({range})")).unwrap_or_default();
        let proof = if judgement.proved { "; proved from the name" } else { "" };
        return format!("agrees on {}{range}{proof}", counted(judgement.compared, "term"));
    };
    let mut parts = vec![format!("first differs at {}", place(shape, index))];
    parts.extend(agreeing.map(|range| format!("it agrees for {range}")));
    parts.extend(judgement.conventions.iter().map(|text| format!("by convention, {text}")));
    parts.join("; ")
}
