//! Does to the editor what a person at the mouse and keyboard would.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, pos2, vec2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use egui_kittest::{Harness, HarnessBuilder};
use haymaker_core::pack::{Disk, Pack};
use rodio::mixer::Mixer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::audio::Speaker;
use crate::folders::Folders;
pub(super) use crate::test_files::{write_tree, write_zip};
use crate::window::editor::Editor;
use crate::window::editor::launch::Launch;
use crate::window::features::timeline::Timeline;
use crate::window::session::Session;

pub(super) const CLIPS: &str = "assets/minecraft/punchy/animations/a.json";
pub(super) const RULES: &str = "assets/minecraft/punchy/compat/a.json";
pub(super) const CTRL: Modifiers = Modifiers { ctrl: true, ..Modifiers::COMMAND };
pub(super) const NONE: Modifiers = Modifiers::NONE;
pub(super) const SHIFT: Modifiers = Modifiers::SHIFT;
pub(super) const ALT: Modifiers = Modifiers::ALT;

pub(super) struct Driver {
    pub(super) harness: Harness<'static, Editor>,
    pub(super) home: Arc<TempDir>,
    /// The clip file as it was before the editor saw it.
    original: String,
    pub(super) clock: f64,
    /// What the editor last put on the system's clipboard.
    pub(super) copied: String,
}

/// How the editor is started.
#[derive(Default)]
pub(super) struct Setup {
    pub(super) home: Option<Arc<TempDir>>,
    pub(super) path: Option<PathBuf>,
    pub(super) clip: Option<&'static str>,
    pub(super) mixer: Option<Mixer>,
    pub(super) draws: bool,
    pub(super) size: Option<Vec2>,
    /// Otherwise it starts with [`EVERYTHING_IN_SIGHT`], unless it has settings already.
    pub(super) is_new_user: bool,
}

/// The gizmos, both views and a tall timeline with its curves, so that a test need not look for them.
const EVERYTHING_IN_SIGHT: &str = include_str!("settings.json");

/// A V2 clip of one second that plays as made, with these bones.
pub(super) fn clip_with(bones: Value) -> Value {
    let timeline = json!({"0.0": "use_keyframes_v2;anim_speed_1;"});
    Value::from_iter([("animation_length", json!(1)), ("bones", bones), ("timeline", timeline)])
}

/// Rotation keys at 0, 0.25, 0.5 and 1, and position keys at 0 and 0.5.
pub(super) fn swing() -> Value {
    clip_with(json!({"right_arm": {
        "rotation": {"0.0": [0, 0, 0], "0.25": [-30, 5, 10], "0.5": [40, -20, 25], "1.0": [0, 0, 0]},
        "position": {"0.0": [0, 0, 0], "0.5": [2, 3, -1]},
    }}))
}

/// The times of a channel or a lane, as they are spelt.
pub(super) fn times(channel: &Value) -> Vec<&str> {
    channel.as_object().into_iter().flatten().map(|(time, _)| time.as_str()).collect()
}

impl Setup {
    pub(super) fn start(self) -> Driver {
        let home = self.home.unwrap_or_else(|| Arc::new(tempfile::tempdir().unwrap()));
        let launch =
            Launch { path: self.path, clip: self.clip.map(str::to_owned), ..Launch::default() };
        let (folders, speaker) = (Folders::under(home.path()), Speaker::on_mixer(self.mixer));
        if !self.is_new_user && !folders.settings_file().exists() {
            fs::write(folders.settings_file(), EVERYTHING_IN_SIGHT).unwrap();
        }
        let builder = HarnessBuilder::default()
            .with_size(self.size.unwrap_or(vec2(1600.0, 1000.0)))
            .with_render_cursor(false);
        let builder = if self.draws { builder.wgpu() } else { builder };
        let harness = builder.build_eframe(|creation| {
            Editor::new(
                (&creation.egui_ctx, creation.wgpu_render_state.clone()),
                launch,
                folders,
                speaker,
            )
        });
        let clock = harness.ctx.time();
        let mut driver =
            Driver { harness, home, original: String::new(), clock, copied: String::new() };
        driver.settle();
        driver
    }

    /// Starts on a pack whose one clip file has this text.
    pub(super) fn start_with_text(self, text: &str) -> Driver {
        let home = self.home.clone().unwrap_or_else(|| Arc::new(tempfile::tempdir().unwrap()));
        let root = home.path().join("pack");
        write_tree(&root, &[(CLIPS, text)]);
        Driver {
            original: text.to_owned(),
            ..Self { home: Some(home), path: Some(root), ..self }.start()
        }
    }

