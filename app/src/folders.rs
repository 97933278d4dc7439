//! Where Haymaker keeps its own files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::{ProjectDirs, UserDirs};
use haymaker_core::pack::slug;

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    config: PathBuf,
    data: PathBuf,
    documents: PathBuf,
}

impl Folders {
    /// The system's usual places, or everything under `HAYMAKER_HOME` if that is set.
    pub(crate) fn of_user() -> Self {
        if let Some(home) = std::env::var_os("HAYMAKER_HOME").filter(|home| !home.is_empty()) {
            return Self::under(Path::new(&home));
        }
        let Some((project, user)) = ProjectDirs::from("", "", "Haymaker").zip(UserDirs::new())
        else {
            return Self::under(&std::env::temp_dir().join("haymaker"));
        };
        Self {
            config: project.config_dir().to_owned(),
            data: project.data_dir().to_owned(),
            documents: user.document_dir().unwrap_or(user.home_dir()).join("Haymaker"),
        }
    }

    pub(crate) fn under(root: &Path) -> Self {
        Self { config: root.to_owned(), data: root.to_owned(), documents: root.join("packs") }
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    pub(crate) fn poses(&self) -> PathBuf {
        self.data.join("poses")
    }

    /// Where new packs go unless the user says otherwise.
    pub(crate) fn packs(&self) -> &Path {
        &self.documents
    }

    /// A new folder for the files that one write to `pack` replaces.
    pub(crate) fn backups_for(&self, pack: &Path) -> PathBuf {
        let name = slug(&pack.file_name().unwrap_or_default().to_string_lossy());
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        self.data.join("backups").join(name).join(now.as_millis().to_string())
    }
}
