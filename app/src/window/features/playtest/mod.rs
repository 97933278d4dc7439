//! Playtest: the open pack in first person, under its stack's rules and with the game's keys.

mod hotbar;
mod play;
mod strip;
mod view;
mod walker;

use std::sync::{Arc, Weak};

use egui::{Key, Ui};
use glam::vec2;
use haymaker_core::clip::{ClipEntry, ClipId};
use haymaker_core::playback::{Cast, Held};
use haymaker_core::stack::{Input, Player};

use crate::window::base::{Action, Notice, Panel, Workspace};
use crate::window::host::{Feature, Host, Outbox, PackView};
use crate::window::session::{Navigation, PackStack, Session};
use crate::window::widgets::GameInput;
use hotbar::Hotbar;
use play::Play;
use walker::Steering;

/// There is no block to aim at, so a button that is held for this many seconds mines.
const MINING_DELAY: f64 = 0.3;
const SLOT_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];
/// These are the player's with Ctrl too, which sprints.
const SPRINT_KEYS: [Key; 4] = [Key::W, Key::A, Key::D, Key::Space];
const OTHER_KEYS: [Key; 4] = [Key::S, Key::F, Key::I, Key::Escape];

#[derive(Default)]
pub(crate) struct Playtest {
    pub(crate) play: Option<Play>,
    hotbar: Hotbar,
    /// The stack that the hotbar was last filled from.
    filled_from: Weak<PackStack>,
    keys: GameInput,
    last_tick: Option<f64>,
    /// When the left button went down, until that has become mining.
    pressed_at: Option<f64>,
    next_wheel_step: f64,
    /// The clip that play was left for. Coming back from it, play goes on.
    left_for: Option<ClipId>,
}

impl Playtest {
    /// Starts play, or brings it up to date with the edits.
    fn follow(&mut self, host: &Host) -> Option<&mut Play> {
        let packs = &host.session.as_ref()?.packs;
        if !std::mem::replace(&mut self.filled_from, Arc::downgrade(packs))
            .ptr_eq(&self.filled_from)
        {
            self.hotbar.follow(packs);
        }
        let rig = host.scenery.rig(packs.stack.version());
        let cast = Cast::holding(self.hotbar.item(0).cloned().flatten());
        let play = self
            .play
            .get_or_insert_with(|| Play::new(Player::new(Arc::clone(&packs.stack), &cast, rig)));
        play.now.player.follow(&packs.stack, rig, host.settings.preferences.speed_setting);
        Some(play)
    }

    fn select(&mut self, slot: usize) {
        if let Some((play, item)) = self.play.as_mut().zip(self.hotbar.item(slot))
            && self.hotbar.slot_of(play.now.player.cast().item.as_ref()) != Some(slot)
        {
            play.input(Input::Switch(item.clone()));
        }
    }

    fn take(&mut self, item: Option<Held>) {
        self.hotbar.add(item.clone());
        if let Some(play) = &mut self.play {
            play.input(Input::Switch(item));
        }
    }

    fn hold_in_off_hand(&mut self, item: Option<Held>) {
        if let Some(play) = &mut self.play {
            play.resume();
            play.now.player.hold(play.now.player.cast().main_arm.opposite(), item);
        }
    }

    /// Goes to play, with what the open clip is shown with.
    fn rehearse(&mut self, host: &Host) {
        let (Some(session), left_for) = (&host.session, self.left_for.take()) else { return };
        let Some(play) = self.follow(host) else { return };
        play.resume();
        if session.clip().is_some() && session.entry().map(ClipEntry::id) != left_for {
            let cast = session.cast();
            play.now.player = Player::new(
                Arc::clone(&session.packs.stack),
                cast,
                host.scenery.rig(session.packs.stack.version()),
            );
            self.hotbar.add(cast.item_of(cast.main_arm).cloned());
        }
    }

    /// Opens the clip that is playing. While play runs, an action that has just ended counts, from its start.
    fn edit(&mut self, session: &Session, out: &mut Outbox) {
        let Some(play) = &mut self.play else { return };
        let is_chosen = play.now.player.is_acting() || (play.is_paused && play.now.clip.is_some());
        let last_start = play.joins().map(|it| it.0).rfind(|it| *it <= play.now.clock);
        if let Some(start) = last_start.filter(|_| !is_chosen) {
            play.seek(start);
        }
        let Some((clip, time, _)) = play.now.player.playing() else {
            return out.push(Action::Animate);
        };
        let Some((_, entry)) = session.pack().find(clip.name()) else {
            return out
                .push(Notice::caution(format!("{} is in another pack of the stack", clip.name())));
        };
        // A linked copy is edited through its original.
        let original = entry.clip().and_then(|it| session.pack().find(it.original()?));
        let (id, actor) = (original.map_or(entry, |it| it.1).id(), play.now.player.actor().clone());
        let is_shown_alike = play.now.player.is_acting() && original.is_none();
        out.push(Navigation::OpenClip(id));
        out.extend(is_shown_alike.then_some(Navigation::Cast(actor)));
        out.push(Navigation::Seek(time));
        out.push(Panel::PlayerView);
        (play.is_paused, self.left_for) = (true, Some(id));
    }

