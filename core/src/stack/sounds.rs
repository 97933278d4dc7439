//! What the game plays for a cue: the event of that name, merged from all packs.

use std::collections::HashMap;

use super::Stack;
use crate::json::Node;
use crate::pack::sounds::{EVENT_PREFIX, SoundEvents, event_name, variants};
use crate::pack::{Blob, PackPath, Variant};

/// Events may name each other in a ring.
const MOST_VARIANTS: usize = 256;

pub(super) type Events = HashMap<String, Vec<Variant>>;

/// A file that a cue may play.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundFile {
    pub path: PackPath,
    pub bytes: Blob,
    pub volume: f32,
    /// It is also a factor on the speed.
    pub pitch: f32,
    pub weight: f32,
}

impl SoundFile {
    /// The one that a number from 0 to 1 falls on, by their weights.
    pub fn pick(files: &[Self], chance: f32) -> Option<&Self> {
        let mut left = chance * files.iter().map(|it| it.weight).sum::<f32>();
        let is_reached = |file: &&Self| {
            left -= file.weight;
            left < 0.0
        };
        files.iter().find(is_reached).or(files.last())
    }
}

impl Stack {
    fn events(&self) -> &Events {
        self.sound_events.get_or_init(|| {
            let mut merged = Events::new();
            for events in self.packs.iter().rev().filter_map(|it| SoundEvents::of(it).ok()) {
                for (name, event) in events.all() {
                    let list = merged.entry(name.to_owned()).or_default();
                    if event
                        .get("replace")
                        .and_then(Node::scalar_text)
                        .is_some_and(|it| it == "true")
                    {
                        list.clear();
                    }
                    list.splice(..0, variants(event));
                }
            }
            merged
        })
    }

    pub fn has_sound_event(&self, name: &str) -> bool {
        self.events().contains_key(&event_name(name))
    }

    /// A variant's file in the highest pack that has it.
    pub fn sound_file(&self, variant: &Variant) -> Option<SoundFile> {
        let (path, &Variant { volume, pitch, weight, .. }) = (variant.file()?, variant);
        let bytes = self.packs.iter().find_map(|it| it.sound_file(&path))?.clone();
        let pitch = pitch.clamp(*Variant::PITCHES.start(), *Variant::PITCHES.end());
        Some(SoundFile { path, bytes, volume, pitch, weight })
    }

    /// The files of which the game plays one for a cue.
    pub fn sound(&self, name: &str) -> Vec<SoundFile> {
        let of = |event: &str| self.events().get(event).into_iter().flatten();
        let mut all = Vec::from_iter(of(&event_name(name)).take(MOST_VARIANTS).cloned());
        for nth in 0..MOST_VARIANTS {
            let Some(outer) = all.get(nth).cloned() else { break };
            let inner = outer
                .id
                .strip_prefix("punchy:")
                .filter(|_| outer.is_event)
                .into_iter()
                .flat_map(of);
            all.extend(inner.take(MOST_VARIANTS - all.len()).map(|it| Variant {
                volume: it.volume * outer.volume,
                pitch: it.pitch * outer.pitch,
                ..it.clone()
            }));
        }
        all.iter().filter_map(|it| self.sound_file(it)).collect()
    }

    /// The names of the sounds that have an event.
    pub fn sound_names(&self) -> impl Iterator<Item = &str> {
        self.events().keys().filter_map(|it| it.strip_prefix(EVENT_PREFIX))
    }
}
