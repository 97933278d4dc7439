//! The Playtest workspace's commands, and keeping its run going.

mod animation;
mod clips;
mod console;
mod controls;
mod draft;
mod files;
mod lua;
mod object;
mod objects;
mod panels;
mod playground;
mod run;
mod samples;
mod scene_path;
mod script;
mod variables;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use haymaker_core::playtest::{Input, Order, Scene, Setup};
use haymaker_core::stack::Stack;

pub(crate) use draft::Draft;
pub(crate) use files::{SceneFile, SceneSource, is_scene_file};
pub(crate) use panels::PlaytestPanels;
pub(crate) use playground::Playground;
pub(crate) use scene_path::{ScenePath, ScenePathDialog};

use crate::window::Editor;
use crate::window::base::{Action, Notice, Panel, Workspace};
use crate::window::host::Outbox;
use files::SAVING_SCENE;
use run::Phase;

pub(crate) enum PlaytestCommand {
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

/// What the editor remembers from one frame to the next.
#[derive(Default)]
pub(crate) struct Playtesting {
    /// The packs that the run has been given.
    stack: Option<Arc<Stack>>,
    last_frame: Option<f64>,
    next_look_at_scripts: f64,
    had_mouse: bool,
    /// Where to go once the scene has been saved.
    after_save: Option<SceneSource>,
}

impl Editor {
    pub(crate) fn apply_playtest_command(&mut self, command: PlaytestCommand, out: &mut Outbox) {
        let (playground, is_drag) =
            (&mut self.playground, matches!(command, PlaytestCommand::Drag(_)));
        match command {
            PlaytestCommand::Edit(scene) | PlaytestCommand::Drag(scene) => {
                self.playtesting.next_look_at_scripts = 0.0;
                out.commands.extend(
                    playground
                        .edit(scene, is_drag)
                        .err()
                        .filter(|_| !is_drag)
                        .map(|cause| Notice::refusal(cause).into()),
                );
            }
            PlaytestCommand::Select(index) => playground.select(index),
            PlaytestCommand::Type(name, text) => {
                playground.draft.scripts.entry(name).or_default().text = text
            }
            PlaytestCommand::GoTo(script, line) => {
                if let Some(owner) = playground
                    .scene()
                    .objects
                    .iter()
                    .position(|it| it.script.as_ref() == Some(&script))
                {
                    playground.select(owner);
                    playground.wanted_line = (line, playground.wanted_line.1 + 1);
                    out.push(Panel::Script);
                }
            }
            PlaytestCommand::Evaluate(code) => {
                let id =
                    playground.selected().map(|(_, object)| object.id.clone()).unwrap_or_default();
                self.run_scripts(Phase::Paused);
                self.playground.session.send(Order::Evaluate(id, code));
            }
            PlaytestCommand::ClearConsole => playground.session.console.clear(),
            PlaytestCommand::TakeMouse => playground.session.has_mouse = true,
            PlaytestCommand::File(command) => self.apply_scene_file_command(command, out),
        }
    }

    /// Returns whether the action was one of this workspace's.
    pub(crate) fn run_for_playtest(&mut self, action: Action, out: &mut Outbox) -> bool {
        let (is_shown, phase) =
            (self.host.workspace == Workspace::Playtest, self.playground.session.phase);
        match action {
            Action::Undo if is_shown => self.playground.undo(),
            Action::Redo if is_shown => self.playground.redo(),
            Action::Save if is_shown => self.save_scene_and_pack(out),
            Action::Playtest => self.show_playtest(out),
            Action::NewScene => out.push(SceneFile::Leave(SceneSource::New)),
            Action::RunScene | Action::StepScene => {
                self.show_playtest(out);
                let next = if action == Action::StepScene || (phase == Phase::Running && is_shown) {
                    Phase::Paused
                } else {
                    Phase::Running
                };
                self.run_scripts(next);
                self.playground.session.phase = next;
                if action == Action::StepScene {
                    self.playground.session.send(Order::Step(vec![self.held_keys()]));
                }
            }
            Action::PreviewScene if phase == Phase::Stopped => {
                self.playground.session.phase = Phase::Previewing
            }
            Action::StopScene | Action::PreviewScene => self.playground.session.stop(),
            _ => return false,
        }
        true
    }

    /// The workspaces need a pack, so the sample opens if there is none.
    fn show_playtest(&mut self, out: &mut Outbox) {
        if self.host.studio.is_none() {
            out.push(Action::OpenSample);
        }
        out.push(Panel::SceneView);
    }

    fn start_scene(&mut self, phase: Phase) {
        let (Some(studio), draft) = (&self.host.studio, &self.playground.draft) else { return };
        let stack = self.playtesting.stack.insert(Arc::clone(&studio.layers.stack));
        let mut setup = Setup::new(draft.scene.clone(), Arc::clone(stack));
        (setup.folder, setup.rig) =
            (PathBuf::from(draft.folder()), self.host.scenery.rig(stack.version()));
        setup.scripts = draft
            .scripts
            .iter()
            .map(|(name, script)| (name.clone(), script.text.clone()))
            .collect();
        self.playground.session.start(setup, phase, &self.host.context);
    }

    /// Starts a run, unless one is under way.
    fn run_scripts(&mut self, phase: Phase) {
        if !self.playground.session.phase.runs_scripts() {
            self.start_scene(phase);
        }
    }

    /// A run stands still while another workspace is shown, and then goes on with the edited clips.
    pub(crate) fn keep_playtesting(&mut self) {
        // The save has failed, or was called off.
        self.playtesting
            .after_save
            .take_if(|_| self.dialog.is_none() && !self.host.jobs.is_running(SAVING_SCENE));
        let stack = self
            .host
            .studio
            .as_ref()
            .filter(|_| self.host.workspace == Workspace::Playtest)
            .map(|studio| Arc::clone(&studio.layers.stack));
        let (now, session) =
            (self.host.context.input(|input| input.time), &mut self.playground.session);
        let is_moving = stack.is_some()
            && self.dialog.is_none()
            && matches!(session.phase, Phase::Running | Phase::Previewing);
        let elapsed = std::mem::replace(&mut self.playtesting.last_frame, is_moving.then_some(now))
            .map_or(0.0, |last| now - last);
        session.has_mouse &= is_moving;
        let sounds = session.receive();
        self.play_sounds(&sounds);
        self.keep_mouse();
        let Some(stack) = stack else { return };

        let session = &mut self.playground.session;
        let is_restacked = self
            .playtesting
            .stack
            .replace(Arc::clone(&stack))
            .is_none_or(|old| !Arc::ptr_eq(&old, &stack));
        let phase = session.phase;
        if phase.runs_scripts() && is_restacked {
            session.send(Order::Restack(stack));
        }
        session.is_outdated |= is_restacked && !phase.runs_scripts();
        if session.is_outdated && !phase.runs_scripts() && !session.is_busy() {
            self.start_scene(phase);
        }
        if is_moving {
            self.read_controls(elapsed);
            self.playground.session.pass(elapsed);
            self.host.context.request_repaint();
        } else if self.playground.session.is_busy() {
            // A script that is stuck wakes nobody.
            self.host.context.request_repaint_after(Duration::from_millis(250));
        }
        self.look_at_scripts(now);
    }

    fn held_keys(&self) -> Input {
        let mut input = Input::default();
        controls::add_keys(&self.host.context, &mut input);
        input
    }
}
