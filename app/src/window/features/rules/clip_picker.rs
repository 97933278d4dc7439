//! Choosing the name of a clip among all that the stack has.

use egui::{Key, Ui};

use super::owner;
use crate::window::session::PackStack;
use crate::window::widgets::{dropdown, filter_box, list_row, plain_row};

const MAX_LISTED: usize = 300;

/// Returns the name that was just picked or typed.
pub(crate) fn clip_picker(
    ui: &mut Ui,
    name: &str,
    current: Option<&str>,
    (packs, width): (&PackStack, f32),
) -> Option<String> {
    let mut picked = None;
    let id = ui.scope_id().with(("clip filter", name));
    let list = |ui: &mut Ui| {
        ui.set_width(width.max(280.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut filter: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field =
            filter_box(ui, "Find a clip, or type any name", &mut filter, ui.available_width());
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        field.request_focus();
        let (typed, wanted) = (filter.trim().to_owned(), filter.trim().to_lowercase());
        ui.data_mut(|data| data.insert_temp(id, filter));

        let mut clips = packs.stack.references();
        clips.retain(|(_, clip)| clip.to_lowercase().contains(&wanted));
        clips.sort_by_key(|&(level, clip)| (clip != typed, level != packs.level));
        for &(level, clip) in clips.iter().take(MAX_LISTED) {
            if list_row(ui, clip, owner(packs, level), 8.0, Some(clip) == current).clicked() {
                picked = Some(clip.to_owned());
            }
        }
        if !typed.is_empty()
            && clips.first().is_none_or(|(_, clip)| *clip != typed)
            && plain_row(ui, &typed, "as typed", false).clicked()
        {
            picked = Some(typed.clone());
        }
        if is_entered && !typed.is_empty() {
            picked = Some(clips.first().map_or(typed, |(_, clip)| (*clip).to_owned()));
        }
        if picked.is_some() {
            ui.data_mut(|data| data.remove::<String>(id));
            ui.close();
        }
    };
    dropdown(ui, name, current.unwrap_or("Choose a clip…"), Some(width), list)
        .on_hover_text("Without _left or _right, a name stands for the copy of whichever arm acts");
    picked.filter(|clip| Some(clip.as_str()) != current)
}
