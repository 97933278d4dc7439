//! JSON to a clip, as the game reads it, noting every mistake on the way.

pub(in crate::clip) mod keys;
pub(in crate::clip) mod markers;

use crate::Time;
use crate::clip::{Clip, Lane, LoopMode, Track};
use crate::json::{Kind, Member, Node};
use crate::problem::{Code, Findings};
use crate::skeleton::Channel;

/// Reads all that can be read. The game loads the clip only if no error was reported.
pub(in crate::clip) fn clip(entry: Member<'_>, findings: &mut Findings) -> Clip {
    let node = entry.value;
    let new = if findings.is_of_items { Clip::of_parts } else { Clip::blank };
    let mut clip = new(entry.name().trim());
    if let Some(value) = node.get("loop") {
        clip.loop_mode = loop_mode(value, findings);
    }
    match node.get("animation_length") {
        Some(value) => clip.length = length(value, findings),
        None if clip.is_endless() => {}
        None => findings.report(
            Code::NoLength,
            entry.label,
            "there is no `animation_length`, so the clip stays on one frame",
        ),
    }
    if let Some(value) = node.get("bones") {
        bones(value, &mut clip, findings);
    }
    clip.effects = markers::effects(node);
    for lane in Lane::BOTH {
        let markers = markers::lane(node, lane, findings);
        clip.change_markers(lane, |list| *list = markers);
    }
    super::source::read(node, &mut clip, findings);
    clip
}

fn length(node: Node<'_>, findings: &mut Findings) -> Time {
    let seconds = match node.text() {
        Some(text) => Time::parse(&text).inspect(|_| {
            findings.report(Code::LengthIsText, node, "the length is text; write it as a number");
        }),
        None => node.number().and_then(Time::new),
    };
    seconds.unwrap_or_else(|| {
        findings.report(Code::BadLength, node, "`animation_length` is not a number");
        Time::ZERO
    })
}

fn loop_mode(node: Node<'_>, findings: &mut Findings) -> LoopMode {
    match node.scalar_text().unwrap_or_default().trim().to_lowercase().as_str() {
        "true" | "loop" => LoopMode::Loop,
        "hold_on_last_frame" => LoopMode::Hold,
        "false" => LoopMode::Once,
        _ => {
            let message = "`loop` is not true, false or \"hold_on_last_frame\", so it plays once";
            findings.report(Code::UnlistedLoop, node, message);
            LoopMode::Once
        }
    }
}

fn bones(node: Node<'_>, clip: &mut Clip, findings: &mut Findings) {
    require_object(node, "`bones`", Code::BonesNotObject, findings);
    for member in node.members() {
        let name = member.name();
        require_object(member.value, &format!("the bone `{name}`"), Code::BoneNotObject, findings);
        let tracks = channels(member.value, findings);
        if let Some(bone) = clip.bone_named(&name) {
            bone.tracks().zip(tracks).for_each(|(id, track)| *clip.track_mut(id) = track);
        } else {
            let message = format!("no bone is called `{name}`, so its keys move nothing");
            findings.report(Code::UnknownBone, member.label, message);
            clip.unknown_bones.push((name.into_owned(), tracks.each_ref().map(Track::len)));
        }
    }
}

fn channels(bone: Node<'_>, findings: &mut Findings) -> [Track; 3] {
    let mut tracks: [Track; 3] = Default::default();
    for member in bone.members() {
        let name = member.name();
        match Channel::named(&name) {
            Some(channel) => {
                tracks[channel as usize] = keys::track(member.value, channel, findings)
            }
            None => findings.report(
                Code::UnknownChannel,
                member.label,
                format!("`{name}` is not `rotation`, `position` or `scale`, so it is ignored"),
            ),
        }
    }
    tracks
}

fn require_object(node: Node<'_>, subject: &str, code: Code, findings: &mut Findings) {
    if node.kind() != Kind::Object {
        let message = format!("{subject} is {}, not an object", node.kind().describe());
        findings.report(code, node, message);
    }
}
