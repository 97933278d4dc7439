//! How well a clip fits a rig.

use std::sync::Arc;

use super::{Binding, Model, Motion};
use crate::clip::Clip;
use crate::playback::Staging;
use crate::skeleton::Channel;

/// From this ratio up, a clip and its model are taken to differ in their units.
const WIDE_RATIO: f32 = 10.0;

/// A track is one channel of one bone.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// All of the clip's.
    pub tracks: usize,
    /// Those that name a bone of the model.
    pub bound: usize,
    /// The bones that the others name.
    pub missing_bones: Vec<String>,
    /// How many times larger or smaller its positions are than the rest pose, if that is many.
    pub position_scale: Option<f32>,
}

/// How many of a clip's tracks bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    Partial,
    Incompatible,
}

impl Status {
    /// As scripts read it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Partial => "partial",
            Self::Incompatible => "incompatible",
        }
    }
}

impl Diagnosis {
    /// A Punchy! clip on the arms.
    pub fn of_clip(clip: &Clip, staging: &Staging) -> Self {
        let (model, motion) = (Model::arms(staging), Motion::of_arms(clip, staging.clone()));
        Binding::new(Arc::new(motion), &model).diagnosis(&model)
    }

    /// Units play no part in this.
    pub fn status(&self) -> Status {
        match self.bound {
            bound if bound == self.tracks => Status::Ok,
            0 => Status::Incompatible,
            _ => Status::Partial,
        }
    }

    /// What to do, unless all is well.
    pub fn advice(&self) -> Option<&'static str> {
        Some(match (self.status(), self.position_scale) {
            (Status::Incompatible, _) => {
                "It was made for another skeleton, so export the motion from this model's own rig (in Mixamo, fetch it with this character selected)."
            }
            (_, Some(_)) => {
                "Its units differ from the model's, so export one of the two files again with the other's units."
            }
            (Status::Partial, None) => {
                "The tracks of the missing bones are dropped, so rename those bones if their motion matters."
            }
            (Status::Ok, None) => return None,
        })
    }
}

impl Binding {
    pub(crate) fn diagnosis(&self, model: &Model) -> Diagnosis {
        let (mut missing_bones, mut ratios) = (Vec::new(), Vec::new());
        for (track, node) in self.motion.tracks.iter().zip(&self.nodes) {
            match node {
                None if !missing_bones.contains(&track.bone) => {
                    missing_bones.push(track.bone.clone())
                }
                // The arms' keys are offsets, which say nothing of units.
                Some(node) if track.channel == Channel::Position && self.motion.arms.is_none() => {
                    ratios.extend(
                        Some(track.key(0).length() / model.nodes[*node].rest.position.length())
                            .filter(|it| it.is_normal()),
                    );
                }
                _ => {}
            }
        }
        ratios.sort_by(f32::total_cmp);
        let position_scale = ratios
            .get(ratios.len() / 2)
            .map(|median| median.max(median.recip()))
            .filter(|it| *it >= WIDE_RATIO);
        Diagnosis {
            tracks: self.nodes.len(),
            bound: self.nodes.iter().flatten().count(),
            missing_bones,
            position_scale,
        }
    }
}
