//! A clip as a picture or an animation in a file.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::ensure;
use haymaker_core::clip::{Clip, LoopMode};
use haymaker_core::emote::Performance;
use haymaker_core::playback::{Frame, Happening, RETURN_SECONDS, Staging, Take, Transport};
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Time};
use haymaker_renderer::Renderer;
use image::{ImageFormat, RgbaImage};

use super::encoding::{develop, encode};
use super::{Around, Kind, Orbit, Painter, Scenery, Shot};
use crate::audio::Cue;

/// In seconds.
const CUE_STEP: f64 = 0.005;
const MAX_SIDE: u32 = 4096;
const MAX_SHEET_PIXELS: u64 = 100_000_000;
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
    /// Where its sounds come from.
    pub(crate) stack: Arc<Stack>,
    pub(crate) kind: Kind,
    pub(crate) size: [u32; 2],
    pub(crate) viewpoint: Viewpoint,
    pub(crate) is_transparent: bool,
    /// In clip seconds. A PNG is of its start.
    pub(crate) times: RangeInclusive<Time>,
    /// Whether an animation goes on while the arms return to rest.
    pub(crate) blends_out: bool,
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

    pub(crate) fn delays(&self) -> anyhow::Result<Vec<u32>> {
        let (start, end) = self.span();
        self.kind.delays(end - start)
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
        let shot = |milliseconds| self.shot(milliseconds, self.kind != Kind::Png);
        let delays = self.delays()?;
        let cues = if self.kind == Kind::Mp4 { self.cues() } else { Vec::new() };
        encode((self.kind, self.size), &delays, shot, &cues, progress)
    }

    /// Each plays the first of its variants.
    fn cues(&self) -> Vec<Cue> {
        let Some(clip) = &self.clip else { return Vec::new() };
        let (take, (start, end)) = (Take::new(clip, &self.staging), self.span());
        let mut playhead = Transport::starting_at(*self.times.start());
        let (whole, repeats) = (Time::ZERO..=clip.length(), clip.loop_mode() == LoopMode::Loop);
        let mut cues = Vec::new();
        for step in 0..=((end - start) / CUE_STEP) as u32 {
            for happening in playhead.advance(
                clip,
                take.timing(),
                &whole,
                repeats,
                if step == 0 { 0.0 } else { CUE_STEP },
            ) {
                if let Happening::Sound(name) = happening {
                    cues.extend(
                        self.stack.sound(name).into_iter().take(1).map(|file| Cue {
                            seconds: f64::from(step) * CUE_STEP..f64::MAX,
                            file,
                        }),
                    );
                }
            }
        }
        cues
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
