//! An open pack, and the user's place in it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use haymaker_core::clip::{Bone, Channel, Clip, ClipEntry, ClipId, Pose, Side, TrackId};
use haymaker_core::edit::{Document, EditError, KeyRef, Selection, StateId};
use haymaker_core::emote::Performance;
use haymaker_core::molang::TICKS_PER_SECOND;
use haymaker_core::pack::{Binding, Blob, Disk, Pack, PackPath, Rule, Target};
use haymaker_core::playback::{ActionType, Happening};
use haymaker_core::{Time, Version};

use super::bones::BoneFlags;
use super::playhead::Playhead;
use super::showing::Showing;
use super::sounds::SoundBank;
use super::stage::Stage;
use super::{
    Audit, Curve, Edit, Layers, Neighbours, Notice, PackEdit, PackNotes, Preferences, Rehearsing,
    ToolEdit, remarks,
};
use crate::window::command::Navigation;

pub(crate) struct Studio {
    document: Document,
    pub(crate) disk: Disk,
    /// The point of the history that the files are at, if there is one.
    pub(crate) saved: Option<StateId>,
    pub(crate) notes: PackNotes,
    neighbours: Neighbours,
    focus: Focus,
    /// The focus before and after each undo step, so that undo shows what it undid.
    step_foci: Vec<[Focus; 2]>,
    gesture: Option<Gesture>,
    /// The file that was last typed in, and the state that this led to.
    typed: Option<(PackPath, StateId)>,
    pub(crate) rule_cell: Option<RuleCell>,
    /// Where the Text panel was last sent. Each visit is a new `Arc`, even to the same place.
    pub(crate) text_spot: Option<Arc<TextSpot>>,
    pub(crate) playhead: Playhead,
    pub(crate) flags: BoneFlags,
    pub(crate) pivot: Pivot,
    showing: Showing,
    /// Values that were posed with auto-key off, and are not in the clip.
    pub(crate) unkeyed: BTreeMap<TrackId, Vec3>,
    /// The curves on which the selected keys were picked.
    pub(crate) picked_curves: BTreeSet<Curve>,
    pub(crate) sounds: SoundBank,
    pub(super) stage: Stage,
    pub(crate) rehearsing: Option<Rehearsing>,
    // The rest follows from the document, and is worked out again when that changes.
    pub(crate) bindings: Vec<Binding>,
    pub(crate) layers: Arc<Layers>,
    /// It lags behind the document while the check runs.
    pub(crate) audit: Option<Arc<Audit>>,
}

/// What the rotate tool turns about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pivot {
    Own,
    /// The next click in a view says.
    Picking,
    /// A point in a bone's own axes.
    At(Bone, Vec3),
}

impl Pivot {
    pub(crate) fn of(self, track: TrackId) -> Option<Vec3> {
        match self {
            Self::At(bone, point) if track == bone.track(Channel::Rotation) => Some(point),
            _ => None,
        }
    }
}

/// One target and one family of actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleCell {
    pub(crate) target: Target,
    pub(crate) family: String,
}

/// Some bytes of a file.
pub(crate) struct TextSpot {
    pub(crate) file: PackPath,
    pub(crate) span: Range<usize>,
}

impl RuleCell {
    pub(crate) fn new(target: &Target, action: &str) -> Self {
        Self { target: target.clone(), family: ActionType::family_of(action) }
    }

    pub(crate) fn of(rule: &Rule) -> Self {
        Self::new(&rule.target, &rule.action)
    }
}

#[derive(Clone)]
pub(super) struct Focus {
    pub(super) clip: Option<ClipId>,
    /// The clip that was open when its file stopped parsing.
    pub(super) awaited: Option<String>,
    pub(super) bone: Bone,
    pub(super) selection: Arc<Selection>,
}

/// A drag under way, with what Esc goes back to.
struct Gesture {
    focus: Focus,
    unkeyed: BTreeMap<TrackId, Vec3>,
    edit: Option<Edit>,
    notice: Option<Notice>,
}

impl Focus {
    pub(super) fn open(&mut self, clip: Option<ClipId>) {
        (self.clip, self.awaited, self.selection) = (clip, None, Arc::default());
    }
}

