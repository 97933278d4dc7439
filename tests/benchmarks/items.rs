//! A game with 300 mods and 5,000 items.

use std::io::Write as _;
use std::path::Path;

use haymaker_core::Progress;
use serde_json::json;

use super::processes::{Job, cost};
use super::table::{self, Figure};
use crate::folders::Folders;
use crate::picture::{Scenery, Sources};

const MODS: usize = 300;
const ITEMS: usize = 5000;
/// What else a mod has: code, recipes and the like, of which nothing is read.
const OTHER_FILES: usize = 1000;

/// Each item is a sprite with a name, and a tenth of them are weapons.
fn write_mod(path: &Path, number: usize) -> anyhow::Result<()> {
    let mut zip = zip::ZipWriter::new(std::io::BufWriter::new(std::fs::File::create(path)?));
    let mut add = |name: String, bytes: &[u8]| {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        anyhow::Ok(zip.write_all(bytes)?)
    };
    let (space, mut names, mut swords) = (format!("mod{number}"), json!({}), Vec::new());
    for item in (number..ITEMS).step_by(MODS) {
        let model = json!({"parent": "item/handheld", "textures": {"layer0": format!("{space}:item/i{item}")}});
        add(format!("assets/{space}/models/item/i{item}.json"), model.to_string().as_bytes())?;
        let pixel = |x: u32, y: u32| {
            image::Rgba([item as u8, 90, 40, if x.abs_diff(15 - y) < 3 { 255 } else { 0 }])
        };
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_fn(16, 16, pixel).write_to(&mut png, image::ImageFormat::Png)?;
        add(format!("assets/{space}/textures/item/i{item}.png"), png.get_ref())?;
        names[format!("item.{space}.i{item}")] = json!(format!("Item number {item}"));
        swords.extend((item % 10 == 0).then(|| format!("{space}:i{item}")));
    }
    add(format!("assets/{space}/lang/en_us.json"), names.to_string().as_bytes())?;
    add(
        "data/minecraft/tags/item/swords.json".into(),
        json!({"values": swords}).to_string().as_bytes(),
    )?;
    for file in 0..OTHER_FILES {
        let name = match file % 4 {
            0 => format!("data/{space}/recipe/recipe_{file}.json"),
            _ => format!("com/example/{space}/some/package/Class{file}.class"),
        };
        add(name, &[file as u8; 64])?;
    }
    zip.finish()?.flush()?;
    Ok(())
}

/// All that a start does before the items can be drawn.
pub(super) fn index(game: &Path) -> anyhow::Result<()> {
    let folders = Folders::of_user();
    let assets = folders.user().assets_at(game, &folders.item_cache());
    let (scenery, _) = Scenery::load(
        &Sources { assets, ..Sources::default() },
        &folders.item_cache(),
        &Progress::default(),
    );
    let count = scenery.under(&[]).library.catalog().ids().count();
    anyhow::ensure!(count >= ITEMS, "only {count} items were found");
    Ok(())
}

pub(super) fn run() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let game = folder.path().join("game");
    std::fs::create_dir_all(game.join("mods"))?;
    (0..MODS)
        .try_for_each(|number| write_mod(&game.join(format!("mods/mod{number}.jar")), number))?;

    let (first, second) = (cost(Job::Index, &game)?, cost(Job::Index, &game)?);
    table::within("Index 5,000 items in 300 mods", Figure::Seconds(first.seconds), 3.0);
    table::state("Its peak memory", Figure::Bytes(first.peak_bytes), "≤ 200 MB");
    table::within("The same at a second start", Figure::Seconds(second.seconds), 1.0);
    table::within("Scroll the grid of those items", super::frames::scroll_items(&game)?, 0.004);
    Ok(())
}
