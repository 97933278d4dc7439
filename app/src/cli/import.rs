//! `haymaker import`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::ValueEnum;
use haymaker_core::Version;
use haymaker_core::import::{Adjustment, Difference, Import, ImportOptions};
use haymaker_core::model::Model;
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::Bone;
use serde_json::{Value, json};

use super::changing::Place;
use super::convert_keys::LayoutName;
use super::{Format, output, print, printable, tell};
use crate::operations::import::{import_into, import_onto, sounds_of};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker import swings.bbmodel --layout v2 --out swings.animation.json
  haymaker import gun.animation.json --layout v2 --out gun.json --bone righthand=right_arm --set v.recoil=3
  haymaker import arms.glb --onto my_pack";

/// Turn a Blockbench project, a Bedrock or GeckoLib animation file, or a glTF model's motion into clips
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A .bbmodel, an animation file, a .glb or a .gltf
    file: PathBuf,
    /// How its numbers are meant. A glTF model is the same in either, and becomes V2 unless this is given
    #[arg(long, value_enum, conflicts_with = "onto")]
    layout: Option<LayoutName>,
    /// The clip file to write. With --onto, a copy of the pack
    #[arg(long, value_name = "FILE", required_unless_present = "onto")]
    out: Option<PathBuf>,
    /// Replace the motion of this pack's clips of the same names, and keep all else of them
    #[arg(long, value_name = "PACK")]
    onto: Option<PathBuf>,
    /// Give one of its bones' motion to a bone of the rig. Repeatable
    #[arg(long, value_name = "NAME=BONE", value_parser = parse_bone)]
    bone: Vec<(String, Bone)>,
    /// Give a value to a query or a variable that the notes name. Repeatable
    #[arg(long, value_name = "NAME=MOLANG", value_parser = parse_value)]
    set: Vec<(String, String)>,
    /// Fix something that Punchy! would play differently [default: all but frames]
    #[arg(long, value_enum, value_delimiter = ',')]
    fix: Vec<Fix>,
    /// Leave one of those as it is
    #[arg(long, value_enum, value_delimiter = ',', value_name = "FIX")]
    no_fix: Vec<Fix>,
    /// Move no key, even with --fix all
    #[arg(long)]
    keep_times: bool,
    /// Print the file or the change, and write nothing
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
    Frames,
    TurnRound,
    All,
}

const FIXES: [(Fix, Adjustment); 7] = [
    (Fix::Speed, Adjustment::Speed),
    (Fix::BothArms, Adjustment::BothArms),
    (Fix::LongWay, Adjustment::LongWay),
    (Fix::Bulge, Adjustment::Bulge),
    (Fix::Order, Adjustment::Order),
    (Fix::Frames, Adjustment::Frames),
    (Fix::TurnRound, Adjustment::TurnRound),
];

impl Arguments {
    /// What is wrong with them that clap cannot tell.
    pub(super) fn conflict(&self) -> Option<&'static str> {
        let lacks_layout =
            self.layout.is_none() && self.onto.is_none() && !Model::is_named_like_one(&self.file);
        let has_two = |(name, bone): &(String, Bone)| {
            self.bone.iter().any(|it| it.1 == *bone && it.0 != *name)
        };
        if lacks_layout {
            Some("say with --layout v2 or --layout legacy how the file's numbers are meant")
        } else {
            self.bone
                .iter()
                .any(has_two)
                .then_some("two --bone flags name one bone of the rig, which can follow only one")
        }
    }
    fn options(&self, import: &Import) -> anyhow::Result<ImportOptions> {
        let (mut options, names) =
            (import.options(self.layout.map(Into::into).unwrap_or_default()), import.bones());
        for (name, bone) in &self.bone {
            let found = names
                .get(name.as_str())
                .or_else(|| names.iter().find(|it| it.to_lowercase() == name.to_lowercase()));
            let found = found.with_context(|| {
                format!("no bone called `{name}` moves in {}", self.file.display())
            })?;
            options.bones.retain(|_, other| other != bone);
            options.bones.insert((*found).to_owned(), *bone);
        }
        let named = |list: &[Fix]| {
            Vec::from_iter(
                FIXES
                    .iter()
                    .filter(|(fix, _)| list.contains(fix) || list.contains(&Fix::All))
                    .map(|it| it.1),
            )
        };
        let (wanted, unwanted) = (named(&self.fix), named(&self.no_fix));
        options.adjustments.retain(|it| !unwanted.contains(it));
        options.adjustments.extend(
            wanted.into_iter().filter(|it| !(self.keep_times && *it == Adjustment::Frames)),
        );
        let given = Vec::from_iter(
            self.set.iter().map(|(name, value)| (name, options.set_value(name, value))),
        );
        let differences = if given.is_empty() { Vec::new() } else { import.differences(&options) };
        for (written, name) in given {
            let is_asked_for = differences
                .iter()
                .filter_map(|it| it.assumption.as_ref())
                .any(|(it, _)| *it == name);
            ensure!(is_asked_for, "nothing in {} asks for `{written}`", self.file.display());
        }
        Ok(options)
    }
}

