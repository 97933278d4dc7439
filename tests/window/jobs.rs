//! An animator's jobs from end to end: a combo, two hands, an idle, a bow and an inspect.

use std::path::Path;

use egui::{Event, Key, PointerButton, Pos2};
use glam::{Mat4, Quat, Vec3};
use haymaker_core::Time;
use haymaker_core::Version;
use haymaker_core::clip::{Clip, Convention, Effect, Lane};
use haymaker_core::playback::fixed_speed;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use serde_json::{Value, json};

use super::driver::*;
use super::motion::*;
use crate::window::features::viewport::Viewport;
use crate::window::host::view::ClipView;
use crate::window::session::Pivot;
use crate::window::widgets::gizmo::{Gizmo, Motion};

const ROTATION: TrackId = TrackId { bone: Bone::RightArm, channel: Channel::Rotation };

fn open(driver: &Driver) -> ClipView<'_> {
    ClipView::of(driver.editor().host.view()).unwrap()
}

#[track_caller]
fn check_mirrored(right: &Clip, left: &Clip) {
    let flip = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    for seconds in moments(0.0, right.length().seconds()) {
        let [a, b] = [right, left].map(|clip| pose(clip, seconds));
        for side in Side::BOTH {
            let [own, other] = [
                Rig::of(Version::default()).limb(side, &a),
                Rig::of(Version::default()).limb(side.opposite(), &b),
            ];
            check_same(flip * own.item() * flip, other.item());
        }
    }
}

#[test]
fn a_three_hit_combo_for_both_hands() {
    let mut driver = Setup::default().start();
    driver.click("New pack");
    driver.click("Create");
    driver.click("From a template instead…");
    for control in ["Three", "For both hands", "With no keys", "Create"] {
        driver.click(control);
    }
    for (seconds, values) in [
        (0.0, [0.0; 3]),
        (0.25, [-30.0, -10.0, -20.0]),
        (0.5, [10.0, 30.0, 80.0]),
        (0.5833, [5.0, 20.0, 60.0]),
    ] {
        driver.pose_at(seconds, "Rotation", values);
        driver.key(Key::K);
    }
    for (seconds, ease) in [(0.25, "Cubic, in"), (0.5, "Back, out")] {
        driver.click_at(driver.at("Pose", seconds), NONE);
        driver.choose("Ease", ease);
    }
    driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.375), NONE);
    driver.run("Insert Event");
    driver.type_text("hide_left_switch_item_*");
    driver.key(Key::Enter);
    for _ in 0..2 {
        driver.run("Continue from the last pose");
        driver.click("Continue");
        driver.pose_at(0.5, "Rotation", [-20.0, -5.0, -40.0]);
    }

    driver.click("Rehearse");
    let place = driver.rect("The game's picture").center();
    driver.send(Event::PointerMoved(place));
    for pause in [0.6, 0.25, 0.1] {
        [true, false]
            .into_iter()
            .for_each(|pressed| driver.button(place, PointerButton::Primary, pressed));
        driver.frame(pause - 0.02);
    }
    assert!(
        driver.shows("my_slash_2_right: no jump")
            && driver.shows("(cut short) → my_slash_3_right: jumps")
    );
    driver.key_with(CTRL, Key::Num1);

    driver.run("Copy the combo for the other hand");
    driver.pose_at(0.25, "Position", [2.0, 1.0, -3.0]);
    let pack = driver.finish_job();
    let names = [1, 2, 3].map(|hit| format!("my_slash_{hit}"));
    let (_, rule) =
        pack.rule_for(&haymaker_core::pack::Target::Group("SWORD".into()), "attack").unwrap();
    assert!(rule.sequence() == names && pack.entries().count() == 6);
    for name in &names {
        let [right, left] = ["right", "left"].map(|side| clip(&pack, &format!("{name}_{side}")));
        assert!(left.has_keys(Bone::LeftArm) && !left.has_keys(Bone::RightArm));
        assert_eq!(
            (left.convention_at(Time::ZERO), fixed_speed(left)),
            (Convention::V2, Some(1.0))
        );
        check_mirrored(right, left);
    }
    let first = clip(&pack, "my_slash_1_right");
    check_same_pose(&pose(first, 0.75), &pose(clip(&pack, "my_slash_2_right"), 0.0));
    assert_eq!(
        clip(&pack, "my_slash_1_left").markers(Lane::Events).last().unwrap().text,
        "hide_right_switch_item_*"
    );
    assert_eq!(first.track(ROTATION).keys().filter_map(haymaker_core::clip::Key::ease).count(), 2);

    let mut driver = driver.reopened("my_slash_1_left");
    driver.enter("Rotation X", "9");
    assert!(
        driver.notice().contains("follows `my_slash_1_right`")
            && !driver.session().has_unsaved_work()
    );
    driver.click("Unlink");
    driver.run("Copy for the other hand");
    assert_eq!(
        clip(driver.session().pack(), "my_slash_1_right").played(ROTATION),
        first.played(ROTATION)
    );
}

