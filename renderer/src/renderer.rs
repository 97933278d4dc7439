//! Drawing a scene.

use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt as _;

use crate::pipelines::Pipelines;
use crate::target::describe_texture;
use crate::{Colour, Influence, Mesh, Scene, Target, Vertex};

/// The shader has this number too.
const JOINTS_IN_A_ROW: usize = 256;

/// Draws scenes with one device.
#[derive(Debug)]
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pipelines: Pipelines,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Globals {
    camera: [f32; 16],
    backdrop: [[Colour; 2]; 2],
}

/// There is no graphics driver, not even a software one.
#[derive(Debug, thiserror::Error)]
#[error(
    "there is no graphics driver to draw with ({0}). On Debian without a GPU, install mesa-vulkan-drivers and libvulkan1"
)]
pub struct NoDevice(String);

impl Renderer {
    /// A renderer with a device of its own, which needs no window and no display.
    pub fn headless() -> Result<Self, NoDevice> {
        let adapter = |backends| {
            let descriptor = wgpu::InstanceDescriptor {
                backends,
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            };
            pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()))
        };
        let adapter = match wgpu::Backends::from_env() {
            Some(chosen) => adapter(chosen),
            None => {
                adapter(wgpu::Backends::PRIMARY).or_else(|_| adapter(wgpu::Backends::SECONDARY))
            }
        };
        let adapter = adapter.map_err(|error| NoDevice(error.to_string()))?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| NoDevice(error.to_string()))?;
        Ok(Self::new(&device, &queue))
    }

    /// Compiles the shaders.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), pipelines: Pipelines::new(device) }
    }

    /// Uploads triangles, three vertices each, and a texture that is sampled without smoothing.
    /// `rgba` has four bytes for each of the `size` pixels.
    pub fn mesh(&self, triangles: &[Vertex], size: [u32; 2], rgba: &[u8]) -> Mesh {
        Mesh {
            vertices: self.buffer(triangles, wgpu::BufferUsages::VERTEX),
            influences: None,
            vertex_count: triangles.len() as u32,
            texture: self
                .texture(&describe_texture(size, wgpu::TextureUsages::TEXTURE_BINDING), rgba),
        }
    }

    /// Like [`Self::mesh`], with an influence for each vertex. Its texture repeats.
    pub fn skinned_mesh(
        &self,
        triangles: &[Vertex],
        influences: &[Influence],
        size: [u32; 2],
        rgba: &[u8],
    ) -> Mesh {
        let influences = Some(self.buffer(influences, wgpu::BufferUsages::VERTEX));
        Mesh { influences, ..self.mesh(triangles, size, rgba) }
    }

    fn texture(&self, descriptor: &wgpu::TextureDescriptor<'_>, bytes: &[u8]) -> wgpu::BindGroup {
        let order = wgpu::util::TextureDataOrder::default();
        let texture = self.device.create_texture_with_data(&self.queue, descriptor, order, bytes);
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        self.bind(&self.pipelines.texture_layout, wgpu::BindingResource::TextureView(&view))
    }

    /// As a texture, since not every device gives a vertex shader a buffer of any length.
    fn joints(&self, joints: &[glam::Mat4]) -> wgpu::BindGroup {
        let rows = joints
            .len()
            .div_ceil(JOINTS_IN_A_ROW)
            .min(self.device.limits().max_texture_dimension_2d as usize);
        let mut joints = joints.to_vec();
        joints.resize(rows * JOINTS_IN_A_ROW, glam::Mat4::IDENTITY);
        let size = [4 * JOINTS_IN_A_ROW as u32, rows as u32];
        let descriptor = describe_texture(size, wgpu::TextureUsages::TEXTURE_BINDING);
        let floats =
            wgpu::TextureDescriptor { format: wgpu::TextureFormat::Rgba32Float, ..descriptor };
        self.texture(&floats, bytemuck::cast_slice(&joints))
    }

    /// Replaces the picture in a target.
    pub fn draw(&self, scene: &Scene<'_>, target: &Target) {
        let backdrop = [scene.backdrop.sky, scene.backdrop.ground];
        let globals = Globals { camera: scene.camera.matrix().to_cols_array(), backdrop };
        let globals = self.buffer(&[globals], wgpu::BufferUsages::UNIFORM);
        let mut encoder =
            self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut pass = begin_pass(&mut encoder, target);
        let globals_group = self.bind(&self.pipelines.globals_layout, globals.as_entire_binding());
        pass.set_bind_group(0, &globals_group, &[]);
        pass.set_pipeline(&self.pipelines.backdrop);
        pass.draw(0..12, 0..1);

        let joints = (!scene.joints.is_empty()).then(|| self.joints(&scene.joints));
        let instances = self.buffer(&scene.instances, wgpu::BufferUsages::VERTEX);
        for (index, mesh) in (0..).zip(&scene.meshes).filter(|(_, mesh)| mesh.vertex_count > 0) {
            if let Some((influences, joints)) = mesh.influences.as_ref().zip(joints.as_ref()) {
                pass.set_pipeline(&self.pipelines.skinned_meshes);
                pass.set_bind_group(2, joints, &[]);
                pass.set_vertex_buffer(2, influences.slice(..));
            } else {
                pass.set_pipeline(&self.pipelines.meshes);
            }
            pass.set_bind_group(1, &mesh.texture, &[]);
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
            pass.draw(0..mesh.vertex_count, index..index + 1);
        }
        if !scene.lines.is_empty() {
            pass.set_pipeline(&self.pipelines.lines);
            pass.set_vertex_buffer(
                0,
                self.buffer(&scene.lines, wgpu::BufferUsages::VERTEX).slice(..),
            );
            pass.draw(0..2 * scene.lines.len() as u32, 0..1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    fn buffer(&self, items: &[impl Pod], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resource: wgpu::BindingResource<'_>,
    ) -> wgpu::BindGroup {
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

fn begin_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, target: &Target) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Discard;
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.samples,
            depth_slice: None,
            resolve_target: Some(&target.picture),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &target.depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
