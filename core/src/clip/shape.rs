//! Eases and Bezier handles. The game has neither: they are source, from which plain keys are baked.

use glam::{Vec2, Vec3, vec2};

use super::{Clip, Convention, Easing, Key, sample};
use crate::skeleton::TrackId;
use crate::{Time, number};

/// How the motion runs from a key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ease {
    /// Along one of the 30 easings.
    Curve(Easing),
    /// It stays, and jumps at the next key.
    Hold,
    /// Along GeckoLib's curve of that name, with its argument in hundredths if it has one.
    Gecko(Easing, Option<i16>),
    /// In this many even jumps.
    Steps(u8),
}

/// How a key's handles are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    /// Smoothly through the neighbours, without overshooting them.
    Automatic,
    /// Level.
    Flat,
    /// By hand, and in one line.
    Aligned,
    /// By hand, each for itself.
    Free,
}

/// The Bezier handles of one key.
///
/// A handle's `x` is a share of the time to the neighbouring key, so that the curve keeps its shape
/// when keys are moved. Its `y` is how far its value is above the key's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handles {
    pub(super) kind: HandleKind,
    /// For each axis, the handle that arrives and the one that leaves.
    pub(super) arms: [[Vec2; 2]; 3],
}

/// What a key has that the game does not.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    pub(crate) ease: Option<Ease>,
    pub(crate) handles: Option<Handles>,
}

const THIRD: Vec2 = vec2(1.0 / 3.0, 0.0);
const LEAST_SHARE: f32 = 0.001;

impl Ease {
    /// Its name in a clip's source.
    pub fn word(self) -> String {
        match self {
            Self::Curve(easing) => easing.word(),
            Self::Hold => "hold".to_owned(),
            Self::Gecko(easing, None) => format!("gecko:{}", easing.word()),
            Self::Gecko(easing, Some(amount)) => {
                format!("gecko:{}:{}", easing.word(), f32::from(amount) / 100.0)
            }
            Self::Steps(count) => format!("steps:{count}"),
        }
    }

    /// The ease with a name such as `easeOutBack` or `hold`.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.split(':').collect::<Vec<_>>()[..] {
            ["hold"] => Self::Hold,
            ["steps", count] => Self::Steps(count.parse().ok().filter(|&count| count > 1)?),
            ["gecko", name] => Self::Gecko(Easing::named(name)?, None),
            ["gecko", name, amount] => Self::Gecko(
                Easing::named(name)?,
                Some((amount.parse::<f32>().ok()? * 100.0).round() as i16),
            ),
            _ => Self::Curve(Easing::named(word)?),
        })
    }

    /// How much of the way has been gone after a share of the time. It may leave 0..1.
    pub fn apply(self, progress: f64) -> f64 {
        match self {
            Self::Curve(easing) => easing.apply(progress),
            Self::Hold => progress.floor(),
            Self::Gecko(easing, amount) => {
                easing.apply_gecko(progress, amount.map(|it| f64::from(it) / 100.0))
            }
            Self::Steps(count) => (progress * f64::from(count)).floor() / f64::from(count),
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Curve(easing) => Self::Curve(easing.reversed()),
            Self::Gecko(easing, amount) => Self::Gecko(easing.reversed(), amount),
            Self::Hold | Self::Steps(_) => self,
        }
    }
}

impl HandleKind {
    pub const ALL: &[Self] = &[Self::Automatic, Self::Flat, Self::Aligned, Self::Free];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Flat => "flat",
            Self::Aligned => "aligned",
            Self::Free => "free",
        }
    }
}

impl Handles {
    /// `None` unless every number is finite.
    pub(crate) fn new(kind: HandleKind, mut arms: [[Vec2; 2]; 3]) -> Option<Self> {
        for arm in arms.as_flattened_mut() {
            *arm = vec2(
                number::tidy(arm.x.into())?.clamp(LEAST_SHARE, 1.0),
                number::tidy(arm.y.into())?,
            );
        }
        // What is worked out from the neighbours is not stored.
        let is_placed = matches!(kind, HandleKind::Aligned | HandleKind::Free);
        Some(Self { kind, arms: if is_placed { arms } else { [[THIRD; 2]; 3] } })
    }

