//! What kind of weapon or tool an item is.

use serde::Deserialize;

use crate::look::{Form, Library};
use crate::playback::Held;
use crate::skeleton::Side;
use crate::stack::Stack;
use crate::tables::table;

table!(CLASSES: Vec<Class> = "tables/weapons.json");

/// With no other sign, what is held like a tool and is longer than this many blocks is a spear.
const LONGEST_SWORD: f32 = 2.2;
/// A shorter word is too often the end of another, as `bow` is of `rainbow`.
const SHORTEST_ENDING: usize = 5;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// The Punchy group that suits it.
    pub group: String,
    /// The built-in clips of its attack, unless those of that group do.
    #[serde(default)]
    pub combo: Vec<String>,
    /// How many blocks of it may be above the fist. One with none is left as its model has it.
    pub(super) reach: Option<f32>,
    /// Whether the fist may be anywhere on its shaft.
    #[serde(default)]
    pub(super) has_shaft: bool,
    /// Those of the mod Better Combat.
    #[serde(default)]
    presets: Vec<String>,
    /// The last words of the ids, names and tags of its items.
    words: Vec<String>,
}

impl Class {
    fn named(name: &str) -> Option<&'static Self> {
        CLASSES.iter().find(|it| it.name == name)
    }

    /// The one with the longest word that a text ends in, and that word.
    fn by_ending(text: &str, is_tool: bool) -> Option<(&'static Self, &'static str)> {
        let text = text.to_lowercase();
        let is_ending = |word: &str| {
            let is_apart = |rest: &str| !rest.ends_with(char::is_alphabetic);
            text.strip_suffix(word).is_some_and(|rest| {
                is_apart(rest) || (is_tool && word.len() >= 3) || word.len() >= SHORTEST_ENDING
            })
        };
        let words = CLASSES
            .iter()
            .flat_map(|class| class.words.iter().map(move |word| (class, word.as_str())));
        words.filter(|(_, word)| is_ending(word)).max_by_key(|(_, word)| word.len())
    }

    /// With the reason. The best sign goes first; mods tag every weapon as a sword, so that comes late.
    pub(super) fn of(
        stack: &Stack,
        library: &Library,
        item: &Held,
    ) -> Option<(&'static Self, String)> {
        let (id, catalog) = (item.id(), stack.catalog());
        let by_preset = catalog.weapon_preset(id).and_then(|preset| {
            let class = CLASSES.iter().find(|it| it.presets.iter().any(|own| own == preset))?;
            Some((class, format!("Its Better Combat data is `{preset}`")))
        });
        let form = catalog.get(id)?.form;
        if by_preset.is_some()
            || matches!(form, Form::Block | Form::Cube)
            || item.group() == Some("FOOD")
        {
            return by_preset;
        }
        let tags = catalog.tags_of(id);
        let tools = tags
            .iter()
            .filter(|tag| ["minecraft:", "c:", "forge:"].iter().any(|it| tag.starts_with(it)));
        let by_tag = |is_sword: bool| {
            tools.clone().filter(|tag| !tag.contains("enchantable")).find_map(|tag| {
                let singular = tag.replace("knives", "knife");
                let word =
                    singular.strip_suffix('s').unwrap_or(&singular).rsplit([':', '/']).next()?;
                let class = CLASSES.iter().find(|it| it.words.iter().any(|own| own == word))?;
                ((class.name == "sword") == is_sword)
                    .then(|| (class, format!("It has the tag #{tag}")))
            })
        };
        let by_name = || {
            let texts = [id].into_iter().chain(catalog.name_of(id));
            let (class, word) =
                texts.into_iter().find_map(|it| Self::by_ending(it, form == Form::Tool))?;
            // A flat picture with a weapon's name is a part or a pattern, unless it is shot with.
            (form != Form::Flat || class.reach.is_none() || by_tag(true).is_some())
                .then(|| (class, format!("Its name ends in `{word}`")))
        };
        let by_shape = || {
            let look = Some(form)
                .filter(|it| *it == Form::Tool)
                .map(|_| library.in_third_person(item, Side::Right))?;
            let length = look
                .outline()
                .flat_map(|a| look.outline().map(move |b| a.distance(b)))
                .reduce(f32::max)?;
            let class = Self::named(if length > LONGEST_SWORD { "spear" } else { "sword" })?;
            Some((class, format!("Its model is held like a tool, and is {length:.1} blocks long")))
        };
        by_tag(false).or_else(by_name).or_else(|| by_tag(true)).or_else(by_shape)
    }
}
