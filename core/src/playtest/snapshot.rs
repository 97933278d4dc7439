//! A run at one moment, for drawing and for reading.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use crate::model::{Diagnosis, Model};
use crate::playback::Frame;

/// A run at one moment.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// How many frames have run.
    pub frame: u64,
    /// In the order of the scene.
    pub objects: Vec<Sight>,
    /// How far the player looks up, in radians.
    pub pitch: f32,
}

/// One object at that moment.
#[derive(Clone, Debug)]
pub struct Sight {
    pub id: String,
    pub model: Arc<Model>,
    /// From the model's space to the world.
    pub matrix: Mat4,
    /// From each node's space to the model's.
    pub nodes: Vec<Mat4>,
    /// What the arms show, if it is the arms.
    pub arms: Option<Frame>,
    /// Its origin.
    pub position: Vec3,
    /// A character's eyes, and its heading in radians to the left of +Z.
    pub eye: Option<(Vec3, f32)>,
    /// Whether it only reports what it meets.
    pub is_trigger: bool,
    /// The state of its automatic locomotion, while that is on.
    pub state: Option<&'static str>,
    /// The id of the object that holds it.
    pub holder: Option<String>,
    pub clips: Vec<ClipStatus>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClipStatus {
    pub name: String,
    /// In seconds, once it has loaded.
    pub length: Option<f64>,
    /// Its playhead and its weight, while it is in the mixer.
    pub playing: Option<(f64, f64)>,
    /// Once it has loaded.
    pub diagnosis: Option<Diagnosis>,
}