    fn read_keys(&mut self, host: &Host, seconds: f64) -> Steering {
        let is_own = |key, has_ctrl: bool| {
            SPRINT_KEYS.contains(&key)
                || (!has_ctrl && (OTHER_KEYS.contains(&key) || SLOT_KEYS.contains(&key)))
        };
        self.keys.read(&host.context, is_own);
        if let Some(slot) = SLOT_KEYS.iter().position(|&it| self.keys.was_pressed(it)) {
            self.select(slot);
        }
        if let Some(cast) = self
            .play
            .as_ref()
            .map(|it| it.now.player.cast().clone())
            .filter(|_| self.keys.was_pressed(Key::F))
        {
            self.hold_in_off_hand(cast.item);
            self.take(cast.other_item);
        }
        let (keys, modifiers) = (&self.keys, host.context.input(|input| input.modifiers));
        let axis =
            |less, more| f32::from(i8::from(keys.is_down(more)) - i8::from(keys.is_down(less)));
        let steering = Steering {
            direction: vec2(axis(Key::A, Key::D), axis(Key::S, Key::W)),
            sprints: modifiers.ctrl,
            sneaks: modifiers.shift,
            jumps: keys.is_down(Key::Space),
        };
        let Some(play) = &mut self.play else { return steering };
        match keys.was_pressed(Key::Escape) {
            true if !play.is_paused => play.is_paused = true,
            is_pressed
                if is_pressed || steering.jumps || steering.direction != glam::Vec2::ZERO =>
            {
                play.resume()
            }
            _ => {}
        }
        if keys.was_pressed(Key::I) {
            play.input(Input::Begin("inspect".to_owned()));
        }
        play.now.walker.turn(keys.look(&host.context, seconds));
        steering
    }
}

impl Feature for Playtest {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, &host.session) {
            (Action::Playtest, None) => out.extend([Action::OpenSample, Action::Playtest]),
            (Action::Playtest, Some(session)) if session.pack().is_of_emotes() => {
                out.push(Action::Scenes)
            }
            (Action::Playtest, _) => {
                self.left_for.take().and(self.play.as_mut()).into_iter().for_each(Play::resume);
                out.push(Panel::Playtest);
            }
            (Action::Rehearse, Some(session)) if host.workspace == Workspace::Playtest => {
                self.edit(session, out)
            }
            (Action::Rehearse, _) => {
                self.rehearse(host);
                out.push(Panel::Playtest);
            }
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        (panel == Panel::Playtest).then(|| self.show_picture(ui, pack, out)).is_some()
    }

    fn show_beside_tabs(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        pack: PackView<'_>,
        out: &mut Outbox,
    ) {
        if panel == Panel::Playtest {
            self.show_buttons(ui, pack, out);
        }
    }

    fn begin_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        let is_shown = host.workspace == Workspace::Playtest && self.follow(host).is_some();
        if !is_shown || host.has_dialog || host.is_typing() {
            (self.last_tick, self.pressed_at) = (None, None);
            return self.keys.let_go(&host.context);
        }
        let now = host.context.input(|input| input.time);
        let elapsed = self.last_tick.replace(now).map_or(0.0, |last| now - last);
        let is_running = |it: &Play| !it.is_paused && !it.is_still();
        // The time in which the window slept has passed before this frame's keys.
        let was_running = self.play.as_ref().is_some_and(is_running);
        if let Some(play) = self.play.as_mut().filter(|it| !it.is_paused && !was_running) {
            play.advance(Steering::default(), elapsed);
        }
        let seconds = if was_running { elapsed } else { elapsed.min(0.02) };
        let steering = self.read_keys(host, seconds);
        let Some(play) = self.play.as_mut().filter(|it| !it.is_paused) else { return };
        let heard = play.advance(steering, seconds);
        if self.pressed_at.take_if(|at| now - *at >= MINING_DELAY).is_some() {
            play.input(Input::Begin("mining".to_owned()));
        }
        let is_turning =
            [Key::ArrowLeft, Key::ArrowRight].into_iter().any(|it| self.keys.is_down(it));
        if is_running(play) || !steering.is_idle() || is_turning || self.pressed_at.is_some() {
            host.context.request_repaint();
        }
        host.play_sounds(&heard);
    }
}
