//! The user's own files that the preview draws with.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::folders::Folders;
use crate::game::Game;
use crate::window::base::OwnFiles;
use crate::window::host::{Browse, Command, Dialog, Outbox, Request, View};
use crate::window::widgets::{
    FILL, Notes, choice, choose, dropdown, parts, pressed, wide_row, width_beside,
};

const LABEL_WIDTH: f32 = 104.0;
const ROWS: [(&str, Browse); 5] = [
    ("Game folder", Browse::Folder),
    ("Minecraft jar", Browse::PackFile),
    ("Mod or pack", Browse::PackFile),
    ("Punchy! jar", Browse::PackFile),
    ("Skin", Browse::Picture),
];

pub(crate) struct OwnFilesDialog {
    /// In the order of the rows.
    paths: [String; 5],
    games: Vec<Game>,
    stand_ins_only: bool,
    is_slim: bool,
    found_mod: Option<PathBuf>,
    /// The row whose Browse button was last pressed.
    browsing: usize,
}

impl OwnFilesDialog {
    pub(crate) fn new(view: View<'_>, folders: &Folders) -> Self {
        let files = &view.preferences.files;
        let paths = [
            &files.game,
            &files.minecraft_jar,
            &files.resource_pack,
            &files.punchy_jar,
            &files.skin,
        ];
        Self {
            paths: paths
                .map(|path| path.as_ref().map(|it| it.display().to_string()).unwrap_or_default()),
            games: folders.user().games(),
            stand_ins_only: files.stand_ins_only,
            is_slim: view.preferences.slim_arms,
            found_mod: folders.user().punchy_jar(),
            browsing: 0,
        }
    }

    fn launchers(&mut self, ui: &mut Ui) {
        let folder = parts::typed_path(&self.paths[0]);
        let label = |game: &Game| {
            game.release
                .as_ref()
                .map_or_else(|| game.name.clone(), |it| format!("{}  ({it})", game.name))
        };
        let text = match self.games.iter().find(|it| Some(&it.folder) == folder.as_ref()) {
            Some(game) => label(game),
            None if folder.is_some() => "The folder below".to_owned(),
            None if self.games.is_empty() => {
                "No launcher was found. Give a folder below".to_owned()
            }
            None => "Choose…".to_owned(),
        };
        let list = |ui: &mut Ui| {
            if choice(ui, folder.is_none(), "None") {
                self.paths[0].clear();
            }
            for game in &self.games {
                if choice(ui, Some(&game.folder) == folder.as_ref(), &label(game)) {
                    (self.paths[0], self.stand_ins_only) =
                        (game.folder.display().to_string(), false);
                }
            }
        };
        wide_row(ui, "Game", LABEL_WIDTH, |ui| dropdown(ui, "Game", &text, FILL, list))
            .on_hover_text("The instances of your launchers");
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
        parts::title(ui, "Game, skin and rig", 580.0);
        self.launchers(ui);
        self.row(ui, 0, out);
        hint(ui, "Its jar, mods and enabled packs give the items, and exports go to it");
        ui.separator();
        wide_row(ui, "Items", LABEL_WIDTH, |ui| {
            let options = [
                (false, "Minecraft's", "From your own copy of the game"),
                (true, "Stand-ins", "Haymaker's own art"),
            ];
            choose(ui, &mut self.stand_ins_only, &options, Some(240.0));
        });
        self.row(ui, 1, out);
        let jar = view.scenery.game_jar().and_then(Path::file_name).unwrap_or("none".as_ref());
        hint(
            ui,
            &format!(
                "If this is empty, the game's own is taken, or the newest. In use now: {}",
                jar.display()
            ),
        );
        self.row(ui, 2, out);
        hint(ui, "A jar, a pack or a folder of jars, over the game's items");
        self.row(ui, 3, out);
        hint(ui, "The rest pose is read from it, for the preview and for Convert keys");
        if let Some(jar) = self.found_mod.as_ref().filter(|_| self.paths[3].is_empty()) {
            let label = format!("Use {}", jar.file_name().unwrap_or_default().to_string_lossy());
            if wide_row(ui, "", LABEL_WIDTH, |ui| ui.button(label))
                .on_hover_text(jar.display().to_string())
                .clicked()
            {
                self.paths[3] = jar.display().to_string();
            }
        }
        self.row(ui, 4, out);
        wide_row(ui, "Arms", LABEL_WIDTH, |ui| {
            let options =
                [(false, "Classic", "Four pixels wide"), (true, "Slim", "Three pixels wide")];
            choose(ui, &mut self.is_slim, &options, Some(240.0));
        });
        let paths = self.paths.each_ref().map(|text| parts::typed_path(text));
        let missing = paths.iter().flatten().find(|path| !path.exists());
        let missing = missing.map(|path| format!("there is nothing at {}", path.display()));
        let no_game = paths[0].as_ref().filter(|it| Game::at("", it).is_none());
        let no_game = no_game.map(|it| {
            format!(
                "{} has no mods, resourcepacks or options.txt, so it is no game's folder",
                it.display()
            )
        });
        let fault = missing.or(no_game);
        let skipped = Some(view.scenery.skipped.join("\n")).filter(|it| !it.is_empty());
        parts::failure(ui, fault.as_ref().or(skipped.as_ref()));
        if parts::buttons(ui, "Apply", fault.is_none(), out) {
            let [game, minecraft_jar, resource_pack, punchy_jar, skin] = paths;
            let files = OwnFiles {
                game: game.and_then(|it| Game::at("", &it)).map(|it| it.folder),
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
