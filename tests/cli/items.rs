//! `items`, `fit`, and how `render` draws items.

use std::collections::BTreeSet;

use image::RgbaImage;

use super::*;
use crate::jar::Jar;

const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/faults/item-models");

impl Shell {
    fn picture(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.read(name)).unwrap().into_rgba8()
    }

    /// One item of the pack of faults, and the warnings.
    fn draw(&self, more: &str) -> (RgbaImage, String) {
        let line = format!(
            "render {PACK} --clip rest --out x.png --size 320x180 --transparent --format json --item {more}"
        );
        let warnings = self.json(&line, 0)["warnings"].to_string();
        (self.picture("x.png"), warnings)
    }
}

/// Those of red, green, blue and white that cover a good part of a picture. The arm has none of them.
fn colours(picture: &RgbaImage) -> Vec<&'static str> {
    let name = |[red, green, blue, alpha]: [u8; 4]| match [red, green, blue].map(u16::from) {
        _ if alpha < 255 => None,
        [255, 255, 255] => Some("white"),
        [red, green, blue] if red > 4 * green.max(blue) => Some("red"),
        [red, green, blue] if 2 * green > 3 * red.max(blue) => Some("green"),
        [red, green, blue] if blue > 2 * red.max(green) => Some("blue"),
        _ => None,
    };
    let count = |wanted| picture.pixels().filter(|it| name(it.0) == Some(wanted)).count();
    ["red", "green", "blue", "white"].into_iter().filter(|&it| count(it) > 60).collect()
}

#[test]
fn each_kind_of_model_is_drawn_as_the_game_draws_it() {
    let shell = Shell::new();
    let table: [(&str, &[&str], &str); 14] = [
        ("t:parts", &["red"], "[]"),
        ("t:outline", &["red", "blue"], "[]"),
        ("t:flat", &["blue"], "[]"),
        ("t:flat --view orbit", &["blue"], "[]"),
        (
            "t:orphan",
            &["blue"],
            "drawn only in part, as there is no assets/t/models/item/gone.json",
        ),
        ("t:one_missing_face", &["blue"], "drawn only in part"),
        ("oak_leaves", &["green"], "[]"),
        ("t:old_bow", &["blue"], "[]"),
        ("t:old_bow --action use_bow --time 0.9", &["red"], "[]"),
        ("t:loaded_crossbow", &["blue"], "[]"),
        ("t:loaded_crossbow --action use_crossbow_shot --time 0", &["red"], "[]"),
        ("t:overlaid", &["red"], "[]"),
        ("t:loader", &["blue"], "[]"),
        ("t:entity", &[], "t:entity is a stand-in, as its mod draws it by code"),
    ];
    for (more, expected, warning) in table {
        let (picture, warnings) = shell.draw(more);
        assert!(
            colours(&picture) == expected && warnings.contains(warning),
            "{more}: {:?} {warnings}",
            colours(&picture)
        );
    }
    assert_eq!(shell.draw("t:ruby_block").0, shell.draw("t:ruby_ore").0);
    assert_ne!(shell.draw("t:ruby_block").0, shell.draw("t:ruby_block --group BLOCK").0);
    let ((glow, _), (control, _)) = (shell.draw("t:glow"), shell.draw("t:control"));
    let on_the_box =
        control.pixels().zip(glow.pixels()).filter(|(it, _)| it[3] == 255 && it[2] / 3 > it[0]);
    let shades = Vec::from_iter(on_the_box.map(|(_, it)| it.0));
    assert!(shades.iter().filter(|it| **it == [255; 4]).count() * 100 > shades.len() * 95);
}

/// A game with a damaged mod, a mod, and two resource packs of which one is switched on.
fn with_game() -> Shell {
    let shell = Shell::new();
    let game = shell.0.path().join("game");
    Jar::of_the_game().sprite("stick", [1; 4]).write(&game.join("versions/1.21.1/1.21.1.jar"));
    Jar::of_weapons()
        .file("assets/arms/models/item/torn.json", "{")
        .write(&game.join("mods/arms.jar"));
    fs::write(game.join("mods/a_broken.jar"), "PK").unwrap();
    for name in ["on", "off"] {
        Jar::default().sprite(name, [1; 4]).write(&game.join(format!("resourcepacks/{name}.zip")));
    }
    fs::write(
        game.join("options.txt"),
        "fov:0\r\nresourcePacks:[\"vanilla\",\"file/on.zip\",\"file/gone\"]\r\n",
    )
    .unwrap();
    files::write_tree(
        &shell.0.path().join("mine"),
        &[("pack.mcmeta", include_str!("../../assets/sample/pack.mcmeta"))],
    );
    shell
}

#[test]
fn items_lists_a_game_or_a_folder_of_jars_and_names_a_damaged_one() {
    let shell = with_game();
    let ids = |assets: &str| {
        let listed = shell.json(&format!("items --assets {assets} --format json"), 0);
        BTreeSet::from_iter(
            listed["items"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["id"].as_str().unwrap().to_owned()),
        )
    };
    let (game, mods) = (ids("game"), ids("game/mods"));
    assert!(
        ["minecraft:stick", "minecraft:on"].iter().all(|it| game.contains(*it))
            && !game.contains("minecraft:off")
    );
    assert!(mods.len() == 5 && mods.is_subset(&game));
    assert!(shell.message("items --assets game", 0).contains("a_broken.jar"));

    let listed = shell.json("items --assets game/mods/arms.jar --format json", 0);
    let shown = ["id", "name", "group", "drawn", "suggestion"]
        .map(|it| listed["items"][0][it].as_str().unwrap());
    assert_eq!(shown, ["arms:gold_pike", "Fine gold pike", "SWORD", "model", "SPEAR"]);
    assert!(shell.message("items --assets game/mods/a_broken.jar", 1).contains("a_broken.jar"));
    shell.run("items", 2);
}

#[test]
fn a_fitted_pack_passes_the_check_and_a_second_fit_changes_nothing() {
    let shell = with_game();
    assert!(shell.message("fit mine --assets game --mod army", 1).contains("arms, minecraft"));
    assert_eq!(
        shell.json("fit mine --assets game --mod arms --format json", 0)["groups"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    let written = shell.read("mine/assets/minecraft/punchy/compat/arms.json");
    shell.run("check mine --strict", 0);
    assert!(shell.message("fit mine --assets game", 0).contains("nothing to change"));
    assert_eq!(shell.read("mine/assets/minecraft/punchy/compat/arms.json"), written);
    let why = |more: &str| {
        shell.json(
            &format!("why mine --item arms:iron_claymore --action mining --format json{more}"),
            0,
        )
    };
    assert_eq!(why("")["clips"], why(" --assets game")["clips"]);
}

#[test]
fn a_sheet_has_a_row_for_each_item_and_packs_below_count() {
    let shell = with_game();
    shell.run("fit mine --assets game", 0);
    let render = |more: &str| {
        shell.run(&format!("render clips.json --assets game --size 64x36 --out x.png {more}"), 0);
        shell.picture("x.png")
    };
    let sheet = render("--clip jab --item none --item arms:iron_pike --sheet 3");
    assert_eq!(sheet.dimensions(), (192, 72));
    assert_eq!(
        image::imageops::crop_imm(&sheet, 0, 36, 64, 36).to_image(),
        render("--clip jab --item arms:iron_pike")
    );
    assert_ne!(render("--item arms:iron_pike"), render("--item arms:iron_pike --with mine"));
    shell.run("render mine --out x.png --item a --item b", 2);
    shell.run("render mine --out x.gif --sheet 2", 2);
}
