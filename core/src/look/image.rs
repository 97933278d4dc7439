//! Pictures: PNG files, and our own pixel art, which is kept as rows of letters.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, ImageReader, Limits};
use serde::Deserialize;

use crate::tables::table;

table!(ART: Art = "art/sprites.json");

/// Every graphics device takes a texture of this size.
const MAX_SIZE: u32 = 2048;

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
    pixels: Arc<[[u8; 4]]>,
}

impl Image {
    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> [u8; 4],
    ) -> Self {
        Self {
            width,
            pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect(),
        }
    }

    /// Of an animated texture, which is a strip of frames, only the first is kept.
    pub(super) fn decode(png: &[u8], is_strip: bool) -> Result<Self, String> {
        let whole = Self::decode_whole(png, is_strip)?;
        Ok(if is_strip { whole.rows(0, whole.width) } else { whole })
    }

    /// The height of a PNG file, without reading its pixels.
    pub(crate) fn height_of(png: &[u8]) -> Result<usize, String> {
        let size = ImageReader::with_format(Cursor::new(png), ImageFormat::Png).into_dimensions();
        size.map(|(_, height)| height as usize).map_err(|error| error.to_string())
    }

    /// Up to so many rows from one on, and no more than a texture can have.
    pub(super) fn rows(&self, first: usize, count: usize) -> Self {
        let end = self.height().min(first + count.min(MAX_SIZE as usize));
        Self { width: self.width, pixels: self.pixels[first * self.width..end * self.width].into() }
    }

    pub(crate) fn decode_whole(png: &[u8], is_strip: bool) -> Result<Self, String> {
        let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_SIZE);
        limits.max_image_height = Some(if is_strip { 16 * MAX_SIZE } else { MAX_SIZE });
        reader.limits(limits);
        let explain = |error| match error {
            image::ImageError::Limits(_) => {
                format!("it is larger than the limit of {MAX_SIZE} pixels")
            }
            other => other.to_string(),
        };
        let whole = reader.decode().map_err(explain)?.into_rgba8();
        Ok(Self { width: whole.width() as usize, pixels: whole.pixels().map(|it| it.0).collect() })
    }

    /// A model's PNG or JPEG texture, made smaller if need be.
    pub(crate) fn decode_any(bytes: &[u8]) -> Option<Self> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(4 * MAX_SIZE), Some(4 * MAX_SIZE));
        reader.limits(limits);
        let whole = reader.decode().ok().filter(|it| it.width() > 0 && it.height() > 0)?;
        let fitted = if whole.width().max(whole.height()) > MAX_SIZE {
            whole.thumbnail(MAX_SIZE, MAX_SIZE)
        } else {
            whole
        }
        .into_rgba8();
        Some(Self {
            width: fitted.width() as usize,
            pixels: fitted.pixels().map(|pixel| pixel.0).collect(),
        })
    }

    pub(crate) fn tinted(&self, [red, green, blue]: [u8; 3]) -> Self {
        let factors = [red, green, blue, 255].map(u16::from);
        let tinted = |pixel: [u8; 4]| {
            std::array::from_fn(|at| (u16::from(pixel[at]) * factors[at] / 255) as u8)
        };
        Self { width: self.width, pixels: self.pixels.iter().copied().map(tinted).collect() }
    }

    /// With each pixel either there or not. At 0 all are.
    pub(crate) fn cut_off(&self, least_alpha: u8) -> Self {
        let cut = |&[red, green, blue, alpha]: &[u8; 4]| {
            [red, green, blue, if alpha >= least_alpha { 255 } else { 0 }]
        };
        Self { width: self.width, pixels: self.pixels.iter().map(cut).collect() }
    }

    /// Outside the picture it is transparent.
    pub(super) fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        if x < self.width && y < self.height() { self.pixels[y * self.width + x] } else { [0; 4] }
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
        self.pixel(x, y)[3] > 0
    }
}
