//! Taking over the poses that were made in the game's Hand Editor.

use std::path::{Path, PathBuf};

use haymaker_core::edit::GameTuning;
use haymaker_core::input::{MOST_FILE_BYTES, read_file};

use crate::window::base::{Notice, Panel};
use crate::window::host::{Browse, Command, JobKind, Outbox};
use crate::window::session::{Edit, Scope};
use crate::window::widgets::PathDialog;
use crate::words;

const READING: JobKind = JobKind::awaited("Reading the poses…", Scope::Pack);
const FAILED: &str = "No poses were imported";
/// Under a game's `config/punchy`.
const FILES: [&str; 3] = [
    "creator_tuning_helper.json",
    "punchy_tuning.json",
    "dev_tuning_helper/tuning_helper_dev.json",
];

pub(super) fn dialog(game: Option<&Path>) -> PathDialog {
    let files =
        game.into_iter().flat_map(|game| FILES.map(|it| game.join("config/punchy").join(it)));
    let newest = files.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it))).max();
    let start =
        |path: PathBuf, out: &mut Outbox| out.push(Command::work(READING, move |_| import(&path)));
    PathDialog::new("Import item poses from the game", "Import", Browse::Tuning, start)
        .suggesting(newest.map(|(_, path)| path))
}

fn import(path: &Path) -> Vec<Command> {
    let bytes = read_file(path, MOST_FILE_BYTES).map_err(|error| error.to_string());
    match bytes.and_then(|bytes| GameTuning::read(bytes.into())) {
        Err(cause) => vec![Command::Fail(FAILED, format!("{}, {cause}", path.display()))],
        Ok(found) if found.settings.is_empty() => {
            vec![Command::Fail(
                FAILED,
                "it has no pose but neutral ones and the mod's own".to_owned(),
            )]
        }
        Ok(GameTuning { settings, left_out }) => {
            let mut text = format!("Imported {}", words::count(settings.len(), "pose"));
            text.extend(
                (left_out > 0).then(|| {
                    format!(", and left out {left_out} that are neutral or the mod's own")
                }),
            );
            let edit = Edit::of_settings("Import item poses", settings);
            vec![
                Command::CloseDialog,
                Notice::caution(text).into(),
                edit.into(),
                Panel::ItemView.into(),
            ]
        }
    }
}
