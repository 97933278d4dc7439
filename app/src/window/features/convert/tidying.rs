//! Tidying keys, which can take long and so runs as a job.

use std::collections::{BTreeMap, BTreeSet};

use haymaker_core::Version;
use haymaker_core::bake::{Tidying, tidy};
use haymaker_core::clip::Key;

use crate::window::base::Notice;
use crate::window::host::{Command, JobKind};
use crate::window::session::{Edit, Scope, Session};
use crate::window::widgets::Prompt;
use crate::words;

const TIDYING: JobKind = JobKind::awaited("Working on the keys…", Scope::Edits);

const SKIPPED: &str =
    "Bones with eases, handles or layers are left alone; make their keys plain first";

/// Applies a tool to the selected keys, or with none selected to every bone that is not locked.
pub(crate) fn tidying(session: &Session, tidying: Tidying, version: Version) -> Option<Command> {
    let (id, old) = (session.entry()?.id(), session.clip()?.clone());
    let (selection, editable) = (session.shared_selection(), session.editable_tracks());
    let (label, nothing) = match tidying {
        Tidying::Simplify(_) => ("Simplify", "Fewer keys would not meet that tolerance"),
        Tidying::BakeExpressions => ("Bake expressions", "These keys have no expressions"),
        _ => ("Filter angle flips", "These keys have no flips"),
    };
    Some(Command::work(TIDYING, move |progress| {
        let mut keys = BTreeMap::<_, BTreeSet<_>>::new();
        for key in &selection.keys {
            keys.entry(key.track).or_default().insert(key.time);
        }
        if keys.is_empty() {
            keys.extend(
                editable.into_iter().map(|id| (id, old.track(id).keys().map(Key::time).collect())),
            );
        }
        let skips_some = tidying != Tidying::FilterFlips
            && keys.keys().flat_map(|id| id.bone.tracks()).any(|id| old.has_source(id));
        progress.expect(keys.values().map(BTreeSet::len).sum());
        let (new, difference) = match tidy(&old, keys, tidying, version, progress) {
            Ok(tidied) => tidied,
            Err(error) => return vec![Notice::refusal(error).into()],
        };
        if new == old {
            return vec![Notice::caution(if skips_some { SKIPPED } else { nothing }).into()];
        }
        let (before, after) = (words::count(old.key_count(), "key"), new.key_count());
        let skipped = if skips_some { format!(". {SKIPPED}") } else { String::new() };
        let told = match tidying {
            Tidying::FilterFlips => "The angles now follow on from one another".to_owned(),
            _ => format!(
                "From {before} to {after}, differing by {}{skipped}",
                words::difference(&difference)
            ),
        };
        vec![
            Notice::done(told).into(),
            Edit::with_focus(label, move |edit, _| edit.set_motion(id, &new)).into(),
        ]
    }))
}

pub(crate) fn simplify() -> Prompt {
    Prompt {
        title: "Simplify",
        help: "Fewer keys for the selection, or for the whole clip if nothing is selected. No bone strays further than this, or a tenth of it in units",
        label: "Degrees",
        button: "Simplify",
        text: "0.5".to_owned(),
        state: (),
        more: None,
        command: |degrees, (), session, preferences| {
            let simplify = Tidying::Simplify(words::parse_tolerance(degrees)?);
            Ok(tidying(session, simplify, preferences.version()).ok_or("no clip is open")?)
        },
    }
}
