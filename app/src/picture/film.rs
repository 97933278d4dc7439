//! A clip as a picture or an animation in a file.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use haymaker_core::clip::{Clip, LoopMode};
use haymaker_core::emote::Performance;
use haymaker_core::playback::{Frame, RETURN_SECONDS, Staging, Take};
use haymaker_core::{Progress, Time};
use haymaker_renderer::Renderer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, ImageFormat, RgbaImage};

use super::{Around, Orbit, Painter, Scenery, Shot};

/// A GIF counts in hundredths of a second, and viewers slow down any frame that is shorter than two.
const FRAME_MILLISECONDS: u32 = 20;
const MAX_SECONDS: f64 = 60.0;
const MAX_SIDE: u32 = 4096;
const MAX_SHEET_PIXELS: u64 = 100_000_000;
/// From 1, the best colours, to 30, the fastest.
const GIF_SPEED: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Png,
    Gif,
    Apng,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Viewpoint {
    Player,
    Orbit(Orbit),
}

pub(crate) struct Film {
    /// With none, the arms are at rest.
    pub(crate) clip: Option<Clip>,
    /// What a Sequence plays, whose timeline is then the clip.
    pub(crate) performance: Option<Arc<Performance>>,
    pub(crate) staging: Staging,
    pub(crate) scenery: Scenery,
    pub(crate) kind: Kind,
    pub(crate) size: [u32; 2],
    pub(crate) viewpoint: Viewpoint,
    pub(crate) is_transparent: bool,
    /// In clip seconds. A PNG is of its start.
    pub(crate) times: RangeInclusive<Time>,
    /// Whether an animation goes on while the arms return to rest.
    pub(crate) blends_out: bool,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Png, Self::Gif, Self::Apng];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }

    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }
}

pub(crate) fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("give a size such as 1280x720, with sides of up to {MAX_SIDE}"))
}

impl Film {
    pub(crate) fn returns(&self) -> bool {
        let ends = |clip: &Clip| {
            clip.format().is_first_person
                && clip.loop_mode() == LoopMode::Once
                && *self.times.end() >= clip.length()
        };
        self.blends_out && self.clip.as_ref().is_some_and(ends)
    }

    /// The real seconds since the clip's start that it covers.
    fn span(&self) -> (f64, f64) {
        let Some(take) = self.clip.as_ref().map(|clip| Take::new(clip, &self.staging)) else {
            return (self.times.start().as_f64(), self.times.end().as_f64());
        };
        let real = |time: &Time| take.timing().real_seconds(time.as_f64());
        (
            real(self.times.start()),
            real(self.times.end()) + if self.returns() { RETURN_SECONDS } else { 0.0 },
        )
    }

    /// For how many milliseconds each frame shows. They add up to the real duration.
    pub(crate) fn delays(&self) -> anyhow::Result<Vec<u32>> {
        let (start, end) = self.span();
        let seconds = if self.kind == Kind::Png { 0.0 } else { end - start };
        ensure!(
            seconds <= MAX_SECONDS,
            "this would last {seconds:.0} s, and an animation can have {MAX_SECONDS} s; choose a part of the clip"
        );
        let unit = if self.kind == Kind::Gif { 10 } else { 1 };
        let total =
            ((seconds * 1000.0 / f64::from(unit)).round() as u32 * unit).max(FRAME_MILLISECONDS);
        let mut delays = vec![FRAME_MILLISECONDS; (total / FRAME_MILLISECONDS) as usize];
        delays.iter_mut().take(1).for_each(|first| *first += total % FRAME_MILLISECONDS);
        Ok(delays)
    }

