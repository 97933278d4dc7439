//! Saying when a clip plays.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{EditError, Edited, Transaction};
use crate::pack::{Binding, CustomGroup, PackPath, Rule, RuleFile, Target};

impl Transaction<'_> {
    /// Makes a target's action play the clip that `reference` names: in one field, such as the second
    /// hit of a combo, or with `None` as the action's one clip. The rest of an existing rule stays.
    pub fn bind(
        &mut self,
        target: &Target,
        action: &str,
        field: Option<&str>,
        reference: &str,
    ) -> Edited {
        let (path, file) = self.rule_file_for(target, action, self.pack().name())?;
        self.put_text(&path, file.with_clip(target, action.trim(), field, reference));
        Ok(())
    }

    /// Takes a clip out of a rule.
    pub fn unbind(&mut self, binding: &Binding) {
        if let Ok(file) = self.file_with_rule(&binding.file, &binding.rule) {
            self.put_text(&binding.file, file.without_clip(&binding.rule, &binding.field));
        }
    }

    /// Adds an entry with these fields after the others of a target.
    pub fn add_rule(&mut self, target: &Target, fields: &Map<String, Value>) -> Edited {
        let action = fields.get("type").and_then(Value::as_str).unwrap_or_default();
        let (path, file) = self.rule_file_for(target, action, self.pack().name())?;
        self.put_rules(&path, file.with_entry(target, fields))
    }

    /// Sets one value of an entry, or with `None` removes it. All else in the entry stays.
    pub fn set_rule_value(
        &mut self,
        (file, rule): (&PackPath, &Rule),
        path: &[String],
        value: Option<&Value>,
    ) -> Edited {
        self.put_rules(file, self.file_with_rule(file, rule)?.with_value(rule, path, value))
    }

    pub fn remove_rule(&mut self, file: &PackPath, rule: &Rule) -> Edited {
        self.put_rules(file, self.file_with_rule(file, rule)?.without_rules(&[rule]))
    }

    /// Gives all that the pack sets for one group, item or tag to another.
    pub fn retarget(&mut self, old: &Target, new: &Target) -> Edited {
        let is_in_the_way = |(_, file): (_, &RuleFile)| {
            file.has_target(new) || (file.has_target(old) && file.mentions_target(new))
        };
        if self.pack().rule_files().any(is_in_the_way) {
            return Err(EditError::TargetTaken(new.name().to_owned()));
        }
        self.change_rule_files(|file| file.retargeted(old, new));
        Ok(())
    }

    /// Defines a custom group, or changes the one called `old`; its rules follow a new name.
    pub fn set_group(&mut self, old: Option<&str>, group: &CustomGroup) -> Edited {
        let pack = self.pack();
        let mut names = Target::built_in_groups().iter().cloned().chain(pack.custom_groups());
        if group.name.trim().is_empty() {
            return Err(EditError::BlankName);
        }
        if old != Some(&group.name)
            && names.any(|it| Some(&*it) != old && it.eq_ignore_ascii_case(&group.name))
        {
            return Err(EditError::TargetTaken(group.name.clone()));
        }
        let old = old.unwrap_or(&group.name);
        let defining =
            pack.rule_files().find(|(_, file)| file.groups.iter().any(|it| it.name == old));
        let (path, file) = match defining {
            Some((path, file)) => (path.clone(), file.clone()),
            None => self.rule_file_for(&Target::Group(old.to_owned()), "attack", pack.name())?,
        };
        self.put_text(&path, file.with_group(old, group));
        self.change_rule_files(|file| file.with_group_key(old, &group.name));
        Ok(())
    }

    /// Removes a custom group, and the rules for it.
    pub fn remove_group(&mut self, name: &str) {
        self.change_rule_files(|file| file.without_group(name));
    }

    fn file_with_rule(&self, path: &PackPath, rule: &Rule) -> Edited<&RuleFile> {
        let file = self.pack().rule_files.get(path);
        file.filter(|file| file.rules().any(|own| own == rule)).ok_or(EditError::Outdated)
    }

    /// Refuses text for which the game would drop the file.
    pub(crate) fn put_rules(&mut self, path: &PackPath, text: Arc<[u8]>) -> Edited {
        self.put_text(path, text);
        let problem = self.pack().rule_files.get(path).and_then(|file| file.problems().first());
        problem.map_or(Ok(()), |problem| Err(EditError::BadValue(problem.message.clone())))
    }

    /// The file that a rule belongs in: where it is already, else where its target is, else the
    /// pack's only one if the rule is its own, else one named after `owner`.
    pub(crate) fn rule_file_for(
        &self,
        target: &Target,
        action: &str,
        owner: &str,
    ) -> Edited<(PackPath, RuleFile)> {
        let pack = self.pack();
        if let Some((path, file)) = pack.rule_files().next().filter(|_| pack.is_lone_file()) {
            return Ok((path.clone(), file.clone()));
        }
        self.require_pack()?;
        if action.trim().is_empty() {
            return Err(EditError::BlankName);
        }
        let with_target = || {
            pack.rule_files()
                .find(|(path, file)| pack.is_read_by_game(path) && file.has_target(target))
        };
        let existing =
            pack.rule_for(target, action).map(|(path, _)| path).or_else(|| Some(with_target()?.0));
        let only = pack.rule_files().next().filter(|(path, file)| {
            let is_plain = file.loads()
                && path.is_legal()
                && pack.overlay_of(path).is_none()
                && !path.is_reserved_for_rules();
            is_plain && pack.rule_files.len() == 1 && owner == pack.name()
        });
        let existing = existing.or(only.map(|(path, _)| path));
        let path =
            existing.cloned().unwrap_or_else(|| self.room_for_rules(PackPath::for_rules(owner)));
        let file = pack.rule_files.get(&path).cloned().unwrap_or_else(RuleFile::empty);
        Ok((path, file))
    }

    /// This path, or one like it if a file is there that the game drops.
    pub(crate) fn room_for_rules(&self, path: PackPath) -> PackPath {
        let pack = self.pack();
        path.first_that(|path| {
            pack.files_like(path).next().is_none()
                || pack.rule_files.get(path).is_some_and(RuleFile::loads)
        })
    }

    pub(super) fn change_rule_files(&mut self, change: impl Fn(&RuleFile) -> Arc<[u8]>) {
        let files = self.pack().rule_files();
        let changed: Vec<_> = files.map(|(path, file)| (path.clone(), change(file))).collect();
        for (path, text) in changed {
            self.put_text(&path, text);
        }
    }
}
