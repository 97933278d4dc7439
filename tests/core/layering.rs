//! Pose layers, who holds an item, and the camera's lean.

use std::sync::Arc;

use glam::{Mat4, Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::clip::{Clip, Effect, Lane, Layer, Moment};
use haymaker_core::edit::{EditError, Holder, Holding, Retime};
use haymaker_core::look::Library;
use haymaker_core::playback::{Cast, Staging, Take};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side};
use haymaker_core::stack::Stack;
use proptest::prelude::*;
use serde_json::json;

use crate::reshaping::{check_near, dense, moments, motions, turning, value};
use crate::support::*;

fn staging(clip: &Clip, other_item: Option<&str>) -> Staging {
    let stack = Stack::new([], Version::default());
    let cast = Cast {
        other_item: other_item.map(|id| stack.item(id)),
        acting: stack.cast_for(clip).acting,
        main_arm: stack.cast_for(clip).acting,
        ..Cast::holding(Some(stack.item("diamond_sword")))
    };
    stack.stage(cast, Some(clip), Rig::of(Version::default()))
}

/// Where a hand draws its item, if it shows any.
fn drawn(clip: &Clip, staging: &Staging, side: Side, seconds: f32) -> Option<Mat4> {
    let frame = Take::new(clip, staging).frame(Moment::at(time(seconds)));
    Some(frame.limb(side).item() * Library::default().held(&frame, side).parts.first()?.matrix)
}

/// In degrees, and in model units at the item's origin.
#[track_caller]
fn check_same(a: Mat4, b: Mat4, [degrees, units]: [f32; 2]) {
    let turn =
        (0..3).map(|it| a.col(it).normalize().distance(b.col(it).normalize())).fold(0.0, f32::max);
    let found = [turn.to_degrees(), 16.0 * a.w_axis.distance(b.w_axis)];
    assert!(found[0] <= degrees && found[1] <= units, "{found:?}");
}

impl Bench {
    fn add_pose_layer(&mut self, range: [f32; 2]) -> u16 {
        self.edit(|edit, id| {
            edit.add_pose_layer(id, (Bone::RightArm, time(range[0])), Some(range), 0.2)
        })
    }

    fn change_layer(&mut self, index: usize, change: impl FnOnce(&mut Layer)) {
        let mut layer = self.clip().layers()[index].clone();
        change(&mut layer);
        self.edit(|edit, id| edit.set_layer(id, index, Some(layer)));
    }

    fn hand_to(
        &mut self,
        holder: Holder,
        range: [f32; 2],
        other_item: Option<&str>,
        replaced: Option<usize>,
    ) {
        let holding = Holding {
            holder,
            side: Side::Right,
            range: range.map(time),
            contact: time(range[0]),
            staging: Arc::new(staging(self.clip(), other_item)),
            library: Arc::default(),
            aspect: 16.0 / 9.0,
        };
        self.edit(|edit, id| edit.set_holder(id, &holding, replaced));
    }

    fn tokens(&self) -> Vec<(f32, &str)> {
        let events = self.clip().markers(Lane::Events).iter().filter(|it| !it.is_clip_property());
        events.map(|it| (it.time.seconds(), it.text.as_str())).collect()
    }

