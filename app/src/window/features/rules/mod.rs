//! The Rules workspace: what plays when, and the other packs of the stack.

mod clip_picker;
mod dialogs;
mod entry;
mod groups;
mod options;
mod other_packs;
mod rule;
mod stack;
mod table;
mod target;
mod why;

use egui::{Color32, Ui};
use haymaker_core::playback::ActionType;
use haymaker_core::stack::Level;
use serde_json::{Map, Value};

use crate::colours::COLOURS;
use crate::window::base::{Action, Panel};
use crate::window::host::{Feature, Host, Outbox, PackView, Request};
use crate::window::session::PackStack;
use dialogs::{GroupDialog, NewRule};
use groups::GroupsPanel;
use other_packs::StackCommand;
use rule::show_rule;
use stack::StackPanel;
use table::RuleTable;
use why::WhyPanel;

#[derive(Default)]
pub(crate) struct Rules {
    stack: StackPanel,
    groups: GroupsPanel,
    table: RuleTable,
    why: WhyPanel,
}

impl Feature for Rules {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, &host.session) {
            (Action::Why, Some(session)) => {
                self.why.ask_about_open_clip(session);
                out.push(Panel::Why);
            }
            (Action::NewRule, Some(session)) => out.push(NewRule::new(session)),
            (Action::NewGroup, _) => out.push(GroupDialog::default()),
            (Action::AddToStack, _) => out.push(other_packs::path_dialog()),
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, _: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::ReloadStack => out.push(StackCommand::Reload),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match panel {
            Panel::Stack => self.stack.show(ui, pack, out),
            Panel::Groups => self.groups.show(ui, pack, out),
            Panel::RuleTable => self.table.show(ui, pack, out),
            Panel::Rule => show_rule(ui, pack, out),
            Panel::Why => self.why.show(ui, pack, out),
            _ => return false,
        }
        true
    }
}

/// Whose something is, in a word and a colour.
fn owner(packs: &PackStack, level: Level) -> (&str, Color32) {
    if level == packs.level {
        ("this pack", COLOURS.selection)
    } else if level == packs.stack.built_in_level() {
        ("built in", COLOURS.muted)
    } else {
        (packs.stack.name_of(level), COLOURS.sounds)
    }
}

/// The fields of a new entry that plays one clip for the whole action.
pub(crate) fn new_entry(action: &str, clip: &str) -> Map<String, Value> {
    let fields = ActionType::named(action).map_or(vec!["name"], ActionType::fields_for_one_clip);
    let clips = fields.into_iter().map(|field| (field.to_owned(), clip.into()));
    std::iter::once(("type".to_owned(), action.into())).chain(clips).collect()
}
