//! Model parts: a Bedrock model that Punchy! draws in place of a held item, and its particles.

mod definition;
mod emitter;
mod geometry;
pub(crate) mod guesses;

pub use definition::{Definition, ENTRIES, Play};
pub use emitter::Emitter;
pub use geometry::Geometry;

pub(crate) use definition::Strip;
pub(crate) use geometry::{Cube, FaceUv, Uv};

/// The path in a pack of the model or the clip file that `namespace:path` names.
pub(crate) fn file_of(reference: &str) -> String {
    let (namespace, path) = reference.split_once(':').unwrap_or(("minecraft", reference));
    format!("assets/{namespace}/{path}")
}

/// How a definition names the file at a path under `assets`.
pub(crate) fn reference_to(path: &str) -> String {
    let path = path.strip_prefix("assets/").unwrap_or(path);
    path.strip_suffix(".png").unwrap_or(path).replacen('/', ":", 1)
}
