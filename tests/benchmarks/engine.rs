//! Reading, sampling and Molang.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context as _;
use glam::Vec3;
use haymaker_core::clip::{ClipFile, Moment};
use haymaker_core::edit::{KeyRef, Prepared};
use haymaker_core::molang::Expression;
use haymaker_core::skeleton::{Bone, Channel};
use haymaker_core::{Progress, Time, Version};

use super::material::{self, Material};
use super::processes::{Job, cost};
use super::table::{self, Figure};

/// The median of 15 rounds. `work` is given a time that runs through a second.
fn time<T>(repeats: u32, mut work: impl FnMut(f32) -> T) -> Figure {
    let mut round = || {
        let start = Instant::now();
        (0..repeats).for_each(|nth| drop(black_box(work(black_box((nth % 1000) as f32 / 1000.0)))));
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    table::median((0..15).map(|_| round()).collect())
}

/// The whole of the job that follows a drag.
fn rebake(seconds: u16) -> anyhow::Result<Figure> {
    let (document, id) = material::eased(seconds)?;
    let time_of_key = Time::new(f32::from(seconds / 2) + 0.5).unwrap_or_default();
    let at = KeyRef { track: Bone::RightArm.track(Channel::Rotation), time: time_of_key };
    let edit = |_| {
        Prepared::new(
            document.pack().clone(),
            Version::default(),
            &Progress::default(),
            "Key",
            |edit| edit.key_value(id, at, Vec3::splat(12.0)),
        )
    };
    edit(0.0)?;
    Ok(time(20, edit))
}

pub(super) fn run(material: &Material, molangjs: Option<f64>) -> anyhow::Result<()> {
    let bytes: Arc<[u8]> = std::fs::read(&material.largest)?.into();
    let baseline = time(1, |_| serde_json::from_slice::<serde_json::Value>(&bytes));
    table::compare(
        "Read the largest clip",
        time(1, |_| ClipFile::read(Arc::clone(&bytes))),
        (baseline, "`serde_json` to a `Value`"),
        1.0,
    );
    let peak = Figure::Bytes(cost(Job::Open, &material.largest)?.peak_bytes);
    table::compare("Its peak memory", peak, (Figure::Bytes(bytes.len() as f64), "the file"), 10.0);

    let file = ClipFile::read(material::clip_file("a", 2700, "use_keyframes_v2").as_bytes());
    let clip = file.entries()[0].clip().context("the generated clip does not load")?;
    let pose = |seconds| {
        clip.sample(Moment::at(Time::new(seconds).unwrap_or_default()), Version::default())
    };
    table::within("A pose of 27 channels", time(20_000, pose), 1e-6);
    let [short, long] = [rebake(1)?, rebake(60)?];
    table::compare("The bake after a one-key edit, 60 s of eases", long, (short, "1 s"), 2.0);

    let (text, work) = ("math.sin(query.anim_time * 360) * 4", "A Molang sine");
    let expression = Expression::parse(text)?;
    let figure = time(1_000_000, |clock| expression.evaluate(clock));
    match molangjs {
        Some(nanoseconds) => {
            table::compare(work, figure, (Figure::Seconds(nanoseconds / 1e9), "molangjs"), 0.25)
        }
        None => table::state(work, figure, "molangjs was not run"),
    }
    Ok(())
}