impl Studio {
    pub(crate) fn new(pack: Pack, disk: Disk, clip: Option<ClipId>, version: Version) -> Self {
        let document = Document::new(pack);
        let layers = Layers::new(&document, &Neighbours::default(), version);
        let mut studio = Self {
            saved: Some(document.state()),
            stage: Stage::new(&layers),
            rehearsing: None,
            layers,
            notes: PackNotes::default(),
            neighbours: Neighbours::default(),
            typed: None,
            rule_cell: None,
            text_spot: None,
            document,
            disk,
            focus: Focus { clip, awaited: None, bone: Bone::RightArm, selection: Arc::default() },
            step_foci: Vec::new(),
            gesture: None,
            playhead: Playhead::default(),
            flags: BoneFlags::default(),
            pivot: Pivot::Own,
            showing: Showing::default(),
            unkeyed: BTreeMap::new(),
            picked_curves: BTreeSet::new(),
            sounds: SoundBank::default(),
            bindings: Vec::new(),
            audit: None,
        };
        studio.settle(None);
        studio
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn pack(&self) -> &Pack {
        self.document.pack()
    }

    pub(crate) fn entry(&self) -> Option<&ClipEntry> {
        Some(self.pack().entry(self.focus.clip?)?.1)
    }

    pub(crate) fn clip(&self) -> Option<&Clip> {
        let clip = self.entry()?.clip()?;
        Some(self.showing.stand_in(self.document.state(), self.playhead.cycle()).unwrap_or(clip))
    }

    /// The run of the open Sequence that is previewed.
    pub(crate) fn performance(&self) -> Option<&Performance> {
        self.showing.performance()
    }

    /// Works out what the open Emote file shows, if that has changed.
    pub(crate) fn refresh_showing(&mut self) {
        let clip = self.focus.clip.and_then(|id| self.document.pack().clip(id));
        self.showing.refresh(&self.document, self.focus.clip.zip(clip), self.playhead.cycle());
    }

    /// The open clip's channels, but for those that are locked or out of sight.
    pub(crate) fn editable_tracks(&self) -> Vec<TrackId> {
        self.clip()
            .into_iter()
            .flat_map(Clip::track_ids)
            .filter(|track| self.flags.is_editable(track.bone))
            .collect()
    }

    /// The clips that take turns with one in its rule, for the same hand and in order.
    pub(crate) fn combo<'a>(&'a self, clip: &'a Clip) -> Vec<(ClipId, &'a Clip)> {
        let names = self
            .bindings
            .first()
            .map(|it| it.rule.clips.iter().map(|(_, name)| name.as_str()).collect());
        let suffix = &clip.name()[Side::stem(clip.name()).len()..];
        let find = |name: &str| {
            self.pack().find(&format!("{name}{suffix}")).or_else(|| self.pack().find(name))
        };
        let entries = Vec::into_iter(names.unwrap_or_else(|| vec![clip.name()])).filter_map(find);
        entries.filter_map(|(_, entry)| Some((entry.id(), entry.clip()?))).collect()
    }

    pub(crate) fn awaited_clip(&self) -> Option<&str> {
        self.focus.awaited.as_deref()
    }

    pub(crate) fn bone(&self) -> Bone {
        self.focus.bone
    }

    pub(crate) fn selection(&self) -> &Selection {
        &self.focus.selection
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        Some(self.document.state()) != self.saved
    }

    pub(crate) fn neighbours(&self) -> &Neighbours {
        &self.neighbours
    }

    pub(crate) fn set_neighbours(&mut self, neighbours: Neighbours) {
        self.layers = Layers::new(&self.document, &neighbours, self.layers.stack.version());
        self.neighbours = neighbours;
    }

    /// Merges the stack again if the pack or the release of the mod has changed.
    pub(crate) fn refresh_layers(&mut self, version: Version) {
        let is_current =
            (self.layers.state, self.layers.stack.version()) == (self.document.state(), version);
        if !is_current && !self.is_in_gesture() {
            self.layers = Layers::new(&self.document, &self.neighbours, version);
        }
    }

    /// The check's result, if it is for the pack as it is now.
    pub(crate) fn current_audit(&self) -> Option<&Arc<Audit>> {
        self.audit.as_ref().filter(|audit| Arc::ptr_eq(&audit.layers, &self.layers))
    }

    pub(crate) fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// What the drag under way would have to tell the user if it ended now.
    pub(crate) fn gesture_notice(&self) -> Option<&Notice> {
        self.gesture.as_ref()?.notice.as_ref()
    }

    /// Every channel at the playhead, with what has been posed but not keyed.
    pub(crate) fn pose(&self, clip: &Clip, preferences: &Preferences) -> Pose {
        let mut pose = clip.sample(self.playhead.moment(clip), preferences.version());
        for (&track, &value) in &self.unkeyed {
            pose[track] = value;
        }
        pose
    }

