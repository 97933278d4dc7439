//! The actions that shape the motion between keys.

use haymaker_core::clip::{Ease, HandleKind};

use crate::window::base::{Action, Preferences};
use crate::window::host::Command;
use crate::window::session::{Edit, Studio};

pub(super) fn command_for(action: Action, studio: &Studio, _: &Preferences) -> Option<Command> {
    let edit = match action {
        Action::EaseInAndOut => Edit::SetEase(Ease::named("easeInOutCubic")),
        Action::AddHandles => Edit::SetHandles(Some(HandleKind::Automatic)),
        Action::MakePlain => {
            let (mut tracks, keys) = (studio.editable_tracks(), &studio.selection().keys);
            tracks.retain(|&track| keys.is_empty() || keys.iter().any(|key| key.track == track));
            Edit::MakePlain(tracks)
        }
        _ => return None,
    };
    Some(edit.into())
}
