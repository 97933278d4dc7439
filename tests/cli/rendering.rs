//! `render`, and through it the renderer that the window uses too.

use std::io::Cursor;
use std::path::Path;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder as _, RgbaImage};
use serde_json::json;

use super::Shell;
use crate::files::write_tree;
use crate::jar::{Jar, png};

const CLIPS: &str = r#"{"animations": {"rest": {"animation_length": 1}, "slow": {"animation_length": 999, "timeline": {"0": "anim_speed_1"}}}}"#;

fn picture(shell: &Shell, options: &str) -> RgbaImage {
    shell.run(&format!("render {options} --out a.png"), 0);
    image::load_from_memory(&shell.read("a.png")).unwrap().into_rgba8()
}

/// The middles of the pixels that are touched at all, and mostly of one primary colour.
fn places(picture: &RgbaImage, primary: usize) -> impl Iterator<Item = [f32; 2]> {
    let is_it = move |pixel: &[u8; 4]| {
        pixel[3] > 0 && (0..3).all(|it| it == primary || pixel[it] < pixel[primary] / 2)
    };
    picture
        .enumerate_pixels()
        .filter(move |(.., pixel)| is_it(&pixel.0))
        .map(|(x, y, _)| [x as f32 + 0.5, y as f32 + 0.5])
}

/// On a screen of 1920×1080, worked out by a separate implementation.
#[test]
fn the_arms_corners_and_the_swords_tip_are_drawn_where_the_game_has_them() {
    let shell = Shell::new();
    let root = shell.0.path();
    // Only the top of each arm is painted, and the sword is a green speck at its tip.
    let is_top = |x, y| {
        ((44..48).contains(&x) && (20..32).contains(&y)) || ((36..40).contains(&x) && y >= 52)
    };
    std::fs::write(
        root.join("skin.png"),
        png(64, 64, |x, y| if is_top(x, y) { [255, 0, 0, 255] } else { [0; 4] }),
    )
    .unwrap();
    let faces = json!(
        ["north", "south", "west", "east", "up", "down"]
            .map(|it| (it.to_owned(), json!({"texture": "#layer0"})))
            .into_iter()
            .collect::<serde_json::Map<_, _>>()
    );
    let speck = json!({"parent": "item/green", "elements": [{"from": [15.9, 15.9, 7.9], "to": [16.1, 16.1, 8.1], "faces": faces}]});
    let jar = Jar::of_the_game().sprite("green", [0, 255, 0, 255]).sprite("stick", [0; 4]);
    jar.json("models/item/iron_sword", &speck).write(&root.join("a.jar"));
    write_tree(root, &[("clips.json", CLIPS)]);
    let render = |more: &str| {
        picture(
            &shell,
            &format!(
                "clips.json --clip rest --size 1920x1080 --transparent --skin skin.png --assets a.jar --off-item stick{more}"
            ),
        )
    };

    let (plain, slim, old, left) =
        (render(""), render(" --slim"), render(" --punchy 2.6"), render(" --hand left"));
    let corners = [
        (&plain, [1409.4, 890.6], -1.0, true),
        (&plain, [1578.0, 908.4], 0.5, true),
        (&plain, [510.6, 890.6], 1.0, false),
        (&plain, [342.0, 908.4], -0.5, false),
        (&slim, [1433.0, 890.6], -1.0, true),
        (&old, [492.8, 896.3], 1.0, false),
    ];
    for (picture, [x, y], sideways, is_right) in corners {
        let reach = |place: &[f32; 2]| place[0] * sideways - place[1] * 1.5;
        let own = places(picture, 0).filter(|place| (place[0] > 960.0) == is_right);
        let found = own.max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap();
        assert!((found[0] - x).hypot(found[1] - y) < 1.5, "{found:?} is not {x}, {y}");
    }
    for (picture, expected) in [(&plain, [1810.7, 182.3]), (&left, [109.3, 182.3])] {
        let speck: Vec<_> = places(picture, 1).collect();
        let middle =
            [0, 1].map(|axis| speck.iter().map(|it| it[axis]).sum::<f32>() / speck.len() as f32);
        assert!((0..2).all(|axis| (middle[axis] - expected[axis]).abs() < 0.5), "{middle:?}");
    }
}

