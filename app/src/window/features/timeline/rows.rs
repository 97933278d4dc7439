//! The rows of the Dope Sheet, and their labels.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use egui::{Rect, Sense, Ui, pos2, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{
    ICON_ADD, ICON_KEYBOARD_ARROW_DOWN, ICON_KEYBOARD_ARROW_RIGHT, ICON_LOCK, ICON_LOCK_OPEN,
    ICON_STAR, ICON_VISIBILITY, ICON_VISIBILITY_OFF,
};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, Lane, Moment};
use haymaker_core::edit::Selection;
use haymaker_core::skeleton::{Bone, Channel, TrackId};

use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{ClipView, Command, Outbox};
use crate::window::session::{BoneFlag, Edit, Navigation};
use crate::window::widgets::{self, Paint};
use crate::words;

pub(crate) const ROW_HEIGHT: f32 = 22.0;
const BUTTON_WIDTH: f32 = 19.0;
const NEVER_DRAWN: &str = "The game draws nothing through this bone, so keys on it show nothing";

/// The bones that are keyed most come first, and those that show nothing last.
const BONES: [Bone; 9] = [
    Bone::RightArm,
    Bone::GripRight,
    Bone::LeftArm,
    Bone::GripLeft,
    Bone::Body,
    Bone::Camera,
    Bone::ItemRight,
    Bone::ItemLeft,
    Bone::CameraAnimation,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Row {
    Lane(Lane),
    Pose,
    Bone(Bone),
    Track(TrackId),
}

impl Row {
    pub(super) fn all<'a>(
        clip: &'a Clip,
        expanded: &'a BTreeSet<Bone>,
    ) -> impl Iterator<Item = Self> + 'a {
        let mut bones = Vec::from_iter(clip.bones());
        bones.sort_by_key(|bone| BONES.iter().position(|it| it == bone));
        let bones = bones.into_iter().flat_map(move |bone| {
            let channels = bone
                .tracks()
                .filter(move |&id| expanded.contains(&bone) && clip.has_track(id))
                .map(Self::Track);
            std::iter::once(Self::Bone(bone)).chain(channels)
        });
        clip.format().lanes.iter().copied().map(Self::Lane).chain([Self::Pose]).chain(bones)
    }

    pub(super) fn bone(self) -> Option<Bone> {
        match self {
            Self::Bone(bone) | Self::Track(TrackId { bone, .. }) => Some(bone),
            Self::Lane(_) | Self::Pose => None,
        }
    }

    /// The channels whose keys it shows.
    pub(super) fn tracks(self, open: ClipView<'_>) -> Vec<TrackId> {
        match self {
            Self::Lane(_) => Vec::new(),
            Self::Pose => open.session.editable_tracks(),
            Self::Bone(bone) => bone.tracks().collect(),
            Self::Track(track) => vec![track],
        }
    }

    /// What it holds in a range of time, apart from what is locked.
    pub(super) fn contents(self, open: ClipView<'_>, times: &RangeInclusive<Time>) -> Selection {
        let tracks = self
            .tracks(open)
            .into_iter()
            .filter(|track| open.session.flags.is_editable(track.bone));
        let has_lane = |&lane: &Lane| {
            self == Self::Lane(lane) || (self == Self::Pose && open.preferences.poses_carry_markers)
        };
        let mut contents =
            Selection::within(open.clip, tracks, Lane::BOTH.into_iter().filter(has_lane), times);
        if self == Self::Pose && times.start() == times.end() {
            contents
                .markers
                .extend(open.session.lined_sounds(open.clip, open.preferences).at(*times.start()));
        }
        contents
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Lane(Lane::Events) => "Events".to_owned(),
            Self::Lane(Lane::Sounds) => "Sounds".to_owned(),
            Self::Pose => "Pose".to_owned(),
            Self::Bone(bone) => bone.name().to_owned(),
            Self::Track(track) => words::track(track),
        }
    }

    /// What its plus button does at a time.
    pub(super) fn add_at(self, open: ClipView<'_>, time: Time) -> Vec<Command> {
        let key = |tracks: Vec<TrackId>| {
            let pose = if time == open.session.playhead.time() {
                open.session.pose(open.clip, open.preferences)
            } else {
                open.clip.sample(Moment::at(time), open.preferences.version())
            };
            Edit::Key {
                label: "Add key",
                time,
                values: tracks.into_iter().map(|track| (track, pose[track])).collect(),
            }
            .into()
        };
        let add = match self {
            Self::Lane(Lane::Events) => Action::InsertEvent.into(),
            Self::Lane(Lane::Sounds) => Action::InsertSound.into(),
            Self::Pose => Action::KeyPose.into(),
            Self::Bone(bone) => {
                let is_used = |track: &TrackId| {
                    track.channel < Channel::Scale || !open.clip.track(*track).is_empty()
                };
                key(bone.tracks().filter(is_used).collect())
            }
            Self::Track(track) => key(vec![track]),
        };
        self.bone()
            .map(Navigation::SelectBone)
            .into_iter()
            .chain([Navigation::Seek(time)])
            .map(Command::from)
            .chain([add])
            .collect()
    }

    /// Draws the label, and returns whether the row was asked to open or close.
    pub(super) fn label(
        self,
        ui: &Ui,
        rect: Rect,
        is_expanded: bool,
        open: ClipView<'_>,
        out: &mut Outbox,
    ) -> bool {
        let response = ui.interact(rect, ui.scope_id().with(self), Sense::CLICK);
        widgets::name(&response, &format!("{} row", self.name()));
        let is_faint = |bone: Bone| open.session.flags.is_hidden(bone) || !bone.is_drawn();
        let (text, indent, colour) = match self {
            Self::Lane(Lane::Events) => (self.name(), 14.0, COLOURS.events),
            Self::Lane(Lane::Sounds) => (self.name(), 14.0, COLOURS.sounds),
            Self::Pose => (self.name(), 14.0, COLOURS.text),
            Self::Bone(bone) if is_faint(bone) => (self.name(), 24.0, COLOURS.faint),
            Self::Bone(bone) => (
                self.name(),
                24.0,
                if open.clip.has_keys(bone) || bone == open.session.bone() {
                    COLOURS.text
                } else {
                    COLOURS.muted
                },
            ),
            Self::Track(track) => (words::channel(track.channel).to_owned(), 38.0, COLOURS.muted),
        };
        let line = rect.with_max_y(rect.top() + ROW_HEIGHT);
        let start = line.left_center() + vec2(indent, 0.0);
        let written = ui.painter_at(line.with_max_x(line.right() - 4.0)).text_left(
            start,
            &text,
            theme::body(),
            colour,
        );
        if let Some(bone) = self.bone().filter(|_| response.clicked()) {
            out.push(Navigation::SelectBone(bone));
        }
        if response.double_clicked() {
            out.push(Navigation::Select(self.contents(open, &(Time::EARLIEST..=Time::LATEST))));
        }
        let text = "Click to select the bone · Double-click to select everything in this row";
        out.hint_over(&response, text);
        let is_lit = response.contains_pointer() || self == Self::Bone(open.session.bone());
        self.buttons(ui, line, is_lit, open, out);
        let Self::Bone(bone) = self else { return false };
        if let Some(cause) = why_unseen(open, bone) {
            let place = written.right_center() + vec2(11.0, 0.0);
            let name = format!("Keys of {} show nothing", bone.name());
            let mark = ui.painter().icon(place, ICON_VISIBILITY_OFF, 13.0, COLOURS.warning);
            let mark = widgets::area(ui, mark, &name, Sense::hover());
            mark.on_hover_text(cause);
        } else if !bone.is_drawn() {
            response.on_hover_text(NEVER_DRAWN);
        }
        let arrow = if is_expanded { ICON_KEYBOARD_ARROW_DOWN } else { ICON_KEYBOARD_ARROW_RIGHT };
        let name = format!("Channels of {}", bone.name());
        let help = "Show or hide its channels";
        small_button(ui, pos2(line.left() + 13.0, line.center().y), (arrow, false), &name, help)
    }

    /// Buttons that are off show only on the row that is pointed at or selected.
    fn buttons(self, ui: &Ui, line: Rect, is_lit: bool, open: ClipView<'_>, out: &mut Outbox) {
        let place = |index: u8| {
            pos2(line.right() - 4.0 - (f32::from(index) + 0.5) * BUTTON_WIDTH, line.center().y)
        };
        let Self::Bone(bone) = self else {
            let is_shown = is_lit || self.bone().is_none();
            if is_shown
                && small_button(
                    ui,
                    place(0),
                    (ICON_ADD, false),
                    &format!("Add to {}", self.name()),
                    "Add one at the playhead",
                )
            {
                out.extend(
                    self.add_at(
                        open,
                        open.session.playhead.resting_time(open.clip, open.preferences),
                    ),
                );
            }
            return;
        };
        let flags = [
            (
                BoneFlag::Lock,
                [ICON_LOCK_OPEN, ICON_LOCK],
                "Lock",
                "Lock: its keys cannot be selected or changed",
            ),
            (
                BoneFlag::Solo,
                [ICON_STAR; 2],
                "Solo",
                "Solo: hide everything but this bone and what it carries",
            ),
            (
                BoneFlag::Hide,
                [ICON_VISIBILITY, ICON_VISIBILITY_OFF],
                "Hide",
                "Hide it in the views and the curves. The pack is not changed",
            ),
        ];
        for (index, (flag, icons, verb, help)) in (0..).zip(flags) {
            let is_on = open.session.flags.has(bone, flag);
            let icon = (icons[usize::from(is_on)], is_on);
            if (is_on || is_lit)
                && small_button(ui, place(index), icon, &format!("{verb} {}", bone.name()), help)
            {
                out.push(Navigation::Toggle(bone, flag));
            }
        }
    }
}

