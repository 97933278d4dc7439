//! Several packs and the mod's own content together: whose clip and whose rule the game takes.

mod built_in;
mod casting;
mod clips;
mod grouping;
mod membership;
mod models;
mod movement;
mod player;
mod rulebook;
mod settings;
mod sounds;
mod step;
mod tunable;
mod verdict;
mod why;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub(crate) use built_in::group_by_name;
pub use built_in::known_items;
pub(crate) use built_in::meant_item;
pub use clips::ClipCopy;
pub use grouping::Basis;
pub use movement::{SPRINT_SPEED, WALK_SPEED};
pub use player::{Happened, Input, Join, Player};
pub use rulebook::Entry;
pub use settings::Source;
pub use sounds::SoundFile;
pub use step::Cause;
pub use tunable::{Hanging, Tunable};
pub use why::{Answer, Question};

pub(crate) use built_in::{is_built_in_clip, is_played_by_name};
pub(crate) use membership::members;

use crate::Version;
use crate::look::Catalog;
use crate::pack::{CustomGroup, Pack, PackPath, RuleFile, Target};

/// A pack's place in a stack, from 0 for the highest.
pub type Level = usize;

/// The active packs, the highest first, above what comes with the mod.
#[derive(Debug)]
pub struct Stack {
    /// The last holds the built-in rules.
    packs: Vec<Pack>,
    version: Version,
    /// For each name, the copies that load, the winner first.
    clips: HashMap<String, Vec<ClipCopy>>,
    /// Each target that has a list, with its entries from every pack.
    lists: Vec<(Target, Vec<Entry>)>,
    list_places: HashMap<Target, usize>,
    membership: membership::Membership,
    /// Each mention of a target, in the order of merging: its file, and its place among the tunings there.
    mentions: HashMap<Target, Vec<(Level, PackPath, usize)>>,
    catalog: Arc<Catalog>,
    models: OnceLock<models::Models>,
    sound_events: OnceLock<sounds::Events>,
}

impl Stack {
    /// Merges packs as a release of the mod does.
    pub fn new(packs: impl IntoIterator<Item = Pack>, version: Version) -> Self {
        let packs: Vec<_> = packs.into_iter().chain([built_in::rules().clone()]).collect();
        let clips = clips::by_name(&packs, version);
        let (lists, list_places, membership, mentions, catalog, models) = Default::default();
        let mut stack = Self {
            packs,
            version,
            clips,
            lists,
            list_places,
            membership,
            mentions,
            catalog,
            models,
            sound_events: OnceLock::new(),
        };
        stack.mentions = stack.all_mentions();
        stack.membership = membership::Membership::of(&stack);
        stack.lists = stack.merged_lists();
        let places = stack.lists.iter().enumerate();
        stack.list_places = places.map(|(place, (target, _))| (target.clone(), place)).collect();
        stack
    }

    /// The same in a game with these items. With none, an item's id is all that tells its group.
    #[must_use]
    pub fn in_game(self, catalog: &Arc<Catalog>) -> Self {
        Self { catalog: Arc::clone(catalog), models: OnceLock::new(), ..self }
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Why an id is probably no item's, if it is.
    pub fn doubt_about(&self, id: &str) -> Option<String> {
        let full = crate::pack::rules::full_id(id);
        match meant_item(id).filter(|_| !self.catalog.has(&full)) {
            Some(meant) => Some(format!("`{id}` is no known item, but `{meant}` is")),
            None => self.catalog.lacks(&full).then(|| format!("the game has no `{id}`")),
        }
    }

    pub fn packs(&self) -> &[Pack] {
        &self.packs[..self.built_in_level()]
    }

    /// The level of what comes with the mod, which is below every pack.
    pub fn built_in_level(&self) -> Level {
        self.packs.len() - 1
    }

    /// The name of the pack at a level.
    pub fn name_of(&self, level: Level) -> &str {
        self.packs[level].name()
    }

    /// The release of the mod that merges them.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Every rule file that the game reads, in the order in which it merges them.
    pub(crate) fn rule_files(&self) -> impl Iterator<Item = (Level, &PackPath, &RuleFile)> {
        let pass = move |is_base: bool| {
            self.packs.iter().enumerate().flat_map(move |(level, pack)| {
                let files = pack.rule_files().filter(move |(path, _)| {
                    pack.path_in_game(path).is_base_rules() == is_base && pack.is_read_by_game(path)
                });
                files.map(move |(path, file)| (level, path, file))
            })
        };
        pass(false).chain(pass(true))
    }

    /// Every definition of a custom group. Of two with one name, in any case, the first counts.
    pub fn groups(&self) -> impl Iterator<Item = (Level, &PackPath, &CustomGroup)> {
        self.rule_files().flat_map(|(level, path, file)| {
            file.groups.iter().map(move |group| (level, path, group))
        })
    }
}