    /// Starts on a pack of these files.
    pub(super) fn start_with_files(self, files: &[(&str, &str)]) -> Driver {
        let home = Arc::new(tempfile::tempdir().unwrap());
        let root = home.path().join("pack");
        write_tree(&root, files);
        Self { home: Some(home), path: Some(root), ..self }.start()
    }

    /// Starts on a copy of the pack whose stick has model parts.
    pub(super) fn start_with_pinwheel(self) -> Driver {
        let home = Arc::new(tempfile::tempdir().unwrap());
        let (root, source) =
            (home.path().join("pack"), concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/pinwheel"));
        Disk::create(
            &Pack::open(source.as_ref()).unwrap().0,
            &root,
            &Folders::under(home.path()).writer(&root),
        )
        .unwrap();
        Self { home: Some(home), path: Some(root), ..self }.start()
    }

    pub(super) fn start_with(self, clip: &Value) -> Driver {
        self.start_with_text(&format!("{:#}", json!({"animations": {"a": clip}})))
    }
}

impl Driver {
    pub(super) fn on(clip: &Value) -> Self {
        Setup::default().start_with(clip)
    }

    pub(super) fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub(super) fn session(&self) -> &Session {
        self.editor().host.session.as_ref().unwrap()
    }

    pub(super) fn playhead(&self) -> f32 {
        self.session().playhead.time().seconds()
    }

    pub(super) fn notice(&self) -> &str {
        self.editor().notice().map_or("", |notice| &notice.text)
    }

