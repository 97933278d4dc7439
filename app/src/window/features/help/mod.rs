//! Finding commands, their shortcuts, and the version.

mod about;
mod palette;
mod shortcuts;

use crate::window::base::Action;
use crate::window::host::{Feature, Host, Outbox};
use about::about_dialog;
use palette::Palette;
use shortcuts::ShortcutSheet;

pub(crate) struct Help;

impl Feature for Help {
    fn run(&mut self, action: Action, _: &mut Host, out: &mut Outbox) -> bool {
        match action {
            Action::Palette => out.push(Palette::default()),
            Action::Shortcuts => out.push(ShortcutSheet::default()),
            Action::About => out.push(about_dialog()),
            _ => return false,
        }
        true
    }
}
