//! Exporting into a game, again and again, and what the game's list shows of the pack.

use std::fs;
use std::path::{Path, PathBuf};

use egui::Key;
use serde_json::{Value, json};

use super::driver::*;

fn export_again(driver: &mut Driver) {
    driver.key_with(CTRL | SHIFT, Key::E);
}

fn json_at(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Returns the exported pack's folder.
pub(super) fn export_to_prism(driver: &mut Driver) -> PathBuf {
    let games = [".minecraft", "PrismLauncher/instances/Test/minecraft"];
    let folders = games.map(|game| driver.home.path().join(game).join("resourcepacks"));
    folders.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    export_again(driver);
    driver.click("Folder");
    driver.choose("Game", "Prism Launcher · Test");
    driver.click("Export");
    fs::read_dir(&folders[1]).unwrap().next().unwrap().unwrap().path()
}

#[test]
fn exporting_again_takes_one_key_even_after_a_restart_and_asks_before_it_overwrites() {
    let mut driver = Driver::on(&swing());
    let exported = export_to_prism(&mut driver).join(CLIPS);

    let mut driver =
        Setup { home: Some(driver.home.clone()), path: Some(driver.root()), ..Setup::default() }
            .start();
    driver.enter("Name", "b");
    export_again(&mut driver);
    assert!(driver.notice().starts_with("Exported 1 clip"), "{}", driver.notice());
    assert_eq!(json_at(&exported), json!({"animations": {"b": swing()}}));

    let theirs = json!({"animations": {"b": {"animation_length": 9}}});
    fs::write(&exported, theirs.to_string()).unwrap();
    export_again(&mut driver);
    assert_eq!(json_at(&exported), theirs);
    driver.click("Export anyway");
    assert_eq!(json_at(&exported)["animations"]["b"], swing());
}

#[test]
fn the_name_description_icon_and_versions_reach_the_export() {
    let mut driver = Driver::on(&swing());
    let picture = driver.home.path().join("wide.png");
    image::RgbaImage::new(600, 300).save(&picture).unwrap();
    driver.run("Pack settings");
    driver.type_text("Sharp Edges");
    driver.fill("Description", "§6Swords, \"sharper\"");
    driver.fill("New icon", picture.to_str().unwrap());
    driver.choose("Oldest version", "1.21.4");
    driver.choose("Newest version", "1.21.11");
    driver.click("Apply");

    let exported = export_to_prism(&mut driver);

    assert!(exported.ends_with("Sharp Edges"));
    assert_eq!(image::image_dimensions(exported.join("pack.png")).unwrap(), (256, 256));
    let pack = json!({"description": "§6Swords, \"sharper\"", "pack_format": 46, "supported_formats": [46, 75], "min_format": 46, "max_format": 75});
    assert_eq!(json_at(&exported.join("pack.mcmeta"))["pack"], pack);
}

#[test]
fn notes_of_version_1_open_whole() {
    let driver = Driver::on(&swing());
    let (home, root) = (driver.home.clone(), driver.root());
    let file = crate::folders::Folders::under(home.path()).notes_file(&root);
    let place = Value::from(home.path().to_str()).to_string();
    let text = include_str!("../formats/notes-1.json").replace("/packs", place.trim_matches('"'));
    write_tree(home.path(), &[(file.to_str().unwrap(), &text), (&format!("Other/{RULES}"), "{}")]);

    let mut driver =
        Setup { home: Some(home.clone()), path: Some(root), ..Setup::default() }.start();

    assert_eq!(
        (driver.session().packs.level, driver.session().packs.stack.name_of(0)),
        (1, "Other")
    );
    assert_eq!(json_at(&file), serde_json::from_str::<Value>(&text).unwrap());
    export_again(&mut driver);
    let exported = haymaker_core::pack::Pack::open(&home.path().join("Sharp Edges.zip")).unwrap().0;
    assert_eq!(exported.bindings("a")[0].rule.target.to_string(), "group:AXE");
}

#[test]
fn a_pack_goes_into_the_games_folder_and_not_over_it() {
    let mut driver = Driver::on(&swing());
    let packs = driver.home.path().join("game/resourcepacks");
    driver.key_with(CTRL, Key::E);
    driver.fill("To", &packs.display().to_string());
    driver.click("Export");
    let made = Vec::from_iter(fs::read_dir(packs).unwrap().map(|it| it.unwrap().path()));
    assert!(made.len() == 1 && made[0].join(CLIPS).is_file(), "{made:?}");
}

#[test]
fn the_dialog_lists_the_changes_and_replacing_removes_what_was_deleted() {
    let clips = json!({"animations": {"a": swing()}}).to_string();
    let mut driver = Setup::default().start_with_files(&[
        (CLIPS, &clips),
        ("work.blend", ""),
        ("assets/a/old.png", ""),
    ]);
    let out = driver.home.path().join("out");
    write_tree(&out, &[("pack.mcmeta", r#"{"pack": {}}"#), ("assets/a/gone.png", "")]);
    driver.key_with(CTRL, Key::E);
    driver.fill("To", out.to_str().unwrap());
    assert!(driver.shows("Stays: assets/a/gone.png") && driver.shows("Left out: work.blend"));
    driver.click("Replace");
    driver.click("Include work.blend");
    driver.fill("Leave out", "old.png");
    assert!(driver.shows("Removed: assets/a/gone.png") && driver.shows("Added: work.blend"));
    driver.click("Export");
    assert!(out.join("work.blend").exists() && !out.join("assets/a").exists());

    fs::write(out.join("theirs.txt"), "").unwrap();
    export_again(&mut driver);
    assert!(driver.shows("theirs.txt") && out.join("theirs.txt").exists());
}

#[test]
fn the_suggested_place_is_never_someone_elses_file() {
    let mut driver = Driver::on(&swing());
    let downloaded = driver.home.path().join("pack.zip");
    write_zip(&downloaded, &[(CLIPS, "{}")]);
    let before = fs::read(&downloaded).unwrap();
    driver.key_with(CTRL, Key::E);
    driver.click("Export");
    assert!(
        fs::read(downloaded).unwrap() == before
            && driver.home.path().join("pack export.zip").is_file()
    );

    let mut driver = Driver::on(&swing());
    let packs = driver.home.path().join(".minecraft/resourcepacks");
    write_tree(&packs, &[("pack/pack.mcmeta", "theirs")]);
    driver.run("Pack settings");
    driver.enter("Newest format", "120");
    driver.key_with(CTRL, Key::E);
    driver.click("Export");
    assert_eq!(json_at(&packs.join("pack export/pack.mcmeta"))["pack"]["max_format"], 120);
}
