//! The pack's sounds, decoded in the background.

use std::collections::HashMap;
use std::sync::Arc;

use haymaker_core::pack::{Blob, Pack};

use crate::audio::Sound;

/// A sound, or why there is none.
pub(crate) type Decoded = Result<Arc<Sound>, String>;

#[derive(Default)]
pub(crate) struct SoundBank {
    /// With the file that each was made from, since undo can put another under the same name.
    decoded: HashMap<String, (Blob, Option<Decoded>)>,
}

pub(crate) enum SoundState<'a> {
    Ready(&'a Sound),
    Decoding,
    /// It comes with the mod, so there is nothing here to play.
    BuiltIn,
    NoFile,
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
            Self::Broken(cause) => format!("Its file cannot be played: {cause}"),
        }
    }
}

impl SoundBank {
    pub(crate) fn state(&self, pack: &Pack, name: &str) -> SoundState<'_> {
        match (pack.sound(name), self.decoded.get(name)) {
            (None, _) if Pack::built_in_sounds().iter().any(|known| known == name) => {
                SoundState::BuiltIn
            }
            (None, _) => SoundState::NoFile,
            (Some(file), Some((source, Some(result)))) if file == source => result
                .as_ref()
                .map_or_else(|cause| SoundState::Broken(cause), |sound| SoundState::Ready(sound)),
            _ => SoundState::Decoding,
        }
    }

    /// Notes that a sound is being decoded, and returns its file, unless that has been done.
    pub(crate) fn claim(&mut self, pack: &Pack, name: &str) -> Option<Blob> {
        let file = pack
            .sound(name)
            .filter(|&file| self.decoded.get(name).is_none_or(|(source, _)| source != file))?;
        self.decoded.insert(name.to_owned(), (file.clone(), None));
        Some(file.clone())
    }

    pub(crate) fn insert(&mut self, name: String, file: Blob, result: Decoded) {
        self.decoded.insert(name, (file, Some(result)));
    }
}
