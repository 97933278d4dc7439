//! Reading a model's files, and none outside its folder.

use std::path::{Component, Path, PathBuf};

pub(super) struct Folder(PathBuf);

/// Only a plain file is read, as a device or a pipe may never end.
pub(crate) fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    let facts = std::fs::metadata(path).map_err(|error| error.to_string())?;
    if !facts.is_file() {
        return Err("it is not a file".to_owned());
    } else if facts.len() > most_bytes {
        return Err(format!("it is larger than {} MiB", most_bytes >> 20));
    }
    std::fs::read(path).map_err(|error| error.to_string())
}

impl Folder {
    pub(super) fn of(model: &Path) -> Result<Self, String> {
        let folder =
            model.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        dunce::canonicalize(folder).map(Self).map_err(|error| error.to_string())
    }

    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let (relative, outside) = (PathBuf::from(name.replace('\\', "/")), || {
            format!("`{name}` lies outside its folder")
        });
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
        read_file(&path, super::MOST_BYTES).map_err(|cause| format!("`{name}`: {cause}"))
    }
}
