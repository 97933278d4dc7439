//! What a picture shows. Equal shots need not be drawn twice.

use std::sync::{Arc, LazyLock};

use egui::Color32;
use glam::{Mat4, Vec3};
use haymaker_core::look::{Look, Mesh};
use haymaker_core::model::Surface;
use haymaker_core::playback::Frame;
use haymaker_core::rig::{FAR_PLANE, FIELD_OF_VIEW, NEAR_PLANE};
use haymaker_core::skeleton::{Bone, Side};
use haymaker_renderer::{Backdrop, Camera, Colour, Line, Ray};

use super::{Orbit, Scenery};
use crate::colours::COLOURS;

/// How much of its colour, out of 255, a ghost takes on.
const DOT_SIZE: f32 = 0.014;
const GHOST_TINT: u8 = 170;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub(crate) camera: Camera,
    pub(super) backdrop: Backdrop,
    pub(super) pieces: Vec<Piece>,
    pub(super) skinned: Vec<Skinned>,
    pub(super) lines: Vec<Line>,
}

/// An arm, or a part of an item, in its place.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// The bone that a click on it selects. A ghost has none.
    bone: Option<Bone>,
    pub(super) mesh: Arc<Mesh>,
    pub(super) matrix: Mat4,
    pub(super) tint: Colour,
    pub(super) opacity: f32,
}

/// A part of a model, with the matrices of its joints.
#[derive(Clone, Debug)]
pub(super) struct Skinned {
    pub(super) surface: Arc<Surface>,
    pub(super) joints: Vec<Mat4>,
    pub(super) matrix: Mat4,
    pub(super) tint: Colour,
    pub(super) opacity: f32,
}

pub(super) fn colour(colour: Color32) -> Colour {
    colour.to_srgba_unmultiplied()
}

pub(super) fn tint(with: Color32, strength: u8) -> Colour {
    let [red, green, blue, _] = colour(with);
    [red, green, blue, strength]
}

impl Shot {
    pub(super) fn empty(camera: Camera, backdrop: Backdrop) -> Self {
        Self { camera, backdrop, pieces: Vec::new(), skinned: Vec::new(), lines: Vec::new() }
    }

    pub(crate) fn eye(aspect: f32) -> Camera {
        Camera::new(FIELD_OF_VIEW, aspect, NEAR_PLANE, FAR_PLANE)
    }

    /// What the player sees, with nothing in it yet.
    pub(crate) fn from_the_eye(aspect: f32) -> Self {
        let backdrop =
            Backdrop { sky: COLOURS.sky.map(colour), ground: COLOURS.ground.map(colour) };
        Self::empty(Self::eye(aspect), backdrop)
    }

    /// A frame as it is seen in the game: arms by the player, and an emote by the others.
    pub(crate) fn in_game(frame: &Frame, aspect: f32) -> Self {
        match frame.figure() {
            Some(_) => Orbit::facing_a_figure().shot_outdoors(aspect),
            None => Self::from_the_eye(aspect),
        }
    }

    /// Shows `factor` times as much of the height, in a picture of this shape.
    pub(crate) fn widened(self, factor: f32, aspect: f32) -> Self {
        let half = ((FIELD_OF_VIEW / 2.0).to_radians().tan() * factor).atan();
        Self { camera: Camera::new(2.0 * half.to_degrees(), aspect, NEAR_PLANE, FAR_PLANE), ..self }
    }

    /// In this shape, on the side of one hand, and with the fist that is below the game's frame.
    pub(crate) fn cropped_to(self, side: Side, aspect: f32) -> Self {
        Self {
            camera: self.camera.cropped(aspect, 1.25, if side == Side::Right { 1.0 } else { -1.0 }),
            backdrop: Backdrop::plain(colour(COLOURS.sky[1])),
            ..self
        }
    }

    /// With nothing behind it.
    pub(crate) fn cut_out(self) -> Self {
        Self { backdrop: Backdrop::plain([0; 4]), lines: Vec::new(), ..self }
    }

    /// An item by itself, filling a square with nothing behind it.
    pub(crate) fn portrait(look: &Look) -> Self {
        let bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let (low, high) =
            look.outline().fold(bounds, |(low, high), it| (low.min(it), high.max(it)));
        let (middle, size) = ((low + high) / 2.0, (high - low).truncate().max_element());
        let fit = Mat4::from_scale(Vec3::splat(size.recip())) * Mat4::from_translation(-middle);
        let camera = Camera::new(6.0, 1.0, 5.0, 20.0).looking(Vec3::Z * 10.5, Vec3::ZERO);
        let mut shot = Self::empty(camera, Backdrop::plain([0; 4]));
        look.parts.iter().for_each(|part| shot.add(None, &part.mesh, fit * part.matrix));
        shot
    }

    /// With the arms that the game draws, or an emote's figure.
    pub(crate) fn with_frame(mut self, frame: &Frame, scenery: &Scenery) -> Self {
        match frame.figure() {
            Some(emote) => self.add_nodes(&emote.placements(frame.pose()), scenery),
            None => self.add_arms(frame, scenery, frame.drawn_sides()),
        }
        self
    }

