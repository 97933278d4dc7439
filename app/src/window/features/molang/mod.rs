//! The Molang panel: a key's expression and the clip's programs, with a plot and the variables.

mod code;
mod player;

use egui::{Label, RichText, Ui};
use egui_plot::{Line, Plot, VLine};
use haymaker_core::Time;
use haymaker_core::clip::{Axis, Key, Vector};
use haymaker_core::edit::{EditError, KeyRef};
use haymaker_core::molang::{Dialect, Expression, Programs, Simulation};
use haymaker_core::skeleton::{Channel, TrackId};

use crate::colours::COLOURS;
use crate::window::base::{Action, Panel};
use crate::window::host::{ClipView, Feature, Host, MotionKey, Outbox, PackView};
use crate::window::session::{Edit, KeySide, refuse_linked};
use crate::window::widgets::{
    KEYS_EXAMINED, Memo, Notes, choose, empty_state, heading, padded, parse_axis, rule, segmented,
    toolbar, wide_row,
};
use crate::words;
use code::CodeBox;
use player::show_player;

const PLOT_POINTS: u16 = 240;
const PLOTTED_VARIABLES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Part {
    #[default]
    Key,
    Initialize,
    Tick,
}

/// A name, and points of seconds and value.
type Lines = Vec<(String, Vec<[f64; 2]>)>;

#[derive(Default)]
pub(crate) struct MolangPanel {
    part: Part,
    channel: Option<Channel>,
    axis: usize,
    code: CodeBox,
    lines: Memo<(MotionKey, Part, String), Lines>,
}

impl MolangPanel {
    fn show_clip(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        if open.session.performance().is_some() {
            return empty_state(ui, "A Sequence has no Molang. Open one of its Animations", |_| {});
        }
        toolbar(ui, |ui| {
            let parts = [
                (
                    Part::Key,
                    "Key",
                    "One axis of the selected key, or of the key at or before the playhead",
                ),
                (
                    Part::Initialize,
                    "Initialize",
                    "Runs at the start of each cycle, and may assign v.",
                ),
                (
                    Part::Tick,
                    "Tick",
                    "Runs 20 times a second, ahead of the keys, and may assign v.",
                ),
            ];
            choose(ui, &mut self.part, &parts, None);
        });
        padded(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            let typed = if self.part == Part::Key {
                self.key(ui, open, out)
            } else {
                self.program(ui, open, out)
            };
            if let Some(stoppage) = open.clip.stoppage_at(open.session.playhead.time()) {
                ui.note_in(COLOURS.error, words::sentence(stoppage));
            }
            let lines = self.lines.get((open.motion_key(), self.part, typed.clone()), || {
                lines(open, self.part, &typed)
            });
            plot(ui, lines, open.session.playhead.time());
            what_is_baked(ui, open);
            rule(ui);
            variables(ui, open);
        });
    }

    /// Returns the text as it is being typed.
    fn key(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) -> String {
        let ClipView { session, clip, .. } = open;
        let selected = session
            .selection()
            .keys
            .first()
            .filter(|_| session.selection().keys.len() == 1)
            .copied();
        let channel =
            selected.map(|at| at.track.channel).or(self.channel).unwrap_or(Channel::Rotation);
        let track = session.bone().track(channel);
        let before = clip
            .track(track)
            .range(..=session.playhead.time())
            .next_back()
            .or(clip.track(track).keys().next());
        let at =
            selected.unwrap_or(KeyRef { track, time: before.map(Key::time).unwrap_or_default() });
        ui.horizontal(|ui| {
            let channels: Vec<_> = at
                .track
                .bone
                .tracks()
                .map(|it| {
                    (
                        it.channel,
                        words::channel(it.channel),
                        "The channel, unless one key is selected",
                    )
                })
                .collect();
            self.channel = ui
                .add_enabled_ui(selected.is_none(), |ui| segmented(ui, channel, &channels, None))
                .inner
                .or(self.channel);
            let axes = [0, 1, 2].map(|axis| (axis, words::AXES[axis], "The axis"));
            choose(ui, &mut self.axis, &axes, None);
        });
        ui.note(format!("{} at {} s", words::track(at.track), at.time));
        let key = clip.track(at.track).get(at.time);
        let stored = key.map_or_else(|| Vector::rest(channel), |key| key.post().clone()).axes()
            [self.axis]
            .to_string();
        let subject = (
            session.entry().map(haymaker_core::clip::ClipEntry::id),
            at.track,
            at.time.seconds().to_bits(),
            self.axis,
        );
        let (typed, entered) =
            self.code.show(ui, ("Expression", subject), &stored, Dialect::Value, out);
        if let Some(value) =
            entered.and_then(|text| parse_axis(&text).or_else(|_| Axis::parse_any(&text)).ok())
        {
            let side = if key.is_some_and(Key::is_split) { KeySide::Post } else { KeySide::Both };
            out.typed(Edit::SetAxis { at, side, axis: self.axis, value });
        }
        typed
    }

    fn program(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) -> String {
        let programs = open.clip.simulation().programs();
        let (name, stored) = if self.part == Part::Tick {
            ("Tick program", &programs.tick)
        } else {
            ("Initialize program", &programs.initialize)
        };
        let stored = stored.as_ref().map_or("", Expression::text);
        let subject = open.session.entry().map(haymaker_core::clip::ClipEntry::id);
        let (typed, entered) = self.code.show(ui, (name, subject), stored, Dialect::Program, out);
        if let Some(programs) = entered.and_then(|text| with_program(programs, self.part, &text)) {
            out.typed(set_programs("Change program", programs));
        }
        typed
    }
}

