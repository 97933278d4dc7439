//! One clip under one staging: which arms follow it, and what each hand shows.
//!
//! All of it follows from the clip's time alone, so scrubbing needs no history.

use super::frame::TUNING_FADES;
use super::timing::is_equip;
use super::{ActionType, Activity, Frame, Hand, Held, Staging, Timing, Usage};
use crate::clip::{Clip, Key, Lane, LoopMode, Moment, Pose};
use crate::skeleton::{Bone, Side, TrackId};
use crate::token::{self, Token};
use crate::{Time, Version};

/// The real seconds that a crossbow takes to load.
const CHARGE_SECONDS: f64 = 1.25;
const START: &str = "start_here_if_off_hand_item";
const STOP: &str = "stop_if_offhand_item";
const DUAL_IF_HOLDING: &str = "dual_handed_if_has_off_item";

/// A clip as the game plays it for one player.
#[derive(Debug)]
pub struct Take<'a> {
    clip: &'a Clip,
    staging: &'a Staging,
    timing: Timing,
    action_type: Option<&'static ActionType>,
    is_settled: bool,
    /// In order of time. Those of `effects` come first, at the earliest time there is.
    tokens: Vec<(Time, Token<'a>)>,
}

/// What the tokens have made of one hand.
#[derive(Clone, Copy)]
enum Shown<'a> {
    Real,
    Hidden,
    Item(&'a str),
}

fn tokens(clip: &Clip) -> impl Iterator<Item = (Time, Token<'_>)> {
    let effects = clip.effects().iter().filter_map(|text| token::recognise(text));
    let effects =
        effects.filter(|token| token.kind.in_effects).map(|token| (Time::EARLIEST, token));
    let events = clip.markers(Lane::Events).iter();
    effects.chain(events.filter_map(|event| Some((event.time, token::recognise(&event.text)?))))
}

/// The ids that a clip's tokens put in a hand, as they are written.
pub(crate) fn switched_items(clip: &Clip) -> impl Iterator<Item = &str> {
    let is_switch = |word: &str| word.ends_with("_switch_item_") && !word.starts_with("hide_");
    tokens(clip)
        .filter(move |(_, token)| is_switch(&token.kind.word))
        .map(|(_, token)| token.argument)
}

impl<'a> Take<'a> {
    /// Reads a clip's tokens, once for any number of frames.
    pub fn new(clip: &'a Clip, staging: &'a Staging) -> Self {
        let cast = &staging.cast;
        let timing =
            Timing::moving(clip, Some(&cast.action), cast.speed_setting, cast.is_sprinting);
        Self {
            clip,
            staging,
            timing,
            action_type: cast.action_type(),
            is_settled: false,
            tokens: tokens(clip).collect(),
        }
    }

    /// If the clip loops, as it is once the arms' tuning has faded out, so that its ends look alike.
    #[must_use]
    pub fn settled(self) -> Self {
        Self { is_settled: self.clip.loop_mode() == LoopMode::Loop, ..self }
    }

