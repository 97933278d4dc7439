//! `haymaker import`.

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use clap::ValueEnum;
use haymaker_core::Version;
use haymaker_core::skeleton::Bone;

use haymaker_core::import::{Adjustment, Import};
use haymaker_core::pack::Pack;
use serde_json::{Value, json};

use super::convert_keys::LayoutName;
use super::{Format, output, print, printable, tell};
use crate::operations::import::import_into;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker import swings.bbmodel --layout v2 --out swings.animation.json --fix speed
  haymaker import gun.animation.json --layout v2 --out gun.json --bone righthand=right_arm";

/// Turn a Blockbench project, or a Bedrock or GeckoLib animation file, into a clip file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A .bbmodel or an animation file
    file: PathBuf,
    /// How its numbers are meant
    #[arg(long, value_enum)]
    layout: LayoutName,
    /// The clip file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Give one of its bones' keys to a bone of the rig. Repeatable
    #[arg(long, value_name = "NAME=BONE", value_parser = parse_bone)]
    bone: Vec<(String, Bone)>,
    /// Fix something that Punchy! would play differently. Repeatable
    #[arg(long, value_enum, value_delimiter = ',')]
    fix: Vec<Fix>,
    /// Leave a project's keys between its frames, where Blockbench's export would not
    #[arg(long)]
    keep_times: bool,
    /// Print the file, and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Fix {
    Speed,
    BothArms,
    LongWay,
    Bulge,
    Order,
    All,
}

const FIXES: [(Fix, Adjustment); 5] = [
    (Fix::Speed, Adjustment::Speed),
    (Fix::BothArms, Adjustment::BothArms),
    (Fix::LongWay, Adjustment::LongWay),
    (Fix::Bulge, Adjustment::Bulge),
    (Fix::Order, Adjustment::Order),
];

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let Arguments { file, out, .. } = arguments;
    let import =
        Import::open(file).with_context(|| format!("{} cannot be imported", file.display()))?;
    output::check_not_input(out, [file.as_path()])?;
    let mut options = import.options(arguments.layout.into());
    for (name, bone) in &arguments.bone {
        ensure!(
            import.bones().contains(name.as_str()),
            "no bone called `{name}` has keys in {}",
            file.display()
        );
        options.bones.retain(|_, other| other != bone);
        options.bones.insert(name.clone(), *bone);
    }
    let chosen = FIXES
        .iter()
        .filter(|(fix, _)| arguments.fix.contains(fix) || arguments.fix.contains(&Fix::All));
    options.adjustments.extend(chosen.map(|(_, it)| *it).chain([Adjustment::Length]));
    options.adjustments.extend((!arguments.keep_times).then_some(Adjustment::Frames));
    let (pack, added) = output::with_progress(|progress| {
        import_into(Pack::new("imported"), &import, &options, version, progress)
    })?;
    let bytes = pack.clip_files().next().context("there is no clip to write")?.1.to_bytes();

    let mut differences = Vec::new();
    for difference in import.differences(&options) {
        let is_fixed = difference.adjustment.is_some_and(|it| options.adjustments.contains(&it));
        let flag = FIXES
            .iter()
            .find(|(_, it)| Some(*it) == difference.adjustment)
            .and_then(|(fix, _)| fix.to_possible_value());
        let remedy = match (difference.adjustment, &flag) {
            (Some(adjustment), _) if is_fixed => format!("; done: {}", adjustment.remedy()),
            (Some(adjustment), Some(flag)) => {
                format!("; --fix {} would {}", flag.get_name(), adjustment.remedy())
            }
            _ => String::new(),
        };
        tell(format_args!(
            "note: {} ({}){remedy}",
            difference.text,
            words::count(difference.clips.len(), "clip")
        ));
        differences.push(
            json!({"message": difference.text, "clips": difference.clips, "fixed": is_fixed}),
        );
    }
    words::renamed(&added).iter().for_each(|line| tell(format_args!("warning: {line}")));
    let clips: Value =
        added.iter().map(|clip| json!({"name": clip.name, "original_name": clip.wanted})).collect();
    let mut report = json!({"clips": clips, "differences": differences});
    let mut text =
        printable(&format!("wrote {} to {}", words::count(added.len(), "clip"), out.display()));
    if arguments.dry_run {
        text = String::from_utf8_lossy(&bytes).into_owned();
        report["text"] = text.as_str().into();
    } else {
        output::write(out, &bytes)?;
    }
    Ok(if format == Format::Json { print(report) } else { print(text) }?)
}

fn parse_bone(text: &str) -> Result<(String, Bone), String> {
    let (name, bone) = text.rsplit_once('=').ok_or("write it as NAME=BONE")?;
    let bone = Bone::named(bone)
        .ok_or_else(|| format!("the rig's bones are {}", Bone::ALL.map(Bone::name).join(", ")))?;
    Ok((name.to_owned(), bone))
}
