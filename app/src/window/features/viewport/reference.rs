//! A picture or a GIF behind the arms, to pose after, or a screenshot over them, to compare with.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{
    Align, Color32, ColorImage, Frame, Layout, Pos2, Rect, Slider, TextureHandle, TextureOptions,
    Ui, UiBuilder, pos2,
};
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::Progress;
use haymaker_core::input::read_file;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder as _, DynamicImage, ImageDecoder as _, ImageFormat};

use super::Viewport;
use crate::colours::COLOURS;
use crate::window::base::theme::RADIUS;
use crate::window::base::{Action, Panel};
use crate::window::host::{ClipView, Command, Host, JobKind, Outbox};
use crate::window::session::Scope;
use crate::window::widgets::{action_icon, choose};

const READING: JobKind = JobKind::awaited("Reading the picture…", Scope::Pack);
const MOST_BYTES: u64 = 64 << 20;
const MOST_FRAMES: usize = 300;
/// The longest side that is kept, of a picture and of a GIF's frames.
const LARGEST: [u32; 2] = [1920, 640];

pub(super) struct Reference {
    /// Each with the real seconds at which it ends.
    frames: Vec<(f64, Arc<ColorImage>)>,
    shown: Option<(usize, TextureHandle)>,
    pub(super) is_over: bool,
    opacity: f32,
}

pub(super) fn load(path: PathBuf, is_over: bool) -> Command {
    Command::work(READING, move |progress| match Reference::read(&path, progress) {
        Ok(reference) => {
            let reference = Reference { is_over, ..reference };
            let show = |it: &mut Viewport, reference, _: &mut Host, _: &mut Outbox| {
                it.player.reference = Some(reference)
            };
            vec![Command::CloseDialog, Command::own(reference, show), Panel::PlayerView.into()]
        }
        Err(error) => vec![Command::Fail(
            "The picture cannot be shown",
            format!("{}: {error}", path.display()),
        )],
    })
}

fn shrunk(picture: DynamicImage, side: u32) -> Arc<ColorImage> {
    let is_large = picture.width().max(picture.height()) > side;
    let pixels = if is_large { picture.thumbnail(side, side) } else { picture }.into_rgba8();
    Arc::new(ColorImage::from_rgba_unmultiplied(
        [pixels.width() as usize, pixels.height() as usize],
        &pixels,
    ))
}

impl Reference {
    fn read(path: &Path, progress: &Progress) -> anyhow::Result<Self> {
        let bytes = read_file(path, MOST_BYTES)?;
        let mut frames = Vec::new();
        if image::guess_format(&bytes)? == ImageFormat::Gif {
            let mut decoder = GifDecoder::new(Cursor::new(&bytes))?;
            decoder.set_limits(image::Limits::default())?;
            let mut seconds = 0.0;
            for frame in decoder.into_frames().take_while(|_| !progress.is_cancelled()) {
                let frame = frame?;
                anyhow::ensure!(
                    frames.len() < MOST_FRAMES,
                    "it has more than the limit of {MOST_FRAMES} frames"
                );
                seconds += Duration::from(frame.delay()).as_secs_f64().max(0.01);
                frames.push((seconds, shrunk(frame.into_buffer().into(), LARGEST[1])));
            }
        } else {
            frames.push((1.0, shrunk(image::load_from_memory(&bytes)?, LARGEST[0])));
        }
        anyhow::ensure!(frames.iter().any(|(_, it)| !it.pixels.is_empty()), "it holds no picture");
        Ok(Self { frames, shown: None, is_over: false, opacity: 0.5 })
    }

    /// Fits the frame for some real seconds into a rectangle. A GIF repeats.
    pub(super) fn paint(&mut self, ui: &Ui, rect: Rect, seconds: f64) {
        let seconds = (seconds + 1e-4).rem_euclid(self.frames[self.frames.len() - 1].0);
        let index =
            self.frames.partition_point(|(end, _)| *end <= seconds).min(self.frames.len() - 1);
        self.shown.take_if(|(shown, _)| *shown != index);
        let upload = || {
            (
                index,
                ui.ctx().load_texture(
                    "reference",
                    Arc::clone(&self.frames[index].1),
                    TextureOptions::LINEAR,
                ),
            )
        };
        let texture = &self.shown.get_or_insert_with(upload).1;
        let fit = rect.size() / texture.size_vec2();
        // The game's field of view is that of the height, whatever the shape of its window. Behind the
        // arms it is dimmed, so that those in it are not taken for ours.
        let (scale, tint) = if self.is_over {
            (fit.y, Color32::WHITE.gamma_multiply(self.opacity))
        } else {
            (fit.min_elem(), Color32::from_gray(175))
        };
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter_at(rect).image(
            texture.id(),
            Rect::from_center_size(rect.center(), texture.size_vec2() * scale),
            whole,
            tint,
        );
    }

    /// In the top right corner of the picture.
    pub(super) fn controls(
        &mut self,
        ui: &mut Ui,
        picture: Rect,
        open: ClipView<'_>,
        out: &mut Outbox,
    ) {
        let corner = UiBuilder::new()
            .id_salt("reference")
            .max_rect(picture.shrink(6.0).with_max_y(picture.top() + 34.0));
        let mut ui = ui.new_child(corner.layout(Layout::right_to_left(Align::Center)));
        Frame::new().fill(COLOURS.panel).corner_radius(RADIUS).inner_margin(2).show(
            &mut ui,
            |ui| {
                action_icon(ui, open.view, out, Action::RemoveReference, ICON_CLOSE);
                let places = [
                    (false, "Behind", "Behind the arms, to pose after"),
                    (true, "Over", "Over the arms, to compare with a screenshot"),
                ];
                choose(ui, &mut self.is_over, &places, None);
                if self.is_over {
                    ui.add(Slider::new(&mut self.opacity, 0.0..=1.0).show_value(false))
                        .accessible_name("Opacity of the picture")
                        .on_hover_text("From Haymaker's picture to the game's");
                }
            },
        );
    }
}
