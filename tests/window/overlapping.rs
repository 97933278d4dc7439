//! Slow work that ends after the user has gone on.

use std::fs;
use std::sync::mpsc;

use crate::window::base::notice::Notice;
use crate::window::base::preferences::Preferences;
use crate::window::features::files::FileCommand;
use crate::window::host::command::Command;
use crate::window::host::command::EDITING;
use crate::window::host::jobs::JobKind;
use crate::window::host::request::{Destination, Request};
use crate::window::session::edit::Edit;
use crate::window::session::stamp::Scope;
use egui::Key;
use serde_json::{Value, json};

use super::driver::*;
use crate::folders::Folders;

fn with_another_pack() -> (Driver, Request) {
    let driver = Driver::on(&swing());
    let other = driver.home.path().join("other");
    write_tree(&other, &[(CLIPS, r#"{"animations": {"theirs": {"animation_length": 1}}}"#)]);
    (driver, Request::Leave(Destination::path(other)))
}

#[test]
fn an_edit_that_is_made_while_a_pack_opens_is_asked_about() {
    let (mut driver, open) = with_another_pack();
    let copy = {
        let id = driver.session().entry().unwrap().id();
        Edit::of_pack("Copy", move |edit| edit.duplicate_clip(id, "a_2").map(drop))
    };
    // In one frame, so that the pack cannot have opened in between.
    driver.harness.state_mut().apply_all(vec![open.into(), copy.into()]);
    driver.settle();
    assert!(driver.shows("Save your changes?"));
    let first = driver.root();
    driver.click("Save");
    assert_eq!(driver.session().pack().name(), "other");
    assert!(fs::read_to_string(first.join(CLIPS)).unwrap().contains("a_2"));
}

#[test]
fn a_slow_export_is_remembered_for_its_own_pack() {
    let (mut driver, open) = with_another_pack();
    let (folders, first) = (Folders::under(driver.home.path()), driver.root());
    let out = driver.home.path().join("out");
    driver.key_with(CTRL, Key::E);
    driver.fill("To", out.to_str().unwrap());
    let turn = folders.writer(&out);
    driver.send(egui::Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: NONE,
    });
    driver.harness.state_mut().apply_all(vec![open.into()]);
    (0..20).for_each(|_| driver.frame(0.01));
    assert!(driver.root() == first && !out.exists());
    drop(turn);
    driver.wait_for(|driver| driver.session().pack().name() == "other");
    assert!(driver.session().notes.export.is_none() && out.join(CLIPS).is_file());
    assert!(fs::read_to_string(folders.notes_file(&first)).unwrap().contains("receipt"));
}

#[test]
fn cancelling_or_leaving_the_pack_stops_the_work_and_drops_its_result() {
    for stop in [Command::CancelJob, FileCommand::Go(Destination::Sample).into()] {
        let (mut driver, (stopped, has_stopped)) = (Driver::on(&swing()), mpsc::channel());
        let work = Command::work(JobKind::awaited("Waiting", Scope::Pack), move |progress| {
            while !progress.is_cancelled() {
                std::thread::yield_now();
            }
            stopped.send(()).unwrap();
            vec![Notice::done("too late").into()]
        });
        driver.harness.state_mut().apply_all(vec![work, stop]);
        has_stopped.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        driver.settle();
        assert_ne!(driver.notice(), "too late");
    }
}

#[test]
fn an_autosave_that_has_failed_is_tried_again() {
    let mut driver = Driver::on(&swing());
    let (settings, recovery) =
        (driver.home.path().join("settings.json"), driver.home.path().join("recovery"));
    fs::remove_file(&settings).unwrap();
    write_tree(driver.home.path(), &[("settings.json/in the way", ""), ("recovery", "in the way")]);
    driver.click("Hold");
    driver.wait_for(|driver| driver.notice().contains("not safe from a crash"));

    let muted = Preferences { mute: true, ..Preferences::default() };
    driver.harness.state_mut().apply_all(vec![Command::Prefer(muted)]);
    driver.wait_for(|driver| driver.notice().contains("settings.json"));
    fs::remove_dir_all(&settings).and(fs::remove_file(&recovery)).unwrap();
    driver.wait_for(|_| {
        settings.is_file() && fs::read_dir(&recovery).is_ok_and(|files| files.count() == 2)
    });
}

#[test]
fn a_stacked_pack_that_is_away_keeps_its_place() {
    let (mut driver, _) = with_another_pack();
    let (home, root) = (driver.home.clone(), driver.root());
    let (other, away) = (home.path().join("other"), home.path().join("away"));
    driver.run("Add a pack to the stack");
    driver.enter("Path", other.to_str().unwrap());
    let restart =
        || Setup { home: Some(home.clone()), path: Some(root.clone()), ..Setup::default() }.start();
    fs::rename(&other, &away).unwrap();
    assert_eq!(restart().session().packs.stack.name_of(1), "other (not found)");
    fs::rename(&away, &other).unwrap();
    assert_eq!(restart().session().packs.stack.copies("theirs").len(), 1);
}

/// A job that holds up edits as a bake would, until the sender is dropped.
fn start_slow_edit(driver: &mut Driver) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    let work = Command::work(EDITING, move |_| {
        Vec::from_iter(receiver.recv().ok().map(|()| Command::CloseDialog))
    });
    driver.harness.state_mut().apply_all(vec![work]);
    sender
}

fn press(driver: &mut Driver, modifiers: egui::Modifiers, key: Key) {
    for pressed in [true, false] {
        driver.send(egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
    }
    (0..4).for_each(|_| driver.frame(0.01));
}

#[test]
fn keys_that_are_pressed_during_a_slow_edit_act_after_it_and_in_order() {
    let mut driver = Driver::on(&swing());
    let before = fs::read_to_string(driver.root().join(CLIPS)).unwrap();
    let slow = start_slow_edit(&mut driver);
    for (modifiers, key) in
        [(CTRL, Key::A), (NONE, Key::F9), (NONE, Key::ArrowRight), (CTRL, Key::S)]
    {
        press(&mut driver, modifiers, key);
    }
    assert_eq!(fs::read_to_string(driver.root().join(CLIPS)).unwrap(), before);
    drop(slow);
    driver.settle();
    let saved = driver.json(CLIPS)["animations"]["a"].take();
    let baked = times(&saved["bones"]["right_arm"]["rotation"]);
    assert!(baked.len() > 20 && baked[0] == "0.0417" && saved["haymaker"].is_object(), "{saved}");
    driver.check_undo(2);
}

#[test]
fn an_edit_of_many_keys_is_a_job_that_can_be_cancelled() {
    let keys = Value::from_iter((0..1500).map(|nth| (format!("{nth}"), json!([nth % 7, 0, 0]))));
    let mut driver = Driver::on(&clip_with(json!({"body": {"position": keys}})));
    driver.key_with(CTRL, Key::A);
    driver.harness.state_mut().apply_all(vec![Edit::DeleteSelection.into(), Command::CancelJob]);
    driver.settle();
    assert_eq!(driver.session().selection().len(), 1500);
    driver.check_undo(0);
    driver.key(Key::Delete);
    assert_eq!(driver.session().clip().unwrap().key_count(), 0);
    driver.check_undo(1);
}
