//! The user's own files that the preview draws with.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::folders::Folders;
use crate::window::base::OwnFiles;
use crate::window::host::{Browse, Command, Dialog, Outbox, Request, View};
use crate::window::widgets::{Notes, choose, parts, pressed, wide_row, width_beside};

const LABEL_WIDTH: f32 = 104.0;
const ROWS: [(&str, Browse); 4] = [
    ("Minecraft jar", Browse::PackFile),
    ("Resource pack", Browse::PackFile),
    ("Punchy! jar", Browse::PackFile),
    ("Skin", Browse::Picture),
];

pub(crate) struct OwnFilesDialog {
    /// In the order of the rows.
    paths: [String; 4],
    stand_ins_only: bool,
    is_slim: bool,
    found_mod: Option<PathBuf>,
    /// The row whose Browse button was last pressed.
    browsing: usize,
}

impl OwnFilesDialog {
    pub(crate) fn new(view: View<'_>, folders: &Folders) -> Self {
        let files = &view.preferences.files;
        let paths = [&files.minecraft_jar, &files.resource_pack, &files.punchy_jar, &files.skin];
        Self {
            paths: paths
                .map(|path| path.as_ref().map(|it| it.display().to_string()).unwrap_or_default()),
            stand_ins_only: files.stand_ins_only,
            is_slim: view.preferences.slim_arms,
            found_mod: folders.user().punchy_jar(),
            browsing: 0,
        }
    }

    fn row(&mut self, ui: &mut Ui, index: usize, out: &mut Outbox) {
        let (label, browse) = ROWS[index];
        wide_row(ui, label, LABEL_WIDTH, |ui| {
            parts::text_box(ui, label, &mut self.paths[index], width_beside(ui, 84.0), false);
            if pressed(ui, "Browse…", "Choose in the system's file dialog") {
                self.browsing = index;
                out.push(Request::Browse(browse));
            }
        });
    }
}

impl Dialog for OwnFilesDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        parts::title(ui, "Items, skin and rig", 580.0);
        wide_row(ui, "Items", LABEL_WIDTH, |ui| {
            let options = [
                (false, "Minecraft's", "From your own copy of the game"),
                (true, "Stand-ins", "Haymaker's own art"),
            ];
            choose(ui, &mut self.stand_ins_only, &options, Some(240.0));
        });
        self.row(ui, 0, out);
        let found =
            if view.scenery.has_the_game() { "one is in use now" } else { "none is in use now" };
        let message =
            format!("If this is empty, the newest that a launcher has installed is taken; {found}");
        hint(ui, &message);
        self.row(ui, 1, out);
        hint(ui, "Its items go over the game's. Those of the open pack always do");
        self.row(ui, 2, out);
        hint(ui, "The rest pose is read from it, for the preview and for Convert keys");
        if let Some(jar) = self.found_mod.as_ref().filter(|_| self.paths[2].is_empty()) {
            let label = format!("Use {}", jar.file_name().unwrap_or_default().to_string_lossy());
            if wide_row(ui, "", LABEL_WIDTH, |ui| ui.button(label))
                .on_hover_text(jar.display().to_string())
                .clicked()
            {
                self.paths[2] = jar.display().to_string();
            }
        }
        self.row(ui, 3, out);
        wide_row(ui, "Arms", LABEL_WIDTH, |ui| {
            let options =
                [(false, "Classic", "Four pixels wide"), (true, "Slim", "Three pixels wide")];
            choose(ui, &mut self.is_slim, &options, Some(240.0));
        });
        let paths = self.paths.each_ref().map(|text| parts::typed_path(text));
        let missing = paths.iter().flatten().find(|path| !path.exists());
        parts::failure(
            ui,
            missing.map(|path| format!("there is nothing at {}", path.display())).as_ref(),
        );
        if parts::buttons(ui, "Apply", missing.is_none(), out) {
            let [minecraft_jar, resource_pack, punchy_jar, skin] = paths;
            let files = OwnFiles {
                minecraft_jar,
                stand_ins_only: self.stand_ins_only,
                resource_pack,
                punchy_jar,
                skin,
            };
            out.push(Command::CloseDialog);
            out.prefer(view.preferences, |it| (it.files, it.slim_arms) = (files, self.is_slim));
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.paths[self.browsing] = path.display().to_string();
    }
}

fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(-5.0);
    ui.horizontal_top(|ui| {
        ui.add_space(LABEL_WIDTH + 6.0);
        ui.note(text);
    });
}
