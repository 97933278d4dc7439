//! The value of each channel at a time. For the rig, nothing here allocates.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use glam::Vec3;

use super::track::Place;
use super::{Clip, Convention, Key, LoopMode, Mode, Track, named_blend, spherical};
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

/// The game's tolerance for "the same", in values and in seconds.
const NEGLIGIBLE: f32 = 0.0001;

/// The two clocks of a playing clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    time: Time,
    /// `query.anim_time`, which runs on while a clip holds its last pose.
    clock: f32,
    /// The clip seconds of a loop's earlier passes.
    passed: f32,
}

impl Moment {
    /// A place on the timeline, as an animator scrubs to it: neither wrapped nor clamped.
    pub fn at(time: Time) -> Self {
        Self { time, clock: time.seconds(), passed: 0.0 }
    }

    pub(crate) fn after_passes(self, passed: f32) -> Self {
        Self { passed, ..self }
    }

    /// The clip seconds since the clip began.
    pub(crate) fn elapsed(self) -> f64 {
        f64::from(self.clock + self.passed)
    }

    /// The time among the keys.
    pub fn time(self) -> Time {
        self.time
    }
}

/// The value of every channel at one moment, in the numbers of the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    values: [[Vec3; 3]; 9],
    nodes: BTreeMap<TrackId, Vec3>,
    convention: Convention,
}

impl Pose {
    pub fn rest(convention: Convention) -> Self {
        Self { values: [Channel::ALL.map(Channel::rest); 9], nodes: BTreeMap::new(), convention }
    }

    /// How its numbers are meant.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    pub fn reset(&mut self, bone: Bone) {
        bone.tracks().for_each(|id| self[id] = id.channel.rest());
    }
}

impl Index<TrackId> for Pose {
    type Output = Vec3;

    fn index(&self, id: TrackId) -> &Vec3 {
        static REST: [Vec3; 4] = Channel::REST;
        match id.slot() {
            Some((bone, channel)) => &self.values[bone][channel],
            None => self.nodes.get(&id).unwrap_or(&REST[id.channel as usize]),
        }
    }
}

impl IndexMut<TrackId> for Pose {
    #[inline]
    fn index_mut(&mut self, id: TrackId) -> &mut Vec3 {
        match id.slot() {
            Some((bone, channel)) => &mut self.values[bone][channel],
            None => self.nodes.entry(id).or_insert(id.channel.rest()),
        }
    }
}

impl Clip {
    /// Where the game is in this clip, `elapsed` clip seconds after it started.
    pub fn moment_after(&self, elapsed: Time) -> Moment {
        self.moment_under(self.loop_mode, elapsed)
    }

    pub(crate) fn moment_under(&self, mode: LoopMode, elapsed: Time) -> Moment {
        let elapsed = elapsed.max(Time::ZERO);
        match mode {
            _ if self.is_endless() => Moment::at(elapsed),
            _ if self.length <= Time::ZERO => Moment::at(Time::ZERO),
            LoopMode::Once => Moment::at(elapsed.min(self.length)),
            LoopMode::Loop => {
                let time = Time::new(elapsed.seconds() % self.length.seconds()).unwrap_or_default();
                Moment::at(time).after_passes(elapsed.seconds() - time.seconds())
            }
            LoopMode::Hold => Moment { time: elapsed.min(self.length), ..Moment::at(elapsed) },
        }
    }

    /// The pose with no keys, in the numbers of a time.
    pub fn rest_pose(&self, time: Time) -> Pose {
        let mut pose = Pose::rest(self.convention_at(time));
        for node in self.skeleton.nodes() {
            pose.nodes.extend(node.bone.tracks().zip(node.rest));
        }
        pose
    }

    pub fn sample(&self, moment: Moment, version: Version) -> Pose {
        self.sample_bones(moment, version, |_| true)
    }

