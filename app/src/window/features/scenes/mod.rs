//! The Scenes workspace: a scene with its scripts, and its run.

mod animation;
mod clips;
mod console;
mod controls;
mod draft;
mod files;
mod gizmo;
mod lua;
mod object;
mod objects;
mod panels;
mod run;
mod samples;
mod scene_editor;
mod scene_path;
mod script;
mod variables;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use haymaker_core::pack::StorageError;
use haymaker_core::playtest::{Order, Scene, Setup};
use haymaker_core::stack::Stack;

use crate::folders::Folders;
use crate::window::base::{Action, Notice, Panel, Workspace};
use crate::window::host::{
    Command, Destination, Feature, History, Host, JsonFile, Outbox, PackView, Request,
};
use crate::window::widgets::action_button;
use draft::Draft;
use files::{SAVING_SCENE, SceneFile, SceneSource, is_scene_file};
use panels::ScenePanels;
use run::Phase;
use scene_editor::SceneEditor;
use scene_path::ScenePath;

pub(crate) enum SceneCommand {
    Edit(Scene),
    /// The present state of a drag.
    Drag(Scene),
    Select(usize),
    /// A script's name and its text.
    Type(String, String),
    GoTo(String, usize),
    Evaluate(String),
    ClearConsole,
    TakeMouse,
    File(SceneFile),
}

pub(crate) struct Scenes {
    pub(crate) editor: SceneEditor,
    pub(crate) panels: ScenePanels,
    draft_file: JsonFile<Draft>,
    /// It keeps other windows from that file.
    _draft_lock: Option<std::fs::File>,
    /// The packs that the run has been given.
    stack: Option<Arc<Stack>>,
    last_frame: Option<f64>,
    next_look_at_scripts: f64,
    /// Where to go once the scene has been saved.
    after_save: Option<SceneSource>,
}

impl Scenes {
    pub(crate) fn new(folders: &Folders, out: &mut Outbox) -> Self {
        let (file, _draft_lock) = Draft::claim_file(folders);
        let (draft, notice) = Draft::load(&file);
        out.extend(notice);
        let mut editor = SceneEditor::default();
        editor.open(draft.clone());
        Self {
            editor,
            panels: ScenePanels::default(),
            draft_file: JsonFile::new("The scene is not safe from a crash", file, draft),
            _draft_lock,
            stack: None,
            last_frame: None,
            next_look_at_scripts: 0.0,
            after_save: None,
        }
    }

    pub(crate) fn apply(&mut self, command: SceneCommand, host: &mut Host, out: &mut Outbox) {
        let editor = &mut self.editor;
        let is_drag = matches!(command, SceneCommand::Drag(_));
        match command {
            SceneCommand::Edit(scene) | SceneCommand::Drag(scene) => {
                self.next_look_at_scripts = 0.0;
                out.extend(
                    editor.edit(scene, is_drag).err().filter(|_| !is_drag).map(Notice::refusal),
                );
            }
            SceneCommand::Select(index) => editor.select(index),
            SceneCommand::Type(name, text) => {
                editor.draft.scripts.entry(name).or_default().text = text
            }
            SceneCommand::GoTo(script, line) => {
                if let Some(owner) =
                    editor.scene().objects.iter().position(|it| it.script.as_ref() == Some(&script))
                {
                    editor.select(owner);
                    editor.wanted_line = (line, editor.wanted_line.1 + 1);
                    out.push(Panel::Script);
                }
            }
            SceneCommand::Evaluate(code) => {
                let id = editor.selected().map(|(_, object)| object.id.clone()).unwrap_or_default();
                self.run_scripts(Phase::Paused, host);
                self.editor.run.send(Order::Evaluate(id, code));
            }
            SceneCommand::ClearConsole => editor.run.console.clear(),
            SceneCommand::TakeMouse => editor.run.controls.grab_mouse(&host.context, true),
            SceneCommand::File(command) => self.apply_file(command, host, out),
        }
    }

    /// The workspaces need a pack, so the sample opens if there is none.
    fn show_scene(&mut self, host: &mut Host, out: &mut Outbox) {
        if host.session.is_none() {
            out.push(Action::OpenSample);
        }
        out.push(Panel::SceneView);
    }

    fn start_scene(&mut self, phase: Phase, host: &mut Host) {
        let (Some(session), draft) = (&host.session, &self.editor.draft) else { return };
        let stack = self.stack.insert(Arc::clone(&session.packs.stack));
        let mut setup = Setup::new(draft.scene.clone(), Arc::clone(stack));
        (setup.folder, setup.rig) =
            (PathBuf::from(draft.folder()), host.scenery.rig(stack.version()));
        setup.scripts = draft
            .scripts
            .iter()
            .map(|(name, script)| (name.clone(), script.text.clone()))
            .collect();
        self.editor.run.start(setup, phase, &host.context);
    }