    /// The copy for the other hand, baked anew from its own mirrored source.
    fn check_mirror_image(&mut self) {
        let copy = self.mirror();
        let mirrored = self.0.pack().clip(copy).unwrap().clone();
        self.edit(|edit, _| edit.unlink(copy).and_then(|()| edit.bake_again(copy)));
        let (baked, rig) = (self.0.pack().clip(copy).unwrap(), Rig::of(Version::default()));
        for (seconds, side) in moments().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            let item = |clip: &Clip| {
                rig.limb(side, &clip.sample(Moment::at(time(seconds)), Version::default())).item()
            };
            check_same(item(&mirrored), item(baked), [0.6, 0.15]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_pose_layer_with_no_keys_changes_nothing(motion in motions(200)) {
        let mut bench = motion.bench();
        let (text, before) = (clip_text(bench.0.pack()), bench.saved());
        bench.add_pose_layer([0.3, 0.6]);
        prop_assert_eq!(&bench.saved()["bones"], &before["bones"]);
        bench.edit(|edit, id| edit.set_layer(id, 0, None));
        prop_assert_eq!(bench.saved(), before);
        bench.0.go_to(bench.0.position() - 2);
        prop_assert_eq!(clip_text(bench.0.pack()), text);
    }

    #[test]
    fn a_pose_layer_shows_what_is_posed_below_another_and_merges_to_the_same(
        motion in motions(80), turns in [[-50..50, -50..50, -50..50], [-50..50, -50..50, -50..50]],
    ) {
        let mut bench = motion.bench();
        let (before, grip) = (bench.clip().clone(), Bone::GripRight.track(Channel::Rotation));
        let groups = [0, 1].map(|_| bench.add_pose_layer([0.4, 0.6]));
        bench.change_layer(0, |layer| layer.strength = 0.5);
        for (group, turn) in groups.into_iter().rev().zip(turns) {
            let turn = Vec3::from(turn.map(|it| it as f32));
            let values = [(ROTATION, turn), (POSITION, turn / 10.0), (grip, -turn)];
            bench.edit(|edit, id| edit.key_layer(id, group, time(0.5), &values));
            let mut posed = motion.bench();
            posed.edit(|edit, id| edit.key_pose(id, time(0.5), &values));
            check_near((posed.clip(), 0.5), (bench.clip(), 0.5), 2.5);
        }
        prop_assert_eq!(bench.clip().track(ROTATION), before.track(ROTATION));
        [0.0, 0.15, 0.85, 1.0].into_iter().for_each(|at| check_near((&before, at), (bench.clip(), at), 2.0));

        let layered = bench.clip().clone();
        for _ in groups {
            bench.edit(|edit, id| edit.merge_layer(id, 0));
        }
        prop_assert!(bench.clip().layers().is_empty());
        moments().for_each(|at| check_near((&layered, at), (bench.clip(), at), 3.0));
    }

    #[test]
    fn a_toss_has_no_jump_and_flies_its_arc_whatever_the_hand_does(
        motion in motions(70), height in 0..20_u8, turns in -3..4_i16,
    ) {
        let mut bench = motion.bench();
        let (before, height) = (bench.clip().clone(), f32::from(height) / 10.0);
        bench.hand_to(Holder::Nobody, [0.25, 0.75], None, None);
        let mut point = Vec3::ZERO;
        bench.change_layer(0, |layer| {
            let Effect::Toss { height: own, spin, .. } = &mut layer.effect else { panic!() };
            (*own, spin.turns, point) = (height, turns, spin.point);
        });
        let (clip, staging) = (bench.clip(), staging(&before, None));
        moments().filter(|at| *at <= 0.25 || *at >= 0.75).for_each(|at| check_near((&before, at), (clip, at), 2.0));
        // No step is larger than the fastest part of the flight asks for, with the tolerance at each end.
        let item = |seconds| drawn(clip, &staging, Side::Right, seconds).unwrap();
        for from in (0..=1004_u16).map(|step| 0.249 + f32::from(step) / 2000.0) {
            check_same(item(from), item(from + 0.0005), [1.26 + 0.4, 0.4 + 0.1]);
        }
        let middle = |seconds| {
            let frame = Take::new(clip, &staging).frame(Moment::at(time(seconds)));
            frame.limb(Side::Right).handle(Bone::GripRight).unwrap().about(point).pivot()
        };
        for share in [0.25, 0.5, 0.9] {
            let arc = middle(0.25).lerp(middle(0.75), share) + Vec3::Y * height * 4.0 * share * (1.0 - share);
            prop_assert!(middle(0.25 + share / 2.0).distance(arc) < 0.005);
        }
        // Nothing is left for the blend to rest to unwind.
        let grip = Bone::GripRight.track(Channel::Rotation);
        prop_assert!(!clip.reads_sides(grip, time(1.0)) || value(clip, grip, 1.0).abs_diff_eq(value(&before, grip, 1.0), 0.2));
        bench.check_mirror_image();
    }

    #[test]
    fn a_passed_item_neither_jumps_nor_slides(motion in motions(40)) {
        let mut bench = motion.bench();
        bench.hand_to(Holder::OtherHand, [0.25, 0.75], None, None);
        // The contacts stay closed through a later edit.
        bench.edit(|edit, id| edit.key_value(id, key(POSITION, 0.3), vec3(-3.0, 2.0, 1.0)));
        let (clip, staging) = (bench.clip(), staging(bench.clip(), None));
        for (seconds, from, to) in [(0.25_f32, Side::Right, Side::Left), (0.75, Side::Left, Side::Right)] {
            let [before, after] = [(from, seconds.next_down()), (to, seconds)].map(|(side, at)| drawn(clip, &staging, side, at));
            check_same(before.unwrap(), after.unwrap(), [0.4, 0.15]);
            prop_assert!(drawn(clip, &staging, from, seconds).is_none());
        }
        let in_hand = |at| Rig::of(Version::default()).grip(Side::Left, &clip.sample(Moment::at(time(at)), Version::default()));
        moments().filter(|at| (0.25..=0.75).contains(at)).for_each(|at| check_same(in_hand(0.25), in_hand(at), [0.4, 16.0 * 0.1]));
        bench.check_mirror_image();
    }

    #[test]
    fn the_item_of_a_locked_hand_stays_still_on_the_other_and_so_does_one_alone(
        motion in motions(50), is_alone: bool, is_rigid: bool,
    ) {
        let mut bench = motion.bench();
        bench.hand_to(if is_alone { Holder::WithOtherItem } else { Holder::Both }, [0.25, 0.75], Some("arrow"), None);
        let index = bench.clip().layers().iter().position(|it| it.bone == Bone::LeftArm);
        match index {
            Some(index) => bench.change_layer(index, |layer| {
                let Effect::GripLock(grasp) = &mut layer.effect else { panic!() };
                grasp.is_rigid = is_rigid;
            }),
            None => bench.edit(|edit, id| edit.key_pose(id, time(0.6), &[(Bone::LeftArm.track(Channel::Position), vec3(-4.0, -9.0, 2.0))]).map(drop)),
        }
        let staging = staging(bench.clip(), Some("arrow"));
        let on_item = |at| {
            let [sword, arrow] = Side::BOTH.map(|side| drawn(bench.clip(), &staging, side, at).unwrap());
            let (_, turn, place) = sword.to_scale_rotation_translation();
            Mat4::from_rotation_translation(turn, place).inverse() * arrow
        };
        moments().filter(|at| (0.25..=0.75).contains(at)).for_each(|at| check_same(on_item(0.25), on_item(at), [0.2, 0.06]));
        bench.check_mirror_image();
    }
}

#[test]
fn a_new_pose_layer_lasts_as_long_as_the_pose_and_leaves_the_ends_at_rest() {
    let mut bench = turning(false, &dense(|at| (400.0 * at.min(1.0 - at)).min(100.0)));
    bench.edit(|edit, id| edit.add_pose_layer(id, (Bone::RightArm, time(0.5)), None, 0.1));
    let [start, end] = bench.clip().layers()[0].range.unwrap();
    assert!((0.18..0.25).contains(&start) && (0.75..0.82).contains(&end), "{start} {end}");
}

#[test]
fn strength_mute_and_solo_act_on_every_part_of_a_layer() {
    let mut bench = turning(true, &json!({"0": [0, 0, 0], "1": [0, 0, 0]}));
    let (plain, grip) = (bench.saved()["bones"].clone(), Bone::GripRight.track(Channel::Position));
    let group = bench.add_pose_layer([0.4, 0.6]);
    bench.edit(|edit, id| {
        edit.key_layer(id, group, time(0.5), &[(POSITION, Vec3::X * 4.0), (grip, Vec3::X * 2.0)])
    });
    let wave = Effect::Wave { channel: Channel::Position, size: Vec3::X, cycles: 1, phase: -90.0 };
    bench.edit(|edit, id| edit.add_layer(id, Layer::new(Bone::RightArm, wave)));
    let shown = |bench: &Bench| {
        [POSITION, grip].map(|id| (value(bench.clip(), id, 0.5).x * 10.0).round() / 10.0)
    };
    assert_eq!(shown(&bench), [5.0, 2.0]);
    bench.change_layer(0, |layer| layer.strength = 0.5);
    assert_eq!(shown(&bench), [3.0, 1.0]);
    bench.change_layer(0, |layer| layer.is_solo = true);
    assert_eq!(shown(&bench), [2.0, 1.0]);
    bench.change_layer(0, |layer| layer.is_muted = true);
    assert_eq!(shown(&bench), [1.0, 0.0]);
    bench.change_layer(1, |layer| layer.is_muted = true);
    assert_eq!(bench.saved()["bones"], plain);
    let id = bench.1;
    let refusal =
        bench.0.edit("Pose", |edit| edit.key_layer(id, group, time(0.5), &[(POSITION, Vec3::Y)]));
    assert_eq!(refusal, Err(EditError::LayerIsOff));
}

#[test]
fn the_tokens_of_a_pass_follow_its_range_and_go_with_it() {
    let mut bench = turning(true, &json!({"0": [0, 0, 0], "1": [10, 0, 0]}));
    bench.hand_to(Holder::OtherHand, [0.25, 0.75], None, None);
    let expected = |start, end| {
        [
            (0.0, "dual_handed"),
            (start, "hide_right_switch_item_*"),
            (start, "left_switch_item_minecraft:diamond_sword"),
            (end, "hide_left_switch_item_*"),
            (end, "show_right_switch_item"),
        ]
    };
    assert_eq!(bench.tokens(), expected(0.25, 0.75));
    bench.change_layer(0, |layer| layer.range = Some([0.3, 0.6]));
    assert_eq!(bench.tokens(), expected(0.3, 0.6));
    bench.edit(|edit, id| {
        edit.hold_pose(id, &Vec::from_iter(edit.clip(id)?.track_ids()), time(0.4), 0.2)
    });
    assert_eq!(bench.tokens(), expected(0.3, 0.8));
    bench.edit(|edit, id| edit.set_length(id, time(0.7)));
    assert_eq!(bench.tokens(), expected(0.3, 0.8)[..3]);
    bench.edit(|edit, id| edit.set_length(id, time(1.0)));
    assert_eq!(bench.tokens(), expected(0.3, 0.8));
    bench.hand_to(Holder::ThisHand, [0.3, 0.8], None, Some(0));
    assert!(bench.tokens() == [(0.0, "dual_handed")] && bench.clip().layers().is_empty());
}

#[test]
fn a_hold_remembers_its_item_and_one_in_the_air_cannot_be_posed() {
    let mut bench = turning(true, &json!({"0": [0, 0, 0], "1": [10, 0, 0]}));
    bench.hand_to(Holder::Nobody, [0.25, 0.75], None, None);
    let mut reopened = Bench::on_text(&clip_text(bench.0.pack()));
    let cast = Stack::new([], Version::default()).cast_for(reopened.clip());
    assert_eq!(cast.item.unwrap().id(), "minecraft:diamond_sword");
    let (id, at) = (reopened.1, key(Bone::GripRight.track(Channel::Rotation), 0.5));
    assert_eq!(
        reopened.0.edit("Pose", |edit| edit.key_value(id, at, Vec3::X)),
        Err(EditError::NotInHand)
    );
}

#[test]
fn the_camera_leans_the_way_of_the_swing_kicks_on_the_hit_and_ends_at_rest() {
    let across = json!({"0": [0, 0, 0], "0.2": [0, 0, 0], "0.4": [-12, 0, 0], "1": [-12, 0, 0]});
    let mut bench = Bench::with_bones(true, &json!({"right_arm": {"position": across}}));
    let lean = Layer::new(Bone::Camera, Effect::Lean { side: Side::Right, delay: 0.06 });
    bench.edit(|edit, id| {
        edit.add_layer(id, lean).and_then(|_| edit.name_pose(id, time(0.7), "Hit"))
    });
    let rig = Rig::of(Version::default());
    let pose = |seconds| bench.clip().sample(Moment::at(time(seconds)), Version::default());
    let way = |bone, point| {
        let [from, to] = [0.2, 0.39].map(|at| rig.local(bone, &pose(at)).transform_point3(point).x);
        (to - from).signum()
    };
    assert_eq!(way(Bone::Camera, Vec3::NEG_Z), way(Bone::RightArm, Vec3::ZERO));
    let degrees = |at| value(bench.clip(), Bone::Camera.track(Channel::Rotation), at).length();
    assert!((2.3..2.7).contains(&degrees(0.4)) && degrees(0.69) < 0.15 && degrees(0.74) > 1.0);
    assert_eq!([0.0, 1.0].map(degrees), [0.0; 2]);
    bench.check_mirror_image();
}

#[test]
fn source_of_version_3_opens_whole_and_version_1_is_written_where_it_is_enough() {
    let mut bench = Bench::on_text(include_str!("../formats/source-3.json"));
    let before = bench.clip().clone();
    assert!(bench.0.pack().problems().is_empty());
    assert_eq!((before.layers().len(), before.pins().count()), (9, 1));
    let id = bench.1;
    bench.edit(|edit, _| edit.bake_again(id));
    moments().for_each(|at| check_near((&before, at), (bench.clip(), at), 2.0));
    assert_eq!(bench.saved()["haymaker"]["version"], 3);

    while !bench.clip().layers().is_empty() {
        bench.edit(|edit, id| edit.set_layer(id, 0, None));
    }
    assert_eq!(bench.saved()["haymaker"], json!({"version": 1, "pins": [0.5]}));
}

#[test]
fn a_toss_turns_the_other_way_only_when_it_is_played_backwards() {
    let turns = |times: &[f32], retime| {
        let all = json!({"0": [0, 0, 0], "0.25": [5, 0, 0], "0.75": [9, 0, 0], "1": [0, 0, 0]});
        let mut bench = turning(true, &all);
        bench.hand_to(Holder::Nobody, [0.25, 0.75], None, None);
        bench.edit(|edit, id| edit.retime(id, &keys(ROTATION, times), retime));
        let Effect::Toss { spin, .. } = bench.clip().layers()[0].effect else { panic!() };
        spin.turns
    };
    assert_eq!(turns(&[0.25], Retime::shift(0.6)), 1);
    assert_eq!(turns(&[0.25, 0.75], Retime::stretch(0.5, -1.0)), -1);
}
