//! The system's file dialogs.

use std::pin::Pin;
use std::time::{Duration, Instant};

use crate::audio;
use crate::window::base::{Action, Notice};
use crate::window::host::{Browse, Command, Host, JobKind, Outbox};
use crate::window::session::Scope;

const BROWSING: JobKind = JobKind::background("browsing", Scope::Nothing);

/// A file dialog that is over sooner than this was never shown: the desktop has none.
const HUMAN_REACTION: Duration = Duration::from_millis(400);

pub(crate) fn browse(kind: Browse, host: &mut Host, out: &mut Outbox) {
    if host.jobs.is_running(BROWSING) {
        return;
    }
    let is_in_dialog = host.has_dialog;
    if !host.has_file_dialogs {
        return out.push(ask_to_type(is_in_dialog));
    }
    // Made here, since macOS shows dialogs only from the window's thread.
    let dialog = rfd::AsyncFileDialog::new();
    let choice: Pin<Box<dyn Future<Output = _> + Send>> = match kind {
        Browse::Folder => Box::pin(dialog.pick_folder()),
        Browse::PackFile => Box::pin(
            dialog.add_filter("Packs and clips", &["zip", "jar", "json", "bbmodel"]).pick_file(),
        ),
        Browse::ForeignFile => Box::pin(
            dialog
                .add_filter("Projects and animations", &["bbmodel", "json", "glb", "gltf"])
                .pick_file(),
        ),
        Browse::Scene => Box::pin(dialog.add_filter("Scenes", &["json"]).pick_file()),
        Browse::Tuning => Box::pin(dialog.add_filter("Tuning", &["json"]).pick_file()),
        Browse::NewScene => Box::pin(dialog.add_filter("Scenes", &["json"]).save_file()),
        Browse::Model => Box::pin(
            dialog
                .add_filter("Models and packs", &["glb", "gltf", "fbx", "zip", "json"])
                .pick_file(),
        ),
        Browse::ItemModel => {
            Box::pin(dialog.add_filter("Blockbench models", &["bbmodel", "json"]).pick_file())
        }
        Browse::Texture => Box::pin(dialog.add_filter("Textures", &["png"]).pick_file()),
        Browse::NewProject => {
            Box::pin(dialog.add_filter("Projects", &["glb", "bbmodel"]).save_file())
        }
        Browse::NewZip => Box::pin(dialog.add_filter("Zip", &["zip"]).save_file()),
        Browse::Picture => {
            Box::pin(dialog.add_filter("Pictures", &["png", "jpg", "jpeg", "gif"]).pick_file())
        }
        Browse::NewPicture => {
            Box::pin(dialog.add_filter("Pictures", &["gif", "apng", "png"]).save_file())
        }
        Browse::Sound => Box::pin(dialog.add_filter("Sounds", &audio::EXTENSIONS).pick_file()),
    };
    let started = Instant::now();
    host.jobs.start(BROWSING, move |_| match pollster::block_on(choice) {
        Some(file) => vec![Command::Browsed(file.path().to_owned())],
        None if started.elapsed() > HUMAN_REACTION => Vec::new(),
        None => vec![ask_to_type(is_in_dialog)],
    });
}

fn ask_to_type(is_in_dialog: bool) -> Command {
    if is_in_dialog {
        Notice::caution("This desktop has no file dialog, so type the path").into()
    } else {
        Action::OpenPath.into()
    }
}
