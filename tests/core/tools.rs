//! Layers, linked ends, linked copies and motion checks.

use glam::{Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::bake::BakeError;
use haymaker_core::clip::{Clip, Effect, Layer, Moment};
use haymaker_core::edit::EditError;
use haymaker_core::motion::{FlawKind, Seam, flaws};
use haymaker_core::playback::{Take, Timing};
use haymaker_core::problem::Code;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use haymaker_core::stack::Stack;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const GRIP: TrackId = TrackId { bone: Bone::GripRight, channel: Channel::Rotation };

impl Bench {
    fn turning(keys: Value) -> Self {
        Self::of(
            &json!({"animation_length": 1, "timeline": {"0": "use_keyframes_v2;anim_speed_1"}, "bones": {"right_arm": Value::from_iter([("rotation", keys)])}}),
        )
    }

    fn flaws(&self) -> Vec<haymaker_core::motion::Flaw> {
        let stack = Stack::new([], Version::default());
        let staging = stack.stage(stack.cast_for(self.clip()), None, Rig::of(Version::default()));
        flaws(&Take::new(self.clip(), &staging), &[], &(time(0.0)..=time(9.0)))
    }
}

fn value(clip: &Clip, id: TrackId, seconds: f32) -> Vec3 {
    clip.sample_track(id, Moment::at(time(seconds)), Version::default())
}

fn smooth(keys: &[(&str, i32)]) -> Value {
    keys.iter()
        .map(|(time, x)| (*time, json!({"post": [x, 0, 0], "lerp_mode": "catmullrom"})))
        .collect()
}

#[test]
fn a_smooth_loop_that_hitches_is_reported_and_then_smooth_however_the_game_picks_neighbours() {
    let mut bench =
        Bench::turning(smooth(&[("0", 0), ("0.25", 20), ("0.5", 0), ("0.75", -20), ("1", 0)]));
    bench.edit(|edit, id| edit.set_loop(id, haymaker_core::clip::LoopMode::Loop));
    let [flaw] = bench.flaws()[..] else { panic!("{:?}", bench.flaws()) };
    assert_eq!(flaw.kind, FlawKind::Hitch);
    bench.edit(|edit, id| edit.mend(id, &flaw, &Timing::constant(1.0)));
    let speed = |from: f32| {
        (value(bench.clip(), ROTATION, from + 0.004).x - value(bench.clip(), ROTATION, from).x)
            / 0.004
    };
    assert!((speed(0.0) - 80.0).abs() < 2.0 && (speed(0.996) - speed(0.0)).abs() < 0.1);
    let saved: Value = serde_json::from_str(&clip_text(bench.0.pack())).unwrap();
    assert!(
        !saved["animations"]["a"]["bones"].to_string().contains("catmullrom")
            && Seam::of(bench.clip(), Version::default()).unwrap().is_smooth()
    );

    bench.edit(|edit, id| edit.key_value(id, key(ROTATION, 1.0), vec3(5.0, 0.0, 0.0)));
    bench.edit(|edit, id| edit.set_length(id, time(2.0)));
    assert_eq!([0.0, 2.0].map(|it| value(bench.clip(), ROTATION, it).x), [5.0; 2]);
    assert_eq!(bench.clip().track(ROTATION).len(), 5);
}

#[test]
fn each_flaw_is_found_and_its_fix_ends_it() {
    let spherical = |y: i32| json!({"post": [10, y, 0], "lerp_mode": "spherical_linear"});
    let cases = [
        (FlawKind::JumpFromRest, json!({"0": [40, 0, 0], "1": [0, 0, 0]})),
        (FlawKind::JumpToRest, json!({"0": [0, 0, 0], "1": [400, 0, 0]})),
        (
            FlawKind::FullTurn,
            json!({"0": [0, 0, 0], "0.3": [0, 0, 170], "0.6": [0, 0, -170], "1": [0, 0, 0]}),
        ),
        (FlawKind::FullTurn, json!({"0": [0, 0, 0], "0.5": [360, 0, 0], "1": [0, 0, 0]})),
        (
            FlawKind::Pop,
            json!({"0": [0, 0, 0], "0.3": spherical(60), "0.6": spherical(130), "0.8": [0, 40, 0], "1": [0, 0, 0]}),
        ),
        (
            FlawKind::Unseen,
            json!({"0": [0, 0, 0], "0.49": [0, 0, 0], "0.5": [50, 0, 0], "0.51": [0, 0, 0]}),
        ),
    ];
    for (kind, keys) in cases {
        let mut bench = Bench::turning(keys);
        assert!(
            bench.flaws().iter().all(|flaw| flaw.kind == kind) && !bench.flaws().is_empty(),
            "{kind:?}: {:?}",
            bench.flaws()
        );
        for _ in 0..2 {
            bench.flaws().first().into_iter().for_each(|flaw| {
                bench.edit(|edit, id| edit.mend(id, flaw, &Timing::constant(1.0)))
            });
        }
        assert_eq!(bench.flaws(), [], "{kind:?}");
    }
}

#[test]
fn a_spin_at_the_end_is_kept_from_unwinding_with_no_change_in_motion() {
    let mut bench = Bench::turning(smooth(&[("0", 0), ("0.5", 100), ("1", 360)]));
    let (before, flaw) = (bench.clip().clone(), bench.flaws()[0]);
    assert_eq!((flaw.kind, bench.flaws().len()), (FlawKind::Unwinds, 1));
    bench.edit(|edit, id| edit.mend(id, &flaw, &Timing::constant(1.0)));
    for seconds in (0..=201_u8).map(|step| f32::from(step) / 200.0) {
        assert_eq!(value(bench.clip(), ROTATION, seconds), value(&before, ROTATION, seconds));
    }
    assert_eq!([1.015, 1.02].map(|it| value(bench.clip(), ROTATION, it)), [Vec3::ZERO; 2]);
    assert_eq!((bench.clip().length(), bench.flaws()), (time(1.02), vec![]));
}

#[test]
fn a_shake_repeats_from_its_seed_and_keeps_to_its_range_and_strength() {
    let shaken = |seed, strength| {
        let (mut bench, effect) = (
            Bench::turning(json!([0, 0, 0])),
            Effect::Shake { channel: Channel::Rotation, size: Vec3::splat(4.0), rate: 12.0, seed },
        );
        let mut layer = Layer::new(Bone::RightArm, effect);
        (layer.range, layer.strength) = (Some([0.4, 0.7]), strength);
        bench.edit(|edit, id| edit.add_layer(id, layer));
        let values: Vec<_> =
            (0..=100_u8).map(|it| value(bench.clip(), ROTATION, f32::from(it) / 100.0)).collect();
        bench.edit(|edit, id| edit.set_layer(id, 0, None));
        assert!(!clip_text(bench.0.pack()).contains("haymaker") && bench.clip().key_count() == 1);
        values
    };
    let (full, half) = (shaken(1, 1.0), shaken(1, 0.5));
    assert!(full == shaken(1, 1.0) && full != shaken(2, 1.0) && full[55].length() > 0.5);
    assert!(
        full[..30].iter().chain(&full[80..]).all(|it| it.length() <= 0.1)
            && full.iter().all(|it| it.abs().max_element() <= 4.0)
    );
    assert!(full.iter().zip(half).all(|(full, half)| (*full / 2.0).distance(half) < 0.16));
}

#[test]
fn a_motion_that_would_need_endless_keys_is_refused() {
    let mut bench = Bench::turning(json!({"0": [0, 0, 0]}));
    let shake = Effect::Shake { channel: Channel::Rotation, size: Vec3::ONE, rate: 10.0, seed: 1 };
    bench.edit(|edit, id| edit.add_layer(id, Layer::new(Bone::RightArm, shake)));
    let before = bench.clip().clone();
    let id = bench.1;
    let refusal = bench.0.edit("Lengthen", |edit| edit.set_length(id, time(1e5)));
    assert_eq!(refusal, Err(BakeError::TooMuchWork(ROTATION).into()));
    assert!(*bench.clip() == before);
}

#[test]
fn a_fast_wave_is_followed_or_refused_but_never_flattened() {
    let wave = |degrees: f32| {
        let size = vec3(degrees, 0.0, 0.0);
        let effect = Effect::Wave { channel: Channel::Rotation, size, cycles: 30, phase: 0.0 };
        Layer::new(Bone::RightArm, effect)
    };
    let mut bench = Bench::turning(json!({"0": [0, 0, 0]}));
    let id = bench.edit(|edit, id| edit.set_length(id, time(0.12)).map(|()| id));
    let refusal = bench.0.edit("Wave", |edit| edit.add_layer(id, wave(40.0)));
    assert!(
        matches!(refusal, Err(EditError::Bake(BakeError::TooFast(ROTATION, _)))),
        "{refusal:?}"
    );

    bench.edit(|edit, id| edit.add_layer(id, wave(2.0)));
    for step in 0..1200 {
        let seconds = step as f32 * 0.0001;
        let played =
            bench.clip().sample_track(ROTATION, Moment::at(time(seconds)), Version::default());
        let wanted = 2.0 * (std::f32::consts::TAU * 250.0 * seconds).sin();
        assert!((played.x - wanted).abs() <= 0.1, "{played} for {wanted} at {seconds}");
    }
}

#[test]
fn an_edit_that_linked_ends_cannot_follow_is_refused() {
    let mut bench = Bench::turning(json!({"0": [-3e38, 0, 0], "1": [3e38, 0, 0]}));
    let (id, before) = (bench.1, bench.clip().clone());
    assert_eq!(bench.0.edit("Link", |edit| edit.link_ends(id, true)), Err(EditError::NotFinite));
    assert!(*bench.clip() == before);
}

#[test]
fn a_lagging_item_trails_then_swings_past_and_ends_as_keyed() {
    let mut bench = Bench::turning(json!({"0": [0, 0, 0], "0.3": [60, 0, 0]}));
    bench.edit(|edit, id| {
        edit.add_layer(id, Layer::new(Bone::GripRight, Effect::Lag { delay: 0.05, overshoot: 0.9 }))
    });
    let angles: Vec<_> =
        (0..=100_u8).map(|it| value(bench.clip(), GRIP, f32::from(it) / 100.0).x).collect();
    assert!(
        angles[10] < -3.0
            && angles[30..60].iter().any(|it| *it > 1.0)
            && [angles[0], angles[100]] == [0.0; 2],
        "{angles:?}"
    );
}

#[test]
fn a_copy_follows_through_a_rename_and_another_programs_edit_wins() {
    let mut bench = Bench::turning(json!({"0": [1, "q.anim_time", 3]}));
    let copy = bench.mirror();
    bench.edit(|edit, id| edit.rename_clip(id, "b"));
    bench.edit(|edit, id| edit.key_value(id, key(POSITION, 0.0), vec3(1.0, 2.0, 3.0)));
    let left =
        |channel| value(bench.0.pack().clip(copy).unwrap(), Bone::LeftArm.track(channel), 0.5);
    assert_eq!(
        [Channel::Rotation, Channel::Position].map(left),
        [vec3(1.0, -0.5, -3.0), vec3(-1.0, 2.0, 3.0)]
    );

    let mut changed = Bench::on_text(&clip_text(bench.0.pack()).replace("-3", "-4"));
    assert!(changed.0.pack().problems().iter().any(|it| it.problem.code == Code::SourceOutdated));
    changed.edit(|edit, id| edit.set_length(id, time(2.0)));
    assert_eq!(changed.0.pack().find("b_left").unwrap().1.clip().unwrap().length(), time(1.0));
}

#[test]
fn the_first_version_of_every_tool_opens_whole() {
    let bench = Bench::on_text(include_str!("../formats/source-1-tools.json"));
    let clip = bench.clip();
    assert!(
        bench.0.pack().problems().is_empty() && clip.has_linked_ends() && clip.layers().len() == 5
    );
    assert!(
        clip.simulation().programs().tick.is_some()
            && clip.track(Bone::Body.track(Channel::Position)).has_full_molang()
    );
    assert_eq!(bench.0.pack().find("a_left").unwrap().1.clip().unwrap().original(), Some("a"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_locked_fist_stays_on_the_item_and_so_does_its_mirror_image(
        angles in prop::collection::vec([-70..70, -70..70, -70..70], 6), is_v2: bool, is_rigid: bool,
    ) {
        let keys = |from: usize| json!({"0": angles[from], "0.4": {"post": angles[from + 1], "lerp_mode": "catmullrom"}, "1": angles[from + 2]});
        let bones = json!({"right_arm": {"rotation": keys(0)}, "itemgrip_right": {"rotation": keys(3)}, "left_arm": {"position": [1, 2, 0]}});
        let mut bench = Bench::of(&json!({"animation_length": 1, "effects": if is_v2 { "use_keyframes_v2" } else { "" }, "bones": bones}));
        let pose = |clip: &Clip, seconds| clip.sample(Moment::at(time(seconds)), Version::default());
        let hold = |clip: &Clip, side: Side, seconds| {
            let pose = pose(clip, seconds);
            16.0 * Rig::of(Version::default()).limb(side, &pose).item().inverse().transform_point3(Rig::of(Version::default()).limb(side.opposite(), &pose).fist())
        };
        let grasp = Rig::of(Version::default()).limb(Side::Right, &pose(bench.clip(), 0.3)).grasp(is_rigid);
        let place = hold(bench.clip(), Side::Right, 0.3);
        bench.edit(|edit, id| edit.add_layer(id, Layer::new(Bone::LeftArm, Effect::GripLock(grasp))));
        let copy = bench.mirror();
        bench.edit(|edit, _| edit.unlink(copy).and_then(|()| edit.bake_again(copy)));
        for seconds in (0..=240_u8).map(|step| f32::from(step) / 240.0) {
            prop_assert!(hold(bench.clip(), Side::Right, seconds).distance(place) <= 0.05);
            prop_assert!(hold(bench.0.pack().clip(copy).unwrap(), Side::Left, seconds).distance(place * vec3(-1.0, 1.0, 1.0)) <= 0.05);
        }
    }
}
