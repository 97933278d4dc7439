//! A target and an action, as three rows.

use egui::Ui;
use haymaker_core::pack::{Binding, Pack, Target};
use haymaker_core::playback::{ActionType, Held};
use haymaker_core::stack::Entry;
use serde_json::{Map, Value};

use super::buttons::pressed;
use super::choices::{FILL, choice, dropdown};
use super::field::{Field, FieldEvent};
use super::form::row;
use super::item_chooser::{flag_doubt, item_field};
use super::text::Notes;
use crate::window::host::{Outbox, PackView};
use crate::window::session::{Edit, PackStack};
use crate::words;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleForm {
    target: Target,
    /// The type, and the field if the type has several.
    action: Option<(String, Option<String>)>,
}

impl Default for RuleForm {
    fn default() -> Self {
        Self { target: Target::Group("SWORD".to_owned()), action: None }
    }
}

impl RuleForm {
    pub(crate) fn of(binding: &Binding) -> Self {
        let fields = ActionType::named(&binding.rule.action)
            .map(|action| action.fields.as_slice())
            .unwrap_or_default();
        let field =
            Some(binding.field.clone()).filter(|own| fields.iter().any(|field| field.name == *own));
        Self {
            target: binding.rule.target.clone(),
            action: Some((binding.rule.action.clone(), field)),
        }
    }

    /// For the group of the item that is being previewed.
    pub(crate) fn for_held(item: Option<&Held>) -> Self {
        let group = item.and_then(Held::group).map(|group| Target::Group(group.to_owned()));
        group.map_or_else(Self::default, |target| Self { target, action: None })
    }

    pub(crate) fn for_slot(target: Target, action: &str) -> Self {
        Self { target, action: Some((action.to_owned(), None)) }
    }

    /// `None` until an action has been chosen.
    pub(crate) fn slot(&self) -> Option<RuleSlot> {
        let (action, field) = self.action.clone()?;
        Some(RuleSlot { target: self.target.clone(), action, field })
    }

    /// With `has_fields`, each hit of a combo and each phase is offered by itself.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        open: PackView<'_>,
        has_fields: bool,
        out: &mut Outbox,
    ) {
        target_rows(ui, &mut self.target, open, out);
        row(ui, "Action", |ui| {
            let text = |(action, field): &(String, Option<String>)| {
                words::action(action, field.as_deref().filter(|_| has_fields))
            };
            let text = self.action.as_ref().map_or_else(|| "Choose…".to_owned(), text);
            dropdown(ui, "Action", &text, FILL, |ui| self.actions(ui, open, has_fields, out))
                .on_hover_text("What the player does");
        });
    }

    fn actions(&mut self, ui: &mut Ui, open: PackView<'_>, has_fields: bool, out: &mut Outbox) {
        let (pack, stack) = (open.session.pack(), &open.session.packs.stack);
        let offered = ActionType::all().iter().filter(|action| !action.is_rare);
        let (typical, others): (Vec<_>, Vec<_>) =
            offered.partition(|it| stack.is_typical(&self.target, &it.name));
        for (index, action) in typical.iter().chain(&others).enumerate() {
            if index > 0 && index == typical.len() {
                ui.separator();
            }
            let fields: Vec<_> = action
                .fields
                .iter()
                .filter(|_| has_fields)
                .map(|field| Some(field.name.clone()))
                .collect();
            let taken = pack
                .rule_for(&self.target, &action.name)
                .map(|(_, rule)| rule.clips.as_slice())
                .unwrap_or_default();
            for field in if fields.is_empty() { vec![None] } else { fields } {
                let holder = taken.iter().find(|(name, _)| {
                    has_fields && field.as_ref().is_none_or(|field| field == name)
                });
                let label = words::action(&action.name, field.as_deref());
                let option = Some((action.name.clone(), field));
                let label = holder
                    .filter(|_| option != self.action)
                    .map_or_else(|| label.clone(), |(_, clip)| format!("{label}  (now {clip})"));
                if choice(ui, option == self.action, &label) {
                    self.action = option;
                }
            }
        }
        ui.separator();
        ui.weak("Any other type");
        let field = Field::new("Other action", "", 200.0)
            .tooltip("A type that a newer release of the mod knows");
        if let Some(FieldEvent::Entered(name)) =
            field.show(ui, out, |text| Ok(text.trim().to_owned()))
        {
            self.action = Some((name, None));
            ui.close();
        }
    }
}

