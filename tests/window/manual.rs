//! The page of shortcuts is the table of actions. `HAYMAKER_BLESS=1` writes it anew.

use crate::window::base::actions::MENUS;
use crate::window::base::keymap::Keymap;

#[test]
fn the_manual_lists_every_command_with_its_shortcuts() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/shortcuts.md");
    let page = std::fs::read_to_string(path).unwrap();
    let mut wanted = page[..page.find("| Menu |").unwrap()].to_owned()
        + "| Menu | Command | Keys | Does |\n|---|---|---|---|\n";
    for (menu, groups) in MENUS {
        for (index, action) in groups.concat().into_iter().enumerate() {
            let keys = Keymap::default().of(action);
            let keys = Vec::from_iter(keys.iter().map(ToString::to_string)).join(" or ");
            wanted += &format!(
                "| {} | {} | {keys} | {} |\n",
                if index == 0 { menu } else { "" },
                action.label().trim_end_matches('…'),
                action.help()
            );
        }
    }
    if std::env::var_os("HAYMAKER_BLESS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert_eq!(page, wanted);
}

#[test]
fn the_palette_the_shortcut_sheet_and_a_problem_lead_into_the_manual() {
    use super::driver::{Driver, swing};
    let mut clip = swing();
    clip["loop"] = "sometimes".into();
    let mut driver = Driver::on(&clip);
    driver.run("hollow handle");
    assert!(driver.shows("Point the item. The fist stays"));
    driver.click("Close the manual");

    driver.key(egui::Key::F1);
    driver.click("Open the manual");
    driver.fill("Search the manual", "quarter volume");
    driver.click("The editor: Events and sounds");
    assert!(driver.shows("An arrow marks a sound's peak"));
    driver.click("Close the manual");

    driver.key(egui::Key::F7);
    let entry = driver.rect("A loop value that the game does not know");
    let links = egui_kittest::kittest::Queryable::query_all_by_label(
        &driver.harness,
        "What to do about it",
    );
    let link = links.map(|it| it.rect()).find(|it| it.top() > entry.top()).unwrap();
    driver.click_at(link.center(), egui::Modifiers::NONE);
    assert!(
        driver
            .harness
            .ctx
            .content_rect()
            .shrink(150.0)
            .contains(driver.rect("unlisted_loop").center())
    );
}
