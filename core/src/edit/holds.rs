//! Who holds an item for a range of time: its own hand, both, the other hand, or nobody.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::{EditError, Edited, KeyRef, Selection, Transaction};
use crate::clip::{
    Clip, ClipId, Convention, Effect, Grasp, Key, Lane, Layer, Marker, Moment, Pivots, Placement,
    Spin,
};
use crate::look::Library;
use crate::playback::{Frame, Staging, Take};
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, Side, TrackId};
use crate::{Time, Version, token};

/// From its rest, a locked arm would lie across the screen with its cut end in sight.
const LOWERED_SHOULDER: Vec3 = Vec3::new(6.0, -6.0, 3.0);
/// A fist that is further from an item than this many blocks was not posed to hold it.
const WITHIN_GRASP: f32 = 0.5;
/// Where a fist takes an item, which is nearly where the other has it.
const TAKEN_AT: Vec3 = Vec3::new(0.0, 0.0, -2.5);
/// The real seconds in which a hand comes to an item, and leaves it.
const FADES: [f64; 2] = [0.1, 0.2];
const HANDOVER_FADES: [f64; 2] = [0.25, 0.25];
/// In blocks.
const TOSS_HEIGHT: f32 = 0.5;

/// Who has one hand's item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    ThisHand,
    /// The other fist stays on it too, and so does what that holds.
    Both,
    OtherHand,
    Nobody,
    /// This hand, with the other hand's item stuck on it while that hand is free.
    WithOtherItem,
}

/// A holder for a range, and the preview that it is fitted to.
#[derive(Clone, Debug)]
pub struct Holding {
    pub holder: Holder,
    /// The hand whose item it is.
    pub side: Side,
    pub range: [Time; 2],
    /// When the other fist is where it is to stay.
    pub contact: Time,
    pub staging: Arc<Staging>,
    pub library: Arc<Library>,
    /// The shape of the screen.
    pub aspect: f32,
}

impl Clip {
    /// What a layer says of an item, with the hand whose item it is.
    pub fn holder(&self, index: usize) -> Option<(Holder, Side)> {
        let first = self.layers().get(*self.parts_of(index).first()?)?;
        let side = first.bone.side()?;
        match first.effect {
            Effect::Toss { .. } => Some((Holder::Nobody, side)),
            Effect::GripLock(_) => Some((Holder::Both, side.opposite())),
            Effect::ItemLock(_) => Some((Holder::WithOtherItem, side.opposite())),
            Effect::Handover(_) | Effect::Taken { .. } => {
                Some((Holder::OtherHand, side.opposite()))
            }
            _ => None,
        }
    }

    /// The tokens that show an item in the hand that it was passed to, and in its own again.
    pub(super) fn passing_tokens(&self) -> Vec<Marker> {
        let mut tokens = Vec::new();
        for side in Side::BOTH {
            let [taker, giver] = [side, side.opposite()].map(|it| it.pick("right", "left"));
            for layer in self.active_layers(side.grip()) {
                let (Effect::Taken { .. }, Some(item)) = (&layer.effect, &layer.item) else {
                    continue;
                };
                let [start, end] = layer.range_in(self).map(|it| Time::new(it).unwrap_or_default());
                let all = [
                    (start, format!("hide_{giver}_switch_item_*")),
                    (start, format!("{taker}_switch_item_{item}")),
                    (end, format!("hide_{taker}_switch_item_*")),
                    (end, format!("show_{giver}_switch_item")),
                ];
                let due = all.into_iter().filter(|(time, _)| start < end && *time < self.length());
                tokens.extend(due.map(|(time, text)| Marker { time, text }));
            }
        }
        tokens
    }
}

/// Low while a lock holds, and at rest before and after it. Other layers have none.
fn shoulder_keys(clip: &Clip, layer: &Layer, version: Version) -> Vec<(KeyRef, Vec3)> {
    let track = layer.bone.track(Channel::Position);
    let low =
        LOWERED_SHOULDER.with_x(LOWERED_SHOULDER.x * layer.bone.side().map_or(1.0, Side::sign));
    let low = Rig::of(version).convert(track, low, Convention::V2, clip.convention_at(Time::ZERO));
    let on_clip = |seconds: f32| {
        Time::rounded(seconds.into()).unwrap_or_default().min(clip.length()).max(Time::ZERO)
    };
    let of_lock = |lock: Layer| {
        let [start, end] = lock.range_in(clip).map(on_clip);
        let [before, after] = lock.reach_in(clip).map(on_clip);
        [
            (before, Vec3::ZERO, before < start),
            (start, low, true),
            (end, low, start < end && end < after),
            (after, Vec3::ZERO, end < after),
        ]
    };
    let wanted =
        layer.locks(clip).into_iter().flat_map(of_lock).filter(|(.., is_wanted)| *is_wanted);
    let mut keys = Vec::from_iter(wanted.map(|(time, value, _)| (KeyRef { track, time }, value)));
    keys.dedup();
    keys
}

