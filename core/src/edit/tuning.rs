//! Setting an item's poses, kind and physics in the pack's rule files.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{EditError, Edited, Transaction};
use crate::pack::{PackPath, RuleFile, Setting, Target};
use crate::rig::{Tuned, Tuning};
use crate::skeleton::Side;
use crate::stack::{Stack, members};

/// Poses that differ by less are the same.
const SAME_POSE: f32 = 1e-3;

/// What a tuning file of the game has, beyond what the mod does by itself.
#[derive(Clone, Debug, Default)]
pub struct GameTuning {
    pub settings: Vec<Setting>,
    /// How many poses are neutral, or copies of the mod's own numbers.
    pub left_out: usize,
}

impl GameTuning {
    /// The error has the line and the cause.
    pub fn read(bytes: Arc<[u8]>) -> Result<Self, String> {
        let file = RuleFile::read(bytes);
        if let Some(problem) = file.problems().first() {
            return Err(format!("line {}: {}", problem.line, problem.message));
        }
        let (mut found, built_in) = (Self::default(), Stack::new([], crate::Version::default()));
        for (tuning, tuned) in
            file.tunings.iter().flat_map(|it| [(it, Tuned::Item), (it, Tuned::Arm)])
        {
            for (side, pose) in
                Side::BOTH.into_iter().filter_map(|side| Some((side, tuning.pose(tuned, side)?)))
            {
                let own = built_in.own_pose(&tuning.target, tuned, side);
                if [own.unwrap_or_default(), Tuning::default()]
                    .iter()
                    .any(|it| it.is_near(pose, SAME_POSE))
                {
                    found.left_out += 1;
                } else {
                    found.settings.push(Setting::pose(&tuning.target, tuned, side, Some(pose)));
                }
            }
        }
        Ok(found)
    }
}

impl Transaction<'_> {
    /// Each goes where its value is already, else where its target is, else beside the item's group.
    pub fn set_values(&mut self, settings: &[Setting]) -> Edited {
        if settings.iter().any(Setting::is_void) {
            return Err(EditError::NotFinite);
        }
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for setting in settings {
            let paths = self.files_for(setting)?;
            paths.into_iter().for_each(|path| by_file.entry(path).or_default().push(setting));
        }
        for (path, settings) in by_file {
            let file = self.pack().rule_files.get(&path).cloned().unwrap_or_else(RuleFile::empty);
            self.put_rules(&path, file.with_settings(settings))?;
        }
        Ok(())
    }

    /// A value is removed wherever it is.
    fn files_for(&self, Setting { target, path, value }: &Setting) -> Edited<Vec<PackPath>> {
        let pack = self.pack();
        let files = || {
            pack.rule_files().filter(|(path, _)| pack.is_lone_file() || pack.is_read_by_game(path))
        };
        let having = |path: &[&str]| {
            let has_it = |file: &RuleFile| {
                file.tunings
                    .iter()
                    .any(|it| it.target == *target && file.setting(it, path).is_some())
            };
            Vec::from_iter(files().filter(|(_, file)| has_it(file)).map(|(path, _)| path.clone()))
        };
        if value.is_none() {
            return Ok(having(path));
        }
        let defining = || {
            let has_it = |file: &RuleFile| {
                file.groups.iter().any(|group| match target {
                    Target::Item(id) => members(group).contains(id),
                    _ => group.name == target.name(),
                })
            };
            files().find(|(_, file)| has_it(file)).map(|(path, _)| path.clone())
        };
        let mentioning = || having(&[]).into_iter().find(|_| *target != Target::Default);
        match having(path).into_iter().next().or_else(mentioning).or_else(defining) {
            Some(path) => Ok(vec![path]),
            None => Ok(vec![self.rule_file_for(target, "attack", pack.name())?.0]),
        }
    }
}
