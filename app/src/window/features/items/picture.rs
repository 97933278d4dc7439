//! The chosen item in the hand, large, with the tools that place it.

use egui::{Align2, Rect, Sense, Ui, UiBuilder, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{
    ICON_3D_ROTATION, ICON_360, ICON_BACK_HAND, ICON_MY_LOCATION, ICON_OPEN_IN_FULL, ICON_OPEN_WITH,
};
use glam::Vec3;
use haymaker_core::pack::Target;
use haymaker_core::playback::{Cast, Frame, Held};
use haymaker_core::rig::Tuned;
use haymaker_core::skeleton::Side;

use super::choice::{Choice, Scene};
use super::hanging;
use super::motion::Motion;
use super::placing::Placing;
use crate::colours::COLOURS;
use crate::picture::{Around, Orbit, Shot};
use crate::window::base::{Action, theme};
use crate::window::host::Outbox;
use crate::window::widgets::{
    self, Paint, Projection, choose, icon_button, select, steer, truncated,
};
use crate::words;

const STRIP: f32 = 32.0;
const WIDEST: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ItemTool {
    #[default]
    Move,
    Turn,
    Scale,
    Pivot,
    Hold,
}

const TOOLS: [(ItemTool, MaterialIcon, &str, Option<Action>, &str); 5] = [
    (
        ItemTool::Move,
        ICON_OPEN_WITH,
        "Move",
        Some(Action::MoveTool),
        "Drag an arrow, or the item or the arm itself, to move it",
    ),
    (
        ItemTool::Turn,
        ICON_3D_ROTATION,
        "Turn",
        Some(Action::RotateTool),
        "Drag a ring, or the item or the arm itself, to turn it",
    ),
    (
        ItemTool::Scale,
        ICON_OPEN_IN_FULL,
        "Scale",
        Some(Action::ScaleTool),
        "Drag the square to scale about the fist",
    ),
    (
        ItemTool::Pivot,
        ICON_MY_LOCATION,
        "Move the pivot",
        None,
        "Drag the point that the item turns and hangs about. The item stays put",
    ),
    (
        ItemTool::Hold,
        ICON_BACK_HAND,
        "Hold it here",
        None,
        "Click the point of the item that is to be in the fist",
    ),
];

#[derive(Default)]
pub(crate) struct ItemView {
    pub(super) tool: ItemTool,
    /// The `type` of the action that plays, unless the arm is at rest.
    pub(super) action: Option<String>,
    /// From outside, unless it is through the player's eyes.
    orbit: Option<Orbit>,
    /// How much more than the game's frame it shows, as a share of that.
    beyond: f32,
    placing: Placing,
    /// As it was last drawn.
    pub(crate) projection: Option<Projection>,
}

impl ItemView {
    pub(super) fn swap(&mut self) {
        let beside_the_hand = Orbit {
            target: Vec3::new(0.4, -0.1, -0.9),
            yaw: -1.3,
            pitch: -0.15,
            distance: 4.2,
            around: Around::Arms,
        };
        self.orbit = self.orbit.is_none().then_some(beside_the_hand);
    }

    pub(super) fn cast(&self, item: Held, side: Side) -> Cast {
        let cast = Cast { acting: side, main_arm: side, ..Cast::holding(Some(item)) };
        Cast { action: self.action.clone().unwrap_or_else(|| cast.action.clone()), ..cast }
    }

    /// Beside its tab.
    pub(super) fn controls(&mut self, ui: &mut Ui, scene: Scene<'_>, choice: &mut Choice) {
        let Some(item) = choice.shown(scene) else { return };
        let list = scene.stack.targets_for(&item).iter().find_map(|it| scene.stack.list(it));
        let entries = list.into_iter().chain(scene.stack.list(&Target::Default)).flatten();
        let mut actions = vec![(None, "At rest".to_owned())];
        for family in entries.map(|it| it.family.as_str()).chain(self.action.as_deref()) {
            if actions.iter().all(|(known, _)| *known != Some(family)) {
                actions.push((Some(family), words::action(family, None)));
            }
        }
        let options = Vec::from_iter(actions.iter().map(|(it, label)| (*it, label.as_str())));
        let name = ("Item's action", "Play one of its actions. Its clips turn it about its pivot");
        if let Some(action) = select(ui, name, None, &self.action.as_deref(), &options) {
            self.action = action.map(str::to_owned);
        }
        choose(
            ui,
            &mut choice.side,
            &[
                (Side::Right, "Right", "In the right hand"),
                (Side::Left, "Left", "In the left hand"),
            ],
            None,
        );
        let parts = [
            (Tuned::Item, "Item", "Place the item in the hand"),
            (Tuned::Arm, "Arm", "Place the arm, and the item with it"),
        ];
        choose(ui, &mut choice.tuned, &parts, None);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: Scene<'_>,
        choice: &Choice,
        out: &mut Outbox,
    ) {
        let area = self.strip(ui, scene);
        ui.painter().rect_filled(area, 0, COLOURS.shade);
        let Some(item) = choice.shown(scene).filter(|_| area.is_positive()) else { return };
        let cast = self.cast(item, choice.side);
        let rest = Frame::at_rest(&scene.stack.stage(cast.clone(), None, scene.rig));
        let (blank, game) = self.blank(area, scene);
        let motion = self.action.as_ref().map(|_| Motion::of(scene, &cast));
        let playing = motion.as_ref().filter(|_| !self.placing.is_dragging());
        let playing = playing.and_then(|it| it.frame(scene, &cast, ui.input(|input| input.time)));

        let at_rest = blank.clone().with_frame(&rest, scene.view.scenery);
        let mut shot = at_rest.clone();
        if let Some(frame) = &playing {
            shot = blank.with_frame(frame, scene.view.scenery);
            shot.add_ghost(at_rest.clone(), COLOURS.text, 0.25);
            ui.ctx().request_repaint();
        }
        scene.view.pictures.paint(ui, area, "item view", shot, 0);
        let painter = ui.painter_at(area);
        game.inspect(|&game| painter.game_frame(area, game));

        let response = widgets::area(ui, area, "The item's picture", Sense::CLICK | Sense::DRAG);
        let projection = *self.projection.insert(Projection { camera: at_rest.camera, rect: area });
        out.hint_over(&response, TOOLS[self.tool as usize].4);
        let swing = hanging::paint(&painter, &projection, scene, (&rest, choice.side));
        if scene.proposal.is_none() {
            self.placing.show(
                (ui, &response),
                (scene, choice),
                (self.tool, &at_rest, &projection),
                out,
            );
        }
        match &mut self.orbit {
            Some(orbit) if !self.placing.is_dragging() => steer(orbit, ui, &response, &projection),
            None if response.hovered() => {
                let zoom = ui.input(|input| {
                    (input.smooth_scroll_delta().y * 0.002).exp() * input.zoom_delta()
                });
                self.beyond = ((1.0 + self.beyond) / zoom).clamp(1.0, WIDEST) - 1.0;
            }
            _ => {}
        }
        let fault = scene.view.scenery.faults(&rest, true).pop();
        let lines = [
            (motion.map(|it| it.caption()), COLOURS.text),
            (swing, COLOURS.text),
            (fault, COLOURS.warning),
        ];
        let mut place = area.left_bottom() + vec2(12.0, -14.0);
        for (text, colour) in lines.into_iter().filter_map(|(text, colour)| Some((text?, colour))) {
            painter.tag(
                place,
                Align2::LEFT_CENTER,
                truncated(ui, &text, area.width() - 24.0, theme::small()),
                colour,
            );
            place.y -= 22.0;
        }
    }

    /// With nothing in it yet, and where the game's own frame is in it.
    fn blank(&self, area: Rect, scene: Scene<'_>) -> (Shot, Option<Rect>) {
        let aspect = scene.view.preferences.aspect_ratio();
        if let Some(orbit) = self.orbit {
            return (orbit.shot(area.aspect_ratio(), aspect), None);
        }
        let height = (area.height().min(area.width() / aspect) / (1.0 + self.beyond)).max(1.0);
        let shot = Shot::from_the_eye(aspect).widened(area.height() / height, area.aspect_ratio());
        (shot, Some(Rect::from_center_size(area.center(), vec2(height * aspect, height))))
    }

    /// Returns the room that is left for the picture.
    fn strip(&mut self, ui: &mut Ui, scene: Scene<'_>) -> Rect {
        let whole = ui.available_rect_before_wrap();
        let (strip, rest) = whole.split_left_right_at_x(whole.right().min(whole.left() + STRIP));
        let mut ui = ui.new_child(UiBuilder::new().id_salt("tools").max_rect(strip.shrink(4.0)));
        ui.spacing_mut().item_spacing.y = 1.0;
        for (tool, icon, name, action, help) in TOOLS {
            let keys = action
                .map(|it| format!("  ({})", it.shortcut_text(scene.view)))
                .unwrap_or_default();
            if icon_button(&mut ui, icon, name, Some(self.tool == tool))
                .on_hover_text(format!("{name}{keys}\n{help}"))
                .clicked()
            {
                self.tool = tool;
            }
        }
        ui.add_space(10.0);
        let orbit = icon_button(&mut ui, ICON_360, "Look from outside", Some(self.orbit.is_some()));
        if orbit.on_hover_text(Action::SwapView.tooltip(scene.view)).clicked() {
            self.swap();
        }
        rest
    }
}
