//! Changes that the tools on top of keys make: layers, loops, the other hand, templates and Molang.

use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::{ClipId, Layer};
use haymaker_core::edit::{EditError, Transaction};
use haymaker_core::molang::Programs;
use haymaker_core::motion::Flaw;
use haymaker_core::playback::Timing;
use haymaker_core::skeleton::{Bone, TrackId};
use haymaker_core::template::{Template, TemplateOrder};

use super::Focus;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ToolEdit {
    AddLayer(Layer),
    SetLayer(usize, Option<Layer>),
    TurnAbout {
        bone: Bone,
        time: Time,
        angles: Vec3,
        point: Vec3,
    },
    LinkEnds(bool),
    ShiftRound(Vec<TrackId>, f64),
    HoldPose {
        tracks: Vec<TrackId>,
        at: Time,
        seconds: f64,
    },
    Mend(Flaw, Timing),
    Mirror(Vec<ClipId>),
    Unlink,
    /// Starts a clip, or with `None` a new one, from the open clip's last pose.
    Continue(Option<ClipId>),
    /// By its place among all templates.
    Template(usize, TemplateOrder),
    SetPrograms(&'static str, Box<Programs>),
    AdoptMolang,
    /// Values of the open Emote file, each with its path.
    SetEmote(Vec<(Vec<String>, Option<serde_json::Value>)>),
}

impl ToolEdit {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::AddLayer(_) => "Add layer",
            Self::SetLayer(_, Some(_)) => "Change layer",
            Self::SetLayer(_, None) => "Remove layer",
            Self::TurnAbout { .. } => "Turn about pivot",
            Self::LinkEnds(true) => "Link ends",
            Self::LinkEnds(false) => "Unlink ends",
            Self::ShiftRound(..) => "Shift round the loop",
            Self::HoldPose { .. } => "Hold pose",
            Self::Mend(..) => "Fix motion",
            Self::Mirror(_) => "Copy for the other hand",
            Self::Unlink => "Unlink copy",
            Self::Continue(_) => "Continue from last pose",
            Self::Template(..) => "Add template",
            Self::SetPrograms(label, _) => label,
            Self::AdoptMolang => "Bake full Molang",
            Self::SetEmote(_) => "Change setting",
        }
    }

    /// Whether it changes the open clip, which a linked copy does not allow.
    pub(super) fn changes_open_clip(&self) -> bool {
        !matches!(self, Self::Mirror(_) | Self::Unlink | Self::Continue(_) | Self::Template(..))
    }

    pub(super) fn apply(
        &self,
        edit: &mut Transaction<'_>,
        focus: &mut Focus,
    ) -> Result<(), EditError> {
        if let Self::Template(index, order) = self {
            let added = Template::all()[*index].add_to(edit, order)?;
            focus.open(added.first().copied());
            return Ok(());
        }
        let id = focus.clip.ok_or(EditError::NoClip)?;
        match self {
            Self::AddLayer(layer) => {
                edit.add_layer(id, *layer)?;
                focus.bone = layer.bone;
            }
            Self::SetLayer(index, layer) => edit.set_layer(id, *index, *layer)?,
            Self::TurnAbout { bone, time, angles, point } => {
                edit.turn_about(id, *bone, *time, *angles, *point)?
            }
            Self::LinkEnds(is_linked) => edit.link_ends(id, *is_linked)?,
            Self::ShiftRound(tracks, seconds) => edit.shift_round(id, tracks, *seconds)?,
            Self::HoldPose { tracks, at, seconds } => edit.hold_pose(id, tracks, *at, *seconds)?,
            Self::Mend(flaw, timing) => edit.mend(id, flaw, timing)?,
            Self::Mirror(clips) => {
                for &clip in clips {
                    edit.name_for_its_hand(clip)?;
                    edit.mirror_clip(clip)?;
                }
            }
            Self::Unlink => edit.unlink(id)?,
            Self::Continue(into) => {
                let clip = edit.clip(id)?;
                let (name, length) = (edit.pack().unused_clip_name(clip.name()), clip.length());
                let later = into.map_or_else(|| edit.new_clip(&name, length, Some(id)), Ok)?;
                edit.continue_from(id, later)?;
                focus.open(Some(later));
            }
            Self::SetPrograms(_, programs) => edit.set_programs(id, (**programs).clone())?,
            Self::AdoptMolang => focus.open(Some(edit.adopt_full_molang(id)?)),
            Self::SetEmote(values) => edit.set_emote_values(id, values)?,
            Self::Template(..) => {}
        }
        Ok(())
    }
}
