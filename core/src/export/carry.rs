//! Taking a clip's rules along with it into another pack.

use crate::edit::{EditError, Transaction};
use crate::pack::{Pack, Rule, Target};

/// The rules of `source` that play a clip, each once.
pub(super) fn rules_of(source: &Pack, name: &str) -> Vec<Rule> {
    let clips = source.copies(name).into_iter();
    let bindings = clips.flat_map(|(_, entry)| source.bindings(entry.name()));
    bindings.fold(Vec::new(), |mut rules, binding| {
        rules.extend(Some(binding.rule).filter(|rule| !rules.contains(rule)));
        rules
    })
}

/// The other clips of those rules, such as the rest of a combo, that only `source` has.
pub(super) fn companions<'a>(rules: &'a [Rule], source: &Pack, destination: &Pack) -> Vec<&'a str> {
    let mut names: Vec<_> =
        rules.iter().flat_map(|rule| &rule.clips).map(|(_, name)| name.as_str()).collect();
    names.retain(|name| destination.copies(name).is_empty() && !source.copies(name).is_empty());
    names.sort_unstable();
    names.dedup();
    names
}

/// Adds a rule in place of any for the same target, type and key, with its custom group.
pub(super) fn put_rule(
    destination: &mut Transaction<'_>,
    source: &Pack,
    rule: &Rule,
) -> Result<(), EditError> {
    let is_same = |other: &Rule| {
        other.target == rule.target
            && other.identity() == rule.identity()
            && other.value(&["items"]) == rule.value(&["items"])
    };
    let replaced = |pack: &Pack| {
        pack.rule_files().find_map(|(path, file)| {
            Some((path.clone(), file.rules().find(|it| is_same(it))?.clone()))
        })
    };
    while let Some((path, old)) = replaced(destination.pack()) {
        destination.remove_rule(&path, &old)?;
    }
    let mut groups = source.rule_files().flat_map(|(_, file)| &file.groups);
    let group = groups.find(|group| rule.target == Target::Group(group.name.clone()));
    let is_defined = |name: &str| {
        destination.pack().custom_groups().iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    if let Some(group) = group.filter(|group| !is_defined(&group.name)) {
        destination.set_group(None, group)?;
    }
    destination.add_rule(&rule.target, &rule.fields)
}