fn with_program(programs: &Programs, part: Part, text: &str) -> Option<Programs> {
    let program = (!text.trim().is_empty())
        .then(|| Expression::parse_as(text, Dialect::Program))
        .transpose()
        .ok()?;
    let mut programs = programs.clone();
    *(if part == Part::Tick { &mut programs.tick } else { &mut programs.initialize }) = program;
    Some(programs)
}

/// What the text would give over the whole clip: a key's value, or a program's variables.
fn lines(open: ClipView<'_>, part: Part, text: &str) -> Lines {
    let length = open.clip.length().as_f64();
    let times = (0..=PLOT_POINTS).map(|step| length * f64::from(step) / f64::from(PLOT_POINTS));
    if part == Part::Key {
        let Ok(axis) = Axis::parse_any(text) else { return Vec::new() };
        let value = |time: f64| match axis.as_expression().filter(|it| it.is_full()) {
            Some(full) => open.clip.simulation().evaluate(full, time).ok(),
            None => Some(f64::from(axis.evaluate(time as f32))),
        };
        return vec![(String::new(), times.map_while(|time| Some([time, value(time)?])).collect())];
    }
    let Some(programs) = with_program(open.clip.simulation().programs(), part, text) else {
        return Vec::new();
    };
    let simulation = Simulation::new(programs, length as f32, 0);
    let rows: Vec<_> = times.map(|time| (time, simulation.variables(time))).collect();
    let line = |name: &&str| {
        let points = rows.iter().map(|(time, values)| [*time, values[name]]);
        (format!("v.{name}"), points.filter(|point| point[1].is_finite()).collect())
    };
    rows[0].1.keys().take(PLOTTED_VARIABLES).map(line).collect()
}

fn line_colour(index: usize) -> egui::Color32 {
    [COLOURS.events, COLOURS.sounds, COLOURS.axes[1], COLOURS.axes[0]][index % PLOTTED_VARIABLES]
}

pub(crate) fn plot(ui: &mut Ui, lines: &Lines, playhead: Time) {
    let plot = Plot::new("molang")
        .height(96.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let plot = plot.grid_color(COLOURS.line).show_axes([false, true]).y_axis_min_width(26.0);
    plot.show(ui, |plot| {
        for (index, (name, points)) in lines.iter().enumerate() {
            let points: Vec<_> =
                points.iter().map(|[time, value]| [*time, value.clamp(-1e9, 1e9)]).collect();
            plot.line(Line::new(name.as_str(), points).color(line_colour(index)).width(1.5));
        }
        plot.vline(VLine::new("", playhead.as_f64()).color(COLOURS.selection));
    });
}

fn what_is_baked(ui: &mut Ui, open: ClipView<'_>) {
    let names = |is_it: &dyn Fn(&TrackId) -> bool| {
        open.clip.track_ids().filter(is_it).map(words::track).collect::<Vec<_>>().join(", ")
    };
    let baked = names(&|&id| open.clip.track(id).has_full_molang() && open.clip.has_source(id));
    let kept =
        names(&|&id| open.clip.played(id).keys().take(KEYS_EXAMINED).any(Key::has_expression));
    if !baked.is_empty() {
        ui.warning(format!(
                "Baked for the state in the Player panel: {baked}. In the game, that motion will not react to the player"
            ));
    }
    if !kept.is_empty() {
        ui.note(format!("Written as it is: {kept}"));
    }
}

fn variables(ui: &mut Ui, open: ClipView<'_>) {
    let time = open.session.playhead.time();
    heading(ui, "Variables", &format!("at {:.2} s", time.seconds()));
    let variables = open.clip.simulation().variables(time.as_f64());
    if variables.is_empty() {
        ui.note("Assign one in a program, as in v.swing = v.swing + 1;");
    }
    for (index, (name, value)) in variables.into_iter().take(100).enumerate() {
        let colour = if index < PLOTTED_VARIABLES { line_colour(index) } else { COLOURS.text };
        let text = RichText::new(format!("v.{name} = {}", words::decimal(value, 4)))
            .monospace()
            .color(colour);
        wide_row(ui, "", 0.0, |ui| ui.add(Label::new(text).truncate()));
    }
}

impl Feature for MolangPanel {
    fn run(&mut self, action: Action, _: &mut Host, out: &mut Outbox) -> bool {
        match action {
            Action::ShowMolang => out.push(Panel::Molang),
            Action::AdoptMolang => out.push(Edit::opening("Bake full Molang", |edit, open| {
                let id = open.ok_or(EditError::NoClip)?;
                refuse_linked(edit, id)?;
                edit.adopt_full_molang(id).map(Some)
            })),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::Molang, Some(open)) => self.show_clip(ui, open, out),
            (Panel::Player, Some(open)) => show_player(ui, open, out),
            _ => return false,
        }
        true
    }
}

fn set_programs(label: &'static str, programs: Programs) -> Edit {
    Edit::of_clip(label, move |edit, id| edit.set_programs(id, programs.clone()))
}
