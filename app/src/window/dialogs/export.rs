//! Export: what, and where to.

use std::path::Path;

use egui::Ui;
use haymaker_core::clip::{ClipEntry, Side};
use haymaker_core::export::Request;

use super::{parts, place};
use crate::folders::Folders;
use crate::window::command::{Browse, FileCommand, Outbox};
use crate::window::panels::RuleForm;
use crate::window::state::{Studio, View};
use crate::window::theme::COLOURS;
use crate::window::widgets::{note, row, segmented};
use crate::words;

pub(crate) struct ExportDialog {
    is_one_clip: bool,
    /// When one clip is exported, what is to play it.
    rule: RuleForm,
    path: String,
    pub(super) failure: Option<String>,
}

impl ExportDialog {
    pub(super) fn new(view: View<'_>, studio: &Studio, folders: &Folders) -> Self {
        let beside = studio.disk.home().path().and_then(Path::parent);
        let folder = view.settings.export_folder.as_deref().or(beside).unwrap_or(folders.packs());
        let name = place::folder_name(
            studio.pack().name().trim_end_matches(".json").trim_end_matches(".animation"),
        );
        let mut paths = [format!("{name}.zip"), format!("{name} export.zip")]
            .map(|name| folder.join(name))
            .into_iter();
        let path = paths
            .find(|path| Some(path.as_path()) != studio.disk.home().path())
            .unwrap_or_default();
        Self {
            is_one_clip: studio.pack().is_lone_file() && studio.clip().is_some(),
            rule: studio.bindings.first().map(RuleForm::of).unwrap_or_default(),
            path: path.display().to_string(),
            failure: None,
        }
    }

    pub(super) fn take_path(&mut self, path: &Path) {
        let is_zip = self.is_zip();
        self.path = path.display().to_string();
        self.set_zip(is_zip);
    }

    fn is_zip(&self) -> bool {
        Path::new(self.path.trim()).extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
    }

    fn set_zip(&mut self, is_zip: bool) {
        let path = self.path.trim();
        self.path = match (self.is_zip(), is_zip) {
            (false, true) => format!("{}.zip", path.trim_end_matches(['/', '\\'])),
            (true, false) => Path::new(path).with_extension("").display().to_string(),
            _ => return,
        };
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: View<'_>, studio: &Studio, out: &mut Outbox) {
        parts::title(ui, "Export pack", 520.0);
        row(ui, "What", |ui| {
            let options = [
                (false, "Whole pack", "Every clip, rule and sound, and all other files"),
                (true, "This clip", "The open clip, its other hand's copy and its sounds"),
            ];
            let picked = ui.add_enabled_ui(studio.clip().is_some(), |ui| {
                segmented(ui, self.is_one_clip, &options, Some(260.0))
            });
            self.is_one_clip = picked.inner.unwrap_or(self.is_one_clip);
        });
        if self.is_one_clip {
            ui.push_id("export", |ui| self.rule.show(ui, studio.pack(), false, out));
        }
        row(ui, "As", |ui| {
            let options = [
                (true, "Zip", "One file, to share"),
                (false, "Folder", "A folder, such as one in resourcepacks"),
            ];
            if let Some(is_zip) = segmented(ui, self.is_zip(), &options, Some(260.0)) {
                self.set_zip(is_zip);
            }
        });
        let browse = if self.is_zip() { Browse::NewZip } else { Browse::Folder };
        if parts::path_row(ui, "To", &mut self.path, (browse, true), out) {
            self.failure = None;
        }
        note(
            ui,
            "It loads in Minecraft 1.20.1 to 26.3. If a pack is there already, this merges into it: clips and rules of the same name are replaced, and all else is kept.",
            COLOURS.muted,
        );
        if let Some(warning) = self.warning(studio) {
            note(ui, warning, COLOURS.warning);
        }
        parts::failure(ui, self.failure.as_ref());

        let path = parts::typed_path(&self.path);
        let is_pressed = parts::buttons(ui, "Export", path.is_some() && view.busy.is_none(), out);
        if let Some(path) = path.filter(|_| is_pressed) {
            out.push(FileCommand::Export { request: self.request(studio), out: path });
        }
    }

    fn warning(&self, studio: &Studio) -> Option<String> {
        let has_rule =
            if self.is_one_clip { self.rule.slot().is_some() } else { !studio.bindings.is_empty() };
        let errors = studio.problems.iter().filter(|found| found.problem.is_error()).count();
        match studio.clip() {
            _ if errors > 0 && !self.is_one_clip => Some(format!(
                "The pack has {}, which will stop the export. See Problems",
                words::count(errors, "error")
            )),
            Some(clip) if !has_rule => Some(format!(
                "No rule names {}, so it plays only if it replaces a built-in clip. Set one under Plays when",
                clip.name()
            )),
            _ => None,
        }
    }

    fn request(&self, studio: &Studio) -> Request {
        let mut request = Request::default();
        if let Some(name) = studio.entry().filter(|_| self.is_one_clip).map(ClipEntry::name) {
            request.clip = Some(Side::split_name(name).map_or(name, |(stem, _)| stem).to_owned());
            request.rule = self.rule.slot().map(|slot| (slot.target, slot.action));
        }
        request
    }
}
