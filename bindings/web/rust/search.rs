//! Looks a word up in the manual, as `seqgen help notation` does.

use seqgen::for_bindings::MANUAL;
use workbench::manual::{self, Manual, Passage};

use crate::events::{Event, Excerpt};

/// With no word, the suggestions are the titles of the pages.
pub fn vocabulary(word: &str) -> Event {
    let manual = Manual::read(MANUAL);
    if word.trim().is_empty() {
        let suggestions = manual.pages.iter().map(|page| page.title().into()).collect();
        return Event::Excerpts { excerpts: Vec::new(), suggestions };
    }
    let answer = manual.look_up(word);
    let mut suggestions = answer.related;
    suggestions.extend(answer.further_topics.into_iter().map(str::to_owned));
    if answer.excerpts.is_empty() && suggestions.is_empty() {
        suggestions = manual.near_misses(word);
    }
    Event::Excerpts { excerpts: answer.excerpts.iter().map(excerpt).collect(), suggestions }
}

fn excerpt(found: &manual::Excerpt<'_>) -> Excerpt {
    let cells = |passage: &&Passage| match passage {
        Passage::Text(lines) => vec![(String::new(), lines.join("\n"))],
        Passage::Row(cells) => cells.clone(),
    };
    let passages = found.passages.iter().map(cells).collect();
    Excerpt { heading: found.section.heading.clone(), passages }
}
