//! From a path to a pack.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use rayon::prelude::*;

use super::listing::{Listing, check_cancel};
use super::path::{META, META_AS_TEXT};
use super::role::{MODELS, is_carried, role_by_content};
use super::{Blob, Disk, File, Home, Pack, PackPath, Role, StorageError, Stored, kinds};
use crate::Progress;
use crate::clip::{ClipFile, is_emote_text};
use crate::problem::{Code, Problem};

impl Pack {
    /// Opens a pack's folder, a zip, a mod's jar, a folder of clip files or one clip file.
    ///
    /// This fails only if the path itself cannot be read. Broken files inside it are
    /// [problems](Self::problems), and do not hide the good ones.
    pub fn open(path: &Path) -> Stored<(Self, Disk)> {
        Self::open_until(path, &Progress::default())
    }

    /// Like [`Self::open`], but it fails soon after a cancel.
    pub fn open_until(path: &Path, progress: &Progress) -> Stored<(Self, Disk)> {
        let path = dunce::canonicalize(path).map_err(|error| StorageError::reading(path, error))?;
        // A file of model parts means nothing without the others.
        let is_of_model = path.is_file() && path.iter().any(|part| part == MODELS);
        if let Some((start, inside)) =
            enclosing_pack(path.parent().filter(|_| is_of_model).unwrap_or(&path))
        {
            let (pack, disk) = Self::open_until(start, progress)?;
            return Ok((pack, Disk { entered_at: Some(inside.to_owned()), ..disk }));
        }
        let is_assets_only = path.ends_with("assets") && !path.join("assets").exists();
        let (mut listing, mut home) = match path.parent() {
            Some(root) if path.ends_with(META) || path.ends_with(META_AS_TEXT) => {
                return Self::open_until(root, progress);
            }
            _ if is_archive(&path) => (Listing::of_archive(&path)?, Home::Archive(path)),
            _ if !path.is_dir() => return Self::open_lone_file(&path),
            // Modpacks keep such a folder with no `pack.mcmeta` beside it.
            Some(root) if is_assets_only => {
                (Listing::of_folder_until(root, &path, progress)?, Home::Folder(root.to_owned()))
            }
            _ => (Listing::of_folder_until(&path, &path, progress)?, Home::Folder(path)),
        };
        match (listing.unwrap(home.path().unwrap_or(Path::new("")))?, &mut home) {
            (Some(wrapper), Home::Folder(root)) => root.extend(wrapper.split('/')),
            (Some(wrapper), _) => {
                let message = "everything is inside this folder, so Minecraft sees no pack";
                listing.remarks.push((wrapper, Problem::of_file(Code::WrappedPack, message)));
            }
            (None, _) => {}
        }
        let mut pack = Self::from_listing(&home, listing, progress)?;
        let is_of_another_kind =
            home.path().is_some_and(|it| is_carried(&it.join("").to_string_lossy()));
        if pack.clip_files.is_empty() && !pack.has_file(&PackPath::meta()) && !is_of_another_kind {
            pack.gather_loose_clips();
        }
        let disk = Disk { is_assets_only, ..Disk::holding(home, &pack) };
        Ok((pack, disk))
    }

    /// Opens a folder or a zip exactly as Minecraft would. One that does not exist yet is empty.
    pub(crate) fn open_destination(home: Home) -> Stored<(Self, Disk)> {
        let listing = match &home {
            Home::Folder(root) if root.exists() => Listing::of_folder(root, root)?,
            Home::Archive(path) if path.exists() => Listing::of_archive(path)?,
            _ => Listing::default(),
        };
        let pack = Self::from_listing(&home, listing, &Progress::default())?;
        let disk = Disk::holding(home, &pack);
        Ok((pack, disk))
    }

