//! A clip file, and each clip in it as a whole: its name, its length and who plays it.

use super::clip_fixes::{extending, last_key};
use std::collections::HashSet;

use super::report::Report;
use super::survey::Survey;
use super::{Fix, clip_fixes, keys, models, sounds, syntax, tokens};
use crate::Time;
use crate::clip::{Clip, ClipEntry, ClipFile};
use crate::json::{Member, Node, quote};
use crate::pack::PackPath;
use crate::problem::Code;
use crate::stack::is_built_in_clip;

const CLIP_FIELDS: [&str; 10] = [
    "animation_length",
    "loop",
    "bones",
    "timeline",
    "sound_effects",
    "effects",
    "effect",
    "events",
    "event",
    "haymaker",
];

pub(super) fn check(report: &mut Report<'_>, root: Node<'_>, file: &ClipFile, survey: &Survey<'_>) {
    for problem in file.problems() {
        report.adopt(problem);
    }
    syntax::misspelt_members(report, root, &["animations"]);
    let Some(animations) = root.get("animations").filter(|node| node.is_object()) else { return };
    if file.entries().is_empty() {
        report.at(Code::NoClips, animations, "there are no clips under `animations`");
    }
    let last: HashSet<_> = file.final_entries().map(ClipEntry::id).collect();
    let is_of_item = file.format().moves_parts;
    let models =
        if is_of_item { models::models_for(&report.sheet.path, survey) } else { Vec::new() };
    for (member, entry) in animations.written_members().zip(file.entries()) {
        report.clip = Some(entry.name().to_owned());
        if !last.contains(&entry.id()) {
            let message = "a later clip in this file has the same name";
            report.at(Code::RepeatedClip, member.label, message);
            continue;
        }
        let clip =
            entry.clip().cloned().unwrap_or_else(|| Clip::read_regardless(member, file.format()));
        let mut times = clip_fixes::WrittenTimes::default();
        for problem in entry.problems() {
            let fixes = clip_fixes::for_problem(problem, report.sheet, (member, &clip), &mut times);
            report.adopt(problem).offer(fixes);
        }
        if member.value.is_object() && !entry.name().is_empty() {
            syntax::misspelt_members(report, member.value, &CLIP_FIELDS);
            check_length(report, member, &clip);
            if is_of_item {
                models::check_item_clip(report, member, &models);
                continue;
            }
            check_name(report, member, entry, survey);
            keys::check(report, member, &clip, survey);
            tokens::check(report, member, &clip, survey);
            sounds::check_cues(report, member.value, &clip, survey);
        }
    }
    report.clip = None;
}

fn check_name(report: &mut Report<'_>, member: Member<'_>, entry: &ClipEntry, survey: &Survey<'_>) {
    let (stack, name, label) = (survey.stack, entry.name(), member.label);
    if !label.source().is_ascii() {
        let fix =
            Fix::replacing("write it with escapes", vec![(label.range(), quote(&member.name()))]);
        let is_utf8 = str::from_utf8(label.source()).is_ok();
        report
            .at(Code::NonAsciiName, label, "the name has letters outside ASCII")
            .offer([fix.safe_if(is_utf8)]);
    }
    let holder = survey.pack.find(name).filter(|(_, winner)| winner.clip().is_some());
    let winner = stack.copies(name).first().filter(|winner| winner.level < survey.level);
    // A file that is left out in this game version is no rival.
    let is_rival = |path: &PackPath| {
        *path != report.sheet.path
            && (survey.pack.overlays().is_empty()
                || survey.pack.is_read_by_game(&report.sheet.path))
    };
    if let Some((path, _)) = holder.filter(|(path, _)| is_rival(path)) {
        let message = format!("`{}` has a clip of this name too", path.file_name());
        report.at(Code::RepeatedClip, label, message);
    } else if let Some(winner) = winner {
        let message =
            format!("the pack `{}` has a clip of this name too", stack.name_of(winner.level));
        report.at(Code::ClipClash, label, message);
    } else if is_built_in_clip(name, stack.version()) {
        let message = "this takes the place of the mod's own clip of that name";
        report.at(Code::ReplacesBuiltIn, label, message);
    } else if survey.is_unused(name) && entry.clip().is_some() && report.sheet.error.is_none() {
        report.at(Code::UnusedClip, label, "no rule names this clip");
    }
}

fn check_length(report: &mut Report<'_>, member: Member<'_>, clip: &Clip) {
    // Other tools round a length and a key's time to different numbers of decimals.
    const ROUNDING: f32 = 0.001;
    let length = member.value.get("animation_length").filter(|node| node.number().is_some());
    let Some((length, last)) = length.zip(last_key(clip)).filter(|_| !clip.is_endless()) else {
        return;
    };
    if clip.length() <= Time::ZERO {
        report
            .at(Code::NoLength, length, "the length is not above 0")
            .offer([extending(clip, last)]);
    } else if last.seconds() > clip.length().seconds() + ROUNDING {
        let late = clip.track_ids().find(|&id| clip.played(id).get(last).is_some());
        let key = late
            .and_then(|id| keys::written_keys(member.value, id).find(|(time, _)| *time == last));
        let message =
            format!("the clip ends at {} s, and its last key is at {last} s", clip.length());
        let place = key.map_or(length, |(_, key)| key.label);
        report.at(Code::KeysPastEnd, place, message).offer([extending(clip, last)]);
    }
}
