//! Triangles that follow nodes.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::look::{Image, Quad};

/// Triangles that share a picture, which repeats.
#[derive(Debug)]
pub struct Surface {
    corners: Vec<Corner>,
    image: Arc<Image>,
    /// A node, and the matrix from the corners' space to that node's.
    joints: Vec<(usize, Mat4)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Before any joint moves it.
    pub position: Vec3,
    pub normal: Vec3,
    /// From the top left of the picture.
    pub uv: Vec2,
    /// Places among [`Surface::joint_matrices`].
    pub joints: [u16; 4],
    /// They total 1.
    pub weights: Vec4,
}

impl Corner {
    /// One that follows only the first joint.
    pub(super) fn rigid(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, joints: [0; 4], weights: Vec4::X }
    }

    pub(super) fn skinned(&self, joints: &[Mat4]) -> Vec3 {
        (0..4)
            .map(|slot| {
                joints[usize::from(self.joints[slot])].transform_point3(self.position)
                    * self.weights[slot]
            })
            .sum()
    }
}

impl Surface {
    /// Mends what files leave out or get wrong: normals, weights, and joints that do not exist.
    /// There has to be one joint at least.
    pub(super) fn new(
        mut corners: Vec<Corner>,
        image: Arc<Image>,
        joints: Vec<(usize, Mat4)>,
    ) -> Arc<Self> {
        corners.truncate(corners.len() / 3 * 3);
        for triangle in corners.as_chunks_mut::<3>().0 {
            let [a, b, c] = triangle.map(|corner| corner.position);
            for corner in triangle {
                corner.normal =
                    corner.normal.normalize_or((b - a).cross(c - a).normalize_or(Vec3::Y));
                for slot in 0..4 {
                    if usize::from(corner.joints[slot]) >= joints.len() {
                        (corner.joints[slot], corner.weights[slot]) = (0, 0.0);
                    }
                }
                corner.weights = Some(corner.weights / corner.weights.element_sum())
                    .filter(|it| it.is_finite())
                    .unwrap_or(Vec4::X);
            }
        }
        Arc::new(Self { corners, image, joints })
    }

    /// The corners of some faces that follow one joint.
    pub(super) fn triangles(
        quads: impl IntoIterator<Item = Quad>,
        joint: u16,
    ) -> impl Iterator<Item = Corner> {
        let corner = move |quad: &Quad, index: usize| Corner {
            joints: [joint; 4],
            ..Corner::rigid(quad.corners[index], quad.normal, quad.uvs[index])
        };
        quads.into_iter().flat_map(move |quad| [0, 1, 2, 0, 2, 3].map(|index| corner(&quad, index)))
    }

    /// Three for each triangle.
    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    /// What moves its corners, given the matrix of each of the model's nodes.
    pub fn joint_matrices(&self, nodes: &[Mat4]) -> Vec<Mat4> {
        self.joints
            .iter()
            .map(|&(node, bind)| nodes.get(node).map_or(bind, |node| *node * bind))
            .collect()
    }
}

/// A material's texture times its colour.
pub(super) fn paint(texture: Option<Image>, linear_colour: Vec3) -> Arc<Image> {
    let [red, green, blue] =
        linear_colour.to_array().map(|part| (part.powf(1.0 / 2.2) * 255.0).round() as u8);
    let image = texture.map(|image| image.tinted([red, green, blue]));
    Arc::new(image.unwrap_or_else(|| Image::from_fn(1, 1, |_, _| [red, green, blue, 255])))
}

/// A texture, or else a note that says why there is none.
pub(super) fn decoded(
    name: &str,
    bytes: Result<Vec<u8>, String>,
    notes: &mut BTreeSet<String>,
) -> Option<Image> {
    let image = bytes.and_then(|it| {
        Image::decode_any(&it).ok_or_else(|| "it is no PNG or JPEG that can be read".to_owned())
    });
    image
        .map_err(|cause| notes.insert(format!("the texture of `{name}` is left out: {cause}")))
        .ok()
}
