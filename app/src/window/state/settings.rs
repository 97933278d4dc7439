//! What is remembered between runs: `settings.json`.

use std::io;
use std::path::{Path, PathBuf};

use haymaker_core::pack::{StorageError, write_file};
use serde::{Deserialize, Serialize};

use super::{Layout, Notice, Preferences};
use crate::window::actions::Keymap;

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
            layout: Layout::default(),
            unknown: serde_json::Map::new(),
        }
    }
}

impl Settings {
    /// A file that cannot be understood is moved aside, never overwritten.
    pub(crate) fn load(path: &Path) -> (Self, Option<Notice>) {
        let parse = |text: String| Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?);
        match std::fs::read_to_string(path).and_then(parse) {
            Ok(settings) => (settings, None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (Self::default(), None),
            Err(error) => {
                let names =
                    (1..).map(|number| path.with_extension(format!("unreadable-{number}.json")));
                let aside = names
                    .into_iter()
                    .find(|name| !name.exists())
                    .filter(|name| std::fs::rename(path, name).is_ok());
                let kept = aside.as_deref().unwrap_or(path).display();
                let text =
                    format!("Your settings could not be read ({error}). They are kept in {kept}");
                (Self::default(), Some(Notice::caution(text)))
            }
        }
    }

    pub(crate) fn store(&self, path: &Path) -> Result<(), StorageError> {
        let text = serde_json::to_string_pretty(self)
            .map_err(|error| StorageError::Write { path: path.to_owned(), cause: error.into() })?;
        write_file(path, (text + "\n").as_bytes())
    }

    pub(crate) fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|recent| recent != path);
        // JSON cannot hold a path that is not text.
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }
}
