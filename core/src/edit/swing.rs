//! From a drawn stroke to the poses of a swing.

use std::collections::BTreeSet;
use std::f32::consts::PI;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, vec2};

use super::{EditError, Edited, Retime, Selection, Stroke, Transaction};
use crate::Time;
use crate::clip::{Clip, ClipId, Effect, Key, Lane, Layer, LoopMode, Mode, Moment, Spin};
use crate::look::Library;
use crate::playback::{Staging, Take};
use crate::rig::{HandSolver, Respelling};
use crate::skeleton::{Channel, Side, TrackId};

/// A mouse is slower than a sword, so a swing takes this share of the stroke's time.
const PACE: f64 = 0.4;
/// In real seconds.
const WIND_UP: f64 = 0.17;
const SETTLE: f64 = 0.1;
const RECOVERY: f64 = 0.34;
const LONGEST: f64 = 4.0;
/// On the stroke itself.
const MOST_POSES: usize = 24;

type Poses = Vec<(Time, Vec<(TrackId, Vec3)>)>;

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

/// Brings the tip to a place. The fist makes up for an item that is too short.
fn point_at(solver: &mut HandSolver, place: Vec2) {
    for _ in 0..3 {
        solver.point_at_line(Vec3::ZERO, sight(place), 1.0);
        match solver.tip().map(|tip| tip.reject_from_normalized(sight(place))) {
            Some(miss) if miss.length() > 0.004 => {
                solver.move_fist(solver.within_reach(solver.fist() - 1.2 * miss))
            }
            _ => return,
        }
    }
}

/// Poses a hand for a place of a stroke, `share` of the way along it.
fn follow(solver: &mut HandSolver, side: Side, (place, heading): (Vec2, Vec2), share: f32) {
    // The arm is drawn back for the wind-up, and stretched for the hit.
    let depth = 0.85 + 0.3 * (PI * share.powf(0.8)).sin() + 0.1 * share;
    let Some(tip) = solver.tip() else {
        return solver.move_fist(solver.within_reach(place.extend(-1.0) * depth));
    };
    // The fist makes a smaller stroke, lower down. It leads at first, and the tip overtakes it.
    let fist = sight(
        vec2(0.22 * side.sign(), -0.4) + place * vec2(0.55, 0.42) + heading * (0.16 - 0.26 * share),
    );
    let distance = depth / -fist.z;
    // Seen from the eye, the item should neither hide behind the fist nor fall short of the stroke.
    let [least, most] =
        [0.62, 0.85].map(|share| (share * tip.distance(solver.fist()) / distance).min(0.8).asin());
    let apart = sight(place).angle_between(fist).clamp(least, most);
    let axis = sight(place).cross(fist).normalize_or(Vec3::NEG_X);
    solver.move_fist(
        solver.within_reach(Quat::from_axis_angle(axis, apart) * sight(place) * distance),
    );
    point_at(solver, place);
    solver.lead_with_edge(heading.extend(0.0));
    point_at(solver, place);
}

impl Swing {
    /// For the hand at a time, as it is there but for these values.
    fn solver(&self, clip: &Clip, time: Time, values: &[(TrackId, Vec3)]) -> Edited<HandSolver> {
        let mut frame =
            Take::new(clip, &self.staging).settled().frame_with_all_keys(Moment::at(time));
        values.iter().for_each(|&(track, value)| frame.pose_mut()[track] = value);
        self.library.solver(&frame, self.side, self.aspect).ok_or(EditError::NoHand)
    }

    /// Where the tip is seen, or else the fist.
    fn place_at(&self, clip: &Clip, time: Time) -> Edited<Vec2> {
        let solver = self.solver(clip, time, &[])?;
        let point = solver.tip().unwrap_or(solver.fist());
        Ok(point.truncate() / (-point.z).max(0.05))
    }

    fn after(&self, time: Time, frames: usize) -> Edited<Time> {
        let frame = (time.as_f64() * self.frames_per_second).round() + frames as f64;
        Retime::frame_time(frame, self.frames_per_second).ok_or(EditError::NotFinite)
    }

    /// What takes the turns out of angles that a looping stroke has wound up.
    fn unwinding(
        &self,
        clip: &Clip,
        track: TrackId,
        time: Time,
        angles: Vec3,
    ) -> Option<Respelling> {
        let turns = self.staging.rig.turns(track.bone, clip.convention_at(time));
        turns.towards(angles, Vec3::ZERO).filter(|_| track.channel == Channel::Rotation)
    }

