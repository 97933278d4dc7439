//! The pages of `docs`, built into the program and read into blocks.

use std::sync::LazyLock;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

macro_rules! pages {
    ($($name:literal)*) => {
        [$((concat!($name, ".md"), include_str!(concat!("../../../../../docs/", $name, ".md")))),*]
    };
}

/// In the order of reading.
pub(super) static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let texts = pages!(
        "first-animation" "words" "starter" "posing" "editor" "baking" "reshaping" "motion" "tokens" "items" "parts"
        "rules" "playtest" "problems" "packs" "blender" "preview" "molang" "emotes" "scenes" "safety"
        "limits" "shortcuts" "command-line" "formats" "install" "speed"
    );
    texts.map(|(file, text)| Page::read(file, text)).into()
});

pub(super) struct Page {
    pub(super) file: &'static str,
    /// The first has the page's title.
    pub(super) sections: Vec<Section>,
}

#[derive(Default)]
pub(super) struct Section {
    pub(super) title: String,
    pub(super) is_minor: bool,
    pub(super) blocks: Vec<Block>,
    /// All its text in small letters, to search.
    words: String,
}

pub(super) enum Block {
    Paragraph(Line),
    /// With its bullet or its number.
    Item(String, Line),
    Code(String),
    /// The first row has the headings.
    Table(Vec<Vec<Line>>),
}

pub(super) type Line = Vec<Span>;

#[derive(Clone, Default)]
pub(super) struct Span {
    pub(super) text: String,
    pub(super) is_bold: bool,
    pub(super) is_code: bool,
    pub(super) link: Option<String>,
}

/// A section of a page, and perhaps the row of a table that starts with a word.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Place {
    pub(super) page: usize,
    pub(super) section: usize,
    pub(super) row: Option<String>,
}

pub(super) fn plain(line: &[Span]) -> String {
    line.iter().map(|span| span.text.as_str()).collect()
}

#[derive(Default)]
struct Reader {
    sections: Vec<Section>,
    line: Line,
    style: Span,
    rows: Vec<Vec<Line>>,
    /// The number of the next item, in a list that has numbers.
    number: Option<u64>,
    is_in_item: bool,
}

impl Reader {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) => self.add_text(&text, false),
            Event::Code(text) => self.add_text(&text, true),
            Event::SoftBreak => self.add_text(" ", false),
            Event::Start(Tag::Strong) => self.style.is_bold = true,
            Event::Start(Tag::Link { dest_url, .. }) => {
                self.style.link = Some(dest_url.into_string())
            }
            Event::Start(Tag::List(first)) => self.number = first,
            Event::Start(Tag::Item) => self.is_in_item = true,
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(end) => self.end(end),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str, is_code: bool) {
        self.line.push(Span { text: text.to_owned(), is_code, ..self.style.clone() });
    }

    fn end(&mut self, end: TagEnd) {
        match end {
            TagEnd::Strong => return self.style.is_bold = false,
            TagEnd::Link => return self.style.link = None,
            TagEnd::Emphasis => return,
            TagEnd::Paragraph if self.is_in_item => return,
            _ => {}
        }
        let line = std::mem::take(&mut self.line);
        let text = plain(&line);
        if let TagEnd::Heading(level) = end {
            let is_minor = level > HeadingLevel::H2;
            self.sections.push(Section { title: text.clone(), is_minor, ..Section::default() });
        }
        let Some(section) = self.sections.last_mut() else { return };
        section.words += &format!("{} ", text.to_lowercase());
        // A picture is left out, as the window itself is there to look at.
        match end {
            TagEnd::Paragraph if !line.is_empty() => section.blocks.push(Block::Paragraph(line)),
            TagEnd::Item => {
                let marker = self.number.map_or_else(|| "•".to_owned(), |it| format!("{it}."));
                (self.number, self.is_in_item) = (self.number.map(|it| it + 1), false);
                section.blocks.push(Block::Item(marker, line));
            }
            TagEnd::CodeBlock => section.blocks.push(Block::Code(text)),
            TagEnd::TableCell => {
                self.rows.last_mut().into_iter().for_each(|row| row.push(line.clone()))
            }
            TagEnd::Table => section.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {}
        }
    }
}

