//! Loading, playing, fading and seeking clips.

use super::gltf::slide;
use super::*;

fn usual() -> Play {
    Stage::usual().start("finished = {}; function onAnimationFinished(name) finished[#finished + 1] = name; hand = g.getBoneWorldPosition('RightHand') end")
}

#[test]
fn autoplay_passes_over_an_empty_take() {
    usual().expect("g.isAnimationPlaying('idle'), g.isAnimationPlaying('Take 001')", "true, false");
}

#[test]
fn autoplay_has_the_inspectors_speed_and_loop() {
    let stage = Stage::usual()
        .with("animationClipName", json!("swing"))
        .with("animationSpeed", json!(2))
        .with("loopAnimation", json!(false));
    let mut play = stage.start("function onAnimationFinished(name) finished = name end");
    play.pass(0.1)
        .expect("g.getAnimationTime('swing')", "0.2")
        .pass(0.2)
        .expect("finished", "swing");
}

#[test]
fn an_external_clip_is_listed_before_it_loads() {
    usual()
        .pass(0.1)
        .expect("g.getAnimationNames()", "{Take 001, idle, walk, run, jump, swing, bow}")
        .expect("g.isAnimationReady('bow'), g.getAnimationDuration('bow'), g.areAnimationsLoaded()", "false, nil, false")
        .lua("for _, report in ipairs(g.getAnimationDiagnostics()) do assert(report.clip ~= 'bow') end")
        .expect("#g.getAnimationDiagnostics()", "6");
}

#[test]
fn names_are_case_sensitive() {
    let mut play = usual();
    play.expect("g.playAnimation('Walk'), g.playAnimation('Walk')", "false, false")
        .pass(0.5)
        .weights(&[("idle", 1.0)]);
    assert_eq!(
        play.said(Tone::Warning),
        ["`player` has no clip called `Walk`; did you mean `walk`?"]
    );
}

#[test]
fn an_external_clip_starts_when_it_arrives() {
    usual()
        .expect("g.playAnimation('bow'), g.isAnimationPlaying('bow')", "false, false")
        .frame()
        .expect("g.isAnimationPlaying('bow'), g.getAnimationDuration('bow')", "true, 1.5");
}

#[test]
fn preloading_plays_nothing() {
    let preload = "g.preloadAnimations({'idle', 'bow'})";
    usual()
        .expect(preload, "false")
        .frame()
        .expect(preload, "true")
        .expect("g.isAnimationPlaying('bow'), g.areAnimationsLoaded()", "false, true");
}

#[test]
fn a_play_fades_the_other_clips_out() {
    let mut play = usual();
    play.lua("assert(g.playAnimation('walk'))").pass(0.1).weights(&[("idle", 0.5), ("walk", 0.5)]);
    play.pass(1.15).weights(&[("walk", 1.0)]).expect("g.getAnimationTime()", "0.25");
}

#[test]
fn with_no_blend_the_others_stop_at_once() {
    usual().lua("g.playAnimation('walk', true, 0)").expect("g.isAnimationPlaying('idle')", "false");
}

#[test]
fn the_time_is_that_of_the_strongest_clip() {
    usual()
        .pass(1.0)
        .lua("g.playAnimation('walk', true, 1)")
        .pass(0.25)
        .expect("g.getAnimationTime()", "1.25")
        .pass(0.5)
        .expect("g.getAnimationTime()", "0.75");
}

#[test]
fn stopping_leaves_nothing() {
    usual()
        .lua("g.stopAnimation()")
        .expect("g.isAnimationPlaying(), g.getAnimationTime()", "false, nil");
}

#[test]
fn a_negative_speed_turns_a_loop_round() {
    usual()
        .lua("g.playAnimation('walk')")
        .pass(0.25)
        .lua("g.setAnimationSpeed(-1, 'walk')")
        .pass(0.5)
        .expect("g.getAnimationTime('walk')", "0.75");
}

#[test]
fn the_two_speeds_multiply() {
    usual()
        .lua("g.playAnimation('walk'); g.setAnimationSpeed(0.5); g.setAnimationSpeed(4, 'walk')")
        .pass(0.25)
        .expect("g.getAnimationTime('walk')", "0.5");
}

#[test]
fn one_clip_can_pause_in_a_fade() {
    usual()
        .lua("g.playAnimation('walk', true, 1); g.setAnimationSpeed(0, 'walk')")
        .pass(0.25)
        .expect("g.getAnimationTime('walk'), g.getAnimationTime('idle')", "0.0, 0.25");
}

#[test]
fn a_one_shot_finishes_once_and_after_its_pose() {
    let mut play = usual();
    play.pass(5.0).expect("finished", "{}").lua("g.playAnimation('swing', false)");
    (0..40).for_each(|_| _ = play.pass(0.05));
    play.expect("finished", "{swing}")
        .lua("near(hand.z, 1.5)")
        .expect("g.isAnimationPlaying(), g.getAnimationTime('swing')", "false, 0.5");
}

#[test]
fn a_seek_sets_a_finished_clip_running() {
    let mut play = usual();
    play.lua("g.playAnimation('swing', false)")
        .pass(2.0)
        .expect("g.seekAnimation('swing', 0.2)", "true");
    play.pass(0.1)
        .expect("g.getAnimationTime('swing')", "0.3")
        .pass(1.0)
        .expect("finished", "{swing, swing}");
}

