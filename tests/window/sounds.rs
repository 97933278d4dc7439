//! The Sounds lane. What is heard is checked on the mixed samples, with no device.

use std::fs;
use std::num::NonZero;
use std::path::Path;

use egui::{Event, Key, vec2};
use rodio::mixer::MixerSource;
use serde_json::{Value, json};

use super::driver::*;
use crate::audio::Sound;

const EVENTS: &str = "assets/punchy/sounds.json";
const RATE: u32 = 8000;
const SOUNDS: &str = "assets/punchy/sounds/animationssounds";

/// A mono WAV file that holds one level throughout, which makes sums of sounds easy to read.
fn wav(level: f32, seconds: f32) -> Vec<u8> {
    let data = ((level * 32768.0) as i16).to_le_bytes().repeat((seconds * RATE as f32) as usize);
    let word = |number: usize| (number as u32).to_le_bytes();
    let format = [
        &word(16)[..],
        &[1, 0, 1, 0],
        &word(RATE as usize),
        &word(2 * RATE as usize),
        &[2, 0, 16, 0],
    ]
    .concat();
    [b"RIFF", &word(36 + data.len())[..], b"WAVEfmt ", &format, b"data", &word(data.len()), &data]
        .concat()
}

fn plain_event(name: &str) -> Value {
    json!({"sounds": [format!("punchy:animationssounds/{name}")]})
}

fn write_events(home: &Path, events: &Value) {
    write_tree(&home.join("pack"), &[(EVENTS, &events.to_string())]);
}

/// Starts on a clip whose sounds a, b, c and d have levels that add up in only one way.
fn listening_to(clip: &Value, seconds: f32) -> (Driver, MixerSource) {
    let (mixer, output) = rodio::mixer::mixer(NonZero::<u16>::MIN, NonZero::new(RATE).unwrap());
    let home = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let folder = home.path().join("pack").join(SOUNDS);
    fs::create_dir_all(&folder).unwrap();
    for (name, level) in [("a", 0.0625), ("b", 0.125), ("c", 0.25), ("d", 0.5)] {
        fs::write(folder.join(format!("{name}.ogg")), wav(level, seconds)).unwrap();
    }
    let cued = clip["sound_effects"].as_object().unwrap().values().map(|it| it.as_str().unwrap());
    write_events(
        home.path(),
        &Value::from_iter(cued.map(|name| (format!("animationssounds/{name}"), plain_event(name)))),
    );
    (Setup { home: Some(home), mixer: Some(mixer), ..Setup::default() }.start_with(clip), output)
}

/// The mixed level 20 ms on, in 64ths: at a quarter volume a is 1, b 2, c 4 and d 8.
fn level(output: &mut MixerSource) -> f32 {
    let samples: Vec<_> = (0..RATE / 10).map(|_| output.next().unwrap_or(0.0)).collect();
    samples[RATE as usize / 50] * 64.0
}

#[test]
fn each_sound_plays_once_a_pass_at_a_quarter_volume_even_through_a_slow_frame() {
    let mut clip = swing();
    let cues = json!({"0.9": "c", "0.0": "a", "0.5": "b", "0.50": "d"});
    (clip["loop"], clip["sound_effects"]) = (json!(true), cues.clone());
    let (mut driver, mut output) = listening_to(&clip, 0.05);
    driver.key(Key::Space);
    let mut heard = vec![level(&mut output)];
    for seconds in [0.3, 0.25, 0.35, 0.1, 0.2, 0.6, 0.1] {
        driver.frame(seconds);
        heard.push(level(&mut output));
    }
    assert_eq!(heard, [1.0, 0.0, 10.0, 4.0, 1.0, 0.0, 10.0, 4.0]);

    driver.click("Hold");
    assert_eq!(driver.saved()["sound_effects"].to_string(), cues.to_string());
}

#[test]
fn scrubbing_and_the_picker_sound_and_mute_does_not() {
    let mut clip = swing();
    clip["sound_effects"] = json!({"0.25": "c"});
    let (mut driver, mut output) = listening_to(&clip, 0.4);
    let scrubbed = [0.125, 0.5, 0.75].map(|seconds| (driver.seek(seconds), level(&mut output)).1);
    assert_eq!(scrubbed, [0.0, 4.0, 0.0]);
    driver.key(Key::M);
    driver.seek(0.5);
    assert_eq!(level(&mut output), 0.0);

    driver.double_click_at(driver.at("Sounds", 0.75));
    driver.key(Key::ArrowDown);
    assert_eq!(level(&mut output), 2.0);
    driver.key(Key::Enter);
    assert_eq!(driver.saved()["sound_effects"], json!({"0.25": "c", "0.75": {"effect": "b"}}));
    assert_eq!(
        driver.json("assets/punchy/sounds.json"),
        json!({"animationssounds/c": plain_event("c"), "animationssounds/b": plain_event("b")})
    );
}