/// Prints each as a note, and returns them as JSON.
fn differences(import: &Import, options: &ImportOptions, is_onto: bool) -> Vec<Value> {
    let mut all = import.differences(options);
    all.retain(|it| !is_onto || it.bears_on_motion());
    let report = |difference: Difference| {
        let is_fixed = difference.adjustment.is_some_and(|it| options.adjustments.contains(&it));
        let flag = FIXES
            .iter()
            .find(|(_, it)| Some(*it) == difference.adjustment)
            .and_then(|(fix, _)| fix.to_possible_value());
        let remedy = match (difference.adjustment, &flag, &difference.assumption) {
            (Some(adjustment), ..) if is_fixed => format!("; done: {}", adjustment.remedy()),
            (Some(adjustment), Some(flag), _) => {
                format!("; --fix {} would {}", flag.get_name(), adjustment.remedy())
            }
            (.., Some((name, _))) if !options.values.contains_key(name) => {
                "; --set gives it another value".to_owned()
            }
            _ => String::new(),
        };
        let channels = Vec::from_iter(difference.channels.iter().map(String::as_str));
        let place = if channels.is_empty() {
            words::count(difference.clips.len(), "clip")
        } else {
            words::some_of(&channels, 3)
        };
        tell(format_args!("note: {} ({place}){remedy}", difference.text));
        let assumed =
            difference.assumption.map(|(name, value)| json!({"name": name, "value": value}));
        json!({"message": difference.text, "clips": difference.clips, "channels": channels, "assumed": assumed, "fixed": is_fixed})
    };
    all.into_iter().map(report).collect()
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let Arguments { file, out, onto, dry_run, .. } = arguments;
    let import =
        Import::open(file).with_context(|| format!("{} cannot be imported", file.display()))?;
    let options = arguments.options(&import)?;
    ensure!(
        !import.is_model() || !options.bones.is_empty() || import.bones().is_empty(),
        "none of its bones is one of the rig's; say with --bone which are the fists and the grips: {}",
        words::some_of(&Vec::from_iter(import.bones()), 40)
    );
    match (onto, out) {
        (Some(pack), _) => replace(
            &Place::new(pack.clone(), out.clone(), *dry_run),
            (&import, &options),
            version,
            format,
        ),
        (None, out) => write(
            arguments,
            out.as_deref().context("give --out or --onto")?,
            (&import, &options),
            version,
            format,
        ),
    }
}

fn replace(
    place: &Place,
    (import, options): (&Import, &ImportOptions),
    version: Version,
    format: Format,
) -> anyhow::Result<()> {
    let (pack, storage) = place.open()?;
    let (pack, replaced) = output::with_progress(|progress| {
        import_onto((pack, None), import, options, version, progress)
    })?;
    let differences = differences(import, options, true);
    replaced.notes.iter().for_each(|note| tell(format_args!("note: {note}")));
    ensure!(
        import.names().any(|name| pack.find(name).is_some()),
        "{} has none of its clips; use --layout and --out to import them as new ones",
        place.path().display()
    );
    let lines = replaced
        .changed
        .iter()
        .map(|name| printable(&format!("{name} has the file's motion")))
        .collect();
    let report = json!({"changed": replaced.changed, "same": replaced.same, "notes": replaced.notes, "differences": differences});
    place.finish((&pack, storage), format, (report, lines))
}

fn write(
    arguments: &Arguments,
    out: &Path,
    (import, options): (&Import, &ImportOptions),
    version: Version,
    format: Format,
) -> anyhow::Result<()> {
    output::check_not_input(out, [arguments.file.as_path()])?;
    let (pack, added) = output::with_progress(|progress| {
        import_into(Pack::new("imported"), (import, &Vec::new()), options, version, progress)
    })?;
    let bytes = pack.clip_files().next().context("there is no clip to write")?.1.to_bytes();
    let differences = differences(import, options, false);
    let (sounds, notes) =
        output::with_progress(|progress| sounds_of(import, &arguments.file, progress));
    notes
        .iter()
        .chain(&words::renamed(&added))
        .for_each(|line| tell(format_args!("warning: {line}")));
    let clips: Value =
        added.iter().map(|clip| json!({"name": clip.name, "original_name": clip.wanted})).collect();
    let mut report = json!({"clips": clips, "differences": differences, "notes": notes});
    let mut text =
        printable(&format!("wrote {} to {}", words::count(added.len(), "clip"), out.display()));
    if arguments.dry_run {
        text = String::from_utf8_lossy(&bytes).into_owned();
        report["text"] = text.as_str().into();
    } else {
        output::write(out, &bytes)?;
        for (name, ogg) in sounds {
            let path = out.with_file_name(format!("{}.ogg", name.replace('/', "_")));
            if !path.exists() {
                output::write(&path, &ogg)?;
            }
            tell(format_args!(
                "the sound `{name}` is {}; give that to `export --sound`",
                path.display()
            ));
        }
    }
    Ok(if format == Format::Json { print(report) } else { print(text) }?)
}

fn parse_value(text: &str) -> Result<(String, String), String> {
    let (name, value) = text
        .split_once('=')
        .filter(|(_, value)| !value.trim().is_empty())
        .ok_or("write it as NAME=MOLANG")?;
    ImportOptions::fault_of_value(value)
        .map_or_else(|| Ok((name.to_owned(), value.to_owned())), Err)
}

fn parse_bone(text: &str) -> Result<(String, Bone), String> {
    let (name, bone) = text.rsplit_once('=').ok_or("write it as NAME=BONE")?;
    let bone = Bone::named(&bone.to_lowercase())
        .ok_or_else(|| format!("the rig's bones are {}", Bone::ALL.map(Bone::name).join(", ")))?;
    Ok((name.to_owned(), bone))
}
