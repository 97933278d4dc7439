//! A resource pack: its clips, rules, sounds and everything else in it, and where it is stored.

mod archive;
mod atomic;
mod backups;
mod blob;
mod cues;
mod disk;
mod index;
pub(crate) mod kinds;
mod listing;
pub(crate) mod meta;
mod models;
mod open;
mod outside;
pub(crate) mod overlay;
pub(crate) mod path;
mod published;
mod recovery;
mod role;
pub(crate) mod rules;
pub(crate) mod sounds;
mod writer;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;

pub use atomic::{FileWrite, write_file};
pub use backups::{Backup, Backups, filing_name};
pub use blob::Blob;
pub use cues::Cue;
pub use disk::{Disk, Home, Overwrite, StorageError};
pub use meta::{About, GameRelease};
pub use outside::{Conflict, Merge, OutsideChanges};
pub use overlay::Overlay;
pub use path::{PackPath, is_reserved_name, slug};
pub use recovery::Recovery;
pub use rules::{
    Binding, CustomGroup, OptionKind, Physics, Rule, RuleFile, RuleOption, Setting, Target,
    TargetError,
};
pub use sounds::{Variant, sound_name};
pub use writer::{Writer, resolved};

pub(crate) use cues::cued_emitters;
pub(crate) use disk::read_if_present;
pub(crate) use open::assets_at;
pub(crate) use role::{Identity, MODELS, Role};

use crate::clip::{Clip, ClipEntry, ClipFile, ClipId, Format, is_emote_text};
use crate::problem::{Code, Problem};
use crate::skeleton::Side;
use crate::tables::table;

table!(FACTS: Facts = "tables/packs.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Facts {
    oldest_format: u32,
    newest_format: u32,
    groups: Vec<String>,
    releases: Vec<GameRelease>,
    /// What the game and other mods read at a pack's root.
    published_folders: Vec<String>,
    published_files: Vec<String>,
    /// Parts of the names of licences, credits and read-mes.
    notice_words: Vec<String>,
    /// Those of editors' projects, archives and backups.
    working_extensions: Vec<String>,
    /// Names that the mod treats specially.
    reserved_rule_files: Vec<String>,
    /// The file that the mod's own editor overwrites.
    studio_rule_file: String,
    built_in_sounds: Vec<String>,
}

type Stored<T = ()> = Result<T, StorageError>;

/// Everything in a pack. A clone shares its content, so a background job can have one cheaply.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    name: String,
    pub(crate) clip_files: BTreeMap<PackPath, ClipFile>,
    pub(crate) rule_files: BTreeMap<PackPath, RuleFile>,
    other_files: BTreeMap<PackPath, Blob>,
    /// Every path, after its form in lower case.
    caseless_paths: Arc<BTreeSet<(String, PackPath)>>,
    /// Problems met while listing the files, with the name of each file.
    pub(crate) remarks: Vec<(String, Problem)>,
    /// Whether the clip files lie outside the folders that the game reads.
    is_loose: bool,
    is_lone_file: bool,
    overlays: Vec<Overlay>,
    index: index::Index,
}

/// The content of one file.
#[derive(Clone, Debug)]
pub(crate) enum File {
    Clips(ClipFile),
    Rules(RuleFile),
    Other(Blob),
}

/// A problem, with the file and the clip that it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackProblem {
    /// Relative to the pack's root.
    pub file: String,
    /// The clip, if it is inside one.
    pub clip: Option<(ClipId, String)>,
    pub problem: Problem,
}

impl Pack {
    /// A pack with nothing in it but its `pack.mcmeta`.
    pub fn new(name: &str) -> Self {
        Self::from_files(name, [(PackPath::meta(), meta::new(name, meta::all_formats()).into())])
    }

