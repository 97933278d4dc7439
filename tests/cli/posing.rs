//! `pose`.

use glam::{Vec3, vec3};
use serde_json::{Value, json};

use super::Shell;

fn shell() -> Shell {
    let shell = Shell::new();
    let clip = json!({"animation_length": 1, "timeline": {"0.0": "use_keyframes_v2;anim_speed_1"}});
    std::fs::write(shell.0.path().join("a.json"), json!({"animations": {"a": clip}}).to_string())
        .unwrap();
    shell
}

fn points(report: &Value) -> [Vec3; 2] {
    ["fist", "tip"].map(|name| serde_json::from_value(report[name].clone()).unwrap())
}

#[test]
fn with_nothing_to_change_it_only_reports() {
    let shell = shell();
    let before = shell.read("a.json");
    let [fist, _] = points(&shell.json("pose a.json --clip a --time 0.5 --format json", 0));
    assert!(fist.abs_diff_eq(vec3(0.6966, -0.6037, -1.0561), 1e-4));
    let empty =
        shell.json("pose a.json --clip a --time 0.5 --hand left --item none --format json", 0);
    assert_eq!(empty, json!({"fist": [-0.6966, -0.6037, -1.0561], "tip": null}));
    assert_eq!(shell.read("a.json"), before);
}

#[test]
fn the_fist_goes_there_and_the_item_points_at_the_tip() {
    let shell = shell();
    let pose = |more: &str| {
        points(&shell.json(&format!("pose a.json --clip a --time 0.5 --format json{more}"), 0))
    };
    let posed = pose(" --fist -0.1,-0.4,-1 --tip -1,0,-2");
    let wanted = (vec3(-1.0, 0.0, -2.0) - posed[0]).normalize();
    assert_eq!(pose(""), posed);
    for ([fist, tip], place) in
        [(posed, -0.1), (pose(" --roll -70"), -0.1), (pose(" --fist 0.4,-0.4,-1"), 0.4)]
    {
        assert!(
            fist.distance(vec3(place, -0.4, -1.0)) <= 0.005
                && (tip - fist).angle_between(wanted).to_degrees() <= 1.0
        );
    }
}

#[test]
fn what_cannot_be_done_is_said() {
    let shell = shell();
    let before = shell.read("a.json");
    for (more, status, cause) in [
        ("--fist 1,2", 2, "three numbers"),
        ("--tip 0,NaN,1", 2, "three numbers"),
        ("--roll inf", 2, "degrees"),
        ("--item none --tip 0,0,-2", 1, "the hand is empty"),
        ("--fist 0,0,-1 --tip 0,0,-1", 1, "no direction"),
        ("--fist 0,0,-3 --dry-run", 0, "its cut end shows"),
    ] {
        assert!(
            shell
                .message(&format!("pose a.json --clip a --time 0.5 {more}"), status)
                .contains(cause),
            "{more}"
        );
    }
    assert_eq!(shell.read("a.json"), before);
}

#[test]
fn the_edge_faces_a_direction_whatever_roll_it_had() {
    let shell = shell();
    let bones = |more: &str| {
        shell.json(&format!("pose a.json --clip a --time 0.5 --format json {more}"), 0);
        let file: Value = serde_json::from_slice(shell.read("a.json").as_ref()).unwrap();
        let key = &file["animations"]["a"]["bones"]["right_arm"]["rotation"]["0.5"];
        serde_json::from_value::<Vec3>(key["post"].clone()).unwrap()
    };
    let leading = bones("--fist 0.3,-0.4,-1 --tip 0.3,1,-1.5 --edge -1,0,0");
    assert!(bones("--edge 0,0,-1").distance(leading) > 45.0);
    assert!(bones("--edge -1,0,0").distance(leading) < 3.0);
}
