//! Reading a model's files, and none outside its folder.

use std::path::{Component, Path, PathBuf};

use crate::input::{MOST_FILE_BYTES, read_file};

pub(super) struct Folder(PathBuf);

impl Folder {
    pub(super) fn of(model: &Path) -> Result<Self, String> {
        let folder =
            model.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        dunce::canonicalize(folder).map(Self).map_err(|error| error.to_string())
    }

    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let relative = PathBuf::from(name.replace('\\', "/"));
        let outside = || format!("`{name}` lies outside its folder");
        // Before the disk is asked, as even asking about a network path would contact its server.
        if name.contains(':')
            || !relative
                .components()
                .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        {
            return Err(outside());
        }
        let path = dunce::canonicalize(self.0.join(relative))
            .map_err(|error| format!("`{name}`: {error}"))?;
        if !path.starts_with(&self.0) {
            return Err(outside());
        }
        read_file(&path, MOST_FILE_BYTES).map_err(|cause| format!("`{name}`: {cause}"))
    }
}
