//! Slow work, off the window's thread. A job's result is a command.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use haymaker_core::Cancel;
use haymaker_core::edit::StateId;

use super::command::Command;
use crate::window::dialogs::Dialog;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Opening,
    Creating,
    /// Telling another tool's file from a clip file.
    Examining,
    OpeningScene,
    Saving,
    Exporting,
    /// Working out what an export would do.
    PlanningExport,
    Importing,
    ImportingSound,
    Converting,
    Tidying,
    Browsing,
    Decoding,
    StoringSettings,
    Checking,
    /// Working out changes for the user to review.
    Preparing,
    Stacking,
    LookingOutside,
    Watching,
    CopyingFiles,
    Dressing,
    Filming,
    KeepingRecovery,
    FindingRecoveries,
    SavingScene,
    ReadingScripts,
    StoringDraft,
}

/// The pack that is open, and the point of its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// Counts the packs that have been opened; 0 is none.
    pub(crate) pack: u64,
    pub(crate) state: StateId,
}

/// What has to be as it was when a job started, for its result to be of use.
#[derive(PartialEq, Eq)]
enum Scope {
    Nothing,
    Pack,
    /// For a result that takes the open pack's place, which would drop any edit since.
    State,
}

/// Slow work, whose result is more commands.
pub(crate) type Work = Box<dyn FnOnce(&Cancel) -> Vec<Command> + Send>;

struct Job {
    kind: JobKind,
    stamp: Stamp,
    cancel: Cancel,
    result: Receiver<Vec<Command>>,
    /// What to do in place of a result whose pack has been edited since.
    if_edited: Option<Command>,
}

pub(crate) struct Jobs {
    context: egui::Context,
    running: Vec<Job>,
    stamp: Stamp,
    log_file: PathBuf,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl JobKind {
    /// What the status line says; housekeeping is not mentioned.
    pub(crate) fn label(self) -> Option<&'static str> {
        match self {
            Self::Opening | Self::Examining | Self::OpeningScene => Some("Opening…"),
            Self::Creating => Some("Creating…"),
            Self::Saving | Self::SavingScene => Some("Saving…"),
            Self::Exporting => Some("Exporting…"),
            Self::ImportingSound => Some("Converting the sound…"),
            Self::Importing => Some("Importing…"),
            Self::Tidying => Some("Working on the keys…"),
            Self::Preparing => Some("Working out the changes…"),
            Self::Stacking => Some("Opening the other packs…"),
            _ => None,
        }
    }

    fn scope(self) -> Scope {
        use JobKind::*;
        match self {
            Opening | Creating => Scope::State,
            Saving | Exporting | Importing | ImportingSound | Converting | Tidying | Decoding
            | Checking | Preparing | Stacking | LookingOutside | CopyingFiles | PlanningExport => {
                Scope::Pack
            }
            Examining | OpeningScene | Browsing | StoringSettings | Watching | Dressing
            | Filming | KeepingRecovery | FindingRecoveries | SavingScene | ReadingScripts
            | StoringDraft => Scope::Nothing,
        }
    }

    /// A job that writes files is always seen through, so that its outcome is known.
    pub(crate) fn writes(self) -> bool {
        matches!(
            self,
            Self::Creating
                | Self::Saving
                | Self::Exporting
                | Self::StoringSettings
                | Self::KeepingRecovery
                | Self::SavingScene
                | Self::StoringDraft
        )
    }
}

impl Jobs {
    pub(crate) fn new(context: egui::Context, log_file: PathBuf) -> Self {
        Self { context, running: Vec::new(), stamp: Stamp::default(), log_file }
    }

    /// Jobs that start from now on get this stamp, and those for another pack stop.
    pub(crate) fn set_stamp(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        self.running
            .retain(|job| job.kind.scope() == Scope::Nothing || job.stamp.pack == stamp.pack);
    }

    pub(crate) fn start(
        &mut self,
        kind: JobKind,
        work: impl FnOnce() -> Vec<Command> + Send + 'static,
    ) {
        self.start_work(kind, Box::new(|_| work()), None);
    }

    pub(crate) fn start_work(&mut self, kind: JobKind, work: Work, if_edited: Option<Command>) {
        let ((sender, result), cancel) = (mpsc::channel(), Cancel::default());
        self.running.push(Job {
            kind,
            stamp: self.stamp,
            cancel: cancel.clone(),
            result,
            if_edited,
        });
        let (context, log_file) = (self.context.clone(), self.log_file.clone());
        std::thread::spawn(move || {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&cancel)));
            let broke = |_| {
                let text = format!(
                    "Your work is still open.\n\n{}",
                    super::lifetime::pointer_to_log(&log_file)
                );
                vec![Dialog::error("A background job stopped early", text).into()]
            };
            // Nobody listens to a job that was cancelled.
            let _ = sender.send(outcome.unwrap_or_else(broke));
            context.request_repaint();
        });
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = JobKind> {
        self.running.iter().map(|job| job.kind)
    }

    pub(crate) fn is_running(&self, kind: JobKind) -> bool {
        self.running().any(|running| running == kind)
    }

    /// Whether the open pack is being saved or exported. It stays open until that is over.
    pub(crate) fn is_writing_pack(&self) -> bool {
        self.running().any(|kind| kind.writes() && kind.scope() == Scope::Pack)
    }

    /// Stops the jobs that the user waits for, unless they write.
    pub(crate) fn cancel_reading(&mut self) {
        self.running.retain(|job| job.kind.writes() || job.kind.label().is_none());
    }

    pub(crate) fn forget(&mut self, kind: JobKind) {
        self.running.retain(|job| job.kind != kind);
    }

    /// The result of one finished job. It has to be applied before the next is asked for.
    pub(crate) fn next_result(&mut self) -> Option<Vec<Command>> {
        let is_held = |job: &Job| job.kind.scope() == Scope::State && self.is_writing_pack();
        let (index, result) = self.running.iter().enumerate().find_map(|(index, job)| {
            match (!is_held(job)).then(|| job.result.try_recv())? {
                Ok(result) => Some((index, result)),
                Err(TryRecvError::Disconnected) => Some((index, Vec::new())),
                Err(TryRecvError::Empty) => None,
            }
        })?;
        let mut job = self.running.remove(index);
        let is_outdated = job.kind.scope() == Scope::State && job.stamp != self.stamp;
        Some(if is_outdated { Vec::from_iter(job.if_edited.take()) } else { result })
    }

    /// Blocks until nothing is being written any more.
    pub(crate) fn finish_writing(&mut self) {
        for job in self.running.drain(..).filter(|job| job.kind.writes()) {
            drop(job.result.recv());
        }
    }
}
