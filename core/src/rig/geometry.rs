//! The rest pose from the mod's own geometry file, which the user supplies.

use glam::Vec3;
use serde::Deserialize;

use super::{RestPose, Rig};
use crate::skeleton::{Bone, Skeleton};

/// The eye in the file's space, whose Y points up from the feet.
const EYE: Vec3 = Vec3::new(0.0, 28.0, 0.0);

#[derive(Deserialize)]
struct File {
    #[serde(rename = "minecraft:geometry")]
    geometries: Vec<Geometry>,
}

#[derive(Deserialize)]
struct Geometry {
    bones: Vec<FileBone>,
}

#[derive(Deserialize)]
struct FileBone {
    name: String,
    #[serde(default)]
    pivot: Vec3,
    #[serde(default)]
    rotation: Vec3,
}

/// Why a geometry file gives no rig.
#[derive(Debug, thiserror::Error)]
pub enum RigError {
    #[error("it is no geometry file: {0}")]
    Malformed(String),
    /// It lacks an arm, or has no finite numbers for a bone.
    #[error("it has no usable bone called `{0}`")]
    BadBone(&'static str),
}

impl Rig {
    /// Where the mod's jar keeps its geometry.
    pub const GEOMETRY_FILE: &str = "assets/punchy/geo/player.geo.json";

    /// This rig with the pivots and rest rotations of a geometry file. A bone that the file lacks
    /// keeps its place on its parent.
    pub fn with_geometry(mut self, json: &[u8]) -> Result<Self, RigError> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let file: File =
            serde_json::from_slice(json).map_err(|error| RigError::Malformed(error.to_string()))?;
        let mut places = [Vec3::ZERO; 9];
        for (slot, bone) in Bone::ALL.into_iter().enumerate() {
            let mut all = file.geometries.iter().flat_map(|geometry| &geometry.bones);
            let start = Skeleton::arms()
                .parent(bone)
                .and_then(Bone::slot)
                .map_or(Vec3::ZERO, |parent| places[parent]);
            match all.find(|it| it.name == bone.name()) {
                Some(it) if it.pivot.is_finite() && it.rotation.is_finite() => {
                    let place = (it.pivot - EYE) * Vec3::new(1.0, -1.0, 1.0);
                    self.bones[slot] = RestPose { offset: place - start, angles: it.rotation };
                }
                None if bone.side().is_none_or(|side| side.arm() != bone) => {}
                _ => return Err(RigError::BadBone(bone.name())),
            }
            places[slot] = start + self.bones[slot].offset;
        }
        Ok(self)
    }
}
