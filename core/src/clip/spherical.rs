//! The two spherical modes. They blend the key's numbers as a turn of their own, apart from the
//! rest angles, so they are not a true slerp of the bone. These formulas must match the game's.

use glam::{DQuat, DVec3, Vec3};

pub(super) fn linear(from: Vec3, to: Vec3, progress: f64) -> Vec3 {
    angles(slerp(turn(from), turn(to), progress))
}

/// Runs from the second of `keys` to the third.
pub(super) fn squad(keys: [Vec3; 4], progress: f64) -> Vec3 {
    let [before, from, to, after] = keys.map(turn);
    let inner = slerp(control(before, from, to), control(from, to, after), progress);
    angles(slerp(slerp(from, to, progress), inner, 2.0 * progress * (1.0 - progress)))
}

fn turn(degrees: Vec3) -> DQuat {
    let radians = degrees.as_dvec3().map(f64::to_radians);
    DQuat::from_rotation_x(radians.x)
        * DQuat::from_rotation_y(radians.y)
        * DQuat::from_rotation_z(radians.z)
}

fn angles(turn: DQuat) -> Vec3 {
    let [x, y, z, w] = turn.to_array();
    let radians = DVec3::new(
        (x * w - y * z).atan2(0.5 - x * x - y * y),
        (2.0 * (x * z + y * w)).clamp(-1.0, 1.0).asin(),
        (z * w - x * y).atan2(0.5 - y * y - z * z),
    );
    radians.map(f64::to_degrees).as_vec3()
}

fn nearest(turn: DQuat, to: DQuat) -> DQuat {
    if turn.dot(to) < 0.0 { -turn } else { turn }
}

fn slerp(from: DQuat, to: DQuat, progress: f64) -> DQuat {
    let to = nearest(to, from);
    let cosine = from.dot(to);
    if 1.0 - cosine <= 1e-6 {
        return from * (1.0 - progress) + to * progress;
    }
    let angle = cosine.acos();
    (from * ((1.0 - progress) * angle).sin() + to * (progress * angle).sin()) / angle.sin()
}

fn control(previous: DQuat, middle: DQuat, next: DQuat) -> DQuat {
    let towards = |neighbour| log(middle.conjugate() * nearest(neighbour, middle));
    middle * exp(-(towards(previous) + towards(next)) / 4.0)
}

fn log(turn: DQuat) -> DVec3 {
    turn.xyz().normalize_or_zero() * turn.xyz().length().atan2(turn.w)
}

fn exp(vector: DVec3) -> DQuat {
    let (sine, cosine) = vector.length().sin_cos();
    let axis = if cosine >= 0.9995 { vector } else { vector * sine / vector.length() };
    DQuat::from_vec4(axis.extend(cosine))
}
