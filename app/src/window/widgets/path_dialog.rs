//! Asking for a file or a folder that exists.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::form::row;
use super::parts;
use super::text::Notes;
use crate::window::host::{Browse, Dialog, Outbox, Request, View};

type Then = dyn Fn(PathBuf, &mut Outbox) + Send;

pub(crate) struct PathDialog {
    title: &'static str,
    button: &'static str,
    /// `Browse::Folder` stands for any pack.
    browse: Browse,
    then: Box<Then>,
    path: String,
    failure: Option<String>,
}

impl PathDialog {
    pub(crate) fn new(
        title: &'static str,
        button: &'static str,
        browse: Browse,
        then: impl Fn(PathBuf, &mut Outbox) + Send + 'static,
    ) -> Self {
        Self { title, button, browse, then: Box::new(then), path: String::new(), failure: None }
    }

    pub(crate) fn suggesting(self, path: Option<PathBuf>) -> Self {
        Self { path: path.map(|it| it.display().to_string()).unwrap_or_default(), ..self }
    }
}

impl Dialog for PathDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        parts::title(ui, self.title, 480.0);
        let help = match self.browse {
            Browse::Folder => {
                "A pack's folder, a zip, a mod's jar, or one clip file. You can drop it here"
            }
            Browse::Picture => "A PNG, a JPEG or a GIF. Dropping one on the window does the same",
            Browse::ItemModel => {
                "A Blockbench project, or a .geo.json with its .png beside it. Dropping one on the Items workspace does the same"
            }
            Browse::Sound => "Ogg, WAV, MP3 or FLAC. It is copied into the pack as Ogg Vorbis",
            Browse::Texture => "A PNG. It is copied into the pack",
            Browse::Tuning => {
                "punchy_tuning.json or creator_tuning_helper.json, under the game's config/punchy"
            }
            _ => "A Blockbench project, a Bedrock or GeckoLib animation file, or a .glb or .gltf",
        };
        ui.note(help);
        if parts::path_row(ui, "Path", &mut self.path, (self.browse, true), out) {
            self.failure = None;
        }
        let browse = |ui: &mut Ui| {
            ui.button("Browse for a zip or a file…").on_hover_text("Browse chooses a folder")
        };
        if self.browse == Browse::Folder && row(ui, "", browse).clicked() {
            out.push(Request::Browse(Browse::PackFile));
        }
        parts::failure(ui, self.failure.as_ref());
        let path = parts::typed_path(&self.path);
        if parts::buttons(ui, self.button, path.is_some() && view.busy.is_none(), out)
            && let Some(path) = path
        {
            if path.exists() {
                (self.then)(path, out);
            } else {
                self.failure = Some(format!("there is nothing at {}", path.display()));
            }
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.path = path.display().to_string();
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}