/// The kind of target, and which one of that kind.
pub(crate) fn target_rows(ui: &mut Ui, target: &mut Target, open: PackView<'_>, out: &mut Outbox) {
    let kinds = [
        ("Punchy group", RuleForm::default().target),
        ("Item", Target::Item("minecraft:diamond_sword".to_owned())),
        ("Tag", Target::Tag("minecraft:swords".to_owned())),
    ];
    let current = kinds
        .iter()
        .find(|(_, example)| std::mem::discriminant(example) == std::mem::discriminant(target));
    let current = current.map_or("Any item", |(label, _)| label);
    row(ui, "Target", |ui| {
        let list = |ui: &mut Ui| {
            for (label, example) in &kinds {
                if choice(ui, *label == current, label) && *label != current {
                    *target = example.clone();
                }
            }
        };
        dropdown(ui, "Target", current, FILL, list)
            .on_hover_text("What has to be in the player's hand");
    });
    match target {
        Target::Group(_) => row(ui, "Group", |ui| group(ui, target, open.session.pack())),
        Target::Item(id) => {
            let name = ("Item id", "An item's own rules hide all those of its group");
            let new = row(ui, "Item", |ui| item_field(ui, open, name, id, out));
            flag_doubt(ui, open, id);
            if let Some(Ok(new)) = new.as_deref().map(Target::item) {
                *target = new;
            }
        }
        Target::Tag(_) => row(ui, "Tag", |ui| tag(ui, target, out)),
        _ => {}
    }
}

fn group(ui: &mut Ui, target: &mut Target, pack: &Pack) {
    let current = target.name().to_owned();
    let list = |ui: &mut Ui| {
        for group in
            pack.custom_groups().into_iter().chain(Target::built_in_groups().iter().cloned())
        {
            if choice(ui, group == current, &group) {
                *target = Target::Group(group);
            }
        }
    };
    let help = "This pack's custom groups, then the mod's own, in one of which it puts every item";
    dropdown(ui, "Group", &current, FILL, list).on_hover_text(help);
}

fn tag(ui: &mut Ui, target: &mut Target, out: &mut Outbox) {
    let field = Field::new("Tag id", target.name(), ui.available_width())
        .prose()
        .tooltip("Tags are read from Punchy! 3.1 on, as far as is known");
    let parse = |text: &str| Target::tag(text).map_err(|error| error.to_string());
    if let Some(FieldEvent::Entered(typed)) = field.show(ui, out, parse) {
        *target = typed;
    }
}

/// Such as `attack and inspect`.
pub(crate) fn actions_of(entries: &[&Entry]) -> String {
    let mut names: Vec<_> =
        entries.iter().map(|entry| words::action(&entry.family, None).to_lowercase()).collect();
    names.dedup();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Says what the pack's list for a target hides, and offers to copy that.
pub(crate) fn offer_hidden(ui: &mut Ui, packs: &PackStack, target: &Target, out: &mut Outbox) {
    let is_own = |list: &[Entry]| list.iter().any(|entry| entry.level == packs.level);
    let hidden = packs.stack.hidden_by(target);
    let Some(first) = hidden.first().filter(|_| packs.stack.list(target).is_some_and(is_own))
    else {
        return;
    };
    let (group, actions) = (words::target(&first.rule.target), actions_of(&hidden));
    let text = format!("With rules of its own, this loses what {group} has for {actions}");
    ui.warning(text);
    let help = "The game takes one list for an item, and does not merge it with the group's";
    if pressed(ui, "Copy the group's entries", help) {
        let entries = hidden.iter().map(|entry| entry.rule.fields.clone()).collect();
        out.push(add_rules("Copy the group's entries", target.clone(), entries));
    }
}

pub(crate) fn add_rules(
    label: &'static str,
    target: Target,
    entries: Vec<Map<String, Value>>,
) -> Edit {
    Edit::of_pack(label, move |edit| {
        entries.iter().try_for_each(|fields| edit.add_rule(&target, fields))
    })
}

/// A place in a rule for a clip.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleSlot {
    pub(crate) target: Target,
    pub(crate) action: String,
    pub(crate) field: Option<String>,
}
