//! Clicks and keys in, clips out: the packs' own rules, with the game's timing.

use std::collections::VecDeque;
use std::sync::Arc;

use ustr::Ustr;

use super::movement::MovementLayer;
use super::step::{Step, Steps};
use super::{Cause, Stack, built_in};
use crate::Time;
use crate::clip::Clip;
use crate::playback::{Activity, Cast, Frame, Heard, Held, Jump, Performer, Staging, fixed_speed};
use crate::rig::Rig;
use crate::skeleton::Side;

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
    /// The right button goes down. The off hand acts if only its item has a use.
    Use,
    /// Any other action begins, by its `type`.
    Begin(String),
    /// The button or key is let go.
    Release,
    /// The main hand puts its item away, and takes this one.
    Switch(Option<Held>),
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

/// Someone who plays a stack of packs. A copy is cheap, and goes on by itself.
#[derive(Clone, Debug)]
pub struct Player {
    stack: Arc<Stack>,
    /// At rest, with the main hand as the one that acts.
    staging: Arc<Staging>,
    performer: Performer,
    movement: MovementLayer,
    clock: f64,
    last_step: Option<Arc<Step>>,
    /// When the last attack started, and how many hits came before it.
    last_attack: Option<(f64, usize)>,
    /// An attack that came too soon, and whether it is critical.
    waiting: Option<bool>,
    /// The clips of the present action that are still to come.
    queue: VecDeque<Step>,
    /// While a button is held, what letting it go plays.
    on_release: Option<Vec<Step>>,
    /// Whether the next right click is the second of a pair, as shooting is to loading.
    is_primed: bool,
    /// The last action, its hand and when it began, for the item's parts.
    began: Option<(Ustr, Side, f64)>,
    happened: Vec<Happened>,
}

impl Happened {
    pub fn add_to(&self, heard: &mut Heard) {
        match self {
            Self::Join(_) | Self::BuiltIn(_) => heard.start_clip(),
            Self::Sound(name) => heard.sounds.push(name.clone()),
            Self::Nothing(_) => {}
        }
    }
}

impl Player {
    pub fn new(stack: Arc<Stack>, cast: &Cast, rig: Rig) -> Self {
        let staging = Arc::new(stack.stage(cast.acting_with(cast.main_arm), None, rig));
        let mut movement = MovementLayer::default();
        movement.restage(&stack, &staging);
        Self {
            stack,
            staging,
            movement,
            performer: Performer::default(),
            clock: 0.0,
            last_step: None,
            last_attack: None,
            waiting: None,
            queue: VecDeque::new(),
            on_release: None,
            is_primed: false,
            began: None,
            happened: Vec::new(),
        }
    }

    pub fn cast(&self) -> &Cast {
        self.staging.cast()
    }

    fn restage(&mut self, cast: &Cast, rig: Rig) {
        self.staging = Arc::new(self.stack.stage(regrouped(&self.stack, cast), None, rig));
        self.movement.restage(&self.stack, &self.staging);
    }

    /// Goes on from this moment with the packs, the rig and the Animation Speed as they are now.
    pub fn follow(&mut self, stack: &Arc<Stack>, rig: Rig, speed_setting: f32) {
        if Arc::ptr_eq(&self.stack, stack)
            && (self.staging.rig, self.cast().speed_setting) == (rig, speed_setting)
        {
            return;
        }
        self.stack = Arc::clone(stack);
        self.restage(&Cast { speed_setting, ..self.cast().clone() }, rig);
        self.performer.renew(|old, staging| {
            let clip = stack.winner(old.name())?;
            Some((clip, stack.stage(regrouped(stack, staging.cast()), Some(clip), rig)))
        });
    }

    /// Gives a hand an item at once. Whatever was playing ends.
    pub fn hold(&mut self, side: Side, item: Option<Held>) {
        if self.cast().item_of(side) != item.as_ref() {
            self.take(side, item);
            self.rest();
        }
    }

