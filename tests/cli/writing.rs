//! What every command that writes has in common.

use std::fs;

use serde_json::{Value, json};

use crate::files::write_tree;
use crate::{CLIPS, Shell};

#[test]
fn commands_that_run_at_once_each_work_on_what_the_other_left() {
    let (shell, names) = (Shell::new(), ["a", "b", "c", "d", "e", "f"]);
    let clips: Value =
        names.map(|name| (name, json!({"animation_length": 1}))).into_iter().collect();
    let (file, text) =
        ("pack/assets/punchy/animations/a.json", json!({"animations": clips}).to_string());
    write_tree(shell.0.path(), &[(file, &text)]);
    std::thread::scope(|scope| {
        for (name, place) in names.into_iter().zip(["pack", file].into_iter().cycle()) {
            let shell = &shell;
            scope.spawn(move || {
                shell.run(&format!("mirror {place} --clip {name}"), 0);
                shell.run(&format!("export pack --clip {name} --out all.zip"), 0);
            });
        }
    });
    for pack in ["pack", "all.zip"] {
        let listed = shell.json(&format!("list {pack} --format json"), 0);
        assert_eq!(listed["clips"].as_array().unwrap().len(), 2 * names.len(), "{pack}");
    }
}

#[test]
fn no_output_replaces_an_input_and_a_picture_keeps_what_it_replaces() {
    let shell = Shell::new();
    let files = [
        ("s.lua", "print(1)"),
        ("skin.png", "mine"),
        ("pack/pack.png", "mine"),
        ("pack/clips.json", CLIPS),
    ];
    write_tree(shell.0.path(), &files);
    for line in [
        "playtest s.lua --frames 1 --picture ./s.lua",
        "render clips.json --clip jab --skin skin.png --out skin.png",
        "render pack --clip jab --out pack/pack.png",
        "import clips.json --layout v2 --out clips.json",
    ] {
        assert!(shell.message(line, 1).contains("never replaced"), "{line}");
    }
    assert!(files.iter().all(|(path, text)| shell.read(path) == text.as_bytes()));
    for line in ["render clips.json --clip jab --out", "playtest s.lua --frames 1 --picture"] {
        fs::write(shell.0.path().join("old.png"), "precious").unwrap();
        let told = shell.message(&format!("{line} old.png --size 16x16"), 0);
        let kept = told.lines().find_map(|line| line.strip_prefix("what was replaced is kept in "));
        assert_eq!(shell.read(&format!("{}/old.png", kept.unwrap())), b"precious");
    }
}