    pub fn kind(&self) -> HandleKind {
        self.kind
    }

    /// The handles for a key whose axes are renamed and flipped: for each new axis, the old one and
    /// a factor.
    pub(crate) fn mapped(self, sources: [(usize, f32); 3]) -> Self {
        Self {
            arms: sources
                .map(|(axis, factor)| self.arms[axis].map(|arm| vec2(arm.x, arm.y * factor + 0.0))),
            ..self
        }
    }

    /// With the heights that `rise` gives for an axis and a side, where it gives any.
    pub(crate) fn with_rises(mut self, rise: impl Fn(usize, usize) -> Option<f32>) -> Option<Self> {
        for (axis, arms) in self.arms.iter_mut().enumerate() {
            for (side, arm) in arms.iter_mut().enumerate() {
                arm.y = rise(axis, side).unwrap_or(arm.y);
            }
        }
        Self::new(self.kind, self.arms)
    }

    /// With those of one side a third of the way to the neighbour, at these heights.
    pub(crate) fn with_third(mut self, side: usize, rises: Vec3) -> Option<Self> {
        (0..3).for_each(|axis| self.arms[axis][side] = THIRD.with_y(rises[axis]));
        Self::new(self.kind, self.arms)
    }

    /// These handles, with those that arrive taken from others.
    pub(crate) fn arriving_as(self, other: &Self) -> Self {
        Self { arms: [0, 1, 2].map(|axis| [other.arms[axis][0], self.arms[axis][1]]), ..self }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { arms: self.arms.map(|[arriving, leaving]| [leaving, arriving]), ..self }
    }
}

/// A key, with the time and the change in value to each of its neighbours.
struct Setting<'a> {
    key: &'a Key,
    /// Towards the key before, and the key after.
    steps: [Option<(f32, Vec3)>; 2],
}

impl Setting<'_> {
    fn durations(&self) -> [f32; 2] {
        let [before, after] = self.steps.map(|step| step.map(|(seconds, _)| seconds));
        [before.or(after), after.or(before)].map(|seconds| seconds.unwrap_or(1.0))
    }

    fn arms(&self, axis: usize) -> [Vec2; 2] {
        let [before, after] = self.steps.map(|step| step.map_or(0.0, |(_, change)| change[axis]));
        let [earlier, later] = self.durations();
        let Some(handles) = self.key.handles() else {
            return [THIRD.with_y(before / 3.0), THIRD.with_y(after / 3.0)];
        };
        let [arriving, leaving] = handles.arms[axis];
        match handles.kind {
            HandleKind::Automatic if before * after < 0.0 => {
                // Any steeper, and the curve would pass a neighbour's value.
                let limit = 3.0 * (before.abs() / earlier).min(after.abs() / later);
                let slope = ((after - before) / (earlier + later)).clamp(-limit, limit);
                [THIRD.with_y(-slope * earlier / 3.0), THIRD.with_y(slope * later / 3.0)]
            }
            HandleKind::Automatic | HandleKind::Flat => [THIRD; 2],
            HandleKind::Aligned => [
                arriving.with_y(-leaving.y * (arriving.x * earlier) / (leaving.x * later)),
                leaving,
            ],
            HandleKind::Free => [arriving, leaving],
        }
    }
}

