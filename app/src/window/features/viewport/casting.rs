//! The controls above the player's view: who plays the clip, with what, and on which screen.

use egui::{Popup, PopupCloseBehavior, Slider, Ui};
use egui_material_icons::icons::ICON_TUNE;
use haymaker_core::Version;
use haymaker_core::playback::{ActionType, Cast, Movement, SETTING_RANGE};
use haymaker_core::skeleton::Side;

use crate::window::base::Action;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Navigation;
use crate::window::widgets::ItemPicker;
use crate::window::widgets::{
    FILL, action_button, choice, choose, dropdown, dropdown_button, icon_button, segmented, select,
    wide_row, width_beside,
};
use crate::words;

const ASPECTS: [[u8; 2]; 4] = [[16, 9], [16, 10], [4, 3], [21, 9]];
/// The acting arm and the main arm.
const HANDS: [((Side, Side), &str); 4] = [
    ((Side::Right, Side::Right), "Right hand"),
    ((Side::Left, Side::Left), "Left hand"),
    ((Side::Left, Side::Right), "Left, as off hand"),
    ((Side::Right, Side::Left), "Right, as off hand"),
];
const LABEL_WIDTH: f32 = 112.0;

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let mut cast = open.session.cast().clone();
    ui.spacing_mut().item_spacing.x = 4.0;
    action(ui, &mut cast);
    let held = dropdown_button(ui, "Held item", &words::item(cast.item.as_ref()), None);
    if held.on_hover_text("What the acting hand holds").clicked() {
        let now = cast.clone();
        out.push(ItemPicker::new("In the acting hand", now.item.clone(), move |item| {
            Navigation::Cast(Cast { item, ..now.clone() }).into()
        }));
    }
    let whose = if cast.acting == cast.main_arm { "Off hand" } else { "Main hand" };
    let item = cast
        .other_item
        .as_ref()
        .map_or("empty".to_owned(), |item| words::item(Some(item)).to_lowercase());
    let other = dropdown_button(ui, "Other hand's item", &format!("{whose}: {item}"), None);
    if other.on_hover_text("What the other hand holds").clicked() {
        let now = cast.clone();
        out.push(ItemPicker::new("In the other hand", now.other_item.clone(), move |other_item| {
            Navigation::Cast(Cast { other_item, ..now.clone() }).into()
        }));
    }

    let help =
        "The hand that plays the clip, and whether that is the main one. The game mirrors nothing";
    if let Some(hands) =
        select(ui, ("Acting hand", help), None, &(cast.acting, cast.main_arm), &HANDS)
    {
        (cast.acting, cast.main_arm) = hands;
    }
    let help = "Animation Speed, the screen's shape, the mod's release, and your own files";
    let button = icon_button(ui, ICON_TUNE, "Preview settings", None).on_hover_text(help);
    Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(3.0)
        .show(|ui| {
            ui.set_width(340.0);
            settings(ui, open, &mut cast, out);
        });
    if cast != *open.session.cast() {
        out.push(Navigation::Cast(cast));
    }
}

fn action(ui: &mut Ui, cast: &mut Cast) {
    let movements = || Movement::all().iter().map(|it| (&it.name, &it.label));
    let movement = movements().find(|(name, _)| **name == cast.action);
    let text =
        movement.map_or_else(|| words::action(&cast.action, None), |(_, label)| label.clone());
    let list = |ui: &mut Ui| {
        let types =
            ActionType::all().iter().filter(|it| !it.is_rare).map(|it| (&it.name, &it.label));
        for (name, label) in types.chain(movements()) {
            if choice(ui, *label == text, label) {
                cast.action.clone_from(name);
            }
        }
    };
    dropdown(ui, "Preview action", &text, None, list)
        .on_hover_text("What plays the clip. It decides the speed, and whether the item is in use");
}

fn settings(ui: &mut Ui, open: ClipView<'_>, cast: &mut Cast, out: &mut Outbox) {
    let mut preferences = open.preferences.clone();
    wide_row(ui, "Animation Speed", LABEL_WIDTH, |ui| {
        ui.spacing_mut().slider_width = width_beside(ui, 52.0);
        ui.add(
            Slider::new(&mut preferences.speed_setting, SETTING_RANGE).step_by(0.1).max_decimals(1),
        )
        .accessible_name("Animation Speed")
        .on_hover_text("The player's setting, 5.5 by default. A speed token overrules it");
    });
    wide_row(ui, "Screen shape", LABEL_WIDTH, |ui| {
        let labels = ASPECTS.map(|[width, height]| format!("{width}:{height}"));
        let help = "A wider screen shows more at the sides, and never more at the top";
        let options = [0, 1, 2, 3].map(|index| (ASPECTS[index], labels[index].as_str(), help));
        choose(ui, &mut preferences.aspect, &options, FILL);
    });
    wide_row(ui, "Punchy!", LABEL_WIDTH, |ui| {
        let mut versions: Vec<_> = Version::all().map(|it| (it, it.to_string())).collect();
        versions.sort_by(|a, b| a.1.cmp(&b.1));
        let help = "The preview and the check follow this release. 2.6 and 3.1 are known from one source each, so they are approximate";
        let options: Vec<_> =
            versions.iter().map(|(it, name)| (*it, name.as_str(), help)).collect();
        if let Some(version) = segmented(ui, preferences.version(), &options, FILL) {
            preferences.punchy = version.to_string();
        }
    });
    wide_row(ui, "", LABEL_WIDTH, |ui| ui.checkbox(&mut cast.is_sprinting, "Sprinting"))
        .on_hover_text("It changes the speed of swimming and walking clips");
    wide_row(ui, "", LABEL_WIDTH, |ui| {
        action_button(ui, open.view, out, Action::OwnFiles, Action::OwnFiles.label())
    });
    out.prefer(open.preferences, |own| *own = preferences);
}
