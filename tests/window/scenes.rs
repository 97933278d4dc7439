//! The Scenes workspace.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key};
use haymaker_core::playtest::{FRAME_SECONDS, Scene, Sight};
use serde_json::json;

use super::driver::*;
use crate::window::features::scenes::Scenes;

impl Driver {
    fn in_playtest(sample: &str) -> Self {
        let mut driver = Self::on(&swing());
        driver.key_with(CTRL, Key::Num5);
        driver.choose("Scene file", sample);
        driver
    }

    pub(super) fn set_key(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: NONE });
    }

    fn play_for(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME_SECONDS / 3.0).round() as usize {
            self.frame(3.0 * FRAME_SECONDS);
            while self.editor().feature::<Scenes>().unwrap().editor.run.is_busy() {
                self.frame(0.0);
            }
        }
        self.settle();
    }

    fn player(&self) -> &Sight {
        &self.editor().feature::<Scenes>().unwrap().editor.run.snapshot.objects[0]
    }

    fn is_playing(&self, clip: &str) -> bool {
        self.player()
            .clips
            .iter()
            .any(|it| it.name == clip && it.playing.is_some_and(|(_, weight)| weight > 0.9))
    }

    #[track_caller]
    fn reaches(&mut self, seconds: f64, state: &str) {
        self.play_for(seconds);
        assert!(self.shows(&format!("State: {state}")), "it is in {:?}", self.player().state);
        assert!(self.is_playing(state));
    }

    fn write_script(&mut self, text: &str) {
        self.click_at(self.rect("Script text").left_top() + egui::vec2(80.0, 12.0), NONE);
        self.key_with(CTRL, Key::A);
        self.type_text(text);
    }

    fn save_scene_as(&mut self, name: &str) -> PathBuf {
        let path = self.home.path().join("scenes").join(name);
        self.key_with(CTRL, Key::S);
        self.enter("Path", path.to_str().unwrap());
        path
    }
}

#[test]
fn the_keyboard_walks_runs_jumps_and_swings() {
    let mut driver = Driver::in_playtest("Sword swing and throw");
    driver.key(Key::F5);
    driver.reaches(0.3, "idle");
    driver.key(Key::F);
    driver.play_for(0.25);
    assert!(driver.is_playing("attack"));
    driver.reaches(1.2, "idle");
    assert!(driver.shows("The blade hit crate"));

    driver.set_key(Key::ArrowLeft, true);
    driver.play_for(0.9);
    assert!(driver.is_playing("turn_left"));
    driver.set_key(Key::ArrowLeft, false);
    driver.set_key(Key::W, true);
    driver.reaches(0.4, "walk");
    driver.hold(SHIFT);
    driver.reaches(0.4, "run");
    driver.hold(NONE);
    driver.set_key(Key::W, false);
    driver.key(Key::Space);
    driver.reaches(0.2, "jump");
    driver.reaches(0.4, "fall");
    driver.reaches(0.8, "land");
    driver.reaches(1.4, "idle");
    assert!(driver.player().position.x > 2.0);
    assert!(!driver.session().has_unsaved_work() && driver.playhead() == 0.0);

    driver.key_with(SHIFT, Key::F5);
    let objects = &driver.editor().feature::<Scenes>().unwrap().editor.run.snapshot.objects;
    assert!(objects.iter().all(|object| object.holder.is_none()) && objects[0].position.x == 0.0);
}

#[test]
fn a_run_pauses_and_steps() {
    let mut driver = Driver::in_playtest("Locomotion");
    driver.key(Key::F6);
    driver.key(Key::F6);
    driver.play_for(0.5);
    assert!(driver.shows("Paused at frame 2"));
    driver.enter("Lua to try", "gameObject.getAnimationState() .. '!'");
    assert!(driver.shows("idle!"));
}