    /// One that `repeats` must not pop each time.
    pub(crate) fn frame(&self, milliseconds: u32, repeats: bool) -> Frame {
        let real = self.span().0 + f64::from(milliseconds) / 1000.0;
        let Some(clip) = &self.clip else {
            return Frame::at_rest(&self.staging).with_parts_after(real);
        };
        let take = Take::new(clip, &self.staging);
        let take = if repeats { take.settled() } else { take };
        let timing = take.timing();
        let reached = Time::new(timing.clip_seconds(real) as f32).filter(|_| milliseconds > 0);
        let frame = take.frame(clip.moment_after(reached.unwrap_or(*self.times.start())));
        let over = real - timing.real_seconds(clip.length().as_f64());
        let returns = self.blends_out && clip.loop_mode() == LoopMode::Once && over > 0.0;
        if returns { frame.returning(&self.staging, over) } else { frame }
    }

    fn shot(&self, milliseconds: u32, repeats: bool) -> Shot {
        let (aspect, frame) =
            (self.size[0] as f32 / self.size[1] as f32, self.frame(milliseconds, repeats));
        let shot = match self.viewpoint {
            Viewpoint::Player => Shot::in_game(&frame, aspect),
            Viewpoint::Orbit(orbit) => orbit.shot(aspect, aspect),
        };
        let mut shot = if self.is_transparent { shot.cut_out() } else { shot };
        match (&self.performance, self.viewpoint) {
            (Some(performance), _) => {
                let time = Time::new(self.times.start().seconds() + milliseconds as f32 / 1000.0);
                shot.add_nodes(&performance.placements(time.unwrap_or_default()), &self.scenery);
            }
            (_, Viewpoint::Orbit(Orbit { around: Around::Item, .. })) => {
                let parts = self.scenery.library.parts(&frame, self.staging.cast().acting);
                parts.into_iter().for_each(|it| shot.add_look(&it.by_itself().look()));
            }
            _ => return shot.with_frame(&frame, &self.scenery),
        }
        shot
    }

    /// The file's bytes.
    pub(crate) fn encode(&self, progress: &Progress) -> anyhow::Result<Vec<u8>> {
        let (delays, [width, height]) = (self.delays()?, self.size);
        let mut painter = Painter::new(Renderer::headless()?);
        let (target, mut clock) = (painter.renderer.target(self.size), 0);
        progress.expect(delays.len());
        let mut frames = delays.iter().map(|&delay| {
            ensure!(!progress.is_cancelled(), "it was cancelled");
            progress.advance(1);
            let shot = self.shot(clock, self.kind != Kind::Png);
            clock += delay;
            Ok((develop(&mut painter, &shot, (&target, self.size), self.kind)?, delay))
        });
        let mut bytes = Vec::new();
        match self.kind {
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
        }
        Ok(bytes)
    }
}

/// A PNG with a row for each film, of so many frames from its start to its end. All have one size.
pub(crate) fn sheet(films: &[Film], columns: u32, progress: &Progress) -> anyhow::Result<Vec<u8>> {
    let size @ [width, height] = films.first().map_or([1, 1], |it| it.size);
    let pixels = u64::from(width * height) * u64::from(columns) * films.len() as u64;
    ensure!(
        pixels <= MAX_SHEET_PIXELS,
        "a sheet can have {} million pixels; give a smaller --size",
        MAX_SHEET_PIXELS / 1_000_000
    );
    let mut whole = RgbaImage::new(width * columns, height * films.len() as u32);
    let mut painter = Painter::new(Renderer::headless()?);
    let target = painter.renderer.target(size);
    progress.expect(films.len());
    for (row, film) in (0..).zip(films) {
        let (start, end) = film.span();
        for column in 0..columns {
            let seconds = (end - start) * f64::from(column) / f64::from((columns - 1).max(1));
            let shot = film.shot((seconds * 1000.0).round() as u32, false);
            let picture = develop(&mut painter, &shot, (&target, size), Kind::Png)?;
            image::imageops::replace(
                &mut whole,
                &picture,
                (column * width).into(),
                (row * height).into(),
            );
        }
        progress.advance(1);
    }
    let mut bytes = Vec::new();
    whole.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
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

fn develop(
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
