//! Reading other people's files within limits. `docs/limits.md` lists all of them.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// The most that one file may hold, packed or unpacked. The largest real clip file has 7 MB.
pub const MOST_FILE_BYTES: u64 = 256 << 20;

/// Reads a file of at most this size. A device or a pipe is refused, as it may never end.
pub fn read_file(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let facts = fs::metadata(path)?;
    if !facts.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    check_size(facts.len(), most_bytes)?;
    // It may be growing.
    read_at_most(fs::File::open(path)?, facts.len(), most_bytes)?
        .ok_or_else(|| too_large(most_bytes))
}

/// Reads a file of UTF-8, or of UTF-16 with a byte order mark. The mark is left out.
pub fn read_text(path: &Path, most_bytes: u64) -> io::Result<String> {
    let bytes = read_file(path, most_bytes)?;
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
        let message = format!("line {line} is not {} text", encoding.name());
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(text.into_owned())
}

/// `None` if there is more than that.
pub(crate) fn read_at_most(
    reader: impl Read,
    expected: u64,
    most_bytes: u64,
) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected as usize);
    let length = reader.take(most_bytes + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= most_bytes).then_some(bytes))
}

pub(crate) fn check_size(bytes: u64, most_bytes: u64) -> io::Result<()> {
    if bytes <= most_bytes { Ok(()) } else { Err(too_large(most_bytes)) }
}

fn too_large(most_bytes: u64) -> io::Error {
    let message = format!("it is larger than the limit of {} MB", most_bytes >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}
