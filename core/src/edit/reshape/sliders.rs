//! Exaggerating, smoothing, easing, blending and overlapping. Pinned poses stay as they are.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::{BVec3, Vec3};

use super::curve::{Curve, is_spin};
use super::fit::Fitter;
use super::{Part, Warp, cuts, piece_at};
use crate::bake::whole_turns;
use crate::clip::{Clip, ClipId, Key, Mode, Moment};
use crate::easing::smoothstep;
use crate::edit::{EditError, Edited, Transaction};
use crate::rig::{Rig, short_turn};
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// At 1 a motion would stand still, or have no time at all.
const MOST_LEAN: f64 = 0.9;
/// An ease divides a straight way that is longer than this part of its span.
const EASED_PARTS: f32 = 6.0;
/// A channel with more keys than this around a blend is dense, and the blend comes and goes over them.
const RAMP_KEYS: usize = 6;
/// How far an item may be turned by following later, in radians.
const MOST_TRAIL: f32 = 1.0;

/// One slider, and how far it is from doing nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reshape {
    /// Multiplies each rotation's and position's distance from the straight way. 1 does nothing.
    Exaggerate(f32),
    /// Evens out what comes and goes within so many clip seconds.
    Smooth(f32),
    /// From -1 to 1, for the start and the end: below 0 it gets faster there, and above 0 slower.
    Ease([f32; 2]),
    /// From -1, the key before, to 1, the key after.
    ToNeighbour(f32),
    /// From 0 to 1.
    ToRest(f32),
    /// The item and the other arm follow so many clip seconds later.
    Overlap(f32),
}

impl Reshape {
    pub(crate) fn is_neutral(self) -> bool {
        match self {
            Self::Exaggerate(factor) => factor == 1.0,
            Self::Ease(leans) => leans == [0.0; 2],
            Self::ToNeighbour(share) | Self::ToRest(share) => share == 0.0,
            Self::Smooth(seconds) | Self::Overlap(seconds) => seconds <= 0.0,
        }
    }
}

/// A distance that is scaled, with a spin left whole: it counts from the nearest whole turn, and fades
/// to nothing half a turn away.
fn scalable(distance: Vec3, spins: BVec3) -> Vec3 {
    let folded = |degrees: f32| {
        let near = degrees - (degrees / 360.0).round() * 360.0;
        near.abs().min(180.0 - near.abs()).copysign(near)
    };
    Vec3::select(spins, distance.map(folded), distance)
}

