//! What comes with the mod: the names of its clips, its rules, and how it groups items.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::Version;
use crate::pack::{Pack, PackPath};
use crate::playback::ActionType;
use crate::skeleton::Side;
use crate::tables::table;

table!(BUILT_IN: BuiltIn = "tables/built_in.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuiltIn {
    clips: Vec<String>,
    /// These exist too, but are not worth offering.
    backup_clips: Vec<String>,
    later_clips: Vec<String>,
    /// Names that the mod plays with no rule, though it has no such clip itself.
    played_by_name: Vec<String>,
    item_groups: Vec<ItemGroup>,
    /// What Minecraft's tools and weapons are made of.
    materials: Vec<String>,
    /// Items of Minecraft that the groups do not tell of, or that are one letter from one of theirs.
    other_items: Vec<String>,
    /// The names of those that are drunk.
    drinks: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemGroup {
    group: String,
    /// The last words of the ids of its items.
    endings: Vec<String>,
    /// Minecraft's tag for the same items.
    tag: Option<String>,
    /// Whether the mod goes by that tag alone.
    #[serde(default)]
    needs_tag: bool,
    /// A tag that mods give the same items.
    common_tag: Option<String>,
    /// One of its items, if its first ending is not the id of one.
    example: Option<String>,
    /// What a right click does with it, if that is more than using it once.
    uses: Option<Uses>,
}

/// The types of the actions of a right click.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Uses {
    pub(super) press: String,
    /// When the button is let go.
    pub(super) release: Option<String>,
    /// At the click after that.
    pub(super) next: Option<String>,
}

pub(super) fn rules() -> &'static Pack {
    static RULES: LazyLock<Pack> = LazyLock::new(|| {
        let files = [
            ("built_in", &include_bytes!("../../../assets/tables/built_in_rules.json")[..]),
            ("built_in_tuning", include_bytes!("../../../assets/tables/built_in_tuning.json")),
        ];
        let label = "Punchy!";
        Pack::from_files(label, files.map(|(name, text)| (PackPath::for_rules(name), text.into())))
    });
    &RULES
}

pub(super) fn clip_names(version: Version) -> impl Iterator<Item = &'static String> {
    let later = BUILT_IN.later_clips.iter().filter(move |_| version.behaviour().later_clips);
    BUILT_IN.clips.iter().chain(later).chain(&BUILT_IN.backup_clips)
}

pub(super) fn is_backup(name: &str) -> bool {
    BUILT_IN.backup_clips.iter().any(|backup| backup == name)
}

pub(crate) fn is_built_in_clip(name: &str, version: Version) -> bool {
    clip_names(version).any(|known| known == name)
}

/// Whether the mod may play a clip of this name though no rule names it.
pub(crate) fn is_played_by_name(name: &str) -> bool {
    let stem = Side::stem(name);
    let fixed = ActionType::all().iter().flat_map(|action| &action.fixed_names);
    let mut names = BUILT_IN
        .clips
        .iter()
        .chain(&BUILT_IN.later_clips)
        .chain(&BUILT_IN.played_by_name)
        .chain(fixed);
    names.any(|known| known == name || known == stem)
}

/// The group that the mod most likely gives an item or the items of a tag, going by the id alone.
pub(crate) fn group_by_name(id: &str) -> Option<&'static str> {
    let name = id.rsplit([':', '/']).next().unwrap_or(id);
    let is_ending = |ending: &String| {
        name.strip_suffix(ending.as_str())
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
    };
    let fits = |it: &&ItemGroup| it.tag.as_deref() == Some(id) || it.endings.iter().any(is_ending);
    BUILT_IN.item_groups.iter().find(fits).map(|it| it.group.as_str())
}

/// The first group that one of an item's tags puts it in, and that tag.
pub(super) fn group_by_tag(tags: &BTreeSet<&str>) -> Option<(&'static str, &'static str)> {
    BUILT_IN.item_groups.iter().find_map(|it| {
        let tag = it.tag.iter().chain(&it.common_tag).find(|tag| tags.contains(tag.as_str()))?;
        Some((it.group.as_str(), tag.as_str()))
    })
}

pub(super) fn needs_tag(group: &str) -> bool {
    BUILT_IN.item_groups.iter().any(|it| it.group == group && it.needs_tag)
}

/// The tag that Minecraft gives the items of a group, if that is known.
pub(super) fn tag_of(group: Option<&str>) -> Option<&'static str> {
    BUILT_IN.item_groups.iter().find(|it| Some(&*it.group) == group)?.tag.as_deref()
}

/// The item of Minecraft that an unknown id is one typing error away from.
pub(crate) fn meant_item(id: &str) -> Option<&'static str> {
    let (id, known) = (crate::pack::rules::full_id(id), known_items());
    let is_near = |other: &&String| strsim::osa_distance(&id, other) == 1;
    known.iter().find(is_near).filter(|_| !known.contains(&id)).map(String::as_str)
}

/// The full ids of the items of Minecraft that the tables know.
pub fn known_items() -> &'static BTreeSet<String> {
    static IDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let mut names = BUILT_IN.other_items.clone();
        for group in &BUILT_IN.item_groups {
            match group.example.as_ref().and_then(|it| it.strip_prefix("iron_")) {
                Some(tool) => {
                    names.extend(BUILT_IN.materials.iter().map(|it| format!("{it}_{tool}")))
                }
                None => names.extend(group.endings.iter().chain(&group.example).cloned()),
            }
        }
        names.iter().map(|name| format!("minecraft:{name}")).collect()
    });
    &IDS
}

/// An item that stands for its group.
pub(super) fn example_of(group: &str) -> Option<&'static str> {
    let group = BUILT_IN.item_groups.iter().find(|it| it.group == group)?;
    group.example.as_ref().or(group.endings.first()).map(String::as_str)
}

pub(super) fn uses_of(group: Option<&str>) -> Option<&'static Uses> {
    BUILT_IN.item_groups.iter().find(|it| Some(&*it.group) == group)?.uses.as_ref()
}

pub(super) fn is_drink(id: &str) -> bool {
    BUILT_IN.drinks.iter().any(|it| id.rsplit(':').next() == Some(it))
}

/// The group whose items an action is for, if it is for only one.
pub(super) fn group_for(action: &str) -> Option<&'static str> {
    let is_for = |uses: &Uses| {
        [Some(&uses.press), uses.release.as_ref(), uses.next.as_ref()]
            .into_iter()
            .flatten()
            .any(|it| action.starts_with(it))
    };
    BUILT_IN.item_groups.iter().find(|it| it.uses.as_ref().is_some_and(is_for)).map(|it| &*it.group)
}
