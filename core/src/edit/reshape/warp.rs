//! Moving moments of a clip, with the motion between them stretched smoothly.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::fit::Fitter;
use super::piece_at;
use crate::clip::{Clip, ClipId, Key, Lane, Layer, Track, bezier, solve};
use crate::edit::{EditError, Edited, Retime, Transaction};
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// Times have five decimals.
const SAME_TIME: f64 = 1.5e-5;

/// A smooth change of time that keeps the order of all moments. Before its first moment and after its
/// last, time only shifts. The warp through the same moments the other way round undoes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Warp {
    old: Vec<Time>,
    new: Vec<Time>,
    /// For both ends of each piece, from -1 to 1: how much slower the motion is there than in all of it.
    leans: Vec<[f64; 2]>,
}

impl Warp {
    /// From pairs of an old and a new time. There is none unless both rise.
    pub fn through(moments: impl IntoIterator<Item = (Time, Time)>) -> Option<Self> {
        let (old, new): (Vec<_>, Vec<_>) = moments.into_iter().unzip();
        if [&old, &new].iter().any(|times| !times.is_sorted_by(|a, b| a < b)) {
            return None;
        }
        let stretch = |(old, new): (&[Time], &[Time])| {
            let [old, new] = [old, new].map(|it| it[1].as_f64() - it[0].as_f64());
            if (new - old).abs() < SAME_TIME { 1.0 } else { new / old }
        };
        let stretches = Vec::from_iter(old.windows(2).zip(new.windows(2)).map(stretch));
        // Two pieces meet at the speed between theirs that is nearest to the old one. Nothing then
        // moves further than the moments on either side of it.
        let lean = |own: f64, other: Option<&f64>| {
            let slope =
                other.map_or(1.0, |&other| 1_f64.clamp(own.min(other), own.max(other)) / own);
            (slope - 1.0) / (slope + 1.0)
        };
        let leans = stretches.iter().enumerate().map(|(index, &own)| {
            [lean(own, stretches[..index].last()), lean(own, stretches.get(index + 1))]
        });
        Some(Self { leans: leans.collect(), old, new })
    }

    /// Keeps some moments, and leans at the first and at the last.
    pub(super) fn eased(cuts: Vec<Time>, [first, last]: [f64; 2]) -> Self {
        let mut leans = vec![[0.0; 2]; cuts.len().saturating_sub(1)];
        leans.first_mut().into_iter().for_each(|it| it[0] = first);
        leans.last_mut().into_iter().for_each(|it| it[1] = last);
        Self { old: cuts.clone(), new: cuts, leans }
    }

    #[must_use]
    pub fn inverse(&self) -> Self {
        let leans = self.leans.iter().map(|leans| leans.map(|lean| -lean)).collect();
        Self { old: self.new.clone(), new: self.old.clone(), leans }
    }

    fn shift_at(&self, index: usize) -> f64 {
        self.new
            .get(index)
            .zip(self.old.get(index))
            .map_or(0.0, |(new, old)| new.as_f64() - old.as_f64())
    }

    /// Where a time goes.
    pub fn apply(&self, time: Time) -> Time {
        let next = self.old.partition_point(|&old| old < time);
        let seconds = match piece_at(&self.old, time) {
            _ if self.old.get(next) == Some(&time) => return self.new[next],
            None => time.as_f64() + self.shift_at(next.saturating_sub(1)),
            Some(index) => {
                let [[from, to], [start, end]] =
                    [&self.old, &self.new].map(|it| [it[index].as_f64(), it[index + 1].as_f64()]);
                let share = (time.as_f64() - from) / (to - from);
                start + (end - start) * leaning(share, self.leans[index])
            }
        };
        let has_moved = (seconds - time.as_f64()).abs() > 1e-9;
        Time::rounded(seconds).filter(|_| has_moved).unwrap_or(time)
    }

