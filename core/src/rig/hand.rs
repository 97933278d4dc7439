//! The Hand tool's solver: from where the fist is and where the item points, to the keys of an arm
//! and its grip. `docs/posing.md` gives its rules.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::arcs::{angle, angle_about, arc, orientation, short_turn, towards};
use super::reach::Reach;
use super::{Limb, Rig, Tuning};
use crate::clip::{Convention, Pose};
use crate::skeleton::{Channel, Side, TrackId};

/// The arm points away from a point this many blocks behind its fist at rest.
const SHOULDER_DISTANCE: f32 = 1.25;
/// How far it leans from there to spare the grip, in degrees.
const MOST_LEAN: f32 = 25.0;
/// How far it twists about its own length. At a right angle, legacy angles would lock.
const MOST_TWIST: f32 = 150.0;
const MOST_LEGACY_TWIST: f32 = 60.0;
/// A move is followed in steps of about this many blocks or radians, which keeps the twist unbroken.
const STEP: f32 = 0.05;
/// A tilted item passes the eye by at least this many blocks.
const CLEARANCE: f32 = 0.35;
/// A flat that is within this many degrees of facing the player counts as shown.
const SAME_FLAT: f32 = 3.0;

/// One hand that is being posed. It starts as it is, and each move goes on from the last.
#[derive(Clone, Debug)]
pub struct HandSolver {
    rig: Rig,
    side: Side,
    tunings: [Tuning; 2],
    start: Pose,
    reach: Reach,
    /// The arm's rotation at rest, and the point that it points away from.
    rest: Quat,
    shoulder: Vec3,
    item: Option<Item>,
    fist: Vec3,
    /// The rotation in which the arm would hold the item as it is wanted, with the grip at rest.
    rigid: Quat,
    /// How the user has swung the arm from the direction that it would take by itself.
    swing: Quat,
    /// How far the cut end may show. A pose that shows it is mended gradually.
    excess: f32,
    /// About the arm's length, before the limit; and what `rigid` last asked for.
    twist: f32,
    rigid_twist: f32,
    most_twist: f32,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    /// In the space of [`Limb::item`]: the tip, and any direction across the item's length.
    tip: Vec3,
    across: Vec3,
    /// From the fist to the tip, in the axes of `rigid`.
    direction: Vec3,
    /// The grip does not turn about the fist, so it has to aim beside the direction. This is where
    /// it aimed at the start.
    aim: Vec3,
}

fn wrapped(radians: f32) -> f32 {
    radians - (radians / TAU).round() * TAU
}

impl Limb<'_> {
    /// `tip` is that of the held item. There is none for a hand that is scaled to nothing.
    pub fn solver(&self, tip: Option<Vec3>, aspect: f32) -> Option<HandSolver> {
        let (mut at_rest, mut straight) = (self.pose.clone(), self.pose.clone());
        at_rest.reset(self.side.arm());
        let [.., rotation, position] = self.side.hand_tracks();
        straight[rotation] = Vec3::ZERO;
        straight[position] = self.handle(self.side.grip())?.position_turned_to(Vec3::ZERO);
        let [at_rest, straight] = [&at_rest, &straight].map(|pose| Limb { pose, ..*self });
        let (arm, rest) = (orientation(self.arm()), orientation(at_rest.arm()));
        let mut rigid = arm;
        let item = tip.and_then(|tip| {
            let direction = arm.inverse() * straight.direction_to(tip)?;
            let holding = Some(self.rigid_arm()).filter(|it| it.is_finite())?;
            let aim = holding * direction;
            rigid = arc(aim, self.direction_to(tip)?) * holding;
            let across = (tip - self.fist_in_item()).any_orthogonal_vector();
            Some(Item { tip, across, direction, aim: rigid.inverse() * aim })
        });
        let (fist, reach) = (self.fist(), Reach::of(self, aspect));
        let is_v2 = self.pose.convention() == Convention::V2;
        let mut solver = HandSolver {
            rig: self.rig,
            side: self.side,
            tunings: [self.item_tuning, self.arm_tuning],
            start: self.pose.clone(),
            reach,
            rest,
            shoulder: at_rest.fist() - rest * Vec3::Y * SHOULDER_DISTANCE,
            item,
            fist,
            rigid,
            swing: Quat::IDENTITY,
            excess: reach.excess(fist, arm * Vec3::Y),
            twist: 0.0,
            rigid_twist: 0.0,
            most_twist: if is_v2 { MOST_TWIST } else { MOST_LEGACY_TWIST }.to_radians(),
        };
        solver.take_up(arm);
        (solver.arm().is_finite() && fist.is_finite()).then_some(solver)
    }

    fn direction_to(&self, tip: Vec3) -> Option<Vec3> {
        (self.item().transform_point3(tip) - self.fist()).try_normalize()
    }

    /// The rotation that would turn the item as it is turned now, if the grip were at rest.
    fn rigid_arm(&self) -> Quat {
        let hand = self.hand();
        orientation(hand * self.grip_matrix())
            * orientation(hand).inverse()
            * orientation(self.arm())
    }
}

