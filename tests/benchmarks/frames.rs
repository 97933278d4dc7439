//! The real window's update and tessellation, driven by events, with nothing painted.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Context as _, ensure};
use cpu_time::ThreadTime;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use haymaker_core::edit::{KeyRef, Selection};

use super::material::{MOST_KEYS, Material};
use super::table::{self, Figure};
use crate::audio::Speaker;
use crate::folders::Folders;
use crate::window::base::preferences::TimelineMode;
use crate::window::editor::Editor;
use crate::window::editor::launch::Launch;
use crate::window::features::timeline::Timeline;
use crate::window::host::command::Command;
use crate::window::session::Studio;
use crate::window::session::navigating::Navigation;

const STEPS: u16 = 120;
const ROUNDS: usize = 9;
/// The clips take turns this often, as a shared machine is slower at some times than at others.
const TURNS: usize = 4;

struct Window {
    context: egui::Context,
    editor: Editor,
    clock: f64,
    /// How long it asked to be left alone after the last frame.
    rest: Duration,
    _home: tempfile::TempDir,
}

impl Window {
    fn open(path: &Path) -> anyhow::Result<Self> {
        let (context, home) = (egui::Context::default(), tempfile::tempdir()?);
        let launch = Launch { path: Some(path.to_owned()), ..Launch::default() };
        let mut editor = Editor::new(
            (&context, None),
            launch,
            Folders::under(home.path()),
            Speaker::on_mixer(None),
        );
        let mut preferences = editor.host.view().preferences.clone();
        preferences.timeline = TimelineMode::Both;
        editor.apply_all(vec![Command::Prefer(preferences)]);
        let mut window = Self { context, editor, clock: 0.0, rest: Duration::ZERO, _home: home };
        window.settle();
        Ok(window)
    }

    fn studio(&self) -> anyhow::Result<&Studio> {
        self.editor.host.studio.as_ref().context("the clip did not open")
    }

