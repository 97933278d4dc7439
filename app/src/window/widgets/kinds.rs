//! The groups whose behaviour and arm pose an item borrows.

use egui::Ui;
use haymaker_core::pack::{Setting, Target};
use haymaker_core::stack::Stack;

use super::choices::{FILL, select};
use super::form::row;
use super::text::Notes;
use crate::window::host::Outbox;
use crate::window::session::{Edit, PackStack};

const FIELDS: [(&str, &str, &str); 2] = [
    ("kind", "Kind", "kind: the Punchy group that it counts as"),
    ("armKind", "Arm kind", "armKind: the group whose arm pose it takes"),
];

/// They show what the first target has, and set all. For a custom group that is each of its items, as
/// Punchy! 2.6 reads them nowhere else.
pub(crate) fn kind_rows(ui: &mut Ui, packs: &PackStack, targets: &[Target], out: &mut Outbox) {
    let stack: &Stack = &packs.stack;
    let Some(first) = targets.first() else { return };
    let items = || targets.iter().flat_map(|target| items_of(stack, target));
    for (field, label, help) in FIELDS {
        let of_item = items().next().and_then(|item| stack.setting(&item, field));
        let set = of_item.or_else(|| stack.setting(first, field));
        let current = set.as_ref().and_then(|(value, _)| value.as_str());
        let mut options = vec![(None, "Not set")];
        options.extend(Target::built_in_groups().iter().map(|it| (Some(it.as_str()), it.as_str())));
        options.extend(current.map(|it| (Some(it), it)).filter(|it| !options.contains(it)));
        if let Some(kind) = row(ui, label, |ui| select(ui, (label, help), FILL, &current, &options))
        {
            let on_groups = targets
                .iter()
                .filter(|it| !matches!(it, Target::Item(_)))
                .map(|it| Setting::new(it, field, None));
            let on_items = items().map(|item| Setting::new(&item, field, kind.map(Into::into)));
            out.push(Edit::of_settings("Change kind", on_groups.chain(on_items).collect()));
        }
        match set.map(|(_, source)| source) {
            Some(source) if !matches!(source.target, Target::Item(_)) => {
                ui.note("It is set on the group, where Punchy! 2.6 ignores it")
            }
            Some(source) if source.level != packs.level => {
                ui.note(format!("From {}", stack.place_of(&source)))
            }
            _ => {}
        }
    }
}

fn items_of(stack: &Stack, target: &Target) -> Vec<Target> {
    if matches!(target, Target::Item(_)) {
        return vec![target.clone()];
    }
    let group = stack.groups().find(|(.., group)| group.name == target.name());
    group
        .into_iter()
        .flat_map(|(.., group)| &group.items)
        .filter_map(|id| Target::item(id).ok())
        .collect()
}
