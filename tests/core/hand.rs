//! The Hand tool's solver, and keying what it finds.

use glam::{Quat, Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::clip::{Effect, Layer, Mode, Spin};
use haymaker_core::edit::{Retime, Selection};
use haymaker_core::look::Library;
use haymaker_core::playback::{Frame, Staging};
use haymaker_core::rig::HandSolver;
use haymaker_core::skeleton::{Bone, Channel, Side};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const ASPECT: f32 = 16.0 / 9.0;
const ITEMS: [&str; 5] = ["iron_sword", "iron_axe", "mace", "bow", "apple"];

fn solver(frame: &Frame, side: Side) -> HandSolver {
    Library::default().solver(frame, side, ASPECT).unwrap()
}

/// The fist, and the direction from there to the tip.
fn hand_of(frame: &Frame, side: Side) -> (Vec3, Vec3) {
    let limb = frame.limb(side);
    let tip = Library::default().held(frame, side).tip(&limb).unwrap();
    (limb.fist(), (limb.item().transform_point3(tip) - limb.fist()).normalize())
}

impl Bench {
    fn pose(
        &mut self,
        staging: &Staging,
        seconds: f32,
        change: impl FnOnce(&mut HandSolver),
    ) -> Frame {
        let side = staging.cast().acting;
        let mut solver = solver(&self.frame(staging, seconds), side);
        change(&mut solver);
        self.edit(|edit, id| edit.key_hand(id, side, time(seconds), &solver.values()));
        self.frame(staging, seconds)
    }
}

/// A place in and around the view, as a point.
fn place() -> impl Strategy<Value = Vec3> {
    (-1.3..1.3_f32, -0.8..0.6_f32, 0.5..1.4_f32).prop_map(|(x, y, depth)| vec3(x, y, -1.0) * depth)
}

fn direction() -> impl Strategy<Value = Vec3> {
    [-1.0..1.0_f32, -1.0..1.0_f32, -1.0..1.0_f32]
        .prop_map(|it| Vec3::from(it).normalize_or(Vec3::Y))
}

fn player() -> impl Strategy<Value = Staging> {
    (prop::sample::select(&ITEMS[..]), prop::sample::select(&Side::BOTH[..]))
        .prop_map(|(item, side)| holding(Some(item), side))
}

fn degrees_between(a: &Frame, b: &Frame, side: Side) -> [f32; 2] {
    let parts = |frame: &Frame| {
        let limb = frame.limb(side);
        [limb.skin_matrix(Default::default()), limb.item()]
            .map(|it| it.to_scale_rotation_translation().1.normalize())
    };
    [0, 1].map(|index| parts(a)[index].angle_between(parts(b)[index]).to_degrees())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fist_and_the_item_go_where_they_are_told_and_the_shoulder_stays_out_of_view(
        staging in player(),
        is_v2: bool,
        body in [-8..8, -8..8, -8..8],
        // The arm's tuning fades during the first 0.18 s.
        seconds in prop::sample::select(&[0.0, 0.05, 0.5][..]),
        moves in prop::collection::vec((place(), direction(), -180.0..180.0_f32, direction()), 1..4),
    ) {
        let side = staging.cast().acting;
        let mut bench = Bench::with_bones(is_v2, &json!({"body": {"rotation": body}}));
        for (mut fist, pointing, roll, elbow) in moves {
            let frame = bench.pose(&staging, seconds, |solver| {
                fist = solver.within_reach(fist);
                solver.move_fist(fist);
                solver.point(pointing);
                solver.roll(roll);
                solver.swing_arm(solver.arm_direction() + 0.3 * elbow);
            });
            let found = hand_of(&frame, side);
            prop_assert!(found.0.distance(fist) <= 0.005, "{} is not {fist}", found.0);
            prop_assert!(found.1.angle_between(pointing).to_degrees() <= 1.0, "{} is not {pointing}", found.1);
            prop_assert!(!frame.limb(side).shows_shoulder(ASPECT));
        }
    }

    #[test]
    fn a_small_drag_makes_a_small_change(
        staging in player(),
        is_v2: bool,
        (fist, pointing, roll) in (place(), direction(), -180.0..180.0_f32),
        (nudge, handle) in (direction(), 0..4),
    ) {
        let side = staging.cast().acting;
        let mut bench = Bench::with_bones(is_v2, &json!({}));
        let before = bench.pose(&staging, 0.5, |solver| {
            solver.move_fist(solver.within_reach(fist));
            solver.point(pointing);
            solver.roll(roll);
        });
        // About two pixels of a picture that is 720 high.
        let after = bench.pose(&staging, 0.5, |solver| match handle {
            0 => solver.move_fist(solver.within_reach(solver.fist() + 0.004 * nudge)),
            1 => solver.point(solver.direction() + 0.008 * nudge),
            2 => solver.roll(nudge.x),
            _ => solver.swing_arm(solver.arm_direction() + 0.01 * nudge),
        });
        let turned = degrees_between(&before, &after, side);
        prop_assert!(turned.iter().all(|it| *it < 3.0), "{turned:?}");
        for track in [side.arm(), side.grip()].map(|bone| bone.track(Channel::Rotation)) {
            // Near a right angle of the middle axis, no numbers can follow a small turn closely.
            let middle = before.pose()[track][if is_v2 { 1 } else { 2 }].to_radians().cos().abs();
            let change = (after.pose()[track] - before.pose()[track]).abs().max_element();
            prop_assert!(change * middle.min(0.5) < 3.0, "{track:?} {change} {}", before.pose()[track]);
        }
    }

    #[test]
    fn any_pose_stays_as_it_is_until_it_is_dragged(
        staging in player(),
        is_v2: bool,
        numbers in prop::collection::vec([-400..400, -400..400, -400..400], 4),
    ) {
        let side = staging.cast().acting;
        let keys = |from: usize| json!({"rotation": numbers[from], "position": numbers[from + 1].map(|it| it / 80)});
        let bones = Value::from_iter([(side.arm().name(), keys(0)), (side.grip().name(), keys(2))]);
        let frame = Bench::with_bones(is_v2, &bones).frame(&staging, 0.5);
        let (mut solver, mut solved) = (solver(&frame, side), frame.clone());
        solver.move_fist(solver.within_reach(solver.fist() + Vec3::X * 1e-4));
        *solved.pose_mut() = solver.pose();
        let turned = degrees_between(&frame, &solved, side);
        prop_assert!(turned.iter().all(|it| *it < 0.3), "{turned:?}");
        prop_assert!(solved.limb(side).fist().distance(frame.limb(side).fist()) < 0.002);
    }

    #[test]
fn a_roll_leaves_the_tip_where_it_is(staging in player(), pointing in direction(), roll in -400.0..400.0_f32) {
    let side = staging.cast().acting;
    let mut solver = solver(&Bench::with_bones(true, &json!({})).frame(&staging, 0.5), side);
    solver.point(pointing);
    let tip = solver.tip().unwrap();
    solver.roll(roll);
    prop_assert!(solver.tip().unwrap().distance(tip) < 0.005, "{tip} {:?}", solver.tip());
}

#[test] fn the_left_hand_is_solved_as_the_mirror_image_of_the_right(fist in place(), pointing in direction()) {
        let [right, left] = [(Side::Right, 1.0), (Side::Left, -1.0)].map(|(side, sign)| {
            let frame = Bench::with_bones(true, &json!({})).frame(&holding(None, side), 0.5);
            let mut solver = solver(&frame, side);
            solver.move_fist(solver.within_reach(fist * vec3(sign, 1.0, 1.0)));
            solver.roll(pointing.x * 90.0 * sign);
            solver.values()
        });
        prop_assert!((right[0].1 * vec3(1.0, -1.0, -1.0)).abs_diff_eq(left[0].1, 0.1), "{right:?} {left:?}");
        prop_assert!((right[1].1 * vec3(-1.0, 1.0, 1.0)).abs_diff_eq(left[1].1, 0.03), "{right:?} {left:?}");
    }
}