#[test]
fn dropped_files_become_ogg_vorbis_under_legal_names_with_their_events() {
    let theirs = json!({"theirs": {"sounds": [{"name": "x", "volume": 0.5}]}});
    let home = std::sync::Arc::new(tempfile::tempdir().unwrap());
    fs::create_dir_all(home.path().join("pack/assets/punchy")).unwrap();
    fs::write(home.path().join("pack/assets/punchy/sounds.json"), theirs.to_string()).unwrap();
    let mut driver = Setup { home: Some(home), ..Setup::default() }.start_with(&swing());

    let tone = |kind| {
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/sounds/tone.{kind}")))
            .unwrap()
    };
    let files = [
        ("Bow Creak.ogg", tone("ogg")),
        ("Épée.WAV", wav(0.5, 0.3)),
        ("hit!.mp3", tone("mp3")),
        ("hit!.flac", tone("flac")),
    ];
    driver.send(Event::PointerMoved(driver.at("Sounds", 0.5)));
    for (name, bytes) in &files {
        fs::write(driver.home.path().join(name), bytes).unwrap();
        driver.drop_file(&driver.home.path().join(name));
    }
    driver.click("Keep both");

    let names = ["bow_creak", "epee", "hit", "hit_2"];
    let cues = &driver.saved()["sound_effects"];
    assert_eq!(times(cues), ["0.5", "0.50", "0.500", "0.5000"]);
    assert!(cues.as_object().unwrap().values().map(|cue| &cue["effect"]).eq(names));
    let events = driver.json("assets/punchy/sounds.json");
    for name in names {
        let bytes = fs::read(driver.root().join(SOUNDS).join(format!("{name}.ogg"))).unwrap();
        assert!(bytes.starts_with(b"OggS") && (name != "bow_creak" || bytes == files[0].1));
        let seconds = Sound::decode(bytes.into()).unwrap().seconds();
        assert!((0.29..0.4).contains(&seconds), "{name} lasts {seconds} s");
        assert_eq!(
            events[format!("animationssounds/{name}")]["sounds"][0],
            format!("punchy:animationssounds/{name}")
        );
    }
    assert_eq!(events["theirs"], theirs["theirs"]);
    driver.check_undo(4);
}

#[test]
fn a_file_that_is_no_sound_is_refused_by_name() {
    let mut driver = Driver::on(&swing());
    let file = driver.home.path().join("notes.wav");
    fs::write(&file, "just text").unwrap();
    driver.drop_file(&file);
    assert!(driver.shows("notes.wav: it is not Ogg Vorbis, WAV, MP3 or FLAC"));
    driver.key(Key::Enter);
    driver.check_undo(0);
}

#[test]
fn a_sound_that_peaks_on_a_pose_moves_with_it() {
    let mut clip =
        clip_with(json!({"right_arm": {"rotation": {"0.0": [0, 0, 0], "0.5": [9, 0, 0]}}}));
    clip["sound_effects"] = json!({"0.25": {"effect": "a"}, "0.375": {"effect": "a"}});
    let (home, mut sound) = (tempfile::tempdir().unwrap(), wav(0.1, 0.5));
    // The high byte of the sample at 0.25 s, after a header of 44 bytes.
    sound[44 + RATE as usize / 2 + 1] = 0x7f;
    haymaker_core::pack::write_file(&home.path().join("pack").join(SOUNDS).join("a.ogg"), &sound)
        .unwrap();
    write_events(home.path(), &json!({"animationssounds/a": plain_event("a")}));
    let mut driver = Setup { home: Some(home.into()), ..Setup::default() }.start_with(&clip);
    driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.75), NONE);
    let mut cues =
        Vec::from_iter(times(&driver.saved()["sound_effects"]).into_iter().map(str::to_owned));
    cues.sort();
    assert_eq!(cues, ["0.375", "0.5"]);
}

#[test]
fn a_cue_plays_a_variant_of_its_event_at_its_pitch_and_volume() {
    let mut clip = swing();
    clip["sound_effects"] = json!({"0.0": "a"});
    let (mut driver, mut output) = listening_to(&clip, 0.1);
    let variant = |name: &str| json!({"name": format!("punchy:animationssounds/{name}"), "pitch": 2, "volume": 0.5});
    write_events(
        driver.home.path(),
        &json!({"animationssounds/a": {"sounds": [variant("c"), variant("d")]}}),
    );
    driver.wait_for(|it| it.session().packs.stack.sound("a").len() == 2);
    let mut levels = std::collections::BTreeSet::new();
    for _ in 0..12 {
        [Key::Home, Key::Space].into_iter().for_each(|key| driver.key(key));
        let samples = Vec::from_iter((0..RATE / 5).map(|_| output.next().unwrap_or(0.0) * 64.0));
        assert_eq!(samples[RATE as usize * 7 / 100], 0.0, "an octave up, it is half as long");
        levels.insert(samples[RATE as usize / 50].round() as i32);
    }
    assert_eq!(Vec::from_iter(levels), [2, 4]);
}

