//! The Items workspace, the chosen game, and items in the rules.

use egui::{Key, Modifiers, Pos2, vec2};
use glam::Vec3;
use haymaker_core::playback::{Cast, Frame};
use haymaker_core::rig::{Rig, Tuner};
use haymaker_core::skeleton::Side;
use serde_json::{Value, json};

use super::driver::*;
use crate::test_jar::Jar;
use crate::window::features::items::Items;
use crate::window::widgets::projection::Projection;

const RULES: &str = "assets/minecraft/punchy/compat/rules.json";
const FITTED: &str = "assets/minecraft/punchy/compat/arms.json";

fn pikes() -> Value {
    let entries = json!([{"type": "attack", "var_1": "attack_3"}]);
    json!({"customGroups": [{"name": "POLES", "items": ["#arms:pikes"]}, {"name": "LOST", "items": ["arms:gone"]}],
        "item": {"POLES": {"customAnimation": entries}, "LOST": {"customAnimation": entries}}})
}

/// In the Items workspace, with an instance of Prism chosen that has been moved.
fn in_game(rules: &Value) -> Driver {
    let meta = include_str!("../../assets/sample/pack.mcmeta");
    let mut driver =
        Setup::default().start_with_files(&[("pack.mcmeta", meta), (RULES, &format!("{rules:#}"))]);
    let home = driver.home.path().to_owned();
    Jar::of_weapons().write(&home.join("elsewhere/Knights/minecraft/mods/arms.jar"));
    for (release, item) in [("1.20.1", "old"), ("26.3", "new")] {
        let jar = format!("PrismLauncher/libraries/com/mojang/minecraft/{release}/client.jar");
        Jar::of_the_game().sprite(item, [9, 9, 9, 255]).write(&home.join(jar));
    }
    let pack = json!({"components": [{"uid": "net.minecraft", "version": "1.20.1"}]});
    std::fs::write(home.join("elsewhere/Knights/mmc-pack.json"), pack.to_string()).unwrap();
    std::fs::write(
        home.join("PrismLauncher/prismlauncher.cfg"),
        "[General]\nInstanceDir=../elsewhere\n",
    )
    .unwrap();
    driver.key_with(CTRL, Key::Num4);
    driver.click("Choose the game…");
    driver.choose("Game", "Prism Launcher · Knights  (1.20.1)");
    driver.click("Apply");
    driver
}

impl Driver {
    fn tuner(&self, id: &str) -> Tuner {
        let stack = &self.session().packs.stack;
        let staging =
            stack.stage(Cast::holding(Some(stack.item(id))), None, Rig::of(stack.version()));
        Frame::at_rest(&staging).limb(Side::Right).tuner()
    }

    fn on_item_picture(&self, point: Vec3) -> Pos2 {
        let projection: Projection =
            self.editor().feature::<Items>().unwrap().view.projection.unwrap();
        projection.screen(point).unwrap()
    }

    fn saved_rules(&mut self, path: &str) -> Value {
        self.key_with(CTRL, Key::S);
        self.json(path)
    }
}

#[test]
fn the_chosen_game_gives_the_items_and_the_place_of_exports_and_is_remembered() {
    let mut driver = in_game(&json!({}));
    assert!(driver.shows("Fine iron pike") && driver.shows("Old") && !driver.shows("New"));
    driver.run("Export pack");
    assert!(driver.typed_in("To").contains("Knights/minecraft/resourcepacks"));
    let second = Setup { home: Some(driver.home.clone()), ..Setup::default() }.start();
    assert!(second.editor().host.scenery.library.catalog().has("arms:iron_pike"));
}

#[test]
fn a_mod_is_fitted_but_for_what_is_unticked() {
    let mut driver = in_game(&json!({}));
    driver.click("Fit a mod");
    driver.click("Accept Fine war hatchet");
    driver.click("Accept 3 items");
    let saved = driver.saved_rules(FITTED);
    assert_eq!(
        saved["customGroups"][1],
        json!({"name": "arms_pike", "items": ["arms:gold_pike", "arms:iron_pike"]})
    );
    assert_eq!(saved["itemSpecific"]["arms:iron_pike"]["kind"], "SPEAR");
    driver.click("Has no rule");
    assert!(driver.shows("Fine war hatchet") && !driver.shows("Fine gold pike"));
    driver.key_with(CTRL, Key::Z);
    assert!(driver.shows("Fine gold pike"));
}

