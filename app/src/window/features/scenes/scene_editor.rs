//! The Scenes workspace: a scene with its scripts, and its run.

use haymaker_core::playtest::{Object, Scene};
use undo::Record;

use super::draft::Draft;
use super::run::Run;

#[derive(Default)]
pub(crate) struct SceneEditor {
    pub(crate) draft: Draft,
    history: Record<Swap>,
    /// The scene from before the drag that is under way.
    before_drag: Option<Scene>,
    selected: usize,
    pub(crate) run: Run,
    /// A line of the selected object's script to go to, and how many such requests there have been.
    pub(crate) wanted_line: (usize, u64),
}

/// A scene is small, so an undo step holds a whole one.
struct Swap(Scene);

impl undo::Edit for Swap {
    type Target = Scene;
    type Output = ();

    fn edit(&mut self, scene: &mut Scene) {
        std::mem::swap(&mut self.0, scene);
    }

    fn undo(&mut self, scene: &mut Scene) {
        self.edit(scene);
    }
}

impl SceneEditor {
    pub(crate) fn open(&mut self, draft: Draft) {
        let run = std::mem::take(&mut self.run).renewed();
        *self = Self { selected: draft.scene.player().unwrap_or(0), draft, run, ..Self::default() };
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.draft.scene
    }

    pub(crate) fn selected(&self) -> Option<(usize, &Object)> {
        let index = self.selected.min(self.scene().objects.len().checked_sub(1)?);
        Some((index, &self.scene().objects[index]))
    }

    pub(crate) fn without_selected(&self) -> Option<Scene> {
        let ((index, object), mut scene) = (self.selected()?, self.scene().clone());
        scene.objects.remove(index);
        scene.objects.iter_mut().for_each(|other| _ = other.parent.take_if(|id| *id == object.id));
        Some(scene)
    }

    pub(crate) fn select(&mut self, index: usize) {
        self.selected = index;
    }

    /// A drag shows each of its steps, and is one undo step when it ends.
    pub(crate) fn edit(&mut self, scene: Scene, is_drag: bool) -> Result<(), String> {
        scene.check()?;
        self.run.is_outdated |= scene != self.draft.scene;
        self.before_drag.get_or_insert(std::mem::replace(&mut self.draft.scene, scene));
        if !is_drag {
            self.end_drag(true);
        }
        Ok(())
    }

    pub(crate) fn end_drag(&mut self, is_kept: bool) {
        let Some(before) = self.before_drag.take().filter(|it| *it != self.draft.scene) else {
            return;
        };
        let after = std::mem::replace(&mut self.draft.scene, before);
        self.run.is_outdated |= !is_kept;
        if is_kept {
            self.history.edit(&mut self.draft.scene, Swap(after));
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(crate) fn undo(&mut self) {
        self.run.is_outdated |= self.history.undo(&mut self.draft.scene).is_some();
    }

    pub(crate) fn redo(&mut self) {
        self.run.is_outdated |= self.history.redo(&mut self.draft.scene).is_some();
    }

    /// Earlier scenes name their files from the old folder, so they cannot come back.
    pub(crate) fn move_to(&mut self, path: &std::path::Path) {
        if self.draft.move_to(path) {
            self.history.clear();
        }
    }
}
