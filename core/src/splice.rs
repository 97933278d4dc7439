//! The difference between two lists, as one replaced stretch.

/// How many items two lists share at their start, and how many of the rest at their end.
pub(crate) fn common_ends<A, B>(a: &[A], b: &[B], same: impl Fn(&A, &B) -> bool) -> (usize, usize) {
    let head = a.iter().zip(b).take_while(|(a, b)| same(a, b)).count();
    let backwards = a[head..].iter().rev().zip(b[head..].iter().rev());
    (head, backwards.take_while(|(a, b)| same(a, b)).count())
}

/// A change to a list that stores only the items that differ.
#[derive(Clone, Debug)]
pub(crate) struct Splice<T> {
    start: usize,
    removed: usize,
    inserted: Vec<T>,
}

impl<T: Clone + PartialEq> Splice<T> {
    /// The change from `old` to `new`, if there is any.
    pub(crate) fn between(old: &[T], new: &[T]) -> Option<Self> {
        let (start, tail) = common_ends(old, new, T::eq);
        let (removed, inserted) = (old.len() - start - tail, new[start..new.len() - tail].to_vec());
        (removed > 0 || !inserted.is_empty()).then_some(Self { start, removed, inserted })
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.inserted[..])
    }

    /// Applies the change, and becomes the change that undoes it.
    pub(crate) fn swap(&mut self, list: &mut Vec<T>) {
        let inserted = std::mem::take(&mut self.inserted);
        let replaced =
            self.start..self.start + std::mem::replace(&mut self.removed, inserted.len());
        self.inserted = list.splice(replaced, inserted).collect();
    }
}
