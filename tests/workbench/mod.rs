//! The commands that take a sequence from an idea to a submission, run as a user would.

mod by_name;
mod entries;
mod export;
#[cfg(feature = "fetch")]
mod fetch;
mod fuzzed;
mod guess;
#[cfg(all(unix, feature = "fetch"))]
mod guide;
mod lint;
mod lookup;
mod own_sequences;
mod plot;
#[cfg(feature = "fetch")]
mod prove;
mod server;
mod setup;
mod submit;

/// An entry of the dummy number A999901, with a name and these further lines.
fn whole_entry(offset: i64, terms: &str, name: &str, lines: &[&str]) -> String {
    let tagged = |line: &&str| format!("{} A999901{}\n", &line[..2], &line[2..]);
    let lines = String::from_iter(lines.iter().map(tagged));
    format!("{}%N A999901 {name}\n{lines}", crate::common::entry(offset, terms))
}

fn joined<T: ToString>(terms: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(terms.into_iter().map(|term| term.to_string())).join(",")
}

impl crate::common::Sandbox {
    fn pipe(&self, input: &str, arguments: &str) -> crate::common::Run {
        crate::common::Run::of(&mut self.command(arguments), input)
    }
}
