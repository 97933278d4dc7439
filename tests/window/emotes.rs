//! The Emote mod's files in the same timeline and views.

use egui::{Key, vec2};
use serde_json::{Value, json};

use super::driver::*;
use crate::test_emote_files::{animation, sequence, y_keys};
use crate::window::features::viewport::Viewport;

fn saved_head(driver: &mut Driver) -> Value {
    driver.key_with(CTRL, Key::S);
    driver.json("a.json")["timeline"]["tracks"]["head"].take()
}

#[test]
fn a_node_is_keyed_on_whole_ticks_posed_by_its_gizmo_and_undone_to_the_byte() {
    let text = format!(
        "{:#}",
        animation(&json!({"rotation": y_keys(&[(0, 0.into()), (4, "q.anim_time * 90".into())])}))
    );
    let mut driver = Setup::default().start_with_files(&[("a.json", &text)]);
    driver.drag(driver.at("head", 0.2), driver.at("head", 0.31), CTRL);
    assert_eq!(
        saved_head(&mut driver)["rotation"],
        y_keys(&[(0, 0.into()), (6, "q.anim_time * 90".into())])
    );

    driver.seek(0.11);
    driver.enter("Visible X", "0");
    assert_eq!(saved_head(&mut driver)["visible"][1], json!({"time": "2t", "value": false}));

    driver.seek(0.0);
    driver.click("Move");
    let projection = driver.editor().feature::<Viewport>().unwrap().orbit.projection.unwrap();
    let centre = projection.screen(glam::Vec3::Y * 1.5).unwrap();
    driver.drag(centre - vec2(0.0, 45.0), centre - vec2(0.0, 75.0), NONE);
    let position = saved_head(&mut driver)["position"][0]["value"].take();
    assert!(position[0] == 0 && position[1].as_f64().unwrap() > 1.1, "{position}");

    (0..3).for_each(|_| driver.key_with(CTRL, Key::Z));
    driver.key_with(CTRL, Key::S);
    assert_eq!(std::fs::read_to_string(driver.root().join("a.json")).unwrap(), text);
}

#[test]
fn a_sequences_steps_are_edited_and_its_timeline_follows() {
    let files = [
        sequence(json!([{"emote": "e:a"}])),
        animation(&json!({"scale": y_keys(&[(0, 1.into())])})),
    ]
    .map(|it| it.to_string());
    let setup = Setup { clip: Some("e:s"), ..Setup::default() };
    let mut driver = setup.start_with_files(&[("s.json", &files[0]), ("a.json", &files[1])]);
    driver.enter("Repeat", "3");
    assert!(driver.shows("tick 0 of 30"));
    driver.click("Add a wait");
    driver.key_with(CTRL, Key::S);
    assert_eq!(
        driver.json("s.json")["steps"],
        json!([{"emote": "e:a", "repeat": 3}, {"wait": "10t"}, {"emote": "e:a"}])
    );
}

#[test]
fn a_waving_emote_and_its_sequence_are_made_from_an_empty_window() {
    let mut driver = Setup { size: Some(vec2(1600.0, 1500.0)), ..Setup::default() }.start();
    driver.click("New emote");
    (0..2).for_each(|_| driver.click("Create"));
    driver.click_at(driver.rect("right_arm row").center(), NONE);
    driver.seek(0.5);
    driver.enter("Rotation Z", "160");
    driver.click("Add a node");
    driver.enter("Called", "flag");
    driver.choose("Shows", "A block");
    driver.key(Key::E);
    driver.enter("Command 1", "/say hi");
    driver.run("New Sequence");
    driver.click("Create");
    driver.click("my:wave");
    driver.enter("Id", "my:hello");
    driver.key_with(CTRL, Key::S);

    let hello = driver.json("hello.json");
    assert_eq!(
        hello["timeline"]["tracks"]["right_arm"]["rotation"][1],
        json!({"time": "10t", "value": [0, 0, 160]})
    );
    assert_eq!(
        [&hello["nodes"]["flag"]["type"], &hello["nodes"]["flag"]["parent"]],
        ["block_display", "right_arm"]
    );
    let event = &hello["timeline"]["events"]["timeline"][0];
    assert_eq!((&event["time"], &event["commands"]), (&json!("10t"), &json!(["say hi"])));
    assert_eq!(driver.json("routine.json")["steps"][0]["emote"], "my:hello");
    assert!(driver.session().current_check().unwrap().findings.is_empty());

    driver.run("Delete clip");
    driver.key_with(CTRL, Key::S);
    assert!(!driver.root().join("hello.json").exists());
}

#[test]
fn a_copy_of_one_open_file_takes_no_name_that_lies_beside_it() {
    let home = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let text = animation(&json!({"scale": y_keys(&[(0, 1.into())])})).to_string();
    crate::test_files::write_tree(home.path(), &[("e/a.json", &text), ("e/a_2.json", "theirs")]);
    let path = Some(home.path().join("e/a.json"));
    let mut driver = Setup { home: Some(home), path, ..Setup::default() }.start();
    driver.run("Duplicate clip");
    driver.key_with(CTRL, Key::S);
    assert_eq!(driver.json("a_3.json")["id"], "e:a_3");
    assert_eq!(std::fs::read(driver.root().join("a_2.json")).unwrap(), b"theirs");
}
