//! Meshes, lines and a camera in; an antialiased texture out. It knows nothing of clips.
//!
//! Colours are sRGB bytes throughout and are lit without conversion, as Minecraft does it.

mod camera;
mod pipelines;
mod renderer;
mod scene;
mod target;

pub use camera::{Camera, Ray};
pub use renderer::{NoDevice, Renderer};
pub use scene::{Backdrop, Colour, Influence, Line, Mesh, Scene, Vertex};
pub use target::{ReadError, Target};

#[cfg(test)]
mod tests;
