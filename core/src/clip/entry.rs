//! One clip of a file, loaded or broken, with its identity.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::punchy::{read, write};
use super::{Clip, ClipFile, Format, Provenance, Source, Track};
use crate::json::{Document, Draft, Entry, Grammar, Member, Node, NodeId};
use crate::problem::{Code, Findings, Locator, Problem};
use crate::skeleton::Channel;

/// Names a clip for as long as the program runs, through renames and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipId(u64);

/// One member of a file's `animations`, whether the game can load it or not.
#[derive(Clone, Debug)]
pub struct ClipEntry {
    pub(super) id: ClipId,
    slot: Option<usize>,
    body: Body,
    problems: Arc<[Problem]>,
}

#[derive(Clone, Debug)]
enum Body {
    Loaded(Arc<Clip>),
    Broken { name: String, document: Arc<Document>, node: NodeId },
}

impl ClipId {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

impl ClipEntry {
    pub(super) fn read(
        document: &Arc<Document>,
        (member, format): (Member<'_>, &Format),
        locator: &mut Locator<'_>,
    ) -> Self {
        let name = member.name().trim().to_owned();
        let mut findings = Findings::of_clips(format.moves_parts);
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

    pub(super) fn of(
        document: &Arc<Document>,
        (node, slot): (Node<'_>, usize),
        name: String,
        clip: Option<Clip>,
        problems: Vec<Problem>,
    ) -> Self {
        let (document, node) = (Arc::clone(document), node.id());
        let body = match clip.filter(|_| !problems.iter().any(Problem::is_error)) {
            Some(clip) => {
                let source = Source { document, node, as_read: clip.unshared() };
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

    /// A duplicate that takes the identity, the place and the comments of `replaced`.
    pub(crate) fn duplicate_over(&self, replaced: &Self) -> Self {
        Self { id: replaced.id, slot: replaced.slot, ..self.clone() }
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

    pub(super) fn document(&self) -> Option<&Arc<Document>> {
        match &self.body {
            Body::Loaded(clip) => clip.source.0.as_ref().map(|source| &source.document),
            Body::Broken { document, .. } => Some(document),
        }
    }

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

    pub(super) fn draft<'a>(&'a self, members: &[Member<'a>]) -> Entry<'a> {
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
