//! The stack's sounds, decoded in the background.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use haymaker_core::clip::{Clip, Marker};
use haymaker_core::pack::{Blob, Pack, PackPath, Variant};
use haymaker_core::stack::SoundFile;

use super::{PackStack, Session};
use crate::audio::{Pitched, Sound};

/// A sound, or why there is none.
pub(crate) type Decoded = Result<Arc<Sound>, String>;

#[derive(Default)]
pub(crate) struct SoundBank {
    /// With the file that each was made from, since undo can put another under the same path.
    decoded: HashMap<PackPath, (Blob, Option<Decoded>)>,
    /// The stack whose files have been claimed.
    claimed_for: Weak<PackStack>,
}

pub(crate) enum SoundState<'a> {
    Ready(Pitched<'a>),
    Decoding,
    /// It comes with the mod, so there is nothing here to play.
    BuiltIn,
    NoFile,
    NoEvent,
    Broken(&'a str),
}

impl SoundState<'_> {
    /// A word or two for a list.
    pub(crate) fn remark(&self) -> String {
        match self {
            Self::Ready(sound) => format!("{:.2} s", sound.seconds()),
            Self::Decoding => String::new(),
            Self::BuiltIn => "in the mod".to_owned(),
            Self::NoFile => "no file".to_owned(),
            Self::NoEvent => "no event".to_owned(),
            Self::Broken(_) => "broken".to_owned(),
        }
    }

    pub(crate) fn explanation(&self) -> String {
        match self {
            Self::Ready(_) | Self::Decoding => {
                "It plays at a quarter of its volume, here as in the game".to_owned()
            }
            Self::BuiltIn => {
                "This sound comes with the mod, so it plays in the game but not here".to_owned()
            }
            Self::NoFile => {
                "This pack has no file for it. Unless another pack has, the game skips it"
                    .to_owned()
            }
            Self::NoEvent => "It has a file but no event in sounds.json, so the game stays silent. Problems has a fix".to_owned(),
            Self::Broken(cause) => format!("Its file cannot be played: {cause}"),
        }
    }
}

impl SoundBank {
    pub(crate) fn state(&self, file: &SoundFile) -> SoundState<'_> {
        match self.decoded.get(&file.path).filter(|it| it.0 == file.bytes) {
            Some((_, Some(Ok(sound)))) => SoundState::Ready(Pitched { sound, pitch: file.pitch }),
            Some((_, Some(Err(cause)))) => SoundState::Broken(cause),
            _ => SoundState::Decoding,
        }
    }

    pub(crate) fn insert(&mut self, file: SoundFile, result: Decoded) {
        self.decoded.insert(file.path, (file.bytes, Some(result)));
    }
}

impl Session {
    /// The file of a name, whatever its event plays.
    pub(crate) fn sound_file(&self, name: &str) -> Option<SoundFile> {
        self.packs.stack.sound_file(&Variant::of_sound(name))
    }

    /// The first variant of what a cue plays.
    pub(crate) fn sound(&self, name: &str) -> SoundState<'_> {
        match self.packs.stack.sound(name).first() {
            Some(file) => self.sounds.state(file),
            None if Pack::built_in_sounds().iter().any(|known| known == name) => {
                SoundState::BuiltIn
            }
            None if self.sound_file(name).is_some() && !self.packs.stack.has_sound_event(name) => {
                SoundState::NoEvent
            }
            None => SoundState::NoFile,
        }
    }

    /// The clip seconds at which a cue is at its loudest.
    pub(crate) fn peak_of(&self, clip: &Clip, cue: &Marker) -> Option<f64> {
        let SoundState::Ready(sound) = self.sound(&cue.text) else { return None };
        let timing = self.timing(clip);
        Some(timing.clip_seconds(timing.real_seconds(cue.time.as_f64()) + sound.loudest_at()))
    }

    /// Like [`Self::sound`], or else the file by itself.
    pub(crate) fn sound_or_file(&self, name: &str) -> SoundState<'_> {
        match (self.sound(name), self.sound_file(name)) {
            (SoundState::NoEvent, Some(file)) => self.sounds.state(&file),
            (state, _) => state,
        }
    }

    /// The files that nobody has begun to decode.
    pub(crate) fn claim_sounds(&mut self) -> Vec<SoundFile> {
        let packs = Arc::downgrade(&self.packs);
        if std::mem::replace(&mut self.sounds.claimed_for, Weak::clone(&packs)).ptr_eq(&packs) {
            return Vec::new();
        }
        let stack = &self.packs.stack;
        let own = self.packs.pack().sound_names().filter_map(|name| self.sound_file(name));
        let mut files =
            Vec::from_iter(stack.sound_names().flat_map(|name| stack.sound(name)).chain(own));
        let decoded = &mut self.sounds.decoded;
        files.retain(|file| {
            let is_new = decoded.get(&file.path).is_none_or(|it| it.0 != file.bytes);
            decoded.extend(is_new.then(|| (file.path.clone(), (file.bytes.clone(), None))));
            is_new
        });
        files
    }
}
