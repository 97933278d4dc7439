//! Spins, and turns that play as they were dragged.

use glam::{Mat4, Quat, Vec3, vec3};
use haymaker_core::clip::{Effect, Layer, Spin};
use haymaker_core::edit::{Retime, Turn};
use haymaker_core::playback::Frame;
use haymaker_core::skeleton::{Bone, Channel, Side};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn rotation(matrix: Mat4) -> Quat {
    matrix.to_scale_rotation_translation().1.normalize()
}

fn item(frame: &Frame) -> Mat4 {
    frame.limb(Side::Right).item()
}

fn axis() -> impl Strategy<Value = Vec3> {
    let any = [-1.0..1.0_f32, -1.0..1.0_f32, -1.0..1.0_f32]
        .prop_map(|it| Vec3::from(it).normalize_or(Vec3::Y));
    prop_oneof![3 => any, 1 => prop::sample::select(&Vec3::AXES[..])]
}

fn twirl(spin: Spin, range: [f32; 2]) -> Layer {
    Layer { range: Some(range), fade: [0.0; 2], ..Layer::new(Bone::GripRight, Effect::Spin(spin)) }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_ring_plays_as_it_was_dragged(
        is_v2: bool,
        bone in prop::sample::select(&[Bone::RightArm, Bone::GripRight, Bone::Body][..]),
        start in [-60..60, -60..60, -60..60],
        axis in axis(),
        drags in prop::collection::vec(prop_oneof![-800.0..800.0_f32, Just(360.0), Just(180.0)], 1..3),
    ) {
        let keys = json!({"0": start, "0.25": {"post": start, "lerp_mode": "catmullrom"}, "1": [0, 0, 0]});
        let mut bench = Bench::with_bones(is_v2, &Value::from_iter([(bone.name(), json!({"rotation": keys}))]));
        let (staging, track) = (holding(Some("iron_sword"), Side::Right), bone.track(Channel::Rotation));
        bench.edit(|edit, id| edit.key_pose(id, time(0.75), &[(track, Vec3::from(start.map(|it| it as f32)))]));
        let first = rotation(item(&bench.frame(&staging, 0.25)));
        // A pose that differs at 0.75 s keeps this from being a held one.
        bench.edit(|edit, id| edit.key_pose(id, time(0.75), &[(Bone::LeftArm.track(Channel::Position), Vec3::X)]));
        bench.edit(|edit, id| edit.set_mode(id, &crate::support::keys(track, &[0.25, 0.75]).keys, Default::default()));
        for &degrees in &drags {
            let handle = bench.frame(&staging, 0.75).limb(Side::Right).handle(bone).unwrap();
            let value = handle.turned_by(Quat::from_axis_angle(axis, degrees.to_radians()));
            let turn = Turn { bone, handle, axis, degrees };
            bench.edit(|edit, id| edit.key_turn(id, time(0.75), &turn, |edit| edit.change_pose(id, time(0.75), &[(track, value)])));
        }
        for step in 0..=40_u8 {
            let share = f32::from(step) / 40.0;
            let wanted = Quat::from_axis_angle(axis, share * drags.iter().sum::<f32>().to_radians()) * first;
            let miss = rotation(item(&bench.frame(&staging, 0.25 + 0.5 * share))).angle_between(wanted).to_degrees();
            prop_assert!(miss < 6.0, "{miss} at {share}");
        }
        prop_assert!(!is_v2 || bench.frame(&staging, 1.0).pose()[track].length() < 0.01);
    }

    #[test]
    fn a_spin_turns_about_its_pivot_and_leaves_nothing_to_unwind(
        is_v2: bool,
        axis in axis(),
        turns in prop_oneof![-3..0_i16, 1..4_i16],
        end in prop::sample::select(&[0.7, 1.0, 1.5][..]),
    ) {
        let keys = json!({"0": {"post": [20, 10, -30], "lerp_mode": "catmullrom"}, "0.7": {"post": [20, 10, -30], "lerp_mode": "catmullrom"}});
        let mut bench = Bench::with_bones(is_v2, &json!({"itemgrip_right": {"rotation": keys, "position": {"0.7": [0, 0, 0]}}}));
        let (staging, point) = (holding(Some("iron_sword"), Side::Right), vec3(0.0, 5.0, -1.0));
        let before = bench.frame(&staging, 0.5);
        let handle = before.limb(Side::Right).handle(Bone::GripRight).unwrap();
        let pivot = handle.about(point).pivot();
        bench.edit(|edit, id| edit.add_layer(id, twirl(Spin { axis: handle.own_axis(axis), point, turns }, [0.25, end])));
        for step in 0..=150_u8 {
            let seconds = 0.25 + f32::from(step) * 0.005;
            let share = ((seconds - 0.25) / (end.min(1.0) - 0.25)).min(1.0);
            let turn = Quat::from_axis_angle(axis, share * f32::from(turns) * std::f32::consts::TAU);
            let wanted = Mat4::from_translation(pivot) * Mat4::from_quat(turn) * Mat4::from_translation(-pivot) * item(&before);
            prop_assert!(item(&bench.frame(&staging, seconds)).abs_diff_eq(wanted, 0.005), "at {seconds}");
        }
        let last = bench.frame(&staging, 1.0).pose()[Bone::GripRight.track(Channel::Rotation)];
        prop_assert!(!is_v2 || last.abs_diff_eq(vec3(20.0, 10.0, -30.0), 0.01), "{last}");
        prop_assert_eq!(bench.clip().length(), time(1.0));
    }
}

