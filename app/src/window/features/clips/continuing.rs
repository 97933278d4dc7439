//! Choosing the clip that goes on from the open one's last pose.

use egui::Ui;
use haymaker_core::clip::ClipId;
use haymaker_core::edit::EditError;

use crate::window::host::{Dialog, Outbox, View};
use crate::window::session::{Edit, Session};
use crate::window::widgets::{FILL, Notes, parts, row, select};

const NEW: &str = "A new clip";

pub(crate) struct Continuing(Option<ClipId>);

impl Continuing {
    /// It starts on the combo's next hit.
    pub(crate) fn new(session: &Session) -> Option<Self> {
        let clip = session.clip()?;
        let next =
            session.combo(clip).into_iter().skip_while(|(_, it)| it.name() != clip.name()).nth(1);
        Some(Self(next.map(|(id, _)| id)))
    }
}

impl Dialog for Continuing {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Continue from this clip's last pose", 400.0);
        ui.note(
            "That pose is keyed at the start of the other clip, so that the two join with no jump",
        );

        let own = session.entry().map(haymaker_core::clip::ClipEntry::id);
        let others = session.pack().loaded().map(|(_, it)| it).filter(|it| {
            Some(it.id()) != own && it.clip().is_some_and(|clip| clip.original().is_none())
        });
        let clips = others.map(|it| (Some(it.id()), it.name()));
        let options = Vec::from_iter([(None, NEW)].into_iter().chain(clips));
        let name = ("Clip to continue in", "The clip that comes next");
        self.0 = row(ui, "In", |ui| select(ui, name, FILL, &self.0, &options)).unwrap_or(self.0);
        if parts::buttons(ui, "Continue", true, out) {
            out.accept(continue_into(self.0));
        }
    }
}

/// Starts a clip, or with `None` a new one, from the open clip's last pose.
fn continue_into(later: Option<ClipId>) -> Edit {
    Edit::with_focus("Continue from last pose", move |edit, focus| {
        let id = focus.clip.ok_or(EditError::NoClip)?;
        let name = edit.pack().unused_clip_name(edit.clip(id)?.name());
        let length = edit.clip(id)?.length();
        let later = later.map_or_else(|| edit.new_clip(&name, length, Some(id)), Ok)?;
        focus.open(Some(later));
        edit.continue_from(id, later)
    })
}