    pub(crate) fn edit(&mut self, edit: Edit, preferences: &Preferences) -> Option<Notice> {
        self.commit_gesture();
        let typed_in = match &edit {
            Edit::Pack(PackEdit::Type(file, _)) => Some(file.clone()),
            _ => None,
        };
        let goes_on = |typed| Some(typed) == typed_in.clone().zip(Some(self.document.state()));
        let shown = self.focus.clip;
        if self.typed.take().is_some_and(goes_on) && self.has_unsaved_work() {
            // The new text takes the place of the last, so that a run of typing is one step.
            let last = self.document.position() - 1;
            self.focus = self.step_foci[last][0].clone();
            self.document.go_to(last);
        }
        let position = self.document.position();
        self.preview(edit, preferences);
        let notice = self.commit_gesture();
        if let Some(file) = typed_in {
            self.typed =
                (self.document.position() > position).then(|| (file, self.document.state()));
            self.settle(shown);
        }
        notice
    }

    /// Shows an edit in place of the last one of this gesture.
    pub(crate) fn preview(&mut self, edit: Edit, preferences: &Preferences) {
        let edit = match &edit {
            Edit::Pose { time, values, .. }
                if let [(track, angles)] = values[..]
                    && let Some(point) = self.pivot.of(track) =>
            {
                self.playhead.seek(*time);
                Edit::Tool(ToolEdit::TurnAbout { bone: track.bone, time: *time, angles, point })
            }
            _ => edit,
        };
        let mut gesture = self.take_gesture();
        if gesture.edit.as_ref() != Some(&edit) {
            (self.focus, self.unkeyed) = (gesture.focus.clone(), gesture.unkeyed.clone());
            self.document.cancel_preview();
            gesture.notice = self
                .try_edit(&edit, preferences)
                .unwrap_or_else(|cause| Some(Notice::refusal(cause)));
            gesture.edit = Some(edit);
        }
        self.gesture = Some(gesture);
    }

    fn take_gesture(&mut self) -> Gesture {
        let fresh = || Gesture {
            focus: self.focus.clone(),
            unkeyed: self.unkeyed.clone(),
            edit: None,
            notice: None,
        };
        self.gesture.take().unwrap_or_else(fresh)
    }

    fn try_edit(
        &mut self,
        edit: &Edit,
        preferences: &Preferences,
    ) -> Result<Option<Notice>, String> {
        if let Some(bone) = edit.bones().into_iter().find(|&bone| !self.flags.is_editable(bone)) {
            return Err(format!("the bone {} is locked or hidden", bone.name()));
        }
        if let Edit::Rework { clips, .. } = edit
            && clips.iter().any(|it| self.pack().clip(it.id) != Some(&it.old))
        {
            return Err(
                "the clip changed in the meantime, so the result was dropped; try again".to_owned()
            );
        }
        if let Edit::Pack(PackEdit::Files { state, .. }) = edit
            && *state != self.document.state()
        {
            return Err(EditError::Outdated.to_string());
        }
        if let Edit::Pose { time, .. }
        | Edit::Key { time, .. }
        | Edit::MoveOnPath { at: KeyRef { time, .. }, .. } = edit
        {
            self.playhead.seek(*time);
        }
        match edit {
            Edit::Pose { values, .. } if !preferences.auto_key => {
                self.unkeyed.extend(values.iter().filter(|(_, value)| value.is_finite()).copied());
                return Ok(None);
            }
            Edit::Pose { values, .. } | Edit::Key { values, .. } => {
                self.unkeyed.retain(|track, _| values.iter().all(|(keyed, _)| keyed != track));
            }
            Edit::SetAxis { at, .. } => drop(self.unkeyed.remove(&at.track)),
            _ => {}
        }
        let (mut focus, remark) = (self.focus.clone(), remarks::on_edit(edit, self));
        let notice = self.document.preview(edit.label(), |transaction| {
            edit.apply(transaction, &mut focus)
                .map(|()| remarks::on_side_effects(transaction.side_effects()))
        });
        let notice = notice.map_err(|error| error.to_string())?;
        self.focus = focus;
        Ok(notice.or(remark))
    }

    pub(crate) fn commit_gesture(&mut self) -> Option<Notice> {
        let gesture = self.gesture.take()?;
        let position = self.document.position();
        self.document.commit_preview();
        if self.document.position() > position {
            self.step_foci.truncate(position);
            self.step_foci.push([gesture.focus.clone(), self.focus.clone()]);
            self.settle(gesture.focus.clip);
        }
        gesture.notice
    }

