//! Errors, and questions with a fixed set of answers.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use egui::Ui;
use haymaker_core::pack::{Overwrite, PackPath};

use super::parts;
use crate::window::base::Action;
use crate::window::exporting::{ExportCommand, ExportJob};
use crate::window::host::{Command, Destination, FileCommand, Outbox};
use crate::window::playtesting::{SceneFile, SceneSource};
use crate::words;

pub(crate) struct Message {
    heading: String,
    text: String,
    /// The first is the main one. Each closes the dialog, and may do more.
    answers: Vec<(&'static str, Option<Command>)>,
}

impl Message {
    pub(crate) fn plain(heading: &str, text: impl Display) -> Self {
        Self {
            heading: heading.to_owned(),
            text: words::prose(text),
            answers: vec![("Close", None)],
        }
    }

    pub(crate) fn about() -> Self {
        let text = "An animation studio for resource packs of the Minecraft mod Punchy!\n\n\
            Haymaker is unofficial, and has no tie to Mojang or to the mod's author. Its preview has \
            not been compared with the running game.\n\n\
            Free under the MIT or the Apache 2.0 licence. The fonts are Inter and JetBrains Mono (SIL \
            Open Font License), and the icons are Material Symbols (Apache 2.0).";
        Self::plain(concat!("Haymaker ", env!("CARGO_PKG_VERSION")), text)
    }

    pub(crate) fn unsaved(pack: &str, then: Destination) -> Self {
        let save = FileCommand::Save { overwrite: Overwrite::Refuse, then: Some(then.clone()) };
        Self {
            heading: "Save your changes?".to_owned(),
            text: format!("{pack} has changes that are not saved."),
            answers: vec![
                ("Save", Some(save.into())),
                ("Cancel", None),
                ("Discard changes", Some(FileCommand::Go(then).into())),
            ],
        }
    }

    pub(crate) fn unsaved_scene(then: SceneSource) -> Self {
        Self {
            heading: "Save the scene first?".to_owned(),
            text: "The open scene or its scripts have changes that are not saved.".to_owned(),
            answers: vec![
                ("Save", Some(SceneFile::SaveAndLeave(then.clone()).into())),
                ("Cancel", None),
                ("Discard changes", Some(SceneFile::Go(then).into())),
            ],
        }
    }

    pub(crate) fn scene_conflict(files: &[PathBuf]) -> Self {
        let files: String = files.iter().map(|file| format!("\n{}", file.display())).collect();
        Self {
            heading: "Another window or program has changed this scene".to_owned(),
            text: format!(
                "Nothing was saved, as it would overwrite changes in:{files}\n\nTo keep both, save in another folder. \
                 If you overwrite, the other version is kept among Haymaker's backups."
            ),
            answers: vec![
                ("Save as…", Some(Action::SaveSceneAs.into())),
                ("Cancel", None),
                ("Overwrite", Some(SceneFile::Save(Overwrite::Allow).into())),
            ],
        }
    }

    pub(crate) fn conflict(files: &[PackPath], then: Option<Destination>) -> Self {
        let files: String = files.iter().map(|file| format!("\n{file}")).collect();
        let overwrite = FileCommand::Save { overwrite: Overwrite::Allow, then };
        Self {
            heading: "Another program has changed this pack".to_owned(),
            text: format!(
                "Nothing was saved, as it would overwrite changes in:{files}\n\nTo keep both, save to a new folder. \
                 If you overwrite, the other version is kept among Haymaker's backups."
            ),
            answers: vec![
                ("Save to a new folder…", Some(Action::SaveAs.into())),
                ("Cancel", None),
                ("Overwrite", Some(overwrite.into())),
            ],
        }
    }

    pub(crate) fn home_gone(home: &Path, then: Option<Destination>) -> Self {
        let again = FileCommand::Save { overwrite: Overwrite::Allow, then };
        Self {
            heading: "The pack is no longer where it was".to_owned(),
            text: format!(
                "{} has been moved, renamed or deleted, so nothing was saved.\n\n\
                 Haymaker can write the whole pack again, with your changes.",
                home.display()
            ),
            answers: vec![
                ("Save to a new folder…", Some(Action::SaveAs.into())),
                ("Cancel", None),
                ("Write it there again", Some(again.into())),
            ],
        }
    }

    pub(crate) fn overtaken(files: &[&PackPath], job: ExportJob) -> Self {
        let files: String = files.iter().map(|file| format!("\n{file}")).collect();
        Self {
            heading: "The exported pack has been changed".to_owned(),
            text: format!(
                "Since the last export to {}, another program has changed:{files}\n\n\
                 If you go on, your clips and rules replace those of the same name there, and the \
                 files as they are now are kept among Haymaker's backups.",
                job.order.path.display()
            ),
            answers: vec![
                ("Cancel", None),
                ("Export anyway", Some(ExportCommand::Run(job).into())),
            ],
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, out: &mut Outbox) {
        parts::title(ui, &self.heading, 440.0);
        egui::ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| ui.add(egui::Label::new(&self.text).selectable(true)));
        parts::button_row(ui, |ui| {
            for (index, (label, command)) in self.answers.iter_mut().enumerate() {
                let is_pressed = if index == 0 {
                    parts::main_button(ui, label, true)
                } else {
                    ui.button(*label).clicked()
                };
                if is_pressed {
                    out.push(Command::CloseDialog);
                    out.commands.extend(command.take());
                }
            }
        });
    }
}