impl Page {
    fn read(file: &'static str, text: &str) -> Self {
        let mut reader = Reader::default();
        Parser::new_ext(text, Options::ENABLE_TABLES).for_each(|event| reader.take(event));
        Self { file, sections: reader.sections }
    }

    pub(super) fn title(&self) -> &str {
        self.sections.first().map_or(self.file, |it| &it.title)
    }
}

impl Section {
    /// What a link calls it, as on GitHub.
    fn anchor(&self) -> String {
        let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
        self.title.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
    }

    /// Of all its tables, without their headings.
    fn rows(&self) -> impl Iterator<Item = &Vec<Line>> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Table(rows) => rows.get(1..).unwrap_or_default(),
            _ => &[],
        })
    }

    fn has_row(&self, word: &str) -> bool {
        self.rows().any(|row| row.first().is_some_and(|cell| plain(cell) == word))
    }

    /// The first cell of the first row that has all of some words.
    fn row_with(&self, words: &[&str]) -> Option<String> {
        let has_them = |row: &&Vec<Line>| {
            let text = row.iter().map(|cell| plain(cell).to_lowercase() + " ").collect::<String>();
            words.iter().all(|word| text.contains(word))
        };
        Some(plain(self.rows().find(has_them)?.first()?))
    }
}

impl Place {
    /// Where a link on a page leads, if that is in the manual.
    pub(super) fn of_link(link: &str, from_page: usize) -> Option<Self> {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = if file.is_empty() {
            from_page
        } else {
            PAGES.iter().position(|it| it.file == file)?
        };
        let sections = || PAGES[page].sections.iter();
        match sections().position(|it| anchor.is_empty() || it.anchor() == anchor) {
            Some(section) => Some(Self { page, section, row: None }),
            None => Some(Self {
                page,
                section: sections().position(|it| it.has_row(anchor))?,
                row: Some(anchor.to_owned()),
            }),
        }
    }

    /// The sections that have every word of a query, those with them in their title first.
    pub(super) fn search(query: &str) -> Vec<Self> {
        let query = query.to_lowercase();
        let words = Vec::from_iter(query.split_whitespace());
        let mut found = Vec::new();
        for (page, Page { sections, .. }) in PAGES.iter().enumerate().filter(|_| !words.is_empty())
        {
            for (section, it) in sections.iter().enumerate() {
                if words.iter().all(|word| it.words.contains(word)) {
                    let in_title = words
                        .iter()
                        .filter(|word| it.title.to_lowercase().contains(**word))
                        .count();
                    let row = it.row_with(&words).filter(|_| in_title == 0);
                    found.push((
                        (in_title, it.words.matches(words[0]).count()),
                        Self { page, section, row },
                    ));
                }
            }
        }
        found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        found.into_iter().map(|(_, place)| place).collect()
    }

    /// Such as `Posing: Draw a swing`.
    pub(super) fn title(&self) -> String {
        let page = &PAGES[self.page];
        match self.section {
            0 => page.title().to_owned(),
            section => format!("{}: {}", page.title(), page.sections[section].title),
        }
    }
}

#[cfg(test)]
mod tests {
    use haymaker_core::problem::Code;

    use super::*;

    #[test]
    fn every_page_is_there_and_every_link_leads_somewhere() {
        let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
        let files =
            docs.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
        for file in files.filter(|it| it.ends_with(".md")) {
            let page = PAGES.iter().position(|it| it.file == file).expect(&file);
            for event in Parser::new(&std::fs::read_to_string(docs.join(&file)).unwrap()) {
                if let Event::Start(
                    Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. },
                ) = event
                {
                    let target = link.split('#').next().unwrap();
                    let is_elsewhere = link.starts_with("https:")
                        || (PAGES.iter().all(|it| it.file != target)
                            && docs.join(target).is_file());
                    assert!(
                        is_elsewhere || Place::of_link(&link, page).is_some(),
                        "{file}: {link}"
                    );
                }
            }
        }
        for code in Code::ALL {
            assert!(Place::of_link(&format!("problems.md#{}", code.name()), 0).is_some());
        }
    }
}
