//! The state that lasts as long as the device.

use crate::scene::{Influence, Instance, LineEnd, Vertex};
use crate::target::{COLOUR_FORMAT, DEPTH_FORMAT, SAMPLES};

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(crate) globals_layout: wgpu::BindGroupLayout,
    pub(crate) texture_layout: wgpu::BindGroupLayout,
    pub(crate) backdrop: wgpu::RenderPipeline,
    pub(crate) meshes: wgpu::RenderPipeline,
    pub(crate) skinned_meshes: wgpu::RenderPipeline,
    pub(crate) lines: wgpu::RenderPipeline,
}

struct Recipe<'a> {
    entry_points: [&'a str; 2],
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: wgpu::PrimitiveTopology,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let globals_layout = layout_of_one(device, wgpu::ShaderStages::VERTEX, uniform);
        let texture_layout = layout_of_one(device, wgpu::ShaderStages::VERTEX_FRAGMENT, texture);
        let shader = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));

        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 12 => Float32x2];
        let instance = wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 8 => Float32, 9 => Uint32];
        let influence = wgpu::vertex_attr_array![10 => Uint16x4, 11 => Float32x4];
        let line_end = wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
        let plain = Recipe {
            entry_points: ["backdrop_vertex", "coloured_fragment"],
            groups: &[Some(&globals_layout)],
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
        };
        let buffers = [
            Some(buffer_of::<Vertex>(wgpu::VertexStepMode::Vertex, &vertex)),
            Some(buffer_of::<Instance>(wgpu::VertexStepMode::Instance, &instance)),
            Some(buffer_of::<Influence>(wgpu::VertexStepMode::Vertex, &influence)),
        ];
        let groups = [Some(&globals_layout), Some(&texture_layout), Some(&texture_layout)];
        let meshes = Recipe {
            entry_points: ["mesh_vertex", "mesh_fragment"],
            groups: &groups[..2],
            buffers: &buffers[..2],
            ..plain
        };
        let skinned_meshes = Recipe {
            entry_points: ["skinned_vertex", "repeating_fragment"],
            groups: &groups,
            buffers: &buffers,
            ..plain
        };
        let lines = Recipe {
            entry_points: ["line_vertex", "coloured_fragment"],
            buffers: &[Some(buffer_of::<LineEnd>(wgpu::VertexStepMode::Vertex, &line_end))],
            topology: wgpu::PrimitiveTopology::LineList,
            ..plain
        };
        let [backdrop, meshes, skinned_meshes, lines] =
            [plain, meshes, skinned_meshes, lines].map(|recipe| recipe.build(device, &shader));
        Self { globals_layout, texture_layout, backdrop, meshes, skinned_meshes, lines }
    }
}

impl Recipe<'_> {
    fn build(&self, device: &wgpu::Device, shader: &wgpu::ShaderModule) -> wgpu::RenderPipeline {
        let [vertex, fragment] = self.entry_points.map(Some);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: vertex,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: vertex,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: shader,
                entry_point: vertex,
                buffers: self.buffers,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module: shader,
                entry_point: fragment,
                targets: &[Some(wgpu::ColorTargetState {
                    format: COLOUR_FORMAT,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
                compilation_options: wgpu::PipelineCompilationOptions::default(),
            }),
            // The shader culls, as sleeves are two-sided and the eye is often inside an arm.
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn layout_of_one(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BindingType,
) -> wgpu::BindGroupLayout {
    let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn buffer_of<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}
