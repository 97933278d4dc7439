//! Changes to the pack that are not to one clip: its rules, its sounds and whole files.

use std::sync::Arc;

use haymaker_core::edit::{EditError, Transaction};
use haymaker_core::pack::{About, CustomGroup, FileWrite, PackPath, Rule, Target};
use haymaker_core::problem::Problem;
use serde_json::{Map, Value};

use super::Focus;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PackEdit {
    /// New content for some files.
    Files {
        label: &'static str,
        writes: Arc<[FileWrite]>,
    },
    /// One keystroke in the text of a file. Those that follow each other are one undo step.
    Type(PackPath, Arc<[u8]>),
    Describe {
        about: About,
        icon: Option<Arc<[u8]>>,
    },
    RenameSound {
        old: String,
        new: String,
    },
    AddRules {
        label: &'static str,
        target: Target,
        entries: Vec<Map<String, Value>>,
    },
    SetRuleValue {
        file: PackPath,
        rule: Box<Rule>,
        path: Vec<String>,
        value: Option<Value>,
    },
    RemoveRule(PackPath, Box<Rule>),
    Retarget {
        old: Target,
        new: Target,
    },
    SetGroup {
        old: Option<String>,
        group: CustomGroup,
    },
    RemoveGroup(String),
}

impl PackEdit {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Files { label, .. } | Self::AddRules { label, .. } => label,
            Self::Type(..) => "Edit text",
            Self::Describe { .. } => "Change pack settings",
            Self::RenameSound { .. } => "Rename sound",
            Self::SetRuleValue { .. } => "Change rule",
            Self::RemoveRule(..) => "Remove rule",
            Self::Retarget { .. } => "Change target",
            Self::SetGroup { old: None, .. } => "New group",
            Self::SetGroup { .. } => "Change group",
            Self::RemoveGroup(_) => "Remove group",
        }
    }

    pub(super) fn apply(
        &self,
        edit: &mut Transaction<'_>,
        focus: &mut Focus,
    ) -> Result<(), EditError> {
        let open = focus.clip.and_then(|id| Some(edit.pack().entry(id)?.1.name().to_owned()));
        match self {
            Self::Files { writes, .. } => edit.write_files(writes),
            Self::Type(path, text) => edit.set_content(path, Some(Arc::clone(text))),
            Self::Describe { about, icon } => {
                edit.set_about(about)?;
                icon.iter().try_for_each(|png| edit.set_icon(Arc::clone(png)))?;
            }
            Self::RenameSound { old, new } => edit.rename_sound(old, new)?,
            Self::AddRules { target, entries, .. } => {
                entries.iter().try_for_each(|fields| edit.add_rule(target, fields))?;
            }
            Self::SetRuleValue { file, rule, path, value } => {
                edit.set_rule_value((file, rule), path, value.as_ref())?;
            }
            Self::RemoveRule(file, rule) => edit.remove_rule(file, rule)?,
            Self::Retarget { old, new } => edit.retarget(old, new)?,
            Self::SetGroup { old, group } => edit.set_group(old.as_deref(), group)?,
            Self::RemoveGroup(name) => edit.remove_group(name),
        }
        let pack = edit.pack();
        // The open clip may have moved to another file, or gone.
        if focus.clip.and_then(|id| pack.entry(id)).is_none() {
            let wanted = open.or(focus.awaited.take());
            let is_broken =
                pack.clip_files().any(|(_, file)| file.problems().iter().any(Problem::is_error));
            let other = || pack.loaded().next().filter(|_| !is_broken || wanted.is_none());
            let found = wanted.as_ref().and_then(|name| pack.find(name)).or_else(other);
            focus.open(found.map(|(_, entry)| entry.id()));
            focus.awaited = wanted.filter(|_| found.is_none() && is_broken);
        }
        match focus.clip.and_then(|id| pack.clip(id)) {
            Some(clip) => Arc::make_mut(&mut focus.selection).retain_existing(clip),
            None => focus.selection = Arc::default(),
        }
        Ok(())
    }
}
