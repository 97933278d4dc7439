//! Opening, saving and closing. A pack's files are touched only by background jobs.

mod backups;
mod browsing;
mod merge;
mod place;
mod questions;
mod recovery;
mod recovery_list;
mod watching;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use haymaker_core::Progress;
use haymaker_core::bundled::{sample_pack, starter_pack};
use haymaker_core::clip::ClipId;
use haymaker_core::edit::StateId;
use haymaker_core::pack::{Disk, Overwrite, Pack, PackPath, StorageError};
use haymaker_core::problem::Code;

use crate::folders::Folders;
use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{
    Browse, Command, Destination, Feature, Host, Job, JobKind, JsonFile, Opened, Outbox, Request,
};
use crate::window::session::{Edit, Navigation, PackNotes, RuleCell, Scope, Session, TextSpot};
use crate::window::widgets::Message;
use backups::list_backups;
use browsing::browse;
use place::{PlaceDialog, check_dialog, open_dialog};
use questions::{home_gone, unsaved};
use recovery::{RecoveryCommand, RecoveryFile};
use watching::{HeldSave, Watch};

const OPENING: JobKind = JobKind::awaited("Opening…", Scope::Edits);
const CREATING: JobKind = JobKind::awaited("Creating…", Scope::Edits).writing();
pub(super) const SAVING: JobKind = JobKind::awaited("Saving…", Scope::Pack).writing();
const COPYING_FILES: JobKind = JobKind::background("copying files", Scope::Pack);

pub(crate) struct Files {
    watch: Watch,
    recovery_file: RecoveryFile,
    notes_file: Option<JsonFile<PackNotes>>,
    /// What was asked for while the pack was being written.
    queued: VecDeque<FileCommand>,
}

pub(crate) enum FileCommand {
    /// Asks about unsaved work first.
    Leave(Destination),
    /// Does not ask.
    Go(Destination),
    /// Writes an empty pack, or an empty folder for emotes.
    Create {
        pack: Box<Pack>,
        folder: PathBuf,
    },
    Save {
        overwrite: Overwrite,
        then: Option<Destination>,
    },
    SaveAs {
        folder: PathBuf,
        then: Option<Destination>,
    },
    Saved {
        result: Result<Disk, StorageError>,
        state: StateId,
        then: Option<Destination>,
    },
}

impl Files {
    pub(crate) fn new(folders: &Folders, out: &mut Outbox) -> Self {
        out.push(RecoveryCommand::Find(false));
        Self {
            watch: Watch::default(),
            recovery_file: RecoveryFile::new(&folders.recovery()),
            notes_file: None,
            queued: VecDeque::new(),
        }
    }

    fn apply(&mut self, command: FileCommand, host: &mut Host, out: &mut Outbox) {
        match command {
            // Each of these has to know how the save or the export before it ended.
            FileCommand::Leave(_)
            | FileCommand::Go(_)
            | FileCommand::Save { .. }
            | FileCommand::SaveAs { .. }
                if host.jobs.is_writing_pack() =>
            {
                self.queued.push_back(command)
            }
            FileCommand::Leave(destination) => {
                match host.session.as_ref().filter(|session| session.has_unsaved_work()) {
                    Some(session) => out.push(unsaved(session.pack().name(), destination)),
                    None => self.go(destination, host, out),
                }
            }
            FileCommand::Go(destination) => self.go(destination, host, out),
            FileCommand::Create { pack, folder } => self.create(*pack, folder, host),
            FileCommand::Save { overwrite, then } => self.save(overwrite, then, host, out),
            FileCommand::SaveAs { folder, then } => {
                let folders = host.folders.clone();
                self.start_saving(
                    then,
                    move |pack, _| Disk::create(pack, &folder, &folders.writer(&folder)),
                    host,
                )
            }
            FileCommand::Saved { result, state, then } => {
                self.finish_saving(result, state, then, host, out)
            }
        }
    }

