//! The player: clicks in, clips out.

use std::sync::Arc;

use haymaker_core::Version;
use haymaker_core::playback::Cast;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{self, Happened, Input, SPRINT_SPEED, Stack};
use serde_json::{Value, json};

use crate::support::*;

const CLICK: Input = Input::Attack { is_critical: false };

struct Player(stack::Player);

fn stack_of(item: &str, clips: &Value, entries: &Value) -> Arc<Stack> {
    let rules = json!({"itemSpecific": {item: {"customAnimation": entries}}});
    let pack =
        pack_of(&[(CLIPS, &json!({"animations": clips}).to_string()), (RULES, &rules.to_string())]);
    Arc::new(Stack::new([pack], Version::default()))
}

/// A V2 clip of one second at 1×, which turns the arm from one angle to another.
fn turn(from: i32, to: i32) -> Value {
    json!({"animation_length": 1, "timeline": {"0": "use_keyframes_v2;anim_speed_1"},
        "bones": {"right_arm": {"rotation": {"0": [from, 0, 0], "1": [to, 0, 0]}}}})
}

impl Player {
    fn new(item: &str, clips: &Value, entries: &Value) -> Self {
        let stack = stack_of(item, clips, entries);
        let cast = Cast::holding(Some(stack.item(item)));
        Self(stack::Player::new(stack, &cast, Rig::of(Version::default())))
    }

    fn with_combo(clips: &Value) -> Self {
        let entry = json!({"type": "attack", "var_1": "a", "var_2": "b", "critical_hit": "c"});
        Self::new("iron_sword", clips, &json!([entry]))
    }

    /// Gives an input, and lets time pass.
    fn does(&mut self, input: &Input, seconds: f64) -> Vec<Happened> {
        self.0.input(input.clone());
        self.waits(seconds)
    }

    fn waits(&mut self, seconds: f64) -> Vec<Happened> {
        self.0.advance(seconds)
    }

    fn playing(&self) -> Option<(&str, f32)> {
        self.0
            .playing()
            .map(|(clip, at, _)| (clip.name(), (at.seconds() * 1000.0).round() / 1000.0))
    }

    fn angle(&self) -> f32 {
        (self.0.frame().pose()[ROTATION].x * 100.0).round() / 100.0
    }
}

#[test]
fn a_combo_goes_round_and_starts_over_after_a_pause() {
    let mut player =
        Player::with_combo(&json!({"a": turn(0, 0), "b": turn(0, 0), "c": turn(0, 0)}));
    let steps = [
        (CLICK, 0.5),
        (CLICK, 0.5),
        (CLICK, 1.6),
        (CLICK, 0.5),
        (Input::Attack { is_critical: true }, 0.5),
    ];
    let played = steps.map(|(input, seconds)| match &player.does(&input, seconds)[..] {
        [Happened::Join(join)] => (join.to.clone(), join.interrupts),
        other => panic!("{other:?}"),
    });
    assert_eq!(
        played,
        [("a", false), ("b", true), ("a", true), ("a", false), ("c", true)]
            .map(|(name, cut)| (name.to_owned(), cut))
    );
}

#[test]
fn an_attack_that_comes_too_soon_waits_and_is_hurried_unless_its_speed_is_fixed() {
    for (second, rate) in [(turn(0, 0), 1.0), (json!({"animation_length": 9}), 5.5 * 1.12)] {
        let mut player = Player::with_combo(&json!({"a": turn(0, 0), "b": second}));
        player.does(&CLICK, 0.1);
        player.does(&CLICK, 0.1);
        assert_eq!(player.playing(), Some(("a", 0.2)));
        player.waits(1.0 / 3.5 - 0.2 + 0.5);
        assert_eq!(player.playing(), Some(("b", (rate * 500.0_f32).round() / 1000.0)));
    }
}

