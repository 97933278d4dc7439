//! Some seconds of play, as they were seen and heard.

use haymaker_core::Progress;
use haymaker_core::playback::Frame;

use super::encoding::encode;
use super::{Eye, Kind, Scenery, Shot};
use crate::audio::Cue;

pub(crate) struct Recording {
    /// Each with its seconds from the start. There is one at least.
    pub(crate) frames: Vec<(f64, Eye, Frame)>,
    pub(crate) cues: Vec<Cue>,
}

impl Recording {
    pub(crate) fn seconds(&self) -> f64 {
        self.frames.last().map_or(0.0, |it| it.0)
    }

    pub(crate) fn encode(
        &self,
        (kind, size): (Kind, [u32; 2]),
        scenery: &Scenery,
        progress: &Progress,
    ) -> anyhow::Result<Vec<u8>> {
        let shot = |milliseconds: u32| {
            let reached =
                self.frames.partition_point(|it| it.0 * 1000.0 <= f64::from(milliseconds));
            let (_, eye, frame) = &self.frames[reached.saturating_sub(1)];
            Shot::on_foot(*eye, frame, size[0] as f32 / size[1] as f32, scenery)
        };
        encode((kind, size), &kind.delays(self.seconds())?, shot, &self.cues, progress)
    }
}