impl Fitter<'_> {
    /// A span with the keys on either side of it, which stay, as far as those lie in the clip.
    fn widened(&self, [start, end]: [Time; 2]) -> [Time; 2] {
        let (track, length) = (self.clip.track(self.id), self.clip.length());
        let is_own = |key: &&Key| !key.is_added();
        let before =
            track.range(..start).rfind(is_own).map(Key::time).filter(|&it| it >= Time::ZERO);
        let after = track.range(end..).filter(is_own).map(Key::time).find(|&it| it > end);
        [before.unwrap_or(start), after.filter(|&it| it <= length).unwrap_or(end)]
    }

    /// Whether the channel has keys on both sides of a time.
    fn surrounds(&self, time: Time) -> bool {
        self.clip.track(self.id).before(time).and(self.clip.track(self.id).after(time)).is_some()
    }

    /// The game stands still between equal smooth keys, and bulges as soon as they differ at all. So
    /// all keys of such a hold change as one of them does: one that is kept, or else the first.
    fn models(&self, is_kept: &dyn Fn(Time) -> bool) -> impl Fn(Time) -> Time + use<> {
        let (clip, id) = (&*self.clip, self.id);
        let is_smooth = |key: &Key| clip.track_mode_at(id, key.time()) != Mode::Linear;
        let is_hold = |from: &&Key, to: &&Key| {
            from.post() == to.pre() && !from.shapes_way_to(to) && (is_smooth(from) || is_smooth(to))
        };
        let mut models = BTreeMap::new();
        for hold in
            Vec::from_iter(clip.track(id).keys()).chunk_by(is_hold).filter(|it| it.len() > 1)
        {
            let times = hold.iter().map(|key| key.time());
            let model = times.clone().find(|&time| is_kept(time)).unwrap_or(hold[0].time());
            models.extend(times.map(|time| (time, model)));
        }
        move |time| models.get(&time).copied().unwrap_or(time)
    }

    /// Multiplies the distance from a reference by a factor, where the weight is 1.
    fn scale(
        &mut self,
        [start, end]: [Time; 2],
        (factor, spins): (f32, BVec3),
        reference: impl Fn(Time) -> Vec3 + Sync,
        weight: impl Fn(Time) -> f32 + Sync,
    ) -> Edited {
        let curve = Curve::new(self.clip, self.id, self.version);
        let weight = |time| if (start..=end).contains(&time) { weight(time) } else { 0.0 };
        let model = self.models(&|time| weight(time) == 0.0);
        *self.clip.track_mut(self.id) = curve.changed(&(start..=end), factor, |time, value| {
            let time = model(time);
            value + (factor - 1.0) * weight(time) * scalable(value - reference(time), spins)
        })?;
        Ok(())
    }

    fn exaggerate(&mut self, span: [Time; 2], factor: f32) -> Edited {
        let span = self.widened(span);
        let (cuts, curve) = (cuts(self.clip, span), Curve::new(self.clip, self.id, self.version));
        let (id, poses) = (self.id, Vec::from_iter(cuts.iter().map(|&cut| curve.at(cut))));
        let straight = |time: Time, spins: BVec3| {
            let index = piece_at(&cuts, time)?;
            let [from, to] = [cuts[index], cuts[index + 1]].map(Time::seconds);
            let step = poses[index + 1] - poses[index];
            // A pose is the same after a spin, so the straight way to it has none.
            let step = Vec3::select(spins & is_spin(step), step - whole_turns(id, step), step);
            Some(poses[index] + step * ((time.seconds() - from) / (to - from)))
        };
        // A spin that goes on steadily is itself the straight way.
        let distances = |spins| -> Vec3 {
            let distance = |time| Some(scalable(curve.at(time) - straight(time, spins)?, spins));
            curve.track().keys().map(Key::time).filter_map(distance).map(Vec3::abs).sum()
        };
        let mut spins = curve.spins(span);
        if spins.any() {
            spins &= distances(spins).cmplt(distances(BVec3::FALSE));
        }
        let is_level = poses.windows(2).all(|it| {
            let step = it[1] - it[0];
            step == Vec3::select(spins, whole_turns(id, step), Vec3::ZERO)
        });
        let needed =
            Vec::from_iter(cuts.iter().copied().filter(|&it| !is_level || self.surrounds(it)));
        self.split(needed)?;
        let weight = |time| f32::from(!cuts.contains(&time) && piece_at(&cuts, time).is_some());
        self.scale(span, (factor, spins), |time| straight(time, spins).unwrap_or_default(), weight)
    }

    /// Towards the key before or after the span, or with neither towards rest.
    fn blend(&mut self, span: [Time; 2], share: f32, neighbour: Option<usize>) -> Edited {
        let (outer, id) = (self.widened(span), self.id);
        let mut kept =
            Vec::from_iter(self.clip.pins().filter(|it| (span[0]..=span[1]).contains(it)));
        self.split(kept.clone())?;
        kept.extend(outer.into_iter().filter(|time| !(span[0]..=span[1]).contains(time)));
        let curve = Curve::new(self.clip, id, self.version);
        let target = neighbour.map_or(self.clip.rest(id), |side| curve.at(outer[side]));
        let count = curve.track().range(span[0]..=span[1]).count();
        let gap = (span[1].seconds() - span[0].seconds()) / count as f32;
        let ramp = if count > 2 * RAMP_KEYS { gap * RAMP_KEYS as f32 } else { f32::EPSILON };
        let weight = |time: Time| {
            kept.iter().map(|it| smoothstep((time.seconds() - it.seconds()).abs() / ramp)).product()
        };
        // After a spin, the nearest rest may be whole turns away.
        let is_turned = |time| is_spin(whole_turns(id, curve.at(time) - target));
        let spins = curve.spins(outer) | (is_turned(outer[0]) & is_turned(outer[1]));
        self.scale(span, (1.0 - share, spins), |_| target, weight)
    }

    fn smooth(&mut self, span: [Time; 2], seconds: f32) -> Edited {
        let keys = || self.clip.track(self.id).keys().map(Key::time);
        let Some((first, last)) = keys().next().zip(keys().next_back()) else { return Ok(()) };
        let [start, end] = self.widened(span).map(|time| time.clamp(first, last));
        let mut cuts = cuts(self.clip, [start, end]);
        self.split(cuts.clone())?;
        let curve = Curve::new(self.clip, self.id, self.version);
        cuts.extend(curve.jumps.iter().filter(|time| (start..=end).contains(time)));
        cuts.sort_unstable();
        cuts.dedup();
        let piece = |pair: &[Time]| Smoother::new(&curve, [pair[0], pair[1]], seconds);
        let pieces = Vec::from_iter(cuts.windows(2).map(piece));
        let piece = |time| piece_at(&cuts, time).filter(|_| cuts.binary_search(&time).is_err());
        let model = self.models(&|time| piece(time).is_none());
        *self.clip.track_mut(self.id) = curve.changed(&(start..=end), 1.0, |time, value| {
            let time = model(time);
            piece(time).map_or(value, |index| value + pieces[index].pull(time))
        })?;
        Ok(())
    }

    /// Moving its keys would not ease a long straight way.
    fn divide(&mut self, [start, end]: [Time; 2]) -> Edited {
        let (clip, id) = (&*self.clip, self.id);
        let (keys, part) =
            (clip.track(id).range(start..=end), (end.seconds() - start.seconds()) / EASED_PARTS);
        let is_plain =
            |key: &Key| clip.track_mode_at(id, key.time()) == Mode::Linear && !key.has_expression();
        let mut times = Vec::new();
        for (from, to) in keys.clone().zip(keys.skip(1)) {
            if is_plain(from) && is_plain(to) && !from.shapes_way_to(to) && from.post() != to.pre()
            {
                let duration = to.time().seconds() - from.time().seconds();
                let count = (duration / part - 0.01).ceil();
                let seconds = |nth| from.time().seconds() + duration * f32::from(nth) / count;
                times.extend((1..count as u8).filter_map(|nth| Time::rounded(seconds(nth).into())));
            }
        }
        self.split(times)
    }
}

