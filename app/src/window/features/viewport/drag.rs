//! A gizmo drag: the value that keeps the grabbed point under the pointer.

use egui::Pos2;
use glam::{Quat, Vec3};
use haymaker_core::clip::{Convention, Format};
use haymaker_core::edit::Turn;
use haymaker_core::rig::Handle;
use haymaker_core::skeleton::{Channel, TrackId};

use super::gizmo::{Motion, Part};
use crate::window::widgets::Projection;
use crate::words;

const ANGLE_STEP: f32 = 5.0;
const POSITION_STEP: f32 = 0.5;
const SCALE_STEP: f32 = 0.1;
/// How much of the pointer's movement counts in fine control.
pub(super) const FINE: f32 = 0.1;

pub(super) struct Drag {
    pub(super) track: TrackId,
    pub(super) part: Part,
    /// The bone as it was when it was grabbed, and the channel's value then.
    handle: Handle,
    start: Vec3,
    grabbed: Vec3,
    /// Where the grabbed point should appear. Fine control makes it lag behind the pointer.
    aim: Pos2,
    last_pointer: Pos2,
    /// The turn so far. Each frame goes on from it, which is how full turns add up.
    degrees: f32,
}

pub(super) struct Outcome {
    pub(super) value: Vec3,
    /// Where the grabbed point is now.
    pub(super) point: Vec3,
    pub(super) readout: String,
    /// Unless the numbers themselves say how the bone gets there.
    pub(super) turn: Option<Turn>,
}

impl Drag {
    pub(super) fn new(
        track: TrackId,
        (handle, start): (Handle, Vec3),
        (part, grabbed): (Part, Vec3),
        projection: &Projection,
        pointer: Pos2,
    ) -> Self {
        let aim = projection.screen(grabbed).unwrap_or(pointer);
        Self { track, part, handle, start, grabbed, aim, last_pointer: pointer, degrees: 0.0 }
    }

    pub(super) fn follow(&mut self, pointer: Pos2, is_fine: bool) {
        self.aim += (pointer - self.last_pointer) * if is_fine { FINE } else { 1.0 };
        self.last_pointer = pointer;
    }

    /// `None` while the pointer is where the point cannot go, such as beyond a plane's horizon.
    pub(super) fn outcome(
        &mut self,
        projection: &Projection,
        (format, convention): (&Format, Convention),
        snaps: bool,
    ) -> Option<Outcome> {
        let mut turn = None;
        let stepped =
            |amount: f32, step: f32| if snaps { (amount / step).round() * step } else { amount };
        let position_step =
            if format.position_unit > 1.0 { 1.0 / format.position_unit } else { POSITION_STEP };
        let (ray, pivot) = (projection.ray(self.aim), self.handle.pivot());
        let turned = |axis, degrees: f32| {
            pivot + Quat::from_axis_angle(axis, degrees.to_radians()) * (self.grabbed - pivot)
        };
        let (value, point, readout) = match self.part.motion {
            Motion::Along(direction) => {
                let unit = self.handle.unit_length(direction);
                let units =
                    stepped(self.distance_along(projection, direction)? / unit, position_step);
                let offset = direction * units * unit;
                (
                    self.handle.moved(offset),
                    self.grabbed + offset,
                    words::decimal(f64::from(units), 2),
                )
            }
            Motion::Across(normal) => {
                let point = ray.at(ray
                    .distance_to_plane(self.grabbed, normal)
                    .filter(|&distance| distance < 50.0)?);
                let change = (self.handle.moved(point - self.grabbed) - self.start)
                    .map(|units| stepped(units, position_step));
                (self.start + change, point, String::new())
            }
            Motion::About { axis, stored } => {
                let miss = |degrees| {
                    projection
                        .screen(turned(axis, degrees))
                        .map_or(f32::INFINITY, |place| place.distance(self.aim))
                };
                let found = descend(self.degrees, miss);
                let degrees = stepped(found, ANGLE_STEP);
                self.degrees = found;
                let value = match stored {
                    Some(angle) if convention == Convention::V2 || degrees.abs() < 180.0 => {
                        self.start + Vec3::AXES[angle] * degrees
                    }
                    _ => {
                        turn = Some(Turn {
                            bone: self.track.bone,
                            handle: self.handle,
                            axis,
                            degrees,
                        });
                        // Whole turns go into a spin, where there are layers.
                        if format.is_baked {
                            self.handle.turned_by(Quat::from_axis_angle(axis, degrees.to_radians()))
                        } else {
                            self.handle.turned(axis, degrees)
                        }
                    }
                };
                (
                    value,
                    turned(axis, degrees),
                    format!("{}°", words::decimal(f64::from(degrees), 1)),
                )
            }
            Motion::Swing => {
                let (from, to) = (self.grabbed - pivot, self.on_sphere(projection, pivot) - pivot);
                let axis = from.cross(to).normalize_or(Vec3::X);
                let degrees = stepped(from.angle_between(to).to_degrees(), ANGLE_STEP);
                (
                    self.handle.turned(axis, degrees),
                    turned(axis, degrees),
                    format!("{}°", words::decimal(f64::from(degrees), 1)),
                )
            }
            Motion::Stretch(direction) => {
                let reach = (self.grabbed - self.handle.scale_centre()).dot(direction);
                let factor =
                    stepped(1.0 + self.distance_along(projection, direction)? / reach, SCALE_STEP)
                        .max(0.01);
                // Nothing times anything is nothing, and a bone has to be able to grow back.
                let scaled = self.start.map(|scale| {
                    if scale == 0.0 { (factor - 1.0).max(0.0) } else { scale * factor }
                });
                let value = self
                    .part
                    .axis
                    .map_or(scaled, |axis| self.start + (scaled - self.start) * Vec3::AXES[axis]);
                (
                    value,
                    self.grabbed + direction * reach * (factor - 1.0),
                    format!("{}×", words::decimal(f64::from(factor), 2)),
                )
            }
        };
        value.is_finite().then(|| Outcome {
            value: self.tidied(value, format),
            point,
            readout,
            turn,
        })
    }

