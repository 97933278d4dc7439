//! `haymaker items`.

use std::path::PathBuf;

use haymaker_core::Version;
use haymaker_core::fit::suggest;
use haymaker_core::playback::Usage;
use haymaker_core::skeleton::Side;
use rayon::prelude::*;
use serde_json::json;

use super::assets::Assets;
use super::{Format, open_packs, print, printable, tell};
use crate::picture::Sources;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker items --assets mods/knights.jar
  haymaker items my_pack --assets ~/.minecraft --format json";

/// List the items of a game or a mod, with their groups and what `fit` would suggest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Packs whose rules and items count too, the highest first
    #[arg(value_name = "PACK", required_unless_present = "paths")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    assets: Assets,
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let (stack, scenery) =
        arguments.assets.load(open_packs(&arguments.packs)?, version, Sources::default())?;
    let describe = |id: &&str| {
        let (item, suggested) = (stack.item(id), suggest(&stack, &scenery.library, id));
        let look = scenery.library.in_hand(&item, Side::Right, Usage::Idle);
        let class = suggested.as_ref().ok().map(|it| it.class);
        let entry = json!({
            "id": id,
            "name": words::item_in(stack.catalog(), Some(&item)),
            "group": item.group(),
            "drawn": if look.is_stand_in { "stand_in" } else if look.pivots.is_empty() { "model" } else { "parts" },
            "suggestion": class.map(|it| &it.group),
            "reason": suggested.as_ref().map_or_else(String::clone, |it| it.reason.clone()),
            "class": class.map(|it| &it.name),
            "fault": look.fault,
        });
        let advice = suggested.map(|it| {
            format!(", suggested {} as a {}. {}", it.class.group, it.class.name, it.reason)
        });
        let line =
            format!("{id}: {}{}", item.group().unwrap_or_default(), advice.unwrap_or_default());
        (entry, (line, look.remark().map(|remark| format!("warning: {id} {remark}"))))
    };
    let ids = Vec::from_iter(stack.catalog().ids());
    let (entries, (lines, warnings)): (Vec<_>, (Vec<_>, Vec<_>)) =
        ids.par_iter().map(describe).unzip();
    warnings.iter().flatten().for_each(tell);
    match format {
        Format::Json => print(json!({"items": entries}))?,
        Format::Text if lines.is_empty() => tell("these files have no items"),
        Format::Text => print(printable(&lines.join("\n")))?,
    }
    Ok(())
}
