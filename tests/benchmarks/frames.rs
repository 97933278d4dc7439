//! The real window's update and tessellation, driven by events, with nothing painted.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Context as _, ensure};
use cpu_time::ThreadTime;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, pos2, vec2};
use haymaker_core::Time;
use haymaker_core::edit::{KeyRef, Selection};

use super::material::{MOST_KEYS, Material};
use super::table::{self, Figure};
use crate::audio::Speaker;
use crate::folders::Folders;
use crate::window::base::actions::Action;
use crate::window::base::preferences::Preferences;
use crate::window::editor::Editor;
use crate::window::editor::launch::Launch;
use crate::window::features::timeline::rows::ROW_HEIGHT;
use crate::window::features::timeline::{RULER_HEIGHT, Timeline};
use crate::window::features::viewport::Viewport;
use crate::window::features::viewport::hand_drag::solver;
use crate::window::features::viewport::handles::{HandPart, Handles};
use crate::window::host::command::Command;
use crate::window::host::view::ClipView;
use crate::window::session::Session;
use crate::window::session::navigating::Navigation;
use crate::window::widgets::gizmo::Gizmo;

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
        // The layout of the window tests, which has both views and the curves in sight.
        std::fs::write(
            Folders::under(home.path()).settings_file(),
            include_str!("../window/settings.json"),
        )?;
        let editor = Editor::new(
            (&context, None),
            launch,
            Folders::under(home.path()),
            Speaker::on_mixer(None),
        );

        let mut window = Self { context, editor, clock: 0.0, rest: Duration::ZERO, _home: home };
        window.settle();
        Ok(window)
    }

    fn session(&self) -> anyhow::Result<&Session> {
        self.editor.host.session.as_ref().context("the clip did not open")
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

    /// Returns the longest frame until all jobs are done.
    fn settle(&mut self) -> f64 {
        let (mut calm_frames, mut longest) = (0, 0.0);
        while calm_frames < 4 {
            longest = self.frame([]).max(longest);
            calm_frames = if self.editor.is_busy() { 0 } else { calm_frames + 1 };
            std::thread::sleep(Duration::from_millis(2));
        }
        longest
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }])
    }

    /// The longest frame from a key until all that it has started is done.
    fn press(&mut self, key: Key, modifiers: Modifiers) -> f64 {
        let event =
            |pressed| [Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }];
        self.frame(event(true)).max(self.frame(event(false))).max(self.settle())
    }

    /// The median frame of a drag, and the longest from its end until it is an undo step.
    fn drag(&mut self, from: Pos2, by: Vec2) -> anyhow::Result<[Figure; 2]> {
        let at = |step: u16| from + by * f32::from(step) / f32::from(STEPS);
        self.button(from, true);
        let mut frames = Vec::new();
        for step in 1..=STEPS {
            frames.push(self.frame([Event::PointerMoved(at(step))]));
            // As on a screen, jobs get time between two frames.
            std::thread::sleep(Duration::from_millis(12));
        }
        let end = self.button(at(STEPS), false).max(self.settle());
        ensure!(self.session()?.document().position() == 1, "the drag changed nothing");
        Ok([table::median(frames), Figure::Seconds(end)])
    }

    fn drag_gizmo(path: &Path) -> anyhow::Result<[Figure; 2]> {
        let mut window = Self::open(path)?;
        window.editor.apply_all(vec![Navigation::Seek(Time::new(5.0).unwrap_or_default()).into()]);
        window.settle();
        let open = ClipView::of(window.editor.host.view()).context("no clip is open")?;
        let projection = window
            .editor
            .feature::<Viewport>()
            .and_then(|it| it.orbit.projection)
            .context("there is no view")?;
        let gizmo = Gizmo::new(open, &open.frame(), &projection).context("there is no gizmo")?;
        let ring = gizmo.parts[0].points.iter().filter_map(|&point| projection.screen(point));
        let grabbed = ring.clone().find(|&place| gizmo.hit(&projection, place).is_some());
        window.drag(grabbed.context("the gizmo is out of sight")?, vec2(90.0, 60.0))
    }

    /// With the layout and the tool that a new user has.
    fn drag_hand(path: &Path, part: HandPart) -> anyhow::Result<[Figure; 2]> {
        let mut window = Self::open(path)?;
        let middle =
            window.session()?.clip().and_then(|clip| Time::new(clip.length().seconds() / 2.0));
        window.editor.apply_all(vec![
            Command::Prefer(Preferences::default()),
            Action::ResetLayout.into(),
            Navigation::Seek(middle.unwrap_or_default()).into(),
        ]);
        window.settle();
        let open = ClipView::of(window.editor.host.view()).context("no clip is open")?;
        let projection = window.editor.feature::<Viewport>().and_then(|it| it.player.projection);
        let handles = solver(open, (&open.frame(), open.resting_time()), open.session.hand())
            .zip(projection)
            .map(|(it, view)| Handles::new(&it, None, &view));
        let handle = handles.and_then(|it| it.all.into_iter().find(|it| it.part == part));
        window.drag(handle.context("there is no such handle")?.place, vec2(-300.0, -120.0))
    }

    /// The median frame of the drag, and the longest of its undo.
    fn drag_all_keys(path: &Path) -> anyhow::Result<[Figure; 2]> {
        let mut window = Self::open(path)?;
        window.press(Key::A, Modifiers::COMMAND);
        let (axis, area) = window
            .editor
            .feature::<Timeline>()
            .and_then(|it| it.axis)
            .context("there is no timeline")?;
        let on_pose_row =
            pos2(axis.x_of_seconds(2.0), area.top() + RULER_HEIGHT + 2.5 * ROW_HEIGHT);
        let [drag, _] = window.drag(on_pose_row, vec2(360.0, 0.0))?;
        let mut undo_and_redo = || {
            let undo = window.press(Key::Z, Modifiers::COMMAND);
            window.press(Key::Y, Modifiers::COMMAND);
            undo
        };
        Ok([drag, table::median((0..ROUNDS).map(|_| undo_and_redo()).collect())])
    }

    /// The first of the sliders, with the layout that a new user has.
    fn drag_slider(path: &Path) -> anyhow::Result<[Figure; 2]> {
        let mut window = Self::open(path)?;
        window.editor.apply_all(vec![
            Command::Prefer(Preferences::default()),
            Action::ResetLayout.into(),
            Action::ShowSliders.into(),
            Navigation::Seek(Time::new(2.0).unwrap_or_default()).into(),
        ]);
        window.settle();
        let figures = window.drag(pos2(1700.0, 138.0), vec2(180.0, 0.0))?;
        ensure!(window.session()?.document().steps().eq(["Exaggerate"]), "the slider was missed");
        Ok(figures)
    }

    fn work_on_all_keys(path: &Path) -> anyhow::Result<()> {
        let mut window = Self::open(path)?;
        for (name, key, modifiers, steps) in [
            ("select", Key::A, Modifiers::COMMAND, 0),
            ("nudge", Key::ArrowRight, Modifiers::NONE, 1),
            ("undo that", Key::Z, Modifiers::COMMAND, 0),
            ("ease", Key::F9, Modifiers::NONE, 1),
            ("undo that", Key::Z, Modifiers::COMMAND, 0),
            ("cut", Key::X, Modifiers::COMMAND, 1),
            ("paste", Key::V, Modifiers::COMMAND, 2),
        ] {
            let longest = Figure::Seconds(window.press(key, modifiers));
            ensure!(window.session()?.document().position() == steps, "{name} did nothing");
            table::within(
                &format!("The longest frame, all keys of the largest clip: {name}"),
                longest,
                0.016,
            );
        }
        Ok(())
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
        ensure!(self.session()?.playhead.time().seconds() > 0.2, "the playhead did not move");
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
            ensure!(self.session()?.document().position() == 1, "no key moved");
            undos.push(self.press(Key::Z, Modifiers::COMMAND));
        }
        Ok([moves, undos].map(table::median))
    }

    fn select_one_key(&mut self) -> anyhow::Result<()> {
        let clip = self.session()?.clip().context("no clip is open")?;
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

    /// Scrubbing, zooming, moving one key, and undoing that.
    fn everything(path: &Path) -> anyhow::Result<[Figure; 4]> {
        let mut window = Self::open(path)?;
        let (scrub, zoom) = (window.scrub()?, window.zoom()?);
        window.select_one_key()?;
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
        for (path, best) in clips.iter().zip(&mut best) {
            for (best, figure) in best.iter_mut().zip(Window::everything(path)?) {
                *best = best.least(figure);
            }
        }
    }
    let [[scrub, zoom, ..], small, largest, widest] = best;
    table::state("Scrub, 2,700 keys", scrub, "about 2 ms");
    table::state("Zoom, 2,700 keys", zoom, "about 2 ms");
    let best_of = |measure: &dyn Fn() -> anyhow::Result<[Figure; 2]>| {
        (1..TURNS)
            .try_fold(measure()?, |[a, b], _| measure().map(|[c, d]| [a.least(c), b.least(d)]))
    };
    let [drag, undo] = best_of(&|| Window::drag_all_keys(&clips[0]))?;
    table::within("Drag all 2,700 keys", drag, 0.004);
    table::within("Undo that", undo, 0.004);
    let [drag, _] = best_of(&|| Window::drag_slider(&clips[0]))?;
    table::within("Drag a slider, 2,700 keys", drag, 0.004);
    let rigged = material.rigged()?;
    let [drag, end] = best_of(&|| Window::drag_gizmo(&rigged))?;
    table::within("Drag a gizmo, 10 s with eases, grip lock, lag and a linked copy", drag, 0.004);
    table::within("The longest frame until that is baked", end, 0.016);
    for (name, path) in [("the same clip", &rigged), ("270 keys", &clips[1])] {
        for (part, what) in [(HandPart::Fist, "fist"), (HandPart::Tip, "tip")] {
            let [drag, _] = best_of(&|| Window::drag_hand(path, part))?;
            table::within(&format!("Drag the {what} with the Hand tool, {name}"), drag, 0.004);
        }
    }
    Window::work_on_all_keys(&material.largest)?;
    table::state("Frames of an idle window", Window::open(&clips[0])?.idle(), "0");
    for (name, figures) in [("the largest clip", largest), ("251,783 keys in 27 channels", widest)]
    {
        let works = ["Scrub", "Zoom", "Move one key", "Undo that"];
        for ((work, figure), baseline) in works.into_iter().zip(figures).zip(small) {
            table::compare(&format!("{work}, {name}"), figure, (baseline, "270 keys"), 1.5);
        }
    }
    Ok(())
}

/// The median frame while the wheel turns over the grid of a game's items.
pub(super) fn scroll_items(game: &Path) -> anyhow::Result<Figure> {
    let mut window =
        Window::open(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample")))?;
    window.editor.host.settings.preferences.files.game = Some(game.to_owned());
    window.editor.apply_all(vec![Action::Items.into()]);
    window.settle();
    ensure!(
        window.session()?.packs.stack.catalog().ids().count() >= 5000,
        "the game's items are missing"
    );
    window.frame([Event::PointerMoved(pos2(150.0, 500.0))]);
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let turn = |_| {
        std::thread::sleep(Duration::from_millis(12));
        window.frame([Event::MouseWheel {
            unit,
            delta: vec2(0.0, -30.0),
            modifiers: Modifiers::NONE,
            phase,
            source: egui::MouseWheelSource::Wheel,
        }])
    };
    Ok(table::median((0..4 * STEPS).map(turn).collect()))
}
