//! Making the way between two keys follow a motion, with handles where the keys alone would miss it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{Mat2, Vec3, vec2};

use super::curve::Curve;
use crate::bake::{Tolerance, keys_on_ticks, nearest_ease, whole_turns};
use crate::clip::{Clip, Ease, HandleKind, Key, Track, Vector, nearest_tick, time_of};
use crate::edit::{EditError, Edited};
use crate::rig::Rig;
use crate::skeleton::{Channel, TrackId};
use crate::{Progress, Time, Version};

/// What misses within so many seconds is a jump.
pub(super) const SHORTEST: f32 = 0.002;
/// How far a channel may miss what is added to it, in multiples of the baker's tolerance.
const UNNOTICED: f32 = 15.0;

/// From one value to another, along handles that reach a third of the way.
pub(super) struct Cubic {
    start: Vec3,
    change: Vec3,
    /// How far each handle is off the straight way.
    bulges: [Vec3; 2],
}

fn handle_weights(share: f32) -> glam::Vec2 {
    3.0 * share * (1.0 - share) * vec2(1.0 - share, share)
}

impl Cubic {
    /// The nearest to some values, each at its share of the time, by least squares.
    pub(super) fn fit([start, end]: [Vec3; 2], samples: impl Iterator<Item = (f32, Vec3)>) -> Self {
        // Too few samples leave the handles on the straight way.
        let (mut squares, mut sums) = (Mat2::IDENTITY * 1e-5, [Vec3::ZERO; 2]);
        for (share, value) in samples {
            let (weights, off) = (handle_weights(share), value - start.lerp(end, share));
            squares += Mat2::from_cols(weights * weights.x, weights * weights.y);
            sums = [sums[0] + off * weights.x, sums[1] + off * weights.y];
        }
        let bulge = |weights: glam::Vec2| sums[0] * weights.x + sums[1] * weights.y;
        let inverse = squares.inverse();
        Self { start, change: end - start, bulges: [inverse.x_axis, inverse.y_axis].map(bulge) }
    }

    pub(super) fn at(&self, share: f32) -> Vec3 {
        let weights = handle_weights(share);
        self.start + self.change * share + self.bulges[0] * weights.x + self.bulges[1] * weights.y
    }
}

/// Shares of the way between two times, with their times.
fn probes([from, to]: [Time; 2], least: f32) -> impl Iterator<Item = (f32, Time)> {
    let duration = to.seconds() - from.seconds();
    let count = (duration * 61.0).ceil().clamp(least, 400.0);
    let shares = (1..=count as u16).map(move |nth| f32::from(nth) / (count + 1.0));
    shares.filter_map(move |share| Some((share, Time::new(from.seconds() + share * duration)?)))
}

/// One channel of a clip that is being reshaped.
pub(super) struct Fitter<'a> {
    pub(super) clip: &'a mut Clip,
    pub(super) id: TrackId,
    pub(super) version: Version,
}

