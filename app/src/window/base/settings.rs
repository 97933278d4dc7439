//! What is remembered between runs: `settings.json`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::keymap::Keymap;
use super::layout::{Layout, Workspace};
use super::notice::Notice;
use super::preferences::Preferences;
use super::stored;

const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// The latest first.
    pub(crate) recent: Vec<PathBuf>,
    /// The folder that the last export went into.
    pub(crate) export_folder: Option<PathBuf>,
    pub(crate) preferences: Preferences,
    pub(crate) shortcuts: Keymap,
    pub(crate) layout: Layout,
    pub(crate) rules_layout: Layout,
    #[serde(rename = "playtest_layout")]
    pub(crate) scenes_layout: Layout,
    pub(crate) items_layout: Layout,
    /// What a later release has added.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            recent: Vec::new(),
            export_folder: None,
            preferences: Preferences::default(),
            shortcuts: Keymap::default(),
            layout: Workspace::Animate.first_layout(),
            rules_layout: Workspace::Rules.first_layout(),
            scenes_layout: Workspace::Scenes.first_layout(),
            items_layout: Workspace::Items.first_layout(),
            unknown: serde_json::Map::new(),
        }
    }
}

impl Settings {
    pub(crate) fn load(path: &Path) -> (Self, Option<Notice>) {
        stored::load(path, "Your settings")
    }

    pub(crate) fn layout_of(&self, workspace: Workspace) -> Layout {
        match workspace {
            Workspace::Animate => self.layout.clone(),
            Workspace::Rules => self.rules_layout.clone(),
            Workspace::Playtest => workspace.first_layout(),
            Workspace::Items => self.items_layout.clone(),
            Workspace::Scenes => self.scenes_layout.clone(),
        }
    }

    pub(crate) fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|recent| recent != path);
        // JSON cannot hold a path that is not text.
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }
}
