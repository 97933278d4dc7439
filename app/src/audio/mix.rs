//! The sound of a film.

use std::num::NonZero;
use std::ops::Range;

use anyhow::Context as _;
use haymaker_core::stack::SoundFile;
use rodio::source::UniformSourceIterator;

use super::{Pitched, Sound};

pub(crate) const MIX_RATE: NonZero<u32> = NonZero::new(48_000).unwrap();
const STEREO: NonZero<u16> = NonZero::new(2).unwrap();

pub(crate) struct Cue {
    /// When it starts, and when it is cut off.
    pub(crate) seconds: Range<f64>,
    pub(crate) file: SoundFile,
}

/// Two channels, interleaved. They are at the events' own volume, as a film has nothing louder beside them.
pub(crate) fn mix(cues: &[Cue], seconds: f64) -> anyhow::Result<Vec<f32>> {
    let index = |at: f64| 2 * (at.min(seconds) * f64::from(MIX_RATE.get())) as usize;
    let mut mixed = vec![0.0_f32; index(seconds)];
    for Cue { seconds, file } in cues {
        let sound = Sound::decode(file.bytes.read()?)
            .with_context(|| format!("{} cannot be played", file.path))?;
        let source = Pitched { sound: &sound, pitch: file.pitch }.excerpt(0.0..f64::MAX);
        let part = &mut mixed[index(seconds.start)..index(seconds.end)];
        for (sum, sample) in
            part.iter_mut().zip(UniformSourceIterator::new(source, STEREO, MIX_RATE))
        {
            *sum = (*sum + sample * file.volume).clamp(-1.0, 1.0);
        }
    }
    Ok(mixed)
}
