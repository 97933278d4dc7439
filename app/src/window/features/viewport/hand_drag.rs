//! A drag with the Hand tool, or of a key on the path.

use egui::{Pos2, Ui, Vec2};
use haymaker_core::Time;
use haymaker_core::clip::Moment;
use haymaker_core::edit::Turn;
use haymaker_core::playback::Frame;
use haymaker_core::rig::HandSolver;
use haymaker_core::skeleton::Side;
use haymaker_renderer::Ray;

use super::controls::Scene;
use super::handles::{FOREARM, HandHandle, HandPart, Handles};
use crate::window::host::ClipView;
use crate::window::session::{Edit, PoseChange};
use crate::window::widgets::{FINE, Projection};
use crate::words;

/// Over this many points, a point that was out of sight comes to the pointer.
const CATCH_UP: f32 = 120.0;
const DEGREES_PER_POINT: f32 = 1.2;
const ROLL_STEP: f32 = 15.0;
/// The change of distance for one point of the wheel, or of the pointer with Alt.
const DEPTH_PER_POINT: f32 = 0.0008;
/// The degrees of tilt for one point of the wheel.
const TILT_PER_POINT: f32 = 0.25;
/// In blocks.
const NEAREST: f32 = 0.3;

pub(super) struct HandDrag {
    pub(super) handle: HandHandle,
    solver: HandSolver,
    /// What a roll or a tilt counts from: the hand at the start, or with its tip under the pointer.
    base: HandSolver,
    time: Time,
    /// Whether it is the tip that stays under the pointer as the whole hand moves.
    carries_tip: bool,
    /// Where the handle should appear. Fine control makes it lag behind the pointer.
    aim: Pos2,
    last_pointer: Pos2,
    /// From there to where its point appears, and how much of that goes with each point of the drag.
    gap: Vec2,
    closing: f32,
    /// Of the point that moves, along the viewer's line of sight.
    depth: f32,
    /// Whether the item points away from the viewer (1) or towards them (-1), and what that is heading for.
    away: [f32; 2],
    /// The degrees by which the wheel has tilted it towards the viewer.
    tilt: f32,
    /// The way on the screen that rolls it forwards; how far that has been dragged, and applied.
    across: Vec2,
    roll: [f32; 2],
    turn: Option<Turn>,
}

impl HandDrag {
    /// Takes hold of a hand as it is in a frame.
    pub(super) fn new(
        scene: &Scene<'_>,
        (frame, time): (&Frame, Time),
        handle: HandHandle,
        pointer: Pos2,
    ) -> Option<Self> {
        let (Scene { open, projection, .. }, side) = (scene, handle.side);
        let solver = solver(*open, (frame, time), side)?;
        let point = solver.tip().filter(|_| handle.part == HandPart::Tip).unwrap_or(solver.fist());
        let sight = point - projection.ray(pointer).origin;
        let turn = frame.limb(side).handle(side.grip()).filter(|_| solver.tip().is_some());
        Some(Self {
            handle,
            base: solver.clone(),
            tilt: 0.0,
            time,
            carries_tip: false,
            aim: handle.place,
            last_pointer: pointer,
            gap: projection.screen(point).map_or(Vec2::ZERO, |place| place - handle.place),
            closing: if handle.is_at_edge { CATCH_UP.recip() } else { 0.0 },
            depth: (-sight.dot(projection.facing())).max(0.2),
            // An item that hardly leans towards the viewer is not meant to come closer still.
            away: [0.0, 0.35]
                .map(|bias| (sight.normalize().dot(solver.direction()) + bias).signum()),
            across: -Handles::new(&solver, None, projection).heading.rot90(),
            roll: [0.0; 2],
            turn: turn.map(|handle| Turn {
                bone: side.grip(),
                handle,
                axis: solver.direction(),
                degrees: 0.0,
            }),
            solver,
        })
    }

