//! `haymaker convert-keys`.

use std::collections::BTreeSet;

use std::path::PathBuf;

use anyhow::Context as _;

use haymaker_core::Version;
use haymaker_core::bake::{BakeError, Conversion, ConvertOptions, Layout, Tolerance};
use haymaker_core::clip::Clip;
use haymaker_core::edit::Document;
use haymaker_core::rig::Rig;

use serde_json::{Value, json};

use super::assets::Assets;
use super::changing::{Place, Scope};
use super::output;
use super::{Format, Outcome, printable, short, status, tell};
use crate::operations::convert::{Converted, convert_all};
use crate::picture::Sources;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker convert-keys my_pack --to v2
  haymaker convert-keys my_pack.zip --to v2 --out my_pack_v2.zip
  haymaker convert-keys slash.json --to legacy --tolerance 0.5 --dry-run

Clips that have that convention already are not touched. A clip that cannot meet the tolerance is
named and left as it is, and the exit status is 1.";

/// Convert keys between legacy and V2, with the same motion at every moment
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    scope: Scope,
    /// The convention to end in
    #[arg(long, value_enum, ignore_case = true)]
    to: LayoutName,
    /// How far a bone may turn from its old pose; a tenth of it in units, and a hundredth in scale
    #[arg(long, value_name = "DEGREES", default_value = "0.1", value_parser = words::parse_tolerance)]
    tolerance: Tolerance,
    /// Your copy of the mod, whose rig is taken in place of the usual one
    #[arg(long, value_name = "JAR")]
    rig: Option<PathBuf>,
    /// Add no keys: the pose is kept on the keys, and may drift between them by any amount
    #[arg(long)]
    keys_only: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum LayoutName {
    V2,
    Legacy,
}

impl From<LayoutName> for Layout {
    fn from(name: LayoutName) -> Self {
        match name {
            LayoutName::V2 => Self::V2,
            LayoutName::Legacy => Self::Legacy,
        }
    }
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> Outcome {
    let (pack, disk) = arguments.place.open()?;
    let (clips, is_complete) = arguments.scope.clips(&pack, &disk)?;
    let mut options = ConvertOptions::default();
    if let Some(jar) = &arguments.rig {
        let (_, scenery) =
            Assets { paths: vec![jar.clone()] }.load(Vec::new(), version, Sources::default())?;
        let lacks = || format!("{} has no {}", jar.display(), Rig::GEOMETRY_FILE);
        options.rig = Some(scenery.own_rig(version).with_context(lacks)?);
    }
    options.to = arguments.to.into();
    (options.tolerance, options.keys_only, options.version) =
        (arguments.tolerance, arguments.keys_only, version);
    let all = output::with_progress(|progress| convert_all(clips, &options, progress));

    let (mut document, mut on_versions) = (Document::new(pack, version), BTreeSet::new());
    let (mut converted, mut refused, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for (clip, error) in &all.refused {
        tell(format_args!("error: `{}` is left as it is: {error}", clip.name()));
        refused.push(refusal(clip, *error));
    }
    for Converted { id, old: clip, conversion, has_failed, .. } in &all.converted {
        let difference = words::difference(&conversion.difference);
        if *has_failed {
            tell(format_args!(
                "error: `{}` would differ by {difference}, so it is left as it is",
                clip.name()
            ));
            refused.push(report(clip, conversion));
            continue;
        }
        document.edit("Convert keys", |edit| edit.set_motion(*id, &conversion.clip))?;
        for &remark in &conversion.remarks {
            if remark.is_about_versions() {
                on_versions.insert(remark);
            } else {
                tell(format_args!("warning: in `{}`, {remark}", clip.name()));
            }
        }
        let (before, after) = (clip.key_count(), conversion.clip.key_count());
        let blends = words::blends(conversion.blends, options.tolerance);
        let blends = blends.map(|it| format!("; by {it}")).unwrap_or_default();
        lines.push(printable(&format!(
            "{}: {before} keys to {after}, differing by {difference}{blends}",
            clip.name()
        )));
        converted.push(report(clip, conversion));
    }
    for remark in on_versions {
        tell(format_args!("note: {remark}"));
    }
    let json = json!({"clips": converted, "not_converted": refused});
    arguments.place.finish((document.pack(), disk), format, (json, lines))?;
    status(is_complete && refused.is_empty())
}

/// In the shape of [`report`], with nothing measured.
fn refusal(old: &Clip, error: BakeError) -> Value {
    json!({
        "name": old.name(),
        "keys_before": old.key_count(),
        "keys_after": null,
        "max_angle": null,
        "max_distance": null,
        "at": null,
        "blend_in_angle": null,
        "blend_out_angle": null,
        "jumps": [],
        "notes": [error.to_string()],
    })
}

fn report(old: &Clip, conversion: &Conversion) -> Value {
    let difference = &conversion.difference;
    json!({
        "name": old.name(),
        "keys_before": old.key_count(),
        "keys_after": conversion.clip.key_count(),
        "max_angle": short(difference.angle),
        "max_distance": short(difference.distance),
        "at": short(difference.at.seconds()),
        "blend_in_angle": short(conversion.blends.fading_in),
        "blend_out_angle": short(conversion.blends.returning),
        "jumps": difference.jumps.iter().map(|jump| short(jump.seconds())).collect::<Value>(),
        "notes": conversion.remarks.iter().map(ToString::to_string).collect::<Value>(),
    })
}
