//! The changes that the window makes to a pack, and what each comes to in the core.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use haymaker_core::clip::{
    Axis, Clip, ClipId, Ease, HandleKind, Key, Lane, Layer, LoopMode, Marker, Mode, Moment, Vector,
};
use haymaker_core::edit::{EditError, KeyRef, Retime, Selection, Snippet, Transaction};
use haymaker_core::pack::PackPath;
use haymaker_core::skeleton::{Bone, TrackId};
use haymaker_core::{Time, Version};

use super::focus::Focus;
use super::lined_sounds::LinedSounds;
use super::pose_change::PoseChange;
use super::tool_edit::{ToolEdit, refuse_linked};

#[derive(Clone, PartialEq)]
pub(crate) enum Edit {
    /// Keyed if auto-key is on, and otherwise only shown.
    Pose(Box<PoseChange>),
    /// Keyed in any case.
    Key {
        label: &'static str,
        time: Time,
        values: Vec<(TrackId, Vec3)>,
    },

    SetAxis {
        at: KeyRef,
        side: KeySide,
        axis: usize,
        value: Axis,
    },
    /// Makes a key arrive at the value that it leaves from.
    JoinSides(KeyRef),
    DeleteKey(KeyRef),
    DeleteSelection,
    SetMode(Mode),
    SetEase(Option<Ease>),
    SetHandles(Option<HandleKind>),
    /// `handle` is its axis and its side, and `offset` its seconds and value from the key.
    MoveHandle {
        at: KeyRef,
        handle: (usize, usize),
        offset: Vec2,
    },
    Retime {
        label: &'static str,
        retime: Retime,
    },
    /// The same, and the later keys of some channels keep their distance.
    Ripple {
        label: &'static str,
        retime: Retime,
        tracks: Vec<TrackId>,
        sounds: LinedSounds,
    },
    /// Moves the selected keys in time, and by an amount on each of some curves.
    DragCurves {
        retime: Retime,
        amounts: Vec<(Curve, f32)>,
        side: KeySide,
    },
    Paste {
        snippet: Arc<Snippet>,
        time: Time,
        frames_per_second: f64,
    },
    AddMarker {
        lane: Lane,
        time: Time,
        text: String,
    },
    ReplaceMarker {
        lane: Lane,
        old: Marker,
        text: String,
    },
    SetEffects(Vec<String>),
    SetLength(Time),
    SetLoop(LoopMode),
    SetSpeed(Option<f32>),
    SetLayer(usize, Option<Box<Layer>>),

    /// One keystroke in the text of a file. Those that follow each other are one undo step.
    Type(PackPath, Arc<[u8]>),
    /// What one feature brings along.
    Tool(ToolEdit),
}

/// One axis of one channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Curve {
    pub(crate) track: TrackId,
    pub(crate) axis: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeySide {
    Pre,
    Post,
    Both,
}

pub(super) type Edited<T = ()> = Result<T, EditError>;

impl Edit {
    pub(crate) fn pose(label: &'static str, time: Time, values: Vec<(TrackId, Vec3)>) -> Self {
        PoseChange::new(label, time, values).into()
    }

