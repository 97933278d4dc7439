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
    let Some(dialog) = host.file_dialog.clone() else {
        return out.push(ask_to_type(is_in_dialog));
    };
    let (name, extensions) = filter(kind);
    // On Linux a filter minds capitals.
    let spellings = extensions.iter().flat_map(|it| [(*it).to_owned(), it.to_uppercase()]);
    let filtered = dialog.clone().add_filter(name, &Vec::from_iter(spellings));
    // Made here, since macOS shows dialogs only from the window's thread.
    let choice: Pin<Box<dyn Future<Output = _> + Send>> = match kind {
        Browse::Folder => Box::pin(dialog.pick_folder()),
        Browse::NewScene | Browse::NewProject | Browse::NewZip | Browse::NewPicture => {
            Box::pin(filtered.save_file())
        }
        _ => Box::pin(filtered.pick_file()),
    };
    let started = Instant::now();
    host.jobs.start(BROWSING, move |_| match pollster::block_on(choice) {
        Some(file) => vec![Command::Browsed(file.path().to_owned())],
        None if started.elapsed() > HUMAN_REACTION => Vec::new(),
        None => vec![ask_to_type(is_in_dialog)],
    });
}

fn filter(kind: Browse) -> (&'static str, &'static [&'static str]) {
    match kind {
        Browse::Folder | Browse::PackFile => {
            ("Packs and clips", &["zip", "jar", "json", "bbmodel"])
        }
        Browse::ForeignFile => ("Projects and animations", &["bbmodel", "json", "glb", "gltf"]),
        Browse::Scene | Browse::NewScene => ("Scenes", &["json"]),
        Browse::Tuning => ("Saved item poses", &["json"]),
        Browse::Model => ("Models and packs", &["glb", "gltf", "fbx", "zip", "json"]),
        Browse::ItemModel => ("Blockbench models", &["bbmodel", "json"]),
        Browse::Texture => ("Textures", &["png"]),
        Browse::NewProject => ("Projects", &["glb", "bbmodel"]),
        Browse::NewZip => ("Zip", &["zip"]),
        Browse::Picture => ("Pictures", &["png", "jpg", "jpeg", "gif"]),
        Browse::NewPicture => ("Pictures and videos", &["gif", "apng", "png", "mp4"]),
        Browse::Sound => ("Sounds", &audio::EXTENSIONS),
    }
}

fn ask_to_type(is_in_dialog: bool) -> Command {
    if is_in_dialog {
        Notice::caution("This desktop has no file dialog, so type the path").into()
    } else {
        Action::OpenPath.into()
    }
}
