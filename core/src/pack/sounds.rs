//! A sound needs two things in a pack: its `.ogg` file, and an event in `sounds.json`.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{Blob, FACTS, Pack, PackPath, meta, slug};
use crate::json::{Document, Draft, Member, Node, NodeId, quote};
use crate::problem::Problem;

pub(crate) const EVENT_PREFIX: &str = "animationssounds/";

impl Pack {
    /// The names of the sounds that it has a file for.
    pub fn sound_names(&self) -> impl Iterator<Item = &str> {
        let from_their_folder =
            self.other_files.range(PackPath::sound_folder()..).map(|(path, _)| path);
        from_their_folder
            .take_while(|path| path.as_str().starts_with(PackPath::sound_folder().as_str()))
            .filter_map(PackPath::sound_name)
    }

    /// The Ogg Vorbis file of a sound.
    pub fn sound(&self, name: &str) -> Option<&Blob> {
        self.sound_file(&PackPath::of_sound(name)?)
    }

    pub(crate) fn sound_file(&self, path: &PackPath) -> Option<&Blob> {
        self.other_files.get(self.overlaid(path).as_ref().unwrap_or(path))
    }

    /// The names of the sounds that come with the mod, which a clip may cue without a file.
    pub fn built_in_sounds() -> &'static [String] {
        &FACTS.built_in_sounds
    }

    /// What a sound's event in this pack draws from, if it has one.
    pub fn sound_event(&self, name: &str) -> Option<Vec<Variant>> {
        let events = SoundEvents::of(self).ok()?;
        Some(variants(events.event(&event_name(name))?).collect())
    }
}

/// One of the things that an event may play.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// That of a file, or of another event.
    pub id: String,
    pub is_event: bool,
    pub volume: f32,
    pub pitch: f32,
    /// Its share of the chances.
    pub weight: f32,
}

impl Variant {
    /// The pitches that Minecraft plays.
    pub const PITCHES: RangeInclusive<f32> = 0.5..=2.0;

    /// The file of a sound, as it is.
    pub fn of_sound(name: &str) -> Self {
        Self {
            id: format!("punchy:{}", event_name(name)),
            is_event: false,
            volume: 1.0,
            pitch: 1.0,
            weight: 1.0,
        }
    }

    /// As `sounds.json` spells them. One that has its default has no value.
    pub(crate) fn members(&self) -> [(&'static str, Option<Value>); 5] {
        let number = |it: f32| it.to_string().parse().ok().filter(|_| it != 1.0).map(Value::Number);
        [
            ("name", Some(self.id.as_str().into())),
            ("type", self.is_event.then(|| "event".into())),
            ("volume", number(self.volume)),
            ("pitch", number(self.pitch)),
            ("weight", number(self.weight)),
        ]
    }

    pub(crate) fn to_json(&self) -> Value {
        let members = self.members().into_iter().filter_map(|(name, value)| Some((name, value?)));
        match Vec::from_iter(members) {
            members if members.len() == 1 => self.id.as_str().into(),
            members => Value::from_iter(members),
        }
    }

    pub fn file(&self) -> Option<PackPath> {
        PackPath::of_sound_id(&self.id).filter(|_| !self.is_event)
    }

    /// The name of its file, if that is among the animations' sounds, or else its id.
    pub fn name(&self) -> &str {
        self.id
            .strip_prefix("punchy:")
            .and_then(|it| it.strip_prefix(EVENT_PREFIX))
            .unwrap_or(&self.id)
    }
}

pub(crate) fn variants(event: Node<'_>) -> impl Iterator<Item = Variant> {
    event.get("sounds").into_iter().flat_map(Node::items).map(|sound| {
        let number = |name| {
            sound
                .get(name)
                .and_then(Node::number)
                .filter(|it| it.is_finite() && *it > 0.0)
                .unwrap_or(1.0)
        };
        Variant {
            id: sound.get("name").unwrap_or(sound).text().unwrap_or_default().into_owned(),
            is_event: sound.get("type").and_then(Node::text).is_some_and(|kind| kind == "event"),
            volume: number("volume"),
            pitch: number("pitch"),
            weight: number("weight"),
        }
    })
}

/// The legal name for a sound that comes from a file: `Bow Creak.wav` gives `bow_creak`.
pub fn sound_name(file: &Path) -> String {
    slug(&file.file_stem().unwrap_or_default().to_string_lossy())
}

pub(crate) fn event_name(sound: &str) -> String {
    format!("{EVENT_PREFIX}{sound}")
}

/// The events of a pack, which may have no `sounds.json` yet.
pub(crate) struct SoundEvents {
    document: Document,
    by_name: HashMap<String, NodeId>,
    /// Every text in it, among which are the ids of its files.
    texts: HashSet<String>,
}

/// All that a sound's event plays.
#[derive(Default)]
pub(crate) struct Needs {
    /// Itself, and the events of this pack that it names.
    pub(crate) events: BTreeSet<String>,
    pub(crate) files: Vec<PackPath>,
}

impl SoundEvents {
    pub(crate) fn of(pack: &Pack) -> Result<Self, Problem> {
        let bytes = pack.text(&PackPath::sound_events());
        let document =
            bytes.as_ref().map_or_else(|| Ok(Document::empty_object()), meta::parse_settings)?;
        let by_name = document
            .root()
            .written_members()
            .map(|it| (it.name().into_owned(), it.value.id()))
            .collect();
        let texts = document
            .root()
            .texts()
            .into_iter()
            .filter_map(Node::text)
            .map(Cow::into_owned)
            .collect();
        Ok(Self { document, by_name, texts })
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, Node<'_>)> {
        self.by_name.iter().map(|(name, &id)| (name.as_str(), self.document.node(id)))
    }