    /// The name of its undo step.
    pub(crate) fn label(&self) -> &'static str {
        match self {
            Self::Pose(change) => change.label,
            Self::Key { label, .. } | Self::Retime { label, .. } | Self::Ripple { label, .. } => {
                label
            }
            Self::SetAxis { .. } => "Change value",
            Self::JoinSides(_) => "Remove jump",
            Self::DeleteKey(_) => "Delete key",
            Self::DeleteSelection => "Delete",
            Self::SetMode(_) => "Change mode",
            Self::SetEase(_) => "Change ease",
            Self::SetHandles(_) => "Change handles",
            Self::MoveHandle { .. } => "Move handle",
            Self::DragCurves { .. } => "Move keys on curves",
            Self::Paste { .. } => "Paste keys",
            Self::AddMarker { lane: Lane::Events, .. } => "Insert event",
            Self::AddMarker { lane: Lane::Sounds, .. } => "Insert sound",
            Self::ReplaceMarker { lane: Lane::Events, .. } => "Change event",
            Self::ReplaceMarker { lane: Lane::Sounds, .. } => "Change sound",
            Self::SetEffects(_) => "Change effects",
            Self::SetLength(_) => "Change length",
            Self::SetLoop(_) => "Change loop",
            Self::SetSpeed(_) => "Change speed",
            Self::SetLayer(_, Some(_)) => "Change layer",
            Self::SetLayer(_, None) => "Remove layer",

            Self::Type(..) => "Edit text",
            Self::Tool(edit) => edit.label,
        }
    }

    /// The bones that it changes, apart from those of the selection.
    pub(super) fn bones(&self) -> Vec<Bone> {
        match self {
            Self::Pose(change) => change.values.iter().map(|(track, _)| track.bone).collect(),
            Self::Key { values, .. } => values.iter().map(|(track, _)| track.bone).collect(),
            Self::SetAxis { at, .. } | Self::JoinSides(at) | Self::DeleteKey(at) => {
                vec![at.track.bone]
            }
            Self::Paste { snippet, .. } => snippet.bones().collect(),

            _ => Vec::new(),
        }
    }

    /// Makes the edit, and moves the focus to its result.
    pub(super) fn apply(&self, edit: &mut Transaction<'_>, focus: &mut Focus) -> Edited {
        let open = focus.clip.and_then(|id| Some(edit.pack().entry(id)?.1.name().to_owned()));
        match self {
            Self::Tool(tool) => (tool.apply)(edit, focus)?,
            Self::Type(path, text) => edit.set_content(path, Some(Arc::clone(text))),
            _ => {
                let id = focus.clip.ok_or(EditError::NoClip)?;
                refuse_linked(edit, id)?;
                if let Some(selection) = self.apply_to_clip(edit, id, focus)? {
                    focus.selection = Arc::new(selection);
                }
                if !matches!(self, Self::SetLayer(..)) {
                    return Ok(());
                }
            }
        }
        focus.follow(edit.pack(), open);
        Ok(())
    }

    /// Returns what should be selected afterwards, if that changes.
    fn apply_to_clip(
        &self,
        edit: &mut Transaction<'_>,
        id: ClipId,
        focus: &Focus,
    ) -> Edited<Option<Selection>> {
        let selection = &*focus.selection;
        match self {
            Self::Pose(change) if let Some(group) = focus.layer => {
                edit.key_layer(id, group, change.time, &change.whole(edit, id)?)?
            }
            Self::Key { time, values, .. } if let Some(group) = focus.layer => {
                edit.key_layer(id, group, *time, values)?
            }
            Self::Pose(change) => return change.apply(edit, id).map(Some),
            Self::Key { time, values, .. } => return edit.key_pose(id, *time, values).map(Some),
            Self::SetAxis { at, side, axis, value } => {
                let clip = edit.clip(id)?;
                let key = clip.track(at.track).get(at.time).cloned();
                let key = key.map_or_else(|| sampled_key(clip, *at, edit.version()), Ok)?;
                let key = change_sides(key, *side, |vector| {
                    let mut axes = vector.axes().clone();
                    axes[*axis] = value.clone();
                    Ok(Vector::new(axes))
                })?;
                edit.put_key(id, at.track, key)?;
            }
            Self::JoinSides(at) => edit.change_keys(id, &[*at].into(), |_, key| {
                let post = key.post().clone();
                Ok(key.with_sides(post.clone(), post))
            })?,
            Self::DeleteKey(at) => {
                let mut one = Selection::default();
                one.keys.insert(*at);
                edit.delete(id, &one)?;
                let mut rest = selection.clone();
                rest.remove(&one);
                return Ok(Some(rest));
            }
            Self::DeleteSelection => {
                return edit.delete(id, selection).map(|()| Some(Selection::default()));
            }
            Self::SetMode(mode) => edit.set_mode(id, &selection.keys, *mode)?,
            Self::SetEase(ease) => edit.set_ease(id, &selection.keys, *ease)?,
            Self::SetHandles(kind) => edit.set_handles(id, &selection.keys, *kind)?,
            Self::MoveHandle { at, handle, offset } => {
                edit.move_handle(id, *at, *handle, *offset)?
            }
            Self::Retime { retime, .. } => return edit.retime(id, selection, *retime).map(Some),
            Self::Ripple { retime, tracks, sounds, .. } => {
                let moved = edit.ripple(id, selection, *retime, tracks)?;
                let rippled = |time| retime.rippled(selection, time);
                sounds.clone().without(selection).follow(edit, id, rippled)?;
                return Ok(Some(moved));
            }
            Self::DragCurves { retime, amounts, side } => {
                edit.change_keys(id, &selection.keys, |track, key| {
                    raise(key, track, amounts, *side)
                })?;
                return edit.retime(id, selection, *retime).map(Some);
            }
            Self::Paste { snippet, time, frames_per_second } => {
                return edit.paste(id, snippet, *time, *frames_per_second).map(Some);
            }
            Self::AddMarker { lane, time, text } => {
                return edit.add_marker(id, *lane, *time, text).map(Some);
            }
            Self::ReplaceMarker { lane, old, text } => {
                return edit.replace_marker(id, *lane, old, text).map(Some);
            }
            Self::SetEffects(tokens) => edit.set_effects(id, tokens)?,
            Self::SetLength(length) => edit.set_length(id, *length)?,
            Self::SetLoop(mode) => edit.set_loop(id, *mode)?,
            Self::SetSpeed(speed) => edit.set_speed(id, *speed)?,
            Self::SetLayer(index, layer) => {
                edit.set_layer(id, *index, layer.as_deref().cloned())?
            }

            // These are not about one clip.
            Self::Type(..) | Self::Tool(_) => {}
        }
        Ok(None)
    }
}

/// A new key with the value that the channel has there.
fn sampled_key(clip: &Clip, at: KeyRef, version: Version) -> Edited<Key> {
    let value = clip.sample_track(at.track, Moment::at(at.time), version)
        - clip.offset_by_layers(at.track, at.time, version);
    let key = clip.new_key(at.track, at.time);
    let value = key.value().moved_to(value, at.time.seconds()).ok_or(EditError::NotFinite)?;
    Ok(key.with_value(value))
}

fn change_sides(
    key: Key,
    side: KeySide,
    change: impl Fn(&Vector) -> Edited<Vector>,
) -> Edited<Key> {
    let pre = if side == KeySide::Post { key.pre().clone() } else { change(key.pre())? };
    let post = if side == KeySide::Pre { key.post().clone() } else { change(key.post())? };
    Ok(if (&pre, &post) == (key.pre(), key.post()) { key } else { key.with_sides(pre, post) })
}

fn raise(key: Key, track: TrackId, amounts: &[(Curve, f32)], side: KeySide) -> Edited<Key> {
    let own = amounts.iter().filter(|(curve, _)| curve.track == track);
    let offset: Vec3 = own.map(|(curve, amount)| Vec3::AXES[curve.axis] * *amount).sum();
    let (clock, side) = (key.time().seconds(), if key.is_split() { side } else { KeySide::Both });
    change_sides(key, side, |vector| {
        vector.moved_to(vector.evaluate(clock) + offset, clock).ok_or(EditError::NotFinite)
    })
}
