//! `timeline`, `sound_effects` and the `effects` lists.

use crate::Time;
use crate::clip::marker::EFFECT_LISTS;
use crate::clip::{Lane, Marker};
use crate::json::{Kind, Node};
use crate::problem::{Code, Findings};

pub(super) fn effects(clip: Node<'_>) -> Vec<String> {
    let lists = EFFECT_LISTS.into_iter().filter_map(|name| clip.get(name));
    lists.flat_map(tokens).collect()
}

pub(super) fn lane(clip: Node<'_>, lane: Lane, findings: &mut Findings) -> Vec<Marker> {
    let Some(node) = clip.get(lane.member_name()) else { return Vec::new() };
    if lane == Lane::Events {
        super::require_object(node, "`timeline`", Code::TimelineNotObject, findings);
    }
    let mut markers = Vec::new();
    for member in node.members() {
        let name = member.name();
        if Time::parse(&name).is_none() {
            let message = format!("the time `{name}` is not a number, so it counts as 0");
            findings.report(Code::BadMarkerTime, member.label, message);
        }
        if matches!(member.value.kind(), Kind::Null | Kind::Bool | Kind::Number) {
            let message = format!("this is {}, so it is ignored", member.value.kind().describe());
            findings.report(Code::IgnoredMarker, member.value, message);
        }
        let texts = match lane {
            Lane::Events => tokens(member.value),
            Lane::Sounds => sound(member.value).into_iter().collect(),
        };
        let time = time(&name);
        markers.extend(texts.into_iter().map(|text| Marker { time, text }));
    }
    markers.sort_by_key(|marker| marker.time);
    markers
}

/// The time of a member of either lane.
pub(in crate::clip) fn time(name: &str) -> Time {
    Time::parse(name).unwrap_or_default()
}

pub(in crate::clip) fn sound(node: Node<'_>) -> Option<String> {
    Lane::Sounds.read(&node.get("effect").unwrap_or(node).text()?).pop()
}

fn tokens(node: Node<'_>) -> Vec<String> {
    let texts = node.texts().into_iter().filter_map(Node::text);
    texts.flat_map(|text| Lane::Events.read(&text)).collect()
}
