//! The work that following one channel may take. Noise, slow Molang or a motion that goes on for
//! days would otherwise use up the memory and the user's patience.

use std::cell::Cell;

use crate::clip::{Key, Track};
use crate::molang::Expression;

/// In samples: for the channel, and for each key that it has.
const ALLOWANCE: [u64; 2] = [2_000_000, 2_000];
/// About this many steps of Molang take as long as one plain sample.
const STEPS_PER_SAMPLE: u64 = 40;

pub(super) struct Budget {
    /// `None` once more was asked for than there was.
    left: Cell<Option<u64>>,
    sample_cost: u64,
}

impl Budget {
    pub(super) fn for_track(track: &Track) -> Self {
        let steps = |key: &Key| key.expressions().map(Expression::most_steps).sum::<u64>();
        let slowest = track.keys().map(steps).max().unwrap_or_default();
        Self {
            left: Cell::new(Some(ALLOWANCE[0] + ALLOWANCE[1] * track.len() as u64)),
            sample_cost: 1 + slowest / STEPS_PER_SAMPLE,
        }
    }

    pub(super) fn allows(&self, samples: u64) -> bool {
        self.after(samples).is_some()
    }

    /// Counts work, and returns whether there was room for it.
    pub(super) fn spend(&self, samples: u64) -> bool {
        self.left.set(self.after(samples));
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left.get().is_none()
    }

    fn after(&self, samples: u64) -> Option<u64> {
        self.left.get()?.checked_sub(samples.saturating_mul(self.sample_cost))
    }
}
