//! A clip that is exported with its rules plays there as it did here, or the conflict is named.

use std::path::Path;

use haymaker_core::Version;
use haymaker_core::check::check;
use haymaker_core::export::{Export, ExportError, Request, with_clip_from};
use haymaker_core::pack::Pack;
use haymaker_core::problem::Code;
use haymaker_core::stack::{Question, Stack};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::support::*;

fn fault(name: &str) -> Pack {
    Pack::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/faults/carry").join(name))
        .unwrap()
        .0
}

fn plays(pack: &Pack, version: Version, item: &str, action: &str) -> Vec<String> {
    let answer = Stack::new([pack.clone()], version).why(&Question::new(item, action));
    answer.clips.into_iter().map(|copy| copy.name).collect()
}

#[test]
fn what_makes_a_rule_match_goes_along() {
    let version = Version::named("3.1").unwrap();
    let merged =
        with_clip_from(&fault("same-group/src"), "c", &fault("same-group/dst"), version).unwrap();
    assert_eq!(plays(&merged, version, "iron_sword", "attack"), ["c"]);
    assert_ne!(plays(&merged, version, "shears", "attack"), ["c"]);
    let merged = with_clip_from(&fault("pattern"), "c", &Pack::new("new"), version).unwrap();
    assert_eq!(plays(&merged, version, "mod:iron_katana", "attack"), ["c"]);
}

#[test]
fn a_sibling_rule_stays_or_is_named() {
    let (door, version) = (fault("door"), Version::named("3.1").unwrap());
    let open = with_clip_from(&door, "open", &Pack::new("new"), version).unwrap();
    let both = with_clip_from(&door, "shut", &open, version).unwrap();
    assert_eq!(["open", "shut"].map(|clip| both.bindings(clip).len()), [1, 1]);
    let error = with_clip_from(&door, "shut", &open, Version::default()).unwrap_err();
    assert!(error.to_string().contains("would keep only one of the two"), "{error}");
}