    fn create(&mut self, pack: Pack, folder: PathBuf, host: &mut Host) {
        let folders = host.folders.clone();
        let ask = Request::Leave(Destination::path(folder.clone()));
        let work = move |_: &Progress| {
            let first = if pack.is_of_emotes() { Action::NewEmote } else { Action::NewClip };
            match Disk::create(&pack, &folder, &folders.writer(&folder)) {
                Ok(disk) => {
                    vec![Opened { pack, disk, ..Opened::default() }.into(), first.into()]
                }
                Err(error) => vec![Command::Fail("The pack was not created", error.to_string())],
            }
        };
        host.jobs.add(Job::new(CREATING, work).if_outdated(ask));
    }

    fn go(&mut self, destination: Destination, host: &mut Host, out: &mut Outbox) {
        host.jobs.cancel_awaited();
        host.speaker.stop();
        let ask = Request::Leave(destination.clone());
        let start = |job: Job| host.jobs.add(job.if_outdated(ask));
        match destination {
            Destination::Path { path, clip } => {
                start(Job::new(OPENING, move |progress| open(&path, clip, progress)))
            }
            Destination::ClipFile(path) => {
                start(Job::new(OPENING, move |progress| open(&path, None, progress)))
            }
            Destination::Recovery(file) => start(Job::new(OPENING, |_| vec![recovery::open(file)])),
            Destination::Checked(path) => start(Job::new(OPENING, move |progress| {
                open(&path, None, progress).into_iter().chain([Action::Check.into()]).collect()
            })),
            Destination::Sample => self.adopt(Opened::unsaved(sample_pack()), host, out),
            Destination::Starter => self.adopt(Opened::unsaved(starter_pack().clone()), host, out),
            Destination::Blank(first) => {
                self.adopt(Opened::unsaved(Pack::new("My Pack")), host, out);
                out.push(first);
            }
            Destination::NewPack => out.push(PlaceDialog::new_pack(&host.folders)),
            Destination::NewEmotes => out.push(PlaceDialog::new_emotes(&host.folders)),
            Destination::StartScreen => {
                self.flush_notes(host, out);
                host.session = None;
            }
            Destination::Quit => {
                host.is_quitting = true;
                host.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn adopt(
        &mut self,
        Opened { pack, disk, clip, recovered }: Opened,
        host: &mut Host,
        out: &mut Outbox,
    ) {
        self.flush_notes(host, out);
        let preferences = &host.settings.preferences;
        let first = first_clip(&pack);
        let mut session = Session::new(pack, disk, first, preferences.version());
        if let Some((file, writes)) = recovered {
            let edit = Edit::of_files("Recover unsaved work", writes.into());
            session.edit_now(edit, preferences);
            self.recovery_file.superseded = Some(file);
            out.push(Notice::done("Your work is back. It is not saved yet"));
        }
        match clip
            .map(|name| session.pack().find_any(&name).map(|(_, entry)| entry.id()).ok_or(name))
        {
            Some(Ok(id)) => drop(session.navigate(Navigation::OpenClip(id))),
            Some(Err(name)) => {
                out.push(Notice::caution(format!("This pack has no clip called {name}")))
            }
            None => {}
        }
        if let Some(path) = session.disk.home().path() {
            host.settings.note_recent(path);
            let (notes, notice) = PackNotes::load(&host.folders.notes_file(path));
            out.extend(notice);
            if !notes.stack.is_empty() {
                out.push(Request::ReloadStack);
            }
            session.notes = notes;
        }
        self.notes_file = notes_file(&session, &host.folders, session.notes.clone());
        let pack = session.pack().clone();
        out.push(Command::work(COPYING_FILES, move |_| {
            pack.keep_copies();
            Vec::new()
        }));
        reveal_first_panels(&session, out);
        self.watch = Watch::default();

        host.session = Some(session);
    }

    fn flush_notes(&mut self, host: &Host, out: &mut Outbox) {
        if let (Some(mut file), Some(session)) = (self.notes_file.take(), &host.session)
            && let Err(error) = file.flush(&session.notes)
        {
            out.push(Notice::refusal(error));
        }
    }

    fn save(
        &mut self,
        overwrite: Overwrite,
        then: Option<Destination>,
        host: &mut Host,
        out: &mut Outbox,
    ) {
        let Some(session) = &host.session else { return };
        let Some(root) = session.disk.root() else {
            return out.push(PlaceDialog::save_as(session, &host.folders, then));
        };
        let folders = host.folders.clone();
        let home = session.disk.home().path().unwrap_or(root).to_owned();
        let save = move |pack: &Pack, mut disk: Disk| {
            disk.save(pack, overwrite, &folders.writer(&home)).map(|_| disk)
        };
        self.start_saving(then, save, host);
    }

    fn start_saving(
        &mut self,
        then: Option<Destination>,
        write: impl FnOnce(&Pack, Disk) -> Result<Disk, StorageError> + Send + 'static,
        host: &mut Host,
    ) {
        let Some(session) = &mut host.session else { return };
        session.finish_gesture();
        let (mut pack, disk, state) =
            (session.pack().clone(), session.disk.clone(), session.document().state());
        let keep = self.recovery_file.next_write(session);
        host.jobs.start(SAVING, move |_| {
            // A crash between two files of the save then loses nothing. If this fails, save anyway.
            let _ = keep();
            let lost = pack.drop_lost_files();
            let result = write(&pack, disk);
            if result.is_err() || lost.is_empty() {
                return vec![FileCommand::Saved { result, state, then }.into()];
            }
            let lost: String = lost.iter().map(|path| format!("\n{path}")).collect();
            let text =
                format!("These files were gone from the disk, and Haymaker had no copy:{lost}");
            let told = Message::plain("Saved, but not everything", text);
            vec![FileCommand::Saved { result, state, then: None }.into(), told.into()]
        });
    }

    fn finish_saving(
        &mut self,
        result: Result<Disk, StorageError>,
        state: StateId,
        then: Option<Destination>,
        host: &mut Host,
        out: &mut Outbox,
    ) {
        let Some(session) = &mut host.session else { return };

        match result {
            Ok(disk) => {
                let has_moved = disk.home() != session.disk.home();
                if has_moved {
                    out.push(Command::CloseDialog);
                    if let Some(path) = disk.home().path() {
                        host.settings.note_recent(path);
                        out.push(Notice::done(format!("Saved in {}", path.display())));
                    }
                }
                session.set_disk(disk, Some(state));
                if has_moved {
                    self.notes_file = notes_file(session, &host.folders, PackNotes::default());
                }

                out.extend(then.map(Request::Leave));
            }
            Err(StorageError::ChangedElsewhere(blocked_by)) => {
                self.find_changes(Some(HeldSave { blocked_by, then }), host)
            }
            Err(StorageError::HomeGone(home)) => out.push(home_gone(&home, then)),
            Err(error) => out.push(Command::Fail(
                "Nothing was saved",
                format!("{error}. Your work is still open, and the files are as they were"),
            )),
        }
    }
}

fn notes_file(
    session: &Session,
    folders: &Folders,
    written: PackNotes,
) -> Option<JsonFile<PackNotes>> {
    let path = folders.notes_file(session.disk.home().path()?);
    Some(JsonFile::new("This pack's export settings were not kept", path, written))
}

fn open(path: &Path, clip: Option<String>, progress: &Progress) -> Vec<Command> {
    vec![match Pack::open_until(path, progress) {
        Ok((pack, disk)) => Opened { pack, disk, clip, recovered: None }.into(),
        Err(error) => Command::Fail("The pack was not opened", error.to_string()),
    }]
}

/// The clip to show first. The preview holds a sword, so a sword's clip makes the best first sight.
fn first_clip(pack: &Pack) -> Option<ClipId> {
    let rules = pack.rule_files().flat_map(|(_, file)| file.rules());
    let mut names = rules.filter(|rule| rule.target.name() == "SWORD").flat_map(|rule| &rule.clips);
    let of_sword = names.find_map(|(_, name)| pack.find(name));
    // Some packs are all about their items' parts.
    let of_item = || {
        pack.item_entries().next().filter(|_| pack.item_entries().count() > pack.entries().count())
    };
    Some(
        of_sword
            .or_else(of_item)
            .or_else(|| pack.loaded().next())
            .or_else(|| pack.all_entries().next())?
            .1
            .id(),
    )
}

/// Brings to the front what matters most in a pack that has just been opened.
fn reveal_first_panels(session: &Session, out: &mut Outbox) {
    let (pack, problems) = (session.pack(), session.pack().problems());
    let error = problems.iter().find(|found| found.problem.is_error());
    let has_only_rules = pack.all_entries().next().is_none() && pack.rule_files().next().is_some();
    let first_rule = pack.rule_files().find_map(|(_, file)| file.rules().next());
    let (main, side) = match first_rule {
        _ if !has_only_rules || error.is_some() => (Panel::PlayerView, Panel::Inspector),
        Some(rule) => {
            out.push(Navigation::PickRule(RuleCell::of(rule)));
            (Panel::RuleTable, Panel::Rule)
        }
        None => (Panel::ItemView, Panel::Tuning),
    };
    out.push(main);
    out.push(if error.is_some() { Panel::Problems } else { side });
    if let Some(found) = error.filter(|_| session.clip().is_none())
        && let Some((file, span)) = PackPath::new(&found.file).zip(found.problem.span.clone())
    {
        out.push(Navigation::OpenText(TextSpot { file, span }));
        out.push(Panel::Text);
    }
    if let Some(found) = problems.iter().find(|found| found.problem.code == Code::SourceOutdated) {
        let clip = found.clip.as_ref().map_or("a clip", |(_, name)| name);
        out.push(Notice::caution(format!("In {clip}, {}. See Problems", found.problem.message)));
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::own(command, Files::apply)
    }
}

impl Feature for Files {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, &host.session) {
            (Action::NewPack, _) => out.push(Request::Leave(Destination::NewPack)),
            (Action::OpenFolder, _) => out.push(Request::Browse(Browse::Folder)),
            (Action::OpenFile, _) => out.push(Request::Browse(Browse::PackFile)),
            (Action::OpenPath, _) => out.push(open_dialog()),
            (Action::OpenSample, _) => out.push(Request::Leave(Destination::Sample)),
            (Action::OpenStarter, _) => out.push(Request::Leave(Destination::Starter)),
            (Action::CheckPack, _) => out.push(check_dialog()),
            (Action::Save, _) => out.push(Request::SavePack),
            (Action::SaveAs, Some(session)) => {
                out.push(PlaceDialog::save_as(session, &host.folders, None))
            }
            (Action::RestoreBackup, Some(session)) => {
                out.push(list_backups(session, &host.folders))
            }
            (Action::Recover, _) => out.push(RecoveryCommand::Find(true)),
            (Action::ClosePack, _) => out.push(Request::Leave(Destination::StartScreen)),
            (Action::Quit, _) => out.push(Request::Leave(Destination::Quit)),
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::Leave(destination) => out.push(FileCommand::Leave(destination.clone())),
            Request::Open(opened) => self.adopt(Opened::clone(opened), host, out),
            Request::Browse(kind) => browse(*kind, host, out),
            Request::SavePack => {
                out.push(FileCommand::Save { overwrite: Overwrite::Refuse, then: None })
            }
            _ => return false,
        }
        true
    }

    fn begin_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        if !host.jobs.is_writing_pack() {
            out.extend(self.queued.drain(..));
        }
    }

    fn end_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        self.update_watch(host);
        self.update_recovery(host, out);
        if let (Some(file), Some(session)) = (&mut self.notes_file, &host.session) {
            file.update(&session.notes, &mut host.jobs);
        }
    }

    fn close(&mut self, host: &Host) -> Result<(), StorageError> {
        self.flush_notes(host, &mut Outbox::default());
        // Work is given up only if the user has said so, and not when the desktop shuts down.
        self.recovery_file.flush(if host.is_quitting { None } else { host.session.as_ref() })
    }
}
