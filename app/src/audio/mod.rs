//! Sound: decoding, converting to Ogg Vorbis, and playing.

mod convert;
mod sound;
mod speaker;

pub(crate) use convert::{EXTENSIONS, import, is_sound_file};
pub(crate) use sound::Sound;
pub(crate) use speaker::Speaker;
