//! The Emote mod's files: fixes for their Molang, playing it through, and what a Sequence names.

use super::Fix;
use super::report::Report;
use super::survey::Survey;
use crate::clip::{Clip, ClipFile, Emote, EmoteNode, Step, nearest_tick};
use crate::json::Node;
use crate::molang::{Dialect, Expression};
use crate::problem::Code;

/// Playing every tick of a long Animation with much Molang would hold the check up.
const MOST_EVALUATIONS: usize = 100_000;

pub(super) fn check(report: &mut Report<'_>, root: Node<'_>, file: &ClipFile, survey: &Survey<'_>) {
    let Some(entry) = file.entries().first() else { return };
    report.clip = Some(entry.name().to_owned());
    for problem in entry.problems() {
        let node =
            problem.span.as_ref().and_then(|span| report.sheet.document()?.node_at(span.start));
        let rewrite = |node: Node<'_>| {
            let text = node.text().filter(|_| problem.code == Code::MolangPitfall)?;
            let expression = Expression::parse_as(&text, Dialect::Program).ok()?;
            let letter = |offset: usize| text[..offset].chars().count() + 1;
            let pitfall = expression.pitfalls().iter().find(|it| {
                problem.message.ends_with(&format!("letter {}: {it}", letter(it.span().start)))
            })?;
            Some(Fix::spelling(node, &pitfall.fixed(&text)?))
        };
        let fix = node.and_then(rewrite);
        report.adopt(problem).offer(fix);
    }
    let Some((clip, emote)) = entry.clip().and_then(|clip| Some((clip, clip.emote()?))) else {
        return;
    };
    if survey.pack.find(entry.name()).is_some_and(|(path, _)| *path != report.sheet.path) {
        let message = "another file here has this id too";
        report.at(Code::RepeatedClip, root.get("id").unwrap_or(root), message);
    }
    check_playing(report, root, clip);
    let mut named = Vec::new();
    for node in root.get("steps").into_iter().flat_map(Node::texts) {
        let id =
            node.text().filter(|id| id.contains(':') && Step::is_real(id) && emote.is_sequence());
        let Some(id) = id else { continue };
        match survey.pack.find(&id).and_then(|(_, entry)| entry.clip()?.emote()) {
            Some(other) => {
                if let Some(cause) = unplayable(other, &named) {
                    report.at(Code::BadSequenceStep, node, format!("`{id}` {cause}"));
                }
                named.push(other);
            }
            None => {
                let message = format!(
                    "no Animation that is open has the id `{id}`; open the folder that holds them all"
                );
                report.at(Code::MissingAnimation, node, message);
            }
        }
    }
}

fn check_playing(report: &mut Report<'_>, root: Node<'_>, clip: &Clip) {
    let tracks = clip.track_ids().filter(|&id| clip.track(id).has_full_molang()).count();
    let last = (nearest_tick(clip.length()) as usize).min(MOST_EVALUATIONS / tracks.max(1));
    if let Some(stoppage) = clip.first_stoppage(0..=last) {
        let track = stoppage.track.and_then(|id| {
            root.get_path(&["timeline", "tracks", id.bone.name(), id.channel.name()])
        });
        let place = track.or(root.get("molang")).unwrap_or(root);
        report.at(Code::MolangFailure, place, stoppage.to_string());
    }
}

/// Why a Sequence cannot play something after these others.
fn unplayable(emote: &Emote, others: &[&Emote]) -> Option<String> {
    let differs = |node: &&EmoteNode| {
        others.iter().flat_map(|it| &it.nodes).any(|it| {
            it.bone == node.bone && (&it.space, &it.content) != (&node.space, &node.content)
        })
    };
    Some(match emote.mode.as_str() {
        _ if emote.is_sequence() => {
            "is a Sequence, and a step can only name an Animation".to_owned()
        }
        mode @ ("hold" | "server_sync") => {
            format!("has the mode `{mode}`, which a Sequence cannot play")
        }
        _ if emote.events.iter().any(|event| event.tick.is_none()) => {
            "has start, loop or stop events, which only later builds allow in a Sequence".to_owned()
        }
        _ => format!(
            "has a node `{}` that differs from the one of that name in an earlier step",
            emote.nodes.iter().find(differs)?.bone.name()
        ),
    })
}
