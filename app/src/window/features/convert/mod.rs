//! Converting keys between layouts, and tidying them.

mod comparison;
mod dialog;
mod poses;
mod table;
mod tidying;

use haymaker_core::bake::Tidying;

use crate::window::base::Action;
use crate::window::host::{ClipView, Feature, Host, Outbox};
use dialog::ConvertDialog;
use poses::PosesDialog;

pub(crate) struct Converter;

impl Feature for Converter {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let Some(session) = &host.session else { return false };
        let tidy =
            |tidying| tidying::tidying(session, tidying, host.settings.preferences.version());
        match action {
            Action::ConvertKeys | Action::ConvertPack => {
                out.push(ConvertDialog::new(host.view(), session, action == Action::ConvertKeys))
            }
            Action::FindPoses => out.extend(ClipView::of(host.view()).and_then(PosesDialog::new)),
            Action::Simplify => out.push(tidying::simplify()),
            Action::FilterFlips => out.extend(tidy(Tidying::FilterFlips)),
            Action::BakeExpressions => out.extend(tidy(Tidying::BakeExpressions)),
            _ => return false,
        }
        true
    }
}
