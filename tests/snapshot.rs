//! Comparing a picture with the one in `tests/snapshots`.

use std::path::Path;

use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

/// Drivers differ in the pixels on edges, so up to `allowed` pixels may differ plainly.
/// `HAYMAKER_BLESS` takes the picture as the right one.
#[track_caller]
pub(crate) fn assert_unchanged(name: &str, found: &RgbaImage, allowed: usize) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/snapshots/{name}.png"));
    if std::env::var_os("HAYMAKER_BLESS").is_some() {
        // The lowest bits hardly count, and make the file much larger.
        let mut coarse = found.clone();
        coarse.iter_mut().for_each(|value| *value |= 7);
        let out = std::fs::File::create(&file).unwrap();
        let encoder =
            PngEncoder::new_with_quality(out, CompressionType::Best, FilterType::NoFilter);
        coarse.write_with_encoder(encoder).unwrap();
    }
    let expected = image::open(&file).unwrap().into_rgba8();
    let pairs = found.pixels().zip(expected.pixels());
    let changed = pairs.filter(|(a, b)| (0..4).any(|it| a[it].abs_diff(b[it]) > 24)).count();
    if found.dimensions() != expected.dimensions() || changed >= allowed {
        let new = file.with_extension("new.png");
        found.save(&new).unwrap();
        panic!("{changed} pixels of {name} have changed; see {}", new.display());
    }
}
