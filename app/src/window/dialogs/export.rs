//! Export: what, and where to.

use std::path::{Path, PathBuf};

use egui::Ui;
use haymaker_core::check::Finding;
use haymaker_core::clip::{ClipEntry, Side};
use haymaker_core::problem::{Code, Severity};

use super::{parts, place};
use crate::folders::Folders;
use crate::launchers::Game;
use crate::window::actions::Action;
use crate::window::command::{Browse, Command, Outbox};
use crate::window::exporting::{ExportCommand, ExportJob};
use crate::window::panels::RuleForm;
use crate::window::state::{ExportOrder, Panel, Studio, View};
use crate::window::theme::COLOURS;
use crate::window::widgets::{choice, dropdown, note, row, segmented};
use crate::words;

pub(crate) struct ExportDialog {
    is_one_clip: bool,
    /// When one clip is exported, what is to play it.
    rule: RuleForm,
    games: Vec<Game>,
    path: String,
    pub(super) failure: Option<String>,
}

/// What the game will list the pack as.
pub(super) fn name_of(studio: &Studio) -> String {
    let own = studio.pack().name().trim_end_matches(".json").trim_end_matches(".animation");
    place::folder_name(studio.notes.name.as_deref().unwrap_or(own))
}

/// The game's folder of packs is where a pack goes, and never a pack itself.
fn is_pack_list(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("resourcepacks"))
}

impl ExportDialog {
    pub(super) fn new(view: View<'_>, studio: &Studio, folders: &Folders) -> Self {
        let (games, home) = (folders.user().games(), studio.disk.home().path());
        let elsewhere = || home.and_then(Path::parent).unwrap_or(folders.packs()).to_owned();
        let folder =
            view.settings.export_folder.clone().or_else(|| games.first().map(Game::resource_packs));
        let (folder, name) = (folder.unwrap_or_else(elsewhere), name_of(studio));
        let fresh =
            [format!("{name}.zip"), format!("{name} export.zip")].map(|name| folder.join(name));
        let last = studio.notes.export.as_ref();
        let mut paths = last.map(|last| last.path.clone()).into_iter().chain(fresh);
        let last_rule = last.and_then(|last| last.request().rule);
        let rule = last_rule.map(|(target, action)| RuleForm::for_slot(target, &action));
        Self {
            is_one_clip: studio.clip().is_some()
                && (studio.pack().is_lone_file() || last.is_some_and(|last| last.clip.is_some())),
            rule: studio.bindings.first().map(RuleForm::of).or(rule).unwrap_or_default(),
            games,
            path: paths
                .find(|path| Some(path.as_path()) != home)
                .unwrap_or_default()
                .display()
                .to_string(),
            failure: None,
        }
    }

