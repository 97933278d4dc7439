//! A pose that has a weapon's handle in the fist, and its head in the picture.

use glam::{Mat3, Quat, Vec3};

use super::Class;
use crate::look::{Library, core_near};
use crate::pack::Target;
use crate::playback::{Held, Usage};
use crate::rig::{Adjustment, FIELD_OF_VIEW, Rig, Tuned, Tuning};
use crate::skeleton::Side;
use crate::stack::Stack;

/// Where other players see the fist, and the way that a sword points from there, after `display`.
const FIST: Vec3 = Vec3::new(0.0, -0.11, 0.13);
const UPRIGHT: Vec3 = Vec3::new(0.0, 0.985, -0.174);
/// The degrees that a model may lean from that before it is stood up.
const MOST_LEAN: f32 = 30.0;
/// In blocks.
const HALF_FIST: f32 = 0.11;
const NEAR_FIST: f32 = 0.4;
/// The degrees by which it may be tipped forwards, to bring its head into the picture.
const TILTS: [f32; 6] = [0.0, 5.0, 10.0, 15.0, 20.0, 25.0];
/// A long weapon is not made smaller than this, and the fist stays in this lower part of a shaft.
const LEAST_SCALE: f32 = 0.6;
const HIGHEST_HOLD: f32 = 0.55;

pub(super) struct Grip {
    pub(super) pose: Tuning,
    /// What it does, as a sentence with no full stop.
    pub(super) remark: String,
}

/// A model as other players see it held.
struct Outline {
    points: Vec<Vec3>,
    /// Along its length, away from the fist.
    axis: Vec3,
    /// How far along that its butt and its head are.
    ends: [f32; 2],
}

/// The direction in which some points are spread most, away from the fist.
fn length_of(points: &[Vec3]) -> Option<Vec3> {
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let spread: Mat3 = points
        .iter()
        .map(|&it| it - middle)
        .map(|it| Mat3::from_cols(it * it.x, it * it.y, it * it.z))
        .sum();
    let longest = (0..32).try_fold(UPRIGHT + 0.01, |axis, _| (spread * axis).try_normalize())?;
    // One that is held at its middle goes on pointing up, or forwards.
    let ahead = (middle - FIST).dot(longest) + 0.1 * (UPRIGHT - Vec3::Z).dot(longest);
    Some(longest * ahead.signum())
}

fn leans(axis: Vec3) -> bool {
    axis.angle_between(UPRIGHT).to_degrees() > MOST_LEAN
}

/// On a screen of 16:9, in view space. What is below the screen does not count.
fn is_in_sight(point: Vec3) -> bool {
    let half = (FIELD_OF_VIEW / 2.0).to_radians().tan() * -point.z;
    point.y < -half || (point.y <= half && point.x.abs() <= half * 16.0 / 9.0)
}

impl Outline {
    fn of(points: Vec<Vec3>) -> Option<Self> {
        let (whole, near) = (
            length_of(&points)?,
            Vec::from_iter(points.iter().copied().filter(|it| it.distance(FIST) < NEAR_FIST)),
        );
        // A flail's chain or a scythe's blade leads away from the line of its handle.
        let axis = length_of(&near).filter(|&it| leans(whole) && !leans(it)).unwrap_or(whole);
        let along = || points.iter().map(|it| it.dot(axis));
        let ends = [along().reduce(f32::min)?, along().reduce(f32::max)?];
        Some(Self { points, axis, ends })
    }

    /// From one point of its handle or shaft to the one that is so far along.
    fn slid(&self, from: Vec3, along: f32) -> Option<Vec3> {
        core_near(&self.points, from + self.axis * (along - from.dot(self.axis)))
    }
}

/// There is none for an item that is not drawn from its own files.
pub(super) fn fit(
    stack: &Stack,
    library: &Library,
    (item, class): (&Held, &Class),
    side: Side,
    rig: Rig,
) -> Option<Grip> {
    let (made, shown) =
        (library.in_third_person(item, side), library.in_hand(item, side, Usage::Idle));
    let outline = Outline::of(made.surface()).filter(|_| !made.is_stand_in)?;
    let ([butt, head], reach) = (outline.ends, class.reach?);
    // Punchy! may have taken the model's first-person place instead.
    let to_shown = shown.parts.first()?.matrix * made.parts.first()?.matrix.inverse();

    let mut handle = core_near(&outline.points, FIST)?;
    let lowest = handle.dot(outline.axis).max(butt + HALF_FIST.min((head - butt) / 4.0));
    let highest = if class.has_shaft { butt + HIGHEST_HOLD * (head - butt) } else { lowest };
    let along = (head - reach).min(highest).max(lowest);
    if along - handle.dot(outline.axis) > 0.01 {
        handle = outline.slid(handle, along)?;
    }
    let scale = (reach / (head - along)).clamp(LEAST_SCALE, 1.0);
    let leans = leans(outline.axis);
    let upright =
        if leans { Quat::from_rotation_arc(outline.axis, UPRIGHT) } else { Quat::IDENTITY };

    let start = stack.tunable(item, &Target::Group(class.group.clone()), side, rig);
    let (size, back, _) = to_shown.inverse().to_scale_rotation_translation();
    let axes = start.tuner().item().to_scale_rotation_translation().1;
    let turn = (axes * upright * back * axes.inverse()).normalize();
    let fitted = start
        .adjusted(Adjustment::Turn(Tuned::Item, turn))
        .adjusted(Adjustment::Scale(Tuned::Item, scale * size.abs().element_sum() / 3.0));

    let tilted = |degrees: f32| {
        let turn = Adjustment::Turn(Tuned::Item, Quat::from_rotation_x(-degrees.to_radians()));
        fitted.adjusted(turn).held_at(to_shown.transform_point3(handle))
    };
    let shows_head = |degrees: &f32| {
        let matrix = tilted(*degrees).tuner().item() * to_shown;
        let mut top = outline.points.iter().filter(|it| it.dot(outline.axis) > head - HALF_FIST);
        top.all(|&it| is_in_sight(matrix.transform_point3(it)))
    };
    let tilt = TILTS.into_iter().find(shows_head).unwrap_or_default();
    let pose = tilted(tilt).pose(Tuned::Item);

    let mut remark = format!("It is held {:.2} blocks from its end", along - butt);
    remark.extend(leans.then_some(", stood up like a sword"));
    remark.extend((scale < 0.995).then(|| format!(", at {:.0}% of its size", 100.0 * scale)));
    remark.extend(
        (tilt > 0.0).then(|| format!(", tipped {tilt}° forwards so that its head is in sight")),
    );
    (pose.offset.is_finite() && pose.rotation.is_finite()).then_some(Grip { pose, remark })
}
