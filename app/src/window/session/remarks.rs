//! What the user is told about an edit, where its result is not plain to see.

use haymaker_core::clip::Clip;
use haymaker_core::edit::{Selection, SideEffects};
use haymaker_core::molang::Expression;

use super::Session;
use super::edit::Edit;
use crate::window::base::Notice;
use crate::words;

/// Fewer new keys than this are not worth a word.
const NOTICED_KEYS: usize = 50;

/// To be asked before the edit is made.
pub(super) fn on_edit(edit: &Edit, session: &Session) -> Option<Notice> {
    match *edit {
        Edit::SetAxis { at, ref value, .. }
            if session.clip()?.format().is_baked
                && value.as_expression().is_some_and(Expression::is_full) =>
        {
            Some(Notice::caution(format!(
                "Punchy! cannot read this, so {} is baked for the state in the Player panel. In the game it will not react to the player",
                words::track(at.track)
            )))
        }
        _ => None,
    }
}

/// Says so if an edit has multiplied the keys that are saved.
pub(super) fn on_key_count(
    (old, new): (&Clip, &Clip),
    edit: &Edit,
    selection: &Selection,
) -> Option<Notice> {
    let (before, after) = (old.key_count(), new.key_count());
    let advice = match edit {
        // There is no cheaper way to have one pose, or its ease.
        Edit::Pose(_) => return None,
        Edit::SetEase(_) if selection.pose_time().is_some() => return None,
        Edit::SetEase(_) => {
            ", as each gap is eased by itself. The sliders under Reshape ease across them all"
        }
        _ => "",
    };
    (before > 0 && after >= 2 * before && after - before >= NOTICED_KEYS).then(|| {
        Notice::caution(format!(
            "The saved clip now has {} in place of {before}{advice}",
            words::count(after, "key")
        ))
    })
}

pub(super) fn on_side_effects(effects: &SideEffects) -> Option<Notice> {
    let unmoved = Vec::from_iter(effects.unmoved_expressions.iter().copied().map(words::track));
    let bent: Vec<_> = effects.bent_tracks.iter().copied().map(words::track).collect();
    let parts = [
        (effects.replaced_keys > 0)
            .then(|| format!("Replaced {}", words::count(effects.replaced_keys, "key"))),
        (!bent.is_empty()).then(|| {
            format!(
                "This also bends {}: a bone's keys at one time share their mode",
                bent.join(", ")
            )
        }),
        (!unmoved.is_empty())
            .then(|| format!("The expressions of {} keep their own timing", unmoved.join(", "))),
        effects
            .added_token
            .map(|token| format!("Added {token}, so that the new name does not change the motion")),
        effects
            .kept_in_rules
            .as_ref()
            .map(|name| format!("Rules still name {name}, which the other hand's copy answers to")),
    ];
    let remarks = effects.remarks.iter().map(words::sentence);
    let text = parts.into_iter().flatten().chain(remarks).collect::<Vec<_>>().join(". ");
    (!text.is_empty()).then(|| Notice::caution(text))
}
