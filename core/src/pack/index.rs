//! Finding a pack's clips, and the rules that name them, without a search. The changes that could
//! make that wrong are here too.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::rules::Place;
use super::{Binding, Cue, Pack, PackPath, Role};
use crate::clip::{Clip, ClipEntry, ClipId};
use crate::parts::Definition;
use crate::playback::{ActionType, Movement};
use crate::skeleton::Side;

/// Each part is worked out when it is first needed, and shared by a pack's clones.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    clips: OnceLock<Arc<Clips>>,
    /// For each name in a rule: the file's place in the game's order, the entry, the field and the file.
    mentions: OnceLock<Arc<HashMap<String, Vec<Mention>>>>,
    pub(super) definitions: OnceLock<Definitions>,
    /// By the names of the clips.
    pub(super) cues: OnceLock<Arc<HashMap<String, Vec<Cue>>>>,
    /// It is another `Arc` whenever a picture, a model or the like has changed.
    pub(super) assets: Arc<()>,
}

type Definitions = Arc<[(PackPath, Arc<Definition>)]>;
type Mention = (usize, Place, usize, PackPath);

#[derive(Clone, Debug, Default)]
struct Clips {
    places: HashMap<ClipId, (PackPath, usize)>,
    by_name: HashMap<String, ClipId>,
    /// The linked copies of the clip of each name.
    followers: HashMap<String, Vec<ClipId>>,
}

impl Clips {
    fn add(&mut self, path: &PackPath, position: usize, entry: &ClipEntry) {
        self.places.insert(entry.id(), (path.clone(), position));
        self.by_name.insert(entry.name().to_owned(), entry.id());
        if let Some(original) = entry.clip().and_then(Clip::original) {
            self.followers.entry(original.to_owned()).or_default().push(entry.id());
        }
    }
}

impl Pack {
    fn clips(&self) -> &Clips {
        self.index.clips.get_or_init(|| {
            let mut clips = Clips::default();
            for (path, file) in self.clip_files() {
                file.entries()
                    .iter()
                    .enumerate()
                    .for_each(|(position, entry)| clips.add(path, position, entry));
            }
            // Their names belong to their definitions.
            for (path, file) in self.item_clip_files() {
                let places = file.entries().iter().enumerate();
                clips
                    .places
                    .extend(places.map(|(position, it)| (it.id(), (path.clone(), position))));
            }
            clips.by_name.extend(self.loaded().map(|(_, it)| (it.name().to_owned(), it.id())));
            Arc::new(clips)
        })
    }

    /// The file of the entry with this identity, and its position there.
    pub(crate) fn place_of(&self, id: ClipId) -> Option<(&PackPath, usize)> {
        self.clips().places.get(&id).map(|(path, position)| (path, *position))
    }

    /// The entry with this identity, and its file.
    pub fn entry(&self, id: ClipId) -> Option<(&PackPath, &ClipEntry)> {
        let (path, position) = self.place_of(id)?;
        Some((path, self.clip_files.get(path)?.entries().get(position)?))
    }

    /// The entry with exactly this name: the one that loads, or else any.
    pub fn find(&self, name: &str) -> Option<(&PackPath, &ClipEntry)> {
        self.entry(*self.clips().by_name.get(name.trim())?)
    }

    /// The linked copies of the clip of this name.
    pub(crate) fn followers_of(&self, name: &str) -> Vec<ClipId> {
        self.clips().followers.get(name).cloned().unwrap_or_default()
    }

    /// Every mention in this pack's rules that can play the clip of this name.
    pub fn bindings(&self, clip: &str) -> Vec<Binding> {
        let mentions = self.index.mentions.get_or_init(|| {
            let mut mentions = HashMap::<_, Vec<_>>::new();
            let files = self.rule_files().filter(|(path, _)| self.is_read_by_game(path));
            for (order, (path, file)) in files.enumerate() {
                for rule in file.rules() {
                    for (field, (_, name)) in rule.clips.iter().enumerate() {
                        mentions.entry(name.clone()).or_default().push((
                            order,
                            rule.place,
                            field,
                            path.clone(),
                        ));
                    }
                }
            }
            Arc::new(mentions)
        });
        let stem = Side::split_name(clip)
            .map(|(stem, _)| stem)
            .filter(|it| Side::split_name(it).is_none());
        let mut found: Vec<_> = stem
            .into_iter()
            .chain([clip])
            .filter_map(|name| mentions.get(name))
            .flatten()
            .collect();
        found.sort_unstable();
        let bind = |(_, place, field, path): &Mention| {
            let rule = self.rule_files.get(path)?.rule_at(*place)?;
            let is_beside = |action: &&str| self.rule_for(&rule.target, action).is_some();
            let family = ActionType::family_of(&rule.action);
            Some(Binding {
                is_movement: Movement::ON_ONE_CLOCK.contains(&family.as_str())
                    && Movement::ON_ONE_CLOCK[1..].iter().any(is_beside),
                file: path.clone(),
                rule: rule.clone(),
                field: rule.clips[*field].0.clone(),
            })
        };
        found.into_iter().filter_map(bind).collect()
    }

    /// Changes an entry where it stands.
    pub(crate) fn change_entry(&mut self, id: ClipId, change: impl FnOnce(&mut ClipEntry)) {
        let Some((path, position)) = self.place_of(id).map(|(path, at)| (path.clone(), at)) else {
            return;
        };
        let Some(file) = self.clip_files.get_mut(&path) else { return };
        let indexed = |it: &ClipEntry| {
            (it.name().to_owned(), it.clip().map(|clip| clip.original().map(str::to_owned)))
        };
        let before = indexed(&file.entries[position]);
        change(&mut file.entries[position]);
        if indexed(&file.entries[position]) != before {
            self.index.clips.take();
        }
    }

    /// Inserts an entry into a file, or with none takes out the one that is there.
    pub(crate) fn swap_entry(
        &mut self,
        path: &PackPath,
        position: usize,
        entry: Option<ClipEntry>,
    ) -> Option<ClipEntry> {
        let (file, clips) = (self.clip_files.get_mut(path)?, self.index.clips.take());
        let Some(entry) = entry else { return Some(file.entries.remove(position)) };
        // Importing and exporting add many clips in a row, none of which moves or hides another.
        let is_plain = |clips: &Arc<Clips>| {
            position == file.entries.len()
                && !file.format().moves_parts
                && !clips.by_name.contains_key(entry.name())
        };
        if let Some(mut clips) = clips.filter(is_plain) {
            Arc::make_mut(&mut clips).add(path, position, &entry);
            self.index.clips = clips.into();
        }
        file.entries.insert(position, entry);
        None
    }
}

impl Index {
    pub(super) fn forget_clips(&mut self) {
        self.clips.take();
    }

    pub(super) fn forget_rules(&mut self) {
        self.mentions.take();
        self.cues.take();
    }

    pub(super) fn forget_other(&mut self, role: Role) {
        match role {
            Role::Definition => drop((self.definitions.take(), self.cues.take())),
            _ => self.assets = Arc::default(),
        }
    }
}
