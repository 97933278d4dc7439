//! `haymaker sample`.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use glam::Mat4;
use haymaker_core::clip::{Clip, Pose};
use haymaker_core::pack::Pack;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::Bone;
use haymaker_core::{Time, Version};
use serde_json::{Map, Value, json};

use super::{print, short};

/// Print the matrices of all nine bones at some times, always as JSON
#[derive(clap::Args)]
#[command(after_help = "Example:\n  haymaker sample my_pack --clip slash_right --times 0,0.25\n\n\
    A matrix is 16 numbers, column by column, in model units.")]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// The clip's exact name
    #[arg(long, value_name = "NAME")]
    clip: String,
    /// Clip seconds since the start, which the clip's loop mode wraps or clamps
    #[arg(long, required = true, value_delimiter = ',', allow_hyphen_values = true, value_parser = parse_time)]
    times: Vec<Time>,
}

pub(super) fn run(arguments: &Arguments, version: Version) -> anyhow::Result<()> {
    let (pack, _) = Pack::open(&arguments.path)?;
    let clip = find_clip(&pack, &arguments.clip)?;
    let sample = |&time: &Time| {
        let pose = clip.sample(clip.moment_after(time), version);
        let bones = Bone::ALL
            .into_iter()
            .map(|bone| Ok((bone.name().to_owned(), matrices(&Rig::of(version), bone, &pose)?)));
        Ok(
            json!({"time": short(time.seconds()), "bones": bones.collect::<anyhow::Result<Map<_, _>>>()?}),
        )
    };
    let samples = arguments.times.iter().map(sample).collect::<anyhow::Result<Value>>()?;
    Ok(print(json!({"clip": clip.name(), "samples": samples}))?)
}

fn matrices(rig: &Rig, bone: Bone, pose: &Pose) -> anyhow::Result<Value> {
    let numbers = |matrix: Mat4| {
        ensure!(matrix.is_finite(), "the keys of `{}` are too large to give a pose", bone.name());
        Ok(matrix.to_cols_array().into_iter().map(|number| short(number + 0.0)).collect::<Value>())
    };
    let mut value =
        json!({"local": numbers(rig.local(bone, pose))?, "model": numbers(rig.model(bone, pose))?});
    if let Some(side) = bone.side().filter(|_| bone.is_grip()) {
        value["grip"] = numbers(rig.grip(side, pose))?;
    }
    Ok(value)
}

pub(super) fn find_clip<'a>(pack: &'a Pack, name: &str) -> anyhow::Result<&'a Clip> {
    let clip = find_any_clip(pack, name)?;
    let kind = if clip.format().moves_parts { "an item clip" } else { "a file of the Emote mod" };
    ensure!(
        clip.format().is_first_person,
        "`{name}` is {kind}, and this command is for Punchy! clips of the arms"
    );
    Ok(clip)
}

/// An item clip or an emote will do too.
pub(super) fn find_any_clip<'a>(pack: &'a Pack, name: &str) -> anyhow::Result<&'a Clip> {
    let entry = pack.find_any(name).map(|(_, entry)| entry);
    if let Some(clip) = entry.and_then(|entry| entry.clip()) {
        return Ok(clip);
    }
    let causes = pack.problems().into_iter().filter(|found| match (entry, &found.clip) {
        (Some(entry), Some((id, _))) => {
            entry.id() == *id && (found.problem.is_error() || entry.error().is_none())
        }
        (None, None) => found.problem.is_error(),
        _ => false,
    });
    let causes: String = causes.map(|found| format!("\n  {found}")).collect();
    Err(match entry {
        Some(_) => anyhow!("the game does not load the clip `{name}`:{causes}"),
        None if causes.is_empty() => {
            anyhow!("there is no clip called `{name}`; `haymaker list` shows the names")
        }
        None => anyhow!(
            "there is no clip called `{name}`, unless it is in a file that does not load:{causes}"
        ),
    })
}

pub(super) fn parse_time(text: &str) -> Result<Time, &'static str> {
    let time = text.trim().parse().ok().and_then(Time::new).filter(|&time| time >= Time::ZERO);
    time.ok_or("a time is a number of seconds, 0 or more")
}