#[test]
fn the_look_stays_as_it_was() {
    let (shell, project) = (Shell::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    for name in ["sword", "bow"] {
        let file =
            format!("assets/sample/assets/minecraft/punchy/animations/{name}.animation.json");
        std::fs::copy(project.join(file), shell.0.path().join(format!("{name}.json"))).unwrap();
    }
    let shots = [
        ("sword", "sword.json --clip hay_idle --off-item shield"),
        ("bow", "bow.json --clip hay_bow_draw --action use_bow --time 0.3"),
        ("orbit", "sword.json --clip hay_idle --item trident --off-item grass_block --view orbit"),
    ];
    for (name, options) in shots {
        let found = picture(&shell, &format!("{options} --size 240x135"));
        crate::snapshot::assert_unchanged(name, &found, 160);
    }
}

#[test]
fn an_animation_lasts_as_long_as_the_clip_does_in_the_game() {
    let shell = Shell::new();
    for (speed, milliseconds) in [("5.5", 200), ("2", 550)] {
        for kind in ["gif", "apng"] {
            let told = shell.json(&format!("render clips.json --clip jab --size 64x36 --transparent --speed {speed} --out a.{kind} --format json"), 0);
            let bytes = Cursor::new(shell.read(&format!("a.{kind}")));
            let frames = match kind {
                "gif" => GifDecoder::new(bytes).unwrap().into_frames(),
                _ => PngDecoder::new(bytes).unwrap().apng().unwrap().into_frames(),
            };
            let frames = frames.collect_frames().unwrap();
            let total: u128 =
                frames.iter().map(|it| std::time::Duration::from(it.delay()).as_millis()).sum();
            assert_eq!((total, &told["frames"]), (milliseconds, &json!(frames.len())));
            assert!(
                frames[0].buffer() != frames[3].buffer()
                    && frames[0].buffer().get_pixel(0, 0)[3] == 0
            );
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let shell = Shell::new();
    write_tree(shell.0.path(), &[("clips.json", CLIPS)]);
    Jar::of_the_game().write(&shell.0.path().join("a.jar"));
    let table = [
        ("rest --out a.avi", 2, ".png, .gif, .apng or .mp4"),
        ("rest --out a.png --size 0x9", 2, "such as 1280x720"),
        ("slow --out a.gif", 1, "would last 999 s"),
        ("rest --out a.png --assets none.jar", 1, "there is nothing at none.jar"),
        ("rest --out a.png --skin clips.json", 1, "clips.json is no skin"),
        (
            "rest --out a.png --size 8x8 --assets a.jar --item mod:katana",
            0,
            "mod:katana is a stand-in, as there is no assets/mod/models/item/katana.json",
        ),
    ];
    for (line, status, cause) in table {
        assert!(
            shell.message(&format!("render clips.json --clip {line}"), status).contains(cause),
            "{line}"
        );
    }
}

#[test]
fn convert_keys_takes_the_rig_from_the_users_copy_of_the_mod() {
    let shell = Shell::new();
    let arms = ["right_arm", "left_arm"].map(|name| json!({"name": name, "pivot": [0, 20, 0]}));
    Jar::default()
        .json("assets/punchy/geo/player.geo", &json!({"minecraft:geometry": [{"bones": arms}]}))
        .write(&shell.0.path().join("mod.jar"));
    let clip = |position| json!({"animation_length": 1, "bones": {"right_arm": {"position": {"0.0": position}}}});
    write_tree(
        shell.0.path(),
        &[("clips.json", &json!({"animations": {"a": clip([1, 2, 3])}}).to_string())],
    );

    shell.run("convert-keys clips.json --to v2 --rig mod.jar", 0);

    // With no rest rotation, Y and Z only change places.
    let converted: serde_json::Value = serde_json::from_slice(&shell.read("clips.json")).unwrap();
    assert_eq!(converted["animations"]["a"]["bones"], clip([1, 3, -2])["bones"]);
}

#[test]
fn a_video_has_the_sounds_at_their_times_and_needs_ffmpeg() {
    let shell = Shell::new();
    let clips = json!({"animations": {"a": {"animation_length": 2, "timeline": {"0": "anim_speed_2"}, "sound_effects": {"1": "beep"}}}});
    let events = json!({"animationssounds/beep": {"sounds": ["punchy:tone"]}});
    let pack = shell.0.path().join("pack");
    write_tree(
        &pack,
        &[
            ("assets/minecraft/punchy/animations/a.json", &clips.to_string()),
            ("assets/punchy/sounds.json", &events.to_string()),
        ],
    );
    haymaker_core::pack::write_file(
        &pack.join("assets/punchy/sounds/tone.ogg"),
        include_bytes!("../sounds/tone.ogg"),
    )
    .unwrap();
    let line = "render pack --clip a --size 65x37 --out a.mp4";
    assert_eq!(shell.json(&format!("{line} --format json"), 0)["frames"], 50);

    let sound = shell
        .command("ffmpeg")
        .args("-i a.mp4 -ac 1 -ar 8000 -f s8 -".split(' '))
        .output()
        .unwrap()
        .stdout;
    let onset = sound.iter().position(|it| it.cast_signed().unsigned_abs() > 5).unwrap();
    assert!((3900..4200).contains(&onset), "{onset}");
    let without = shell
        .command(env!("CARGO_BIN_EXE_haymaker"))
        .env("PATH", "")
        .args(line.split(' '))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&without.stderr).contains("needs the program ffmpeg"));
}

#[test]
fn render_uses_only_the_backend_that_is_asked_for() {
    let shell = Shell::new();
    std::fs::write(shell.0.path().join("a.json"), r#"{"animations": {}}"#).unwrap();
    let mut command = shell.command(env!("CARGO_BIN_EXE_haymaker"));
    let absent = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    let output = command
        .env("WGPU_BACKEND", absent)
        .args(["render", "a.json", "--out", "a.png"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no graphics driver"));
}
