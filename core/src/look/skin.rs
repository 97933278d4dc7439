//! The player's arms, and the rest of the figure.

use std::sync::Arc;

use glam::{Mat4, vec2, vec3};

use super::shapes::skin_box;
use super::{Image, Mesh, figure};
use crate::rig::ArmModel;
use crate::skeleton::Side;

const SIZE: usize = 64;
const SLEEVE_THICKNESS: f32 = 0.25;

/// Both arms with their sleeves. The origin of each is the shoulder, and +Y runs to the hand.
#[derive(Clone, Debug)]
pub struct Skin {
    model: ArmModel,
    arms: [Arc<Mesh>; 2],
    /// The upper and the lower slice of each part of a figure.
    slices: [[Arc<Mesh>; 2]; 6],
}

/// Where an arm and its sleeve start in a skin.
fn origins(side: Side) -> [(usize, usize); 2] {
    side.pick([(40, 16), (40, 32)], [(32, 48), (48, 48)])
}

impl Skin {
    /// Haymaker's own.
    pub fn stand_in(model: ArmModel) -> Self {
        let layers = ["arm", "sleeve"].map(Image::sprite);
        let image = Image::from_fn(SIZE, SIZE, |x, y| {
            let mut places =
                Side::BOTH.into_iter().flat_map(|side| origins(side).into_iter().zip(&layers));
            let inside = places.find(|((left, top), _)| {
                (*left..left + 16).contains(&x) && (*top..top + 16).contains(&y)
            });
            inside.map_or(figure::stand_in_pixel(x, y), |((left, top), layer)| {
                let (x, y) = (x - left, y - top);
                // A slim arm lacks one column of each face that spans its width.
                let spare = if y < 4 { [7, 10] } else { [7, 14] };
                let skipped =
                    spare.iter().filter(|&&it| model == ArmModel::Slim && x >= it).count();
                layer.pixel(x + skipped, y)
            })
        });
        Self::of(&image, model)
    }

    /// A skin of 64×64 pixels or a multiple of that, or an old one of half the height.
    pub fn from_png(png: &[u8], model: ArmModel) -> Result<Self, String> {
        let image = Image::decode(png, false)?;
        let (width, height) = (image.width(), image.height());
        if width % SIZE != 0 || (height != width && 2 * height != width) {
            return Err(format!("a skin is 64×64 or 64×32 pixels, but this is {width}×{height}"));
        }
        Ok(Self::of(&image, model))
    }

    fn of(image: &Image, model: ArmModel) -> Self {
        let is_old = image.height() < image.width();
        let square = Image::from_fn(image.width(), image.width(), |x, y| image.pixel(x, y));
        let width = if model == ArmModel::Slim { 3.0 } else { 4.0 };
        let arm = |side: Side| {
            // An old skin has no sleeves, and its left arm is its right one mirrored.
            let painted = if is_old { Side::Right } else { side };
            let low = vec3(painted.pick(1.0 - width, -1.0), -2.0, -2.0);
            let layers = origins(painted).into_iter().zip([0.0, SLEEVE_THICKNESS]);
            let quads = layers.flat_map(|((u, v), growth)| {
                let place = (vec2(u as f32, v as f32), SIZE as f32);
                skin_box(low, vec3(width, 12.0, 4.0), growth, place)
            });
            let flip = Mat4::from_scale(vec3(if painted == side { 1.0 } else { -1.0 }, 1.0, 1.0));
            Mesh::new(quads.map(|quad| quad.moved(flip)).collect(), square.clone())
        };
        let slices = std::array::from_fn(|index| {
            // In an old skin, the left limbs look like the right ones.
            let part = figure::PARTS[if is_old && index > 2 { index & !1 } else { index }];
            let rows = if index == 0 { [[0.0, 8.0]; 2] } else { [[0.0, 4.0], [4.0, 8.0]] };
            rows.map(|rows| {
                let quads = figure::slice(part, rows, model, if is_old { 1 } else { 2 });
                Mesh::new(quads, square.clone())
            })
        });
        Self { model, arms: Side::BOTH.map(arm), slices }
    }

    /// The upper or, from 1 on, the lower slice of a part such as `left_leg`: a cube of half a block
    /// that hangs below its origin.
    pub fn slice(&self, part: &str, order: u32) -> Option<&Arc<Mesh>> {
        Some(
            &self.slices[figure::PARTS.iter().position(|(name, ..)| *name == part)?]
                [usize::from(order > 0)],
        )
    }

    /// Some rows of a part, in pixels, hanging below the origin and facing -Z.
    pub(crate) fn rows(part: &str, rows: [f32; 2]) -> Vec<super::Quad> {
        let of_part = |part: figure::BodyPart| {
            let size = Mat4::from_scale(2.0 * part.2.with_y(rows[1]));
            figure::slice(part, rows, ArmModel::Classic, 1)
                .into_iter()
                .map(move |quad| quad.moved(size))
        };
        figure::PARTS.into_iter().filter(|(name, ..)| *name == part).flat_map(of_part).collect()
    }

    pub fn model(&self) -> ArmModel {
        self.model
    }

    /// One arm, which [`Limb::skin_matrix`](crate::rig::Limb::skin_matrix) puts in place.
    pub fn arm(&self, side: Side) -> &Arc<Mesh> {
        &self.arms[side as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_of_an_arm_is_painted() {
        for model in [ArmModel::Classic, ArmModel::Slim] {
            for arm in &Skin::stand_in(model).arms {
                let texels =
                    arm.quads[..6].iter().flat_map(|it| [it.uvs[0] * 64.0, it.uvs[2] * 64.0 - 1.0]);
                for texel in texels {
                    assert!(
                        arm.image.is_visible(texel.x as usize, texel.y as usize),
                        "{model:?} {texel}"
                    );
                }
            }
        }
    }
}
