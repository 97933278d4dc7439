//! Blockbench's keys as ours: plain where Punchy! plays them alike, and else with eases and handles.

use glam::{Vec2, Vec3, vec2};

use super::foreign::{self, Kind};
use super::{Adjustment, ImportOptions};
use crate::bake::{BakeError, Layout, bake_source};
use crate::clip::{Blend, Clip, Ease, HandleKind, Handles, Key, LoopMode, Mode, Track, Vector};
use crate::skeleton::{Bone, Channel};
use crate::{Progress, Time, Version, token};

/// Where the game has no jump, its two values are this many seconds apart.
const JUMP: f64 = 0.0002;
const LONGEST_LEGACY_STEP: f32 = 170.0;
const THIRD: f32 = 1.0 / 3.0;

pub(super) fn tracks(
    channels: &[Vec<foreign::Key>; 3],
    loop_mode: LoopMode,
    options: &ImportOptions,
) -> [Track; 3] {
    Channel::ALL.map(|channel| {
        let keys = &channels[channel as usize];
        // Punchy! has one mode for all of a bone's keys at one time.
        let bends_another = keys.iter().filter(|key| key.kind == Kind::Smooth).any(|key| {
            let others = channels.iter().filter(|other| other.len() > 1);
            others
                .filter_map(|other| {
                    other.get(other.binary_search_by_key(&key.time, |it| it.time).ok()?)
                })
                .any(|it| it.kind != Kind::Smooth)
        });
        let keys = Keys { keys, wraps: loop_mode == LoopMode::Loop && keys.len() > 2 };
        let can_jump = channel == Channel::Rotation && options.layout == Layout::V2;
        let needs_bulge = options.adjustments.contains(&Adjustment::Bulge) && has_bulge(keys.keys);
        if !bends_another && !needs_bulge && keys.are_plain(can_jump) {
            keys.plain()
        } else {
            keys.shaped()
        }
    })
}

struct Keys<'a> {
    keys: &'a [foreign::Key],
    /// Whether a spline looks round the ends of a loop.
    wraps: bool,
}

impl Keys<'_> {
    fn are_plain(&self, can_jump: bool) -> bool {
        let last = self.keys.len().saturating_sub(2);
        let is_alike = |(index, pair): (usize, &[foreign::Key])| match pair[0].way_to(&pair[1]) {
            Kind::Linear => pair[1].easing.is_none(),
            Kind::Smooth => {
                // Punchy's spline does not wrap.
                !(pair.iter().any(foreign::Key::is_jump)
                    || (self.wraps && (index == 0 || index == last)))
            }
            Kind::Bezier | Kind::Step => false,
        };
        self.keys.windows(2).enumerate().all(is_alike)
            && (can_jump || !self.keys.iter().any(foreign::Key::is_jump))
    }

    fn plain(&self) -> Track {
        let plain = |own: &foreign::Key| {
            let mut key = Key::new(own.time, own.leaving.clone())
                .with_sides(own.arriving.clone(), own.leaving.clone());
            key.blend = (own.kind == Kind::Smooth)
                .then_some(Blend { mode: Mode::CatmullRom, easing: None });
            key
        };
        self.keys.iter().map(plain).collect()
    }

    /// The slopes of the spline from one key to the next, for the whole of that stretch.
    fn spline(&self, index: usize) -> [Vec3; 2] {
        let (from, to, count) = (&self.keys[index], &self.keys[index + 1], self.keys.len());
        let (start, end) = (from.values()[1], to.values()[0]);
        let before =
            index.checked_sub(1).or(self.wraps.then(|| count - 2)).filter(|_| !from.is_jump());
        let after = Some(index + 2)
            .filter(|&it| it < count)
            .or(self.wraps.then_some(1))
            .filter(|_| !to.is_jump());
        let before = before.map_or(start, |it| self.keys[it].values()[1]);
        let after = after.map_or(end, |it| self.keys[it].values()[0]);
        [(end - before) / 2.0, (after - start) / 2.0]
    }

    /// For each axis, the handle that leaves a key and the one that arrives at the next.
    fn arms(&self, index: usize) -> [[Vec2; 2]; 3] {
        let (from, to) = (&self.keys[index], &self.keys[index + 1]);
        let (way, duration) = (from.way_to(to), to.time.seconds() - from.time.seconds());
        let slopes = if way == Kind::Smooth {
            self.spline(index)
        } else {
            [to.values()[0] - from.values()[1]; 2]
        };
        [0, 1, 2].map(|axis| match way {
            Kind::Bezier => [
                from.handles[axis][1] / vec2(duration, 1.0),
                to.handles[axis][0] / vec2(-duration, 1.0),
            ],
            _ => [vec2(THIRD, slopes[0][axis] / 3.0), vec2(THIRD, -slopes[1][axis] / 3.0)],
        })
    }

    fn shaped(&self) -> Track {
        let (mut track, flat) = (Track::default(), [[vec2(THIRD, 0.0); 2]; 3]);
        for (index, own) in self.keys.iter().enumerate() {
            let (before, next) = (index.checked_sub(1), self.keys.get(index + 1));
            let ways = [before.map(|it| self.keys[it].way_to(own)), next.map(|it| own.way_to(it))];
            let is_curved = ways.iter().any(|way| matches!(way, Some(Kind::Smooth | Kind::Bezier)));
            let handles = |arriving: [[Vec2; 2]; 3], leaving: [[Vec2; 2]; 3]| {
                let arms = [0, 1, 2].map(|axis| [arriving[axis][1], leaving[axis][0]]);
                Handles::new(HandleKind::Free, arms).filter(|_| is_curved)
            };
            let arriving = before.map_or(flat, |it| self.arms(it));
            let leaving = next.map_or(flat, |_| self.arms(index));
            let ease = match ways[1] {
                Some(Kind::Step) => Some(Ease::Hold),
                Some(Kind::Linear) => next.and_then(|next| next.easing),
                _ => None,
            };
            let key = |time, value: &Vector| Key::new(time, value.clone());
            let after_jump = Time::rounded(own.time.as_f64() + JUMP)
                .filter(|&time| own.is_jump() && next.is_none_or(|it| it.time > time));
            if after_jump.is_some() {
                track.insert(key(own.time, &own.arriving).with_handles(handles(arriving, flat)));
            }
            let handles = handles(if after_jump.is_some() { flat } else { arriving }, leaving);
            track.insert(
                key(after_jump.unwrap_or(own.time), &own.leaving)
                    .with_handles(handles)
                    .with_ease(ease),
            );
        }
        track
    }
}

