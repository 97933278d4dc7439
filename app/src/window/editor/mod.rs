//! The frame and the dispatch.
//!
//! Each frame, the panels draw the state and push commands; then the commands are applied, here and
//! nowhere else.

mod chrome;
mod dock;
mod frames;
mod input;
pub(crate) mod launch;
mod lifetime;
mod modal;
mod pacing;
mod start;
mod toast;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use launch::{Launch, run};

use crate::audio::Speaker;
use crate::folders::Folders;
use crate::picture::Scenery;
use crate::window::base::{Action, Flag, Notice, Pictures, Settings, Workspace, theme};
use crate::window::features;
use crate::window::host::{
    Command, Destination, Dialog, EDITING, Feature, Features, History, Host, Jobs, JsonFile,
    Outbox, PackView, Request,
};
use crate::window::session::{Edit, Navigation, Session, Stamp};
use crate::window::widgets::Message;
use chrome::{menu_bar, reserve_status_line, status_line};
use dock::Dock;
use input::read_input;
use modal::show_dialog;
use pacing::Pacer;
use start::start_screen;
use toast::Toast;

pub(crate) struct Editor {
    pub(crate) host: Host,
    pub(crate) features: Features,
    settings_file: JsonFile<Settings>,
    dock: Dock,
    pub(crate) dialog: Option<Box<dyn Dialog>>,
    /// The commands that came while an edit was being worked out.
    waiting: Vec<Command>,
    toast: Toast,
    pacer: Pacer,
    title: String,

    is_close_asked: bool,
    pub(crate) is_device_lost: Arc<AtomicBool>,
    /// Whether it has taken over from an editor that panicked.
    pub(crate) has_panicked: bool,
}

impl Editor {
    pub(crate) fn new(
        (context, graphics): (&egui::Context, Option<eframe::egui_wgpu::RenderState>),
        launch: Launch,
        folders: Folders,
        speaker: Speaker,
    ) -> Self {
        let context = context.clone();
        theme::install(&context);
        let (mut settings, notice) = Settings::load(&folders.settings_file());
        if let Some(version) = launch.version {
            settings.preferences.punchy = version.to_string();
        }
        let mut out = Outbox::default();
        let host = Host {
            jobs: Jobs::new(context.clone(), folders.log_file()),
            session: None,
            chance: fastrand::Rng::with_seed(0),
            scenery: Scenery::default(),
            pictures: Pictures::new(graphics),
            workspace: Workspace::default(),
            has_dialog: false,
            scene_history: History::default(),
            file_dialog: launch.file_dialog,
            is_quitting: false,
            context,
            folders,
            settings,
            speaker,
        };
        let (folders, settings) = (&host.folders, &host.settings);
        let features = features::lasting(folders, &mut out).into_iter().chain(features::of_pack());
        let mut editor = Self {
            features: Features(features.collect()),
            dock: Dock::new(settings),
            settings_file: JsonFile::new(
                "Your settings were not kept",
                folders.settings_file(),
                settings.clone(),
            ),
            dialog: None,
            waiting: Vec::new(),
            toast: Toast::default(),
            pacer: Pacer::default(),
            title: String::new(),
            is_close_asked: false,
            is_device_lost: launch.is_device_lost,
            has_panicked: false,
            host,
        };
        out.extend(notice);
        let clip = launch.clip;
        out.extend(launch.path.map(|path| Request::Leave(Destination::Path { path, clip })));
        editor.apply_all(out.commands);
        editor
    }

    #[cfg(any(test, feature = "benchmarks"))]
    pub(crate) fn is_busy(&self) -> bool {
        !self.host.jobs.is_idle()
            || !self.waiting.is_empty()
            || self.feature::<features::scenes::Scenes>().is_some_and(|it| it.editor.run.is_busy())
    }

    #[cfg(any(test, feature = "benchmarks"))]
    pub(crate) fn feature<F: Feature>(&self) -> Option<&F> {
        self.features.0.iter().find_map(|feature| (&**feature as &dyn std::any::Any).downcast_ref())
    }

