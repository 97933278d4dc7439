//! What an Emote file shows that is not in the file: a run of a Sequence, or a later cycle of a loop.

use std::sync::Arc;

use haymaker_core::clip::{Clip, ClipId, Emote};
use haymaker_core::edit::{Document, StateId};
use haymaker_core::emote::Performance;

#[derive(Default)]
pub(super) struct EmotePreview {
    made_for: Option<(ClipId, StateId, u32)>,
    pub(super) performance: Option<Arc<Performance>>,
    later_cycle: Option<Clip>,
}

impl EmotePreview {
    pub(super) fn refresh(
        &mut self,
        document: &Document,
        open: Option<(ClipId, &Clip)>,
        cycle: u32,
    ) {
        let made_for = open.map(|(id, _)| (id, document.state(), cycle));
        if made_for == self.made_for {
            return;
        }
        // What is baked plays the same in every cycle.
        let clip = open.map(|(_, clip)| clip).filter(|clip| !clip.format().is_baked);
        let find = |id: &str| document.pack().find(id)?.1.clip();
        let performance = clip
            .filter(|clip| clip.emote().is_some_and(Emote::is_sequence))
            .map(|clip| Arc::new(Performance::new(clip, &find)));
        *self = Self {
            made_for,
            performance,
            later_cycle: clip.filter(|_| cycle > 0).map(|clip| clip.in_cycle(cycle)),
        };
    }

    pub(super) fn performance(&self) -> Option<&Performance> {
        self.performance.as_deref()
    }

    /// What the panels show in place of the open clip.
    pub(super) fn stand_in(&self, state: StateId, cycle: u32) -> Option<&Clip> {
        let is_current = self
            .made_for
            .is_some_and(|(_, own_state, own_cycle)| (own_state, own_cycle) == (state, cycle));
        self.performance()
            .map(Performance::timeline)
            .or(self.later_cycle.as_ref().filter(|_| is_current))
    }
}
