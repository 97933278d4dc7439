//! How the dock draws its tabs, and the panels under them.

use std::sync::Arc;

use egui::{
    Align2, Color32, Galley, Id, Rect, Response, Role, Sense, Stroke, Ui, UiBuilder, Visuals,
    WidgetInfo, WidgetText, vec2,
};
use egui_tiles::{
    Behavior, ResizeState, SimplificationOptions, TabState, Tabs, TileId, Tiles, UiResponse,
};

use super::dock::SLIM_TIMELINE;
use crate::colours::COLOURS;
use crate::window::base::{Action, Panel, theme};
use crate::window::host::{Features, Outbox, PackView};
use crate::window::widgets::{Paint, action_button, empty_state};

const TAB_PADDING: f32 = 11.0;

fn tab_label(ui: &Ui, title: WidgetText) -> Arc<Galley> {
    title.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, theme::body())
}

/// Draws the tabs, and what is under them.
pub(super) struct Frames<'a> {
    pub(super) features: &'a mut Features,
    pub(super) pack: PackView<'a>,
    pub(super) out: &'a mut Outbox,
    pub(super) timeline: Option<TileId>,
    pub(super) pointed_at: Option<Panel>,
}

impl Behavior<Panel> for Frames<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut Panel) -> UiResponse {
        let rect = ui.max_rect();
        ui.painter().rect_filled(rect, 0, COLOURS.panel);
        // The timeline needs its height more than it needs a tab, so its toolbar is what drags it.
        let grip = (*panel == Panel::Timeline).then(|| {
            let toolbar = rect.with_max_y(rect.top() + 30.0);
            ui.interact(toolbar, ui.scope_id().with("grip"), Sense::CLICK | Sense::DRAG)
        });
        if ui.rect_contains_pointer(rect) {
            self.pointed_at = Some(*panel);
        }
        if grip.as_ref().is_some_and(Response::double_clicked) {
            self.out.push(Action::Maximise);
        }
        let mut inside = ui.new_child(UiBuilder::new().id_salt(*panel).max_rect(rect));
        inside.shrink_clip_rect(rect);
        if !self.features.0.iter_mut().any(|it| it.show(&mut inside, *panel, self.pack, self.out)) {
            show_without_clip(&mut inside, *panel, self.pack, self.out);
        }
        if grip.is_some_and(|grip| grip.drag_started()) {
            UiResponse::DragStarted
        } else {
            UiResponse::None
        }
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Panel>,
        ui: &mut Ui,
        _: TileId,
        tabs: &Tabs,
        _: &mut f32,
    ) {
        let Some(&panel) = tabs.active.and_then(|tile| tiles.get_pane(&tile)) else { return };
        let titles = tabs.children.iter().map(|&tile| self.tab_title_for_tile(tiles, tile));
        let taken: f32 = titles.map(|title| tab_label(ui, title).size().x + TAB_PADDING).sum();
        let bar = ui.max_rect();
        let mut strip = ui.new_child(
            UiBuilder::new()
                .id_salt(panel)
                .max_rect(bar.with_min_x(bar.right().min(bar.left() + taken + 14.0))),
        );
        strip.shrink_clip_rect(strip.max_rect());
        let width = strip.available_width();
        self.features
            .0
            .iter_mut()
            .for_each(|it| it.show_beside_tabs(&mut strip, panel, self.pack, self.out));
        // The tabs' own area would lie on top of these controls.
        if strip.min_rect().width() > 0.0 {
            ui.add_space(width);
        }
    }

    fn is_tab_bar_visible(&self, _: TileId, tabs: &Tabs) -> bool {
        tabs.children.len() > 1 || tabs.children.first().copied() != self.timeline
    }

    fn tab_title_for_pane(&mut self, panel: &Panel) -> WidgetText {
        panel.title().into()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<Panel>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let galley = tab_label(ui, self.tab_title_for_tile(tiles, tile));
        let (_, rect) =
            ui.allocate_space(vec2(galley.size().x + TAB_PADDING, ui.available_height()));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, state.active, galley.text()));
        if state.active && !state.is_being_dragged {
            ui.painter().rect_filled(rect, 0, COLOURS.panel);
            let accent = Rect::from_min_size(rect.min, vec2(rect.width(), 2.0));
            ui.painter().rect_filled(accent, 0, COLOURS.selection);
        }
        if !state.is_being_dragged {
            let colour =
                if state.active || response.hovered() { COLOURS.text } else { COLOURS.muted };
            let middle = rect.center() + vec2(0.0, 1.0);
            ui.painter().line_at(middle, Align2::CENTER_CENTER, galley, colour);
        }
        if response.hovered() {
            self.pointed_at = tiles.get_pane(&tile).copied();
        }
        if response.double_clicked() {
            self.out.push(Action::Maximise);
        }
        response.on_hover_text(
            "Drag to dock this panel somewhere else, or double-click for the whole window",
        )
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        28.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        COLOURS.background
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn min_size(&self) -> f32 {
        SLIM_TIMELINE
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        let colour =
            if state == ResizeState::Idle { COLOURS.background } else { COLOURS.selection };
        Stroke::new(2.0, colour)
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }
}

/// What a panel says when it has no clip to show.
fn show_without_clip(ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) {
    let PackView { view, session } = pack;
    let text = match (session.awaited_clip(), session.entry()) {
        (Some(name), _) => &format!("{name} is back as soon as its file parses"),
        (None, Some(_)) => "The game does not load this clip. The Inspector says why",
        _ if session.pack().all_entries().next().is_some() => "Choose a clip under Pack",
        _ if panel == Panel::PlayerView && session.pack().is_of_emotes() => {
            return empty_state(ui, "No emote is open", |ui| {
                action_button(ui, view, out, Action::NewEmote, "New emote…");
            });
        }
        _ if panel == Panel::PlayerView => {
            return empty_state(ui, "This pack has no clip yet", |ui| {
                action_button(ui, view, out, Action::NewClip, "New clip…");
                action_button(ui, view, out, Action::NewFromTemplate, "From a template…");
                action_button(ui, view, out, Action::Items, "Place items in the hand");
            });
        }
        _ => "Make a clip, and it shows here",
    };
    empty_state(ui, text, |_| {});
}