#[test]
fn a_join_is_measured_and_then_faded_over() {
    let mut player = Player::with_combo(&json!({"a": turn(0, 40), "b": turn(50, 50)}));
    player.does(&CLICK, 0.5);
    let [Happened::Join(join)] = &player.does(&CLICK, 0.0)[..] else { panic!() };
    // The fist is 10 units from the axis, so 30° is a chord of 20·sin 15°.
    assert!(
        (join.jump.angle - 30.0).abs() < 0.01 && (join.jump.distance - 5.176).abs() < 0.01,
        "{join:?}"
    );
    let angles = [0.0, 0.1, 0.1, 0.8 + 0.252, 0.3].map(|step| {
        player.waits(step);
        player.angle()
    });
    assert_eq!(angles[..3], [20.0, 37.0, 50.0]);
    assert!(
        (angles[3] + 5.625).abs() < 0.011 && angles[4] == 0.0 && player.0.is_still(),
        "{angles:?}"
    );
}

#[test]
fn a_clip_can_start_from_the_pose_on_the_screen() {
    let mut rebased = turn(10, 10);
    rebased["bones"]["right_arm"]["rotation"]["0.15"] = json!([10, 0, 0]);
    rebased["effects"] = json!(["blend_from_current_origin"]);
    let mut player = Player::with_combo(&json!({"a": turn(0, 40), "b": rebased}));
    player.does(&CLICK, 0.5);
    player.does(&CLICK, 0.0);
    assert_eq!((player.playing(), player.angle()), (Some(("b", 0.15)), 20.0));
    player.waits(0.25);
    assert_eq!(player.angle(), 11.25);
}

#[test]
fn a_bow_is_held_until_it_is_let_go() {
    let mut draw = turn(0, 30);
    draw["loop"] = json!("hold_on_last_frame");
    let entries =
        json!([{"type": "use_bow", "name": "draw"}, {"type": "use_bow_shot", "name": "shot"}]);
    let mut player = Player::new("bow", &json!({"draw": draw, "shot": turn(30, 0)}), &entries);
    player.does(&Input::Use, 5.0);
    assert_eq!((player.playing(), player.angle()), (Some(("draw", 1.0)), 30.0));
    assert!(player.0.frame().hand(Side::Right).usage != Default::default());
    player.does(&Input::Release, 0.5);
    assert_eq!(player.playing(), Some(("shot", 0.5)));
}

#[test]
fn phases_start_loop_and_end_with_their_sounds() {
    let mut chew = turn(0, 0);
    chew["sound_effects"] = json!({"0.5": "munch"});
    let entry = json!({"type": "eating", "start": "up", "looping": "chew", "end": "down"});
    let mut player = Player::new(
        "apple",
        &json!({"up": turn(0, 0), "chew": chew, "down": turn(0, 0)}),
        &json!([entry]),
    );
    let happened = player.does(&Input::Use, 2.75);
    assert_eq!(happened.iter().filter(|it| **it == Happened::Sound("munch".into())).count(), 2);
    assert_eq!(player.playing(), Some(("chew", 0.75)));
    player.does(&Input::Release, 0.25);
    assert_eq!(player.playing(), Some(("down", 0.25)));
}

#[test]
fn a_clip_of_the_mods_own_is_named_and_not_made_up() {
    let mut player = Player::new("iron_sword", &json!({}), &json!([]));
    assert_eq!(player.does(&CLICK, 0.1), [Happened::BuiltIn("new_punch_attack".into())]);
    assert!(player.0.is_still());
}

fn item(id: &str) -> Option<haymaker_core::playback::Held> {
    Some(Stack::new([], Version::default()).item(id))
}

#[test]
fn switching_puts_one_item_away_and_takes_the_next() {
    let entries = json!([{"type": "hand_out", "name": "away"}, {"type": "hand_in", "name": "up"}]);
    let mut player =
        Player::new("stick", &json!({"away": turn(0, 40), "up": turn(40, 0)}), &entries);
    let held = |player: &Player| player.0.frame().hand(Side::Right).item.clone();
    player.does(&Input::Switch(item("apple")), 0.5);
    assert_eq!((player.playing(), held(&player)), (Some(("away", 0.5)), item("stick")));
    assert_eq!(player.waits(0.6), [Happened::BuiltIn("hand_in".into())]);
    assert_eq!((player.angle(), held(&player)), (0.0, item("apple")));
    player.does(&Input::Switch(item("stick")), 0.25);
    assert_eq!((player.playing(), held(&player)), (Some(("up", 0.25)), item("stick")));
}

