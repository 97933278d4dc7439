//! How the user likes to work. These names are stored, so they never change.

use std::path::PathBuf;

use haymaker_core::edit::Retime;
use haymaker_core::playback::DEFAULT_SPEED_SETTING;
use haymaker_core::rig::{ArmModel, Space};
use haymaker_core::skeleton::Channel;
use haymaker_core::{Time, Version};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) punchy: String,
    pub(crate) tool: Tool,
    pub(crate) move_space: GizmoSpace,
    pub(crate) rotate_space: GizmoSpace,
    pub(crate) snap_gizmos: bool,
    pub(crate) auto_key: bool,
    pub(crate) frames_per_second: u16,
    /// That of the open clip's format, if its frames are ticks.
    #[serde(skip)]
    pub(crate) tick_rate: Option<f64>,
    pub(crate) snap_to_frames: bool,
    pub(crate) snap_to_keys: bool,
    /// Whether a column of the Pose row takes the events and sounds at its time along.
    pub(crate) poses_carry_markers: bool,
    /// Whether later keys keep their distance to what is retimed.
    pub(crate) ripples: bool,
    pub(crate) ruler: RulerUnit,
    pub(crate) timeline: TimelineMode,
    /// How much of the timeline's height the curves take when both are shown.
    pub(crate) curves_share: f32,
    pub(crate) normalise_curves: bool,
    pub(crate) curves_of_all_bones: bool,
    /// Whether the keys that a conversion added are left out of the timeline.
    pub(crate) hide_added_keys: bool,
    pub(crate) speed: PlaybackSpeed,
    pub(crate) repeat: bool,
    pub(crate) mute: bool,
    pub(crate) aspect: [u8; 2],
    pub(crate) slim_arms: bool,
    /// Whether the player's view has a ghost of an off arm that the game would leave out.
    pub(crate) show_idle_arm: bool,
    /// The player's Animation Speed.
    pub(crate) speed_setting: f32,
    /// Whether playback shows the arms returning to rest.
    pub(crate) blends: bool,
    pub(crate) ghosts: bool,
    pub(crate) emitters: bool,
    pub(crate) path: bool,
    /// Whether the path is the fist's even when there is an item with a tip.
    pub(crate) path_of_fist: bool,
    pub(crate) exports_on_save: bool,
    pub(crate) files: OwnFiles,
}

/// The user's own files that the preview draws with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OwnFiles {
    /// The folder of the game whose jar, mods and packs are drawn, and that exports go to.
    pub(crate) game: Option<PathBuf>,
    /// With none, that of the game is taken, or else the newest that a launcher has.
    pub(crate) minecraft_jar: Option<PathBuf>,
    /// Leaves the game's files alone.
    pub(crate) stand_ins_only: bool,
    pub(crate) resource_pack: Option<PathBuf>,
    pub(crate) punchy_jar: Option<PathBuf>,
    pub(crate) skin: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tool {
    Hand,
    Draw,
    Move,
    Rotate,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GizmoSpace {
    Local,
    Parent,
    View,
    Gimbal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RulerUnit {
    ClipSeconds,
    Frames,
    RealSeconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimelineMode {
    DopeSheet,
    Curves,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlaybackSpeed {
    Game,
    Half,
    Quarter,
    /// One clip second each second, whatever the game would do.
    ClipTime,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            punchy: Version::default().to_string(),
            tool: Tool::Hand,
            move_space: GizmoSpace::Parent,
            rotate_space: GizmoSpace::Local,
            snap_gizmos: false,
            auto_key: true,
            frames_per_second: 24,
            tick_rate: None,
            snap_to_frames: true,
            snap_to_keys: true,
            poses_carry_markers: true,
            ripples: false,
            ruler: RulerUnit::ClipSeconds,
            timeline: TimelineMode::DopeSheet,
            curves_share: 0.36,
            normalise_curves: false,
            curves_of_all_bones: false,
            hide_added_keys: false,
            speed: PlaybackSpeed::Game,
            repeat: true,
            mute: false,
            aspect: [16, 9],
            slim_arms: false,
            show_idle_arm: true,
            speed_setting: DEFAULT_SPEED_SETTING,
            blends: true,
            ghosts: false,
            emitters: true,
            path: true,
            path_of_fist: false,
            exports_on_save: false,
            files: OwnFiles::default(),
        }
    }
}

impl Preferences {
    pub(crate) fn version(&self) -> Version {
        Version::named(&self.punchy).unwrap_or_default()
    }

    pub(crate) fn frame_rate(&self) -> f64 {
        self.tick_rate.unwrap_or(f64::from(self.frames_per_second.max(1)))
    }

    pub(crate) fn nearest_frame(&self, seconds: f64) -> Time {
        Retime::frame_time((seconds * self.frame_rate()).round(), self.frame_rate())
            .unwrap_or_default()
    }

    pub(crate) fn shift(&self, seconds: f64) -> Retime {
        Retime::shift(seconds).keeping_frames(self.frame_rate())
    }

    pub(crate) fn stretch(&self, pivot: f64, factor: f64) -> Retime {
        Retime::stretch(pivot, factor).keeping_frames(self.frame_rate())
    }

    pub(crate) fn aspect_ratio(&self) -> f32 {
        f32::from(self.aspect[0].max(1)) / f32::from(self.aspect[1].max(1))
    }

    /// The screen that a posed arm has to hide its cut end on: most players have 16:9.
    pub(crate) fn widest_aspect(&self) -> f32 {
        self.aspect_ratio().max(16.0 / 9.0)
    }

    pub(crate) fn arm_model(&self) -> ArmModel {
        if self.slim_arms { ArmModel::Slim } else { ArmModel::Classic }
    }

    /// The space of the present tool. Scaling is always along the bone's own axes.
    pub(crate) fn space(&self) -> GizmoSpace {
        match self.tool {
            Tool::Move => self.move_space,
            Tool::Hand | Tool::Draw | Tool::Rotate => self.rotate_space,
            Tool::Scale => GizmoSpace::Local,
        }
    }

    pub(crate) fn set_space(&mut self, space: GizmoSpace) {
        match self.tool {
            Tool::Move => self.move_space = space,
            Tool::Hand | Tool::Draw | Tool::Rotate => self.rotate_space = space,
            Tool::Scale => {}
        }
    }
}

impl Tool {
    pub(crate) fn channel(self) -> Channel {
        match self {
            Self::Move => Channel::Position,
            Self::Hand | Self::Draw | Self::Rotate => Channel::Rotation,
            Self::Scale => Channel::Scale,
        }
    }
}

impl GizmoSpace {
    /// `None` for the viewer's axes, of which the rig knows nothing.
    pub(crate) fn of_rig(self) -> Option<Space> {
        match self {
            Self::Local => Some(Space::Local),
            Self::Parent => Some(Space::Parent),
            Self::Gimbal => Some(Space::Gimbal),
            Self::View => None,
        }
    }
}
