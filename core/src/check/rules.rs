//! The entries of a rule file: the clips that they name, and whether they ever get their turn.

use std::collections::{HashMap, HashSet};

use super::Fix;
use super::report::Report;
use super::survey::Survey;
use crate::json::Node;
use crate::pack::rules::RuleList;
use crate::pack::rules::read::trimmed_text;
use crate::pack::rules::schema::{self, Schema};
use crate::pack::{Rule, RuleFile, Target};
use crate::playback::ActionType;
use crate::problem::Code;
use crate::skeleton::Side;
use crate::spelling;

pub(super) fn check(report: &mut Report<'_>, root: Node<'_>, file: &RuleFile, survey: &Survey<'_>) {
    check_mentions(report, root, survey);
    for list in &file.lists {
        let is_bare = |entry: &Node<'_>| {
            entry.is_object() && entry.get("type").or(entry.get("betterCombat")).is_none()
        };
        for entry in list.items.iter().filter_map(|&id| file.node(id)).filter(is_bare) {
            report.at(Code::IncompleteEntry, entry, "the entry has no `type`");
        }
        let last: HashMap<_, _> =
            list.rules.iter().map(|rule| (survey.stack.slot_of(rule), rule)).collect();
        for rule in &list.rules {
            let Some(action) = file.node_of(rule).and_then(|entry| entry.get("type")) else {
                continue;
            };
            check_action(report, rule, action);
            check_turn(report, (rule, last[&survey.stack.slot_of(rule)]), action, survey);
        }
        if let Some(label) = list.label.and_then(|id| file.node(id)) {
            check_reach(report, list, label, survey);
        }
    }
}

pub(super) fn check_mentions(report: &mut Report<'_>, root: Node<'_>, survey: &Survey<'_>) {
    let in_entries =
        HashSet::<_>::from_iter(schema::entry_mentions(root).into_iter().map(Node::id));
    for mention in schema::clip_mentions(root) {
        // Particles may also name the clips of an item's own model.
        let is_of_item = |name: String| survey.pack.item_entries().any(|(_, it)| it.name() == name);
        if in_entries.contains(&mention.id()) || !trimmed_text(mention).is_some_and(is_of_item) {
            check_mention(report, mention, survey);
        }
    }
}

fn check_mention(report: &mut Report<'_>, node: Node<'_>, survey: &Survey<'_>) {
    let Some(name) = trimmed_text(node) else { return };
    // A clip that is written but does not load is reported where it stands.

    if survey.pack.is_lone_file()
        || survey.stack.resolve(&name, Side::Right).is_some()
        || survey.written_clips.contains(&name)
    {
        return;
    }
    let alike: Vec<_> = survey
        .clips()
        .alike(&name)
        .filter(|known| known.to_lowercase() == name.to_lowercase())
        .collect();
    if let Some(first) = alike.first() {
        let fixes = alike.iter().map(|meant| Fix::spelling(node, meant).safe_if(alike.len() == 1));
        report
            .at(
                Code::ClipNameCase,
                node,
                format!("no clip is called `{name}`, but one is called `{first}`"),
            )
            .offer(fixes);
        return;
    }
    let near = survey.references().closest(&name);
    let message = format!("neither this pack nor the mod is known to have a clip called `{name}`");
    report.at(Code::MissingClip, node, message).offer(near.map(|near| Fix::spelling(node, near)));
}

fn check_action(report: &mut Report<'_>, rule: &Rule, node: Node<'_>) {
    let action = &rule.action;
    let names = || ActionType::all().iter().map(|known| known.name.as_str());
    if Schema::get().dead_types.contains(action) {
        report.at(Code::IgnoredField, node, format!("the game has no action `{action}`"));
    } else if ActionType::named(action).is_none() {
        match spelling::closest(action, names()) {
            Some(near) => report
                .at(
                    Code::MisspeltAction,
                    node,
                    format!("there is no type `{action}`, but there is `{near}`"),
                )
                .offer([Fix::spelling(node, near)]),
            None => report.at(
                Code::UnknownAction,
                node,
                format!("Haymaker does not know the type `{action}`"),
            ),
        };
    } else if rule.lacks_a_phase() {
        let message = format!("`{action}` needs all of `start`, `looping` and `end`");
        report.at(Code::IncompleteEntry, node, message);
    } else if rule.sequence().is_empty()
        && rule.clips.iter().all(|(field, _)| field != "critical_hit")
    {
        let message = format!("the entry names no clip in a field that `{action}` reads");
        report.at(Code::IncompleteEntry, node, message);
    }
}

