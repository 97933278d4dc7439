//! What the game does with a clip while it plays. A number in a name is that of a case in the
//! description of the mod's playback that these were worked out from.

use glam::Vec3;
use haymaker_core::clip::{Clip, Lane};
use haymaker_core::look::Library;
use haymaker_core::playback::*;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side};
use haymaker_core::stack::{Question, Stack};
use haymaker_core::{Time, Version};

use crate::support::*;

const SWORD: Option<&str> = Some("minecraft:iron_sword");
const ARROW: Option<&str> = Some("minecraft:arrow");
const TORCH: Option<&str> = Some("minecraft:torch");
const BOTH_ARMS: &str = r#""bones": {"right_arm": {"rotation": [9, 0, 0]}, "left_arm": {"rotation": [9, 0, 0]}, "body": {"rotation": [9, 0, 0]}}"#;

/// A clip, and a player who attacks with a sword unless told otherwise.
struct Case {
    clip: Clip,
    cast: Cast,
    stack: Stack,
}

fn with_timeline(name: &str, length: f32, timeline: &str) -> Clip {
    clip_named(
        name,
        &format!(r#"{{"animation_length": {length}, "timeline": {{{timeline}}}, {BOTH_ARMS}}}"#),
    )
}

fn swing(timeline: &str) -> Case {
    Case::of(with_timeline("swing", 1.0, timeline))
}

impl Case {
    fn of(clip: Clip) -> Self {
        let stack = Stack::new([], Version::default());
        Self { clip, cast: Cast::holding(Some(stack.item("iron_sword"))), stack }
    }

    fn with(mut self, change: impl FnOnce(&mut Cast)) -> Self {
        change(&mut self.cast);
        self
    }

    fn by(mut self, action: &str, item: Option<&str>) -> Self {
        (self.cast.action, self.cast.item) = (action.into(), item.map(|id| self.stack.item(id)));
        self
    }

    fn with_torch(mut self) -> Self {
        self.cast.other_item = Some(self.stack.item("torch"));
        self
    }

    fn under(self, version: &str, rules: &str) -> Self {
        Self {
            stack: Stack::new([pack_of(&[(RULES, rules)])], Version::named(version).unwrap()),
            ..self
        }
    }

    fn staging(&self) -> Staging {
        self.stack.stage(self.cast.clone(), Some(&self.clip), Rig::of(self.stack.version()))
    }

    fn timing(&self) -> Timing {
        Take::new(&self.clip, &self.staging()).timing().clone()
    }

    fn rate(&self) -> f32 {
        self.timing().rate_at(Time::ZERO) as f32
    }

    fn lasts(&self) -> f64 {
        self.timing().real_seconds(self.clip.length().as_f64())
    }

    fn frame(&self, elapsed: f32) -> Frame {
        Take::new(&self.clip, &self.staging()).frame(self.clip.moment_after(time(elapsed)))
    }

    fn left(&self, elapsed: f32) -> Hand {
        self.frame(elapsed).hand(Side::Left).clone()
    }

    #[track_caller]
    fn check_item(&self, side: Side, elapsed: f32, expected: Option<&str>) {
        assert_eq!(self.frame(elapsed).hand(side).item.as_ref().map(Held::id), expected);
    }

    fn weight(&self, elapsed: f32) -> f32 {
        self.frame(elapsed).hand(Side::Right).tuning_weight
    }

    /// Which of its stand-in's models the right hand shows: 0 for the idle one.
    fn stage(&self, elapsed: f32) -> usize {
        let (library, item) = (Library::default(), self.cast.item.as_ref().unwrap());
        let mesh = |usage| {
            std::sync::Arc::as_ptr(&library.in_hand(item, Side::Right, usage).parts[0].mesh)
        };
        let free = Self::of(with_timeline("free", 9.0, "")).by(&self.cast.action, Some(item.id()));
        let stages = [0.0, 0.8, 2.0].map(|at| free.frame(at).hand(Side::Right).usage);
        let shown = mesh(self.frame(elapsed).hand(Side::Right).usage);
        [Usage::Idle].into_iter().chain(stages).position(|usage| mesh(usage) == shown).unwrap()
    }
}

#[track_caller]
fn check_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

fn turned(frame: &Frame, bone: Bone) -> f32 {
    frame.pose()[bone.track(Channel::Rotation)].x
}

#[test]
fn real_duration_sums_the_stretches_between_speed_tokens() {
    let plain = || Case::of(with_timeline("swing", 1.1, ""));
    check_near(plain().lasts(), 0.2);
    check_near(plain().with(|it| it.speed_setting = 2.0).lasts(), 0.55);
    assert_eq!(swing(r#""0": "anim_speed_1""#).with(|it| it.speed_setting = 7.0).rate(), 1.0);
    let two = swing(r#""0": "anim_speed_1", "0.5": "anim_speed_2""#);
    check_near(two.lasts(), 0.75);
    check_near(two.timing().clip_seconds(0.6), 0.7);
    check_near(swing(r#""0.55": "anim_speed_1""#).lasts(), 0.55);
}

#[test]
fn a_speed_token_is_read_as_far_as_it_is_a_number_and_clamped() {
    let table = [("0.2", 0.5), ("9", 5.5), ("1,5", 1.5), ("2x", 2.0), ("1_5", 1.0), (".5", 7.0)];
    for (argument, rate) in table {
        let case = swing(&format!(r#""0": "ANIM_SPEED_{argument}""#));
        assert_eq!(case.with(|it| it.speed_setting = 7.0).rate(), rate);
    }
    assert_eq!(Case::of(clip_named("swing", r#"{"effects": ["anim_speed_1"]}"#)).rate(), 5.5);
}

#[test]
fn some_names_and_actions_have_a_rate_of_their_own() {
    let names = [
        "use_bow_left",
        "hand_in_axe",
        "falling_in_water",
        "falling_in_water_left",
        "interact_right",
        "use_bow_2",
        "swiming",
    ];
    let rates = names.map(|name| Case::of(with_timeline(name, 1.0, "")).rate());
    assert_eq!(rates, [1.0, 1.0, 1.0, 5.5, 5.4, 5.5, 1.0]);
    let swimming = || Case::of(with_timeline("swiming", 1.0, r#""0": "anim_speed_2""#));
    assert_eq!(
        [swimming().rate(), swimming().with(|it| it.is_sprinting = true).rate()],
        [1.2, 2.0]
    );
    assert_eq!(swing("").by("useBow", SWORD).rate(), 1.0);
    assert_eq!(swing(r#""0": "anim_speed_3""#).by("jump", SWORD).rate(), 1.0);
}

#[test]
fn with_no_dual_token_only_the_acting_arm_and_the_body_follow() {
    for (case, item) in [(swing(""), None), (swing("").with_torch(), TORCH)] {
        let frame = case.frame(0.5);
        assert_eq!(
            [Bone::RightArm, Bone::Body, Bone::LeftArm].map(|it| turned(&frame, it)),
            [9.0, 9.0, 0.0]
        );
        assert_eq!(case.left(0.5).is_drawn, item.is_some());
        case.check_item(Side::Left, 0.5, item);
    }
}

#[test]
fn the_off_hands_window() {
    let window = || {
        swing(
            r#""0": "dual_handed", "0.4": "stop_if_offhand_item", "0.8": "start_if_offhand_item""#,
        )
    };
    let follows = |case: Case| [0.2, 0.4, 0.8].map(|at| case.left(at).follows_clip);
    assert_eq!(
        [follows(window().with_torch()), follows(window())],
        [[true, false, true], [true; 3]]
    );
    let tie = swing(r#""0": "dual_handed", "0.5": "start_if_offhand_item;stop_if_offhand_item""#);
    assert!(!tie.with_torch().left(0.6).follows_clip);
    let if_holding =
        || swing(r#""0": "dual_handed_if_has_off_item", "0.4": "stop_if_offhand_item""#);
    assert_eq!(
        [follows(if_holding()), follows(if_holding().with_torch())],
        [[false; 3], [true; 3]]
    );
    assert_eq!(follows(if_holding().with_torch().under("2.6", "{}")), [true, false, false]);
    let unknown = swing(r#""0": "dual_handed:true""#);
    assert_eq!(unknown.clip.markers(Lane::Events)[0].text, "dual_handed:true");
    assert_eq!(follows(unknown), [false; 3]);
}

#[test]
fn an_empty_off_arm_can_be_hidden() {
    let case =
        || swing(r#""0": "dual_handed;hide_offhand_if_empty", "0.5": "show_offhand_if_empty""#);
    let drawn = |case: Case| [0.2, 0.5].map(|at| case.left(at).is_drawn);
    assert_eq!([drawn(case()), drawn(case().with_torch())], [[false, true], [true, true]]);
}

#[test]
fn item_tokens_switch_hide_and_show() {
    let at_start = [
        ("hide_right_switch_item_*;right_switch_item_arrow", None),
        ("show_right_switch_item;hide_right_switch_item_*", None),
        ("hide_right_switch_item_*;show_right_switch_item", SWORD),
        ("hide_right_switch_item", SWORD),
    ];
    for (tokens, expected) in at_start {
        swing(&format!(r#""0": "{tokens}""#)).check_item(Side::Right, 0.0, expected);
    }
    let sequence = swing(
        r#""0": "right_switch_item_arrow", "0.3": "hide_right_switch_item_minecraft:stone", "0.6": "show_right_switch_item""#,
    );
    for (at, expected) in [(0.1, ARROW), (0.3, None), (0.6, SWORD)] {
        sequence.check_item(Side::Right, at, expected);
    }
    let looping = Case::of(clip_named(
        "swing",
        r#"{"animation_length": 1, "loop": true, "timeline": {"0.5": "hide_right_switch_item_*"}}"#,
    ));
    looping.check_item(Side::Right, 0.7, None);
    looping.check_item(Side::Right, 1.1, SWORD);
}

#[test]
fn an_item_in_use_stays_and_the_other_hands_goes() {
    let draw =
        swing(r#""0": "dual_handed;hide_right_switch_item_*;left_switch_item_minecraft:arrow""#)
            .by("use_bow", Some("bow"));
    draw.check_item(Side::Right, 0.1, Some("minecraft:bow"));
    draw.check_item(Side::Left, 0.1, ARROW);
    let both = || swing(r#""0": "dual_handed", "0.5": "show_left_switch_item""#).with_torch();
    both().by("inspect", SWORD).check_item(Side::Left, 0.2, None);
    both().by("inspect", SWORD).check_item(Side::Left, 0.5, TORCH);
    both().check_item(Side::Left, 0.2, TORCH);
    swing(r#""0": "dual_handed;hide_item""#).with_torch().check_item(Side::Left, 0.2, None);
    Case::of(with_timeline("use_trident_throw_left", 1.0, "")).check_item(Side::Right, 0.2, None);
}

#[test]
fn a_bow_and_a_crossbow_bend_from_their_start_token() {
    let drawing =
        |name, timeline| Case::of(with_timeline(name, 2.0, timeline)).by("use_bow", Some("bow"));
    let late = drawing("swing", r#""0.5": "start_mesh_animation""#);
    assert_eq!([0.4, 0.6, 1.2, 1.5].map(|at| late.stage(at)), [0, 1, 2, 3]);
    let tie = r#""0": "suppress_mesh_animation;load_start""#;
    assert_eq!(["swing", "use_shield"].map(|name| drawing(name, tie).stage(0.1)), [1, 0]);
    // 0.75 s of the charge are left at the release.
    let loading = late.by("use_crossbow", Some("crossbow"));
    assert_eq!([0.4, 0.9, 0.95, 1.24, 1.25].map(|at| loading.stage(at)), [0, 1, 2, 2, 3]);
}

#[test]
fn arm_tuning_fades_and_returns() {
    let punch = |more: &str| swing(&format!(r#""0": "anim_speed_1;{more}""#)).by("attack", None);
    let (plain, kept) = (punch(""), punch("keep_arm_tuning"));
    let after = |case: &Case, seconds| {
        case.frame(1.0).returning(&case.staging(), seconds).hand(Side::Right).tuning_weight
    };
    assert_eq!(
        [plain.weight(0.0), plain.weight(0.18), after(&plain, 0.24), after(&plain, 0.48)],
        [1.0, 0.0, 0.5, 1.0]
    );
    assert_eq!([kept.weight(0.0), kept.weight(0.18), after(&kept, 0.1)], [1.0; 3]);
    assert_eq!(
        ["disable_arm_tuning", "disable_arm_tuning;use_keyframes_v2"]
            .map(|it| punch(it).weight(0.0)),
        [0.0, 1.0]
    );
    let fist = Frame::at_rest(&plain.staging()).limb(Side::Right).fist();
    assert!(fist.abs_diff_eq(Vec3::new(0.8350, -0.4252, -1.0374), 0.001), "{fist}");
}

#[test]
fn only_a_loop_can_be_shown_with_its_tuning_settled() {
    let weights = ["true", "false"].map(|mode| {
        let clip = clip_named("a", &format!(r#"{{"loop": {mode}, "animation_length": 1}}"#));
        let staging = Case::of(clip.clone()).by("attack", None).staging();
        let frame = Take::new(&clip, &staging).settled().frame(clip.moment_after(Time::ZERO));
        frame.hand(Side::Right).tuning_weight
    });
    assert_eq!(weights, [0.0, 1.0]);
}

#[test]
fn a_packs_tuning_takes_the_place_of_the_mods_side_by_side() {
    let tip = |case: &Case, side| {
        let frame = Frame::at_rest(&case.staging());
        let part = &Library::default()
            .in_hand(case.cast.item.as_ref().unwrap(), side, Usage::Idle)
            .parts[0];
        (frame.limb(side).item() * part.matrix).transform_point3(Vec3::new(16.0, 16.0, 8.0))
    };
    let neutral = r#"{"item": {"SWORD": {"transforms": {"right": {"scale": 1}}}}}"#;
    let lefty = |it: &mut Cast| (it.acting, it.main_arm) = (Side::Left, Side::Left);
    let table = [
        (tip(&swing(""), Side::Right), [0.8243, 0.3466, -0.7472]),
        (tip(&swing("").under("3.0", neutral), Side::Right), [0.8051, 0.3294, -0.9804]),
        (tip(&swing("").under("3.0", neutral).with(lefty), Side::Left), [-0.8243, 0.3466, -0.7472]),
    ];
    for (found, expected) in table {
        assert!(found.abs_diff_eq(expected.into(), 0.001), "{found}");
    }
    let arm = r#"{"armTransforms": {"right": {"scale": 1, "offY": 1}}"#;
    let rules = [
        format!(r#"{{"item": {{"SWORD": {arm}}}}}}}"#),
        format!(r#"{{"item": {{"SWORD": {arm}, "keep_arm_tuning": true}}}}}}"#),
        format!(r#"{{"itemSpecific": {{"iron_sword": {arm}}}}}}}"#),
    ];
    assert_eq!(rules.map(|rules| swing("").under("3.0", &rules).weight(1.0)), [0.0, 1.0, 1.0]);
}

#[test]
fn a_clip_may_be_entered_late() {
    let entry = |case: Case| Take::new(&case.clip, &case.staging()).entry().seconds();
    let keys = r#"{"0": [0, 0, 0], "0.1": [0, 0, 0], "0.25": [-40, 0, 0]}"#;
    let rebased = format!(
        r#"{{"animation_length": 1, "timeline": {{"0.9": "rebase_blend_in"}}, "bones": {{"right_arm": {{"rotation": {keys}}}}}}}"#
    );
    assert_eq!(entry(Case::of(clip_named("swing", &rebased))), 0.25);
    let late = || swing(r#""0": "dual_handed", "0.3": "start_if_offhand_item""#).with_torch();
    assert_eq!([entry(late().under("2.6", "{}")), entry(late())], [0.3, 0.0]);
}

#[test]
fn sounds_come_at_their_real_times() {
    let sounds = r#""sound_effects": {"0": "a", "0.5": "b", "0.50": "c", "1.0": "d", "1.2": "e"}"#;
    let case = Case::of(clip_named(
        "swing",
        &format!(r#"{{"animation_length": 1, "timeline": {{"0": "anim_speed_2"}}, {sounds}}}"#),
    ));
    let mut performer = Performer::default();
    performer.start(&case.clip, case.staging(), Ending::Returns, 1.0);
    let played = [0.0, 0.24, 0.01, 0.24, 0.01, 9.0].map(|step| performer.advance(step).concat());
    assert_eq!((played, SOUND_GAIN), (["a", "", "bc", "", "d", ""].map(String::from), 0.25));

    let looping = clip_named(
        "a",
        r#"{"animation_length": 1, "loop": true, "sound_effects": {"0": "a", "0.9": "b"}}"#,
    );
    assert_eq!(heard(&looping, &[0.85, 0.2]), "aba");
    assert_eq!(heard(&with_timeline("a", 1.0, r#""0.5": "play_sound_x""#), &[0.6]), "x");
}

#[test]
fn the_copy_for_the_acting_arm_plays_and_nothing_is_mirrored() {
    let rules =
        r#"{"item": {"SWORD": {"customAnimation": [{"type": "attack", "name": "swing"}]}}}"#;
    let left = r#""swing_left": {"bones": {"left_arm": {"rotation": [9, 0, 0]}}}"#;
    let played = |clips: &str, hand| {
        let pack =
            pack_of(&[(RULES, rules), (CLIPS, &format!(r#"{{"animations": {{{clips}}}}}"#))]);
        let (stack, mut question) =
            (Stack::new([pack], Version::default()), Question::new("iron_sword", "attack"));
        question.hand = hand;
        stack.clip(&stack.why(&question).clips[0]).unwrap().clone()
    };
    let both =
        Side::BOTH.map(|hand| played(&format!(r#""swing": {{}}, {left}"#), hand).name().to_owned());
    assert_eq!(both, ["swing", "swing_left"]);
    let only = Case::of(played(left, Side::Right));
    let frame = only.frame(0.0);
    assert_eq!(
        (only.clip.name(), Bone::ALL.map(|bone| turned(&frame, bone))),
        ("swing_left", [0.0; 9])
    );
}

#[test]
fn the_arms_swing_a_little_past_rest_unless_the_rule_skips_that() {
    let angle = |case: &Case, share: f64| {
        turned(&case.frame(1.0).returning(&case.staging(), share * RETURN_SECONDS), Bone::RightArm)
    };
    for tokens in ["", r#""0": "use_keyframes_v2""#] {
        for (share, weight) in [(0.0, 1.0), (0.25, 0.1547), (0.5, -0.1125), (1.0, 0.0)] {
            assert!((angle(&swing(tokens), share) - 9.0 * weight).abs() < 0.002, "{share}");
        }
    }
    let rules =
        r#"{"default_animations": [{"type": "attack", "name": "swing", "skip_blend_out": true}]}"#;
    assert!(angle(&swing("").under("3.0", rules), 0.01).abs() < 1e-4);
}

#[test]
fn releases_sample_differently() {
    let smooth = |value: u8| format!(r#"{{"post": [{value}, 0, 0], "lerp_mode": "catmullrom"}}"#);
    let at = |members: String, elapsed: f32| {
        let clip = clip_named("a", &format!(r#"{{"animation_length": 4, {members}}}"#));
        ["2.6", "3.0", "3.1"].map(|it| {
            clip.sample(clip.moment_after(time(elapsed)), Version::named(it).unwrap())[ROTATION].x
        })
    };
    let keyed = |more: &str, keys: &str| {
        format!(r#"{more}"bones": {{"right_arm": {{"rotation": {keys}}}}}"#)
    };
    let (zero, top, v2) = (smooth(0), smooth(16), r#""effects": ["use_keyframes_v2"], "#);
    let plateau = format!(r#"{{"0": {zero}, "1": {top}, "2": {top}, "3": {zero}}}"#);
    assert_eq!(at(keyed("", &plateau), 0.25), [4.0, 3.25, 3.25]);
    assert_eq!(at(keyed(v2, &plateau), 1.5), [18.0, 16.0, 16.0]);
    assert_eq!(
        at(keyed(r#""loop": "hold_on_last_frame", "#, r#"{"0": [0, 0, 0], "2": [8, 0, 0]}"#), 2.0),
        [4.0, 8.0, 8.0]
    );
}

#[test]
fn a_clips_rule_or_name_suggests_its_player() {
    let rules = r#"{"item": {"AXE": {"customAnimation": [{"type": "mining", "name": "chop"}]}},
        "emptyHand": {"customAnimation": [{"type": "inspect", "name": "wave"}]}}"#;
    let stack = Stack::new([pack_of(&[(RULES, rules)])], Version::default());
    let table = [
        ("chop_left", "mining", Some("minecraft:iron_axe"), Side::Left),
        ("wave", "inspect", None, Side::Right),
        ("use_bow_right", "use_bow", Some("minecraft:bow"), Side::Right),
        ("use_trident_throw", "use_trident_throw", Some("minecraft:trident"), Side::Right),
        ("my_mace_smash", "attack", Some("minecraft:mace"), Side::Right),
        ("anything", "attack", SWORD, Side::Right),
    ];
    for (name, action, item, side) in table {
        let cast = stack.cast_for(&clip_named(name, "{}"));
        assert_eq!(
            (&*cast.action, cast.item.as_ref().map(Held::id), cast.acting),
            (action, item, side),
            "{name}"
        );
    }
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
