//! Playtest, through Lua.

mod arms;
mod bones;
mod clips;
mod gltf;
mod locomotion;
mod models;
mod sandbox;
mod scenes;

use std::sync::Arc;

use haymaker_core::Version;
use haymaker_core::playtest::{
    FRAME_SECONDS, Input, Line, Mode, Order, Run, Scene, Setup, Snapshot, Tone,
};
use haymaker_core::stack::Stack;
use serde_json::{Value, json};
use tempfile::TempDir;

use gltf::Gltf;

/// What every test's script starts with. It is one line, so that the script's own start at 2.
const HELPERS: &str = "g = gameObject; \
    function near(found, wanted, slack) assert(math.abs(found - wanted) <= (slack or 1e-4), found .. ' is not ' .. wanted) end \
    function at(found, x, y, z, slack) near(found.x, x, slack) near(found.y, y, slack) near(found.z, z, slack) end\n";

const USUAL_CLIPS: [(&str, f32); 6] =
    [("Take 001", 0.0), ("idle", 2.0), ("walk", 1.0), ("run", 0.8), ("jump", 0.3), ("swing", 0.5)];

/// A scene that is being put together.
struct Stage {
    folder: TempDir,
    objects: Vec<Value>,
    stack: Arc<Stack>,
    mode: Mode,
}

/// A scene that runs.
struct Play {
    run: Run,
    snapshot: Snapshot,
    lines: Vec<Line>,
    sounds: Vec<String>,
    _folder: TempDir,
}

impl Stage {
    /// The default character.
    fn full() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            objects: vec![json!({"id": "player", "script": "player.lua"})],
            stack: Stack::new([], Version::default()).into(),
            mode: Mode::Repeatable,
        }
    }

    fn of(model: Gltf) -> Self {
        let stage = Self::full().with("model", json!({"file": "model.gltf"}));
        model.write(&stage.folder.path().join("model.gltf"));
        stage
    }

    /// A character with a few clips, and an external one that has not loaded.
    fn usual() -> Self {
        Self::of(Gltf::with_clips(&USUAL_CLIPS))
            .external("bow", Gltf::with_clips(&[("Take 001", 0.0), ("mixamo.com", 1.5)]))
    }

    /// Sets a property of the player.
    fn with(mut self, name: &str, value: Value) -> Self {
        self.objects[0][name] = value;
        self
    }

    fn external(self, name: &str, file: Gltf) -> Self {
        file.write(&self.folder.path().join(format!("{name}.gltf")));
        let mut clips = self.objects[0]["externalClips"].as_array().cloned().unwrap_or_default();
        clips.push(json!({"name": name, "file": format!("{name}.gltf")}));
        self.with("externalClips", clips.into())
    }

    /// Adds a box of 0.2 m, which the player's script gets from `getVar` under its id.
    fn prop(mut self, id: &str, body: &str, more: &Value) -> Self {
        let mut object = json!({"id": id, "kind": "mesh", "model": {"box": [9, 9, 9]}, "body": body, "scale": [0.2, 0.2, 0.2], "position": [5 + self.objects.len(), 0.1, 0]});
        object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.objects.push(object);
        self.objects[0]["variables"][id] = json!({"object_ref": id});
        self
    }

    fn setup(&self, script: &str) -> Setup {
        let scene =
            Scene::parse(&json!({"haymaker_scene": 1, "objects": self.objects}).to_string())
                .unwrap();
        let mut setup = Setup::new(scene, Arc::clone(&self.stack));
        (setup.folder, setup.mode) = (self.folder.path().to_owned(), self.mode);
        setup.scripts.insert("player.lua".to_owned(), format!("{HELPERS}{script}"));
        setup
    }

    fn start(self, script: &str) -> Play {
        Play::of(&self.setup(script), self.folder)
    }
}

impl Play {
    fn of(setup: &Setup, folder: TempDir) -> Self {
        let run = Run::new(setup).unwrap();
        let mut play = Self {
            run,
            snapshot: Snapshot::default(),
            lines: Vec::new(),
            sounds: Vec::new(),
            _folder: folder,
        };
        play.obey(Order::Step(Vec::new()));
        play
    }

    fn obey(&mut self, order: Order) {
        self.run.obey(order);
        let report = self.run.report();
        self.snapshot = report.snapshot;
        self.lines.extend(report.lines);
        self.sounds.extend(report.heard.sounds);
    }

    fn said(&self, tone: Tone) -> Vec<String> {
        self.lines.iter().filter(|line| line.tone == tone).map(Line::to_string).collect()
    }

    /// Runs Lua that must not fail.
    #[track_caller]
    fn lua(&mut self, code: &str) -> &mut Self {
        self.obey(Order::Evaluate("player".to_owned(), format!("do {code} end")));
        assert_eq!(self.said(Tone::Error), [""; 0], "in {code}");
        self
    }

    /// Checks what the console shows for some expressions.
    #[track_caller]
    fn expect(&mut self, expressions: &str, shown: &str) -> &mut Self {
        self.obey(Order::Evaluate("player".to_owned(), expressions.to_owned()));
        assert_eq!(self.lines.pop().unwrap().text.replace('\t', ", "), shown, "of {expressions}");
        self
    }

    #[track_caller]
    fn hold(&mut self, buttons: &[&str], seconds: f64) -> &mut Self {
        let mut input = Input::default();
        buttons.iter().for_each(|button| input.hold(button));
        self.obey(Order::Step(vec![input; (seconds / FRAME_SECONDS).round() as usize]));
        assert_eq!(self.said(Tone::Error), [""; 0]);
        self
    }

    #[track_caller]
    fn pass(&mut self, seconds: f64) -> &mut Self {
        self.hold(&[], seconds)
    }

    #[track_caller]
    fn frame(&mut self) -> &mut Self {
        self.pass(FRAME_SECONDS)
    }

    /// Checks the player's clips that are in the mixer, and their weights.
    #[track_caller]
    fn weights(&mut self, wanted: &[(&str, f64)]) -> &mut Self {
        let clips = self.snapshot.objects[0].clips.iter();
        let mut found: Vec<_> = clips
            .filter_map(|clip| {
                Some((clip.name.as_str(), (clip.playing?.1 * 1000.0).round() / 1000.0))
            })
            .collect();
        found.sort_by_key(|(name, _)| *name);
        assert_eq!(found, wanted);
        self
    }
}