impl Clip {
    fn setting(&self, id: TrackId, time: Time) -> Option<Setting<'_>> {
        let track = self.track(id);
        let key = track.get(time)?;
        let span = |from: &Key, to: &Key| {
            (to.time.seconds() - from.time.seconds(), self.step(id, from, to, time).1)
        };
        let before = track
            .before(time)
            .map(|earlier| span(earlier, key))
            .map(|(seconds, change)| (seconds, -change));
        Some(Setting { key, steps: [before, track.after(time).map(|later| span(key, later))] })
    }

    /// The value that the motion leaves one key with, and its change up to the next.
    fn step(&self, id: TrackId, from: &Key, to: &Key, now: Time) -> (Vec3, Vec3) {
        let has_sides = self.reads_sides(id, now);
        let [start, end] =
            if has_sides { [from.post(), to.pre()] } else { [from.value(), to.value()] }
                .map(|side| side.evaluate(now.seconds()));
        let takes_short_way =
            id.channel == super::Channel::Rotation && self.convention_at(now) != Convention::V2;
        (start, if takes_short_way { (end - start).map(sample::short_way) } else { end - start })
    }

    /// Where a key's two handles are on one axis: seconds and value, from the key. There is none on
    /// a side that has no neighbour, or whose motion an ease decides.
    pub fn handle_offsets(&self, id: TrackId, time: Time, axis: usize) -> [Option<Vec2>; 2] {
        let Some(setting) =
            self.setting(id, time).filter(|setting| setting.key.handles().is_some())
        else {
            return [None; 2];
        };
        let ([arriving, leaving], [earlier, later]) = (setting.arms(axis), setting.durations());
        let is_free = |from: Option<&Key>| from.is_some_and(|key| key.ease().is_none());
        [
            is_free(self.track(id).before(time)).then_some(arriving * vec2(-earlier, 1.0)),
            is_free(setting.steps[1].and(Some(setting.key))).then_some(leaving * vec2(later, 1.0)),
        ]
    }

    /// A key's handles as another kind. Handles that are placed by hand start where they are now.
    pub(crate) fn handles_as(&self, id: TrackId, time: Time, kind: HandleKind) -> Option<Handles> {
        let setting = self.setting(id, time)?;
        Handles::new(kind, [0, 1, 2].map(|axis| setting.arms(axis)))
    }

    /// A key's handles after one of them is put at an offset in seconds and value. `side` is 0 for
    /// the one that arrives.
    pub(crate) fn handles_moved(
        &self,
        id: TrackId,
        time: Time,
        (axis, side): (usize, usize),
        offset: Vec2,
    ) -> Option<Handles> {
        let setting = self.setting(id, time)?;
        let (mut arms, durations) = ([0, 1, 2].map(|axis| setting.arms(axis)), setting.durations());
        let away = if side == 0 { -offset.x } else { offset.x };
        let moved = vec2((away / durations[side]).clamp(0.02, 1.0), offset.y);
        arms[axis][side] = moved;
        if setting.key.handles()?.kind == HandleKind::Free {
            return Handles::new(HandleKind::Free, arms);
        }
        let other = &mut arms[axis][1 - side];
        other.y = -moved.y * (other.x * durations[1 - side]) / (moved.x * durations[side]);
        Handles::new(HandleKind::Aligned, arms)
    }

    /// The value between two keys that have an ease or handles; `None` anywhere else.
    pub(crate) fn shaped_value(&self, id: TrackId, time: Time) -> Option<Vec3> {
        let [_, Some(from), Some(to), _] = self.track(id).around(time, &mut (0, 0)) else {
            return None;
        };
        if to.time == time || !from.shapes_way_to(to) {
            return None;
        }
        let progress =
            (time.as_f64() - from.time.as_f64()) / (to.time.as_f64() - from.time.as_f64());
        let (start, change) = self.step(id, from, to, time);
        if let Some(ease) = from.ease() {
            return Some(start + change * ease.apply(progress) as f32);
        }
        let (left, right) = (self.setting(id, from.time)?, self.setting(id, to.time)?);
        let rise = |axis: usize| {
            let leaving = left.arms(axis)[1].as_dvec2();
            let arriving = right.arms(axis)[0].as_dvec2();
            let along = solve(|u| bezier([leaving.x, 1.0 - arriving.x, 1.0], u), progress);
            let change = f64::from(change[axis]);
            bezier([leaving.y, change + arriving.y, change], along) as f32
        };
        Some(start + Vec3::from_array([0, 1, 2].map(rise)))
    }
}

/// A cubic that starts at 0.
pub(crate) fn bezier([first, second, end]: [f64; 3], u: f64) -> f64 {
    3.0 * u * (1.0 - u) * ((1.0 - u) * first + u * second) + u * u * u * end
}

/// Where a function that rises from 0 to 1 reaches `target`.
pub(crate) fn solve(rising: impl Fn(f64) -> f64, target: f64) -> f64 {
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if rising(middle) < target { (middle, high) } else { (low, middle) }
    };
    let (low, high) = (0..26).fold((0.0, 1.0), halve);
    low.midpoint(high)
}