    fn event(&self, name: &str) -> Option<Node<'_>> {
        self.by_name.get(name).map(|&id| self.document.node(id))
    }

    fn with<'a>(&'a self, events: impl Iterator<Item = (Cow<'a, str>, Draft<'a>)>) -> Arc<[u8]> {
        let mut root = Draft::Kept(self.document.root());
        root.as_object().for_members(events, |old, _, new| *old = new);
        self.document.print(&root).into()
    }

    /// The file with an event for each of some sounds that plays the file of its name.
    pub(crate) fn with_plain_events<'a>(&self, sounds: impl Iterator<Item = &'a str>) -> Arc<[u8]> {
        let plain = |name: String| {
            let files = Draft::list([Draft::text(&format!("punchy:{name}"))]);
            (name.into(), Draft::object([("sounds", files)]).on_one_line())
        };
        self.with(sounds.map(event_name).map(plain))
    }

    pub(crate) fn needs(&self, sound: &str) -> Needs {
        let (mut needs, mut waiting) = (Needs::default(), vec![event_name(sound)]);
        while let Some(name) = waiting.pop() {
            let Some(event) = self.event(&name).filter(|_| needs.events.insert(name)) else {
                continue;
            };
            for variant in variants(event) {
                waiting.extend(
                    variant
                        .id
                        .strip_prefix("punchy:")
                        .filter(|_| variant.is_event)
                        .map(str::to_owned),
                );
                needs.files.extend(variant.file());
            }
        }
        needs
    }

    /// The files that any event plays.
    pub(crate) fn files(&self) -> BTreeSet<PackPath> {
        self.all().flat_map(|(_, event)| variants(event)).filter_map(|it| it.file()).collect()
    }

    pub(crate) fn has_event(&self, sound: &str) -> bool {
        self.by_name.contains_key(&event_name(sound))
    }

    pub(crate) fn mentions_file(&self, sound: &str) -> bool {
        self.texts.contains(&format!("punchy:{}", event_name(sound)))
    }

    /// The file with a sound's event renamed, and every mention of its file.
    pub(crate) fn with_sound_renamed(&self, old: &str, new: &str) -> Arc<[u8]> {
        let spellings = |name| [event_name(name), format!("punchy:{}", event_name(name))];
        let (old, new) = (spellings(old), spellings(new).map(|name| quote(&name)));
        let change = |node: Node<'_>| {
            let text = node.text()?;
            Some((node.range(), new[old.iter().position(|old| *old == text)?].as_str()))
        };
        self.document.with_replaced(self.document.nodes().filter_map(change).collect())
    }

    /// The file with the events of another that pass the test, in place of any of the same name.
    pub(crate) fn merged_with(&self, other: &Self, is_wanted: impl Fn(&str) -> bool) -> Arc<[u8]> {
        let is_new =
            |it: &Member<'_>| !self.event(&it.name()).is_some_and(|ours| ours.means_same(it.value));
        let events = other
            .document
            .root()
            .members()
            .into_iter()
            .filter(|it| is_wanted(&it.name()) && is_new(it));
        self.with(events.map(|event| (event.name(), Draft::Kept(event.value))))
    }
}
