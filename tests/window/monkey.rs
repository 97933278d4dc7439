//! Thousands of random clicks, drags and keys. `HAYMAKER_MONKEY=FIRST..END` runs other seeds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use fastrand::Rng;
use haymaker_core::clip::Clip;
use haymaker_core::pack::{Overwrite, Pack};

use super::driver::*;
use crate::window::base::actions::Action;
use crate::window::features::files::FileCommand;
use crate::window::features::timeline::Timeline;
use crate::window::host::command::Command;
use crate::window::session::navigating::Navigation;

const GESTURES: usize = 500;
const TEXTS: [&str; 14] = [
    "0",
    "1",
    "-3",
    "0,25",
    "90/2",
    "1e30",
    "1/0",
    "40",
    "é\"\\",
    " ",
    "slash_left",
    "math.sin(q.anim_time * 360) * 4",
    "q.is_sneaking ? 1 : 2",
    "}",
];
/// These would put another pack in the place of the one that is being watched.
const LEAVING: [Action; 4] = [Action::NewPack, Action::OpenSample, Action::ClosePack, Action::Quit];

struct Monkey {
    driver: Driver,
    random: Rng,
    size: Vec2,
    root: PathBuf,
    original: BTreeMap<PathBuf, Vec<u8>>,
}

fn files_under(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file());
    files
        .map(|it| {
            (it.path().strip_prefix(root).unwrap().to_owned(), std::fs::read(it.path()).unwrap())
        })
        .collect()
}

