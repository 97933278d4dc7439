//! The player's view during a rehearsal: clicks are the player's, and each join is measured.

use egui::{Align2, PointerButton, Rect, Response, Ui, vec2};
use haymaker_core::stack::{Input, Join};

use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{Command, Outbox};
use crate::window::session::Rehearsing;
use crate::window::widgets::{self, Notes, Paint};
use crate::words;

/// A jump of more units or degrees than these is plain to see.
const NOTICEABLE: (f32, f32) = (1.0, 8.0);
const OTHER_ACTIONS: [(&str, &str); 3] =
    [("mining", "Mine"), ("inspect", "Inspect"), ("hand_in", "Equip")];

pub(super) fn show(
    ui: &Ui,
    response: &Response,
    picture: Rect,
    rehearsing: &Rehearsing,
    out: &mut Outbox,
) {
    let is_over = response.contains_pointer();
    let (inputs, is_escaped) = ui.input(|input| {
        let is_pressed = |button| is_over && input.pointer.button_pressed(button);
        let inputs = [
            is_pressed(PointerButton::Primary)
                .then_some(Input::Attack { is_critical: input.modifiers.shift }),
            is_pressed(PointerButton::Secondary).then_some(Input::Use),
            input.pointer.any_released().then_some(Input::Release),
        ];
        (inputs, input.key_pressed(egui::Key::Escape))
    });
    out.extend(inputs.into_iter().flatten().map(Command::Rehearse));
    if is_escaped {
        out.push(Action::Rehearse);
    }
    if is_over {
        let text = "Click to attack · Shift+click for a critical hit · Hold the right button to use · Esc to stop rehearsing";
        out.hint = Some(text);
    }
    let joins = rehearsing.joins.iter().map(|join| {
        let is_large = join.jump.distance > NOTICEABLE.0 || join.jump.angle > NOTICEABLE.1;
        (describe(join), if is_large { COLOURS.warning } else { COLOURS.text })
    });
    let lines = joins.chain(rehearsing.remark.clone().map(|remark| (remark, COLOURS.warning)));
    for (index, (text, colour)) in lines.enumerate() {
        let galley = widgets::truncated(ui, &text, picture.width() - 28.0, theme::small());
        let place = picture.min + vec2(13.0, 10.0 + 20.0 * index as f32);
        let rect = ui.painter().tag(place, Align2::LEFT_TOP, galley, colour);
        widgets::name(
            &ui.interact(rect, ui.scope_id().with(("join", index)), egui::Sense::hover()),
            &text,
        );
    }
}

fn describe(Join { from, to, interrupts, was_returning, jump, .. }: &Join) -> String {
    let distance = words::decimal(jump.distance.into(), 1);
    let angle = words::decimal(jump.angle.into(), 0);
    let size = if distance == "0" && angle == "0" {
        "no jump".to_owned()
    } else {
        format!("jumps {distance} units, {angle}°")
    };
    format!(
        "{}{} → {to}: {size}",
        from.as_deref().unwrap_or("rest"),
        match (interrupts, was_returning) {
            (true, _) => " (cut short)",
            (_, true) if size != "no jump" => " (returning to rest)",
            _ => "",
        }
    )
}

pub(super) fn caption(ui: &mut Ui, rehearsing: &Rehearsing, out: &mut Outbox) {
    for (action, label) in OTHER_ACTIONS {
        let button = ui
            .button(label)
            .on_hover_text("Press to begin; hold it for as long as the action lasts");
        if button.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            out.push(Command::Rehearse(Input::Begin(action.to_owned())));
        }
    }
    let playing = rehearsing.rehearsal.playing();
    let text = playing.map_or("Click the picture".to_owned(), |(clip, time)| {
        format!("{} at {:.2} s", clip.name(), time.seconds())
    });
    ui.line_in(COLOURS.muted, text)
        .on_hover_text("The blends between clips are approximate. Jumps are measured before them");
}
