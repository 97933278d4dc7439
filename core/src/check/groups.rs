//! What a rule file's targets stand for: groups, custom groups and the ids of items.

use std::collections::HashSet;

use super::Fix;
use super::report::Report;
use super::survey::Survey;
use crate::json::{Member, Node};
use crate::pack::rules::read::{custom_groups, id_in_key, trimmed_text};
use crate::pack::rules::{checked_id, full_id};
use crate::pack::{CustomGroup, RuleFile, Target};
use crate::problem::Code;
use crate::spelling::{self, Dictionary};

pub(super) fn check(report: &mut Report<'_>, root: Node<'_>, file: &RuleFile, survey: &Survey<'_>) {
    let mut defined = HashSet::new();
    for ((_, node), group) in custom_groups(root).zip(&file.groups) {
        check_definition(report, (node, group), defined.insert(group.name.to_lowercase()), survey);
    }
    // The stack knows nothing of the groups of a file that is dropped.
    let own: Dictionary = file.groups.iter().map(|group| group.name.as_str()).collect();
    if let Some(section) = root.get("item") {
        let keys = keys_of(section);
        // A comment is often written as a member, and has nothing that could apply.
        let is_comment = |member: &Member<'_>| {
            member.name().starts_with(['_', '/']) && member.value.get("customAnimation").is_none()
        };
        for member in section.written_members().filter(|it| it.value.is_object() && !is_comment(it))
        {
            check_group_key(report, (&keys, member.label), &own, survey);
        }
    }
    if let Some(section) = root.get("itemSpecific") {
        let keys = keys_of(section);
        for member in section
            .written_members()
            .filter(|it| it.value.is_object() && !it.name().starts_with('_'))
        {
            check_item_key(report, &keys, member);
        }
    }
}

fn keys_of(section: Node<'_>) -> Dictionary {
    let names: Vec<_> = section.written_members().map(|member| member.name()).collect();
    names.iter().map(AsRef::as_ref).collect()
}

fn check_definition(
    report: &mut Report<'_>,
    (node, group): (Node<'_>, &CustomGroup),
    is_first_here: bool,
    survey: &Survey<'_>,
) {
    let (name, label) = (group.name.to_lowercase(), node.get("name").unwrap_or(node));

    let first = survey.groups.get(&name).filter(|(level, path, _)| {
        *level <= survey.level
            && (!is_first_here || (*level, *path) != (survey.level, &report.sheet.path))
    });
    if let Some((level, path, first)) = first {
        let listed: HashSet<_> = first.items.iter().map(|item| full_id(item)).collect();
        if let Some(lost) = group.items.iter().find(|item| !listed.contains(&full_id(item))) {
            let owner = if *level == survey.level {
                path.file_name()
            } else {
                survey.stack.name_of(*level)
            };
            let message = format!("`{owner}` defines `{}` first, without `{lost}`", first.name);
            report.at(Code::RepeatedGroup, label, message);
        }
        return;
    }
    if !survey.used_groups.contains(&name) && !survey.pack.is_lone_file() {
        let message = format!("`{}` is not a key of `item` anywhere", group.name);
        report.at(Code::UnusedGroup, label, message);
    }
    for item in node.get("items").into_iter().flat_map(Node::items) {
        let Some(id) = trimmed_text(item) else { continue };
        let other =
            survey.group_of_item.get(&full_id(&id)).filter(|other| other.to_lowercase() != name);
        if checked_id(id.trim_start_matches('#')).is_err() {
            report_id(report, item, &id, true);
        } else if let Some(other) = other.filter(|_| survey.used_groups.contains(&name)) {
            report.at(Code::ItemInTwoGroups, item, format!("`{id}` is in `{other}` too"));
        }
    }
}

fn report_id(report: &mut Report<'_>, node: Node<'_>, id: &str, is_free: bool) {
    let lower = id.to_lowercase().replace(": ", ":").replace(' ', "_");
    let fix =
        checked_id(lower.trim_start_matches('#')).is_ok().then(|| Fix::spelling(node, &lower));
    let message =
        format!("`{id}` is not an id such as minecraft:mace, which has only a-z 0-9 _ - . /");
    report
        .at(Code::BadItemId, node, message)
        .offer(fix.filter(|_| is_free).map(|fix| fix.safe_if(id.contains(':'))));
}

fn check_group_key(
    report: &mut Report<'_>,
    (keys, label): (&Dictionary, Node<'_>),
    own: &Dictionary,
    survey: &Survey<'_>,
) {
    let name = label.text().unwrap_or_default();
    let known = survey.group_names().alike(&name).chain(own.alike(&name));
    if known.clone().any(|it| it == name) || name.starts_with("related:") {
        return;
    }
    let respelt = spelling::respelt(&name, known);
    let message = match respelt {
        Some(meant) => format!("no group is called `{name}`, but one is called `{meant}`"),
        None if name.starts_with('#') => {
            format!("`{name}` is a tag, which belongs among the items of a custom group")
        }
        None if name.contains(':') => {
            format!("`{name}` is an item, which belongs under `itemSpecific`")
        }
        None if survey.pack.is_lone_file() => return,
        None => format!("`{name}` is neither one of Punchy's groups nor defined in `customGroups`"),
    };
    let meant = respelt
        .or_else(|| spelling::closest(&name, Target::built_in_groups().iter().map(String::as_str)));
    // The same key twice would drop the file.
    let rivals = |meant| keys.alike(meant).count();
    let respelling = meant.filter(|&meant| !keys.contains(meant));
    let respelling = respelling
        .map(|meant| Fix::spelling(label, meant).safe_if(respelt.is_some() && rivals(meant) == 1));
    let proper = if name.starts_with('#') { Target::tag(&name) } else { Target::item(&name) };
    let moving = proper.ok().filter(|_| name.contains([':', '#'])).map(|proper| {
        let written = Target::Group(name.to_string());
        Fix::editing("move it there", move |edit| edit.retarget(&written, &proper))
    });
    report.at(Code::UnknownGroup, label, message).offer(respelling.into_iter().chain(moving));
}

fn check_item_key(report: &mut Report<'_>, keys: &Dictionary, member: Member<'_>) {
    let key = member.name();
    if key.starts_with('#') {
        let message = format!("`{key}` is a tag, which belongs among the items of a custom group");
        report.at(Code::BadItemId, member.label, message);
    } else if Target::built_in_groups().iter().any(|group| *group == key) {
        let message = format!("`{key}` is a group, which belongs under `item`");
        report.at(Code::BadItemId, member.label, message);
    } else if checked_id(id_in_key(&key)).is_err() {
        report_id(report, member.label, &key, keys.alike(&key).count() == 1);
    }
}
