//! Items that hang: the presets, and how far they may swing. How they get there is not known, so nothing moves.

use std::f32::consts::TAU;

use egui::{Painter, Shape, Ui};
use glam::{Quat, Vec3};
use haymaker_core::pack::{Physics, Setting};
use haymaker_core::playback::{Frame, Held, Usage};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Hanging;

use super::choice::{Choice, Scene};
use crate::colours::COLOURS;
use crate::window::base::Notice;
use crate::window::host::Outbox;
use crate::window::session::Edit;
use crate::window::widgets::{self, FILL, Notes, Projection, dropdown, row};

/// Draws the pivot and the limits, and returns what to say of them.
pub(super) fn paint(
    painter: &Painter,
    projection: &Projection,
    scene: Scene<'_>,
    (rest, side): (&Frame, Side),
) -> Option<String> {
    let (physics, _) = scene.stack.physics(rest.hand(side).item.as_ref()?)?;
    let (tuner, look) = (rest.limb(side).tuner(), scene.view.scenery.library.held(rest, side));
    let (pivot, middle) = (tuner.pivot(), tuner.item().transform_point3(look.middle()?));
    let down = Vec3::NEG_Y * (2.0 * pivot.distance(middle)).clamp(0.15, 0.6);
    let shares = (0..=32_u8).map(|step| f32::from(step) / 32.0);
    let tilted = |degrees: f32| Quat::from_rotation_x(degrees.to_radians()) * down;
    let (rim, text) = match physics {
        Physics::Cone(most) => (
            Vec::from_iter(shares.map(|it| Quat::from_rotation_y(it * TAU) * tilted(most))),
            format!("Swings any way, up to {most}°"),
        ),
        Physics::Fan([up, back]) => (
            shares.map(|it| tilted(up * it - back * (1.0 - it))).collect(),
            format!("Swings up to {up}° forwards and {back}° back"),
        ),
    };
    let (hub, stroke) = (projection.screen(pivot)?, (1.2, COLOURS.events));
    let places = Vec::from_iter(rim.iter().filter_map(|&it| projection.screen(pivot + it)));
    places.iter().step_by(8).for_each(|&place| _ = painter.line_segment([hub, place], stroke));
    painter.add(Shape::line(places, stroke));
    painter.circle(hub, 4.0, COLOURS.events, (1.5, COLOURS.shade));
    let doubt = if pivot.y < middle.y {
        ". Its pivot is below its middle, so it does not hang"
    } else {
        ""
    };
    Some(format!("{text} (approximate){doubt}"))
}

pub(super) fn preset_row(
    ui: &mut Ui,
    scene: Scene<'_>,
    (choice, item): (&Choice, &Held),
    out: &mut Outbox,
) {
    let physics = scene.stack.physics(item);
    let text = match physics.as_ref().map(|(it, _)| it) {
        Some(Physics::Cone(_)) => "Swings any way",
        Some(Physics::Fan(_)) => "Swings in a plane",
        None => "No",
    };
    let list = |ui: &mut Ui| {
        if widgets::choice(ui, physics.is_none(), "No") && physics.is_some() {
            let settings = choice
                .targets(scene)
                .iter()
                .flat_map(|(target, _)| Hanging::removal(target))
                .collect();
            out.push(Edit::of_settings("Stop hanging", settings));
        }
        for preset in Hanging::all() {
            if widgets::choice(
                ui,
                false,
                &format!("{}: {}", preset.name, preset.help.to_lowercase()),
            ) {
                match bundle(scene, choice, preset) {
                    Some(settings) => out.push(Edit::of_settings("Hang the item", settings)),
                    None => out.push(Notice::refusal(
                        "Nothing of this item is drawn, so it cannot be hung up",
                    )),
                }
            }
        }
    };
    row(ui, "Hangs", |ui| dropdown(ui, "Hangs", text, FILL, list)).on_hover_text(
        "A preset sets the physics, rolls the arm, and hangs the item upright from the fist",
    );
    if let Some((_, source)) = &physics {
        ui.note(format!("From {}", scene.stack.place_of(source)));
    }
}

fn bundle(scene: Scene<'_>, choice: &Choice, preset: &Hanging) -> Option<Vec<Setting>> {
    let of_target = |(target, item): &(_, Held)| {
        let hand = |side| {
            (
                scene.stack.tunable(item, target, side, scene.rig),
                scene.view.scenery.library.in_hand(item, side, Usage::Idle),
            )
        };
        preset.settings(&Side::BOTH.map(hand))
    };
    Some(choice.targets(scene).iter().map(of_target).collect::<Option<Vec<_>>>()?.concat())
}
