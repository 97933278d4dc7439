//! What has to be known of the whole stack before any one file can be judged.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::sheet::{Content, Sheet};
use crate::clip::{ClipEntry, Lane, Side};
use crate::json::Node;
use crate::pack::rules::read::trimmed_text;
use crate::pack::rules::{Place, full_id, schema};
use crate::pack::sounds::SoundEvents;
use crate::pack::{CustomGroup, Pack, PackPath, Role};
use crate::stack::{Entry, Level, Stack, is_built_in_clip, is_played_by_name};
use crate::token;

pub(super) struct Survey<'a> {
    pub(super) stack: &'a Stack,
    pub(super) level: Level,
    pub(super) pack: &'a Pack,
    /// This pack's entries by their file and their place in it.
    pub(super) entries: HashMap<(&'a PackPath, Place), &'a Entry>,
    /// Every clip that is written in this pack, with those that are dropped or misplaced.
    pub(super) written_clips: HashSet<String>,
    /// Every clip that a rule names, with the rules that are dropped or misplaced.
    named_clips: HashSet<String>,
    pub(super) cued_sounds: HashSet<String>,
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
    pub(super) overlays: Vec<String>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(stack: &'a Stack, level: Level, sheets: &[Arc<Sheet>]) -> Self {
        let pack = &stack.packs()[level];
        let swaps = pack.paths().filter(|path| path.as_str().ends_with(".rpo"));
        let swaps = swaps.filter_map(|path| pack.read(path).ok()?);
        let entries = stack.targets().filter_map(|target| stack.list(target)).flatten();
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
            events: stack.packs().iter().map(|pack| SoundEvents::of(pack).ok()).collect(),
            groups: HashMap::new(),
            group_of_item: HashMap::new(),
            used_groups: HashSet::new(),
            swaps: swaps.map(|text| String::from_utf8_lossy(&text).into_owned()).collect(),
            overlays: Vec::new(),
        };
        for sheet in sheets {
            let Some(root) = sheet.root() else { continue };
            match sheet.content {
                Content::Clips(_) | Content::Stray(Role::Clips) => survey.take_clips(root),
                Content::Rules(_) | Content::Stray(Role::Rules) => survey.take_rules(root),
                _ => {}
            }
            let overlays =
                root.get_path(&["overlays", "entries"]).into_iter().flat_map(Node::items);
            survey
                .overlays
                .extend(overlays.filter_map(|entry| trimmed_text(entry.get("directory")?)));
        }
        for (.., file) in stack.rule_files().filter(|(other, ..)| *other != level) {
            file.root().into_iter().for_each(|root| survey.take_rules(root));
        }
        let clips =
            stack.packs().iter().flat_map(Pack::entries).filter_map(|(_, it)| ClipEntry::clip(it));
        for clip in clips {
            let by_token =
                clip.markers(Lane::Events).iter().filter_map(|it| token::cued_sound(&it.text));
            let cues = clip.markers(Lane::Sounds).iter().map(|cue| cue.text.as_str());
            survey.cued_sounds.extend(cues.chain(by_token).map(str::to_owned));
        }
        survey.take_groups();
        survey
    }

    fn take_clips(&mut self, root: Node<'_>) {
        for clip in root.get("animations").into_iter().flat_map(Node::written_members) {
            self.written_clips.insert(clip.name().trim().to_owned());
            let cues = clip.value.get("sound_effects").into_iter().flat_map(Node::texts);
            self.cued_sounds.extend(cues.filter_map(trimmed_text));
        }
    }

    fn take_rules(&mut self, root: Node<'_>) {
        self.named_clips.extend(schema::clip_mentions(root).into_iter().filter_map(trimmed_text));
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
        let stem = Side::stem(clip);
        let is_it =
            |name: &String| name.eq_ignore_ascii_case(clip) || name.eq_ignore_ascii_case(stem);
        self.named_clips.contains(stem) || self.named_clips.iter().any(is_it)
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
