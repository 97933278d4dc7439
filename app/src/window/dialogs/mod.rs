//! Dialogs. Each keeps what has been typed into it, and pushes commands like a panel.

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

use std::fmt::Display;
use std::path::{Path, PathBuf};

use egui::{Frame, Id, Modal};
use haymaker_core::Time;
use haymaker_core::clip::Marker;
use haymaker_core::pack::{Conflict, CustomGroup, PackPath, Target};

pub(crate) use backups::list_backups;
pub(crate) use import::ImportDialog;
pub(crate) use scene_path::ScenePath;
pub(crate) use tokens::TokenUse;

use crate::colours::COLOURS;
use crate::folders::Folders;
use crate::picture::Orbit;
use crate::recoveries::Orphan;
use crate::window::base::Action;
use crate::window::exporting::ExportJob;
use crate::window::host::{ClipView, Command, Destination, Outbox, View};
use crate::window::playtesting::SceneSource;
use crate::window::session::Studio;
use crate::window::state::playground::Draft;
use crate::window::watching::Sighting;
use crate::window::widgets::{Message, Prompt, Review};
use backups::BackupList;
use continuing::Continuing;
use convert::ConvertDialog;
use export::ExportDialog;
use items::ItemPicker;
use merge::MergeDialog;
use own_files::OwnFilesDialog;
use pack_settings::PackSettings;
use palette::Palette;
use place::PlaceDialog;
use preview::PreviewDialog;
use recovery::RecoveryList;
use rules::{GroupDialog, NewRule, Retarget};
use scene_path::ScenePathDialog;
use send_clip::SendClip;
use shortcuts::ShortcutSheet;
use sounds::SoundPicker;
use templates::TemplateDialog;
use tokens::TokenPicker;

pub(crate) enum Dialog {
    Message(Message),
    Place(PlaceDialog),
    ScenePath(ScenePathDialog),
    Prompt(Prompt),
    Export(Box<ExportDialog>),
    SendClip(SendClip),
    PackSettings(PackSettings),
    Review(Review),
    Items(ItemPicker),
    OwnFiles(OwnFilesDialog),
    Preview(PreviewDialog),
    Backups(BackupList),
    Merge(MergeDialog),
    Recovery(RecoveryList),
    NewRule(NewRule),
    Retarget(Retarget),
    Group(GroupDialog),
    Convert(Box<ConvertDialog>),
    Tokens(TokenPicker),
    Sounds(SoundPicker),
    Import(ImportDialog),
    Templates(TemplateDialog),
    Continuing(Continuing),
    Palette(Palette),
    Shortcuts(ShortcutSheet),
}

impl Dialog {
    /// The dialog that an action opens, if it is one that opens a dialog.
    pub(crate) fn for_action(action: Action, view: View<'_>) -> Option<Self> {
        let folders = view.folders;
        let playhead =
            || Some(view.studio?.playhead.resting_time(view.studio?.clip()?, view.preferences));
        Some(match action {
            Action::OpenPath => Self::Place(PlaceDialog::open()),
            Action::OpenScene => Self::scene_path(ScenePath::Open, &view.playground.draft, folders),
            Action::SaveSceneAs => {
                Self::scene_path(ScenePath::SaveAs, &view.playground.draft, folders)
            }
            Action::Import => Self::Place(PlaceDialog::import()),
            Action::NewFromTemplate => Self::Templates(TemplateDialog::new()),
            Action::Continue => Self::Continuing(Continuing::new(view.studio?)?),
            Action::AddToStack => Self::Place(PlaceDialog::add_to_stack()),
            Action::PackSettings => Self::PackSettings(PackSettings::new(view.studio?)),
            Action::NewRule => Self::NewRule(NewRule::new(view.studio?)),
            Action::NewGroup => Self::Group(GroupDialog::default()),
            Action::OwnFiles => Self::OwnFiles(OwnFilesDialog::new(view, folders)),
            Action::SaveAs => Self::save_as(view.studio?, folders, None),
            Action::Export => {
                Self::Export(Box::new(ExportDialog::new(view, view.studio?, folders)))
            }
            Action::ConvertKeys | Action::ConvertPack => Self::Convert(Box::new(
                ConvertDialog::new(view, view.studio?, action == Action::ConvertKeys),
            )),
            Action::InsertEvent => Self::tokens(TokenUse::Insert(playhead()?)),
            Action::InsertSound => Self::sounds(playhead()?, None),
            Action::Palette => Self::Palette(Palette::default()),
            Action::Shortcuts => Self::Shortcuts(ShortcutSheet::default()),
            Action::About => Self::Message(Message::about()),
            _ => Self::Prompt(Prompt::for_action(action, view.studio?)?),
        })
    }

