//! Colours by purpose, from `assets/theme.json`.

use std::sync::LazyLock;

use egui::Color32;
use serde::{Deserialize, Deserializer};

macro_rules! colours {
    ($($name:ident),*; $($list:ident[$length:literal]),*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Colours {
            $(#[serde(deserialize_with = "colour")] pub(crate) $name: Color32,)*
            $(#[serde(deserialize_with = "colour_list")] pub(crate) $list: [Color32; $length],)*
        }
    };
}

colours! {
    background, panel, canvas, control, control_hovered, control_chosen, line, faint_line, text, muted,
    faint, selection, on_selection, key, error, warning, success, events, sounds, shade,
    orbit_backdrop, orbit_grid;
    axes[3], sky[2], ground[2]
}

#[expect(clippy::expect_used, reason = "the file is built in, and every window test loads it")]
pub(crate) static COLOURS: LazyLock<Colours> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/theme.json")).expect("the theme is valid")
});

fn colour<'de, D: Deserializer<'de>>(text: D) -> Result<Color32, D::Error> {
    colour_from(&String::deserialize(text)?)
}

fn colour_from<E: serde::de::Error>(hex: &str) -> Result<Color32, E> {
    Color32::from_hex(hex).map_err(|_| E::custom(format!("`{hex}` is not a colour")))
}

fn colour_list<'de, D: Deserializer<'de>, const N: usize>(
    list: D,
) -> Result<[Color32; N], D::Error> {
    let colours: Result<Vec<_>, D::Error> =
        Vec::<String>::deserialize(list)?.iter().map(|hex| colour_from(hex)).collect();
    colours?.try_into().map_err(|_| serde::de::Error::custom(format!("expected {N} colours")))
}
