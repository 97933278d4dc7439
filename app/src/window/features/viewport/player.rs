//! What the player sees.

use egui::{Align, Color32, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use haymaker_core::clip::Lane;
use haymaker_core::playback::Frame;
use haymaker_core::skeleton::Side;
use haymaker_core::{Time, token};

use super::posing::{Posing, Scene};
use super::shots::add_rig;
use super::trail::Trails;
use super::{casting, rehearsal};
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::{Action, theme};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Edit;
use crate::window::widgets::{self, Notes, Projection, toolbar};
use crate::words;

const FOOTER_HEIGHT: f32 = 28.0;
const APPROXIMATE: &str = "The picture is of a player who stands still. Approximate are the blends, the fade of \
    arm tuning, the camera bone, and items that the mod draws itself, such as boats and chests. \
    Players can change the tuning.";

#[derive(Default)]
pub(crate) struct PlayerView {
    posing: Posing,
    /// As it was last drawn.
    pub(crate) projection: Option<Projection>,
}

impl PlayerView {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        open: ClipView<'_>,
        trails: &mut Trails,
        out: &mut Outbox,
    ) {
        if open.clip.emote().is_some() {
            self.projection = super::figure::show_front(ui, open, &mut self.posing, out);
            return;
        }
        toolbar(ui, |ui| casting::show(ui, open, out));
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, COLOURS.shade);
        let (area, footer) = whole.split_top_bottom_at_y(whole.bottom() - FOOTER_HEIGHT);
        // Letterboxed, since a wider picture would show more of the arms than the player gets.
        let aspect = open.preferences.aspect_ratio();
        let height = area.height().min(area.width() / aspect).max(1.0);
        let rect = Rect::from_center_size(area.center(), vec2(height * aspect, height));

        let rehearsing = open.session.rehearsing.as_ref();
        let frame = rehearsing
            .map_or_else(|| open.frame(), |it| it.rehearsal.frame(open.session.staging()));
        let is_shown = |&side: &Side| {
            frame.hand(side).is_drawn
                || open.preferences.show_idle_arm
                || open.session.bone().side() == Some(side)
        };
        let mut shot = Shot::from_the_eye(aspect);
        match rehearsing {
            Some(_) => shot = shot.with_frame(&frame, open.view.scenery),
            None => add_rig(
                &mut shot,
                open,
                &frame,
                &Vec::from_iter(Side::BOTH.into_iter().filter(is_shown)),
            ),
        }
        open.view.pictures.paint(ui, rect, "player", shot.clone(), 0);
        let crosshair = (1.0, Color32::WHITE.gamma_multiply(0.8));
        for reach in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
            ui.painter().line_segment([rect.center() - reach, rect.center() + reach], crosshair);
        }

        let response = widgets::area(ui, area, "The player's picture", Sense::CLICK | Sense::DRAG);
        out.hint_over(&response, "Click an arm or the item to select it · Drag it or its gizmo to pose · V, R and S move, rotate and scale");
        let projection = *self.projection.insert(Projection { camera: shot.camera, rect });
        match rehearsing {
            Some(rehearsing) => rehearsal::show(ui, &response, rect, rehearsing, out),
            None => self.posing.show(
                ui,
                &response,
                &Scene { open, frame: &frame, shot: &shot, projection },
                trails,
                out,
            ),
        }
        let layout = UiBuilder::new()
            .max_rect(footer.shrink2(vec2(10.0, 0.0)))
            .layout(Layout::right_to_left(Align::Center));
        ui.scope_builder(layout, |ui| {
            ui.style_mut().override_font_id = Some(theme::small());
            ui.spacing_mut().interact_size.y = 20.0;
            let button = ui.add(egui::Button::new("Rehearse").selected(rehearsing.is_some()));
            if button.on_hover_text(Action::Rehearse.tooltip(open.view)).clicked() {
                out.push(Action::Rehearse);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| match rehearsing {
                Some(rehearsing) => rehearsal::caption(ui, rehearsing, out),
                None => caption(ui, open, &frame, out),
            });
        });
    }
}

fn caption(ui: &mut Ui, open: ClipView<'_>, frame: &Frame, out: &mut Outbox) {
    let ClipView { session, clip, .. } = open;
    let now = session.playhead.time();
    if session.bone().is_drawn() && !session.take(clip).shows(session.bone(), now) {
        let help = "Add dual_handed at the start, so that both arms follow this clip";
        if ui.small_button("Use both arms").on_hover_text(help).clicked() {
            out.push(Edit::AddMarker {
                lane: Lane::Events,
                time: Time::ZERO,
                text: token::DUAL_HANDED.to_owned(),
            });
        }
        ui.line_in(COLOURS.warning, "The game plays only the acting arm's keys here");
        return;
    }
    let version = open.preferences.version();
    let unread = (!version.reads_expressions() && clip.has_expressions())
        .then(|| format!("Punchy! {version} cannot read this clip's expressions"));
    if let Some(warning) = open.view.scenery.faults(frame, false).pop().or(unread) {
        ui.line_in(COLOURS.warning, warning);
        return;
    }
    let rate = words::decimal(session.timing(clip).rate_at(now), 2);
    let text =
        format!("{:.2} s of {:.2} s · plays at {rate}×", now.seconds(), clip.length().seconds());
    ui.line_in(COLOURS.muted, text).on_hover_text(APPROXIMATE);
}
