//! The inverse of posing: from a drag in view space to the numbers of a key.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::view::{UNIT, scale};
use super::{Joint, Limb, Turns, short_turn};
use crate::skeleton::{Bone, Channel};

/// The axes that a gizmo works along, apart from the viewer's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The bone's own axes, which turn with it.
    Local,
    /// The axes that its keys start from.
    Parent,
    /// One axis for each stored number.
    Gimbal,
}

/// Where a drawn bone can be taken hold of, in view space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    joint: Joint,
    /// From the space that the keys act in to view space.
    frame: Mat4,
    position: Vec3,
    angles: Vec3,
    /// The point that stays put under scaling, from the pivot, in the bone's own axes.
    scale_centre: Vec3,
    /// The point that it is turned about, likewise.
    centre: Vec3,
}

impl Limb<'_> {
    /// The handle of `camera`, `body`, or this arm or its grip. There is none for other bones, or
    /// under a parent that is scaled to nothing.
    pub fn handle(&self, bone: Bone) -> Option<Handle> {
        if !bone.is_drawn() || bone.side().is_some_and(|side| side != self.side) {
            return None;
        }
        let convention = self.pose.convention();
        let (joint, frame, scale_centre) = if bone.is_grip() {
            let pivot = self.grip_pivot();
            let frame = self.hand() * Mat4::from_translation(pivot) * scale(UNIT);
            (self.rig.grip_joint(convention), frame, -pivot / UNIT)
        } else {
            let joint = self.rig.joint(bone, convention);
            (joint, self.parent_space(bone) * joint.base, Vec3::ZERO)
        };
        let [angles, position, _] = Channel::ALL.map(|channel| self.pose[bone.track(channel)]);
        Handle { joint, frame, position, angles, scale_centre, centre: Vec3::ZERO }.if_solid()
    }
}

impl Handle {
    /// The largest turn over which angles are followed in one go. Small steps keep full turns.
    const STEP_DEGREES: f32 = 15.0;

    pub(crate) fn of_node(frame: Mat4, position: Vec3, angles: Vec3) -> Option<Self> {
        Self::of_part((Joint::NODE.position_axes, Joint::NODE.turns), frame, position, angles)
    }

    /// Of a bone whose position numbers lead along these axes, and that turns so.
    pub(crate) fn of_part(
        (position_axes, turns): (Mat3, Turns),
        frame: Mat4,
        position: Vec3,
        angles: Vec3,
    ) -> Option<Self> {
        let joint = Joint { position_axes, turns, ..Joint::NODE };
        Self { joint, frame, position, angles, scale_centre: Vec3::ZERO, centre: Vec3::ZERO }
            .if_solid()
    }

    fn if_solid(self) -> Option<Self> {
        (self.frame.determinant().abs() > 1e-12 && self.frame.is_finite()).then_some(self)
    }

    /// The point that the bone turns about.
    pub fn pivot(&self) -> Vec3 {
        self.place_of(self.centre)
    }

    /// The same handle, turning about a point in the bone's own axes.
    #[must_use]
    pub fn about(self, centre: Vec3) -> Self {
        Self { centre, ..self }
    }

    /// A point of view space in the bone's own axes.
    pub fn own_point(&self, point: Vec3) -> Vec3 {
        let in_frame = self.frame.inverse().transform_point3(point);
        self.rotation().transpose() * (in_frame - self.joint.position_axes * self.position)
    }

    fn place_of(&self, own: Vec3) -> Vec3 {
        self.frame
            .transform_point3(self.joint.position_axes * self.position + self.rotation() * own)
    }

    /// The point that it scales about. For a grip this is not the pivot.
    pub fn scale_centre(&self) -> Vec3 {
        self.place_of(self.scale_centre)
    }

    /// The directions of the X, Y and Z arrows.
    pub fn move_axes(&self, space: Space) -> [Vec3; 3] {
        let turn = if space == Space::Local { self.rotation() } else { Mat3::IDENTITY };
        self.in_view(turn * self.joint.position_axes)
    }

