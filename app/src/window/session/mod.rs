//! An open pack, its history, and the user's place in it. Only commands change it.

mod bones;
pub(crate) mod edit;
mod editing;
mod emote_preview;
mod focus;
mod lined_sounds;
pub(crate) mod navigating;
mod notes;
mod pack_stack;
mod playhead;
mod playing;
mod pose_change;
mod posing;
mod remarks;
mod reshaping;
mod sounds;
mod stage;
pub(crate) mod stamp;
mod tool_edit;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;
use haymaker_core::clip::{Clip, ClipEntry, ClipId, Pose};
use haymaker_core::edit::{Document, Selection, StateId};
use haymaker_core::emote::Performance;
use haymaker_core::look::Catalog;
use haymaker_core::pack::{Binding, Disk, Pack, PackPath, Rule, Target};
use haymaker_core::parts::Definition;
use haymaker_core::playback::{ActionType, Held};
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use haymaker_core::{Version, drop_later};

pub(crate) use bones::BoneFlag;
pub(crate) use edit::{Curve, Edit, KeySide};
pub(crate) use editing::{EditResult, QUICK_KEYS, SlowEdit};
pub(crate) use navigating::Navigation;
pub(crate) use notes::{ExportOrder, PackNotes};
pub(crate) use pack_stack::{CheckResult, OtherPacks, PackStack};
pub(crate) use pose_change::PoseChange;
pub(crate) use posing::{pose_edit, whole_pose};
pub(crate) use reshaping::FalloffSetting;
pub(crate) use sounds::SoundState;
pub(crate) use stamp::{Scope, Stamp};
pub(crate) use tool_edit::{BYTES_PER_KEY, refuse_linked};

use crate::window::base::{Notice, Preferences};
use bones::BoneFlags;
use editing::Gesture;
use emote_preview::EmotePreview;
use focus::Focus;
use playhead::Playhead;
use sounds::SoundBank;
use stage::Stage;

pub(crate) struct Session {
    /// Tells it from every other pack that this run has opened.
    pub(crate) id: u64,
    document: Document,
    pub(crate) disk: Disk,
    /// Counts the times that `disk` was replaced.
    pub(crate) generation: u64,
    /// The point of the history that the files are at, if there is one.
    pub(crate) saved: Option<StateId>,
    pub(crate) notes: PackNotes,
    /// Another program's file, whose motion the clips take in whenever it is saved.
    pub(crate) linked_file: Option<PathBuf>,
    other_packs: OtherPacks,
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
    pub(crate) falloff: FalloffSetting,
    emote_preview: EmotePreview,
    /// Values that were posed with auto-key off, and are not in the clip.
    pub(crate) unkeyed: BTreeMap<TrackId, Vec3>,
    /// The curves on which the selected keys were picked.
    pub(crate) picked_curves: BTreeSet<Curve>,
    pub(crate) sounds: SoundBank,
    pub(super) stage: Stage,
    // The rest follows from the document, and is worked out again when that changes.
    pub(crate) bindings: Vec<Binding>,
    pub(crate) packs: Arc<PackStack>,
    /// It lags behind the document while the check runs.
    pub(crate) checked: Option<Arc<CheckResult>>,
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

impl Session {
    pub(crate) fn new(pack: Pack, disk: Disk, clip: Option<ClipId>, version: Version) -> Self {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let document = Document::new(pack, version);
        let packs = PackStack::new(&document, &OtherPacks::default(), (version, &Arc::default()));
        let mut session = Self {
            id: OPENED.fetch_add(1, Ordering::Relaxed),
            generation: 0,
            saved: Some(document.state()),
            stage: Stage::new(&packs),
            packs,
            notes: PackNotes::default(),
            other_packs: OtherPacks::default(),
            linked_file: None,
            typed: None,
            rule_cell: None,
            text_spot: None,
            document,
            disk,
            focus: Focus {
                clip,
                awaited: None,
                bone: Bone::RightArm,
                selection: Arc::default(),
                layer: None,
            },
            step_foci: Vec::new(),
            gesture: None,
            playhead: Playhead::default(),
            flags: BoneFlags::default(),
            pivot: Pivot::Own,
            falloff: FalloffSetting::default(),
            emote_preview: EmotePreview::default(),
            unkeyed: BTreeMap::new(),
            picked_curves: BTreeSet::new(),
            sounds: SoundBank::default(),
            bindings: Vec::new(),
            checked: None,
        };
        session.settle(None);
        session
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
        Some(
            self.emote_preview
                .stand_in(self.document.state(), self.playhead.cycle())
                .unwrap_or(clip),
        )
    }

