//! Files beyond the limits are refused clearly, under caps on memory and processor time.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::PathBuf;

use zip::write::SimpleFileOptions;

use super::Shell;
use super::files::write_zip;

const FOLDER: &str = "assets/minecraft/punchy/animations";

impl Shell {
    pub(super) fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    /// It takes no room on the disk.
    fn hollow_file(&self, name: &str, megabytes: u64) {
        File::create(self.path(name)).unwrap().set_len(megabytes << 20).unwrap();
    }

    /// The system kills it at 1 GB of memory, or 30 s of work.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let mut command = self.command("prlimit");
        command
            .args(["--data=1000000000", "--cpu=30", env!("CARGO_BIN_EXE_haymaker")])
            .env("RAYON_NUM_THREADS", "2");
        let output = command.args(line.split(' ')).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains(cause) && said.len() < 10_000,
            "{line}: {}: {said:.2000}",
            output.status
        );
    }

    /// Rewrites the size that a zip states for each of its entries.
    fn restate_sizes(&self, name: &str, size: u32) {
        let mut bytes = self.read(name);
        for at in 0..bytes.len() - 28 {
            if bytes[at..].starts_with(b"PK\x01\x02") {
                bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
            }
        }
        fs::write(self.path(name), bytes).unwrap();
    }
}

#[test]
fn a_huge_file_of_any_kind() {
    let shell = Shell::new();
    fs::write(shell.path("a.lua"), "").unwrap();
    for (name, line) in [
        ("huge.json", "check huge.json"),
        ("huge.zip", "list huge.zip"),
        (&format!("pack/{FOLDER}/a.json"), "check pack"),
        ("huge.bbmodel", "import huge.bbmodel --layout v2 --out new.json"),
        ("big_hit.wav", "export clips.json --sound big_hit.wav --out new"),
        ("huge.png", "render clips.json --clip jab --skin huge.png --out new.png"),
        ("huge.fbx", "playtest a.lua --frames 1 --model huge.fbx"),
        ("huge.lua", "playtest huge.lua --frames 1"),
    ] {
        shell.hollow_file(name, 5000);
        shell.refuses(line, "than the limit of");
    }
    shell.refuses("check /dev/zero", "it is not a file");
}

#[test]
fn a_pack_of_too_much_in_all() {
    let shell = Shell::new();
    let names = Vec::from_iter((0..6).map(|index| format!("{FOLDER}/{index}.json")));
    names.iter().for_each(|name| shell.hollow_file(&format!("pack/{name}"), 200));
    shell.refuses("check pack", "its clips and rules are more than the limit of 1 GB");
    write_zip(
        &shell.path("a.zip"),
        &Vec::from_iter(names.iter().map(|name| (name.as_str(), "{}"))),
    );
    shell.restate_sizes("a.zip", 200 << 20);
    shell.refuses("check a.zip", "it unpacks to more than the limit of 1 GB");
}

#[test]
fn a_zip_entry_that_is_huge_or_hides_its_size() {
    let shell = Shell::new();
    write_zip(&shell.path("a.zip"), &[(&format!("{FOLDER}/a.json"), &" ".repeat(100_000))]);
    shell.restate_sizes("a.zip", 300 << 20);
    shell.refuses("check a.zip", "limit of 256 MB");
    shell.restate_sizes("a.zip", 100);
    shell.refuses("check a.zip", "unreadable");
}

#[test]
fn too_many_zip_entries() {
    let shell = Shell::new();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..=200_000).for_each(|index| zip.start_file(index, stored).unwrap());
    fs::write(shell.path("a.zip"), zip.finish().unwrap().into_inner()).unwrap();
    shell.refuses("check a.zip", "more than 200000 files");
}

