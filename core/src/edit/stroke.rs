//! A line that was drawn on the player's view, with its speed.

use glam::Vec2;

/// How far the tip may be beside the stroke, and how far ahead or behind.
const MOST_ASIDE: f32 = 0.06;
const MOST_AHEAD: f32 = 0.6;
/// Anything shorter is a slip of the hand.
const LEAST_LENGTH: f32 = 0.12;

/// Its places are how far right and up they are, one block ahead of the eye.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// With the seconds since the first.
    points: Vec<(f32, Vec2)>,
}

impl Stroke {
    /// From the seconds and places of the pointer. Waiting at either end is left out. There is none
    /// if it is too short to be meant.
    pub fn new(points: &[(f64, Vec2)]) -> Option<Self> {
        let stays = |at: Vec2| move |(_, place): &&(f64, Vec2)| place.distance(at) < 0.01;
        let first = points.iter().take_while(stays(points.first()?.1)).count().checked_sub(1)?;
        let last = points.len() - points.iter().rev().take_while(stays(points.last()?.1)).count();
        let mut points = points.get(first..=last)?.to_vec();
        // A pointer that stands still sends nothing, so the first step holds all the waiting.
        if let [first, second, third, ..] = &mut points[..] {
            first.0 = first.0.max(second.0 - 2.0 * (third.0 - second.0));
        }
        let since = points.first()?.0;
        let stroke = Self {
            points: points
                .iter()
                .map(|&(seconds, place)| ((seconds - since) as f32, place))
                .collect(),
        };
        (stroke.length() >= LEAST_LENGTH && stroke.length().is_finite()).then_some(stroke)
    }

    pub(super) fn seconds(&self) -> f32 {
        self.points.last().map_or(0.0, |(seconds, _)| *seconds)
    }

    fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].1.distance(pair[1].1)).sum()
    }

    /// How many frames it needs for its shape, however quickly it was drawn.
    pub(super) fn least_frames(&self) -> usize {
        (self.length() / 0.5).ceil().clamp(3.0, 48.0) as usize
    }

    /// Where it is after a share of its time.
    pub fn at(&self, share: f32) -> Vec2 {
        let seconds = share * self.seconds();
        let index =
            self.points.partition_point(|(it, _)| *it < seconds).clamp(1, self.points.len() - 1);
        let [(start, from), (end, to)] = [self.points[index - 1], self.points[index]];
        from.lerp(
            to,
            if end > start { ((seconds - start) / (end - start)).clamp(0.0, 1.0) } else { share },
        )
    }

    /// The way that it goes there. It looks far enough to either side to pass over a wobble.
    pub(super) fn heading(&self, share: f32) -> Vec2 {
        let step =
            |reach: f32| self.at((share + reach).min(1.0)) - self.at((share - reach).max(0.0));
        let steps = [0.05, 0.1, 0.2, 0.4].map(step);
        steps
            .into_iter()
            .find(|it| it.length() > 0.25)
            .unwrap_or(steps[3])
            .normalize_or(Vec2::NEG_Y)
    }

    /// The frame in between that comes nearest to the crosshair, if it lasts `count` frames.
    pub(super) fn hit(&self, count: usize) -> usize {
        let distance = |frame: &usize| self.at(*frame as f32 / count as f32).length();
        (1..count).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    /// By how much a place misses it at a share of its time. Up to 1 is close enough.
    pub(super) fn miss(&self, place: Vec2, share: f32) -> f32 {
        let beside = |pair: &[(f32, Vec2)]| {
            let (from, way) = (pair[0].1, pair[1].1 - pair[0].1);
            place.distance(
                from + way
                    * ((place - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0),
            )
        };
        // To go a little past either end is good form.
        let beyond = [(0.0, -1.0), (1.0, 1.0)].map(|(end, way)| {
            [0.0, way * MOST_AHEAD].map(|far| (end, self.at(end) + far * self.heading(end)))
        });
        let pairs = self.points.windows(2).chain(beyond.iter().map(|pair| &pair[..]));
        let aside = pairs.map(beside).fold(f32::MAX, f32::min);
        (aside / MOST_ASIDE).max(place.distance(self.at(share)) / MOST_AHEAD)
    }
}
