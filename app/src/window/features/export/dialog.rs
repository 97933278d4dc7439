//! Export: what, and where to.

use std::path::{Path, PathBuf};

use egui::Ui;
use haymaker_core::clip::ClipEntry;
use haymaker_core::export::destination;
use haymaker_core::pack::resolved;
use haymaker_core::problem::Severity;
use haymaker_core::skeleton::Side;
use haymaker_core::unused_name;

use super::plan::Plan;
use super::{ExportCommand, ExportJob, Source};
use crate::colours::COLOURS;
use crate::folders::Folders;
use crate::game::Game;
use crate::window::base::{Action, Panel};
use crate::window::host::{Browse, Dialog, Outbox, PackView, View};
use crate::window::session::{ExportOrder, Session};
use crate::window::widgets::{
    Notes, RuleForm, choice, choose, dropdown, parts, pressed, row, segmented,
};
use crate::words;

pub(crate) struct ExportDialog {
    is_one_clip: bool,
    /// When one clip is exported, what is to play it.
    rule: RuleForm,
    games: Vec<Game>,
    path: String,
    /// Whether the user has given the path. One that is only suggested never leads to an existing file.
    is_chosen: bool,
    replaces: bool,
    include: Vec<String>,
    /// Patterns with commas between them.
    exclude: String,
    plan: Plan,
    failure: Option<String>,
}

/// What the game will list the pack as.
pub(super) fn name_of(session: &Session) -> String {
    Source::of(session).name
}

/// A place in a folder where nothing is, unless this pack's last export is there.
pub(super) fn unused_path(folder: &Path, is_zip: bool, session: &Session) -> String {
    let (name, end) = (name_of(session), if is_zip { ".zip" } else { "" });
    let last = session.notes.export.as_ref().map(|last| &last.path);
    let numbered = |number| {
        folder.join(match number {
            2 => format!("{name} export{end}"),
            _ => format!("{name} export {}{end}", number - 1),
        })
    };
    let is_free = |path: &PathBuf| !path.exists() || Some(&resolved(path)) == last;
    unused_name(folder.join(format!("{name}{end}")), numbered, is_free).display().to_string()
}

