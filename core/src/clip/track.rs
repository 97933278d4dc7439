//! The keys of one channel, in time order.

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use rayon::prelude::*;

use super::Key;
use crate::Time;

/// The most keys that one edit has to move or copy.
const MAX_RUN: usize = 128;

/// Keys sorted by time, with no two at one time.
///
/// One real channel has 251,783 keys, so they are held in short shared runs. An edit then touches
/// one run, a copy for a background save shares them all, and a lookup is two searches.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// No run is empty.
    runs: Vec<Arc<Vec<Key>>>,
    /// The time of each run's last key, so that a search reads only the run that it ends in.
    ends: Vec<Time>,
    len: usize,
    gap_bound: f32,
    counts: Counts,
}

/// How many keys have something that is rare, so that sampling and baking can skip a search.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    blends: usize,
    shapes: usize,
    full_molang: usize,
    added: usize,
}

impl Counts {
    fn change(&mut self, key: &Key, by: isize) {
        let counts = [
            (&mut self.blends, key.blend.is_some()),
            (&mut self.shapes, key.shape.is_some()),
            (&mut self.full_molang, key.has_full_molang()),
            (&mut self.added, key.is_added),
        ];
        for (count, _) in counts.into_iter().filter(|(_, applies)| *applies) {
            *count = count.saturating_add_signed(by);
        }
    }
}

/// A place between two keys: a run, and an index in it.
pub(super) type Place = (usize, usize);

impl Track {
    pub(super) const EMPTY: Self = Self {
        runs: Vec::new(),
        ends: Vec::new(),
        len: 0,
        gap_bound: 0.0,
        counts: Counts { blends: 0, shapes: 0, full_molang: 0, added: 0 },
    };

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no keys, and so stays at rest.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// No two neighbours are more seconds apart than this. It never shrinks as keys are added.
    pub fn gap_bound(&self) -> f32 {
        self.gap_bound
    }

    /// The key at exactly this time.
    pub fn get(&self, time: Time) -> Option<&Key> {
        self.key_after(self.place_before(time)).filter(|key| key.time == time)
    }

    /// The last key that is earlier than a time.
    pub fn before(&self, time: Time) -> Option<&Key> {
        self.key_after(self.step_back(self.place_before(time))?)
    }

    /// The first key that is later than a time.
    pub fn after(&self, time: Time) -> Option<&Key> {
        self.key_after(self.place_after(time))
    }