    /// The axes of the X, Y and Z rings. In gimbal space, a right-handed turn about one raises
    /// that stored angle by as much.
    pub fn turn_axes(&self, space: Space) -> [Vec3; 3] {
        let axes = match space {
            Space::Local => self.rotation() * self.joint.turns.axes(),
            Space::Parent => self.joint.turns.axes(),
            Space::Gimbal => self.joint.turns.gimbal_axes(self.angles),
        };
        self.in_view(axes * self.handedness())
    }

    /// The directions in which the three stored scale numbers stretch.
    pub fn scale_axes(&self) -> [Vec3; 3] {
        let [x, y, z] = self.in_view(self.rotation());
        if self.joint.swaps_scale { [x, z, y] } else { [x, y, z] }
    }

    /// How many blocks one unit of position moves the bone along a direction.
    pub fn unit_length(&self, direction: Vec3) -> f32 {
        self.frame.inverse().transform_vector3(direction).length_recip()
    }

    /// The stored position that moves the bone by `offset`.
    pub fn moved(&self, offset: Vec3) -> Vec3 {
        let in_frame = self.frame.inverse().transform_vector3(offset);
        self.position + self.joint.position_axes.transpose() * in_frame
    }

    /// The stored angles that turn the bone about `axis`. They follow the turn without a jump, past
    /// right angles and over full turns.
    pub fn turned(&self, axis: Vec3, degrees: f32) -> Vec3 {
        let (start, axis) = (self.rotation(), self.axis_in_frame(axis));
        let steps = (degrees.abs() / Self::STEP_DEGREES).ceil().min(1000.0) as u16;
        (1..=steps).fold(self.angles, |angles, step| {
            let radians = degrees.to_radians() * f32::from(step) / f32::from(steps);
            self.joint.turns.angles(Mat3::from_axis_angle(axis, radians) * start, angles)
        })
    }

    /// The stored angles after a turn, spelt as nearly like those before it as they can be.
    pub fn turned_by(&self, turn: Quat) -> Vec3 {
        let turn = short_turn(turn);
        let turn = Quat::from_scaled_axis(self.axis_in_frame(turn) * turn.length());
        self.joint.turns.angles(Mat3::from_quat(turn) * self.rotation(), self.angles)
    }

    /// The stored position, if it is turned along to these angles.
    pub(super) fn position_turned_to(&self, angles: Vec3) -> Vec3 {
        let axes = self.joint.position_axes;
        axes.transpose()
            * self.joint.turns.matrix(angles)
            * self.rotation().transpose()
            * axes
            * self.position
    }

    /// An axis of view space in the bone's own axes.
    pub fn own_axis(&self, axis: Vec3) -> Vec3 {
        self.rotation().transpose() * self.axis_in_frame(axis)
    }

    /// By how many degrees a straight line from the angles to those after a turn misses that turn.
    pub(crate) fn stray(&self, axis: Vec3, degrees: f32) -> f32 {
        let turn =
            |share: f32| self.turned_by(Quat::from_axis_angle(axis, share * degrees.to_radians()));
        let miss = |share| {
            let [wanted, played] = [turn(share), self.angles.lerp(turn(1.0), share)]
                .map(|it| self.joint.turns.quaternion(it));
            short_turn(wanted.inverse() * played).length().to_degrees()
        };
        [0.25, 0.5, 0.75].map(miss).into_iter().fold(0.0, f32::max)
    }

    fn axis_in_frame(&self, axis: Vec3) -> Vec3 {
        self.frame.inverse().transform_vector3(axis).normalize_or_zero() * self.handedness()
    }

    fn rotation(&self) -> Mat3 {
        self.joint.turns.matrix(self.angles)
    }

    /// -1 under a parent that a negative scale has mirrored.
    fn handedness(&self) -> f32 {
        self.frame.determinant().signum()
    }

    fn in_view(&self, axes: Mat3) -> [Vec3; 3] {
        [0, 1, 2].map(|index| self.frame.transform_vector3(axes.col(index)).normalize_or_zero())
    }
}
