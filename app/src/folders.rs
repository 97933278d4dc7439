//! Where Haymaker keeps its own files.

use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};
use haymaker_core::pack::{Backups, Writer, filing_name};

use crate::launchers::UserFolders;

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    config: PathBuf,
    data: PathBuf,
    documents: PathBuf,
    user: UserFolders,
}

impl Folders {
    /// The system's usual places, or everything under `HAYMAKER_HOME` if that is set.
    pub(crate) fn of_user() -> Self {
        if let Some(home) = std::env::var_os("HAYMAKER_HOME").filter(|home| !home.is_empty()) {
            return Self { user: UserFolders::of_user(), ..Self::under(Path::new(&home)) };
        }
        let Some((project, user)) = ProjectDirs::from("", "", "Haymaker").zip(UserDirs::new())
        else {
            return Self::under(&std::env::temp_dir().join("haymaker"));
        };
        Self {
            config: project.config_dir().to_owned(),
            data: project.data_dir().to_owned(),
            documents: user.document_dir().unwrap_or(user.home_dir()).join("Haymaker"),
            user: UserFolders::of_user(),
        }
    }

    pub(crate) fn under(root: &Path) -> Self {
        Self {
            config: root.to_owned(),
            data: root.to_owned(),
            documents: root.join("packs"),
            user: UserFolders::under(root),
        }
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    /// Each window that is open has a number, from 1.
    pub(crate) fn draft_file(&self, window: u32) -> PathBuf {
        self.data.join(if window == 1 {
            "playtest.json".to_owned()
        } else {
            format!("playtest-{window}.json")
        })
    }

    pub(crate) fn log_file(&self) -> PathBuf {
        self.data.join("crash.log")
    }

    pub(crate) fn poses(&self) -> PathBuf {
        self.data.join("poses")
    }

    /// Where new packs go unless the user says otherwise.
    pub(crate) fn packs(&self) -> &Path {
        &self.documents
    }

    pub(crate) fn backups(&self, pack: &Path) -> Backups {
        Backups::of(&self.data, pack)
    }

    /// Waits until nobody else writes there, so it is not for the window's thread.
    pub(crate) fn writer(&self, place: &Path) -> Writer {
        Writer::wait_for(place, &self.data)
    }

    pub(crate) fn notes_file(&self, pack: &Path) -> PathBuf {
        self.data.join("notes").join(filing_name(pack) + ".json")
    }

    /// What is known of the items of each jar. It is made again if it is deleted.
    pub(crate) fn item_cache(&self) -> PathBuf {
        self.data.join("items")
    }

    pub(crate) fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }

    /// The places that launchers keep their games under.
    pub(crate) fn user(&self) -> &UserFolders {
        &self.user
    }
}
