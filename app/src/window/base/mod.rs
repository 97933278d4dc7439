//! What the window is built on: settings, the table of actions, the theme. It knows of no open pack.

pub(crate) mod actions;
pub(crate) mod keymap;
mod layout;
pub(crate) mod notice;
mod pictures;
pub(crate) mod preferences;
mod settings;
pub(crate) mod stored;
pub(crate) mod theme;

pub(crate) use actions::{Action, Flag, MENUS, Needs};
pub(crate) use keymap::{Keymap, Shortcut};
pub(crate) use layout::{Layout, Panel, Workspace};
pub(crate) use notice::{Notice, Tone};
pub(crate) use pictures::Pictures;
pub(crate) use preferences::{
    GizmoSpace, OwnFiles, PlaybackSpeed, Preferences, RulerUnit, TimelineMode, Tool,
};
pub(crate) use settings::Settings;
pub(crate) use stored::store;
