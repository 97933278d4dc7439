//! Playing the Emote mod's files: where each node is, and what a Sequence plays when.

mod performance;

use glam::{Mat4, Vec3};

pub use performance::Performance;

use crate::clip::{Display, Emote, EmoteNode, Pose, quaternion};
use crate::rig::Handle;
use crate::skeleton::{Bone, Channel};

/// A node in its place. Lengths are in blocks, Y is up, and the figure faces -Z.
#[derive(Clone, Copy, Debug)]
pub struct Placement<'a> {
    pub node: &'a EmoteNode,
    /// From its own space to the scene's.
    pub matrix: Mat4,
    /// This is not inherited.
    pub is_visible: bool,
}

fn values(bone: Bone, pose: &Pose) -> [Vec3; 3] {
    Channel::ALL.map(|channel| pose[bone.track(channel)])
}

impl Emote {
    /// Every node in a pose, in the order of the nodes.
    pub fn placements(&self, pose: &Pose) -> Vec<Placement<'_>> {
        let mut placements = Vec::<Placement<'_>>::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let [angles, position, scale] = values(node.bone, pose);
            let parent = node.parent.map_or(Mat4::IDENTITY, |parent| placements[parent].matrix);
            let matrix =
                parent * Mat4::from_scale_rotation_translation(scale, quaternion(angles), position);
            placements.push(Placement {
                node,
                matrix,
                is_visible: pose[node.bone.track(Channel::Visible)].x != 0.0,
            });
        }
        placements
    }

    /// A node, and all that hang under it.
    pub fn carried_by(&self, bone: Bone) -> Vec<Bone> {
        let mut carried = Vec::new();
        for node in &self.nodes {
            let is_under = node.parent.is_some_and(|it| carried.contains(&self.nodes[it].bone));
            carried.extend((node.bone == bone || is_under).then_some(node.bone));
        }
        carried
    }

    /// The node to pose for a click on one. A head or a body hangs from its top, so it is turned by
    /// the anchor that carries it.
    pub fn posed_by(&self, bone: Bone) -> Bone {
        let is_only_child =
            |node: &EmoteNode| self.nodes.iter().filter(|it| it.parent == node.parent).count() == 1;
        let hangs = |it: &&EmoteNode| matches!(&it.display, Display::Skin(part, _) if part == "head" || part == "body" || is_only_child(it));
        let parent =
            self.nodes.iter().find(|it| it.bone == bone).filter(hangs).and_then(|it| it.parent);
        let anchor = parent
            .map(|it| &self.nodes[it])
            .filter(|it| it.display == Display::Anchor && it.parent.is_some());
        anchor.map_or(bone, |it| it.bone)
    }

    /// Where a node can be taken hold of. There is none under a parent that is scaled to nothing.
    pub fn handle(&self, bone: Bone, pose: &Pose) -> Option<Handle> {
        let parent = self.nodes.iter().find(|node| node.bone == bone)?.parent;
        let [angles, position, _] = values(bone, pose);
        let frame = parent.map_or(Mat4::IDENTITY, |parent| self.placements(pose)[parent].matrix);
        Handle::of_node(frame, position, angles)
    }
}
