//! An open pack and its history.

use std::collections::VecDeque;

use super::change::Change;
use super::transaction::Baking;
use super::{EditError, Transaction};
use crate::pack::Pack;
use crate::{Progress, Version, drop_later};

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
    preview: Option<Preview>,
    revision: u64,
}

#[derive(Debug)]
struct Preview {
    before: Pack,
    state: StateId,
    /// There is none while a bake is owed.
    step: Option<Step>,
}

/// An edit that was made on a copy of a document's pack, on any thread.
#[derive(Debug)]
pub struct Prepared {
    pack: Pack,
    label: String,
    changes: Option<Vec<Change>>,
}

impl Prepared {
    /// `pack` is a copy of [`Document::committed`].
    pub fn new<T, E: From<EditError>>(
        mut pack: Pack,
        version: Version,
        progress: &Progress,
        label: &str,
        edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<(T, Self), E> {
        let (value, changes) = Transaction::run(&mut pack, version, Baking::Now(progress), edit)?;
        Ok((value, Self { pack, label: label.to_owned(), changes }))
    }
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
    fn new(label: &str, state: StateId, changes: Vec<Change>) -> Self {
        Self {
            label: label.to_owned(),
            state,
            bytes: changes.iter().map(Change::bytes).sum(),
            changes,
        }
    }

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

    /// The release that edits follow.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The pack without any preview, and its state.
    pub fn committed(&self) -> (&Pack, StateId) {
        let state =
            self.steps.range(..self.position).next_back().map_or(self.start, |step| step.state);
        (self.preview.as_ref().map_or(&self.pack, |preview| &preview.before), state)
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
        self.cancel_preview();
        let baking = Baking::Now(&self.progress);
        let (value, changes) = Transaction::run(&mut self.pack, self.version, baking, edit)?;
        if let Some(changes) = changes.filter(|changes| !changes.is_empty()) {
            let step = Step::new(label, self.next_state(), changes);
            self.push(step);
        }
        Ok(value)
    }

    /// Shows an edit in place of the last preview, so each call starts from before the gesture.
    /// It bakes nothing: source plays as it is, until the same edit is [`Prepared`] and shown.
    pub fn preview<T, E: From<EditError>>(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.cancel_preview();
        let mut pack = self.pack.clone();
        let (value, changes) =
            Transaction::run(&mut pack, self.version, Baking::Later { is_owed: false }, edit)?;
        self.show(Prepared { pack, label: label.to_owned(), changes });
        Ok(value)
    }

    /// Makes an edit the preview.
    pub fn show(&mut self, Prepared { pack, label, changes }: Prepared) {
        self.cancel_preview();
        if changes.as_ref().is_none_or(|changes| !changes.is_empty()) {
            let state = self.next_state();
            let step = changes.map(|changes| Step::new(&label, state, changes));
            self.preview =
                Some(Preview { before: std::mem::replace(&mut self.pack, pack), state, step });
        }
    }

    /// Whether the preview has source that is not baked, and so cannot be committed.
    pub fn owes_bake(&self) -> bool {
        self.preview.as_ref().is_some_and(|preview| preview.step.is_none())
    }

    /// Makes the preview an undo step, if it can be one. Returns how many old steps went to make room.
    pub fn commit_preview(&mut self) -> Option<usize> {
        let Preview { before, step, .. } =
            self.preview.take_if(|preview| preview.step.is_some())?;
        drop_later(before);
        Some(self.push(step?))
    }

    fn next_state(&mut self) -> StateId {
        self.revision += 1;
        StateId(self.revision)
    }

    fn push(&mut self, step: Step) -> usize {
        let mut gone = self.steps.split_off(self.position);
        self.bytes -= gone.iter().map(|undone| undone.bytes).sum::<usize>();
        self.bytes += step.bytes;
        while self.bytes > HISTORY_BYTES
            && let Some(oldest) = self.steps.pop_front()
        {
            (self.bytes, self.start) = (self.bytes - oldest.bytes, oldest.state);
            gone.push_back(oldest);
        }
        if !gone.is_empty() {
            drop_later(gone);
        }
        let dropped = self.position - self.steps.len();
        self.steps.push_back(step);
        self.position = self.steps.len();
        dropped
    }

    /// Whether undo still goes back to the pack as it was opened.
    pub fn has_all_steps(&self) -> bool {
        self.start == StateId::default()
    }

    pub fn cancel_preview(&mut self) {
        if let Some(preview) = self.preview.take() {
            drop_later((std::mem::replace(&mut self.pack, preview.before), preview.step));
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
    }

    /// Where the document is in its history, which tells whether it is as it was saved.
    pub fn state(&self) -> StateId {
        self.preview.as_ref().map_or(self.committed().1, |preview| preview.state)
    }
}
