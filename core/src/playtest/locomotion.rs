//! The state machine that picks a character's clip from how it moves.

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;

use super::animator::Animator;

macro_rules! states {
    ($($state:ident $key:literal $clip:literal $fallback:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum State { $($state),* }

        /// Each state's key, its default clip, and the state whose clip stands in for that.
        const STATES: [(&str, &str, State); 17] = [$(($key, $clip, State::$fallback)),*];
    };
}

states! {
    Idle "idle" "idle" Idle;
    Walk "walk" "walk" Idle;
    Run "run" "run" Walk;
    WalkBackward "walkBackward" "walk_backward" Walk;
    StrafeLeft "strafeLeft" "strafe_left" Walk;
    StrafeRight "strafeRight" "strafe_right" Walk;
    ForwardLeft "forwardLeft" "forward_left" Walk;
    ForwardRight "forwardRight" "forward_right" Walk;
    BackwardLeft "backwardLeft" "backward_left" WalkBackward;
    BackwardRight "backwardRight" "backward_right" WalkBackward;
    TurnLeft "turnLeft" "turn_left" StrafeLeft;
    TurnRight "turnRight" "turn_right" StrafeRight;
    CrouchIdle "crouchIdle" "crouch_idle" Idle;
    CrouchWalk "crouchWalk" "crouch_walk" Walk;
    Jump "jump" "jump" Idle;
    Fall "fall" "fall" Jump;
    Land "land" "land" Idle;
}

/// The seven directions that are not forward, counter-clockwise.
const SECTORS: [State; 7] = [
    State::ForwardLeft,
    State::StrafeLeft,
    State::BackwardLeft,
    State::WalkBackward,
    State::BackwardRight,
    State::StrafeRight,
    State::ForwardRight,
];

pub(super) struct Locomotion {
    clips: [String; 17],
    walk_threshold: f64,
    run_threshold: f64,
    turn_threshold: f64,
    blend_time: f64,
    one_shot_blend_time: f64,
    land_blend_time: f64,
    state: State,
    /// The clip that was chosen for the state, once there has been an update.
    chosen: Option<Option<String>>,
}

/// How a character moves.
#[derive(Clone, Copy)]
pub(super) struct Movement {
    /// Metres a second forward, and to its left.
    pub(super) velocity: Vec2,
    /// Radians a second to its left.
    pub(super) yaw_rate: f64,
    pub(super) is_grounded: bool,
    pub(super) is_crouching: bool,
}

impl Default for Locomotion {
    fn default() -> Self {
        Self {
            clips: STATES.map(|(_, clip, _)| clip.to_owned()),
            walk_threshold: 0.1,
            run_threshold: 4.0,
            turn_threshold: 0.5,
            blend_time: 0.2,
            one_shot_blend_time: 0.12,
            land_blend_time: 0.25,
            state: State::Idle,
            chosen: None,
        }
    }
}

impl Locomotion {
    /// Each state's clip, by its key.
    pub(super) fn clips_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut String)> {
        STATES.iter().map(|(key, ..)| *key).zip(&mut self.clips)
    }

    pub(super) fn numbers_mut(&mut self) -> [(&'static str, &mut f64); 6] {
        [
            ("walkThreshold", &mut self.walk_threshold),
            ("runThreshold", &mut self.run_threshold),
            ("turnThreshold", &mut self.turn_threshold),
            ("blendTime", &mut self.blend_time),
            ("oneShotBlendTime", &mut self.one_shot_blend_time),
            ("landBlendTime", &mut self.land_blend_time),
        ]
    }

    pub(super) fn state(&self) -> &'static str {
        STATES[self.state as usize].0
    }

    fn clip(&self, state: State) -> &str {
        &self.clips[state as usize]
    }

    pub(super) fn update(&mut self, movement: Movement, animator: &mut Animator) {
        let state = self.select(movement, animator);
        let source = self.source_of_clip(state, animator);
        let clip = source.map(|source| self.clip(source).to_owned());
        let is_same_state = std::mem::replace(&mut self.state, state) == state;
        // A state's own one-shot ends that state, so this one was the script's.
        let has_run_out = animator.mixer().current().is_some_and(|it| it.is_finished);
        if self.chosen.replace(clip.clone()) == Some(clip.clone()) && is_same_state && !has_run_out
        {
            return;
        }
        let Some(clip) = clip else { return };
        let (loops, blend) = match state {
            State::Jump if source == Some(state) => {
                (!animator.clips.has(self.clip(State::Fall)), self.one_shot_blend_time)
            }
            State::Land if source == Some(state) => (false, self.land_blend_time),
            _ => (true, self.blend_time),
        };
        if !animator.mixer().current().is_some_and(|it| it.clip == clip && it.loops && loops) {
            // A fade from nothing would flash the rest pose.
            let is_alone = animator.mixer_mut().discard_finished();
            animator.play(&clip, loops, if is_alone { 0.0 } else { blend });
        }
    }

    fn select(&self, movement: Movement, animator: &Animator) -> State {
        let has = |state: &State| animator.clips.has(self.clip(*state));
        let runs_out = animator.mixer().current().is_some_and(|it| !it.loops && !it.is_finished);
        // Turning into the character's own axes leaves a speed a little off a threshold that it equals.
        let speed = f64::from(movement.velocity.length()) - 1e-5;
        let is_moving = speed > self.walk_threshold;
        let was_in_the_air = matches!(self.state, State::Jump | State::Fall);
        match self.state {
            State::Jump if !movement.is_grounded && !runs_out && has(&State::Fall) => State::Fall,
            state if !movement.is_grounded => {
                if was_in_the_air {
                    state
                } else {
                    State::Jump
                }
            }
            _ if !is_moving && was_in_the_air && has(&State::Land) => State::Land,
            State::Land if !is_moving && runs_out => State::Land,
            _ if movement.is_crouching => {
                if is_moving {
                    State::CrouchWalk
                } else {
                    State::CrouchIdle
                }
            }
            _ if is_moving => {
                let sector = ((movement.velocity.to_angle() / FRAC_PI_4).round() as i32)
                    .rem_euclid(8) as usize;
                SECTORS
                    .get(sector.wrapping_sub(1))
                    .copied()
                    .filter(has)
                    .unwrap_or(if speed > self.run_threshold { State::Run } else { State::Walk })
            }
            _ => {
                let turn = if movement.yaw_rate > 0.0 { State::TurnLeft } else { State::TurnRight };
                Some(turn)
                    .filter(|turn| movement.yaw_rate.abs() > self.turn_threshold && has(turn))
                    .unwrap_or(State::Idle)
            }
        }
    }

    /// The first state of a chain of fallbacks whose clip can play now.
    fn source_of_clip(&self, state: State, animator: &mut Animator) -> Option<State> {
        let chain = std::iter::successors(Some(state), |&it| {
            if it != State::Idle { Some(STATES[it as usize].2) } else { None }
        });
        let source = chain.into_iter().find(|&it| {
            animator.clips.load(self.clip(it));
            animator.clips.length(self.clip(it)).is_some()
        });
        if source.is_none() {
            animator.clips.require(self.clip(state));
        }
        source
    }
}
