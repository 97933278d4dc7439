//! What has to be known of the whole stack before any one file can be judged.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::sheet::{Content, Sheet};
use crate::clip::{ClipEntry, Lane};
use crate::json::Node;
use crate::pack::rules::read::trimmed_text;
use crate::pack::rules::{Place, full_id, schema};
use crate::pack::sounds::SoundEvents;
use crate::pack::{CustomGroup, Pack, PackPath, Role, Target};
use crate::skeleton::Side;
use crate::spelling::Dictionary;
use crate::stack::{Entry, Level, Stack, is_built_in_clip, is_played_by_name};
use crate::token;

pub(super) struct Survey<'a> {
    pub(super) stack: &'a Stack,
    pub(super) level: Level,
    pub(super) pack: &'a Pack,
    /// This pack's entries by their file and their place in it.
    pub(super) entries: HashMap<(&'a PackPath, Place), &'a Entry>,
    /// Every clip that is written in this pack, with those that are dropped or misplaced, under
    /// each name that a rule can play it by.
    pub(super) written_clips: HashSet<String>,
    /// In lower case, every clip that a rule names, with the rules that are dropped or misplaced.
    named_clips: HashSet<String>,
    pub(super) cued_sounds: HashSet<String>,
    /// The legal names that those were meant to have.
    pub(super) meant_sounds: HashSet<String>,
    /// The names of the clips, the sounds and the groups, for when one is misspelt.
    dictionaries: [OnceLock<Dictionary>; 4],
    /// The events of each pack; `None` where `sounds.json` is broken.
    pub(super) events: Vec<Option<SoundEvents>>,
    /// The definition that counts for each custom group, by its name in lower case.
    pub(super) groups: HashMap<String, (Level, &'a PackPath, &'a CustomGroup)>,
    /// The first custom group of each item, among those that have rules.
    pub(super) group_of_item: HashMap<String, &'a str>,
    /// In lower case, every key of `item` and every name in an `items` filter.
    pub(super) used_groups: HashSet<String>,
    /// The text of all Respackopts files, which name the files that they swap in.
    swaps: String,
}

impl<'a> Survey<'a> {
    pub(super) fn new(stack: &'a Stack, level: Level, sheets: &[Arc<Sheet>]) -> Self {
        let pack = &stack.packs()[level];
        let swaps = pack.paths().filter(|path| path.as_str().ends_with(".rpo"));
        let swaps = swaps.filter_map(|path| pack.read(path).ok()?);
        let entries = stack.all_entries();
        let mut survey = Self {
            stack,
            level,
            pack,
            entries: entries
                .filter(|it| it.level == level)
                .map(|it| ((&it.file, it.rule.place), it))
                .collect(),
            written_clips: HashSet::new(),
            named_clips: HashSet::new(),
            cued_sounds: HashSet::new(),
            meant_sounds: HashSet::new(),
            dictionaries: Default::default(),
            events: stack.packs().iter().map(|pack| SoundEvents::of(pack).ok()).collect(),
            groups: HashMap::new(),
            group_of_item: HashMap::new(),
            used_groups: HashSet::new(),
            swaps: swaps.map(|text| String::from_utf8_lossy(&text).into_owned()).collect(),
        };
        for sheet in sheets {
            let Some(root) = sheet.root() else { continue };
            match sheet.content {
                Content::Clips(ref file) if file.format().moves_parts => {}
                Content::Clips(_) | Content::Stray(Role::Clips) => survey.take_clips(root),
                Content::Rules(_) | Content::Stray(Role::Rules) => survey.take_rules(root),
                _ => {}
            }
        }
        for (.., file) in stack.rule_files().filter(|(other, ..)| *other != level) {
            file.root().into_iter().for_each(|root| survey.take_rules(root));
        }
        let clips = stack
            .packs()
            .iter()
            .flat_map(Pack::all_entries)
            .filter_map(|(_, it)| ClipEntry::clip(it));
        for clip in clips {
            let by_token =
                clip.markers(Lane::Events).iter().filter_map(|it| token::cued_sound(&it.text));
            let cues = clip.markers(Lane::Sounds).iter().map(|cue| cue.text.as_str());
            survey.cued_sounds.extend(cues.chain(by_token).map(str::to_owned));
        }
        survey.meant_sounds = survey.cued_sounds.iter().map(|cue| legal_name(cue)).collect();
        survey.take_groups();
        survey
    }

