//! Keeping an arm's cut end off the player's screen.

use glam::{Vec3, vec3};

use super::arcs::{angle, towards};
use super::{FIELD_OF_VIEW, Limb, UNIT};

/// From the fist to the cut end, in model units.
const LENGTH: f32 = 12.0;
/// From the middle of that end to a corner of the sleeve.
const RADIUS: f32 = 3.3;
/// A fist is kept this far within the arm's length, so that the arm still has room to swing.
const SPARE: f32 = 0.07;

/// The ways in which one arm can enter the view: from below, or from its own side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// The outward normals of the bottom edge of the view, and of the arm's side.
    edges: [Vec3; 2],
    length: f32,
    radius: f32,
}

/// How far right and up the view reaches, one block ahead.
fn view_size(aspect: f32) -> (f32, f32) {
    let height = (FIELD_OF_VIEW / 2.0).to_radians().tan();
    (height * aspect, height)
}

impl Reach {
    pub(super) fn of(limb: &Limb<'_>, aspect: f32) -> Self {
        let (arm, (width, height)) = (limb.arm(), view_size(aspect));
        Self {
            edges: [vec3(0.0, -1.0, height), vec3(limb.side.sign(), 0.0, width)]
                .map(Vec3::normalize),
            length: arm.y_axis.length() * LENGTH * UNIT,
            radius: arm.x_axis.length().max(arm.z_axis.length()) * RADIUS * UNIT,
        }
    }

    /// The normal of a plane through the eye that has none of the view behind it. It turns gradually
    /// from one edge to the other, so that the arm never jumps between them.
    fn plane(&self, fist: Vec3) -> Vec3 {
        let [below, beside] = self.edges;
        let share = (fist.normalize_or_zero().dot(beside - below) / 0.6 + 0.35).clamp(0.0, 1.0);
        below.lerp(beside, share * share * (3.0 - 2.0 * share)).normalize()
    }

    /// How many radians the arm may lean from that normal, with its cut end behind the plane.
    fn room(&self, fist: Vec3) -> f32 {
        let depth = -self.plane(fist).dot(fist) / self.length.hypot(self.radius);
        (depth.clamp(-1.0, 1.0).acos() - self.radius.atan2(self.length)).max(0.0)
    }

    /// By how many radians an arm that points along `direction` leans too far.
    pub(super) fn excess(&self, fist: Vec3, direction: Vec3) -> f32 {
        (angle(self.plane(fist), -direction) - self.room(fist)).max(0.0)
    }

    /// The nearest direction that has no more than this excess.
    pub(super) fn limited(&self, fist: Vec3, direction: Vec3, excess: f32) -> Vec3 {
        -towards(self.plane(fist), -direction, self.room(fist) + excess)
    }

    /// What share of its distance from the eye a fist may have.
    pub(super) fn share_reached(&self, fist: Vec3) -> f32 {
        let most = self.length * (1.0 - SPARE);
        most / (-self.plane(fist).dot(fist)).max(most)
    }
}

impl Limb<'_> {
    /// Whether the player sees the arm's cut end, on a screen of this shape.
    pub fn shows_shoulder(&self, aspect: f32) -> bool {
        let (arm, (width, height)) = (self.arm(), view_size(aspect));
        let middle = Self::fist_in_arm(self.side) - Vec3::Y * LENGTH;
        let across = [-2.0, 0.0, 2.0];
        let points = across.into_iter().flat_map(|x| across.map(|z| middle + vec3(x, 0.0, z)));
        points
            .map(|point| arm.transform_point3(point * UNIT))
            .any(|it| it.x.abs() < -it.z * width && it.y.abs() < -it.z * height)
    }
}
