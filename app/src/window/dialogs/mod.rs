//! Dialogs.

use crate::window::base::Action;
use crate::window::features::clips::{Continuing, TemplateDialog, new_clip, rename_clip};
use crate::window::features::motion::{hold_pose, shift_round};
use crate::window::features::sounds::SoundPicker;
use crate::window::features::timeline::{insert_time, stretch};
use crate::window::features::tokens::TokenPicker;
use crate::window::features::viewport::OwnFilesDialog;
use crate::window::host::{Command, TokenUse, View};

/// The dialog that an action opens, if it is one that opens a dialog.
pub(crate) fn dialog_for(action: Action, view: View<'_>) -> Option<Command> {
    let playhead =
        || Some(view.studio?.playhead.resting_time(view.studio?.clip()?, view.preferences));
    let folders = view.folders;
    Some(match action {
        Action::NewFromTemplate => TemplateDialog::new().into(),
        Action::Continue => Continuing::new(view.studio?)?.into(),
        Action::OwnFiles => OwnFilesDialog::new(view, folders).into(),
        Action::InsertEvent => TokenPicker::new(TokenUse::Insert(playhead()?)).into(),
        Action::InsertSound => SoundPicker::new(playhead()?, None).into(),
        Action::NewClip => new_clip(view.studio?).into(),
        Action::RenameClip => rename_clip(view.studio?.entry()?).into(),
        Action::ShiftRound => shift_round().into(),
        Action::HoldPose => hold_pose().into(),
        Action::Stretch => stretch().into(),
        Action::InsertTime => insert_time().into(),
        _ => return None,
    })
}