#[test]
fn a_dragged_item_follows_the_pointer_and_the_others_that_are_chosen_go_along() {
    let mut driver = in_game(&json!({}));
    driver.click("Fine gold pike");
    driver.click_at(driver.first_rect("Fine war hatchet").center(), Modifiers::COMMAND);
    let [before, other] = ["arms:war_hatchet", "arms:gold_pike"].map(|id| driver.tuner(id));
    let (from, by) = (driver.on_item_picture(before.pivot()), vec2(-60.0, -40.0));
    driver.drag(from, from + by, NONE);
    let moved = |driver: &Driver, id, old: &Tuner| {
        (driver.tuner(id).item().w_axis - old.item().w_axis).truncate()
    };
    let way = moved(&driver, "arms:war_hatchet", &before);
    assert!(driver.on_item_picture(before.pivot() + way).distance(from + by) < 1.0);
    assert!(way.abs_diff_eq(moved(&driver, "arms:gold_pike", &other), 1e-3));
    let saved = driver.saved_rules(RULES);
    let poses = &saved["itemSpecific"]["arms:war_hatchet"]["transforms"];
    assert_eq!(poses["left"].as_object().unwrap().len(), 10);
    assert_eq!(poses["left"]["offX"].as_f64(), poses["right"]["offX"].as_f64().map(|it| -it));
    driver.key_with(CTRL, Key::Z);
    assert_eq!(driver.saved_rules(RULES), json!({}));
}

#[test]
fn a_click_puts_a_point_in_the_fist_for_the_whole_group() {
    let mut driver = in_game(&pikes());
    driver.click("Fine war hatchet");
    driver.choose("Applies to", "All of INGREDIENT");
    driver.click("Hold it here");
    // The middle of the sprite, as `item/handheld` places it.
    let middle = |driver: &Driver| {
        driver.tuner("arms:war_hatchet").item().transform_point3(Vec3::new(0.0, 4.0, 0.5) / 16.0)
    };
    driver.click_at(driver.on_item_picture(middle(&driver)), NONE);
    assert!(middle(&driver).distance(driver.tuner("arms:war_hatchet").palm()) < 0.08);
    assert!(driver.saved_rules(RULES)["item"]["INGREDIENT"]["transforms"]["left"].is_object());
}

#[test]
fn a_pose_is_typed_copied_pasted_and_imported_and_an_item_is_hung_up() {
    let mut driver = in_game(&json!({}));
    driver.click("Fine war hatchet");
    driver.enter("Offset Y", "0,25");
    driver.click("Copy");
    driver.click("Fine iron claymore");
    driver.click("Paste");
    driver.choose("Kind", "AXE");
    driver.click("Fine rainbow");
    driver.choose("Hangs", "Lantern: swings any way, up to 55°");
    let tuning = json!({"item": {"HOE": {"transforms": {"right": {"scale": 2}}}}});
    let config = driver.home.path().join("elsewhere/Knights/minecraft/config/punchy");
    std::fs::create_dir_all(&config).unwrap();
    std::fs::write(config.join("punchy_tuning.json"), tuning.to_string()).unwrap();
    driver.run("Import item poses from the game");
    driver.click("Import");
    let saved = driver.saved_rules(RULES);
    let claymore = &saved["itemSpecific"]["arms:iron_claymore"];
    assert_eq!(
        (&claymore["transforms"]["left"]["offY"], &claymore["kind"]),
        (&json!(0.25), &json!("AXE"))
    );
    assert_eq!(saved["itemSpecific"]["arms:rainbow"]["physics"][0]["limitDeg"], 55);
    assert_eq!(saved["item"]["HOE"]["transforms"]["right"]["scale"], 2);
}

#[test]
fn the_rules_find_an_item_through_a_tag_flag_one_that_is_lacking_and_edit_better_combat() {
    let mut driver = in_game(&pikes());
    driver.key_with(CTRL, Key::Num2);
    driver.fill("Filter targets", "gold_pike");
    assert!(driver.shows("#arms:pikes · Attack") && !driver.shows("LOST · Attack"));
    driver.click("#arms:pikes · Attack");
    driver.click("Better Combat hit 1");
    driver.type_text("attack_2");
    driver.key(Key::Enter);
    let combo = json!([{"type": "melee_combo", "attack_1": "attack_2"}]);
    assert_eq!(driver.saved_rules(RULES)["item"]["POLES"]["betterCombat"], combo);

    driver.click("Custom groups");
    driver.click_at(driver.first_rect("LOST").center(), NONE);
    driver.click("Copy…");
    assert!(driver.shows("The chosen game has no arms:gone"));
    driver.click_at(driver.rect("Items of the group").left_top() + vec2(12.0, -17.0), NONE);
    driver.type_text("rainbow");
    driver.click("Fine rainbow");
    driver.click_at(driver.rect("Group name").center(), NONE);
    driver.click("Apply");
    let copy = json!({"name": "LOST_copy", "items": ["arms:gone", "arms:rainbow"]});
    assert_eq!(driver.saved_rules(RULES)["customGroups"][2], copy);
}
