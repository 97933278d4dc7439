//! Hide, solo and lock. They belong to the editor, and are never saved in a pack.

use std::collections::BTreeSet;

use haymaker_core::skeleton::Bone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BoneFlag {
    Hide,
    Solo,
    Lock,
}

#[derive(Debug, Default)]
pub(crate) struct BoneFlags(BTreeSet<(Bone, BoneFlag)>);

impl BoneFlags {
    pub(crate) fn has(&self, bone: Bone, flag: BoneFlag) -> bool {
        self.0.contains(&(bone, flag))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn toggle(&mut self, bone: Bone, flag: BoneFlag) {
        if !self.0.remove(&(bone, flag)) {
            self.0.insert((bone, flag));
        }
    }

    /// A soloed bone shows with everything that it carries.
    pub(crate) fn is_hidden(&self, bone: Bone) -> bool {
        let carries = |solo: Bone| match solo {
            Bone::CameraAnimation | Bone::Camera => true,
            Bone::Body => bone > Bone::Camera,
            Bone::RightArm | Bone::LeftArm => bone.side() == solo.side(),
            _ => bone == solo,
        };
        let mut soloed = self
            .0
            .iter()
            .filter(|(_, flag)| *flag == BoneFlag::Solo)
            .map(|(bone, _)| *bone)
            .peekable();
        self.has(bone, BoneFlag::Hide) || (soloed.peek().is_some() && !soloed.any(carries))
    }

    /// Keys that are locked or out of sight can be neither selected nor changed.
    pub(crate) fn is_editable(&self, bone: Bone) -> bool {
        !self.has(bone, BoneFlag::Lock) && !self.is_hidden(bone)
    }
}
