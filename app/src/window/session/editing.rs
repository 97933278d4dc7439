//! Edits, and the drags that become one. What is quick is shown at once. What is slow, every bake
//! included, is handed out as a [`SlowEdit`] for a job to run.

use std::collections::BTreeMap;

use glam::Vec3;
use haymaker_core::clip::Clip;
use haymaker_core::edit::{EditError, HISTORY_BYTES, Prepared, Transaction};
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::TrackId;
use haymaker_core::{Progress, Version, drop_later};

use super::edit::Edit;
use super::focus::Focus;
use super::{Session, remarks};
use crate::window::base::{Notice, Preferences};

/// Work on more keys than this does not fit into a frame.
pub(crate) const QUICK_KEYS: usize = 1000;

/// An edit that is not an undo step yet, with what Esc goes back to.
pub(super) struct Gesture {
    focus: Focus,
    unkeyed: BTreeMap<TrackId, Vec3>,
    edit: Option<Edit>,
    notice: Option<Notice>,
    /// Whether the edit has been handed out, and no result has come back.
    is_out: bool,
}

pub(crate) struct SlowEdit {
    pack: Pack,
    version: Version,
    edit: Edit,
    focus: Focus,
}

pub(crate) struct EditResult(Result<(Applied, Prepared), EditError>);

type Applied = (Focus, Option<Notice>);

fn apply(
    edit: &Edit,
    mut focus: Focus,
    transaction: &mut Transaction<'_>,
) -> Result<Applied, EditError> {
    edit.apply(transaction, &mut focus)?;
    Ok((focus, remarks::on_side_effects(transaction.side_effects())))
}

impl SlowEdit {
    pub(crate) fn run(self, progress: &Progress) -> EditResult {
        let Self { pack, version, edit, focus } = self;
        EditResult(Prepared::new(pack, version, progress, edit.label(), |it| {
            apply(&edit, focus, it)
        }))
    }
}

impl Session {
    pub(crate) fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// What the drag under way would have to tell the user if it ended now.
    pub(crate) fn gesture_notice(&self) -> Option<&Notice> {
        self.gesture.as_ref()?.notice.as_ref()
    }

    /// Makes an undo step on this thread, however long that takes.
    pub(crate) fn edit_now(&mut self, edit: Edit, preferences: &Preferences) -> Option<Notice> {
        self.finish_gesture();
        let typed_in = match &edit {
            Edit::Type(file, _) => Some(file.clone()),
            _ => None,
        };
        let goes_on = |typed| Some(typed) == typed_in.clone().zip(Some(self.document.state()));
        let shown = self.focus.clip;
        if self.typed.take().is_some_and(goes_on) && self.has_unsaved_work() {
            // The new text takes the place of the last, so that a run of typing is one step.
            let last = self.document.position() - 1;
            self.focus = self.step_foci[last][0].clone();
            self.document.go_to(last);
        }
        let before = self.document.state();
        if let Some(slow) = self.preview(edit, preferences) {
            self.show(slow.run(&Progress::default()));
        }
        let notice = self.finish_gesture();
        if let Some(file) = typed_in {
            self.typed = (self.document.state() != before).then(|| (file, self.document.state()));
            self.settle(shown);
        }
        notice
    }

    /// Shows an edit in place of the last one of this gesture, unless it is slow.
    pub(crate) fn preview(&mut self, edit: Edit, preferences: &Preferences) -> Option<SlowEdit> {
        let edit = self.under_modes(edit, preferences);
        let gesture = self.gesture();
        if gesture.edit.replace(edit.clone()).as_ref() == Some(&edit) {
            return None;
        }
        gesture.notice = None;
        let focus = gesture.focus.clone();
        self.unkeyed = gesture.unkeyed.clone();
        self.document.set_version(preferences.version());
        if let Some(bone) = edit.bones().into_iter().find(|&bone| !self.flags.is_editable(bone)) {
            self.take_result(Err(format!("the bone {} is locked or hidden", bone.name())));
        } else if !self.prepare_to_key(&edit, preferences) {
            self.document.cancel_preview();
            self.focus = focus;
        } else if self.size_of(&edit) > QUICK_KEYS {
            return self.hand_out();
        } else {
            let result = self.document.preview(edit.label(), |it| apply(&edit, focus, it));
            self.take_result(result.map_err(|error| error.to_string()));
        }
        None
    }

    /// An edit with the pivot, the falloff and the ripple that are switched on.
    fn under_modes(&self, edit: Edit, preferences: &Preferences) -> Edit {
        match edit {
            Edit::Pose(mut change) => {
                if let [(track, _)] = change.values[..] {
                    change.pivot = self.pivot.of(track);
                }
                change.falloff = self.falloff_at(change.time);
                Edit::Pose(change)
            }
            Edit::Retime { label, retime } if preferences.ripples => {
                let sounds = self.committed_clip().map(|clip| self.lined_sounds(clip, preferences));
                let (tracks, sounds) = (self.editable_tracks(), sounds.unwrap_or_default());
                Edit::Ripple { label, retime, tracks, sounds }
            }
            edit => edit,
        }
    }

    /// The motion that the drag under way is changing, if that is to be seen beside the new one.
    pub(crate) fn ghost(&self) -> Option<&Clip> {
        let edit = self.gesture.as_ref()?.edit.as_ref()?;
        self.committed_clip().filter(|_| matches!(edit, Edit::Tool(tool) if tool.has_ghost))
    }

