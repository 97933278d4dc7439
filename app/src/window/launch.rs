//! Opening the window.

use std::path::PathBuf;

use anyhow::anyhow;
use haymaker_core::Version;
use haymaker_core::look::StandIn;

use super::Editor;
use crate::audio::Speaker;
use crate::folders::Folders;

/// What the command line asked the editor for.
#[derive(Default)]
pub(crate) struct Launch {
    pub(crate) path: Option<PathBuf>,
    pub(crate) clip: Option<String>,
    pub(crate) version: Option<Version>,
}

pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Haymaker")
        .with_app_id("haymaker")
        .with_icon(icon())
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([960.0, 540.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let context = creation.egui_ctx.clone();
        let speaker = Speaker::on_default_device(move || context.request_repaint());
        Ok(Box::new(Editor::new(creation, launch, Folders::of_user(), speaker)))
    });
    eframe::run_native("Haymaker", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => anyhow!(
            "there is no graphics driver to draw with ({cause}). Update your graphics driver; on Debian \
             without a GPU, install mesa-vulkan-drivers and libvulkan1"
        ),
        other => anyhow!("the window cannot be opened: {other}. The commands in --help need no window"),
    })
}

/// The stand-in sword, enlarged without smoothing.
fn icon() -> egui::IconData {
    const ZOOM: usize = 8;
    let Some(image) = StandIn::all()[0].sprite() else { return egui::IconData::default() };
    let wide =
        |row: &[[u8; 4]]| row.iter().flat_map(|pixel| pixel.repeat(ZOOM)).collect::<Vec<_>>();
    let rgba = image
        .rgba()
        .as_chunks()
        .0
        .chunks(image.width())
        .flat_map(|row| wide(row).repeat(ZOOM))
        .collect();
    egui::IconData {
        rgba,
        width: (image.width() * ZOOM) as u32,
        height: (image.height() * ZOOM) as u32,
    }
}
