//! What the player sees.

use egui::{Align, Color32, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use haymaker_core::Time;
use haymaker_core::clip::{Lane, Side};
use haymaker_core::playback::Frame;
use haymaker_core::rig::Item;
use haymaker_core::token;

use super::posing::{Posing, Scene};
use super::{Pictures, Projection, Shot};
use crate::window::command::{Navigation, Outbox};
use crate::window::panels::ClipView;
use crate::window::state::{Edit, Stage};
use crate::window::theme::{self, COLOURS};
use crate::window::widgets::{self, choice, dropdown, toolbar};
use crate::words;

const ASPECTS: [[u8; 2]; 4] = [[16, 9], [16, 10], [4, 3], [21, 9]];
const FOOTER_HEIGHT: f32 = 28.0;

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
        pictures: &mut Pictures,
        open: ClipView<'_>,
        out: &mut Outbox,
    ) {
        toolbar(ui, |ui| controls(ui, open, out));
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, COLOURS.shade);
        let (area, footer) = whole.split_top_bottom_at_y(whole.bottom() - FOOTER_HEIGHT);
        // Letterboxed, since a wider picture would show more of the arms than the player gets.
        let aspect = open.preferences.aspect_ratio();
        let height = area.height().min(area.width() / aspect).max(1.0);
        let rect = Rect::from_center_size(area.center(), vec2(height * aspect, height));

        let frame = open.studio.frame(open.clip, open.preferences);
        let is_shown = |&side: &Side| {
            frame.hand(side).is_drawn
                || open.preferences.show_idle_arm
                || open.studio.bone().side() == Some(side)
        };
        let mut shot = Shot::from_the_eye(aspect);
        shot.add_arms(open, &frame, Side::BOTH.into_iter().filter(is_shown));
        pictures.paint(ui, rect, "player", shot.clone(), 0);
        let crosshair = (1.0, Color32::WHITE.gamma_multiply(0.8));
        for reach in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
            ui.painter().line_segment([rect.center() - reach, rect.center() + reach], crosshair);
        }

        let response = ui.interact(area, ui.scope_id().with("view"), Sense::CLICK | Sense::DRAG);
        widgets::name(&response, "The player's picture");
        if response.hovered() {
            out.hint = Some(
                "Click an arm or the item to select it · Drag it or its gizmo to pose · V, R and S move, rotate and scale",
            );
        }
        let projection = *self.projection.insert(Projection { camera: shot.camera, rect });
        self.posing.show(
            ui,
            &response,
            &Scene { open, frame: &frame, shot: &shot, projection },
            out,
        );
        let layout = UiBuilder::new()
            .max_rect(footer.shrink2(vec2(10.0, 0.0)))
            .layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(layout, |ui| caption(ui, open, &frame, out));
    }
}

fn controls(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let stage = open.studio.stage();
    let item_label = |item: Option<&'static Item>| item.map_or("Empty hand", Item::label);
    let items = |ui: &mut Ui| {
        for item in Item::all().iter().map(Some).chain([None]) {
            if choice(ui, item == stage.item, item_label(item)) {
                out.push(Navigation::Stage(Stage { item, ..stage }));
            }
        }
    };
    dropdown(ui, "Held item", item_label(stage.item), None, items)
        .on_hover_text("What the hand holds in the preview");

    let hand_label = |side| if side == Side::Right { "Right hand" } else { "Left hand" };
    let hands = |ui: &mut Ui| {
        for acting in Side::BOTH {
            if choice(ui, acting == stage.acting, hand_label(acting)) {
                out.push(Navigation::Stage(Stage { acting, ..stage }));
            }
        }
    };
    dropdown(ui, "Acting hand", hand_label(stage.acting), None, hands)
        .on_hover_text("The hand that plays the clip. The game mirrors nothing");

    let aspect_label = |[width, height]: [u8; 2]| format!("{width}:{height}");
    let aspects = |ui: &mut Ui| {
        for aspect in ASPECTS {
            if choice(ui, aspect == open.preferences.aspect, &aspect_label(aspect)) {
                out.prefer(open.preferences, |preferences| preferences.aspect = aspect);
            }
        }
    };
    dropdown(ui, "Screen shape", &aspect_label(open.preferences.aspect), None, aspects)
        .on_hover_text("The shape of the player's screen");
}

fn caption(ui: &mut Ui, open: ClipView<'_>, frame: &Frame, out: &mut Outbox) {
    let ClipView { studio, clip, .. } = open;
    ui.style_mut().override_font_id = Some(theme::small());
    if studio.bone().side().is_some_and(|side| !frame.hand(side).follows_clip) {
        let help = "Add dual_handed at the start, so that both arms follow this clip";
        if ui.small_button("Use both arms").on_hover_text(help).clicked() {
            out.push(Edit::AddMarker {
                lane: Lane::Events,
                time: Time::ZERO,
                text: token::DUAL_HANDED.to_owned(),
            });
        }
        ui.add(
            Label::new(
                RichText::new("The game plays only the acting arm's keys here")
                    .color(COLOURS.warning),
            )
            .truncate(),
        );
        return;
    }
    let now = studio.playhead.time();
    let rate = words::decimal(studio.timing(clip).rate_at(now), 2);
    let text =
        format!("{:.2} s of {:.2} s · plays at {rate}×", now.seconds(), clip.length().seconds());
    ui.add(Label::new(RichText::new(text).color(COLOURS.muted)).truncate());
}
