//! The pack's clips by file, then its items' clips, its rules and sounds.

use std::collections::HashSet;

use egui::{Color32, Frame, Margin, RichText, ScrollArea, Ui, vec2};
use egui_material_icons::icons::{
    ICON_ADD, ICON_DEPLOYED_CODE, ICON_ERROR, ICON_KEYBOARD_ARROW_DOWN, ICON_KEYBOARD_ARROW_RIGHT,
};
use haymaker_core::check::Finding;
use haymaker_core::clip::{ClipEntry, ClipId};
use haymaker_core::pack::{PackPath, Rule};
use haymaker_core::parts::Definition;
use haymaker_core::problem::Severity;

use super::prompts::{rename_model, rename_sound};
use crate::colours::COLOURS;
use crate::window::base::theme::{self, CONTROL_HEIGHT};
use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{Outbox, PackView, Request, View, go_to, go_to_fault};
use crate::window::session::{Edit, Navigation, RuleCell, Session};
use crate::window::widgets::{
    self, Notes, Paint, action_icon, filter_box, list_row, looping_preview, menu_items, pressed,
    toolbar, truncated,
};
use crate::words;

const INDENT: f32 = 26.0;

#[derive(Default)]
pub(crate) struct PackTree {
    filter: String,
    /// The keys of the groups that are folded.
    folded: HashSet<String>,
    /// The clip that the list was last scrolled to.
    revealed: Option<ClipId>,
}

