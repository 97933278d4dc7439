//! Which clips play, where their playheads are, and how much of the pose each gives.

use std::collections::HashMap;

/// A sum of frame times misses a clip's length by less than this.
const SLACK: f64 = 1e-6;

pub(super) struct Mixer {
    /// In the order in which they were started.
    actions: Vec<Action>,
    pub(super) speed: f64,
    /// A clip keeps its speed from one play to the next.
    pub(super) speeds: HashMap<String, f64>,
    /// The inspector's speed for its clip, until a script takes over.
    pub(super) autoplay_speed: Option<(String, f64)>,
}

pub(super) struct Action {
    pub(super) clip: String,
    length: f64,
    pub(super) time: f64,
    pub(super) weight: f64,
    /// The change of weight in a second.
    fade: f64,
    pub(super) loops: bool,
    /// It was stopped or replaced, and is only fading out.
    is_leaving: bool,
    pub(super) is_finished: bool,
}

/// What one step of the mixer led to.
#[derive(Default)]
pub(super) struct Advance {
    pub(super) finished: Option<String>,
    /// The stretches of the current clip that were played forwards.
    pub(super) played: Vec<[f64; 2]>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { actions: Vec::new(), speed: 1.0, speeds: HashMap::new(), autoplay_speed: None }
    }
}

impl Mixer {
    pub(super) fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(super) fn action(&self, clip: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.clip == clip)
    }

    /// The one that was played last, unless it has been stopped.
    pub(super) fn current(&self) -> Option<&Action> {
        self.actions.last().filter(|action| !action.is_leaving)
    }

    /// Of equals, the one that was started last.
    pub(super) fn strongest(&self) -> Option<&Action> {
        self.actions
            .iter()
            .reduce(|best, next| if next.weight + SLACK >= best.weight { next } else { best })
    }

    pub(super) fn play(&mut self, clip: &str, length: f64, loops: bool, blend: f64) {
        let weight = if blend > 0.0 { self.action(clip).map_or(0.0, |it| it.weight) } else { 1.0 };
        self.actions.retain(|action| action.clip != clip);
        self.stop(None, blend);
        let fade = (1.0 - weight) / blend.max(SLACK);
        self.actions.push(Action {
            clip: clip.to_owned(),
            length,
            time: 0.0,
            weight,
            fade,
            loops,
            is_leaving: false,
            is_finished: false,
        });
    }

    pub(super) fn stop(&mut self, clip: Option<&str>, fade: f64) {
        self.actions.retain_mut(|action| {
            let is_meant = clip.is_none_or(|clip| action.clip == clip);
            if is_meant {
                (action.is_leaving, action.fade) = (true, -action.weight / fade.max(SLACK));
            }
            !is_meant || fade > 0.0
        });
    }

    /// Returns whether that has left nothing to blend from.
    pub(super) fn discard_finished(&mut self) -> bool {
        self.actions.extract_if(.., |action| action.is_finished).count() > 0
            && self.actions.is_empty()
    }

    pub(super) fn seek(&mut self, clip: &str, time: f64) -> bool {
        let Some(action) = self.actions.iter_mut().find(|action| action.clip == clip) else {
            return false;
        };
        let time = time.clamp(0.0, action.length);
        action.is_finished &= time == action.time;
        action.time = time;
        true
    }

    /// After clips have been edited. One that has no length any more is gone.
    pub(super) fn remeasure(&mut self, length_of: impl Fn(&str) -> Option<f64>) {
        self.actions.retain_mut(|action| {
            length_of(&action.clip)
                .map(|length| (action.length, action.time) = (length, action.time.min(length)))
                .is_some()
        });
    }

    pub(super) fn advance(&mut self, seconds: f64) -> Advance {
        let (mut advance, passed) = (Advance::default(), seconds * self.speed);
        for action in &mut self.actions {
            let weight = action.weight + action.fade * passed.abs();
            action.weight = if weight > 1.0 - SLACK { 1.0 } else { weight };
            let autoplay =
                self.autoplay_speed.as_ref().filter(|it| it.0 == action.clip).map(|it| &it.1);
            let step = passed * self.speeds.get(&action.clip).or(autoplay).unwrap_or(&1.0);
            if !action.is_finished && step != 0.0 {
                let played = action.run(step);
                if !action.is_leaving {
                    advance = Advance {
                        finished: action.is_finished.then(|| action.clip.clone()),
                        played,
                    };
                }
            }
        }
        self.actions.retain(|action| !action.is_leaving || action.weight > SLACK);
        advance
    }
}

impl Action {
    fn run(&mut self, step: f64) -> Vec<[f64; 2]> {
        let (from, to) = (self.time, self.time + step);
        let is_at_an_end = if step > 0.0 { to >= self.length - SLACK } else { to <= SLACK };
        self.time = match () {
            () if self.loops && self.length > 0.0 => {
                ((to + SLACK).rem_euclid(self.length) - SLACK).max(0.0)
            }
            () if is_at_an_end && step > 0.0 => self.length,
            () if is_at_an_end => 0.0,
            () => to,
        };
        self.is_finished = is_at_an_end && !self.loops;
        match () {
            () if step < 0.0 || self.length <= 0.0 => Vec::new(),
            () if self.loops && is_at_an_end => [[from, self.length], [0.0, self.time]]
                .into_iter()
                .filter(|[_, end]| *end > SLACK)
                .collect(),
            () => vec![[if from > SLACK { from } else { 0.0 }, self.time]],
        }
    }
}
