//! Keeping a small file of our own up to date with a value.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::jobs::{JobKind, Jobs};
use crate::window::state::{Notice, store};

/// After a write has failed, the next try waits this many seconds.
pub(super) const RETRY_SECONDS: f64 = 3.0;

pub(super) struct Autosave<T> {
    kind: JobKind,
    file: PathBuf,
    /// What the file holds, unless the last write has failed.
    written: T,
    has_failed: Arc<AtomicBool>,
    next_try: f64,
}

impl<T: Clone + PartialEq + Serialize + Send + 'static> Autosave<T> {
    pub(super) fn new(kind: JobKind, file: PathBuf, written: T) -> Self {
        Self { kind, file, written, has_failed: Arc::default(), next_try: 0.0 }
    }

    /// Starts a write if one is due. Returns whether it will have to try again.
    pub(super) fn keep(&mut self, value: &T, now: f64, jobs: &mut Jobs) -> bool {
        let has_failed = self.has_failed.load(Ordering::Relaxed);
        let is_due = *value != self.written || (has_failed && now >= self.next_try);
        if is_due && !jobs.is_running(self.kind) {
            (self.written, self.next_try) = (value.clone(), now + RETRY_SECONDS);
            let (value, file, flag) =
                (value.clone(), self.file.clone(), Arc::clone(&self.has_failed));
            jobs.start(self.kind, move |_| {
                let error = store(&value, &file).err();
                let had_failed = flag.swap(error.is_some(), Ordering::Relaxed);
                Vec::from_iter(
                    error.filter(|_| !had_failed).map(|error| Notice::refusal(error).into()),
                )
            });
        }
        has_failed
    }
}
