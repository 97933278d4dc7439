//! Keeping unsaved work where a crash cannot reach it, and offering it at the next start.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use haymaker_core::pack::{Recovery, StorageError};

use super::Files;
use super::recovery_list::RecoveryList;
use crate::recoveries::{self, Orphan, Slot};
use crate::window::base::Notice;
use crate::window::host::{Autosave, Command, Host, JobKind, Opened, Outbox};
use crate::window::session::{Scope, Session, Stamp};

const FINDING_RECOVERIES: JobKind = JobKind::background("finding recoveries", Scope::Nothing);

pub(crate) struct RecoveryFile {
    slot: Arc<Mutex<Slot>>,
    /// The stamp of the unsaved work, if there is any.
    autosave: Autosave<Option<Stamp>>,
    /// A recovered file, which goes once this run has kept the same work.
    pub(crate) superseded: Option<PathBuf>,
    /// What was found at the start, until there is a moment to offer it.
    unoffered: Vec<Orphan>,
}

pub(crate) enum RecoveryCommand {
    /// Looks for work that other runs have left. With `true` the user has asked for that.
    Find(bool),
    Found(Vec<Orphan>),
    Discard(PathBuf),
}

impl RecoveryFile {
    pub(crate) fn new(folder: &Path) -> Self {
        Self {
            slot: Arc::new(Mutex::new(Slot::new(folder))),
            autosave: Autosave::new("Unsaved work is not safe from a crash", None),
            superseded: None,
            unoffered: Vec::new(),
        }
    }

    /// The write that brings the recovery file up to date, for a job to run.
    pub(crate) fn next_write(
        &mut self,
        session: &Session,
    ) -> impl FnOnce() -> Result<(), StorageError> + use<> {
        let (key, prepare) = plan(Some(session), &self.slot, &mut self.superseded);
        self.autosave.in_turn(&key, prepare())
    }

    pub(crate) fn flush(&mut self, session: Option<&Session>) -> Result<(), StorageError> {
        let (key, prepare) = plan(session, &self.slot, &mut self.superseded);
        self.autosave.flush(&key, prepare())
    }
}

type Write = Box<dyn FnOnce() -> Result<(), StorageError> + Send>;

/// What the recovery file should hold, and how to get the write for that.
fn plan(
    session: Option<&Session>,
    slot: &Arc<Mutex<Slot>>,
    superseded: &mut Option<PathBuf>,
) -> (Option<Stamp>, impl FnOnce() -> Write) {
    let unsaved = session.filter(|session| session.has_unsaved_work());
    let prepare = move || -> Write {
        let work = unsaved.map(|session| {
            let clip = session.entry().map(|entry| entry.name().to_owned());
            (session.pack().clone(), session.disk.clone(), clip)
        });
        let (slot, superseded) = (Arc::clone(slot), superseded.take());
        Box::new(move || {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            match work {
                Some((pack, disk, clip)) => slot.keep(&Recovery::of(&pack, &disk, clip)?)?,
                None => slot.clear(),
            }
            superseded.inspect(|file| recoveries::discard(file));
            Ok(())
        })
    };
    (unsaved.map(|session| session.stamp(Scope::Files)), prepare)
}

impl Files {
    pub(crate) fn update_recovery(&mut self, host: &mut Host, out: &mut Outbox) {
        if !host.has_dialog && host.jobs.awaited().is_none() {
            let mut found = std::mem::take(&mut self.recovery_file.unoffered);
            let open = host.session.as_ref().and_then(|session| session.disk.home().path());
            found.sort_by_key(|it| {
                !it.pack.as_ref().is_ok_and(|(_, home)| open.is_some() && home.as_deref() == open)
            });
            if !found.is_empty() {
                out.push(RecoveryList::new(found));
            }
        }
        let session = host.session.as_ref();
        if !session.is_some_and(Session::is_in_gesture) {
            let (key, prepare) =
                plan(session, &self.recovery_file.slot, &mut self.recovery_file.superseded);
            self.recovery_file.autosave.update(&key, &mut host.jobs, prepare);
        }
    }

    pub(crate) fn recover(&mut self, command: RecoveryCommand, host: &mut Host, _: &mut Outbox) {
        match command {
            RecoveryCommand::Find(is_asked) => {
                let folder = host.folders.recovery();
                host.jobs.start(FINDING_RECOVERIES, move |_| {
                    vec![match recoveries::orphans(&folder) {
                        found if found.is_empty() && is_asked => {
                            Notice::done("No unsaved work was left behind").into()
                        }
                        found => RecoveryCommand::Found(found).into(),
                    }]
                });
            }
            RecoveryCommand::Found(found) => self.recovery_file.unoffered = found,
            RecoveryCommand::Discard(file) => recoveries::discard(&file),
        }
    }
}

pub(crate) fn open(file: PathBuf) -> Command {
    match Recovery::read(&file) {
        Ok(recovery) => {
            let (pack, disk) = recovery.open_pack();
            let recovered = Some((file, recovery.writes));
            Opened { pack, disk, clip: recovery.clip, recovered }.into()
        }
        Err(error) => Command::Fail("The work was not recovered", error.to_string()),
    }
}

impl From<RecoveryCommand> for Command {
    fn from(command: RecoveryCommand) -> Self {
        Self::own(command, Files::recover)
    }
}
