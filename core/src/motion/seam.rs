//! How well a loop's two ends meet.

use super::{Flaw, FlawKind, value};
use crate::bake::{Tolerance, neighbours, speed_from};
use crate::clip::{Clip, LoopMode, Mode};
use crate::rig::Rig;
use crate::skeleton::TrackId;
use crate::{Time, Version};

/// A change of speed up to this share of a channel's top speed is not seen.
const SMOOTH: f32 = 0.05;
const SAMPLES: u16 = 120;

/// The worst of a loop's channels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    /// The channel whose ends are furthest apart for its tolerance, and how far.
    pub gap: (TrackId, f32),
    /// The channel whose speed changes most, and by what share of its top speed.
    pub hitch: (TrackId, f32),
}

impl Seam {
    /// There is none unless the clip is a loop with keys.
    pub fn of(clip: &Clip, version: Version) -> Option<Self> {
        let is_loop = clip.loop_mode() == LoopMode::Loop && clip.length() > Time::ZERO;
        let tracks = clip
            .track_ids()
            .filter(|&id| is_loop && id.bone.is_drawn() && !clip.played(id).is_empty());
        let gaps = tracks.clone().map(|id| {
            let [first, last] =
                [Time::ZERO, clip.length()].map(|time| value(clip, id, time, version));
            (id, Rig::of(version).distance(id, clip.convention_at(Time::ZERO), first, last))
        });
        Some(Self {
            gap: gaps.max_by(|a, b| share(*a).total_cmp(&share(*b)))?,
            hitch: tracks
                .map(|id| (id, hitch(clip, id, version)))
                .max_by(|a, b| a.1.total_cmp(&b.1))?,
        })
    }

    /// Whether the last pose is the first.
    pub fn is_closed(&self) -> bool {
        share(self.gap) <= 1.0
    }

    /// Whether the speed carries on through the seam.
    pub fn is_smooth(&self) -> bool {
        self.hitch.1 < SMOOTH
    }

    pub(super) fn flaw(&self, clip: &Clip) -> Option<Flaw> {
        let (kind, (track, size)) = match (self.is_closed(), self.is_smooth()) {
            (false, _) => (FlawKind::Gap, self.gap),
            (true, false) => (FlawKind::Hitch, self.hitch),
            (true, true) => return None,
        };
        Some(Flaw { kind, time: clip.length(), track, size })
    }
}

fn share((id, size): (TrackId, f32)) -> f32 {
    size / Tolerance::default().of(id.channel)
}

fn hitch(clip: &Clip, id: TrackId, version: Version) -> f32 {
    let (length, track) = (clip.length(), clip.played(id));
    let at = |seconds: f32| value(clip, id, Time::new(seconds).unwrap_or_default(), version);
    let around = neighbours(track, length, |time| value(clip, id, time, version));
    let widths = around.map_or([length.seconds(); 2], |(widths, _)| widths);
    let leaving = speed_from(at, 0.0, widths[0]);
    let arriving = speed_from(at, length.seconds(), -widths[1]);
    // The game's spline does not look past the ends, so it slows down there on both sides alike.
    let is_spline = [Time::ZERO, length]
        .iter()
        .all(|&time| clip.baked(id).is_none() && clip.track_mode_at(id, time) == Mode::CatmullRom);
    let slowing = around.filter(|_| is_spline).map_or(0.0, |(_, across)| across.distance(leaving));
    // Baking turns a curve into straight pieces, so the keys beside a smoothed seam are corners too.
    let corner = |(seconds, room): (f32, f32)| {
        speed_from(at, seconds, room).distance(speed_from(at, seconds, -room))
    };
    let beside = [(widths[0], widths[0]), (length.seconds() - widths[1], widths[1])].map(corner);
    let allowed = if clip.has_smoothed_seam(id) { beside[0].max(beside[1]) } else { 0.0 };
    let step = length.seconds() / f32::from(SAMPLES);
    let speeds = (0..SAMPLES)
        .map(|index| at(f32::from(index + 1) * step).distance(at(f32::from(index) * step)) / step);
    let top = speeds.chain([leaving.length(), arriving.length()]).fold(0.0, f32::max);
    let is_still = top * length.seconds() < Tolerance::default().of(id.channel);
    if is_still { 0.0 } else { (leaving.distance(arriving) - allowed).max(slowing) / top }
}
