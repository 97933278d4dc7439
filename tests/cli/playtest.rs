//! `playtest`.

use std::fs;

use serde_json::json;

use super::Shell;

fn with_script(text: &str) -> Shell {
    let shell = Shell::new();
    fs::write(shell.0.path().join("a.lua"), text).unwrap();
    shell
}

#[test]
fn it_prints_what_the_script_prints_with_the_buttons_held() {
    let shell = with_script(
        "gameObject.enableAutoAnimation({})
        function update()
          gameObject.move(0, input.moveForward and 2 or 0); gameObject.updateAutoAnimation()
          print(gameObject.getAnimationState())
        end",
    );
    assert_eq!(
        shell.run("playtest a.lua --frames 4 --hold moveForward:2-3", 0).stdout,
        b"idle\nwalk\nwalk\nidle\n"
    );
    assert!(shell.message("playtest a.lua --frames 1 --hold fly", 2).contains("moveForward"));
}

#[test]
fn an_error_fails_the_run_and_a_warning_does_if_that_is_asked_for() {
    let shell = with_script(
        "gameObject.playAnimation('dance')\nfunction update() assert(not input.jump, 'too high') end",
    );
    shell.run("playtest a.lua --frames 9", 0);
    shell.run("playtest a.lua --frames 9 --strict", 1);
    let result = shell.json("playtest a.lua --frames 9 --hold jump:5 --format json", 1);
    assert_eq!(
        result["console"][1],
        json!({"frame": 5, "kind": "error", "text": "too high", "file": "a.lua", "line": 2})
    );
    assert!(shell.message("playtest a.lua --frames 1 --model gone.glb", 1).contains("gone.glb"));
}

#[test]
fn a_packs_clips_play_on_the_arms() {
    let shell = with_script(
        "gameObject.playAnimation('jab', false); function onAnimationFinished(name) print(name) end",
    );
    let result = shell.json("playtest a.lua --frames 60 --pack clips.json --format json", 0);
    assert_eq!(
        [&result["console"][0]["frame"], &result["console"][0]["text"]],
        [&json!(12), &json!("jab")]
    );
}

#[test]
fn every_run_of_a_scene_with_physics_is_the_same() {
    let shell = with_script(
        "gameObject.attachToBone('sword', 'RightHand'); gameObject.playAnimation('attack')
        function update()
          gameObject.move(math.random() - 0.5, 1)
          if input.drop then gameObject.detachFromBone() end
          for axis, value in pairs(gameObject.getVar('sword').getPosition()) do print(axis, value) end
        end",
    );
    let samples =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/playtest/samples");
    for name in ["sword.scene.json", "blade.lua"] {
        fs::copy(samples.join(name), shell.0.path().join(name)).unwrap();
    }
    let [first, second] = ["1", "2"].map(|run| shell.run(&format!("playtest a.lua --scene sword.scene.json --frames 200 --hold drop:70 --picture {run}.png --size 64x36"), 0).stdout);
    assert!(String::from_utf8_lossy(&first).contains("The blade hit"));
    assert_eq!((first, shell.read("1.png")), (second, shell.read("2.png")));
}