    /// Every name that plays a clip or is meant to.
    pub(super) fn clips(&self) -> &Dictionary {
        let references = || self.stack.references().into_iter().map(|(_, name)| name);
        let written = self.written_clips.iter().map(String::as_str);
        self.dictionaries[0]
            .get_or_init(|| references().chain(self.stack.clip_names()).chain(written).collect())
    }

    /// The names that are worth writing in a rule.
    pub(super) fn references(&self) -> &Dictionary {
        self.dictionaries[1]
            .get_or_init(|| self.stack.references().into_iter().map(|(_, name)| name).collect())
    }

    pub(super) fn sounds(&self) -> &Dictionary {
        self.dictionaries[2].get_or_init(|| self.pack.sound_names().collect())
    }

    pub(super) fn group_names(&self) -> &Dictionary {
        let custom = self.groups.values().map(|(.., group)| &group.name);
        self.dictionaries[3].get_or_init(|| {
            Target::built_in_groups().iter().chain(custom).map(String::as_str).collect()
        })
    }

    fn take_clips(&mut self, root: Node<'_>) {
        for clip in root.get("animations").into_iter().flat_map(Node::written_members) {
            let name = clip.name();
            self.written_clips.extend([name.trim(), Side::stem(name.trim())].map(str::to_owned));
            let cues = clip.value.get("sound_effects").into_iter().flat_map(Node::texts);
            self.cued_sounds.extend(cues.filter_map(trimmed_text));
        }
    }

    fn take_rules(&mut self, root: Node<'_>) {
        let mentions = schema::clip_mentions(root).into_iter().filter_map(trimmed_text);
        self.named_clips.extend(mentions.map(|name| name.to_lowercase()));
        let keys = root.get("item").into_iter().flat_map(Node::written_members).map(|it| it.label);
        let fields = schema::fields(root).into_iter();
        let filters = fields.filter(|it| it.owner == schema::Shape::ENTRY && it.name() == "items");
        let names =
            keys.chain(filters.flat_map(|field| field.value.items())).filter_map(trimmed_text);
        self.used_groups.extend(names.map(|name| name.to_lowercase()));
    }

    fn take_groups(&mut self) {
        for definition @ (.., group) in self.stack.groups() {
            let name = group.name.to_lowercase();
            if !self.groups.contains_key(&name) && self.used_groups.contains(&name) {
                for item in &group.items {
                    self.group_of_item.entry(full_id(item)).or_insert(&group.name);
                }
            }
            self.groups.entry(name).or_insert(definition);
        }
    }

    /// Whether some rule names a clip, or means to: other capitals are a problem of the rule.
    pub(super) fn is_named(&self, clip: &str) -> bool {
        [clip, Side::stem(clip)].iter().any(|name| self.named_clips.contains(&name.to_lowercase()))
    }

    /// Whether nothing plays a clip. Of loose clip files that cannot be told.
    pub(super) fn is_unused(&self, clip: &str) -> bool {
        !self.pack.is_loose()
            && !is_built_in_clip(clip, self.stack.version())
            && !is_played_by_name(clip)
            && !self.is_named(clip)
    }

    /// Whether Respackopts swaps this file in or out, so that its path has to stay.
    pub(super) fn is_swapped(&self, path: &PackPath) -> bool {
        let beside = PackPath::new(&format!("{path}.rpo"));
        self.swaps.contains(path.as_str()) || beside.is_some_and(|it| self.pack.has_file(&it))
    }

    /// Whether it is meant to be a resource pack of its own: not a mod, a modpack's folder or some
    /// loose clip files.
    pub(super) fn is_resource_pack(&self) -> bool {
        let marks_a_mod = |path: &PackPath| {
            let path = path.as_str();
            path.ends_with(".class") || path.starts_with("META-INF/") || path == "fabric.mod.json"
        };
        !self.pack.is_loose() && self.pack.name() != "kubejs" && !self.pack.paths().any(marks_a_mod)
    }
}

/// The legal name that a cue or a file was meant to have.
pub(super) fn legal_name(name: &str) -> String {
    let name = name.rsplit(['/', ':']).next().unwrap_or(name);
    crate::pack::slug(name.strip_suffix(".ogg").unwrap_or(name))
}
