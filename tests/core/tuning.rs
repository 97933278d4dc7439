//! Placing an item and its arm by hand, and the text that this saves.

use glam::{Mat4, Quat, Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::edit::{Document, EditError, GameTuning};
use haymaker_core::look::Library;
use haymaker_core::pack::{Physics, Setting, Target};
use haymaker_core::playback::{Cast, Frame, Usage};
use haymaker_core::rig::{Adjustment, Rig, Tuned, Tuner};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Hanging, Stack, Tunable};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

struct Rules(Document);

impl Rules {
    fn of(text: &str) -> Self {
        Self(Document::new(pack_of(&[(RULES, text)]), Version::default()))
    }

    fn stack(&self) -> Stack {
        Stack::new([self.0.pack().clone()], Version::default())
    }

    fn tunable(&self, id: &str, side: Side) -> Tunable {
        let (stack, target) = (self.stack(), Target::item(id).unwrap());
        stack.tunable(&stack.item(id), &target, side, Rig::of(Version::default()))
    }

    /// As the preview has it, from the text.
    fn shown(&self, id: &str, side: Side) -> Tuner {
        let stack = self.stack();
        let cast = Cast { acting: side, main_arm: side, ..Cast::holding(Some(stack.item(id))) };
        Frame::at_rest(&stack.stage(cast, None, Rig::of(Version::default()))).limb(side).tuner()
    }

    fn set(&mut self, settings: &[Setting]) {
        self.0.edit("Tune", |edit| edit.set_values(settings)).unwrap();
    }

    fn text(&self) -> String {
        let (path, _) = self.0.pack().rule_files().next().unwrap();
        String::from_utf8(self.0.pack().content(path).unwrap().read().unwrap().to_vec()).unwrap()
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }
}

/// A group's poses, with the global ones on top.
fn tuned(angles: [i32; 3]) -> Rules {
    let pose = |scale| {
        let one = json!({"scale": scale, "offY": 0.1, "offZ": -0.05, "rotX": angles[0], "rotY": angles[1], "rotZ": angles[2], "pivotX": 0.07});
        json!({"right": one, "left": one})
    };
    let own = json!({"transforms": pose(1.4), "armTransforms": pose(0.9)});
    let global = json!({"right": {"scale": 1.1, "offX": 0.02, "rotY": 9, "pivotY": 0.03}});
    Rules::of(
        &json!({"item": {"SWORD": own, "CHEST": own}, "globalItem": global, "globalArm": global})
            .to_string(),
    )
}

fn about(point: Vec3, matrix: Mat4) -> Mat4 {
    Mat4::from_translation(point) * matrix * Mat4::from_translation(-point)
}

#[track_caller]
fn check_lands(found: Mat4, expected: Mat4) {
    for point in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|it| it / 2.0) {
        let miss = found.transform_point3(point).distance(expected.transform_point3(point));
        assert!(miss < 1e-3, "{miss}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_item_lands_where_it_was_dragged(
        angles in [-400..400, -400..400, -400..400], by in [-0.5..0.5_f32, -0.5..0.5_f32, -0.5..0.5_f32],
        gesture in 0..7_usize, is_chest: bool, is_left: bool,
    ) {
        let (mut rules, by) = (tuned(angles), Vec3::from(by));
        let (id, side) = (if is_chest { "chest" } else { "iron_sword" }, Side::BOTH[usize::from(is_left)]);
        let (old, turn, factor) = (rules.shown(id, side), Quat::from_scaled_axis(4.0 * by), 1.0 + by.x);
        let (adjustment, change) = [
            (Adjustment::Move(Tuned::Item, by), Mat4::from_translation(by)),
            (Adjustment::Move(Tuned::Arm, by), Mat4::from_translation(by)),
            (Adjustment::Turn(Tuned::Item, turn), about(old.pivot(), Mat4::from_quat(turn))),
            (Adjustment::Turn(Tuned::Arm, turn), about(old.palm(), Mat4::from_quat(turn))),
            (Adjustment::Scale(Tuned::Item, factor), about(old.palm(), Mat4::from_scale(Vec3::splat(factor)))),
            (Adjustment::Scale(Tuned::Arm, factor), about(old.palm(), Mat4::from_scale(Vec3::splat(factor)))),
            (Adjustment::MovePivot(by), Mat4::IDENTITY),
        ][gesture];
        let (before, tuned) = (rules.tunable(id, side), adjustment.tuned());
        rules.set(&before.adjusted(adjustment).settings(tuned, false));
        check_lands(rules.shown(id, side).item(), change * old.item());
        prop_assert!(gesture != 6 || rules.shown(id, side).pivot().distance(old.pivot() + by) < 1e-3);
        let turned = rules.tunable(id, side).pose(tuned).rotation - before.pose(tuned).rotation;
        prop_assert!(turned.abs().max_element() <= 180.01);
    }

    #[test]
    fn the_point_to_hold_is_in_the_fist_and_the_other_hand_is_its_mirror_image(
        angles in [-400..400, -400..400, -400..400], point in [-1.0..1.0_f32, -1.0..1.0_f32, -1.0..1.0_f32],
    ) {
        let (mut rules, point) = (tuned(angles), Vec3::from(point));
        rules.set(&rules.tunable("iron_sword", Side::Left).held_at(point).settings(Tuned::Item, true));
        let shown = rules.shown("iron_sword", Side::Left);
        prop_assert!(shown.item().transform_point3(point).distance(shown.palm()) < 1e-3);
        let poses = &rules.json()["itemSpecific"]["minecraft:iron_sword"]["transforms"];
        for (name, right) in poses["right"].as_object().unwrap() {
            let sign = if ["offX", "pivotX", "rotY", "rotZ"].contains(&name.as_str()) { -1.0 } else { 1.0 };
            prop_assert_eq!(right.as_f64().unwrap() * sign, poses["left"][name].as_f64().unwrap());
        }
    }
}

