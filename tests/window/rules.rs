//! The Rules workspace: the table, entries, groups, the stack, and why a clip plays.

use egui::Key;
use serde_json::{Value, json};

use super::driver::*;

fn on_rules(rules: &Value) -> Driver {
    let clips = json!({"animations": {"slash": swing(), "twirl": swing()}}).to_string();
    let mut driver =
        Setup::default().start_with_files(&[(CLIPS, &clips), (RULES, &rules.to_string())]);
    driver.key_with(CTRL, Key::Num2);
    driver
}

fn saved(driver: &mut Driver) -> Value {
    driver.key_with(CTRL, Key::S);
    driver.json(RULES)
}

fn sword(entries: &Value) -> Value {
    json!({"item": {"SWORD": {"customAnimation": entries}}})
}

#[test]
fn a_combo_its_critical_hit_and_its_conditions_are_edited_and_the_rest_is_kept() {
    let before = sword(&json!([{"type": "attack", "glow": 3, "var_1": "slash", "var_2": "slash"}]));
    let mut driver = on_rules(&before);
    driver.click("SWORD · Attack");
    assert!(driver.shows("Kept as it is: glow") && driver.shows("Plays slash"));
    driver.choose("Critical hit", "twirl");
    driver.click("Clear Hit 2");
    driver.choose("Add a condition", "Raining");
    driver.choose("Add a condition", "Only items");
    driver.enter("Only items", "minecraft:iron_sword, #c:katanas");

    let entry = json!({"type": "attack", "glow": 3, "var_1": "slash", "critical_hit": "twirl",
        "weather_detection": {"raining": true}, "items": ["minecraft:iron_sword", "#c:katanas"]});
    assert_eq!(saved(&mut driver), sword(&json!([entry])));
    (0..4).for_each(|_| driver.key_with(CTRL, Key::Z));
    assert_eq!(saved(&mut driver), before);
}

#[test]
fn a_built_in_rule_is_taken_over_with_its_phases_and_a_key_gets_a_clip() {
    let mut driver =
        on_rules(&sword(&json!([{"type": "triggerable", "key": "G", "name": "twirl"}])));
    driver.click("SWORD · Mine");
    driver.click("Start from what plays now");
    driver.click("Start");
    driver.type_text("sla");
    driver.key(Key::Enter);
    driver.click("This pack's");
    driver.click("SWORD · Custom key");
    driver.enter("Key", "H");

    let entries = saved(&mut driver)["item"]["SWORD"]["customAnimation"].take();
    assert_eq!(
        [&entries[0]["key"], &entries[1]["type"], &entries[1]["start"]],
        ["H", "mining_v2", "slash"]
    );
    assert!(entries[1]["looping"].is_string() && entries[1]["end"].is_string());
}

#[test]
fn a_rule_for_one_item_offers_its_groups_other_entries() {
    for copies in [true, false] {
        let mut driver = on_rules(&sword(&json!([{"type": "attack", "var_1": "slash"}])));
        driver.run("New rule");
        driver.choose("Target", "Item");
        driver.choose("Action", "Inspect");
        driver.choose("Clip", "twirl");
        if !copies {
            driver.click("Copy the group's other entries");
        }
        driver.click("Create");
        driver.choose("Action asked about", "Attack");
        assert_eq!(driver.shows("Plays slash"), copies);
        if !copies {
            assert!(driver.shows("That hides the list of the group SWORD"));
            driver.click("Copy the group's entries");
        }

        let entries =
            saved(&mut driver)["itemSpecific"]["minecraft:diamond_sword"]["customAnimation"].take();
        assert_eq!(entries[0], json!({"type": "inspect", "name": "twirl"}));
        assert!(entries.as_array().unwrap().contains(&json!({"type": "attack", "var_1": "slash"})));
    }
}

#[test]
fn a_custom_group_is_made_given_rules_and_renamed() {
    let entries = json!([{"type": "attack", "var_1": "slash"}]);
    let mut driver = on_rules(&sword(&entries));
    driver.run("New custom group");
    driver.type_text("KATANAS");
    driver.fill("Items of the group", "mod:katana");
    driver.key(Key::Enter);
    driver.type_text("#c:katanas");
    driver.click("Apply");
    driver.click("SWORD · Attack");
    driver.click("Change target…");
    driver.click("Group");
    driver.click("KATANAS");
    driver.click("Change");
    driver.click_at(driver.first_rect("KATANAS").center(), NONE);
    driver.click("Change…");
    driver.fill("Group name", "BLADES");
    driver.click("Apply");

    let groups = json!([{"name": "BLADES", "items": ["mod:katana", "#c:katanas"]}]);
    assert_eq!(
        saved(&mut driver),
        json!({"item": {"BLADES": {"customAnimation": entries}}, "customGroups": groups})
    );
}

