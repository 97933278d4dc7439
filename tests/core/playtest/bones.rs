//! Rig diagnostics, bones, and what they hold.

use super::gltf::{HAND, every_channel, slide};
use super::*;

const REPORT: &str = "function report(clip) for _, it in ipairs(g.getAnimationDiagnostics()) do if it.clip == clip then return it end end end
    g.preloadAnimations()";

fn animating(bones: &[&str]) -> Gltf {
    Gltf::of(json!([])).clip(
        "motion",
        1.0,
        &Vec::from_iter(bones.iter().flat_map(|bone| every_channel(bone))),
    )
}

#[test]
fn tracks_of_a_missing_bone_are_dropped() {
    let mut play =
        Stage::usual().external("tiptoe", animating(&["Hips", "Spine", "Toe"])).start(REPORT);
    play.pass(0.5).lua("it = report('tiptoe'); assert(#it.advice > 20)");
    play.expect(
        "it.trackCount, it.boundTrackCount, it.missingBones, it.status",
        "9, 6, {Toe}, partial",
    );
    assert_eq!(
        play.said(Tone::Warning),
        ["3 of the 9 tracks of `tiptoe` were dropped, as `player` lacks these bones: Toe"]
    );
}

#[test]
fn a_clip_is_incompatible_or_ok() {
    let mut play = Stage::usual()
        .external("alien", animating(&["Tail"]))
        .external("own", animating(&["Hips"]))
        .start(REPORT);
    play.frame()
        .expect("report('alien').status, report('alien').boundTrackCount", "incompatible, 0");
    play.expect(
        "report('own').status, report('own').advice, report('own').positionScale",
        "ok, nil, nil",
    );
}

#[test]
fn centimetres_are_told_from_metres_either_way_round() {
    let hips_at = |height: f32| {
        Gltf::skeleton().clip("a", 1.0, &[slide("Hips", [0.0, height, 0.0], [0.0, height, 0.0])])
    };
    Stage::usual().external("large", hips_at(100.0)).external("small", hips_at(0.01)).start(REPORT).frame().lua("near(report('large').positionScale, 100, 0.01); near(report('small').positionScale, 100, 0.01)");
}

#[test]
fn a_bone_is_found_by_its_exact_name_and_then_loosely() {
    Stage::usual()
        .start("")
        .lua("at(g.getBoneWorldPosition('right_hand'), -0.5, 1, 0)")
        .expect("g.getBoneWorldPosition('Tail'), g.getBoneWorldRotation('Tail')", "nil, nil");
    let both = Gltf::of(json!([{"name": HAND}, {"name": "right_hand", "translation": [7, 0, 0]}]));
    Stage::of(both).start("").lua("near(g.getBoneWorldPosition('right_hand').x, 7); near(g.getBoneWorldPosition('RightHand').x, 0)");
}

#[test]
fn an_offset_is_in_true_metres() {
    let turn = std::f32::consts::FRAC_1_SQRT_2;
    let small = Gltf::of(
        json!([{"name": "Grip", "translation": [0, 1, 0], "rotation": [0, turn, 0, turn], "scale": [0.01, 0.01, 0.01]}]),
    );
    Stage::of(small).prop("gem", "none", &json!({})).start("").lua("assert(g.attachToBone('gem', 'Grip', {position = {x = 0, y = 0, z = 0.25}})); at(g.getVar('gem').getPosition(), 0.25, 1, 0)");
}

#[test]
fn euler_angles_turn_about_the_moving_axes() {
    Stage::usual().prop("gem", "none", &json!({})).start("").lua(
        "g.attachToBone(g.getVar('gem'), 'Hips', {euler = {x = 90, y = 90, z = 0}})
        local turn = g.getVar('gem').getRotation(); at(turn, 0.5, 0.5, 0.5); near(turn.w, 0.5)",
    );
}