#[test]
fn only_the_edited_numbers_change_and_all_ten_are_written() {
    let text = |pose: &str| {
        format!(
            "{{\r\n\t// mine\r\n\t\"item\": {{\"AXE\": {{\"right\": {{{pose}}}, \"note\": 1}}}}\r\n}}"
        )
    };
    let mut rules =
        Rules::of(&text(r#""scale": 1.0, "offY": -0.6199997, "rotX": 5e0, "physics": "NONE""#));
    let (stack, target) = (rules.stack(), Target::Group("AXE".into()));
    let mut pose = stack
        .tunable(&stack.item("iron_axe"), &target, Side::Right, Rig::of(Version::default()))
        .pose(Tuned::Item);
    pose.rotation.x = 1.234_567;
    rules.set(&Setting::poses(&target, Tuned::Item, (Side::Right, false), pose));
    let rest =
        r#""offX": 0, "offZ": 0, "rotY": 0, "rotZ": 0, "pivotX": 0, "pivotY": 0, "pivotZ": 0"#;
    assert_eq!(
        rules.text(),
        text(&format!(
            r#""scale": 1.0, "offY": -0.6199997, "rotX": 1.2346, "physics": "NONE", {rest}"#
        ))
    );

    pose.offset.x = f32::NAN;
    let void = [Setting::pose(&target, Tuned::Item, Side::Right, Some(pose))];
    assert_eq!(rules.0.edit("Tune", |edit| edit.set_values(&void)), Err(EditError::NotFinite));
}

#[test]
fn a_preset_hangs_the_item_upright_under_its_pivot_and_can_be_taken_away() {
    let library = Library::default();
    for preset in Hanging::all() {
        let mut rules = Rules::of("{}");
        let item = rules.stack().item("grass_block");
        let hand =
            |side| (rules.tunable(item.id(), side), library.in_hand(&item, side, Usage::Idle));
        let hands = Side::BOTH.map(hand);
        rules.set(&preset.settings(&hands).unwrap());
        for (side, (_, look)) in Side::BOTH.into_iter().zip(&hands) {
            let shown = rules.shown(item.id(), side);
            let down =
                (shown.item().transform_point3(look.middle().unwrap()) - shown.pivot()).normalize();
            assert!(
                down.abs_diff_eq(vec3(0.0, -1.0, 0.0), 0.01)
                    && shown.pivot().distance(shown.palm()) < 0.15
            );
        }
        let own = &rules.json()["itemSpecific"][item.id()];
        assert_eq!(own["physics"][0]["name"], own["transforms"]["left"]["physics"]);
        assert_eq!(
            (&own["keep_arm_tuning"], &own["armTransforms"]["right"]["rotY"]),
            (&json!(true), &json!(-99.805))
        );
        let limits = [Physics::Cone(55.0), Physics::Fan([90.0, 5.0]), Physics::Fan([90.0, 10.0])];
        assert!(limits.contains(&rules.stack().physics(&item).unwrap().0));
        rules.set(&Hanging::removal(&Target::Item(item.id().to_owned())));
        assert_eq!(rules.json(), json!({}));
    }
}

#[test]
fn the_games_tuning_comes_in_without_neutral_poses_and_the_mods_own() {
    let right = |pose: Value| json!({"transforms": {"right": pose}});
    let file = json!({"item": {
        "AXE": right(json!({"scale": 1})), "HOE": right(json!({"scale": 1.2, "offY": 0.25})),
        "CROSSBOW": right(json!({"scale": 1, "rotY": 21, "pivotY": 0.05}))}});
    let found = GameTuning::read(file.to_string().as_bytes().into()).unwrap();
    let mut rules = Rules::of("{}");
    rules.set(&found.settings);
    assert_eq!((found.left_out, rules.json()["item"].as_object().unwrap().len()), (2, 1));
    assert_eq!(rules.json()["item"]["HOE"]["transforms"]["right"]["offY"], 0.25);
    assert!(GameTuning::read(b"{\n\"item\": 3}"[..].into()).unwrap_err().starts_with("line 2"));
}