    /// Takes hold of a point of the path, which is the tip's or the fist's.
    pub(super) fn on_path(
        scene: &Scene<'_>,
        time: Time,
        is_tip: bool,
        pointer: Pos2,
    ) -> Option<Self> {
        let frame = scene.open.session.framer()(
            &scene.open.session.take(scene.open.clip),
            Moment::at(time),
        );
        let part = if is_tip { HandPart::Tip } else { HandPart::Fist };
        let handle =
            HandHandle { side: scene.open.session.hand(), part, place: pointer, is_at_edge: false };
        let drag = Self::new(scene, (&frame, time), handle, pointer)?;
        Some(Self {
            handle: HandHandle { part: HandPart::Fist, ..handle },
            carries_tip: is_tip,
            ..drag
        })
    }

    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        projection: &Projection,
        (pointer, wheel): (Pos2, f32),
        snaps: bool,
    ) {
        let modifiers = ui.input(|input| input.modifiers);
        let pace = if modifiers.shift { FINE } else { 1.0 };
        let (mut step, mut further) = ((pointer - self.last_pointer) * pace, wheel * pace);
        self.last_pointer = pointer;
        if modifiers.alt && self.handle.part == HandPart::Fist {
            further -= 4.0 * std::mem::take(&mut step).y;
        }
        if step == Vec2::ZERO && further == 0.0 {
            return;
        }
        self.aim += step;
        let closed = (step.length() * self.closing).min(1.0);
        self.gap *= 1.0 - closed;
        self.closing = if closed < 1.0 { self.closing / (1.0 - closed) } else { 0.0 };
        let ray = projection.ray(self.aim + self.gap);
        match self.handle.part {
            HandPart::Fist => self.move_hand(projection, ray, further),
            HandPart::Tip => {
                if step != Vec2::ZERO {
                    let [now, wanted] = &mut self.away;
                    *now = (*now + *wanted * step.length() / 20.0).clamp(-1.0, 1.0);
                    self.base.drag_tip(ray.origin, ray.direction, *now);
                }
                self.solver = self.base.clone();
                self.tilt = self.solver.tilt(ray.origin, self.tilt - further * TILT_PER_POINT);
            }
            HandPart::Collar => {
                self.roll[0] += step.dot(self.across) * DEGREES_PER_POINT;
                self.roll[1] = if snaps {
                    (self.roll[0] / ROLL_STEP).round() * ROLL_STEP
                } else {
                    self.roll[0]
                };
                self.solver = self.base.clone();
                self.solver.roll(self.roll[1]);
            }
            HandPart::Elbow => {
                let [right, up, _] = projection.camera.axes();
                let elbow = self.solver.fist() - self.solver.arm_direction() * FOREARM;
                let scale = projection.length_at(projection.within_reach(elbow, 0.0), 1.0);
                self.solver
                    .swing_arm(self.solver.fist() - elbow - (right * step.x - up * step.y) * scale);
            }
        }
    }

    fn move_hand(&mut self, projection: &Projection, ray: Ray, further: f32) {
        let ahead = -ray.direction.dot(projection.facing());
        let carried = |solver: &HandSolver| {
            solver.tip().filter(|_| self.carries_tip).unwrap_or(solver.fist())
        };
        if further != 0.0 {
            // From where it is, which may be nearer than was asked for.
            let depth = (carried(&self.solver) - ray.origin).dot(ray.direction) * ahead;
            self.depth =
                (depth * (further * DEPTH_PER_POINT).exp()).clamp(NEAREST.min(depth), 30.0);
        }
        let mut target = ray.at(self.depth / ahead);
        // The tip's way from the fist changes as the grip bends, and the arm may not reach.
        for _ in 0..if self.carries_tip { 8 } else { 1 } {
            let fist = target + self.solver.fist() - carried(&self.solver);
            self.solver.move_fist(self.solver.within_reach(fist));
            let depth = (carried(&self.solver) - ray.origin).dot(ray.direction) * ahead;
            target = ray.at(depth.min(self.depth).max(0.2) / ahead);
        }
    }

    pub(super) fn readout(&self) -> String {
        match self.handle.part {
            HandPart::Fist => {
                let beyond = self.solver.fist() * 1.01;
                let is_stretched = self.solver.within_reach(beyond) != beyond;
                let limit = if is_stretched { ", the arm's full reach" } else { "" };
                let ahead = words::decimal(f64::from(-self.solver.fist().z), 2);
                format!("{ahead} blocks ahead{limit}")
            }
            HandPart::Tip if self.tilt.abs() >= 0.5 => {
                let way = if self.tilt > 0.0 { "towards you" } else { "away" };
                format!("{}° {way}", words::decimal(f64::from(self.tilt.abs()), 0))
            }
            HandPart::Collar => format!("{}°", words::decimal(f64::from(self.roll[1]), 0)),
            HandPart::Tip | HandPart::Elbow => String::new(),
        }
    }

    pub(super) fn edit(&self) -> Edit {
        let mut change = PoseChange::new(self.handle.part.label(), self.time, self.solver.values());
        change.hand = Some(self.handle.side);
        change.turn = self
            .turn
            .map(|turn| Turn { degrees: self.roll[1], ..turn })
            .filter(|it| it.degrees.abs() > Turn::TWIRL);
        change.into()
    }
}

/// There is none for a hand that is locked or hidden.
pub(crate) fn solver(
    open: ClipView<'_>,
    (frame, time): (&Frame, Time),
    side: Side,
) -> Option<HandSolver> {
    let is_editable =
        [side.arm(), side.grip()].iter().all(|&bone| open.session.flags.is_editable(bone));
    let aspect = open.preferences.widest_aspect();
    let solver = if open.clip.is_item_loose(side, time) {
        frame.limb(side).solver(None, aspect)
    } else {
        open.view.scenery.library.solver(frame, side, aspect)
    };
    solver.filter(|_| is_editable)
}
