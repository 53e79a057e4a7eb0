//! Looks a word of the notation up in the manual. The pages of the vocabulary are generated from the
//! library's records and prelude, and a test keeps them current; so a new name needs nothing here.

mod page;

use terms::text::nearest;

pub use self::page::{Page, Passage, Section, Source};

/// Of the passages that only mention a word.
const MOST_MENTIONS: usize = 8;

const MOST_SUGGESTIONS: usize = 3;

pub struct Manual {
    pub pages: Vec<Page>,
}

/// Passages of one section.
pub struct Excerpt<'a> {
    pub page: &'a Page,
    pub section: &'a Section,
    pub passages: Vec<&'a Passage>,
}

#[derive(Default)]
pub struct Answer<'a> {
    /// The built-in names that are spelled so, and then the topic of that name; or, if there is no
    /// such topic, the first passages of the grammar that have the word.
    pub excerpts: Vec<Excerpt<'a>>,
    /// The headings over the passages that were left out.
    pub further_topics: Vec<&'a str>,
    /// Other built-in names that have the word in a spelling or in their meaning.
    pub related: Vec<String>,
}

impl Manual {
    pub fn read(sources: &[Source]) -> Self {
        Self { pages: sources.iter().copied().map(Page::read).collect() }
    }

    /// Capitals and plurals do not matter.
    pub fn look_up(&self, query: &str) -> Answer<'_> {
        let (mut answer, wanted) = (Answer::default(), words(query));
        let is_wanted = |text: &str| !wanted.is_empty() && words(text) == wanted;
        let mentions = |passage: &Passage| match wanted.len() {
            0 => code_in(&passage.text()).any(|code| code.contains(query.trim())),
            count => words(&passage.text()).windows(count).any(|run| run == wanted),
        };
        let (name, mut mentioning) = (name_in(query), Vec::new());
        for (page, section, passage) in self.passages() {
            let spellings = if page.is_vocabulary() { spellings(passage) } else { Vec::new() };
            if spellings.iter().any(|spelling| is_wanted(spelling) || *spelling == name) {
                answer.add(page, section, passage);
            } else if mentions(passage) && !page.is_vocabulary() {
                mentioning.push((page, section, passage));
            } else if mentions(passage) {
                answer.related.extend(spellings.into_iter().next());
            }
        }
        let topics = Vec::from_iter(self.pages.iter().flat_map(|page| topic(page, is_wanted)));
        // Rows have the forms that can be written; paragraphs more often just use the word.
        let is_form = |passage: &Passage| match passage {
            Passage::Row(cells) => mentions(&Passage::Row(cells[..1].to_vec())),
            Passage::Text(_) => false,
        };
        mentioning.sort_by_key(|(.., passage)| !is_form(passage));
        let shown = if topics.is_empty() { MOST_MENTIONS.min(mentioning.len()) } else { 0 };
        answer.excerpts.extend(topics);
        for (at, (page, section, passage)) in mentioning.into_iter().enumerate() {
            let is_topic = || answer.excerpts.iter().any(|it| std::ptr::eq(it.section, section));
            if at < shown {
                answer.add(page, section, passage);
            } else if (shown > 0 || !is_topic())
                && !answer.further_topics.contains(&&*section.heading)
            {
                answer.further_topics.push(&section.heading);
            }
        }
        answer
    }

    /// The names, headings and words of statements that a query may be a slip for.
    pub fn near_misses(&self, query: &str) -> Vec<String> {
        let mut known = Vec::new();
        for (page, section, passage) in self.passages() {
            known.push(section.heading.to_lowercase());
            known.extend(spellings(passage).into_iter().filter(|_| page.is_vocabulary()));
            let text = passage.text();
            let written = code_in(&text).flat_map(|code| code.split(|c: char| !c.is_alphabetic()));
            known.extend(written.filter(|word| word.len() > 3).map(str::to_owned));
        }
        let next = || {
            let near = nearest(query, known.iter().map(String::as_str))?.to_owned();
            known.retain(|word| words(word) != words(&near));
            Some(near)
        };
        std::iter::from_fn(next).take(MOST_SUGGESTIONS).collect()
    }

    fn passages(&self) -> impl Iterator<Item = (&Page, &Section, &Passage)> {
        self.pages.iter().flat_map(|page| {
            page.sections.iter().flat_map(move |section| {
                section.passages.iter().map(move |passage| (page, section, passage))
            })
        })
    }
}

impl<'a> Answer<'a> {
    fn add(&mut self, page: &'a Page, section: &'a Section, passage: &'a Passage) {
        match self.excerpts.iter_mut().find(|excerpt| std::ptr::eq(excerpt.section, section)) {
            Some(excerpt) => excerpt.passages.push(passage),
            None => self.excerpts.push(Excerpt { page, section, passages: vec![passage] }),
        }
    }
}

/// The sections with a wanted heading, and those under them.
fn topic(page: &Page, is_wanted: impl Fn(&str) -> bool) -> Vec<Excerpt<'_>> {
    let (mut excerpts, mut within) = (Vec::new(), None);
    for section in &page.sections {
        within = within.filter(|&level| level < section.level);
        within = within.or(is_wanted(&section.heading).then_some(section.level));
        let passages = section.passages.iter().collect();
        excerpts.extend(within.map(|_| Excerpt { page, section, passages }));
    }
    excerpts
}

/// Of a row of the vocabulary, the usual one first: `sigma` for `sigma(n)`, `cube` for `n is a cube`.
fn spellings(passage: &Passage) -> Vec<String> {
    let Passage::Row(cells) = passage else { return Vec::new() };
    let columns =
        cells.iter().enumerate().filter(|(at, (heading, _))| *at == 0 || heading == "also written");
    let spelling = |code: &str| {
        let name = code.split(['(', '[']).next().unwrap_or(code).trim();
        let prefixes = ["n is ", "an ", "a "];
        let name = prefixes.iter().fold(name, |name, it| name.strip_prefix(it).unwrap_or(name));
        // The letter of a second argument, as in `a power of b`.
        name.rsplit_once(' ').filter(|(_, last)| last.len() == 1).map_or(name, |it| it.0).to_owned()
    };
    columns.flat_map(|(_, (_, cell))| code_in(cell)).map(spelling).collect()
}

/// As the vocabulary spells it: `sigma_k` for `sigma_2(n)`.
fn name_in(query: &str) -> String {
    let name = query.split('(').next().unwrap_or(query);
    match name.split_once('_') {
        Some((stem, subscript)) if subscript.parse::<u64>().is_ok() => format!("{stem}_k"),
        _ => name.into(),
    }
}

fn code_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// In small letters, and with no `s` at the end. A last `of`, as in `numerator of`, does not count.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let all = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let singular =
        |word: &str| word.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(word).to_owned();
    let mut words = Vec::from_iter(all.map(singular));
    if words.len() > 1 {
        words.pop_if(|last| last == "of");
    }
    words
}
