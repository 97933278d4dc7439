//! A pack as a zip.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write as _};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::pack::Pack;

/// The same pack always gives the same bytes: entries are sorted, and carry neither a date nor
/// the system that wrote them.
pub(super) fn build(pack: &Pack) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, blob) in pack.contents().collect::<BTreeMap<_, _>>() {
        zip.start_file(path, options)?;
        zip.write_all(&blob.read()?)?;
    }
    Ok(zip.finish()?.into_inner())
}