    pub(crate) fn error(heading: &str, cause: impl Display) -> Self {
        Self::Message(Message::plain(heading, cause))
    }

    pub(crate) fn unsaved(studio: &Studio, then: Destination) -> Self {
        Self::Message(Message::unsaved(studio.pack().name(), then))
    }

    pub(crate) fn unsaved_scene(then: SceneSource) -> Self {
        Self::Message(Message::unsaved_scene(then))
    }

    pub(crate) fn scene_conflict(files: &[PathBuf]) -> Self {
        Self::Message(Message::scene_conflict(files))
    }

    pub(crate) fn scene_path(purpose: ScenePath, draft: &Draft, folders: &Folders) -> Self {
        Self::ScenePath(ScenePathDialog::new(purpose, draft, folders))
    }

    pub(crate) fn conflict(files: &[PackPath], then: Option<Destination>) -> Self {
        Self::Message(Message::conflict(files, then))
    }

    pub(crate) fn home_gone(home: &Path, then: Option<Destination>) -> Self {
        Self::Message(Message::home_gone(home, then))
    }

    pub(super) fn merge(sighting: Sighting, conflicts: Vec<Conflict>) -> Self {
        Self::Merge(MergeDialog::new(sighting, conflicts))
    }

    pub(super) fn overtaken(files: &[&PackPath], job: ExportJob) -> Self {
        Self::Message(Message::overtaken(files, job))
    }

    pub(crate) fn recovery(orphans: Vec<Orphan>) -> Self {
        Self::Recovery(RecoveryList::new(orphans))
    }

    pub(crate) fn items(view: View<'_>, is_other_hand: bool) -> Self {
        Self::Items(ItemPicker::new(view, is_other_hand))
    }

    pub(crate) fn preview(studio: &Studio, orbit: Orbit, folders: &Folders) -> Self {
        Self::Preview(PreviewDialog::new(studio, orbit, folders))
    }

    pub(crate) fn retarget(old: &Target) -> Self {
        Self::Retarget(Retarget::new(old))
    }

    pub(crate) fn group(group: &CustomGroup) -> Self {
        Self::Group(GroupDialog::of(group))
    }

    pub(crate) fn send_clip(studio: &Studio, clip: &str) -> Self {
        Self::SendClip(SendClip::new(studio, clip))
    }

    pub(crate) fn rename_sound(name: &str) -> Self {
        Self::Prompt(Prompt::rename_sound(name))
    }

    pub(crate) fn new_pack(folders: &Folders) -> Self {
        Self::Place(PlaceDialog::new_pack(folders))
    }

    pub(crate) fn save_as(studio: &Studio, folders: &Folders, then: Option<Destination>) -> Self {
        Self::Place(PlaceDialog::save_as(studio, folders, then))
    }

    pub(crate) fn tokens(purpose: TokenUse) -> Self {
        Self::Tokens(TokenPicker::new(purpose))
    }

    pub(crate) fn sounds(time: Time, replacing: Option<Marker>) -> Self {
        Self::Sounds(SoundPicker::new(time, replacing))
    }

