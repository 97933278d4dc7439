//! What a word that is not known was probably meant to be.

use std::collections::{BTreeSet, HashMap};

/// How many words on each side of a misspelt one are compared with it.
const NEIGHBOURS: usize = 24;

/// Known words, among which many are looked up. Each look costs the same however many there are.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    by_folded: HashMap<String, Vec<String>>,
    /// In lower case with the word itself: sorted, and sorted backwards. A slip leaves the start or
    /// the end of a word as it was, so what was meant is near in one of the two.
    orders: [Vec<(String, String)>; 2],
}

fn sort_keys(word: &str) -> [String; 2] {
    let lower = word.to_lowercase();
    [lower.clone(), lower.chars().rev().collect()]
}

impl<'a> FromIterator<&'a str> for Dictionary {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Self {
        let mut dictionary = Self::default();
        for word in BTreeSet::from_iter(words) {
            dictionary.by_folded.entry(folded(word)).or_default().push(word.to_owned());
            for (order, key) in dictionary.orders.iter_mut().zip(sort_keys(word)) {
                order.push((key, word.to_owned()));
            }
        }
        dictionary.orders.iter_mut().for_each(|order| order.sort_unstable());
        dictionary
    }
}

impl Dictionary {
    /// The words that differ from this one at most in capitals, spaces, `_` and `-`.
    pub(crate) fn alike(&self, word: &str) -> impl Iterator<Item = &str> + Clone + use<'_> {
        self.by_folded.get(&folded(word)).into_iter().flatten().map(String::as_str)
    }

    pub(crate) fn contains(&self, word: &str) -> bool {
        self.alike(word).any(|known| known == word)
    }

    /// See [`closest`].
    pub(crate) fn closest(&self, word: &str) -> Option<&str> {
        let near = self.orders.iter().zip(sort_keys(word)).flat_map(|(order, key)| {
            let at = order.partition_point(|(other, _)| *other < key);
            &order[at.saturating_sub(NEIGHBOURS)..order.len().min(at + NEIGHBOURS)]
        });
        closest(word, near.map(|(_, known)| known.as_str()))
    }
}

/// The one candidate that differs from a word only in capitals, spaces, `_` and `-`.
pub(crate) fn respelt<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = folded(word);
    let mut alike = known.into_iter().filter(|known| folded(known) == wanted);
    let first = alike.next()?;
    alike.all(|other| other == first).then_some(first)
}

/// The candidate that the fewest typing errors lead to, if they are few for the word's length.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 4).min(2);
    let near = known.into_iter().filter(|known| known.len().abs_diff(word.len()) <= allowed);
    let distances = near.map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    let best = distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(far, _)| *far);
    best.map(|(_, known)| known)
}

/// The form in which the game compares types and keys: `useItem` and `use_item` are one.
pub(crate) fn folded(word: &str) -> String {
    word.to_lowercase().replace(['_', '-', ' '], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_words_and_ties_get_no_guess() {
        assert_eq!(
            closest("ttack_critical", ["attack", "attack_critical"]),
            Some("attack_critical")
        );
        assert_eq!(closest("jab", ["jam"]), None);
        let words = Vec::from_iter((0..5000).map(|number| format!("swing_{number}_right")));
        let dictionary: Dictionary = words.iter().map(String::as_str).collect();
        for slip in ["wing_1234_right", "swing_1234_rihgt"] {
            assert_eq!(dictionary.closest(slip), Some("swing_1234_right"));
        }
        assert_eq!(respelt("Right Arm", ["left_arm", "right_arm"]), Some("right_arm"));
        assert_eq!(respelt("JAB", ["jab", "Jab"]), None);
    }
}