#[test]
fn the_grip_turns_only_for_what_the_arm_cannot_reach() {
    let (staging, mut bench) =
        (holding(Some("iron_sword"), Side::Right), Bench::with_bones(true, &json!({})));
    let grip = Bone::GripRight.track(Channel::Rotation);
    let upright = hand_of(&bench.frame(&staging, 0.5), Side::Right).1;
    bench.pose(&staging, 0.5, |solver| {
        solver.move_fist(solver.fist() + vec3(-0.2, 0.1, 0.0));
        solver.point(Quat::from_rotation_z(1.0) * upright);
    });
    assert!(bench.clip().track(grip).is_empty());
    assert!(
        bench.pose(&staging, 0.5, |solver| solver.point(Vec3::NEG_Z)).pose()[grip].length() > 40.0
    );
    let back =
        bench.pose(&staging, 0.5, |solver| solver.point(Quat::from_rotation_z(1.0) * upright));
    assert_eq!(back.pose()[grip], Vec3::ZERO);
}

#[test]
fn a_first_pose_is_smooth_and_returns_to_rest_and_later_ones_leave_it_alone() {
    let (staging, mut bench) =
        (holding(Some("iron_sword"), Side::Right), Bench::with_bones(true, &json!({})));
    let first =
        bench.pose(&staging, 0.25, |solver| solver.move_fist(solver.fist() + Vec3::Y * 0.1));
    bench.pose(&staging, 0.5, |solver| solver.point(Vec3::NEG_Z));
    assert_eq!(bench.frame(&staging, 0.25), first);
    for track in Side::Right.hand_tracks().into_iter().take(3) {
        assert_eq!(
            [0.0, 1.0].map(|seconds| bench.frame(&staging, seconds).pose()[track]),
            [Vec3::ZERO; 2]
        );
        assert_eq!(bench.clip().track_mode_at(track, time(0.5)), Mode::CatmullRom);
    }
}

