//! Three stored angles to a rotation, and back, for each order and set of axes that the mod uses.

use glam::{DMat3, DVec3, Mat3, Quat, Vec3};

use crate::clip::Convention;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turns {
    /// Added to the stored angles.
    rest: Vec3,
    /// Which stored angle turns about which axis, from the outermost turn to the innermost.
    steps: [(usize, Vec3); 3],
    /// Whether the rest angles are known, and with them the other spelling of a rotation.
    pub(super) can_flip: bool,
}

/// Other numbers for the same rotation: each angle times a sign, plus an offset. It applies alike
/// to keys and to what is blended between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Respelling {
    pub(crate) signs: Vec3,
    pub(crate) offset: Vec3,
}

impl Respelling {
    pub(crate) const NONE: Self = Self { signs: Vec3::ONE, offset: Vec3::ZERO };

    pub(crate) fn undone(self, angles: Vec3) -> Vec3 {
        (angles - self.offset) * self.signs
    }
    pub(crate) fn of(self, angles: Vec3) -> Vec3 {
        angles * self.signs + self.offset
    }
}

impl Turns {
    pub(super) const XYZ: Self = Self::new(Vec3::ZERO, [(0, Vec3::X), (1, Vec3::Y), (2, Vec3::Z)]);

    pub(super) const ZXY: Self = Self::new(Vec3::ZERO, [(2, Vec3::Z), (0, Vec3::X), (1, Vec3::Y)]);

    pub(crate) const fn new(rest: Vec3, steps: [(usize, Vec3); 3]) -> Self {
        Self { rest, steps, can_flip: true }
    }

    pub(super) fn zyx_from(rest: Vec3) -> Self {
        Self::new(rest, [(2, Vec3::Z), (1, Vec3::Y), (0, Vec3::X)])
    }

    pub(super) const fn never_flipped(self) -> Self {
        Self { can_flip: false, ..self }
    }

    pub(super) fn legacy(convention: Convention) -> Self {
        let mut steps = [(1, Vec3::Z), (2, Vec3::NEG_Y), (0, Vec3::X)];
        if convention == Convention::LegacyXyz {
            steps.reverse();
        }
        Self::new(Vec3::ZERO, steps)
    }

    pub(super) fn grip(convention: Convention, is_old: bool) -> Self {
        let mut steps = Self::legacy(convention).steps.map(|(angle, axis)| (angle, -axis));
        steps.reverse();
        if convention == Convention::V2 {
            // One source only: Punchy! 2.6 put X outermost. This is the order of 3.1.
            steps = [(2, Vec3::NEG_Y), (1, Vec3::NEG_Z), (0, Vec3::NEG_X)];
            steps.rotate_right(usize::from(is_old));
        }
        Self::new(Vec3::ZERO, steps)
    }

    pub(crate) fn matrix(&self, angles: Vec3) -> Mat3 {
        let [outer, middle, inner] = self.step_matrices(angles);
        outer * middle * inner
    }

    pub(crate) fn quaternion(&self, angles: Vec3) -> Quat {
        Quat::from_mat3(&self.matrix(angles)).normalize()
    }

    fn step_matrices(&self, angles: Vec3) -> [Mat3; 3] {
        let degrees = self.rest + angles;
        self.steps.map(|(angle, axis)| Mat3::from_axis_angle(axis, degrees[angle].to_radians()))
    }

    /// The axis of each stored angle, before any turn.
    pub(super) fn axes(&self) -> Mat3 {
        self.by_angle([Mat3::IDENTITY; 3])
    }

    /// The axis about which each stored angle turns the bone now.
    pub(super) fn gimbal_axes(&self, angles: Vec3) -> Mat3 {
        let [outer, middle, _] = self.step_matrices(angles);
        self.by_angle([Mat3::IDENTITY, outer, outer * middle])
    }

    fn by_angle(&self, frames: [Mat3; 3]) -> Mat3 {
        let mut axes = Mat3::ZERO;
        for ((angle, axis), frame) in self.steps.into_iter().zip(frames) {
            *axes.col_mut(angle) = frame * axis;
        }
        axes
    }

    /// What brings some angles as near to others as they can be, unless they are that already.
    pub(crate) fn towards(&self, angles: Vec3, near: Vec3) -> Option<Respelling> {
        let middle = self.steps[1].0;
        let mut flipped = Respelling { signs: Vec3::ONE, offset: Vec3::splat(180.0) };
        flipped.signs[middle] = -1.0;
        flipped.offset[middle] -= 2.0 * self.rest[middle];

        // Half a turn is as near one way as the other, and stays as it is.
        let turns = |angle: f32| if angle.abs() <= 180.0 { 0.0 } else { (angle / 360.0).round() };
        let [direct, flipped] = [Respelling::NONE, flipped].map(|it| Respelling {
            offset: it.offset - (it.of(angles) - near).map(turns) * 360.0,
            ..it
        });
        if self.can_flip
            && flipped.of(angles).distance(near) < direct.of(angles).distance(near) - 1.0
        {
            Some(flipped)
        } else {
            (direct.offset != Vec3::ZERO).then_some(direct)
        }
    }

    /// The stored angles that give a rotation, in the spelling that is nearest to `near`.
    pub(crate) fn angles(&self, rotation: Mat3, near: Vec3) -> Vec3 {
        // In the basis of the three axes, innermost first, every order is Z·Y·X.
        let [(outer, z), (middle, y), (inner, x)] = self.steps;
        let basis = Mat3::from_cols(x, y, z);
        let handedness = f64::from(basis.determinant());
        let was = (self.rest + near).as_dvec3();
        let was = DVec3::new(was[inner], was[middle], was[outer]) * handedness;
        let found = zyx_angles((basis.transpose() * rotation * basis).as_dmat3(), was);
        let found = (found * handedness).as_vec3();
        let mut angles = Vec3::ZERO;
        (angles[inner], angles[middle], angles[outer]) = found.into();
        angles - self.rest
    }
}

fn zyx_angles(rotation: DMat3, near: DVec3) -> DVec3 {
    let DMat3 { x_axis, y_axis, z_axis } = rotation;
    let level = x_axis.x.hypot(x_axis.y);
    let y = (-x_axis.z).atan2(level).to_degrees();
    let (x, z) = if level > 1e-4 {
        (y_axis.z.atan2(z_axis.z).to_degrees(), x_axis.y.atan2(x_axis.x).to_degrees())
    } else {
        // At a right angle only the sum or difference of the other two is fixed, so Z can stay.
        let rest = DMat3::from_rotation_z(-near.z.to_radians()) * rotation;
        ((-rest.z_axis.y).atan2(rest.y_axis.y).to_degrees(), near.z)
    };
    let unwound = |angles: DVec3| angles + ((near - angles) / 360.0).round() * 360.0;
    let direct = unwound(DVec3::new(x, y, z));
    let flipped = unwound(DVec3::new(x + 180.0, 180.0 - y, z + 180.0));
    if flipped.distance(near) < direct.distance(near) { flipped } else { direct }
}
