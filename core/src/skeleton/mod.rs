//! What a clip can move.

mod bone;

pub use bone::{Bone, Channel, NodeName, Side, TrackId};