    /// Starts a run, unless one is under way.
    fn run_scripts(&mut self, phase: Phase, host: &mut Host) {
        if !self.editor.run.phase.runs_scripts() {
            self.start_scene(phase, host);
        }
    }

    /// A run stands still while another workspace is shown, and then goes on with the edited clips.
    pub(crate) fn advance(&mut self, host: &mut Host) {
        // The save has failed, or was called off.
        self.after_save.take_if(|_| !host.has_dialog && !host.jobs.is_running(SAVING_SCENE));
        let stack = host
            .session
            .as_ref()
            .filter(|_| host.workspace == Workspace::Scenes)
            .map(|session| Arc::clone(&session.packs.stack));
        let (now, run) = (host.context.input(|input| input.time), &mut self.editor.run);
        let is_moving = stack.is_some()
            && !host.has_dialog
            && matches!(run.phase, Phase::Running | Phase::Previewing);
        let elapsed = std::mem::replace(&mut self.last_frame, is_moving.then_some(now))
            .map_or(0.0, |last| now - last);
        let heard = run.receive();
        host.play_sounds(&heard);
        let Some(stack) = stack else { return run.controls.let_go(&host.context) };
        run.read_controls(elapsed, host);

        let run = &mut self.editor.run;
        let is_restacked =
            self.stack.replace(Arc::clone(&stack)).is_none_or(|old| !Arc::ptr_eq(&old, &stack));
        let phase = run.phase;
        if phase.runs_scripts() && is_restacked {
            run.send(Order::Restack(stack));
        }
        run.is_outdated |= is_restacked && !phase.runs_scripts();
        if run.is_outdated && !phase.runs_scripts() && !run.is_busy() {
            self.start_scene(phase, host);
        }
        if is_moving {
            self.editor.run.pass(elapsed);
            host.context.request_repaint();
        } else if self.editor.run.is_busy() {
            // A script that is stuck wakes nobody.
            host.context.request_repaint_after(Duration::from_millis(250));
        }
        self.look_at_scripts(now, host);
    }
}

impl Feature for Scenes {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let is_shown = host.workspace == Workspace::Scenes;
        let phase = self.editor.run.phase;
        match action {
            Action::Undo if is_shown => self.editor.undo(),
            Action::Redo if is_shown => self.editor.redo(),
            Action::Save if is_shown => self.save_scene_and_pack(host, out),
            Action::Delete if is_shown => {
                out.extend(self.editor.without_selected().map(SceneCommand::Edit))
            }
            Action::Scenes => self.show_scene(host, out),
            Action::OpenScene => out.push(SceneFile::Ask(ScenePath::Open)),
            Action::SaveSceneAs => out.push(SceneFile::Ask(ScenePath::SaveAs)),
            Action::NewScene => out.push(SceneFile::Leave(SceneSource::New)),
            Action::RunScene | Action::StepScene => {
                self.show_scene(host, out);
                let next = if action == Action::StepScene || (phase == Phase::Running && is_shown) {
                    Phase::Paused
                } else {
                    Phase::Running
                };
                self.run_scripts(next, host);
                self.editor.run.phase = next;
                if action == Action::StepScene {
                    self.editor.run.send(Order::Step(vec![self.editor.run.input]));
                }
            }
            Action::PreviewScene if phase == Phase::Stopped => {
                self.editor.run.phase = Phase::Previewing
            }
            Action::StopScene | Action::PreviewScene => self.editor.run.stop(),
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, _: &mut Host, out: &mut Outbox) -> bool {
        out.push(SceneFile::Leave(match request {
            Request::Leave(Destination::Path { path, .. }) if is_scene_file(path) => {
                SceneSource::Path(path.clone())
            }
            Request::Leave(Destination::Quit) if self.has_unsaved_work() => SceneSource::Quit,
            _ => return false,
        }));
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        self.panels.show(ui, panel, &self.editor, pack.view, out)
    }

    fn show_beside_tabs(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        pack: PackView<'_>,
        out: &mut Outbox,
    ) {
        if panel == Panel::SceneView {
            action_button(ui, pack.view, out, Action::Playtest, "Play the pack");
        }
    }

    fn begin_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        self.advance(host);
    }

    fn end_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        let editor = &mut self.editor;
        if let Some(is_kept) = host.end_of_drag() {
            editor.end_drag(is_kept);
        }
        host.scene_history = History { can_undo: editor.can_undo(), can_redo: editor.can_redo() };
        self.draft_file.update(&editor.draft, &mut host.jobs);
    }

    fn has_unsaved_work(&self) -> bool {
        self.editor.draft.has_unsaved_work()
    }

    fn close(&mut self, _: &Host) -> Result<(), StorageError> {
        self.draft_file.flush(&self.editor.draft)
    }
}

impl From<SceneCommand> for Command {
    fn from(command: SceneCommand) -> Self {
        Self::own(command, Scenes::apply)
    }
}