#[test]
fn too_deep_too_many_values_and_too_many_keys() {
    let shell = Shell::new();
    let channel = |keys: &str| {
        format!(
            r#"{{"animations": {{"a": {{"bones": {{"body": {{"scale": {{{keys}"0": 0}}}}}}}}}}}}"#
        )
    };
    for (text, cause) in [
        ("[".repeat(1_000_000), "nested more than 255 deep"),
        (channel(&format!(r#""1": ["{}", 0, 0], "#, "(".repeat(10_000))), "100"),
        (format!("[{}0]", "0,".repeat(16_000_001)), "16 million values"),
        (channel(&"\"1\":0,".repeat(2_000_000)), "2 million keys"),
    ] {
        fs::write(shell.path("a.json"), text).unwrap();
        shell.refuses("check a.json", cause);
        shell.refuses("convert-keys a.json --to v2", cause);
    }
}

#[test]
fn too_large_a_picture_and_too_long_a_sound() {
    let shell = Shell::new();
    let mut picture =
        png::Encoder::new(File::create(shell.path("skin.png")).unwrap(), 60_000, 60_000)
            .write_header()
            .unwrap();
    picture.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(picture);
    shell.refuses(
        "render clips.json --clip jab --skin skin.png --out new.png",
        "skin.png is no skin: it is larger than the limit of 2048 pixels",
    );

    // 8-bit mono at 8 kHz, for an hour.
    let size = 3600 * 8000_u32;
    let format = [
        &[16, 0, 0, 0, 1, 0, 1, 0][..],
        &8000_u32.to_le_bytes(),
        &8000_u32.to_le_bytes(),
        &[1, 0, 8, 0],
    ]
    .concat();
    let mut sound = File::create(shell.path("big_hit.wav")).unwrap();
    sound
        .write_all(
            &[
                &b"RIFF"[..],
                &(size + 36).to_le_bytes(),
                b"WAVEfmt ",
                &format,
                b"data",
                &size.to_le_bytes(),
            ]
            .concat(),
        )
        .unwrap();
    sound.set_len((size + 44).into()).unwrap();
    shell.refuses(
        "export clips.json --sound big_hit.wav --out new",
        "longer than the limit of 300 s",
    );
}

#[test]
fn a_bake_that_would_need_endless_keys() {
    let shell = Shell::new();
    let wave = "math.sin(q.anim_time * 3600) * (q.is_sneaking ? 1 : 40)";
    let bones = format!(r#"{{"right_arm": {{"rotation": {{"0": ["{wave}", 0, 0]}}}}}}"#);
    let text =
        format!(r#"{{"animations": {{"a": {{"animation_length": 3000, "bones": {bones}}}}}}}"#);
    fs::write(shell.path("a.json"), &text).unwrap();
    assert!(shell.message("bake a.json", 1).contains("would need too many keys"));
    assert_eq!(shell.read("a.json"), text.as_bytes());
}

#[test]
fn what_the_baker_cannot_follow_is_refused_by_every_route() {
    let shell = Shell::new();
    fs::write(shell.path("sine.json"), include_str!("../faults/long-sine.animation.json")).unwrap();
    shell.refuses("convert-keys sine.json --to v2", "would need too many keys");

    let slow = include_str!("../faults/slow-molang.animation.json");
    fs::write(shell.path("slow.json"), slow).unwrap();
    fs::write(shell.path("other_rig.json"), slow.replace("right_arm", "tail")).unwrap();
    // Source that a script has lengthened.
    let source = r#"{"animations": {"c0": {"animation_length": 0.01, "bones": {"right_arm": {"rotation": [0, "q.is_sneaking + math.sin(q.anim_time * 3600) * 40", 0]}}}}}"#;
    fs::write(shell.path("long.json"), source).unwrap();
    shell.run("bake long.json", 0);
    let baked = String::from_utf8(shell.read("long.json")).unwrap();
    let long = baked.replace("\"animation_length\": 0.01", "\"animation_length\": 90000");
    fs::write(shell.path("long.json"), &long).unwrap();
    for line in [
        "bake slow.json",
        "import slow.json --layout v2 --out new.json",
        "import other_rig.json --layout v2 --out new.json",
        "mirror long.json --clip c0",
    ] {
        shell.refuses(line, "would need too many keys");
    }
    assert!(
        shell.read("slow.json") == slow.as_bytes() && shell.read("long.json") == long.as_bytes()
    );
    assert!(!shell.path("new.json").exists());
}
