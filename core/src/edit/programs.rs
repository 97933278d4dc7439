//! A clip's full Molang.

use super::change::{Change, ClipChange};
use super::{Edited, Selection, Transaction};
use crate::clip::{Axis, ClipId, Tools};
use crate::molang::{Expression, Programs};

impl Transaction<'_> {
    /// Sets the programs, the player and the seed that a clip's full Molang runs with.
    pub fn set_programs(&mut self, id: ClipId, programs: Programs) -> Edited {
        self.clip(id)?.check_programs(&programs)?;
        let simulation = self.clip(id)?.simulate(programs, 0);
        self.change_tools(id, |tools| tools.simulation = simulation)
    }

    /// Reads as full Molang, and so bakes, each expression that Punchy! would read as 0 or drop the
    /// clip for. Returns the clip.
    pub fn adopt_full_molang(&mut self, id: ClipId) -> Edited<ClipId> {
        if let Some((clip, rest)) = self.pack().entry(id).and_then(|(_, entry)| entry.revived()) {
            self.replace_clip(id, &rest)?;
            return self.set_motion(id, &clip).map(|()| id);
        }
        let clip = self.clip(id)?;
        let adopted = |axis: &Axis| {
            let text = axis.as_expression().filter(|it| !it.is_full()).map(Expression::text);
            text.and_then(|text| Axis::parse_foreign(text).ok()).unwrap_or_else(|| axis.clone())
        };
        let keys = Selection::within(clip, clip.track_ids(), [], &..).keys;
        self.change_keys(id, &keys, |_, key| Ok(key.with_axes(adopted))).map(|()| id)
    }

    /// Ties a clip's full Molang to its programs, its length and its keys as they are now.
    pub(super) fn bind_molang(&mut self, id: ClipId) -> Edited {
        let clip = self.clip(id)?;
        if clip.simulation().length() != clip.length().seconds() {
            let simulation = clip.simulate(clip.simulation().programs().clone(), 0);
            let tools = Tools { simulation, ..clip.tools.clone() };
            self.apply(Change::Clip(id, ClipChange::Tools(Box::new(tools))));
        }
        for (track, keys) in self.clip(id)?.bound_tracks() {
            self.apply(Change::Clip(id, ClipChange::Track(track, keys)));
        }
        Ok(())
    }
}
