//! Taking another tool's file into a pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use haymaker_core::edit::{Document, EditError};
use haymaker_core::import::{Import, ImportOptions, Imported, Replaced};
use haymaker_core::pack::{Pack, PackPath};
use haymaker_core::{Progress, Version};

use crate::audio;

/// Each is a name, and Ogg Vorbis.
pub(crate) type Sounds = Vec<(String, Arc<[u8]>)>;

/// Returns the pack with the clips, and what each is called there.
pub(crate) fn import_into(
    pack: Pack,
    (import, sounds): (&Import, &Sounds),
    options: &ImportOptions,
    version: Version,
    progress: &Progress,
) -> Result<(Pack, Vec<Imported>), EditError> {
    let mut document = Document::new(pack, version).stopped_by(progress);
    let added = document.edit("Import", |edit| {
        // A sound that the pack has under that name stays.
        for (name, ogg) in sounds {
            if edit.pack().sound(name).is_none() {
                edit.add_sound(name, Arc::clone(ogg))?;
            }
        }
        import.add_to(edit, options)
    })?;
    Ok((document.pack().clone(), added))
}

/// Returns the pack with the file's motion in its clips. `since` is as in [`Import::replace_in`].
pub(crate) fn import_onto(
    (pack, since): (Pack, Option<&Pack>),
    import: &Import,
    options: &ImportOptions,
    version: Version,
    progress: &Progress,
) -> Result<(Pack, Replaced), EditError> {
    let mut document = Document::new(pack, version).stopped_by(progress);
    let replaced = document.edit("Import", |edit| import.replace_in(edit, options, since))?;
    Ok((document.pack().clone(), replaced))
}

/// The sounds of a project that are where it says, or beside it, and a note on each of the others.
pub(crate) fn sounds_of(
    import: &Import,
    file: &Path,
    progress: &Progress,
) -> (Sounds, Vec<String>) {
    let (mut sounds, mut notes) = (Vec::new(), Vec::new());
    let folder = file.parent().unwrap_or(file);
    for (name, written) in import.sound_files() {
        let slashed = written.replace('\\', "/");
        // Another computer's share is not asked for anything.
        let own = (!slashed.starts_with("//")).then(|| folder.join(&slashed));
        let beside = slashed.rsplit('/').next().map(|it| folder.join(it));
        let found: Option<PathBuf> =
            own.into_iter().chain(beside).find(|it| audio::is_sound_file(it) && it.is_file());
        match found.map(|it| audio::import(&it, progress)) {
            _ if PackPath::of_sound(name).is_none() => {
                notes.push(format!("`{name}` cannot name a sound's file, so {written} is left out"))
            }
            Some(Ok(ogg)) => sounds.push((name.to_owned(), ogg)),
            Some(Err(error)) => notes.push(format!("{error:#}")),
            None => notes.push(format!(
                "the sound `{name}` is cued, but {written} is neither there nor beside the project"
            )),
        }
    }
    (sounds, notes)
}
