//! `haymaker export`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::builder::NonEmptyStringValueParser;
use haymaker_core::check::{Finding, check};
use haymaker_core::export::{Export, Request, destination};
use haymaker_core::pack::{Pack, PackPath, Target, resolved, sound_name};
use haymaker_core::problem::Severity;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Version};
use serde_json::{Value, json};

use super::{Format, output, print, tell};
use crate::folders::Folders;
use crate::words::{self, count, tally};
use crate::{audio, diff};

const EXAMPLES: &str = "\
Examples:
  haymaker export my_pack --out my_pack.zip --replace
  haymaker export my_pack --out my_pack.zip --include notes.txt --exclude \"*_old.json\"
  haymaker export slash.json --out my_pack --clip slash --target group:SWORD --action attack
  haymaker export bow.json --out my_pack --sound \"Bow Creak.wav\" --dry-run

A clip of the same name, or a rule entry of the same target and action, is replaced where it
stands. Without --replace, everything else in PACK is kept. What changes is backed up first.";

/// Write a pack that is ready to load, or merge into one that exists
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// The pack's folder, or a path that ends in .zip. A game's resourcepacks folder gets the pack inside
    #[arg(long, value_name = "PACK")]
    out: PathBuf,
    /// Make PACK exactly what is exported, and remove all else from it
    #[arg(long)]
    replace: bool,
    /// Also take these working files, which stay out by default. Repeatable
    #[arg(long, value_name = "GLOB", conflicts_with = "clip")]
    include: Vec<String>,
    /// Leave these files out. Repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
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
    let (mut source, disk) = Pack::open(&arguments.path)?;
    let out = destination(&arguments.out, &words::export_name(source.name()))?;
    ensure!(
        !(out.is_file() && out == resolved(&arguments.path)),
        "{} is the input, which is never changed; give another --out",
        out.display()
    );
    let mut request = Request::default();
    (request.clip, request.takes_rules) = (arguments.clip, arguments.with_rules);
    (request.include, request.exclude) = (arguments.include, arguments.exclude);
    (request.replaces, request.source_path) =
        (arguments.replace, disk.home().path().map(Path::to_owned));
    (request.rule, request.version) = (arguments.target.zip(arguments.action), version);
    for file in &arguments.sound {
        request.sounds.push((sound_name(file), audio::import(file, &Progress::default())?));
    }
    let writer = (!arguments.dry_run).then(|| Folders::of_user().writer(&out));
    // A pack can be exported into itself to write a rule, and another writer may have been first.
    if disk.home().path().is_some_and(|home| home.starts_with(&out)) {
        (source, _) = Pack::open(&arguments.path)?;
    }
    let export = Export::plan(&source, &request, &out)?;
    tell_of_problems(source, &request, &export);
    if let Some(writer) = &writer {
        export.write(writer)?;
        let clips = count(export.clip_count, "clip");
        tell(format_args!("exported {clips} to {}: {}", out.display(), words::changes(&export)));
        output::tell_of_backup(writer);
    }
    let [added, changed, removed] = export.changes();
    let (kept, left_out) = (Vec::from_iter(&export.kept), Vec::from_iter(&export.left_out));
    for (heading, names) in [
        ("removed", names(&removed)),
        ("left out, which --include adds", names(&left_out)),
        ("files that stay there, which --replace removes", names(&kept)),
        (
            "clips that stay there, which --replace removes",
            export.kept_clips.iter().map(String::as_str).collect(),
        ),
    ] {
        if !names.is_empty() {
            tell(format_args!("{heading}: {}", words::some_of(&names, 50)));
        }
    }
    let diff = arguments.dry_run.then(|| diff::unified(&export.writes));
    match (format, diff) {
        (Format::Json, diff) => print(json!({
            "clips": export.clip_count,
            "files": export.writes.iter().map(|write| write.path.as_str()).collect::<Value>(),
            "warnings": export.warnings,
            "diff": diff,
            "out": out.display().to_string(),
            "added": names(&added),
            "changed": names(&changed),
            "removed": names(&removed),
            "left_out": names(&left_out),
            "kept": names(&kept),
            "kept_clips": export.kept_clips,
        }))?,
        (Format::Text, Some(diff)) if !diff.is_empty() => print(diff.trim_end_matches('\n'))?,
        (Format::Text, _) => {}
    }
    Ok(())
}

fn names<'a>(paths: &[&'a PackPath]) -> Vec<&'a str> {
    paths.iter().map(|path| path.as_str()).collect()
}

fn tell_of_problems(source: Pack, request: &Request, export: &Export) {
    let is_exported = |it: &&Finding| match &request.clip {
        Some(name) => it.clip.as_deref().is_some_and(|own| own == name || Side::stem(own) == name),
        None => export.left_out.binary_search_by(|path| path.as_str().cmp(&it.file)).is_err(),
    };
    let findings = check(&Stack::new([source], request.version), 0);
    let weighty = findings
        .iter()
        .filter(is_exported)
        .filter(|it| it.problem.code.severity() == Severity::Warning);
    if let Some(tally) = tally(weighty) {
        tell(format_args!("`haymaker check` finds {tally} in what is exported"));
    }
    export.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}
