//! A value that a panel or a dialog has worked out by a job, and again when its inputs change.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use haymaker_core::Progress;
use haymaker_core::clip::Clip;

use super::command::Outbox;
use super::jobs::{Job, JobKind};
use crate::window::session::{QUICK_KEYS, Scope};

const COMPUTING: JobKind = JobKind::background("computing", Scope::Pack).frequent();

/// One job runs at a time, and the next takes in all that has changed meanwhile. Dropping this stops it.
pub(crate) struct Computed<K, V> {
    /// What the last job was started for, unless that was cancelled.
    asked: Option<K>,
    running: Option<(Progress, Receiver<V>)>,
    latest: Option<V>,
}

impl<K, V> Default for Computed<K, V> {
    fn default() -> Self {
        Self { asked: None, running: None, latest: None }
    }
}

impl<K, V> Drop for Computed<K, V> {
    fn drop(&mut self) {
        self.running.iter().for_each(|(progress, _)| progress.cancel());
    }
}

impl<K: PartialEq, V: Send + 'static> Computed<K, V> {
    /// To be called in each frame. The work returns `None` if it has stopped early.
    pub(crate) fn update<W>(&mut self, key: K, out: &mut Outbox, prepare: impl FnOnce() -> W)
    where
        W: FnOnce(&Progress) -> Option<V> + Send + 'static,
    {
        self.asked.take_if(|asked| *asked != key);
        if let Some((progress, result)) = &self.running {
            match result.try_recv() {
                Err(TryRecvError::Empty) if self.asked.is_none() => return progress.cancel(),
                Err(TryRecvError::Empty) => return,
                ended => self.latest = ended.ok(),
            }
            self.running = None;
        }
        if self.asked.replace(key).is_none() {
            let ((sender, result), work) = (mpsc::channel(), prepare());
            let job = Job::new(COMPUTING, move |progress| {
                drop(work(progress).map(|value| sender.send(value)));
                Vec::new()
            });
            self.running = Some((job.progress.clone(), result));
            out.push(job);
        }
    }

    /// For what is drawn of a clip. Of a small one it is worked out at once, so that it never lags.
    pub(crate) fn update_for<W>(
        &mut self,
        clip: &Clip,
        key: K,
        out: &mut Outbox,
        prepare: impl FnOnce() -> W,
    ) -> Option<&V>
    where
        W: FnOnce(&Progress) -> Option<V> + Send + 'static,
    {
        if clip.key_count() > QUICK_KEYS || self.running.is_some() {
            self.update(key, out, prepare);
        } else if self.asked.as_ref() != Some(&key) {
            (self.asked, self.latest) = (Some(key), prepare()(&Progress::default()));
        }
        self.latest()
    }

    /// The last value, which may be for earlier inputs.
    pub(crate) fn latest(&self) -> Option<&V> {
        self.latest.as_ref()
    }

    /// The value for the inputs as they are now.
    pub(crate) fn current(&self) -> Option<&V> {
        if self.running.is_some() { None } else { self.latest() }
    }

    pub(crate) fn share_done(&self) -> f32 {
        self.running.as_ref().and_then(|(progress, _)| progress.share()).unwrap_or_default()
    }
}
