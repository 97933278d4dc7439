//! Dialogs that ask for a name or a number, and make one edit.

use egui::Ui;
use haymaker_core::Time;
use haymaker_core::bake::Tidying;
use haymaker_core::clip::{ClipId, LoopMode, TrackId};
use haymaker_core::edit::EditError;
use haymaker_core::pack::PackPath;

use super::buttons::action_button;
use super::choices::segmented;
use super::form::{note, row};
use super::parts;
use super::typed::{parse_number, parse_time};
use crate::colours::COLOURS;
use crate::window::base::{Action, Preferences};
use crate::window::host::{Command, Outbox, View};
use crate::window::reworking;
use crate::window::session::{Edit, PackEdit, Studio, ToolEdit};
use crate::words;

pub(crate) struct Prompt {
    kind: Kind,
    text: String,
}

enum Kind {
    NewClip { length: String },
    Rename(ClipId),
    RenameSound(String),
    SavePose,
    Simplify,
    ShiftRound,
    HoldPose,
    Stretch(Pivot),
    InsertTime { removes: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pivot {
    Start,
    Playhead,
    End,
}

impl Prompt {
    pub(crate) fn for_action(action: Action, studio: &Studio) -> Option<Self> {
        let (kind, text) = match action {
            Action::NewClip => (
                Kind::NewClip { length: "1".to_owned() },
                studio.pack().unused_clip_name("my_swing"),
            ),
            Action::RenameClip => {
                (Kind::Rename(studio.entry()?.id()), studio.entry()?.name().to_owned())
            }
            Action::SavePose => (Kind::SavePose, studio.entry()?.name().to_owned()),
            Action::Simplify => (Kind::Simplify, "0.5".to_owned()),
            Action::ShiftRound => (Kind::ShiftRound, "0.2".to_owned()),
            Action::HoldPose => (Kind::HoldPose, "0.05".to_owned()),
            Action::Stretch => (Kind::Stretch(Pivot::Start), "150".to_owned()),
            Action::InsertTime => (Kind::InsertTime { removes: false }, "0.25".to_owned()),
            _ => return None,
        };
        Some(Self { kind, text })
    }

    pub(crate) fn rename_sound(name: &str) -> Self {
        Self { kind: Kind::RenameSound(name.to_owned()), text: name.to_owned() }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, view: View<'_>, studio: &Studio, out: &mut Outbox) {
        let (title, label, help, button) = self.kind.texts();
        parts::title(ui, title, 380.0);
        note(ui, help, COLOURS.muted);
        row(ui, label, |ui| {
            parts::text_box(
                ui,
                &format!("{title}: {label}"),
                &mut self.text,
                ui.available_width(),
                true,
            )
        });
        match &mut self.kind {
            Kind::NewClip { length } => row(ui, "Seconds", |ui| {
                parts::text_box(ui, "New clip: Seconds", length, 90.0, false);
                action_button(ui, view, out, Action::NewFromTemplate, "From a template instead…");
            }),
            Kind::ShiftRound => row(ui, "Moves", |ui| {
                let mut bones =
                    Vec::from_iter(shifted_tracks(studio).iter().map(|it| it.bone.name()));
                bones.dedup();
                ui.add(egui::Label::new(bones.join(", ")).truncate());
            }),
            Kind::Stretch(pivot) => row(ui, "About", |ui| {
                let options = [
                    (Pivot::Start, "First key", "The first selected key stays where it is"),
                    (Pivot::Playhead, "Playhead", "What is at the playhead stays where it is"),
                    (Pivot::End, "Last key", "The last selected key stays where it is"),
                ];
                *pivot =
                    segmented(ui, *pivot, &options, Some(ui.available_width())).unwrap_or(*pivot);
            }),
            Kind::InsertTime { removes } => row(ui, "", |ui| {
                let options = [
                    (false, "Insert", "Make room after the playhead"),
                    (true, "Remove", "Cut time out after the playhead"),
                ];
                *removes = segmented(ui, *removes, &options, Some(ui.available_width()))
                    .unwrap_or(*removes);
            }),
            _ => {}
        }
        let command = self.command(studio, view.preferences);
        parts::failure(ui, command.as_ref().err());
        if parts::buttons(ui, button, command.is_ok(), out) {
            out.push(Command::CloseDialog);
            out.commands.extend(command);
        }
    }

    fn command(&self, studio: &Studio, preferences: &Preferences) -> Result<Command, String> {
        let playhead = studio.playhead.time();
        let name = |own: Option<ClipId>| match self.text.trim() {
            "" => Err(EditError::BlankName.to_string()),
            name if studio.pack().find(name).is_some_and(|(_, entry)| Some(entry.id()) != own) => {
                Err(format!("this pack already has a clip called {name}"))
            }
            name => Ok(name.to_owned()),
        };
        Ok(match &self.kind {
            Kind::NewClip { length } => {
                let length = Some(parse_time(length)?).filter(|&length| length > Time::ZERO);
                Edit::NewClip {
                    name: name(None)?,
                    length: length.ok_or("a clip needs a length above 0")?,
                }
                .into()
            }
            Kind::Rename(id) => Edit::RenameClip(*id, name(Some(*id))?).into(),
            Kind::RenameSound(old) => match self.text.trim().to_owned() {
                new if PackPath::of_sound(&new).is_none() => {
                    return Err(words::prose(EditError::BadSoundName(new)));
                }
                new if new != *old && studio.pack().sound(&new).is_some() => {
                    return Err(format!("this pack already has a sound called {new}"));
                }
                new => PackEdit::RenameSound { old: old.clone(), new }.into(),
            },
            Kind::SavePose if self.text.trim().is_empty() => {
                return Err(EditError::BlankName.to_string());
            }
            Kind::SavePose => Command::SavePose(self.text.trim().to_owned()),
            Kind::Simplify => {
                let simplify = Tidying::Simplify(words::parse_tolerance(&self.text)?);
                reworking::tidying(studio, simplify, preferences.version())
                    .ok_or("no clip is open")?
            }
            Kind::Stretch(pivot) => {
                let percent = Some(parse_number(&self.text)?)
                    .filter(|&percent| percent > 0.0)
                    .ok_or("give a percentage above 0")?;
                let (first, last) =
                    studio.selection().span().ok_or("nothing is selected")?.into_inner();
                let pivot = match pivot {
                    Pivot::Start => first,
                    Pivot::Playhead => playhead,
                    Pivot::End => last,
                };
                Edit::Retime {
                    label: "Stretch",
                    retime: preferences.stretch(pivot.as_f64(), f64::from(percent) / 100.0),
                }
                .into()
            }
            Kind::ShiftRound => shift_round(studio, parse_number(&self.text)?)?.into(),
            Kind::HoldPose => {
                let seconds = Some(parse_time(&self.text)?.as_f64())
                    .filter(|&it| it > 0.0)
                    .ok_or("give a time above 0")?;
                ToolEdit::HoldPose { tracks: studio.editable_tracks(), at: playhead, seconds }
                    .into()
            }
            Kind::InsertTime { removes } => {
                let seconds = parse_time(&self.text)?.as_f64() * if *removes { -1.0 } else { 1.0 };
                Edit::InsertTime {
                    at: playhead,
                    shift: preferences.shift(seconds),
                    tracks: studio.editable_tracks(),
                }
                .into()
            }
        })
    }
}

fn shift_round(studio: &Studio, seconds: f32) -> Result<ToolEdit, &'static str> {
    studio
        .clip()
        .filter(|clip| clip.loop_mode() == LoopMode::Loop)
        .ok_or("this clip does not loop")?;
    Ok(ToolEdit::ShiftRound(shifted_tracks(studio), seconds.into()))
}

fn shifted_tracks(studio: &Studio) -> Vec<TrackId> {
    let (mut tracks, keys) = (studio.editable_tracks(), &studio.selection().keys);
    tracks.retain(|track| {
        track.bone == studio.bone() || keys.iter().any(|key| key.track.bone == track.bone)
    });
    tracks
}

impl Kind {
    /// The title, the label of the field, the help, and the main button.
    fn texts(&self) -> (&'static str, &'static str, &'static str, &'static str) {
        match self {
            Self::NewClip { .. } => (
                "New clip",
                "Name",
                "Clips are known by name across all packs, so start yours with a word of your own",
                "Create",
            ),
            Self::Rename(_) => (
                "Rename clip",
                "Name",
                "The motion stays the same, and this pack's rules follow the new name",
                "Rename",
            ),
            Self::RenameSound(_) => (
                "Rename sound",
                "Name",
                "Its file, its event and every cue in this pack follow the new name",
                "Rename",
            ),
            Self::SavePose => (
                "Save pose",
                "Name",
                "It goes into your library, under Poses, for use in any pack",
                "Save",
            ),
            Self::Simplify => (
                "Simplify",
                "Degrees",
                "Fewer keys for the selection, or for the whole clip if nothing is selected. No bone strays further than this, or a tenth of it in units",
                "Simplify",
            ),
            Self::ShiftRound => (
                "Shift round the loop",
                "Seconds",
                "The selected bone, and any that has selected keys, moves this much later, or earlier if it is negative. What leaves at one end comes in at the other",
                "Shift",
            ),
            Self::HoldPose => (
                "Hold the pose",
                "Seconds",
                "The pose at the playhead stays for this long. Everything after it moves, and so does the end",
                "Hold",
            ),
            Self::Stretch(_) => (
                "Stretch the selection",
                "Percent",
                "200 takes twice as long, and 50 half as long",
                "Stretch",
            ),
            Self::InsertTime { .. } => (
                "Insert or remove time",
                "Seconds",
                "Keys, events and sounds after the playhead move, and so does the end. Keys in removed time are deleted",
                "Apply",
            ),
        }
    }
}