/// The place among the layers, the hold and the side of a lock that has a channel in full.
fn lock_on(clip: &Clip, at: KeyRef) -> Option<(usize, Grasp, Side)> {
    clip.layers().iter().enumerate().find_map(|(index, layer)| {
        let is_full = |lock: &Layer| lock.weight(clip, at.time.seconds()) == 1.0;
        let holds = layer.drives(at.track)
            && clip.is_active(layer)
            && layer.locks(clip).iter().any(is_full);
        Some((index, layer.grasp().filter(|_| holds)?, layer.bone.side()?))
    })
}

impl Holding {
    /// The effect on each bone.
    fn parts(&self, clip: &Clip) -> Edited<Vec<(Bone, Effect)>> {
        let (side, other, take) = (self.side, self.side.opposite(), Take::new(clip, &self.staging));
        let frame = take.frame_with_all_keys(Moment::at(self.contact));
        let pivots = |frame: &Frame| Pivots {
            own: frame.limb(other).item_pivot(),
            other: frame.limb(side).item_pivot(),
        };
        let found = frame.limb(side).grasp(false);
        let is_near = clip.has_keys(other.arm()) && self.is_within_grasp(&frame);

        let item_lock = frame.hand(other).item.as_ref().map(|_| Effect::ItemLock(pivots(&frame)));
        let item_lock = item_lock.map(|effect| (other.grip(), effect));
        Ok(match self.holder {
            Holder::ThisHand => Vec::new(),
            Holder::Both => {
                let grasp = if is_near { found } else { found.on_the_handle() };
                [(other.arm(), Effect::GripLock(grasp))].into_iter().chain(item_lock).collect()
            }
            Holder::WithOtherItem => vec![item_lock.ok_or(EditError::EmptyHand)?],
            Holder::OtherHand => {
                let passed = frame.with_item_in_both(&self.staging, side);
                let fit = self.fit(&passed).ok_or(EditError::EmptyHand)?;

                vec![
                    (
                        other.arm(),
                        Effect::Handover(if is_near {
                            found
                        } else {
                            Grasp { hold: TAKEN_AT, ..found }
                        }),
                    ),
                    (other.grip(), Effect::Taken { pivots: pivots(&passed), fit }),
                ]
            }
            Holder::Nobody => {
                let release = take.frame_with_all_keys(Moment::at(self.range[0]));
                let choices =
                    self.library.spin_choices(&release, side).ok_or(EditError::EmptyHand)?;
                let spin =
                    Spin { axis: choices.in_flight().axes[0], point: choices.pivots[1], turns: 1 };
                let item_pivot = release.limb(side).item_pivot();
                vec![(side.grip(), Effect::Toss { height: TOSS_HEIGHT, spin, item_pivot })]
            }
        })
    }

    /// Whether the other fist is at the item, or at the hand if that is empty.
    fn is_within_grasp(&self, frame: &Frame) -> bool {
        let (limb, fist) = (frame.limb(self.side), frame.limb(self.side.opposite()).fist());
        let look = self.library.held(frame, self.side);
        let mut points =
            look.samples().map(|it| limb.item().transform_point3(it)).chain([limb.fist()]);
        points.any(|point| point.distance(fist) < WITHIN_GRASP)
    }

    /// Each hand has an item in a way of its own. This is where the other grip has to be on this one,
    /// for both to draw it in one place.
    fn fit(&self, frame: &Frame) -> Option<Placement> {
        let drawn = |side| -> Option<Mat4> {
            Some(
                frame.limb(side).item_in_grip()
                    * self.library.held(frame, side).parts.first()?.matrix,
            )
        };
        let fit = drawn(self.side)? * drawn(self.side.opposite())?.inverse();
        let (_, turn, point) = Some(fit).filter(Mat4::is_finite)?.to_scale_rotation_translation();
        Some(Placement { turn: turn.normalize(), point })
    }

