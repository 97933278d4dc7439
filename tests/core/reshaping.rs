//! The sliders, warps, falloff and finding poses.

use glam::{Vec3, vec3};
use haymaker_core::clip::{Clip, Ease, Effect, Key, Lane, Layer, Moment};
use haymaker_core::edit::{Document, EditError, Falloff, Part, Reshape, Retime, Selection, Warp};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use haymaker_core::{Progress, Version};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

pub(crate) fn value(clip: &Clip, id: TrackId, seconds: f32) -> Vec3 {
    clip.sample_track(id, Moment::at(time(seconds)), Version::default())
}

pub(crate) fn moments() -> impl Iterator<Item = f32> + Clone {
    (0..=200_u8).map(|step| f32::from(step) / 200.0)
}

/// The degrees and the units by which the right hand of one clip at a time differs from another's.
pub(crate) fn gap((a, at): (&Clip, f32), (b, other): (&Clip, f32)) -> [f32; 2] {
    let rig = Rig::of(Version::default());
    let matrices = |clip: &Clip, seconds| {
        let pose = clip.sample(Moment::at(time(seconds)), Version::default());
        [rig.local(Bone::RightArm, &pose), rig.grip(Side::Right, &pose)]
    };
    matrices(a, at).into_iter().zip(matrices(b, other)).fold(
        [0.0; 2],
        |[angle, distance], (a, b)| {
            let turn = (0..3).map(|it| a.col(it).distance(b.col(it))).fold(0.0, f32::max);
            [turn.to_degrees().max(angle), a.w_axis.distance(b.w_axis).max(distance)]
        },
    )
}

#[track_caller]
pub(crate) fn check_near(a: (&Clip, f32), b: (&Clip, f32), tolerances: f32) {
    let [angle, distance] = gap(a, b);
    assert!(
        angle <= 0.1 * tolerances && distance <= 0.01 * tolerances,
        "{angle}°, {distance} at {}",
        a.1
    );
}

/// A key in each fiftieth of a second.
pub(crate) fn dense(x: impl Fn(f32) -> f32) -> Value {
    let times = (0..=50_u8).map(|step| f32::from(step) / 50.0);
    times
        .map(|seconds| (seconds.to_string(), json!([(x(seconds) * 100.0).round() / 100.0, 0, 0])))
        .collect()
}

pub(crate) fn turning(is_v2: bool, keys: &Value) -> Bench {
    Bench::with_bones(is_v2, &json!({"right_arm": {"rotation": keys}}))
}

impl Bench {
    fn reshape(&mut self, reshape: Reshape) {
        let part = Part::whole(self.clip(), TrackId::all());
        self.edit(|edit, id| edit.reshape(id, &part, reshape));
    }

    fn warp(&mut self, moments: &[(f32, f32)]) {
        let warp = Warp::through(moments.iter().map(|&(old, new)| (time(old), time(new)))).unwrap();
        self.edit(|edit, id| edit.warp(id, &Vec::from_iter(TrackId::all()), &warp));
    }

    fn x(&self, seconds: f32) -> f32 {
        value(self.clip(), ROTATION, seconds).x
    }

    fn times(&self, lane: Lane) -> Vec<f32> {
        self.clip()
            .markers(lane)
            .iter()
            .map(|it| it.time.seconds())
            .filter(|it| *it > 0.0)
            .collect()
    }
}

/// The keys of a right hand, straight, smooth or eased, in either layout.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    is_v2: bool,
    style: u8,
    channels: Vec<Vec<(u8, [i32; 3])>>,
}

pub(crate) fn motions(largest: i32) -> impl Strategy<Value = Motion> {
    let key = (0..=10_u8, [-largest..largest, -largest..largest, -largest..largest]);
    let channels = prop::collection::vec(prop::collection::vec(key, 1..6), 3);
    (any::<bool>(), 0..3_u8, channels).prop_map(|(is_v2, style, channels)| Motion {
        is_v2,
        style,
        channels,
    })
}