    /// From the pose at `start`, through the stroke at these times and shares, to rest by way of two more times.
    fn poses(
        &self,
        clip: &Clip,
        start: Time,
        on_stroke: &[(Time, f32)],
        [settled, halfway, end]: [Time; 3],
    ) -> Edited<Poses> {
        let stroke = &self.stroke;
        let drifted = stroke.at(1.0) + 0.04 * stroke.heading(1.0) + vec2(0.0, -0.03);
        let targets = on_stroke.iter().map(|&(time, share)| (time, share, stroke.at(share)));
        let mut last = self.solver(clip, start, &[])?.values();
        let mut poses = vec![(start, last.clone())];
        for (time, share, place) in targets.chain([(settled, 1.0, drifted)]) {
            let mut solver = self.solver(clip, time, &last)?;
            follow(&mut solver, self.side, (place, stroke.heading(share)), share);
            last = solver.values();
            poses.push((time, last.clone()));
        }
        // Most of the way back is made early, with the hand low, so that it comes to rest gently.
        let scaled = |share: f32| {
            let unwound = |track, value| {
                self.unwinding(clip, track, settled, value).map_or(value, |it| it.of(value))
            };
            Vec::from_iter(
                last.iter().map(|&(track, value)| (track, share * unwound(track, value) + 0.0)),
            )
        };
        let mut solver = self.solver(clip, halfway, &scaled(0.2))?;
        solver.move_fist(solver.within_reach(solver.fist() - Vec3::Y * 0.08));
        poses.extend([(halfway, solver.values()), (end, scaled(0.0))]);
        Ok(poses)
    }

    /// The pose at a time, with its tip brought onto the stroke.
    fn bent(&self, clip: &Clip, time: Time, share: f32) -> Edited<Vec<(TrackId, Vec3)>> {
        let (mut solver, place) = (self.solver(clip, time, &[])?, self.stroke.at(share));
        if share > 0.0 && share < 1.0 {
            let seen =
                |later: f32| self.place_at(clip, Time::new(time.seconds() + later).unwrap_or(time));
            let edge = solver.roll_to_face((seen(0.01)? - seen(-0.01)?).extend(0.0));
            let way = (place - seen(0.0)?) * if solver.tip().is_some() { 0.5 } else { 1.0 };
            solver
                .move_fist(solver.within_reach(solver.fist() - way.extend(0.0) * solver.fist().z));
            point_at(&mut solver, place);
            // An edge that was leading goes on leading.
            if edge.abs() < 45.0 {
                let turn = solver.roll_to_face(self.stroke.heading(share).extend(0.0));
                solver.turn_edge(turn.clamp(-90.0, 90.0) - edge);
                point_at(&mut solver, place);
            }
        }
        Ok(solver.values())
    }
}