#[test]
fn the_elbow_hardly_moves_an_item_that_is_held_far_from_its_pivot() {
    let mut bench = Bench::with_bones(false, &json!({"itemgrip_right": {"position": [3, -8, 6]}}));
    let staging = holding(Some("bow"), Side::Right);
    let before = bench.frame(&staging, 0.0);
    let after = bench.pose(&staging, 0.0, |solver| {
        solver.swing_arm(solver.arm_direction() + vec3(-0.6, 0.3, 0.0))
    });
    let [arm, item] = degrees_between(&before, &after, Side::Right);
    assert!(arm > 25.0 && item < 8.0, "{arm} {item}");
}

#[test]
fn angles_stay_near_those_of_the_keys_around() {
    let wound = json!({"right_arm": {"rotation": {"0": [360, 0, -720], "1": [370, 0, -720]}}});
    let (staging, mut bench) =
        (holding(Some("iron_sword"), Side::Right), Bench::with_bones(true, &wound));
    let frame = bench.pose(&staging, 0.5, |solver| solver.move_fist(vec3(0.3, -0.4, -1.0)));
    assert!(frame.pose()[ROTATION].abs_diff_eq(vec3(365.0, 0.0, -720.0), 45.0));
}

#[test]
fn the_hand_is_posed_on_top_of_layers() {
    let staging = holding(Some("iron_sword"), Side::Right);
    let wave =
        |channel| Effect::Wave { channel, size: vec3(3.0, 2.0, 1.0), cycles: 1, phase: 20.0 };
    let layers = [
        Layer::new(Bone::RightArm, wave(Channel::Rotation)),
        Layer::new(Bone::RightArm, wave(Channel::Position)),
        Layer::new(Bone::GripRight, Effect::Lag { delay: 0.08, overshoot: 0.5 }),
        Layer::new(
            Bone::GripRight,
            Effect::Spin(Spin { axis: Vec3::X, point: Vec3::ZERO, turns: 1 }),
        ),
    ];
    for layer in layers {
        let mut bench = Bench::with_bones(
            true,
            &json!({"right_arm": {"rotation": {"0": [0, 0, 0], "1": [-40, 20, 30]}}}),
        );
        bench.edit(|edit, id| edit.add_layer(id, layer.clone()));
        let (fist, pointing) = (vec3(0.3, -0.4, -1.0), vec3(-0.6, 0.3, -0.7).normalize());
        let frame = bench.pose(&staging, 0.3, |solver| {
            solver.move_fist(fist);
            solver.point(pointing);
        });
        let found = hand_of(&frame, Side::Right);
        assert!(
            found.0.distance(fist) <= 0.005 && found.1.angle_between(pointing).to_degrees() <= 1.0,
            "{layer:?} {found:?}"
        );
    }
}

fn held() -> Bench {
    let keys = json!({"0": [0, 0, 0], "0.25": [10, 0, 0], "0.5": [10, 0, 0], "1": [0, 0, 0]});
    Bench::with_bones(true, &json!({"right_arm": {"rotation": keys}}))
}

