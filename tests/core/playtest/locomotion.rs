//! The state machine, and the character that it watches.

use super::*;

const WALKER: &str = "right, forward, yaw, is_updating = 0, 0, 0, true
    function init() g.enableAutoAnimation({}) end
    function update(dt)
      g.turn(yaw * dt); g.move(right, forward)
      if is_updating then g.updateAutoAnimation() end
    end";
const STATE: &str = "g.getAnimationState()";
/// It is in the air for one second.
const LEAP: &str = "assert(g.jump(9.81 / 2))";

fn full() -> Play {
    Stage::full().start(WALKER)
}

impl Play {
    /// Changes what the walker does, and checks the one clip that is left after the blend.
    #[track_caller]
    fn settles_in(&mut self, change: &str, clip: &str) -> &mut Self {
        self.lua(change).pass(0.3).weights(&[(clip, 1.0)])
    }

    /// Runs until the state changes, and checks the new one and how long that took.
    #[track_caller]
    fn enters(&mut self, state: &str, seconds: f64) -> &mut Self {
        let (old, start) = (self.snapshot.objects[0].state, self.snapshot.frame);
        while self.snapshot.objects[0].state == old && self.snapshot.frame < start + 600 {
            self.frame();
        }
        let took = (self.snapshot.frame - start) as f64 * FRAME_SECONDS;
        assert!((took - seconds).abs() < 1.5 * FRAME_SECONDS, "{state} came after {took} s");
        self.expect(STATE, state)
    }
}

#[test]
fn nothing_happens_without_an_update() {
    full()
        .lua("is_updating, forward = false, 2")
        .pass(1.0)
        .expect(STATE, "idle")
        .weights(&[("idle", 1.0)])
        .lua("near(g.getPosition().z, 2, 0.01)");
}

#[test]
fn speed_picks_idle_walk_or_run() {
    full()
        .settles_in("forward = 0.05", "idle")
        .settles_in("forward = 2", "walk")
        .settles_in("forward = 5", "run")
        .settles_in("g.enableAutoAnimation({runThreshold = 6})", "walk");
}

#[test]
fn directions_are_the_characters_own() {
    let clips = [
        "walk",
        "forward_right",
        "strafe_right",
        "backward_right",
        "walk_backward",
        "backward_left",
        "strafe_left",
        "forward_left",
    ];
    for heading in [0.0, 2.1] {
        let mut play = full();
        play.lua(&format!("g.setHeading({heading})"));
        for (index, clip) in clips.into_iter().enumerate() {
            play.settles_in(&format!("right, forward = 2 * math.sin({index} * math.pi / 4), 2 * math.cos({index} * math.pi / 4)"), clip);
        }
    }
}

#[test]
fn with_no_backward_clip_it_walks_and_runs() {
    Stage::usual()
        .start(WALKER)
        .settles_in("forward = -2", "walk")
        .settles_in("forward = -5", "run");
}

#[test]
fn turning_on_the_spot() {
    let mut play = full();
    play.settles_in("yaw = 1", "turn_left")
        .settles_in("yaw = -1", "turn_right")
        .settles_in("yaw = 0.3", "idle");
    play.lua("near(g.getHeading(), 0.3 * 0.3)");
}

#[test]
fn a_strafe_does_not_stand_in_for_a_missing_turn() {
    Stage::of(Gltf::with_clips(&[("idle", 2.0), ("strafe_left", 1.0), ("strafe_right", 1.0)]))
        .start(WALKER)
        .settles_in("yaw = 1", "idle");
}

#[test]
fn the_air_is_jump_fall_and_land() {
    let mut play = full();
    play.pass(0.5)
        .lua(LEAP)
        .enters("jump", FRAME_SECONDS)
        .weights(&[("idle", 0.861), ("jump", 0.139)]);
    play.enters("fall", 0.3).weights(&[("fall", 1.0)]);
    play.enters("land", 0.7).weights(&[("fall", 0.933), ("land", 0.067)]);
    play.enters("idle", 1.4).weights(&[("idle", 1.0)]);
}

