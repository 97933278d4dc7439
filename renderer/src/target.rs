//! The texture that a picture is drawn into.

use std::sync::mpsc;

use crate::{Colour, Renderer};

pub(crate) const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The one count above 1 that every adapter supports.
pub(crate) const SAMPLES: u32 = 4;

/// A picture on the GPU. It can be drawn into again and again.
#[derive(Debug)]
pub struct Target {
    pub(crate) picture: wgpu::TextureView,
    pub(crate) samples: wgpu::TextureView,
    pub(crate) depth: wgpu::TextureView,
}

#[derive(Debug, thiserror::Error)]
#[error("the picture could not be read back: {0}")]
pub struct ReadError(String);

impl Target {
    /// The finished picture, with premultiplied alpha.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.picture
    }
}

impl Renderer {
    /// A target of this width and height in pixels, or the nearest that the device allows.
    pub fn target(&self, size: [u32; 2]) -> Target {
        let size = size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        let view = |format, sample_count, usage| {
            let usage = usage | wgpu::TextureUsages::RENDER_ATTACHMENT;
            let descriptor =
                wgpu::TextureDescriptor { format, sample_count, ..describe_texture(size, usage) };
            self.device
                .create_texture(&descriptor)
                .create_view(&wgpu::TextureViewDescriptor::default())
        };
        let readable = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
        Target {
            picture: view(COLOUR_FORMAT, 1, readable),
            samples: view(COLOUR_FORMAT, SAMPLES, wgpu::TextureUsages::empty()),
            depth: view(DEPTH_FORMAT, SAMPLES, wgpu::TextureUsages::empty()),
        }
    }

    /// Waits for a picture, and returns its pixels in rows from the top.
    pub fn read(&self, target: &Target) -> Result<Vec<Colour>, ReadError> {
        let texture = target.picture.texture();
        let row_bytes = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(row_bytes) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder =
            self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);

        let failed = |error: &dyn std::error::Error| ReadError(error.to_string());
        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        receiver.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let rows = bytes
            .chunks(row_bytes as usize)
            .map(|row| &row.as_chunks().0[..texture.width() as usize]);
        Ok(rows.flatten().copied().collect())
    }
}

pub(crate) fn describe_texture(
    [width, height]: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: COLOUR_FORMAT,
        usage,
        view_formats: &[],
    }
}
