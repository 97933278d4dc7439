//! Copy and paste. The text goes through the system's clipboard, so it also passes between windows.

use std::sync::Arc;

use haymaker_core::clip::Clip;
use haymaker_core::edit::Snippet;

use crate::window::base::{Action, Notice, Preferences};
use crate::window::host::Outbox;
use crate::window::session::{Edit, Studio, pose_edit, whole_pose};
use crate::words;

/// The system hands its clipboard over only as an event, a frame or two after it is asked.
const FRAMES_TO_WAIT: u8 = 3;

#[derive(Default)]
pub(crate) struct Clipboard {
    /// What was last copied here, or last came from the system.
    text: String,
    /// What was last copied here, and its text, which cannot hold the keys of an Emote file.
    own: Option<(String, Snippet)>,
    is_fresh: bool,
    waiting: Option<(Action, u8)>,
}

impl Clipboard {
    /// Notes text from the system. Returns the paste that was waiting for it, if one was.
    pub(crate) fn receive(&mut self, text: &str) -> Option<Action> {
        (self.text, self.is_fresh) = (text.to_owned(), true);
        self.waiting.take().map(|(action, _)| action)
    }

    /// Counts a frame. Returns a paste that has waited in vain, and has to make do with what is here.
    pub(crate) fn tick(&mut self, context: &egui::Context) -> Option<Action> {
        self.is_fresh = false;
        let (_, frames_left) = self.waiting.as_mut()?;
        *frames_left -= 1;
        context.request_repaint();
        let (action, _) = self.waiting.take_if(|(_, frames_left)| *frames_left == 0)?;
        self.is_fresh = true;
        Some(action)
    }

    pub(crate) fn run(
        &mut self,
        context: &egui::Context,
        action: Action,
        (studio, clip): (&Studio, &Clip),
        preferences: &Preferences,
        out: &mut Outbox,
    ) {
        let selection = studio.selection();
        let snippet = match action {
            Action::Paste | Action::PasteMirrored if self.is_fresh => {
                return self.paste(
                    action == Action::PasteMirrored,
                    (studio, clip),
                    preferences,
                    out,
                );
            }
            Action::Paste | Action::PasteMirrored => {
                self.waiting = Some((action, FRAMES_TO_WAIT));
                return context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            }
            Action::Copy | Action::Cut if !selection.is_empty() => {
                Snippet::of_selection(clip, selection)
            }
            _ => whole_pose(studio, clip, preferences),
        };
        self.text = snippet.to_text();
        context.copy_text(self.text.clone());
        self.own = Some((self.text.clone(), snippet.clone()));
        match action {
            Action::Cut => out.push(Edit::DeleteSelection),
            _ if snippet.is_pose() => out.push(Notice::done("Copied the pose")),
            _ => out.push(Notice::done(format!("Copied {}", words::count(selection.len(), "key")))),
        }
    }

    fn paste(
        &self,
        mirrored: bool,
        (studio, clip): (&Studio, &Clip),
        preferences: &Preferences,
        out: &mut Outbox,
    ) {
        let own = self
            .own
            .as_ref()
            .filter(|(text, _)| *text == self.text)
            .map(|(_, snippet)| snippet.clone());
        let Some(snippet) = own.or_else(|| Snippet::from_text(&self.text)) else {
            return out.push(Notice::refusal("the clipboard holds no keys and no pose"));
        };
        if snippet.is_pose() {
            let snippet = if mirrored { snippet.mirrored() } else { snippet };
            return out.push(pose_edit("Paste pose", &snippet, (studio, clip), preferences));
        }
        let snippet =
            Arc::new(if mirrored { snippet.mirrored() } else { snippet.onto(studio.bone()) });
        out.push(Edit::Paste {
            snippet,
            time: studio.playhead.time(),
            frames_per_second: preferences.frame_rate(),
        });
    }
}
