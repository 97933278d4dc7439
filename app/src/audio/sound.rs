//! A decoded sound.

use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use rodio::buffer::SamplesBuffer;
use rodio::{ChannelCount, Decoder, SampleRate, Source as _};

/// Far longer than any clip's sound, and short enough to hold in memory.
const MAX_SECONDS: usize = 300;
const PEAKS_PER_SECOND: usize = 1000;

#[derive(Debug)]
pub(crate) struct Sound {
    pub(super) channels: ChannelCount,
    pub(super) rate: SampleRate,
    /// With the channels interleaved.
    pub(super) samples: Vec<f32>,
    /// The loudest sample of each short stretch, as a share of the loudest of all.
    peaks: Vec<f32>,
}

impl Sound {
    pub(crate) fn decode(bytes: Arc<[u8]>) -> anyhow::Result<Self> {
        let length = bytes.len() as u64;
        let decoder =
            (Decoder::builder().with_data(Cursor::new(bytes)).with_byte_len(length).build())
                .context("it is not Ogg Vorbis, WAV, MP3 or FLAC")?;
        let (channels, rate) = (decoder.channels(), decoder.sample_rate());
        let per_second = usize::from(channels.get()) * rate.get() as usize;
        let limit = MAX_SECONDS * per_second.min(2 * 96_000);
        let finite = decoder.map(|sample| if sample.is_finite() { sample } else { 0.0 });
        let samples: Vec<f32> = finite.take(limit + 1).collect();
        ensure!(samples.len() <= limit, "it is longer than the limit of {} s", limit / per_second);
        ensure!(!samples.is_empty(), "there is no sound in it");

        let loudest = |samples: &[f32]| {
            samples.iter().fold(f32::MIN_POSITIVE, |most, sample| most.max(sample.abs()))
        };
        let overall = loudest(&samples);
        let stretches = samples.chunks(per_second.div_ceil(PEAKS_PER_SECOND));
        let peaks = stretches.map(|stretch| loudest(stretch) / overall).collect();
        Ok(Self { channels, rate, samples, peaks })
    }

    pub(crate) fn seconds(&self) -> f64 {
        (self.samples.len() / usize::from(self.channels.get())) as f64 / f64::from(self.rate.get())
    }

    /// The part between two times.
    pub(super) fn samples_in(&self, seconds: Range<f64>) -> &[f32] {
        let index = |at: f64| {
            let frame = (at * f64::from(self.rate.get())) as usize;
            frame.saturating_mul(usize::from(self.channels.get())).min(self.samples.len())
        };
        &self.samples[index(seconds.start)..index(seconds.end.max(seconds.start))]
    }
}

/// A sound as its event plays it. A higher pitch makes it shorter.
#[derive(Clone, Copy)]
pub(crate) struct Pitched<'a> {
    pub(crate) sound: &'a Sound,
    pub(crate) pitch: f32,
}

impl Pitched<'_> {
    pub(crate) fn seconds(self) -> f64 {
        self.sound.seconds() / f64::from(self.pitch)
    }

    /// The seconds until it is at its loudest.
    pub(crate) fn loudest_at(self) -> f64 {
        let peaks = &self.sound.peaks;
        self.seconds() * peaks.iter().position(|&peak| peak >= 1.0).unwrap_or_default() as f64
            / peaks.len() as f64
    }

    /// The height of the waveform over a stretch of seconds, from 0 to 1.
    pub(crate) fn peak(self, seconds: Range<f64>) -> f32 {
        let index = |at: f64| (at / self.seconds() * self.sound.peaks.len() as f64) as usize;
        let (start, end) = (index(seconds.start), index(seconds.end));
        self.sound
            .peaks
            .iter()
            .take(end.max(start + 1))
            .skip(start)
            .fold(0.0, |most, &peak| most.max(peak))
    }

    pub(super) fn excerpt(self, seconds: Range<f64>) -> SamplesBuffer {
        let (sound, pitch) = (self.sound, f64::from(self.pitch));
        let rate =
            SampleRate::new((f64::from(sound.rate.get()) * pitch) as u32).unwrap_or(sound.rate);
        SamplesBuffer::new(
            sound.channels,
            rate,
            sound.samples_in(seconds.start * pitch..seconds.end * pitch),
        )
    }
}
