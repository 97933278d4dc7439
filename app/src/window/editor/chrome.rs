//! The menu bar above the panels, and the status line below them.

use std::time::Duration;

use egui::{
    Align, Button, Color32, Frame, Layout, Margin, MenuBar, Rect, RichText, ScrollArea, Sense, Ui,
    UiBuilder, vec2,
};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::ICON_VOLUME_OFF;
use haymaker_core::problem::Severity;

use crate::colours::COLOURS;
use crate::window::base::{Action, MENUS, Panel, theme};
use crate::window::host::{Awaited, Command, Destination, Outbox, Request, View};
use crate::window::session::Session;
use crate::window::widgets::{
    Notes, action_segments, icon_text, menu_item, primary_button, severity_look,
};
use crate::words;

const UNNOTICED: Duration = Duration::from_millis(150);

fn bar() -> Frame {
    Frame::new().fill(COLOURS.background).inner_margin(Margin::symmetric(8, 0))
}

pub(crate) fn menu_bar(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    let panel =
        egui::Panel::top("menu bar").exact_size(36.0).frame(bar()).show_separator_line(false);
    panel.show(ui, |ui| {
        ui.add_space(6.0);
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(9.0, 3.0);
            ui.spacing_mut().item_spacing.x = 0.0;
            for &(title, groups) in MENUS {
                let height = ui.ctx().content_rect().height() - 56.0;
                let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                ui.menu_button(title, |ui| list.show(ui, |ui| menu(ui, groups, view, out)));
            }
            if view.session.is_some() {
                workspaces(ui, view, out);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                let export =
                    |ui: &mut Ui| ui.add(primary_button("Export pack").min_size(vec2(104.0, 0.0)));
                if Action::Export.is_enabled(view)
                    && export(ui).on_hover_text(Action::Export.tooltip(view)).clicked()
                {
                    out.push(Action::Export);
                }
                let shortcut = RichText::new(Action::Palette.shortcut_text(view))
                    .font(theme::small())
                    .color(COLOURS.muted);
                let search = Button::new(RichText::new("Search commands").color(COLOURS.muted))
                    .right_text(shortcut);
                let search = ui
                    .add(search.fill(COLOURS.control).min_size(vec2(196.0, 0.0)))
                    .accessible_name("Search commands");
                if search.on_hover_text(Action::Palette.tooltip(view)).clicked() {
                    out.push(Action::Palette);
                }
            });
        });
    });
}

fn workspaces(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    const WIDTH: f32 = 292.0;
    ui.add_space((ui.ctx().content_rect().center().x - WIDTH / 2.0 - ui.cursor().left()).max(8.0));
    let workspaces = [Action::Animate, Action::Rules, Action::Playtest, Action::Items];
    action_segments(ui, view, out, &workspaces, Some(WIDTH));
}

fn menu(ui: &mut Ui, groups: &[&[Action]], view: View<'_>, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            menu_item(ui, view, out, action);
        }
        if group.contains(&Action::OpenSample) && !view.settings.recent.is_empty() {
            let indent = egui::AtomExt::atom_size(egui::Atom::default(), vec2(14.0, 14.0));
            ui.menu_button((indent, "Open recent"), |ui| {
                for path in &view.settings.recent {
                    if ui.button(path.display().to_string()).clicked() {
                        out.push(Request::Leave(Destination::path(path.clone())));
                    }
                }
            });
        }
    }
}

pub(crate) fn reserve_status_line(ui: &mut Ui) -> Rect {
    let panel =
        egui::Panel::bottom("status line").exact_size(26.0).frame(bar()).show_separator_line(false);
    panel.show(ui, |ui| ui.max_rect()).inner
}

pub(crate) fn status_line(ui: &mut Ui, rect: Rect, view: View<'_>, out: &mut Outbox) {
    let layout = Layout::right_to_left(Align::Center);
    let ui = &mut ui.new_child(
        UiBuilder::new().id_salt("status").max_rect(rect.shrink2(vec2(4.0, 0.0))).layout(layout),
    );
    ui.style_mut().override_font_id = Some(theme::small());
    ui.spacing_mut().item_spacing.x = 14.0;
    // A job that is over in a moment would only flicker.
    view.busy.inspect(|_| ui.ctx().request_repaint_after(UNNOTICED));
    match (view.busy.filter(|job| job.started.elapsed() >= UNNOTICED), view.session) {
        (Some(Awaited { kind: job, share_done: share, .. }), _) => {
            if !job.writes
                && ui
                    .small_button("Cancel")
                    .on_hover_text("Stop this, and change nothing")
                    .clicked()
            {
                out.push(Command::CancelJob);
            }
            if let Some(share) = share {
                let bar = egui::ProgressBar::new(share).desired_width(120.0).desired_height(6.0);
                ui.add(bar.fill(COLOURS.selection)).accessible_name("Progress");
            }
            ui.label(job.name);
            ui.add(egui::Spinner::new().size(12.0));
        }
        (None, Some(session)) => saved_state(ui, view, session),
        (None, None) => {}
    }
    if let Some(checked) = view.session.and_then(|session| session.checked.as_ref()) {
        for severity in [Severity::Warning, Severity::Error] {
            let count = checked.of_severity(severity).count();
            let (icon, colour) = severity_look(severity);
            let text = words::count(count, severity.name());
            if count > 0
                && badge(ui, icon, colour, &text).on_hover_text("Show the problems").clicked()
            {
                out.push(Panel::Problems);
            }
        }
    }
    if view.has_no_sound_device {
        badge(ui, ICON_VOLUME_OFF, COLOURS.muted, "Muted")
            .on_hover_text("No sound device was found. Everything else works");
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let idle = if view.session.is_some() {
            "Point at anything to see what the mouse does there"
        } else {
            "Drop a pack's folder, a zip or a clip file anywhere to open it"
        };
        ui.line_in(COLOURS.muted, out.hint.unwrap_or(idle));
    });
}

fn saved_state(ui: &mut Ui, view: View<'_>, session: &Session) {
    let label = match (session.has_unsaved_work(), session.disk.root()) {
        (true, _) => ui.label("Unsaved changes"),
        (false, Some(_)) => ui.weak("Saved"),
        (false, None) => ui.weak("Not changed"),
    };
    let place = session.disk.home().path().map(|path| format!("\n{}", path.display()));
    label.on_hover_text(Action::Save.tooltip(view) + &place.unwrap_or_default());
}

fn badge(ui: &mut Ui, icon: MaterialIcon, colour: Color32, text: &str) -> egui::Response {
    ui.add(
        Button::new((icon_text(icon, 13.0).color(colour), text)).frame(false).sense(Sense::click()),
    )
    .accessible_name(text)
}