#[test]
fn a_held_pose_changes_at_both_ends() {
    let staging = holding(Some("iron_sword"), Side::Right);
    for seconds in [0.25, 0.5] {
        let mut bench = held();
        let posed = bench.pose(&staging, seconds, |solver| solver.point(Vec3::NEG_Z));
        assert_eq!(
            [0.25, 0.4, 0.5].map(|it| bench.frame(&staging, it).pose().clone()),
            [(); 3].map(|()| posed.pose().clone())
        );
        assert_eq!(bench.frame(&staging, 1.0).pose(), bench.frame(&staging, 0.0).pose());
    }
}

#[test]
fn a_pose_that_was_only_keyed_again_changes_by_itself() {
    let keys = json!({"0": [0, 0, 0], "0.25": [10, 0, 0], "0.5": [10, 0, 0]});
    let mut bench = Bench::with_bones(true, &json!({"right_arm": {"rotation": keys}}));
    bench.edit(|edit, id| edit.change_pose(id, time(0.5), &[(ROTATION, Vec3::Y)]));
    assert_eq!(bench.saved()["bones"]["right_arm"]["rotation"]["0.25"], json!([10, 0, 0]));
}

#[test]
fn a_name_moves_and_goes_with_its_pose() {
    let mut bench = held();
    let plain = bench.saved();
    bench.edit(|edit, id| edit.name_pose(id, time(0.5), " Big \"hit\" "));
    assert_eq!(bench.saved()["haymaker"], json!({"version": 1, "poses": {"0.5": "Big \"hit\""}}));
    let moved: Selection =
        bench.edit(|edit, id| edit.retime(id, &keys(ROTATION, &[0.5]), Retime::shift(0.25)));
    assert_eq!(Vec::from_iter(bench.clip().pose_names()), [(time(0.75), "Big \"hit\"")]);
    assert_eq!(bench.clip().other_end_of_hold(time(0.75), Version::default()), Some(time(0.25)));
    bench.edit(|edit, id| edit.delete(id, &moved));
    assert_eq!(bench.saved().get("haymaker"), None);
    bench.0.go_to(0);
    assert_eq!(bench.saved(), plain);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tip_that_is_dragged_about_and_back_leaves_the_item_as_it_was(
        staging in player(),
        way in prop::collection::vec((-1.2..1.2_f32, 0.6..1.0_f32), 3..9),
    ) {
        let side = staging.cast().acting;
        let mut bench = Bench::with_bones(true, &json!({}));
        let rest = solver(&bench.frame(&staging, 0.5), side);
        let (fist, length) = (rest.fist(), rest.tip().unwrap().distance(rest.fist()));
        let up = Vec3::Y.reject_from(fist).normalize() * length;
        let mut drag_to = |(lean, share): (f32, f32)| {
            let aside = Quat::from_axis_angle(fist.normalize(), lean) * up * share;
            bench.pose(&staging, 0.5, |it| it.drag_tip(Vec3::ZERO, (fist + aside).normalize(), 1.0))
        };
        let before = drag_to((0.0, 0.9));
        way.into_iter().for_each(|place| drop(drag_to(place)));
        let [_, item] = degrees_between(&before, &drag_to((0.0, 0.9)), side);
        prop_assert!(item < 1.0, "{item}");
    }
}

#[test]
fn the_tip_of_a_round_item_is_on_its_middle_line() {
    for side in Side::BOTH {
        let frame = Bench::with_bones(true, &json!({})).frame(&holding(Some("apple"), side), 0.5);
        let (look, limb) = (Library::default().held(&frame, side), frame.limb(side));
        let from_fist =
            |point: Option<Vec3>| limb.item().transform_point3(point.unwrap()) - limb.fist();
        let [tip, corner] = [look.tip(&limb), look.farthest(&limb)]
            .map(|it| from_fist(it).angle_between(from_fist(look.middle())).to_degrees());
        assert!(tip < 5.0 && corner > 10.0, "{tip} {corner}");
    }
}

#[test]
fn an_item_with_two_ends_points_up_along_its_own_length() {
    for (item, side) in
        ["shield", "bow"].into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
    {
        let frame = Bench::with_bones(true, &json!({})).frame(&holding(Some(item), side), 0.5);
        let direction = hand_of(&frame, side).1;
        let flat = Library::default().held(&frame, side).flat().unwrap();
        let flat = frame.limb(side).item().transform_vector3(flat).normalize();
        assert!(direction.y > 0.6 && direction.dot(flat).abs() < 0.1, "{item} {direction} {flat}");
    }
}
