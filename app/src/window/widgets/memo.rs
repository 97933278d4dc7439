//! Something slow to work out, kept for as long as what it was made from stays the same.

use std::sync::Arc;

pub(crate) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub(crate) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(old, _)| *old != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }
}

/// Something shared, as a key: it is equal only to itself.
pub(crate) struct ByAddress<T>(Arc<T>);

impl<T> ByAddress<T> {
    pub(crate) fn of(shared: &Arc<T>) -> Self {
        Self(Arc::clone(shared))
    }
}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