/// The left fist in the item's own space, in model units.
fn hold(driver: &Driver, clip: &Clip, seconds: f32) -> Vec3 {
    let moment = haymaker_core::clip::Moment::at(Time::new(seconds).unwrap());
    let item = driver.session().take(clip).frame(moment).limb(Side::Right).item();
    16.0 * item
        .inverse()
        .transform_point3(Rig::of(Version::default()).limb(Side::Left, &pose(clip, seconds)).fist())
}

#[test]
fn a_two_handed_weapon_with_the_off_hand_locked() {
    let mut clip_json = swing();
    clip_json["bones"]["itemgrip_right"] =
        json!({"rotation": {"0.0": [0, 0, 0], "0.5": [60, 0, 10], "1.0": [0, 0, 0]}});
    let mut driver = Driver::on(&clip_json);
    driver.choose("Held item", "Trident");
    driver.run("Lock the off hand");
    driver.enter("From", "0.1");
    driver.enter("To", "0.7");
    driver.click("Inspector");
    driver.seek(0.25);
    let before = hold(&driver, open(&driver).clip, 0.5);
    driver.enter("Position Y", "1");
    assert!(hold(&driver, open(&driver).clip, 0.5).distance(before) > 0.5);

    driver.click("right_arm row");
    driver.pose_at(0.5, "Rotation", [25.0, 30.0, 50.0]);
    driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.625), NONE);
    for off_item in ["Shield", "Empty hand"] {
        driver.choose("Other hand's item", off_item);
        assert!(open(&driver).frame().hand(Side::Left).follows_clip);
    }

    let pack = driver.finish_job();
    let saved = clip(&pack, "a");
    let shoulder = Bone::LeftArm.track(Channel::Position);
    assert_eq!([0.0, 1.0].map(|it| pose(saved, it)[shoulder]), [Vec3::ZERO; 2]);
    let place = hold(&driver, saved, 0.4);
    assert!(moments(0.1, 0.7).all(|seconds| hold(&driver, saved, seconds).distance(place) <= 0.05));
    let [rotation, position, _] = Channel::ALL.map(|channel| Bone::LeftArm.track(channel));
    for (id, seconds) in [0.1, 0.7, 0.9].into_iter().flat_map(|it| [(rotation, it), (position, it)])
    {
        let [before, across, after] = [-0.03, -0.005, 0.01]
            .map(|it| largest_step(saved, id, seconds + it, seconds + it + 0.012));
        assert!(across <= 1.5 * before.max(after), "{id:?} jumps at {seconds}");
    }
    check_same(matrix(Bone::LeftArm, &pose(saved, 0.95)), matrix(Bone::LeftArm, &pose(saved, 0.0)));
    assert!(
        saved.played(rotation).len() + saved.played(position).len() < 160,
        "{}",
        saved.key_count()
    );
    assert!(driver.saved()["timeline"].to_string().contains("dual_handed"));

    let mut driver = driver.reopened("a");
    assert!(matches!(open(&driver).clip.layers()[0].effect, Effect::GripLock(_)));
    driver.key(Key::F3);
    driver.key(Key::F3);
    driver.choose("Held item", "Trident");
    let end = driver.rect("Grip lock end").center();
    driver.drag(end, Pos2::new(driver.x(0.875), end.y), NONE);
    assert!(hold(&driver, open(&driver).clip, 0.85).distance(place) <= 0.05);
}

