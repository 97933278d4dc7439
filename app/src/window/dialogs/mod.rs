//! Dialogs.

mod backups;
mod continuing;
mod convert;
mod convert_table;
mod export;
mod export_plan;
mod import;
mod items;
mod merge;
mod own_files;
mod pack_settings;
mod palette;
mod place;
mod preview;
mod recovery;
mod rules;
mod scene_path;
mod send_clip;
mod shortcuts;
mod sounds;
mod templates;
mod tokens;

pub(crate) use backups::list_backups;
pub(crate) use import::ImportDialog;
pub(crate) use items::ItemPicker;
pub(crate) use merge::MergeDialog;
pub(crate) use place::PlaceDialog;
pub(crate) use preview::PreviewDialog;
pub(crate) use recovery::RecoveryList;
pub(crate) use rules::{GroupDialog, Retarget};
pub(crate) use scene_path::{ScenePath, ScenePathDialog};
pub(crate) use send_clip::SendClip;
pub(crate) use sounds::SoundPicker;
pub(crate) use tokens::TokenPicker;

use crate::window::base::Action;
use crate::window::features::clips::{new_clip, rename_clip};
use crate::window::features::help::about_dialog;
use crate::window::features::motion::{hold_pose, shift_round};
use crate::window::features::timeline::{insert_time, stretch};
use crate::window::host::{Command, TokenUse, View};
use crate::window::panels::save_pose;
use crate::window::{importing, reworking, stacking};
use continuing::Continuing;
use convert::ConvertDialog;
use export::ExportDialog;
use own_files::OwnFilesDialog;
use pack_settings::PackSettings;
use palette::Palette;
use place::open_dialog;
use rules::NewRule;
use shortcuts::ShortcutSheet;
use templates::TemplateDialog;

/// The dialog that an action opens, if it is one that opens a dialog.
pub(crate) fn dialog_for(action: Action, view: View<'_>) -> Option<Command> {
    let playhead =
        || Some(view.studio?.playhead.resting_time(view.studio?.clip()?, view.preferences));
    let (draft, folders) = (&view.playground.draft, view.folders);
    Some(match action {
        Action::OpenPath => open_dialog().into(),
        Action::OpenScene => ScenePathDialog::new(ScenePath::Open, draft, folders).into(),
        Action::SaveSceneAs => ScenePathDialog::new(ScenePath::SaveAs, draft, folders).into(),
        Action::Import => importing::path_dialog().into(),
        Action::NewFromTemplate => TemplateDialog::new().into(),
        Action::Continue => Continuing::new(view.studio?)?.into(),
        Action::AddToStack => stacking::path_dialog().into(),
        Action::PackSettings => PackSettings::new(view.studio?).into(),
        Action::NewRule => NewRule::new(view.studio?).into(),
        Action::NewGroup => GroupDialog::default().into(),
        Action::OwnFiles => OwnFilesDialog::new(view, folders).into(),
        Action::SaveAs => PlaceDialog::save_as(view.studio?, folders, None).into(),
        Action::Export => ExportDialog::new(view, view.studio?, folders).into(),
        Action::ConvertKeys | Action::ConvertPack => {
            ConvertDialog::new(view, view.studio?, action == Action::ConvertKeys).into()
        }
        Action::InsertEvent => TokenPicker::new(TokenUse::Insert(playhead()?)).into(),
        Action::InsertSound => SoundPicker::new(playhead()?, None).into(),
        Action::Palette => Palette::default().into(),
        Action::Shortcuts => ShortcutSheet::default().into(),
        Action::About => about_dialog().into(),
        Action::NewClip => new_clip(view.studio?).into(),
        Action::RenameClip => rename_clip(view.studio?.entry()?).into(),
        Action::SavePose => save_pose(view.studio?.entry()?.name()).into(),
        Action::Simplify => reworking::simplify().into(),
        Action::ShiftRound => shift_round().into(),
        Action::HoldPose => hold_pose().into(),
        Action::Stretch => stretch().into(),
        Action::InsertTime => insert_time().into(),
        _ => return None,
    })
}