    fn take(&mut self, side: Side, item: Option<Held>) {
        let cast = Cast { item, ..self.cast().acting_with(side) };
        self.restage(&cast.acting_with(cast.main_arm), self.staging.rig);
        (self.last_attack, self.waiting, self.is_primed) = (None, None, false);
    }

    /// Ends the action, with no blend.
    pub fn rest(&mut self) {
        (self.performer, self.queue, self.on_release, self.waiting, self.began) =
            Default::default();
    }

    /// In blocks a second.
    pub fn set_speed(&mut self, speed: f64) {
        self.movement.speed = speed;
    }

    /// Takes a click or a key.
    pub fn input(&mut self, input: Input) {
        let cast = self.cast().clone();
        match input {
            Input::Attack { is_critical } => match self.last_attack {
                Some((at, _)) if self.clock < at + ATTACK_GAP => self.waiting = Some(is_critical),
                _ => self.attack(&cast, is_critical, 1.0),
            },
            Input::Use => {
                let hands = [cast.clone(), cast.acting_with(cast.main_arm.opposite())];
                let found = hands
                    .into_iter()
                    .find_map(|it| Some((self.stack.use_of(&it, self.is_primed)?, it)));
                let (action, cast) = found.unwrap_or(("useItem", cast));
                self.begin(&cast, action);
                let uses = built_in::uses_of(cast.item.as_ref().and_then(|item| item.group));
                self.is_primed = uses.is_some_and(|it| it.next.is_some()) && !self.is_primed;
            }
            Input::Begin(action) => self.begin(&cast, &action),
            Input::Release => {
                let Some(steps) = self.on_release.take() else { return };
                self.queue = steps.into();
                if !self.play_next() {
                    self.performer.stop();
                }
            }
            Input::Switch(item) => {
                let away = self.stack.own_step(&cast, "hand_out");
                self.take(cast.main_arm, item);
                let (mut steps, _) = self.stack.steps(self.cast(), "hand_in", false);
                steps.iter_mut().for_each(|it| it.ending = crate::playback::Ending::Returns);
                steps.splice(..0, away);
                self.start((cast.main_arm, "hand_in"), (steps, None));
            }
        }
    }

    /// Does an action now, even an attack that would have to wait, and returns the clip that the rules give it.
    /// Beside the types there are `critical`, `use` and `release`.
    pub fn perform(&mut self, action: &str, side: Side) -> Option<String> {
        let (cast, before) = (self.cast().acting_with(side), self.happened.len());
        match action {
            "attack" | "critical" => self.attack(&cast, action == "critical", 1.0),
            "use" => self.input(Input::Use),
            "release" => self.input(Input::Release),
            _ => self.begin(&cast, action),
        }
        self.happened[before..].iter().find_map(|it| match it {
            Happened::Join(Join { to: name, .. }) | Happened::BuiltIn(name) => Some(name.clone()),
            _ => None,
        })
    }

