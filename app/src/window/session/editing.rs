//! Edits, and the drags that become one.

use std::collections::BTreeMap;

use glam::Vec3;
use haymaker_core::edit::{EditError, HISTORY_BYTES, KeyRef};
use haymaker_core::skeleton::TrackId;

use super::edit::Edit;
use super::focus::Focus;
use super::{Studio, remarks};
use crate::window::base::{Notice, Preferences};

/// A drag under way, with what Esc goes back to.
pub(super) struct Gesture {
    focus: Focus,
    unkeyed: BTreeMap<TrackId, Vec3>,
    edit: Option<Edit>,
    notice: Option<Notice>,
}

impl Studio {
    pub(crate) fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// What the drag under way would have to tell the user if it ended now.
    pub(crate) fn gesture_notice(&self) -> Option<&Notice> {
        self.gesture.as_ref()?.notice.as_ref()
    }

    pub(crate) fn edit(&mut self, edit: Edit, preferences: &Preferences) -> Option<Notice> {
        self.commit_gesture();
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
        self.preview(edit, preferences);
        let notice = self.commit_gesture();
        if let Some(file) = typed_in {
            self.typed = (self.document.state() != before).then(|| (file, self.document.state()));
            self.settle(shown);
        }
        notice
    }

    /// Shows an edit in place of the last one of this gesture.
    pub(crate) fn preview(&mut self, edit: Edit, preferences: &Preferences) {
        let edit = match &edit {
            Edit::Pose { time, values, .. }
                if let [(track, angles)] = values[..]
                    && let Some(point) = self.pivot.of(track) =>
            {
                self.playhead.seek(*time);
                Edit::TurnAbout { bone: track.bone, time: *time, angles, point }
            }
            _ => edit,
        };
        let mut gesture = self.take_gesture();
        if gesture.edit.as_ref() != Some(&edit) {
            (self.focus, self.unkeyed) = (gesture.focus.clone(), gesture.unkeyed.clone());
            self.document.cancel_preview();
            gesture.notice = self
                .try_edit(&edit, preferences)
                .unwrap_or_else(|cause| Some(Notice::refusal(cause)));
            gesture.edit = Some(edit);
        }
        self.gesture = Some(gesture);
    }

    pub(super) fn take_gesture(&mut self) -> Gesture {
        let fresh = || Gesture {
            focus: self.focus.clone(),
            unkeyed: self.unkeyed.clone(),
            edit: None,
            notice: None,
        };
        self.gesture.take().unwrap_or_else(fresh)
    }

    fn try_edit(
        &mut self,
        edit: &Edit,
        preferences: &Preferences,
    ) -> Result<Option<Notice>, String> {
        if let Some(bone) = edit.bones().into_iter().find(|&bone| !self.flags.is_editable(bone)) {
            return Err(format!("the bone {} is locked or hidden", bone.name()));
        }

        if let Edit::Pose { time, .. }
        | Edit::Key { time, .. }
        | Edit::MoveOnPath { at: KeyRef { time, .. }, .. } = edit
        {
            self.playhead.seek(*time);
        }
        match edit {
            Edit::Pose { values, .. } if !preferences.auto_key => {
                self.unkeyed.extend(values.iter().filter(|(_, value)| value.is_finite()).copied());
                return Ok(None);
            }
            Edit::Pose { values, .. } | Edit::Key { values, .. } => {
                self.unkeyed.retain(|track, _| values.iter().all(|(keyed, _)| keyed != track));
            }
            Edit::SetAxis { at, .. } => drop(self.unkeyed.remove(&at.track)),
            _ => {}
        }
        let (mut focus, remark) = (self.focus.clone(), remarks::on_edit(edit, self));
        self.document.set_version(preferences.version());
        let notice = self.document.preview(edit.label(), |transaction| {
            edit.apply(transaction, &mut focus)?;
            Ok::<_, EditError>(remarks::on_side_effects(transaction.side_effects()))
        });
        let notice = notice.map_err(|error| error.to_string())?;
        self.focus = focus;
        Ok(notice.or(remark))
    }

    pub(crate) fn commit_gesture(&mut self) -> Option<Notice> {
        let gesture = self.gesture.take()?;
        let (position, had_all_steps) = (self.document.position(), self.document.has_all_steps());
        let Some(dropped) = self.document.commit_preview() else { return gesture.notice };
        self.step_foci.truncate(position);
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
            (self.focus, self.unkeyed) = (gesture.focus, gesture.unkeyed);
        }
    }
}
