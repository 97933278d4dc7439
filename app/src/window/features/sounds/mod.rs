//! The pack's sounds: picking, importing, decoding and hearing them.

mod importing;
mod picker;
mod trimming;

use std::ops::Range;
use std::sync::Arc;

use haymaker_core::clip::Lane;

use crate::audio::Sound;
use crate::window::base::{Action, Notice};
use crate::window::host::{ClipView, Command, Feature, Host, JobKind, Outbox, Request};
use crate::window::session::{Edit, Scope, Session};
use crate::words;
use picker::SoundPicker;
use trimming::TrimDialog;

const CONVERTING: JobKind = JobKind::awaited("Converting the sound…", Scope::Pack);
const DECODING: JobKind = JobKind::background("decoding sounds", Scope::Pack);

const WHOLE: Range<f64> = 0.0..f64::MAX;
const SCRUB_SECONDS: f64 = 0.08;

pub(crate) struct Sounds;

impl Feature for Sounds {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, ClipView::of(host.view())) {
            (Action::InsertSound, Some(open)) => out.push(SoundPicker::new(open.resting_time())),
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::PickSound(cue) => {
                out.extend(host.session.as_ref().map(|it| SoundPicker::replacing(cue, it)))
            }
            Request::ImportSound(file, purpose) => {
                return importing::import(file, purpose, host.session.as_ref(), out);
            }
            Request::TrimSound(name) => out.push(TrimDialog::new(name)),
            Request::DeleteSound(name) => host.session.iter().for_each(|it| delete(name, it, out)),
            Request::Hear(file, seconds) => {
                host.speaker.stop();
                host.play_file(file, seconds.clone());
            }
            Request::Audition(name) => {
                host.speaker.stop();
                match &host.session {
                    Some(it) if !it.packs.stack.has_sound_event(name) => {
                        it.sound_file(name).iter().for_each(|file| host.play_file(file, WHOLE))
                    }
                    _ => host.play_sound(name),
                }
            }
            Request::Scrub => scrub(host),
            _ => return false,
        }
        true
    }

    fn end_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        let files = host.session.as_mut().map(Session::claim_sounds).unwrap_or_default();
        if files.is_empty() {
            return;
        }
        host.jobs.start(DECODING, move |_| {
            let mut commands = Vec::new();
            for file in files {
                let sound = file.bytes.read().map_err(anyhow::Error::from).and_then(Sound::decode);
                let result = sound.map(Arc::new).map_err(|error| error.to_string());
                commands.push(Command::with_session(|it| it.sounds.insert(file, result)));
            }
            commands
        });
    }
}

fn delete(name: &str, session: &Session, out: &mut Outbox) {
    let clips = session.pack().all_entries().filter_map(|(_, entry)| entry.clip());
    let count =
        clips.filter(|it| it.markers(Lane::Sounds).iter().any(|cue| cue.text == name)).count();
    out.push(Notice::caution(format!(
        "Deleted {name} from the pack, and its cues from {}",
        words::count(count, "clip")
    )));
    let name = name.to_owned();
    out.push(Edit::with_focus("Delete sound", move |edit, focus| {
        focus.selection = Arc::default();
        edit.delete_sound(&name)
    }));
}

fn scrub(host: &Host) {
    let Some(session) = host.session.as_ref().filter(|_| !host.settings.preferences.mute) else {
        return;
    };
    let Some(clip) = session.clip() else { return };
    let (now, timing) = (session.playhead.time(), session.timing(clip));
    host.speaker.stop();
    for cue in clip.markers(Lane::Sounds).iter().filter(|cue| cue.time <= now.min(clip.length())) {
        let into = timing.real_seconds(now.as_f64()) - timing.real_seconds(cue.time.as_f64());
        let files = session.packs.stack.sound(&cue.text);
        files.first().inspect(|file| host.play_file(file, into..into + SCRUB_SECONDS));
    }
}
