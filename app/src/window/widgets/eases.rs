//! Choosing an ease or handles for the selected keys, in the inspector and the timeline's menu.

use egui::{Sense, Shape, StrokeKind, Ui, pos2, vec2};
use haymaker_core::clip::{Ease, HandleKind, Key};
use haymaker_core::edit::KeyRef;

use super::choices::choice;
use super::paint::Paint;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Edit;
use crate::window::widgets;
use crate::words;

const FAMILIES: [&str; 10] =
    ["Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Elastic", "Bounce"];
const DIRECTIONS: [(&str, &str); 3] = [("In", "In"), ("Out", "Out"), ("InOut", "Both")];
const TILE: egui::Vec2 = vec2(44.0, 40.0);
const CAPTION_HEIGHT: f32 = 16.0;

/// What all of some keys have, or `None` if they differ.
fn shared<T: PartialEq>(
    open: ClipView<'_>,
    keys: impl Iterator<Item = KeyRef>,
    property: impl Fn(&Key) -> Option<T>,
) -> Option<Option<T>> {
    let keys = keys.take(KEYS_EXAMINED).filter_map(|at| open.clip.track(at.track).get(at.time));
    let mut values = keys.map(property);
    let first = values.next().flatten();
    values.all(|value| value == first).then_some(first)
}

pub(crate) fn selected_ease(open: ClipView<'_>) -> Option<Option<Ease>> {
    shared(open, open.clip.eased_keys(&open.session.selection().keys), Key::ease)
}

pub(crate) fn selected_handles(open: ClipView<'_>) -> Option<Option<HandleKind>> {
    let keys = open.session.selection().keys.iter().copied();
    shared(open, keys, |key| Some(key.handles()?.kind()))
}

/// Every ease, each drawn as its curve.
pub(crate) fn ease_menu(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let current = selected_ease(open);
    let mut offer = |ui: &mut Ui, ease: Option<Ease>| {
        if tile(ui, ease, current == Some(ease), !open.clip.format().is_baked) {
            out.push(Edit::SetEase(ease));
            ui.close();
        }
    };
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            caption(ui, "", CAPTION_HEIGHT);
            DIRECTIONS.iter().for_each(|(_, label)| caption(ui, label, TILE.y));
        });
        for family in FAMILIES {
            ui.vertical(|ui| {
                caption(ui, family, CAPTION_HEIGHT);
                for (direction, _) in DIRECTIONS {
                    offer(ui, Ease::named(&format!("ease{direction}{family}")));
                }
            });
        }
        ui.add_space(10.0);
        ui.vertical(|ui| {
            caption(ui, "None", CAPTION_HEIGHT);
            offer(ui, None);
            ui.add_space(TILE.y - CAPTION_HEIGHT);
            caption(ui, "Hold", CAPTION_HEIGHT);
            offer(ui, Some(Ease::Hold));
        });
    });
}

pub(crate) fn handle_menu(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let current = selected_handles(open);
    for kind in [None].into_iter().chain(HandleKind::ALL.iter().copied().map(Some)) {
        if choice(ui, current == Some(kind), words::handles(kind)) {
            out.push(Edit::SetHandles(kind));
        }
    }
}

fn caption(ui: &mut Ui, text: &str, height: f32) {
    let (_, rect) = ui.allocate_space(vec2(TILE.x, height));
    ui.painter().text_centred(rect.center(), text, theme::small(), COLOURS.muted);
}

fn tile(ui: &mut Ui, ease: Option<Ease>, is_current: bool, is_emote: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    let name = words::ease(ease);
    widgets::name(&response, &name);
    let fill = if response.hovered() { COLOURS.control_hovered } else { COLOURS.control };
    let colour = if is_current { COLOURS.selection } else { COLOURS.key };
    let outline = (if is_current { 1.0 } else { 0.0 }, colour);
    ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
    // The Emote mod has GeckoLib's curves under these names.
    let ease = match ease {
        Some(Ease::Curve(easing)) if is_emote => Some(Ease::Gecko(easing, None)),
        other => other,
    };
    let inside = rect.shrink2(vec2(7.0, 10.0));
    let point = |step: u8| {
        let share = f64::from(step) / 48.0;
        let gone = ease.map_or(share, |ease| ease.apply(share)) as f32;
        pos2(
            inside.left() + share as f32 * inside.width(),
            inside.bottom() - gone * inside.height(),
        )
    };
    ui.painter().add(Shape::line((0..=48).map(point).collect(), (1.3, colour)));
    response.on_hover_text(name).clicked()
}

/// Enough keys to tell whether a selection is mixed, without reading a huge one each frame.
pub(crate) const KEYS_EXAMINED: usize = 400;