#[test]
fn a_seamless_idle_loop() {
    let mut start = clip_with(json!({}));
    (start["animation_length"], start["loop"]) = (json!(2), json!(true));
    let mut driver = Driver::on(&start);
    for bone in ["right_arm row", "left_arm row"] {
        driver.click(bone);
        for (seconds, values) in
            [(0.0, [2.0, 1.0, 1.0]), (0.75, [12.0, -6.0, 3.0]), (1.5, [-8.0, 4.0, -5.0])]
        {
            driver.pose_at(seconds, "Rotation", values);
        }
    }
    driver.key_with(CTRL, Key::A);
    driver.click("Smooth");
    driver.key_with(CTRL | SHIFT, Key::A);
    assert!(driver.shows("Motion check at 2.00 s"));
    driver.run("Link the ends");
    driver.pose_at(0.0, "Rotation", [5.0, 0.0, 0.0]);

    let (left, unshifted) = (Bone::LeftArm.track(Channel::Rotation), open(&driver).clip.clone());
    driver.run("Offset in the loop");
    driver.key(Key::Enter);
    for seconds in moments(0.0, 2.0) {
        assert!(
            pose(open(&driver).clip, (seconds + 0.2) % 2.0)[left]
                .distance(pose(&unshifted, seconds)[left])
                < 0.2
        );
    }
    driver.click("right_arm row");
    driver.run("Add a wave");
    driver.click("Position");
    driver.enter("Size X", "0");
    driver.enter("Size Y", "0,4");
    driver.enter("Cycles", "2");
    driver.key(Key::Space);
    driver.enter("Strength", "0.5");
    assert!(
        driver.session().playhead.is_playing() && driver.x(-0.15) > driver.rect("Ruler").left()
    );

    let pack = driver.finish_job();
    let saved = clip(&pack, "a");
    check_same_pose(&pose(saved, 0.0), &pose(saved, 2.0));
    for id in TrackId::all().filter(|&id| !saved.played(id).is_empty()) {
        let step = |from: f32| pose(saved, from + 1.0 / 240.0)[id] - pose(saved, from)[id];
        assert!(
            step(0.0).distance(step(2.0 - 1.0 / 240.0)) < 0.05 * largest_step(saved, id, 0.0, 2.0),
            "{id:?}"
        );
        assert!(saved.played(id).keys().all(|key| (0.0..=2.0).contains(&key.time().seconds())));
    }
    let height = |seconds| pose(saved, seconds)[Bone::RightArm.track(Channel::Position)].y;
    assert!(
        moments(0.0, 2.0)
            .all(|it| (height(it) - 0.2 * (it * std::f32::consts::TAU).sin()).abs() <= 0.01)
    );
    assert!(
        saved.length().seconds() == 2.0
            && !saved.has_expressions()
            && !driver.shows("Motion check at")
    );

    driver.click("Link the ends");
    driver.click("Inspector");
    driver.pose_at(2.0, "Rotation", [30.0, 0.0, 0.0]);
    driver.click("Motion check at 2.00 s");
    assert!(driver.shows("The loop jumps at its seam"));
    driver.click("Close the seam");
    assert!(!driver.shows("Motion check at"));
}

