//! Swings from drawn strokes.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use haymaker_core::edit::{Stroke, Swing};
use haymaker_core::skeleton::Side;
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// Through some places at an even speed, after a wait.
fn swing(item: Option<&str>, side: Side, places: &[Vec2], seconds: f64) -> Swing {
    let steps = places
        .windows(2)
        .flat_map(|pair| (1..=10_u8).map(|step| pair[0].lerp(pair[1], f32::from(step) / 10.0)));
    let pace = seconds / (10 * places.len() - 10) as f64;
    let points = [places[0]]
        .into_iter()
        .chain(steps)
        .zip(0..)
        .map(|(place, step)| (f64::from(step) * pace, place));
    Swing {
        stroke: Stroke::new(&Vec::from_iter([(-2.0, places[0])].into_iter().chain(points)))
            .unwrap(),
        side,
        staging: Arc::new(holding(item, side)),
        library: Arc::default(),
        aspect: 16.0 / 9.0,
        frames_per_second: 24.0,
    }
}

fn tip(bench: &Bench, swing: &Swing, seconds: f32) -> Vec3 {
    let solver = swing
        .library
        .solver(&bench.frame(&swing.staging, seconds), swing.side, swing.aspect)
        .unwrap();
    solver.tip().unwrap_or(solver.fist())
}

fn seen(point: Vec3) -> Vec2 {
    point.truncate() / -point.z
}

fn named(bench: &Bench, name: &str) -> f32 {
    bench.clip().pose_names().find(|(_, it)| *it == name).unwrap().0.seconds()
}

fn drawn(is_v2: bool, swing: &Swing) -> Bench {
    let mut bench = Bench::with_bones(is_v2, &json!({}));
    bench.edit(|edit, id| edit.draw_swing(id, swing, time(0.0)));
    bench
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_stroke_becomes_a_few_poses_that_follow_it_from_rest_to_rest(
        item in prop::sample::select(&[Some("iron_sword"), Some("iron_axe"), Some("apple"), None][..]),
        side in prop::sample::select(&Side::BOTH[..]),
        is_v2: bool,
        angle in 0.0..std::f32::consts::TAU,
        bend in -0.2..0.2_f32,
    ) {
        let way = Vec2::from_angle(angle) * vec2(1.0, 0.55);
        let swing = swing(item, side, &[-way, way.perp() * bend, way], 0.5);
        let bench = drawn(is_v2, &swing);
        let [start, hit, end] = ["Wind-up", "Hit", "Finish"].map(|name| named(&bench, name));
        for seconds in [start, hit, end] {
            let wanted = swing.stroke.at((seconds - start) / (end - start));
            prop_assert!(seen(tip(&bench, &swing, seconds)).distance(wanted) < 0.02, "at {seconds}");
            prop_assert!(!bench.frame(&swing.staging, seconds).limb(side).shows_shoulder(swing.aspect));
        }
        for track in side.hand_tracks() {
            prop_assert!(bench.clip().track(track).len() <= 10);
            for seconds in [0.0, bench.clip().length().seconds()] {
                prop_assert_eq!(bench.frame(&swing.staging, seconds).pose()[track], Vec3::ZERO);
            }
        }
    }
}

const ACROSS: [Vec2; 2] = [vec2(1.0, 0.3), vec2(-1.0, -0.3)];

#[test]
fn the_speed_of_the_stroke_is_the_timing() {
    let duration = |seconds| {
        let bench = drawn(true, &swing(Some("iron_sword"), Side::Right, &ACROSS, seconds));
        named(&bench, "Finish") - named(&bench, "Wind-up")
    };
    assert!((duration(0.625) - 0.25).abs() < 0.001 && (duration(2.5) - 1.0).abs() < 0.001);
}

#[test]
fn a_level_stroke_stays_level_between_its_poses() {
    let swing = swing(Some("iron_sword"), Side::Right, &[vec2(-1.05, 0.06), vec2(1.1, 0.06)], 0.6);
    let bench = drawn(true, &swing);
    let [start, end] = ["Wind-up", "Finish"].map(|name| named(&bench, name));
    for step in 0..=40_u8 {
        let place = seen(tip(&bench, &swing, start + (end - start) * f32::from(step) / 40.0));
        assert!((place.y - 0.06).abs() < 0.07, "{place}");
    }
}

#[test]
fn a_loop_is_not_unwound_on_the_way_back() {
    let circle = (0..=14_u8)
        .map(|step| Vec2::from_angle(f32::from(step) * 0.5) * vec2(0.9, 0.55) + vec2(0.2, -0.1));
    let swing = swing(Some("iron_sword"), Side::Right, &Vec::from_iter(circle), 1.5);
    let bench = drawn(true, &swing);
    let (start, end) = (named(&bench, "Finish"), bench.clip().length().seconds());
    let rotations = Vec::from_iter((0..=200_u8).map(|step| {
        let frame = bench.frame(&swing.staging, start + (end - start) * f32::from(step) / 200.0);
        frame.limb(Side::Right).item().to_scale_rotation_translation().1
    }));
    let travel: f32 =
        rotations.windows(2).map(|pair| pair[0].angle_between(pair[1]).to_degrees()).sum();
    assert!(travel < 220.0 && !bench.clip().layers().is_empty(), "{travel}");
    assert!(
        Side::Right
            .hand_tracks()
            .iter()
            .all(|&it| bench.frame(&swing.staging, end).pose()[it].length() < 0.01)
    );
}

#[test]
fn the_edge_leads() {
    for places in [ACROSS, [ACROSS[1], ACROSS[0]], [vec2(0.2, 0.6), vec2(-0.1, -0.5)]] {
        let swing = swing(Some("iron_axe"), Side::Right, &places, 0.6);
        let bench = drawn(true, &swing);
        let hit = named(&bench, "Hit");
        let [rest, frame] =
            [0.0, hit].map(|seconds| bench.frame(&swing.staging, seconds).limb(Side::Right).item());
        let edge = (frame * rest.inverse()).transform_vector3(Vec3::NEG_Z).normalize();
        let heading =
            (tip(&bench, &swing, hit + 0.01) - tip(&bench, &swing, hit - 0.01)).normalize();
        assert!(edge.dot(heading) > 0.8, "{edge} {heading}");
    }
}

#[test]
fn redrawing_a_part_leaves_the_rest() {
    let first = swing(Some("iron_sword"), Side::Right, &ACROSS, 0.85);
    let mut bench = drawn(true, &first);
    let [start, end] = ["Wind-up", "Finish"].map(|name| named(&bench, name));
    let kept = |bench: &Bench| {
        [0.0, start, end, bench.clip().length().seconds()].map(|it| bench.frame(&first.staging, it))
    };
    let before = kept(&bench);
    let arch = swing(Some("iron_sword"), Side::Right, &[ACROSS[0], vec2(0.0, 0.4), ACROSS[1]], 3.0);
    bench.edit(|edit, id| edit.redraw_swing(id, &arch, [time(start), time(end)]));
    assert_eq!(kept(&bench), before);
    assert!(seen(tip(&bench, &first, start.midpoint(end))).distance(vec2(0.0, 0.4)) < 0.03);
}

#[test]
fn a_click_or_a_wobble_is_no_stroke() {
    for points in [
        &[][..],
        &[(0.0, Vec2::ZERO)],
        &[(0.0, Vec2::ZERO), (1.0, Vec2::X * 0.05)],
        &[(0.0, Vec2::NAN), (1.0, Vec2::X)],
    ] {
        assert_eq!(Stroke::new(points), None);
    }
}
