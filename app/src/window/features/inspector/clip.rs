//! The clip's own settings.

use egui::{Label, Ui};
use egui_material_icons::icons::{ICON_ADD, ICON_CLOSE};
use haymaker_core::clip::{Convention, LoopMode};
use haymaker_core::playback::{SPEED_RANGE, fixed_speed};
use haymaker_core::{Time, token};

use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::host::{ClipView, Outbox, Request, TokenUse};
use crate::window::session::Edit;
use crate::window::widgets::{
    FILL, Field, FieldEvent, Notes, action_button, heading, icon_button, icon_pressed,
    parse_number, parse_time, row, segmented,
};
use crate::words;

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let ClipView { session, clip, preferences, .. } = open;
    let duration = session.timing(clip).real_seconds(clip.length().as_f64().max(0.0));
    let lasts = format!("lasts {} s in the game", words::decimal(duration, 2));
    heading(ui, "Clip", if clip.is_endless() { "runs on with no end" } else { &lasts });
    name_row(ui, open, ("Name", "What rules call this clip"), out);
    row(ui, "Length", |ui| {
        let field =
            Field::new("Length", clip.length().to_string(), ui.available_width()).unit(" s");
        let field = field
            .draggable(clip.length().as_f64(), 0.005)
            .tooltip("In clip seconds. Keys past the end are kept, but never reached");
        match field.show(ui, out, parse_time) {
            Some(FieldEvent::Entered(length)) => out.typed(Edit::SetLength(length)),
            Some(FieldEvent::Dragged(seconds)) => {
                out.preview(Edit::SetLength(preferences.nearest_frame(seconds.max(0.0))))
            }
            None => {}
        }
    });
    if clip.end() <= Time::ZERO {
        ui.warning("With no length, the clip stays on one frame");
    }
    row(ui, "Loop", |ui| {
        let options = [
            (LoopMode::Once, "Once", "Play once, then return to rest"),
            (LoopMode::Loop, "Loop", "Start again at the end"),
            (
                LoopMode::Hold,
                "Hold",
                "Keep the last pose for as long as the action lasts  (hold_on_last_frame)",
            ),
        ];
        out.extend(segmented(ui, clip.loop_mode(), &options, FILL).map(Edit::SetLoop));
    });
    speed(ui, open, out);
    if clip.format().is_first_person {
        convention(ui, open, out);
    }
    effects(ui, open, out);
}

pub(super) fn name_row(
    ui: &mut Ui,
    open: ClipView<'_>,
    (label, help): (&str, &str),
    out: &mut Outbox,
) {
    let Some(entry) = open.session.entry() else { return };
    row(ui, label, |ui| {
        let field = Field::new(label, entry.name(), ui.available_width()).prose().tooltip(help);
        if let Some(FieldEvent::Entered(name)) = field.show(ui, out, |text| Ok(text.to_owned())) {
            let id = entry.id();
            out.typed(Edit::of_pack("Rename clip", move |edit| edit.rename_clip(id, &name)));
        }
    });
}

fn convention(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let clip = open.clip;
    row(ui, "Convention", |ui| {
        let (start, end) = (clip.convention_at(Time::ZERO), clip.convention_at(clip.length()));
        let name = |convention| match convention {
            Convention::V2 => "V2",
            Convention::LegacyZyx => "Legacy",
            Convention::LegacyXyz => "Legacy, XYZ order",
        };
        let text = if start == end {
            name(start).to_owned()
        } else {
            format!("{}, then {}", name(start), name(end))
        };
        let help = "Punchy! has two ways to read a key's numbers. V2, the newer, adds them to the rest pose. Legacy, the older, moves along the bone's own axes";
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            action_button(ui, open.view, out, Action::ConvertKeys, "Convert…");
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add_space(8.0);
                ui.add(Label::new(text).truncate()).on_hover_text(help);
            });
        });
    });
}

fn speed(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    // Parts do not follow the player's setting.
    let is_of_parts = open.clip.format().moves_parts;
    let speed = fixed_speed(open.clip).or(is_of_parts.then_some(1.0));
    let options = [
        (true, "Fixed", "The same for every player  (anim_speed_1)"),
        (
            false,
            "Game setting",
            "The player's Animation Speed, which is 5.5× unless they change it",
        ),
    ];
    if !is_of_parts
        && let Some(is_fixed) =
            row(ui, "Speed", |ui| segmented(ui, speed.is_some(), &options, FILL))
    {
        out.push(Edit::SetSpeed(is_fixed.then_some(1.0)));
    }
    let Some(speed) = speed else { return };
    row(ui, "Plays at", |ui| {
        let parse = |text: &str| {
            let speed = parse_number(text.trim_end_matches('x'))?;
            SPEED_RANGE
                .contains(&speed)
                .then_some(speed)
                .ok_or_else(|| "the game takes speeds from 0.5 to 5.5".to_owned())
        };
        let field = Field::new("Fixed speed", speed.to_string(), ui.available_width())
            .unit("×")
            .draggable(f64::from(speed), 0.01);
        match field
            .tooltip("Clip seconds in each real second, from 0.5 to 5.5")
            .show(ui, out, parse)
        {
            Some(FieldEvent::Entered(speed)) => out.typed(Edit::SetSpeed(Some(speed))),
            Some(FieldEvent::Dragged(speed)) => out.preview(Edit::SetSpeed(Some(speed as f32))),
            None => {}
        }
    });
}

fn effects(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let effects = open.clip.effects();
    for (index, text) in effects.iter().enumerate() {
        ui.push_id(index, |ui| {
            row(ui, if index == 0 { "Effects" } else { "" }, |ui| {
                let remove = icon_button(ui, ICON_CLOSE, &format!("Remove {text}"), None);
                if remove.on_hover_text("Remove this effect").clicked() {
                    out.push(Edit::SetEffects([&effects[..index], &effects[index + 1..]].concat()));
                }
                let label =
                    token::recognise(text).map_or_else(|| text.clone(), |token| token.label());
                ui.line_in(COLOURS.events, label).on_hover_text(text);
            });
        });
    }
    row(ui, if effects.is_empty() { "Effects" } else { "" }, |ui| {
        if icon_pressed(ui, ICON_ADD, "Add an effect", "Add a token that holds for the whole clip")
        {
            out.push(Request::PickToken(TokenUse::Effect));
        }
    });
}
