//! Playing the open clip.

use haymaker_core::Time;
use haymaker_core::emote::Performance;
use haymaker_core::molang::TICKS_PER_SECOND;
use haymaker_core::playback::{Happening, Heard};

use super::{Session, unkeyed_pose_dropped};
use crate::window::base::{Notice, Preferences};

impl Session {
    pub(crate) fn play(&mut self) -> Option<Notice> {
        let clip = self.document.pack().clip(self.focus.clip?)?;
        self.playhead.play(self.emote_preview.performance().map_or(clip, Performance::timeline));
        (!std::mem::take(&mut self.unkeyed).is_empty()).then(unkeyed_pose_dropped)
    }

    /// Stops at the first tick since `from` at which full Molang has no value.
    pub(crate) fn stop_at_failure(&mut self, from: Time) -> Option<Notice> {
        let (clip, now) = (self.clip()?, self.playhead.time());
        let tick = |time: Time| (time.as_f64() * TICKS_PER_SECOND + 1e-3) as usize;
        let passed = [
            tick(from)..=tick(if now < from { clip.length() } else { now }),
            tick(if now < from { Time::ZERO } else { now })..=tick(now),
        ];
        let stoppage = passed.into_iter().find_map(|ticks| clip.first_stoppage(ticks))?;
        self.playhead.seek(stoppage.time());
        Some(Notice::refusal(format!("playback has stopped, as {stoppage}")))
    }

    pub(crate) fn pause(&mut self, preferences: &Preferences) {
        if let Some(clip) = self.clip() {
            self.playhead.seek(self.playhead.resting_time(clip, preferences));
        }
    }

    /// Lets real time pass.
    pub(crate) fn advance(&mut self, seconds: f64, preferences: &Preferences) -> Heard {
        let Some(clip) = self.focus.clip.and_then(|id| self.document.pack().clip(id)) else {
            return Default::default();
        };
        let clip = self.emote_preview.performance().map_or(clip, Performance::timeline);
        let (timing, share) = self.preview_timing(clip, preferences);
        let mut heard = Heard::default();
        for happening in self.playhead.advance(clip, &timing, preferences.repeat, seconds * share) {
            match happening {
                Happening::Restart => heard.start_clip(),
                Happening::Sound(name) => heard.sounds.push(name.to_owned()),
            }
        }
        heard
    }
}
