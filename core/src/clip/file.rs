//! A clip file: its clips, the ones that are broken, and the text that they came from.

use std::collections::HashMap;
use std::sync::Arc;

use super::{ClipEntry, Format, emote};
use crate::json::{Document, Draft, Grammar, Node};
use crate::problem::{Code, Findings, Locator, Problem};

/// One `.json` file of clips.
#[derive(Clone, Debug)]
pub struct ClipFile {
    bytes: Arc<[u8]>,
    /// `None` if clips cannot be added without destroying something.
    document: Option<Arc<Document>>,
    problems: Vec<Problem>,
    format: &'static Format,
    pub(crate) entries: Vec<ClipEntry>,
}

impl ClipFile {
    /// Reads a file. This cannot fail: what is wrong with it is listed, and its text is kept.
    pub fn read(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::read_as(bytes.into(), &Format::PUNCHY)
    }

    /// An Emote file is known by its content, but item clips only by their place.
    pub(crate) fn read_as(bytes: Arc<[u8]>, format: &'static Format) -> Self {
        let (problems, entries) = Default::default();
        let mut file = Self { bytes, document: None, problems, format, entries };
        match Document::parse(Arc::clone(&file.bytes), Grammar::Lenient) {
            Ok(document) => file.read_document(Arc::new(document)),
            Err(error) => file.problems.push(Problem::of_syntax(&file.bytes, error)),
        }
        file
    }

    /// Other text for the same file. A clip that keeps its name keeps its identity.
    pub(crate) fn with_text(&self, bytes: Arc<[u8]>) -> Self {
        let mut ids: HashMap<_, _> = self.entries.iter().map(|it| (it.name(), it.id)).collect();
        let mut file = self.read_alike(bytes);
        if let ([old], [new], true) = (&self.entries[..], &mut file.entries[..], self.is_emote()) {
            new.id = old.id;
        }
        for entry in file.entries.iter_mut().rev() {
            entry.id = ids.remove(entry.name()).unwrap_or(entry.id);
        }
        file
    }

    fn read_alike(&self, bytes: Arc<[u8]>) -> Self {
        Self::read_as(bytes, if self.format.moves_parts { self.format } else { &Format::PUNCHY })
    }

    /// That of its clips.
    pub fn format(&self) -> &'static Format {
        self.format
    }

    /// The file as it would be read after saving. It is read again only if it has been edited.
    pub(crate) fn as_saved(&self) -> Self {
        let bytes = self.to_bytes();
        let is_from_here = |entry: &ClipEntry| {
            entry.document().zip(self.document()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        let is_unedited = Arc::ptr_eq(&bytes, &self.bytes) && self.entries.iter().all(is_from_here);
        if is_unedited { self.clone() } else { self.read_alike(bytes) }
    }

    /// The parsed text as it was read, unless it has no `animations`.
    pub(crate) fn document(&self) -> Option<&Arc<Document>> {
        self.document.as_ref()
    }

    pub(crate) fn empty() -> Self {
        Self::read(&b"{\n  \"format_version\": \"1.8.0\",\n  \"animations\": {}\n}\n"[..])
    }

    fn read_document(&mut self, document: Arc<Document>) {
        let root = document.root();
        let mut locator = Locator::new(document.bytes());
        if emote::read::is_emote(root) && !self.format.moves_parts {
            self.format = &Format::EMOTE;
            let (clip, findings) = emote::read::clip(root);
            let problems = findings.into_problems(&mut locator);
            self.entries =
                vec![ClipEntry::of(&document, (root, 0), clip.name.clone(), Some(clip), problems)];
            self.document = Some(document);
            return;
        }
        let Some(animations) = root.get("animations").filter(|node| node.is_object()) else {
            let mut findings = Findings::default();
            if root.is_object() {
                findings.report(Code::NoAnimations, root, "there is no `animations` object");
            } else {
                let message = format!("the file is {}, not an object", root.kind().describe());
                findings.report(Code::TopNotObject, root, message);
            }
            self.problems = findings.into_problems(&mut locator);
            return;
        };
        let read = |member| ClipEntry::read(&document, (member, self.format), &mut locator);
        self.entries = animations.written_members().map(read).collect();
        self.document = Some(document);
    }

    /// What is wrong with the file as a whole. Each entry lists its own problems.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Everything under `animations`, in the order of the file.
    pub fn entries(&self) -> &[ClipEntry] {
        &self.entries
    }

    /// The entries that no later one of the same name replaces.
    pub(crate) fn final_entries(&self) -> impl Iterator<Item = &ClipEntry> {
        let named = self.entries.iter().map(|entry| (entry.name(), entry.id));
        let last: HashMap<_, _> = named.collect();
        self.entries.iter().filter(move |entry| last[entry.name()] == entry.id)
    }

    /// Whether it has an `animations` object that clips can be added to.
    pub fn accepts_clips(&self) -> bool {
        self.document.is_some() && !self.is_emote()
    }

    /// Whether it is one of the Emote mod's, whose one entry is the whole file.
    pub fn is_emote(&self) -> bool {
        *self.format == Format::EMOTE
    }

    pub(crate) fn bytes_as_read(&self) -> Arc<[u8]> {
        Arc::clone(&self.bytes)
    }

    /// The text as it was read, with every edit since spliced into it.
    pub fn to_bytes(&self) -> Arc<[u8]> {
        let Some(document) = &self.document else { return Arc::clone(&self.bytes) };
        let mut root = Draft::Kept(document.root());
        if !self.is_emote() {
            let members: Vec<_> = document
                .root()
                .get("animations")
                .into_iter()
                .flat_map(Node::written_members)
                .collect();
            root.as_object().member("animations").as_object().entries =
                self.entries.iter().map(|entry| entry.draft(&members)).collect();
        } else if let Some(clip) = self.entries.first().and_then(ClipEntry::clip)
            && let Some(source) = &clip.source.0
        {
            root = emote::write::clip(document.root(), &source.as_read, clip);
        }
        let bytes = document.print(&root);
        if *bytes == *self.bytes { Arc::clone(&self.bytes) } else { bytes.into() }
    }
}
