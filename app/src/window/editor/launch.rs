//! Opening the window.

use std::io::IsTerminal as _;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::anyhow;
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use eframe::wgpu::{Adapter, DeviceDescriptor, DeviceType, Surface};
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
    /// What each file dialog starts from. Without it, paths are typed.
    pub(crate) file_dialog: Option<rfd::AsyncFileDialog>,
    /// Set when the graphics device has failed, as it does when its driver is reset or updated.
    pub(crate) is_device_lost: Arc<AtomicBool>,
}

pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let folders = Folders::of_user();
    let log = folders.log_file();
    crate::crash_log::start(log.clone());
    let is_device_lost = Arc::clone(&launch.is_device_lost);
    let result = match std::panic::catch_unwind(AssertUnwindSafe(|| open(launch, folders))) {
        // egui panics when it paints with a lost device, and no window opens after that.
        _ if is_device_lost.load(Ordering::Relaxed) => Err(anyhow!(
            "the graphics driver has stopped, as it does when it is reset or updated. Start Haymaker \
             again, and it offers any unsaved work"
        )),
        Ok(result) => result,
        Err(_) => Err(anyhow!(
            "the editor has stopped, and offers any unsaved work at its next start. {}",
            crate::crash_log::pointer_to(&log)
        )),
    };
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

/// The fastest adapter that works. Some are listed and then give no device, as Wine's Direct3D 12 is.
fn working_adapter(adapters: &[Adapter], surface: Option<&Surface<'_>>) -> Result<Adapter, String> {
    let mut adapters: Vec<_> = adapters
        .iter()
        .filter(|it| surface.is_none_or(|surface| it.is_surface_supported(surface)))
        .collect();
    adapters.sort_by_key(|it| match it.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    let mut cause = "none can draw to a window".to_owned();
    for adapter in adapters {
        let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        match pollster::block_on(adapter.request_device(&wanted)) {
            Ok(_) => return Ok(adapter.clone()),
            Err(error) => cause = error.to_string(),
        }
    }
    Err(cause)
}

fn open(mut launch: Launch, folders: Folders) -> anyhow::Result<()> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../../assets/icon.png"))?;
    let viewport = egui::ViewportBuilder::default()
        .with_title("Haymaker")
        .with_app_id("haymaker")
        .with_icon(icon)
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([960.0, 540.0])
        .with_drag_and_drop(true);
    let setup = WgpuSetupCreateNew {
        native_adapter_selector: Some(Arc::new(working_adapter)),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    let options = eframe::NativeOptions {
        viewport,
        wgpu_options: WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        dithering: false,
        // A Wayland window takes no dropped files. Those desktops have XWayland, which Minecraft uses too.
        #[cfg(target_os = "linux")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
        })),
        ..Default::default()
    };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let context = creation.egui_ctx.clone();
        let speaker = Speaker::on_default_device(move || context.request_repaint());
        launch.file_dialog = Some(rfd::AsyncFileDialog::new().set_parent(creation));
        let (is_lost, context) = (Arc::clone(&launch.is_device_lost), creation.egui_ctx.clone());
        if let Some(state) = &creation.wgpu_render_state {
            state.device.set_device_lost_callback(move |reason, _| {
                is_lost.fetch_or(
                    reason != eframe::wgpu::DeviceLostReason::Destroyed,
                    Ordering::Relaxed,
                );
                context.request_repaint();
            });
        }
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
