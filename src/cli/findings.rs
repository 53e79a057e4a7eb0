//! A comparison in words, and as JSON.

use arith::num::Term;
use serde_json::{Value, json};
use terms::compare::{Cause, Comparison, Difference, Explanation, Role, Side, Witness};
use terms::sequence::Shape;
use terms::text::counted;

/// Longer terms are cut in reports, but never in JSON.
const LONGEST_SHOWN: usize = 50;

/// The characters that are kept at each end of a term that is cut.
const KEPT: usize = 15;

pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Definition => "definition",
        Role::Entry => "entry",
        Role::Synthesized => "entry's terms",
        Role::BFile => "b-file",
        Role::Known => "known",
        Role::Check => "check",
        Role::File => "file",
    }
}

/// "entry data/A000045.seq".
pub fn named(witness: &Witness) -> String {
    match witness.role {
        Role::Synthesized => format!("entry's terms in the synthesized {}", witness.place),
        Role::Known => format!("`known` {}", witness.place),
        role => format!("{} {}", role_name(role), witness.place),
    }
}

pub fn abridged(term: &Term) -> String {
    let text = term.to_string();
    if text.len() <= LONGEST_SHOWN {
        return text;
    }
    format!("{}...{} ({} digits)", &text[..KEPT], &text[text.len() - KEPT..], term.digits())
}

/// "n = 13", with "T(4,3)" if it is a cell.
pub fn place(shape: &Shape, index: i64) -> String {
    match shape.cell(index) {
        Some((n, k)) => format!("n = {index}, T({n},{k})"),
        None => format!("n = {index}"),
    }
}

/// What the two sides are called, and which one a gap is blamed on.
pub struct Parties {
    pub left: String,
    pub right: String,
    pub suspect: Side,
}

impl Parties {
    pub fn ending(&self, comparison: &Comparison) -> Option<String> {
        let (short, long, last) = match comparison.ending? {
            (Side::Left, last) => (&self.left, &self.right, last),
            (Side::Right, last) => (&self.right, &self.left, last),
        };
        Some(format!("{short} ends the sequence at n = {last}, but there are more terms in {long}"))
    }
}

/// The verdict, and then its details. `values` words the terms at the first difference.
pub fn describe(
    comparison: &Comparison,
    shape: &Shape,
    parties: &Parties,
    values: impl FnOnce(&Difference) -> String,
) -> (String, Vec<String>) {
    if let Some(shifted @ Explanation { cause: Cause::Shift, shift, .. }) = &comparison.explanation
    {
        let (compared, until) = (counted(shifted.agreeing, "term"), until(shifted));
        let verdict =
            format!("same values, indices shifted by {shift:+} ({compared} compared){until}");
        return (verdict, Vec::new());
    }
    let ending = parties.ending(comparison);
    let Some(indices) = &comparison.indices else {
        return ("no index in common, so nothing was compared".into(), Vec::from_iter(ending));
    };
    let (compared, first, last) =
        (counted(comparison.compared, "term"), indices.start(), indices.end());
    let verdict = match comparison.differences {
        0 => "no difference".into(),
        differences => counted(differences, "difference"),
    };
    let detail = match (&comparison.explanation, &comparison.first) {
        (Some(explanation), _) => gap(explanation, shape, parties),
        (None, Some(first)) => Some(format!(
            "first difference at {}: {}{}",
            place(shape, first.index),
            values(first),
            hidden_digit(first).unwrap_or_default()
        )),
        (None, None) => None,
    };
    let details = detail.into_iter().chain(ending).collect();
    (format!("{compared} compared (n = {first}..{last}), {verdict}"), details)
}

fn gap(explanation: &Explanation, shape: &Shape, parties: &Parties) -> Option<String> {
    let Explanation { cause, shift, agreeing, .. } = explanation;
    let (short, index, count, term) = match cause {
        Cause::Missing { index, count, term } => (Side::Right, index, count, term),
        Cause::Extra { index, count, term } => (Side::Left, index, count, term),
        Cause::Shift => return None,
    };
    let kind = if short == parties.suspect { "missing" } else { "extra" };
    let (suspect, shift) = match parties.suspect {
        Side::Left => (&parties.left, -shift),
        Side::Right => (&parties.right, *shift),
    };
    let (place, term, until) = (place(shape, *index), abridged(term), until(explanation));
    let finding = match count {
        1 => format!("{kind} term in {suspect} at {place}: {term}"),
        _ => format!("{count} {kind} terms in {suspect} from {place}: {term}, ..."),
    };
    Some(format!("{finding}; the next {agreeing} agree, with indices shifted by {shift:+}{until}"))
}

fn until(explanation: &Explanation) -> String {
    let again = explanation.differs_again;
    again.map(|n| format!(", until another difference at n = {n}")).unwrap_or_default()
}

/// Says where two terms differ when their abridged forms do not show it.
fn hidden_digit(Difference { left, right, .. }: &Difference) -> Option<String> {
    if abridged(left) != abridged(right) {
        return None;
    }
    let (left, right) = (left.to_string(), right.to_string());
    let digits = left.bytes().zip(right.bytes()).filter(|&(digit, _)| digit != b'-');
    let alike = digits.take_while(|(left, right)| left == right).count();
    Some(format!("; they part at digit {}", alike + 1))
}

pub fn to_json(comparison: &Comparison, shape: &Shape, parties: &Parties) -> Value {
    let first = comparison.first.as_ref().map(|Difference { index, left, right }| {
        let cell = shape.cell(*index).map(|(n, k)| [n as i64, k as i64]);
        json!({ "index": index, "cell": cell, "left": left.to_string(), "right": right.to_string() })
    });
    let explanation = comparison.explanation.as_ref().map(|explanation| {
        let (kind, gap) = match &explanation.cause {
            Cause::Shift => ("shift", None),
            Cause::Missing { index, count, .. } => ("missing", Some((index, count))),
            Cause::Extra { index, count, .. } => ("extra", Some((index, count))),
        };
        let (index, count) = gap.unzip();
        json!({
            "kind": kind,
            "index": index,
            "count": count,
            "shift": i64::try_from(explanation.shift).ok(),
            "agreeing": explanation.agreeing,
            "differs_again": explanation.differs_again,
        })
    });
    json!({
        "compared": comparison.compared,
        "from": comparison.indices.as_ref().map(|indices| indices.start()),
        "to": comparison.indices.as_ref().map(|indices| indices.end()),
        "differences": comparison.differences,
        "first_difference": first,
        "explanation": explanation,
        "ending": parties.ending(comparison),
    })
}
