//! One part of the editor, with its own state, commands, jobs, panels and dialogs.

use std::any::Any;

use egui::Ui;
use haymaker_core::pack::StorageError;

use super::Host;
use super::command::Outbox;
use super::request::Request;
use super::view::{PackView, View};
use crate::window::base::{Action, Panel};

/// The editor offers each action, request and panel to one feature after another, until one returns `true`.
#[expect(unused_variables, reason = "a feature uses only some of these")]
pub(crate) trait Feature: Any {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        false
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        false
    }

    /// The controls that a panel has at the far end of its tab bar, from left to right.
    fn show_beside_tabs(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        pack: PackView<'_>,
        out: &mut Outbox,
    ) {
    }

    /// What lies over the panels, and leaves them usable.
    fn show_floating(&mut self, context: &egui::Context, view: View<'_>, out: &mut Outbox) {}

    /// Before the panels are drawn.
    fn begin_frame(&mut self, host: &mut Host, out: &mut Outbox) {}

    /// After what they asked for has been done.
    fn end_frame(&mut self, host: &mut Host, out: &mut Outbox) {}

    /// Whether closing the window has to ask first.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Writes what has to outlast the editor. The error says why work could not be kept.
    fn close(&mut self, host: &Host) -> Result<(), StorageError> {
        Ok(())
    }
}

pub(crate) struct Features(pub(crate) Vec<Box<dyn Feature>>);

impl Features {
    pub(crate) fn get_mut<F: Feature>(&mut self) -> Option<&mut F> {
        self.0.iter_mut().find_map(|feature| (&mut **feature as &mut dyn Any).downcast_mut())
    }
}
