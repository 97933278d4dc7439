//! A node's channel at a time. The mod evaluates only whole ticks, and the client glides between them.

use glam::{EulerRot, Quat, Vec3};

use super::{nearest_tick, time_of};
use crate::Time;
use crate::clip::{Clip, Ease, Track};
use crate::molang::TICKS_PER_SECOND;
use crate::skeleton::{Channel, TrackId};

pub(crate) fn quaternion(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZ, radians.x, radians.y, radians.z)
}

/// Rotation takes the short way, and is spelt as nearly like `from` as it can be.
fn blend(channel: Channel, from: Vec3, to: Vec3, share: f32) -> Vec3 {
    if channel != Channel::Rotation || from == to || share == 0.0 {
        return from + (to - from) * share;
    }
    let (start, end) = (quaternion(from), quaternion(to));
    let step = start.inverse() * if start.dot(end) < 0.0 { -end } else { end };
    let turned = start * Quat::from_scaled_axis(step.to_scaled_axis() * share);
    let direct = Vec3::from(turned.to_euler(EulerRot::XYZ)).map(f32::to_degrees);
    let flipped = Vec3::new(direct.x + 180.0, 180.0 - direct.y, direct.z + 180.0);
    let [direct, flipped] = [direct, flipped].map(|it| it + ((from - it) / 360.0).round() * 360.0);
    if flipped.distance(from) < direct.distance(from) { flipped } else { direct }
}

impl Clip {
    pub(in crate::clip) fn sample_ticks(&self, track: &Track, id: TrackId, time: Time) -> Vec3 {
        let ticks = (time.as_f64() * TICKS_PER_SECOND + 1e-3)
            .clamp(0.0, f64::from(nearest_tick(self.length)));
        let (now, share) = (self.at_tick(track, id, ticks as u32), ticks.fract() as f32);
        if id.channel == Channel::Visible || share < 2e-3 {
            return now;
        }
        blend(id.channel, now, self.at_tick(track, id, ticks as u32 + 1), share)
    }

    /// Where an expression has no value, the node's own shows.
    fn at_tick(&self, track: &Track, id: TrackId, tick: u32) -> Vec3 {
        let time = time_of(tick);
        let Some(key) =
            track.range(..=time).next_back().filter(|_| self.failure_at(id, time).is_none())
        else {
            return self.rest(id);
        };
        let from = key.post().evaluate(time.seconds());
        let Some(next) = track.after(time).filter(|_| !key.holds(id.channel)) else { return from };
        let (start, end) = (nearest_tick(key.time()), nearest_tick(next.time()));
        let share = f64::from(tick.saturating_sub(start)) / f64::from((end - start).max(1));
        let eased = match key.ease() {
            Some(Ease::Curve(easing)) => easing.apply_gecko(share, None),
            _ => share,
        };
        Some(blend(id.channel, from, next.pre().evaluate(time.seconds()), eased as f32))
            .filter(|it| it.is_finite())
            .unwrap_or(from)
    }
}
