//! The real editor on a virtual screen, killed while it edits and while it saves.

use std::fs;
use std::io::{BufRead as _, BufReader, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use haymaker_core::clip::ClipFile;
use haymaker_core::pack::Recovery;

use super::Shell;
use crate::files::write_tree;

const CLIPS: &str = "assets/minecraft/punchy/animations/a.json";
const CLIP: &str =
    r#"{"animations": {"jab": {"animation_length": 60, "timeline": {"0": "anim_speed_1"}}}}"#;

/// Dropping it kills it, with no chance to tidy up.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

struct Desk {
    shell: Shell,
    display: String,
    _screen: Process,
}

struct Editor<'a> {
    desk: &'a Desk,
    window: String,
    _process: Process,
}

#[track_caller]
fn until(pause: Duration, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(180), "it never happened");
        std::thread::sleep(pause);
    }
}

const PAUSE: Duration = Duration::from_millis(200);

impl Desk {
    /// `None` where there is no virtual screen; `scripts/test` installs one.
    fn new() -> Option<Self> {
        let has_keyboard = Command::new("xdotool").arg("version").output().is_ok();
        let arguments =
            ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x900x24"];
        let screen = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let Some(mut screen) = screen.ok().map(Process).filter(|_| has_keyboard) else {
            writeln!(std::io::stderr(), "skipped: killing the editor needs Xvfb and xdotool")
                .unwrap();
            return None;
        };
        let number = BufReader::new(screen.0.stdout.take()?).lines().next().unwrap().unwrap();
        Some(Self { shell: Shell::new(), display: format!(":{number}"), _screen: screen })
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.shell.0.path().join(inside)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.shell.command(program);
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.shell.0.path());
        command
    }

    fn xdotool(&self, line: &str) -> String {
        let output = self.command("xdotool").args(line.split(' ')).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn start(&self, arguments: &[&str]) -> Editor<'_> {
        let process = self
            .command(env!("CARGO_BIN_EXE_haymaker"))
            .args(arguments)
            .spawn()
            .map(Process)
            .unwrap();
        let mut window = String::new();
        until(PAUSE, || {
            window =
                self.xdotool(&format!("search --onlyvisible --limit 1 --pid {}", process.0.id()));
            !window.is_empty()
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        Editor { desk: self, window, _process: process }
    }

    /// Starts with no pack, takes the offer to recover, and saves.
    fn recover_and_save(&self) {
        let editor = self.start(&[]);
        editor.press_until("Return", || editor.has_unsaved_work());
        // A kill in the middle of a write leaves a staged file, which is swept only ten minutes on.
        let is_staged = |file: &PathBuf| file.extension().is_some_and(|it| it == "tmp");
        editor.press_until("ctrl+s", || {
            files_under(&self.path("home/recovery")).iter().all(is_staged)
        });
    }
}

impl Editor<'_> {
    fn has_unsaved_work(&self) -> bool {
        self.desk.xdotool(&format!("getwindowname {}", self.window)).contains('•')
    }

    #[track_caller]
    fn press_until(&self, keys: &str, mut has_happened: impl FnMut() -> bool) {
        until(PAUSE, || {
            self.desk.xdotool(&format!("key {keys}"));
            has_happened()
        });
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn key_count(text: &[u8]) -> usize {
    ClipFile::read(text).entries()[0].clip().unwrap().key_count()
}

#[test]
fn a_kill_during_edits_leaves_the_pack_whole_and_the_work_recoverable() {
    let Some(desk) = Desk::new() else { return };
    write_tree(&desk.path("pack"), &[(CLIPS, CLIP)]);
    let kept_keys = || {
        let kept = files_under(&desk.path("home/recovery"))
            .into_iter()
            .filter_map(|it| Recovery::read(&it).ok());
        kept.map(|work| key_count(work.writes[0].new.as_ref().unwrap())).max().unwrap_or(0)
    };
    let editor = desk.start(&["pack"]);
    editor.press_until("period k", || kept_keys() >= 12);
    let seen = kept_keys();
    desk.xdotool("key period k period k period k");
    drop(editor);

    assert_eq!(files_under(&desk.path("pack")), [desk.path("pack").join(CLIPS)]);
    assert_eq!(desk.shell.read(&format!("pack/{CLIPS}")), CLIP.as_bytes());
    desk.recover_and_save();
    assert!(key_count(&desk.shell.read(&format!("pack/{CLIPS}"))) >= seen);
}

#[test]
fn a_kill_at_each_stage_of_a_save_leaves_every_file_whole_and_the_work_recoverable() {
    let rule = |number: usize, clip: &str| {
        format!(
            r#"{{"itemSpecific": {{"mod:i{number}": {{"customAnimation": [{{"type": "attack", "name": "{clip}"}}]}}}}}}"#
        )
    };
    let name = |number| format!("pack/assets/minecraft/punchy/compat/r{number:03}.json");
    let numbers = || 0..300;
    for stage in ["staging", "backing up", "replacing"] {
        let Some(desk) = Desk::new() else { return };
        write_tree(&desk.path("pack"), &[(CLIPS, CLIP)]);
        numbers().for_each(|it| write_tree(&desk.path(""), &[(&name(it), &rule(it, "Jab"))]));
        let is = |number, clip| desk.shell.read(&name(number)) == rule(number, clip).as_bytes();
        let editor = desk.start(&["pack"]);
        editor.press_until("shift+F7 sleep 0.5 key Return", || editor.has_unsaved_work());

        let keys = desk.command("xdotool").args(["key", "ctrl+s"]).spawn().map(Process).unwrap();
        until(Duration::ZERO, || {
            is(0, "jab")
                || match stage {
                    "backing up" => desk.path("home/backups").exists(),
                    "staging" => files_under(&desk.path("pack")).len() > 400,
                    _ => false,
                }
        });
        drop((editor, keys));
        desk.xdotool("keyup ctrl keyup s");

        assert!(numbers().all(|it| is(it, "Jab") || is(it, "jab")), "{stage}");
        desk.shell.run("list pack", 0);
        if !numbers().all(|it| is(it, "jab")) {
            desk.recover_and_save();
        }
        assert!(numbers().all(|it| is(it, "jab")), "{stage}");
    }
}
