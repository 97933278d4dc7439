//! Saying what a file is, when it is given as a pack and is none.

use std::io;
use std::path::Path;

const ZIP_MARK: &[u8] = b"PK\x03\x04";
/// Each kind of archive that Minecraft does not read, with its first bytes and its extensions.
const OTHER_ARCHIVES: [(&str, &[u8], &[&str]); 5] = [
    ("RAR", b"Rar!\x1a\x07", &["rar"]),
    ("7-Zip", b"7z\xbc\xaf\x27\x1c", &["7z"]),
    ("gzip or tar", b"\x1f\x8b", &["gz", "tgz", "tar"]),
    ("xz", b"\xfd7zXZ", &["xz"]),
    ("bzip2", b"BZh9", &["bz2"]),
];

pub(crate) fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|end| wanted.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

pub(crate) fn is_named_like_another_archive(path: &Path) -> bool {
    OTHER_ARCHIVES.iter().any(|(.., extensions)| has_extension(path, extensions))
}

fn another_archive(path: &Path, bytes: &[u8]) -> Option<String> {
    let is_it = |(_, mark, extensions): &&(_, &[u8], &[&str])| {
        bytes.starts_with(mark) || has_extension(path, extensions)
    };
    let (kind, ..) = OTHER_ARCHIVES.iter().find(is_it)?;
    Some(format!(
        "it is a {kind} archive, and Minecraft reads only zips; unpack it, and open the folder"
    ))
}

/// Why a file is not taken for a clip file or a rule file, if it is plainly something else.
pub(super) fn refusal_of_lone_file(path: &Path, bytes: &[u8]) -> Option<io::Error> {
    let cause = if has_extension(path, &["bbmodel"]) {
        "it is a Blockbench project; `haymaker import` makes a clip file of it".to_owned()
    } else if super::role::is_carried(&path.to_string_lossy()) {
        "it is neither an arm clip file nor a rule file; open its pack, which carries it as it is"
            .to_owned()
    } else if bytes.starts_with(ZIP_MARK) {
        "it is a zip, and its name has to end in .zip".to_owned()
    } else {
        another_archive(path, bytes)?
    };
    Some(io::Error::other(cause))
}

/// Why a file that is named like a zip does not open as one.
pub(super) fn refusal_of_zip(
    path: &Path,
    bytes: &[u8],
    error: &zip::result::ZipError,
) -> io::Error {
    io::Error::other(another_archive(path, bytes).unwrap_or_else(|| {
        if bytes.starts_with(ZIP_MARK) {
            format!("the zip is cut short or damaged; download or make it again ({error})")
        } else if bytes.is_empty() {
            "the file is empty".to_owned()
        } else {
            "it is not a zip, whatever its name says".to_owned()
        }
    }))
}