    pub(crate) fn show(&mut self, context: &egui::Context, view: View<'_>, out: &mut Outbox) {
        // Esc is first of all for whatever is open inside the dialog.
        let keeps_escape = egui::Popup::is_any_open(context)
            || matches!(self, Self::Shortcuts(sheet) if sheet.is_listening());
        let is_escaped =
            !keeps_escape && context.input(|input| input.key_pressed(egui::Key::Escape));
        let is_light =
            matches!(self, Self::Tokens(_) | Self::Sounds(_) | Self::Palette(_) | Self::Items(_));

        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let area = Modal::default_area(id)
            .anchor(egui::Align2::CENTER_TOP, [0.0, context.content_rect().height() * 0.11]);
        let frame = Frame::window(&context.global_style())
            .inner_margin(18)
            .shadow(context.global_style().visuals.popup_shadow);
        let modal = Modal::new(id)
            .area(area)
            .frame(frame)
            .backdrop_color(COLOURS.shade.gamma_multiply(0.6));
        let shown = modal.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            match (self, view.studio) {
                (Self::Message(message), _) => message.show(ui, out),
                (Self::Place(dialog), _) => dialog.show(ui, view, out),
                (Self::ScenePath(dialog), _) => dialog.show(ui, view.playground, out),
                (Self::Palette(palette), _) => palette.show(ui, view, out),
                (Self::Shortcuts(sheet), _) => sheet.show(ui, view, out),
                (Self::Recovery(list), _) => list.show(ui, out),
                (Self::OwnFiles(dialog), _) => dialog.show(ui, view, out),
                (Self::Items(picker), Some(studio)) => picker.show(ui, (view, studio), out),
                (Self::Preview(dialog), _) => match ClipView::of(view) {
                    Some(open) => dialog.show(ui, open, out),
                    None => out.push(Command::CloseDialog),
                },
                (Self::Import(dialog), _) => dialog.show(ui, view, out),
                (Self::Templates(dialog), Some(studio)) => dialog.show(ui, (view, studio), out),
                (Self::Continuing(dialog), Some(studio)) => dialog.show(ui, studio, out),
                (Self::Review(review), Some(studio)) => review.show(ui, studio, out),
                (Self::Merge(dialog), _) => dialog.show(ui, out),
                (Self::Backups(list), Some(studio)) => list.show(ui, studio, out),
                (Self::SendClip(dialog), Some(studio)) => dialog.show(ui, view, studio, out),
                (Self::PackSettings(dialog), Some(studio)) => dialog.show(ui, studio, out),
                (Self::NewRule(dialog), Some(studio)) => dialog.show(ui, studio, out),
                (Self::Retarget(dialog), Some(studio)) => dialog.show(ui, studio, out),
                (Self::Group(dialog), Some(studio)) => dialog.show(ui, studio, out),
                (Self::Prompt(prompt), Some(studio)) => prompt.show(ui, view, studio, out),
                (Self::Export(dialog), Some(studio)) => dialog.show(ui, view, studio, out),
                (Self::Convert(dialog), Some(studio)) => dialog.show(ui, (view, studio), out),
                (Self::Tokens(picker), Some(studio)) => picker.show(ui, studio, out),
                (Self::Sounds(picker), Some(studio)) => picker.show(ui, view, studio, out),
                (_, None) => out.push(Command::CloseDialog),
            }
        });
        if is_escaped || (is_light && shown.backdrop_response.clicked()) {
            out.push(Command::CloseDialog);
        }
        out.hint = Some("Enter to accept · Esc to close");
    }

    /// Takes the path that its Browse button was pressed for.
    pub(crate) fn take_path(&mut self, path: PathBuf, out: &mut Outbox) {
        match self {
            Self::Place(dialog) => dialog.take_path(&path),
            Self::ScenePath(dialog) => dialog.take_path(&path),
            Self::Export(dialog) => dialog.take_path(&path),
            Self::SendClip(dialog) => dialog.take_path(&path),
            Self::PackSettings(dialog) => dialog.take_path(&path),
            Self::OwnFiles(dialog) => dialog.take_path(&path),
            Self::Preview(dialog) => dialog.take_path(&path),
            Self::Sounds(picker) => picker.import(path, out),
            _ => {}
        }
    }

    /// Where it shows why its work failed, if it stays open for that.
    pub(crate) fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Place(dialog) => Some(&mut dialog.failure),
            Self::ScenePath(dialog) => Some(&mut dialog.failure),
            Self::Export(dialog) => Some(&mut dialog.failure),
            Self::Preview(dialog) => Some(&mut dialog.failure),
            Self::SendClip(dialog) => Some(&mut dialog.failure),
            _ => None,
        }
    }
}
