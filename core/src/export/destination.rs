//! Where an export goes, given the path that was asked for.

use std::path::{Path, PathBuf};

use super::ExportError;
use crate::pack::path::META;
use crate::pack::{Home, Pack, kinds, resolved};

const PACK_LIST: &str = "resourcepacks";

/// The folder or the zip that exporting a pack called `name` to `out` writes. A game's folder, and its
/// folder of packs, get the pack inside.
pub fn destination(out: &Path, name: &str) -> Result<PathBuf, ExportError> {
    let out = resolved(out);
    if out.file_name().is_some_and(|it| it.eq_ignore_ascii_case(PACK_LIST)) {
        return Ok(out.join(name));
    }
    if out.join(PACK_LIST).is_dir() && !out.join(META).exists() {
        return Ok(out.join(PACK_LIST).join(name));
    }
    let is_zip = matches!(home_at(&out), Home::Archive(_));
    let is_another_file = kinds::has_extension(&out, &["jar", "json", "mcmeta", "mcpack"])
        || kinds::is_named_like_another_archive(&out);
    if !is_zip && !out.is_dir() && (out.exists() || is_another_file) {
        return Err(ExportError::NotAPack(out));
    }
    // A zip may lie beside a pack's own files, and a pack that is there already was put there on purpose.
    let is_around = |root: &&Path| {
        let is_pack = root.join(META).is_file() && root.join("assets").is_dir();
        is_pack && (out.starts_with(root.join("assets")) || !(is_zip || out.join(META).exists()))
    };
    match out.ancestors().skip(1).find(is_around) {
        Some(root) => Err(ExportError::InsidePack(out.clone(), root.to_owned())),
        None => Ok(out),
    }
}

pub(super) fn home_at(out: &Path) -> Home {
    if kinds::has_extension(out, &["zip"]) && !out.is_dir() {
        Home::Archive(out.to_owned())
    } else {
        Home::Folder(out.to_owned())
    }
}

/// Replacing removes files, so it is only for what is plainly another pack.
pub(super) fn check_replaceable(
    out: &Path,
    present: &Pack,
    source: Option<&Path>,
) -> Result<(), ExportError> {
    if source.is_some_and(|source| resolved(source).starts_with(out)) {
        return Err(ExportError::CannotReplace(out.to_owned(), "it holds what is being exported"));
    }
    let is_mark = |path: &str| {
        path == META
            || path.starts_with("assets/punchy/")
            || path.starts_with("assets/minecraft/punchy/")
    };
    if present.paths().next().is_some() && !present.paths().any(|path| is_mark(path.as_str())) {
        let label = "it has other files, and is not a pack";
        return Err(ExportError::CannotReplace(out.to_owned(), label));
    }
    Ok(())
}
