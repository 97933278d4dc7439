//! Playing the pack.

use egui::{Event, Key, PointerButton};
use haymaker_core::skeleton::Side;
use serde_json::{Value, json};

use super::driver::*;
use crate::window::features::playtest::Playtest;

fn turned(angle: i32) -> Value {
    clip_with(json!({"right_arm": {"rotation": [angle, 0, 0]}}))
}

impl Driver {
    fn playing_a_pack() -> Self {
        let entries = |entries: Value| json!({"customAnimation": entries});
        let rules = json!({"item": {
            "SWORD": entries(json!([{"type": "attack", "var_1": "a", "var_2": "b", "critical_hit": "crit"}, {"type": "mining", "name": "dig"}, {"type": "inspect", "name": "look"}])),
            "BOW": entries(json!([{"type": "use_bow", "name": "draw"}, {"type": "walk", "name": "stroll"}, {"type": "sprint", "name": "dash"}])),
        }});
        let mut clips = json!({"a": turned(0), "b": turned(30)});
        ["crit", "dig", "look", "draw", "stroll", "dash"]
            .into_iter()
            .for_each(|name| clips[name] = turned(5));
        let clips = json!({"animations": clips}).to_string();
        let mut driver =
            Setup::default().start_with_files(&[(CLIPS, &clips), (RULES, &rules.to_string())]);
        driver.key_with(CTRL, Key::Num3);
        driver
    }

    /// Holds a button on the game's picture for some seconds, and then waits some more.
    pub(super) fn press_in_game(&mut self, button: PointerButton, [held, after]: [f64; 2]) {
        let place = self.rect("The game's picture").center();
        self.send(Event::PointerMoved(place));
        self.button(place, button, true);
        self.frame(held);
        self.button(place, button, false);
        self.frame(after);
    }

    fn attack(&mut self, seconds: f64) {
        self.press_in_game(PointerButton::Primary, [0.0, seconds]);
    }

    fn player_of_pack(&self) -> &haymaker_core::stack::Player {
        &self.editor().feature::<Playtest>().unwrap().play.as_ref().unwrap().now.player
    }

    fn played(&self) -> &str {
        self.player_of_pack().playing().map_or("", |it| it.0.name())
    }
}

#[test]
fn the_combo_plays_by_the_rules_and_each_jump_is_shown() {
    let mut driver = Driver::playing_a_pack();
    (0..2).for_each(|_| driver.attack(0.5));
    assert!(
        driver.shows("rest → a: no jump")
            && driver.shows("a (cut short) → b: jumps 5.2 units, 30°")
    );
    assert!(driver.shows("Attack, hit 2 · the rule for SWORD in pack"));
    driver.press_in_game(PointerButton::Secondary, [0.0, 0.5]);
    assert!(driver.shows("The game plays its own") && !driver.session().has_unsaved_work());
}

#[test]
fn the_games_keys_mine_jump_inspect_switch_draw_and_walk() {
    let mut driver = Driver::playing_a_pack();
    driver.press_in_game(PointerButton::Primary, [0.4, 0.1]);
    assert!(driver.shows("→ dig") && driver.played().is_empty());
    driver.key(Key::Space);
    driver.frame(0.35);
    driver.attack(0.1);
    assert_eq!(driver.played(), "crit");
    driver.key(Key::I);
    assert_eq!(driver.played(), "look");
    driver.key(Key::Num2);
    driver.press_in_game(PointerButton::Secondary, [0.4, 1.0]);
    assert!(driver.shows("→ draw"));

    // On AZERTY, the key in W's place is Z.
    driver.send(Event::Key {
        key: Key::Z,
        physical_key: Some(Key::W),
        pressed: true,
        repeat: false,
        modifiers: NONE,
    });
    driver.frame(0.5);
    assert_eq!(driver.played(), "stroll");
    driver.hold(CTRL);
    driver.frame(0.5);
    assert_eq!(driver.played(), "dash");
    driver.hold(NONE);
    driver.key(Key::F);
    assert_eq!(
        driver.player_of_pack().frame().hand(Side::Left).item.as_ref().unwrap().id(),
        "minecraft:bow"
    );
}

#[test]
fn one_key_opens_the_moment_and_play_goes_on_from_there_with_the_edit() {
    let mut driver = Driver::playing_a_pack();
    (0..2).for_each(|_| driver.attack(0.5));
    driver.frame(3.0);
    let strip = driver.rect("The last ten seconds");
    driver.click_at(strip.lerp_inside([0.08, 0.5]), NONE);
    let time = driver.player_of_pack().playing().unwrap().1.seconds();
    driver.key(Key::T);
    assert_eq!((driver.session().clip().unwrap().name(), driver.playhead()), ("b", time));
    assert!((0.2..0.35).contains(&time), "{time}");
    driver.enter("Length", "3");
    driver.key(Key::T);
    driver.frame(2.0);
    let (clip, now, _) = driver.player_of_pack().playing().unwrap();
    assert!(clip.name() == "b" && (now.seconds() - time - 2.0).abs() < 0.1, "{now}");
}

#[test]
fn a_template_is_played_changed_and_played_again_in_five_steps() {
    let mut driver = Driver::on(&swing());
    driver.run("New from a template");
    driver.key(Key::Enter);
    let name = driver.session().clip().unwrap().name().to_owned();
    driver.key(Key::T);
    driver.attack(2.0);
    driver.key(Key::T);
    driver.enter("Length", "3");
    driver.key(Key::T);
    driver.frame(0.1);
    let clip = driver.player_of_pack().playing().unwrap().0;
    assert_eq!((clip.name(), clip.length().seconds()), (name.as_str(), 3.0));
}

#[test]
fn the_last_seconds_are_saved_as_a_preview() {
    let mut driver = Driver::playing_a_pack();
    driver.attack(0.19);
    driver.key(Key::Escape);
    driver.click("Save as a preview…");
    driver.click("APNG");
    driver.click("Export");
    let file = std::fs::File::open(driver.home.path().join("playtest.apng")).unwrap();
    let reader = ::png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    assert!((10..=12).contains(&reader.info().animation_control.unwrap().num_frames));
}
