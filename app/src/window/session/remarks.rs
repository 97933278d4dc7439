//! What the user is told about an edit, where its result is not plain to see.

use haymaker_core::clip::Key;
use haymaker_core::edit::SideEffects;
use haymaker_core::molang::Expression;
use haymaker_core::skeleton::TrackId;

use super::Studio;
use super::edit::Edit;
use super::tool_edit::ToolEdit;
use crate::window::base::Notice;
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
        Edit::MakePlain(ref tracks) => {
            let clip = studio.clip()?;
            let has_source =
                |&&id: &&TrackId| clip.has_source(id) || clip.track(id).keys().any(Key::is_added);
            let names: Vec<_> =
                tracks.iter().filter(has_source).copied().map(words::track).collect();
            Some(if names.is_empty() {
                Notice::caution("These keys are plain already")
            } else {
                Notice::done(format!("All keys of {} are now plain", names.join(", ")))
            })
        }
        Edit::SetAxis { at, ref value, .. }
            if studio.clip()?.format().is_baked
                && value.as_expression().is_some_and(Expression::is_full) =>
        {
            Some(Notice::caution(format!(
                "Punchy! cannot read this, so {} is baked for the state in the Player panel. In the game it will not react to the player",
                words::track(at.track)
            )))
        }
        Edit::Tool(ToolEdit::Mirror(ref clips)) => {
            let copies: Vec<_> = clips
                .iter()
                .filter_map(|&id| Some(studio.pack().clip(id)?.name_of_copy()))
                .collect();
            let is_own = |name: &&String| {
                studio
                    .pack()
                    .find(name)
                    .and_then(|(_, it)| it.clip())
                    .is_some_and(|it| it.original().is_none())
            };
            Some(match copies.iter().find(is_own) {
                Some(name) => Notice::caution(format!(
                    "The keys that {name} had were replaced by the mirror image. Undo brings them back"
                )),
                None => Notice::done(format!("{} will follow every edit", copies.join(", "))),
            })
        }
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
    let remarks = effects.remarks.iter().map(words::sentence);
    let text = parts.into_iter().flatten().chain(remarks).collect::<Vec<_>>().join(". ");
    (!text.is_empty()).then(|| Notice::caution(text))
}
