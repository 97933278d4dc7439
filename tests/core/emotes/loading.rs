//! What the mod refuses, and what the check says about the rest.

use haymaker_core::Version;
use haymaker_core::check::{Finding, check};
use haymaker_core::clip::ClipFile;
use haymaker_core::pack::Pack;
use haymaker_core::problem::Severity;
use haymaker_core::stack::Stack;

use super::*;
use crate::corpus;
use crate::support::write_tree;

fn findings_at(path: &std::path::Path) -> Vec<Finding> {
    check(&Stack::new([Pack::open(path).unwrap().0], Version::default()), 0)
}

fn findings(files: &[Value]) -> Vec<Finding> {
    let folder = tempfile::tempdir().unwrap();
    for (index, file) in files.iter().enumerate() {
        write_tree(folder.path(), &[(&format!("{index}.json"), &file.to_string())]);
    }
    findings_at(folder.path())
}

fn refusal(file: &Value) -> Option<String> {
    let file = ClipFile::read(file.to_string().as_bytes());
    file.entries()[0].error().map(|problem| problem.message.clone())
}

/// Each row is some changes to a sound file, and a part of the message that refuses the result.
#[track_caller]
fn check_refusals(sound: &Value, rows: &[(Value, &str)]) {
    assert_eq!(refusal(sound), None);
    let results = rows
        .iter()
        .map(|(changes, words)| (changes, words, refusal(&with(sound.clone(), changes))));
    let wrong: Vec<_> = results
        .filter(|(_, words, said)| !said.as_ref().is_some_and(|said| said.contains(**words)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

pub(crate) fn code_cases() -> Vec<(&'static str, Vec<Value>)> {
    let changed = |changes| vec![with(nodding(), &changes)];
    let playing = |id: &str| sequence(json!([{"emote": id}]));
    vec![
        ("bad_emote", changed(json!({"id": "A"}))),
        ("bad_emote_molang", changed(json!({"molang.tick": "(1"}))),
        ("unsupported_schema", changed(json!({"schema_version": 5}))),
        ("molang_pitfall", changed(json!({"molang.tick": "v.a += 1"}))),
        (
            "molang_failure",
            changed(
                json!({"molang.tick": "v.a = math.sqrt(3 - q.anim_time_ticks)", "timeline.tracks.head.position.0.value.0": "v.a"}),
            ),
        ),
        ("emote_extension", changed(json!({"molang.tick": "v.a = q.health"}))),
        ("missing_animation", vec![playing("e:gone")]),
        ("bad_sequence_step", vec![playing("e:s")]),
        (
            "bad_sequence_step",
            vec![playing("e:a"), with(nodding(), &json!({"settings.playback.mode": "hold"}))],
        ),
        (
            "bad_sequence_step",
            vec![
                playing("e:a"),
                with(nodding(), &json!({"settings.playback.mode": "server_sync"})),
            ],
        ),
        (
            "bad_sequence_step",
            vec![
                sequence(json!([{"emote": ["e:a", "e:b"]}])),
                nodding(),
                with(nodding(), &json!({"id": "e:b", "nodes.head.skin.order": 1})),
            ],
        ),
    ]
}

#[test]
fn each_code_is_found_alone() {
    assert!(findings(&[nodding(), sequence(json!([{"emote": "e:a"}]))]).is_empty());
    for (code, files) in code_cases() {
        let found: Vec<_> = findings(&files).iter().map(|it| it.problem.code.name()).collect();
        assert_eq!(found, [code]);
    }
    assert!(!findings(&[with(nodding(), &json!({"molang.tick": "v.a += 1"}))])[0].fixes.is_empty());
}

#[test]
fn the_real_files_have_no_errors_and_save_as_they_are() {
    let Some(folder) = corpus::path("emote") else { return };
    let pack = Pack::open(&folder).unwrap().0;
    assert_eq!(pack.clip_files().count(), 5);
    for (path, file) in pack.clip_files() {
        assert_eq!(*file.to_bytes(), *std::fs::read(folder.join(path.as_str())).unwrap());
        assert!(
            findings_at(&folder.join(path.as_str()))
                .iter()
                .all(|it| it.problem.code.severity() != Severity::Error)
        );
    }
}

#[test]
fn molang_is_checked_at_load_with_its_place() {
    let value = |text: &str| json!({"timeline.tracks.head.position.0.value.1": text});
    check_refusals(
        &nodding(),
        &[
            (value(&format!("1{}", " ".repeat(16_384))), "16,384"),
            (value("1 + (2"), "$.timeline.tracks.head.position[0].value[1] at letter"),
            (value("1 + q.mood"), "at letter 5"),
            (value("v.a = 1"), "only read"),
            (value(" "), "value[1]"),
            (json!({"molang.initialize": "q.anim_time = 1"}), "$.molang.initialize at letter 1"),
            (
                json!({"molang.tick": "1", "settings.playback.mode": "server_sync"}),
                "not allowed with server_sync",
            ),
        ],
    );
    assert_eq!(refusal(&with(nodding(), &value("t.a = 1; t.a"))), None);
}

#[test]
fn times_are_text_that_rounds_to_ticks() {
    let cooldown = |time: Value| with(nodding(), &json!({"settings.cooldown": time}));
    for (time, ticks) in
        [("10t", 10), ("10", 10), ("0.5s", 10), ("0.03s", 1), ("0.02s", 0), ("0.5d", 12_000)]
    {
        assert_eq!(clip_of(&cooldown(time.into())).emote().unwrap().cooldown, ticks, "{time}");
    }
    for time in [json!(10), json!("1 s"), json!("1S"), json!("5ms"), json!("-1t")] {
        assert!(
            refusal(&cooldown(time)).unwrap().starts_with("$.settings.cooldown has to be a time")
        );
    }
}

#[test]
#[rustfmt::skip]
fn the_root_and_the_settings_have_their_rules() {
    check_refusals(&nodding(), &[
        (json!({"schema_version": 5}), "is 5, and Haymaker opens only schema 4"),
        (json!({"type": "dance"}), "$.type"),
        (json!({"id": "a"}), "namespace:path"),
        (json!({"id": "a/b:c"}), "namespace:path"),
        (json!({"metadata.name": " "}), "blank"),
        (json!({"metadata.description": null}), "lacks `description`"),
        (json!({"metadata.more": "x".repeat(8 << 20)}), "8 MiB"),
        (json!({"settings.standalone": 1}), "true or false"),
        (json!({"settings.rotation_deadzone": 181}), "from 0 to 180"),
        (json!({"settings.player.hidden": null}), "lacks `hidden`"),
        (json!({"settings.player.stop_conditions.movement_distance": -1}), "at least 0"),
        (json!({"settings.player.stop_conditions.ride": null}), "lacks `ride`"),
        (json!({"settings.playback.mode": "bounce"}), "one of once"),
        (json!({"settings.playback": {"mode": "hold", "loop_delay": "1t"}}), "unless the Animation loops"),
        (json!({"nodes": {}}), "$.nodes cannot be empty"),
        (json!({"timeline.duration": "0t"}), "at least one tick"),
        (json!({"timeline.duration": "12001t"}), "12,000"),
    ]);
}

#[test]
#[rustfmt::skip]
fn nodes_have_their_rules() {
    let hand = json!({"type": "participant_hand", "arm": "left"});
    check_refusals(&nodding(), &[
        (json!({"nodes. ": nodding()["nodes"]["root"]}), "not blank"),
        (json!({"nodes.root.transform.scale": [1, "1", 1]}), "finite number"),
        (json!({"nodes.root.transform.scale": [1, 1]}), "three values"),
        (json!({"nodes.root.space": null}), "lacks `space`"),
        (json!({"nodes.head.space": "scene"}), "beside `parent`"),
        (json!({"nodes.head.parent": "neck"}), "names no node"),
        (json!({"nodes.root.parent": "head", "nodes.root.space": null}), "cycle"),
        (json!({"nodes.root.visible": true}), "on an anchor"),
        (json!({"nodes.root.entity_nbt": "{}"}), "on an anchor"),
        (json!({"nodes.root.type": "block_display"}), "lacks `block_state_snbt`"),
        (json!({"nodes.root.type": "text_display"}), "lacks `text`"),
        (json!({"nodes.head.item_display": "hat"}), "one of none"),
        (json!({"nodes.head.item_stack_snbt": null}), "lacks `item_stack_snbt`"),
        (json!({"nodes.head.item_stack_snbt": "{id:[1,}"}), "SNBT"),
        (json!({"nodes.head.item_source": hand, "nodes.head.skin": null}), "item_stack_snbt is not allowed"),
        (json!({"nodes.head.item_source": hand, "nodes.head.item_stack_snbt": null}), "skin is not allowed"),
        (json!({"nodes.head.item_source": hand, "nodes.head.item_stack_snbt": null, "nodes.head.skin": null, "nodes.root.space": "scene"}), "scene space"),
        (json!({"nodes.head.skin.part": "tail"}), "one of head"),
        (json!({"nodes.head.skin.order": 0.5}), "whole"),
        (json!({"nodes.head.skin.participant": "partner"}), "whose space"),
        (json!({"nodes.head.entity_nbt": "{'Pos':[1d]}"}), "may not set `Pos`"),
        (json!({"nodes.head.entity_nbt": "{item:{}}"}), "may not set `item`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn tracks_have_their_rules() {
    let key = |index: usize, changes: Value| changes.as_object().unwrap().iter().map(|(name, value)| (format!("timeline.tracks.head.position.{index}.{name}"), value.clone())).collect::<Value>();
    let nbt = |first: Value, second: &str| json!({"timeline.tracks.head.nbt": [{"time": "0", "value": first}, {"time": "1", "value": second}]});
    check_refusals(&nodding(), &[
        (json!({"timeline.tracks.neck": {}}), "names no node"),
        (json!({"timeline.tracks.root": {}}), "has no track"),
        (json!({"timeline.tracks.root.visible": [{"time": "0", "value": true}]}), "on an anchor"),
        (json!({"timeline.tracks.head.scale": []}), "cannot be empty"),
        (key(0, json!({"time": "1t"})), "first key"),
        (key(1, json!({"time": "0.02s"})), "position[1].time has to be later"),
        (key(1, json!({"time": "11t"})), "beyond the duration"),
        (key(0, json!({"value": null, "pre": [0, 0, 0]})), "both `pre` and `post`"),
        (key(0, json!({"post": [0, 0, 0]})), "beside `value`"),
        (key(0, json!({"interpolation": "catmullrom"})), "one of linear, step"),
        (key(0, json!({"interpolation": "step", "easing": "linear"})), "with `step`"),
        (key(0, json!({"easing": "easeInSine"})), "31 easings"),
        (key(1, json!({"interpolation": "linear"})), "on the last key"),
        (key(1, json!({"easing": "linear"})), "on the last key"),
        (json!({"timeline.tracks.head.visible": [{"time": "0", "value": 1}]}), "true or false"),
        (json!({"timeline.tracks.head.visible": [{"time": "0", "value": true, "easing": "linear"}]}), "on a visibility key"),
        (json!({"timeline.tracks.head.nbt": [{"time": "0", "value": "{}", "easing": "linear"}]}), "on an NBT key"),
        (nbt("{a:1}".into(), "{b:1}"), "fields of the first key"),
        (nbt("{UUID:1}".into(), "{}"), "may not set `UUID`"),
        (nbt(json!({"select": "0", "options": ["{a:1}"]}), "{}"), "two or more"),
        (nbt(json!({"select": "0", "options": ["{a:1}", "{}"]}), "{}"), "fields of the first key"),
        (nbt(json!({"select": "v.a = 0", "options": ["{}", "{}"]}), "{}"), "only read"),
    ]);
}

#[test]
#[rustfmt::skip]
fn events_have_their_rules() {
    let event = json!({"time": "5t", "source": {"type": "player"}, "origin": {"type": "root"}, "commands": ["say hi"]});
    let second = |name: &str, value: Value| Value::from_iter([(format!("timeline.events.timeline.1.{name}"), value)]);
    check_refusals(&with(nodding(), &json!({"timeline.events.timeline": [event, event]})), &[
        (second("time", "4t".into()), "earlier than the event before"),
        (second("time", "10t".into()), "less than the duration"),
        (second("source", json!({"type": "node", "node": "root"})), "cannot be an anchor"),
        (second("source", json!({"type": "root"})), "one of player"),
        (second("origin", json!({"type": "node", "node": "neck"})), "names no node"),
        (second("origin.offset", json!([1])), "three values"),
        (second("commands", json!([" "])), "blank"),
        (second("commands", json!(["/say"])), "cannot start with"),
    ]);
}

#[test]
#[rustfmt::skip]
fn steps_have_their_rules() {
    let (play, wait) = (json!({"emote": "e:a"}), json!({"wait": "1t"}));
    let awaits = json!({"await_partner": {"emote": "e:a", "timeout": "9t"}, "matched": [play], "timeout": [play]});
    check_refusals(&sequence(json!([play, wait, play])), &[
        (json!({"steps": []}), "cannot be empty"),
        (json!({"steps.0.wait": "1t"}), "exactly one"),
        (json!({"steps.0.repeat": 0}), "at least 1"),
        (json!({"steps.0.emote": ["e:a", 50, "e:b", 40]}), "total 100"),
        (json!({"steps.0.emote": ["e:a", "e:a"]}), "twice"),
        (json!({"steps.1.repeat": 2}), "on a wait"),
        (json!({"steps.1.wait": "0t"}), "at least one tick"),
        (json!({"steps": [wait, play]}), "cannot be first"),
        (json!({"steps": [play, wait]}), "cannot be first"),
        (json!({"steps": [play, wait, wait, play]}), "after another wait"),
        (json!({"steps": [{"emote": "emote:break"}]}), "at least one Animation"),
        (json!({"steps": [awaits, play]}), "only step"),
        (json!({"steps": [awaits]}), "lacks `participants`"),
    ]);
}
