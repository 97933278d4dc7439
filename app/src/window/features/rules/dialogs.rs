//! Making a rule or a custom group, and moving rules to another target.

use egui::{ScrollArea, TextEdit, Ui};
use haymaker_core::pack::{CustomGroup, Target};
use haymaker_core::playback::ActionType;
use haymaker_core::skeleton::Side;

use super::clip_picker::clip_picker;
use super::new_entry;
use crate::colours::COLOURS;
use crate::window::base::Panel;
use crate::window::host::{Command, Dialog, Outbox, PackView, View};
use crate::window::session::{Edit, Navigation, RuleCell, Session};
use crate::window::widgets::{
    Notes, RuleForm, RuleSlot, actions_of, add_rules, flag_lacking, item_button, parts, pressed,
    row, target_rows,
};
use crate::words;

pub(crate) struct NewRule {
    form: RuleForm,
    clip: Option<String>,
    copies_group: bool,
}

pub(crate) struct Retarget {
    old: Target,
    new: Target,
}

#[derive(Default)]
pub(crate) struct GroupDialog {
    old: Option<String>,
    name: String,
    /// One on each line.
    items: String,
}

impl NewRule {
    pub(crate) fn new(session: &Session) -> Self {
        let clip = session.clip().map(|clip| Side::stem(clip.name()).to_owned());
        Self { form: RuleForm::default(), clip, copies_group: true }
    }
}

impl Dialog for NewRule {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "New rule", 420.0);
        let packs = &*session.packs;
        self.form.show(ui, PackView { view, session }, false, out);
        let picker = |ui: &mut Ui| {
            clip_picker(ui, "Clip", self.clip.as_deref(), (packs, ui.available_width()))
        };
        self.clip = row(ui, "Clip", picker).or(self.clip.take());

        let slot = self.form.slot();
        let mut hidden =
            slot.as_ref().map(|it| packs.stack.hidden_by(&it.target)).unwrap_or_default();
        hidden.retain(|entry| {
            slot.as_ref().is_some_and(|it| entry.family != ActionType::family_of(&it.action))
        });
        if let Some(first) = hidden.first() {
            let (group, actions) = (words::target(&first.rule.target), actions_of(&hidden));
            ui.checkbox(&mut self.copies_group, "Copy the group's other entries").on_hover_text(
                "The game takes one list for an item, and does not merge it with the group's",
            );
            let colour = if self.copies_group { COLOURS.muted } else { COLOURS.warning };
            ui.note_in(colour, format!("Without them, this loses what {group} has for {actions}"));
        }
        let is_taken = |it: &&RuleSlot| session.pack().rule_for(&it.target, &it.action).is_some();
        let taken = slot.as_ref().filter(is_taken);
        if taken.is_some() {
            ui.warning("This pack has that rule already");
        }
        let button = if taken.is_some() { "Show it" } else { "Create" };
        let is_ready = taken.is_some() || (slot.is_some() && self.clip.is_some());
        let is_pressed = parts::buttons(ui, button, is_ready, out);
        let Some(RuleSlot { target, action, .. }) = slot.as_ref().filter(|_| is_pressed) else {
            return;
        };
        out.push(Command::CloseDialog);
        if let Some(clip) = self.clip.as_ref().filter(|_| taken.is_none()) {
            let copied =
                hidden.iter().filter(|_| self.copies_group).map(|it| it.rule.fields.clone());
            let entries = std::iter::once(new_entry(action, clip)).chain(copied).collect();
            out.push(add_rules("New rule", target.clone(), entries));
        }
        out.push(Navigation::PickRule(RuleCell::new(target, action)));
        out.push(Panel::RuleTable);
        out.push(Panel::Rule);
    }
}

impl Retarget {
    pub(crate) fn new(old: &Target) -> Self {
        Self { old: old.clone(), new: old.clone() }
    }
}

impl Dialog for Retarget {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Change target", 420.0);
        ui.note(format!("All that this pack sets for {} goes to:", words::target(&self.old)));
        target_rows(ui, &mut self.new, PackView { view, session }, out);
        if parts::buttons(ui, "Change", self.new != self.old, out) {
            out.push(Command::CloseDialog);
            let (old, new) = (self.old.clone(), self.new.clone());
            out.push(Edit::of_pack("Change target", move |edit| edit.retarget(&old, &new)));
            if let Some(cell) = &session.rule_cell {
                out.push(Navigation::PickRule(RuleCell::new(&self.new, &cell.family)));
            }
        }
    }
}

