//! The items that are being worked on, and what a change to them is written for.

use std::sync::Arc;

use egui::Modifiers;
use haymaker_core::pack::Target;
use haymaker_core::playback::Held;
use haymaker_core::rig::{Rig, Tuned};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Stack, Tunable};

use super::fitting::Proposal;
use crate::window::host::{PackView, View};
use crate::window::session::Session;

/// Two hands whose poses differ from mirror images by more blocks than this are not linked.
const MIRRORED: f32 = 2e-3;

/// What the panels of this workspace look at.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) view: View<'a>,
    pub(super) session: &'a Session,
    /// With the suggestions in it, while there are any.
    pub(super) stack: &'a Arc<Stack>,
    pub(super) proposal: Option<&'a Proposal>,
    pub(super) rig: Rig,
}

pub(super) struct Choice {
    /// The last is the one that is shown.
    ids: Vec<String>,
    /// The group that a change is for. With none it is for each of the items.
    pub(super) group: Option<Target>,
    pub(super) side: Side,
    pub(super) tuned: Tuned,
    /// Unless the user has said, the hands are linked if they are mirror images.
    pub(super) is_linked: Option<bool>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        PackView { view, session }: PackView<'a>,
        proposal: Option<&'a Proposal>,
    ) -> Self {
        let stack = proposal.map_or(&session.packs.stack, |it| &it.stack);
        Self { view, session, stack, proposal, rig: view.scenery.rig(stack.version()) }
    }
}

impl Default for Choice {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            group: None,
            side: Side::Right,
            tuned: Tuned::Item,
            is_linked: None,
        }
    }
}

impl Choice {
    pub(super) fn choose(&mut self, ids: Vec<String>) {
        (self.ids, self.group, self.is_linked) = (ids, None, None);
    }

    pub(super) fn ids(&self) -> &[String] {
        &self.ids
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.ids.iter().any(|it| it == id)
    }

    /// A click on one of some items. Ctrl adds it or takes it away, and Shift adds all up to it.
    pub(super) fn click(&mut self, shown: &[&str], index: usize, modifiers: Modifiers) {
        let last = self.ids.last().and_then(|last| shown.iter().position(|it| it == last));
        let (id, mut ids) = (shown[index].to_owned(), std::mem::take(&mut self.ids));
        let was_chosen = ids.contains(&id);
        match last {
            Some(last) if modifiers.shift => {
                ids = shown[last.min(index)..=last.max(index)]
                    .iter()
                    .map(|&it| it.to_owned())
                    .collect();
            }
            _ if modifiers.command => {}
            _ => ids.clear(),
        }
        ids.retain(|it| *it != id);
        ids.extend((!(modifiers.command && was_chosen) || ids.is_empty()).then_some(id));
        self.choose(ids);
    }

    pub(super) fn shown(&self, scene: Scene<'_>) -> Option<Held> {
        Some(scene.stack.item(self.ids.last()?))
    }

    /// Each target that a change is written for, with the item that it is worked out on. The shown one is last.
    pub(super) fn targets(&self, scene: Scene<'_>) -> Vec<(Target, Held)> {
        match &self.group {
            Some(group) => Vec::from_iter(self.shown(scene).map(|item| (group.clone(), item))),
            None => {
                self.ids.iter().map(|id| (Target::Item(id.clone()), scene.stack.item(id))).collect()
            }
        }
    }

    pub(super) fn tunables(&self, scene: Scene<'_>, side: Side) -> Vec<Tunable> {
        self.targets(scene)
            .iter()
            .map(|(target, item)| scene.stack.tunable(item, target, side, scene.rig))
            .collect()
    }

    /// Of the shown item alone.
    pub(super) fn tunable(&self, scene: Scene<'_>, side: Side) -> Option<Tunable> {
        let item = self.shown(scene)?;
        let target = self.group.clone().unwrap_or_else(|| Target::Item(item.id().to_owned()));
        Some(scene.stack.tunable(&item, &target, side, scene.rig))
    }

    pub(super) fn links_hands(&self, scene: Scene<'_>, tuned: Tuned) -> bool {
        self.is_linked.unwrap_or_else(|| {
            let [right, left] =
                Side::BOTH.map(|side| self.tunable(scene, side).map(|it| it.pose(tuned)));
            right.zip(left).is_none_or(|(right, left)| right.mirrored().is_near(left, MIRRORED))
        })
    }
}