    fn open_lone_file(path: &Path) -> Stored<(Self, Disk)> {
        let failed = |error| StorageError::reading(path, error);
        let bytes = Blob::in_file(path.to_owned()).read().map_err(failed)?;
        if let Some(cause) = kinds::refusal_of_lone_file(path, &bytes) {
            return Err(failed(cause));
        }
        let name = path.file_name().and_then(|name| PackPath::new(name.to_str()?));
        let name = name.ok_or_else(|| failed(io::Error::other("its name is not valid text")))?;
        let mut pack =
            Self { name: name.to_string(), is_loose: true, is_lone_file: true, ..Self::default() };
        let is_rules = role_by_content(&bytes) == Role::Rules;
        let file = Some(File::read(if is_rules { Role::Rules } else { Role::Clips }, bytes));
        pack.swap_file(&name, file);
        let disk = Disk::holding(Home::File(path.to_owned()), &pack);
        Ok((pack, disk))
    }

    fn from_listing(home: &Home, mut listing: Listing, progress: &Progress) -> Stored<Self> {
        listing.check_text(home.path().unwrap_or(Path::new("")))?;
        let name = match home {
            Home::Archive(path) => path.file_stem(),
            _ => home.path().and_then(Path::file_name),
        };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let mut pack = Self { name, ..Self::default() };
        let read = |(path, blob): (PackPath, Blob)| {
            let role = path.role();
            let file = (role != Role::Other && !progress.is_cancelled())
                .then(|| blob.read().map(|bytes| File::read(role, bytes)));
            (path, blob, file)
        };
        let files: Vec<_> = std::mem::take(&mut listing.files).into_par_iter().map(read).collect();
        check_cancel(progress, home.path().unwrap_or(Path::new("")))?;
        for (path, blob, file) in files {
            let file = file.and_then(|file| {
                file.inspect_err(|error| listing.unreadable(path.to_string(), error)).ok()
            });
            pack.swap_file(&path, Some(file.unwrap_or(File::Other(blob))));
        }
        pack.follow_overlays();
        pack.attach_all_item_clips();
        Ok(Self { remarks: listing.remarks, ..pack })
    }

    /// Takes as a clip file any JSON outside `assets` that mentions `animations`, or is the Emote mod's.
    fn gather_loose_clips(&mut self) {
        let candidates = self.other_files.iter().filter(|(path, _)| {
            path.is_json()
                && !path.as_str().starts_with("assets/")
                && !is_carried(path.as_str())
                && path.model_folder().is_none()
        });
        let found = candidates.filter_map(|(path, blob)| {
            let bytes = blob.read().ok()?;
            let looks_like_clips = path.as_str().ends_with(".animation.json")
                || String::from_utf8_lossy(&bytes).contains("animations")
                || is_emote_text(&bytes);
            looks_like_clips.then(|| (path.clone(), ClipFile::read(bytes)))
        });
        for (path, file) in found.collect::<Vec<_>>() {
            self.swap_file(&path, Some(File::Clips(file)));
            self.is_loose = true;
        }
    }
}

/// The files under `assets` in a folder or an archive of any name.
pub(crate) fn assets_at(path: &Path) -> Stored<BTreeMap<PackPath, Blob>> {
    let is_data = |name: &str| [".json", ".png", ".mcmeta"].iter().any(|end| name.ends_with(end));
    let mut listing = if path.is_dir() {
        Listing::of_folder(path, path)?
    } else {
        Listing::of_archive_in_place(path, is_data)?
    };
    // A mod may bring optional packs along, in folders of its jar.
    if !kinds::has_extension(path, &["jar"]) {
        listing.unwrap(path)?;
    }
    Ok(listing.files)
}

/// For a folder inside a pack's `assets`: what opens that pack, and the folder's path in it.
fn enclosing_pack(path: &Path) -> Option<(&Path, &Path)> {
    if !path.is_dir() || [META, "assets"].iter().any(|mark| path.join(mark).exists()) {
        return None;
    }
    path.ancestors().filter(|folder| folder.ends_with("assets")).find_map(|assets| {
        let root = assets.parent()?;
        let inside = path.strip_prefix(root).ok()?;
        if root.join(META).is_file() {
            return Some((root, inside));
        }
        // Anyone may keep loose clips somewhere under a folder called `assets`.
        let is_punchys = inside.iter().take(3).any(|part| part == "punchy");
        (is_punchys && assets != path).then_some((assets, inside))
    })
}

fn is_archive(path: &Path) -> bool {
    kinds::has_extension(path, &["zip", "jar"]) && path.is_file()
}