    /// The same, with all other bones at rest.
    #[inline]
    pub(crate) fn sample_bones(
        &self,
        moment: Moment,
        version: Version,
        is_wanted: impl Fn(Bone) -> bool,
    ) -> Pose {
        let (mut pose, mut hint) = (self.rest_pose(moment.time), Place::default());
        for (joint, tracks) in self.skeleton.joints().iter().zip(&self.tracks) {
            if !is_wanted(joint.bone) {
                continue;
            }
            let switches = &tracks.source[Channel::Visible as usize];
            if !switches.is_empty() {
                let id = joint.bone.track(Channel::Visible);
                pose[id] = self.sample_ticks(switches, id, moment.time);
            }
            if let Some(source) = &tracks.unbaked.0 {
                joint
                    .bone
                    .tracks()
                    .zip(source.values(moment.time))
                    .for_each(|(id, value)| pose[id] = value);
                continue;
            }
            let channels = tracks.played();
            for channel in Channel::ALL {
                if !channels[channel as usize].is_empty() {
                    let id = joint.bone.track(channel);
                    pose[id] = self.sample_keys((channels, &mut hint), id, moment, version);
                }
            }
        }
        pose
    }

    /// One channel. The result is always finite.
    pub fn sample_track(&self, id: TrackId, moment: Moment, version: Version) -> Vec3 {
        let tracks = self.tracks_of(id.bone);
        match &tracks.unbaked.0 {
            Some(source) if id.channel != Channel::Visible => source.value(id.channel, moment.time),
            _ => self.sample_keys((tracks.played(), &mut (0, 0)), id, moment, version),
        }
    }

    /// What a channel's eases and handles ask for, which its baked keys come close to.
    pub fn sample_source(&self, id: TrackId, time: Time, version: Version) -> Vec3 {
        let channels = self.tracks_of(id.bone).source();
        let plain = || self.sample_keys((channels, &mut (0, 0)), id, Moment::at(time), version);
        self.shaped_value(id, time)
            .filter(|value| value.is_finite() && self.format.is_baked)
            .unwrap_or_else(plain)
    }

    // Inlined into the loop over bones, what is the same for every channel is worked out once.
    #[inline(always)]
    fn sample_keys(
        &self,
        (channels, hint): ([&Track; 3], &mut Place),
        id: TrackId,
        moment: Moment,
        version: Version,
    ) -> Vec3 {
        if self.format.ticks_per_second.is_some() || id.channel == Channel::Visible {
            let track = channels.get(id.channel as usize).copied();
            return self.sample_ticks(track.unwrap_or_else(|| self.track(id)), id, moment.time);
        }
        let behaviour = version.behaviour();
        let reader = Reader { clock: moment.clock, has_sides: self.reads_sides(id, moment.time) };
        let is_stretched = behaviour.stretches_holds && self.loop_mode == LoopMode::Hold;
        let stretched = is_stretched.then(|| self.stretched(channels, id, moment.time));
        let time = stretched.flatten().unwrap_or(moment.time);
        let (before, from, to, after) = match channels[id.channel as usize].around(time, hint) {
            [_, None, None, _] => return id.channel.rest(),
            [_, Some(last), None, _] => return reader.leaving(last),
            [_, None, Some(first), _] => return reader.arriving(first),
            [_, _, Some(key), _] if key.time == time => return reader.arriving(key),
            [z, Some(a), Some(b), c] => (z.unwrap_or(a), a, b, c.unwrap_or(b)),
        };
        let duration = to.time.seconds() - from.time.seconds();
        if reader.has_sides && duration <= NEGLIGIBLE {
            return reader.arriving(from);
        }
        let (start, end) = (reader.leaving(from), reader.arriving(to));
        let may_bulge = behaviour.old_splines && reader.has_sides;
        if start.abs_diff_eq(end, NEGLIGIBLE) && !may_bulge {
            return start;
        }

        let blend = |key: &Key| named_blend(channels, key.time).unwrap_or_default();
        let has_blends = channels.iter().any(|track| track.names_any_blend());
        let blends = if has_blends { [blend(from), blend(to)] } else { Default::default() };
        let linear = f64::from((time.seconds() - from.time.seconds()) / duration);
        let easing = blends[1].easing.filter(|_| behaviour.easings);
        let progress = easing.map_or(linear, |easing| easing.apply(linear));
        let modes = blends.iter().map(|blend| blend.mode);
        let richest = if behaviour.old_splines { Mode::Linear } else { Mode::CatmullRom };
        let usable = modes.filter(|&mode| reader.has_sides || mode <= richest);
        let outer = || (reader.leaving(before), reader.arriving(after));
        let value = match usable.max().unwrap_or_default() {
            Mode::SphericalSquad if (0.0..=1.0).contains(&progress) => {
                let (before, after) = outer();
                let start = if behaviour.old_splines { reader.arriving(from) } else { start };
                spherical::squad([before, start, end, after], progress)
            }
            Mode::SphericalSquad | Mode::SphericalLinear => spherical::linear(start, end, progress),
            // The game's spline really does start from a split key's `pre`.
            Mode::CatmullRom => {
                let (before, after) = outer();
                catmull_rom([before, reader.arriving(from), end, after], progress as f32)
            }
            Mode::Linear if id.channel == Channel::Rotation && !reader.has_sides => {
                start + (end - start).map(short_way) * progress as f32
            }
            Mode::Linear => start + (end - start) * progress as f32,
        };
        // Keys near the limit of `f32` can overflow in between.
        if value.is_finite() { value } else { start }
    }

