//! The shortest turns between directions and between rotations. Unlike glam's, they stay accurate
//! for tiny angles.

use glam::{Mat3, Mat4, Quat, Vec3};

/// From one direction of unit length to another.
pub(super) fn arc(from: Vec3, to: Vec3) -> Quat {
    let parts = from.cross(to).extend(1.0 + from.dot(to));
    parts.try_normalize().map_or_else(|| Quat::from_rotation_arc(from, to), Quat::from_vec4)
}

/// In radians.
pub(super) fn angle(from: Vec3, to: Vec3) -> f32 {
    from.cross(to).length().atan2(from.dot(to))
}

/// The radians of a right-handed turn about an axis of unit length, from one direction to face another.
pub(super) fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    let [from, to] = [from, to].map(|it| it.reject_from_normalized(axis));
    from.cross(to).dot(axis).atan2(from.dot(to))
}

/// A direction that has turned at most this many radians towards another.
pub(super) fn towards(from: Vec3, to: Vec3, radians: f32) -> Vec3 {
    if angle(from, to) <= radians {
        return to;
    }
    let axis = from.cross(to).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    Quat::from_axis_angle(axis, radians) * from
}

/// The axis of a turn, times its radians the short way round.
pub(crate) fn short_turn(turn: Quat) -> Vec3 {
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}

/// The rotation of a matrix that may be scaled or mirrored. Its Y axis is kept.
pub(super) fn orientation(matrix: Mat4) -> Quat {
    let y = matrix.y_axis.truncate().normalize();
    let x = matrix.x_axis.truncate().reject_from_normalized(y).normalize();
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize()
}
