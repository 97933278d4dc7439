//! The timeline's toolbar.

use egui::{Align, Button, Layout, RichText, Ui};
use egui_material_icons::icons::{
    ICON_BOLT, ICON_FIRST_PAGE, ICON_FIT_SCREEN, ICON_KEYBOARD_DOUBLE_ARROW_LEFT,
    ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, ICON_KEYBOARD_TAB, ICON_LAST_PAGE, ICON_PAUSE,
    ICON_PLAY_ARROW, ICON_PUSH_PIN, ICON_RADIO_BUTTON_CHECKED, ICON_RADIO_BUTTON_UNCHECKED,
    ICON_REPEAT,
};
use haymaker_core::Time;

use crate::colours::COLOURS;
use crate::window::base::{Action, PlaybackSpeed, RulerUnit, TimelineMode};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Navigation;
use crate::window::widgets::{
    Field, FieldEvent, action_icon, choice, dropdown, icon_text, menu_items, parse_time, segmented,
    select,
};

const FRAME_RATES: [u16; 9] = [10, 12, 20, 24, 25, 30, 50, 60, 100];
const SPEEDS: [(PlaybackSpeed, &str); 4] = [
    (PlaybackSpeed::Game, "Real speed"),
    (PlaybackSpeed::Half, "Half speed"),
    (PlaybackSpeed::Quarter, "Quarter speed"),
    (PlaybackSpeed::ClipTime, "Clip time"),
];
/// What the controls at the far end need.
const MODES_WIDTH: f32 = 236.0;

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let ClipView { view, preferences, session, .. } = open;
    ui.spacing_mut().item_spacing.x = 1.0;
    let buttons = [
        (Action::GoToStart, ICON_FIRST_PAGE),
        (Action::PreviousKey, ICON_KEYBOARD_DOUBLE_ARROW_LEFT),
        (Action::Play, if session.playhead.is_playing() { ICON_PAUSE } else { ICON_PLAY_ARROW }),
        (Action::NextKey, ICON_KEYBOARD_DOUBLE_ARROW_RIGHT),
        (Action::GoToEnd, ICON_LAST_PAGE),
        (Action::Repeat, ICON_REPEAT),
    ];
    for (action, icon) in buttons {
        action_icon(ui, view, out, action, icon);
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    playhead_field(ui, open, out);

    let (icon, colour) = if preferences.auto_key {
        (ICON_RADIO_BUTTON_CHECKED, COLOURS.error)
    } else {
        (ICON_RADIO_BUTTON_UNCHECKED, COLOURS.muted)
    };
    let label = RichText::new("Auto-key").color(if preferences.auto_key {
        COLOURS.text
    } else {
        COLOURS.muted
    });
    let auto_key = ui
        .add(Button::new((icon_text(icon, 14.0).color(colour), label)).frame_when_inactive(false));
    if auto_key.accessible_name("Auto-key").on_hover_text(Action::AutoKey.tooltip(view)).clicked() {
        out.push(Action::AutoKey);
    }
    snapping(ui, open, out);
    let help = "How fast the editor plays. It does not change the clip";
    if let Some(speed) = select(ui, ("Playback speed", help), None, &preferences.speed, &SPEEDS) {
        out.prefer(preferences, |preferences| preferences.speed = speed);
    }

    ui.spacing_mut().item_spacing.x = 1.0;
    for (action, icon) in [
        (Action::Pin, ICON_PUSH_PIN),
        (Action::Ripple, ICON_KEYBOARD_TAB),
        (Action::HitStop, ICON_BOLT),
    ] {
        action_icon(ui, view, out, action, icon);
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    let size = egui::vec2(ui.available_width().max(MODES_WIDTH), ui.available_height());
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let (swap, both) = (Action::SwapTimeline.tooltip(view), Action::ShowBoth.tooltip(view));
        let modes = [
            (TimelineMode::DopeSheet, "Dope Sheet", &*swap),
            (TimelineMode::Curves, "Curves", &swap),
            (TimelineMode::Both, "Both", &both),
        ];
        if let Some(mode) = segmented(ui, preferences.timeline, &modes, None) {
            out.prefer(preferences, |preferences| preferences.timeline = mode);
        }
        action_icon(ui, view, out, Action::Fit, ICON_FIT_SCREEN);
    });
}

/// It counts real seconds when the ruler does.
fn playhead_field(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let is_real = open.preferences.ruler == RulerUnit::RealSeconds;
    let timing = is_real.then(|| open.session.timing(open.clip));
    let now = open.session.playhead.time();
    let seconds = timing.as_ref().map_or(now.as_f64(), |it| it.real_seconds(now.as_f64()));
    let field =
        Field::new("Playhead", format!("{seconds:.3}"), 92.0).unit(" s").colour(COLOURS.selection);
    let help =
        if is_real { "The playhead, in real seconds" } else { "The playhead, in clip seconds" };
    if let Some(FieldEvent::Entered(typed)) = field.tooltip(help).show(ui, out, parse_time) {
        let time = timing.and_then(|it| Time::rounded(it.clip_seconds(typed.as_f64())));
        out.push(Navigation::Seek(time.unwrap_or(typed)));
    }
}

fn snapping(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let preferences = open.preferences;
    let text = match (preferences.snap_to_frames, preferences.snap_to_keys) {
        _ if preferences.tick_rate.is_some() => "Whole ticks".to_owned(),
        (true, _) => format!("Snap 1/{} s", preferences.frames_per_second),
        (false, true) => "Snap to keys".to_owned(),
        (false, false) => "No snapping".to_owned(),
    };
    let list = |ui: &mut Ui| {
        let switches = [Action::SnapToFrames, Action::SnapToKeys, Action::PosesCarryMarkers];
        menu_items(ui, open.view, out, &switches);
        ui.separator();
        for rate in FRAME_RATES {
            if choice(ui, rate == preferences.frames_per_second, &format!("{rate} frames a second"))
            {
                out.prefer(preferences, |preferences| preferences.frames_per_second = rate);
            }
        }
    };
    dropdown(ui, "Snapping", &text, None, list)
        .on_hover_text("What dragged keys land on. Changing this moves no key");
}
