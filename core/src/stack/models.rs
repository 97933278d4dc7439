//! Which model parts an item is drawn from, through all the packs and the game's own files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::{Question, Stack};
use crate::clip::{Clip, ClipEntry, ClipFile, Format};
use crate::pack::Blob;
use crate::pack::rules::full_name;
use crate::parts::{Definition, Emitter, file_of, guesses};
use crate::playback::{Cast, Held, IDLE, ItemModel, Partner};
use crate::skeleton::Side;

#[derive(Debug, Default)]
pub(super) struct Models {
    /// The highest pack's first.
    all: Vec<Arc<ItemModel>>,
    /// For each id and `#tag`, the places of those that list it.
    claims: HashMap<String, Vec<usize>>,
}

impl Stack {
    fn models(&self) -> &Models {
        self.models.get_or_init(|| {
            let of_packs = self.packs().iter().flat_map(|pack| {
                pack.definitions().iter().map(|(path, it)| {
                    (pack.path_in_game(path).to_string(), pack.name().to_owned(), Arc::clone(it))
                })
            });
            let (mut models, mut paths) = (Models::default(), HashSet::new());
            // A file hides those at the same path in lower packs.
            let found = of_packs
                .chain(self.catalog.definitions.iter().cloned())
                .filter(|(path, ..)| paths.insert(path.clone()));
            for (file, pack, definition) in found {
                for item in &definition.items {
                    models.claims.entry(full_name(item)).or_default().push(models.all.len());
                }
                let clips = self.item_clips(&definition);
                models.all.push(Arc::new(ItemModel {
                    definition,
                    file,
                    pack,
                    clips,
                    version: self.version,
                }));
            }
            models
        })
    }

    /// Those of a definition's files, each from the highest pack that has it.
    pub(crate) fn item_clips(&self, definition: &Definition) -> Vec<ClipEntry> {
        let of_file = |reference: &String| {
            let path = file_of(reference);
            let of_pack =
                self.packs().iter().find_map(|pack| pack.clip_files.get(&pack.file_at(&path)?));
            let entries = |file: &ClipFile| Vec::from_iter(file.final_entries().cloned());
            match of_pack {
                Some(file) if file.format().moves_parts => entries(file),
                Some(file) => entries(&ClipFile::read_as(file.to_bytes(), &Format::PARTS)),
                None => self.catalog.clip_file(&path).map(|it| entries(&it)).unwrap_or_default(),
            }
        };
        definition.clip_files.iter().flat_map(of_file).collect()
    }

    /// The file at a path under `assets`, from the highest pack or the game.
    pub(crate) fn asset(&self, path: &str) -> Option<Blob> {
        self.packs()
            .iter()
            .find_map(|pack| pack.asset(path))
            .or_else(|| self.catalog.file(path).cloned())
    }

    /// Every model that lists an item by its full id or a tag, the highest pack's first.
    pub(crate) fn claims_on(&self, id: &str) -> Vec<&Arc<ItemModel>> {
        let Models { all, claims } = self.models();
        if all.is_empty() {
            return Vec::new();
        }
        let names = self
            .catalog
            .tags_of(id)
            .into_iter()
            .map(|tag| format!("#{tag}"))
            .chain([id.to_owned()]);
        let places = BTreeSet::from_iter(names.filter_map(|it| claims.get(&it)).flatten());
        places.into_iter().map(|&index| &all[index]).collect()
    }

    pub(super) fn model_of(&self, id: &str) -> Option<Arc<ItemModel>> {
        guesses::winner(self.claims_on(id).into_iter()).cloned()
    }

    pub(super) fn items_with_models(&self) -> impl Iterator<Item = &str> {
        self.models().claims.keys().map(String::as_str).filter(|it| !it.starts_with('#'))
    }

    /// An item that a definition stands for.
    pub fn item_of(&self, definition: &Definition) -> Option<Held> {
        let member = |name: &String| match name.strip_prefix('#') {
            Some(_) => {
                let tag = &full_name(name)[1..];
                self.catalog
                    .ids()
                    .find(|id| self.catalog.tags_of(id).contains(tag))
                    .map(|id| self.item(id))
            }
            None => Some(self.item(name)),
        };
        definition.items.iter().find_map(member)
    }

    /// A player who holds the item of a definition, and does what plays one of its clips.
    pub(crate) fn cast_for_parts(&self, definition: &Definition, clip: &str) -> Cast {
        let plainest = definition.entries_playing(clip).min_by_key(|it| it.conditions.len());
        let action = plainest.map_or(IDLE, |it| &it.action).to_owned();
        let side = Side::split_name(clip).map_or(Side::Right, |(_, side)| side);
        Cast { action, acting: side, main_arm: side, ..Cast::holding(self.item_of(definition)) }
    }

    pub(super) fn cast_for_item_clip(&self, clip: &Clip) -> Cast {
        let definitions = self.models().all.iter().map(|it| &it.definition);
        let own =
            definitions.filter(|it| clip.item_file().is_some_and(|file| it.has_clips_in(file)));
        let likely = own.min_by_key(|it| it.entries_playing(clip.name()).next().is_none());
        likely.map_or_else(
            || Cast { action: IDLE.to_owned(), ..Cast::holding(None) },
            |it| self.cast_for_parts(it, clip.name()),
        )
    }

    /// The arm clip that a cast's action plays.
    pub(super) fn partner_for(&self, cast: &Cast) -> Option<Partner> {
        let question =
            Question { hand: cast.acting, ..Question::new(cast.item.as_ref()?.id(), &cast.action) };
        Some(Partner(Arc::new(self.clip(self.answer(&question).clips.first()?)?.clone())))
    }

    /// Those of an item's definition and of its rules.
    pub fn emitters(&self, item: &Held) -> Vec<Emitter> {
        let targets = self.targets_for(item);
        let of_rules = Emitter::LISTS.iter().find_map(|list| self.first_set(&targets, &[list]));
        let mut emitters =
            of_rules.map(|(list, _)| Emitter::all_in(&list.to_value())).unwrap_or_default();
        emitters
            .extend(item.model().into_iter().flat_map(|it| it.definition.emitters.iter().cloned()));
        emitters
    }
}
