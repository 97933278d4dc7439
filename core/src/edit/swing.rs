//! From a drawn stroke to the poses of a swing.

use std::f32::consts::PI;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, vec2};

use super::{EditError, Edited, Retime, Selection, Stroke, Transaction};
use crate::Time;
use crate::clip::{Clip, ClipId, Key, Lane, LoopMode, Mode, Moment};
use crate::look::Library;
use crate::playback::{Staging, Take};
use crate::rig::HandSolver;
use crate::skeleton::{Side, TrackId};

/// A mouse is slower than a sword, so a swing takes this share of the stroke's time.
const PACE: f64 = 0.4;
/// In real seconds.
const WIND_UP: f64 = 0.17;
const SETTLE: f64 = 0.1;
const RECOVERY: f64 = 0.34;
const LONGEST: f64 = 4.0;

type Values = Vec<(TrackId, Vec3)>;

/// A stroke, and the hand that is to follow it.
#[derive(Clone, Debug)]
pub struct Swing {
    pub stroke: Stroke,
    pub side: Side,
    pub staging: Arc<Staging>,
    pub library: Arc<Library>,
    /// The shape of the player's screen.
    pub aspect: f32,
    /// Its poses lie on frames.
    pub frames_per_second: f64,
}

/// The line of sight through a place of a stroke.
fn sight(place: Vec2) -> Vec3 {
    place.extend(-1.0).normalize()
}

fn place_of(point: Vec3) -> Vec2 {
    point.truncate() / (-point.z).max(0.05)
}

impl Swing {
    /// For the hand at a time, as it is there but for these values.
    fn solver(&self, clip: &Clip, time: Time, values: &[(TrackId, Vec3)]) -> Edited<HandSolver> {
        let mut frame =
            Take::new(clip, &self.staging).settled().frame_with_all_keys(Moment::at(time));
        values.iter().for_each(|&(track, value)| frame.pose_mut()[track] = value);
        self.library.solver(&frame, self.side, self.aspect).ok_or(EditError::NoHand)
    }

    fn after(&self, time: Time, frames: usize) -> Edited<Time> {
        let frame = (time.as_f64() * self.frames_per_second).round() + frames as f64;
        Retime::frame_time(frame, self.frames_per_second).ok_or(EditError::NotFinite)
    }

    /// Poses the hand for a place of the stroke, `share` of the way along it.
    fn follow(&self, solver: &mut HandSolver, place: Vec2, heading: Vec2, share: f32) {
        // The arm is drawn back for the wind-up, and stretched for the hit.
        let depth = 0.85 + 0.3 * (PI * share.powf(0.8)).sin() + 0.1 * share;
        let Some(tip) = solver.tip() else {
            return solver.move_fist(solver.within_reach(place.extend(-1.0) * depth));
        };
        // The fist makes a smaller stroke, lower down. It leads at first, and the tip overtakes it.
        let fist = vec2(0.22 * self.side.sign(), -0.4)
            + place * vec2(0.55, 0.42)
            + heading * (0.16 - 0.26 * share);
        // Seen from the eye, the item should neither hide behind the fist nor fall short of the stroke.
        let size = tip.distance(solver.fist()) * -sight(fist).z / depth;
        let [least, most] = [0.62, 0.85].map(|share| (share * size).min(0.8).asin());
        let apart = sight(place).angle_between(sight(fist)).clamp(least, most);
        let axis = sight(place).cross(sight(fist)).normalize_or(Vec3::NEG_X);
        let fist = Quat::from_axis_angle(axis, apart) * sight(place) * depth / -sight(fist).z;
        solver.move_fist(solver.within_reach(fist));
        solver.point_at_line(Vec3::ZERO, sight(place), 1.0);
        solver.roll(solver.roll_to_face(heading.extend(0.0)));
        solver.point_at_line(Vec3::ZERO, sight(place), 1.0);
    }
}