    /// One frame that takes this long.
    pub(super) fn frame(&mut self, seconds: f64) {
        self.clock += seconds;
        self.harness.input_mut().time = Some(self.clock);
        self.harness.step();
        assert!(!self.editor().has_panicked, "the editor has panicked");
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied.clone_from(text);
            }
        }
    }

    pub(super) fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frame(0.01);
    }

    /// Runs until background jobs are done and their results are on the screen.
    pub(super) fn settle(&mut self) {
        let mut calm_frames = 0;
        while calm_frames < 4 {
            self.frame(0.0);
            calm_frames = if self.editor().is_busy() { 0 } else { calm_frames + 1 };
            std::thread::yield_now();
        }
    }

    /// Lets time pass until something that the system reports late has happened.
    #[track_caller]
    pub(super) fn wait_for(&mut self, has_happened: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !has_happened(self) {
            assert!(started.elapsed().as_secs() < 60, "it never happened");
            self.frame(0.1);
            self.settle();
        }
    }

    pub(super) fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    pub(super) fn key_with(&mut self, modifiers: Modifiers, key: Key) {
        self.hold(modifiers);
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.hold(NONE);
        self.settle();
    }

    pub(super) fn key(&mut self, key: Key) {
        self.key_with(NONE, key);
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Runs a command by its name in the palette.
    pub(super) fn run(&mut self, command: &str) {
        self.key_with(CTRL, Key::K);
        self.type_text(command);
        self.key(Key::Enter);
    }

    pub(super) fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn click_times(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
        count: usize,
    ) {
        // Long enough for this not to count as the second half of a double click.
        self.clock += 1.0;
        self.hold(modifiers);
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false].repeat(count) {
            self.button(pos, button, pressed);
        }
        self.hold(NONE);
        self.settle();
    }

    pub(super) fn click_at(&mut self, pos: Pos2, modifiers: Modifiers) {
        self.click_times(pos, PointerButton::Primary, modifiers, 1);
    }

    pub(super) fn double_click_at(&mut self, pos: Pos2) {
        self.click_times(pos, PointerButton::Primary, NONE, 2);
    }

    pub(super) fn right_click_at(&mut self, pos: Pos2) {
        self.click_times(pos, PointerButton::Secondary, NONE, 1);
    }

    /// Where the control with this name is. Of several, the last is the one on top.
    pub(super) fn rect(&self, name: &str) -> Rect {
        let mut named = self
            .harness
            .query_all_by_label(name)
            .filter(|node| node.accesskit_node().role() != egui::Role::TextRun);
        named.next_back().unwrap_or_else(|| panic!("nothing is called {name:?}")).rect()
    }

    /// Of several controls with this name, the one that is nearest the window's top left corner.
    pub(super) fn first_rect(&self, name: &str) -> Rect {
        let rects = self.harness.query_all_by_label(name).map(|node| node.rect());
        rects.min_by_key(|rect| (rect.left() + rect.top()) as i32).unwrap()
    }

    pub(super) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub(super) fn typed_in(&self, name: &str) -> String {
        self.harness
            .query_all_by_label(name)
            .find_map(|it| it.value().filter(|it| it != name))
            .unwrap()
    }

    pub(super) fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center(), NONE);
    }

    /// Clicks the first label that starts with these words.
    pub(super) fn click_text(&mut self, start: &str) {
        let is_it = |node: &egui_kittest::Node<'_>| {
            node.accesskit_node().value().is_some_and(|text| text.starts_with(start))
        };
        let label = self.harness.query_all_by_label_contains(start).find(is_it);
        self.click_at(
            label.unwrap_or_else(|| panic!("nothing says {start:?}")).rect().center(),
            NONE,
        );
    }

    pub(super) fn choose(&mut self, dropdown: &str, option: &str) {
        self.click(dropdown);
        self.click(option);
    }

    /// Clicks a field and replaces its text.
    pub(super) fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.key_with(CTRL, Key::A);
        self.type_text(text);
    }

    pub(super) fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.key(Key::Enter);
    }

    /// Presses at the first point and moves through the rest, without letting go.
    pub(super) fn pull(&mut self, path: &[Pos2], modifiers: Modifiers) {
        self.clock += 1.0;
        self.hold(modifiers);
        self.send(Event::PointerMoved(path[0]));
        self.button(path[0], PointerButton::Primary, true);
        for pair in path.windows(2) {
            for step in [0.5, 1.0] {
                self.send(Event::PointerMoved(pair[0].lerp(pair[1], step)));
            }
        }
        self.frame(0.01);
    }

    pub(super) fn release(&mut self) {
        let pos = self.harness.ctx.pointer_latest_pos().unwrap();
        self.button(pos, PointerButton::Primary, false);
        self.hold(NONE);
        self.settle();
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.pull(&[from, to], modifiers);
        self.release();
    }

    pub(super) fn wheel(&mut self, pos: Pos2, delta: Vec2, modifiers: Modifiers) {
        self.hold(modifiers);
        self.send(Event::PointerMoved(pos));
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        self.send(Event::MouseWheel {
            unit,
            delta,
            phase,
            source: egui::MouseWheelSource::Wheel,
            modifiers,
        });
        (0..20).for_each(|_| self.frame(0.05));
        self.hold(NONE);
    }

    pub(super) fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle();
    }

    pub(super) fn x(&self, seconds: f64) -> f32 {
        self.editor().feature::<Timeline>().unwrap().axis.unwrap().0.x_of_seconds(seconds)
    }

    /// A place in the Dope Sheet.
    pub(super) fn at(&self, row: &str, seconds: f64) -> Pos2 {
        pos2(self.x(seconds), self.rect(&format!("{row} row")).top() + 11.0)
    }

    pub(super) fn on_ruler(&self, seconds: f64) -> Pos2 {
        pos2(self.x(seconds), self.rect("Ruler").top() + 6.0)
    }

    pub(super) fn seek(&mut self, seconds: f64) {
        self.click_at(self.on_ruler(seconds), NONE);
    }

    pub(super) fn root(&self) -> PathBuf {
        self.session().disk.root().unwrap().to_owned()
    }

    pub(super) fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&fs::read(self.root().join(path)).unwrap()).unwrap()
    }

    /// Presses Ctrl+S, and returns the clip file's text.
    pub(super) fn saved_text(&mut self) -> String {
        self.key_with(CTRL, Key::S);
        fs::read_to_string(self.root().join(CLIPS)).unwrap()
    }

    /// Presses Ctrl+S, and returns the clip `a` from the file.
    pub(super) fn saved(&mut self) -> Value {
        self.saved_text();
        self.json(CLIPS)["animations"]["a"].take()
    }

    /// The saved keys of `right_arm`.
    pub(super) fn saved_arm(&mut self) -> Value {
        self.saved()["bones"]["right_arm"].take()
    }

    /// Checks that exactly this many undo steps give back the first bytes, and that redo is exact.
    #[track_caller]
    pub(super) fn check_undo(&mut self, steps: usize) {
        let edited = self.saved_text();
        assert_eq!(self.session().document().position(), steps);
        (0..steps).for_each(|_| self.key_with(CTRL, Key::Z));
        assert_eq!(self.saved_text(), self.original);
        (0..steps).for_each(|_| self.key_with(CTRL, Key::Y));
        assert_eq!(self.saved_text(), edited);
    }
}
