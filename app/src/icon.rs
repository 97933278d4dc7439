//! A pack's icon, from any picture.

use std::io::Cursor;
use std::sync::Arc;

use image::imageops::FilterType;
use image::{ImageFormat, ImageResult, RgbaImage};

/// The game shows an icon at 32 points, so more than this is only weight.
const MAX_SIZE: u32 = 256;
const MAX_SOURCE_SIZE: u32 = 8192;

#[derive(Clone)]
pub(crate) struct Icon {
    pub(crate) png: Arc<[u8]>,
    pub(crate) pixels: Arc<RgbaImage>,
}

impl Icon {
    /// A square PNG that is small enough keeps its bytes. Of any other picture, the middle is taken.
    pub(crate) fn from_picture(bytes: Arc<[u8]>) -> ImageResult<Self> {
        let mut reader = image::ImageReader::new(Cursor::new(&*bytes)).with_guessed_format()?;
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(MAX_SOURCE_SIZE), Some(MAX_SOURCE_SIZE));
        reader.limits(limits);
        let picture = reader.decode()?;
        let size = picture.width().min(picture.height()).min(MAX_SIZE);
        if (picture.width(), picture.height()) == (size, size)
            && image::guess_format(&bytes)? == ImageFormat::Png
        {
            return Ok(Self { png: bytes, pixels: Arc::new(picture.into_rgba8()) });
        }
        let pixels = picture.resize_to_fill(size, size, FilterType::Triangle).into_rgba8();
        let mut png = Vec::new();
        pixels.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
        Ok(Self { png: png.into(), pixels: Arc::new(pixels) })
    }
}
