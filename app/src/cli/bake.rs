//! `haymaker bake`.

use std::collections::BTreeMap;

use anyhow::Context as _;
use haymaker_core::Version;
use haymaker_core::clip::Clip;
use haymaker_core::edit::{Document, EditError};
use haymaker_core::molang::{Player, TICKS_PER_SECOND};
use haymaker_core::problem::Code;
use serde_json::json;

use super::changing::{Place, Scope};
use super::eval::parse_setting;
use super::{Format, Outcome, printable, status, tell};

const EXAMPLES: &str = "\
Examples:
  haymaker bake my_pack
  haymaker bake slash.json --set q.is_sneaking=1 --dry-run

The editor bakes as you work. This is for source under `haymaker` that a script has changed,
and for keys with Molang that Punchy! would read as 0 or drop the clip for.";

/// Bake source to plain keys again, and Molang that Punchy! cannot read
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    scope: Scope,
    /// The state of the player that full Molang is baked for, such as q.is_sneaking=1. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, f64)>,
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> Outcome {
    let (pack, disk) = arguments.place.open()?;
    for found in pack.problems() {
        if matches!(found.problem.code, Code::SourceOutdated | Code::UnknownSource) {
            tell(format_args!("warning: {found}"));
        }
    }
    arguments
        .set
        .iter()
        .try_for_each(|(name, value)| Player::default().set(name, *value as f32))?;
    let named = pack
        .entries()
        .filter(|(path, _)| disk.covers(path))
        .map(|(_, entry)| entry)
        .filter(|it| arguments.scope.clip.as_ref().is_none_or(|name| name == it.name()));
    let before: BTreeMap<_, _> = named
        .map(|entry| {
            (entry.id(), (entry.name().to_owned(), entry.clip().map_or(0, Clip::key_count)))
        })
        .collect();
    let (mut document, mut reports, mut lines) =
        (Document::new(pack, version), Vec::new(), Vec::new());
    for (id, (name, _)) in &before {
        match document.edit("Adopt", |edit| edit.adopt_full_molang(*id)) {
            // A clip that is broken in another way is named below.
            Ok(_) | Err(EditError::NoClip) => {}
            Err(error) => return Err(error).context(format!("`{name}` cannot be baked")),
        }
    }
    let (mut clips, mut is_complete) = arguments.scope.clips(document.pack(), &disk)?;
    clips.retain(|(_, clip)| clip.track_ids().any(|id| clip.has_source(id)));
    for (id, clip) in clips {
        let mut programs = clip.simulation().programs().clone();
        for (name, value) in arguments
            .set
            .iter()
            .filter(|_| clip.track_ids().any(|id| clip.track(id).has_full_molang()))
        {
            programs.player.set(name, *value as f32)?;
        }
        let baked = document.edit("Bake", |edit| {
            edit.set_programs(id, programs)?;
            edit.bake_again(id)
        });
        baked.with_context(|| format!("`{}` cannot be baked", printable(clip.name())))?;
        let ticks = (clip.length().as_f64() * TICKS_PER_SECOND) as usize;
        if let Some(stoppage) = document.pack().clip(id).and_then(|it| it.first_stoppage(0..=ticks))
        {
            tell(format_args!("error: in `{}`, {stoppage}; it is baked as 0 there", clip.name()));
            is_complete = false;
        }
        let after = document.pack().clip(id).ok_or(EditError::NoClip)?.key_count();
        let name = clip.name();
        let before = before.get(&id).map_or(0, |(_, keys)| *keys);
        reports.push(json!({"name": name, "keys_before": before, "keys_after": after}));
        lines.push(printable(&format!("{name}: {before} keys to {after}")));
    }
    arguments.place.finish((document.pack(), disk), format, (json!({"clips": reports}), lines))?;
    status(is_complete)
}
