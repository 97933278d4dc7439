//! Converting many clips between layouts.

use haymaker_core::Progress;
use haymaker_core::bake::{BakeError, Conversion, ConvertOptions, convert};
use haymaker_core::clip::{Clip, ClipId};
use rayon::prelude::*;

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

#[derive(Default)]
pub(crate) struct Conversions {
    pub(crate) converted: Vec<Converted>,
    /// Each clip that cannot be converted at all, and why.
    pub(crate) refused: Vec<(Clip, BakeError)>,
}

impl Converted {
    /// Whether expressions or eases become plain keys.
    pub(crate) fn loses_source(&self) -> bool {
        self.conversion.remarks.iter().any(|remark| remark.loses_source())
    }
}

/// Clips that are in the wanted layout already are left out.
pub(crate) fn convert_all(
    mut clips: Vec<(ClipId, Clip)>,
    options: &ConvertOptions,
    progress: &Progress,
) -> Conversions {
    clips.retain(|(_, clip)| !options.to.holds(clip));
    progress.expect(clips.iter().map(|(_, clip)| clip.key_count()).sum());
    // One clip can outweigh all the others, so each is a task of its own.
    let results: Vec<_> = clips
        .par_iter()
        .with_max_len(1)
        .map(|(_, clip)| convert(clip, options, progress))
        .collect();
    let mut all = Conversions::default();
    for ((id, old), result) in clips.into_iter().zip(results) {
        match result {
            Ok(conversion) => {
                let share = conversion.difference.share_of(options.tolerance);
                let has_failed = options.is_missed_by(&conversion.difference);
                all.converted.push(Converted { id, old, conversion, share, has_failed });
            }
            Err(error) => all.refused.push((old, error)),
        }
    }
    all
}
