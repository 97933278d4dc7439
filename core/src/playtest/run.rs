//! A scene in motion, and the order of its frame.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::console::Console;
use super::script::{Pulse, Script};
use super::world::World;
use super::{Input, Line, Scene, Shelf, Snapshot, Tone, read_script};
use crate::playback::Heard;
use crate::rig::Rig;
use crate::stack::Stack;

/// The length of every frame.
pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// All that a run starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub scene: Scene,
    /// What the scene's paths are relative to.
    pub folder: PathBuf,
    /// The text of scripts that are not to be read from their files.
    pub scripts: BTreeMap<String, String>,
    /// The packs whose clips the arms play.
    pub stack: Arc<Stack>,
    pub rig: Rig,
    /// Models from earlier runs.
    pub shelf: Shelf,
    pub mode: Mode,
}

/// How a scene is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A clip that loads in the background arrives when it is ready.
    Live,
    /// It arrives in the next frame, so that every run is the same.
    Repeatable,
    /// There are no scripts and no physics. Every clip is loaded, and keeps its root motion.
    Preview,
}

/// Something for a run to do.
#[derive(Clone, Debug)]
pub enum Order {
    /// Runs a frame for each of these.
    Step(Vec<Input>),
    /// Starts the script of this name anew with this text, while the world goes on.
    Reload(String, String),
    /// Lets the arms play these packs' clips.
    Restack(Arc<Stack>),
    /// Runs some Lua beside the script of the object with this id, and prints its value.
    Evaluate(String, String),
}

/// How a run stands, and what has happened since the last report.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub snapshot: Snapshot,
    /// For the console.
    pub lines: Vec<Line>,
    /// Of the arms' clips.
    pub heard: Heard,
}

/// A scene in motion, on this thread. A slow script holds the thread up, so other people's scripts
/// belong in a [`Runner`](super::Runner).
pub struct Run {
    world: Rc<RefCell<World>>,
    /// One for each object.
    scripts: Vec<Option<Script>>,
    console: Console,
    pulse: Arc<Pulse>,
    mode: Mode,
    frame: u64,
    last_input: Input,
    heard: Heard,
}

impl Setup {
    /// A repeatable run, with paths that are relative to the present folder.
    pub fn new(scene: Scene, stack: Arc<Stack>) -> Self {
        let rig = Rig::of(stack.version());
        Self {
            scene,
            folder: PathBuf::new(),
            scripts: BTreeMap::new(),
            stack,
            rig,
            shelf: Shelf::default(),
            mode: Mode::Repeatable,
        }
    }
}

impl Run {
    /// Loads the models and calls each `init`. Files that cannot be used are errors in the console.
    pub fn new(setup: &Setup) -> Result<Self, String> {
        Self::watched(setup, Arc::default())
    }

    pub(super) fn watched(setup: &Setup, pulse: Arc<Pulse>) -> Result<Self, String> {
        setup.scene.check()?;
        let console = Console::default();
        let world = Rc::new(RefCell::new(World::new(setup, &console)));
        let scripts = setup.scene.objects.iter().map(|_| None).collect();
        let mut run = Self {
            world,
            scripts,
            console,
            pulse,
            mode: setup.mode,
            frame: 0,
            last_input: Input::default(),
            heard: Heard::default(),
        };
        if setup.mode == Mode::Preview {
            run.world
                .borrow_mut()
                .actors
                .iter_mut()
                .for_each(|actor| actor.animator.clips.load_all());
            run.deliver();
            return Ok(run);
        }
        for (index, name) in setup
            .scene
            .objects
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, it.script.as_ref()?)))
        {
            match setup
                .scripts
                .get(name)
                .cloned()
                .map_or_else(|| read_script(&setup.folder.join(name)), Ok)
            {
                Ok(text) => run.start_script(index, name, &text),
                Err(cause) => run.console.push(Line::new(Tone::Error, cause)),
            }
        }
        run.world.borrow_mut().place_followers();
        Ok(run)
    }

    fn start_script(&mut self, index: usize, name: &str, text: &str) {
        let script = Script::start(name, text, (&self.world, index), &self.console, &self.pulse);
        self.scripts[index] = script
            .inspect_err(|error| {
                self.console.push(Line::new(Tone::Error, format!("Lua did not start: {error}")))
            })
            .ok();
    }

    fn deliver(&self) {
        self.world
            .borrow_mut()
            .actors
            .iter_mut()
            .for_each(|actor| actor.animator.deliver(self.mode != Mode::Live));
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Step(inputs) => inputs.into_iter().for_each(|input| self.step(input)),
            Order::Restack(stack) => self
                .world
                .borrow_mut()
                .actors
                .iter_mut()
                .for_each(|actor| actor.animator.restack(&stack)),
            Order::Reload(name, text) => {
                for index in 0..self.scripts.len() {
                    if self.scripts[index].as_ref().is_some_and(|script| script.name() == name) {
                        self.start_script(index, &name, &text);
                    }
                }
            }
            Order::Evaluate(id, code) => {
                let Some(index) = self.world.borrow().find(&id) else {
                    return self.console.warn(&format!("no object has the id `{id}`"));
                };
                if self.scripts[index].is_none() {
                    self.start_script(index, "", "");
                }
                self.scripts[index].iter().for_each(|script| script.evaluate(&code));
            }
        }
    }

    fn step(&mut self, input: Input) {
        let before = std::mem::replace(&mut self.last_input, input);
        self.frame += 1;
        self.world.borrow_mut().clock = self.frame as f64 * FRAME_SECONDS;
        self.world.borrow_mut().look_up(input.look.y);
        self.deliver();
        self.scripts.iter().flatten().for_each(|script| script.update(input, before));
        if self.mode != Mode::Preview {
            self.world.borrow_mut().step_physics(FRAME_SECONDS as f32);
        }

        let finished: Vec<_> = self
            .world
            .borrow_mut()
            .actors
            .iter_mut()
            .map(|actor| {
                let speed =
                    actor.character.as_ref().map_or(0.0, |it| it.velocity.with_y(0.0).length());
                actor.animator.advance(FRAME_SECONDS, speed.into(), &mut self.heard)
            })
            .collect();
        for (script, clip) in self.scripts.iter().zip(finished) {
            script.as_ref().zip(clip).into_iter().for_each(|(script, clip)| script.finished(&clip));
        }

        self.world.borrow_mut().place_followers();
        let entered = self.world.borrow_mut().entered();
        for (own, other) in
            entered.into_iter().flat_map(|(trigger, other)| [(trigger, other), (other, trigger)])
        {
            self.scripts[own].iter().for_each(|script| script.entered(other));
        }
        let mut world = self.world.borrow_mut();
        // Those callbacks may have changed a pose.
        world.place_followers();
        world.end_frame(FRAME_SECONDS as f32);
    }

    /// How it stands, and what has happened since it was last asked.
    pub fn report(&mut self) -> Report {
        let mut world = self.world.borrow_mut();
        let objects = (0..self.scripts.len()).map(|index| world.sight(index)).collect();
        let snapshot = Snapshot { frame: self.frame, objects, pitch: world.pitch() };
        Report { snapshot, lines: self.console.take(), heard: std::mem::take(&mut self.heard) }
    }
}