impl Motion {
    pub(crate) fn bench(&self) -> Bench {
        let mode = if self.style == 1 { "catmullrom" } else { "linear" };
        let keys = |index: usize, unit: f64| {
            let key = |&(tenth, numbers): &(u8, [i32; 3])| {
                let post = numbers.map(|it| f64::from(it) / unit);
                ((f32::from(tenth) / 10.0).to_string(), json!({"post": post, "lerp_mode": mode}))
            };
            self.channels[index].iter().map(key).collect::<Value>()
        };
        let arm = json!({"rotation": keys(0, 1.0), "position": keys(1, 20.0)});
        let mut bench = Bench::with_bones(
            self.is_v2,
            &json!({"right_arm": arm, "itemgrip_right": {"rotation": keys(2, 1.0)}}),
        );
        if self.style == 2 {
            let keys = Selection::within(bench.clip(), TrackId::all(), [], &..).keys;
            bench.edit(|edit, id| edit.set_ease(id, &keys, Ease::named("easeInOutSine")));
        }
        bench
    }
}

fn sliders(amount: f32) -> [Reshape; 7] {
    [
        Reshape::Exaggerate(1.0 + amount),
        Reshape::Smooth(0.2 * amount),
        Reshape::Ease([-amount, 0.0]),
        Reshape::Ease([amount, amount]),
        Reshape::Overlap(0.05 * amount),
        Reshape::ToNeighbour(amount),
        Reshape::ToRest(amount),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_slider_at_its_neutral_value_changes_no_byte(motion in motions(200)) {
        let mut bench = motion.bench();
        let (text, steps) = (clip_text(bench.0.pack()), bench.0.position());
        sliders(0.0).into_iter().for_each(|slider| bench.reshape(slider));
        prop_assert_eq!((clip_text(bench.0.pack()), bench.0.position()), (text, steps));
    }

    #[test]
    fn a_slider_that_is_barely_moved_barely_changes_the_motion(motion in motions(200), index in 0..7_usize) {
        let mut bench = motion.bench();
        let before = bench.clip().clone();
        bench.edit(|edit, id| edit.set_pin(id, time(0.45), true));
        bench.reshape(sliders(0.001)[index]);
        moments().for_each(|seconds| check_near((&before, seconds), (bench.clip(), seconds), 15.0));
    }

    #[test]
    fn a_slider_keeps_pinned_poses_and_all_but_blends_keep_the_ends(
        motion in motions(200), index in 0..7_usize, pin in 1..20_u8,
    ) {
        let (mut bench, pin) = (motion.bench(), f32::from(pin) / 20.0);
        let before = bench.clip().clone();
        bench.edit(|edit, id| edit.set_pin(id, time(pin), true));
        bench.reshape(sliders(0.6)[index]);
        for seconds in [pin, 0.0, 1.0].into_iter().take(if index < 5 { 3 } else { 1 }) {
            check_near((&before, seconds), (bench.clip(), seconds), 1.5);
        }
    }

    #[test]
    fn a_warp_moves_its_moments_and_its_inverse_gives_the_same_poses(
        motion in motions(200), old in [5..45_u8, 55..95_u8], new in [5..45_u8, 55..95_u8],
    ) {
        let mut bench = motion.bench();
        let before = bench.clip().clone();
        let inner = [0, 1].map(|it| (f32::from(old[it]) / 100.0, f32::from(new[it]) / 100.0));
        let moved = [(0.0, 0.0), inner[0], inner[1], (1.0, 1.0)];
        bench.warp(&moved);
        moved.into_iter().for_each(|(old, new)| check_near((&before, old), (bench.clip(), new), 1.5));
        bench.warp(&moved.map(|(old, new)| (new, old)));
        // Each bake may be off by the tolerance, and a split by half of it.
        moments().for_each(|seconds| check_near((&before, seconds), (bench.clip(), seconds), 2.5));
    }

    #[test]
    fn a_warp_keeps_the_order_and_moves_nothing_further_than_its_moments(old in 5..95_u8, new in 5..95_u8) {
        let [old, new] = [old, new].map(|it| f32::from(it) / 100.0);
        let warp = Warp::through([(0.0, 0.0), (old, new), (1.0, 1.0)].map(|(a, b)| (time(a), time(b)))).unwrap();
        let moved = Vec::from_iter(moments().map(|seconds| warp.apply(time(seconds)).seconds()));
        prop_assert!(moved.is_sorted_by(|a, b| a < b));
        prop_assert!(moments().zip(moved).all(|(from, to)| (to - from).abs() <= (new - old).abs() + 1e-4));
    }

    #[test]
    fn a_falloff_shows_the_pose_and_leaves_all_beyond_its_reach(motion in motions(200), turn in [-60..60, -60..60, -60..60]) {
        let mut bench = motion.bench();
        let before = bench.clip().clone();
        let wanted = value(&before, ROTATION, 0.45) + Vec3::from(turn.map(|it| it as f32));
        let falloff = Falloff::new(&before, time(0.45), 0.2);
        bench.edit(|edit, id| edit.key_with_falloff(id, falloff, &[(ROTATION, wanted)]));
        let mut posed = motion.bench();
        posed.edit(|edit, id| edit.key_value(id, key(ROTATION, 0.45), wanted));
        let arm = |clip: &Clip| Rig::of(Version::default()).limb(Side::Right, &clip.sample(Moment::at(time(0.45)), Version::default())).skin_matrix(Default::default());
        let [found, expected] = [bench.clip(), posed.clip()].map(|it| arm(it).x_axis.normalize());
        prop_assert!(found.distance(expected).to_degrees() < 0.2);
        for seconds in moments().filter(|it| !(0.25..0.65).contains(it)) {
            check_near((&before, seconds), (bench.clip(), seconds), 2.5);
        }
    }
}

#[test]
fn exaggerating_multiplies_the_distance_from_the_straight_way_and_leaves_scale() {
    let keys = json!({"0": [10, 0, 0], "0.25": [40, 0, 0], "1": [30, 0, 0]});
    let mut bench = Bench::with_bones(
        true,
        &json!({"right_arm": {"rotation": keys, "position": keys, "scale": keys}}),
    );
    bench.reshape(Reshape::Exaggerate(2.0));
    let arm = &bench.saved()["bones"]["right_arm"];
    let doubled = json!({"0": [10, 0, 0], "0.25": [65, 0, 0], "1": [30, 0, 0]});
    assert_eq!([&arm["rotation"], &arm["position"], &arm["scale"]], [&doubled, &doubled, &keys]);
}

#[test]
fn an_exaggerated_legacy_swing_does_not_take_the_short_way() {
    let mut bench = turning(false, &json!({"0": [0, 0, 0], "0.5": [120, 0, 0], "1": [0, 0, 0]}));
    bench.reshape(Reshape::Exaggerate(2.0));
    assert!(moments().all(|at| (bench.x(at) - 480.0 * at.min(1.0 - at)).abs() < 0.01));
}

#[test]
fn exaggerating_leaves_a_spin_whole_and_scales_what_follows_it() {
    let keys = json!({"0": [0, 0, 0], "0.2": [20, 0, 0], "0.4": [380, 0, 0], "0.6": [360, 0, 0], "1": [360, 0, 0]});
    let mut bench = turning(true, &keys);
    bench.reshape(Reshape::Exaggerate(1.5));
    assert_eq!([0.2, 0.4, 0.6, 1.0].map(|at| bench.x(at)), [30.0, 390.0, 360.0, 360.0]);
}

#[test]
fn an_exaggerated_expression_stays_one() {
    let mut bench = turning(true, &json!({"0": ["math.sin(query.anim_time * 360) * 10", 0, 0]}));
    bench.reshape(Reshape::Exaggerate(1.5));
    assert!((bench.x(0.25) - 15.0).abs() < 0.01 && bench.clip().has_expressions());
}

#[test]
fn smoothing_takes_out_jitter_and_keeps_the_swing_and_its_keys() {
    let swing = |seconds: f32| 40.0 * (seconds * std::f32::consts::PI).sin();
    let jitter = |seconds: f32| 3.0 * (seconds * 25.0 * std::f32::consts::PI).sin();
    let mut bench = turning(false, &dense(|at| swing(at) + jitter(at)));
    bench.reshape(Reshape::Smooth(0.1));
    assert_eq!(bench.clip().key_count(), 51);
    assert!(moments().all(|at| (bench.x(at) - swing(at)).abs() < 0.5));
}

#[test]
fn an_ease_across_a_span_moves_its_keys_and_tokens_and_adds_none() {
    let mut bench = turning(false, &dense(|at| 100.0 * at));
    bench.edit(|edit, id| edit.add_marker(id, Lane::Sounds, time(0.5), "whoosh"));
    bench.reshape(Reshape::Ease([1.0, 0.0]));
    let [sound] = bench.times(Lane::Sounds)[..] else { panic!() };
    assert!(bench.x(0.1) < 2.0 && sound > 0.6 && (bench.x(sound) - 50.0).abs() < 0.01);
    assert_eq!((bench.clip().key_count(), bench.saved().get("haymaker")), (51, None));

    let mut sparse = turning(true, &json!({"0": [0, 0, 0], "1": [100, 0, 0]}));
    sparse.reshape(Reshape::Ease([-1.0, 0.0]));
    assert!(sparse.x(0.2) > 40.0);
}

#[test]
fn a_selected_pose_blends_to_a_neighbour_or_to_rest() {
    for (reshape, expected) in [
        (Reshape::ToNeighbour(-0.5), 30.0),
        (Reshape::ToNeighbour(0.5), 45.0),
        (Reshape::ToRest(0.5), 25.0),
    ] {
        let mut bench =
            turning(true, &json!({"0": [10, 0, 0], "0.5": [50, 0, 0], "1": [40, 0, 0]}));
        let part = Part::selected(bench.clip(), &keys(ROTATION, &[0.5])).unwrap();
        bench.edit(|edit, id| edit.reshape(id, &part, reshape));
        assert_eq!([0.0, 0.5, 1.0].map(|at| bench.x(at)), [10.0, expected, 40.0]);
    }
}

#[test]
fn with_overlap_the_item_and_the_other_arm_follow_later() {
    let swing = dense(|at| 60.0 * (at * std::f32::consts::PI).sin());
    let mut bench = Bench::with_bones(
        true,
        &json!({"right_arm": {"rotation": swing}, "left_arm": {"rotation": swing}}),
    );
    let before = bench.clip().clone();
    bench.reshape(Reshape::Overlap(0.05));
    let blade = |clip: &Clip, seconds| {
        let pose = clip.sample(Moment::at(time(seconds)), Version::default());
        Rig::of(Version::default()).limb(Side::Right, &pose).item().y_axis.truncate().normalize()
    };
    let left = Bone::LeftArm.track(Channel::Rotation);
    assert!(value(bench.clip(), left, 0.3).abs_diff_eq(value(&before, left, 0.25), 0.01));
    assert!(blade(bench.clip(), 0.3).angle_between(blade(&before, 0.25)).to_degrees() < 1.6);
    assert_eq!(bench.clip().track(ROTATION), before.track(ROTATION));
}

fn cued() -> Bench {
    let mut bench = turning(true, &dense(|at| 100.0 * at));
    let wave = Effect::Wave { channel: Channel::Position, size: Vec3::X, cycles: 1, phase: 0.0 };
    bench.edit(|edit, id| {
        edit.add_marker(id, Lane::Sounds, time(0.4), "whoosh")?;
        edit.add_marker(id, Lane::Events, time(0.8), "hide_item")?;
        edit.set_pin(id, time(0.4), true)?;
        edit.add_layer(id, Layer { range: Some([0.4, 0.8]), ..Layer::new(Bone::Body, wave) })
    });
    bench
}

/// The sound, the token, the pin, the layer's range and the length.
fn landmarks(bench: &Bench) -> Vec<f32> {
    let clip = bench.clip();
    let pins = clip.pins().map(haymaker_core::Time::seconds);
    let cues = [Lane::Sounds, Lane::Events].into_iter().flat_map(|lane| bench.times(lane));
    cues.chain(pins)
        .chain(clip.layers()[0].range.unwrap())
        .chain([clip.length().seconds()])
        .collect()
}

#[test]
fn tokens_sounds_and_ranges_follow_a_pin_and_later_keys_ripple_or_stay() {
    for (ripples, expected) in
        [(true, [0.2, 0.6, 0.2, 0.8, 0.2, 0.6, 0.8]), (false, [0.2, 0.8, 0.2, 0.8, 0.2, 0.8, 1.0])]
    {
        let mut bench = cued();
        bench.edit(|edit, id| edit.set_pin(id, time(if ripples { 1.0 } else { 0.8 }), true));
        let warp = bench.clip().warp_moving(time(0.4), time(0.2), ripples).unwrap();
        bench.edit(|edit, id| edit.warp(id, &Vec::from_iter(TrackId::all()), &warp));
        assert_eq!((landmarks(&bench), bench.x(0.2)), (expected.into(), 40.0));
        assert!(bench.clip().warp_moving(time(0.2), time(0.9), false).is_none());
    }
}

#[test]
fn they_follow_stretched_keys_too() {
    let selected = |bench: &Bench| Selection::within(bench.clip(), [ROTATION], [], &(..=time(0.6)));
    let mut bench = cued();
    let selection = selected(&bench);
    let moved = bench.edit(|edit, id| edit.retime(id, &selection, Retime::stretch(0.0, 0.5)));
    assert_eq!(landmarks(&bench), [0.2, 0.8, 0.2, 0.2, 0.8, 1.0]);
    assert_eq!(moved.len(), selection.len());

    let mut bench = cued();
    bench.edit(|edit, id| edit.ripple(id, &selection, Retime::stretch(0.0, 2.0), &[ROTATION]));
    assert_eq!((landmarks(&bench), bench.x(1.4)), (vec![0.8, 1.4, 0.8, 0.8, 1.4, 1.6], 80.0));
}

#[test]
fn a_hit_stop_freezes_the_pose_and_catches_up_unless_it_ripples() {
    for (ripples, length) in [(false, 1.0), (true, 1.1)] {
        let mut bench = cued();
        bench.edit(|edit, id| {
            edit.hit_stop(id, &Vec::from_iter(TrackId::all()), (time(0.41), 0.1), ripples)
        });
        assert_eq!(
            [0.41, 0.46, 0.51, length].map(|at| bench.x(at).round()),
            [41.0, 41.0, 41.0, 100.0]
        );
        assert_eq!(bench.clip().length(), time(length));
    }
}

#[test]
fn a_warp_that_would_merge_keys_is_refused() {
    let mut bench = turning(
        true,
        &json!({"0": [0, 0, 0], "0.1": [1, 0, 0], "0.1001": [9, 0, 0], "1": [0, 0, 0]}),
    );
    let warp =
        Warp::through([(0.0, 0.0), (0.9, 0.0001), (1.0, 1.0)].map(|(a, b)| (time(a), time(b))))
            .unwrap();
    let id = bench.1;
    assert_eq!(
        bench.0.edit("Warp", |edit| edit.warp(id, &[ROTATION], &warp)),
        Err(EditError::KeysWouldMerge)
    );
}

#[test]
fn a_falloff_moves_dense_keys_smoothly_and_stops_at_a_pin() {
    let mut bench = turning(false, &dense(|at| 20.0 * at));
    bench.edit(|edit, id| edit.set_pin(id, time(0.6), true));
    let falloff = Falloff::new(bench.clip(), time(0.5), 0.3);
    bench.edit(|edit, id| edit.key_with_falloff(id, falloff, &[(ROTATION, vec3(40.0, 0.0, 0.0))]));
    let added = [0.2, 0.35, 0.5, 0.6].map(|at| (bench.x(at) - 20.0 * at).round());
    assert_eq!((added, bench.clip().key_count()), ([0.0, 15.0, 30.0, 0.0], 51));
}

#[test]
fn found_poses_lie_on_the_extremes_and_the_hold_and_the_error_is_true() {
    let ease = |share: f32| (1.0 - (share.clamp(0.0, 1.0) * std::f32::consts::PI).cos()) / 2.0;
    let motion = |at: f32| {
        -30.0 * ease(at / 0.2) + 110.0 * ease((at - 0.2) / 0.2) - 80.0 * ease((at - 0.7) / 0.3)
    };
    let bones = json!({"right_arm": {"rotation": dense(motion), "position": dense(|at| motion(at) / 20.0)}});
    let mut bench = Bench::with_bones(false, &bones);
    let (before, version) = (bench.clip().clone(), Version::default());
    let part = Part::whole(&before, TrackId::all());
    let found = before.find_poses(&part, Some(5), version, &Progress::default()).unwrap();
    let times = Vec::from_iter(found.times.iter().map(|it| it.seconds()));
    assert!(
        times.iter().zip([0.0, 0.2, 0.4, 0.7, 1.0]).all(|(a, b)| (a - b).abs() < 0.025),
        "{times:?}"
    );

    bench.edit(|edit, id| edit.set_motion(id, &found.clip));
    for id in [ROTATION, POSITION] {
        let track = bench.clip().track(id);
        assert!(
            track.keys().map(Key::time).eq(found.times.clone())
                && track.keys().all(|it| it.handles().is_some())
        );
    }
    let worst = moments().map(|at| gap((&before, at), (bench.clip(), at))[0]).fold(0.0, f32::max);
    assert!(
        worst < 2.0 && (worst - found.difference.angle).abs() < 0.15,
        "{worst} {times:?} {:?}",
        found.difference
    );
}

#[test]
fn found_poses_keep_a_legacy_spin() {
    let wrapped = |at: f32| (720.0 * at + 180.0).rem_euclid(360.0) - 180.0;
    let before = turning(false, &dense(wrapped)).clip().clone();
    let part = Part::whole(&before, TrackId::all());
    let found = before.find_poses(&part, None, Version::default(), &Progress::default()).unwrap();
    assert_eq!(found.times.len(), 2);
    moments().for_each(|at| check_near((&before, at), (&found.clip, at), 1.5));
}

#[test]
fn exaggerating_leaves_a_steady_turn_steady_and_widens_a_wide_swing() {
    let xs = |numbers: [i32; 5], factor| {
        let times = [0.0, 0.25, 0.5, 0.75, 1.0];
        let keys = times.iter().zip(numbers).map(|(at, x)| (f32::to_string(at), json!([x, 0, 0])));
        let mut bench = turning(true, &keys.collect());
        bench.reshape(Reshape::Exaggerate(factor));
        times.map(|at| bench.x(at).round() as i32)
    };
    assert_eq!(xs([0, 90, 180, 270, 360], 2.0), [0, 90, 180, 270, 360]);
    assert_eq!(xs([0, 75, 150, 225, 300], 1.5), [0, 75, 150, 225, 300]);
    assert_eq!(xs([0, 100, 120, 290, 360], 0.0), [0, 90, 180, 270, 360]);
    assert_eq!(xs([0, 170, 280, 170, 0], 1.5), [0, 255, 420, 255, 0]);
}

#[test]
fn smoothing_follows_a_spherical_turn_past_half_a_turn() {
    let key = |x: i32| json!({"post": [x, 0, 0], "lerp_mode": "spherical_linear"});
    let keys =
        json!({"0": key(0), "0.25": key(90), "0.5": key(180), "0.75": key(270), "1": key(360)});
    let mut bench = turning(true, &keys);
    let before = bench.clip().clone();
    bench.reshape(Reshape::Smooth(0.1));
    moments().for_each(|at| check_near((&before, at), (bench.clip(), at), 1.0));
}

#[test]
fn smoothing_keeps_a_jump_of_two_close_keys() {
    let keys = json!({"0": [0, 0, 0], "0.5": [0, 0, 0], "0.501": [20, 0, 0], "1": [20, 0, 0]});
    let mut bench = Bench::with_bones(true, &json!({"right_arm": {"position": keys}}));
    bench.reshape(Reshape::Smooth(0.2));
    assert_eq!(bench.saved()["bones"]["right_arm"]["position"], keys);
}

#[test]
fn a_pin_between_expressions_leaves_their_motion() {
    let wave = "math.sin(query.anim_time * 360) * 9";
    for last in [json!(4), json!("query.anim_time * 20"), json!(wave)] {
        let mut bench = turning(true, &json!({"0": [wave, 0, 0], "1": [last, 0, 0]}));
        let before = bench.clip().clone();
        bench.edit(|edit, id| edit.set_pin(id, time(0.4), true));
        bench.reshape(Reshape::Smooth(0.001));
        assert_eq!(bench.clip().key_count(), 3);
        moments().for_each(|at| check_near((&before, at), (bench.clip(), at), 0.1));
    }
}

#[test]
fn a_hold_that_the_release_stretches_is_reshaped_as_it_plays() {
    let keys = json!({"0": [0, 0, 0], "0.2": [60, 0, 0], "0.5": [20, 0, 0]});
    let clip = json!({"animation_length": 1, "loop": "hold_on_last_frame", "bones": {"right_arm": {"rotation": keys}}});
    let version = Version::named("2.6").unwrap();
    let start = || {
        let Bench(document, id) = Bench::of(&clip);
        Bench(Document::new(document.pack().clone(), version), id)
    };
    let x = |it: &Bench, at| it.clip().sample_track(ROTATION, Moment::at(time(at)), version).x;
    let (before, mut exaggerated, mut warped) = (start(), start(), start());
    exaggerated.reshape(Reshape::Exaggerate(1.001));
    assert!(moments().all(|at| (x(&before, at) - x(&exaggerated, at)).abs() < 0.1));
    warped.warp(&[(0.0, 0.0), (0.7, 0.4), (1.0, 1.0)]);
    assert!((x(&before, 0.7) - x(&warped, 0.4)).abs() < 0.01);
}

#[test]
fn a_hit_stop_near_a_pin_or_the_end_finds_room_and_leaves_a_locked_bones_layer() {
    for (at, length) in [(0.38, 1.0), (0.96, 1.1)] {
        let mut bench = cued();
        bench.edit(|edit, id| edit.hit_stop(id, &[ROTATION], (time(at), 0.1), false));
        assert_eq!((bench.x(at + 0.1).round(), bench.x(length)), (100.0 * at, 100.0));
        let clip = bench.clip();
        assert_eq!((clip.length(), clip.layers()[0].range), (time(length), Some([0.4, 0.8])));
    }
}
