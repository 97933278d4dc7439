//! What the packs set for a target beside its list, and where that is written.

use std::collections::HashMap;

use serde_json::Value;

use super::{Entry, Level, Stack};
use crate::json::Node;
use crate::pack::rules::{TargetTuning, pose_field, side_name};
use crate::pack::{PackPath, Physics, RuleFile, Target};
use crate::playback::Held;
use crate::rig::{Tuned, Tuning};
use crate::skeleton::Side;

/// Where something is set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub target: Target,
    pub level: Level,
    pub file: PackPath,
    /// Where it starts in that file, in bytes.
    pub offset: usize,
}

impl Stack {
    pub(super) fn all_mentions(&self) -> HashMap<Target, Vec<(Level, PackPath, usize)>> {
        let mut all = HashMap::<_, Vec<_>>::new();
        for (level, path, file) in self.rule_files() {
            for (index, tuning) in file.tunings.iter().enumerate() {
                all.entry(tuning.target.clone()).or_default().push((level, path.clone(), index));
            }
        }
        all
    }

    fn file(&self, level: Level, path: &PackPath) -> Option<&RuleFile> {
        self.packs[level].rule_files.get(path)
    }

    fn mentions_of<'a>(
        &'a self,
        targets: &[Target],
    ) -> impl Iterator<Item = (Level, &'a PackPath, &'a RuleFile, &'a TargetTuning)> {
        let places = targets.iter().filter_map(|target| self.mentions.get(target)).flatten();
        places.filter_map(|(level, path, index)| {
            let file = self.file(*level, path)?;
            Some((*level, path, file, &file.tunings[*index]))
        })
    }

    /// What is set for these targets: the most specific first, and of each the highest pack's.
    pub(super) fn tunings<'a>(
        &'a self,
        targets: &[Target],
    ) -> impl Iterator<Item = &'a TargetTuning> {
        self.mentions_of(targets).map(|(.., tuning)| tuning)
    }

    /// The pose that is set for this very target.
    pub(crate) fn own_pose(&self, target: &Target, tuned: Tuned, side: Side) -> Option<Tuning> {
        self.tunings(std::slice::from_ref(target)).find_map(|it| it.pose(tuned, side))
    }

    pub(super) fn first_set(
        &self,
        targets: &[Target],
        path: &[&str],
    ) -> Option<(Node<'_>, Source)> {
        self.mentions_of(targets).find_map(|(level, file_path, file, tuning)| {
            let node = file.setting(tuning, path).filter(|it| !it.to_value().is_null())?;
            let (target, file) = (tuning.target.clone(), file_path.clone());
            Some((node, Source { target, level, file, offset: node.range().start }))
        })
    }

    /// One field of a target, such as `kind` or `betterCombat`, from the highest pack that has it.
    pub fn setting(&self, target: &Target, field: &str) -> Option<(Value, Source)> {
        let (node, source) = self.first_set(std::slice::from_ref(target), &[field])?;
        Some((node.to_value(), source))
    }

    /// Where the pose of an item or of its arm comes from, unless it has none.
    pub fn pose_source(&self, item: &Held, tuned: Tuned, side: Side) -> Option<Source> {
        let path = [pose_field(&Target::Item(String::new()), tuned), side_name(side)];
        Some(self.first_set(&self.tuning_targets(Some(item), tuned), &path)?.1)
    }

    /// How an item swings, if it hangs.
    pub fn physics(&self, item: &Held) -> Option<(Physics, Source)> {
        let targets = self.targets_for(item);
        let in_pose = || self.first_set(&targets, &["transforms", "right", "physics"]);
        let (node, source) = self.first_set(&targets, &["physics"]).or_else(in_pose)?;
        Some((Physics::read(node)?, source))
    }

    /// Whether a pack has anything for an item by its id, a pattern or a custom group.
    pub fn has_rule(&self, item: &Held) -> bool {
        let mut targets = self.targets_for(item);
        targets
            .retain(|it| !matches!(it, Target::Group(name) if Some(name.as_str()) == item.group()));
        self.mentions_of(&targets).any(|(level, ..)| level != self.built_in_level())
    }

    pub fn source_of(&self, entry: &Entry) -> Source {
        let span = self.file(entry.level, &entry.file).and_then(|file| file.span_of(&entry.rule));
        let (target, file) = (entry.rule.target.clone(), entry.file.clone());
        Source { target, level: entry.level, file, offset: span.unwrap_or_default().start }
    }

    /// Such as "rules.json of My pack, line 3".
    pub fn place_of(&self, source: &Source) -> String {
        match self
            .file(source.level, &source.file)
            .filter(|_| source.level != self.built_in_level())
        {
            Some(file) => {
                let (name, pack) = (source.file.file_name(), self.name_of(source.level));
                format!("{name} of {pack}, line {}", file.line_at(source.offset))
            }
            None => "the built-in rules".to_owned(),
        }
    }
}
