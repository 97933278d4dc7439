//! Opening the window.

use std::io::IsTerminal as _;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;

use anyhow::anyhow;
use haymaker_core::Version;

use super::Editor;
use crate::audio::Speaker;
use crate::folders::Folders;

/// What the command line asked the editor for.
#[derive(Default)]
pub(crate) struct Launch {
    pub(crate) path: Option<PathBuf>,
    pub(crate) clip: Option<String>,
    pub(crate) version: Option<Version>,
    /// Without them, paths are typed.
    pub(crate) has_file_dialogs: bool,
}

pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let folders = Folders::of_user();
    let log = folders.log_file();
    crate::crash_log::start(log.clone());
    let result = std::panic::catch_unwind(AssertUnwindSafe(|| open(launch, folders)))
        .unwrap_or_else(|_| {
            Err(anyhow!(
                "the editor has stopped, and offers any unsaved work at its next start. {}",
                crate::crash_log::pointer_to(&log)
            ))
        });
    // Started from the desktop, it has no other way to say why it is gone.
    if let Some(error) =
        result.as_ref().err().filter(|_| cfg!(windows) && !std::io::stderr().is_terminal())
    {
        let dialog =
            rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Haymaker");
        dialog.set_description(crate::words::prose(error)).show();
    }
    result
}

fn open(launch: Launch, folders: Folders) -> anyhow::Result<()> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../../assets/icon.png"))?;
    let viewport = egui::ViewportBuilder::default()
        .with_title("Haymaker")
        .with_app_id("haymaker")
        .with_icon(icon)
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([960.0, 540.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let context = creation.egui_ctx.clone();
        let speaker = Speaker::on_default_device(move || context.request_repaint());
        let graphics = (&creation.egui_ctx, creation.wgpu_render_state.clone());
        Ok(Box::new(Editor::new(graphics, launch, folders, speaker)))
    });
    eframe::run_native("Haymaker", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => anyhow!(
            "there is no graphics driver to draw with ({cause}). Update your graphics driver, or set \
             WGPU_BACKEND to vulkan or gl; on Debian without a GPU, install mesa-vulkan-drivers and libvulkan1"
        ),
        other => anyhow!("the window cannot be opened: {other}. The commands in --help need no window"),
    })
}
