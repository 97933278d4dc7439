//! The editor for the selected object's script.

use egui::{Align, Id, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui, pos2};
use haymaker_core::playtest::Tone;
use haymaker_core::unused_name;

use super::samples::NEW_SCRIPT;
use super::scene_editor::SceneEditor;
use super::{SceneCommand, lua};
use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{Outbox, View};
use crate::window::widgets::{
    Notes, Paint, action_button, complete, cursor_in, empty_state, last_word, pressed, select_text,
    toolbar,
};

const GUTTER: f32 = 38.0;

#[derive(Default)]
pub(super) struct ScriptPanel {
    /// How many requests to go to a line have been seen.
    requests_seen: u64,
}

impl ScriptPanel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &SceneEditor,
        view: View<'_>,
        out: &mut Outbox,
    ) {
        let named = editor
            .selected()
            .and_then(|(_, object)| editor.draft.scripts.get_key_value(object.script.as_ref()?));
        let Some((name, script)) = named else { return offer_one(ui, editor, out) };
        let (id, mut text) = (Id::unique("script").with(name), script.text.clone());
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let cursor = cursor_in(ui, id, &text);
        let word =
            last_word(text[..cursor].trim_end_matches('(')).replace("input.pressed.", "input.");
        let offer = lua::NAMES
            .iter()
            .filter(|it| has_focus && word.contains('.') && it.text.starts_with(&word))
            .min_by_key(|it| it.text != word);
        let missing = offer.map(|it| &it.text[word.len()..]).filter(|it| !it.is_empty());
        if let Some(missing) =
            missing.filter(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)))
        {
            let whole = last_word(&text[..cursor]).to_owned() + missing;
            complete(ui, id, &mut text, cursor, &whole);
        }
        toolbar(ui, |ui| {
            ui.label(RichText::new(name).font(theme::bold(12.5)));
            if !script.is_saved() {
                action_button(ui, view, out, Action::Save, "Save and reload");
            }
            let help = offer.map(|it| {
                format!(
                    "{}{}{}: {}",
                    if missing.is_some() { "Tab for " } else { "" },
                    it.text.trim_start_matches("gameObject."),
                    it.parameters,
                    it.help
                )
            });
            ui.remark(help.unwrap_or_default());
        });
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, COLOURS.background);
        let height = ui.available_height();
        ScrollArea::both()
            .id_salt(name)
            .auto_shrink(false)
            .show(ui, |ui| self.edit(ui, editor, (name, id, height), &mut text));
        if has_focus {
            let text = "Ctrl+S saves and reloads · Type gameObject. or input. for help, and Tab to complete · Esc or a click on the picture gives the keys back to the player";
            out.hint = Some(text);
        }
        if text != script.text {
            out.commands.insert(0, SceneCommand::Type(name.clone(), text).into());
        }
    }

    fn edit(
        &mut self,
        ui: &mut Ui,
        editor: &SceneEditor,
        (name, id, height): (&str, Id, f32),
        text: &mut String,
    ) {
        let (line, requests) = editor.wanted_line;
        let wanted = (std::mem::replace(&mut self.requests_seen, requests) != requests)
            .then(|| line.saturating_sub(1));
        if let Some(row) = wanted {
            let mut lengths = text.split('\n').map(|line| line.chars().count());
            let start = lengths.by_ref().take(row).map(|length| length + 1).sum::<usize>();
            select_text(ui, id, start, start + lengths.next().unwrap_or(0));
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            ui.fonts_mut(|fonts| fonts.layout_job(lua::coloured(text.as_str())))
        };
        let frame = egui::Frame::new()
            .inner_margin(egui::Margin { left: GUTTER as i8 + 8, ..egui::Margin::same(6) });
        let edit = TextEdit::multiline(text)
            .id(id)
            .code_editor()
            .font(theme::numbers())
            .layouter(&mut layouter)
            .frame(frame);
        let shown = edit.desired_width(f32::INFINITY).min_size(egui::vec2(0.0, height)).show(ui);
        shown.response.response.accessible_name("Script text");

        let failed = editor
            .run
            .console
            .iter()
            .rev()
            .filter(|it| it.tone == Tone::Error)
            .find_map(|it| it.place.as_ref().filter(|(script, _)| script == name)?.1);
        for (index, row) in shown.galley.rows.iter().enumerate() {
            let rect = row.rect().translate(shown.galley_pos.to_vec2());
            if wanted == Some(index) {
                ui.scroll_to_rect(rect.with_min_x(rect.left() - GUTTER), Some(Align::Center));
            }
            if ui.clip_rect().y_range().intersects(rect.y_range()) {
                let colour = if failed == Some(index + 1) { COLOURS.error } else { COLOURS.faint };
                let place = pos2(shown.galley_pos.x - 12.0, rect.center().y);
                ui.painter().text_right(place, &(index + 1).to_string(), theme::numbers(), colour);
            }
        }
    }
}

fn offer_one(ui: &mut Ui, editor: &SceneEditor, out: &mut Outbox) {
    let Some((index, object)) = editor.selected() else {
        return empty_state(ui, "Add an object under Scene", |_| {});
    };
    let text = object.script.as_ref().map_or_else(
        || format!("{} has no script", object.id),
        |name| format!("There is no file {name} that can be read"),
    );
    empty_state(ui, &text, |ui| {
        if pressed(ui, "Write one", "Start a Lua script for this object") {
            let mut scene = editor.scene().clone();
            let stem = haymaker_core::pack::slug(&object.id);
            let numbered = |number| format!("{stem}_{number}.lua");
            let is_free = |name: &String| {
                !editor.draft.scripts.contains_key(name)
                    && !editor.draft.folder().join(name).exists()
            };
            let name = scene.objects[index]
                .script
                .get_or_insert_with(|| unused_name(format!("{stem}.lua"), numbered, is_free))
                .clone();
            out.push(SceneCommand::Edit(scene));
            out.push(SceneCommand::Type(name, NEW_SCRIPT.to_owned()));
        }
    });
}
