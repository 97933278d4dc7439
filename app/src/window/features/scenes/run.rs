//! The run that is on the screen. While the scene is stopped, that is its preview.

use std::collections::VecDeque;
use std::time::Duration;

use haymaker_core::playback::Heard;
use haymaker_core::playtest::{
    FRAME_SECONDS, Input, Line, Mode, Order, Runner, Setup, Shelf, Snapshot, Tone,
};

use crate::window::widgets::GameInput;

const LINES_KEPT: usize = 2000;
/// After a stall, the run slows down and does not rush to catch up.
const MOST_OWED: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Stopped,
    /// Clips play, but no script and no physics.
    Previewing,
    Running,
    Paused,
}

#[derive(Default)]
pub(crate) struct Run {
    pub(crate) phase: Phase,
    pub(crate) snapshot: Snapshot,
    pub(crate) console: VecDeque<Line>,
    /// What is wrong with the files of the stopped scene.
    pub(crate) faults: Vec<Line>,
    /// Whether the scene has changed since this run began.
    pub(crate) is_outdated: bool,
    pub(crate) controls: GameInput,
    /// What has been pressed since the last frame of the run.
    pub(crate) input: Input,
    runner: Option<Runner>,
    shelf: Shelf,
    /// The real seconds that have not been run yet.
    owed: f64,
}

impl Phase {
    pub(crate) fn runs_scripts(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

impl Run {
    pub(super) fn renewed(self) -> Self {
        Self { shelf: self.shelf, controls: self.controls, is_outdated: true, ..Self::default() }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.runner.as_ref().is_some_and(Runner::is_busy)
    }

    pub(crate) fn start(&mut self, mut setup: Setup, phase: Phase, context: &egui::Context) {
        (setup.shelf, setup.mode) =
            (self.shelf.clone(), if phase.runs_scripts() { Mode::Live } else { Mode::Preview });
        if phase.runs_scripts() {
            self.console.clear();
        }
        let context = context.clone();
        self.runner = Some(Runner::start(setup, move || context.request_repaint()));
        (self.phase, self.is_outdated, self.owed, self.input) =
            (phase, false, 0.0, Input::default());
    }

    pub(crate) fn stop(&mut self) {
        (self.runner, self.phase, self.is_outdated) = (None, Phase::Stopped, true);
    }

    pub(crate) fn send(&mut self, order: Order) {
        self.runner.iter_mut().zip([order]).for_each(|(runner, order)| runner.send(order));
    }

    pub(crate) fn say(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.console.extend(lines);
        self.console.drain(..self.console.len().saturating_sub(LINES_KEPT));
    }

    /// Runs the frames that fit into this much more real time.
    pub(crate) fn pass(&mut self, seconds: f64) {
        self.owed = (self.owed + seconds).min(MOST_OWED);
        let frames = (self.owed / FRAME_SECONDS + 1e-6) as usize;
        if frames > 0 && !self.is_busy() {
            self.owed -= frames as f64 * FRAME_SECONDS;
            let mut input = std::mem::take(&mut self.input);
            input.look /= frames as f32;
            self.send(Order::Step(vec![input; frames]));
        }
    }

    /// Takes in what the run has reported, and returns the sounds that it has reached.
    pub(crate) fn receive(&mut self) -> Heard {
        let mut heard = Heard::default();
        while let Some(received) =
            self.runner.as_mut().and_then(|runner| runner.receive(Duration::ZERO).transpose())
        {
            match received {
                Ok(report) => {
                    if self.phase.runs_scripts() {
                        self.say(report.lines);
                    } else if report.snapshot.frame == 0 {
                        self.faults = report.lines;
                    }
                    self.snapshot = report.snapshot;
                    heard.append(report.heard);
                }
                Err(cause) => {
                    // A preview that has failed would fail again.
                    let ran_scripts = self.phase.runs_scripts();
                    self.say([Line::new(Tone::Error, cause)]);
                    self.stop();
                    self.is_outdated = ran_scripts;
                }
            }
        }
        heard
    }
}
