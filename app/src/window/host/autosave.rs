//! Keeping a file of our own up to date: the settings, a pack's notes, the scene, the unsaved work.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use haymaker_core::pack::StorageError;
use serde::Serialize;

use super::jobs::{JobKind, Jobs};
use crate::window::base::{Notice, store};
use crate::window::session::Scope;

const AUTOSAVING: JobKind = JobKind::background("autosaving", Scope::Nothing);
/// After a slow write, the next waits this many times as long, so that a huge pack leaves the disk free.
const REST_FACTOR: u32 = 3;
const SLOW: Duration = Duration::from_millis(100);
const RETRY: Duration = Duration::from_secs(3);

type Written = Result<(), StorageError>;

/// `K` names what the file should hold. It is written when that changes.
pub(crate) struct Autosave<K> {
    /// What the user is told before the cause, when a write fails.
    warning: &'static str,
    asked: Option<K>,
    /// How many writes have been asked for.
    count: u64,
    outcome: Arc<Mutex<Outcome>>,
}

/// It is locked during a write, so that writes take turns.
#[derive(Default)]
struct Outcome {
    /// The number of the last write, so that a late one cannot undo it.
    number: u64,
    failed_at: Option<Instant>,
}

impl<K: Clone + PartialEq + 'static> Autosave<K> {
    pub(crate) fn new(warning: &'static str, written: K) -> Self {
        Self { warning, asked: Some(written), count: 0, outcome: Arc::default() }
    }

    /// To be called in each frame. One job runs at a time, and one that has failed is tried again.
    pub(crate) fn update<W>(&mut self, key: &K, jobs: &mut Jobs, prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> Written + Send + 'static,
    {
        // A job holds the outcome too, until it has ended.
        let Some(outcome) = Arc::get_mut(&mut self.outcome) else { return };
        let failed_at = outcome.get_mut().unwrap_or_else(PoisonError::into_inner).failed_at;
        if self.asked.as_ref() == Some(key) {
            match failed_at.map(|time| RETRY.saturating_sub(time.elapsed())) {
                None => return,
                Some(Duration::ZERO) => {}
                Some(wait) => return jobs.wake_after(wait),
            }
        }
        let (write, warning) = (self.in_turn(key, prepare()), self.warning);
        let busy = Arc::clone(&self.outcome);
        jobs.start(AUTOSAVING, move |_| {
            let (started, failure) = (Instant::now(), write().err());
            if started.elapsed() > SLOW {
                std::thread::sleep(started.elapsed() * REST_FACTOR);
            }
            drop(busy);
            match (failure, failed_at) {
                (Some(error), None) => vec![Notice::caution(format!("{warning}: {error}")).into()],
                _ => Vec::new(),
            }
        });
    }

    /// A write to be run on any thread. It does nothing if a later one has been first.
    pub(crate) fn in_turn<W: FnOnce() -> Written>(
        &mut self,
        key: &K,
        write: W,
    ) -> impl FnOnce() -> Written + use<K, W> {
        self.asked = Some(key.clone());
        self.count += 1;
        let (number, outcome) = (self.count, Arc::clone(&self.outcome));
        move || {
            let mut outcome = outcome.lock().unwrap_or_else(PoisonError::into_inner);
            if number < outcome.number {
                return Ok(());
            }
            let result = write();
            *outcome = Outcome { number, failed_at: result.is_err().then(Instant::now) };
            result
        }
    }

    /// Writes at once, unless the file is known to be up to date.
    pub(crate) fn flush(&mut self, key: &K, write: impl FnOnce() -> Written) -> Written {
        let is_done = |it: &Outcome| it.number == self.count && it.failed_at.is_none();
        if self.asked.as_ref() == Some(key) && self.outcome.lock().is_ok_and(|it| is_done(&it)) {
            return Ok(());
        }
        self.in_turn(key, write)()
    }
}

/// A value that is kept as JSON in one file.
pub(crate) struct JsonFile<T> {
    path: PathBuf,
    autosave: Autosave<T>,
}

impl<T: Clone + PartialEq + Serialize + Send + 'static> JsonFile<T> {
    pub(crate) fn new(warning: &'static str, path: PathBuf, written: T) -> Self {
        Self { path, autosave: Autosave::new(warning, written) }
    }

    pub(crate) fn update(&mut self, value: &T, jobs: &mut Jobs) {
        self.autosave.update(value, jobs, || {
            let (value, path) = (value.clone(), self.path.clone());
            move || store(&value, &path)
        });
    }

    pub(crate) fn flush(&mut self, value: &T) -> Written {
        self.autosave.flush(value, || store(value, &self.path))
    }
}
