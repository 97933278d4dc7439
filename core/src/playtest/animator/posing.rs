//! From the mixer's weights to a matrix for each node.

use glam::Mat4;

use super::Animator;
use crate::model::Transform;
use crate::playback::Frame;

pub(in crate::playtest) struct Posed {
    /// From each node's space to the model's.
    pub(in crate::playtest) nodes: Vec<Mat4>,
    pub(in crate::playtest) arms: Option<Frame>,
}

impl Animator {
    pub(in crate::playtest) fn posed(&mut self) -> &Posed {
        let posed = self.posed.take().unwrap_or_else(|| {
            if let Some((player, staging)) = self.performing().zip(self.staging.as_ref()) {
                let frame = player.frame();
                return Posed { nodes: self.model.arms_in(&frame, staging), arms: Some(frame) };
            }
            let (pose, mut arms) = (self.blended(), self.hands());
            let of_arms = arms
                .as_mut()
                .zip(self.staging.as_ref())
                .map(|(frame, staging)| self.model.pose_arms(&pose, staging, frame));
            Posed { nodes: of_arms.unwrap_or_else(|| self.model.matrices(&pose)), arms }
        });
        self.posed.insert(posed)
    }

    /// What the weights fall short of 1 is the rest pose.
    fn blended(&self) -> Vec<Transform> {
        let (mut pose, actions) = (self.model.rest_pose(), self.mixer.actions());
        let mut total = (1.0 - actions.iter().map(|action| action.weight).sum::<f64>()).max(0.0);
        for action in actions.iter().filter(|action| action.weight > 0.0) {
            let Some(binding) = self.clips.binding(&action.clip) else { continue };
            total += action.weight;
            let own = binding.sample(&self.model, action.time, self.is_on_the_spot);
            pose.iter_mut().zip(own).for_each(|(so_far, own)| {
                *so_far = so_far.blend(&own, (action.weight / total) as f32)
            });
        }
        pose
    }

    /// The strongest clip's tokens say what each hand shows. Only the arms' tuning is blended.
    fn hands(&mut self) -> Option<Frame> {
        let of_arms = |clip: &str| self.clips.binding(clip)?.motion.arms.as_ref();
        let strongest =
            self.mixer.strongest().and_then(|action| Some((of_arms(&action.clip)?, action.time)));
        let staging = self.staging.as_mut()?;
        let mut frame =
            strongest.map_or_else(|| Frame::at_rest(staging), |(arms, time)| arms.frame(time));
        strongest.into_iter().for_each(|(arms, _)| staging.clone_from(&arms.staging));
        frame.blend_tuning(self.mixer.actions().iter().filter_map(|action| {
            Some((of_arms(&action.clip)?.frame(action.time), action.weight as f32))
        }));
        Some(frame)
    }
}