impl GroupDialog {
    pub(crate) fn of(group: &CustomGroup) -> Self {
        Self {
            old: Some(group.name.clone()),
            name: group.name.clone(),
            items: group.items.join("\n"),
        }
    }

    /// A new one with the same items.
    pub(crate) fn like(group: &CustomGroup) -> Self {
        Self { old: None, name: format!("{}_copy", group.name), ..Self::of(group) }
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.items
            .split(['\n', ','])
            .map(|item| item.trim().trim_matches('"'))
            .filter(|item| !item.is_empty())
    }

    fn group(&self, session: &Session) -> Result<CustomGroup, String> {
        let name = Target::group(&self.name).map_err(|error| error.to_string())?.name().to_owned();
        let mut names =
            Target::built_in_groups().iter().cloned().chain(session.pack().custom_groups());
        if names.any(|other| Some(&other) != self.old.as_ref() && other.eq_ignore_ascii_case(&name))
        {
            return Err(format!("there is already a group called {name}"));
        }
        let items: Vec<_> = self.ids().map(str::to_owned).collect();
        items.iter().try_for_each(|id| Target::tag(id).map(drop)).map_err(words::prose)?;
        Ok(CustomGroup { name, items })
    }
}

impl Dialog for GroupDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        let heading = if self.old.is_some() { "Custom group" } else { "New custom group" };
        parts::title(ui, heading, 440.0);
        row(ui, "Name", |ui| {
            parts::text_box(ui, "Group name", &mut self.name, ui.available_width(), true)
        });
        ui.horizontal(|ui| {
            let has = |id: &str| self.ids().any(|it| it == id);
            if let Some(id) = item_button(ui, PackView { view, session }, true, has, out) {
                let others = self.ids().filter(|it| *it != id);
                self.items = Vec::from_iter(others.chain((!has(&id)).then_some(&*id))).join("\n");
            }
            ui.note(
                "Pick items, or type one on each line: mymod:katana, or a tag such as #c:tools",
            );
        });
        let items =
            ScrollArea::vertical().max_height(260.0).min_scrolled_height(180.0).show(ui, |ui| {
                let edit = TextEdit::multiline(&mut self.items).code_editor().desired_rows(10);
                ui.add(edit.lock_focus(false).desired_width(f32::INFINITY))
                    .accessible_name("Items of the group")
            });
        if items.inner.has_focus() {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        }
        flag_lacking(ui, session.packs.stack.catalog(), self.ids());
        let group = self.group(session);
        parts::failure(ui, group.as_ref().err().filter(|_| !self.name.is_empty()));
        let added = group
            .as_ref()
            .ok()
            .filter(|_| self.old.is_none())
            .map(|it| Target::Group(it.name.clone()));
        let edit = parts::button_row(ui, |ui| {
            let is_pressed = parts::main_button(ui, "Apply", group.is_ok());
            parts::cancel_button(ui, out);
            let removed =
                self.old.clone().filter(|_| pressed(ui, "Remove group", "Its rules go with it"));
            let set = group.ok().filter(|_| is_pressed);
            let set = set.map(|group| set_group(self.old.clone(), group));
            set.or(removed.map(remove_group))
        });
        if let Some(edit) = edit {
            out.accept(edit);
            out.push(Panel::Groups);
            // A new group does nothing until it has a rule.
            if let Some(target) = added {
                out.push(Navigation::PickRule(RuleCell::new(&target, "attack")));
                out.push(Panel::Rule);
            }
        }
    }
}

fn set_group(old: Option<String>, group: CustomGroup) -> Edit {
    let label = if old.is_some() { "Change group" } else { "New group" };
    Edit::of_pack(label, move |edit| edit.set_group(old.as_deref(), &group))
}

fn remove_group(name: String) -> Edit {
    Edit::of_pack("Remove group", move |edit| {
        edit.remove_group(&name);
        Ok(())
    })
}
