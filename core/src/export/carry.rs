//! Taking a clip's rules along into another pack, with all that makes them match.

use std::collections::{BTreeSet, HashSet};

use super::{ExportError, errors, verify};
use crate::Version;
use crate::edit::Transaction;
use crate::pack::rules::can_play;
use crate::pack::{CustomGroup, Pack, PackPath, Role, RuleFile, Setting, Target};
use crate::playback::ActionType;
use crate::skeleton::Side;
use crate::stack::{Entry, Stack, members};

type Carried<T = ()> = Result<T, ExportError>;

/// The entries of a pack that play one clip.
pub(super) struct Rules {
    source: Stack,
    entries: Vec<Entry>,
    /// Whether any other entry names it, which the game passes over.
    has_idle_ones: bool,
}

fn stack_of(destination: &Transaction<'_>) -> Stack {
    Stack::new([destination.pack().clone()], destination.version())
}

impl Rules {
    pub(super) fn of(source: &Pack, name: &str, version: Version) -> Carried<Self> {
        let mentions_it = |file: &str| {
            let path = PackPath::new(file).filter(|path| source.role_of(path) == Role::Rules);
            let text = path.and_then(|path| source.text(&path));
            // A file that is not even UTF-8 may name anything.
            text.is_some_and(|text| {
                text.contains(&0) || String::from_utf8_lossy(&text).contains(Side::stem(name))
            })
        };
        errors::refuse(
            source
                .problems()
                .into_iter()
                .filter(|it| it.problem.is_error() && mentions_it(&it.file)),
        )?;
        let (copies, stack) = (source.copies(name), Stack::new([source.clone()], version));
        let plays_it = |entry: &&Entry| {
            let mut references = entry.rule.clips.iter();
            entry.level == 0
                && references
                    .any(|(_, it)| copies.iter().any(|(_, copy)| can_play(it, copy.name())))
        };
        let (entries, idle): (Vec<_>, _) =
            stack.all_entries().filter(plays_it).cloned().partition(Entry::counts);
        Ok(Self { source: stack, entries, has_idle_ones: !idle.is_empty() })
    }

    /// The other clips of the source that they name, such as the rest of a combo.
    pub(super) fn companions(&self, name: &str, destination: &Pack) -> Carried<Vec<&str>> {
        let (source, mut names) = (&self.source.packs()[0], BTreeSet::new());
        for entry in &self.entries {
            let others = entry.rule.clips.iter().map(|(_, other)| other.as_str());
            for other in others.filter(|&other| other != name && !can_play(name, other)) {
                for (_, own) in source.copies(other) {
                    // The same rule there makes it an older copy of the same combo.
                    let is_ours = || {
                        destination
                            .bindings(own.name())
                            .iter()
                            .any(|it| it.rule.fields == entry.rule.fields)
                    };
                    if destination.find(own.name()).is_some_and(|(_, it)| !it.means_same(own))
                        && !is_ours()
                    {
                        let other = own.name();
                        return Err(ExportError::Conflict(format!(
                            "the rule also plays `{other}`, and that pack has another clip of this name; rename one of them, or export `{other}` first"
                        )));
                    }
                    names.insert(other);
                }
            }
        }
        Ok(names.into_iter().collect())
    }

    /// Returns warnings.
    pub(super) fn put(
        &self,
        name: &str,
        destination: &mut Transaction<'_>,
    ) -> Carried<Vec<String>> {
        if self.entries.is_empty() {
            let version = destination.version();
            return Ok(vec![if self.has_idle_ones {
                format!(
                    "Punchy! {version} passes over every rule that names `{name}`, so none goes along"
                )
            } else {
                format!("no rule names `{name}`, so none goes along")
            }]);
        }
        let (before, mut targets) = (stack_of(destination), Vec::new());
        for entry in &self.entries {
            let target = self.carry_target(&entry.rule.target, destination)?;
            let filter = entry.rule.value(&["items"]).and_then(|items| items.as_array());
            for group in
                filter.into_iter().flatten().filter_map(|item| self.source.group(item.as_str()?))
            {
                if carry_group(group, destination)? != group.name {
                    return Err(ExportError::Conflict(format!(
                        "that pack's group {} has other items",
                        group.name
                    )));
                }
            }
            let path = self.put_entry(entry, &target, destination)?;
            self.carry_settings((&entry.rule.target, &target), &path, destination);
            targets.push(target);
        }
        let after = stack_of(destination);
        verify::same_answers(&self.entries, &self.source, [&before, &after])
            .map_err(ExportError::Conflict)?;
        let mut seen = HashSet::new();
        Ok(targets
            .iter()
            .filter(|&it| seen.insert(it))
            .filter_map(|it| hiding(&after, it))
            .collect())
    }

    /// The target in the destination that stands for the same items.
    fn carry_target(&self, target: &Target, destination: &mut Transaction<'_>) -> Carried<Target> {
        let is_custom =
            matches!(target, Target::Group(name) if !Target::built_in_groups().contains(name));
        let Some(group) = self.source.group(target.name()).filter(|_| is_custom) else {
            return Ok(target.clone());
        };
        group.only_tag().map_or_else(|| carry_group(group, destination).map(Target::Group), Ok)
    }

