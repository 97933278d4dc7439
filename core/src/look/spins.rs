//! The axes and points that a held item can be spun about.

use glam::Vec3;

use super::Library;
use crate::playback::Frame;
use crate::skeleton::Side;

/// In the grip's own axes.
#[derive(Clone, Copy, Debug)]
pub struct SpinChoices {
    /// Towards the eye, across the blade's flat, and along its length.
    pub axes: [Vec3; 3],
    /// Where the hand holds it, and its middle.
    pub pivots: [Vec3; 2],
}

impl SpinChoices {
    /// A tossed item goes end over end, and is seen from below as much as from above.
    #[must_use]
    pub fn in_flight(mut self) -> Self {
        let [view, flat, length] = self.axes;
        self.axes[0] = view.reject_from_normalized(length).normalize_or(flat);
        self
    }
}

impl Library {
    /// There are none for an empty hand.
    pub fn spin_choices(&self, frame: &Frame, side: Side) -> Option<SpinChoices> {
        let (limb, look) = (frame.limb(side), self.held(frame, side));
        let (handle, item) = (limb.handle(side.grip())?, limb.item());
        let [tip, middle] = [look.tip(&limb)?, look.middle()?]
            .map(|it| handle.own_point(item.transform_point3(it)));
        let flat = handle.own_axis(item.transform_vector3(look.flat()?));
        // The tip of a first turn goes forward and down.
        let axes =
            [handle.own_axis(-handle.pivot()), flat * -flat.x.signum(), tip.try_normalize()?];
        Some(SpinChoices { axes, pivots: [Vec3::ZERO, middle] })
    }
}