fn spinning() -> Bench {
    let keys = json!({"0": [0, 0, 0], "0.5": [10, 0, 0], "1": [0, 0, 0]});
    let mut bench = Bench::with_bones(true, &json!({"itemgrip_right": {"rotation": keys}}));
    bench.edit(|edit, id| {
        edit.add_layer(id, twirl(Spin { axis: Vec3::X, point: Vec3::ZERO, turns: 1 }, [0.0, 0.5]))
    });
    bench
}

#[test]
fn a_spin_follows_the_key_that_it_ends_on() {
    let (mut bench, track) = (spinning(), Bone::GripRight.track(Channel::Rotation));
    bench.edit(|edit, id| edit.retime(id, &keys(track, &[0.5]), Retime::shift(0.25)));
    assert_eq!(bench.clip().layers()[0].range, Some([0.0, 0.75]));
    bench.edit(|edit, id| edit.insert_time(id, &[track], time(0.25), Retime::shift(0.125)));
    assert_eq!(bench.clip().layers()[0].range, Some([0.0, 0.875]));
}

#[test]
fn only_a_clip_with_a_spin_has_source_of_version_2() {
    let mut bench = spinning();
    bench.edit(|edit, id| edit.name_pose(id, time(0.5), "Caught"));
    assert_eq!(bench.saved()["haymaker"]["version"], 2);

    let mut reopened = Bench::on_text(&clip_text(bench.0.pack()));
    reopened.edit(|edit, id| edit.set_layer(id, 0, None));
    assert_eq!(reopened.saved()["haymaker"], json!({"version": 1, "poses": {"0.5": "Caught"}}));
}

#[test]
fn source_of_version_2_opens_whole() {
    let mut bench = Bench::on_text(include_str!("../formats/source-2.json"));
    let spin = Spin { axis: Vec3::X, point: Vec3::ZERO, turns: 1 };
    assert!(bench.0.pack().problems().is_empty());
    assert_eq!(
        (bench.clip().layers(), bench.clip().pose_name(time(0.5))),
        (&[twirl(spin, [0.0, 0.5])][..], Some("Caught"))
    );
    let before = bench.saved();
    bench.edit(|edit, id| edit.name_pose(id, time(0.5), "Caught"));
    assert_eq!(bench.saved(), before);
}

#[test]
fn a_twirl_at_the_end_of_a_hold_plays_during_it() {
    let keys = json!({"0": [0, 0, 0], "0.25": [10, 0, 0], "0.75": [10, 0, 0], "1": [0, 0, 0]});
    let mut bench = Bench::with_bones(true, &json!({"right_arm": {"rotation": keys}}));
    let (staging, bone) = (holding(None, Side::Right), Bone::RightArm);
    let before = bench.frame(&staging, 0.25);
    let handle = before.limb(Side::Right).handle(bone).unwrap();
    let (turn, end) = (Turn { bone, handle, axis: Vec3::Z, degrees: 400.0 }, time(0.75));
    let values = [(ROTATION, handle.turned_by(Quat::from_rotation_z(turn.degrees.to_radians())))];
    bench.edit(|edit, id| edit.key_turn(id, end, &turn, |edit| edit.change_pose(id, end, &values)));
    assert_eq!(
        (bench.clip().layers()[0].range, bench.frame(&staging, 0.25)),
        (Some([0.25, 0.75]), before)
    );
}

#[test]
fn the_other_hands_copy_spins_as_its_mirror_image() {
    let mut bench = Bench::with_bones(true, &json!({}));
    let spin = Spin { axis: vec3(0.6, 0.48, 0.64), point: vec3(1.0, 4.0, 2.0), turns: 2 };
    bench.edit(|edit, id| edit.add_layer(id, twirl(spin, [0.0, 1.0])));
    bench.1 = bench.mirror();
    let staging = holding(Some("iron_sword"), Side::Left);
    let placed = |bench: &Bench| bench.frame(&staging, 0.3).limb(Side::Left).item();
    let mirrored = placed(&bench);
    bench.edit(|edit, id| edit.unlink(id).and_then(|()| edit.bake_again(id)));
    assert!(placed(&bench).abs_diff_eq(mirrored, 0.005));
}
