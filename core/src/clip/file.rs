//! A clip file: its clips, the ones that are broken, and the text that they came from.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Channel, Clip, Provenance, Source, Track, emote, read, write};
use crate::json::{Document, Draft, Entry, Grammar, Member, Node, NodeId};
use crate::problem::{Code, Findings, Locator, Problem};

/// Names a clip for as long as the program runs, through renames and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipId(u64);

/// One `.json` file of clips.
#[derive(Clone, Debug)]
pub struct ClipFile {
    bytes: Arc<[u8]>,
    /// `None` if clips cannot be added without destroying something.
    document: Option<Arc<Document>>,
    problems: Vec<Problem>,
    pub(crate) entries: Vec<ClipEntry>,
}

/// One member of a file's `animations`, whether the game can load it or not.
#[derive(Clone, Debug)]
pub struct ClipEntry {
    id: ClipId,
    slot: Option<usize>,
    body: Body,
    problems: Arc<[Problem]>,
}

#[derive(Clone, Debug)]
enum Body {
    Loaded(Arc<Clip>),
    Broken { name: String, document: Arc<Document>, node: NodeId },
}

impl ClipFile {
    /// Reads a file. This cannot fail: what is wrong with it is listed, and its text is kept.
    pub fn read(bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        let mut file = Self { bytes, document: None, problems: Vec::new(), entries: Vec::new() };
        match Document::parse(Arc::clone(&file.bytes), Grammar::Lenient) {
            Ok(document) => file.read_document(Arc::new(document)),
            Err(error) => file.problems.push(Problem::of_syntax(&file.bytes, error)),
        }
        file
    }

    /// Other text for the same file. A clip that keeps its name keeps its identity.
    pub(crate) fn with_text(&self, bytes: Arc<[u8]>) -> Self {
        let mut ids: HashMap<_, _> = self.entries.iter().map(|it| (it.name(), it.id)).collect();
        let mut file = Self::read(bytes);
        for entry in file.entries.iter_mut().rev() {
            entry.id = ids.remove(entry.name()).unwrap_or(entry.id);
        }
        file
    }