    /// Puts it in the file that has the say on its family, which it returns.
    fn put_entry(
        &self,
        entry: &Entry,
        target: &Target,
        destination: &mut Transaction<'_>,
    ) -> Carried<PackPath> {
        let (stack, rule) = (stack_of(destination), &entry.rule);
        let rivals: Vec<_> =
            stack.entries(target, &entry.family).into_iter().filter(|it| it.level == 0).collect();
        let (path, file) = match rivals.first().map(|it| &it.file) {
            Some(path) => (path.clone(), destination.pack().rule_files[path].clone()),
            None => destination.rule_file_for(target, &rule.action, destination.pack().name())?,
        };
        let replaced =
            rivals.iter().map(|it| &it.rule).find(|it| stack.slot_of(it) == stack.slot_of(rule));
        if let Some(old) = replaced.filter(|old| old.condition_values() != rule.condition_values())
        {
            return Err(ExportError::Conflict(format!(
                "{} has an entry for {} with {target} under other conditions, and Punchy! {} would keep only one of the two",
                path.file_name(),
                old.action,
                stack.version()
            )));
        }
        let node =
            self.source.packs()[0].rule_files.get(&entry.file).and_then(|own| own.node_of(rule));
        if let Some(node) = node.filter(|_| replaced.is_none_or(|old| old.fields != rule.fields)) {
            destination.put_text(&path, file.with_entry_from(target, node, replaced));
        }
        Ok(path)
    }

    /// The pattern of a target, and the items that are given its kind.
    fn carry_settings(
        &self,
        (own, target): (&Target, &Target),
        path: &PackPath,
        destination: &mut Transaction<'_>,
    ) {
        let (stack, mut settings) = (stack_of(destination), Vec::new());
        let files = |stack: &'_ Stack| {
            Vec::from_iter(stack.rule_files().filter(|it| it.0 == 0).map(|it| it.2.clone()))
        };
        let (ours, theirs) = (files(&self.source), files(&stack));
        let pattern = |files: &[RuleFile], target: &Target| {
            files
                .iter()
                .flat_map(|file| &file.patterns)
                .find(|(_, it)| it == target)
                .map(|(text, _)| text.clone())
        };
        if let Some(text) = pattern(&ours, own).filter(|_| pattern(&theirs, target).is_none()) {
            settings.push(Setting::new(target, "pattern_matching", Some(text.into())));
        }
        for (id, kind) in ours.iter().flat_map(|file| &file.kinds) {
            let is_meant = self.source.kind_of(id).is_some_and(|(_, it)| it == kind)
                && *own == Target::Group(kind.clone());
            if is_meant && stack.kind_of(id).is_none_or(|(level, _)| level > 0) {
                settings.push(Setting::new(
                    &Target::Item(id.clone()),
                    "kind",
                    Some(kind.as_str().into()),
                ));
            }
        }
        if let Some(text) =
            destination.pack().rule_files.get(path).map(|file| file.with_settings(&settings))
        {
            destination.put_text(path, text);
        }
    }
}

/// The name of the destination's group with the same items, which is made if there is none.
fn carry_group(group: &CustomGroup, destination: &mut Transaction<'_>) -> Carried<String> {
    let stack = stack_of(destination);
    let fits =
        |name: &String| stack.group(name).is_none_or(|theirs| members(theirs) == members(group));
    let name =
        crate::unused_name(group.name.clone(), |number| format!("{}_{number}", group.name), fits);
    if let Some(theirs) = stack.group(&name) {
        return Ok(theirs.name.clone());
    }
    destination.set_group(None, &CustomGroup { name: name.clone(), items: group.items.clone() })?;
    Ok(name)
}

/// Makes a clip the whole entry for a target and an action. Returns warnings.
pub(super) fn bind(
    clip: &str,
    (target, action): (&Target, &str),
    source: &Pack,
    destination: &mut Transaction<'_>,
) -> Carried<Vec<String>> {
    let (path, mut file) = destination.rule_file_for(target, action, destination.pack().name())?;
    let mut warnings = Vec::new();
    let is_defined = |pack: &Pack| pack.custom_groups().iter().any(|name| name == target.name());
    if let Target::Group(name) = target
        && !Target::built_in_groups().contains(name)
        && !is_defined(destination.pack())
    {
        if !is_defined(source) {
            warnings.push(format!(
                "`{name}` is not one of Punchy's groups, and this pack does not define it"
            ));
        }
        let mut with_group =
            source.rule_files().map(|(_, source)| file.with_group_from(source, name));
        file = with_group
            .find(|text| *text != file.bytes())
            .map_or_else(|| file.clone(), RuleFile::read);
    }
    if ActionType::named(action).is_none() {
        warnings
            .push(format!("Haymaker does not know the action `{action}`; it is written as given"));
    }
    destination.put_text(&path, file.with_only_clip(target, action, clip));
    let stack = stack_of(destination);
    let is_new = |entry: &&Entry| {
        entry.file == path && entry.rule.clips.iter().any(|(_, name)| name == clip)
    };
    let family = ActionType::family_of(action);
    let written = stack
        .list(target)
        .unwrap_or_default()
        .iter()
        .filter(|it| it.family == family)
        .rfind(is_new);
    if let Some((_, first)) = written.and_then(|entry| entry.overridden_by.as_ref()) {
        return Err(ExportError::Conflict(format!("{first} sets {action} for {target} first")));
    }
    warnings.extend(hiding(&stack, target));
    Ok(warnings)
}

/// What a target loses by having a list of its own, if anything.
fn hiding(stack: &Stack, target: &Target) -> Option<String> {
    let hidden = stack.hidden_by(target);
    let mut actions: Vec<_> = hidden.iter().map(|entry| entry.rule.action.as_str()).collect();
    actions.dedup();
    let (own, group) = (target.name(), hidden.first()?.rule.target.name());
    Some(format!(
        "a rule for {own} hides those of {group}, so it loses their {}",
        actions.join(", ")
    ))
}
