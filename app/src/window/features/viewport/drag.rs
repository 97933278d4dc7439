//! A gizmo drag: the value that keeps the grabbed point under the pointer.

use glam::{Quat, Vec3};
use haymaker_core::clip::{Convention, Format};
use haymaker_core::edit::Turn;
use haymaker_core::rig::Handle;
use haymaker_core::skeleton::{Channel, TrackId};

use crate::window::widgets::{GizmoDrag, Motion, Projection};
use crate::words;

const ANGLE_STEP: f32 = 5.0;
const POSITION_STEP: f32 = 0.5;
const SCALE_STEP: f32 = 0.1;

pub(super) struct Drag {
    pub(super) track: TrackId,
    pub(super) gizmo: GizmoDrag,
    /// The bone as it was when it was grabbed, and the channel's value then.
    handle: Handle,
    start: Vec3,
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
    pub(super) fn new(track: TrackId, (handle, start): (Handle, Vec3), gizmo: GizmoDrag) -> Self {
        Self { track, gizmo, handle, start }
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
        let (grabbed, pivot) = (self.gizmo.grabbed, self.handle.pivot());
        let (value, point, readout) = match self.gizmo.part.motion {
            Motion::Along(direction) => {
                let unit = self.handle.unit_length(direction);
                let units = stepped(
                    self.gizmo.distance_along(projection, direction)? / unit,
                    position_step,
                );
                let offset = direction * units * unit;
                (self.handle.moved(offset), grabbed + offset, words::decimal(f64::from(units), 2))
            }
            Motion::Across(normal) => {
                let point = self.gizmo.across(projection, normal)?;
                let change = (self.handle.moved(point - grabbed) - self.start)
                    .map(|units| stepped(units, position_step));
                (self.start + change, point, String::new())
            }
            Motion::About { axis, stored } => {
                let degrees =
                    stepped(self.gizmo.degrees_about(projection, pivot, axis), ANGLE_STEP);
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
                        // Whole turns of an arm or its item go into a spin.
                        if format.is_first_person {
                            self.handle.turned_by(Quat::from_axis_angle(axis, degrees.to_radians()))
                        } else {
                            self.handle.turned(axis, degrees)
                        }
                    }
                };
                (
                    value,
                    self.gizmo.turned(pivot, axis, degrees),
                    format!("{}°", words::decimal(f64::from(degrees), 1)),
                )
            }
            Motion::Swing => {
                let (axis, degrees) = self.gizmo.swing(projection, pivot);
                let degrees = stepped(degrees, ANGLE_STEP);
                (
                    self.handle.turned(axis, degrees),
                    self.gizmo.turned(pivot, axis, degrees),
                    format!("{}°", words::decimal(f64::from(degrees), 1)),
                )
            }
            Motion::Stretch(direction) => {
                let reach = (grabbed - self.handle.scale_centre()).dot(direction);
                let factor = stepped(
                    1.0 + self.gizmo.distance_along(projection, direction)? / reach,
                    SCALE_STEP,
                )
                .max(0.01);
                // Nothing times anything is nothing, and a bone has to be able to grow back.
                let scaled = self.start.map(|scale| {
                    if scale == 0.0 { (factor - 1.0).max(0.0) } else { scale * factor }
                });
                let value =
                    self.gizmo.part.axis.map_or(scaled, |axis| {
                        self.start + (scaled - self.start) * Vec3::AXES[axis]
                    });
                (
                    value,
                    grabbed + direction * reach * (factor - 1.0),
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
}