enum Line<'a> {
    Group { key: &'a str, title: &'a str, error: Option<&'a Finding> },
    Clip { entry: &'a ClipEntry, is_loaded: bool },
    Rule(&'a Rule),
    Sound(&'a str),
}

impl PackTree {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let PackView { view, session } = pack;
        toolbar(ui, |ui| {
            let filter =
                filter_box(ui, "Filter clips", &mut self.filter, widgets::width_beside(ui, 30.0));
            filter.on_hover_text("Show only the clips, rules and sounds with this in their name");
            action_icon(ui, view, out, adding(view), ICON_ADD);
        });
        Frame::new().inner_margin(Margin { left: 4, right: 4, top: 0, bottom: 4 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            Frame::new().inner_margin(Margin::symmetric(7, 0)).show(ui, |ui| {
                let filter = self.filter.trim().to_lowercase();
                let names = || {
                    session
                        .pack()
                        .loaded()
                        .chain(session.pack().item_entries())
                        .map(|(_, entry)| entry.name())
                };
                let mut count = words::count(names().count(), "clip");
                if !filter.is_empty() {
                    count = format!(
                        "{} of {count}",
                        names().filter(|name| name.to_lowercase().contains(&filter)).count()
                    );
                }

                egui::Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(RichText::new(session.pack().name()).font(theme::bold(13.0))),
                    |ui| ui.label(RichText::new(count).small().color(COLOURS.muted)),
                );
            });
            self.list(ui, view, session, out);
        });
    }

    fn list(&mut self, ui: &mut Ui, view: View<'_>, session: &Session, out: &mut Outbox) {
        let lines = self.lines(session);
        if lines.is_empty() {
            let text = if self.filter.is_empty() {
                "  Press + to make the first clip"
            } else {
                "  Nothing has that in its name"
            };
            return ui.note(text);
        }
        let open = session.entry().map(ClipEntry::id);
        let is_open =
            |line: &Line<'_>| matches!(line, Line::Clip { entry, .. } if Some(entry.id()) == open);
        let has_changed = std::mem::replace(&mut self.revealed, open) != open;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, CONTROL_HEIGHT, lines.len(), |ui, shown| {
            if let Some(index) = lines.iter().position(is_open).filter(|index| {
                has_changed && !(shown.start..shown.end.saturating_sub(1)).contains(index)
            }) {
                let top = ui.cursor().top() + (index as f32 - shown.start as f32) * CONTROL_HEIGHT;
                let rect = egui::Rect::from_x_y_ranges(
                    ui.max_rect().x_range(),
                    top..=top + CONTROL_HEIGHT,
                );
                let at_once = egui::style::ScrollAnimation::none();
                ui.scroll_to_rect_animation(rect, Some(egui::Align::Center), at_once);
            }
            for line in &lines[shown] {
                match line {
                    Line::Group { key, title, error } => {
                        self.group(ui, (key, title), *error, session, out)
                    }
                    Line::Clip { entry, is_loaded } => {
                        clip(ui, entry, (*is_loaded, is_open(line)), view, out)
                    }
                    Line::Rule(it) => rule(ui, it, out),
                    Line::Sound(name) => sound(ui, name, session, out),
                }
            }
        });
    }

    fn lines<'a>(&self, session: &'a Session) -> Vec<Line<'a>> {
        let (pack, filter) = (session.pack(), self.filter.trim().to_lowercase());
        let passes = |name: &str| filter.is_empty() || name.to_lowercase().contains(&filter);
        let loaded: HashSet<_> = pack.loaded().map(|(_, entry)| entry.id()).collect();
        let file_errors = || {
            let errors =
                session.checked.iter().flat_map(|checked| checked.of_severity(Severity::Error));
            errors.filter(|found| found.clip.is_none())
        };
        let mut lines = Vec::new();
        let mut add =
            |key: &'a str, title: &'a str, is_kept_empty: bool, children: Vec<Line<'a>>| {
                if !children.is_empty() || (is_kept_empty && passes(title)) {
                    let error = file_errors().find(|found| found.file == key);
                    lines.push(Line::Group { key, title, error });
                    lines.extend(
                        children
                            .into_iter()
                            .filter(|_| !self.folded.contains(key) || !filter.is_empty()),
                    );
                }
            };
        for (path, file) in pack.clip_files() {
            let entries = file.entries().iter().filter(|entry| passes(entry.name()));
            let clips =
                entries.map(|entry| Line::Clip { entry, is_loaded: loaded.contains(&entry.id()) });
            add(path.as_str(), path.file_name(), true, clips.collect());
        }
        for (path, definition) in pack.definitions() {
            let title = definition.items[0].trim_start_matches("minecraft:");
            let entries = pack.clip_files_of(definition).flat_map(|(_, file)| file.entries());
            let entries = entries.filter(|entry| passes(title) || passes(entry.name()));
            add(
                path.as_str(),
                title,
                true,
                entries.map(|entry| Line::Clip { entry, is_loaded: true }).collect(),
            );
        }
        for (path, file) in
            pack.item_clip_files().filter(|(path, _)| pack.definitions_with(path).next().is_none())
        {
            let entries = file.entries().iter().filter(|entry| passes(entry.name()));
            add(
                path.as_str(),
                path.file_name(),
                true,
                entries.map(|entry| Line::Clip { entry, is_loaded: false }).collect(),
            );
        }
        for (path, _) in pack
            .rule_files()
            .filter(|(path, _)| file_errors().any(|found| found.file == path.as_str()))
        {
            add(path.as_str(), path.file_name(), true, Vec::new());
        }
        let rules = pack.rule_files().flat_map(|(_, file)| file.rules());
        let rules = rules.filter(|rule| {
            passes(rule.target.name()) || rule.clips.iter().any(|(_, name)| passes(name))
        });
        add("rules", "Rules", false, rules.map(Line::Rule).collect());
        let lines_of_sounds =
            pack.sound_names().filter(|name| passes(name)).map(Line::Sound).collect();
        add("sounds", "Sounds", false, lines_of_sounds);
        lines
    }

    fn group(
        &mut self,
        ui: &mut Ui,
        (key, title): (&str, &str),
        error: Option<&Finding>,
        session: &Session,
        out: &mut Outbox,
    ) {
        let (rect, response) =
            widgets::clickable(ui, vec2(ui.available_width(), CONTROL_HEIGHT), title);
        let (icon, colour) = match error {
            Some(_) => (ICON_ERROR, COLOURS.error),
            None if self.folded.contains(key) => (ICON_KEYBOARD_ARROW_RIGHT, COLOURS.muted),
            None => (ICON_KEYBOARD_ARROW_DOWN, COLOURS.muted),
        };
        ui.painter().icon(rect.left_center() + vec2(12.0, 0.0), icon, 14.0, colour);
        let model = session.pack().definitions().iter().find(|(path, _)| path.as_str() == key);
        if let Some((path, definition)) = model {
            ui.painter().icon(
                rect.right_center() - vec2(14.0, 0.0),
                ICON_DEPLOYED_CODE,
                14.0,
                colour,
            );
            out.hint_over(&response, "An item's model parts · Right-click to add a clip, or to rename, copy or delete it");
            response.context_menu(|ui| model_menu(ui, session, (path, definition), out));
        }
        let room = rect.width() - if model.is_some() { 46.0 } else { 26.0 };
        let text = truncated(ui, title, room, theme::body());
        ui.painter().line_left(rect.left_center() + vec2(22.0, 0.0), text, colour);
        let tooltip = match error.map(|found| &found.problem) {
            Some(problem) => {
                format!("The game drops this file. Line {}: {}", problem.line, problem.message)
            }
            None if key.contains('.') => key.to_owned(),
            None => "Click to fold or unfold".to_owned(),
        };
        if !response.on_hover_text(tooltip).clicked() {
            return;
        }
        if let Some(found) = error {
            go_to(found.text_place(), session, out);
            out.push(Panel::Problems);
        } else if !self.folded.remove(key) {
            self.folded.insert(key.to_owned());
        }
    }
}

