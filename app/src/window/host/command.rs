//! What panels and background jobs ask for. Only [`Editor`](super::Editor) acts on it.

use std::path::PathBuf;

use haymaker_core::Progress;

use super::Host;
use super::dialog::Dialog;
use super::feature::{Feature, Features};
use super::jobs::{Job, JobKind};
use super::request::{Opened, Request};
use crate::window::base::{Action, Keymap, Notice, Panel, Preferences};
use crate::window::session::{
    Edit, EditResult, Navigation, QUICK_KEYS, Scope, Session, SlowEdit, Stamp,
};

type Own = Box<dyn FnOnce(&mut Features, &mut Host, &mut Outbox) + Send>;

pub(crate) enum Command {
    Run(Action),
    Request(Request),
    /// What only one feature knows of.
    Own(Own),
    /// One undo step.
    Edit(Edit),
    /// The present state of a drag. Releasing the pointer makes it one undo step; Esc cancels it.
    Preview(Edit),
    EndGesture {
        is_kept: bool,
    },
    Edited(Box<EditResult>),
    Navigate(Navigation),
    Prefer(Preferences),
    Rebind(Keymap),
    /// Brings a panel's tab to the front, in another workspace if need be.
    Reveal(Panel),
    Start(Job),
    /// The one place where a result that is out of date is dropped.
    Stamped {
        stamp: Stamp,
        then: Vec<Command>,
        otherwise: Vec<Command>,
    },
    CancelJob,
    Show(Box<dyn Dialog>),
    CloseDialog,
    /// The answer of a file dialog.
    Browsed(PathBuf),
    /// A heading and a cause. The dialog that asked for the work shows it, so that it can be put right.
    Fail(&'static str, String),
    Notify(Notice),
}

/// Collects what the panels ask for during one frame.
#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) commands: Vec<Command>,
    /// What the mouse and the modifier keys do right now.
    pub(crate) hint: Option<&'static str>,
}

impl Outbox {
    pub(crate) fn push(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    pub(crate) fn extend(&mut self, commands: impl IntoIterator<Item = impl Into<Command>>) {
        self.commands.extend(commands.into_iter().map(Into::into));
    }

    /// Closes the dialog, and does what it was for.
    pub(crate) fn accept(&mut self, command: impl Into<Command>) {
        self.commands.extend([Command::CloseDialog, command.into()]);
    }

    pub(crate) fn preview(&mut self, edit: Edit) {
        self.push(Command::Preview(edit));
    }

    /// An edit that was typed into a field. It goes first, since the click that ended the typing
    /// may also be changing the clip or the selection.
    pub(crate) fn typed(&mut self, edit: Edit) {
        self.commands.insert(0, Command::Edit(edit));
    }

    pub(crate) fn hint_over(&mut self, response: &egui::Response, hint: &'static str) {
        self.hint = response.hovered().then_some(hint).or(self.hint);
    }

    /// Asks for a change of preferences, if `change` makes any.
    pub(crate) fn prefer(&mut self, current: &Preferences, change: impl FnOnce(&mut Preferences)) {
        let mut changed = current.clone();
        change(&mut changed);
        if changed != *current {
            self.push(Command::Prefer(changed));
        }
    }
}

/// While a job of this kind runs, the commands that depend on the pack wait for it.
pub(crate) const EDITING: JobKind = JobKind::awaited("Editing…", Scope::Pack);

impl Command {
    /// Work on some keys that later commands build on. It is a job only if they are many.
    pub(crate) fn on_keys(count: usize, work: impl FnOnce() -> Self + Send + 'static) -> Self {
        if count > QUICK_KEYS { Self::work(EDITING, |_| vec![work()]) } else { work() }
    }
    /// Takes in a job's result, where that needs no feature.
    pub(crate) fn with_session(apply: impl FnOnce(&mut Session) + Send + 'static) -> Self {
        Self::Own(Box::new(|_, host, _| _ = host.session.as_mut().map(apply)))
    }

    /// A feature's own command, with the method that applies it.
    pub(crate) fn own<F: Feature, C: Send + 'static>(
        command: C,
        apply: fn(&mut F, C, &mut Host, &mut Outbox),
    ) -> Self {
        Self::Own(Box::new(move |features, host, out| {
            if let Some(feature) = features.get_mut() {
                apply(feature, command, host, out);
            }
        }))
    }

    pub(crate) fn work(
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Vec<Self> + Send + 'static,
    ) -> Self {
        Self::Start(Job::new(kind, work))
    }
}

impl<D: Dialog> From<D> for Command {
    fn from(dialog: D) -> Self {
        Self::Show(Box::new(dialog))
    }
}

impl From<SlowEdit> for Command {
    fn from(edit: SlowEdit) -> Self {
        Self::work(EDITING, |progress| vec![Self::Edited(Box::new(edit.run(progress)))])
    }
}

impl From<Opened> for Command {
    fn from(opened: Opened) -> Self {
        Request::Open(Box::new(opened)).into()
    }
}

macro_rules! commands_from {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Command {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

commands_from!(
    Run(Action),
    Edit(Edit),
    Navigate(Navigation),
    Reveal(Panel),
    Request(Request),
    Start(Job),
    Notify(Notice)
);
