//! The chosen item's numbers, and where its group, pose and clips come from.

use egui::Ui;
use glam::Vec3;
use haymaker_core::pack::{Setting, Target};
use haymaker_core::playback::Held;
use haymaker_core::rig::{Tuned, Tuning};
use haymaker_core::skeleton::Side;

use super::choice::{Choice, Scene};
use super::motion::Motion;
use super::picture::ItemView;
use super::{hanging, model};
use crate::colours::COLOURS;
use crate::window::base::Panel;
use crate::window::host::Outbox;
use crate::window::session::{Edit, Navigation, RuleCell};
use crate::window::widgets::{
    FILL, Notes, Numbers, empty_state, flag_lacking, heading, kind_rows, padded, pressed, rule,
    select, wide_row,
};
use crate::words;

#[derive(Default)]
pub(super) struct TuningPanel {
    /// For the right hand and the left.
    copied: Option<[Tuning; 2]>,
}

impl TuningPanel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: Scene<'_>,
        (choice, view): (&mut Choice, &ItemView),
        out: &mut Outbox,
    ) {
        let Some(item) = choice.shown(scene) else {
            return empty_state(ui, "Choose an item in the grid", |_| {});
        };
        padded(ui, |ui| {
            let name = words::item_in(scene.stack.catalog(), Some(&item));
            let more = Some(choice.ids().len() - 1)
                .filter(|&it| it > 0)
                .map(|it| format!("and {it} more"));
            heading(ui, &name, &more.unwrap_or_default());
            ui.note(item.id());
            flag_lacking(ui, scene.stack.catalog(), [item.id()]);
            match scene.proposal {
                Some(proposal) => {
                    let text = proposal.suggestion(item.id()).map(|it| {
                        format!("Suggested as a {}. {}.", it.class.name, words::prose(&it.reason))
                    });
                    ui.note_in(
                        COLOURS.text,
                        text.unwrap_or_else(|| "Nothing is suggested for it.".to_owned()),
                    );
                    ui.warning(
                        "Accept or cancel the suggestions in the contact sheet, to tune by hand",
                    );
                }
                None => {
                    rule(ui);
                    scope(ui, scene, choice, &item);
                    self.pose(ui, scene, (choice, &item), out);
                    rule(ui);
                    hanging::preset_row(ui, scene, (choice, &item), out);
                    let items =
                        Vec::from_iter(choice.ids().iter().rev().cloned().map(Target::Item));
                    kind_rows(ui, &scene.session.packs, &items, out);
                }
            }
            rule(ui);
            origins(ui, scene, (&item, view, choice.side), out);
            if scene.proposal.is_none() {
                rule(ui);
                model::section(ui, scene, &item, out);
            }
        });
    }

    fn pose(
        &mut self,
        ui: &mut Ui,
        scene: Scene<'_>,
        (choice, item): (&mut Choice, &Held),
        out: &mut Outbox,
    ) {
        let (tuned, side) = (choice.tuned, choice.side);
        let Some(shown) = choice.tunable(scene, side) else { return };
        let (old, mut is_linked) = (shown.pose(tuned), choice.links_hands(scene, tuned));
        let (mut new, mut numbers) = (old, Numbers::new(54.0));
        ui.spacing_mut().item_spacing.x = 4.0;
        numbers.vector(
            ui,
            "Offset",
            &mut new.offset,
            (0.002, "offX, offY and offZ, in blocks"),
            out,
        );
        numbers.vector(
            ui,
            "Rotation",
            &mut new.rotation,
            (0.5, "rotX, rotY and rotZ, in degrees"),
            out,
        );
        if tuned == Tuned::Item {
            numbers.vector(
                ui,
                "Pivot",
                &mut new.pivot,
                (0.002, "pivotX, pivotY and pivotZ, in blocks. Typing one moves the item too"),
                out,
            );
        }
        numbers.row(
            ui,
            "Scale",
            &mut [("Scale of the pose", &mut new.scale, "×")],
            (0.004, "scale"),
            out,
        );
        let edit = || {
            let tunables = choice.tunables(scene, side);
            let each = tunables.iter().flat_map(|it| {
                Setting::poses(
                    &it.target,
                    tuned,
                    (side, is_linked),
                    with_change(it.pose(tuned), [old, new]),
                )
            });
            Edit::of_settings("Change pose", each.collect())
        };
        numbers.send(new != old, edit, out);
        if old.scale == 0.0 {
            ui.warning("Its scale is 0, or left out, so nothing shows");
        }

        let targets = || choice.targets(scene).into_iter().map(|(target, _)| target);
        let both = |label, poses: Option<[Tuning; 2]>| {
            let of = |target| {
                Side::BOTH.map(|it| {
                    Setting::pose(&target, tuned, it, poses.map(|poses| poses[it as usize]))
                })
            };
            Edit::of_settings(label, targets().flat_map(of).collect())
        };

        ui.horizontal(|ui| {
            if pressed(ui, "Copy", "Copy this pose, of both hands") {
                self.copied = Some(
                    Side::BOTH.map(|it| choice.tunable(scene, it).map_or(old, |it| it.pose(tuned))),
                );
            }
            if ui
                .add_enabled(self.copied.is_some(), egui::Button::new("Paste"))
                .on_hover_text("Give it the copied pose")
                .clicked()
            {
                out.push(both("Paste pose", self.copied));
            }
            if pressed(
                ui,
                "Remove",
                "Take this pose out of the pack, so that the inherited one counts",
            ) {
                out.push(both("Remove pose", None));
            }
        });
        let link = ui
            .checkbox(&mut is_linked, "Mirror to the other hand")
            .on_hover_text("A change gives the other hand the mirror image");
        if link.changed() {
            choice.is_linked = Some(is_linked);
        }
        pose_source(ui, scene, item, (&shown.target, choice));
    }
}