impl Transaction<'_> {
    /// Replaces a hand's motion from a time on by a wind-up, the stroke, and a recovery to rest. A
    /// clip that plays once then ends there, unless it has more to play.
    pub fn draw_swing(&mut self, id: ClipId, swing: &Swing, start: Time) -> Edited {
        let (clip, stroke) = (self.clip(id)?.clone(), &swing.stroke);
        let rate =
            Take::new(&clip, &swing.staging).timing().rate_at(start) * swing.frames_per_second;
        let frames = |seconds: f64| ((seconds.min(LONGEST) * rate).round() as usize).max(1);
        let count = frames(f64::from(stroke.seconds()) * PACE).max(stroke.least_frames());
        let first = swing.after(start, frames(WIND_UP))?;

        let mut targets = Vec::new();
        for frame in stroke.key_frames(count) {
            let share = frame as f32 / count as f32;
            targets.push((swing.after(first, frame)?, stroke.at(share), share));
        }
        let settled = swing.after(first, count + frames(SETTLE))?;
        targets.push((
            settled,
            stroke.at(1.0) + 0.06 * stroke.heading(1.0) + vec2(0.0, -0.04),
            1.0,
        ));

        let mut poses = vec![(start, swing.solver(&clip, start, &[])?.values())];
        for (time, place, share) in targets {
            let mut solver = swing.solver(&clip, time, &poses[poses.len() - 1].1)?;
            swing.follow(&mut solver, place, stroke.heading(share), share);
            poses.push((time, solver.values()));
        }
        // Most of the way back is made early, with the hand low, so that it comes to rest gently.
        let halfway = swing.after(settled, frames(RECOVERY / 2.0))?;
        let end = swing.after(halfway, frames(RECOVERY / 2.0))?;
        let nearly = Vec::from_iter(
            poses[poses.len() - 1].1.iter().map(|&(track, value)| (track, 0.2 * value)),
        );
        let mut solver = swing.solver(&clip, halfway, &nearly)?;
        solver.move_fist(solver.within_reach(solver.fist() - Vec3::Y * 0.08));
        poses.push((halfway, solver.values()));
        poses.push((end, poses[0].1.iter().map(|&(track, _)| (track, Vec3::ZERO)).collect()));

        let old =
            Selection::within(&clip, swing.side.hand_tracks(), [], &(Excluded(start), Unbounded));
        self.replace_poses(id, &old, &poses)?;
        for (frame, name) in [(0, "Wind-up"), (stroke.hit(count), "Hit"), (count, "Follow-through")]
        {
            self.name_pose(id, swing.after(first, frame)?, name)?;
        }
        self.end_no_sooner_than(id, end)
    }

    /// Makes the tip take a stroke between two times. The poses there, and the rest, stay.
    pub fn redraw_swing(&mut self, id: ClipId, swing: &Swing, [start, end]: [Time; 2]) -> Edited {
        let (clip, stroke) = (self.clip(id)?.clone(), &swing.stroke);
        let duration = end.as_f64() - start.as_f64();
        let count = ((duration * swing.frames_per_second).round() as usize).clamp(2, 400);
        let point_at = |time: Time| {
            let solver = swing.solver(&clip, time, &[])?;
            Edited::Ok(solver.tip().unwrap_or(solver.fist()))
        };
        let mut poses = Vec::new();
        for frame in stroke.key_frames(count) {
            let share = frame as f32 / count as f32;
            let time = Time::rounded(start.as_f64() + duration * f64::from(share))
                .ok_or(EditError::NotFinite)?;
            let time = if frame == count {
                end
            } else if frame == 0 {
                start
            } else {
                time
            };
            let mut solver = swing.solver(&clip, time, &[])?;
            if 0 < frame && frame < count {
                let (place, old) = (stroke.at(share), place_of(point_at(time)?));
                let [earlier, later] = [-0.01, 0.01]
                    .map(|it| point_at(Time::new(time.seconds() + it).unwrap_or(time)));
                let edge = solver.roll_to_face((place_of(later?) - place_of(earlier?)).extend(0.0));
                let way = (place - old) * if solver.tip().is_some() { 0.5 } else { 1.0 };
                solver.move_fist(
                    solver.within_reach(solver.fist() - way.extend(0.0) * solver.fist().z),
                );
                solver.point_at_line(Vec3::ZERO, sight(place), 1.0);
                // An edge that was leading goes on leading.
                if edge.abs() < 45.0 {
                    solver.roll(
                        solver.roll_to_face(stroke.heading(share).extend(0.0)).clamp(-90.0, 90.0)
                            - edge,
                    );
                    solver.point_at_line(Vec3::ZERO, sight(place), 1.0);
                }
            }
            poses.push((time, solver.values()));
        }
        let old = Selection::within(
            &clip,
            swing.side.hand_tracks(),
            [],
            &(Excluded(start), Excluded(end)),
        );
        self.replace_poses(id, &old, &poses)?;
        let hit =
            old.keys.iter().map(|at| at.time).find(|&time| clip.pose_name(time) == Some("Hit"));
        let nearest = poses
            .iter()
            .zip(stroke.key_frames(count))
            .find(|(_, frame)| *frame == stroke.hit(count));
        hit.and(nearest).map_or(Ok(()), |((time, _), _)| self.name_pose(id, *time, "Hit"))
    }

    fn replace_poses(&mut self, id: ClipId, old: &Selection, poses: &[(Time, Values)]) -> Edited {
        self.delete(id, old)?;
        self.side_effects.replaced_keys += old.len();
        let mut keyed = Selection::default();
        for (time, values) in poses {
            keyed.add(self.key_pose(id, *time, values)?);
        }
        self.set_mode(id, &keyed.keys, Mode::CatmullRom)
    }

    fn end_no_sooner_than(&mut self, id: ClipId, end: Time) -> Edited {
        let clip = self.clip(id)?;
        let keys = clip
            .track_ids()
            .filter_map(|track| clip.track(track).keys().next_back())
            .map(Key::time);
        let markers =
            Lane::BOTH.into_iter().flat_map(|lane| clip.markers(lane)).map(|marker| marker.time);
        let last = keys
            .chain(markers)
            .max()
            .filter(|_| clip.loop_mode() == LoopMode::Once && clip.layers().is_empty());
        self.set_length(id, last.unwrap_or(Time::LATEST).min(clip.length()).max(end))
    }
}
