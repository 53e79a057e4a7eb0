//! A page of the manual, cut into the pieces that are shown one by one.

/// The name of a file under `docs/` without its `.md`, and its text.
pub type Source = (&'static str, &'static str);

pub struct Page {
    pub file: &'static str,
    /// The first has the title of the page as its heading.
    pub sections: Vec<Section>,
}

pub struct Section {
    pub heading: String,
    /// The number of its `#` signs.
    pub level: usize,
    pub passages: Vec<Passage>,
}

pub enum Passage {
    /// The lines of a paragraph, a list or an example.
    Text(Vec<String>),
    /// The cells of a row of a table, each under the heading of its column.
    Row(Vec<(String, String)>),
}

impl Page {
    pub fn read((file, text): Source) -> Self {
        let (mut sections, mut lines) = (Vec::<Section>::new(), text.lines().peekable());
        while let Some(line) = lines.next() {
            let mut following = |belongs: fn(&&str) -> bool| {
                Vec::from_iter(std::iter::from_fn(|| lines.next_if(belongs)))
            };
            let passages = if let Some((signs, heading)) =
                line.split_once(' ').filter(|_| line.starts_with('#'))
            {
                let (heading, level) = (plain(heading), signs.len());
                sections.push(Section { heading, level, passages: Vec::new() });
                continue;
            } else if line.starts_with("```") {
                let example = following(|line| !line.starts_with("```"));
                lines.next();
                let example = example.into_iter().filter(|line| !line.is_empty());
                vec![Passage::Text(example.map(|line| format!("    {line}")).collect())]
            } else if line.starts_with('|') {
                let row = |row| Passage::Row(cells(line).zip(cells(row)).collect());
                following(|line| line.starts_with('|')).into_iter().skip(1).map(row).collect()
            } else if line.is_empty() || line.starts_with("<!--") {
                continue;
            } else {
                let text = [vec![line], following(|line| !line.is_empty())].concat().join("\n");
                vec![Passage::Text(plain(&text).lines().map(str::to_owned).collect())]
            };
            if let Some(section) = sections.last_mut() {
                section.passages.extend(passages);
            }
        }
        Self { file, sections }
    }

    /// Its rows come from the records and the prelude of the library.
    pub fn is_vocabulary(&self) -> bool {
        self.file.starts_with("vocabulary/")
    }

    pub fn title(&self) -> &str {
        self.sections.first().map_or(self.file, |first| &first.heading)
    }
}

impl Passage {
    pub fn text(&self) -> String {
        match self {
            Self::Text(lines) => lines.join(" "),
            Self::Row(cells) => Vec::from_iter(cells.iter().map(|(_, cell)| &**cell)).join(" | "),
        }
    }
}

fn cells(row: &str) -> impl Iterator<Item = String> + use<> {
    let row = row.trim().trim_matches('|').replace("\\|", "\0");
    Vec::from_iter(row.split('|').map(|cell| plain(&cell.trim().replace('\0', "|")))).into_iter()
}

/// Without the addresses of links, and without escapes. Code keeps its backticks.
fn plain(markdown: &str) -> String {
    let mut text = markdown.replace("\\*", "*");
    let mut from = 0;
    while let Some(middle) = text[from..].find("](").map(|at| from + at) {
        let is_code = text[..middle].matches('`').count() % 2 == 1;
        match (text[..middle].rfind('['), text[middle..].find(')')) {
            (Some(start), Some(length)) if !is_code => {
                text.replace_range(middle..=middle + length, "");
                text.remove(start);
                from = middle - 1;
            }
            _ => from = middle + 1,
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_cut_into_rows_and_paragraphs() {
        let text = "# Top\n\n<!-- no -->\n\nSee [this](a.md#b) and\n`[x](n)`.\n\n## Table\n\n\
                    | form | notes |\n|---|---|\n| `d\\|n` | a\\*b |\n\n```console\n# a\n\n```\n";
        let sections = Page::read(("test", text)).sections;
        let passages = sections.iter().flat_map(|section| &section.passages).map(Passage::text);
        assert_eq!(Vec::from_iter(passages), ["See this and `[x](n)`.", "`d|n` | a*b", "    # a"]);
        assert_eq!((&*sections[1].heading, sections[1].level), ("Table", 2));
    }
}
