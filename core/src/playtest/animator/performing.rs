//! The arms under the packs' rules, in place of the mixer.

use super::Animator;
use crate::playback::{Heard, Held};
use crate::skeleton::Side;
use crate::stack::{Player, Question};

const NO_ARMS: &str =
    "only the Punchy! arms can do this; give the object that model, or run with --pack";

impl Animator {
    /// The player, while the rules and not the mixer say what plays.
    pub(in crate::playtest) fn performing(&self) -> Option<&Player> {
        self.player.as_ref().filter(|_| self.is_performing)
    }

    /// The clip that the rules play, and its time in real seconds.
    pub(in crate::playtest) fn performed(&self) -> Option<(&str, f64)> {
        let (clip, time, _) = self.performing()?.playing()?;
        let arms = self.clips.binding(clip.name()).and_then(|it| it.motion.arms.as_ref());
        Some((clip.name(), arms.map_or(time.as_f64(), |it| it.real_seconds(time))))
    }

    /// Returns why the id may be no item's.
    pub(in crate::playtest) fn set_item(
        &mut self,
        id: &str,
        side: Side,
    ) -> Result<Option<String>, String> {
        let (arms, player) = self.arms.as_mut().zip(self.player.as_mut()).ok_or(NO_ARMS)?;
        let id = Question::new(id, "").item;
        let doubt = id.as_ref().and_then(|it| arms.stack.doubt_about(it));
        player.hold(side, id.map(|it| arms.stack.item(&it)));
        let items: [Option<Held>; 2] = Side::BOTH.map(|it| player.cast().item_of(it).cloned());
        if arms.items.replace(items.clone()) != Some(items) {
            self.staging = Some(arms.staging(None));
            self.clips.set_own(arms.motions());
            self.posed = None;
        }
        Ok(doubt)
    }

    pub(in crate::playtest) fn perform(
        &mut self,
        action: &str,
        side: Side,
    ) -> Result<Option<String>, String> {
        let name = self.player.as_mut().ok_or(NO_ARMS)?.perform(action, side);
        self.end_autoplay();
        self.mixer_mut().stop(None, 0.0);
        self.is_performing = true;
        Ok(name)
    }

    pub(super) fn stop_performing(&mut self) {
        if std::mem::take(&mut self.is_performing) {
            self.player.iter_mut().for_each(Player::rest);
        }
    }

    /// Returns the clip with which an action has ended.
    pub(super) fn advance_player(
        &mut self,
        seconds: f64,
        speed: f64,
        heard: &mut Heard,
    ) -> Option<String> {
        let player = self.player.as_mut().filter(|_| self.is_performing)?;
        let acted =
            player.playing().filter(|_| player.is_acting()).map(|it| it.0.name().to_owned());
        player.set_speed(speed);
        player.advance(seconds).iter().for_each(|it| it.add_to(heard));
        self.posed = None;
        acted.filter(|_| !player.is_acting())
    }
}
