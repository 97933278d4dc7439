//! Any sound file to the one format that Minecraft plays.

use std::num::NonZeroU8;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context as _;
use haymaker_core::Progress;
use haymaker_core::input::{MOST_FILE_BYTES, read_file};
use vorbis_rs::VorbisEncoderBuilder;

use super::Sound;

pub(crate) const EXTENSIONS: [&str; 4] = ["ogg", "wav", "mp3", "flac"];

/// Fixed, so that one input always gives the same file.
const STREAM_SERIAL: i32 = 1;
const FADE_SECONDS: f32 = 0.004;
const FRAMES_PER_BLOCK: usize = 4096;

pub(crate) fn is_sound_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// A file as Ogg Vorbis. One that already is, in mono or stereo, is kept byte for byte.
pub(crate) fn import(path: &Path, progress: &Progress) -> anyhow::Result<Arc<[u8]>> {
    let convert = || {
        let bytes: Arc<[u8]> = read_file(path, MOST_FILE_BYTES)?.into();
        let sound = Sound::decode(Arc::clone(&bytes))?;
        let is_vorbis = bytes.starts_with(b"OggS") && bytes.get(28..35) == Some(b"\x01vorbis");
        if is_vorbis && sound.channels.get() <= 2 {
            Ok(bytes)
        } else {
            encode(&sound, &sound.samples, progress)
        }
    };
    convert().with_context(|| format!("cannot use the sound {}", path.display()))
}

/// The part between two times, as Ogg Vorbis. It fades at a cut, which would otherwise click.
pub(crate) fn trim(
    sound: &Sound,
    seconds: Range<f64>,
    progress: &Progress,
) -> anyhow::Result<Arc<[u8]>> {
    let mut samples = sound.samples_in(seconds.clone()).to_vec();
    anyhow::ensure!(!samples.is_empty(), "nothing would be left of it");
    let (channels, fade) =
        (usize::from(sound.channels.get()), FADE_SECONDS * sound.rate.get() as f32);
    let count = samples.len() / channels;
    for (index, frame) in samples.chunks_mut(channels).enumerate() {
        let cuts =
            [(seconds.start > 0.0, index), (seconds.end < sound.seconds(), count - 1 - index)];
        let gains =
            cuts.map(|(is_cut, frames)| if is_cut { (frames as f32 / fade).min(1.0) } else { 1.0 });
        frame.iter_mut().for_each(|sample| *sample *= gains[0] * gains[1]);
    }
    encode(sound, &samples, progress)
}

/// `samples` have the rate and the channels of `sound`.
fn encode(sound: &Sound, samples: &[f32], progress: &Progress) -> anyhow::Result<Arc<[u8]>> {
    let channels = usize::from(sound.channels.get());
    // Minecraft plays only mono and stereo, so anything wider is mixed down.
    let planes = NonZeroU8::new(2).filter(|_| channels == 2).unwrap_or(NonZeroU8::MIN);
    let mut encoder =
        VorbisEncoderBuilder::new_with_serial(sound.rate, planes, Vec::new(), STREAM_SERIAL)
            .build()?;
    for block in samples.chunks(channels * FRAMES_PER_BLOCK) {
        anyhow::ensure!(!progress.is_cancelled(), "it was cancelled");
        let plane = |index: u8| -> Vec<f32> {
            let sample = |frame: &[f32]| match channels {
                2 => frame[usize::from(index)],
                _ => frame.iter().sum::<f32>() / channels as f32,
            };
            block.chunks_exact(channels).map(sample).collect()
        };
        encoder.encode_audio_block((0..planes.get()).map(plane).collect::<Vec<_>>())?;
    }
    Ok(encoder.finish()?.into())
}