    /// Its moments that a channel has no key on, and would not bring to their places without one.
    fn missing_in(&self, track: &Track) -> Vec<Time> {
        let shift = |time: Time| self.apply(time).as_f64() - time.as_f64();
        let is_missing = |&time: &Time| {
            let Some((from, to)) = track.before(time).zip(track.after(time)) else { return false };
            let inside = self.old.iter().copied().filter(|&it| from.time() < it && it < to.time());
            let mut others = inside.chain([from.time(), to.time()]);
            let moves = from.post() != to.pre() || from.shapes_way_to(to) || from.has_expression();
            moves && others.any(|other| (shift(other) - shift(time)).abs() > SAME_TIME)
        };
        self.old.iter().copied().filter(is_missing).collect()
    }

    fn layer(&self, layer: &Layer) -> Option<Layer> {
        let mut moved = layer.retimed(|time| self.apply(time))?;
        if let Some([start, end]) = layer.range {
            let outwards = if layer.fades_outside() { 1.0 } else { -1.0 };
            let seconds =
                |seconds| Time::new(seconds).map_or(seconds, |it| self.apply(it).seconds());
            moved.fade = [(start, -layer.fade[0]), (end, layer.fade[1])]
                .map(|(at, fade)| (seconds(at + fade * outwards) - seconds(at)).abs());
        }
        moved.checked()
    }
}

/// A cubic Bezier curve from corner to corner. Its handles are as long across as up together, so that
/// swapping the two axes gives the curve of the opposite leans.
fn leaning(share: f64, [first, last]: [f64; 2]) -> f64 {
    if [first, last] == [0.0; 2] {
        return share;
    }
    let along =
        |sign: f64, u| bezier([(1.0 + sign * first) / 3.0, (2.0 - sign * last) / 3.0, 1.0], u);
    along(1.0, solve(|u| along(-1.0, u), share))
}

impl Clip {
    /// Moves the keys of some channels. With `is_exact`, each gets the keys that it needs for the
    /// warp's own moments to keep their poses. Of the keys that come to one tick the nearest stays, and
    /// the count of the others is returned.
    pub(super) fn warp_keys(
        &mut self,
        tracks: &[TrackId],
        warp: &Warp,
        is_exact: bool,
        version: Version,
    ) -> Edited<usize> {
        for &id in tracks.iter().filter(|_| is_exact) {
            let missing = warp.missing_in(self.track(id));
            Fitter { clip: self, id, version }.split(missing)?;
        }
        let (old, mut replaced) = (self.clone(), 0);
        for &id in tracks {
            let parts =
                id.bone.tracks().any(|it| !tracks.contains(&it) && !old.track(it).is_empty());
            let moved = |(key, time): (&Key, Time)| {
                let mut moved = key.clone().with_time(old.format().key_time(time));
                // It may have had its mode from a channel that stays behind.
                if parts && moved.time() != key.time() {
                    moved.blend = old.named_blend_at(id.bone, key.time());
                }
                moved
            };
            let off_tick = |time: Time| {
                (old.format().key_time(time).seconds() - time.seconds()).abs().to_bits()
            };
            let mut keys = Vec::from_iter(old.track(id).keys().map(|key| (key, key.time())));
            keys.par_iter_mut().with_min_len(4096).for_each(|(_, time)| *time = warp.apply(*time));
            // What is shown stays as its last switch has left it.
            if old.format().ticks_per_second.is_some() && id.channel != Channel::Visible {
                keys.sort_by_key(|&(_, time)| Reverse(off_tick(time)));
            }
            *self.track_mut(id) = keys.into_iter().map(moved).collect();
            replaced += old.track(id).len() - self.track(id).len();
        }
        if replaced > 0 && old.format().ticks_per_second.is_none() {
            return Err(EditError::KeysWouldMerge);
        }
        Ok(replaced)
    }

