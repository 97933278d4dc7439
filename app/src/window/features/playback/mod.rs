//! Playing the open clip, or a rehearsal, in real time.

use crate::window::base::{Action, Panel};
use crate::window::host::{Feature, Host, Outbox};
use crate::window::session::Session;

#[derive(Default)]
pub(crate) struct Playback {
    /// When it was last moved on.
    last_tick: Option<f64>,
}

impl Feature for Playback {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, &mut host.session) {
            (Action::Play, Some(session)) => {
                host.speaker.stop();
                if session.playhead.is_playing() {
                    session.pause(&host.settings.preferences);
                } else {
                    out.extend(session.play());
                }
            }
            (Action::Rehearse, Some(session)) => {
                session.rehearsing = session.rehearsing.is_none().then(Default::default);
                out.push(Panel::PlayerView);
            }
            _ => return false,
        }
        true
    }

    fn begin_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        let now = host.context.input(|input| input.time);
        let is_running =
            |session: &&mut Session| session.playhead.is_playing() || session.rehearsing.is_some();
        let Some(session) = host.session.as_mut().filter(is_running) else {
            self.last_tick = None;
            return;
        };
        let elapsed = self.last_tick.replace(now).map_or(0.0, |last| now - last);
        let (has_restarted, sounds) = if session.playhead.is_playing() {
            session.rehearsing = None;
            let from = session.playhead.time();
            let advanced = session.advance(elapsed, &host.settings.preferences);
            session.stop_at_failure(from).into_iter().for_each(|notice| out.push(notice));
            advanced
        } else {
            session.advance_rehearsal(elapsed)
        };
        let is_still = session.rehearsing.as_ref().is_some_and(|it| it.rehearsal.is_still());
        if !is_still || session.staging().has_parts() {
            host.context.request_repaint();
        }
        if has_restarted {
            host.speaker.stop();
        }
        host.play_sounds(&sounds);
    }
}
