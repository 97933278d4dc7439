//! What has to keep time with an arm clip: the particles that it cues, and the other movement clips.

use super::Fix;
use super::models::check_texture;
use super::report::Report;
use super::survey::Survey;
use crate::Time;
use crate::clip::Clip;
use crate::edit::{EditError, Warp};
use crate::json::Node;
use crate::pack::{Rule, RuleFile, cued_emitters};
use crate::parts::Emitter;
use crate::playback::{ActionType, Movement, fixed_speed};
use crate::problem::Code;
use crate::skeleton::Side;

pub(super) fn check_cues(report: &mut Report<'_>, root: Node<'_>, survey: &Survey<'_>) {
    for (_, emitter) in cued_emitters(root) {
        let [name, time] = Emitter::CUE.map(|field| emitter.get(field));
        let copy =
            name.and_then(Node::text).and_then(|name| survey.stack.copies(name.trim()).first());
        let Some((clip, node)) = copy.and_then(|it| survey.stack.clip(it)).zip(time) else {
            continue;
        };
        if node.scalar_text().and_then(|it| Time::parse(&it)).is_some_and(|it| it > clip.length()) {
            let message =
                format!("`{}` ends at {} s, before these particles", clip.name(), clip.length());
            report
                .at(Code::MarkerPastEnd, node, message)
                .offer([Fix::writing(node, clip.length().to_string())]);
        }
    }
}

/// Of the emitters of a rule file.
pub(super) fn check_particle_textures(
    report: &mut Report<'_>,
    file: &RuleFile,
    survey: &Survey<'_>,
) {
    let lists = file
        .tunings
        .iter()
        .flat_map(|it| Emitter::LISTS.map(|list| file.setting(it, &[list])))
        .flatten();
    for node in lists.flat_map(Node::items).filter_map(|it| it.get("texture")) {
        check_texture(report, node, survey);
    }
}

/// Idle, walk and sprint go by one clock, so the walk sets the length and the speed for the others.
pub(super) fn check_movement(report: &mut Report<'_>, file: &RuleFile, survey: &Survey<'_>) {
    let clip_of =
        |rule: &Rule| survey.stack.clip(survey.stack.resolve(&rule.one_clip()?.1, Side::Right)?);
    for rule in file
        .rules()
        .filter(|it| Movement::ON_ONE_CLOCK.contains(&ActionType::family_of(&it.action).as_str()))
    {
        let entries = Movement::ON_ONE_CLOCK[1..]
            .iter()
            .flat_map(|it| survey.stack.entries(&rule.target, it));
        let lead = entries.into_iter().find_map(|it| clip_of(&it.rule));
        let Some(((clip, lead), node)) = clip_of(rule).zip(lead).zip(file.node_of(rule)) else {
            continue;
        };
        let speed =
            |clip| fixed_speed(clip).map_or("the clock's speed".to_owned(), |it| format!("{it}×"));
        let (own, other) = (clip.name(), lead.name());
        if (clip.length().seconds() - lead.length().seconds()).abs() > 1e-3 {
            let message = format!(
                "`{own}` lasts {} s and `{other}` {} s, but they share one clock",
                clip.length(),
                lead.length()
            );
            let fix = survey.pack.find(own).map(|_| stretching(clip, lead));
            report.at(Code::OutOfStep, node, message).offer(fix);
        } else if fixed_speed(clip) != fixed_speed(lead) {
            let message = format!(
                "`{own}` plays at {} and `{other}` at {}, but they share one clock",
                speed(clip),
                speed(lead)
            );
            let wanted = fixed_speed(lead);
            let fix = Fix::editing_clip(
                format!("play `{own}` at {}", speed(lead)),
                own,
                move |edit, id| edit.set_speed(id, wanted),
            );
            report.at(Code::OutOfStep, node, message).offer(survey.pack.find(own).map(|_| fix));
        }
    }
}

fn stretching(clip: &Clip, lead: &Clip) -> Fix {
    let (length, speed) = (lead.length(), fixed_speed(lead));
    Fix::editing_clip(
        format!("stretch `{}` to {length} s, at the speed of `{}`", clip.name(), lead.name()),
        clip.name(),
        move |edit, id| {
            let clip = edit.clip(id)?;
            let warp = Warp::through([(Time::ZERO, Time::ZERO), (clip.length(), length)])
                .ok_or(EditError::OutOfOrder)?;
            let is_in_pace = fixed_speed(clip) == speed;
            edit.warp(id, &Vec::from_iter(clip.track_ids()), &warp)?;
            if is_in_pace { Ok(()) } else { edit.set_speed(id, speed) }
        },
    )
}
