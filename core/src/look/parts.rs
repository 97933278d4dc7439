//! The meshes of an item's model parts, and those in a pose.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::{Mat4, Vec3};
use serde::Deserialize as _;

use super::elements::Element;
use super::files::{Files, Loaded};
use super::model::Displays;
use super::{Image, Look, Mesh, Part, Quad};
use crate::clip::Pose;
use crate::parts::{Definition, Geometry, Strip, file_of, guesses};
use crate::rig::{Handle, UNIT};
use crate::skeleton::Bone;

#[derive(Debug)]
pub(super) struct PartsShape {
    pub(super) geometry: Geometry,
    /// Unless those of the item's Java model count.
    pub(super) displays: Option<Displays>,
    skins: Vec<PartSkin>,
    /// Why some of it is left out.
    fault: Option<String>,
}

/// The faces of one bone.
#[derive(Debug)]
struct PartSkin {
    /// The bone's place in the model.
    index: usize,
    quads: Vec<Quad>,
    image: Image,
    strip: Option<Strip>,
    /// One for each frame, made when it is first shown.
    meshes: Vec<OnceLock<Arc<Mesh>>>,
}

/// An item's parts at one moment.
#[derive(Debug)]
pub struct PosedParts {
    pub(super) shape: Arc<PartsShape>,
    /// From the model, in pixels, to where it is shown.
    pub(super) base: Mat4,
    pub(super) pose: Pose,
    /// The real seconds that strips of frames go by.
    pub(super) clock: f32,
}

fn texture(files: &Files, reference: &str) -> Loaded<Image> {
    let [first, second] = guesses::texture_files(reference);
    let (_, blob) = files.find(&first).or_else(|cause| files.find(&second).map_err(|_| cause))?;
    let png = blob.read().map_err(|error| error.to_string());
    png.and_then(|png| Image::decode_whole(&png, true))
        .map_err(|cause| format!("the texture {reference} is broken: {cause}"))
}

impl PartsShape {
    pub(super) fn load(files: &Files, definition: &Definition) -> Loaded<Self> {
        let path = file_of(&definition.geometry);
        let geometry =
            Geometry::read(&files.json(&path)?).map_err(|cause| format!("{path} {cause}"))?;
        let display = guesses::display(definition.display.as_ref(), geometry.display.as_ref());
        let displays = display
            .map(Displays::deserialize)
            .transpose()
            .map_err(|error| format!("the display of its model parts is broken: {error}"))?;
        let (mut images, mut skins, mut fault) = (HashMap::new(), Vec::new(), None);
        for (index, part) in geometry.parts.iter().enumerate() {
            let (name, reference) = (part.bone.name(), geometry.texture_of(index, definition));
            let glow = guesses::listed(&definition.glows, name).copied().unwrap_or_default();
            let is_one_sided = guesses::is_one_sided(definition, name);
            let elements = Vec::from_iter(
                part.cubes.iter().map(|it| Element::of_cube(it, geometry.texture_size)),
            );
            let quads =
                Vec::from_iter(elements.iter().flat_map(Element::quads).map(|(_, it)| Quad {
                    glow,
                    is_one_sided,
                    ..it
                }));
            if quads.is_empty() {
                continue;
            }
            match images.entry(reference).or_insert_with(|| texture(files, reference)).clone() {
                Ok(image) => {
                    let strip = guesses::listed(&definition.strips, name)
                        .copied()
                        .filter(|it| it.fits(image.height()));
                    let meshes = vec![OnceLock::new(); strip.map_or(1, |it| it.frames)];
                    skins.push(PartSkin { index, quads, image, strip, meshes });
                }
                Err(cause) => fault = fault.or(Some(cause)),
            }
        }
        // What shows through has to be drawn last.
        skins.sort_by_cached_key(|it| {
            it.image.rgba().iter().skip(3).step_by(4).any(|alpha| (1..255).contains(alpha))
        });
        match fault {
            Some(cause) if skins.is_empty() => Err(cause),
            fault => Ok(Self {
                geometry,
                displays: displays.map(Displays::with_left_hands),
                skins,
                fault,
            }),
        }
    }
}

impl PartSkin {
    fn mesh_at(&self, seconds: f32) -> &Arc<Mesh> {
        let (frame, height) =
            self.strip.map_or((0, self.image.height()), |it| (it.frame_at(seconds), it.height));
        self.meshes[frame]
            .get_or_init(|| Mesh::new(self.quads.clone(), self.image.rows(frame * height, height)))
    }
}

impl PosedParts {
    /// Upright and at its own size, with the file's origin at the origin.
    #[must_use]
    pub fn by_itself(self) -> Self {
        let base = Mat4::from_scale(Vec3::splat(UNIT))
            * Mat4::from_translation(-Geometry::in_java(Vec3::ZERO));
        Self { base, ..self }
    }

    /// Placed by a further matrix, such as that of a hand's item.
    #[must_use]
    pub fn moved(self, matrix: Mat4) -> Self {
        Self { base: matrix * self.base, ..self }
    }

    pub fn geometry(&self) -> &Geometry {
        &self.shape.geometry
    }

    /// Where a point of the file is while no bone moves.
    pub fn place_of(&self, point: Vec3) -> Vec3 {
        self.base.transform_point3(Geometry::in_java(point))
    }

    /// There is none under a parent that is scaled to nothing.
    pub fn handle(&self, bone: Bone) -> Option<Handle> {
        self.geometry().handle(bone, &self.pose, self.base)
    }

    pub fn look(&self) -> Look {
        let (geometry, skins) = (self.geometry(), self.shape.skins.iter());
        let matrices =
            Vec::from_iter(geometry.matrices(&self.pose).into_iter().map(|it| self.base * it));
        let part = |skin: &PartSkin| Part {
            mesh: Arc::clone(skin.mesh_at(self.clock)),
            matrix: matrices[skin.index],
            bone: Some(geometry.parts[skin.index].bone),
        };
        let pivots = geometry
            .parts
            .iter()
            .zip(&matrices)
            .map(|(it, matrix)| (it.bone, *matrix * Mat4::from_translation(it.pivot)));
        Look {
            // A scale of 0 hides a bone.
            parts: skins.map(part).filter(|it| it.matrix.determinant() != 0.0).collect(),
            fault: self.shape.fault.clone(),
            is_stand_in: false,
            pivots: pivots.collect(),
        }
    }
}
