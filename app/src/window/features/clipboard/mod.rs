//! Copy and paste. The text goes through the system's clipboard, so it also passes between windows.

use std::sync::Arc;

use haymaker_core::edit::Snippet;

use crate::window::base::{Action, Notice};
use crate::window::host::{ClipView, Feature, Host, Outbox};
use crate::window::session::{Edit, pose_edit, whole_pose};
use crate::words;
use Action::{Copy, CopyPose, Cut, Paste, PasteMirrored};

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
    fn copy_or_paste(
        &mut self,
        context: &egui::Context,
        action: Action,
        open: ClipView<'_>,
        out: &mut Outbox,
    ) {
        let ClipView { studio, clip, preferences, .. } = open;
        let selection = studio.selection();
        let snippet = match action {
            Action::Paste | Action::PasteMirrored if self.is_fresh => {
                return self.paste(action == Action::PasteMirrored, open, out);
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
        ClipView { studio, clip, preferences, .. }: ClipView<'_>,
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

impl Feature for Clipboard {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, ClipView::of(host.view())) {
            (Cut | Copy | CopyPose | Paste | PasteMirrored, Some(open)) => {
                self.copy_or_paste(&host.context, action, open, out)
            }
            _ => return false,
        }
        true
    }

    fn begin_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        let is_for_us = !host.has_dialog && !host.is_typing();
        self.is_fresh = false;
        host.context.input_mut(|input| {
            input.events.retain(|event| match event {
                egui::Event::Paste(text) if is_for_us => {
                    self.text.clone_from(text);
                    self.is_fresh = true;
                    // Unless a paste is waiting for it, it is a shortcut too.
                    self.waiting.is_none()
                }
                _ => true,
            })
        });
        let Some((action, frames_left)) = self.waiting.take() else { return };
        if self.is_fresh || frames_left == 1 {
            // One that has waited in vain makes do with what is here.
            self.is_fresh = true;
            out.push(action);
        } else {
            self.waiting = Some((action, frames_left - 1));
            host.context.request_repaint();
        }
    }
}