impl HandSolver {
    /// Notes how an arm differs from what the solver would make of it, so that this stays.
    fn take_up(&mut self, arm: Quat) {
        self.swing = arc(self.own_direction(), arm * Vec3::Y);
        (self.twist, self.rigid_twist) = (self.twist_of(arm), self.twist_of(self.rigid));
        let beyond = wrapped(self.rigid_twist - self.twist);
        let is_at_limit = (self.twist.abs() - self.most_twist).abs() < 0.01;
        self.most_twist = self.most_twist.max(self.twist.abs());
        if is_at_limit && beyond * self.twist > 0.0 {
            self.twist += beyond;
        }
    }

    fn limb<'a>(&self, pose: &'a Pose) -> Limb<'a> {
        self.rig.limb(self.side, pose).tuned(self.tunings[0], self.tunings[1])
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn fist(&self) -> Vec3 {
        self.fist
    }

    /// The tip of the item, if there is one.
    pub fn tip(&self) -> Option<Vec3> {
        Some(self.limb(&self.pose()).item().transform_point3(self.item?.tip))
    }

    /// From the fist to the tip. An empty hand points along its arm.
    pub fn direction(&self) -> Vec3 {
        self.item.map_or_else(|| self.arm_direction(), |item| self.rigid * item.direction)
    }

    /// From the shoulder to the fist.
    pub fn arm_direction(&self) -> Vec3 {
        self.reach.limited(self.fist, self.swing * self.own_direction(), self.excess)
    }

    /// A point, or else the farthest one on the way to it from the eye, that the fist can take
    /// without the cut end showing.
    pub fn within_reach(&self, point: Vec3) -> Vec3 {
        // A fist that is too far already is not pulled in at a stroke.
        let allowed = self.reach.share_reached(self.limb(&self.start).fist());
        point * (self.reach.share_reached(point) / allowed).min(1.0)
    }

    /// The item keeps its direction.
    pub fn move_fist(&mut self, to: Vec3) {
        self.advance(to - self.fist, Vec3::ZERO);
    }

    /// Points the item along a direction, by the shortest turn.
    pub fn point(&mut self, direction: Vec3) {
        if let Some(direction) = direction.try_normalize() {
            self.advance(Vec3::ZERO, short_turn(arc(self.direction(), direction)));
        }
    }

    /// Brings the tip onto a line of sight, or as near as the item reaches. Of the two places on
    /// that line, `away` is 1 for the farther and -1 for the nearer.
    pub fn point_at_line(&mut self, origin: Vec3, sight: Vec3, away: f32) {
        let closest = origin + (self.fist - origin).project_onto_normalized(sight) - self.fist;
        // The tip's distance changes a little as the grip bends.
        for _ in 0..3 {
            let Some(tip) = self.tip() else { return };
            let along =
                (tip.distance_squared(self.fist) - closest.length_squared()).max(0.0).sqrt();
            self.point(closest + sight * along * away);
        }
    }

    /// Like [`Self::point_at_line`], and the item goes on showing the viewer the same face. The
    /// shortest turns of a few drags would add up to a roll, and leave it edge-on.
    pub fn drag_tip(&mut self, origin: Vec3, sight: Vec3, away: f32) {
        let Some(Item { across, .. }) = self.item else { return };
        let (view, start) = ((self.fist - origin).normalize_or(sight), self.direction());
        let before = self.roll_seen(across, view);
        self.point_at_line(origin, sight, away);
        // An item that is seen end-on shows no face, and would spin at the least move.
        let aslant = view.cross(start).length().min(view.cross(self.direction()).length());
        let share = ((aslant - 0.1) / 0.3).clamp(0.0, 1.0);
        // A roll bends the grip, which moves the tip a little, and the other way round.
        for _ in 0..2 {
            self.turn_edge(share * wrapped(self.roll_seen(across, view) - before).to_degrees());
            self.point_at_line(origin, sight, away);
        }
    }

    /// Tilts the item towards a viewer, or away if `degrees` is negative, and returns by how much. It
    /// stops short of pointing straight away, and of running into the eye.
    pub fn tilt(&mut self, origin: Vec3, degrees: f32) -> f32 {
        let (view, direction) = (self.fist - origin, self.direction());
        let Some(axis) = view.cross(direction).try_normalize() else { return 0.0 };
        let (now, most) =
            (angle(view, direction), PI - (CLEARANCE / view.length()).min(1.0).asin());
        let turn = (now + degrees.to_radians()).clamp(now.min(STEP), now.max(most)) - now;
        self.advance(Vec3::ZERO, axis * turn);
        turn.to_degrees()
    }

    /// The radians of roll that would make one of the item's own directions face along a view.
    fn roll_seen(&self, own: Vec3, view: Vec3) -> f32 {
        angle_about(self.direction(), self.limb(&self.pose()).item().transform_vector3(own), view)
    }

    /// A right-handed turn about [`Self::direction`], without its whole turns. The tip stays where it is.
    pub fn roll(&mut self, degrees: f32) {
        let (axis, before) = (self.direction(), self.arm());
        self.turn_edge(wrapped(degrees.to_radians()).to_degrees());
        if self.item.is_some() {
            // The arm goes along about the same line, as any other way would take the grip nearer or further.
            let about = angle_about(axis, before * Vec3::Y, self.arm_direction());
            let arms = (0..=100_u8)
                .map(|step| Quat::from_axis_angle(axis, about * f32::from(step) / 100.0) * before);
            let hidden = arms.take_while(|arm| {
                self.reach.excess(self.fist, *arm * Vec3::Y) <= self.excess + 1e-4
            });
            self.take_up(hidden.last().unwrap_or(before));
        }
    }

    /// Like [`Self::roll`], with the arm free to lean as it will.
    pub(crate) fn turn_edge(&mut self, degrees: f32) {
        self.advance(Vec3::ZERO, self.direction() * degrees.to_radians());
    }

    /// Rolls the item until its edge faces a direction, as nearly as it can.
    pub fn lead_with_edge(&mut self, heading: Vec3) {
        self.turn_edge(self.roll_to_face(heading));
    }

    /// The roll that brings the item's edge, which faces ahead at rest, to face a direction.
    pub(crate) fn roll_to_face(&self, heading: Vec3) -> f32 {
        self.item.map_or(0.0, |_| {
            angle_about(self.direction(), self.rigid * Vec3::Y, heading).to_degrees()
        })
    }

    /// Makes the shortest roll that shows the player a flat side of the item. If one shows already,
    /// it turns the item over. `normal` is that of the flat, in the space of [`Limb::item`].
    pub fn show_flat(&mut self, normal: Vec3) {
        let to_nearer = |it: &Self| wrapped(2.0 * it.roll_seen(normal, it.fist)).to_degrees() / 2.0;
        if to_nearer(self).abs() < SAME_FLAT {
            // By way of the grip at rest, as the wrist cannot go round the back.
            self.turn_edge(180_f32.copysign(self.roll_to_face(self.natural_direction())));
        }
        for _ in 0..3 {
            self.turn_edge(to_nearer(self));
        }
    }

    /// Swings the arm about the fist to point along a direction, as far as its cut end stays hidden.
    pub fn swing_arm(&mut self, direction: Vec3) {
        if let Some(direction) = direction.try_normalize() {
            let allowed = self.reach.limited(self.fist, direction, self.excess);
            self.swing = arc(self.own_direction(), allowed);
            self.follow_twist();
        }
    }

    fn advance(&mut self, offset: Vec3, turn: Vec3) {
        if !(offset + turn).is_finite() {
            return;
        }
        let steps = (offset.length().max(turn.length()) / STEP).ceil().clamp(1.0, 2000.0);
        let (from, step) = (self.fist, Quat::from_scaled_axis(turn / steps));
        for index in 1..=steps as u16 {
            let natural = self.natural_direction();
            self.fist = from + offset * (f32::from(index) / steps);
            self.rigid = (step * self.rigid).normalize();
            if self.item.is_none() {
                self.rigid = arc(natural, self.natural_direction()) * self.rigid;
            }
            self.excess = (self.excess - 2.0 * offset.length() / steps).max(0.0);
            self.follow_twist();
        }
    }

    fn natural_direction(&self) -> Vec3 {
        (self.fist - self.shoulder).normalize_or(self.rest * Vec3::Y)
    }

    /// The direction that the arm takes by itself.
    fn own_direction(&self) -> Vec3 {
        let (natural, wanted) = (self.natural_direction(), self.rigid * Vec3::Y);
        // With the item turned right round, no way to lean is better than another.
        let lean = MOST_LEAN.to_radians().min(0.4 * (PI - angle(natural, wanted)));
        self.reach.limited(self.fist, towards(natural, wanted, lean), 0.0)
    }

    fn untwisted(&self) -> Quat {
        arc(self.rest * Vec3::Y, self.arm_direction()) * self.rest
    }

    fn twist_of(&self, rotation: Quat) -> f32 {
        let own = self.untwisted().inverse() * rotation;
        wrapped(2.0 * own.y.atan2(own.w))
    }

    fn follow_twist(&mut self) {
        let wanted = self.twist_of(self.rigid);
        // Where the item is turned right round, the least change would ask for any twist.
        let bend = angle(self.arm_direction(), self.rigid * Vec3::Y);
        let share = (2.0 * (bend / 2.0).cos()).min(1.0).powi(2);
        self.twist += share * wrapped(wanted - std::mem::replace(&mut self.rigid_twist, wanted));
    }

    fn arm(&self) -> Quat {
        self.untwisted()
            * Quat::from_rotation_y(self.twist.clamp(-self.most_twist, self.most_twist))
    }

    /// The pose as it is now. Its angles are spelt as nearly like those at the start as they can be.
    pub fn pose(&self) -> Pose {
        let mut pose = self.start.clone();
        self.pose_arm(&mut pose)
            .and_then(|()| self.pose_grip(&mut pose))
            .map_or_else(|| self.start.clone(), |()| pose)
    }

    /// The channels that it changes, with their values.
    pub fn values(&self) -> Vec<(TrackId, Vec3)> {
        let pose = self.pose();
        let tracks =
            self.side.hand_tracks().into_iter().take(if self.item.is_some() { 4 } else { 2 });
        tracks.map(|track| (track, pose[track])).collect()
    }

    fn pose_arm(&self, pose: &mut Pose) -> Option<()> {
        let ([rotation, position, ..], limb) = (self.side.hand_tracks(), self.limb(&self.start));
        let turn = self.arm() * orientation(limb.arm()).inverse();
        pose[rotation] = self.tidied(rotation, limb.handle(rotation.bone)?.turned_by(turn));
        let limb = self.limb(pose);
        pose[position] =
            self.tidied(position, limb.handle(position.bone)?.moved(self.fist - limb.fist()));
        Some(())
    }

    fn pose_grip(&self, pose: &mut Pose) -> Option<()> {
        let Some(item) = self.item else { return Some(()) };
        let ([.., track, position], limb) = (self.side.hand_tracks(), self.limb(pose));
        let (handle, holding) = (limb.handle(track.bone)?, limb.rigid_arm());
        let (direction, mut aim) = (self.direction(), self.rigid * item.aim);
        let mut best = (f32::MAX, pose[track]);
        for _ in 0..24 {
            pose[track] = handle.turned_by(arc(direction, aim) * self.rigid * holding.inverse());
            // An item that is held off its pivot keeps its place on the hand's line.
            pose[position] = handle.position_turned_to(pose[track]);
            let found = self.limb(pose).direction_to(item.tip)?;
            let miss = angle(found, direction);
            best = if miss < best.0 { (miss, pose[track]) } else { best };
            if miss < 1e-4 {
                break;
            }
            aim = (arc(found, direction) * aim).normalize();
        }
        pose[track] = self.tidied(track, best.1);
        pose[position] = self.tidied(position, handle.position_turned_to(pose[track]));
        Some(())
    }

    /// Rounds to digits that a person would type. What is as good as unchanged, or at rest, is exactly so.
    fn tidied(&self, track: TrackId, value: Vec3) -> Vec3 {
        let noise = Vec3::splat(if track.channel == Channel::Rotation { 0.05 } else { 0.005 });
        let rounded =
            Vec3::select(value.abs().cmplt(noise), Vec3::ZERO, (value * 100.0).round() / 100.0);
        Vec3::select((value - self.start[track]).abs().cmplt(noise), self.start[track], rounded)
    }
}
