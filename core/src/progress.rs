//! Following slow work from another thread, and stopping it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Shared by some work and whoever waits for it. The work chooses its unit, such as keys or frames.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    is_cancelled: AtomicBool,
    total: AtomicUsize,
    done: AtomicUsize,
    /// The units of the part that is under way, and the steps taken on it.
    begun: AtomicUsize,
    steps: AtomicUsize,
}

impl Progress {
    /// Makes the work return soon, with a result that is not to be used.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// From 0 to 1, if the work has said how much there is.
    pub fn share(&self) -> Option<f32> {
        let Counts { total, done, begun, steps, .. } = &*self.0;
        let [total, done, begun, steps] =
            [total, done, begun, steps].map(|it| it.load(Relaxed) as f32);
        // How many steps a part needs is not known, so its share only closes in on the whole.
        let partly = begun * steps / (steps + 2.0 * begun).max(1.0);
        (total > 0.0).then(|| ((done + partly) / total).min(1.0))
    }

    /// Adds to what there is to do.
    pub fn expect(&self, units: usize) {
        self.0.total.fetch_add(units, Relaxed);
    }

    /// Adds to what is done, and ends the part that was begun.
    pub fn advance(&self, units: usize) {
        self.begin(0);
        self.0.done.fetch_add(units, Relaxed);
    }

    pub(crate) fn begin(&self, units: usize) {
        self.0.steps.store(0, Relaxed);
        self.0.begun.store(units, Relaxed);
    }

    pub(crate) fn step(&self) {
        self.0.steps.fetch_add(1, Relaxed);
    }
}

/// Frees a value on another thread. That takes many frames for a pack or a selection of a huge clip.
pub fn drop_later(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
