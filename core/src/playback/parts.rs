//! The clip that an item's own parts play.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ustr::Ustr;

use super::{ActionType, Timing};
use crate::clip::{Clip, ClipEntry, Convention, LoopMode, Moment, Pose};
use crate::parts::{Definition, Play, guesses};
use crate::skeleton::Side;
use crate::{Time, Version};

/// The action that plays when no other does.
pub(crate) const IDLE: &str = "idle";

/// A definition with its clips. Two are equal if their definitions are.
#[derive(Debug)]
pub struct ItemModel {
    pub definition: Arc<Definition>,
    /// The definition's path in its pack, and that pack's name.
    pub file: String,
    pub pack: String,
    /// Those of its earlier files come first.
    pub(crate) clips: Vec<ClipEntry>,
    pub(crate) version: Version,
}

/// What a hand is doing, as far as its item's parts care.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Activity {
    /// An action's type, and the real seconds since it began.
    pub(crate) action: Option<(Ustr, f32)>,
    /// Whether that action is over, so that only a clip which plays once goes on.
    pub(crate) is_over: bool,
    /// The real seconds that idles and strips of frames go by.
    pub(crate) clock: f32,
    /// Whether the frame's own pose has the parts, as an item clip is what is played.
    pub(crate) is_posed: bool,
}

impl Activity {
    pub(crate) fn later(self, seconds: f32) -> Self {
        let action = self.action.map(|(action, since)| (action, since + seconds));
        Self { action, clock: self.clock + seconds, ..self }
    }
}

impl ItemModel {
    /// The clips that load.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.clips.iter().filter_map(ClipEntry::clip)
    }

    pub(crate) fn resolve(&self, name: &str, side: Side) -> Option<&Clip> {
        guesses::clip_names(name, side)
            .iter()
            .find_map(|name| self.clips().find(|it| it.name() == name))
    }

    fn entry_for(&self, action: &str) -> Option<&Play> {
        let family = ActionType::family_of(action);
        guesses::choose(
            self.definition.entries.iter().filter(|it| ActionType::family_of(&it.action) == family),
        )
    }

    /// What an action has come to after some real seconds, unless its clips have ended.
    fn playing(
        &self,
        action: &str,
        seconds: f32,
        side: Side,
        is_over: bool,
    ) -> Option<(&Clip, Moment)> {
        let entry = self.entry_for(action)?;
        let clip = self.resolve(entry.clip.as_ref()?, side)?;
        let timing = |clip| Timing::of(clip, None, guesses::SPEED);
        let time = |clip, seconds| Time::new(timing(clip).clip_seconds(seconds) as f32);
        let past_end = f64::from(seconds) - timing(clip).real_seconds(clip.length().as_f64());
        match (clip.loop_mode(), entry.then.as_ref().and_then(|it| self.resolve(it, side))) {
            (LoopMode::Once, _) if past_end <= 0.0 => {}
            _ if is_over => return None,
            (LoopMode::Once | LoopMode::Hold, Some(next)) if past_end > 0.0 => {
                return Some((next, next.moment_under(LoopMode::Loop, time(next, past_end)?)));
            }
            (LoopMode::Once, _) => return None,
            _ => {}
        }
        Some((clip, clip.moment_after(time(clip, seconds.into())?)))
    }

    pub(crate) fn pose(&self, activity: Activity, side: Side) -> Pose {
        let acting = activity
            .action
            .and_then(|(action, seconds)| self.playing(&action, seconds, side, activity.is_over));
        match acting.or_else(|| self.playing(IDLE, activity.clock, side, false)) {
            Some((clip, moment)) => clip.sample(moment, self.version),
            None => Pose::rest(Convention::V2),
        }
    }
}

impl PartialEq for ItemModel {
    fn eq(&self, other: &Self) -> bool {
        self.definition.fingerprint == other.definition.fingerprint
    }
}

impl Eq for ItemModel {}

impl Hash for ItemModel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition.fingerprint.hash(state);
    }
}
