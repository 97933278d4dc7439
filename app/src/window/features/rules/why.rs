//! "Why doesn't my clip play?": the game's choice for an item and an action, step by step.

use std::sync::Arc;

use egui::{Label, RichText, Ui};
use haymaker_core::pack::Target;
use haymaker_core::playback::ActionType;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Answer, Question, Stack};

use super::clip_picker::clip_picker;
use crate::colours::COLOURS;
use crate::window::base::{Panel, theme};
use crate::window::host::{Outbox, PackView};
use crate::window::session::{Navigation, PackStack, RuleCell, Session};
use crate::window::widgets::{
    Field, FieldEvent, choice, choose, dropdown, item_button, padded, pressed, select, toolbar,
};
use crate::words;

pub(crate) struct WhyPanel {
    question: Question,
    /// The cell of the table that the question was last taken from.
    followed: Option<RuleCell>,
    answered: Option<(Arc<PackStack>, Question, Answer)>,
}

impl Default for WhyPanel {
    fn default() -> Self {
        Self { question: Question::new("diamond_sword", "attack"), followed: None, answered: None }
    }
}

impl WhyPanel {
    pub(crate) fn ask_about_open_clip(&mut self, session: &Session) {
        if let Some(binding) = session.bindings.first() {
            self.ask_about(&RuleCell::of(&binding.rule), &session.packs.stack);
        }
        self.followed.clone_from(&session.rule_cell);
        self.question.hand = session.cast().acting;
        self.question.expected = session.entry().map(|entry| entry.name().to_owned());
    }

    fn ask_about(&mut self, RuleCell { target, family }: &RuleCell, stack: &Stack) {
        let custom =
            stack.groups().find(|(.., group)| *target == Target::Group(group.name.clone()));
        let member = custom.and_then(|(.., it)| it.items.iter().find(|id| !id.starts_with('#')));
        let item = match target {
            Target::Item(id) | Target::Variant { id, .. } => Some(id),
            _ => member,
        };
        let mut question = Question::new(item.map_or("", String::as_str), family);
        question.group = stack
            .group_of(target)
            .filter(|group| item.is_none() && *group != "EMPTY_HAND")
            .map(str::to_owned);
        question.hand = self.question.hand;
        self.question = question;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let (session, packs) = (pack.session, &pack.session.packs);
        if self.followed != session.rule_cell {
            self.followed.clone_from(&session.rule_cell);
            session.rule_cell.iter().for_each(|cell| self.ask_about(cell, &packs.stack));
        }
        toolbar(ui, |ui| self.form(ui, pack, out));
        let question = &self.question;
        self.answered.take_if(|(old, asked, _)| !Arc::ptr_eq(old, packs) || asked != question);
        let ask = || (Arc::clone(packs), question.clone(), packs.stack.why(question));
        let (.., answer) = self.answered.get_or_insert_with(ask);
        padded(ui, |ui| {
            let clips: Vec<_> = answer.clips.iter().map(|copy| copy.name.as_str()).collect();
            let (text, colour) =
                match clips.join(if answer.entries.len() > 1 { " or " } else { " → " }) {
                    _ if answer.needs_group => {
                        ("Which group is it in? Choose one above".to_owned(), COLOURS.warning)
                    }
                    nothing if nothing.is_empty() => ("Nothing plays".to_owned(), COLOURS.warning),
                    clips => (format!("Plays {clips}"), COLOURS.success),
                };
            ui.add(Label::new(RichText::new(text).font(theme::bold(13.0)).color(colour)).wrap());
            ui.spacing_mut().interact_size.y = 0.0;
            for (number, step) in (1..).zip(&answer.steps) {
                ui.horizontal_top(|ui| {
                    ui.label(
                        RichText::new(format!("{number:>2}")).monospace().color(COLOURS.muted),
                    );
                    ui.add(Label::new(step).wrap());
                });
            }
            if let Some(cause) = &answer.cause
                && pressed(ui, "Show that rule", "Go to the cause in the table")
            {
                self.followed = Some(RuleCell::new(&cause.target, &question.action));
                out.extend(self.followed.clone().map(Navigation::PickRule));
                out.extend([Panel::RuleTable, Panel::Rule]);
            }
        });
    }

    fn form(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let (question, packs) = (&mut self.question, &*pack.session.packs);
        ui.weak("Holding");
        let none = if question.group.is_some() { "any item" } else { "none" };
        let field = Field::new("Held item", question.item.as_deref().unwrap_or(none), 150.0);
        let field = field.prose().tooltip("An item's id, or none for the empty hand");
        let parse = |text: &str| match text.trim() {
            "" => Ok(None),
            id => Target::item(id).map(|_| Question::new(id, "").item).map_err(|it| it.to_string()),
        };
        if let Some(FieldEvent::Entered(item)) = field.show(ui, out, parse) {
            (question.item, question.group) = (item, None);
        }
        if let Some(id) =
            item_button(ui, pack, false, |id| Some(id) == question.item.as_deref(), out)
        {
            (question.item, question.group) = (Some(id), None);
        }
        let mut groups = vec![(None, "Its group")];
        groups.extend(Target::built_in_groups().iter().map(|it| (Some(it.as_str()), it.as_str())));
        groups.extend(
            question.group.as_deref().map(|it| (Some(it), it)).filter(|it| !groups.contains(it)),
        );
        let name = ("Held group", "The group that the mod puts the item in");
        if let Some(group) = select(ui, name, None, &question.group.as_deref(), &groups) {
            question.group = group.map(str::to_owned);
        }
        let text = words::action(&question.action, None);
        let actions = |ui: &mut Ui| {
            let is_family = |it: &&ActionType| ActionType::family_of(&it.name) == it.name;
            for action in ActionType::all().iter().filter(is_family) {
                if choice(ui, action.name == question.action, &action.label) {
                    question.action.clone_from(&action.name);
                }
            }
        };
        dropdown(ui, "Action asked about", &text, None, actions)
            .on_hover_text("What the player does");
        let hands = [
            (Side::Right, "Right", "The right arm acts"),
            (Side::Left, "Left", "The left arm acts"),
        ];
        choose(ui, &mut question.hand, &hands, None);
        ui.weak("I expect");
        if let Some(name) =
            clip_picker(ui, "Expected clip", question.expected.as_deref(), (packs, 126.0))
        {
            question.expected = Some(name);
        }
    }
}
