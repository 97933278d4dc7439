//! What is drawn.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};

use crate::Camera;

/// Red, green, blue and alpha, in sRGB and not premultiplied.
pub type Colour = [u8; 4];

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    /// The least that it is lit, and 1 if it has no back.
    finish: Vec2,
}

/// The joints that move a vertex.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Influence {
    joints: [u16; 4],
    weights: [f32; 4],
}

/// Triangles and their texture, on the GPU. [`Renderer::mesh`](crate::Renderer::mesh) makes one.
#[derive(Debug)]
pub struct Mesh {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) influences: Option<wgpu::Buffer>,
    pub(crate) vertex_count: u32,
    pub(crate) texture: wgpu::BindGroup,
}

/// A thin line that meshes can hide.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line([LineEnd; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LineEnd {
    position: Vec3,
    colour: Colour,
}

/// Two vertical gradients that meet at the middle of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backdrop {
    /// From the top to the horizon.
    pub sky: [Colour; 2],
    /// From the horizon to the bottom.
    pub ground: [Colour; 2],
}

/// Everything in one picture. It is cheap, and built anew for each.
#[derive(Debug)]
pub struct Scene<'a> {
    pub(crate) camera: Camera,
    pub(crate) backdrop: Backdrop,
    pub(crate) meshes: Vec<&'a Mesh>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) joints: Vec<Mat4>,
    pub(crate) lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    matrix: [f32; 16],
    tint: Colour,
    opacity: f32,
    first_joint: u32,
}

impl Influence {
    /// The weights have to total 1.
    pub fn new(joints: [u16; 4], weights: [f32; 4]) -> Self {
        Self { joints, weights }
    }
}

impl Vertex {
    /// `uv` has its origin at the top left of the texture.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, finish: Vec2::ZERO }
    }

    /// Lit at least so much, from 0 to 1. A triangle with one side is seen where its corners go clockwise.
    #[must_use]
    pub fn finished(self, glow: f32, is_one_sided: bool) -> Self {
        Self { finish: Vec2::new(glow, is_one_sided.into()), ..self }
    }
}

impl Line {
    pub fn new(from: Vec3, to: Vec3, colour: Colour) -> Self {
        Self([from, to].map(|position| LineEnd { position, colour }))
    }
}

impl Backdrop {
    pub fn plain(colour: Colour) -> Self {
        Self { sky: [colour; 2], ground: [colour; 2] }
    }
}

impl<'a> Scene<'a> {
    pub fn new(camera: Camera, backdrop: Backdrop) -> Self {
        Self {
            camera,
            backdrop,
            meshes: Vec::new(),
            instances: Vec::new(),
            joints: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Adds a mesh. The alpha of `tint` says how much of that colour is mixed into it. One
    /// that is not opaque shows only what was added before it.
    pub fn add_mesh(&mut self, mesh: &'a Mesh, matrix: Mat4, tint: Colour, opacity: f32) {
        self.add_skinned_mesh(mesh, &[], matrix, tint, opacity);
    }

    /// Adds a mesh that has influences, with the matrix of each of its joints.
    pub fn add_skinned_mesh(
        &mut self,
        mesh: &'a Mesh,
        joints: &[Mat4],
        matrix: Mat4,
        tint: Colour,
        opacity: f32,
    ) {
        let first_joint = self.joints.len() as u32;
        self.meshes.push(mesh);
        self.joints.extend(joints);
        self.instances.push(Instance {
            matrix: matrix.to_cols_array(),
            tint,
            opacity,
            first_joint,
        });
    }

    pub fn add_lines(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.lines.extend(lines);
    }
}
