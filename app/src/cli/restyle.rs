//! `haymaker restyle`.

use clap::ArgGroup;
use haymaker_core::clip::{Clip, ClipId};
use haymaker_core::edit::{Document, EditError, Part, Reshape, Transaction, Warp};
use haymaker_core::{Time, Version};
use serde_json::json;

use super::changing::{Place, Scope};
use super::{Format, Outcome, printable, status, tell};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker restyle my_pack --exaggerate 1.3
  haymaker restyle my_pack --clip inspect --smooth 0.1 --warp 0.8=0.5,2=2

Times are clip seconds. It smooths first, then exaggerates, then warps. Pinned poses are neither
smoothed nor exaggerated. A linked copy follows its original. A clip that cannot be changed is
named and left as it is, and the exit status is 1.";

/// Exaggerate, smooth or retime clips
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("change").required(true).multiple(true)))]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    scope: Scope,
    /// Multiply each rotation's and position's distance from the straight way between the first and the last pose
    #[arg(long, value_name = "F", group = "change", value_parser = parse_amount, allow_negative_numbers = true)]
    exaggerate: Option<f32>,
    /// Even out jitter that comes and goes within this time
    #[arg(long, value_name = "SECONDS", group = "change", value_parser = parse_amount, allow_negative_numbers = true)]
    smooth: Option<f32>,
    /// Move these moments, with their tokens and sounds, and keep the length
    #[arg(long, value_name = "OLD=NEW,…", group = "change", value_parser = parse_moments)]
    warp: Option<Moments>,
}

/// Old and new times, which both rise.
#[derive(Clone)]
struct Moments(Vec<(Time, Time)>);

fn parse_amount(text: &str) -> Result<f32, String> {
    let amount = text.trim().parse().ok().filter(|it: &f32| it.is_finite() && *it >= 0.0);
    amount.ok_or_else(|| format!("`{text}` is not a number from 0 up, such as 0.5"))
}

fn parse_moments(text: &str) -> Result<Moments, String> {
    let time = |text| parse_amount(text).map(|it| Time::new(it).unwrap_or_default());
    let moment = |pair| match str::split_once(pair, '=') {
        Some((old, new)) => Ok((time(old)?, time(new)?)),
        None => {
            Err(format!("`{pair}` is not OLD=NEW; commas part the moments, as in 0.3=0.2,1=0.9"))
        }
    };
    let mut moments = text.split(',').map(moment).collect::<Result<Vec<_>, _>>()?;
    moments.sort_unstable();
    moments.dedup();
    Warp::through(moments.clone()).ok_or("the moments have to keep their order, and stay apart")?;
    Ok(Moments(moments))
}

impl Arguments {
    fn restyle(&self, edit: &mut Transaction<'_>, id: ClipId, clip: &Clip) -> anyhow::Result<()> {
        let part = Part::whole(clip, clip.track_ids());
        for reshape in [self.smooth.map(Reshape::Smooth), self.exaggerate.map(Reshape::Exaggerate)]
        {
            reshape.into_iter().try_for_each(|reshape| edit.reshape(id, &part, reshape))?;
        }
        if let Some(Moments(moments)) = &self.warp {
            let [start, end] = part.span.map(|time| (time, time));
            let mut moments = [&[start], &moments[..], &[end]].concat();
            moments.dedup();
            let Some(warp) = Warp::through(moments) else {
                anyhow::bail!(
                    "the moments of --warp have to lie between 0 and its length, {} s",
                    end.0
                );
            };
            edit.warp(id, &Vec::from_iter(clip.track_ids()), &warp)?;
        }
        if let merged @ 1.. = edit.side_effects().replaced_keys {
            let (name, keys) = (clip.name(), words::count(merged, "key"));
            tell(format_args!("warning: in `{name}`, {keys} gave way to others on the same tick"));
        }
        for &track in &edit.side_effects().unmoved_expressions {
            let (name, track) = (clip.name(), words::track(track));
            tell(format_args!(
                "warning: in `{name}`, the expressions of {track} keep their own timing"
            ));
        }
        Ok(())
    }
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> Outcome {
    let (pack, disk) = arguments.place.open()?;
    let (mut clips, is_complete) = arguments.scope.clips(&pack, &disk)?;
    // A copy that was changed by itself would no longer follow.
    for (_, copy) in
        clips.extract_if(.., |(_, clip)| clip.original().is_some_and(|it| pack.find(it).is_some()))
    {
        if let Some(original) = copy.original().filter(|_| arguments.scope.clip.is_some()) {
            anyhow::bail!("`{}` follows `{original}`; restyle that one", copy.name());
        }
    }
    let mut document = Document::new(pack, version);
    let (mut done, mut refused, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for (id, clip) in &clips {
        let name = clip.name();
        match document.edit("Restyle", |edit| arguments.restyle(edit, *id, clip)) {
            Ok(()) => {
                let after = document.pack().clip(*id).ok_or(EditError::NoClip)?.key_count();
                let before = clip.key_count();
                lines.push(printable(&format!(
                    "{name}: {} to {after}",
                    words::count(before, "key")
                )));
                done.push(json!({"name": name, "keys_before": before, "keys_after": after}));
            }
            Err(error) => {
                tell(format_args!("error: `{name}` is left as it is: {error}"));
                refused.push(json!({"name": name, "cause": error.to_string()}));
            }
        }
    }
    let report = json!({"clips": done, "not_restyled": refused});
    arguments.place.finish((document.pack(), disk), format, (report, lines))?;
    status(is_complete && refused.is_empty())
}