    pub(super) fn gesture(&mut self) -> &mut Gesture {
        self.gesture.get_or_insert_with(|| Gesture {
            focus: self.focus.clone(),
            unkeyed: self.unkeyed.clone(),
            edit: None,
            notice: None,
            is_out: false,
        })
    }

    /// Moves the playhead to a pose, and sees to what is unkeyed. Returns whether the pack is to change.
    fn prepare_to_key(&mut self, edit: &Edit, preferences: &Preferences) -> bool {
        let (time, values, is_keyed) = match edit {
            // A pivot is kept as a layer, so it cannot wait.
            Edit::Pose(it) => (it.time, &it.values, preferences.auto_key || it.pivot.is_some()),
            Edit::Key { time, values, .. } => (*time, values, true),
            Edit::SetAxis { at, .. } => {
                self.unkeyed.remove(&at.track);
                return true;
            }
            _ => return true,
        };
        self.playhead.seek(time);
        if is_keyed {
            self.unkeyed.retain(|track, _| values.iter().all(|(keyed, _)| keyed != track));
        } else {
            self.unkeyed.extend(values.iter().filter(|(_, value)| value.is_finite()).copied());
        }
        is_keyed
    }

    /// About how many keys an edit works on.
    fn size_of(&self, edit: &Edit) -> usize {
        let selected = self.selection().len();
        match edit {
            Edit::Retime { .. }
            | Edit::DragCurves { .. }
            | Edit::DeleteSelection
            | Edit::SetMode(_)
            | Edit::SetEase(_)
            | Edit::SetHandles(_) => selected,
            Edit::Paste { snippet, .. } => snippet.key_count(),
            Edit::Ripple { .. } => self.clip().map_or(0, Clip::key_count),
            Edit::Pose(change) if let Some((falloff, clip)) = change.falloff.zip(self.clip()) => {
                let near = |&(id, _): &(TrackId, _)| {
                    clip.track(id).range(falloff.span[0]..=falloff.span[1])
                };
                change.values.iter().flat_map(near).take(QUICK_KEYS).count() * 4
            }
            Edit::Tool(tool) => {
                tool.size.or(self.clip().map(Clip::key_count)).unwrap_or(0).max(selected)
            }
            _ => 0,
        }
    }

    fn hand_out(&mut self) -> Option<SlowEdit> {
        let (pack, version) = (self.document.committed().0.clone(), self.document.version());
        let gesture = self.gesture.as_mut()?;
        gesture.is_out = true;
        Some(SlowEdit { pack, version, edit: gesture.edit.clone()?, focus: gesture.focus.clone() })
    }

    /// Takes in what the last [`SlowEdit`] has come to.
    pub(crate) fn show(&mut self, EditResult(result): EditResult) {
        if self.gesture.as_ref().is_some_and(|gesture| gesture.is_out) {
            let result = result.map(|(applied, prepared)| {
                self.document.show(prepared);
                applied
            });
            self.take_result(result.map_err(|error| error.to_string()));
        }
    }

    fn take_result(&mut self, result: Result<Applied, String>) {
        let remark = self.gesture.as_ref().and_then(|it| remarks::on_edit(it.edit.as_ref()?, self));
        let Some(gesture) = &mut self.gesture else { return };
        gesture.is_out = false;
        match result {
            Ok((focus, notice)) => {
                drop_later(std::mem::replace(&mut self.focus, focus));
                gesture.notice = notice.or(remark);
            }
            Err(cause) => {
                self.document.cancel_preview();
                self.focus = gesture.focus.clone();
                gesture.notice = Some(Notice::refusal(cause));
            }
        }
    }

    /// The bake that has to be shown before the gesture can end, if there is one.
    pub(crate) fn owed_bake(&mut self) -> Option<SlowEdit> {
        let is_due = self.document.owes_bake() && !self.gesture.as_ref()?.is_out;
        if is_due { self.hand_out() } else { None }
    }

    /// Makes the gesture an undo step, and if need be bakes on this thread. One whose job was
    /// cancelled is taken back.
    pub(crate) fn finish_gesture(&mut self) -> Option<Notice> {
        if let Some(slow) = self.owed_bake() {
            self.show(slow.run(&Progress::default()));
        }
        if self.gesture.as_ref()?.is_out {
            self.cancel_gesture();
        }
        let mut gesture = self.gesture.take()?;
        if let Some((old, new)) =
            self.committed_clip().zip(self.clip()).filter(|_| gesture.focus.clip == self.focus.clip)
        {
            gesture.notice = gesture.notice.or_else(|| {
                remarks::on_key_count((old, new), gesture.edit.as_ref()?, self.selection())
            });
        }
        let (position, had_all_steps) = (self.document.position(), self.document.has_all_steps());
        let Some(dropped) = self.document.commit_preview() else { return gesture.notice };
        drop_later(self.step_foci.split_off(position));
        self.step_foci.drain(..dropped);
        self.step_foci.push([gesture.focus.clone(), self.focus.clone()]);
        self.settle(gesture.focus.clip);
        if had_all_steps && dropped > 0 {
            let megabytes = HISTORY_BYTES >> 20;
            return Some(Notice::caution(format!(
                "Undo is full at {megabytes} MB, so its oldest steps go from now on. Saves are kept as backups"
            )));
        }
        gesture.notice
    }

    pub(crate) fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.document.cancel_preview();
            self.focus = gesture.focus;
            self.unkeyed = gesture.unkeyed;
        }
    }
}