    /// The time that has the same value as `time` would if the bone's last keyframe were at the
    /// clip's end. `None` where that makes no difference.
    fn stretched(&self, channels: [&Track; 3], id: TrackId, time: Time) -> Option<Time> {
        let last =
            channels.iter().filter_map(|track| track.keys().next_back()).map(Key::time).max()?;
        let track =
            Some(channels[id.channel as usize]).filter(|track| track.get(last).is_some())?;
        let start = track.before(last)?.time.seconds();
        let share = (time.seconds() - start) / (self.length.seconds() - start);
        Time::new(start + share * (last.seconds() - start))
            .filter(|_| time.seconds() > start && share > 0.0)
    }

    /// The value that a channel leaves one time with, and its change up to a later one.
    pub fn way_between(&self, id: TrackId, [from, to]: [Time; 2], version: Version) -> [Vec3; 2] {
        let has_sides = self.reads_sides(id, from);
        let leaving = |key| Reader { clock: from.seconds(), has_sides }.leaving(key);
        let start =
            self.track(id).get(from).map_or_else(|| self.sample_source(id, from, version), leaving);
        let step = self.sample_source(id, to, version) - start;
        [
            start,
            if id.channel == Channel::Rotation && !has_sides { step.map(short_way) } else { step },
        ]
    }

    /// Whether the game reads a key's `pre` and `post` apart, as it does only for V2 rotation and in Emote files.
    pub fn reads_sides(&self, id: TrackId, time: Time) -> bool {
        if self.format.shows_post {
            id.channel != Channel::Visible
        } else {
            id.channel == Channel::Rotation && self.is_v2_at(time)
        }
    }
}

struct Reader {
    clock: f32,
    has_sides: bool,
}

impl Reader {
    #[inline]
    fn arriving(&self, key: &Key) -> Vec3 {
        if self.has_sides { key.pre() } else { key.value() }.evaluate(self.clock)
    }

    #[inline]
    fn leaving(&self, key: &Key) -> Vec3 {
        if self.has_sides { key.post() } else { key.value() }.evaluate(self.clock)
    }
}

/// A step of a whole turn or more is kept, which is how legacy clips spin.
pub(crate) fn short_way(step: f32) -> f32 {
    if step.abs() > 180.0 && step.abs() < 359.9999 { step - 360.0_f32.copysign(step) } else { step }
}

/// Uniform: the spacing of the key times plays no part.
fn catmull_rom([p0, p1, p2, p3]: [Vec3; 4], u: f32) -> Vec3 {
    let square = 2.0 * p0 - 5.0 * p1 + 4.0 * p2 - p3;
    let cube = 3.0 * (p1 - p2) + p3 - p0;
    p1 + u / 2.0 * ((p2 - p0) + u * (square + u * cube))
}