    /// All keys in time order.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Key> + Clone {
        self.runs.iter().flat_map(|run| run.iter())
    }

    /// With each key replaced by one at the same time. A long track takes all cores.
    pub(crate) fn with_each(&self, change: impl Fn(&Key) -> Option<Key> + Sync) -> Option<Self> {
        let changed = |run: &Arc<Vec<Key>>| {
            let mut keys = Vec::with_capacity(run.len());
            run.iter()
                .try_for_each(|key| change(key).map(|new| keys.push(new.with_time(key.time))))?;
            Some(Arc::new(keys))
        };
        let runs =
            self.runs.par_iter().with_min_len(32).map(changed).collect::<Option<Vec<_>>>()?;
        let mut counts = Counts::default();
        runs.iter().flat_map(|run| run.iter()).for_each(|key| counts.change(key, 1));
        Some(Self { runs, counts, ends: self.ends.clone(), ..*self })
    }

    /// The keys in a range of time, found by binary search.
    pub fn range<R: RangeBounds<Time>>(
        &self,
        times: R,
    ) -> impl DoubleEndedIterator<Item = &Key> + Clone + use<'_, R> {
        let start = match times.start_bound() {
            Bound::Included(&time) => self.place_before(time),
            Bound::Excluded(&time) => self.place_after(time),
            Bound::Unbounded => (0, 0),
        };
        let end = match times.end_bound() {
            Bound::Included(&time) => self.place_after(time),
            Bound::Excluded(&time) => self.place_before(time),
            Bound::Unbounded => (self.runs.len(), 0),
        };
        let end = end.max(start);
        (start.0..self.runs.len().min(end.0 + 1)).flat_map(move |index| {
            let run = &self.runs[index];
            let from = if index == start.0 { start.1 } else { 0 };
            let to = if index == end.0 { end.1 } else { run.len() };
            &run[from..to]
        })
    }

    /// The two keys before a time and the two from it on, in order. It looks first at `hint`, and
    /// leaves its own place there, as the channels of a pose mostly have their keys at the same times.
    #[inline]
    pub(super) fn around(&self, time: Time, hint: &mut Place) -> [Option<&Key>; 4] {
        let inside = |(run, at): Place| self.runs.get(run)?.get(at.checked_sub(2)?..at + 2);
        if let Some([z, a, b, c]) = inside(*hint)
            && a.time < time
            && time <= b.time
        {
            return [Some(z), Some(a), Some(b), Some(c)];
        }
        let here = self.place_before(time);
        *hint = here;
        if let Some([z, a, b, c]) = inside(here) {
            return [Some(z), Some(a), Some(b), Some(c)];
        }
        let back = self.step_back(here);
        let further_back = back.and_then(|place| self.step_back(place));
        let at = |place: Option<Place>| self.key_after(place?);
        [at(further_back), at(back), at(Some(here)), at(self.step_on(here))]
    }

    /// Whether any key has an ease or handles, so that the game is given baked keys.
    pub fn has_shapes(&self) -> bool {
        self.counts.shapes > 0
    }

    /// Whether any key holds Molang that Punchy! cannot read.
    pub fn has_full_molang(&self) -> bool {
        self.counts.full_molang > 0
    }

    /// Whether a conversion has added any key.
    pub fn has_added_keys(&self) -> bool {
        self.counts.added > 0
    }

    pub(super) fn names_any_blend(&self) -> bool {
        self.counts.blends > 0
    }

    /// Adds a key, and returns the one that it replaces.
    pub(crate) fn insert(&mut self, key: Key) -> Option<Key> {
        let (index, at) = self.place_before(key.time);
        self.counts.change(&key, 1);
        let Some(run) = self.runs.get_mut(index).map(Arc::make_mut) else {
            self.push(key);
            return None;
        };
        if run[at].time == key.time {
            let replaced = std::mem::replace(&mut run[at], key);
            self.counts.change(&replaced, -1);
            return Some(replaced);
        }
        if (index, at) == (0, 0) {
            self.gap_bound = self.gap_bound.max(run[0].time.seconds() - key.time.seconds());
        }
        run.insert(at, key);
        self.len += 1;
        if run.len() > MAX_RUN {
            let later_half = run.split_off(MAX_RUN / 2);
            self.ends.insert(index, run[run.len() - 1].time);
            self.runs.insert(index + 1, Arc::new(later_half));
        }
        None
    }

    fn push(&mut self, key: Key) {
        self.len += 1;
        let gap = self.ends.last().map(|end| key.time.seconds() - end.seconds());
        self.gap_bound = gap.map_or(0.0, |gap| gap.max(self.gap_bound));
        match self.runs.last_mut().zip(self.ends.last_mut()) {
            Some((run, end)) if run.len() < MAX_RUN => {
                *end = key.time;
                Arc::make_mut(run).push(key);
            }
            _ => {
                self.ends.push(key.time);
                self.runs.push(Arc::new(vec![key]));
            }
        }
    }

    pub(crate) fn remove(&mut self, time: Time) -> Option<Key> {
        let (index, at) = self.place_before(time);
        let run = Arc::make_mut(self.runs.get_mut(index).filter(|run| run[at].time == time)?);
        let key = run.remove(at);
        if let Some(last) = run.last() {
            self.ends[index] = last.time;
        } else {
            self.runs.remove(index);
            self.ends.remove(index);
        }
        if let [_, Some(before), Some(after), _] = self.around(time, &mut (index, at)) {
            self.gap_bound = self.gap_bound.max(after.time.seconds() - before.time.seconds());
        }
        self.len -= 1;
        self.counts.change(&key, -1);
        Some(key)
    }

    #[inline]
    fn place_before(&self, time: Time) -> Place {
        self.place(time, |key| key < time)
    }

    fn place_after(&self, time: Time) -> Place {
        self.place(time, |key| key <= time)
    }

    /// The place after the keys whose time passes the test. It is never at the end of a run.
    #[inline]
    fn place(&self, near: Time, is_before: impl Fn(Time) -> bool + Copy) -> Place {
        let index = search(&self.ends, |&end| end, near, is_before);
        let run = self.runs.get(index);
        (index, run.map_or(0, |run| search(run, Key::time, near, is_before)))
    }

    fn key_after(&self, (index, at): Place) -> Option<&Key> {
        self.runs.get(index)?.get(at)
    }

    fn step_back(&self, (index, at): Place) -> Option<Place> {
        match at {
            0 => index.checked_sub(1).map(|index| (index, self.runs[index].len() - 1)),
            _ => Some((index, at - 1)),
        }
    }

    fn step_on(&self, (index, at): Place) -> Option<Place> {
        Some(if at + 1 < self.runs.get(index)?.len() { (index, at + 1) } else { (index + 1, 0) })
    }
}

