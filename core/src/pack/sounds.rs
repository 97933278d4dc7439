//! A sound needs two things in a pack: its `.ogg` file, and an event in `sounds.json`.

use std::path::Path;
use std::sync::Arc;

use super::{Blob, FACTS, Pack, PackPath, meta, slug};
use crate::json::{Document, Draft, Node, quote};
use crate::problem::Problem;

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
        self.other_files.get(&PackPath::of_sound(name)?)
    }

    /// The names of the sounds that come with the mod, which a clip may cue without a file.
    pub fn built_in_sounds() -> &'static [String] {
        &FACTS.built_in_sounds
    }

    /// The volume that a sound's event sets, on top of the game's own gain.
    pub fn sound_volume(&self, name: &str) -> f32 {
        let document = self
            .text(&PackPath::sound_events())
            .and_then(|bytes| meta::parse_settings(&bytes).ok());
        let volume = |document: &Document| {
            let event = document.root().get(&event_name(name))?;
            event.get("sounds")?.items().next()?.get("volume")?.number()
        };
        document.as_ref().and_then(volume).filter(|volume| volume.is_finite()).unwrap_or(1.0)
    }
}

/// The legal name for a sound that comes from a file: `Bow Creak.wav` gives `bow_creak`.
pub fn sound_name(file: &Path) -> String {
    slug(&file.file_stem().unwrap_or_default().to_string_lossy())
}

fn event_name(sound: &str) -> String {
    format!("animationssounds/{sound}")
}

/// The events of a pack, which may have no `sounds.json` yet.
pub(crate) struct SoundEvents(Document);

impl SoundEvents {
    pub(crate) fn of(pack: &Pack) -> Result<Self, Problem> {
        let bytes = pack.text(&PackPath::sound_events());
        bytes.as_ref().map_or_else(|| Ok(Document::empty_object()), meta::parse_settings).map(Self)
    }

    /// The file with an event for a sound. One that is there already is kept as it is.
    pub(crate) fn with_event(&self, sound: &str, source: Option<&Self>) -> Arc<[u8]> {
        let name = event_name(sound);
        let mut root = Draft::Kept(self.0.root());
        if self.0.root().get(&name).is_none() {
            let plain = || {
                let files = Draft::list([Draft::text(&format!("punchy:{name}"))]);
                Draft::object([("sounds", files)]).on_one_line()
            };
            let theirs = source.and_then(|source| source.0.root().get(&name));
            *root.as_object().member(&name) = theirs.map_or_else(plain, Draft::Kept);
        }
        self.0.print(&root).into()
    }

    pub(crate) fn has_event(&self, sound: &str) -> bool {
        self.0.root().get(&event_name(sound)).is_some()
    }

    pub(crate) fn mentions_file(&self, sound: &str) -> bool {
        let file = format!("punchy:{}", event_name(sound));
        self.0.root().texts().iter().any(|node| node.text().is_some_and(|text| text == file))
    }

    /// The file with a sound's event renamed, and every mention of its file.
    pub(crate) fn with_sound_renamed(&self, old: &str, new: &str) -> Arc<[u8]> {
        let spellings = |name| [event_name(name), format!("punchy:{}", event_name(name))];
        let (old, new) = (spellings(old), spellings(new).map(|name| quote(&name)));
        let change = |node: Node<'_>| {
            let text = node.text()?;
            Some((node.range(), new[old.iter().position(|old| *old == text)?].as_str()))
        };
        self.0.with_replaced(self.0.nodes().filter_map(change).collect())
    }

    /// The file with every event of another, which replace those of the same name.
    pub(crate) fn merged_with(&self, other: &Self) -> Arc<[u8]> {
        let mut root = Draft::Kept(self.0.root());
        for event in other.0.root().members() {
            if !self.0.root().get(&event.name()).is_some_and(|ours| ours.means_same(event.value)) {
                *root.as_object().member(&event.name()) = Draft::Kept(event.value);
            }
        }
        self.0.print(&root).into()
    }
}