/// A weighted mean of a curve between two of its moments. Past those the curve is turned over, so that
/// they stay.
struct Smoother<'a> {
    curve: &'a Curve<'a>,
    ends: [(f32, Vec3); 2],
    /// Seconds from the middle, each with its share.
    taps: Vec<(f32, f32)>,
}

impl<'a> Smoother<'a> {
    fn new(curve: &'a Curve<'a>, [start, end]: [Time; 2], seconds: f32) -> Self {
        let duration = end.seconds() - start.seconds();
        let reach = seconds.min(duration);
        // More often than the keys, or their jitter could keep step.
        let keys = curve.track().range(start..end).count() as f32;
        let count = (2.0 * keys * reach / duration).ceil().clamp(4.0, 24.0);
        let shares = (1 - count as i8..count as i8).map(|nth| f32::from(nth) / count);
        let taps = shares.map(|it| (it * reach, (1.0 + (PI * it).cos()) / (2.0 * count))).collect();
        let inside = [start.seconds().next_up(), end.seconds().next_down()];
        Self { curve, ends: inside.map(|it| (it, curve.at(Time::new(it).unwrap_or(start)))), taps }
    }

    /// From the curve to its mean.
    fn pull(&self, time: Time) -> Vec3 {
        let [(start, first), (end, last)] = self.ends;
        let own =
            |seconds: f32| self.curve.at(Time::new(seconds.max(start).min(end)).unwrap_or(time));
        let value = |seconds| match seconds {
            _ if seconds < start => 2.0 * first - own(2.0 * start - seconds),
            _ if seconds > end => 2.0 * last - own(2.0 * end - seconds),
            _ => own(seconds),
        };
        // From the middle's own value, so that a curve that stands still stays exactly as it is.
        let middle = own(time.seconds());
        let pull = |&(by, share): &(f32, f32)| (value(time.seconds() + by) - middle) * share;
        self.taps.iter().filter(|(by, _)| *by != 0.0).map(pull).sum()
    }
}

