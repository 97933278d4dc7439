//! Opening, saving, exporting and closing. The disk is touched only by background jobs.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

use haymaker_core::edit::StateId;
use haymaker_core::export::{Export, Request};
use haymaker_core::pack::{Disk, Overwrite, Pack, StorageError};
use haymaker_core::problem::Code;

use super::actions::Action;
use super::command::{Browse, Command, Destination, FileCommand, Outbox};
use super::dialogs::Dialog;
use super::jobs::JobKind;
use super::state::{Notice, Panel, Studio};
use super::{Editor, sample_pack};
use crate::{audio, words};

/// A file dialog that is over sooner than this was never shown: the desktop has none.
const HUMAN_REACTION: Duration = Duration::from_millis(400);

impl Editor {
    pub(super) fn apply_file_command(&mut self, command: FileCommand, out: &mut Outbox) {
        let is_saving = self.jobs.is_running(JobKind::Saving);
        match command {
            // Each of these has to know how the save before it ended.
            FileCommand::Leave(_)
            | FileCommand::Go(_)
            | FileCommand::Save { .. }
            | FileCommand::SaveAs { .. }
                if is_saving =>
            {
                self.queued_save = Some(command);
            }
            FileCommand::Leave(destination) => {
                match self.studio.as_ref().filter(|studio| studio.has_unsaved_work()) {
                    Some(studio) => out.push(Dialog::unsaved(studio, destination)),
                    None => self.go(destination, out),
                }
            }
            FileCommand::Go(destination) => self.go(destination, out),
            FileCommand::Create { name, folder } => self.jobs.start(JobKind::Opening, move || {
                let pack = Box::new(Pack::new(&name));
                match Disk::create(&pack, &folder) {
                    Ok(disk) => vec![
                        FileCommand::Opened { pack, disk, clip: None }.into(),
                        Action::NewClip.into(),
                    ],
                    Err(error) => {
                        vec![Command::Fail("The pack was not created", error.to_string())]
                    }
                }
            }),
            FileCommand::Opened { pack, disk, clip } => {
                self.adopt(*pack, disk, clip.as_deref(), out)
            }
            FileCommand::Save { overwrite, then } => self.save(overwrite, then, out),
            FileCommand::SaveAs { folder, then } => {
                self.start_saving(then, move |pack, _| Disk::create(pack, &folder))
            }
            FileCommand::Saved { result, state, then } => {
                self.finish_saving(result, state, then, out);
                out.commands.extend(self.queued_save.take().map(Command::File));
            }
            FileCommand::Export { request, out: path } => self.export(request, path, out),
            FileCommand::Browse(kind) => self.browse(kind),
            FileCommand::Browsed(path) => match &mut self.dialog {
                Some(dialog) => dialog.take_path(path, out),
                None => out.push(FileCommand::Leave(Destination::path(path))),
            },
        }
    }