/// Why none of a bone's keys will show in the game, if it has keys and none will.
fn why_unseen(open: ClipView<'_>, bone: Bone) -> Option<&'static str> {
    let take = open.session.take(open.clip);
    // Only a token can change whether they show.
    let mut times =
        open.clip.markers(Lane::Events).iter().map(|event| event.time).chain([Time::ZERO]);
    let cause = if bone.is_drawn() {
        "This arm does not act, and with no dual token the game ignores its keys"
    } else {
        NEVER_DRAWN
    };
    (open.clip.has_keys(bone) && !times.any(|time| take.shows(bone, time))).then_some(cause)
}

fn small_button(
    ui: &Ui,
    centre: egui::Pos2,
    (icon, is_on): (MaterialIcon, bool),
    name: &str,
    help: &str,
) -> bool {
    let rect = Rect::from_center_size(centre, vec2(BUTTON_WIDTH, ROW_HEIGHT - 3.0));
    let response = widgets::area(ui, rect, name, Sense::CLICK);
    if is_on {
        ui.painter().rect_filled(rect, 3, COLOURS.control_chosen);
    }
    let idle = if response.hovered() { COLOURS.text } else { COLOURS.muted };
    ui.painter().icon(centre, icon, 14.0, if is_on { COLOURS.selection } else { idle });
    response.on_hover_text(help).clicked()
}