#[test]
fn another_clip_of_a_combos_name_and_a_broken_rule_file_are_named() {
    for (source, clip, destination, cause) in [
        (fault("combo/src"), "h1", fault("combo/dst"), "also plays `h2`"),
        (fault("broken-rules"), "c", Pack::new("new"), "compat/r.json:1:"),
    ] {
        let error = with_clip_from(&source, clip, &destination, Version::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_rule_for_an_item_leaves_that_of_its_named_variant() {
    let (root, mut request) = (tempfile::tempdir().unwrap(), Request::default());
    haymaker_core::pack::Disk::create(&fault("named-item/dst"), root.path(), &writer()).unwrap();
    request.clip = Some("plain".into());
    request.rule = Some(("item:diamond_sword".parse().unwrap(), "attack".into()));
    Export::plan(&fault("named-item/plain.json"), &request, root.path())
        .unwrap()
        .write(&writer())
        .unwrap();
    let (pack, _) = Pack::open(root.path()).unwrap();
    assert_eq!(plays(&pack, Version::default(), "diamond_sword", "attack"), ["plain"]);
    assert!(format!("{:?}", pack.bindings("ex")[0].rule.target).contains("Excalibur"));
}

const ITEMS: [&str; 6] = [
    "minecraft:iron_sword",
    "minecraft:diamond_sword",
    "minecraft:shears",
    "mod:katana",
    "mod:iron_axe",
    "none",
];
const ACTIONS: [&str; 3] = ["attack", "mining", "inspect"];

/// A pack with some of the clips `a` to `c`, which all have this length, and rules of every kind.
fn random_pack(length: u8) -> impl Strategy<Value = Vec<(String, String)>> {
    let (clip, item) = (|| select(&["a", "b", "c"][..]), || select(&ITEMS[..5]));
    let entry = (select(&ACTIONS[..]), clip(), prop::option::weighted(0.3, clip()), prop::option::weighted(0.15, item()))
        .prop_map(|(action, first, second, only)| json!({"type": action, "var_1": first, "var_2": second, "items": only.map(|it| [it])}));
    let keys = [
        ("item", "SWORD"),
        ("item", "AXE"),
        ("item", "BLADES"),
        ("itemSpecific", ITEMS[0]),
        ("itemSpecific", ITEMS[3]),
    ];
    let target = (
        select(keys.to_vec()),
        prop::collection::vec(entry, 1..3),
        prop::option::weighted(0.2, select(&["katana", "iron"][..])),
    );
    let members = subsequence(vec![ITEMS[0], ITEMS[2], ITEMS[3], "#minecraft:swords"], 1..3);
    let kind = prop::option::weighted(0.3, (item(), select(&["SWORD", "AXE"][..])));
    let file = (prop::collection::vec(target, 0..3), members, kind).prop_map(
        |(targets, members, kind)| {
            let mut file = json!({"customGroups": [{"name": "BLADES", "items": members}]});
            for ((section, key), entries, pattern) in targets {
                file[section][key] =
                    json!({"customAnimation": entries, "pattern_matching": pattern});
            }
            kind.into_iter()
                .for_each(|(item, kind)| file["itemSpecific"][item]["kind"] = kind.into());
            file.to_string()
        },
    );
    let names = subsequence(vec!["a", "b", "c"], if length == 1 { 3..=3 } else { 0..=1 });
    (prop::collection::vec(file, 2), names).prop_map(move |(files, names)| {
        let sound = |name| format!("{name}{length}");
        let clips: Value = names
            .iter()
            .map(|name| {
                (*name, json!({"animation_length": length, "sound_effects": {"0": sound(name)}}))
            })
            .collect();
        let events: Value = names
            .iter()
            .map(|name| {
                (format!("animationssounds/{}", sound(name)), json!({"sounds": ["punchy:shared"]}))
            })
            .collect();
        let (clips, events) = (json!({"animations": clips}).to_string(), events.to_string());
        let (other, sounds) = (
            RULES.replace("a.json", "b.json"),
            [("assets/punchy/sounds.json", &*events), ("assets/punchy/sounds/shared.ogg", "sound")],
        );
        let cued = names
            .iter()
            .map(|name| format!("assets/punchy/sounds/animationssounds/{}.ogg", sound(name)));
        let cued = Vec::from_iter(cued);
        let all = [(CLIPS, &*clips), (RULES, &files[0]), (&other, &files[1])].into_iter();
        let all = all.chain(cued.iter().map(|path| (path.as_str(), "sound")));
        let all = all.chain(sounds.into_iter().filter(|_| !names.is_empty()));
        all.map(|(path, text)| (path.to_owned(), text.to_owned())).collect()
    })
}

#[test]
fn its_items_get_the_sources_answers_and_all_others_keep_theirs() {
    let cases = (random_pack(1), random_pack(2), select(Vec::from_iter(Version::all())));
    let carried = std::cell::Cell::new(0);
    let outcome = proptest::test_runner::TestRunner::new(seeded(400)).run(
        &cases,
        |(source, before, version)| {
            let [source, before] = [source, before].map(|files| {
                pack_of(&Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text))))
            });
            let after = match with_clip_from(&source, "a", &before, version) {
                Err(ExportError::Conflict(_)) => return Ok(()),
                other => other.unwrap(),
            };
            let stacks = [source, before, after].map(|pack| Stack::new([pack], version));
            for item in ITEMS {
                let ask = |stack: &Stack, action| stack.answer(&Question::new(item, action));
                let is_its = |action| {
                    ask(&stacks[0], action)
                        .entries
                        .iter()
                        .any(|it| it.rule.clips.iter().any(|(_, name)| name == "a"))
                };
                // A rule of the destination may have named a clip that only now exists.
                let named = |stack, action| {
                    Vec::from_iter(ask(stack, action).entries.into_iter().map(|it| it.rule.clips))
                };
                for action in ACTIONS {
                    if is_its(action) {
                        carried.set(carried.get() + 1);
                        let played = |stack: &Stack| {
                            Vec::from_iter(
                                ask(stack, action)
                                    .clips
                                    .iter()
                                    .map(|it| (it.name.clone(), stack.clip(it).cloned())),
                            )
                        };
                        prop_assert!(played(&stacks[0]) == played(&stacks[2]), "{item} {action}");
                    } else if !ACTIONS.into_iter().any(is_its) {
                        prop_assert_eq!(
                            named(&stacks[1], action),
                            named(&stacks[2], action),
                            "{} {}",
                            item,
                            action
                        );
                    }
                }
            }
            let events = stacks[2].packs()[0]
                .content(&haymaker_core::pack::PackPath::new("assets/punchy/sounds.json").unwrap());
            prop_assert!(
                String::from_utf8_lossy(&events.unwrap().read().unwrap())
                    .contains("animationssounds/a1")
            );
            prop_assert!(
                check(&stacks[2], 0).iter().all(|it| it.problem.code != Code::MissingSound)
            );
            Ok(())
        },
    );
    assert!(outcome.is_ok(), "{:.3000}", outcome.unwrap_err().to_string());
    assert!(carried.get() > 100, "too few cases came through to show anything: {}", carried.get());
}