#[test]
fn a_saved_script_reloads_and_its_error_links_to_its_line() {
    let mut driver = Driver::in_playtest("Locomotion");
    let scene = driver.save_scene_as("a.scene.json");
    driver.key(Key::F5);
    let script = "print('second ' .. 'draft')\n\nfunction update()\n  gameObject.fly()\nend\n";
    driver.write_script(script);
    assert!(!driver.shows("second draft"));
    driver.key_with(CTRL, Key::S);
    driver.play_for(0.1);
    assert_eq!(fs::read_to_string(scene.with_file_name("locomotion.lua")).unwrap(), script);
    assert!(driver.shows("second draft"));

    driver.click_text("Error: locomotion.lua:4:");
    driver.type_text("-- mended");
    driver.key_with(CTRL, Key::S);
    assert_eq!(
        fs::read_to_string(scene.with_file_name("locomotion.lua")).unwrap(),
        script.replace("  gameObject.fly()", "-- mended")
    );

    fs::write(scene.with_file_name("locomotion.lua"), "print('from ' .. 'outside')").unwrap();
    driver.wait_for(|driver| driver.shows("from outside"));
}

#[test]
fn a_script_that_never_returns_leaves_the_editor_usable() {
    let mut driver = Driver::in_playtest("Locomotion");
    driver.write_script("function update() while true do pcall(update) end end");
    driver.key(Key::F5);
    driver.play_for(0.1);
    assert!(driver.shows("without returning"));
    driver.key_with(CTRL, Key::Num1);
    driver.seek(0.75);
    driver.key(Key::K);
    driver.check_undo(1);
}

#[test]
fn a_scene_is_edited_undone_saved_and_opened_again() {
    let mut driver = Driver::in_playtest("Locomotion");
    driver.run("New scene");
    driver.choose("Add an object", "Ball");
    driver.enter("Id", "target");
    driver.enter("Position Y", "2,5");
    driver.choose("Body", "Static");
    driver.click("Delete the object");
    driver.key_with(CTRL, Key::Z);
    let path = driver.save_scene_as("b.scene.json");
    let saved = Scene::open(&path).unwrap();
    let ball = serde_json::to_value(&saved.objects[1]).unwrap();
    assert_eq!(
        [&ball["id"], &ball["position"][1], &ball["body"]],
        [&json!("target"), &json!(2.5), &json!("static")]
    );

    let opened = Setup { path: Some(path), ..Setup::default() }.start();
    assert_eq!(opened.editor().feature::<Scenes>().unwrap().editor.scene(), &saved);
    assert!(opened.shows("target"));
}

#[test]
fn an_unsaved_scene_of_version_1_is_there_at_the_next_start() {
    let home = Arc::new(tempfile::tempdir().unwrap());
    fs::write(home.path().join("playtest.json"), include_str!("../formats/playtest-1.json"))
        .unwrap();
    let start = || Setup { home: Some(Arc::clone(&home)), ..Setup::default() }.start_with(&swing());
    let mut first = start();
    first.key_with(CTRL, Key::Num5);
    first.enter("Id", "heroine");
    let mut beside = start();
    beside.key_with(CTRL, Key::Num5);
    beside.enter("Id", "understudy");
    drop((first, beside));

    let mut second = start();
    second.key(Key::F6);
    assert_eq!(second.player().id, "heroine");
    assert!(
        second
            .editor()
            .feature::<Scenes>()
            .unwrap()
            .editor
            .run
            .console
            .iter()
            .any(|line| line.text == "typed, and never saved")
    );
    second.choose("Scene file", "Locomotion");
    assert_eq!(second.player().id, "heroine", "it has to ask first");
    assert_eq!(
        start().editor().feature::<Scenes>().unwrap().editor.scene().objects[0].id,
        "understudy"
    );
}

#[test]
fn the_arms_play_a_clip_as_it_is_edited() {
    let rules = json!({"item": {"SWORD": {"customAnimation": [{"type": "attack", "var_1": "a"}]}}});
    let clips = json!({"animations": {"a": swing()}});
    let mut driver = Setup::default()
        .start_with_files(&[(CLIPS, &clips.to_string()), (RULES, &rules.to_string())]);
    driver.key_with(CTRL, Key::Num5);
    driver.choose("Scene file", "First-person arms");
    driver.key(Key::F5);
    driver.key(Key::F);
    driver.play_for(0.2);
    assert!(driver.is_playing("a"));
    driver.key_with(CTRL, Key::Num1);
    driver.enter("Length", "3");
    driver.key_with(CTRL, Key::Num5);
    assert_eq!(driver.player().clips[0].length, Some(3.0));
}