    /// A pack made of files in memory.
    pub fn from_files(name: &str, files: impl IntoIterator<Item = (PackPath, Arc<[u8]>)>) -> Self {
        let mut pack = Self { name: name.to_owned(), ..Self::default() };
        for (path, bytes) in files {
            pack.swap_file(&path, Some(pack.read_file(&path, bytes)));
        }
        pack.attach_all_item_clips();
        pack
    }

    /// An empty folder for files of the Emote mod, which are no part of a resource pack.
    pub fn for_emotes(name: &str) -> Self {
        Self { name: name.to_owned(), is_loose: true, ..Self::default() }
    }

    /// Whether it is such a folder, or one such file.
    pub fn is_of_emotes(&self) -> bool {
        self.is_loose
            && self.rule_files.is_empty()
            && self.clip_files.values().all(ClipFile::is_emote)
    }

    /// The name of its folder, archive or file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is only a clip file, which has no place for rules or sounds.
    pub fn is_lone_file(&self) -> bool {
        self.is_lone_file
    }

    pub(crate) fn is_loose(&self) -> bool {
        self.is_loose
    }

    /// Its clip files but those of items, in the order in which the game reads them.
    pub fn clip_files(&self) -> impl Iterator<Item = (&PackPath, &ClipFile)> {
        let mut files = self.in_game_order(&self.clip_files);
        files.retain(|(_, file)| !file.format().moves_parts);
        files.sort_by_cached_key(|(path, _)| {
            !self.path_in_game(path).as_str().starts_with("assets/punchy/")
        });
        files.into_iter()
    }