#[test]
fn moving_off_cuts_a_landing_short() {
    full()
        .lua(LEAP)
        .pass(1.1)
        .expect(STATE, "land")
        .lua("forward = 2")
        .frame()
        .expect(STATE, "walk");
}

#[test]
fn four_clips_cover_every_state() {
    let mut play = Stage::usual().start(WALKER);
    play.lua(LEAP)
        .pass(0.8)
        .weights(&[("jump", 1.0)])
        .lua("near(g.getAnimationTime('jump'), 0.2)")
        .pass(0.3);
    play.settles_in("g.setCrouching(true)", "idle")
        .expect(STATE, "crouchIdle")
        .settles_in("forward = 1", "walk")
        .expect(STATE, "crouchWalk");
}

#[test]
fn a_missing_clip_is_told_once() {
    let mut play = Stage::of(Gltf::with_clips(&[("swing", 0.5)])).start(WALKER);
    play.pass(100.0 * FRAME_SECONDS);
    assert_eq!(play.said(Tone::Warning), ["`player` has no clip called `idle`"]);
}

#[test]
fn the_default_character_has_24_clips() {
    let mut play = Stage::full().start(
        "function pose(clip, share)
          g.playAnimation(clip, false, 0); g.seekAnimation(clip, share * g.getAnimationDuration(clip))
          local parts = {}
          for _, bone in ipairs(g.getBoneNames()) do
            local it = g.getBoneWorldPosition(bone); parts[#parts + 1] = ('%.2f %.2f %.2f'):format(it.x, it.y, it.z)
          end
          return table.concat(parts, ' ')
        end",
    );
    play.expect("#g.getAnimationNames()", "24").lua(
        "near(g.getAnimationDuration('jump'), 0.3); near(g.getAnimationDuration('land'), 1.4)",
    );
    play.lua("for tenth = 0, 10 do assert(pose('walk', tenth / 10) == pose('walk_forward', tenth / 10)) end");
    play.lua(
        "local seen = {}
        for _, clip in ipairs(g.getAnimationNames()) do
          local motion = pose(clip, 0.2) .. pose(clip, 0.6)
          assert(pose(clip, 0.2) ~= pose(clip, 0.6), clip .. ' stands still')
          assert(not seen[motion] or clip == 'walk_forward', clip .. ' is like another')
          seen[motion] = true
        end",
    );
}

#[test]
fn a_clip_played_by_hand_lasts_until_the_state_changes() {
    full()
        .pass(0.1)
        .settles_in("g.playAnimation('wave')", "wave")
        .settles_in("forward = 2", "walk")
        .lua("g.disableAutoAnimation()")
        .settles_in("forward = 0", "walk")
        .expect(STATE, "nil");
}

#[test]
fn a_character_keeps_to_the_ground_climbs_a_step_and_stops_at_a_wall() {
    let stage = Stage::full()
        .prop("step", "static", &json!({"position": [0, 0.1, 4], "scale": [2, 0.2, 2]}))
        .prop("wall", "static", &json!({"position": [0, 1, 8.5], "scale": [4, 2, 1]}));
    let mut play = stage.start(WALKER);
    play.lua("forward = 2");
    for _ in 0..120 {
        play.frame().expect(STATE, "walk");
    }
    play.lua("near(g.getPosition().y, 0.2, 0.02)")
        .pass(3.0)
        .lua("at(g.getPosition(), 0, 0, 7.67, 0.02)");
}

#[test]
fn the_state_takes_over_again_when_a_scripts_one_shot_has_ended() {
    let mut play = Stage::usual().start(
        "g.enableAutoAnimation({}) function update() g.move(0, 2) g.updateAutoAnimation() end",
    );
    play.pass(0.5).lua("g.playAnimation('swing', false)").pass(0.4).weights(&[("swing", 1.0)]);
    play.pass(0.5).weights(&[("walk", 1.0)]);
}