impl Clip {
    /// Returns how many keys have given way to others.
    fn ease(
        &mut self,
        part: &Part,
        leans: [f32; 2],
        version: Version,
    ) -> Edited<(usize, Option<Warp>)> {
        let leads = part.leads(self);
        let leans = leans.map(|lean| f64::from(lean.clamp(-1.0, 1.0)) * MOST_LEAN);
        let warp = Warp::eased(cuts(self, part.span), leans);
        for id in part.curves() {
            Fitter { clip: self, id, version }.divide(part.span)?;
        }
        let replaced = self.warp_keys(&part.tracks, &warp, true, version)?;
        let followed = if leads { self.track_ids().collect() } else { part.tracks.clone() };
        self.warp_rest(&followed, &warp, leads).map(|()| (replaced, leads.then_some(warp)))
    }

    /// Returns the channels whose keys have moved in time.
    fn overlap(&mut self, part: &Part, seconds: f32, version: Version) -> Edited<Vec<TrackId>> {
        let (side, cuts) = (self.likely_side(), cuts(self, part.span));
        let mut moments = Vec::from_iter(cuts.iter().map(|&cut| (cut, cut)));
        for pair in cuts.windows(2) {
            let [start, end] = [pair[0], pair[1]].map(Time::as_f64);
            let delay = f64::from(seconds).min((end - start) / 6.0);
            let later = |old: f64| Time::rounded(old).zip(Time::rounded(old + delay));
            moments.extend([start + delay, end - 3.0 * delay].into_iter().filter_map(later));
        }
        moments.sort_unstable();
        let warp = Warp::through(moments).ok_or(EditError::KeysWouldMerge)?;

        let follows =
            |id: &TrackId| id.bone == side.grip() || id.bone.side() == Some(side.opposite());
        let tracks = Vec::from_iter(part.tracks.iter().copied().filter(follows));
        for &id in &tracks {
            let mut fitter = Fitter { clip: self, id, version };
            let inside = Vec::from_iter(cuts.iter().copied().filter(|&cut| fitter.surrounds(cut)));
            fitter.split(inside)?;
        }
        self.warp_keys(&tracks, &warp, false, version)?;

        // The item also keeps, for as long, the direction that its arm gave it.
        let [arm, _, grip, _] = side.hand_tracks();
        if part.tracks.contains(&grip) && self.played(arm).len() > 1 {
            let (old, back) = (self.clone(), warp.inverse());
            let hand = |time| {
                let pose = old.sample_bones(Moment::at(time), version, |bone| bone == side.arm());
                Rig::of(version).item_placement(side, &pose, Vec3::ZERO).turn
            };
            let trail = |time| {
                let turn = short_turn(hand(time).inverse() * hand(back.apply(time)));
                let radians = MOST_TRAIL * (turn.length() / MOST_TRAIL).tanh();
                turn.try_normalize().map_or(Vec3::ZERO, |axis| axis * radians.to_degrees())
            };
            Fitter { clip: self, id: grip, version }.add(&cuts, trail)?;
        }
        Ok(tracks)
    }
}

impl Transaction<'_> {
    pub fn reshape(&mut self, id: ClipId, part: &Part, reshape: Reshape) -> Edited {
        if reshape.is_neutral() {
            return Ok(());
        }
        let (version, span) = (self.version(), part.span);
        let mut clip = self.clip(id)?.as_played(&part.tracks, version);
        match reshape {
            Reshape::Ease(leans) => {
                let (replaced, of_all) = clip.ease(part, leans, version)?;
                self.side_effects.replaced_keys += replaced;
                of_all.iter().for_each(|warp| self.move_cues(id, |time| warp.apply(time)));
                self.note_expressions(&clip, &part.tracks);
            }
            Reshape::Overlap(seconds) => {
                self.require(id, |format| format.is_first_person)?;
                let moved = clip.overlap(part, seconds, version)?;
                self.note_expressions(&clip, &moved);
            }
            _ => {}
        }
        for track in Vec::from_iter(part.curves().filter(|&it| !clip.track(it).is_empty())) {
            let mut fitter = Fitter { clip: &mut clip, id: track, version };
            match reshape {
                Reshape::Exaggerate(factor) if track.channel != Channel::Scale => {
                    fitter.exaggerate(span, factor)?;
                }
                Reshape::Smooth(seconds) => fitter.smooth(span, seconds)?,
                Reshape::ToNeighbour(share) => {
                    fitter.blend(span, share.abs(), Some(usize::from(share > 0.0)))?;
                }
                Reshape::ToRest(share) => fitter.blend(span, share, None)?,
                _ => {}
            }
        }
        self.take_reshaped(id, &clip)
    }
}