    /// The same hold with nothing turning at the contact, unless that would bring the shoulder into view.
    fn rigid(&self, clip: &Clip, grasp: Grasp) -> Option<Grasp> {
        let (other, version) = (self.side.opposite(), self.staging.version());
        let (rig, [rotation, position, ..]) = (Rig::of(version), other.hand_tracks());
        let held = |time: Time, grasp| {
            let mut pose = clip.sample(Moment::at(time), version);
            other.arm().tracks().for_each(|id| pose[id] = clip.sample_source(id, time, version));
            [pose[rotation], pose[position]] = rig.reach(other, &pose, grasp, 1.0);
            pose
        };
        let rigid =
            Grasp { is_rigid: true, ..rig.grasp_again(grasp, other, &held(self.contact, grasp)) };
        let [start, end] = self.range.map(Time::seconds);
        let mut times = (0..=48_u8)
            .filter_map(|step| Time::new(start + (end - start) * f32::from(step) / 48.0));
        // Of a swing that is not posed yet, this cannot be told.
        let is_hidden = clip.has_keys(self.side.arm())
            && times.all(|time| !rig.limb(other, &held(time, rigid)).shows_shoulder(self.aspect));
        is_hidden.then_some(rigid)
    }
}

impl Transaction<'_> {
    /// Says who holds an item, in place of the hold that a layer is a part of.
    pub fn set_holder(&mut self, id: ClipId, holding: &Holding, replaced: Option<usize>) -> Edited {
        if let Some(index) = replaced {
            self.set_layer(id, index, None)?;
            self.bake_stale_bones()?;
        }
        if holding.holder == Holder::WithOtherItem {
            self.show_other_item(id, holding)?;
        }
        let clip = self.shapable(id)?.clone();
        let (take, parts) = (Take::new(&clip, &holding.staging), holding.parts(&clip)?);
        let frame = take.frame_with_all_keys(Moment::at(holding.contact));
        let fades = if holding.holder == Holder::OtherHand { HANDOVER_FADES } else { FADES };
        let group = clip.free_group().filter(|_| parts.len() > 1);
        for (bone, effect) in parts {
            let mut layer = Layer::new(bone, effect);
            let item = layer.side_of_item().and_then(|side| frame.hand(side).item.as_ref());
            (layer.group, layer.item) = (group, item.map(|it| it.id().to_owned()));
            layer.range = Some(holding.range.map(Time::seconds));
            layer.fade = fades.map(|it| (it * take.timing().rate_at(holding.contact)) as f32);
            let index = self.add_layer(id, layer.clone())?;
            if let Effect::GripLock(grasp) = layer.effect
                && let Some(rigid) = holding.rigid(self.clip(id)?, grasp)
            {
                self.set_layer(
                    id,
                    index,
                    Some(Layer { effect: Effect::GripLock(rigid), ..layer }),
                )?;
            }
        }
        Ok(())
    }

    /// In most two-armed clips the game empties the hand that does not act.
    fn show_other_item(&mut self, id: ClipId, holding: &Holding) -> Edited {
        let other = holding.side.opposite();
        self.use_both_arms(id, holding.range[0].seconds())?;
        let frame = Take::new(self.clip(id)?, &holding.staging).frame(Moment::at(holding.contact));
        if frame.hand(other).item.is_none() {
            let token = format!("show_{}_switch_item", other.pick("right", "left"));
            self.add_marker(id, Lane::Events, Time::ZERO, &token)?;
        }
        Ok(())
    }

    fn use_both_arms(&mut self, id: ClipId, seconds: f32) -> Edited {
        if self.clip(id)?.active_from(token::DUAL_HANDED) > seconds {
            self.add_marker(id, Lane::Events, Time::ZERO, token::DUAL_HANDED)?;
        }
        Ok(())
    }

    /// Gives a layer that follows the other hand what it needs to be seen.
    pub(super) fn prepare_to_follow(&mut self, id: ClipId, layer: &Layer) -> Edited {
        let clip = self.clip(id)?;
        if clip.following_side().is_some_and(|side| Some(side) != layer.bone.side()) {
            return Err(EditError::BothArmsLocked);
        }
        self.use_both_arms(id, layer.reach_in(clip)[0])?;
        if self.clip(id)?.has_keys(layer.bone) { Ok(()) } else { self.lower_shoulder(id, layer) }
    }

    fn lower_shoulder(&mut self, id: ClipId, lock: &Layer) -> Edited {
        let keys = shoulder_keys(self.clip(id)?, lock, self.version());
        keys.into_iter().try_for_each(|(at, value)| self.key_source(id, at, value))
    }

    /// The keys that a lock has set go along with it, until they are edited.
    pub(super) fn move_shoulder(&mut self, id: ClipId, old: &Layer, new: Option<&Layer>) -> Edited {
        let clip = self.clip(id)?;
        let own = shoulder_keys(clip, old, self.version());
        let keys = old.bone.tracks().flat_map(|track| {
            let entry =
                move |key: &Key| (KeyRef { track, time: key.time() }, key.value().evaluate(0.0));
            clip.track(track).keys().map(entry)
        });
        if keys.eq(own.iter().copied())
            && new.is_none_or(|new| shoulder_keys(clip, new, self.version()) != own)
        {
            let keys = own.into_iter().map(|(at, _)| at).collect();
            self.delete(id, &Selection { keys, ..Selection::default() })?;
            new.into_iter().try_for_each(|new| self.lower_shoulder(id, new))?;
        }
        Ok(())
    }

    /// Brings the tokens of passes up to date. `old` are those that were due before.
    pub(super) fn follow_passes(&mut self, id: ClipId, old: &[Marker]) -> Edited {
        let clip = self.clip(id)?;
        let (new, mut events) = (clip.passing_tokens(), clip.markers(Lane::Events).to_vec());
        // A range has fewer decimals than a token's time.
        let is_in = |list: &[Marker], it: &Marker| {
            let is_near = |other: &Marker| (other.time.seconds() - it.time.seconds()).abs() < 2e-4;
            list.iter().any(|other| other.text == it.text && is_near(other))
        };
        events.retain(|event| !is_in(old, event) || is_in(&new, event));
        for token in new {
            if !is_in(old, &token) && !is_in(&events, &token) {
                events.push(token);
            }
        }
        self.set_markers(id, Lane::Events, events)
    }

    /// Posing an arm where it is locked moves its hold on the item. Returns whether it is locked.
    pub(super) fn move_grasp(&mut self, id: ClipId, at: KeyRef, value: Vec3) -> Edited<bool> {
        let clip = self.clip(id)?;
        let is_loose = at.track.bone.is_grip()
            && at.track.channel != Channel::Scale
            && at.track.bone.side().is_some_and(|side| clip.is_item_loose(side, at.time));
        let now = || clip.sample_track(at.track, Moment::at(at.time), self.version());
        if (!is_loose && lock_on(clip, at).is_none()) || now().abs_diff_eq(value, 1e-3) {
            return Ok(false);
        }
        if is_loose {
            return Err(EditError::NotInHand);
        }
        self.move_lock(id, at.time, &[(at.track, value)])?;
        // The other channel may be posed next, from the result of this one.
        self.bake_stale_bones()?;
        Ok(true)
    }

    /// Moves an arm's hold to where some values put its fist. Returns whether it is locked there.
    pub(super) fn move_lock(
        &mut self,
        id: ClipId,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited<bool> {
        let clip = self.clip(id)?;
        let lock = values.first().and_then(|&(track, _)| lock_on(clip, KeyRef { track, time }));
        let Some((index, old, side)) = lock else { return Ok(false) };
        let mut pose = clip.sample(Moment::at(time), self.version());
        values.iter().for_each(|&(track, value)| pose[track] = value);
        let mut layer = clip.layers()[index].clone();
        if let Effect::GripLock(grasp) | Effect::Handover(grasp) = &mut layer.effect {
            *grasp = Rig::of(self.version()).grasp_again(old, side, &pose);
        }
        self.set_layer(id, index, Some(layer))?;
        Ok(true)
    }

    /// The values that change a pose, without those that a hold has taken or that would show nothing.
    pub(super) fn without_holds(
        &mut self,
        id: ClipId,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited<Vec<(TrackId, Vec3)>> {
        let mut free = Vec::new();
        for &(track, value) in values {
            let now = self.clip(id)?.sample_track(track, Moment::at(time), self.version());
            if now != value && !self.move_grasp(id, KeyRef { track, time }, value)? {
                free.push((track, value));
            }
        }
        Ok(free)
    }
}
