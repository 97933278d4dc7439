//! What a target has beside its list: a picture of it, its kind, and its combo for Better Combat.

use egui::{Ui, vec2};
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::pack::{Setting, Target};
use haymaker_core::skeleton::Side;
use serde_json::{Value, json};

use super::clip_picker::clip_picker;
use crate::window::host::{Outbox, PackView, Request};
use crate::window::session::{Edit, PackStack};
use crate::window::widgets::{
    self, HAND_ASPECT, Notes, flag_lacking, heading, icon_pressed, item_in_hand, kind_rows, row,
    rule, width_beside,
};
use crate::words;

const HITS: [&str; 6] = ["attack_1", "attack_2", "attack_3", "attack_4", "attack_5", "attack_6"];

pub(crate) fn show_target(ui: &mut Ui, pack: PackView<'_>, target: &Target, out: &mut Outbox) {
    let (packs, stack) = (&*pack.session.packs, &pack.session.packs.stack);
    if *target == Target::Default {
        return;
    }
    rule(ui);
    let item = stack.item_for(target);
    heading(ui, "In the hand", &words::item_in(stack.catalog(), item.as_ref()));
    let width = ui.available_width().min(150.0);
    let (rect, picture) =
        widgets::clickable(ui, vec2(width, width / HAND_ASPECT), "The target in the hand");
    pack.view.pictures.paint(
        ui,
        rect,
        "target",
        item_in_hand(stack, pack.view.scenery, item.as_ref(), Side::Right),
        4,
    );
    if picture.on_hover_text("Click to place it in the hand, or to see it move").clicked() {
        out.extend(item.map(|it| Request::ShowItem(it.id().to_owned())));
    }
    let is_item = matches!(target, Target::Item(_));
    flag_lacking(ui, stack.catalog(), is_item.then(|| target.name()));
    if is_item || stack.groups().any(|(.., it)| it.name == target.name() && !it.items.is_empty()) {
        kind_rows(ui, packs, std::slice::from_ref(target), out);
    }
    rule(ui);
    better_combat(ui, packs, target, out);
}

fn better_combat(ui: &mut Ui, packs: &PackStack, target: &Target, out: &mut Outbox) {
    heading(ui, "Better Combat", "");
    let set = packs.stack.setting(target, "betterCombat");
    let mut combos =
        set.as_ref().and_then(|(value, _)| value.as_array()).cloned().unwrap_or_default();
    let place = combos.iter().position(|it| it["type"] == "melee_combo").unwrap_or_else(|| {
        combos.push(json!({"type": "melee_combo"}));
        combos.len() - 1
    });
    let count =
        HITS.iter().rposition(|hit| combos[place].get(hit).is_some()).map_or(1, |last| last + 2);
    for (number, hit) in (1..).zip(HITS).take(count) {
        let current = combos[place][hit].as_str().map(str::to_owned);
        let change = row(ui, &format!("Hit {number}"), |ui| {
            let name = format!("Better Combat hit {number}");
            let picked =
                clip_picker(ui, &name, current.as_deref(), (packs, width_beside(ui, 28.0)));
            let is_removed = current.is_some()
                && icon_pressed(ui, ICON_CLOSE, &format!("Remove {name}"), "Take this hit out");
            picked.map(Some).or(is_removed.then_some(None))
        });
        if let Some((clip, combo)) = change.zip(combos[place].as_object_mut()) {
            _ = match clip {
                Some(clip) => combo.insert(hit.to_owned(), clip.into()),
                None => combo.shift_remove(hit),
            };
            combos.retain(|it| *it != json!({"type": "melee_combo"}));
            let value = (!combos.is_empty()).then_some(Value::Array(combos));
            return out.push(Edit::of_settings(
                "Change combo",
                vec![Setting::new(target, "betterCombat", value)],
            ));
        }
    }
    ui.note(
        "With that mod, it plays in place of the attack combo. One weapon has only hits 1 and 3",
    );
    if let Some((_, source)) = set.filter(|(_, source)| source.level != packs.level) {
        ui.note(format!("From {}", packs.stack.place_of(&source)));
    }
}
