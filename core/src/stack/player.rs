//! Clicks in, clips out: the packs' own rules, with the game's timing of combos.

use std::collections::VecDeque;

use ustr::Ustr;

use super::{Answer, ClipCopy, Question, Stack, built_in};
use crate::Time;
use crate::clip::Clip;
use crate::playback::{
    ActionType, Activity, Cast, Ending, Frame, Held, Jump, Performer, Staging, fixed_speed,
};

/// The game starts no more than 3.5 attacks a second, and plays one that had to wait faster.
const ATTACK_GAP: f64 = 1.0 / 3.5;
const HASTE: f64 = 1.12;
/// After this many real seconds with no attack, a combo starts over.
const COMBO_MEMORY: f64 = 1.5;

/// What the player does with the mouse and the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A left click, perhaps while falling.
    Attack { is_critical: bool },
    /// The right button goes down.
    Use,
    /// Any other action begins, by its `type`.
    Begin(String),
    /// The button or key is let go.
    Release,
}

/// One clip giving way to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    /// The clip that was on the screen, unless the arms were at rest.
    pub from: Option<String>,
    pub to: String,
    /// Whether the first was cut short.
    pub interrupts: bool,
    /// Whether the first was over, and the arms on their way back to rest.
    pub was_returning: bool,
    /// How far the arm would jump if nothing blended.
    pub jump: Jump,
}

/// Something to show or to play.
#[derive(Clone, Debug, PartialEq)]
pub enum Happened {
    /// A clip started, which stops the sounds of the last.
    Join(Join),
    Sound(String),
    /// The game would play its own clip of this name, whose keys are not known.
    BuiltIn(String),
    /// No clip plays for the action of this type.
    Nothing(String),
}

/// A player trying a stack of packs.
#[derive(Debug, Default)]
pub struct Rehearsal {
    performer: Performer,
    clock: f64,
    last_clip: Option<String>,
    /// When the last attack started, and which hit of the combo it was.
    last_attack: Option<(f64, usize)>,
    /// An attack that came too soon, and whether it is critical.
    waiting: Option<bool>,
    /// The clips of the present action that are still to come.
    queue: VecDeque<Step>,
    /// While a button is held, what letting it go plays.
    on_release: Option<Vec<Step>>,
    /// Whether the next right click is the second of a pair, as shooting is to loading.
    is_primed: bool,
    /// The last action and when it began, for the item's parts.
    began: Option<(Ustr, f64)>,
    happened: Vec<Happened>,
}

#[derive(Debug)]
struct Step {
    action: String,
    copy: ClipCopy,
    ending: Ending,
    haste: f64,
}

impl Rehearsal {
    /// Takes a click or a key. `player` is the one who rehearses; their action does not count.
    pub fn input(&mut self, stack: &Stack, player: &Staging, input: &Input) {
        let uses = built_in::uses_of(player.cast.item.as_ref().and_then(|item| item.group));
        match input {
            Input::Attack { is_critical } => match self.last_attack {
                Some((at, _)) if self.clock < at + ATTACK_GAP => self.waiting = Some(*is_critical),
                _ => self.attack(stack, player, *is_critical, 1.0),
            },
            Input::Use => {
                let next = uses.and_then(|it| it.next.as_ref());
                let action = next.filter(|_| self.is_primed).or(uses.map(|it| &it.press));
                self.begin(stack, player, action.map_or("useItem", String::as_str));
                self.is_primed = next.is_some() && !self.is_primed;
                if let Some(release) = uses.and_then(|it| it.release.as_ref()) {
                    let clips = ask(stack, &player.cast, release).clips.into_iter().take(1);
                    self.on_release = Some(clips.map(|copy| Step::once(release, copy)).collect());
                }
            }
            Input::Begin(action) => self.begin(stack, player, action),
            Input::Release => {
                let Some(steps) = self.on_release.take() else { return };
                self.queue = steps.into();
                if !self.play_next(stack, player) {
                    self.performer.stop();
                }
            }
        }
    }

    /// Lets real time pass, and returns what has happened since it last did.
    pub fn advance(&mut self, stack: &Stack, player: &Staging, mut seconds: f64) -> Vec<Happened> {
        loop {
            let due = self
                .waiting
                .and(self.last_attack)
                .map(|(at, _)| (at + ATTACK_GAP - self.clock).max(0.0));
            let end =
                (!self.queue.is_empty()).then(|| self.performer.seconds_left().unwrap_or(0.0));
            let next =
                due.into_iter().chain(end).min_by(f64::total_cmp).filter(|&next| next <= seconds);
            let step = next.unwrap_or(seconds);
            self.happened.extend(self.performer.advance(step).into_iter().map(Happened::Sound));
            (self.clock, seconds) = (self.clock + step, seconds - step);
            match self.waiting.take_if(|_| next.is_some() && next == due) {
                Some(is_critical) => self.attack(stack, player, is_critical, HASTE),
                None if next.is_some() => drop(self.play_next(stack, player)),
                None => return std::mem::take(&mut self.happened),
            }
        }
    }