impl Transaction<'_> {
    /// Replaces a hand's motion from a time on by a wind-up, the stroke, and a recovery to rest. A
    /// clip that plays once then ends there, unless it has more to show.
    pub fn draw_swing(&mut self, id: ClipId, swing: &Swing, start: Time) -> Edited {
        // A direct turn belongs to the keys that are being replaced.
        let is_old = |it: &Layer| {
            it.bone.side() == Some(swing.side)
                && it.spin().is_some_and(|spin| spin.turns == 0)
                && it.range.is_some_and(|[from, _]| from >= start.seconds())
        };
        self.change_tools(id, |tools| tools.layers.retain(|layer| !is_old(layer)))?;
        let (clip, stroke) = (self.clip(id)?.clone(), &swing.stroke);
        let rate =
            Take::new(&clip, &swing.staging).timing().rate_at(start) * swing.frames_per_second;
        let frames = |seconds: f64| ((seconds.min(LONGEST) * rate).round() as usize).max(1);
        let count = frames(f64::from(stroke.seconds()) * PACE).max(stroke.least_frames());
        let times = (0..=count).map(|frame| swing.after(start, frames(WIND_UP) + frame));
        let times: Vec<_> = times.collect::<Edited<_>>()?;
        let settled = swing.after(times[count], frames(SETTLE))?;
        let halfway = swing.after(settled, frames(RECOVERY / 2.0))?;
        let end = swing.after(halfway, frames(RECOVERY / 2.0))?;

        let old =
            Selection::within(&clip, swing.side.hand_tracks(), [], &(Excluded(start), Unbounded));
        self.fit_stroke(id, swing, (&old, &times, Some(stroke.hit(count))), |on_stroke| {
            swing.poses(&clip, start, on_stroke, [settled, halfway, end])
        })?;
        for (frame, name) in [(0, "Wind-up"), (stroke.hit(count), Clip::HIT), (count, "Finish")] {
            self.name_pose(id, times[frame], name)?;
        }
        self.end_no_sooner_than(id, &swing.staging, end)?;
        for track in swing.side.hand_tracks() {
            let clip = self.clip(id)?;
            if swing
                .unwinding(clip, track, settled, clip.sample_source(track, settled, self.version()))
                .is_some()
            {
                let direct = Layer::new(
                    track.bone,
                    Effect::Spin(Spin { axis: Vec3::X, point: Vec3::ZERO, turns: 0 }),
                );
                self.add_layer(
                    id,
                    Layer {
                        range: Some([times[count], end].map(Time::seconds)),
                        fade: [0.0; 2],
                        ..direct
                    },
                )?;
            }
        }
        Ok(())
    }

    /// Makes the tip take a stroke between two times. The poses there, and the rest, stay.
    pub fn redraw_swing(&mut self, id: ClipId, swing: &Swing, [start, end]: [Time; 2]) -> Edited {
        let (clip, duration) = (self.clip(id)?.clone(), end.as_f64() - start.as_f64());
        // A short part gets poses between its frames too, or it could have no shape.
        let frames = ((duration * swing.frames_per_second).round() as usize).clamp(1, 400);
        let count = frames * 4_usize.div_ceil(frames);
        let inside = (1..count).map(|step| {
            Retime::frame_time(start.as_f64() + duration * step as f64 / count as f64, 1.0)
                .ok_or(EditError::NotFinite)
        });
        let times: Vec<_> =
            [Ok(start)].into_iter().chain(inside).chain([Ok(end)]).collect::<Edited<_>>()?;

        let old = Selection::within(
            &clip,
            swing.side.hand_tracks(),
            [],
            &(Excluded(start), Excluded(end)),
        );
        self.fit_stroke(id, swing, (&old, &times, None), |on_stroke| {
            on_stroke
                .iter()
                .map(|&(time, share)| Ok((time, swing.bent(&clip, time, share)?)))
                .collect()
        })?;
        if old.keys.iter().any(|at| clip.pose_name(at.time) == Some(Clip::HIT)) {
            let (clip, hit) = (self.clip(id)?, swing.stroke.hit(count));
            let nearest = (1..count)
                .filter(|&step| clip.has_pose(times[step]))
                .min_by_key(|step| step.abs_diff(hit));
            self.name_pose(id, times[nearest.unwrap_or(hit)], Clip::HIT)?;
        }
        Ok(())
    }

    /// Replaces some keys by as few poses as keep the tip on the stroke, which takes these even steps
    /// of time. One of them may have to be the hit. `poses` is given the times and shares that are to have one.
    fn fit_stroke(
        &mut self,
        id: ClipId,
        swing: &Swing,
        (old, times, hit): (&Selection, &[Time], Option<usize>),
        poses: impl Fn(&[(Time, f32)]) -> Edited<Poses>,
    ) -> Edited {
        self.delete(id, old)?;
        self.side_effects.replaced_keys += old.len();
        let count = times.len() - 1;
        let at = |step: usize| (times[step], step as f32 / count as f32);
        // The game's spline takes no account of time, so it does best with poses that are evenly spaced.
        // With a pose on every frame, there would be no room to change the timing.
        for parts in (count / 8).clamp(2, MOST_POSES)..=(count - 1).clamp(3, MOST_POSES) {
            let mut steps =
                Vec::from_iter((0..=parts).map(|part| (part * count + parts / 2) / parts));
            if let Some(hit) = hit
                && let Some(nearest) =
                    steps[1..parts].iter_mut().min_by_key(|step| step.abs_diff(hit))
            {
                *nearest = hit;
            }
            let inside = (Excluded(times[0]), Excluded(times[count]));
            self.delete(
                id,
                &Selection::within(self.clip(id)?, swing.side.hand_tracks(), [], &inside),
            )?;
            self.key_smoothly(id, &poses(&Vec::from_iter(steps.into_iter().map(at)))?)?;

            let mut played = self.clip(id)?.clone();
            [swing.side.arm(), swing.side.grip()]
                .into_iter()
                .for_each(|bone| played.play_source(bone, self.version()));
            let is_close = |(time, share)| {
                swing
                    .place_at(&played, time)
                    .is_ok_and(|place| swing.stroke.miss(place, share) <= 1.0)
            };
            if (1..count).map(at).all(is_close) {
                break;
            }
        }
        Ok(())
    }

    /// A channel that has no keys and stays at rest gets none.
    fn key_smoothly(&mut self, id: ClipId, poses: &Poses) -> Edited {
        let clip = self.clip(id)?;
        let values = poses.iter().flat_map(|(_, values)| values);
        let used =
            values.filter(|(track, value)| *value != Vec3::ZERO || !clip.track(*track).is_empty());
        let used = BTreeSet::from_iter(used.map(|(track, _)| *track));
        let mut keyed = Selection::default();
        for (time, values) in poses {
            let values =
                Vec::from_iter(values.iter().copied().filter(|(track, _)| used.contains(track)));
            keyed.add(self.key_pose(id, *time, &values)?);
        }
        self.set_mode(id, &keyed.keys, Mode::CatmullRom)
    }

    fn end_no_sooner_than(&mut self, id: ClipId, staging: &Staging, end: Time) -> Edited {
        let (clip, take) = self.clip(id).map(|clip| (clip, Take::new(clip, staging)))?;
        let keys = clip.track_ids().filter_map(|track| {
            clip.track(track)
                .keys()
                .next_back()
                .map(Key::time)
                .filter(|&time| take.shows(track.bone, time))
        });
        let markers =
            Lane::BOTH.into_iter().flat_map(|lane| clip.markers(lane)).map(|marker| marker.time);
        let can_shrink = clip.loop_mode() == LoopMode::Once && clip.layers().is_empty();
        let last = keys.chain(markers).max().filter(|_| can_shrink);
        self.set_length(id, last.unwrap_or(Time::LATEST).min(clip.length()).max(end))
    }
}