impl Fitter<'_> {
    fn now(&self, time: Time) -> Vec3 {
        self.clip.sample_source(self.id, time, self.version)
    }

    fn insert(&mut self, key: Key) {
        self.clip.track_mut(self.id).insert(key);
    }

    fn misses(&self, gap: [Time; 2], wanted: &impl Fn(Time) -> Vec3, limit: f32) -> bool {
        let rig = Rig::of(self.version);
        probes(gap, 5.0).any(|(_, time)| {
            rig.distance(self.id, self.clip.convention_at(time), self.now(time), wanted(time))
                > limit
        })
    }

    /// Gives the way between two neighbouring keys the handles, or else the ease, that come nearest to a motion.
    pub(super) fn fit(&mut self, gap: [Time; 2], wanted: &impl Fn(Time) -> Vec3) -> Edited {
        let id = self.id;
        let (Some(from), Some(to)) = gap.map(|time| self.clip.track(id).get(time).cloned()).into()
        else {
            return Ok(());
        };
        if !self.clip.format().is_baked {
            self.insert(from.with_ease(nearest_ease(id.channel, gap, wanted)));
            return Ok(());
        }
        // Both are read before either changes, as automatic handles depend on their neighbours.
        let [leaving, arriving] = gap.map(|time| self.clip.handles_as(id, time, HandleKind::Free));
        let [start, change] = self.clip.way_between(id, gap, self.version);
        let just_after = Time::new(gap[0].seconds().next_up()).unwrap_or(gap[0]);
        let turns = whole_turns(id, start - wanted(just_after));
        let samples = probes(gap, 11.0).map(|(share, time)| (share, wanted(time) + turns));
        let Cubic { bulges, .. } = Cubic::fit([start, start + change], samples);
        let leaving = leaving.and_then(|it| it.with_third(1, change / 3.0 + bulges[0]));
        let arriving = arriving.and_then(|it| it.with_third(0, bulges[1] - change / 3.0));
        let (leaving, arriving) = leaving.zip(arriving).ok_or(EditError::NotFinite)?;
        self.insert(from.with_ease(None).with_handles(Some(leaving)).marked_added(false));
        self.insert(to.with_handles(Some(arriving)).marked_added(false));
        Ok(())
    }

    /// Makes the ways that start at some keys follow a motion, within a multiple of the baker's
    /// tolerance. The keys have to hold its values. A channel with expressions is left as it is.
    pub(super) fn conform(
        &mut self,
        mut starts: BTreeSet<Time>,
        wanted: &impl Fn(Time) -> Vec3,
        tolerances: f32,
    ) -> Edited {
        let (id, limit) = (self.id, tolerances * Tolerance::default().of(self.id.channel));
        while let Some(from) = starts.pop_first() {
            let track = self.clip.track(id);
            let Some((first, last)) = track.get(from).zip(track.after(from)) else { continue };
            let gap = [from, last.time()];
            if first.has_expression() || last.has_expression() {
                continue;
            }
            if !self.clip.format().is_baked {
                self.conform_on_ticks(gap, wanted)?;
                continue;
            }
            if !self.misses(gap, wanted, limit) {
                continue;
            }
            // A key's first handles take the place of a spline on its other side too.
            starts.extend(track.before(from).filter(|_| first.handles().is_none()).map(Key::time));
            starts.extend(last.handles().is_none().then_some(gap[1]));
            self.fit(gap, wanted)?;
            let middle = Time::rounded(gap[0].as_f64().midpoint(gap[1].as_f64()));
            let has_room = gap[1].seconds() - gap[0].seconds() > SHORTEST;
            if let Some(middle) = middle.filter(|it| gap[0] < *it && *it < gap[1])
                && has_room
                && self.misses(gap, wanted, limit)
            {
                let value = wanted(middle) + whole_turns(id, self.now(middle) - wanted(middle));
                self.insert(Key::new(middle, Vector::rounded(value).ok_or(EditError::NotFinite)?));
                starts.extend([from, middle]);
            }
        }
        Ok(())
    }

    /// With no handles, coming any nearer than is noticed would take a key on every tick.
    fn conform_on_ticks(&mut self, gap: [Time; 2], wanted: &impl Fn(Time) -> Vec3) -> Edited {
        let (id, format) = (self.id, self.clip.format());
        let limit = UNNOTICED * Tolerance::default().of(id.channel);
        let unit = if id.channel == Channel::Position { format.position_unit } else { 1.0 };
        let mut inside = (nearest_tick(gap[0]) + 1..nearest_tick(gap[1])).map(time_of);
        let apart = |time| {
            Rig::of(self.version).distance(
                id,
                self.clip.convention_at(time),
                self.now(time),
                wanted(time),
            )
        };
        if id.channel == Channel::Visible || inside.all(|time| apart(time) * unit <= limit) {
            return Ok(());
        }
        let keys =
            keys_on_ticks((self.clip, id), &gap.into(), wanted, limit, &Progress::default())?;
        for key in keys.into_iter().filter(|key| key.time() < gap[1]) {
            let own = self.clip.track(id).get(key.time()).cloned();
            self.insert(own.unwrap_or_else(|| key.clone()).with_ease(key.ease()));
        }
        Ok(())
    }

    /// Adds keys at some times, and leaves the motion as it is.
    pub(super) fn split(&mut self, times: impl IntoIterator<Item = Time>) -> Edited {
        let (old, id, version) = (self.clip.clone(), self.id, self.version);
        let (track, wanted) = (old.track(id), |time| old.sample_source(id, time, version));
        let (mut missing, mut starts) = (BTreeSet::new(), BTreeSet::new());
        for time in times.into_iter().map(|time| old.format().key_time(time)) {
            if track.get(time).is_none() {
                missing.insert(time);
                missing.extend(parts_of_spin(&old, id, time, version));
                starts.extend(
                    track.range(..time).rev().take(2).chain(track.after(time)).map(Key::time),
                );
            }
        }
        for &time in &missing {
            let key = old.new_key(id, time);
            let value = expression_at(track, time).unwrap_or_else(|| key.value().clone());
            let value = value.moved_to(wanted(time), time.seconds()).ok_or(EditError::NotFinite)?;
            let hold = track.before(time).and_then(Key::ease).filter(|ease| *ease == Ease::Hold);
            self.insert(key.with_value(value).with_ease(hold));
        }
        starts.extend(missing);
        self.conform(starts, &wanted, 0.5)
    }

    /// Adds an [offset](Rig::offset) to a span, with keys at its cuts and wherever else that needs any.
    pub(super) fn add(&mut self, cuts: &[Time], offset: impl Fn(Time) -> Vec3 + Sync) -> Edited {
        let (Some(&start), Some(&end)) = (cuts.first(), cuts.last()) else { return Ok(()) };
        let span: RangeInclusive<_> = start..=end;
        self.split(cuts.iter().copied())?;
        let (old, id, version) = (self.clip.clone(), self.id, self.version);
        let rig = Rig::of(version);
        let change = |time, value| rig.offset(id, old.convention_at(time), value, offset(time));
        *self.clip.track_mut(id) = Curve::new(&old, id, version).changed(&span, 1.0, change)?;
        let starts = self.clip.track(id).range(start..end).map(Key::time).collect();
        self.conform(starts, &|time| change(time, old.sample_source(id, time, version)), UNNOTICED)
    }
}

