//! Several packs together: whose clip and whose rule plays, and editing rules.

use std::collections::BTreeSet;

use haymaker_core::Version;
use haymaker_core::edit::Document;
use haymaker_core::export::with_clip_from;
use haymaker_core::pack::{CustomGroup, Pack, PackPath, Target};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Answer, Question, Stack};
use serde_json::{Value, json};

use crate::support::*;

fn pack(clips: &[&str], rules: &Value) -> Pack {
    let clips: serde_json::Map<_, _> =
        clips.iter().map(|name| (name.to_string(), json!({"animation_length": 1}))).collect();
    pack_of(&[(CLIPS, &json!({"animations": clips}).to_string()), (RULES, &rules.to_string())])
}

fn attack(clip: &str) -> Value {
    json!({"customAnimation": [{"type": "attack", "var_1": clip}]})
}

fn ask(packs: &[&Pack], question: &Question) -> Answer {
    Stack::new(packs.iter().copied().cloned(), Version::default()).why(question)
}

fn plays(packs: &[&Pack], item: &str, action: &str) -> Vec<(String, usize)> {
    let clips = ask(packs, &Question::new(item, action)).clips;
    clips.into_iter().map(|copy| (copy.name, copy.level)).collect()
}

fn json_of(pack: &Pack, path: &str) -> Value {
    let blob = pack.content(&PackPath::new(path).unwrap()).unwrap();
    serde_json::from_slice(&blob.read().unwrap()).unwrap()
}

#[test]
fn the_highest_pack_wins_each_rule_and_each_clip_by_itself() {
    let upper = pack(&["slash"], &json!({"item": {"AXE": attack("chop")}}));
    let lower = pack(
        &["slash", "chop"],
        &json!({"item": {"SWORD": attack("slash"), "AXE": attack("slash")}}),
    );
    assert_eq!(plays(&[&upper, &lower], "iron_sword", "attack"), [("slash".into(), 0)]);
    assert_eq!(plays(&[&upper, &lower], "iron_axe", "attack"), [("chop".into(), 1)]);
    assert_eq!(plays(&[&lower, &upper], "iron_axe", "attack"), [("slash".into(), 0)]);
}

#[test]
fn an_items_list_hides_its_groups_and_the_answer_says_so() {
    let inspect = json!({"customAnimation": [{"type": "inspect", "name": "twirl"}]});
    let rules = json!({"item": {"SWORD": attack("slash")}, "itemSpecific": {"minecraft:iron_sword": inspect}});
    let pack = pack(&["slash", "twirl"], &rules);
    assert_eq!(plays(&[&pack], "diamond_sword", "attack"), [("slash".into(), 0)]);

    let mut question = Question::new("iron_sword", "attack");
    question.expected = Some("slash".into());
    let answer = ask(&[&pack], &question);
    assert!(answer.clips.iter().all(|copy| copy.id.is_none()));
    assert!(answer.steps[1].contains("hides the list of the group SWORD"), "{:#?}", answer.steps);
    assert!(answer.steps.last().unwrap().starts_with("So slash does not play"));
}

#[test]
fn a_name_finds_the_acting_hands_copy_and_else_the_others() {
    let rules = json!({"item": {"SWORD": attack("slash"), "AXE": attack("chop")}});
    let pack = pack(&["slash_left", "slash_right", "chop_right"], &rules);
    for (item, clip) in [("iron_sword", "slash_left"), ("iron_axe", "chop_right")] {
        let mut question = Question::new(item, "attack");
        question.hand = Side::Left;
        assert_eq!(ask(&[&pack], &question).clips[0].name, clip);
    }
}

#[test]
fn a_custom_group_takes_its_items_from_their_usual_group() {
    let rules = json!({"customGroups": [{"name": "KATANAS", "items": ["mod:old_sword"]}], "item": {"KATANAS": attack("cut")}});
    let pack = pack(&["cut"], &rules);
    assert_eq!(plays(&[&pack], "mod:old_sword", "attack"), [("cut".into(), 0)]);
    assert!(plays(&[&pack], "mod:new_sword", "attack").iter().all(|(_, level)| *level == 1));
}

#[test]
fn editing_a_rule_or_a_group_keeps_every_field_that_is_not_known() {
    let rules = |group: &str, entry: Value| {
        json!({"author": "me", "customGroups": [{"name": group, "items": ["mod:a"], "icon": 1}],
            "item": {group: {"mood": "grim", "customAnimation": [entry]}}})
    };
    let mut document = Document::new(
        pack(&[], &rules("G", json!({"type": "attack", "glow": [1], "var_1": "a"}))),
        Version::default(),
    );
    let (file, rule) = document.pack().rule_for(&Target::group("G").unwrap(), "attack").unwrap();
    let (file, rule) = (file.clone(), rule.clone());
    let path = ["weather_detection", "raining"].map(String::from);
    document
        .edit("Edit", |edit| edit.set_rule_value((&file, &rule), &path, Some(&json!(true))))
        .unwrap();
    let group = CustomGroup { name: "H".into(), items: vec!["mod:a".into()] };
    document.edit("Edit", |edit| edit.set_group(Some("G"), &group)).unwrap();

    let entry = json!({"type": "attack", "glow": [1], "var_1": "a", "weather_detection": {"raining": true}});
    assert_eq!(json_of(document.pack(), RULES), rules("H", entry));
}

#[test]
fn a_copied_clip_brings_its_other_hand_its_sound_and_its_rule() {
    let cued = json!({"animation_length": 1, "sound_effects": {"0.5": "hit"}});
    let clips = json!({"animations": {"cut_left": cued, "cut_right": cued, "other": cued}});
    let rules = json!({"customGroups": [{"name": "G", "items": ["mod:a"]}], "item": {"G": attack("cut"), "AXE": attack("other")}});
    let source = pack_of(&[
        (CLIPS, &clips.to_string()),
        (RULES, &rules.to_string()),
        ("assets/punchy/sounds/animationssounds/hit.ogg", "OggS"),
    ]);

    let merged = with_clip_from(&source, "cut", &Pack::new("mine"), Version::default()).unwrap();

    assert_eq!(
        merged.loaded().map(|(_, it)| it.name()).collect::<BTreeSet<_>>(),
        ["cut_left", "cut_right"].into()
    );
    assert_eq!(plays(&[&merged], "mod:a", "attack"), [("cut_right".into(), 0)]);
    assert!(merged.rule_for(&Target::group("AXE").unwrap(), "attack").is_none());
    assert!(merged.sound("hit").is_some());
    assert!(json_of(&merged, "assets/punchy/sounds.json")["animationssounds/hit"].is_object());
}
