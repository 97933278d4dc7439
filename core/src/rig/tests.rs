//! The expected numbers were worked out by a separate implementation, for a 1920×1080 screen.

use glam::{Vec2, vec2, vec3};
use proptest::prelude::*;

use super::*;

const CONVENTIONS: [Convention; 3] = [Convention::V2, Convention::LegacyZyx, Convention::LegacyXyz];
const TIP: Vec3 = vec3(16.0, 16.0, 8.0);
const FIST: Vec3 = vec3(-1.0, 10.0, 0.0);

/// Where a sword's model is, whose `display` is that of `item/handheld`.
fn sword(limb: Limb<'_>) -> Mat4 {
    let display = Mat4::from_translation(vec3(0.0, 4.0, 0.5) * UNIT)
        * rotation_xyz(vec3(0.0, -90.0, 55.0))
        * view::scale(0.85)
        * Mat4::from_translation(Vec3::splat(-0.5));
    limb.item() * display * view::scale(UNIT)
}

fn sword_tuning(side: Side) -> Tuning {
    let rotation = vec3(12.2568, 2.8016 * side.sign(), 0.0);
    Tuning { rotation, pivot: vec3(0.0, 0.0389, 0.0195), ..Tuning::default() }
}

fn posed(convention: Convention, bone: Bone, values: &[(Channel, [f32; 3])]) -> Pose {
    let mut pose = Pose::rest(convention);
    for &(channel, value) in values {
        pose[bone.track(channel)] = value.into();
    }
    pose
}

#[track_caller]
fn check_view(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 0.001), "{found} is not {expected:?}");
}

#[track_caller]
fn check(found: Vec3, view: [f32; 3], screen: [f32; 2]) {
    check_view(found, view);
    let focal = 540.0 / (FIELD_OF_VIEW / 2.0).to_radians().tan();
    let pixel = vec2(960.0, 540.0) + vec2(found.x, -found.y) * focal / -found.z;
    assert!(pixel.abs_diff_eq(Vec2::from(screen), 0.5), "{pixel} is not {screen:?}");
}

#[test]
fn arm_and_item_matrices_at_rest() {
    let pose = Pose::rest(Convention::V2);
    let limb = Rig::of(Version::default()).limb(Side::Right, &pose);
    let arm = [
        [-0.9826, -0.0836, -0.1660, 0.6875],
        [0.1480, 0.1889, -0.9708, -0.7125],
        [0.1125, -0.9784, -0.1732, -0.4375],
    ];
    let item = [
        [0.9826, 0.1660, 0.0836, 0.6714],
        [-0.1480, 0.9708, -0.1889, -0.5018],
        [-0.1125, 0.1732, 0.9784, -1.0547],
    ];
    for (matrix, rows) in [(limb.arm(), arm), (limb.item(), item)] {
        for (index, row) in rows.into_iter().enumerate() {
            assert!(matrix.row(index).abs_diff_eq(row.into(), 0.001), "{matrix}");
        }
    }
}

#[test]
fn corners_of_the_arms_at_rest() {
    let pose = Pose::rest(Convention::V2);
    let point = |rig: &Rig, side, model, point: [f32; 3]| {
        rig.limb(side, &pose).skin_matrix(model).transform_point3(point.into())
    };
    let table = [
        (Side::Right, [0.0, 0.0, 0.0], [0.6875, -0.7125, -0.4375], [2171.9, 1796.0]),
        (Side::Right, [1.0, 10.0, -2.0], [0.5946, -0.4638, -1.0203], [1409.4, 890.6]),
        (Side::Right, [-3.0, 10.0, -2.0], [0.8402, -0.5008, -1.0485], [1578.0, 908.4]),
        (Side::Right, [1.0, 10.0, 2.0], [0.5531, -0.7065, -1.0636], [1361.0, 1052.3]),
        (Side::Right, [-3.0, 10.0, 2.0], [0.7987, -0.7435, -1.0918], [1524.2, 1065.2]),
        (Side::Right, [1.0, -2.0, -2.0], [0.6573, -0.6055, -0.2865], [2729.2, 2169.9]),
        (Side::Left, [-1.0, 10.0, -2.0], [-0.5946, -0.4638, -1.0203], [510.6, 890.6]),
        (Side::Left, [3.0, 10.0, -2.0], [-0.8402, -0.5008, -1.0485], [342.0, 908.4]),
    ];
    for (side, corner, view, screen) in table {
        check(point(&Rig::of(Version::default()), side, ArmModel::Classic, corner), view, screen);
    }
    let slim = point(&Rig::of(Version::default()), Side::Right, ArmModel::Slim, [1.0, 10.0, -2.0]);
    check(slim, [0.6258, -0.4638, -1.0203], [1433.0, 890.6]);

    let rig_of_2_6 = Rig::of(Version::named("2.6").unwrap());
    let older = point(&rig_of_2_6, Side::Left, ArmModel::Classic, [-1.0, 10.0, -2.0]);
    check(older, [-0.6212, -0.4737, -1.0255], [492.8, 896.3]);
}

