//! Objects that follow a bone or a parent.

use glam::{Mat3, Quat, Vec3};
use rapier3d::math::Pose;

use super::World;
use crate::playtest::Body;
use crate::playtest::scene::REACH;

pub(in crate::playtest) struct Hold {
    pub(in crate::playtest) holder: usize,
    pub(in crate::playtest) node: usize,
    offset: Pose,
}

impl World {
    /// Where a node is in the world, without its scale.
    pub(in crate::playtest) fn bone(&mut self, index: usize, node: usize) -> Pose {
        let actor = &mut self.actors[index];
        let matrix = actor.matrix(self.pitch) * actor.animator.posed().nodes[node];
        let (x, y) = (matrix.x_axis.truncate().normalize_or(Vec3::X), matrix.y_axis.truncate());
        let z = x.cross(y).normalize_or(x.any_orthonormal_vector());
        let position = Some(matrix.w_axis.truncate())
            .filter(|it| it.length() < 100.0 * REACH)
            .unwrap_or(actor.place.translation);
        Pose::from_parts(position, Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize())
    }

    /// Whether one object is another, or hangs from it through parents and holders.
    pub(super) fn follows(&self, index: usize, leader: usize) -> bool {
        let (mut reached, mut next) = (vec![index], 0);
        while let Some(actor) = reached.get(next).map(|&it| &self.actors[it]) {
            for above in [
                actor.hold.as_ref().map(|hold| hold.holder),
                actor.parent.map(|(parent, _)| parent),
            ]
            .into_iter()
            .flatten()
            {
                reached.extend((!reached.contains(&above)).then_some(above));
            }
            next += 1;
        }
        reached.contains(&leader)
    }

    /// It is refused if it would close a ring.
    pub(in crate::playtest) fn attach(
        &mut self,
        holder: usize,
        index: usize,
        node: usize,
        offset: Pose,
    ) -> bool {
        if self.follows(holder, index) {
            return false;
        }
        self.actors[index].hold = Some(Hold { holder, node, offset });
        self.actors[index].speeds = [Vec3::ZERO; 2];
        self.set_held(index, true);
        let place = self.bone(holder, node) * offset;
        self.teleport(index, place);
        true
    }

    /// Returns whether that holder held it.
    pub(in crate::playtest) fn detach(&mut self, holder: usize, index: usize) -> bool {
        if self.actors[index].hold.take_if(|hold| hold.holder == holder).is_none() {
            return false;
        }
        self.actors[index].stand_upright();
        self.teleport(index, self.actors[index].place);
        self.set_held(index, false);
        self.set_thrower(index, Some(holder));
        true
    }

    pub(in crate::playtest) fn place_followers(&mut self) {
        let mut is_placed = vec![false; self.actors.len()];
        (0..self.actors.len()).for_each(|index| self.place(index, &mut is_placed));
    }

    fn place(&mut self, index: usize, is_placed: &mut [bool]) {
        let actor = &self.actors[index];
        let is_free = actor.character.is_some() || actor.body == Body::Dynamic;
        let leader = match (&actor.hold, actor.parent) {
            (Some(hold), _) => Some((hold.holder, Some(hold.node), hold.offset)),
            (None, parent) => {
                parent.filter(|_| !is_free).map(|(parent, offset)| (parent, None, offset))
            }
        };
        if let Some((leader, node, offset)) =
            leader.filter(|_| !std::mem::replace(&mut is_placed[index], true))
        {
            self.place(leader, is_placed);
            let base =
                node.map(|node| self.bone(leader, node)).unwrap_or(self.actors[leader].place);
            self.actors[index].place = base * offset;
        }
    }
}
