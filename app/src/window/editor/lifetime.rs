//! Ending, on purpose or by a panic, with nothing lost.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use egui::ViewportCommand::{CancelClose, Focus, Minimized};

use super::Editor;
use super::launch::Launch;
use crate::audio::Speaker;
use crate::colours::COLOURS;
use crate::window::host::EDITING;
use crate::window::session::Session;
use crate::window::widgets::Message;

impl eframe::App for Editor {
    /// This runs while the window is minimised too, and `ui` does not.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.is_device_lost.load(Ordering::Relaxed) {
            // Now, as drawing one more frame may end the program.
            self.on_exit();
            return context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        if !context.input(|input| input.viewport().close_requested()) || self.host.is_quitting {
            return;
        }
        let has_work = self.host.session.as_ref().is_some_and(Session::has_unsaved_work)
            || self.features.0.iter().any(|feature| feature.has_unsaved_work())
            || self.host.jobs.is_writing_pack()
            || self.host.jobs.is_running(EDITING)
            || context.text_edit_focused();
        if has_work {
            self.is_close_asked = true;
            for command in [CancelClose, Minimized(false), Focus] {
                context.send_viewport_cmd(command);
            }
        }
    }
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        match panic::catch_unwind(AssertUnwindSafe(|| self.frame(ui))) {
            Ok(()) => {}
            // A new editor would only do the same.
            Err(cause) if self.has_panicked && self.host.session.is_none() => {
                panic::resume_unwind(cause)
            }
            Err(_) => self.restart(frame),
        }
    }

    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        self.pacer.admit(context, input);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        COLOURS.background.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self) {
        while self.host.jobs.is_running(EDITING) {
            std::thread::sleep(Duration::from_millis(1));
            self.take_results();
        }
        self.host.session.iter_mut().for_each(|session| drop(session.finish_gesture()));
        // Nobody is left to tell.
        let _ = self.save_state();
    }
}

/// For a panic outside a frame, as in a graphics driver.
impl Drop for Editor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.save_state_after_a_panic();
        }
    }
}

impl Editor {
    /// Finishes all writing, and keeps what is unsaved for recovery.
    fn save_state(&mut self) -> Result<(), String> {
        self.host.jobs.finish_writing();
        // Only the loss of work is worth telling of.
        let _ = self.settings_file.flush(&self.host.settings);
        let closed = self.features.0.iter_mut().map(|feature| feature.close(&self.host));
        // Each gets its turn, whatever the others say.
        Vec::from_iter(closed)
            .into_iter()
            .collect::<Result<(), _>>()
            .map_err(|error| error.to_string())
    }

    fn save_state_after_a_panic(&mut self) -> Result<(), String> {
        let attempt = || {
            self.host.session.iter_mut().for_each(Session::cancel_gesture);
            self.save_state()
        };
        panic::catch_unwind(AssertUnwindSafe(attempt))
            .unwrap_or_else(|_| Err("the same fault came again".to_owned()))
    }

    /// No state can be trusted after a panic, so a new editor takes over and offers the work.
    fn restart(&mut self, frame: &eframe::Frame) {
        let had_work = self.host.session.as_ref().is_some_and(Session::has_unsaved_work);
        let outcome = match self.save_state_after_a_panic() {
            Ok(()) if had_work => "Your unsaved work is kept, and is offered next.".to_owned(),
            Ok(()) => "You had no unsaved work.".to_owned(),
            Err(cause) => format!(
                "Your last edits could not be kept: {cause}. Earlier ones are offered next."
            ),
        };
        // Its locks have to go before the next editor looks for the work.
        self.features.0.clear();
        let launch = Launch {
            file_dialog: self.host.file_dialog.clone(),
            is_device_lost: Arc::clone(&self.is_device_lost),
            ..Launch::default()
        };
        let speaker = std::mem::replace(&mut self.host.speaker, Speaker::on_mixer(None));
        let graphics = (&self.host.context.clone(), frame.wgpu_render_state().cloned());
        *self = Self::new(graphics, launch, self.host.folders.clone(), speaker);
        self.has_panicked = true;
        self.host
            .context
            .send_viewport_cmd(egui::ViewportCommand::CursorGrab(egui::CursorGrab::None));
        let text =
            format!("{outcome}\n\n{}", crate::crash_log::pointer_to(&self.host.folders.log_file()));
        self.apply_all(vec![Message::plain("Haymaker had to start over", text).into()]);
    }
}