#[test]
fn the_sword_at_rest() {
    let pose = Pose::rest(Convention::V2);
    let [right, left] = Side::BOTH.map(|side| Rig::of(Version::default()).limb(side, &pose));
    let point = |limb: Limb<'_>, point| sword(limb).transform_point3(point);
    let pivot = right.handle(Bone::GripRight).unwrap().pivot();
    check(pivot, [0.6641, -0.6331, -0.9465], [1501.0, 1055.8]);
    check(point(right, TIP), [0.8051, 0.3294, -0.9804], [1593.3, 280.9]);
    check(point(right, vec3(0.0, 0.0, 8.0)), [0.6260, -0.8593, -0.9812], [1452.0, 1215.4]);
    check(
        point(right.tuned(sword_tuning(Side::Right), Tuning::default()), TIP),
        [0.8243, 0.3466, -0.7472],
        [1810.7, 182.3],
    );
    check(
        point(left.tuned(sword_tuning(Side::Left), Tuning::default()), TIP),
        [-0.8243, 0.3466, -0.7472],
        [109.3, 182.3],
    );
}

#[test]
fn fist_and_tip_when_posed() {
    use Channel::{Position, Rotation, Scale};
    use Convention::{LegacyXyz, LegacyZyx, V2};
    let (fist, tip) = ([0.6966, -0.6037, -1.0561], [0.8051, 0.3294, -0.9804]);
    let arm = [(Rotation, [10.0, -20.0, 30.0]), (Position, [4.0, 2.0, -3.0])];
    let grip = [(Rotation, [30.0, 20.0, 10.0]), (Position, [1.0, 2.0, 3.0])];
    let turned = |bone, angles| posed(V2, bone, &[(Rotation, angles)]);
    let table = [
        (Pose::rest(V2), fist, tip),
        (
            turned(Bone::RightArm, [-70.0, 0.0, 0.0]),
            [0.8285, -0.1112, -0.5519],
            [0.9279, 0.1304, 0.3535],
        ),
        (
            turned(Bone::RightArm, [35.0, 0.0, 0.0]),
            [0.6466, -0.9731, -1.0076],
            [0.6745, -0.1580, -1.4798],
        ),
        (posed(V2, Bone::RightArm, &arm), [0.2302, -0.6684, -1.2124], [-0.1839, 0.1756, -1.2773]),
        (
            posed(LegacyZyx, Bone::RightArm, &arm),
            [0.2783, -0.4473, -1.1720],
            [-0.1367, 0.3897, -1.0487],
        ),
        (posed(V2, Bone::GripRight, &grip), fist, [0.9951, -0.1097, -1.3583]),
        (posed(LegacyZyx, Bone::GripRight, &grip), fist, [0.9137, -0.1178, -1.4248]),
        (posed(LegacyXyz, Bone::GripRight, &grip), fist, [0.7859, -0.0321, -1.3693]),
        (posed(V2, Bone::GripRight, &[(Scale, [1.0, 1.0, 2.0])]), fist, [0.9399, 1.1175, -0.8397]),
        (
            turned(Bone::Body, [0.0, 15.0, 0.0]),
            [0.9462, -0.6037, -0.8398],
            [1.0314, 0.3294, -0.7386],
        ),
        (
            turned(Bone::Camera, [-10.0, 0.0, 0.0]),
            [0.6966, -0.4111, -1.1448],
            [0.8051, 0.4946, -0.9083],
        ),
        (posed(V2, Bone::ItemRight, &grip), fist, tip),
        (posed(V2, Bone::CameraAnimation, &grip), fist, tip),
    ];
    for (pose, fist, tip) in table {
        let limb = Rig::of(Version::default()).limb(Side::Right, &pose);
        check_view(limb.skin_matrix(ArmModel::Classic).transform_point3(FIST), fist);
        check_view(sword(limb).transform_point3(TIP), tip);
    }
    let rest = Pose::rest(V2);
    let tuning = Tuning {
        offset: vec3(-0.02, 0.18, -0.2),
        rotation: vec3(0.0, -76.0, 36.0),
        ..Tuning::default()
    };
    let bare = Rig::of(Version::default())
        .limb(Side::Right, &rest)
        .tuned(Tuning::default(), tuning)
        .skin_matrix(ArmModel::Classic);
    check_view(bare.transform_point3(FIST), [0.8350, -0.4252, -1.0374]);
}

#[test]
fn the_oldest_release_turns_a_grip_in_another_order() {
    let pose = posed(Convention::V2, Bone::GripRight, &[(Channel::Rotation, [-40.0, 20.0, 30.0])]);
    let turn = |name| {
        glam::Quat::from_mat4(&Rig::of(Version::named(name).unwrap()).grip(Side::Right, &pose))
    };
    assert_eq!(turn("2.6").angle_between(turn("3.0")).to_degrees().round(), 24.0);
}