    #[cfg(test)]
    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.toast.notice()
    }

    fn draw(&mut self, ui: &mut egui::Ui, out: &mut Outbox) {
        self.host.pictures.sweep();
        let view = self.host.view();
        menu_bar(ui, view, out);
        let status_rect = reserve_status_line(ui);
        egui::CentralPanel::no_frame().show(ui, |ui| match view.session {
            Some(session) => {
                self.dock.show(ui, &mut self.features, PackView { view, session }, out)
            }
            None => start_screen(ui, view, out),
        });
        self.features.0.iter_mut().for_each(|it| it.show_floating(ui.ctx(), view, out));
        if let Some(dialog) = &mut self.dialog {
            show_dialog(ui.ctx(), dialog.as_mut(), view, out);
        }
        // Last, as it shows the hint of whatever is under the pointer.
        status_line(ui, status_rect, view, out);
        self.toast.show(ui.ctx(), view.session.and_then(Session::gesture_notice));
    }

    /// Applies commands in order. Those that one of them gives rise to come right after it.
    pub(crate) fn apply_all(&mut self, commands: Vec<Command>) {
        let mut queue = VecDeque::from(commands);
        while let Some(command) = queue.pop_front() {
            if self.has_to_wait(&command) {
                self.put_off(command);
                continue;
            }
            let mut out = Outbox::default();
            let pack = self.host.session.as_ref().map(|session| session.id);
            self.apply(command, &mut out);
            if self.host.session.as_ref().is_some_and(|session| Some(session.id) != pack) {
                let fresh = features::of_pack();
                self.features.0.splice(self.features.0.len() - fresh.len().., fresh);
                self.dialog = None;
            }
            self.host.has_dialog = self.dialog.is_some();
            self.update_stamp();
            out.commands.into_iter().rev().for_each(|next| queue.push_front(next));
            self.host.context.request_repaint();
        }
    }

    /// The user can look around while an edit is worked out, as long as that overtakes nothing.
    fn has_to_wait(&self, command: &Command) -> bool {
        self.host.jobs.is_running(EDITING)
            && match command {
                Command::CancelJob | Command::Start(_) => false,
                Command::Navigate(Navigation::Seek(_))
                | Command::Run(Action::Play)
                | Command::Prefer(_)
                | Command::Reveal(_) => self
                    .waiting
                    .iter()
                    .any(|it| !matches!(it, Command::EndGesture { .. } | Command::Stamped { .. })),
                _ => true,
            }
    }

    fn put_off(&mut self, command: Command) {
        match (self.waiting.last_mut(), command) {
            (Some(Command::Preview(last)), Command::Preview(edit)) => *last = edit,
            (Some(Command::EndGesture { .. }), Command::EndGesture { .. }) => {}
            (_, command) => self.waiting.push(command),
        }
    }

    fn for_each_feature(&mut self, call: fn(&mut (dyn Feature + 'static), &mut Host, &mut Outbox)) {
        let mut out = Outbox::default();
        self.features
            .0
            .iter_mut()
            .for_each(|feature| call(feature.as_mut(), &mut self.host, &mut out));
        self.apply_all(out.commands);
    }

    fn update_stamp(&mut self) {
        self.host.jobs.set_stamp(Stamp::now(self.host.session.as_ref()));
    }

    fn take_results(&mut self) {
        self.update_stamp();
        while let Some(result) = self.host.jobs.next_result() {
            self.apply_all(vec![result]);
        }
        let waiting = std::mem::take(&mut self.waiting);
        self.apply_all(waiting);
    }

    fn apply(&mut self, command: Command, out: &mut Outbox) {
        let (session, preferences) = (self.host.session.as_mut(), &self.host.settings.preferences);
        let mut notify = |notice: Option<Notice>| out.extend(notice);
        match command {
            Command::Edit(edit @ Edit::Type(..)) => {
                notify(session.and_then(|session| session.edit_now(edit, preferences)))
            }
            Command::Edit(edit) => {
                let end = || Command::EndGesture { is_kept: true };
                out.extend([end(), Command::Preview(edit), end()]);
            }
            Command::Preview(edit) => {
                out.extend(session.and_then(|it| it.preview(edit, preferences)))
            }
            Command::Edited(result) => {
                if let Some(session) = session {
                    session.show(*result);
                }
            }
            Command::EndGesture { is_kept } => match session {
                Some(session) if !is_kept => session.cancel_gesture(),
                Some(session) => match session.owed_bake() {
                    Some(bake) => out.extend([bake.into(), Command::EndGesture { is_kept }]),
                    None => notify(session.finish_gesture()),
                },
                None => {}
            },
            Command::Navigate(navigation) => {
                // What was said of an edit no longer holds once it is undone.
                if matches!(navigation, Navigation::GoToStep(_)) {
                    self.toast.clear();
                }

                notify(session.and_then(|session| session.navigate(navigation)))
            }
            Command::Own(apply) => apply(&mut self.features, &mut self.host, out),
            Command::Request(request) => {
                self.features.0.iter_mut().any(|it| it.answer(&request, &mut self.host, out));
            }
            Command::Run(action) => self.run(action, out),
            Command::Prefer(preferences) => self.host.settings.preferences = preferences,
            Command::Rebind(keymap) => self.host.settings.shortcuts = keymap,
            Command::Reveal(panel) => {
                self.host.workspace = self.dock.reveal(self.host.workspace, panel)
            }
            Command::Start(job) => self.host.jobs.add(job),
            Command::Stamped { stamp, then, otherwise } => {
                out.extend(if stamp.holds(Stamp::now(self.host.session.as_ref())) {
                    then
                } else {
                    otherwise
                })
            }
            Command::CancelJob => self.host.jobs.cancel_awaited(),
            Command::Show(dialog) => {
                if let Some(session) = session {
                    session.pause(preferences);
                }
                // A list or a tooltip would stay on top of it.
                egui::Popup::close_all(&self.host.context);
                self.host.context.input_mut(|input| input.pointer = egui::PointerState::default());
                self.dialog = Some(dialog);
            }
            Command::Browsed(path) => match &mut self.dialog {
                Some(dialog) => dialog.take_path(&path, out),
                None => out.push(Request::Leave(Destination::path(path))),
            },
            Command::CloseDialog => self.dialog = None,
            Command::Fail(heading, cause) => {
                match self.dialog.as_mut().and_then(|dialog| dialog.failure_mut()) {
                    Some(shown) => *shown = Some(format!("{heading}: {cause}")),
                    None => out.push(Message::plain(heading, cause)),
                }
            }
            Command::Notify(notice) => self.toast.post(notice),
        }
    }

    fn run(&mut self, action: Action, out: &mut Outbox) {
        let host = &mut self.host;
        if !action.is_enabled(host.view()) {
            return;
        }
        // Keys and markers that are not on the screen are left alone.
        let is_for_the_scene = (host.workspace, action) == (Workspace::Scenes, Action::Delete);
        if host.workspace != Workspace::Animate && action.acts_on_keys() && !is_for_the_scene {
            return out.push(Notice::caution(format!("{} works under Animate", action.label())));
        }
        if action.has(Flag::Pauses)
            && let Some(session) = &mut host.session
        {
            session.pause(&host.settings.preferences);
        }
        match action {
            Action::Animate => host.workspace = Workspace::Animate,
            Action::Rules => host.workspace = Workspace::Rules,
            Action::Items => host.workspace = Workspace::Items,
            Action::ResetLayout => self.dock.reset(host.workspace),
            Action::Maximise => self.dock.toggle_maximised(host.workspace),
            Action::FullScreen => {
                let is_full = host.context.input(|input| input.viewport().fullscreen) == Some(true);
                host.context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
            }
            _ if let Some(switch) = action.switch_mut(&mut host.settings.preferences) => {
                *switch ^= true
            }
            _ => _ = self.features.0.iter_mut().any(|feature| feature.run(action, host, out)),
        }
    }

    fn end_gesture(&mut self) {
        let is_in_gesture = self.host.session.as_ref().is_some_and(Session::is_in_gesture);
        match self.host.end_of_drag() {
            Some(is_kept)
                if is_in_gesture || matches!(self.waiting.last(), Some(Command::Preview(_))) =>
            {
                if !is_kept {
                    self.host.context.stop_dragging();
                }
                self.apply_all(vec![Command::EndGesture { is_kept }]);
            }
            _ => {}
        }
    }

    fn follow_open_clip(&mut self) {
        self.host.session.iter_mut().for_each(Session::refresh_emote_preview);
        let clip = self.host.session.as_ref().and_then(Session::clip);
        self.host.settings.preferences.tick_rate =
            clip.and_then(|clip| clip.format().ticks_per_second);
    }

    fn update_title(&mut self) {
        let title = match &self.host.session {
            Some(it) if it.has_unsaved_work() => format!("• {} – Haymaker", it.pack().name()),
            Some(it) => format!("{} – Haymaker", it.pack().name()),
            None => "Haymaker".to_owned(),
        };
        if title != self.title {
            self.host.context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn autosave(&mut self) {
        if !self.host.context.input(|input| input.pointer.any_down()) {
            self.dock.note_layouts(&mut self.host.settings);
            self.settings_file.update(&self.host.settings, &mut self.host.jobs);
        }
    }

    pub(crate) fn frame(&mut self, ui: &mut egui::Ui) {
        self.take_results();
        if let Some(session) = &mut self.host.session {
            let (version, catalog) =
                (self.host.settings.preferences.version(), self.host.scenery.library.catalog());
            // There the picture is drawn from the rules that a drag changes.
            if !session.is_in_gesture() || self.host.workspace == Workspace::Items {
                session.refresh_stack(version, catalog);
            }
        }

        self.for_each_feature(Feature::begin_frame);
        self.follow_open_clip();
        // Keys act after the panels, so that Ctrl+S in a field saves what was typed there.
        let mut from_keys = read_input(&self.host);
        if std::mem::take(&mut self.is_close_asked) {
            self.host.context.memory_mut(egui::Memory::stop_text_input);
            from_keys.push(Request::Leave(Destination::Quit).into());
        }
        let mut out = Outbox::default();
        self.draw(ui, &mut out);
        out.extend(from_keys);
        self.apply_all(out.commands);

        self.end_gesture();
        self.for_each_feature(Feature::end_frame);
        self.update_title();
        self.autosave();
    }
}