    fn in_game_order<'a, T>(&self, files: &'a BTreeMap<PackPath, T>) -> Vec<(&'a PackPath, &'a T)> {
        let mut files = Vec::from_iter(files);
        if !self.overlays.is_empty() {
            files.sort_by_cached_key(|(path, _)| self.path_in_game(path));
        }
        files
    }

    /// Its rule files, in the order in which the game reads them.
    pub fn rule_files(&self) -> impl Iterator<Item = (&PackPath, &RuleFile)> {
        self.in_game_order(&self.rule_files).into_iter()
    }

    /// Every entry of those files, whether it loads or not.
    pub fn entries(&self) -> impl Iterator<Item = (&PackPath, &ClipEntry)> {
        self.clip_files()
            .flat_map(|(path, file)| file.entries().iter().map(move |entry| (path, entry)))
    }

    /// The clip with this identity, unless it is broken.
    pub fn clip(&self, id: ClipId) -> Option<&Clip> {
        self.entry(id)?.1.clip()
    }

    /// The entries that the game loads: of two with one name, only the one that wins.
    pub fn loaded(&self) -> impl Iterator<Item = (&PackPath, &ClipEntry)> {
        let mut names = HashSet::new();
        self.clip_files()
            .filter(|(path, _)| self.is_read_by_game(path))
            .flat_map(|(path, file)| file.final_entries().map(move |entry| (path, entry)))
            .filter(move |(_, entry)| entry.clip().is_some() && names.insert(entry.name()))
    }

    /// The clips for the arms among [`Self::loaded`].
    pub fn arm_clips(&self) -> impl Iterator<Item = &Clip> {
        self.loaded().filter_map(|(_, it)| it.clip()).filter(|it| it.format().is_first_person)
    }

    /// Like [`Self::loaded`], with those that only other game versions load, by its overlays.
    pub fn loaded_in_any_version(&self) -> impl Iterator<Item = (&PackPath, &ClipEntry)> {
        let mut names = HashSet::new();
        let layer = |path| self.overlay_of(path).map(|it| &it.directory);
        self.clip_files()
            .filter(|(path, _)| self.is_loose || self.path_in_game(path).is_legal())
            .flat_map(|(path, file)| file.final_entries().map(move |entry| (path, entry)))
            .filter(move |(path, entry)| {
                entry.clip().is_some() && names.insert((layer(path), entry.name()))
            })
    }

    /// The entries that a rule naming `name` can play: that clip, and its copy for each hand.
    pub fn copies(&self, name: &str) -> Vec<(&PackPath, &ClipEntry)> {
        let suffixes = std::iter::once("").chain(Side::BOTH.map(Side::suffix));
        let names = suffixes.map(|suffix| format!("{}{suffix}", name.trim()));
        names
            .filter(|copy| rules::can_play(name.trim(), copy))
            .filter_map(|copy| self.find(&copy))
            .collect()
    }

    /// What was met while its files were listed: links, a wrapping folder and the like.
    pub fn remarks(&self) -> &[(String, Problem)] {
        &self.remarks
    }

    /// Everything that was wrong with its files when they were read.
    pub fn problems(&self) -> Vec<PackProblem> {
        let mut found = Vec::new();
        let mut add = |file: &str, entry: Option<&ClipEntry>, problems: &[Problem]| {
            let clip = entry.map(|entry| (entry.id(), entry.name().to_owned()));
            found.extend(problems.iter().map(|problem| PackProblem {
                file: file.to_owned(),
                clip: clip.clone(),
                problem: problem.clone(),
            }));
        };
        for (file, problem) in &self.remarks {
            add(file, None, std::slice::from_ref(problem));
        }
        for path in self.clip_files.keys().chain(self.rule_files.keys()) {
            if !self.is_loose && !self.path_in_game(path).is_legal() {
                add(path.as_str(), None, &[Problem::of_file(Code::InvalidPath, path::REFUSAL)]);
            }
        }
        for (path, file) in self.clip_files().chain(self.item_clip_files()) {
            add(path.as_str(), None, file.problems());
            for entry in file.final_entries() {
                add(path.as_str(), Some(entry), entry.problems());
            }
        }
        for (path, file) in &self.rule_files {
            add(path.as_str(), None, file.problems());
        }
        found
    }

    /// Clips outside a pack's folders count as loading, since exporting puts them in their place.
    pub(crate) fn is_read_by_game(&self, path: &PackPath) -> bool {
        let is_in_place = |path: PackPath| path.is_legal() && path.as_str().starts_with("assets/");
        self.is_loose || (is_in_place(self.path_in_game(path)) && self.is_on_top(path))
    }

    pub(crate) fn has_file(&self, path: &PackPath) -> bool {
        self.clip_files.contains_key(path)
            || self.rule_files.contains_key(path)
            || self.other_files.contains_key(path)
    }

    /// Its files that would be the one at this path on a disk that ignores case.
    pub(crate) fn files_like(&self, path: &PackPath) -> impl Iterator<Item = &PackPath> + use<'_> {
        let wanted = path.caseless();
        let from_there = self.caseless_paths.range((wanted.clone(), PackPath::LEAST)..);
        from_there.take_while(move |(caseless, _)| *caseless == wanted).map(|(_, path)| path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &PackPath> {
        self.clip_files.keys().chain(self.rule_files.keys()).chain(self.other_files.keys())
    }

    /// The files that the game reads as JSON: clips, rules, definitions, `pack.mcmeta` and `sounds.json`.
    pub fn text_files(&self) -> impl Iterator<Item = &PackPath> {
        self.paths().filter(|path| self.role_of(path) != Role::Other)
    }

    pub(crate) fn other_files(&self) -> &BTreeMap<PackPath, Blob> {
        &self.other_files
    }

    /// Every file as it would be saved now.
    pub(crate) fn contents(&self) -> impl Iterator<Item = (&PackPath, Blob)> {
        self.contents_with(ClipFile::to_bytes)
    }

    fn contents_with(
        &self,
        text_of: fn(&ClipFile) -> Arc<[u8]>,
    ) -> impl Iterator<Item = (&PackPath, Blob)> {
        let clips: Vec<_> = self
            .clip_files
            .par_iter()
            .map(|(path, file)| (path, Blob::of(text_of(file))))
            .collect();
        let rules = self.rule_files.iter().map(|(path, file)| (path, Blob::of(file.bytes())));
        self.other_files.iter().map(|(path, blob)| (path, blob.clone())).chain(rules).chain(clips)
    }

    /// One file as it would be saved now.
    pub fn content(&self, path: &PackPath) -> Option<Blob> {
        let clips = self.clip_files.get(path).map(ClipFile::to_bytes);
        let text = clips.or_else(|| self.rule_files.get(path).map(RuleFile::bytes));
        text.map(Blob::of).or_else(|| self.other_files.get(path).cloned())
    }

    pub(crate) fn read(&self, path: &PackPath) -> Stored<Option<Arc<[u8]>>> {
        let bytes = self.content(path).map(|blob| blob.read()).transpose();
        bytes.map_err(|error| StorageError::reading(path.as_str(), error))
    }

    pub(crate) fn read_file(&self, path: &PackPath, bytes: Arc<[u8]>) -> File {
        let is_emote = self.is_loose && path.is_json() && is_emote_text(&bytes);
        File::read(if is_emote { Role::Clips } else { self.role_of(path) }, bytes)
    }

    /// Reads a file into memory, so that undo still has it once it is gone from the disk.
    pub(crate) fn hold_in_memory(&mut self, path: &PackPath) {
        if let Some(blob) = self.other_files.get_mut(path)
            && let Ok(bytes) = blob.read()
        {
            *blob = Blob::of(bytes);
        }
    }

    /// Puts a file in place, or removes it, and returns what was there.
    pub(crate) fn swap_file(&mut self, path: &PackPath, file: Option<File>) -> Option<File> {
        let old = (self.clip_files.remove(path).map(File::Clips))
            .or_else(|| self.rule_files.remove(path).map(File::Rules))
            .or_else(|| self.other_files.remove(path).map(File::Other));
        for file in [&old, &file].into_iter().flatten() {
            match file {
                File::Clips(_) => self.index.forget_clips(),
                File::Rules(_) => self.index.forget_rules(),
                File::Other(_) => self.index.forget_other(self.path_in_game(path).role()),
            }
        }
        match (&old, &file) {
            (None, Some(_)) => {
                _ = Arc::make_mut(&mut self.caseless_paths).insert((path.caseless(), path.clone()))
            }
            (Some(_), None) => {
                _ = Arc::make_mut(&mut self.caseless_paths).remove(&(path.caseless(), path.clone()))
            }
            _ => {}
        }
        match file {
            Some(File::Clips(file)) => drop(self.clip_files.insert(path.clone(), file)),
            Some(File::Rules(file)) => drop(self.rule_files.insert(path.clone(), file)),
            Some(File::Other(blob)) => drop(self.other_files.insert(path.clone(), blob)),
            None => {}
        }
        if path.as_str() == path::META {
            self.follow_overlays();
        }
        old
    }

    /// The text of a file that is edited as text: anything but a clip file that is in memory.
    pub(crate) fn text(&self, path: &PackPath) -> Option<Arc<[u8]>> {
        let rules = self.rule_files.get(path).map(RuleFile::bytes);
        rules.or_else(|| self.other_files.get(path)?.in_memory())
    }
}

/// A short mark by which the same bytes are known again. It is stored, so it never changes.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, bytes);
    std::hash::Hasher::finish(&hasher)
}

impl File {
    pub(crate) fn read(role: Role, bytes: Arc<[u8]>) -> Self {
        match role {
            Role::Clips => Self::Clips(ClipFile::read(bytes)),
            Role::Rules => Self::Rules(RuleFile::read(bytes)),
            Role::ItemClips => Self::Clips(ClipFile::read_as(bytes, &Format::PARTS)),
            Role::Definition | Role::Settings | Role::Other => Self::Other(Blob::of(bytes)),
        }
    }
}

impl std::fmt::Display for PackProblem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.file, self.problem)?;
        self.clip.iter().try_for_each(|(_, name)| write!(formatter, " in the clip `{name}`"))
    }
}
