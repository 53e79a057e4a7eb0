//! Reports, notices and errors in words. The command, the Python package and the page all say these.

mod bfile;
mod diff;
mod guess;
mod lint;
mod lookup;
mod prove;
mod show;
mod submit;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use arith::error::Error;
use arith::num::Term;
use terms::compare::Role;

use crate::jobs::Notice;

/// Longer terms are cut in text, but never in JSON.
const LONGEST_SHOWN: usize = 50;

/// The characters that are kept at each end of a term that is cut.
const KEPT: usize = 15;

/// The message, the text at fault with its underline, and the advice. `has_colours` is for a terminal.
pub fn underlined(error: &Error, has_colours: bool) -> String {
    let mut report = Group::with_title(Level::ERROR.primary_title(error.message()));
    if let Some(place) = error.place() {
        let underline = AnnotationKind::Primary.span(place.span.clone());
        report =
            report.element(Snippet::source(&*place.text).path(&place.file).annotation(underline));
    }
    let renderer = if has_colours { Renderer::styled() } else { Renderer::plain() };
    let help = error.help().map(|help| format!("\nhelp: {help}"));
    renderer.render(&[report]) + &help.unwrap_or_default()
}

impl Notice {
    /// Without a label such as "note:".
    pub fn text(&self) -> String {
        match self {
            Self::Note(text) | Self::Warning(text) => text.clone(),
            Self::Error(error) => underlined(error, false),
            Self::Audit(audit) => diff::lines(audit).join("\n"),
            Self::Missed { witness: source, index, term } => format!(
                "{} has a({index}) = {}, which the search did not find",
                witness(source.role, &source.place),
                abridged(term)
            ),
            Self::NoEntry(id) => format!("no match: the server has no entry {id}"),
        }
    }
}

/// "entry data/A000045.seq".
fn witness(role: Role, place: &str) -> String {
    match role {
        Role::Synthesized => format!("entry's terms in the synthesized {place}"),
        Role::Known => format!("`known` {place}"),
        role => format!("{role} {place}"),
    }
}

pub fn abridged(term: &Term) -> String {
    let text = term.to_string();
    if text.len() <= LONGEST_SHOWN {
        return text;
    }
    format!("{}...{} ({} digits)", &text[..KEPT], &text[text.len() - KEPT..], term.digits())
}