#[test]
fn a_seek_clamps_and_poses_at_once() {
    usual().lua(
        "g.playAnimation('swing', false, 0)
        g.seekAnimation('swing', 9); near(g.getAnimationTime(), 0.5); near(g.getBoneWorldPosition('RightHand').z, 1.5)
        g.seekAnimation('swing', -1); near(g.getAnimationTime(), 0); near(g.getBoneWorldPosition('RightHand').z, 0)",
    );
}

#[test]
fn only_a_playing_clip_can_be_sought() {
    usual().expect("g.seekAnimation('run', 0.1), g.seekAnimation('bow', 0.1)", "false, false");
}

#[test]
fn only_a_running_character_loses_its_root_motion() {
    let lunge =
        || Gltf::skeleton().clip("lunge", 1.0, &[slide("Hips", [0.0, 1.0, 0.0], [2.0, 0.5, 3.0])]);
    let stage = || Stage::of(lunge()).with("loopAnimation", json!(false));
    stage().start("").pass(1.0).lua("at(g.getBoneWorldPosition('Hips'), 0, 0.5, 0, 1e-3)");
    stage().external("far", lunge()).start("g.playAnimation('far', false, 0)").pass(1.5).lua("assert(g.getAnimationTime('far') == 1); at(g.getBoneWorldPosition('Hips'), 0, 0.5, 0, 1e-3)");
    stage()
        .with("kind", json!("mesh"))
        .start("")
        .pass(1.0)
        .lua("at(g.getBoneWorldPosition('Hips'), 2, 0.5, 3)");
    Stage { mode: Mode::Preview, ..stage() }.start("").pass(1.0).lua("local hips = gameObject.getBoneWorldPosition('Hips'); assert(hips.x == 2 and hips.y == 0.5 and hips.z == 3)");
}

#[test]
fn a_newer_call_cancels_a_pending_start() {
    usual()
        .lua("g.playAnimation('bow'); g.playAnimation('walk', true, 0)")
        .pass(0.1)
        .weights(&[("walk", 1.0)]);
    usual().lua("g.playAnimation('bow'); g.stopAnimation()").pass(0.1).weights(&[]);
}

#[test]
fn a_clip_that_is_replaced_never_finishes_and_a_reversed_one_does() {
    usual()
        .lua("g.playAnimation('swing', false)")
        .pass(0.4)
        .lua("g.playAnimation('walk', true, 1)")
        .pass(2.0)
        .expect("finished", "{}");
    usual()
        .lua("g.playAnimation('swing', false)")
        .pass(0.2)
        .lua("g.setAnimationSpeed(-1, 'swing')")
        .pass(1.0)
        .expect("finished, g.getAnimationTime()", "{swing}, 0.0");
}

#[test]
fn a_live_run_goes_on_while_a_clip_loads() {
    let mut play =
        Stage { mode: Mode::Live, ..Stage::usual() }.start("started = g.playAnimation('bow')");
    play.expect("started, g.isAnimationReady('bow')", "false, false");
    while play.snapshot.objects[0].clips[6].length.is_none() {
        play.frame();
    }
    play.expect("g.isAnimationPlaying('bow')", "true");
}

#[test]
fn a_clip_that_cannot_load_is_told_once() {
    let mut play = Stage::usual()
        .with("externalClips", json!([{"name": "bow", "file": "gone.glb"}]))
        .start("function update() g.playAnimation('bow') end");
    play.pass(0.5).expect("g.isAnimationReady('bow')", "false").weights(&[("idle", 1.0)]);
    let warnings = play.said(Tone::Warning);
    assert!(warnings.len() == 1 && warnings[0].contains("gone.glb"), "{warnings:?}");
}

#[test]
fn a_wrong_argument_is_an_error_that_names_the_function_and_the_line() {
    for (call, message) in [
        ("g.playAnimation(3)", "playAnimation: argument 1 has to be a string, but is 3"),
        (
            "g.setAnimationSpeed(0/0)",
            "setAnimationSpeed: argument 1 has to be a number, but is NaN",
        ),
        (
            "g:playAnimation('idle')",
            "playAnimation: argument 1 has to be a string, but is an object; functions are called with a dot, not a colon",
        ),
    ] {
        assert_eq!(
            Stage::usual().start(&format!("\n{call}")).said(Tone::Error),
            [format!("player.lua:3: {message}")]
        );
    }
}

#[test]
fn the_inspectors_speed_ends_when_a_script_takes_over() {
    for script in ["g.playAnimation('idle', true, 0)", "g.enableAutoAnimation({})"] {
        let mut play = Stage::usual().with("animationSpeed", json!(3)).start(script);
        play.pass(0.5).expect("g.getAnimationTime('idle')", "0.5");
    }
}

#[test]
fn stopping_one_clip_does_not_cancel_another_that_is_loading() {
    for (stopped, plays) in [("idle", "true"), ("bow", "false")] {
        let mut play =
            Stage::usual().start(&format!("g.playAnimation('bow') g.stopAnimation('{stopped}')"));
        play.frame().expect("g.isAnimationPlaying('bow')", plays);
    }
}
