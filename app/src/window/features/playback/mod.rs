//! Playing the open clip in real time.

use crate::window::base::Action;
use crate::window::host::{Feature, Host, Outbox};

#[derive(Default)]
pub(crate) struct Playback {
    /// When it was last moved on.
    last_tick: Option<f64>,
}

impl Feature for Playback {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let (Action::Play, Some(session)) = (action, &mut host.session) else { return false };
        host.speaker.stop();
        if session.playhead.is_playing() {
            session.pause(&host.settings.preferences);
        } else {
            out.extend(session.play());
        }
        true
    }

    fn begin_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        let now = host.context.input(|input| input.time);
        let Some(session) = host.session.as_mut().filter(|it| it.playhead.is_playing()) else {
            self.last_tick = None;
            return;
        };
        let elapsed = self.last_tick.replace(now).map_or(0.0, |last| now - last);
        let from = session.playhead.time();
        let heard = session.advance(elapsed, &host.settings.preferences);
        out.extend(session.stop_at_failure(from));
        host.context.request_repaint();
        host.play_sounds(&heard);
    }
}