#[test]
fn the_off_hand_uses_its_item_when_the_main_hand_has_no_use() {
    let clips = json!({"block_left": turn(0, 0), "block_right": turn(0, 0)});
    let mut player =
        Player::new("shield", &clips, &json!([{"type": "use_shield", "name": "block"}]));
    player.0.hold(Side::Right, item("iron_sword"));
    player.0.hold(Side::Left, item("shield"));
    player.does(&Input::Use, 0.5);
    assert_eq!(player.playing(), Some(("block_left", 0.5)));
    assert_eq!(player.0.playing().unwrap().2.rule.as_ref().unwrap().0.name(), "minecraft:shield");
}

#[test]
fn the_walk_clock_rises_with_speed_and_goes_on_under_an_attack() {
    let cycle = |angle| {
        let mut clip = turn(angle, angle);
        (clip["timeline"], clip["animation_length"]) =
            (json!({"0": "use_keyframes_v2"}), json!(10));
        clip
    };
    let entries = json!([{"type": "idle", "name": "i"}, {"type": "walk", "name": "w"}, {"type": "sprint", "name": "s"}, {"type": "attack", "var_1": "a"}]);
    let mut player = Player::new(
        "stick",
        &json!({"i": cycle(1), "w": cycle(2), "s": cycle(3), "a": turn(40, 40)}),
        &entries,
    );
    for (share, name, time) in [(0.0, "i", 0.75), (0.5, "w", 2.075), (1.0, "s", 3.975)] {
        player.0.set_speed(share * SPRINT_SPEED);
        player.waits(1.0);
        assert_eq!(player.playing(), Some((name, time)));
    }
    player.does(&CLICK, 0.5);
    assert_eq!(player.angle(), 43.0);
}

#[test]
fn after_an_edit_play_goes_on_from_the_same_moment() {
    let mut player = Player::with_combo(&json!({"a": turn(0, 40)}));
    player.does(&CLICK, 0.5);
    let edited = stack_of(
        "iron_sword",
        &json!({"a": turn(0, 80)}),
        &json!([{"type": "attack", "var_1": "a"}]),
    );
    player.0.follow(&edited, Rig::of(Version::default()), 5.5);
    assert_eq!((player.playing(), player.angle()), (Some(("a", 0.5)), 40.0));
}

#[test]
fn a_cue_plays_its_event_from_all_packs_and_not_the_file_of_its_name() {
    let pack = |events: Value, file: &str| {
        pack_of(&[
            ("assets/punchy/sounds.json", &events.to_string()),
            (&format!("assets/punchy/sounds/{file}.ogg"), ""),
        ])
    };
    let low = pack(
        json!({"animationssounds/hit": {"sounds": ["punchy:low"]}, "ring": {"sounds": [{"name": "punchy:low", "pitch": 1.5}]}}),
        "low",
    );
    let sounds =
        json!([{"name": "punchy:ring", "type": "event", "pitch": 3, "volume": 0.5}, "punchy:gone"]);
    for (replaces, wanted) in [(false, vec![(1.0, 1.0), (2.0, 0.5)]), (true, vec![(2.0, 0.5)])] {
        let high = pack(
            json!({"animationssounds/hit": {"sounds": sounds, "replace": replaces}}),
            "animationssounds/hit",
        );
        let files = Stack::new([high, low.clone()], Version::default()).sound("hit");
        assert!(files.iter().all(|it| it.path.file_name() == "low.ogg"));
        assert_eq!(Vec::from_iter(files.iter().map(|it| (it.pitch, it.volume))), wanted);
    }
}
