//! The way through a loop's two ends.

use glam::Vec3;

use crate::clip::{Clip, HandleKind, Key, Mode, Track};
use crate::skeleton::TrackId;
use crate::{Time, Version};

/// Bends the first and the last stretch of a channel so that they meet at one speed.
#[derive(Debug)]
pub(super) struct Smoothing {
    length: f32,
    /// For the start and the end: the seconds to the nearest key, and the change of speed.
    ends: [(f32, Vec3); 2],
}

impl Smoothing {
    /// There is none unless the channel's ends are linked.
    pub(super) fn of(clip: &Clip, id: TrackId, version: Version) -> Option<Self> {
        if !clip.has_smoothed_seam(id) {
            return None;
        }
        let (track, length) = (clip.track(id), clip.length());
        let value = |time| clip.sample_source(id, time, version);
        let (widths, across) = neighbours(track, length, value)?;
        let at = |seconds| value(Time::new(seconds).unwrap_or_default());
        let leaving = speed_from(at, 0.0, widths[0]);
        let arriving = speed_from(at, length.seconds(), -widths[1]);
        let is_smooth = |time| match track.get(time).and_then(Key::handles) {
            Some(handles) => handles.kind() == HandleKind::Automatic,
            None => clip.track_mode_at(id, time) != Mode::Linear,
        };
        let is_eased = [track.get(Time::ZERO), track.before(length)]
            .iter()
            .flatten()
            .any(|key| key.ease().is_some());
        let wraps = is_smooth(Time::ZERO) && is_smooth(length) && !is_eased;
        let speed = if wraps { across } else { leaving.midpoint(arriving) };
        let ends = [(widths[0], speed - leaving), (widths[1], arriving - speed)];
        Some(Self { length: length.seconds(), ends })
    }

    pub(super) fn at(&self, time: Time) -> Vec3 {
        let distances = [time.seconds(), self.length - time.seconds()];
        let bend = |((width, change), distance): ((f32, Vec3), f32)| {
            let distance = distance.clamp(0.0, width);
            change * distance * (1.0 - distance / width).powi(2)
        };
        self.ends.into_iter().zip(distances).map(bend).sum()
    }
}

/// The seconds from each end of a loop to its nearest key, and the speed from the one key to the
/// other through the seam, which is that of a spline that wraps.
pub(crate) fn neighbours(
    track: &Track,
    length: Time,
    value: impl Fn(Time) -> Vec3,
) -> Option<([f32; 2], Vec3)> {
    let second = track.after(Time::ZERO)?.time().min(length);
    let last_but_one = track.before(length)?.time().max(Time::ZERO);
    let widths = [second.seconds(), length.seconds() - last_but_one.seconds()];
    let change = value(second) - value(Time::ZERO) + value(length) - value(last_but_one);
    (length > Time::ZERO).then(|| (widths, change / (widths[0] + widths[1])))
}

/// The speed on one side of a time, whatever jumps at that very time. `room` is how far the motion
/// is smooth, and is negative for the side before.
pub(crate) fn speed_from(at: impl Fn(f32) -> Vec3, seconds: f32, room: f32) -> Vec3 {
    let step = (room / 8.0).clamp(-0.004, 0.004);
    let [near, middle, far] = [1.0, 2.0, 3.0].map(|steps| at(seconds + steps * step));
    (5.0 * (middle - near) - 3.0 * (far - middle)) / (2.0 * step)
}
