//! The way from a problem to its place.

use haymaker_core::check::{Finding, Place};
use haymaker_core::clip::{Clip, ClipEntry};

use super::command::Outbox;
use crate::window::base::{Notice, Panel};
use crate::window::session::{Navigation, RuleCell, Session, TextSpot};

/// Shows the key, token, rule or text that a problem is about.
pub(crate) fn go_to(place: Place, session: &Session, out: &mut Outbox) {
    match place {
        Place::Clip(file, name, selection) => {
            let Some((_, entry)) = session.pack().find_from(&file, &name) else { return };
            out.push(Navigation::OpenClip(entry.id()));
            if let Some(key) = selection.keys.first() {
                out.push(Navigation::SelectBone(key.track.bone));
            }
            let length = entry.clip().map(Clip::length).unwrap_or_default();
            if let Some(span) = selection.span() {
                out.push(Navigation::Seek(length.min(*span.start())));
            }
            out.push(Navigation::Select(selection));
            [Panel::Timeline, Panel::PlayerView, Panel::Problems]
                .into_iter()
                .for_each(|it| out.push(it));
        }
        Place::Rule(_, rule) => {
            out.push(Navigation::PickRule(RuleCell::of(&rule)));
            [Panel::RuleTable, Panel::Rule].into_iter().for_each(|it| out.push(it));
        }
        Place::Text(file, span) => {
            out.push(Navigation::OpenText(TextSpot { file, span }));
            out.push(Panel::Text);
        }
        _ => out.push(Notice::caution("This is about a file that has no text to show")),
    }
}

/// Shows the text of a clip that the game drops, at its first fault.
pub(crate) fn go_to_fault(entry: &ClipEntry, session: &Session, out: &mut Outbox) {
    let Some((file, _)) = session.pack().entry(entry.id()) else { return };
    let mut findings = session.current_check().into_iter().flat_map(|checked| &checked.findings);
    let is_its =
        |it: &&Finding| it.file == file.as_str() && it.clip.as_deref() == Some(entry.name());
    // A clip's own problems have their places in the file as it was read.
    let as_read = || {
        let span = entry.error().or(entry.problems().first()).and_then(|it| it.span.clone());
        Place::Text(file.clone(), span.unwrap_or_default())
    };
    go_to(findings.find(is_its).map_or_else(as_read, Finding::text_place), session, out);
}