impl ExportDialog {
    pub(crate) fn new(view: View<'_>, session: &Session, folders: &Folders) -> Self {
        let (games, home) = (folders.user().games(), session.disk.home().path());
        let elsewhere = || home.and_then(Path::parent).unwrap_or(folders.packs()).to_owned();
        let chosen = view
            .preferences
            .files
            .game
            .as_ref()
            .filter(|it| it.exists())
            .map(|it| it.join("resourcepacks"));
        let folder = chosen
            .or(view.settings.export_folder.clone())
            .or_else(|| games.first().map(Game::resource_packs));
        let (folder, last) = (folder.unwrap_or_else(elsewhere), session.notes.export.as_ref());
        // Windows locks a zip that the game has open, so a game gets a folder.
        let suggested = || unused_path(&folder, !folder.ends_with("resourcepacks"), session);
        let last_rule = last.and_then(|last| last.request().rule);
        let rule = last_rule.map(|(target, action)| RuleForm::for_slot(target, &action));
        Self {
            is_one_clip: session.clip().is_some()
                && (session.pack().is_lone_file() || last.is_some_and(|last| last.clip.is_some())),
            rule: session.bindings.first().map(RuleForm::of).or(rule).unwrap_or_default(),
            games,
            path: last.map_or_else(suggested, |last| last.path.display().to_string()),
            is_chosen: false,
            replaces: last.is_some_and(|last| last.replaces),
            include: last.map(|last| last.include.clone()).unwrap_or_default(),
            exclude: last.map(|last| last.exclude.join(", ")).unwrap_or_default(),
            plan: Plan::default(),
            failure: None,
        }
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

    fn place(&mut self, ui: &mut Ui, session: &Session, out: &mut Outbox) {
        row(ui, "As", |ui| {
            let options = [
                (true, "Zip", "One file, to share"),
                (false, "Folder", "A folder, which a running game reads again at F3+T"),
            ];
            if let Some(is_zip) = segmented(ui, self.is_zip(), &options, Some(260.0)) {
                self.set_zip(is_zip);
                let taken =
                    parts::typed_path(&self.path).filter(|path| path.exists() && !self.is_chosen);
                if let Some(folder) = taken.as_deref().and_then(Path::parent) {
                    self.path = unused_path(folder, is_zip, session);
                }
            }
        });
        row(ui, "Game", |ui| self.game(ui, session));
        let browse = if self.is_zip() { Browse::NewZip } else { Browse::Folder };
        if parts::path_row(ui, "To", &mut self.path, (browse, true), out) {
            (self.failure, self.is_chosen) = (None, true);
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        row(ui, "If it exists", |ui| {
            let options = [
                (
                    false,
                    "Merge",
                    "Clips and rules of the same name are replaced, and all else stays",
                ),
                (true, "Replace", "It becomes exactly what is exported, and all else is removed"),
            ];
            choose(ui, &mut self.replaces, &options, Some(260.0));
        });
        row(ui, "Leave out", |ui| {
            parts::text_box(ui, "Leave out", &mut self.exclude, 260.0, false);
            ui.weak("such as  *_old.json, drafts/");
        });
    }

    fn game(&mut self, ui: &mut Ui, session: &Session) {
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
            (self.path, self.is_chosen) = (unused_path(&folder, false, session), false);
        }
    }

    fn check(&self, ui: &mut Ui, session: &Session, out: &mut Outbox) {
        if self.is_one_clip {
            if session.definition().is_some() {
                ui.note("Its whole model goes along, with every clip of that");
            } else if self.rule.slot().is_none() {
                ui.warning("With no action, it plays only if it replaces a built-in clip");
            }
            return;
        }
        if let Some(clip) =
            session.clip().filter(|it| it.format().is_first_person && session.bindings.is_empty())
        {
            let text = "so it plays only if it replaces a built-in clip. Set one under Plays when";
            ui.warning(format!("No rule names {}, {text}", clip.name()));
        }
        row(ui, "Check", |ui| {
            let Some(checked) = session.current_check() else {
                return drop(ui.weak("Checking…"));
            };
            let Some(tally) = words::tally(checked.serious()) else {
                return drop(ui.colored_label(COLOURS.success, "No errors or warnings"));
            };
            let has_errors = checked.of_severity(Severity::Error).next().is_some();
            ui.colored_label(if has_errors { COLOURS.error } else { COLOURS.warning }, tally);
            if pressed(ui, "Show problems", "What the game would drop stops the export") {
                out.accept(Panel::Problems);
            }
        });
    }

    fn order(&self, session: &Session, path: &Path) -> ExportOrder {
        // A path that is refused is left for the plan to explain.
        let path = destination(path, &name_of(session)).unwrap_or_else(|_| resolved(path));
        let mut order = ExportOrder { path, ..ExportOrder::default() };
        if let Some((definition, _)) = session.definition().filter(|_| self.is_one_clip) {
            order.clip = Some(definition.to_string());
        } else if let Some(name) = session.entry().filter(|_| self.is_one_clip).map(ClipEntry::name)
        {
            order.clip = Some(Side::stem(name).to_owned());
            order.rule = self.rule.slot().map(|slot| (slot.target.to_string(), slot.action));
        } else {
            let patterns = self.exclude.split(',').map(str::trim).filter(|it| !it.is_empty());
            order.exclude = patterns.map(str::to_owned).collect();
            (order.replaces, order.include) = (self.replaces, self.include.clone());
        }
        let is_same = |last: &&ExportOrder| (&last.path, &last.clip) == (&order.path, &order.clip);
        if let Some(last) = session.notes.export.as_ref().filter(is_same) {
            order.receipt = last.receipt.clone();
        }
        order
    }
}

impl Dialog for ExportDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Export pack", 600.0);
        row(ui, "What", |ui| {
            let options = [
                (
                    false,
                    "Whole pack",
                    "All that the game and other mods read, with licences, credits and read-mes",
                ),
                (true, "This clip", "The open clip, its other hand's copy and its sounds"),
            ];
            ui.add_enabled_ui(session.clip().is_some(), |ui| {
                choose(ui, &mut self.is_one_clip, &options, Some(260.0))
            });
        });
        if self.is_one_clip && session.definition().is_none() {
            ui.push_id("export", |ui| self.rule.show(ui, PackView { view, session }, false, out));
        }
        self.place(ui, session, out);
        if !self.is_one_clip {
            self.contents(ui);
        }
        self.check(ui, session, out);
        let order = parts::typed_path(&self.path).map(|path| self.order(session, &path));
        if let Some(order) = &order {
            self.plan.follow(order, session, out);
            if parts::typed_path(&self.path).is_some_and(|typed| resolved(&typed) != order.path) {
                ui.note_in(COLOURS.text, format!("The pack will be {}", order.path.display()));
            }
        }
        self.plan.show(ui, &mut self.include);
        let again = Action::ExportAgain.shortcut_text(view);
        ui.note(format!(
            "What is replaced is backed up. From then on, {again} exports again with no dialog."
        ));
        parts::failure(ui, self.failure.as_ref());
        let is_ready = order.is_some() && view.busy.is_none() && !self.plan.is_refused();
        if parts::buttons(ui, "Export", is_ready, out)
            && let Some(order) = order
        {
            out.push(ExportCommand::Run(ExportJob::new(order)));
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        let is_zip = self.is_zip();
        (self.path, self.is_chosen) = (path.display().to_string(), true);
        self.set_zip(is_zip && !path.is_dir());
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}
