//! Converting and tidying keys, which can take long and so run as jobs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use haymaker_core::Version;
use haymaker_core::bake::{
    BakeError, Conversion, ConvertOptions, Progress, Tidying, convert, tidy,
};
use haymaker_core::clip::{Clip, ClipId, Key};

use super::command::{Command, Outbox};
use super::jobs::JobKind;
use crate::window::state::studio::Studio;
use crate::window::state::{Edit, Notice, Reworked};
use crate::words;

const SKIPPED: &str =
    "Bones with eases, handles or layers are left alone; make their keys plain first";

/// What converting one clip would give.
pub(crate) struct Converted {
    pub(crate) id: ClipId,
    pub(crate) old: Clip,
    pub(crate) conversion: Conversion,
    /// The largest difference, as a multiple of the tolerance.
    pub(crate) share: f32,
    /// Whether it was meant to meet the tolerance, and does not.
    pub(crate) has_failed: bool,
}

impl Converted {
    /// Whether expressions or eases become plain keys.
    pub(crate) fn loses_source(&self) -> bool {
        self.conversion.remarks.iter().any(|remark| remark.loses_source())
    }
}

#[derive(Default)]
pub(crate) struct Results {
    pub(crate) converted: Vec<Converted>,
    /// The name of each clip that cannot be converted at all, and why.
    pub(crate) refused: Vec<(String, BakeError)>,
}

/// Some clips being converted. Dropping it stops the work.
pub(crate) struct Run {
    shared: Arc<(Progress, OnceLock<Results>)>,
    clip_count: usize,
    key_count: usize,
}

impl Run {
    pub(crate) fn start(
        clips: Vec<(ClipId, Clip)>,
        options: ConvertOptions,
        out: &mut Outbox,
    ) -> Self {
        let key_count = clips.iter().map(|(_, clip)| clip.key_count()).sum();
        let run = Self { shared: Arc::default(), clip_count: clips.len(), key_count };
        let shared = Arc::clone(&run.shared);
        out.push(Command::work(JobKind::Converting, move || {
            let (progress, results) = &*shared;
            let mut found = Results::default();
            for (id, old) in clips {
                match convert(&old, &options, progress) {
                    Ok(conversion) => {
                        let share = conversion.difference.share_of(options.tolerance);
                        let has_failed = options.is_missed_by(&conversion.difference);
                        found.converted.push(Converted { id, old, conversion, share, has_failed });
                    }
                    Err(BakeError::Cancelled) => return Vec::new(),
                    Err(error) => found.refused.push((old.name().to_owned(), error)),
                }
            }
            results.get_or_init(|| found);
            Vec::new()
        }));
        run
    }

    pub(crate) fn results(&self) -> Option<&Results> {
        self.shared.1.get()
    }

    pub(crate) fn clip_count(&self) -> usize {
        self.clip_count
    }

    pub(crate) fn share_done(&self) -> f32 {
        self.shared.0.keys_done() as f32 / self.key_count.max(1) as f32
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.shared.0.cancel();
    }
}

/// Applies a tool to the selected keys, or with none selected to every bone that is not locked.
pub(crate) fn tidying(studio: &Studio, tidying: Tidying, version: Version) -> Option<Command> {
    let (id, old) = (studio.entry()?.id(), studio.clip()?.clone());
    let mut keys = BTreeMap::<_, BTreeSet<_>>::new();
    for key in &studio.selection().keys {
        keys.entry(key.track).or_default().insert(key.time);
    }
    if keys.is_empty() {
        let all = |track| (track, old.track(track).keys().map(Key::time).collect());
        keys.extend(studio.editable_tracks().into_iter().map(all));
    }
    let (label, nothing) = match tidying {
        Tidying::Simplify(_) => ("Simplify", "Fewer keys would not meet that tolerance"),
        Tidying::BakeExpressions => ("Bake expressions", "These keys have no expressions"),
        _ => ("Filter angle flips", "These keys have no flips"),
    };
    let skips_some = tidying != Tidying::FilterFlips
        && keys.keys().flat_map(|id| id.bone.tracks()).any(|id| old.has_source(id));
    Some(Command::stoppable(JobKind::Tidying, move |cancel| {
        let (new, difference) =
            match tidy(&old, keys, tidying, version, &Progress::stopped_by(cancel)) {
                Ok(tidied) => tidied,
                Err(error) => return vec![Notice::refusal(error).into()],
            };
        if new == old {
            return vec![Notice::caution(if skips_some { SKIPPED } else { nothing }).into()];
        }
        let (before, after) = (words::count(old.key_count(), "key"), new.key_count());
        let skipped = if skips_some { format!(". {SKIPPED}") } else { String::new() };
        let told = match tidying {
            Tidying::FilterFlips => "The angles now follow on from one another".to_owned(),
            _ => format!(
                "From {before} to {after}, differing by {}{skipped}",
                words::difference(&difference)
            ),
        };
        let clips = [Reworked { id, old, new, speed: None }].into();
        vec![Notice::done(told).into(), Edit::Rework { label, clips }.into()]
    }))
}