fn check_turn(
    report: &mut Report<'_>,
    (rule, kept): (&Rule, &Rule),
    node: Node<'_>,
    survey: &Survey<'_>,
) {
    let (stack, path) = (survey.stack, &report.sheet.path);
    if kept.fields != rule.fields {
        let remark = if rule.identity().0 == "interaction" {
            "; only Punchy! 3.1 is known to keep both"
        } else {
            ""
        };
        let message = format!("a later entry of this list is for `{}` too{remark}", rule.action);
        report.at(Code::CollapsedEntries, node, message);
    }
    let own = survey.entries.get(&(path, rule.place)).filter(|it| it.rule == *rule);
    let Some((own, (level, file))) = own.and_then(|own| Some((own, own.overridden_by.as_ref()?)))
    else {
        return;
    };
    // Base rules are there to be overridden, and the same entry twice does no harm.
    let is_repeated =
        stack.entries(&rule.target, &own.family).iter().any(|it| it.rule.fields == rule.fields);
    if path.is_base_rules() || is_repeated {
        return;
    }
    let subject = format!(
        "sets `{}` for `{}` first",
        rule.action,
        Some(rule.target.name()).filter(|it| !it.is_empty()).unwrap_or("every item")
    );
    if *level == survey.level {
        report.at(Code::RepeatedRule, node, format!("`{}` {subject}", file.file_name()));
    } else {
        report.at(Code::RuleClash, node, format!("the pack `{}` {subject}", stack.name_of(*level)));
    }
}

fn check_reach(report: &mut Report<'_>, list: &RuleList, label: Node<'_>, survey: &Survey<'_>) {
    let (stack, target) = (survey.stack, &list.target);
    if target.name() == "TRIDENT" {
        let own = Target::Item("minecraft:trident".to_owned());
        let (group, item) = (target.clone(), own.clone());
        let fix = Fix::editing("make it a rule for `minecraft:trident`", move |edit| {
            edit.retarget(&group, &item)
        });
        report
            .at(
                Code::GroupMissesItem,
                label,
                format!("`{}` has a rule of its own, which hides its group's", own.name()),
            )
            .offer([fix]);
    }
    let first = stack.list(target).and_then(|entries| entries.first());
    if first.is_some_and(|first| (first.level, &first.file) != (survey.level, &report.sheet.path)) {
        return;
    }
    let hidden: Vec<_> =
        stack.hidden_by(target).into_iter().map(|entry| entry.rule.clone()).collect();
    // The stack knows nothing of a file that is dropped.
    let is_lost = |rule: &Rule| {
        list.rules
            .iter()
            .all(|own| ActionType::family_of(&own.action) != ActionType::family_of(&rule.action))
    };
    let hidden: Vec<_> = hidden.into_iter().filter(is_lost).collect();
    let Some(group) = hidden.first().map(|rule| rule.target.name().to_owned()) else { return };
    let mut actions: Vec<_> = hidden.iter().map(|rule| format!("`{}`", rule.action)).collect();
    actions.dedup();
    let loses_attack = hidden.iter().any(|rule| ActionType::family_of(&rule.action) == "attack");
    let message =
        format!("this list hides that of `{group}`, and lacks its {}", actions.join(", "));
    let target = target.clone();
    let fix = Fix::editing(format!("copy the other entries of `{group}`"), move |edit| {
        hidden.iter().try_for_each(|rule| edit.add_rule(&target, &rule.fields))
    });
    report
        .at(if loses_attack { Code::HidesCombo } else { Code::HidesEntries }, label, message)
        .offer([fix]);
}
