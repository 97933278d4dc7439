//! `mirror`, `import`, `eval`, and `bake` for full Molang.

use std::fs;

use serde_json::{Value, json};

use super::Shell;

fn clips(shell: &Shell, file: &str) -> Value {
    serde_json::from_slice::<Value>(&shell.read(file)).unwrap()["animations"].take()
}

#[test]
fn mirror_adds_the_copy_and_then_updates_it() {
    let shell = Shell::new();
    let write = |clips: Value| {
        fs::write(
            shell.0.path().join("a.json"),
            Value::from_iter([("animations", clips)]).to_string(),
        )
        .unwrap()
    };
    write(
        json!({"jab": {"effects": ["left_switch_item_arrow"], "bones": {"right_arm": {"rotation": [1, 2, 3]}}}}),
    );
    assert_eq!(
        shell.json("mirror a.json --clip jab --format json", 0),
        json!({"clip": "jab", "copy": "jab_left", "added": true})
    );
    let mut edited = clips(&shell, "a.json");
    edited["jab"]["bones"]["right_arm"]["rotation"][1] = json!(9);
    write(edited);
    shell.run("mirror a.json --clip jab", 0);
    let copy = &clips(&shell, "a.json")["jab_left"];
    assert_eq!(
        (&copy["bones"], &copy["effects"]),
        (
            &json!({"left_arm": {"rotation": {"0.0": [1, -9, -3]}}}),
            &json!(["right_switch_item_arrow"])
        )
    );
    assert!(shell.message("mirror a.json --clip hook", 1).contains("no clip called `hook`"));
}

#[test]
fn import_maps_bones_keeps_both_of_one_name_and_says_what_differs() {
    let shell = Shell::new();
    let text = r#"{"animations": {"a": {"bones": {"arm": {"scale": 2}, "tail": {"rotation": [1, 2, 3]}}}, "a": {}}}"#;
    fs::write(shell.0.path().join("b.json"), text).unwrap();
    let message = shell.message("import b.json --layout v2 --out c.json --bone ARM=Right_Arm", 0);
    assert!(
        message.contains("a as a_2") && message.contains("done: add anim_speed_1"),
        "{message}"
    );
    assert_eq!(
        clips(&shell, "c.json")["a"]["bones"],
        json!({"tail": {"rotation": {"0.0": [1, 2, 3]}}, "right_arm": {"scale": {"0.0": [2, 2, 2]}}})
    );
    shell.run("import b.json --out c.json", 2);
    shell.run("import b.json --layout v2 --out c.json --bone a=body --bone b=body", 2);
    assert!(
        shell
            .message("import b.json --layout v2 --out c.json --set v.a=(((", 2)
            .contains("is missing")
    );
    shell.run("import b.json --layout v2 --out b.json", 1);
}

#[test]
fn eval_prints_the_number_of_either_dialect() {
    let shell = Shell::new();
    let value =
        |line: &str| String::from_utf8(shell.run(&format!("eval {line}"), 0).stdout).unwrap();
    let lines = [
        "sin(q.anim_time*90) --time 1",
        "sin(90) --dialect full",
        "-2*0.1",
        "q.is_sneaking?v.a:0 --dialect full --set q.is_sneaking=1 --set v.A=2.5",
    ];
    assert_eq!(lines.map(value), ["1\n", "0\n", "-0.2\n", "2.5\n"]);
    assert!(shell.message("eval 1+q.is_snaeking --dialect full", 1).contains("column 3"));
    assert!(shell.message("eval math.sqrt(-1) --dialect full", 1).contains("finite"));
}

#[test]
fn bake_takes_molang_that_the_game_would_drop_or_read_as_0() {
    let shell = Shell::new();
    let clip = |x: &str| json!({"animation_length": 1, "note": 1, "bones": {"body": {"position": [x, 0, 0], "scale": [1, "q.anim_time", 1]}}});
    let file = json!({"animations": {"dropped": clip("q.is_sneaking ? 3 : 1"), "zero": clip("math.pow(q.anim_time, 2)")}});
    fs::write(shell.0.path().join("a.json"), file.to_string()).unwrap();
    shell.run("bake a.json --set q.is_sneaking=1", 0);
    shell.run("check a.json", 0);
    let baked = clips(&shell, "a.json");
    assert_eq!(
        baked["dropped"]["bones"],
        json!({"body": {"position": {"0.0": [3, 0, 0], "1.0": [3, 0, 0]}, "scale": [1, "q.anim_time", 1]}})
    );
    assert!(
        baked["zero"]["bones"]["body"]["position"]["1.0"] == json!([1, 0, 0])
            && baked["dropped"]["note"] == 1
    );
    shell.run("bake a.json --set q.is_sneaking=0", 0);
    assert_eq!(
        clips(&shell, "a.json")["dropped"]["bones"]["body"]["position"]["0.0"],
        json!([1, 0, 0])
    );
}

#[test]
fn shells_get_completions_and_the_version_is_told() {
    let shell = Shell::new();
    for name in ["bash", "zsh", "fish", "powershell"] {
        let script =
            String::from_utf8(shell.run(&format!("completions {name}"), 0).stdout).unwrap();
        assert!(script.contains("convert-keys") && script.contains("dry-run"), "{name}");
    }
    assert_eq!(
        shell.run("--version", 0).stdout,
        concat!("haymaker ", env!("CARGO_PKG_VERSION"), "\n").as_bytes()
    );
}

#[test]
fn a_project_goes_out_and_comes_back_onto_its_pack() {
    let shell = Shell::new();
    let clip = |x| json!({"animations": {"a": {"animation_length": 1, "bones": {"body": {"position": {"0": [0, 0, 0], "1": [x, 0, 0]}}}}}});
    for project in ["p.glb", "p.bbmodel"] {
        fs::write(shell.0.path().join("new.json"), clip(5).to_string()).unwrap();
        fs::write(shell.0.path().join("old.json"), clip(2).to_string()).unwrap();
        assert_eq!(
            shell.json(&format!("export-project new.json --out {project} --format json"), 0)["clips"],
            json!(["a"])
        );
        for (member, names) in [("changed", ["a"]), ("same", ["a"])] {
            assert_eq!(
                shell.json(&format!("import {project} --onto old.json --format json"), 0)[member],
                json!(names)
            );
        }
        let keys = clips(&shell, "old.json")["a"]["bones"]["body"]["position"].take();
        assert_eq!(keys.as_object().unwrap().values().next_back(), Some(&json!([5, 0, 0])));
    }
    assert!(
        shell
            .message("import old.json --layout v2 --out c.json --set v.x=1", 1)
            .contains("asks for `v.x`")
    );
}
