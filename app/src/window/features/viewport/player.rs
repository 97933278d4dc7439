//! What the player sees.

use egui::{Align, Layout, Margin, Rect, Sense, Ui, UiBuilder, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_360, ICON_IMAGE, ICON_SPORTS_ESPORTS, ICON_ZOOM_OUT};
use haymaker_core::clip::Lane;
use haymaker_core::playback::Frame;
use haymaker_core::skeleton::Side;
use haymaker_core::{Time, token};

use super::controls::Scene;
use super::drawing::Drawing;
use super::posing::Posing;
use super::reference::Reference;
use super::shots::add_rig;
use super::tools;
use super::trail::Trails;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::theme::{self, RADIUS};
use crate::window::base::{Action, Tool};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{self, Notes, Paint, Projection};
use crate::words;

/// How many times the game's frame the view can show, and how many its button asks for.
const WIDEST: f32 = 3.0;
const WIDE: f32 = 1.7;

const BUTTONS: [(Action, MaterialIcon); 4] = [
    (Action::ZoomOut, ICON_ZOOM_OUT),
    (Action::SwapView, ICON_360),
    (Action::Reference, ICON_IMAGE),
    (Action::Rehearse, ICON_SPORTS_ESPORTS),
];
const APPROXIMATE: &str = "The picture is of a player who stands still. Approximate are the blends, the fade of \
    arm tuning, the camera bone, and items that the mod draws itself, such as boats and chests. \
    Players can change the tuning.";

#[derive(Default)]
pub(crate) struct PlayerView {
    posing: Posing,
    drawing: Drawing,
    pub(super) reference: Option<Reference>,
    /// How much more than the game's frame it shows, as a share of that.
    beyond: f32,
    /// Whether the wheel still turns from a drag, in which it had another use.
    is_wheel_spent: bool,
    /// As it was last drawn.
    pub(crate) projection: Option<Projection>,
}

impl PlayerView {
    pub(super) fn toggle_zoom(&mut self) {
        self.beyond = if self.beyond > 0.0 { 0.0 } else { WIDE - 1.0 };
    }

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
        let area = tools::strip(ui, open, &BUTTONS, out);
        let frame = open.frame();
        let (shot, projection) = self.paint(ui, area, open, &frame);
        self.projection = Some(projection);

        let response = widgets::area(ui, area, "The player's picture", Sense::CLICK | Sense::DRAG);
        out.hint_over(&response, if open.clip.format().moves_parts {
            "Click a part to select it · Drag a handle to pose · W shows the item by itself · Wheel to see beyond the frame"
        } else {
            "Drag a handle to pose · Click an arm or the item to select it · D draws a swing · Wheel to see beyond the frame"
        });
        let scene = Scene { open, frame: &frame, shot: &shot, projection };
        let trail = trails.get(open, out);
        if open.preferences.tool == Tool::Draw {
            trail.inspect(|it| {
                it.paint(&ui.painter_at(area), &projection, open.session.playhead.time(), None)
            });
            self.drawing.show(ui, &response, &scene, trail, out);
        } else {
            self.posing.show(ui, &response, &scene, trail, out);
            tools::space(ui, open, projection.rect, out);
        }
        self.reference.iter_mut().for_each(|it| it.controls(ui, projection.rect, open, out));
        let zoom =
            ui.input(|input| (input.smooth_scroll_delta().y * 0.002).exp() * input.zoom_delta());
        self.is_wheel_spent =
            ui.input(|input| input.pointer.any_down()) || (self.is_wheel_spent && zoom != 1.0);
        if response.hovered() && !self.is_wheel_spent {
            self.beyond = ((1.0 + self.beyond) / zoom).clamp(1.0, WIDEST) - 1.0;
        }

        let corner = projection.rect.shrink(6.0).with_min_y(projection.rect.bottom() - 30.0);
        let layout = UiBuilder::new().max_rect(corner).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(layout, |ui| {
            ui.style_mut().override_font_id = Some(theme::small());
            ui.spacing_mut().interact_size.y = 20.0;
            let ground =
                egui::Frame::new().fill(COLOURS.shade.gamma_multiply(0.7)).corner_radius(RADIUS);
            ground
                .inner_margin(Margin::symmetric(6, 2))
                .show(ui, |ui| caption(ui, open, &frame, out));
        });
    }

    fn paint(
        &mut self,
        ui: &Ui,
        area: Rect,
        open: ClipView<'_>,
        frame: &Frame,
    ) -> (Shot, Projection) {
        let (painter, aspect) = (ui.painter_at(area), open.preferences.aspect_ratio());
        painter.rect_filled(area, 0, COLOURS.shade);
        // Letterboxed, since a wider picture would show more of the arms than the player gets.
        let height = (area.height().min(area.width() / aspect) / (1.0 + self.beyond)).max(1.0);
        let game = Rect::from_center_size(area.center(), vec2(height * aspect, height));
        let (mut shot, mut rect) = (Shot::from_the_eye(aspect), game);
        if self.beyond > 0.0 && area.is_positive() {
            (shot, rect) = (shot.widened(area.height() / height, area.aspect_ratio()), area);
        }
        let seconds =
            open.session.timing(open.clip).real_seconds(open.session.playhead.time().as_f64());
        if let Some(reference) = self.reference.as_mut().filter(|it| !it.is_over) {
            reference.paint(ui, game, seconds);
            shot = shot.cut_out();
        }
        let is_shown = |&side: &Side| {
            frame.hand(side).is_drawn
                || open.preferences.show_idle_arm
                || open.session.hand() == side
        };
        add_rig(&mut shot, open, frame, &Vec::from_iter(Side::BOTH.into_iter().filter(is_shown)));
        open.view.pictures.paint(ui, rect, "player", shot.clone(), 0);
        if let Some(reference) = self.reference.as_mut().filter(|it| it.is_over) {
            reference.paint(ui, game, seconds);
        }
        painter.game_frame(rect, game);
        if rect != game {
            widgets::area(ui, game, "The game's frame", Sense::hover());
        }
        let projection = Projection { camera: shot.camera, rect };
        (shot, projection)
    }
}

fn caption(ui: &mut Ui, open: ClipView<'_>, frame: &Frame, out: &mut Outbox) {
    let ClipView { session, clip, .. } = open;
    let now = session.playhead.time();
    let is_of_arms = clip.format().is_first_person;
    if is_of_arms && session.bone().is_drawn() && !session.take(clip).shows(session.bone(), now) {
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
    if session.pose_layer().is_some() {
        ui.line_in(COLOURS.success, "Posing on a layer");
        if ui.small_button("Done").on_hover_text("Pose the clip's own keys again").clicked() {
            out.push(Navigation::SelectLayer(None));
        }
    }
    let version = open.preferences.version();
    let unread = (is_of_arms && !version.reads_expressions() && clip.has_expressions())
        .then(|| format!("Punchy! {version} cannot read this clip's expressions"));
    if let Some(warning) = open.view.scenery.faults(frame, false).pop().or(unread) {
        ui.line_in(COLOURS.warning, warning);
        return;
    }
    let rate = words::decimal(session.timing(clip).rate_at(now), 2);
    let end = if clip.is_endless() {
        ", with no end".to_owned()
    } else {
        format!(" of {:.2} s", clip.length().seconds())
    };
    let mut text = format!("{:.2} s{end} · plays at {rate}×", now.seconds());
    text.extend(session.staging().partner().map(|it| format!(" · the arms play {}", it.name())));
    ui.line_in(COLOURS.text, text).on_hover_text(APPROXIMATE);
}
