//! What a picture shows. Equal shots need not be drawn twice.

use egui::Color32;
use glam::{Mat4, Vec3, vec3};
use haymaker_core::clip::{Bone, Channel, Convention, Pose, Side};
use haymaker_core::edit::Snippet;
use haymaker_core::playback::Frame;
use haymaker_core::rig::{ArmModel, FAR_PLANE, FIELD_OF_VIEW, Item, NEAR_PLANE, Rig};
use haymaker_renderer::{Backdrop, Camera, Colour, Line, Ray};

use super::models::Model;
use crate::window::panels::ClipView;
use crate::window::theme::COLOURS;

/// How much of the selection colour, out of 255, the selected arm or item takes on.
const SELECTED_TINT: u8 = 22;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub(super) camera: Camera,
    pub(super) backdrop: Backdrop,
    pub(super) pieces: Vec<Piece>,
    pub(super) lines: Vec<Line>,
}

/// An arm or an item in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    /// The bone that a click on it selects.
    bone: Bone,
    pub(super) model: Model,
    pub(super) matrix: Mat4,
    pub(super) tint: Colour,
}

pub(super) fn colour(colour: Color32) -> Colour {
    colour.to_srgba_unmultiplied()
}

impl Shot {
    /// What the player sees, with nothing in it yet.
    pub(super) fn from_the_eye(aspect: f32) -> Self {
        let backdrop =
            Backdrop { sky: COLOURS.sky.map(colour), ground: COLOURS.ground.map(colour) };
        let camera = Camera::new(FIELD_OF_VIEW, aspect, NEAR_PLANE, FAR_PLANE);
        Self { camera, backdrop, pieces: Vec::new(), lines: Vec::new() }
    }

    pub(crate) fn of_saved_pose(snippet: &Snippet) -> Self {
        Self::of_pose(&snippet.pose(Convention::V2))
    }

    pub(crate) fn for_start_screen() -> Self {
        let mut pose = Pose::rest(Convention::V2);
        pose[Bone::RightArm.track(Channel::Rotation)] = vec3(-4.0, -18.0, 28.0);
        pose[Bone::RightArm.track(Channel::Position)] = vec3(3.0, 4.0, -2.0);
        Self::of_pose(&pose)
    }

    fn of_pose(pose: &Pose) -> Self {
        let (mut shot, model, sword) =
            (Self::from_the_eye(16.0 / 9.0), ArmModel::Classic, &Item::all()[0]);
        for side in Side::BOTH {
            shot.add(
                side.arm(),
                Model::Arm(side, model),
                Rig::standard().limb(side, pose).skin_matrix(model),
            );
        }
        let holder = Rig::standard().limb(Side::Right, pose).holding(sword);
        shot.add(Bone::GripRight, Model::Item(sword, 0), holder.item_matrix(sword));
        shot
    }

    /// Adds the arms on some sides, and their items.
    pub(super) fn add_arms(
        &mut self,
        open: ClipView<'_>,
        frame: &Frame,
        sides: impl IntoIterator<Item = Side>,
    ) {
        let (studio, model) = (open.studio, open.preferences.arm_model());
        for side in sides {
            self.add_arm(frame, side, model);
        }
        self.pieces.retain(|piece| !studio.flags.is_hidden(piece.bone));
        for piece in self
            .pieces
            .iter_mut()
            .filter(|piece| piece.bone == studio.bone() && !studio.playhead.is_playing())
        {
            piece.tint = colour(COLOURS.selection);
            piece.tint[3] = SELECTED_TINT;
        }
    }

    /// The arms that the game draws, with nothing of the editor's.
    pub(super) fn of_frame(aspect: f32, frame: &Frame, model: ArmModel) -> Self {
        let mut shot = Self::from_the_eye(aspect);
        for side in Side::BOTH.into_iter().filter(|&side| frame.hand(side).is_drawn) {
            shot.add_arm(frame, side, model);
        }
        shot
    }

    pub(super) fn tinted(mut self, tint: Color32) -> Self {
        for piece in &mut self.pieces {
            piece.tint = colour(tint);
        }
        self
    }

    fn add_arm(&mut self, frame: &Frame, side: Side, model: ArmModel) {
        let (limb, hand) = (frame.limb(Rig::standard(), side), frame.hand(side));
        self.add(side.arm(), Model::Arm(side, model), limb.skin_matrix(model));
        if let Some(item) = hand.item {
            self.add(side.grip(), Model::Item(item, hand.stage), limb.item_matrix(item));
        }
    }

    fn add(&mut self, bone: Bone, model: Model, matrix: Mat4) {
        self.pieces.extend(matrix.is_finite().then_some(Piece {
            bone,
            model,
            matrix,
            tint: [0; 4],
        }));
    }

    /// The nearest arm or item along a ray, and the point where it is hit.
    pub(super) fn pick(&self, ray: Ray) -> Option<(Bone, Vec3)> {
        let hits = self
            .pieces
            .iter()
            .filter_map(|piece| Some((piece.bone, piece.model.hit(piece.matrix, ray)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(bone, distance)| (bone, ray.at(distance)))
    }
}