    /// Moves the layers of some channels' bones, and with `is_whole` all else that has a time.
    pub(super) fn warp_rest(&mut self, tracks: &[TrackId], warp: &Warp, is_whole: bool) -> Edited {
        self.tools.layers = self.retimed_layers(tracks, |layer| warp.layer(layer))?;
        if !is_whole {
            return Ok(());
        }
        self.length = warp.apply(self.length);
        self.tools.pins = self.pins().map(|pin| warp.apply(pin)).collect();
        let names = self.pose_names().map(|(time, name)| (warp.apply(time), name.to_owned()));
        self.tools.pose_names = names.collect();
        for lane in Lane::BOTH.into_iter().filter(|_| self.format().has_tokens).collect::<Vec<_>>()
        {
            self.change_markers(lane, |all| {
                all.iter_mut().for_each(|it| it.time = warp.apply(it.time))
            });
        }
        Ok(())
    }

    /// The warp that takes one moment to another time. The start, and the pins before it, stay. What
    /// comes later keeps its distance with `ripples`, and else stays from the next pin or the end on.
    pub fn warp_moving(&self, from: Time, to: Time, ripples: bool) -> Option<Warp> {
        let mut times = Vec::from_iter(self.pins().chain([Time::ZERO, from, self.length()]));
        times.retain(|&time| time <= from || !ripples);
        times.sort_unstable();
        times.dedup();
        let mut moments =
            Vec::from_iter(times.iter().map(|&it| (it, if it == from { to } else { it })));
        if ripples {
            // The motion arrives at the speed that it goes on with.
            let later = |time: Time| Time::new(time.seconds() + 1.0);
            moments.extend(later(from).zip(later(to)));
        }
        Warp::through(moments).filter(|_| from > Time::ZERO)
    }
}

impl Transaction<'_> {
    /// Moves the keys of some channels, and the clip's tokens, sounds, layers, pins and end.
    pub fn warp(&mut self, id: ClipId, tracks: &[TrackId], warp: &Warp) -> Edited {
        let mut clip = self.clip(id)?.as_played(tracks, self.version());
        if warp.old == warp.new {
            return Ok(());
        }
        self.side_effects.replaced_keys += clip.warp_keys(tracks, warp, true, self.version())?;
        clip.warp_rest(tracks, warp, true)?;
        self.move_cues(id, |time| warp.apply(time));
        self.note_expressions(&clip, tracks);
        self.take_reshaped(id, &clip)
    }

    pub(super) fn note_expressions(&mut self, clip: &Clip, tracks: &[TrackId]) {
        let has_any = |&&id: &&TrackId| clip.track(id).keys().any(Key::has_expression);
        self.side_effects.unmoved_expressions.extend(tracks.iter().filter(has_any));
    }

    /// Freezes the pose at a time for some seconds. Without `ripples`, the motion has caught up by the
    /// next pin or the end that leaves it the time, and with none the clip gets longer.
    pub fn hit_stop(
        &mut self,
        id: ClipId,
        tracks: &[TrackId],
        (at, seconds): (Time, f64),
        ripples: bool,
    ) -> Edited {
        let version = self.version();
        let mut clip = self.clip(id)?.as_played(tracks, version);
        let has_room = |time: &Time| !ripples && time.as_f64() > at.as_f64() + 1.5 * seconds;
        let next = clip.pins().chain([clip.length()]).filter(has_room).min();
        for &track in tracks.iter().filter(|&&it| clip.track(it).len() > 1).collect::<Vec<_>>() {
            Fitter { clip: &mut clip, id: track, version }.split([at])?;
        }
        self.take_reshaped(id, &clip)?;
        self.hold_pose(id, tracks, at, seconds)?;
        let Some(next) = next else { return Ok(()) };
        let later = |time| Retime::shift(seconds).apply(time).ok_or(EditError::NotFinite);
        let moments = [(at, at), (later(at)?, later(at)?), (later(next)?, next)];
        self.warp(id, tracks, &Warp::through(moments).ok_or(EditError::OutOfOrder)?)
    }
}
