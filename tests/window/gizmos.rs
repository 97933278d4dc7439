//! Dragging in the two views: what is grabbed has to stay under the pointer.

use egui::{Key, Pos2, vec2};
use glam::{Mat4, Quat, Vec3};
use haymaker_core::rig::ArmModel;
use haymaker_core::skeleton::{Bone, Side};
use serde_json::{Value, json};

use super::driver::*;
use crate::window::features::viewport::Viewport;
use crate::window::host::view::ClipView;
use crate::window::widgets::gizmo::{Gizmo, Motion, Part};
use crate::window::widgets::projection::Projection;

/// Stored values are rounded, which moves a point by a fraction of this many screen points.
const TOLERANCE: f32 = 0.75;

#[derive(Clone, Copy, Debug)]
enum Which {
    Player,
    Orbit,
}

fn projection(driver: &Driver, view: Which) -> Projection {
    let panels = driver.editor().feature::<Viewport>().unwrap();
    match view {
        Which::Player => panels.player.projection.unwrap(),
        Which::Orbit => panels.orbit.projection.unwrap(),
    }
}

fn gizmo(driver: &Driver, view: Which) -> Gizmo {
    let open = ClipView::of(driver.editor().host.view()).unwrap();
    Gizmo::new(open, &open.session.frame(open.clip, open.preferences), &projection(driver, view))
        .unwrap()
}

/// Where the thing that a bone carries is drawn: its item, or an arm.
fn placement(driver: &Driver, bone: Bone) -> Mat4 {
    let open = ClipView::of(driver.editor().host.view()).unwrap();
    let (frame, side) =
        (open.session.frame(open.clip, open.preferences), bone.side().unwrap_or(Side::Right));
    let limb = frame.limb(side);
    if bone.is_grip() {
        let (item, usage) = (frame.hand(side).item.as_ref().unwrap(), frame.hand(side).usage);
        limb.item() * open.view.scenery.library.in_hand(item, side, usage).parts[0].matrix
    } else {
        limb.skin_matrix(ArmModel::Classic)
    }
}

fn pivot(driver: &Driver, bone: Bone) -> Vec3 {
    let open = ClipView::of(driver.editor().host.view()).unwrap();
    let frame = open.session.frame(open.clip, open.preferences);
    frame.limb(bone.side().unwrap_or(Side::Right)).handle(bone).unwrap().pivot()
}

/// Where a point of a part may be taken by a modest drag.
fn destination(part: &Part, point: Vec3, pivot: Vec3, projection: &Projection, sign: f32) -> Vec3 {
    let step = sign * projection.length_at(point, 24.0);
    let turned = |axis: Vec3| {
        let radius = (point - pivot).reject_from(axis).length();
        pivot + Quat::from_axis_angle(axis, (step / radius).clamp(-0.4, 0.4)) * (point - pivot)
    };
    match part.motion {
        Motion::Along(direction) | Motion::Stretch(direction) => point + direction * step,
        Motion::Across(normal) => point + normal.normalize().any_orthonormal_vector() * step,
        Motion::About { axis, .. } => turned(axis),
        Motion::Swing => turned((point - pivot).cross(projection.camera.axes()[1]).normalize()),
    }
}

/// A point at which only this part can be grabbed, with a way to drag it that shows on the screen.
fn grip(
    gizmo: &Gizmo,
    index: usize,
    pivot: Vec3,
    projection: &Projection,
) -> Option<(Vec3, Vec<Pos2>)> {
    let part = &gizmo.parts[index];
    let along = part
        .points
        .windows(2)
        .flat_map(|pair| [0.0, 0.5, 0.9].map(|share| pair[0].lerp(pair[1], share)));
    let candidates =
        along.chain(part.points.first().copied()).flat_map(|point| [(point, 1.0), (point, -1.0)]);
    let usable = candidates.filter_map(|(point, sign)| {
        let path = [0.0, 0.5, 1.0].map(|share| {
            projection.screen(destination(part, point, pivot, projection, sign * share))
        });
        let path: Vec<_> = path.into_iter().collect::<Option<_>>()?;
        let (hit, found) = gizmo.hit(projection, path[0])?;
        let is_it = hit == index && found.distance(point) < projection.length_at(point, 0.3);
        (is_it && projection.rect.shrink(3.0).contains(path[0])).then_some((point, path))
    });
    let length = |(_, path): &(Vec3, Vec<Pos2>)| path[0].distance(path[2]);
    usable.filter(|grip| length(grip) > 9.0).max_by(|a, b| length(a).total_cmp(&length(b)))
}