#[test]
fn what_cannot_be_held_is_refused() {
    let mut play = Stage::usual()
        .with("parent", json!("cart"))
        .prop("cart", "none", &json!({}))
        .prop("gem", "none", &json!({}))
        .start("");
    play.expect("g.attachToBone(g, 'Hips'), g.attachToBone('cart', 'Hips'), g.attachToBone('ghost', 'Hips'), g.attachToBone('gem', 'Tail')", "false, false, false, false");
    play.expect(
        "g.attachToBone('gem', 'Hips', {position = 'up'})",
        "attachToBone: position has to be a table, but is a string",
    );
    for offset in [
        "3",
        "{position = {x = 1, y = 2}}",
        "{euler = {x = 1/0, y = 0, z = 0}}",
        "{rotation = {x = 0, y = 0, z = 0, w = 0}}",
        "{rotation = {x = 0, y = 0, z = 0, w = 1}, euler = {x = 0, y = 0, z = 0}}",
    ] {
        play.expect(&format!("(pcall(g.attachToBone, 'gem', 'Hips', {offset}))"), "false");
    }
    play.expect("g.getBoneAttachments()", "{}");
}

#[test]
fn a_released_body_has_the_bones_velocity() {
    let mut play = Stage::usual()
        .prop("box", "dynamic", &json!({}))
        .start("box = g.getVar('box'); g.attachToBone(box, 'RightHand')");
    play.pass(0.5)
        .lua("at(box.getPosition(), -0.5, 1, 1.5, 1e-3)")
        .expect("g.detachFromBone(box), g.detachFromBone(box)", "true, false");
    play.lua("at(box.getVelocity(), 0, 0, 3, 0.01)")
        .pass(0.2)
        .lua("at(box.getPosition(), -0.5, 0.8, 2.1, 0.02)");
}

/// Sweeps a prop along the ground, through a crate.
fn sweep(body: &str, is_trigger: bool) -> Play {
    let stage = Stage::usual()
        .prop("tool", body, &json!({"trigger": is_trigger, "script": "tool.lua"}))
        .prop("crate", "dynamic", &json!({"position": [-0.5, 0.2, 2], "scale": [0.4, 0.4, 0.4]}));
    std::fs::write(
        stage.folder.path().join("tool.lua"),
        "function onTriggerEnter(other) print(other.id) end",
    )
    .unwrap();
    let mut play =
        stage.start("g.attachToBone('tool', 'RightHand', {position = {x = 0, y = -0.8, z = 0}})");
    play.pass(1.2);
    play
}

#[test]
fn only_a_moving_body_pushes_and_only_a_trigger_reports() {
    let is_unmoved = "at(g.getVar('crate').getPosition(), -0.5, 0.2, 2, 0.01)";
    assert_eq!(sweep("kinematic", true).lua(is_unmoved).said(Tone::Print), ["crate"]);
    for body in ["static", "none"] {
        assert!(sweep(body, false).lua(is_unmoved).lines.is_empty());
    }
    for body in ["dynamic", "kinematic"] {
        assert!(
            sweep(body, false)
                .lua("assert(g.getVar('crate').getPosition().z > 3)")
                .lines
                .is_empty()
        );
    }
}

#[test]
fn a_new_run_holds_nothing() {
    let stage = Stage::usual().prop("gem", "none", &json!({})).prop("box", "dynamic", &json!({}));
    let setup = stage.setup("");
    let mut play =
        stage.start("g.attachToBone('gem', 'hips'); g.attachToBone('box', 'right hand')");
    play.pass(0.1).expect(
        "g.getBoneAttachments()",
        "{{bone = Hips, objectId = gem}, {bone = mixamorig:RightHand, objectId = box}}",
    );
    play.run = Run::new(&setup).unwrap();
    play.expect("g.getBoneAttachments(), g.detachFromBone()", "{}, false");
    assert!(play.snapshot.objects.iter().all(|object| object.holder.is_none()));
}

#[test]
fn a_held_object_never_lags_the_hand_and_a_ring_is_refused() {
    let mut play = Stage::full().prop("twin", "none", &json!({"model": "figure"})).start("twin = g.getVar('twin'); g.attachToBone(twin, 'RightHand'); g.playAnimation('attack'); function update() g.move(1, 3); g.turn(0.1) end");
    for _ in 0..20 {
        play.frame().lua("local hand = g.getBoneWorldPosition('RightHand'); at(twin.getPosition(), hand.x, hand.y, hand.z)");
    }
    play.expect("twin.attachToBone(g, 'Head')", "false");
}
