//! Every change that the window can make to a pack, and what it comes to in the core.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use haymaker_core::clip::{
    Axis, Clip, ClipId, Ease, HandleKind, Key, Lane, LoopMode, Marker, Mode, Moment, Vector,
};
use haymaker_core::edit::{EditError, KeyRef, Retime, Selection, Snippet, Transaction};
use haymaker_core::pack::{Binding, Target};
use haymaker_core::skeleton::{Bone, Side, TrackId};
use haymaker_core::{Time, Version};

use super::Focus;
use super::pack_edit::PackEdit;
use super::tool_edit::ToolEdit;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    /// Keyed if auto-key is on, and otherwise only shown.
    Pose {
        label: &'static str,
        time: Time,
        values: Vec<(TrackId, Vec3)>,
    },
    /// Keyed in any case.
    Key {
        label: &'static str,
        time: Time,
        values: Vec<(TrackId, Vec3)>,
    },
    /// Keys one value, and first pins the channel at other times so that it stays as it is there.
    MoveOnPath {
        at: KeyRef,
        value: Vec3,
        pins: Vec<Time>,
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
    MakePlain(Vec<TrackId>),
    /// Puts the result of a job in place.
    Rework {
        label: &'static str,
        clips: Arc<[Reworked]>,
    },
    Retime {
        label: &'static str,
        retime: Retime,
    },
    /// Moves the selected keys in time, and by an amount on each of some curves.
    DragCurves {
        retime: Retime,
        amounts: Vec<(Curve, f32)>,
        side: KeySide,
    },
    InsertTime {
        at: Time,
        shift: Retime,
        tracks: Vec<TrackId>,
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
    ImportSound {
        clip: ClipId,
        time: Time,
        name: String,
        ogg: Arc<[u8]>,
    },
    SetEffects(Vec<String>),
    SetLength(Time),
    SetLoop(LoopMode),
    SetSpeed(Option<f32>),
    NewClip {
        name: String,
        length: Time,
    },
    DuplicateClip(ClipId),
    RenameClip(ClipId, String),
    DeleteClip(ClipId),
    /// Takes the open clip out of one place in a rule, puts it into another, or both.
    Rebind {
        old: Option<Box<Binding>>,
        new: Option<RuleSlot>,
    },
    Pack(PackEdit),
    Tool(ToolEdit),
}

/// A clip as a job has made it.
#[derive(Debug, PartialEq)]
pub(crate) struct Reworked {
    pub(crate) id: ClipId,

    pub(crate) new: Clip,
    /// A speed to fix it at.
    pub(crate) speed: Option<f32>,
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

/// A place in a rule for a clip.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleSlot {
    pub(crate) target: Target,
    pub(crate) action: String,
    pub(crate) field: Option<String>,
}

type Edited<T = ()> = Result<T, EditError>;

impl Edit {
    /// The name of its undo step.
    pub(crate) fn label(&self) -> &'static str {
        match self {
            Self::Pose { label, .. }
            | Self::Key { label, .. }
            | Self::Retime { label, .. }
            | Self::Rework { label, .. } => label,
            Self::MoveOnPath { .. } => "Move key on path",
            Self::SetAxis { .. } => "Change value",
            Self::JoinSides(_) => "Remove jump",
            Self::DeleteKey(_) => "Delete key",
            Self::DeleteSelection => "Delete",
            Self::SetMode(_) => "Change mode",
            Self::SetEase(_) => "Change ease",
            Self::SetHandles(_) => "Change handles",
            Self::MoveHandle { .. } => "Move handle",
            Self::MakePlain(_) => "Make keys plain",
            Self::DragCurves { .. } => "Move keys on curves",
            Self::InsertTime { .. } => "Insert or remove time",
            Self::Paste { .. } => "Paste keys",
            Self::AddMarker { lane: Lane::Events, .. } => "Insert event",
            Self::AddMarker { lane: Lane::Sounds, .. } | Self::ImportSound { .. } => "Insert sound",
            Self::ReplaceMarker { lane: Lane::Events, .. } => "Change event",
            Self::ReplaceMarker { lane: Lane::Sounds, .. } => "Change sound",
            Self::SetEffects(_) => "Change effects",
            Self::SetLength(_) => "Change length",
            Self::SetLoop(_) => "Change loop",
            Self::SetSpeed(_) => "Change speed",
            Self::NewClip { .. } => "New clip",
            Self::DuplicateClip(_) => "Duplicate clip",
            Self::RenameClip(..) => "Rename clip",
            Self::DeleteClip(_) => "Delete clip",
            Self::Rebind { .. } => "Change when the clip plays",
            Self::Pack(edit) => edit.label(),
            Self::Tool(edit) => edit.label(),
        }
    }

    /// The bones that it changes, apart from those of the selection.
    pub(super) fn bones(&self) -> Vec<Bone> {
        match self {
            Self::Pose { values, .. } | Self::Key { values, .. } => {
                values.iter().map(|(track, _)| track.bone).collect()
            }
            Self::MoveOnPath { at, .. }
            | Self::SetAxis { at, .. }
            | Self::JoinSides(at)
            | Self::DeleteKey(at) => {
                vec![at.track.bone]
            }
            Self::Paste { snippet, .. } => snippet.bones().collect(),
            Self::Tool(ToolEdit::TurnAbout { bone, .. }) => vec![*bone],
            _ => Vec::new(),
        }
    }

    fn changes_open_clip(&self) -> bool {
        use Edit::{DeleteClip, DuplicateClip, NewClip, Pack, Rebind, RenameClip, Rework};
        match self {
            Self::Tool(edit) => edit.changes_open_clip(),
            _ => !matches!(
                self,
                NewClip { .. }
                    | DuplicateClip(_)
                    | RenameClip(..)
                    | DeleteClip(_)
                    | Rebind { .. }
                    | Rework { .. }
                    | Pack(_)
            ),
        }
    }

    /// Makes the edit, and moves the focus to its result.
    pub(super) fn apply(&self, edit: &mut Transaction<'_>, focus: &mut Focus) -> Edited {
        let original = focus.clip.and_then(|id| edit.pack().clip(id)?.original());
        if let Some(original) = original.filter(|_| self.changes_open_clip()) {
            return Err(EditError::Linked(original.to_owned()));
        }
        match self {
            Self::Tool(change) => {
                change.apply(edit, focus)?;
                if let Some(clip) = focus.clip.and_then(|id| edit.pack().clip(id)) {
                    Arc::make_mut(&mut focus.selection).retain_existing(clip);
                }
            }
            Self::NewClip { name, length } => {
                focus.open(Some(edit.new_clip(name, *length, focus.clip)?))
            }
            Self::DuplicateClip(id) => {
                let original = edit.pack().entry(*id).ok_or(EditError::NoClip)?.1;
                let name = edit.pack().unused_clip_name(original.name());
                focus.open(Some(edit.duplicate_clip(*id, &name)?));
            }
            Self::Pack(change) => change.apply(edit, focus)?,
            Self::RenameClip(id, name) => edit.rename_clip(*id, name)?,
            Self::Rework { clips, .. } => {
                for Reworked { id, new, speed, .. } in clips.iter() {
                    edit.set_motion(*id, new)?;
                    if speed.is_some() {
                        edit.set_speed(*id, *speed)?;
                    }
                    if focus.clip == Some(*id) {
                        Arc::make_mut(&mut focus.selection).retain_existing(edit.clip(*id)?);
                    }
                }
            }
            Self::DeleteClip(id) => {
                let ids: Vec<_> = edit.pack().entries().map(|(_, entry)| entry.id()).collect();
                edit.delete_clip(*id)?;
                if focus.clip == Some(*id) {
                    let next = ids.iter().skip_while(|other| *other != id).nth(1);
                    focus.open(next.or(ids.iter().rfind(|other| *other != id)).copied());
                }
            }
            Self::ImportSound { clip, time, name, ogg } => {
                let name = edit.add_sound(name, Arc::clone(ogg))?;
                let cue = edit.add_marker(*clip, Lane::Sounds, *time, &name)?;
                (focus.clip, focus.selection) = (Some(*clip), Arc::new(cue));
            }
            _ => {
                let clip = focus.clip.ok_or(EditError::NoClip)?;
                if let Some(selection) = self.apply_to_clip(edit, clip, &focus.selection)? {
                    focus.selection = Arc::new(selection);
                }
            }
        }
        Ok(())
    }

    /// Returns what should be selected afterwards, if that changes.
    fn apply_to_clip(
        &self,
        edit: &mut Transaction<'_>,
        id: ClipId,
        selection: &Selection,
    ) -> Edited<Option<Selection>> {
        match self {
            Self::Pose { time, values, .. } | Self::Key { time, values, .. } => {
                return key_values(edit, id, *time, values).map(Some);
            }
            Self::MoveOnPath { at, value, pins } => {
                let clip = edit.clip(id)?;
                let missing = pins.iter().filter(|&&time| clip.track(at.track).get(time).is_none());
                let keys =
                    missing.map(|&time| sampled_key(clip, KeyRef { time, ..*at }, edit.version()));
                for key in keys.collect::<Edited<Vec<_>>>()? {
                    edit.put_key(id, at.track, key)?;
                }
                return key_values(edit, id, at.time, &[(at.track, *value)]).map(Some);
            }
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
            Self::MakePlain(tracks) => edit.make_plain(id, tracks)?,
            Self::Retime { retime, .. } => return edit.retime(id, selection, *retime).map(Some),
            Self::DragCurves { retime, amounts, side } => {
                edit.change_keys(id, &selection.keys, |track, key| {
                    raise(key, track, amounts, *side)
                })?;
                return edit.retime(id, selection, *retime).map(Some);
            }
            Self::InsertTime { at, shift, tracks } => {
                return edit
                    .insert_time(id, tracks, *at, *shift)
                    .map(|()| Some(Selection::default()));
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
            Self::Rebind { old, new } => rebind(edit, id, old.as_deref(), new.as_ref())?,
            // These are not about one clip.
            _ => {}
        }
        Ok(None)
    }
}

fn key_values(
    edit: &mut Transaction<'_>,
    id: ClipId,
    time: Time,
    values: &[(TrackId, Vec3)],
) -> Edited<Selection> {
    let mut keyed = Selection::default();
    for &(track, value) in values {
        // A lone key holds from the start, and posing at one time should not change the others.
        let (rest, clip) = (edit.clip(id)?.rest(track), edit.clip(id)?);
        if !clip.has_track(track) {
            continue;
        }
        let is_at_rest = |key: &Key| key.time() == time && key.value().evaluate(0.0) == rest;
        let is_first = clip.track(track).keys().all(is_at_rest);
        let own = value - edit.clip(id)?.offset_by_layers(track, time, edit.version());
        if is_first && time > Time::ZERO && !own.abs_diff_eq(rest, 1e-5) {
            edit.key_source(id, KeyRef { track, time: Time::ZERO }, rest)?;
        }
        edit.key_value(id, KeyRef { track, time }, value)?;
        keyed.keys.extend(edit.clip(id)?.track(track).get(time).map(|_| KeyRef { track, time }));
    }
    Ok(keyed)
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

fn rebind(
    edit: &mut Transaction<'_>,
    id: ClipId,
    old: Option<&Binding>,
    new: Option<&RuleSlot>,
) -> Edited {
    let name = edit.clip(id)?.name().to_owned();
    // Without its `_right` or `_left`, the name also finds the other hand's copy.
    let stem = Side::split_name(&name).map(|(stem, _)| stem);
    let reference =
        stem.filter(|stem| edit.pack().copies(stem).iter().any(|(_, copy)| copy.id() == id));
    if let Some(old) = old {
        edit.unbind(old);
    }
    new.map_or(Ok(()), |slot| {
        edit.bind(&slot.target, &slot.action, slot.field.as_deref(), reference.unwrap_or(&name))
    })
}