#[test]
fn a_clip_with_unknown_bones_gets_the_rig_compatibility_box() {
    assert!(!Driver::on(&swing()).shows("Rig compatibility"));
    let mut clip = swing();
    clip["bones"]["tail"] = json!({"rotation": [1, 2, 3]});
    let mut driver = Driver::on(&clip);
    assert!(driver.shows("2 of 3 tracks bind") && driver.shows("Missing bones: tail"));
    driver.key_with(CTRL, Key::Num5);
    driver.choose("Model", "Punchy! arms");
    assert!(driver.shows("Rig compatibility"));
}

/// As the system does it for a window that is minimised: with no frame drawn.
fn close_unseen(driver: &mut Driver) -> bool {
    let mut input = egui::RawInput::default();
    input
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    let (context, mut frame) = (egui::Context::default(), eframe::Frame::_new_kittest());
    let mut output =
        context.run_ui(input, |ui| eframe::App::logic(driver.harness.state_mut(), ui, &mut frame));
    output.textures_delta.clear();
    driver.settle();
    !output.viewport_output[&egui::ViewportId::ROOT]
        .commands
        .contains(&egui::ViewportCommand::CancelClose)
}

#[test]
fn closing_even_a_minimised_window_asks_about_the_scene_and_the_pack() {
    let mut driver = Driver::on(&swing());
    assert!(close_unseen(&mut driver));
    driver.click("Hold");
    driver.key_with(CTRL, Key::Num5);
    driver.enter("Id", "heroine");
    assert!(!close_unseen(&mut driver) && driver.shows("Save the scene first?"));
    driver.click("Save");
    let scene = driver.home.path().join("a.scene.json");
    driver.enter("Path", scene.to_str().unwrap());
    assert!(
        fs::read_to_string(scene).unwrap().contains("heroine")
            && driver.shows("Save your changes?")
    );
}

#[test]
fn two_windows_do_not_overwrite_one_scene_unasked() {
    let mut first = Driver::on(&swing());
    let scene = first.home.path().join("a.scene.json");
    first.run("Save the scene as");
    first.enter("Path", scene.to_str().unwrap());
    first.key_with(CTRL, Key::Num5);
    let mut second =
        Setup { home: Some(first.home.clone()), path: Some(scene.clone()), ..Setup::default() }
            .start();
    for (window, id) in [(&mut first, "heroine"), (&mut second, "understudy")] {
        window.enter("Id", id);
        window.key_with(CTRL, Key::S);
    }
    assert!(fs::read_to_string(&scene).unwrap().contains("heroine"));
    second.click("Overwrite");
    assert!(fs::read_to_string(&scene).unwrap().contains("understudy"));
}

#[test]
fn an_object_is_dragged_by_its_gizmo_and_deleted_by_the_key() {
    let mut driver = Driver::in_playtest("Locomotion");
    driver.run("New scene");
    driver.choose("Add an object", "Ball");
    let objects = |driver: &Driver| {
        driver.editor().feature::<Scenes>().unwrap().editor.scene().objects.clone()
    };
    driver.key(Key::V);
    let from = objects(&driver)[1].position;
    let projection = driver.editor().feature::<Scenes>().unwrap().panels.view.projection.unwrap();
    let arrow = from + glam::Vec3::Y * projection.length_at(from, 45.0);
    driver.drag(
        projection.screen(arrow).unwrap(),
        projection.screen(arrow + glam::Vec3::Y * 0.5).unwrap(),
        NONE,
    );
    assert!(
        objects(&driver)[1].position.abs_diff_eq(from + glam::Vec3::Y * 0.5, 0.02),
        "{:?}",
        objects(&driver)[1]
    );
    driver.key(Key::Delete);
    assert_eq!(objects(&driver).len(), 1);
    (0..2).for_each(|_| driver.key_with(CTRL, Key::Z));
    assert_eq!(objects(&driver)[1].position, from);
}
