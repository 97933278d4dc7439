//! An open pack and its history.

use undo::Record;

use super::change::Change;
use super::{EditError, Transaction};
use crate::Version;
use crate::pack::Pack;

/// A pack that is being edited.
#[derive(Debug)]
pub struct Document {
    pack: Pack,
    version: Version,
    record: Record<Step>,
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
    /// A step has already been made by the time it is recorded.
    is_applied: bool,
}

impl undo::Edit for Step {
    type Target = Pack;
    type Output = ();

    fn edit(&mut self, pack: &mut Pack) {
        if !std::mem::replace(&mut self.is_applied, true) {
            self.changes.iter_mut().for_each(|change| change.swap(pack));
        }
    }

    fn undo(&mut self, pack: &mut Pack) {
        self.is_applied = false;
        self.changes.iter_mut().rev().for_each(|change| change.swap(pack));
    }
}

impl Document {
    /// Starts editing a pack for a release of the mod, which every tool then follows.
    pub fn new(pack: Pack, version: Version) -> Self {
        Self { pack, version, record: Record::new(), preview: None, revision: 0 }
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
        let (value, changes) = Transaction::run(&mut self.pack, self.version, edit)?;
        if !changes.is_empty() {
            self.revision += 1;
            let state = StateId(self.revision);
            self.preview = Some(Step { label: label.to_owned(), state, changes, is_applied: true });
        }
        Ok(value)
    }

    /// Makes the preview an undo step.
    pub fn commit_preview(&mut self) {
        if let Some(step) = self.preview.take() {
            self.record.edit(&mut self.pack, step);
        }
    }

    /// Takes the preview back.
    pub fn cancel_preview(&mut self) {
        if let Some(mut step) = self.preview.take() {
            undo::Edit::undo(&mut step, &mut self.pack);
            self.revision += 1;
        }
    }

    /// The name of every step, the undone ones included.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.record.entries().map(|entry| entry.as_ref().label.as_str())
    }

    /// How many of the steps are in effect.
    pub fn position(&self) -> usize {
        self.record.head()
    }

    /// Undoes or redoes until `position` steps are in effect.
    pub fn go_to(&mut self, position: usize) {
        self.cancel_preview();
        self.record.go_to(&mut self.pack, position.min(self.record.len()));
        self.revision += 1;
    }

    /// Where the document is in its history, which tells whether it is as it was saved.
    pub fn state(&self) -> StateId {
        let last = self.position().checked_sub(1).and_then(|index| self.record.get_entry(index));
        let step = self.preview.as_ref().or(last.map(AsRef::as_ref));
        step.map_or_else(StateId::default, |step| step.state)
    }
}