    pub(crate) fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.document.cancel_preview();
            (self.focus, self.unkeyed) = (gesture.focus, gesture.unkeyed);
        }
    }

    pub(crate) fn navigate(&mut self, navigation: Navigation) -> Option<Notice> {
        let had_unkeyed = !self.unkeyed.is_empty();
        let shown = self.focus.clip;
        match navigation {
            Navigation::OpenClip(id) if shown != Some(id) => {
                self.commit_gesture();
                self.focus.open(Some(id));
                self.settle(shown);
            }
            Navigation::OpenClip(_) => {}
            Navigation::OpenNamed(name) => {
                return self.navigate(Navigation::OpenClip(self.pack().find(&name)?.1.id()));
            }
            Navigation::Join((time, cycle)) => self.playhead.join(time, cycle),
            Navigation::SetPivot(pivot) => self.pivot = pivot,
            Navigation::SelectBone(bone) => self.focus.bone = bone,
            Navigation::Select(selection) => self.select(selection),
            Navigation::PreviewSelection(selection) => {
                self.gesture = Some(self.take_gesture());
                self.select(selection);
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
            Navigation::Cast(cast) => self.stage.chosen = Some(cast),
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
    fn settle(&mut self, shown: Option<ClipId>) {
        let pack = self.document.pack();
        let clip = self.focus.clip.and_then(|id| pack.clip(id));
        let bindings = clip.map(|clip| pack.bindings(clip.name())).unwrap_or_default();
        if self.focus.clip != shown {
            let was_playing = self.playhead.is_playing();
            let acting =
                clip.map_or(self.stage.first_side, |clip| self.layers.stack.cast_for(clip).acting);
            (self.playhead, self.stage.chosen, self.stage.first_side) =
                (Playhead::default(), None, acting);
            self.unkeyed.clear();
            self.pivot = Pivot::Own;
            if self.focus.selection.is_empty() {
                let bones = [acting.arm(), acting.grip()]
                    .into_iter()
                    .chain(clip.into_iter().flat_map(Clip::bones));
                let mut keyed = bones.filter(|&bone| clip.is_some_and(|clip| clip.has_keys(bone)));
                self.focus.bone = keyed
                    .next()
                    .or(clip.and_then(|it| it.bones().find(|bone| bone.is_node())))
                    .unwrap_or(acting.arm());
            }
            if let Some(clip) = clip.filter(|_| was_playing) {
                self.playhead.play(clip);
            }
        }
        self.bindings = bindings;
        self.refresh_showing();
    }

    pub(crate) fn play(&mut self) -> Option<Notice> {
        let clip = self.document.pack().clip(self.focus.clip?)?;
        self.playhead.play(self.showing.performance().map_or(clip, Performance::timeline));
        (!std::mem::take(&mut self.unkeyed).is_empty()).then(unkeyed_pose_dropped)
    }

    /// Stops at the first tick since `from` at which full Molang has no value.
    pub(crate) fn stop_at_failure(&mut self, from: Time) -> Option<Notice> {
        let (clip, now) = (self.clip()?, self.playhead.time());
        let tick = |time: Time| (time.as_f64() * TICKS_PER_SECOND + 1e-3) as usize;
        let passed = [
            tick(from)..=tick(if now < from { clip.length() } else { now }),
            tick(if now < from { Time::ZERO } else { now })..=tick(now),
        ];
        let stoppage = passed.into_iter().find_map(|ticks| clip.first_stoppage(ticks))?;
        self.playhead.seek(stoppage.time());
        Some(Notice::refusal(format!("playback has stopped, as {stoppage}")))
    }

    pub(crate) fn pause(&mut self, preferences: &Preferences) {
        if let Some(clip) = self.clip() {
            self.playhead.seek(self.playhead.resting_time(clip, preferences));
        }
    }

    /// Lets real time pass. Returns whether the clip was restarted, and the sounds since then.
    pub(crate) fn advance(
        &mut self,
        seconds: f64,
        preferences: &Preferences,
    ) -> (bool, Vec<String>) {
        let Some(clip) = self.focus.clip.and_then(|id| self.document.pack().clip(id)) else {
            return Default::default();
        };
        let clip = self.showing.performance().map_or(clip, Performance::timeline);
        let (timing, share) = self.preview_timing(clip, preferences);
        let happenings = self.playhead.advance(clip, &timing, preferences.repeat, seconds * share);
        let since = happenings
            .rsplit(|happening| *happening == Happening::Restart)
            .next()
            .unwrap_or_default();
        let name = |happening: &Happening<'_>| match happening {
            Happening::Sound(name) => Some((*name).to_owned()),
            _ => None,
        };
        (since.len() < happenings.len(), since.iter().filter_map(name).collect())
    }

    /// The pack's sound files that nobody has begun to decode.
    pub(crate) fn claim_sounds(&mut self) -> Vec<(String, Blob)> {
        let pack = self.document.pack();
        let names = pack.sound_names();
        names.filter_map(|name| Some((name.to_owned(), self.sounds.claim(pack, name)?))).collect()
    }
}

fn unkeyed_pose_dropped() -> Notice {
    Notice::caution(
        "The pose was not keyed, so it was dropped. With auto-key off, key a pose before moving on",
    )
}
