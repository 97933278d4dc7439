//! An open pack and its history.

use std::collections::VecDeque;

use super::change::Change;
use super::{EditError, Transaction};
use crate::pack::Pack;
use crate::{Progress, Version};

/// Past this, the oldest steps go. The latest always stays.
pub const HISTORY_BYTES: usize = 256 << 20;

/// A pack that is being edited.
#[derive(Debug)]
pub struct Document {
    pack: Pack,
    version: Version,
    progress: Progress,
    /// The `undo` crate limits a history only by its count, and one step can hold 40 MB.
    steps: VecDeque<Step>,
    position: usize,
    /// What the steps hold together.
    bytes: usize,
    /// The state before the oldest step that is left.
    start: StateId,
    /// A gesture under way: shown in the pack, but not yet in the history.
    preview: Option<Step>,
    revision: u64,
}

/// Names one point in a document's history. Undo and redo come back to the same names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StateId(u64);

#[derive(Debug)]
struct Step {
    label: String,
    state: StateId,
    changes: Vec<Change>,
    bytes: usize,
}

impl Step {
    fn redo(&mut self, pack: &mut Pack) {
        self.changes.iter_mut().for_each(|change| change.swap(pack));
    }

    fn undo(&mut self, pack: &mut Pack) {
        self.changes.iter_mut().rev().for_each(|change| change.swap(pack));
    }
}

impl Document {
    /// Starts editing a pack for a release of the mod, which every tool then follows.
    pub fn new(pack: Pack, version: Version) -> Self {
        let (progress, steps, start) = Default::default();
        Self {
            pack,
            version,
            progress,
            steps,
            position: 0,
            bytes: 0,
            start,
            preview: None,
            revision: 0,
        }
    }

    /// The same, with edits that are refused as soon as they bake after a cancel.
    #[must_use]
    pub fn stopped_by(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Makes later edits follow another release. What has been baked stays as it is.
    pub fn set_version(&mut self, version: Version) {
        self.version = version;
    }

    /// The pack, with any preview in it.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Makes one named undo step. An edit that fails or changes nothing leaves no step.
    pub fn edit<T, E: From<EditError>>(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let result = self.preview(label, edit);
        self.commit_preview();
        result
    }

    /// Shows an edit in place of the last preview, so each call starts from before the gesture.
    pub fn preview<T, E: From<EditError>>(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.cancel_preview();
        let (value, changes) =
            Transaction::run(&mut self.pack, (self.version, &self.progress), edit)?;
        if !changes.is_empty() {
            self.revision += 1;
            let state = StateId(self.revision);
            let bytes = changes.iter().map(Change::bytes).sum();
            self.preview = Some(Step { label: label.to_owned(), state, changes, bytes });
        }
        Ok(value)
    }

    /// Makes the preview an undo step, if there is one. Returns how many old steps went to make room.
    pub fn commit_preview(&mut self) -> Option<usize> {
        let step = self.preview.take()?;
        self.bytes -= self.steps.drain(self.position..).map(|undone| undone.bytes).sum::<usize>();
        self.bytes += step.bytes;
        while self.bytes > HISTORY_BYTES
            && let Some(oldest) = self.steps.pop_front()
        {
            (self.bytes, self.start) = (self.bytes - oldest.bytes, oldest.state);
        }
        let dropped = self.position - self.steps.len();
        self.steps.push_back(step);
        self.position = self.steps.len();
        Some(dropped)
    }

    /// Whether undo still goes back to the pack as it was opened.
    pub fn has_all_steps(&self) -> bool {
        self.start == StateId::default()
    }

    /// Takes the preview back.
    pub fn cancel_preview(&mut self) {
        if let Some(mut step) = self.preview.take() {
            step.undo(&mut self.pack);
            self.revision += 1;
        }
    }

    /// The name of every step, the undone ones included.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// How many of the steps are in effect.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Undoes or redoes until `position` steps are in effect.
    pub fn go_to(&mut self, position: usize) {
        self.cancel_preview();
        let (now, wanted) = (self.position, position.min(self.steps.len()));
        self.steps.range_mut(wanted.min(now)..now).rev().for_each(|step| step.undo(&mut self.pack));
        self.steps.range_mut(now..wanted.max(now)).for_each(|step| step.redo(&mut self.pack));
        self.position = wanted;
        self.revision += 1;
    }

    /// Where the document is in its history, which tells whether it is as it was saved.
    pub fn state(&self) -> StateId {
        let last = self.steps.range(..self.position).next_back();
        self.preview.as_ref().or(last).map_or(self.start, |step| step.state)
    }
}
