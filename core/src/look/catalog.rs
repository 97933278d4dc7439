//! Every item of a game, with what its files tell of it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::Resources;
use super::files::Files;
use super::index::may_be_item;
use super::library::cached;
use crate::clip::{ClipFile, Format};
use crate::pack::Blob;
use crate::parts::{Definition, file_of};

const BETTER_COMBAT: &str = "bettercombat:";
/// How many files of weapon attributes may lead to one another.
const MOST_PARENTS: usize = 8;

/// What an item's model says it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Form {
    Flat,
    /// It is held as a sword is.
    Tool,
    Cube,
    /// Any other block.
    Block,
    /// The game or a mod draws it by code.
    ByCode,
    Other,
}

#[derive(Debug)]
pub(crate) struct Known {
    pub(crate) form: Form,
    /// Whether the jar that has it has item tags too, so that it is in no others.
    pub(crate) has_tags: bool,
    name: Option<String>,
}

#[derive(Debug, Default)]
pub struct Catalog {
    items: BTreeMap<String, Known>,
    /// The tags that list each id or `#tag`.
    listed_in: HashMap<String, Vec<String>>,
    weapons: HashMap<String, String>,
    pub(crate) has_the_game: bool,
    pub(super) files: Files,
    /// The model parts of the game's own packs and mods, the highest first: a file, its pack and what it says.
    pub(crate) definitions: Vec<(String, String, Arc<Definition>)>,
    clip_files: Mutex<HashMap<String, Option<Arc<ClipFile>>>>,
}

impl Catalog {
    /// The highest first.
    pub(super) fn of(sources: &[Resources]) -> Self {
        let mut catalog =
            Self { has_the_game: sources.iter().any(Resources::is_the_game), ..Self::default() };
        let (lowest_first, mut names) = (sources.iter().rev().map(|it| &it.index), BTreeMap::new());
        for index in lowest_first.clone() {
            names.extend(index.names.iter().map(|(id, name)| (id.clone(), name)));
            catalog.weapons.extend(index.weapons.clone());
            for (tag, members) in &index.tags {
                members.iter().for_each(|it| {
                    catalog.listed_in.entry(it.clone()).or_default().push(tag.clone())
                });
            }
        }
        // A resource pack changes how an item looks, and not what it is.
        for index in lowest_first {
            for (id, &form) in index.forms.iter().filter(|(id, _)| may_be_item(&names, id)) {
                let name = names.get(id).map(|it| (*it).clone());
                catalog.items.entry(id.clone()).or_insert(Known {
                    form,
                    has_tags: !index.tags.is_empty(),
                    name,
                });
            }
        }
        catalog.items.remove("minecraft:air");
        catalog.files = Files::new(sources.to_vec());
        let read = |(path, pack): (&String, &String)| {
            let definition = Definition::read(&catalog.files.json(path).ok()?).ok()?;
            definition.clip_files.iter().for_each(|it| drop(catalog.clip_file(&file_of(it))));
            Some((path.clone(), pack.clone(), Arc::new(definition)))
        };
        let paths = sources
            .iter()
            .flat_map(|it| it.index.definitions.iter().map(|path| (path, &it.index.name)));
        catalog.definitions = paths.filter_map(read).collect();
        catalog
    }

    pub(crate) fn file(&self, path: &str) -> Option<&Blob> {
        Some(self.files.find(path).ok()?.1)
    }

    /// The item clips at a path under `assets`.
    pub(crate) fn clip_file(&self, path: &str) -> Option<Arc<ClipFile>> {
        let read =
            || Some(Arc::new(ClipFile::read_as(self.file(path)?.read().ok()?, &Format::PARTS)));
        cached(&self.clip_files, path.to_owned(), read)
    }

    /// In the order of the alphabet.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.items.keys().map(String::as_str)
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Known> {
        self.items.get(id)
    }

    pub fn has(&self, id: &str) -> bool {
        self.items.contains_key(id)
    }

    /// What the game calls an item in English.
    pub fn name_of(&self, id: &str) -> Option<&str> {
        self.items.get(id)?.name.as_deref()
    }

    /// Whether a game is known, and has no item of this full id.
    pub fn lacks(&self, id: &str) -> bool {
        self.has_the_game && !self.has(id)
    }

    /// Every tag that has an item, by itself or through other tags.
    pub fn tags_of(&self, id: &str) -> BTreeSet<&str> {
        let (mut tags, mut open) = (BTreeSet::new(), vec![id.to_owned()]);
        while let Some(member) = open.pop() {
            let holders = self.listed_in.get(&member).into_iter().flatten();
            open.extend(
                holders.filter(|tag| tags.insert(tag.as_str())).map(|tag| format!("#{tag}")),
            );
        }
        tags
    }

    /// The preset of the mod Better Combat that an item builds on, such as `claymore`.
    pub(crate) fn weapon_preset(&self, id: &str) -> Option<&str> {
        let parents = std::iter::successors(self.weapons.get(id), |it| self.weapons.get(*it));
        parents.take(MOST_PARENTS).find_map(|it| it.strip_prefix(BETTER_COMBAT))
    }
}