    fn go(&mut self, destination: Destination, out: &mut Outbox) {
        self.jobs.cancel_reading();
        self.speaker.stop();
        match destination {
            Destination::Path { path, clip } => self.jobs.start(JobKind::Opening, move || {
                vec![match Pack::open(&path) {
                    Ok((pack, disk)) => {
                        FileCommand::Opened { pack: Box::new(pack), disk, clip }.into()
                    }
                    Err(error) => Command::Fail("The pack was not opened", error.to_string()),
                }]
            }),
            Destination::Sample => {
                self.adopt(
                    sample_pack::open(),
                    Disk::default(),
                    Some(sample_pack::FIRST_CLIP),
                    out,
                );
            }
            Destination::NewPack => out.push(Dialog::new_pack(&self.folders)),
            Destination::StartScreen => self.studio = None,
            Destination::Quit => {
                self.is_quitting = true;
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn adopt(&mut self, pack: Pack, disk: Disk, clip: Option<&str>, out: &mut Outbox) {
        let named = clip.and_then(|name| pack.find(name));
        if let (Some(name), None) = (clip, named) {
            out.push(Notice::caution(format!("This pack has no clip called {name}")));
        }
        let in_rules = || {
            let mut rules = pack.rule_files().flat_map(|(_, file)| file.rules());
            rules.find_map(|rule| {
                rule.clips
                    .iter()
                    .filter(|_| rule.target.name() == "SWORD")
                    .find_map(|(_, name)| pack.find(name))
            })
        };
        // The preview holds a sword, so a sword's clip makes the best first sight.
        let first = named
            .or_else(in_rules)
            .or_else(|| pack.loaded().next())
            .or_else(|| pack.entries().next());
        let first = first.map(|(_, entry)| entry.id());
        if let Some(path) = disk.home().path() {
            self.settings.note_recent(path);
        }
        let studio = Studio::new(pack, disk, first);
        let has_errors = studio.problems.iter().any(|found| found.problem.is_error());
        self.dock.reveal(if has_errors && studio.clip().is_none() {
            Panel::Problems
        } else {
            Panel::Inspector
        });
        if let Some(found) =
            studio.problems.iter().find(|found| found.problem.code == Code::SourceOutdated)
        {
            let clip = found.clip.as_ref().map_or("a clip", |(_, name)| name);
            out.push(Notice::caution(format!(
                "In {clip}, {}. See Problems",
                found.problem.message
            )));
        }
        self.panels.forget_pack();
        (self.studio, self.dialog) = (Some(studio), None);
    }

    fn save(&mut self, overwrite: Overwrite, then: Option<Destination>, out: &mut Outbox) {
        let Some(studio) = &self.studio else { return };
        let Some(root) = studio.disk.root() else {
            return out.push(Dialog::save_as(studio, &self.folders, then));
        };
        // Another program's work is never overwritten without a copy of it.
        let backups = (overwrite == Overwrite::Allow).then(|| self.folders.backups_for(root));
        self.start_saving(then, move |pack, mut disk| {
            disk.save(pack, overwrite, backups.as_deref()).map(|_| disk)
        });
    }

    fn start_saving(
        &mut self,
        then: Option<Destination>,
        write: impl FnOnce(&Pack, Disk) -> Result<Disk, StorageError> + Send + 'static,
    ) {
        let Some(studio) = &mut self.studio else { return };
        studio.commit_gesture();
        let (pack, disk, state) =
            (studio.pack().clone(), studio.disk.clone(), studio.document().state());
        self.jobs.start(JobKind::Saving, move || {
            vec![FileCommand::Saved { result: write(&pack, disk), state, then }.into()]
        });
    }

    fn finish_saving(
        &mut self,
        result: Result<Disk, StorageError>,
        state: StateId,
        then: Option<Destination>,
        out: &mut Outbox,
    ) {
        let Some(studio) = &mut self.studio else { return };
        match result {
            Ok(disk) => {
                if disk.home() != studio.disk.home() {
                    self.dialog = None;
                    if let Some(path) = disk.home().path() {
                        self.settings.note_recent(path);
                        out.push(Notice::done(format!("Saved in {}", path.display())));
                    }
                }
                (studio.disk, studio.saved) = (disk, state);
                out.commands.extend(then.map(|destination| FileCommand::Leave(destination).into()));
            }
            Err(StorageError::ChangedElsewhere(files)) => out.push(Dialog::conflict(&files, then)),
            Err(error) => out.push(Command::Fail(
                "Nothing was saved",
                format!("{error}. Your work is still open, and the files are as they were"),
            )),
        }
    }

    fn export(&mut self, request: Request, path: PathBuf, out: &mut Outbox) {
        let Some(studio) = &self.studio else { return };
        let resolved = path.canonicalize().ok();
        if resolved.is_some()
            && studio.disk.home().path().and_then(|home| home.canonicalize().ok()) == resolved
        {
            return out.push(Command::Fail(
                "Nothing was exported",
                "that is the open pack itself. Save it, or choose another place".into(),
            ));
        }
        self.settings.export_folder =
            path.parent().filter(|folder| folder.to_str().is_some()).map(PathBuf::from);
        let (pack, backups) = (studio.pack().clone(), self.folders.backups_for(&path));
        self.jobs.start(JobKind::Exporting, move || {
            let written = Export::plan(&pack, &request, &path)
                .and_then(|export| Ok(export.write(Some(&backups)).map(|()| export)?));
            match written {
                Ok(export) => {
                    let summary = format!(
                        "Exported {} to {}",
                        words::count(export.clip_count(), "clip"),
                        path.display()
                    );
                    match export.warnings() {
                        [] => vec![Command::CloseDialog, Notice::done(summary).into()],
                        warnings => vec![
                            Dialog::error(
                                "Exported, with warnings",
                                format!("{summary}, but:\n{}", warnings.join("\n")),
                            )
                            .into(),
                        ],
                    }
                }
                Err(error) => vec![Command::Fail("Nothing was exported", error.to_string())],
            }
        });
    }

    fn browse(&mut self, kind: Browse) {
        if self.jobs.is_running(JobKind::Browsing) {
            return;
        }
        // Made here, since macOS shows dialogs only from the window's thread.
        let dialog = rfd::AsyncFileDialog::new();
        let choice: Pin<Box<dyn Future<Output = _> + Send>> = match kind {
            Browse::Folder => Box::pin(dialog.pick_folder()),
            Browse::PackFile => {
                Box::pin(dialog.add_filter("Packs and clips", &["zip", "jar", "json"]).pick_file())
            }
            Browse::NewZip => Box::pin(dialog.add_filter("Zip", &["zip"]).save_file()),
            Browse::Sound => Box::pin(dialog.add_filter("Sounds", &audio::EXTENSIONS).pick_file()),
        };
        let (started, is_in_dialog) = (Instant::now(), self.dialog.is_some());
        self.jobs.start(JobKind::Browsing, move || match pollster::block_on(choice) {
            Some(file) => vec![FileCommand::Browsed(file.path().to_owned()).into()],
            None if started.elapsed() > HUMAN_REACTION => Vec::new(),
            None if is_in_dialog => {
                vec![Notice::caution("This desktop has no file dialog, so type the path").into()]
            }
            None => vec![Action::OpenPath.into()],
        });
    }
}
