//! What a word that is not known was probably meant to be.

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
        assert_eq!(respelt("Right Arm", ["left_arm", "right_arm"]), Some("right_arm"));
        assert_eq!(respelt("JAB", ["jab", "Jab"]), None);
    }
}
