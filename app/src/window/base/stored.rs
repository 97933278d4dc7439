//! Reading and writing the small JSON files that Haymaker keeps for itself.

use std::io;
use std::path::Path;

use haymaker_core::input::{MOST_FILE_BYTES, read_text};
use haymaker_core::pack::{StorageError, write_file};
use haymaker_core::unused_name;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::notice::Notice;

/// A file that cannot be understood is moved aside, never overwritten.
pub(crate) fn load<T: DeserializeOwned + Default>(path: &Path, what: &str) -> (T, Option<Notice>) {
    let parse = |text: String| Ok(serde_json::from_str(&text)?);
    match read_text(path, MOST_FILE_BYTES).and_then(parse) {
        Ok(value) => (value, None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (T::default(), None),
        Err(error) => {
            let numbered = |number| path.with_extension(format!("unreadable-{number}.json"));
            let aside = unused_name(numbered(1), numbered, |name| !name.exists());
            let kept = if std::fs::rename(path, &aside).is_ok() { &aside } else { path }.display();
            let text = format!("{what} could not be read ({error}). They are kept in {kept}");
            (T::default(), Some(Notice::caution(text)))
        }
    }
}

pub(crate) fn store(value: &impl Serialize, path: &Path) -> Result<(), StorageError> {
    let text = serde_json::to_string_pretty(value)
        .map_err(|error| StorageError::Write { path: path.to_owned(), cause: error.into() })?;
    write_file(path, (text + "\n").as_bytes())
}
