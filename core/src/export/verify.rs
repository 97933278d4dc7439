//! After rules have been carried, their items have to play what they did in the source, and all other
//! items what they did before.

use std::collections::BTreeSet;

use crate::pack::Target;
use crate::pack::rules::full_id;
use crate::skeleton::Side;
use crate::stack::{Answer, Entry, Question, Stack};

/// What is held: an item by its id, or any item of a group.
type Probe = (Option<String>, Option<String>);

/// One item for each way in which the rules of some packs tell items apart.
fn probes(stacks: [&Stack; 2]) -> BTreeSet<Probe> {
    let mut ids = BTreeSet::from(["any:other_item".to_owned()]);
    let mut names = BTreeSet::from([None]);
    for (.., file) in stacks.into_iter().flat_map(Stack::rule_files) {
        let own = file
            .lists
            .iter()
            .filter(|list| matches!(list.target, Target::Item(_)))
            .map(|list| list.target.name());
        let filters = file.rules().filter_map(|rule| rule.value(&["items"])?.as_array()).flatten();
        let grouped = file
            .groups
            .iter()
            .flat_map(|group| &group.items)
            .chain(file.kinds.iter().map(|(id, _)| id));
        let all =
            own.chain(filters.filter_map(|item| item.as_str())).chain(grouped.map(String::as_str));
        ids.extend(all.filter(|id| !id.starts_with('#')).map(full_id));
        names.extend(
            file.patterns.iter().map(|(text, _)| Some(format!("any:{}", text.to_lowercase()))),
        );
    }
    ids.extend(names.iter().flatten().cloned());
    // An item of any group may have a name that fits a pattern.
    let of_group = |group: &String| {
        Vec::from_iter(names.iter().map(|name| (name.clone(), Some(group.clone()))))
    };
    let groups = Target::built_in_groups().iter().flat_map(of_group);
    ids.into_iter().map(|id| (Some(id), None)).chain(groups).collect()
}

/// The error says what would differ.
pub(super) fn same_answers(
    carried: &[Entry],
    source: &Stack,
    [before, after]: [&Stack; 2],
) -> Result<(), String> {
    let action_of = |entry: &Entry| (entry.rule.action.clone(), entry.rule.key.clone());
    let carried_actions: BTreeSet<_> = carried.iter().map(action_of).collect();
    for (item, group) in probes([source, after]) {
        let ask = |(action, key): &(String, Option<String>), hand| Question {
            item: item.clone(),
            group: group.clone(),
            key: key.clone(),
            hand,
            ..Question::new("", action)
        };
        let is_carried =
            |answer: &Answer| answer.entries.iter().any(|entry| carried.contains(entry));
        let is_its_item =
            carried_actions.iter().any(|it| is_carried(&source.answer(&ask(it, Side::Right))));
        // An item that comes under another list may change in every action of the two.
        let lists = [before, after]
            .map(|stack| (stack, stack.answer(&ask(&Default::default(), Side::Right)).list));
        let has_moved = lists[0].1 != lists[1].1 && !is_its_item;
        let entries = lists
            .iter()
            .filter(|_| has_moved)
            .filter_map(|(stack, list)| stack.list(list.as_ref()?));
        let actions: BTreeSet<_> =
            entries.flatten().map(action_of).chain(carried_actions.iter().cloned()).collect();
        for question in actions.iter().flat_map(|action| Side::BOTH.map(|hand| ask(action, hand))) {
            let (here, there) = (source.answer(&question), after.answer(&question));
            let (wanted, when) =
                if is_carried(&here) { (here, "here") } else { (before.answer(&question), "now") };
            if played(&wanted) != played(&there) {
                let held = match (item.as_deref().map(|id| id.trim_start_matches("any:")), &group) {
                    (Some(name), Some(group)) => {
                        format!("an item of the group {group} with `{name}` in its id")
                    }
                    (None, Some(group)) => format!("an item of the group {group}"),
                    (id, None) => id.unwrap_or_default().to_owned(),
                };
                return Err(format!(
                    "for {} with {held}, {} would play, where {when} it is {}. To write a rule of your own instead, export the clip with a target and an action",
                    question.action,
                    played(&there),
                    played(&wanted)
                ));
            }
        }
    }
    Ok(())
}

fn played(answer: &Answer) -> String {
    let names = answer
        .clips
        .iter()
        .map(|it| format!("{}`{}`", if it.id.is_some() { "" } else { "the built-in " }, it.name));
    let text = Vec::from_iter(names).join(", then ");
    if text.is_empty() { "nothing".to_owned() } else { text }
}
