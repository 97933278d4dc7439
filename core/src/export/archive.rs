//! A pack as a zip.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write as _};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::pack::{Pack, PackPath, StorageError};

/// The same pack always gives the same bytes: entries are sorted, and carry no date.
pub(super) fn build(pack: &Pack) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, blob) in pack.contents().collect::<BTreeMap<_, _>>() {
        zip.start_file(path, options)?;
        zip.write_all(&blob.read()?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// What a file held when the archive was opened.
pub(super) fn read_entry(pack: &Pack, path: &PackPath) -> Result<Option<Arc<[u8]>>, StorageError> {
    match pack.other_files().get(path) {
        Some(blob) => {
            blob.read().map(Some).map_err(|error| StorageError::reading(path.as_str(), error))
        }
        None => Ok(pack.text(path).or_else(|| Some(pack.clip_files.get(path)?.bytes_as_read()))),
    }
}
