//! The selected bone's values at the playhead.

use egui::{Sense, Ui, vec2};
use egui_material_icons::icons::{
    ICON_CONTENT_COPY, ICON_CONTENT_PASTE, ICON_FLIP, ICON_RESTART_ALT,
};
use glam::Vec3;
use haymaker_core::clip::{Mode, Pose, Vector};
use haymaker_core::edit::KeyRef;
use haymaker_core::skeleton::{Channel, TrackId};

use super::between::Between;
use super::vector::VectorFields;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, KeySide};
use crate::window::widgets::{self, FieldEvent, Glyph, Notes, action_icon, heading, row};
use crate::words;

const KEY_BUTTON_WIDTH: f32 = 16.0;

#[derive(Default)]
pub(super) struct BoneSection {
    between: Between,
}

impl BoneSection {
    pub(super) fn show(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        let ClipView { view, preferences, session, clip, .. } = open;
        let (bone, time) = (session.bone(), session.playhead.resting_time(clip, preferences));
        let state = if !session.flags.is_editable(bone) {
            "locked or hidden"
        } else if bone.tracks().any(|track| session.unkeyed.contains_key(&track)) {
            "posed, not keyed"
        } else if session.pose_layer().is_some() {
            "pose layer"
        } else if !clip.has_keys(bone) {
            "no keys"
        } else if bone
            .tracks()
            .any(|track| clip.track(track).get(session.playhead.time()).is_some())
        {
            "on a key"
        } else if bone.tracks().all(|track| clip.track(track).after(time).is_none()) {
            "after its keys"
        } else if bone.tracks().all(|track| clip.track(track).before(time).is_none()) {
            "before its keys"
        } else {
            "between keys"
        };
        heading(ui, bone.name(), &format!("{state} · at {:.2} s", time.seconds()));
        let pose = session.pose(clip, preferences);
        ui.add_enabled_ui(session.flags.is_editable(bone), |ui| {
            for track in bone.tracks().filter(|&track| clip.has_track(track)) {
                row(ui, words::channel(track.channel), |ui| {
                    channel(ui, open, KeyRef { track, time }, &pose, out)
                });
            }
            row(ui, "In-between", |ui| self.between.show(ui, open, time, out));
        });
        row(ui, "Pose", |ui| {
            let buttons = [
                (Action::CopyPose, ICON_CONTENT_COPY),
                (Action::Paste, ICON_CONTENT_PASTE),
                (Action::MirrorArm, ICON_FLIP),
                (Action::ResetBone, ICON_RESTART_ALT),
            ];
            for (action, icon) in buttons {
                action_icon(ui, view, out, action, icon);
            }
        });
        if !bone.is_drawn() {
            ui.warning("The game draws nothing through this bone, so its keys show nothing");
        }
    }
}

fn channel(ui: &mut Ui, open: ClipView<'_>, at: KeyRef, pose: &Pose, out: &mut Outbox) {
    let ClipView { preferences, session, clip, .. } = open;
    let (track, time, shown) = (at.track, at.time, pose[at.track]);
    let is_unkeyed = session.unkeyed.contains_key(&track);
    // On a pose layer, the fields show and change the pose as it is seen.
    let key =
        clip.track(track).get(session.playhead.time()).filter(|_| session.pose_layer().is_none());
    let is_split = key.is_some_and(|key| {
        key.is_split() && clip.reads_sides(track, time) && !clip.format().shows_post
    });
    let value = match key.filter(|_| !is_unkeyed) {
        Some(key) => if is_split { key.pre() } else { key.value() }.clone(),
        None => Vector::rounded(shown).unwrap_or_else(|| Vector::rest(track.channel)),
    };
    let width = widgets::width_beside(ui, KEY_BUTTON_WIDTH + ui.spacing().item_spacing.x);
    let name = words::channel(track.channel);
    let fields = VectorFields {
        name,
        format: clip.format(),
        track,
        value: &value,
        clock: time.seconds(),
        is_stored: key.is_some(),
        is_unkeyed,
        width,
    };
    // On a key the fields show that key, without what layers add to it.
    let offset = if key.is_some() && !is_unkeyed {
        clip.offset_by_layers(track, time, open.preferences.version())
    } else {
        Vec3::ZERO
    };
    let posed = |axis: usize, number: f32| {
        let mut value = shown;
        value[axis] = number + offset[axis];
        Edit::pose(label(track), time, vec![(track, value)])
    };
    let is_lone_rest = clip.track(track).len() == 1 && shown == clip.rest(track);
    match fields.show(ui, out) {
        Some((axis, FieldEvent::Dragged(number))) => out.preview(posed(axis, number as f32)),
        Some((axis, FieldEvent::Entered(value)))
            if value.as_expression().is_some()
                || (preferences.auto_key
                    && key.is_some()
                    && !is_lone_rest
                    && session.pivot.of(track).is_none()
                    && clip.other_end_of_hold(time, preferences.version()).is_none()) =>
        {
            out.typed(Edit::SetAxis {
                at,
                side: match key.filter(|key| key.is_split()) {
                    _ if is_split => KeySide::Pre,
                    Some(_) if clip.format().shows_post => KeySide::Post,
                    _ => KeySide::Both,
                },
                axis,
                value,
            });
        }
        Some((axis, FieldEvent::Entered(value))) => out.typed(posed(axis, value.evaluate(0.0))),
        None => {}
    }

    let (rect, response) =
        ui.allocate_exact_size(vec2(KEY_BUTTON_WIDTH, CONTROL_HEIGHT), Sense::CLICK);
    widgets::name(&response, &format!("Key {}", track.channel.name()));
    let is_keyed = key.is_some() && !is_unkeyed;
    let idle = if clip.track(track).is_empty() { COLOURS.faint } else { COLOURS.muted };
    let glyph = Glyph::plain(if is_keyed { clip.track_mode_at(track, time) } else { Mode::Linear });
    ui.painter().add(if is_keyed {
        glyph.filled(rect.center(), 5.0, COLOURS.selection)
    } else {
        glyph.outline(rect.center(), 5.0, if response.hovered() { COLOURS.text } else { idle })
    });
    if response
        .on_hover_text(if is_keyed {
            "Delete this key"
        } else {
            "Key this channel at the playhead"
        })
        .clicked()
    {
        out.push(if is_keyed {
            Edit::DeleteKey(at)
        } else {
            Edit::Key { label: "Add key", time, values: vec![(track, shown)] }
        });
    }
}

fn label(track: TrackId) -> &'static str {
    match track.channel {
        Channel::Rotation => "Change rotation",
        Channel::Position => "Change position",
        Channel::Scale => "Change scale",
        Channel::Visible => "Change visibility",
    }
}
