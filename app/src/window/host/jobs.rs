//! Slow work, off the window's thread. A job's result is more commands.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use haymaker_core::Progress;
use haymaker_core::edit::EditError;

use super::command::Command;
use crate::window::base::Notice;
use crate::window::session::{Scope, Stamp};

/// Each feature declares its own, as constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JobKind {
    /// What the status line says, if the user waits for it.
    pub(crate) name: &'static str,
    is_awaited: bool,
    scope: Scope,
    /// A job that writes files is always seen through, so that its outcome is known.
    pub(crate) writes: bool,
    /// It is started in many frames, and never waits for anything.
    is_frequent: bool,
}

/// Starting a thread would be a good part of a frame. There are enough for a slow job to hold up no other.
static READY_THREADS: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(10).build().ok());

pub(super) type Work = Box<dyn FnOnce(&Progress) -> Vec<Command> + Send>;

pub(crate) struct Job {
    kind: JobKind,
    pub(crate) progress: Progress,
    work: Work,
    /// What is done in place of a result that is out of date.
    otherwise: Vec<Command>,
}

/// The job that the user is waiting for.
#[derive(Clone, Copy)]
pub(crate) struct Awaited {
    pub(crate) kind: JobKind,
    pub(crate) share_done: Option<f32>,
    pub(crate) started: Instant,
}

struct Running {
    started: Instant,
    kind: JobKind,
    stamp: Stamp,
    progress: Progress,
    result: Receiver<Vec<Command>>,
    otherwise: Vec<Command>,
}

pub(crate) struct Jobs {
    context: egui::Context,
    running: Vec<Running>,
    now: Stamp,
    log_file: PathBuf,
}

impl JobKind {
    pub(crate) const fn awaited(name: &'static str, scope: Scope) -> Self {
        Self { name, is_awaited: true, scope, writes: false, is_frequent: false }
    }

    pub(crate) const fn background(name: &'static str, scope: Scope) -> Self {
        Self { name, is_awaited: false, scope, writes: false, is_frequent: false }
    }

    pub(super) const fn frequent(self) -> Self {
        Self { is_frequent: true, ..self }
    }

    pub(crate) const fn writing(self) -> Self {
        Self { writes: true, ..self }
    }
}

impl Job {
    pub(crate) fn new(
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Vec<Command> + Send + 'static,
    ) -> Self {
        let otherwise = vec![Notice::refusal(EditError::Outdated).into()];
        Self { kind, progress: Progress::default(), work: Box::new(work), otherwise }
    }

    pub(crate) fn if_outdated(self, command: impl Into<Command>) -> Self {
        Self { otherwise: vec![command.into()], ..self }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Jobs {
    pub(crate) fn new(context: egui::Context, log_file: PathBuf) -> Self {
        Self { context, running: Vec::new(), now: Stamp::now(None), log_file }
    }

    /// Jobs that start from now on get this stamp, and those for another pack stop.
    pub(crate) fn set_stamp(&mut self, now: Stamp) {
        self.now = now;
        self.running.retain(|job| job.stamp.within(job.kind.scope.min(Scope::Pack)).holds(now));
    }

    pub(crate) fn start(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Vec<Command> + Send + 'static,
    ) {
        self.add(Job::new(kind, work));
    }

    pub(crate) fn add(&mut self, Job { kind, progress, work, otherwise }: Job) {
        let (sender, result) = mpsc::channel();
        let stamp = self.now.within(kind.scope);
        self.running.push(Running {
            started: Instant::now(),
            kind,
            stamp,
            progress: progress.clone(),
            result,
            otherwise,
        });
        let (context, log_file) = (self.context.clone(), self.log_file.clone());
        let run = move || {
            let commands =
                catch_unwind(AssertUnwindSafe(|| work(&progress))).unwrap_or_else(|_| {
                    let text = format!(
                        "Your work is still open.\n\n{}",
                        crate::crash_log::pointer_to(&log_file)
                    );
                    vec![Command::Fail("A background job stopped early", text)]
                });
            // Nobody listens to a job that was cancelled.
            let _ = sender.send(commands);
            context.request_repaint();
        };
        match READY_THREADS.as_ref().filter(|_| kind.is_frequent) {
            Some(pool) => pool.spawn(run),
            None => drop(std::thread::spawn(run)),
        }
    }

    /// Asks for a frame, in which a job may be due.
    pub(crate) fn wake_after(&self, wait: Duration) {
        self.context.request_repaint_after(wait);
    }

    #[cfg(any(test, feature = "benchmarks"))]
    pub(crate) fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub(crate) fn awaited(&self) -> Option<Awaited> {
        let job = self.running.iter().find(|job| job.kind.is_awaited)?;
        Some(Awaited { kind: job.kind, share_done: job.progress.share(), started: job.started })
    }

    pub(crate) fn is_running(&self, kind: JobKind) -> bool {
        self.running.iter().any(|job| job.kind == kind)
    }

    /// Whether the open pack is being saved or exported. It stays open until that is over.
    pub(crate) fn is_writing_pack(&self) -> bool {
        self.running.iter().any(|job| job.kind.writes && job.kind.scope == Scope::Pack)
    }

    /// Stops the jobs that the user waits for, unless they write.
    pub(crate) fn cancel_awaited(&mut self) {
        self.running.retain(|job| job.kind.writes || !job.kind.is_awaited);
    }

    pub(crate) fn cancel(&mut self, kind: JobKind) {
        self.running.retain(|job| job.kind != kind);
    }

    /// The result of one finished job. It has to be applied before the next is asked for.
    pub(crate) fn next_result(&mut self) -> Option<Command> {
        // What may replace or change the pack waits until that has been written.
        let widest = if self.is_writing_pack() { Scope::Pack } else { Scope::Files };
        let mut due = self.running.iter().enumerate().filter(|(_, job)| job.kind.scope <= widest);
        let (index, then) = due.find_map(|(index, job)| match job.result.try_recv() {
            Ok(result) => Some((index, result)),
            Err(TryRecvError::Disconnected) => Some((index, Vec::new())),
            Err(TryRecvError::Empty) => None,
        })?;
        let mut job = self.running.remove(index);
        Some(Command::Stamped {
            stamp: job.stamp,
            then,
            otherwise: std::mem::take(&mut job.otherwise),
        })
    }

    /// Blocks until nothing is being written any more.
    pub(crate) fn finish_writing(&mut self) {
        for job in self.running.drain(..).filter(|job| job.kind.writes) {
            drop(job.result.recv());
        }
    }
}
