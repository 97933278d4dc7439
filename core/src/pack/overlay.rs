//! Overlays: folders with `assets` of their own, which lie over the pack's in some game versions.
//!
//! Haymaker plays a pack as the newest version in its range does.

use std::collections::BTreeMap;

use super::meta::{self, Formats};
use super::{Blob, File, Pack, PackPath, Role};
use crate::json::Node;

/// One entry under `overlays` in `pack.mcmeta`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Overlay {
    /// Its folder at the pack's root.
    pub directory: String,
    /// The oldest and the newest format that use it, if the entry says.
    pub formats: Option<(u32, u32)>,
    /// Whether the newest version in the pack's range uses it.
    pub is_active: bool,
}

pub(crate) fn entries(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.get_path(&["overlays", "entries"]).into_iter().flat_map(Node::items)
}

impl Pack {
    /// Its overlays. A later one lies over an earlier one.
    pub fn overlays(&self) -> &[Overlay] {
        &self.overlays
    }

    pub fn overlay_of(&self, path: &PackPath) -> Option<&Overlay> {
        let (top, _) = path.as_str().split_once('/').filter(|(top, _)| *top != "assets")?;
        self.overlays.iter().filter(|it| it.directory == top).max_by_key(|it| it.is_active)
    }

    /// The path that the game knows a file by.
    pub(crate) fn path_in_game(&self, path: &PackPath) -> PackPath {
        let inside =
            self.overlay_of(path).and_then(|_| PackPath::new(path.as_str().split_once('/')?.1));
        inside.unwrap_or_else(|| path.clone())
    }

    /// The file that the game reads for a path, if an overlay has one.
    pub(crate) fn overlaid(&self, path: &PackPath) -> Option<PackPath> {
        let active = self.overlays.iter().rev().filter(|it| it.is_active);
        active
            .filter_map(|it| PackPath::new(&format!("{}/{path}", it.directory)))
            .find(|it| self.has_file(it))
    }

    /// Whether a file is neither under an overlay's file nor in an overlay for other versions.
    pub(super) fn is_on_top(&self, path: &PackPath) -> bool {
        self.overlays.is_empty()
            || self
                .overlaid(&self.path_in_game(path))
                .map_or(self.overlay_of(path).is_none(), |top| top == *path)
    }

    /// Its pictures, models and the like, by the paths that the game knows them by.
    pub(crate) fn assets(&self) -> BTreeMap<PackPath, Blob> {
        let on_top = self.other_files.iter().filter(|(path, _)| self.is_on_top(path));
        on_top.map(|(path, blob)| (self.path_in_game(path), blob.clone())).collect()
    }

    /// The pack as it is without its overlays.
    pub(crate) fn base(&self) -> Self {
        let mut base = self.clone();
        for path in self.paths().filter(|path| self.overlay_of(path).is_some()) {
            base.swap_file(path, None);
        }
        base
    }

    /// Reads the entries again, and with them the clips and rules in their folders.
    pub(super) fn follow_overlays(&mut self) {
        let document =
            self.text(&PackPath::meta()).and_then(|text| meta::parse_settings(&text).ok());
        let (_, newest) = self.about().formats;
        let read = |entry: Node<'_>| {
            let formats = Formats::of_overlay(entry).range();
            let is_active = formats.is_some_and(|(low, high)| (low..=high).contains(&newest));
            Some(Overlay {
                directory: entry.get("directory")?.text()?.into_owned(),
                formats,
                is_active,
            })
        };
        self.overlays =
            document.iter().flat_map(|it| entries(it.root())).filter_map(read).collect();
        self.index = Default::default();
        let unread = self.other_files.iter().filter(|(path, _)| self.overlay_of(path).is_some());
        let read = unread.filter_map(|(path, blob)| {
            let role = Some(self.role_of(path)).filter(|role| *role != Role::Other)?;
            Some((path.clone(), File::read(role, blob.read().ok()?)))
        });
        for (path, file) in read.collect::<Vec<_>>() {
            self.swap_file(&path, Some(file));
        }
    }
}