/// On a clip that cues `c`, with that cue selected.
fn with_c_selected() -> (Driver, MixerSource) {
    let mut clip = swing();
    clip["sound_effects"] = json!({"0.125": "c", "0.75": "d"});
    let (mut driver, output) = listening_to(&clip, 0.4);
    driver.click_at(driver.at("Sounds", 0.2), NONE);
    (driver, output)
}

#[test]
fn the_inspector_gives_a_sound_variants_with_their_own_pitch_and_volume() {
    let (mut driver, mut output) = with_c_selected();
    driver.enter("Volume of variant 1", "0,5");
    driver.choose("Add a variant", "The same at another pitch");
    driver.choose("File of variant 2", "a");
    driver.enter("Pitch of variant 1", "9");
    driver.saved();
    let variant = |file: &str, pitch: Value| json!({"name": format!("punchy:animationssounds/{file}"), "volume": 0.5, "pitch": pitch});
    let event = |driver: &Driver| driver.json(EVENTS)["animationssounds/c"]["sounds"].take();
    assert_eq!(event(&driver), json!([variant("c", json!(2)), variant("a", json!(0.9))]));
    driver.click("Hear variant 2");
    assert_eq!(level(&mut output), 0.5);

    driver.click("Remove variant 1");
    driver.saved();
    assert_eq!(event(&driver), json!([variant("a", json!(0.9))]));
}

#[test]
fn a_sound_is_trimmed_replaced_and_deleted() {
    let (mut driver, _) = with_c_selected();
    let file = driver.root().join(SOUNDS).join("c.ogg");
    let saved_seconds = |driver: &mut Driver| {
        driver.saved();
        (Sound::decode(fs::read(&file).unwrap().into()).unwrap().seconds() * 20.0).round() / 20.0
    };
    driver.click("Pick…");
    driver.key(Key::Enter);
    driver.click("Trim variant 1");
    driver.fill("Trim start", "0.1");
    driver.fill("Trim end", "0.3");
    driver.key(Key::Enter);
    assert_eq!(saved_seconds(&mut driver), 0.2);

    let edited = driver.home.path().join("C.wav");
    fs::write(&edited, wav(0.5, 0.6)).unwrap();
    driver.drop_file(&edited);
    driver.click("Replace");
    assert_eq!(saved_seconds(&mut driver), 0.6);
    assert_eq!(times(&driver.saved()["sound_effects"]), ["0.125", "0.75"]);

    driver.click("Delete sound");
    assert!(driver.notice().contains("its cues from 1 clip"));
    assert_eq!(driver.saved()["sound_effects"], json!({"0.75": "d"}));
    assert_eq!(driver.json(EVENTS), json!({"animationssounds/d": plain_event("d")}));
    assert!(!file.exists());
    driver.key_with(CTRL, Key::Z);
    assert_eq!(saved_seconds(&mut driver), 0.6);
}

#[test]
fn a_sounds_peak_snaps_to_a_pose_and_then_moves_with_it() {
    let mut driver = Driver::on(&swing());
    let (file, mut bytes) = (driver.home.path().join("thud.wav"), wav(0.01, 0.3));
    let loudest = 44 + 2 * (0.11 * RATE as f32) as usize;
    bytes[loudest..loudest + 2].copy_from_slice(&30_000_i16.to_le_bytes());
    fs::write(&file, bytes).unwrap();
    driver.send(Event::PointerMoved(driver.at("Sounds", 0.0)));
    driver.drop_file(&file);
    let cued_at = |driver: &mut Driver| -> f64 {
        times(&driver.saved()["sound_effects"])[0].parse().unwrap()
    };

    driver.drag(driver.at("Sounds", 0.05), driver.at("Sounds", 0.437), NONE);
    assert!((cued_at(&mut driver) - 0.39).abs() < 0.002);
    driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.75), NONE);
    assert!((cued_at(&mut driver) - 0.64).abs() < 0.002);

    driver.seek(0.75);
    driver.key(Key::B);
    let pin = driver.rect("Pin 1").center();
    driver.drag(pin, pin + vec2(driver.x(0.375) - driver.x(0.75), 0.0), NONE);
    assert!((cued_at(&mut driver) - 0.265).abs() < 0.002, "{}", cued_at(&mut driver));

    // This pose is after the sound's start, and before its peak.
    driver.seek(0.2917);
    driver.key(Key::K);
    driver.run("Ripple");
    driver.drag(driver.at("Pose", 0.2917), driver.at("Pose", 0.5417), NONE);
    assert_eq!(times(&driver.saved_arm()["position"]), ["0.0", "0.5417", "0.625"]);
    assert!((cued_at(&mut driver) - 0.515).abs() < 0.002, "{}", cued_at(&mut driver));
}
