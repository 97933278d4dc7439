//! The selected keys, or the selected token or sound.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use egui::{Align2, Label, RichText, Shape, StrokeKind, Ui, pos2, vec2};
use haymaker_core::clip::{Axis, Clip, Key, Lane, Marker, Mode};
use haymaker_core::edit::{KeyRef, Retime};
use haymaker_core::skeleton::Channel;
use haymaker_core::{Time, token};

use super::vector::VectorFields;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::window::host::{ClipView, Outbox, PackView, Request, TokenUse};
use crate::window::session::{Edit, KeySide};
use crate::window::widgets::{
    self, FILL, Field, FieldEvent, Glyph, KEYS_EXAMINED, Notes, dropdown, eases, flag_doubt,
    heading, item_field, parse_time, pressed, row,
};
use crate::words;

/// Of the fullest form: a heading, five rows, and the modes if there are any.
pub(super) fn height(clip: &Clip) -> f32 {
    let rows = if clip.format().is_baked { 6.0 } else { 5.0 };
    rows * (CONTROL_HEIGHT + 4.0) - 4.0
        + if clip.format().has_modes { TILE_HEIGHT + 4.0 } else { 0.0 }
}

const TILE_HEIGHT: f32 = 48.0;

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let selection = open.session.selection();
    if let (Some((lane, it)), 1) = (selection.markers.first(), selection.len()) {
        if open.clip.emote().is_some() {
            return ui.note_in(COLOURS.events, &it.text);
        }
        return marker(ui, open, *lane, it, out);
    }
    let only = selection.keys.first().filter(|_| selection.keys.len() == 1);
    let remark = match (only, selection.len()) {
        (Some(at), 1) => words::track(at.track),
        (_, 0) => "select some in the timeline".to_owned(),
        (_, count) => format!("{count} selected"),
    };
    heading(ui, "Keys", &remark);
    ui.add_enabled_ui(!selection.keys.is_empty(), |ui| {
        if open.clip.emote().is_none() {
            modes(ui, open, out);
        }
        shapes(ui, open, out);
    });
    let key = only.and_then(|at| Some((*at, open.clip.track(at.track).get(at.time)?)));
    let jumps = row(ui, "Time", |ui| {
        let jumping = key.filter(|(at, _)| open.clip.reads_sides(at.track, at.time));
        time(ui, open, if jumping.is_some() { 68.0 } else { 0.0 }, out);
        jumping.is_some_and(|(at, key)| jump(ui, at, key, out))
    });
    key.into_iter().for_each(|key| sides(ui, open, key, jumps, out));
    // There is room for two rows.
    let is_shared = open.clip.format().has_modes && !jumps && shared_mode(ui, open);
    if open.clip.format().is_baked && !jumps && !(is_shared && key.is_some()) {
        pose_name(ui, open, out);
    }
}

fn pose_name(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let is_one_pose = |span: &RangeInclusive<Time>| {
        span.start() == span.end()
            || open.clip.other_end_of_hold(*span.start(), open.preferences.version())
                == Some(*span.end())
    };
    let times = open.session.selection().key_span().filter(is_one_pose);
    let Some(time) = times.map(|span| *span.start()) else { return };
    row(ui, "Pose name", |ui| {
        let field = Field::new(
            "Pose name",
            open.clip.pose_name(time).unwrap_or_default(),
            ui.available_width(),
        );
        let field = field.tooltip("It shows on the Pose row. The game does not read it");
        if let Some(FieldEvent::Entered(name)) = field.show(ui, out, |text| Ok(text.to_owned())) {
            out.typed(Edit::of_clip("Name pose", move |edit, id| edit.name_pose(id, time, &name)));
        }
    });
}

/// `beside` is the width that it leaves free.
fn time(ui: &mut Ui, open: ClipView<'_>, beside: f32, out: &mut Outbox) {
    let selection = open.session.selection();
    // A sound that peaks on a pose starts before it.
    let start = selection.key_span().or_else(|| selection.span()).map(|span| *span.start());
    let text = start.map(|start| start.to_string()).unwrap_or_default();
    let field = Field::new("Time", text, widgets::width_beside(ui, beside))
        .unit(if start.is_some() { " s" } else { "" });
    let event = ui.add_enabled_ui(start.is_some(), |ui| {
        field.tooltip("When the selection starts").show(ui, out, parse_time)
    });
    if let (Some(FieldEvent::Entered(time)), Some(start)) = (event.inner, start) {
        out.typed(Edit::Retime {
            label: "Move keys",
            retime: Retime::shift(time.as_f64() - start.as_f64()),
        });
    }
}

