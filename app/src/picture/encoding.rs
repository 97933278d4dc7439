//! Shots as a picture or an animation in a file.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context as _, ensure};
use haymaker_core::Progress;
use haymaker_renderer::Renderer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, ImageFormat, RgbaImage};

use super::{Painter, Shot, video};
use crate::audio::{self, Cue};

/// A GIF counts in hundredths of a second, and viewers slow down any frame that is shorter than two.
const FRAME_MILLISECONDS: u32 = 20;
const MAX_SECONDS: f64 = 60.0;
/// From 1, the best colours, to 30, the fastest.
const GIF_SPEED: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Png,
    Gif,
    Apng,
    Mp4,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::Png, Self::Gif, Self::Apng, Self::Mp4];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
            Self::Mp4 => "mp4",
        }
    }

    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }

    /// For how many milliseconds each frame shows. They add up to the real duration.
    pub(crate) fn delays(self, seconds: f64) -> anyhow::Result<Vec<u32>> {
        let seconds = if self == Self::Png { 0.0 } else { seconds };
        ensure!(
            seconds <= MAX_SECONDS,
            "this would last {seconds:.0} s, and an animation can have {MAX_SECONDS} s; choose a part of the clip"
        );
        let unit = match self {
            Self::Gif => 10,
            Self::Mp4 => FRAME_MILLISECONDS,
            _ => 1,
        };
        let total =
            ((seconds * 1000.0 / f64::from(unit)).round() as u32 * unit).max(FRAME_MILLISECONDS);
        let mut delays = vec![FRAME_MILLISECONDS; (total / FRAME_MILLISECONDS) as usize];
        delays.iter_mut().take(1).for_each(|first| *first += total % FRAME_MILLISECONDS);
        Ok(delays)
    }
}

/// The file's bytes. `shot_at` is given milliseconds.
pub(super) fn encode(
    (kind, size): (Kind, [u32; 2]),
    delays: &[u32],
    shot_at: impl Fn(u32) -> Shot,
    cues: &[Cue],
    progress: &Progress,
) -> anyhow::Result<Vec<u8>> {
    let [width, height] = size;
    let mut painter = Painter::new(Renderer::headless()?);
    let (target, mut clock) = (painter.renderer.target(size), 0);
    progress.expect(delays.len());
    let mut frames = delays.iter().map(|&delay| {
        ensure!(!progress.is_cancelled(), "it was cancelled");
        progress.advance(1);
        let shot = shot_at(clock);
        clock += delay;
        Ok((develop(&mut painter, &shot, (&target, size), kind)?, delay))
    });
    let mut bytes = Vec::new();
    match kind {
        Kind::Png => frames.try_for_each(|it| {
            anyhow::Ok(it?.0.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?)
        })?,
        Kind::Gif => {
            let mut gif = GifEncoder::new_with_speed(&mut bytes, GIF_SPEED);
            gif.set_repeat(Repeat::Infinite)?;
            for frame in frames {
                let (picture, delay) = frame?;
                let delay = Delay::from_numer_denom_ms(delay, 1);
                gif.encode_frame(image::Frame::from_parts(picture, 0, 0, delay))?;
            }
        }
        Kind::Apng => {
            let mut png = png::Encoder::new(&mut bytes, width, height);
            png.set_color(png::ColorType::Rgba);
            png.set_animated(delays.len() as u32, 0)?;
            let mut png = png.write_header()?;
            for frame in frames {
                let (picture, delay) = frame?;
                png.set_frame_delay(delay as u16, 1000)?;
                png.write_image_data(&picture)?;
            }
            png.finish()?;
        }
        Kind::Mp4 => {
            bytes = video::encode(
                frames.map(|it| Ok(it?.0)),
                (size, 1000 / FRAME_MILLISECONDS),
                &audio::mix(cues, f64::from(delays.iter().sum::<u32>()) / 1000.0)?,
            )?
        }
    }
    Ok(bytes)
}

/// One opaque picture, as a PNG.
pub(crate) fn still(shot: &Shot, size: [u32; 2]) -> anyhow::Result<Vec<u8>> {
    let (mut painter, mut bytes) = (Painter::new(Renderer::headless()?), Vec::new());
    let target = painter.renderer.target(size);
    develop(&mut painter, shot, (&target, size), Kind::Png)?
        .write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
    Ok(bytes)
}

pub(super) fn develop(
    painter: &mut Painter,
    shot: &Shot,
    (target, [width, height]): (&haymaker_renderer::Target, [u32; 2]),
    kind: Kind,
) -> anyhow::Result<RgbaImage> {
    painter.draw(shot, target);
    let pixels = painter.renderer.read(target)?.into_iter().flat_map(|it| straight(kind, it));
    RgbaImage::from_raw(width, height, pixels.collect())
        .context("the graphics device cannot draw a picture of this size")
}

/// From premultiplied alpha to that of files. A GIF's pixel is either there or not.
fn straight(kind: Kind, [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let full = |part: u8| (u16::from(part) * 255 / u16::from(alpha)).min(255) as u8;
    match (alpha, kind) {
        (255, _) => [red, green, blue, alpha],
        (0, _) | (..128, Kind::Gif) => [0; 4],
        (_, kind) => {
            [full(red), full(green), full(blue), if kind == Kind::Gif { 255 } else { alpha }]
        }
    }
}
