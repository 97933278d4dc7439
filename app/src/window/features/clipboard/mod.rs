//! Copy and paste. The text goes through the system's clipboard, so it also passes between windows.

use std::sync::Arc;

use haymaker_core::edit::Snippet;
use haymaker_core::skeleton::Bone;

use crate::window::base::{Action, Notice};
use crate::window::host::{ClipView, Command, Feature, Host, Outbox};
use crate::window::session::{BYTES_PER_KEY, Edit, pose_edit, whole_pose};
use crate::words;
use Action::{Copy, CopyPose, Cut, Paste, PasteMirrored};

/// The system hands its clipboard over only as an event, a frame or two after it is asked.
const FRAMES_TO_WAIT: u8 = 3;

#[derive(Default)]
pub(crate) struct Clipboard {
    /// What was last copied here, or last came from the system.
    text: Arc<str>,
    /// What that text stands for, if it was copied here. Text cannot hold the keys of an Emote file.
    own: Option<Arc<Snippet>>,
    is_fresh: bool,
    waiting: Option<(Action, u8)>,
}

impl Clipboard {
    fn copy(action: Action, ClipView { session, clip, preferences, .. }: ClipView<'_>) -> Command {
        let selection = session.shared_selection();
        let pose = (action == Action::CopyPose || selection.is_empty())
            .then(|| whole_pose(session, clip, preferences));
        let (clip, count) = (clip.clone(), if pose.is_some() { 0 } else { selection.len() });
        Command::on_keys(count, move || {
            let snippet = pose.unwrap_or_else(|| Snippet::of_selection(&clip, &selection));
            let told = match action {
                Action::Cut => Edit::DeleteSelection.into(),
                _ if snippet.is_pose() => Notice::done("Copied the pose").into(),
                _ => Notice::done(format!("Copied {}", words::count(count, "key"))).into(),
            };
            Command::own((snippet.to_text(), snippet, Box::new(told)), Self::take_copy)
        })
    }

    fn take_copy(
        &mut self,
        (text, snippet, then): (String, Snippet, Box<Command>),
        host: &mut Host,
        out: &mut Outbox,
    ) {
        self.text = text.as_str().into();
        self.own = Some(Arc::new(snippet));
        host.context.copy_text(text);
        out.push(*then);
    }

    fn paste(&self, is_mirrored: bool, bone: Bone) -> Command {
        let (text, own) = (Arc::clone(&self.text), self.own.clone());
        Command::on_keys(
            own.as_ref().map_or(text.len() / BYTES_PER_KEY, |it| it.key_count()),
            move || {
                let snippet = match own.or_else(|| Snippet::from_text(&text).map(Arc::new)) {
                    None => {
                        return Notice::refusal("the clipboard holds no keys and no pose").into();
                    }
                    Some(snippet) if is_mirrored => Arc::new(snippet.mirrored()),
                    Some(snippet) if snippet.is_pose() => snippet,
                    Some(snippet) => Arc::new(snippet.onto(bone)),
                };
                Command::own(snippet, Self::put)
            },
        )
    }

    fn put(&mut self, snippet: Arc<Snippet>, host: &mut Host, out: &mut Outbox) {
        let Some(ClipView { session, clip, preferences, .. }) = ClipView::of(host.view()) else {
            return;
        };
        out.push(if snippet.is_pose() {
            pose_edit("Paste pose", &snippet, (session, clip), preferences)
        } else {
            Edit::Paste {
                snippet,
                time: session.playhead.time(),
                frames_per_second: preferences.frame_rate(),
            }
        });
    }
}

impl Feature for Clipboard {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, ClipView::of(host.view())) {
            (Cut | Copy | CopyPose, Some(open)) => out.push(Self::copy(action, open)),
            (Paste | PasteMirrored, Some(open)) if self.is_fresh => {
                out.push(self.paste(action == PasteMirrored, open.session.bone()))
            }
            (Paste | PasteMirrored, _) => {
                self.waiting = Some((action, FRAMES_TO_WAIT));
                host.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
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
                    if *self.text != **text {
                        self.text = text.as_str().into();
                        self.own = None;
                    }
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
