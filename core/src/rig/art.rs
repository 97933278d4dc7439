//! Our own pixel art, kept as rows of letters so that it can be read and diffed.

use std::collections::HashMap;

use serde::Deserialize;

use super::ArmModel;
use super::mesh::{SKIN_SIZE, skin_origins};
use crate::clip::Side;
use crate::tables::table;

table!(ART: Art = "art/sprites.json");

#[derive(Deserialize)]
struct Art {
    /// A letter that is not here is transparent.
    palette: HashMap<char, [u8; 3]>,
    sprites: HashMap<String, Vec<String>>,
}

/// Rows of sRGB pixels with alpha, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Haymaker's own skin. Only the arms are painted.
    pub fn stand_in_skin(model: ArmModel) -> Self {
        let mut skin = Self { width: SKIN_SIZE, pixels: vec![[0; 4]; SKIN_SIZE * SKIN_SIZE] };
        let layers = ["arm", "sleeve"].map(Self::sprite);
        for side in Side::BOTH {
            for (layer, (left, top)) in layers.iter().zip(skin_origins(side)) {
                for (y, row) in layer.pixels.chunks(layer.width).enumerate() {
                    // A slim arm lacks one column of each face that spans its width.
                    let spare = if y < 4 { [7, 11] } else { [7, 15] };
                    let kept = row
                        .iter()
                        .enumerate()
                        .filter(|(x, _)| model == ArmModel::Classic || !spare.contains(x));
                    for (x, (_, pixel)) in kept.enumerate() {
                        skin.pixels[(top + y) * SKIN_SIZE + left + x] = *pixel;
                    }
                }
            }
        }
        skin
    }

    pub(super) fn sprite(name: &str) -> Self {
        let rows = &ART.sprites[name];
        let pixel = |letter| ART.palette.get(&letter).map_or([0; 4], |&[r, g, b]| [r, g, b, 255]);
        Self {
            width: rows[0].len(),
            pixels: rows.iter().flat_map(|row| row.chars()).map(pixel).collect(),
        }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(super) fn is_visible(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height() && self.pixels[y * self.width + x][3] > 0
    }
}
