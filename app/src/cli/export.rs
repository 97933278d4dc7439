//! `haymaker export`.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use haymaker_core::check::{Finding, check};
use haymaker_core::clip::Side;
use haymaker_core::export::{Export, Request};
use haymaker_core::pack::{Pack, Target, sound_name};
use haymaker_core::problem::Severity;
use haymaker_core::stack::Stack;
use haymaker_core::{Cancel, Version};
use serde_json::{Value, json};

use super::{Format, output, print, tell};
use crate::folders::Folders;
use crate::words::{count, tally};
use crate::{audio, diff};

const EXAMPLES: &str = "\
Examples:
  haymaker export my_pack --out my_pack.zip
  haymaker export slash.json --out my_pack --clip slash --target group:SWORD --action attack
  haymaker export bow.json --out my_pack --sound \"Bow Creak.wav\" --dry-run

A clip of the same name, or a rule entry of the same target and action, is replaced where it
stands. Everything else in PACK is kept, and the files that change are backed up first.";

/// Write a pack that is ready to load, or merge into one that exists
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// The pack's folder, or a path that ends in .zip
    #[arg(long, value_name = "PACK")]
    out: PathBuf,
    /// Export only this clip, with its _left and _right copies and its sounds
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// What plays the clip: group:SWORD, item:minecraft:mace or tag:minecraft:swords
    #[arg(long, requires_all = ["clip", "action"])]
    target: Option<Target>,
    /// The action that plays the clip, such as attack, mining, useItem, inspect or use_bow
    #[arg(long, value_name = "TYPE", requires = "target", value_parser = NonEmptyStringValueParser::new())]
    action: Option<String>,
    /// An Ogg, WAV, MP3 or FLAC file for a cued sound, matched by its name; may be repeated
    #[arg(long, value_name = "FILE")]
    sound: Vec<PathBuf>,
    /// With --clip, also take its rules, and the other clips that they name
    #[arg(long, requires = "clip", conflicts_with = "target")]
    with_rules: bool,
    /// Print the change as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(arguments: Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let Arguments { path, out, clip, target, action, sound, with_rules, dry_run } = arguments;
    let (source, _) = Pack::open(&path)?;
    anyhow::ensure!(
        !(out.is_file() && out.canonicalize().ok() == path.canonicalize().ok()),
        "{} is the input, which is never changed; give another --out",
        out.display()
    );
    let is_nested = std::path::absolute(&path).and_then(|source| {
        let out = std::path::absolute(&out)?;
        Ok(out != source && out.starts_with(source))
    });
    if is_nested.unwrap_or(false) {
        tell("warning: --out is inside the pack, so the next export will carry this one along");
    }
    let mut request = Request::default();
    (request.clip, request.takes_rules) = (clip, with_rules);
    request.version = version;
    request.rule = target.zip(action);
    for file in &sound {
        request.sounds.push((sound_name(file), audio::import(file, &Cancel::default())?));
    }

    let writer = (!dry_run).then(|| Folders::of_user().writer(&out));
    let export = Export::plan(&source, &request, &out)?;
    let findings = check(&Stack::new([source], version), 0);
    let is_exported = |it: &&Finding| {
        request.clip.as_ref().is_none_or(|name| {
            it.clip.as_deref().is_some_and(|own| own == name || Side::stem(own) == name)
        })
    };
    let weighty = findings
        .iter()
        .filter(is_exported)
        .filter(|it| it.problem.code.severity() < Severity::Note);
    if let Some(tally) = tally(weighty) {
        tell(format_args!("`haymaker check` finds {tally} in what is exported"));
    }
    for warning in export.warnings() {
        tell(format_args!("warning: {warning}"));
    }
    if let Some(writer) = &writer {
        export.write(writer)?;
        let (clips, files) =
            (count(export.clip_count(), "clip"), count(export.writes().len(), "file"));
        tell(format_args!("exported {clips} to {}: {files} written", out.display()));
        output::tell_of_backup(writer);
    }
    let diff = dry_run.then(|| diff::unified(export.writes()));
    match (format, diff) {
        (Format::Json, diff) => print(json!({
            "clips": export.clip_count(),
            "files": export.writes().iter().map(|write| write.path.as_str()).collect::<Value>(),
            "warnings": export.warnings(),
            "diff": diff,
        }))?,
        (Format::Text, Some(diff)) if !diff.is_empty() => print(diff.trim_end_matches('\n'))?,
        (Format::Text, _) => {}
    }
    Ok(())
}