#[test]
fn a_stack_shows_the_winner_is_remembered_and_copies_clips_both_ways() {
    let mut driver = on_rules(&sword(&json!([{"type": "attack", "var_1": "slash"}])));
    let other = driver.home.path().join("other");
    let chop = json!({"item": {"AXE": {"customAnimation": [{"type": "attack", "var_1": "chop"}]}}});
    let clips = json!({"animations": {"twirl": swing(), "chop": swing()}}).to_string();
    write_tree(&other, &[(CLIPS, &clips), (RULES, &chop.to_string())]);
    driver.click("Add a pack…");
    driver.enter("Path", other.to_str().unwrap());
    driver.click("twirl");
    assert!(driver.shows("Plays: this pack") && driver.shows("Hidden: other"));
    driver.click("Move the pack down");
    assert!(driver.shows("Plays: other"));

    let mut driver =
        Setup { home: Some(driver.home.clone()), path: Some(driver.root()), ..Setup::default() }
            .start();
    let clashes = driver
        .session()
        .current_check()
        .unwrap()
        .serious()
        .filter(|it| it.problem.code.name() == "clip_clash");
    assert_eq!(clashes.count(), 1);
    driver.key_with(CTRL, Key::Num2);
    driver.click("slash");
    driver.click("Copy to another pack…");
    driver.click("Copy");
    let theirs = driver.session().other_packs().packs[0].1.clone();
    assert!(theirs.find("slash").is_some() && theirs.bindings("slash").len() == 1);

    for name in ["other", "chop", "Copy into this pack…", "Apply"] {
        driver.click(name);
    }
    driver.key_with(CTRL, Key::S);
    assert!(driver.json(CLIPS)["animations"]["chop"].is_object());
    assert_eq!(driver.json(RULES)["item"]["AXE"], chop["item"]["AXE"]);
}

#[test]
fn renaming_a_sound_follows_its_file_its_event_and_its_cues() {
    let (folder, events) = ("assets/punchy/sounds/animationssounds", "assets/punchy/sounds.json");
    let event = |name: &str| json!({format!("animationssounds/{name}"): {"sounds": [format!("punchy:animationssounds/{name}")], "subtitle": "s"}});
    let clips = |name: &str| json!({"animations": {"a": {"animation_length": 1, "sound_effects": {"0.5": {"effect": name}}}}});
    let mut driver = Setup::default().start_with_files(&[
        (CLIPS, &clips("hit").to_string()),
        (events, &event("hit").to_string()),
        (&format!("{folder}/hit.ogg"), "OggS"),
    ]);
    driver.double_click_at(driver.first_rect("hit").center());
    driver.type_text("thud");
    driver.key(Key::Enter);
    driver.key_with(CTRL, Key::S);

    assert_eq!((driver.json(CLIPS), driver.json(events)), (clips("thud"), event("thud")));
    let files =
        std::fs::read_dir(driver.root().join(folder)).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(files.collect::<Vec<_>>(), ["thud.ogg"]);
}

#[test]
fn a_list_opens_in_front_of_its_dialog_every_time() {
    let mut driver = on_rules(&json!({}));
    for action in ["Inspect", "Idle", "Equip"] {
        driver.run("New rule");
        driver.choose("Action", action);
        driver.click("Create");
    }
    assert_eq!(saved(&mut driver)["item"]["SWORD"]["customAnimation"].as_array().unwrap().len(), 3);
}

#[test]
fn the_action_list_leads_with_the_groups_own_and_lists_narrow_as_one_types() {
    let mut driver = Driver::on(&swing());
    driver.click("Group");
    driver.type_text("crossb");
    assert!(!driver.shows("PICKAXE"));
    driver.key(Key::Enter);
    driver.click("Action");
    assert!(driver.rect("Load crossbow").top() < driver.rect("Attack, hit 1").top());
    driver.type_text("shoot cross");
    driver.key(Key::Enter);
    driver.saved();
    let (_, rules) = driver.session().pack().rule_files().next().unwrap();
    let rule = rules.rules().next().unwrap();
    assert_eq!((rule.target.name(), &*rule.action), ("CROSSBOW", "use_crossbow_shot"));
}
