use super::*;
use crate::clip::{Bone, Channel, Clip, Moment, Side};
use crate::rig::Item;
use crate::tests::{clip_named, time};
use crate::{Time, Version};

fn with_timeline(name: &str, length: f32, timeline: &str) -> Clip {
    clip_named(name, &format!(r#"{{"animation_length": {length}, "timeline": {{{timeline}}}}}"#))
}

fn timing(clip: &Clip) -> Timing {
    Timing::of(clip, None, DEFAULT_SPEED_SETTING)
}

#[track_caller]
fn check_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn real_duration_sums_the_stretches_between_speed_tokens() {
    let plain = with_timeline("swing", 1.1, "");
    check_near(timing(&plain).real_seconds(1.1), 0.2);
    check_near(Timing::of(&plain, None, 2.0).real_seconds(1.1), 0.55);
    let two = timing(&with_timeline("swing", 1.0, r#""0": "anim_speed_1", "0.5": "anim_speed_2""#));
    check_near(two.real_seconds(1.0), 0.75);
    check_near(two.clip_seconds(0.6), 0.7);
    let late = timing(&with_timeline("swing", 1.0, r#""0.55": "anim_speed_1""#));
    check_near(late.real_seconds(1.0), 0.55);
}

#[test]
fn a_speed_token_is_read_as_far_as_it_is_a_number_and_clamped() {
    let table = [("0.2", 0.5), ("9", 5.5), ("1,5", 1.5), ("2x", 2.0), ("1_5", 1.0), (".5", 7.0)];
    for (argument, rate) in table {
        let clip = with_timeline("swing", 1.0, &format!(r#""0": "ANIM_SPEED_{argument}""#));
        check_near(Timing::of(&clip, None, 7.0).rate_at(Time::ZERO), rate);
    }
    let in_effects = clip_named("swing", r#"{"effects": ["anim_speed_1"]}"#);
    check_near(timing(&in_effects).rate_at(Time::ZERO), 5.5);
}

#[test]
fn some_names_and_actions_have_a_rate_of_their_own() {
    let table = [
        ("use_bow_left", 1.0),
        ("hand_in_axe", 1.0),
        ("falling_in_water", 1.0),
        ("falling_in_water_left", 5.5),
        ("interact_right", 5.4),
        ("use_bow_2", 5.5),
        ("swiming", 1.0),
    ];
    for (name, rate) in table {
        check_near(timing(&with_timeline(name, 1.0, "")).rate_at(Time::ZERO), rate);
    }
    let swimming = with_timeline("swiming", 1.0, r#""0": "anim_speed_2""#);
    check_near(timing(&swimming).rate_at(Time::ZERO), 1.2);
    let drawn = Timing::of(&with_timeline("swing", 1.0, ""), Some("useBow"), 5.5);
    check_near(drawn.rate_at(Time::ZERO), 1.0);
}

fn heard(clip: &Clip, steps: &[f64]) -> String {
    let mut transport = Transport::starting_at(Time::ZERO);
    let (timing, range) = (Timing::constant(1.0), Time::ZERO..=clip.length());
    let happenings =
        steps.iter().flat_map(|&step| transport.advance(clip, &timing, &range, true, step));
    happenings
        .map(|happening| if let Happening::Sound(name) = happening { name } else { "|" })
        .collect()
}

#[test]
fn a_slow_frame_neither_skips_nor_doubles_a_sound() {
    let sounds = r#""sound_effects": {"0.9": "c", "0.0": "a", "0.5": "b", "0.50": "d"}"#;
    let clip = clip_named("a", &format!(r#"{{"animation_length": 1, "loop": true, {sounds}}}"#));
    assert_eq!(heard(&clip, &[0.0, 0.25, 0.25, 0.6, 0.1, 0.3, 0.45]), "abdcabdc");
}

#[test]
fn a_sound_at_the_end_plays_and_one_after_it_does_not() {
    let sounds = r#""sound_effects": {"0": "a", "0.0": "a", "1.0": "d", "1.2": "e"}"#;
    let clip = clip_named("a", &format!(r#"{{"animation_length": 1, {sounds}}}"#));
    assert_eq!(heard(&clip, &[0.7, 0.4, 0.2, 0.3]), "ad|a");
}

#[test]
fn a_token_holds_until_the_next_of_its_family() {
    let timeline = r#""0": "dual_handed;anim_speed_1", "0.4": "anim_speed_2;sync_walk_arms""#;
    let spans = token_spans(&with_timeline("a", 1.0, timeline));
    let expected = [(0.0, 1.0), (0.0, 0.4), (0.4, 1.0), (0.0, 1.0)];
    assert_eq!(spans, expected.map(|(start, end)| time(start)..time(end)));
}

fn frame(clip: &Clip, item: &str, seconds: f32) -> Frame {
    let staging =
        Staging { item: Item::resembling(item), version: Version::default(), ..Staging::default() };
    Frame::of(clip, Moment::at(time(seconds)), &staging, &Timing::constant(1.0))
}

#[test]
fn the_other_arm_follows_only_a_dual_clip() {
    let body =
        r#"{"bones": {"left_arm": {"rotation": [9, 0, 0]}}, "timeline": {"0.5": "dual_handed"}}"#;
    let angle = |seconds| {
        frame(&clip_named("a", body), "sword", seconds).pose()
            [Bone::LeftArm.track(Channel::Rotation)]
        .x
    };
    assert_eq!([angle(0.4), angle(0.5)], [0.0, 9.0]);
}

#[test]
fn item_tokens_switch_hide_and_show() {
    let shown = |timeline, seconds| {
        frame(&with_timeline("a", 1.0, timeline), "sword", seconds)
            .hand(Side::Right)
            .item
            .map(Item::name)
    };
    let sequence = r#""0": "right_switch_item_arrow", "0.3": "hide_right_switch_item_*",
        "0.6": "show_right_switch_item""#;
    assert_eq!([0.1, 0.3, 0.6].map(|at| shown(sequence, at)), [Some("arrow"), None, Some("sword")]);
    assert_eq!(shown(r#""0": "hide_right_switch_item_*;right_switch_item_arrow""#, 0.0), None);
    assert_eq!(shown(r#""0": "hide_right_switch_item""#, 0.0), Some("sword"));
}

#[test]
fn a_bow_bends_from_its_start_token() {
    let clip = with_timeline("a", 2.0, r#""0.5": "start_mesh_animation""#);
    let stages = [0.4, 0.6, 1.2, 1.5].map(|at| frame(&clip, "bow", at).hand(Side::Right).stage);
    assert_eq!(stages, [0, 1, 2, 3]);
}