fn modes(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let (clip, selection) = (open.clip, open.session.selection());
    let examined = || selection.keys.iter().take(KEYS_EXAMINED);
    // An ease or a handle takes the place of the mode.
    let is_plain = |at: &&KeyRef| {
        clip.track(at.track)
            .get(at.time)
            .is_some_and(|key| key.ease().is_none() && key.handles().is_none())
    };
    let current: BTreeSet<_> =
        examined().filter(is_plain).map(|at| clip.mode_at(at.track.bone, at.time)).collect();
    let can_be_spherical = examined().any(|at| clip.reads_sides(at.track, at.time));

    let width = widgets::width_beside(ui, 3.0 * ui.spacing().item_spacing.x) / 4.0;
    ui.horizontal(|ui| {
        for &mode in Mode::ALL {
            let is_usable = mode <= Mode::CatmullRom || can_be_spherical;
            let tile = |ui: &mut Ui| mode_tile(ui, mode, current.contains(&mode), width);
            let help = format!("{}  ({})", describe(mode), mode.word());
            if ui
                .add_enabled(is_usable, tile)
                .on_hover_text(&help)
                .on_disabled_hover_text(&help)
                .clicked()
            {
                out.push(Edit::SetMode(mode));
            }
        }
    });
}

/// Returns whether there is anything to say.
fn shared_mode(ui: &mut Ui, open: ClipView<'_>) -> bool {
    let (clip, selection) = (open.clip, open.session.selection());
    let keyframes = selection
        .keys
        .iter()
        .take(KEYS_EXAMINED)
        .flat_map(|at| at.track.bone.tracks().map(|track| KeyRef { track, time: at.time }));
    let sharing = keyframes
        .filter(|at| !selection.keys.contains(at) && clip.track(at.track).get(at.time).is_some());
    let sharing: Vec<_> = sharing
        .map(|at| at.track.channel)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(Channel::name)
        .collect();
    if !sharing.is_empty() {
        let text = RichText::new(format!("Its {} shares the mode", sharing.join(" and ")))
            .font(theme::small());
        ui.add(Label::new(text.color(COLOURS.muted)).truncate());
    }
    !sharing.is_empty()
}

fn shapes(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    row(ui, "Ease", |ui| {
        let text = eases::selected_ease(open).map_or_else(|| "Mixed".to_owned(), words::ease);
        dropdown(ui, "Ease", &text, FILL, |ui| eases::ease_menu(ui, open, out))
            .on_hover_text("How the motion runs between the selected keys, or on from one key. It stays editable, and is baked to plain keys for the game");
    });
    if open.clip.emote().is_some() {
        return;
    }
    row(ui, "Handles", |ui| {
        let text = eases::selected_handles(open).map_or("Mixed", words::handles);
        dropdown(ui, "Handles", text, FILL, |ui| eases::handle_menu(ui, open, out))
            .on_hover_text("Bezier handles, to drag on the curves");
    });
}

fn describe(mode: Mode) -> &'static str {
    match mode {
        Mode::Linear => "A straight line from key to key",
        Mode::CatmullRom => "A curve through this key and its neighbours",
        Mode::SphericalLinear => {
            "The shortest turn from key to key, at an even speed. Only for rotation, in a clip whose Convention is V2"
        }
        _ => {
            "Like Arc, with the corners at the keys rounded. Only for rotation, in a clip whose Convention is V2"
        }
    }
}

fn mode_tile(ui: &mut Ui, mode: Mode, is_current: bool, width: f32) -> egui::Response {
    let (rect, response) = widgets::clickable(ui, vec2(width, TILE_HEIGHT), words::mode(mode));
    let (tile, painter) = (rect.with_max_y(rect.bottom() - 17.0), ui.painter());
    let colour = if is_current { COLOURS.selection } else { COLOURS.muted };
    let fill = ui.style().interact(&response).weak_bg_fill.lerp_to_gamma(COLOURS.control, 0.5);
    painter.rect_filled(tile, RADIUS, fill);
    if is_current {
        painter.rect_stroke(tile, RADIUS, (1.0, colour), StrokeKind::Inside);
    }
    let inside = tile.shrink2(vec2(9.0, 8.0));
    let height = |across: f32| match mode {
        Mode::Linear => 1.0 - across.abs(),
        Mode::CatmullRom => 1.0 - across * across * (3.0 - 2.0 * across.abs()),
        Mode::SphericalLinear => 1.0 - across.abs() * (0.45 + 0.55 * across.abs()),
        _ => (1.0 - across * across).sqrt(),
    };
    let point = |across: f32| {
        pos2(
            inside.center().x + across * inside.width() / 2.0,
            inside.bottom() - height(across) * inside.height(),
        )
    };
    let curve = (-12_i8..=12).map(|step| point(f32::from(step) / 12.0)).collect();
    painter.add(Shape::line(curve, (1.4, colour)));
    let dot = if is_current { colour } else { COLOURS.key };
    painter.add(Glyph::plain(mode).filled(point(0.0), 4.5, dot));
    let ink = if is_current { COLOURS.text } else { COLOURS.muted };
    painter.text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        words::mode(mode),
        theme::small(),
        ink,
    );
    response
}

