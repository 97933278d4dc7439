//! Whether an action can be used now, and how it is shown.

use haymaker_core::clip::Clip;

use super::view::View;
use crate::window::base::{Action, Flag, MENUS, Needs, Shortcut, TimelineMode, Tool, Workspace};
use crate::window::session::{Pivot, Session};

impl Action {
    pub(crate) fn is_enabled(self, view: View<'_>) -> bool {
        let Some(session) = view.session else { return self.needs() == Needs::Nothing };
        if !self.suits(session) {
            return false;
        }
        let (document, selection) = (session.document(), session.selection());
        match self.needs() {
            Needs::Nothing | Needs::Pack => true,
            Needs::Undo if view.workspace == Workspace::Scenes => view.scene_history.can_undo,
            Needs::Redo if view.workspace == Workspace::Scenes => view.scene_history.can_redo,
            Needs::Undo => document.position() > 0 || !session.unkeyed.is_empty(),
            Needs::Redo => document.position() < document.steps().count(),
            Needs::Selection if self == Self::Delete && view.workspace == Workspace::Scenes => true,
            Needs::Entry => session.entry().is_some(),
            Needs::Clip => session.clip().is_some(),
            Needs::Selection => !selection.is_empty(),
            Needs::Keys => !selection.keys.is_empty(),
            Needs::Span => selection.span().is_some_and(|span| span.start() < span.end()),
        }
    }

    /// Whether it is for the kind of clip that is open.
    fn suits(self, session: &Session) -> bool {
        let has_no_other_side = |clip: &Clip| {
            !clip.format().is_first_person
                && clip.skeleton().opposite(session.bone()) == session.bone()
        };
        let is_in = |menus: [&str; 4]| {
            MENUS.iter().any(|(menu, groups)| {
                menus.contains(menu) && groups.iter().any(|it| it.contains(&self))
            })
        };
        // A Sequence has no keys of its own.
        if (session.performance().is_some()
            && self.needs() != Needs::Nothing
            && is_in(["Key", "Pose", "Motion", "Reshape"]))
            || (self == Self::LinkedFile && session.linked_file.is_none())
            || (self == Self::MirrorArm && session.clip().is_some_and(has_no_other_side))
        {
            return false;
        }
        let format = session.clip().map(Clip::format);
        let is_emote = format.map_or(session.pack().is_of_emotes(), |it| !it.is_baked);
        let is_arms = format.map_or(!is_emote, |it| it.is_first_person);
        [(Flag::Arms, is_arms), (Flag::Punchy, !is_emote), (Flag::Emotes, is_emote)]
            .into_iter()
            .all(|(flag, holds)| holds || !self.has(flag))
    }

    pub(crate) fn acts_on_keys(self) -> bool {
        matches!(self.needs(), Needs::Clip | Needs::Selection | Needs::Keys | Needs::Span)
            && !self.has(Flag::Anywhere)
    }

    /// Whether it is on, if it is something that can be on or off.
    pub(crate) fn is_on(self, view: View<'_>) -> Option<bool> {
        let preferences = view.preferences;
        Some(match self {
            Self::LinkedFile => view.session.is_some_and(|session| session.linked_file.is_some()),
            Self::PathOfFist => preferences.path_of_fist,
            Self::SetPivot => view.session.is_some_and(|session| session.pivot != Pivot::Own),
            Self::Falloff => view.session.is_some_and(Session::has_falloff),
            Self::LinkEnds => {
                view.session.and_then(Session::clip).is_some_and(Clip::has_linked_ends)
            }
            Self::MoveTool if view.workspace == Workspace::Scenes => {
                !matches!(preferences.tool, Tool::Rotate | Tool::Scale)
            }
            Self::HandTool | Self::DrawTool | Self::Path if !self.is_enabled(view) => false,
            // It acts in place of the tools that need arms.
            Self::RotateTool if !Self::HandTool.is_enabled(view) => {
                !matches!(preferences.tool, Tool::Move | Tool::Scale)
            }
            Self::HandTool => preferences.tool == Tool::Hand,
            Self::DrawTool => preferences.tool == Tool::Draw,
            Self::MoveTool => preferences.tool == Tool::Move,
            Self::RotateTool => preferences.tool == Tool::Rotate,
            Self::ScaleTool => preferences.tool == Tool::Scale,
            Self::Animate => view.workspace == Workspace::Animate,
            Self::Rules => view.workspace == Workspace::Rules,
            Self::Items => view.workspace == Workspace::Items,
            Self::Playtest => matches!(view.workspace, Workspace::Playtest | Workspace::Scenes),
            Self::ShowBoth => preferences.timeline == TimelineMode::Both,
            _ => return self.switch(preferences),
        })
    }

    /// Its name, which for undo and redo says what they would do.
    pub(crate) fn title(self, view: View<'_>) -> String {
        let step =
            view.session.filter(|_| view.workspace != Workspace::Scenes).and_then(|session| {
                let position = session.document().position();
                match self {
                    Self::Undo if !session.unkeyed.is_empty() => Some("Unkeyed pose"),
                    Self::Undo => session.document().steps().nth(position.checked_sub(1)?),
                    Self::Redo => session.document().steps().nth(position),
                    _ => None,
                }
            });
        step.map_or_else(
            || self.label().to_owned(),
            |step| format!("{} {}", self.label(), step.to_lowercase()),
        )
    }

    /// Its first shortcut as this system writes it, or nothing.
    pub(crate) fn shortcut_text(self, view: View<'_>) -> String {
        view.settings.shortcuts.of(self).first().map(Shortcut::display).unwrap_or_default()
    }

    pub(crate) fn tooltip(self, view: View<'_>) -> String {
        match self.shortcut_text(view) {
            shortcut if shortcut.is_empty() => self.help().to_owned(),
            shortcut => format!("{}  ({shortcut})", self.help()),
        }
    }
}