/// Says so too if a change for a target would be hidden by it.
fn pose_source(ui: &mut Ui, scene: Scene<'_>, item: &Held, (target, choice): (&Target, &Choice)) {
    let Some(source) = scene.stack.pose_source(item, choice.tuned, choice.side) else {
        return ui.note("No rule gives it a pose");
    };
    ui.note(format!(
        "The pose of {}, from {}",
        words::target(&source.target),
        scene.stack.place_of(&source)
    ));
    let order = scene.stack.targets_for(item);
    let place = |target| order.iter().position(|it| it == target);
    if place(&source.target) < place(target) {
        ui.warning("That one wins, so a change here does not show on this item");
    } else if source.target == *target && source.level < scene.session.packs.level {
        ui.warning("That pack is above this one, so a change here does not show");
    }
}

/// A pose with the numbers that differ between two others.
fn with_change(mut pose: Tuning, [old, new]: [Tuning; 2]) -> Tuning {
    let changed = |own: Vec3, old: Vec3, new: Vec3| Vec3::select(old.cmpeq(new), own, new);
    pose.offset = changed(pose.offset, old.offset, new.offset);
    pose.rotation = changed(pose.rotation, old.rotation, new.rotation);
    pose.pivot = changed(pose.pivot, old.pivot, new.pivot);
    pose.scale = if old.scale == new.scale { pose.scale } else { new.scale };
    pose
}

fn scope(ui: &mut Ui, scene: Scene<'_>, choice: &mut Choice, item: &Held) {
    let own = match choice.ids().len() {
        1 => "This item".to_owned(),
        count => format!("These {count} items"),
    };
    let groups =
        scene.stack.targets_for(item).into_iter().filter(|it| matches!(it, Target::Group(_)));
    let all = Vec::from_iter(
        [(None, own)]
            .into_iter()
            .chain(groups.map(|it| (Some(it.clone()), format!("All of {}", it.name())))),
    );
    let options = Vec::from_iter(all.iter().map(|(it, label)| (it.clone(), label.as_str())));
    let name = ("Applies to", "What a change is written for. An item's own pose beats its group's");
    if let Some(group) =
        wide_row(ui, "For", 52.0, |ui| select(ui, name, FILL, &choice.group, &options))
    {
        (choice.group, choice.is_linked) = (group, None);
    }
}

fn origins(
    ui: &mut Ui,
    scene: Scene<'_>,
    (item, view, side): (&Held, &ItemView, Side),
    out: &mut Outbox,
) {
    ui.note_in(
        COLOURS.text,
        match scene.stack.grouping(item.id()) {
            Some((group, basis)) => format!("It is in {group}, {basis}."),
            None => "Its group is not known. Choose the game that has it.".to_owned(),
        },
    );
    let cast = view.cast(item.clone(), side);
    let (answer, action) = (Motion::of(scene, &cast).answer, words::action(&cast.action, None));
    let names = Vec::from_iter(answer.clips.iter().map(|it| it.name.as_str())).join(", ");
    ui.note_in(
        COLOURS.text,
        format!("{action} plays {}.", if names.is_empty() { "no clip" } else { &names }),
    );
    if let Some(entry) = answer.entries.first() {
        let source = scene.stack.source_of(entry);
        ui.note(format!(
            "The rule of {}, from {}",
            words::target(&source.target),
            scene.stack.place_of(&source)
        ));
    }
    if scene.proposal.is_none() && pressed(ui, "Show in Rules", "See and change what plays for it")
    {
        let target = answer.list.unwrap_or_else(|| Target::Item(item.id().to_owned()));
        out.push(Navigation::PickRule(RuleCell::new(&target, &cast.action)));
        out.extend([Panel::RuleTable, Panel::Rule]);
    }
}