/// Both keys around a time go on moving if they are expressions, so a key between them blends the two.
fn expression_at(track: &Track, time: Time) -> Option<Vector> {
    let keys = track.before(time).zip(track.after(time));
    let (from, to) = keys.filter(|(from, to)| from.has_expression() || to.has_expression())?;
    let [now, start, end] = [time, from.time(), to.time()].map(Time::seconds);
    from.post().blended(to.pre(), (now - start) / (end - start))
}

/// A legacy step of a whole turn or more is kept, but a part of it might take the short way. These
/// times divide the one around a time into parts that do not.
fn parts_of_spin(clip: &Clip, id: TrackId, time: Time, version: Version) -> Vec<Time> {
    let keys = clip.track(id).before(time).zip(clip.track(id).after(time)).map(<[_; 2]>::from);
    let Some(gap) =
        keys.filter(|&it| clip.takes_short_way(id, it, version)).map(|it| it.map(Key::time))
    else {
        return Vec::new();
    };
    let degrees = clip.way_between(id, gap, version)[1].abs().max_element();
    let parts = if degrees > 180.0 { (degrees / 170.0).ceil().min(1000.0) } else { 0.0 };
    let seconds = |part: u16| {
        gap[0].as_f64() + (gap[1].as_f64() - gap[0].as_f64()) * f64::from(f32::from(part) / parts)
    };
    (1..parts as u16).map(seconds).filter_map(Time::rounded).collect()
}
