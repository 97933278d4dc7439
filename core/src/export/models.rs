//! Taking model parts along: a definition, with every file that it names.

use super::{ExportError, errors};
use crate::clip::ClipEntry;
use crate::edit::Transaction;
use crate::pack::{Pack, PackPath};

/// The definition at a path, or else those that have an item clip of this name.
pub(super) fn named(source: &Pack, name: &str) -> Vec<PackPath> {
    let is_meant = |path: &PackPath, definition| {
        path.as_str() == name
            || source
                .clip_files_of(definition)
                .any(|(_, file)| file.entries().iter().any(|it| it.name() == name))
    };
    source
        .definitions()
        .iter()
        .filter(|(path, it)| is_meant(path, it))
        .map(|(path, _)| path.clone())
        .collect()
}

/// Returns its clips.
pub(super) fn carry<'a>(
    source: &'a Pack,
    definition: &PackPath,
    destination: &mut Transaction<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<&'a ClipEntry>, ExportError> {
    let (files, place) = (source.files_of(definition), source.path_in_game(definition));
    let is_its = |file: &str| files.iter().any(|it| it.as_str() == file);
    errors::refuse(
        source.problems().into_iter().filter(|it| it.problem.is_error() && is_its(&it.file)),
    )?;
    // What an earlier copy has brought may be brought up to date.
    let replaceable = destination.pack().files_of(&place);
    for path in files.iter().chain([definition]) {
        let (to, bytes) = (source.path_in_game(path), source.read(path)?);
        let theirs = destination.pack().read(&to)?;
        if theirs == bytes {
            continue;
        }
        if theirs.is_some() && to != place && !replaceable.contains(&to) {
            return Err(ExportError::Conflict(format!(
                "that pack has another {to}; rename the model first"
            )));
        }
        destination.set_content(&to, bytes);
    }
    let Some(own) = source.definition(definition) else { return Ok(Vec::new()) };
    let rivals =
        destination.pack().definitions().iter().filter(|(path, it)| {
            *path != place && it.items.iter().any(|id| own.items.contains(id))
        });
    warnings.extend(rivals.map(|(path, _)| {
        format!("{} there is for the same item, and the game takes either one", path.file_name())
    }));
    Ok(source.clip_files_of(own).flat_map(|(_, file)| file.entries()).collect())
}