    /// Returns the seconds that this thread has worked.
    fn frame(&mut self, events: impl Into<Vec<Event>>) -> f64 {
        self.clock += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = egui::RawInput {
            screen_rect,
            time: Some(self.clock),
            events: events.into(),
            ..Default::default()
        };
        let start = ThreadTime::now();
        let mut output = self.context.run_ui(input, |ui| self.editor.frame(ui));
        std::hint::black_box(
            self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        let seconds = start.elapsed().as_secs_f64();
        output.textures_delta.clear();
        self.rest = output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        seconds
    }

    fn settle(&mut self) {
        let mut calm_frames = 0;
        while calm_frames < 4 {
            self.frame([]);
            calm_frames = if self.editor.is_busy() { 0 } else { calm_frames + 1 };
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// The longer of the frame that takes a key and the frame that shows its result.
    fn press(&mut self, key: Key, modifiers: Modifiers) -> f64 {
        let event =
            |pressed| [Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }];
        let seconds = self.frame(event(true)).max(self.frame(event(false)));
        self.settle();
        seconds
    }

    fn timeline(&self) -> anyhow::Result<Rect> {
        Ok(self
            .editor
            .feature::<Timeline>()
            .context("there is no timeline")?
            .axis
            .context("there is no timeline")?
            .1)
    }

    fn scrub(&mut self) -> anyhow::Result<Figure> {
        let area = self.timeline()?;
        let at = |step: u16| {
            pos2(
                area.lerp_inside([0.1 + 0.7 * f32::from(step) / f32::from(STEPS), 0.0]).x,
                area.top() + 6.0,
            )
        };
        self.button(at(0), true);
        let frames = (1..=STEPS).map(|step| self.frame([Event::PointerMoved(at(step))])).collect();
        self.button(at(STEPS), false);
        ensure!(self.studio()?.playhead.time().seconds() > 0.2, "the playhead did not move");
        Ok(table::median(frames))
    }

    /// In to a twentieth of the clip, and out again.
    fn zoom(&mut self) -> anyhow::Result<Figure> {
        self.frame([Event::PointerMoved(self.timeline()?.center())]);
        let before = self.editor.feature::<Timeline>().context("there is no timeline")?.axis;
        let mut frames: Vec<_> = (0..STEPS / 2).map(|_| self.frame([Event::Zoom(1.05)])).collect();
        ensure!(
            self.editor.feature::<Timeline>().context("there is no timeline")?.axis != before,
            "the timeline did not zoom"
        );
        frames.extend((0..STEPS / 2).map(|_| self.frame([Event::Zoom(1.0 / 1.05)])));
        Ok(table::median(frames))
    }

    /// Moves the selection by a frame, and undoes that.
    fn nudge(&mut self) -> anyhow::Result<[Figure; 2]> {
        let (mut moves, mut undos) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            moves.push(self.press(Key::ArrowRight, Modifiers::NONE));
            ensure!(self.studio()?.document().position() == 1, "no key moved");
            undos.push(self.press(Key::Z, Modifiers::COMMAND));
        }
        Ok([moves, undos].map(table::median))
    }

    fn select_one_key(&mut self) -> anyhow::Result<()> {
        let clip = self.studio()?.clip().context("no clip is open")?;
        let track = clip
            .track_ids()
            .max_by_key(|&id| clip.track(id).len())
            .context("it has no channels")?;
        let middle =
            clip.track(track).keys().nth(clip.track(track).len() / 2).context("it has no keys")?;
        let mut selection = Selection::default();
        selection.keys.insert(KeyRef { track, time: middle.time() });
        self.editor.apply_all(vec![
            Navigation::SelectBone(track.bone).into(),
            Navigation::Select(selection).into(),
        ]);
        self.settle();
        Ok(())
    }

    /// How many frames it asks for in two seconds, once its animations are over.
    fn idle(&mut self) -> Figure {
        self.frame([Event::PointerGone]);
        (0..600).for_each(|_| _ = self.frame([]));
        let requests = Arc::new(AtomicU32::new(u32::from(self.rest < Duration::MAX)));
        let counter = Arc::clone(&requests);
        self.context
            .set_request_repaint_callback(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
        std::thread::sleep(Duration::from_secs(2));
        Figure::Count(requests.load(Ordering::Relaxed).into())
    }

    /// Scrubbing, zooming, moving one key or all, and undoing that.
    fn everything(path: &Path, moves_all: bool) -> anyhow::Result<[Figure; 4]> {
        let mut window = Self::open(path)?;
        let (scrub, zoom) = (window.scrub()?, window.zoom()?);
        if moves_all {
            window.press(Key::A, Modifiers::COMMAND);
        } else {
            window.select_one_key()?;
        }
        let [edit, undo] = window.nudge()?;
        Ok([scrub, zoom, edit, undo])
    }
}

pub(super) fn run(material: &Material) -> anyhow::Result<()> {
    let clips = [
        material.clip(2700)?,
        material.clip(270)?,
        material.largest.clone(),
        material.clip(MOST_KEYS)?,
    ];
    let mut best = [[Figure::Seconds(f64::MAX); 4]; 4];
    for _ in 0..TURNS {
        for (index, (path, best)) in clips.iter().zip(&mut best).enumerate() {
            for (best, figure) in best.iter_mut().zip(Window::everything(path, index == 0)?) {
                *best = best.least(figure);
            }
        }
    }
    let [[scrub, zoom, edit, undo], small, largest, widest] = best;
    table::state("Scrub, 2,700 keys", scrub, "about 2 ms");
    table::state("Zoom, 2,700 keys", zoom, "about 2 ms");
    for (work, figure) in [("Move all 2,700 keys", edit), ("Undo that", undo)] {
        table::compare(work, figure, (Figure::Seconds(0.016), "a frame"), 1.0);
    }
    table::state("Frames of an idle window", Window::open(&clips[0])?.idle(), "0");
    for (name, figures) in [("the largest clip", largest), ("251,783 keys in 27 channels", widest)]
    {
        let works = ["Scrub", "Zoom", "Move one key", "Undo that"];
        for ((work, figure), baseline) in works.into_iter().zip(figures).zip(small) {
            table::compare(&format!("{work}, {name}"), figure, (baseline, "270 keys"), 2.0);
        }
    }
    Ok(())
}