    /// Lets real time pass, and returns what has happened since it last did.
    pub fn advance(&mut self, mut seconds: f64) -> Vec<Happened> {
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
            let sounds =
                [self.performer.advance(step), self.movement.advance(step, self.is_acting())];
            self.happened.extend(sounds.into_iter().flatten().map(Happened::Sound));
            (self.clock, seconds) = (self.clock + step, seconds - step);
            match self.waiting.take_if(|_| next.is_some() && next == due) {
                Some(is_critical) => self.attack(&self.cast().clone(), is_critical, HASTE),
                None if next.is_some() => drop(self.play_next()),
                None => return std::mem::take(&mut self.happened),
            }
        }
    }

    /// What is on the screen.
    pub fn frame(&self) -> Frame {
        let activity = Activity {
            action: self.began.map(|(action, _, at)| (action, (self.clock - at) as f32)),
            is_over: self.on_release.is_none() && !self.is_acting(),
            clock: self.clock as f32,
            is_posed: false,
        };
        let mut frame = self.performer.frame(&self.staging);
        self.movement.add_to(&mut frame, self.is_acting());
        frame.with_activity(self.began.map_or(self.cast().acting, |it| it.1), activity)
    }

    /// Whether the clip of an action is playing.
    pub fn is_acting(&self) -> bool {
        self.performer.playing().is_some()
    }

    /// The clip of the action or else of the movement, its time, and why it plays.
    pub fn playing(&self) -> Option<(&Clip, Time, &Cause)> {
        let acting = self.performer.playing().zip(self.last_step.as_ref());
        acting
            .map(|((clip, time), step)| (clip, time, &step.cause))
            .or_else(|| self.movement.playing())
    }

    /// Who plays the clip of the action, or else the player at rest.
    pub fn actor(&self) -> &Cast {
        self.performer.staging().filter(|_| self.is_acting()).unwrap_or(&self.staging).cast()
    }

    /// Whether nothing will move until the next input.
    pub fn is_still(&self) -> bool {
        let is_waiting =
            self.waiting.is_some() || !self.queue.is_empty() || !self.happened.is_empty();
        self.performer.is_at_rest()
            && self.movement.is_empty()
            && !self.staging.has_parts()
            && !is_waiting
    }

    fn attack(&mut self, cast: &Cast, is_critical: bool, haste: f64) {
        let recent = self.last_attack.filter(|(at, _)| self.clock - at <= COMBO_MEMORY);
        let hit = recent.map_or(0, |(_, hit)| hit + 1);
        (self.last_attack, self.waiting) = (Some((self.clock, hit)), None);
        let step = self.stack.hit(cast, hit, is_critical).map(|it| Step { haste, ..it });
        self.start((cast.acting, "attack"), (step.into_iter().collect(), None));
    }

    fn begin(&mut self, cast: &Cast, action: &str) {
        self.start((cast.acting, action), self.stack.steps(cast, action, self.is_primed));
    }

    fn start(&mut self, (side, action): (Side, &str), (steps, on_release): Steps) {
        // What was held goes on only while its button is.
        if self.on_release.is_some() && steps.is_empty() {
            self.performer.stop();
        }
        (self.queue, self.on_release) = (steps.into(), on_release);
        self.began = Some((action.into(), side, self.clock));
        if !self.play_next() {
            self.happened.push(Happened::Nothing(action.to_owned()));
        }
    }

    /// Returns whether there was a step to take.
    fn play_next(&mut self) -> bool {
        let Some(step) = self.queue.pop_front() else { return false };
        let Some(clip) = self.stack.winner(&step.name) else {
            // An item that has been put away must not swing back to rest.
            let main = step.cast.main_arm;
            if self
                .performer
                .staging()
                .is_some_and(|it| it.cast.item_of(main) != step.cast.item_of(main))
            {
                self.performer = Performer::default();
            }
            self.performer.stop();
            self.happened.push(Happened::BuiltIn(step.name));
            return true;
        };
        let interrupts = self.performer.playing().is_some_and(|(old, time)| time < old.length());
        let was_returning = self.performer.is_returning();
        let from = self
            .last_step
            .as_ref()
            .filter(|_| !self.performer.is_at_rest())
            .map(|it| it.name.clone());
        let staging = self.stack.stage(step.cast.clone(), Some(clip), self.staging.rig);
        let haste = if fixed_speed(clip).is_some() { 1.0 } else { step.haste };
        let jump = self.performer.start(clip, staging, step.ending, haste);
        self.happened.push(Happened::Join(Join {
            from,
            to: step.name.clone(),
            interrupts,
            was_returning,
            jump,
        }));
        self.last_step = Some(Arc::new(step));
        true
    }
}

/// An edit of the rules may have put an item into another group.
fn regrouped(stack: &Stack, cast: &Cast) -> Cast {
    let anew = |held: &Held| {
        let item = stack.item(held.id());
        Held { group: item.group.or(held.group), ..item }
    };
    Cast {
        item: cast.item.as_ref().map(anew),
        other_item: cast.other_item.as_ref().map(anew),
        ..cast.clone()
    }
}