#[test]
fn a_bow_draw_with_sounds() {
    let theirs = json!({"theirs": {"sounds": ["x"]}}).to_string();
    let clips = json!({"animations": {"draw": clip_with(json!({}))}}).to_string();
    let mut driver = Setup::default()
        .start_with_files(&[(CLIPS, &clips), ("assets/punchy/sounds.json", &theirs)]);
    driver.click("Hold");
    driver.choose("Action", "Draw bow");
    driver.choose("Group", "BOW");
    let tokens = [
        (0.0, "dual_handed"),
        (0.125, "left_switch_item_arrow"),
        (0.125, "suppress_mesh_animation"),
        (0.5, "start_mesh_animation"),
        (0.5, "hide_left_switch_item_*"),
    ];
    for (seconds, values) in
        [(0.25, [-5.0, -15.0, -7.0]), (0.5, [16.0, -35.0, -46.0]), (1.0, [14.0, -42.0, -47.0])]
    {
        driver.pose_at(seconds, "Rotation", values);
    }
    for (seconds, token) in tokens {
        driver.seek(seconds);
        driver.run("Insert Event");
        driver.type_text(token);
        driver.key(Key::Enter);
    }
    let tone =
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/sounds/tone.ogg"))
            .unwrap();
    driver.send(Event::PointerMoved(driver.at("Sounds", 0.5)));
    for name in ["Bow Creak.ogg", "nock.ogg"] {
        std::fs::write(driver.home.path().join(name), &tone).unwrap();
        driver.drop_file(&driver.home.path().join(name));
    }
    driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.625), NONE);
    let shown = |driver: &mut Driver, side| {
        [0.0, 0.125, 0.5, 0.625].map(|seconds| {
            driver.seek(seconds);
            open(driver).frame().hand(side).item.as_ref().map(|item| item.id().to_owned())
        })
    };
    let arrow =
        [None, Some("minecraft:arrow".to_owned()), Some("minecraft:arrow".to_owned()), None];
    assert_eq!(shown(&mut driver, Side::Left), arrow);
    let spans = haymaker_core::playback::token_spans(open(&driver).clip);
    assert!(spans.iter().any(|span| (span.start.seconds(), span.end.seconds()) == (0.125, 0.625)));

    driver.run("Copy for the other hand");
    driver.click_at(driver.first_rect("draw_left").center(), NONE);
    assert_eq!(shown(&mut driver, Side::Right), arrow);
    driver.finish_job();
    driver.run("Export pack");
    driver.click("Folder");
    let out = driver.home.path().join("exported");
    driver.enter("To", out.to_str().unwrap());
    let read = |path: &str| {
        serde_json::from_slice::<Value>(&std::fs::read(out.join(path)).unwrap()).unwrap()
    };
    assert_eq!(
        times(&read("assets/punchy/sounds.json")),
        ["theirs", "animationssounds/bow_creak", "animationssounds/nock"]
    );
    assert!(out.join("assets/punchy/sounds/animationssounds/bow_creak.ogg").is_file());
    assert_eq!(
        times(&read(CLIPS)["animations"]["draw_left"]["sound_effects"]),
        ["0.625", "0.6250"]
    );

    driver.click_at(driver.first_rect("draw_right").center(), NONE);
    driver.enter("Length", "0.6");
    driver.key(Key::F7);
    driver.wait_for(|driver| driver.shows("A token or a sound comes after the end"));
}

