//! What the user is told about an edit, where its result is not plain to see.

use haymaker_core::edit::SideEffects;

use super::{Edit, Notice, Studio};
use crate::words;

/// To be asked before the edit is made.
pub(super) fn on_edit(edit: &Edit, studio: &Studio) -> Option<Notice> {
    let name = |id| Some(studio.pack().entry(id)?.1.name());
    match *edit {
        Edit::DuplicateClip(id) => {
            Some(Notice::done(format!("You are now in a copy of {}", name(id)?)))
        }
        Edit::DeleteClip(id) => Some(match studio.pack().bindings(name(id)?).len() {
            0 => Notice::done(format!("Deleted {}", name(id)?)),
            rules => Notice::caution(format!(
                "Deleted {}. It is still named by {}, for a built-in clip of that name to answer to",
                name(id)?,
                words::count(rules, "rule")
            )),
        }),
        _ => None,
    }
}

pub(super) fn on_side_effects(effects: &SideEffects) -> Option<Notice> {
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
        effects
            .added_token
            .map(|token| format!("Added {token}, so that the new name does not change the motion")),
        effects
            .kept_in_rules
            .as_ref()
            .map(|name| format!("Rules still name {name}, which the other hand's copy answers to")),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(". ");
    (!text.is_empty()).then(|| Notice::caution(text))
}