    pub(super) fn take_path(&mut self, path: &Path) {
        let is_zip = self.is_zip();
        self.path = path.display().to_string();
        self.set_zip(is_zip && !is_pack_list(path));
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
        parts::title(ui, "Export pack", 560.0);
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
                (false, "Folder", "A folder, which a running game reads again at F3+T"),
            ];
            if let Some(is_zip) = segmented(ui, self.is_zip(), &options, Some(260.0)) {
                self.set_zip(is_zip);
                if parts::typed_path(&self.path).as_deref() == studio.disk.home().path() {
                    self.path = format!("{} export", self.path);
                }
            }
        });
        row(ui, "Game", |ui| self.game(ui, studio));
        let browse = if self.is_zip() { Browse::NewZip } else { Browse::Folder };
        if parts::path_row(ui, "To", &mut self.path, (browse, true), out) {
            self.failure = None;
        }
        let mut path = parts::typed_path(&self.path);
        if let Some(path) = path.as_mut().filter(|path| is_pack_list(path)) {
            path.push(name_of(studio));
            note(ui, format!("The pack will be {}", path.display()), COLOURS.text);
        }
        let again = Action::ExportAgain.shortcut_text(view);
        let text = "If a pack is there already, this merges into it: clips and rules of the same name are replaced, and all else is kept.";
        note(
            ui,
            format!("{text} From then on, {again} exports again with no dialog."),
            COLOURS.muted,
        );
        self.check(ui, studio, out);
        // The export writes its own metadata, so errors in that do not stop it.
        let stops = |finding: &Finding| {
            ![Code::BadPackMeta, Code::BadPackFormat, Code::BadSoundEvent]
                .contains(&finding.problem.code)
        };
        let is_stopped = !self.is_one_clip
            && studio.current_audit().is_some_and(|it| it.of_severity(Severity::Error).any(stops));
        if is_stopped {
            note(
                ui,
                "The game would drop a part of this pack. Mend the errors to export it",
                COLOURS.error,
            );
        }
        parts::failure(ui, self.failure.as_ref());

        let is_pressed =
            parts::buttons(ui, "Export", path.is_some() && view.busy.is_none() && !is_stopped, out);
        if let Some(path) = path.filter(|_| is_pressed) {
            out.push(ExportCommand::Run(ExportJob::new(self.order(studio, path))));
        }
    }

    fn game(&mut self, ui: &mut Ui, studio: &Studio) {
        let folder = parts::typed_path(&self.path).and_then(|path| Some(path.parent()?.to_owned()));
        let current = self.games.iter().find(|game| Some(game.resource_packs()) == folder);
        let other = if self.games.is_empty() { "No launcher was found" } else { "Somewhere else" };
        let mut picked = None;
        let list = |ui: &mut Ui| {
            for game in &self.games {
                picked = choice(ui, Some(game) == current, &game.name)
                    .then(|| game.resource_packs())
                    .or(picked.take());
            }
        };
        ui.add_enabled_ui(!self.games.is_empty(), |ui| {
            dropdown(ui, "Game", current.map_or(other, |game| &game.name), Some(260.0), list)
                .on_hover_text("Export straight into a game's resourcepacks folder");
        });
        if let Some(folder) = picked {
            self.take_path(&folder.join(name_of(studio)));
        }
    }

    fn check(&self, ui: &mut Ui, studio: &Studio, out: &mut Outbox) {
        if self.is_one_clip {
            if self.rule.slot().is_none() {
                note(
                    ui,
                    "With no action, it plays only if it replaces a built-in clip",
                    COLOURS.warning,
                );
            }
            return;
        }
        if let Some(clip) = studio.clip().filter(|_| studio.bindings.is_empty()) {
            let text = "so it plays only if it replaces a built-in clip. Set one under Plays when";
            note(ui, format!("No rule names {}, {text}", clip.name()), COLOURS.warning);
        }
        row(ui, "Check", |ui| {
            let Some(audit) = studio.current_audit() else { return drop(ui.weak("Checking…")) };
            let Some(tally) = words::tally(audit.serious()) else {
                return drop(ui.colored_label(COLOURS.success, "No errors or warnings"));
            };
            let has_errors = audit.of_severity(Severity::Error).next().is_some();
            ui.colored_label(if has_errors { COLOURS.error } else { COLOURS.warning }, tally);
            if ui
                .button("Show problems")
                .on_hover_text("What the game would drop stops the export")
                .clicked()
            {
                out.push(Command::CloseDialog);
                out.push(Panel::Problems);
            }
        });
    }

    fn order(&self, studio: &Studio, path: PathBuf) -> ExportOrder {
        let mut order = ExportOrder { path, ..ExportOrder::default() };
        if let Some(name) = studio.entry().filter(|_| self.is_one_clip).map(ClipEntry::name) {
            order.clip = Some(Side::stem(name).to_owned());
            order.rule = self.rule.slot().map(|slot| (slot.target.to_string(), slot.action));
        }
        let is_same = |last: &&ExportOrder| (&last.path, &last.clip) == (&order.path, &order.clip);
        if let Some(last) = studio.notes.export.as_ref().filter(is_same) {
            order.receipt = last.receipt.clone();
        }
        order
    }
}
