//! Playing the clip in real time, and the sounds that go with it.

mod picker;

use std::ops::Range;
use std::sync::Arc;

use haymaker_core::clip::{ClipEntry, Lane};
use haymaker_core::pack::sound_name;

pub(crate) use picker::SoundPicker;

use crate::audio::{self, Sound};
use crate::window::Editor;
use crate::window::base::Notice;
use crate::window::host::{Command, JobKind, Outbox, SoundCommand};
use crate::window::session::{Edit, Scope, Studio};
use crate::window::widgets::Message;

const IMPORTING_SOUND: JobKind = JobKind::awaited("Converting the sound…", Scope::Pack);
const DECODING: JobKind = JobKind::background("decoding sounds", Scope::Pack);

const WHOLE: Range<f64> = 0.0..f64::MAX;
const SCRUB_SECONDS: f64 = 0.08;

impl Editor {
    pub(crate) fn advance_playback(&mut self) {
        let now = self.host.context.input(|input| input.time);
        let is_running =
            |studio: &&mut Studio| studio.playhead.is_playing() || studio.rehearsing.is_some();
        let Some(studio) = self.host.studio.as_mut().filter(is_running) else {
            self.last_tick = None;
            return;
        };
        let elapsed = self.last_tick.replace(now).map_or(0.0, |last| now - last);
        let (has_restarted, sounds) = if studio.playhead.is_playing() {
            studio.rehearsing = None;
            let from = studio.playhead.time();
            let advanced = studio.advance(elapsed, &self.host.settings.preferences);
            studio.stop_at_failure(from).into_iter().for_each(|notice| self.toast.post(notice));
            advanced
        } else {
            studio.advance_rehearsal(elapsed)
        };
        if !studio.rehearsing.as_ref().is_some_and(|it| it.rehearsal.is_still()) {
            self.host.context.request_repaint();
        }
        if has_restarted {
            self.host.speaker.stop();
        }
        self.host.play_sounds(&sounds);
    }

    pub(crate) fn apply_sound_command(&mut self, command: SoundCommand, out: &mut Outbox) {
        match command {
            SoundCommand::Import { file, time } => {
                let open = self
                    .host
                    .studio
                    .as_ref()
                    .and_then(|studio| studio.entry().filter(|entry| entry.clip().is_some()));
                let Some(clip) = open.map(ClipEntry::id) else {
                    return out.push(Notice::refusal(
                        "open a clip first, so that the sound has somewhere to go",
                    ));
                };
                out.push(Command::work(IMPORTING_SOUND, move |progress| {
                    vec![match audio::import(&file, progress) {
                        Ok(ogg) => {
                            Edit::ImportSound { clip, time, name: sound_name(&file), ogg }.into()
                        }
                        Err(error) => {
                            Message::plain("The sound was not added", format!("{error:#}")).into()
                        }
                    }]
                }));
            }
            SoundCommand::Decoded { name, blob, result } => {
                if let Some(studio) = &mut self.host.studio {
                    studio.sounds.insert(name, blob, result);
                }
            }
            SoundCommand::Audition(name) => {
                self.host.speaker.stop();
                self.host.play_sound(&name, WHOLE);
            }
            SoundCommand::Scrub => self.scrub(),
        }
    }

    fn scrub(&self) {
        let Some(studio) =
            self.host.studio.as_ref().filter(|_| !self.host.settings.preferences.mute)
        else {
            return;
        };
        let Some(clip) = studio.clip() else { return };
        let (now, timing) = (studio.playhead.time(), studio.timing(clip));
        self.host.speaker.stop();
        for cue in
            clip.markers(Lane::Sounds).iter().filter(|cue| cue.time <= now.min(clip.length()))
        {
            let into = timing.real_seconds(now.as_f64()) - timing.real_seconds(cue.time.as_f64());
            self.host.play_sound(&cue.text, into..into + SCRUB_SECONDS);
        }
    }

    pub(crate) fn decode_sounds(&mut self) {
        let files = self.host.studio.as_mut().map(Studio::claim_sounds).unwrap_or_default();
        if files.is_empty() {
            return;
        }
        self.host.jobs.start(DECODING, move |_| {
            let mut commands = Vec::new();
            for (name, blob) in files {
                let sound = blob.read().map_err(anyhow::Error::from).and_then(Sound::decode);
                let result = sound.map(Arc::new).map_err(|error| error.to_string());
                commands.push(SoundCommand::Decoded { name, blob, result }.into());
            }
            commands
        });
    }
}