#[test]
fn a_geometry_file_gives_the_rest_pose() {
    let file = r#"{"minecraft:geometry": [{"bones": [{"name": "body", "pivot": [0, 12, 0]},
        {"name": "right_arm", "pivot": [-11, 16.6, -7], "rotation": [-100.03983, -6.46188, -8.56324]},
        {"name": "left_arm", "pivot": [11, 16.5, -7], "rotation": [-100, 4, 9], "cubes": []}]}]}"#;
    let rig = Rig::of(Version::default()).with_geometry(file.as_bytes()).unwrap();
    let pose = Pose::rest(Convention::V2);
    let corner = rig
        .limb(Side::Left, &pose)
        .skin_matrix(ArmModel::Classic)
        .transform_point3(vec3(-1.0, 10.0, -2.0));
    check_view(corner, [-0.6212, -0.4737, -1.0255]);
    check_view(rig.limb(Side::Right, &pose).fist(), [0.6966, -0.6037, -1.0561]);
    let error = rig.with_geometry(file.replace("left_arm", "wing").as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "it has no usable bone called `left_arm`");
}

#[test]
fn angles_run_on_past_a_right_angle_and_over_a_full_turn() {
    let turned = |angles, ring: usize, degrees| {
        let pose = posed(Convention::V2, Bone::Body, &[(Channel::Rotation, angles)]);
        let handle =
            Rig::of(Version::default()).limb(Side::Right, &pose).handle(Bone::Body).unwrap();
        handle.turned(handle.turn_axes(Space::Local)[ring], degrees)
    };
    check_view(turned([0.0, 80.0, 0.0], 1, 20.0), [0.0, 100.0, 0.0]);
    check_view(turned([0.0, 0.0, 0.0], 1, 360.0), [0.0, 360.0, 0.0]);
    check_view(turned([0.0, 0.0, 0.0], 2, -720.0), [0.0, 0.0, -720.0]);
}

#[test]
fn one_key_converts_exactly_between_layouts() {
    use Convention::{LegacyXyz, LegacyZyx, V2};
    let table = [
        (Bone::RightArm, LegacyZyx, V2, [-32.0869, 23.0109, 27.3710]),
        (Bone::LeftArm, LegacyXyz, V2, [-44.0986, 35.4279, 3.0498]),
        (Bone::RightArm, V2, LegacyZyx, [-46.7008, 16.3433, 32.3936]),
        (Bone::GripRight, LegacyZyx, V2, [-33.8566, -2.2929, -35.4670]),
        (Bone::Body, V2, LegacyZyx, [-40.0, 30.0, -20.0]),
    ];
    for (bone, from, to, expected) in table {
        let id = bone.track(Channel::Rotation);
        check_view(
            Rig::of(Version::default()).convert(id, vec3(-40.0, 20.0, 30.0), from, to),
            expected,
        );
    }
    let id = Bone::RightArm.track(Channel::Position);
    let position = Rig::of(Version::default()).convert(id, vec3(1.0, 2.0, 3.0), LegacyZyx, V2);
    check_view(position, [0.39965, 1.52286, 3.39429]);
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn a_handle_moves_and_turns_the_item_as_asked(
        numbers in prop::collection::vec(-170.0_f32..170.0, 27),
        convention in prop::sample::select(&CONVENTIONS[..]),
        bone in prop::sample::select(&[Bone::Camera, Bone::Body, Bone::LeftArm, Bone::GripLeft][..]),
        direction in prop::array::uniform3(0.1_f32..1.0),
        degrees in -400.0_f32..400.0,
    ) {
        let mut pose = Pose::rest(convention);
        for (id, numbers) in TrackId::all().zip(numbers.windows(3).cycle()) {
            match id.channel {
                Channel::Rotation => pose[id] = Vec3::from_slice(numbers),
                Channel::Position => pose[id] = Vec3::from_slice(numbers) / 20.0,
                Channel::Scale | Channel::Visible => {}
            }
        }
        let tip_with = |channel, value| {
            let mut pose = pose.clone();
            pose[bone.track(channel)] = value;
            let limb = Rig::of(Version::default()).limb(Side::Left, &pose).tuned(sword_tuning(Side::Left), Tuning::default());
            sword(limb).transform_point3(TIP)
        };
        let handle = Rig::of(Version::default()).limb(Side::Left, &pose).tuned(sword_tuning(Side::Left), Tuning::default()).handle(bone).unwrap();
        let (tip, axis) = (tip_with(Channel::Scale, Vec3::ONE), Vec3::from(direction).normalize());

        prop_assert!(tip_with(Channel::Position, handle.moved(axis)).abs_diff_eq(tip + axis, 0.001));
        let swung = Mat3::from_axis_angle(axis, degrees.to_radians()) * (tip - handle.pivot());
        let found = tip_with(Channel::Rotation, handle.turned(axis, degrees));
        prop_assert!(found.abs_diff_eq(handle.pivot() + swung, 0.001));
        let stretch = (tip - handle.scale_centre()).project_onto(handle.scale_axes()[1]);
        prop_assert!(tip_with(Channel::Scale, vec3(1.0, 2.0, 1.0)).abs_diff_eq(tip + stretch, 0.001));
    }
}
