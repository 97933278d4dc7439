//! Changes to what is open and selected, and going through the history.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipId};
use haymaker_core::edit::Selection;
use haymaker_core::playback::Cast;
use haymaker_core::skeleton::Bone;

use super::bones::BoneFlag;
use super::edit::Curve;
use super::playhead::Playhead;
use super::reshaping::FalloffSetting;
use super::{Pivot, RuleCell, Session, TextSpot, unkeyed_pose_dropped};
use crate::window::base::Notice;

/// A change to what is looked at or selected, which is no part of the document.
pub(crate) enum Navigation {
    OpenClip(ClipId),
    OpenNamed(String),
    SetPivot(Pivot),
    SetFalloff(FalloffSetting),
    /// Goes to a time in a later cycle of a loop.
    Join((Time, u32)),
    SelectBone(Bone),
    /// Makes posing key the pose layer of this group, or the clip itself.
    SelectLayer(Option<u16>),
    Select(Selection),
    /// A box selection under way, which Esc takes back.
    PreviewSelection(Selection),
    PickCurves(BTreeSet<Curve>),
    Seek(Time),
    SetRange(Option<RangeInclusive<Time>>),
    Toggle(Bone, BoneFlag),
    Cast(Cast),
    PickRule(RuleCell),
    OpenText(TextSpot),
    /// Undoes or redoes until this many steps are in effect.
    GoToStep(usize),
}

impl Session {
    pub(crate) fn navigate(&mut self, navigation: Navigation) -> Option<Notice> {
        let had_unkeyed = !self.unkeyed.is_empty();
        let shown = self.focus.clip;
        match navigation {
            Navigation::OpenClip(id) if shown != Some(id) => {
                self.finish_gesture();
                self.focus.open(Some(id));
                self.settle(shown);
            }
            Navigation::OpenClip(_) => {}
            Navigation::OpenNamed(name) => {
                return self.navigate(Navigation::OpenClip(self.pack().find(&name)?.1.id()));
            }
            Navigation::Join((time, cycle)) => self.playhead.join(time, cycle),
            Navigation::SetPivot(pivot) => self.pivot = pivot,
            Navigation::SetFalloff(falloff) => self.falloff = falloff,
            // The arms are in the picture of an item clip, but not among its bones.
            Navigation::SelectBone(bone)
                if self.clip().is_some_and(|clip| clip.bones().all(|it| it != bone)) => {}
            Navigation::SelectBone(bone) => self.focus.bone = bone,
            Navigation::SelectLayer(group) => self.focus.layer = group,
            Navigation::Select(selection) => {
                self.select(selection);
                self.follow_selection();
            }
            Navigation::PreviewSelection(selection) => {
                self.gesture();
                self.select(selection);
                self.follow_selection();
            }
            Navigation::PickCurves(curves) => self.picked_curves = curves,
            Navigation::Seek(time) => {
                self.unkeyed.retain(|_, _| time == self.playhead.time());
                self.playhead.seek(time);
            }
            Navigation::SetRange(range) => {
                self.playhead.range = range.filter(|range| range.start() < range.end())
            }
            Navigation::Toggle(bone, flag) => {
                self.flags.toggle(bone, flag);
                self.select(self.selection().clone());
            }
            Navigation::Cast(cast) => {
                // The tools go along to the hand that acts now.
                if cast.acting != self.cast().acting
                    && self.bone().side() == Some(self.cast().acting)
                {
                    self.focus.bone = self.bone().opposite();
                }
                self.stage.chosen.extend(self.focus.clip.map(|id| (id, cast)));
            }
            Navigation::PickRule(cell) => self.rule_cell = Some(cell),
            Navigation::OpenText(spot) => self.text_spot = Some(Arc::new(spot)),
            Navigation::GoToStep(position) => self.go_to_step(position),
        }
        (had_unkeyed && self.unkeyed.is_empty()).then(unkeyed_pose_dropped)
    }

    fn select(&mut self, mut selection: Selection) {
        if !self.flags.is_empty() {
            selection.keys.retain(|key| self.flags.is_editable(key.track.bone));
        }
        self.focus.selection = Arc::new(selection);
    }

    /// The selected bone is one that has selected keys, if any has.
    fn follow_selection(&mut self) {
        let selection = self.selection();
        let has_keys =
            |track| selection.times_in(track, Time::EARLIEST..=Time::LATEST).next().is_some();
        if let Some(first) = selection.keys.first().filter(|_| !self.bone().tracks().any(has_keys))
        {
            self.focus.bone = first.track.bone;
        }
    }

    fn go_to_step(&mut self, position: usize) {
        self.cancel_gesture();
        let (shown, position) = (self.focus.clip, position.min(self.step_foci.len()));
        let focus = match position.cmp(&self.document.position()) {
            std::cmp::Ordering::Less => &self.step_foci[position][0],
            std::cmp::Ordering::Greater => &self.step_foci[position - 1][1],
            std::cmp::Ordering::Equal => return,
        };
        self.focus = focus.clone();
        self.document.go_to(position);
        if !self.flags.is_empty() {
            self.select(self.selection().clone());
        }
        self.settle(shown);
    }

    /// Brings what follows from the document up to date. `shown` is the clip that was open before.
    pub(super) fn settle(&mut self, shown: Option<ClipId>) {
        let pack = self.document.pack();
        let clip = self.focus.clip.and_then(|id| pack.clip(id));
        let of_arms = clip.filter(|it| it.format().is_first_person);
        let bindings = of_arms.map(|clip| pack.bindings(clip.name())).unwrap_or_default();
        if self.focus.clip != shown {
            let (was_playing, time) = (self.playhead.is_playing(), self.playhead.time());
            let likely =
                clip.map_or(self.stage.first_side, |clip| self.packs.stack.cast_for(clip).acting);
            let chosen = self.focus.clip.and_then(|id| self.stage.chosen.get(&id));
            let acting = chosen.map_or(likely, |cast| cast.acting);
            (self.playhead, self.stage.first_side) = (Playhead::default(), likely);
            // Idle, walk and sprint share one clock, so the game goes from one to the other at the same time.
            if [&self.bindings, &bindings].iter().all(|it| it.iter().any(|it| it.is_movement)) {
                self.playhead.seek(time.min(clip.map_or(time, Clip::end)));
            }
            self.unkeyed.clear();
            (self.pivot, self.falloff.is_on) = (Pivot::Own, None);
            if self.focus.selection.is_empty() {
                let bones = [acting.arm(), acting.grip()]
                    .into_iter()
                    .chain(clip.into_iter().flat_map(Clip::bones));
                let mut keyed = bones.filter(|&bone| clip.is_some_and(|clip| clip.has_keys(bone)));
                self.focus.bone = keyed
                    .next()
                    .or(clip
                        .and_then(|it| it.bones().next().filter(|_| !it.format().is_first_person)))
                    .unwrap_or(acting.arm());
            }
            if let Some(clip) = clip.filter(|_| was_playing) {
                self.playhead.play(clip);
            }
        }
        self.bindings = bindings;
        self.refresh_emote_preview();
    }
}
