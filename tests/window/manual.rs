//! The page of shortcuts is the table of actions. `HAYMAKER_BLESS=1` writes it anew.

use crate::window::base::actions::MENUS;
use crate::window::base::keymap::Keymap;

#[test]
fn the_manual_lists_every_shortcut() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/shortcuts.md");
    let page = std::fs::read_to_string(path).unwrap();
    let mut wanted = page[..page.find("| Menu |").unwrap()].to_owned()
        + "| Menu | Command | Keys |\n|---|---|---|\n";
    for (menu, groups) in MENUS {
        let bound = groups
            .concat()
            .into_iter()
            .map(|action| (action, Keymap::default().of(action)))
            .filter(|(_, keys)| !keys.is_empty());
        for (index, (action, keys)) in bound.enumerate() {
            let keys = Vec::from_iter(keys.iter().map(ToString::to_string)).join(" or ");
            wanted += &format!(
                "| {} | {} | {keys} |\n",
                if index == 0 { menu } else { "" },
                action.label().trim_end_matches('…')
            );
        }
    }
    if std::env::var_os("HAYMAKER_BLESS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert_eq!(page, wanted);
}