    /// Rounds what has changed to digits that a person would type, and leaves the rest exact.
    fn tidied(&self, value: Vec3, format: &Format) -> Vec3 {
        let per_unit = match self.track.channel {
            Channel::Position if format.position_unit > 1.0 => 10_000.0,
            Channel::Scale => 1000.0,
            _ => 100.0,
        };
        let has_changed = ((value - self.start) * per_unit).abs().cmpge(Vec3::splat(0.5));
        Vec3::select(has_changed, (value * per_unit).round() / per_unit, self.start)
    }

    /// How far along a line the grabbed point has to go to come nearest to the aim on the screen.
    fn distance_along(&self, projection: &Projection, direction: Vec3) -> Option<f32> {
        let step = direction * projection.length_at(self.grabbed, 10.0);
        let start = projection.screen(self.grabbed)?;
        let heading = (projection.screen(self.grabbed + step)? - start).normalized();
        let ray = projection.ray(start + heading * (self.aim - start).dot(heading));
        let across = direction.cross(ray.direction).cross(direction);
        let distance =
            ray.distance_to_plane(self.grabbed, across).filter(|&distance| distance < 50.0)?;
        Some((ray.at(distance) - self.grabbed).dot(direction))
    }

    /// The point under the aim that is as far from the pivot as the grabbed one, on the same side.
    fn on_sphere(&self, projection: &Projection, pivot: Vec3) -> Vec3 {
        let ray = projection.ray(self.aim);
        let closest = ray.at((pivot - ray.origin).dot(ray.direction));
        let half_chord = (self.grabbed.distance_squared(pivot) - closest.distance_squared(pivot))
            .max(0.0)
            .sqrt();
        closest
            + ray.direction
                * half_chord.copysign((self.grabbed - pivot).dot(self.grabbed - ray.origin))
    }
}

/// The nearest angle at which `miss` is least, going downhill from `degrees` in ever finer steps.
fn descend(mut degrees: f32, miss: impl Fn(f32) -> f32) -> f32 {
    for step in [2.0, 0.2, 0.02, 0.002] {
        let step = if miss(degrees + step) < miss(degrees - step) { step } else { -step };
        for _ in 0..90 {
            if miss(degrees + step) >= miss(degrees) {
                break;
            }
            degrees += step;
        }
    }
    degrees
}