fn clips(pack: &Pack) -> BTreeMap<&str, Option<&Clip>> {
    pack.entries().map(|(_, entry)| (entry.name(), entry.clip())).collect()
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let home = Arc::new(tempfile::tempdir().unwrap());
        let (root, original) = (
            home.path().join("pack"),
            files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/sample")),
        );
        original.iter().for_each(|(path, bytes)| {
            haymaker_core::pack::write_file(&root.join(path), bytes).unwrap()
        });
        let size = [vec2(1280.0, 720.0), vec2(1920.0, 1080.0)][seed as usize % 2];
        let driver = Setup {
            home: Some(home),
            path: Some(root.clone()),
            size: Some(size),
            is_new_user: seed % 4 < 2,
            ..Setup::default()
        }
        .start();
        Self { driver, random: Rng::with_seed(seed), size, root, original }
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    /// Mostly in a control, as most of the window is empty.
    fn place(&mut self) -> Pos2 {
        let screen = egui::Rect::from_min_size(Pos2::ZERO, self.size);
        let nodes = self.driver.harness.query_all_by(|node| node.has_label() && node.has_bounds());
        let mut rects: Vec<_> = nodes
            .filter(|node| !node.accesskit_node().is_disabled())
            .map(|node| node.rect().intersect(screen))
            .filter(egui::Rect::is_positive)
            .collect();
        // What is on top comes last.
        let is_covered = self.driver.editor().dialog.is_some()
            || egui::Popup::is_any_open(&self.driver.harness.ctx);
        rects.drain(..if is_covered { rects.len().saturating_sub(20) } else { 0 });
        let (timeline, control) = (
            self.driver
                .editor()
                .feature::<Timeline>()
                .unwrap()
                .axis
                .map_or(screen, |(_, area)| area),
            self.random.choice(rects).unwrap_or(screen),
        );
        self.pick(&[screen, timeline, control, control, control])
            .lerp_inside([self.random.f32(), self.random.f32()])
    }

    fn send(&mut self, event: Event) {
        self.driver.send(event);
        // A random path could lead anywhere on the disk.
        let editor = self.driver.harness.state_mut();
        editor.dialog.take_if(|dialog| dialog.failure_mut().is_some());
    }

    fn key(&mut self, key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    fn pointer(&mut self, modifiers: Modifiers, moves: usize, clicks: usize) {
        use PointerButton::{Middle, Primary, Secondary};
        let (mut pos, button) = (
            self.place(),
            self.pick(&[Primary, Primary, Primary, Primary, Primary, Secondary, Middle]),
        );
        self.send(Event::PointerMoved(pos));
        for _ in 0..clicks {
            self.send(Event::PointerButton { pos, button, pressed: true, modifiers });
            for _ in 0..moves {
                pos += vec2(self.random.f32() - 0.5, self.random.f32() - 0.5)
                    * self.pick(&[20.0, 200.0, 900.0]);
                self.send(Event::PointerMoved(pos));
                if self.random.usize(..12) == 0 {
                    let key = self.pick(&[Key::Escape, Key::Z, Key::S, Key::Delete]);
                    self.key(key, modifiers);
                }
            }
            self.send(Event::PointerButton { pos, button, pressed: false, modifiers });
        }
    }

    fn gesture(&mut self) {
        let modifiers = self.pick(&[NONE, NONE, NONE, NONE, CTRL, SHIFT, ALT, CTRL | SHIFT]);
        self.send(Event::ModifiersChanged(modifiers));
        match self.random.usize(..20) {
            0..=5 => self.pointer(modifiers, 0, 1),
            6 => self.pointer(modifiers, 0, 2),
            7..=10 => self.pointer(modifiers, 3, 1),
            11 | 12 => {
                let key = self.pick(Key::ALL);
                self.key(key, modifiers);
            }
            13 => {
                let text = self.pick(&TEXTS);
                self.send(Event::Text(text.to_owned()));
                self.key(Key::Enter, NONE);
            }
            14 => self.key(Key::Escape, NONE),
            15 => {
                let zoom = self.random.bool().then(|| Event::Zoom(0.2 + 2.0 * self.random.f32()));
                self.send(zoom.unwrap_or_else(|| Event::Paste(self.driver.copied.clone())));
            }
            // As from the palette, which offers only what is enabled.
            _ => {
                let action = self.pick(Action::ALL);
                if !LEAVING.contains(&action) && action.is_enabled(self.driver.editor().host.view())
                {
                    self.command(Command::CloseDialog);
                    self.command(action);
                }
            }
        }
        self.send(Event::ModifiersChanged(NONE));
        while self.driver.editor().is_busy() {
            self.send(Event::ModifiersChanged(NONE));
        }
    }

    fn command(&mut self, command: impl Into<Command>) {
        self.driver.harness.state_mut().apply_all(vec![command.into()]);
    }

    fn has_the_pack(&self) -> bool {
        self.driver
            .editor()
            .host
            .session
            .as_ref()
            .is_some_and(|session| session.disk.root().is_some_and(|root| root.ends_with("pack")))
    }

    /// Not by its shortcut, which may have been given away by now.
    fn save(&mut self) {
        self.command(Command::CloseDialog);
        self.driver.key(Key::Escape);
        self.command(FileCommand::Save { overwrite: Overwrite::Refuse, then: None });
        self.driver.settle();
        assert!(!self.driver.session().has_unsaved_work(), "it was not saved");
        let (saved, _) = Pack::open(&self.root).unwrap();
        let (found, wanted) = (clips(&saved), clips(self.driver.session().pack()));
        assert!(
            found.keys().eq(wanted.keys()),
            "{:?} were saved as {:?}",
            wanted.keys(),
            found.keys()
        );
        for (name, clip) in wanted {
            assert!(
                found[name] == clip,
                "{name} reads back differently after {:?}",
                Vec::from_iter(self.driver.session().document().steps())
            );
        }
    }

    /// Returns how many undo steps there were, unless it has left the pack.
    fn play(mut self, gestures: &mut usize) -> usize {
        while *gestures > 0 {
            *gestures -= 1;
            self.gesture();
            if !self.has_the_pack() {
                return 0;
            } else if gestures.is_multiple_of(25) {
                self.save();
            }
            // Or it would spend most of its time where no key can be changed.
            if gestures.is_multiple_of(50) {
                self.command(Action::Animate);
                self.command(Action::ResetLayout);
            }
            if gestures.is_multiple_of(125) {
                break;
            }
        }
        let steps = self.driver.session().document().position();
        self.command(Navigation::GoToStep(0));
        self.save();
        assert!(files_under(&self.root) == self.original, "undo has not given the bytes back");
        steps
    }
}

fn monkey_around(seed: u64) {
    let (mut gestures, mut steps) = (GESTURES, 0);
    while gestures > 0 {
        println!("seed {seed}, with {gestures} gestures to go");
        steps += Monkey::new(seed * 1001 + gestures as u64).play(&mut gestures);
    }
    assert!(steps >= 5, "it made only {steps} edits");
}

fn seeds(half: u64) {
    let asked = std::env::var("HAYMAKER_MONKEY").ok().map(|range| {
        let (first, end) = range.split_once("..").unwrap();
        first.parse().unwrap()..end.parse().unwrap()
    });
    asked.unwrap_or(0..6).filter(|seed| seed % 2 == half).for_each(monkey_around);
}

#[test]
fn even_seeds_lose_nothing() {
    seeds(0);
}

#[test]
fn odd_seeds_lose_nothing() {
    seeds(1);
}
