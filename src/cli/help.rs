//! `seqgen help`

use arith::error::Result;
use clap::{Args, Parser};
use terms::text::quoted;
use workbench::manual::{Answer, Excerpt, Manual, Passage};

use super::{Arguments, Status, console};
use crate::built_in::MANUAL;

/// Of the lines that are put together here. Paragraphs keep their own.
const WIDTH: usize = 100;

/// Print the help of a command, or look up a word of the notation
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen help bfile\n  seqgen help notation\n  seqgen help notation sigma\n  seqgen help notation partial sums"
)]
pub struct Help {
    /// A command, or `notation`
    topic: Option<String>,
    /// After `notation`: a name, a phrase or a topic; with none, the topics are listed
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

impl Help {
    pub fn run(&self) -> Result<Status> {
        if self.topic.as_deref() != Some("notation") {
            // It prints the help, or says that there is no such command, and exits.
            Arguments::parse_from(
                ["seqgen"].into_iter().chain(self.topic.as_deref()).chain(["--help"]),
            );
            return Ok(Status::Done);
        }
        let (manual, query) = (Manual::read(MANUAL), self.words.join(" "));
        if query.trim().is_empty() {
            return console::print_all(topics(&manual)).map(|()| Status::Done);
        }
        let lines = lines(&manual.look_up(&query));
        if !lines.is_empty() {
            return console::print_all(&lines[1..]).map(|()| Status::Done);
        }
        console::tell(format_args!("no match: the notation has no {}", quoted(&query)));
        console::tell(match manual.near_misses(&query) {
            near if near.is_empty() => "help: `seqgen help notation` lists the topics".into(),
            near => format!("help: did you mean `{}`?", near.join("`, or `")),
        });
        Ok(Status::Negative)
    }
}

fn topics(manual: &Manual) -> Vec<String> {
    let mut lines = Vec::new();
    for page in &manual.pages {
        let headings = page.sections.iter().skip(1).map(|section| &*section.heading);
        lines.push(page.title().into());
        lines.extend(wrapped("    ", &Vec::from_iter(headings).join("; ")));
    }
    lines.push(
        "\n`seqgen help notation WORD` shows one of these topics, a built-in name, or a phrase."
            .into(),
    );
    lines
}

/// Each part starts with an empty line.
fn lines(Answer { excerpts, further_topics, related }: &Answer<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for Excerpt { page, section, passages } in excerpts {
        lines.extend([String::new(), format!("# {} (docs/{}.md)", section.heading, page.file)]);
        for passage in passages {
            lines.push(String::new());
            match passage {
                Passage::Text(text) => lines.extend(text.iter().cloned()),
                Passage::Row(cells) => {
                    for (at, (heading, cell)) in
                        cells.iter().enumerate().filter(|(_, it)| !it.1.is_empty())
                    {
                        lines.extend(match at {
                            0 => wrapped("", cell),
                            _ => wrapped("    ", &format!("{heading}: {cell}")),
                        });
                    }
                }
            }
        }
    }
    for (title, list) in
        [("Related names", related.join(", ")), ("More under", further_topics.join("; "))]
    {
        if !list.is_empty() {
            lines.push(String::new());
            lines.extend(wrapped("", &format!("{title}: {list}")));
        }
    }
    lines
}

fn wrapped(indent: &str, text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines
}
