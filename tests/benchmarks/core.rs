//! Times the core at the sizes of real packs. The clips are generated, so this needs no corpus.

use std::error::Error;
use std::fmt::Write as _;
use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::Vec3;
use haymaker_core::bake::{ConvertOptions, Progress, convert};
use haymaker_core::clip::{Bone, Channel, ClipFile, Moment};
use haymaker_core::edit::{Document, KeyRef};
use haymaker_core::pack::{Pack, PackPath};
use haymaker_core::{Time, Version};

/// The keys in the largest real clip, and in an ordinary one.
const SIZES: [u32; 2] = [251_783, 270];

fn file_with(keys: u32) -> Result<String, std::fmt::Error> {
    let mut text =
        String::from(r#"{"animations": {"a": {"bones": {"itemgrip_right": {"position": {"#);
    for index in 0..keys {
        let (time, x) = (f64::from(index) / 400.0, f64::from(index % 90) / 10.0);
        write!(text, r#"{}"{time}": [{x}, 0, -3.6]"#, if index == 0 { "" } else { ", " })?;
    }
    Ok(text + "}}}}}}")
}

/// The median of 15 rounds.
fn time<T>(repeats: u32, mut work: impl FnMut() -> T) -> Duration {
    let mut round = || {
        let start = Instant::now();
        (0..repeats).for_each(|_| drop(black_box(work())));
        start.elapsed() / repeats
    };
    let mut rounds: Vec<_> = (0..15).map(|_| round()).collect();
    rounds.sort_unstable();
    rounds[7]
}

/// Legacy arm rotation on three axes at 24 keys a second, which needs added keys all along.
fn time_converting() -> Result<(), Box<dyn Error>> {
    for keys in [100_u16, 1000, 10_000] {
        let key = |index| {
            let at = f32::from(index) / 24.0;
            (
                at.to_string(),
                serde_json::json!([5.0, 7.0, 3.0].map(|rate| (40.0 * (at * rate).sin()).round())),
            )
        };
        let bones = serde_json::json!({"right_arm": {"rotation": (0..keys).map(key).collect::<serde_json::Value>()}});
        let text = serde_json::json!({"animations": {"a": {"animation_length": f32::from(keys) / 24.0, "bones": bones}}});
        let file = ClipFile::read(text.to_string().as_bytes());
        let clip = file.entries()[0].clip().ok_or("dropped")?;
        let took = time(1, || convert(clip, &ConvertOptions::default(), &Progress::default()));
        println!("convert {keys} rotation keys: {took:.2?}");
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    time_converting()?;
    for keys in SIZES {
        let text = file_with(keys)?;
        println!("{keys} keys, {} kB", text.len() / 1000);
        let report = |name: &str, took: Duration| println!("  {name:<28}{took:>10.2?}");
        report("read", time(1, || ClipFile::read(text.as_bytes())));
        report(
            "serde_json to a Value",
            time(1, || serde_json::from_str::<serde_json::Value>(&text)),
        );

        let path = PackPath::new("assets/punchy/animations/a.json").ok_or("bad path")?;
        let pack = Pack::from_files("a", [(path, text.as_bytes().into())]);
        let entry = pack.find("a").ok_or("no clip")?.1;
        let (id, clip) = (entry.id(), entry.clip().ok_or("dropped")?);
        let between = Time::rounded(f64::from(keys) / 800.0 + 0.001).ok_or("bad time")?;
        report(
            "sample a pose",
            time(10_000, || clip.sample(black_box(Moment::at(between)), Version::default())),
        );

        let mut document = Document::new(pack.clone());
        let at = KeyRef { track: Bone::GripRight.track(Channel::Position), time: between };
        let add_and_undo = || {
            let added = document.edit("Add", |edit| edit.key_value(id, at, Vec3::ONE));
            document.go_to(0);
            added
        };
        report("add a key and undo", time(1000, add_and_undo));
        document.go_to(1);
        report(
            "write the edited file",
            time(1, || document.pack().clip_files().map(|(_, file)| file.to_bytes()).last()),
        );
    }
    Ok(())
}
