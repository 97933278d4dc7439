//! Slow work, off the window's thread. A job's result is a command.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::command::Command;
use super::dialogs::Dialog;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Opening,
    Saving,
    Exporting,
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

struct Job {
    kind: JobKind,
    result: Receiver<Vec<Command>>,
}

pub(crate) struct Jobs {
    context: egui::Context,
    running: Vec<Job>,
    log_file: PathBuf,
}

impl JobKind {
    /// What the status line says; housekeeping is not mentioned.
    pub(crate) fn label(self) -> Option<&'static str> {
        match self {
            Self::Opening => Some("Opening…"),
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

    /// A job that writes files is always seen through, so that its outcome is known.
    pub(crate) fn writes(self) -> bool {
        matches!(
            self,
            Self::Saving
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
        Self { context, running: Vec::new(), log_file }
    }

    pub(crate) fn start(
        &mut self,
        kind: JobKind,
        work: impl FnOnce() -> Vec<Command> + Send + 'static,
    ) {
        let (sender, result) = mpsc::channel();
        let (context, log_file) = (self.context.clone(), self.log_file.clone());
        std::thread::spawn(move || {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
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
        self.running.push(Job { kind, result });
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = JobKind> {
        self.running.iter().map(|job| job.kind)
    }

    pub(crate) fn is_running(&self, kind: JobKind) -> bool {
        self.running().any(|running| running == kind)
    }

    /// Drops the results of the jobs that only read.
    pub(crate) fn cancel_reading(&mut self) {
        self.running.retain(|job| job.kind.writes() || job.kind.label().is_none());
    }

    pub(crate) fn forget(&mut self, kind: JobKind) {
        self.running.retain(|job| job.kind != kind);
    }

    /// Drops the results that are about the pack that was open until now.
    pub(crate) fn forget_pack(&mut self) {
        use JobKind::*;
        self.running.retain(|job| {
            !matches!(job.kind, Checking | Importing | Preparing | Stacking | LookingOutside)
        });
    }

    pub(crate) fn take_finished(&mut self) -> Vec<Command> {
        let mut commands = Vec::new();
        self.running.retain(|job| match job.result.try_recv() {
            Ok(result) => {
                commands.extend(result);
                false
            }
            Err(error) => error == TryRecvError::Empty,
        });
        commands
    }

    /// Blocks until nothing is being written any more.
    pub(crate) fn finish_writing(&mut self) {
        for job in self.running.drain(..).filter(|job| job.kind.writes()) {
            drop(job.result.recv());
        }
    }
}