    /// What is on the screen.
    pub fn frame(&self, player: &Staging) -> Frame {
        let activity = Activity {
            action: self.began.map(|(action, at)| (action, (self.clock - at) as f32)),
            is_over: self.on_release.is_none() && self.performer.playing().is_none(),
            clock: self.clock as f32,
            is_posed: false,
        };
        self.performer.frame(player).with_activity(player.cast.acting, activity)
    }

    /// The clip that is playing, and its time.
    pub fn playing(&self) -> Option<(&Clip, Time)> {
        self.performer.playing()
    }

    /// Whether nothing will move until the next input.
    pub fn is_still(&self) -> bool {
        self.performer.is_at_rest() && self.waiting.is_none() && self.queue.is_empty()
    }

    fn attack(&mut self, stack: &Stack, player: &Staging, is_critical: bool, haste: f64) {
        let answer = ask(stack, &player.cast, "attack");
        let recent = self.last_attack.filter(|(at, _)| self.clock - at <= COMBO_MEMORY);
        let hit = recent.map_or(0, |(_, hit)| hit + 1) % answer.clips.len().max(1);
        let fields = answer.entries.iter().flat_map(|entry| &entry.rule.clips);
        let mut critical = fields.filter(|(field, _)| is_critical && field == "critical_hit");
        let critical = critical.find_map(|(_, name)| stack.resolve(name, player.cast.acting));
        let copy = critical.or(answer.clips.get(hit)).cloned();
        self.last_attack = Some((self.clock, hit));
        let steps = copy.map(|copy| Step { haste, ..Step::once("attack", copy) });
        self.start(stack, player, "attack", steps.into_iter().collect(), None);
    }

    fn begin(&mut self, stack: &Stack, player: &Staging, action: &str) {
        let mut answer = ask(stack, &player.cast, action);
        let rule = answer.entries.first().map(|entry| &entry.rule);
        let action = rule.map_or(action, |rule| &rule.action).to_owned();
        let known = ActionType::named(&action);
        let is_long =
            known.is_some_and(|it| it.uses_item || ActionType::family_of(&it.name) == "mining");
        if ActionType::family_of(&action) == "fishingrod" || rule.is_some_and(|it| it.key.is_some())
        {
            // These clips are alternatives: casting and reeling in, or one for each key.
            let index = usize::from(self.is_primed).min(answer.clips.len().saturating_sub(1));
            answer.clips = answer.clips.into_iter().skip(index).take(1).collect();
        }
        let mut steps: Vec<_> =
            answer.clips.into_iter().map(|copy| Step::once(&action, copy)).collect();
        let has_end = known.is_some_and(|it| it.has_phases) && steps.len() == 3;
        let end = Vec::from_iter(steps.pop_if(|_| has_end));
        if let Some(last) = steps.last_mut() {
            let own =
                stack.clip(&last.copy).map_or(Ending::Returns, |clip| clip.loop_mode().into());
            let repeats = has_end || (is_long && known.is_some_and(|it| !it.uses_item));
            last.ending = if repeats { Ending::Loops } else { own };
        }
        let is_held = is_long || steps.last().is_some_and(|last| last.ending != Ending::Returns);
        self.start(stack, player, &action, steps, is_held.then_some(end));
    }

    fn start(
        &mut self,
        stack: &Stack,
        player: &Staging,
        action: &str,
        steps: Vec<Step>,
        on_release: Option<Vec<Step>>,
    ) {
        (self.queue, self.on_release) = (steps.into(), on_release);
        self.began = Some((action.into(), self.clock));
        if !self.play_next(stack, player) {
            self.happened.push(Happened::Nothing(action.to_owned()));
        }
    }

    /// Returns whether there was a step to take.
    fn play_next(&mut self, stack: &Stack, player: &Staging) -> bool {
        let Some(Step { action, copy, ending, haste }) = self.queue.pop_front() else {
            return false;
        };
        let Some(clip) = stack.clip(&copy) else {
            self.performer.stop();
            self.happened.push(Happened::BuiltIn(copy.name));
            return true;
        };
        let interrupts = self.performer.playing().is_some_and(|(old, time)| time < old.length());
        let was_returning = self.performer.playing().is_none() && !self.performer.is_at_rest();
        let from =
            self.last_clip.replace(copy.name.clone()).filter(|_| !self.performer.is_at_rest());
        let staging = stack.stage(Cast { action, ..player.cast.clone() }, Some(clip), player.rig);
        let haste = if fixed_speed(clip).is_some() { 1.0 } else { haste };
        let jump = self.performer.start(clip, staging, ending, haste);
        self.happened.push(Happened::Join(Join {
            from,
            to: copy.name,
            interrupts,
            was_returning,
            jump,
        }));
        true
    }
}

impl Step {
    fn once(action: &str, copy: ClipCopy) -> Self {
        Self { action: action.to_owned(), copy, ending: Ending::Returns, haste: 1.0 }
    }
}

fn ask(stack: &Stack, cast: &Cast, action: &str) -> Answer {
    let mut question = Question::new(cast.item.as_ref().map_or("", Held::id), action);
    question.group = cast.item.as_ref().and_then(|item| item.group).map(str::to_owned);
    question.hand = cast.acting;
    stack.why(&question)
}
