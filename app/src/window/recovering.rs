//! Keeping unsaved work where a crash cannot reach it, and offering it at the next start.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use haymaker_core::edit::StateId;
use haymaker_core::pack::{Recovery, StorageError};

use super::Editor;
use super::autosave::RETRY_SECONDS;
use super::command::{Command, Opened, Outbox};
use super::jobs::JobKind;
use crate::recoveries::{self, Orphan, Slot};
use crate::window::dialogs::Dialog;
use crate::window::state::studio::Studio;
use crate::window::state::{Notice, Scope};

const KEEPING_RECOVERY: JobKind = JobKind::background("keeping work", Scope::Nothing).writing();
const FINDING_RECOVERIES: JobKind = JobKind::background("finding recoveries", Scope::Nothing);

/// After a write, the next waits this many times as long, so that a huge pack leaves the disk free.
const REST_FACTOR: u32 = 3;

pub(super) struct Keeper {
    /// With the number of the last order that was carried out, so that a late one cannot undo it.
    slot: Arc<Mutex<(Slot, u64)>>,
    order_count: u64,
    /// What the slot was last told to hold; `Some(None)` is nothing.
    ordered: Option<Option<StateId>>,
    rests_until: Instant,
    has_failed: bool,
    /// A recovered file, which goes once this run has kept the same work.
    superseded: Option<PathBuf>,
    /// What was found at the start, until there is a moment to offer it.
    unoffered: Vec<Orphan>,
}

pub(crate) enum RecoveryCommand {
    /// Looks for work that other runs have left. With `true` the user has asked for that.
    Find(bool),
    Found(Vec<Orphan>),
    Discard(PathBuf),
    Kept {
        rests_until: Instant,
        failure: Option<StorageError>,
    },
}

impl Keeper {
    pub(super) fn new(folder: &Path) -> Self {
        Self {
            slot: Arc::new(Mutex::new((Slot::new(folder), 0))),
            order_count: 0,
            ordered: Some(None),
            rests_until: Instant::now(),
            has_failed: false,
            superseded: None,
            unoffered: Vec::new(),
        }
    }

    /// The pack or its files are others now, whatever its state is called.
    pub(super) fn outdate(&mut self) {
        self.ordered = None;
    }

    pub(super) fn supersede(&mut self, file: PathBuf) {
        self.superseded = Some(file);
    }

    /// The work that brings the slot up to date, if there is any.
    pub(super) fn order(
        &mut self,
        studio: Option<&Studio>,
    ) -> Option<impl FnOnce() -> Result<(), StorageError> + Send + use<>> {
        let unsaved = studio.filter(|studio| studio.has_unsaved_work());
        let wanted = Some(unsaved.map(|studio| studio.document().state()));
        if std::mem::replace(&mut self.ordered, wanted) == wanted {
            return None;
        }
        self.order_count += 1;
        let work = unsaved.map(|studio| {
            let clip = studio.entry().map(|entry| entry.name().to_owned());
            (studio.pack().clone(), studio.disk.clone(), clip)
        });
        let (slot, number, superseded) =
            (Arc::clone(&self.slot), self.order_count, self.superseded.take());
        Some(move || {
            let (slot, last) = &mut *slot.lock().unwrap_or_else(PoisonError::into_inner);
            if number > *last {
                *last = number;
                match work {
                    Some((pack, disk, clip)) => slot.keep(&Recovery::of(&pack, &disk, clip)?)?,
                    None => slot.clear(),
                }
            }
            superseded.inspect(|file| recoveries::discard(file));
            Ok(())
        })
    }
}

impl Editor {
    pub(super) fn keep_recoverable(&mut self) {
        if self.dialog.is_none() && self.jobs.awaited().is_none() {
            let mut found = std::mem::take(&mut self.keeper.unoffered);
            let open = self.studio.as_ref().and_then(|studio| studio.disk.home().path());
            found.sort_by_key(|it| {
                !it.pack.as_ref().is_ok_and(|(_, home)| open.is_some() && home.as_deref() == open)
            });
            if !found.is_empty() {
                self.apply_all(vec![Dialog::recovery(found).into()]);
            }
        }
        let studio = self.studio.as_ref();
        if studio.is_some_and(Studio::is_in_gesture) || self.jobs.is_running(KEEPING_RECOVERY) {
            return;
        }
        let rest = self.keeper.rests_until.checked_duration_since(Instant::now());
        if let Some(rest) = rest.filter(|_| studio.is_some_and(Studio::has_unsaved_work)) {
            return self.context.request_repaint_after(rest);
        }
        let Some(work) = self.keeper.order(studio) else { return };
        self.jobs.start(KEEPING_RECOVERY, |_| {
            let (started, failure) = (Instant::now(), work().err());
            let rests_until = Instant::now() + started.elapsed() * REST_FACTOR;
            vec![RecoveryCommand::Kept { rests_until, failure }.into()]
        });
    }

    pub(super) fn apply_recovery_command(&mut self, command: RecoveryCommand, out: &mut Outbox) {
        match command {
            RecoveryCommand::Find(is_asked) => {
                let folder = self.folders.recovery();
                self.jobs.start(FINDING_RECOVERIES, move |_| {
                    vec![match recoveries::orphans(&folder) {
                        found if found.is_empty() && is_asked => {
                            Notice::done("No unsaved work was left behind").into()
                        }
                        found => RecoveryCommand::Found(found).into(),
                    }]
                });
            }
            RecoveryCommand::Found(found) => self.keeper.unoffered = found,
            RecoveryCommand::Discard(file) => recoveries::discard(&file),
            RecoveryCommand::Kept { rests_until, failure } => {
                self.keeper.rests_until = rests_until;
                if failure.is_some() {
                    self.keeper.outdate();
                    self.keeper.rests_until += Duration::from_secs_f64(RETRY_SECONDS);
                }
                let had_failed = std::mem::replace(&mut self.keeper.has_failed, failure.is_some());
                if let Some(error) = failure.filter(|_| !had_failed) {
                    let text = format!("Unsaved work is not safe from a crash: {error}");
                    out.push(Notice::caution(text));
                }
            }
        }
    }
}

pub(super) fn open(file: PathBuf) -> Command {
    match Recovery::read(&file) {
        Ok(recovery) => {
            let (pack, disk) = recovery.open_pack();
            let recovered = Some((file, recovery.writes));
            Opened { pack, disk, clip: recovery.clip, recovered }.into()
        }
        Err(error) => Command::Fail("The work was not recovered", error.to_string()),
    }
}
