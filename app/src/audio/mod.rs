//! Sound: decoding, converting to Ogg Vorbis, and playing.

mod convert;
mod device;
mod mix;
mod sound;
mod speaker;

pub(crate) use convert::{EXTENSIONS, import, is_sound_file, trim};
pub(crate) use mix::{Cue, MIX_RATE, mix};
pub(crate) use sound::{Pitched, Sound};
pub(crate) use speaker::Speaker;