fn posed_clip(is_v2: bool) -> Value {
    let keys = |rotation: [i8; 3], position: [i8; 3]| json!({"rotation": {"0.0": rotation}, "position": {"0.0": position}});
    let bones = json!({
        "camera": keys([2, -3, 4], [0, 1, 0]),
        "body": keys([-3, 4, 2], [0, 1, -1]),
        "right_arm": keys([-8, -12, 20], [3, 2, -3]),
        "left_arm": keys([-6, 14, -15], [-3, 2, -3]),
        "itemgrip_right": keys([25, -20, 30], [1, 0, -1]),
        "itemgrip_left": keys([-20, 15, 35], [0, 1, -1]),
    });
    let tokens = format!(
        "dual_handed;left_switch_item_minecraft:iron_sword;{}",
        if is_v2 { "use_keyframes_v2" } else { "" }
    );
    json!({"animation_length": 1, "bones": bones, "effects": tokens})
}

/// Drags every part of the present gizmo in both views. Returns the parts that could be reached.
fn drag_each_part(driver: &mut Driver, bone: Bone, context: &str) -> Vec<(Motion, Option<usize>)> {
    let mut dragged = Vec::new();
    for view in [Which::Player, Which::Orbit] {
        let (projection, gizmo) = (projection(driver, view), gizmo(driver, view));
        for (index, part) in gizmo.parts.iter().enumerate() {
            let Some((point, path)) = grip(&gizmo, index, pivot(driver, bone), &projection) else {
                continue;
            };
            let attached = placement(driver, bone).inverse().transform_point3(point);
            driver.pull(&path, NONE);
            let now =
                projection.screen(placement(driver, bone).transform_point3(attached)).unwrap();
            assert!(
                now.distance(path[2]) <= TOLERANCE,
                "{context} {view:?} {:?}: {now} is not {}",
                part.motion,
                path[2]
            );
            driver.send(egui::Event::Key {
                key: Key::Escape,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: NONE,
            });
            driver.send(egui::Event::Key {
                key: Key::Escape,
                physical_key: None,
                pressed: false,
                repeat: false,
                modifiers: NONE,
            });
            driver.button(path[2], egui::PointerButton::Primary, false);
            dragged.push((part.motion, part.axis));
        }
    }
    dragged
}

fn check_every_gizmo(is_v2: bool) {
    let mut driver = Driver::on(&posed_clip(is_v2));
    driver.click("Dope Sheet");
    let spaces = ["Local", "Parent", "View", "Gimbal"];
    for (key, spaces) in [(Key::V, &spaces[..]), (Key::R, &spaces), (Key::S, &["Local"])] {
        driver.key(key);
        for space in spaces {
            if key != Key::S {
                driver.choose("Gizmo space", space);
            }
            for bone in Bone::ALL.into_iter().filter(|bone| bone.is_drawn()) {
                driver.click(&format!("{} row", bone.name()));
                let context = format!("{key:?} {space} {bone:?}");
                let dragged = drag_each_part(&mut driver, bone, &context);
                let has_axis = |axis| {
                    dragged.iter().any(|(motion, own)| {
                        *own == Some(axis) && !matches!(motion, Motion::Across(_))
                    })
                };
                // An arrow that points at the viewer cannot be dragged.
                let axes = if (key, *space) == (Key::V, "View") { 0..2 } else { 0..3 };
                assert!(axes.into_iter().all(has_axis), "{context}: only {dragged:?}");
            }
        }
    }
    driver.check_undo(0);
}

#[test]
fn every_gizmo_follows_the_pointer_on_every_drawn_bone_in_v2() {
    check_every_gizmo(true);
}

#[test]
fn every_gizmo_follows_the_pointer_on_every_drawn_bone_in_legacy() {
    check_every_gizmo(false);
}

/// Drags one ring of the orbit view's gizmo by some degrees.
fn turn(driver: &mut Driver, ring: usize, degrees: f32, modifiers: egui::Modifiers) {
    let (projection, gizmo, centre) = (
        projection(driver, Which::Orbit),
        gizmo(driver, Which::Orbit),
        pivot(driver, Bone::RightArm),
    );
    let (Motion::About { axis, .. }, Some((point, _))) =
        (gizmo.parts[ring].motion, grip(&gizmo, ring, centre, &projection))
    else {
        panic!("ring {ring} cannot be grabbed");
    };
    let place = |step: u8| {
        centre
            + Quat::from_axis_angle(axis, degrees.to_radians() * f32::from(step) / 24.0)
                * (point - centre)
    };
    driver.pull(
        &(0..=24).map(|step| projection.screen(place(step)).unwrap()).collect::<Vec<_>>(),
        modifiers,
    );
    driver.release();
}