    /// The run of the open Sequence that is previewed.
    pub(crate) fn performance(&self) -> Option<&Arc<Performance>> {
        self.emote_preview.performance.as_ref()
    }

    /// The definition that the open item clip is shown with.
    pub(crate) fn definition(&self) -> Option<&(PackPath, Arc<Definition>)> {
        let (file, _) = self.pack().entry(self.focus.clip?)?;
        let shown = self.cast().item.as_ref().and_then(Held::model);
        let own = self.pack().definitions_with(file);
        own.min_by_key(|(path, _)| shown.is_none_or(|it| it.file != path.as_str()))
    }

    /// Works out what the open Emote file shows, if that has changed.
    pub(crate) fn refresh_emote_preview(&mut self) {
        let clip = self.focus.clip.and_then(|id| self.document.pack().clip(id));
        let open = self.focus.clip.zip(clip);
        self.emote_preview.refresh(&self.document, open, self.playhead.cycle());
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
        let names = names.unwrap_or_else(|| vec![clip.name()]);
        let entries = names.into_iter().filter(|_| clip.format().is_first_person).filter_map(find);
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

    /// The group of the pose layer that posing keys.
    pub(crate) fn pose_layer(&self) -> Option<u16> {
        self.focus.layer
    }

    /// For a job.
    pub(crate) fn shared_selection(&self) -> Arc<Selection> {
        Arc::clone(&self.focus.selection)
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        Some(self.document.state()) != self.saved
    }

    pub(crate) fn stamp(&self, scope: Scope) -> Stamp {
        Stamp::now(Some(self)).within(scope)
    }

    /// Notes what the files hold now, and the point of the history that they are at.
    pub(crate) fn set_disk(&mut self, disk: Disk, saved: Option<StateId>) {
        self.disk = disk;
        self.saved = saved;
        self.generation += 1;
    }

    pub(crate) fn other_packs(&self) -> &OtherPacks {
        &self.other_packs
    }

    pub(crate) fn set_other_packs(&mut self, other_packs: OtherPacks) {
        let game = (self.packs.stack.version(), self.packs.stack.catalog());
        self.packs = PackStack::new(&self.document, &other_packs, game);
        self.other_packs = other_packs;
    }

    /// Merges the stack again if the pack, the release of the mod or the game's items have changed.
    pub(crate) fn refresh_stack(&mut self, version: Version, catalog: &Arc<Catalog>) {
        let is_current = (self.packs.state, self.packs.stack.version())
            == (self.document.state(), version)
            && Arc::ptr_eq(self.packs.stack.catalog(), catalog);
        if !is_current {
            let packs = PackStack::new(&self.document, &self.other_packs, (version, catalog));
            drop_later(std::mem::replace(&mut self.packs, packs));
        }
    }

    /// The check's result, if it is for the pack as it is now.
    pub(crate) fn current_check(&self) -> Option<&Arc<CheckResult>> {
        self.checked.as_ref().filter(|checked| Arc::ptr_eq(&checked.packs, &self.packs))
    }

    /// Every channel at the playhead, with what has been posed but not keyed.
    pub(crate) fn pose(&self, clip: &Clip, preferences: &Preferences) -> Pose {
        let mut pose = clip.sample(self.playhead.moment(clip), preferences.version());
        for (&track, &value) in &self.unkeyed {
            pose[track] = value;
        }
        pose
    }
}

fn unkeyed_pose_dropped() -> Notice {
    Notice::caution(
        "The pose was not keyed, so it was dropped. With auto-key off, key a pose before moving on",
    )
}
