//! The picture, and the mouse on it.

use egui::{Align, Event, Layout, PointerButton, Rect, Response, Sense, Ui, UiBuilder, vec2};
use egui_material_icons::icons::{ICON_PAUSE, ICON_PLAY_ARROW};
use haymaker_core::stack::Input;

use super::hotbar::Click;
use super::{Playtest, strip};
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::Action;
use crate::window::host::{Command, Outbox, PackView, Request};
use crate::window::widgets::{self, ItemPicker, Paint, action_button, icon_pressed, pressed};

const STRIP_HEIGHT: f32 = 68.0;
const HINT: &str = "Click to attack, hold to mine · Right button to use · W A S D walk, Ctrl sprint, Space jump · 1 to 9 or the wheel for items · I inspect · T edits the clip";

impl Playtest {
    pub(super) fn show_picture(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let whole = ui.available_rect_before_wrap();
        let (area, below) = whole.split_top_bottom_at_y(whole.bottom() - STRIP_HEIGHT);
        let Some(play) = self.play.as_ref().filter(|_| area.is_positive()) else { return };
        // Letterboxed, since a wider picture would show more of the arms than the player gets.
        let aspect = pack.view.preferences.aspect_ratio();
        let picture = Rect::from_center_size(
            area.center(),
            vec2(aspect, 1.0) * area.height().min(area.width() / aspect),
        );
        ui.painter().rect_filled(area, 0, COLOURS.shade);
        let shot = Shot::on_foot(
            play.now.walker.eye(),
            &play.now.player.frame(),
            aspect,
            pack.view.scenery,
        );
        pack.view.pictures.paint(ui, picture, "play", shot, 0);
        ui.painter().game_frame(picture, picture);
        strip::joins(ui, picture, play);

        let response = widgets::area(ui, area, "The game's picture", Sense::CLICK | Sense::DRAG);
        let cast = play.now.player.cast().clone();
        match self.hotbar.show(ui, picture, &cast, pack) {
            Some(Click::Slot(slot)) => self.select(slot),
            Some(Click::OffHand) => {
                out.push(ItemPicker::new("In the off hand", cast.other_item, |item| {
                    Command::own(item, |it: &mut Self, item, _, _| it.hold_in_off_hand(item))
                }))
            }
            Some(Click::Add) => out.push(ItemPicker::new("In the main hand", cast.item, |item| {
                Command::own(item, |it: &mut Self, item, _, _| it.take(item))
            })),
            None => {}
        }
        out.hint =
            out.hint.or(Some(if self.keys.has_mouse() { "Esc frees the mouse" } else { HINT }));
        self.read_mouse(ui, &response);
        self.keys.cover_the_window(ui.ctx());
        self.show_strip(
            &mut ui.new_child(
                UiBuilder::new().id_salt("strip").max_rect(below.shrink2(vec2(8.0, 5.0))),
            ),
            pack,
            out,
        );
    }

    fn read_mouse(&mut self, ui: &Ui, response: &Response) {
        let is_over =
            response.hovered() || response.is_pointer_button_down_on() || self.keys.has_mouse();
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        for event in events {
            let Some(play) = &mut self.play else { return };
            match event {
                Event::PointerButton { button: PointerButton::Primary, pressed: true, .. }
                    if is_over =>
                {
                    self.pressed_at = Some(now);
                    play.input(Input::Attack { is_critical: play.now.walker.is_falling() });
                }
                Event::PointerButton {
                    button: PointerButton::Secondary, pressed: true, ..
                } if is_over => play.input(Input::Use),
                Event::PointerButton { pressed: false, .. } if !play.is_paused => {
                    self.pressed_at = None;
                    play.input(Input::Release);
                }
                Event::MouseWheel { delta, .. }
                    if is_over && delta.y != 0.0 && now >= self.next_wheel_step =>
                {
                    // A touchpad sends many small steps.
                    self.next_wheel_step = now + 0.1;
                    let slot = self.hotbar.slot_beside(
                        play.now.player.cast().item.as_ref(),
                        if delta.y < 0.0 { 1 } else { -1 },
                    );
                    self.select(slot);
                }
                _ => continue,
            }
            ui.ctx().request_repaint();
        }
    }

    fn show_strip(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let Some(play) = &mut self.play else { return };
        let bar = ui.max_rect().with_min_y(ui.max_rect().bottom() - 28.0);
        ui.horizontal(|ui| {
            let icon = if play.is_paused { ICON_PLAY_ARROW } else { ICON_PAUSE };
            match icon_pressed(
                ui,
                icon,
                "Pause the game",
                "Pause, or go on from this moment  (Esc)",
            ) {
                true if play.is_paused => play.resume(),
                is_pressed => play.is_paused |= is_pressed,
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let save =
                    ui.add_enabled(play.moments.len() > 1, egui::Button::new("Save as a preview…"));
                if save.on_hover_text("The last ten seconds, as a GIF or a video").clicked() {
                    out.push(Request::ExportRecording(
                        play.recording(&pack.session.packs.stack).into(),
                    ));
                }
                action_button(ui, pack.view, out, Action::Rehearse, "Edit this clip");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| strip::caption(ui, play));
            });
        });
        if let Some(clock) = strip::timeline(ui, bar, play, out) {
            play.seek(clock);
            ui.ctx().request_repaint();
        }
    }

    /// From right to left.
    pub(super) fn show_buttons(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        ui.add_space(6.0);
        action_button(ui, pack.view, out, Action::Scenes, Action::Scenes.label());
        if pressed(
            ui,
            "Look with the mouse",
            "The mouse turns the player, until Esc. The arrow keys turn too",
        ) {
            self.keys.grab_mouse(ui.ctx(), true);
        }
    }
}
