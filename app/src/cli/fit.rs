//! `haymaker fit`.

use std::collections::BTreeSet;

use anyhow::{Context as _, ensure};
use haymaker_core::Version;
use haymaker_core::edit::Document;
use haymaker_core::fit::{Fitted, fit, mod_of};
use serde_json::json;

use super::assets::Assets;
use super::changing::Place;
use super::{Format, output, printable};
use crate::picture::Sources;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker fit my_pack --assets mods/knights.jar
  haymaker fit my_pack --assets ~/.minecraft --mod magistuarmory --dry-run

`items` gives the reason for each suggestion, and `render --sheet 1` shows the result.";

/// Write a group, a combo and a pose for each weapon and tool that a pack has no rule for
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("paths", |it| it.required(true)))]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    assets: Assets,
    /// Only the items of this mod
    #[arg(long = "mod", value_name = "NAMESPACE")]
    only: Option<String>,
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let (pack, storage) = arguments.place.open()?;
    // Its rules would seem to be missing, and be written a second time.
    if let Some((path, file)) = pack.rule_files().find(|(_, file)| !file.problems().is_empty()) {
        let problem = &file.problems()[0];
        anyhow::bail!(
            "{path}, line {}: {}. Mend that first, as it may have rules for these items",
            problem.line,
            problem.message
        );
    }
    let (stack, scenery) =
        arguments.assets.load(vec![pack.clone()], version, Sources::default())?;
    let (only, mods) =
        (arguments.only.as_deref(), BTreeSet::from_iter(stack.catalog().ids().map(mod_of)));
    ensure!(
        only.is_none_or(|it| mods.contains(it)),
        "there are no items of `{}`; these files have those of {}",
        only.unwrap_or_default(),
        Vec::from_iter(mods).join(", ")
    );
    let groups = output::with_progress(|progress| fit(&stack, &scenery.library, only, progress));
    let groups = groups.context("it was cancelled")?;
    let mut document = Document::new(pack, version);
    if !groups.is_empty() {
        document.edit("Fit", |edit| edit.add_fitted(&stack, &groups))?;
    }
    let line = |Fitted { name, items }: &Fitted| {
        printable(&format!(
            "{name}: {} as {}. {}",
            words::count(items.len(), "item"),
            items[0].class.group,
            items[0].reason
        ))
    };
    let entry = |Fitted { name, items }: &Fitted| {
        let (class, ids) = (items[0].class, Vec::from_iter(items.iter().map(|it| it.item.id())));
        json!({"name": name, "class": class.name, "group": class.group, "reason": items[0].reason, "items": ids})
    };
    let report = json!({"groups": Vec::from_iter(groups.iter().map(entry))});
    arguments.place.finish(
        (document.pack(), storage),
        format,
        (report, groups.iter().map(line).collect()),
    )
}