    /// The file as it would be read after saving. It is read again only if it has been edited.
    pub(crate) fn as_saved(&self) -> Self {
        let bytes = self.to_bytes();
        let is_from_here = |entry: &ClipEntry| {
            entry.document().zip(self.document()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        let is_unedited = Arc::ptr_eq(&bytes, &self.bytes) && self.entries.iter().all(is_from_here);
        if is_unedited { self.clone() } else { Self::read(bytes) }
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
        if emote::read::is_emote(root) {
            let (clip, findings) = emote::read::clip(root);
            self.entries = vec![ClipEntry::of(
                &document,
                (root, 0),
                clip.name.clone(),
                Some(clip),
                findings.into_problems(&mut locator),
            )];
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
        let read = |member| ClipEntry::read(&document, member, &mut locator);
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
    pub fn final_entries(&self) -> impl Iterator<Item = &ClipEntry> {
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
        self.document.as_ref().is_some_and(|document| emote::read::is_emote(document.root()))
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

impl ClipId {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

impl ClipEntry {
    fn read(document: &Arc<Document>, member: Member<'_>, locator: &mut Locator<'_>) -> Self {
        let name = member.name().trim().to_owned();
        let mut findings = Findings::default();
        let clip = if name.is_empty() {
            findings.report(Code::BlankClipName, member.label, "a clip with no name is skipped");
            None
        } else if !member.value.is_object() {
            let message = format!("this is {}, so it is skipped", member.value.kind().describe());
            findings.report(Code::ClipNotObject, member.value, message);
            None
        } else {
            Some(read::clip(member, &mut findings))
        };
        Self::of(document, (member.value, member.slot), name, clip, findings.into_problems(locator))
    }

    fn of(
        document: &Arc<Document>,
        (node, slot): (Node<'_>, usize),
        name: String,
        clip: Option<Clip>,
        problems: Vec<Problem>,
    ) -> Self {
        let (document, node) = (Arc::clone(document), node.id());
        let body = match clip.filter(|_| !problems.iter().any(Problem::is_error)) {
            Some(clip) => {
                let source = Source { document, node, as_read: clip.clone() };
                Body::Loaded(Arc::new(Clip { source: Provenance(Some(Arc::new(source))), ..clip }))
            }
            None => Body::Broken { name, document, node },
        };
        Self { id: ClipId::next(), slot: Some(slot), body, problems: problems.into() }
    }

    pub(crate) fn new(clip: Clip) -> Self {
        let body = Body::Loaded(Arc::new(clip));
        Self { id: ClipId::next(), slot: None, body, problems: Arc::default() }
    }

    /// A clip that has only bones which the rig lacks, with these plain keys.
    pub(crate) fn with_unknown_bones(name: &str, bones: &[(String, [Track; 3])]) -> Option<Self> {
        let mut clip = Draft::object([]);
        for (bone, tracks) in bones {
            for (channel, track) in
                Channel::ALL.into_iter().zip(tracks).filter(|(_, it)| !it.is_empty())
            {
                let draft = clip
                    .as_object()
                    .member("bones")
                    .as_object()
                    .member(bone)
                    .as_object()
                    .member(channel.name());
                write::keys::splice_track(draft, channel, &Track::default(), track);
            }
        }
        Self::of_draft(name, clip)
    }

    /// If the game drops it only for its Molang: the clip with that read in full, and an entry that has
    /// all but the channels which hold any.
    pub(crate) fn revived(&self) -> Option<(Clip, Self)> {
        let Body::Broken { name, document, node } = &self.body else { return None };
        let (value, mut findings) = (document.node(*node), Findings::default());
        findings.allows_full_molang = true;
        let mut clip = read::clip(Member { slot: 0, label: value, value }, &mut findings);
        clip.name.clone_from(name);
        let (mut rest, full): (_, Vec<_>) = (
            Draft::Kept(value),
            clip.track_ids().filter(|&id| clip.track(id).has_full_molang()).collect(),
        );
        for &id in &full {
            rest.as_object()
                .member("bones")
                .as_object()
                .member(id.bone.name())
                .as_object()
                .remove(id.channel.name());
            *clip.track_mut(id) =
                clip.track(id).keys().cloned().map(super::Key::detached).collect();
        }
        let is_sound = !full.is_empty() && !findings.has_errors();
        Some((clip, Self::of_draft(name, rest)?))
            .filter(|(_, entry)| is_sound && entry.clip().is_some())
    }

    fn of_draft(name: &str, clip: Draft<'_>) -> Option<Self> {
        let root = Draft::object([("animations", Draft::object([(name, clip)]))]);
        Some(ClipFile::read(Document::empty_object().print(&root)).entries.first()?.duplicate())
    }

    /// A new entry with the same content, unknown members included, for any file.
    pub(crate) fn duplicate(&self) -> Self {
        Self { id: ClipId::next(), slot: None, ..self.clone() }
    }

    /// A duplicate that takes the place, and the comments, of `replaced`.
    pub(crate) fn duplicate_over(&self, replaced: &Self) -> Self {
        Self { slot: replaced.slot, ..self.duplicate() }
    }

    /// Whether two entries would be saved as the same JSON, apart from layout.
    pub(crate) fn means_same(&self, other: &Self) -> bool {
        let as_saved = |entry: &Self| {
            let bytes = Document::empty_object().print(&entry.draft(&[]).value);
            Document::parse(bytes.into(), Grammar::Lenient).ok()
        };
        self.clip() == other.clip()
            && as_saved(self)
                .zip(as_saved(other))
                .is_some_and(|(a, b)| a.root().means_same(b.root()))
    }

    fn document(&self) -> Option<&Arc<Document>> {
        match &self.body {
            Body::Loaded(clip) => clip.source.0.as_ref().map(|source| &source.document),
            Body::Broken { document, .. } => Some(document),
        }
    }

    /// Its identity.
    pub fn id(&self) -> ClipId {
        self.id
    }

    /// Its name, trimmed as the game trims it.
    pub fn name(&self) -> &str {
        match &self.body {
            Body::Loaded(clip) => &clip.name,
            Body::Broken { name, .. } => name,
        }
    }

    pub(crate) fn name_mut(&mut self) -> &mut String {
        match &mut self.body {
            Body::Loaded(clip) => &mut Arc::make_mut(clip).name,
            Body::Broken { name, .. } => name,
        }
    }

    /// The clip, unless the game drops or skips it.
    pub fn clip(&self) -> Option<&Clip> {
        match &self.body {
            Body::Loaded(clip) => Some(clip),
            Body::Broken { .. } => None,
        }
    }

    pub(crate) fn clip_mut(&mut self) -> Option<&mut Clip> {
        match &mut self.body {
            Body::Loaded(clip) => Some(Arc::make_mut(clip)),
            Body::Broken { .. } => None,
        }
    }

    /// What was wrong with it when it was read.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The first reason for which the game drops it.
    pub fn error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }

    fn draft<'a>(&'a self, members: &[Member<'a>]) -> Entry<'a> {
        let value = match &self.body {
            Body::Loaded(clip) => write::clip(clip),
            Body::Broken { document, node, .. } => Draft::Kept(document.node(*node)),
        };
        let Some(&member) = self.slot.and_then(|slot| members.get(slot)) else {
            return Entry::member(self.name(), value);
        };
        let mut entry = Entry::kept(member);
        entry.value = value;
        if member.name().trim() != self.name() {
            entry.rename(self.name());
        }
        entry
    }
}