fn adding(view: View<'_>) -> Action {
    if Action::NewClip.is_enabled(view) { Action::NewClip } else { Action::NewEmote }
}

fn model_menu(
    ui: &mut Ui,
    session: &Session,
    (path, definition): (&PackPath, &Definition),
    out: &mut Outbox,
) {
    if pressed(ui, "New item clip…", "Animate the parts of this model") {
        out.push(Request::NewItemClip(path.clone()));
    }
    if pressed(ui, "Show in Items", "Place it in the hand, and change its items and textures") {
        out.extend(
            session.packs.stack.item_of(definition).map(|it| Request::ShowItem(it.id().to_owned())),
        );
    }
    if pressed(ui, "Rename model…", "Its files follow") {
        out.push(rename_model(path));
    }
    if pressed(ui, "Copy to another pack…", "With its model, its textures and its clips") {
        out.push(Request::SendClip(path.to_string()));
    }
    if pressed(ui, "Delete model", "With the files that no other definition names") {
        let path = path.clone();
        out.push(Notice::done(format!("Deleted {} and its files", path.stem())));
        out.push(Edit::of_pack("Delete model", move |edit| {
            edit.delete_model(&path);
            Ok(())
        }));
    }
}

fn clip(
    ui: &mut Ui,
    entry: &ClipEntry,
    (is_loaded, is_open): (bool, bool),
    view: View<'_>,
    out: &mut Outbox,
) {
    let (badge, tooltip): ((&str, Color32), String) =
        match (entry.clip(), entry.error().or(entry.problems().first())) {
            (None, Some(problem)) => {
                let badge = if problem.is_error() { "dropped" } else { "skipped" };
                (
                    (badge, COLOURS.error),
                    format!(
                        "Line {}, column {}: {}",
                        problem.line, problem.column, problem.message
                    ),
                )
            }
            (Some(clip), _) if is_loaded => (
                match clip.kind() {
                    _ if clip.original().is_some() => ("linked", COLOURS.muted),
                    "v2" => ("V2", COLOURS.muted),
                    other => (other, COLOURS.muted),
                },
                format!(
                    "{}\n{} s, {}{}",
                    clip.name(),
                    clip.length(),
                    words::count(clip.key_count(), "key"),
                    match clip.kind() {
                        "v2" => ", in V2: the newer of Punchy's two conventions",
                        "legacy" => ", in legacy: the older of Punchy's two conventions",
                        _ => "",
                    }
                ),
            ),
            _ => (
                ("unused", COLOURS.warning),
                "The game takes another clip of this name, or does not read this file".to_owned(),
            ),
        };
    let response = list_row(ui, entry.name(), badge, INDENT, is_open);
    let mut preview = egui::Tooltip::for_enabled(&response);
    preview.popup = preview.popup.align(egui::RectAlign::RIGHT_START);
    preview.show(|ui| {
        if let Some((session, clip)) =
            view.session.zip(entry.clip().filter(|it| !it.skeleton().is_empty()))
        {
            let seconds = ui.input(|input| input.pointer.time_since_last_movement());
            let cast = (clip, session.packs.stack.cast_for(clip));
            looping_preview(ui, PackView { view, session }, cast, seconds.into());
        }
        ui.label(tooltip);
    });
    let text = "Click to open · Double-click to rename · Right-click to duplicate or delete";
    out.hint_over(&response, text);
    if response.clicked() || response.secondary_clicked() {
        out.push(Navigation::OpenClip(entry.id()));
    }
    match view.session.filter(|_| response.clicked()) {
        Some(session) if entry.clip().is_none() => go_to_fault(entry, session, out),
        Some(session) if session.clip().is_none() => out.push(Panel::PlayerView),
        _ => {}
    }
    if response.double_clicked() && is_open {
        out.push(Action::RenameClip);
    }
    response.context_menu(|ui| {
        use Action::{DeleteClip, DuplicateClip, NewSequence, RenameClip, ShowText, Why};
        let last = if NewSequence.is_enabled(view) { NewSequence } else { Why };
        menu_items(
            ui,
            view,
            out,
            &[adding(view), DuplicateClip, RenameClip, DeleteClip, ShowText, last],
        );
    });
}