pub(super) fn has_bulge(keys: &[foreign::Key]) -> bool {
    let bulges = |(index, pair): (usize, &[foreign::Key])| {
        pair[0].way_to(&pair[1]) == Kind::Smooth
            && pair[0].leaving == pair[1].arriving
            && Keys { keys, wraps: false }.spline(index) != [Vec3::ZERO; 2]
    };
    keys.windows(2).enumerate().any(bulges)
}

/// Whether legacy rotation would take the short way round between two keys.
pub(super) fn has_long_way(keys: &[foreign::Key]) -> bool {
    keys.windows(2)
        .filter(|pair| pair[0].kind != Kind::Step)
        .any(|pair| is_long(pair[1].values()[0] - pair[0].values()[1]))
}

fn is_long(step: Vec3) -> bool {
    step.map(crate::clip::short_way) != step
}

/// Makes a legacy bone turn as its numbers say, by keys on the way.
pub(super) fn keep_long_ways(
    clip: &mut Clip,
    bone: Bone,
    (version, progress): (Version, &Progress),
) -> Result<(), BakeError> {
    let id = bone.track(Channel::Rotation);
    let steps = |track: &Track| {
        let value = |key: &Key| (key.time(), key.value().evaluate(key.time().seconds()));
        track.keys().map(value).zip(track.keys().skip(1).map(value)).collect::<Vec<_>>()
    };
    if !steps(clip.track(id)).iter().any(|((_, from), (_, to))| is_long(*to - *from)) {
        return Ok(());
    }
    // V2 reads the same numbers with no short way.
    let mut literal = clip.clone();
    literal.change_effects(|effects| effects.push(token::V2.to_owned()));
    let [baked, ..] = bake_source(&literal, bone, &crate::bake::ALL_TIMES, version, progress)?;
    let mut track = baked.unwrap_or_else(|| clip.track(id).clone());
    let is_straight = |time| track.get(time).is_some_and(|key| key.blend.is_none());
    let long: Vec<_> = steps(&track)
        .into_iter()
        .filter(|((start, from), (end, to))| {
            is_long(*to - *from) && is_straight(*start) && is_straight(*end)
        })
        .collect();
    for ((start, from), (end, to)) in long {
        let parts = ((to - from).abs().max_element() / LONGEST_LEGACY_STEP).ceil().min(100.0) as u8;
        for part in 1..parts {
            let time = Time::rounded(
                start.as_f64()
                    + (end.as_f64() - start.as_f64()) * f64::from(part) / f64::from(parts),
            );
            let share = time.map_or(0.0, |it| {
                (it.seconds() - start.seconds()) / (end.seconds() - start.seconds())
            });
            if let Some((time, value)) =
                time.filter(|&it| start < it && it < end).zip(Vector::rounded(from.lerp(to, share)))
            {
                track.insert(Key::new(time, value).marked_added(true));
            }
        }
    }
    *clip.track_mut(id) = track;
    Ok(())
}
