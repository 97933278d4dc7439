//! One object's model, its clips and its mixer.

mod clips;
mod performing;
mod posing;

use std::sync::Arc;

use super::console::Console;
use super::loading::Repertoire;
use super::mixer::Mixer;
use super::{ClipStatus, Object};
use crate::model::Model;
use crate::playback::{DEFAULT_SPEED_SETTING, Heard};
use crate::stack::Player;
pub(super) use clips::{Clips, Load};
use posing::Posed;

pub(super) struct Animator {
    pub(super) model: Arc<Model>,
    pub(super) clips: Clips,
    mixer: Mixer,
    /// A clip that starts when it has loaded, whether it loops, and its blend time.
    pending: Option<(String, bool, f64)>,
    /// Set if the model is the arms.
    arms: Option<Repertoire>,
    player: Option<Player>,
    is_performing: bool,
    /// Whether a clip has started since the last frame.
    has_started: bool,
    is_on_the_spot: bool,
    /// Worked out when it is asked for.
    posed: Option<Posed>,
    /// The arms keep the item of the clip that they played last.
    staging: Option<crate::playback::Staging>,
}

impl Animator {
    pub(super) fn new(
        id: &str,
        model: Arc<Model>,
        arms: Option<Repertoire>,
        is_on_the_spot: bool,
        console: &Console,
    ) -> Self {
        let mut clips = Clips::new(id, Arc::clone(&model), console.clone());
        clips.set_own(arms.as_ref().map_or_else(|| model.motions.clone(), Repertoire::motions));
        let staging = arms.as_ref().map(|arms| arms.staging(None));
        let player = arms
            .as_ref()
            .zip(staging.as_ref())
            .map(|(arms, it)| Player::new(Arc::clone(&arms.stack), it.cast(), arms.rig));
        Self {
            player,
            is_performing: false,
            has_started: false,
            model,
            clips,
            mixer: Mixer::default(),
            pending: None,
            arms,
            is_on_the_spot,
            posed: None,
            staging,
        }
    }

    pub(super) fn autoplay(&mut self, object: &Object) {
        let first = || {
            self.clips.names().find(|name| self.clips.length(name) > Some(0.0)).map(str::to_owned)
        };
        if let Some(name) = object.animation_clip_name.clone().or_else(first) {
            self.mixer.autoplay_speed = Some((name.clone(), object.animation_speed.into()));
            self.start(&name, object.loop_animation, 0.0);
        }
    }

    pub(super) fn is_arms(&self) -> bool {
        self.arms.is_some()
    }

    pub(super) fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    pub(super) fn mixer_mut(&mut self) -> &mut Mixer {
        self.posed = None;
        &mut self.mixer
    }

    /// Returns whether it started now.
    pub(super) fn play(&mut self, name: &str, loops: bool, blend: f64) -> bool {
        if self.clips.has(name) {
            self.end_autoplay();
            self.stop_performing();
        }
        self.start(name, loops, blend)
    }

    fn start(&mut self, name: &str, loops: bool, blend: f64) -> bool {
        if !self.clips.require(name) {
            return false;
        }
        self.clips.load(name);
        let length = self.clips.length(name);
        self.pending = length.is_none().then(|| (name.to_owned(), loops, blend));
        self.has_started |= length.is_some() && self.is_arms();
        length.map(|length| self.mixer_mut().play(name, length, loops, blend)).is_some()
    }

    /// A script takes over from the inspector, and from any clip that was still to start.
    pub(super) fn end_autoplay(&mut self) {
        (self.pending, self.mixer.autoplay_speed) = (None, None);
    }

    /// One clip, or all.
    pub(super) fn stop(&mut self, name: Option<&str>, fade: f64) {
        self.pending.take_if(|(pending, ..)| name.is_none_or(|it| it == pending));
        if name.is_none() || self.performed().map(|it| it.0) == name {
            self.stop_performing();
        }
        self.mixer_mut().stop(name, fade);
    }

    /// Takes in the clips that have loaded, or with `waits` all that are loading.
    pub(super) fn deliver(&mut self, waits: bool) {
        self.clips.deliver(waits);
        if let Some((name, loops, blend)) =
            self.pending.take_if(|(name, ..)| self.clips.length(name).is_some())
        {
            self.start(&name, loops, blend);
        }
    }

    /// Lets the arms play the clips as they are now.
    pub(super) fn restack(&mut self, stack: &Arc<crate::stack::Stack>) {
        if let Some(arms) = &mut self.arms {
            arms.stack = Arc::clone(stack);
            self.player.iter_mut().for_each(|it| it.follow(stack, arms.rig, DEFAULT_SPEED_SETTING));
            self.clips.set_own(arms.motions());
            self.mixer.remeasure(|name| self.clips.length(name));
            self.posed = None;
        }
    }

    /// Returns the one-shot that has run out. `speed` is how fast the object goes over the ground.
    pub(super) fn advance(
        &mut self,
        seconds: f64,
        speed: f64,
        heard: &mut Heard,
    ) -> Option<String> {
        if std::mem::take(&mut self.has_started) {
            heard.start_clip();
        }
        if self.mixer.actions().is_empty() {
            return self.advance_player(seconds, speed, heard);
        }
        let advance = self.mixer_mut().advance(seconds);
        let arms = self
            .mixer
            .current()
            .and_then(|action| self.clips.binding(&action.clip)?.motion.arms.as_ref());
        heard.sounds.extend(
            arms.into_iter()
                .flat_map(|arms| advance.played.iter().flat_map(|span| arms.sounds(*span)))
                .map(str::to_owned),
        );
        advance.finished
    }

    pub(super) fn statuses(&self) -> Vec<ClipStatus> {
        let status = |name: &str| ClipStatus {
            name: name.to_owned(),
            length: self.clips.length(name),
            playing: self
                .mixer
                .action(name)
                .map(|action| (action.time, action.weight))
                .or(self.performed().filter(|it| it.0 == name).map(|it| (it.1, 1.0))),
            diagnosis: self.clips.diagnosis(name).cloned(),
        };
        self.clips.names().map(status).collect()
    }
}