fn rule(ui: &mut Ui, rule: &Rule, out: &mut Outbox) {
    let label = format!(
        "{} · {}",
        words::target(&rule.target),
        words::action(&rule.action, None).to_lowercase()
    );
    let names = || rule.clips.iter().map(|(_, name)| name.as_str());
    let remark = (&*words::count(rule.clips.len(), "clip"), COLOURS.muted);
    let response = list_row(ui, &label, remark, INDENT, false);
    if response
        .on_hover_ui(|ui| {
            drop(ui.label(format!("{label}\nPlays {}", names().collect::<Vec<_>>().join(", "))))
        })
        .clicked()
    {
        out.push(Navigation::PickRule(RuleCell::of(rule)));
        out.push(Panel::RuleTable);
        out.push(Panel::Rule);
    }
}

fn sound(ui: &mut Ui, name: &str, session: &Session, out: &mut Outbox) {
    let remark = session.sound_or_file(name).remark();
    let response = list_row(ui, name, (&remark, COLOURS.muted), INDENT, false)
        .on_hover_text("Click to hear it");
    out.hint_over(
        &response,
        "Click to hear it · Double-click to rename · Right-click to trim or delete",
    );
    if response.double_clicked() {
        out.push(rename_sound(name));
    } else if response.clicked() {
        out.push(Request::Audition(name.to_owned()));
    }
    response.context_menu(|ui| {
        if pressed(ui, "Rename sound…", "Its event and every cue follow") {
            out.push(rename_sound(name));
        }
        if pressed(ui, "Trim sound…", "Cut the ends off its file") {
            out.push(Request::TrimSound(name.to_owned()));
        }
        if pressed(
            ui,
            "Delete sound",
            "Remove its files, its event and every cue of it in this pack",
        ) {
            out.push(Request::DeleteSound(name.to_owned()));
        }
    });
}
