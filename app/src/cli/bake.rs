//! `haymaker bake`.

use std::process::ExitCode;

use haymaker_core::clip::TrackId;
use haymaker_core::edit::{Document, EditError};
use haymaker_core::problem::Code;
use serde_json::json;

use super::changing::{Place, Scope};
use super::{Format, printable, tell};

const EXAMPLES: &str = "\
Examples:
  haymaker bake my_pack
  haymaker bake slash.json --dry-run

The editor bakes as you work. This is for source under `haymaker` that a script has changed.";

/// Bake eases and handles to plain keys again
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    scope: Scope,
}

pub(super) fn run(arguments: &Arguments, format: Format) -> anyhow::Result<ExitCode> {
    let (pack, disk) = arguments.place.open()?;
    let (mut clips, is_complete) = arguments.scope.clips(&pack)?;
    clips.retain(|(_, clip)| TrackId::all().any(|id| clip.track(id).has_shapes()));
    for found in pack.problems() {
        if matches!(found.problem.code, Code::SourceOutdated | Code::UnknownSource) {
            tell(format_args!("warning: {found}"));
        }
    }
    let (mut document, mut reports, mut lines) = (Document::new(pack), Vec::new(), Vec::new());
    for (id, clip) in clips {
        document.edit("Bake", |edit| edit.bake_again(id))?;
        let after = document.pack().clip(id).ok_or(EditError::NoClip)?.key_count();
        let (name, before) = (clip.name(), clip.key_count());
        reports.push(json!({"name": name, "keys_before": before, "keys_after": after}));
        lines.push(printable(&format!("{name}: {before} keys to {after}")));
    }
    arguments.place.finish((document.pack(), disk), format, (json!({"clips": reports}), lines))?;
    Ok(if is_complete { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