#[test]
fn an_inspect_flourish_with_a_full_spin() {
    let mut start = clip_with(json!({}));
    start["animation_length"] = json!(2);
    let mut driver = Driver::on(&start);
    driver.pose_at(0.5, "Rotation", [-12.0, 16.0, 10.0]);
    driver.pose_at(1.5, "Rotation", [-12.0, 16.0, 10.0]);
    driver.click("itemgrip_right row");
    driver.pose_at(0.5, "Rotation", [0.0, 100.0, 0.0]);
    driver.seek(1.5);

    let projection = driver.editor().feature::<Viewport>().unwrap().orbit.projection.unwrap();
    let (frame, grip) = (open(&driver).frame(), Bone::GripRight.track(Channel::Rotation));
    let held = frame.hand(Side::Right).item.clone().unwrap();
    let look = open(&driver).view.scenery.library.in_hand(&held, Side::Right, Default::default());
    let middle = look.outline().sum::<Vec3>() / look.outline().count() as f32;
    driver.key_with(SHIFT, Key::P);
    driver.click_at(
        projection.screen(frame.limb(Side::Right).item().transform_point3(middle)).unwrap(),
        NONE,
    );
    let Pivot::At(Bone::GripRight, point) = driver.session().pivot else {
        panic!("no point of the item was picked")
    };
    let gizmo = Gizmo::new(open(&driver), &frame, &projection).unwrap();
    let ring = gizmo.parts.iter().find(|part| part.axis.is_none()).unwrap();
    let Motion::About { axis, .. } = ring.motion else { panic!("the outer part is no ring") };
    let centre = frame.limb(Side::Right).handle(Bone::GripRight).unwrap().about(point).pivot();
    let round = (0..=24_u8).map(|step| {
        centre
            + Quat::from_axis_angle(axis, (15.0 * f32::from(step)).to_radians())
                * (ring.points[5] - centre)
    });
    driver.pull(&round.map(|it| projection.screen(it).unwrap()).collect::<Vec<_>>(), CTRL);
    driver.release();
    driver.key_with(SHIFT, Key::P);
    let place = |driver: &Driver, clip: &Clip, seconds| {
        let frame = driver
            .session()
            .take(clip)
            .frame(haymaker_core::clip::Moment::at(Time::new(seconds).unwrap()));
        16.0 * frame.limb(Side::Right).handle(Bone::GripRight).unwrap().about(point).pivot()
    };
    let turned = |clip: &Clip, from, to| {
        let [from, to] =
            [from, to].map(|it| Quat::from_mat4(&matrix(Bone::GripRight, &pose(clip, it))));
        from.angle_between(to).to_degrees()
    };
    let spun = open(&driver).clip.clone();
    assert!(
        moments(0.5, 1.5)
            .all(|seconds| place(&driver, &spun, seconds).distance(place(&driver, &spun, 0.5))
                <= 0.05)
    );
    assert!(point.length() > 2.0 && (turned(&spun, 0.5, 1.0) - 180.0).abs() < 1.0);
    check_same(
        matrix(Bone::GripRight, &pose(&spun, 0.5)),
        matrix(Bone::GripRight, &pose(&spun, 1.5)),
    );

    driver.seek(2.0);
    driver.run("Reset pose");
    driver.key(Key::G);
    driver.click_at(driver.at("right_arm", 0.5), NONE);
    driver.key(Key::H);
    driver.seek(0.25);
    let slider = driver.rect("In-between");
    driver.drag(slider.center(), slider.center() + egui::vec2(25.0, 0.0), NONE);
    driver.run("Let the item lag");
    driver.click("Inspector");
    driver.key(Key::F3);
    driver.key(Key::F3);
    driver.click("camera row");
    driver.pose_at(1.0, "Rotation", [1.0, 0.0, 2.0]);
    driver.seek(2.0);
    driver.run("Reset bone");
    driver.click("right_arm row");
    driver.pose_at(1.75, "Position", [-40.0, 0.0, 0.0]);
    driver.seek(2.0);
    driver.run("Reset bone");
    driver.click("Preview settings");
    driver.click("4:3");
    driver.key(Key::Escape);
    assert!(driver.shows("The item is mostly off the screen from"));

    let pack = driver.finish_job();
    let saved = clip(&pack, "a");
    check_same_pose(&pose(saved, 2.0), &haymaker_core::clip::Pose::rest(Convention::V2));
    let travel = |from, to| {
        moments(from, to).map(|it| largest_step(saved, grip, it, it + 1.0 / 240.0)).sum::<f32>()
    };
    assert!(
        moments(0.0, 2.0).all(|it| turned(saved, it, it + 1.0 / 240.0) < 20.0)
            && travel(1.5, 2.0) < 300.0
    );
    assert!(!driver.shows("Motion check at"));
    assert_eq!((saved.length().seconds(), pose(saved, 2.0)[grip]), (2.0, Vec3::ZERO));
    driver.run("Blend back to rest");
    driver.run("Export Preview");
    assert!(driver.shows("2 s at real speed"));
}