/// How many items pass the test. Long channels mostly have a key in every frame, so it first looks
/// where even spacing would put the time.
#[inline]
fn search<T>(
    items: &[T],
    time_of: impl Fn(&T) -> Time,
    near: Time,
    is_before: impl Fn(Time) -> bool,
) -> usize {
    let passes = |item: &T| is_before(time_of(item));
    if let [first, _, _, _, .., last] = items {
        let [start, end] = [time_of(first).seconds(), time_of(last).seconds()];
        let steps = (items.len() - 1) as f32;
        let guess = ((near.seconds() - start) / (end - start) * steps + 0.5) as u32 as usize;
        let guess = guess.clamp(1, items.len() - 2);
        if passes(&items[guess - 1]) && !passes(&items[guess + 1]) {
            return guess + usize::from(passes(&items[guess]));
        }
    }
    items.partition_point(passes)
}

impl FromIterator<Key> for Track {
    /// Of two keys at one time, the later stays.
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut track = Self::default();
        keys.into_iter().for_each(|key| drop(track.insert(key)));
        track
    }
}

impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.keys().eq(other.keys())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::clip::Vector;
    use crate::skeleton::Channel;

    fn time(step: u16) -> Time {
        Time::new(f32::from(step)).unwrap()
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(32))]

        #[test]
        fn behaves_like_a_sorted_set(
            steps in prop::collection::vec((0..600_u16, prop::bool::weighted(0.7)), 0..1500),
            (from, to) in (0..600_u16, 0..600_u16),
        ) {
            let (mut track, mut expected) = (Track::default(), BTreeSet::new());
            for (step, is_insert) in steps {
                if is_insert {
                    let replaced = track.insert(Key::new(time(step), Vector::rest(Channel::Scale)));
                    prop_assert_eq!(replaced.is_none(), expected.insert(time(step)));
                } else {
                    prop_assert_eq!(track.remove(time(step)).is_some(), expected.remove(&time(step)));
                }
            }
            prop_assert_eq!(track.len(), expected.len());
            let gaps = expected.iter().zip(expected.iter().skip(1)).map(|(a, b)| b.seconds() - a.seconds());
            prop_assert!(gaps.fold(0.0, f32::max) <= track.gap_bound());
            let (from, to) = (time(from), time(to));
            let wanted = expected.iter().copied().filter(|time| (from..=to).contains(time));
            prop_assert!(track.range(from..=to).map(Key::time).eq(wanted));
            let (mut before, mut after) = (expected.range(..from).rev(), expected.range(from..));
            let (a, z, b, c) = (before.next(), before.next(), after.next(), after.next());
            let around = track.around(from, &mut (0, 3)).map(|key| key.map(|key| &key.time));
            prop_assert_eq!(around, [z, a, b, c]);
        }
    }
}
