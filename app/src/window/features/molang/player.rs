//! The Player panel: who answers the queries of full Molang.

use egui::Ui;
use haymaker_core::molang::{Player, Query};

use super::set_programs;
use crate::window::host::{ClipView, Outbox};
use crate::window::widgets::{Notes, Numbers, padded};

/// A field's name, query and unit.
type Input = (&'static str, &'static str, &'static str);

const ROWS: [(&str, [Input; 2]); 3] = [
    (
        "Look",
        [("Pitch", "target_x_rotation", "° down"), ("Head yaw", "target_y_rotation", "° right")],
    ),
    ("Yaw", [("Body yaw", "body_y_rotation", "° body"), ("Bed yaw", "sleep_rotation", "° bed")]),
    (
        "Speed",
        [("Ground speed", "ground_speed", " along"), ("Vertical speed", "vertical_speed", " up")],
    ),
];

pub(crate) fn show_player(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let old = open.clip.simulation().programs();
    let (mut programs, mut numbers) = (old.clone(), Numbers::new(48.0));
    let set = |player: &mut Player, query: &str, value: f32| {
        if value != player.get(query) {
            // Every name here is one that can be set, and a field gives only finite numbers.
            let _ = player.set(query, value);
        }
    };
    padded(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.note("What q. answers in this clip's full Molang");
        ui.horizontal_wrapped(|ui| {
            for (name, preset) in Player::presets() {
                if ui
                    .selectable_label(preset == programs.player, name)
                    .on_hover_text("Set everything as for this")
                    .clicked()
                {
                    programs.player = preset;
                }
            }
        });
        for (label, fields) in ROWS {
            let [mut first, mut second] = fields.map(|(_, query, _)| programs.player.get(query));
            let help = format!("q.{} and q.{}", fields[0].1, fields[1].1);
            let per_point = if label == "Speed" { 0.05 } else { 0.5 };
            let mut pair =
                [(fields[0].0, &mut first, fields[0].2), (fields[1].0, &mut second, fields[1].2)];
            numbers.row(ui, label, &mut pair, (per_point, &help), out);
            fields
                .iter()
                .zip([first, second])
                .for_each(|((_, query, _), value)| set(&mut programs.player, query, value));
        }
        let mut seed = programs.seed as f32;
        let feel = (0.1, "Picks what the random functions give");
        numbers.row(ui, "Seed", &mut [("Random seed", &mut seed, "")], feel, out);
        if seed != programs.seed as f32 {
            programs.seed = seed.round() as u32;
        }
        let mut flags = |ui: &mut Ui, is_late: bool| {
            let flags: Vec<_> = Query::all()
                .iter()
                .filter(|query| query.is_flag() && query.is_late == is_late)
                .collect();
            ui.columns(2, |columns| {
                for (index, query) in flags.iter().enumerate() {
                    let mut is_on = programs.player.get(&query.name) != 0.0;
                    if columns[index % 2]
                        .checkbox(&mut is_on, &query.help)
                        .on_hover_text(format!("q.{}", query.name))
                        .changed()
                    {
                        set(&mut programs.player, &query.name, f32::from(u8::from(is_on)));
                    }
                }
            });
        };
        flags(ui, false);
        ui.collapsing("Extensions of later builds", |ui| flags(ui, true));
    });
    numbers.send(programs != *old, || set_programs("Change player", programs.clone()), out);
}
