//! Saying when a clip plays.

use super::{EditError, Edited, Transaction};
use crate::pack::{Binding, PackPath, RuleFile, Target};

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
        let file = self.pack().rule_files.get(&binding.file);
        if let Some(file) = file.filter(|file| file.rules().any(|rule| *rule == binding.rule)) {
            self.put_text(&binding.file, file.without_clip(&binding.rule, &binding.field));
        }
    }

    /// The file that a rule belongs in: where it is already, else where its target is, else one
    /// named after `owner`.
    pub(crate) fn rule_file_for(
        &self,
        target: &Target,
        action: &str,
        owner: &str,
    ) -> Edited<(PackPath, RuleFile)> {
        let pack = self.pack();
        if pack.is_lone_file() {
            return Err(EditError::NotInPack);
        }
        if action.trim().is_empty() {
            return Err(EditError::BlankName);
        }
        let with_target =
            || pack.rule_files().find(|(path, file)| path.is_legal() && file.has_target(target));
        let existing =
            pack.rule_for(target, action).map(|(path, _)| path).or_else(|| Some(with_target()?.0));
        let path =
            existing.cloned().unwrap_or_else(|| self.room_for_rules(PackPath::for_rules(owner)));
        let file = pack.rule_files.get(&path).cloned().unwrap_or_else(RuleFile::empty);
        Ok((path, file))
    }

    /// This path, or one like it if a file is there that the game drops.
    pub(crate) fn room_for_rules(&self, path: PackPath) -> PackPath {
        let pack = self.pack();
        path.first_that(|path| {
            !pack.has_file(path) || pack.rule_files.get(path).is_some_and(RuleFile::loads)
        })
    }

    pub(super) fn rename_in_rules(&mut self, old: &str, new: &str) {
        let files = self.pack().rule_files();
        let renamed: Vec<_> =
            files.map(|(path, file)| (path.clone(), file.with_clip_renamed(old, new))).collect();
        for (path, text) in renamed {
            self.put_text(&path, text);
        }
    }
}