/// A V2 rotation key may arrive at one value and leave from another. Returns whether both are to show.
fn jump(ui: &mut Ui, at: KeyRef, key: &Key, out: &mut Outbox) -> bool {
    let id = ui.scope_id().with(("jump", at.track, at.time.seconds().to_bits()));
    let mut jumps = key.is_split() || ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let help = "Arrive at one value (pre) and leave from another (post)";
    if ui
        .checkbox(&mut jumps, "Jump")
        .accessible_name("Jump at this key")
        .on_hover_text(help)
        .changed()
    {
        ui.data_mut(|data| data.insert_temp(id, jumps));
        out.extend((!jumps).then_some(Edit::JoinSides(at)));
    }
    jumps
}

fn sides(
    ui: &mut Ui,
    open: ClipView<'_>,
    (at, key): (KeyRef, &Key),
    jumps: bool,
    out: &mut Outbox,
) {
    let rows = match (jumps, open.clip.reads_sides(at.track, at.time)) {
        (true, _) => vec![("Pre", KeySide::Pre, key.pre()), ("Post", KeySide::Post, key.post())],
        (false, true) => vec![("Value", KeySide::Both, key.post())],
        (false, false) => {
            vec![("Value", if key.is_split() { KeySide::Post } else { KeySide::Both }, key.value())]
        }
    };
    for (name, side, value) in rows {
        row(ui, name, |ui| {
            let fields = VectorFields {
                name,
                format: open.clip.format(),
                track: at.track,
                value,
                clock: at.time.seconds(),
                is_stored: true,
                is_unkeyed: false,
                width: ui.available_width(),
            };
            let set = |axis, value| Edit::SetAxis { at, side, axis, value };
            match fields.show(ui, out) {
                Some((axis, FieldEvent::Entered(value))) => out.typed(set(axis, value)),
                Some((axis, FieldEvent::Dragged(number)))
                    if value.axes()[axis].as_expression().is_none() =>
                {
                    if let Some(value) = Axis::rounded(number) {
                        out.preview(set(axis, value));
                    }
                }
                _ => {}
            }
        });
    }
}

fn marker(ui: &mut Ui, open: ClipView<'_>, lane: Lane, marker: &Marker, out: &mut Outbox) {
    let token = token::recognise(&marker.text).filter(|_| lane == Lane::Events);
    let (title, label) = if lane == Lane::Events { ("Event", "Token") } else { ("Sound", "Name") };
    heading(ui, title, &token.map(|token| token.label()).unwrap_or_default());
    row(ui, label, |ui| {
        let field = Field::new(title, marker.text.as_str(), widgets::width_beside(ui, 60.0))
            .prose()
            .tooltip("As it is written in the file");
        let not_blank = |text: &str| {
            if lane.read(text).is_empty() {
                Err("this cannot be empty".to_owned())
            } else {
                Ok(text.to_owned())
            }
        };
        if let Some(FieldEvent::Entered(text)) = field.show(ui, out, not_blank) {
            out.typed(Edit::ReplaceMarker { lane, old: marker.clone(), text });
        }
        if pressed(ui, "Pick…", "Choose another from a list") {
            out.push(match lane {
                Lane::Events => Request::PickToken(TokenUse::Replace(marker.clone())),
                Lane::Sounds => Request::PickSound(marker.clone()),
            });
        }
    });
    if let Some(token) = token.filter(|it| it.kind.takes_item()) {
        let pack = PackView { view: open.view, session: open.session };
        let name = ("Token's item", "The item that the hand shows");
        if let Some(id) = row(ui, "Item", |ui| item_field(ui, pack, name, token.argument, out)) {
            let text = format!("{}{id}", token.kind.word);
            out.typed(Edit::ReplaceMarker { lane, old: marker.clone(), text });
        }
        flag_doubt(ui, pack, token.argument);
    }
    row(ui, "Time", |ui| time(ui, open, 0.0, out));
    let explanation = match (lane, token) {
        (Lane::Sounds, _) => open.session.sound(&marker.text).explanation(),
        (Lane::Events, Some(token)) => token.kind.description.clone(),
        (Lane::Events, None) => "Haymaker does not know this token. It is kept as it is".to_owned(),
    };
    ui.note(explanation);
    if marker.time > open.clip.length() {
        ui.warning("It comes after the clip's end, so the game never reaches it");
    }
    if lane == Lane::Sounds {
        super::sound::show(ui, open.session, &marker.text, out);
    }
}