#[test]
fn a_ring_runs_past_a_right_angle_and_over_a_full_turn() {
    let mut driver =
        Driver::on(&clip_with(json!({"right_arm": {"rotation": {"0.0": [0, 80, 0]}}})));
    driver.choose("Gizmo space", "Gimbal");
    for (ring, degrees, expected) in
        [(1, 20.0, [0, 100, 0]), (1, -20.0, [0, 80, 0]), (2, 360.0, [0, 80, 360])]
    {
        turn(&mut driver, ring, degrees, NONE);
        assert_eq!(driver.saved_arm()["rotation"]["0.0"], json!(expected));
    }
    driver.check_undo(3);
}

#[test]
fn a_full_turn_of_the_white_ring_plays_as_it_was_dragged() {
    let mut driver = Driver::on(&clip_with(json!({})));
    driver.seek(1.0);
    let (before, axis) =
        (placement(&driver, Bone::RightArm), projection(&driver, Which::Orbit).facing());
    turn(&mut driver, 3, 360.0, CTRL);
    for (seconds, degrees) in [(0.25, 90.0_f32), (0.5, 180.0), (0.75, 270.0), (1.0, 0.0)] {
        driver.seek(seconds);
        let played =
            Quat::from_mat4(&(placement(&driver, Bone::RightArm) * before.inverse())).normalize();
        assert!(
            played.angle_between(Quat::from_axis_angle(axis, degrees.to_radians())) < 0.01,
            "at {seconds}"
        );
    }
    assert_eq!(driver.saved_arm()["rotation"]["1.0"], json!([0, 0, 0]));
    driver.check_undo(1);
}

#[test]
fn ctrl_snaps_and_shift_is_fine() {
    let mut driver = Driver::on(&clip_with(json!({})));
    driver.choose("Gizmo space", "Gimbal");
    turn(&mut driver, 0, 23.0, CTRL);
    assert_eq!(driver.saved_arm()["rotation"]["0.0"], json!([25, 0, 0]));

    driver.key(Key::V);
    let mut moved = |modifiers| {
        let (projection, gizmo) =
            (projection(&driver, Which::Player), gizmo(&driver, Which::Player));
        let dot = projection.screen(gizmo.parts.last().unwrap().points[0]).unwrap();
        driver.drag(dot, dot - vec2(60.0, 0.0), modifiers);
        let x = driver.saved_arm()["position"]["0.0"][0].as_f64().unwrap();
        driver.key_with(CTRL, Key::Z);
        x
    };
    let (plain, fine) = (moved(NONE), moved(SHIFT));
    assert!(plain > 2.0 && (fine - plain / 10.0).abs() < 0.011, "{plain} {fine}");
}

#[test]
fn a_click_selects_an_arm_or_the_item_and_a_drag_poses_only_what_is_selected() {
    let mut driver = Driver::on(&posed_clip(true));
    let on = |driver: &Driver, bone, point: Vec3| {
        projection(driver, Which::Player)
            .screen(placement(driver, bone).transform_point3(point))
            .unwrap()
    };
    driver.click_at(on(&driver, Bone::LeftArm, Vec3::new(1.0, 6.0, -2.0)), NONE);
    assert_eq!(driver.session().bone(), Bone::LeftArm);

    let blade = Vec3::new(12.5, 12.5, 8.0);
    let from = on(&driver, Bone::GripRight, blade);
    driver.drag(from, from + vec2(-30.0, 12.0), NONE);
    assert!(!driver.session().has_unsaved_work());
    driver.click_at(from, NONE);
    driver.drag(from, from + vec2(-30.0, 12.0), NONE);
    assert_eq!(driver.session().bone(), Bone::GripRight);
    // What was grabbed is the blade's surface, half a unit from its middle.
    assert!(on(&driver, Bone::GripRight, blade).distance(from + vec2(-30.0, 12.0)) < 4.0);
    assert_ne!(driver.saved()["bones"]["itemgrip_right"]["rotation"]["0.0"], json!([25, -20, 30]));
    driver.check_undo(1);
}

#[test]
fn dragging_empty_space_orbits_and_changes_nothing() {
    let mut driver = Driver::on(&swing());
    let before = projection(&driver, Which::Orbit);
    let corner = before.rect.left_top() + vec2(20.0, 20.0);
    driver.drag(corner, corner + vec2(90.0, 10.0), NONE);
    assert_ne!(projection(&driver, Which::Orbit).camera, before.camera);
    driver.check_undo(0);
}
