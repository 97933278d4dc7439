//! `haymaker export-project`.

use std::path::PathBuf;

use anyhow::ensure;
use haymaker_core::Version;
use haymaker_core::clip::Clip;
use haymaker_core::project::{Project, ProjectKind};
use haymaker_core::stack::Question;
use serde_json::json;

use super::assets::Assets;
use super::render::cast;
use super::sample::find_clip;
use super::why::parse_item;
use super::{Format, open_packs, output, print, tell};
use crate::picture::Sources;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker export-project my_pack --out arms.glb
  haymaker export-project my_pack --out slash.bbmodel --clip slash_right --item diamond_axe --assets 26.3.jar

`haymaker import FILE --onto my_pack` brings the motion back.";

/// Write a pack's arm clips as a .glb for Blender, or as a .bbmodel for Blockbench
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// A file that ends in .glb or .bbmodel
    #[arg(long, value_name = "FILE", value_parser = parse_out)]
    out: (PathBuf, ProjectKind),
    /// Only this clip
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// What the hand holds, or none [default: the item that most of the clips are for]
    #[arg(long, value_name = "ID", value_parser = parse_item)]
    item: Option<String>,
    #[command(flatten)]
    assets: Assets,
}

fn parse_out(text: &str) -> Result<(PathBuf, ProjectKind), &'static str> {
    Ok((
        text.into(),
        ProjectKind::of(text.as_ref()).ok_or("the name has to end in .glb or .bbmodel")?,
    ))
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let (out, kind) = &arguments.out;
    output::check_not_input(
        out,
        [&arguments.path].into_iter().chain(&arguments.assets.paths).map(PathBuf::as_path),
    )?;
    let (stack, scenery) = arguments.assets.load(
        open_packs(std::slice::from_ref(&arguments.path))?,
        version,
        Sources::default(),
    )?;
    let pack = &stack.packs()[0];
    let item = arguments.item.as_deref().and_then(|id| Question::new(id, "").item);
    if let Some(doubt) = item.and_then(|id| stack.doubt_about(&id)) {
        tell(format_args!("warning: {doubt}"));
    }
    let clips = match &arguments.clip {
        Some(name) => vec![find_clip(pack, name)?.clone()],
        None => {
            pack.problems()
                .iter()
                .filter(|it| it.problem.is_error())
                .for_each(|it| tell(format_args!("left out: {it}")));
            pack.arm_clips().cloned().collect()
        }
    };
    ensure!(!clips.is_empty(), "there are no arm clips in {}", pack.name());
    let mut items = Vec::from_iter(
        clips.iter().filter_map(|it| cast(&stack, Some(it), arguments.item.as_deref(), None).item),
    );
    items.sort_by(|a, b| a.id().cmp(b.id()));
    let item =
        items.chunk_by(|a, b| a.id() == b.id()).max_by_key(|it| it.len()).map(|it| it[0].clone());
    let report = json!({"file": out.display().to_string(), "clips": Vec::from_iter(clips.iter().map(Clip::name))});
    let count = words::count(clips.len(), "clip");
    let project = Project::new(clips, item.as_ref(), &stack, (&scenery.library, &scenery.skin));
    output::write(out, &output::with_progress(|progress| project.encode(*kind, progress))?)?;
    match format {
        Format::Json => print(report)?,
        Format::Text => tell(format_args!("wrote {count} to {}", out.display())),
    }
    Ok(())
}