    pub(crate) fn clip(&self) -> &'a Clip {
        self.clip
    }

    pub(crate) fn version(&self) -> Version {
        self.staging.version
    }

    pub(crate) fn action(&self) -> &str {
        &self.staging.cast.action
    }

    /// Whether an arm is on the screen while no clip plays.
    pub(crate) fn is_seen_at_rest(&self, side: Side) -> bool {
        side == self.staging.cast.main_arm || self.staging.cast.item_of(side).is_some()
    }

    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// Plays the keys and tokens.
    pub fn frame(&self, moment: Moment) -> Frame {
        self.frame_with_all_keys(moment).as_played()
    }

    /// The same, but an arm whose keys the game ignores is posed too, so that it can be edited.
    pub fn frame_with_all_keys(&self, moment: Moment) -> Frame {
        self.frame_of(moment, |_| true)
    }

    /// Like [`Self::frame_with_all_keys`], with all other bones at rest.
    pub fn frame_of(&self, moment: Moment, is_wanted: impl Fn(Bone) -> bool) -> Frame {
        let pose = self.clip.sample_bones(moment, self.staging.version, is_wanted);
        if self.clip.format().moves_parts {
            return self.frame_of_parts(&pose, moment);
        }
        let hands = Side::BOTH.map(|side| self.hand(side, moment));
        let frame = Frame { rig: self.staging.rig, pose, hands, figure: self.clip.emote.clone() };
        if !self.staging.has_parts() {
            return frame;
        }
        let clock = self.timing.real_seconds(moment.elapsed()) as f32;
        let action = Some((self.action().into(), clock));
        frame.with_activity(
            self.staging.cast.acting,
            Activity { action, clock, ..Activity::default() },
        )
    }

    /// The arms start their clip for the same action together with the parts.
    fn frame_of_parts(&self, pose: &Pose, moment: Moment) -> Frame {
        let real = self.timing.real_seconds(moment.elapsed());
        let arms = self.staging.partner().map(|clip| {
            let take = Take {
                is_settled: self.is_settled && clip.loop_mode() == LoopMode::Loop,
                ..Take::new(clip, self.staging)
            };
            let time = Time::new(take.timing.clip_seconds(real) as f32).unwrap_or_default();
            let over = real - take.timing.real_seconds(clip.length().as_f64());
            let frame = take.frame(clip.moment_after(time));
            if over > 0.0 && clip.loop_mode() == LoopMode::Once {
                frame.returning(self.staging, over)
            } else {
                frame
            }
        });
        let mut frame = arms.unwrap_or_else(|| Frame::at_rest(self.staging));
        self.clip.track_ids().for_each(|id| frame.pose[id] = pose[id]);
        let activity = Activity { clock: real as f32, is_posed: true, ..Activity::default() };
        frame.with_activity(self.staging.cast.acting, activity)
    }

    /// Whether the keys of a bone show at a time.
    pub fn shows(&self, bone: Bone, time: Time) -> bool {
        let is_acting = bone.side().is_none_or(|side| side == self.staging.cast.acting);
        bone.is_drawn() && (is_acting || self.is_dual(time))
    }

    /// Where the game begins the clip. It skips what comes before.
    pub fn entry(&self) -> Time {
        let is_dual =
            [token::DUAL_HANDED, DUAL_IF_HOLDING].iter().any(|it| self.first(it).is_some());
        let is_late =
            self.staging.version.behaviour().old_off_hand && is_dual && self.has_off_item();
        let start = self.first(START).filter(|_| is_late);
        let first_pose = |id: TrackId| {
            let is_posed = |key: &&Key| {
                key.time() > Time::ZERO
                    && key.value().evaluate(key.time().seconds()) != id.channel.rest()
            };
            self.clip.played(id).keys().find(is_posed).map(Key::time)
        };
        let rebased = self.clip.track_ids().filter(|_| self.rebases()).filter_map(first_pose).min();
        start.max(rebased).unwrap_or_default().min(self.clip.length()).max(Time::ZERO)
    }

    /// Whether it starts from the pose that is on the screen.
    pub(crate) fn rebases(&self) -> bool {
        self.staging.blending.rebases || self.first("blend_from_current_origin").is_some()
    }

    fn first(&self, word: &str) -> Option<Time> {
        self.tokens.iter().find(|(_, token)| token.kind.word == word).map(|(time, _)| *time)
    }

    fn last(&self, word: &str, now: Time) -> Option<Time> {
        let is_it = |(time, token): &&(Time, Token<'_>)| *time <= now && token.kind.word == word;
        self.tokens.iter().rfind(is_it).map(|(time, _)| *time)
    }

    fn is_named(&self, stems: &[&str]) -> bool {
        stems.contains(&Side::stem(self.clip.name()))
    }

    fn has_off_item(&self) -> bool {
        self.staging.cast.item_of(self.staging.cast.main_arm.opposite()).is_some()
    }

    fn is_dual(&self, now: Time) -> bool {
        let stop = self.last(STOP, now);
        let is_open = stop.is_none() || self.last(START, now) > stop;
        if self.last(token::DUAL_HANDED, now).is_some() {
            return is_open || !self.has_off_item();
        }
        let is_open = is_open || !self.staging.version.behaviour().old_off_hand;
        self.last(DUAL_IF_HOLDING, now).is_some() && self.has_off_item() && is_open
    }

    fn real_seconds(&self, from: Time, to: f64) -> f64 {
        self.timing.real_seconds(to) - self.timing.real_seconds(from.as_f64().max(0.0))
    }

    fn hand(&self, side: Side, moment: Moment) -> Hand {
        let (cast, now) = (&self.staging.cast, moment.time());
        let (real, is_dual) = (cast.item_of(side), self.is_dual(now));
        let is_hidden =
            self.last("hide_offhand_if_empty", now) > self.last("show_offhand_if_empty", now);
        let is_drawn = side == cast.main_arm || real.is_some() || (is_dual && !is_hidden);
        let is_in_use = side == cast.acting
            && real.is_some()
            && self.action_type.is_some_and(|it| it.uses_item);
        let item = if is_in_use { real } else { self.shown_item(side, now).filter(|_| is_drawn) };
        let follows_clip = side == cast.acting || is_dual;
        let (tuning_weight, is_fading) =
            if follows_clip { self.tuning(side, moment) } else { (1.0, false) };
        Hand {
            item: item.cloned(),
            usage: match is_in_use {
                _ if side == self.staging.cast.acting && self.is_loaded(moment) => Usage::Loaded,
                true => self.usage(moment),
                false => Usage::Idle,
            },
            follows_clip,
            is_drawn,
            tuning_weight,
            is_fading,
            item_tuning: self.staging.fit(item, side).item,
            fit: self.staging.fit(real, side),
            activity: Activity::default(),
        }
    }

    fn shown_item(&self, side: Side, now: Time) -> Option<&'a Held> {
        let cast = &self.staging.cast;
        let (real, is_other) = (cast.item_of(side), side != cast.acting && self.is_dual(now));
        let throws =
            ["use_trident_throw", "use_trident_throw_loyalty", "use_trident_throw_riptide"];
        if side == cast.acting && self.is_named(&throws) {
            return None;
        }
        let infix = side.pick("right_switch_item", "left_switch_item");
        let changes =
            self.tokens.iter().filter(|(time, _)| *time <= now).filter_map(|&(time, token)| {
                let verb = token.kind.word.trim_end_matches('_').strip_suffix(infix);
                let verb =
                    verb.or((is_other && token.kind.word == "hide_item").then_some("hide_"))?;
                let shown = match token.argument {
                    _ if verb == "hide_" => Shown::Hidden,
                    "" | "*" => Shown::Real,
                    id => Shown::Item(id),
                };
                // At one time, hiding and showing come after switching, however they are written.
                Some(((time, !verb.is_empty()), shown))
            });
        let keeps = self.action_type.is_some_and(|it| it.keeps_other_item)
            || self.is_named(&["use_shield"]);
        match changes.max_by_key(|(order, _)| *order).map(|(_, shown)| shown) {
            Some(Shown::Hidden) => None,
            Some(Shown::Item(id)) => self.staging.switched(id).or(real),
            None if is_other && !keeps => None,
            Some(Shown::Real) | None => real,
        }
    }

    /// A crossbow has its arrow from the end of its loading to the first tick of the shot.
    fn is_loaded(&self, moment: Moment) -> bool {
        match self.staging.cast.action.as_str() {
            "use_crossbow" => {
                self.clip.loop_mode() == LoopMode::Once && moment.time() >= self.clip.length()
            }
            "use_crossbow_shot" => self.real_seconds(Time::ZERO, moment.elapsed()) < 0.05,
            _ => false,
        }
    }

    fn usage(&self, moment: Moment) -> Usage {
        let [start, suppress] = ["start_mesh_animation", "suppress_mesh_animation"];
        let released = match (self.first(start), self.first(suppress)) {
            _ if self.is_named(&["use_shield", "use_trident"]) => None,
            (None, None) => Some(Time::ZERO),
            _ => self
                .last(start, moment.time())
                .filter(|&at| Some(at) >= self.last(suppress, moment.time())),
        };
        released.map_or(Usage::HeldBack, |at| {
            let seconds = self.real_seconds(at, moment.elapsed());
            let left = CHARGE_SECONDS - self.real_seconds(Time::ZERO, at.as_f64());
            let charge = if left > 0.0 { (seconds / left).min(1.0) } else { 1.0 };
            Usage::Running { seconds: seconds as f32, charge: charge as f32 }
        })
    }

    /// How much of its tuning an arm that follows the clip has left, and whether that is fading.
    fn tuning(&self, side: Side, moment: Moment) -> (f32, bool) {
        let (cast, now, name) = (&self.staging.cast, moment.time(), self.clip.name());
        let fit = self.staging.fit(cast.item_of(side), side);
        let is_kept = self.last("keep_arm_tuning", now).is_some();
        let is_cut =
            self.last("disable_arm_tuning", now).is_some() && !name.contains("walk_on_water");
        let is_gentle = self.clip.is_v2_at(now) && !is_equip(name) && !is_kept;
        match () {
            () if fit.is_exact || (fit.is_kept_when_acting && side == cast.acting) => (1.0, false),
            () if is_cut && !is_gentle => (0.0, true),
            () if !is_cut && (is_kept || fit.is_kept || is_equip(name)) => (1.0, false),
            () => {
                let dual = [token::DUAL_HANDED, DUAL_IF_HOLDING]
                    .iter()
                    .filter_map(|it| self.first(it))
                    .min();
                let since = dual.filter(|_| side != cast.acting).unwrap_or_default();
                if self.is_settled && since <= Time::ZERO {
                    return (0.0, true);
                }
                let share = self.real_seconds(since, moment.elapsed()) / TUNING_FADES[0];
                ((1.0 - share).clamp(0.0, 1.0) as f32, true)
            }
        }
    }
}