    /// Adds an item by itself.
    pub(crate) fn add_look(&mut self, look: &Look) {
        look.parts.iter().for_each(|part| self.add(part.bone, &part.mesh, part.matrix));
    }

    pub(super) fn add_cross(&mut self, centre: Vec3, reach: f32, with: Color32) {
        let line =
            |axis: Vec3| Line::new(centre - axis * reach, centre + axis * reach, colour(with));
        self.lines.extend(Vec3::AXES.map(line));
    }

    /// Marks where particles start, and how far to each side of that.
    pub(crate) fn add_emitter(&mut self, [centre, reach]: [Vec3; 2]) {
        static DOT: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
            Mesh::cube([COLOURS.sounds.r(), COLOURS.sounds.g(), COLOURS.sounds.b()])
        });
        let dot =
            Mat4::from_scale(Vec3::splat(DOT_SIZE)) * Mat4::from_translation(Vec3::splat(-0.5));
        self.add(None, &DOT, Mat4::from_translation(centre) * dot);
        for axis in 0..3 {
            let [along, up, across] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * reach);
            let middles =
                [up + across, up - across, across - up, -up - across].map(|it| centre + it);
            self.lines.extend(
                middles.map(|it| Line::new(it - along, it + along, colour(COLOURS.sounds))),
            );
        }
    }

    /// Adds the arms on some sides, and their items.
    pub(crate) fn add_arms(
        &mut self,
        frame: &Frame,
        scenery: &Scenery,
        sides: impl IntoIterator<Item = Side>,
    ) {
        for side in sides {
            let (limb, skin) = (frame.limb(side), &scenery.skin);
            // The item goes first, as a sleeve may be translucent.
            for part in &scenery.library.held(frame, side).parts {
                let bone = part.bone.filter(|_| frame.poses_parts(side)).unwrap_or(side.grip());
                self.add(Some(bone), &part.mesh, limb.item() * part.matrix);
            }
            self.add(Some(side.arm()), skin.arm(side), limb.skin_matrix(skin.model()));
        }
    }

    pub(super) fn add(&mut self, bone: Option<Bone>, mesh: &Arc<Mesh>, matrix: Mat4) {
        let piece = Piece { bone, mesh: Arc::clone(mesh), matrix, tint: [0; 4], opacity: 1.0 };
        self.pieces.extend(matrix.is_finite().then_some(piece));
    }

    /// Adds what another shot has in other places, to show through.
    pub(crate) fn add_ghost(&mut self, other: Self, with: Color32, opacity: f32) {
        for piece in other.pieces {
            if self.pieces.iter().all(|own| {
                !own.matrix.abs_diff_eq(piece.matrix, 1e-4) || !Arc::ptr_eq(&own.mesh, &piece.mesh)
            }) {
                self.pieces.push(Piece {
                    bone: None,
                    tint: tint(with, GHOST_TINT),
                    opacity,
                    ..piece
                });
            }
        }
    }

    pub(crate) fn hide(&mut self, is_hidden: impl Fn(Bone) -> bool) {
        self.pieces.retain(|piece| !piece.bone.is_some_and(&is_hidden));
    }

    /// Makes one side a ghost, which can still be picked.
    pub(crate) fn fade(&mut self, side: Side, opacity: f32) {
        let is_its = |piece: &Piece| piece.bone.and_then(Bone::side) == Some(side);
        for piece in self.pieces.iter_mut().filter(|piece| is_its(piece)) {
            (piece.tint, piece.opacity) = (tint(COLOURS.text, GHOST_TINT), opacity);
        }
        // What shows through has to be drawn last.
        self.pieces.sort_by_key(is_its);
    }

    pub(crate) fn tint(&mut self, bone: Bone, with: Color32, strength: u8) {
        let own = self.pieces.iter_mut().filter(|piece| piece.bone == Some(bone));
        own.for_each(|piece| piece.tint = tint(with, strength));
    }

    /// The nearest arm or item along a ray, and the point where it is hit.
    pub(crate) fn pick(&self, ray: Ray) -> Option<(Bone, Vec3)> {
        let hits = self.pieces.iter().filter_map(|piece| Some((piece.bone?, piece.hit(ray)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(bone, distance)| (bone, ray.at(distance)))
    }
}

impl Piece {
    /// How far along a ray it is first hit.
    fn hit(&self, ray: Ray) -> Option<f32> {
        let distances = self.mesh.quads().iter().filter_map(|quad| {
            let [corner, along, _, across] =
                quad.corners.map(|corner| self.matrix.transform_point3(corner));
            let (along, across) = (along - corner, across - corner);
            let normal: Vec3 = along.cross(across);
            let distance = ray.distance_to_plane(corner, normal)?;
            let offset = ray.at(distance) - corner;
            let shares = [offset.cross(across), along.cross(offset)]
                .map(|area| area.dot(normal) / normal.length_squared());
            shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(distance)
        });
        distances.min_by(f32::total_cmp)
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh)
            && (self.matrix, self.tint, self.opacity) == (other.matrix, other.tint, other.opacity)
    }
}

impl PartialEq for Skinned {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.surface, &other.surface)
            && (&self.joints, self.matrix, self.tint, self.opacity)
                == (&other.joints, other.matrix, other.tint, other.opacity)
    }
}
