//! Fixes for the problems that reading a clip meets.

use std::collections::{BTreeSet, HashSet};

use super::sheet::Sheet;
use super::{Fix, syntax};
use crate::Time;
use crate::clip::{Axis, Clip, Mode};
use crate::json::{Document, Kind, Member, Node, NodeId};
use crate::problem::{Code, Problem};
use crate::skeleton::{Bone, Channel};
use crate::spelling;

/// The names in the channel or lane that was last looked at, as all of its times may be misspelt.
#[derive(Default)]
pub(super) struct WrittenTimes {
    labels: HashSet<NodeId>,
    spellings: HashSet<String>,
    times: BTreeSet<Time>,
}

pub(super) fn for_problem(
    problem: &Problem,
    sheet: &Sheet,
    (entry, clip): (Member<'_>, &Clip),
    written: &mut WrittenTimes,
) -> Option<Fix> {
    let document = sheet.document()?;
    let node = document.node_at(problem.span.as_ref()?.start)?;
    let text = node.scalar_text().unwrap_or_default();
    let text = text.trim();
    match problem.code {
        Code::NoLength => last_key(clip).map(|time| extending(clip, time)),
        Code::LengthIsText | Code::BadLength => {
            Some(Fix::writing(node, Time::parse(&with_point(text))?.to_string()).safe())
        }
        Code::UnlistedLoop
            if ["hold", "holdonlastframe"].contains(&spelling::folded(text).as_str()) =>
        {
            Some(Fix::spelling(node, "hold_on_last_frame").safe())
        }
        Code::UnlistedLoop if ["1", "yes", "looping", "repeat"].contains(&text) => {
            Some(Fix::writing(node, "true"))
        }
        Code::UnlistedMode => {
            let words = || Mode::ALL.iter().map(|mode| mode.word());
            let meant = spelling::respelt(text, words());
            Some(
                Fix::spelling(node, meant.or_else(|| spelling::closest(text, words()))?)
                    .safe_if(meant.is_some()),
            )
        }
        Code::UnknownBone => {
            Some(syntax::meant_name(entry.value.get("bones")?, node, &Bone::ALL.map(Bone::name))?.1)
        }
        Code::UnknownChannel => Some(
            syntax::meant_name(document.parent_of(node)?, node, &Channel::ALL.map(Channel::name))?
                .1,
        ),
        Code::BadKeyTime if text == "vector" => unwrapped(document.parent_of(node)?),
        Code::BadKeyTime | Code::BadMarkerTime => {
            retimed(document, node, problem.code == Code::BadKeyTime, written)
        }
        Code::AmbiguousKey => unwrapped(node),
        Code::IgnoredChannel | Code::KeyWithoutValue => uniform(entry, node),
        Code::NotThreeValues => three_values(entry, node),
        Code::BadExpression => {
            let tidied =
                with_point(text.trim_end_matches([';', ' ']).trim_start_matches("return "));
            let is_whole =
                Axis::parse(&tidied).ok()?.as_expression().is_none_or(|it| it.slips().is_empty());
            is_whole.then(|| Fix::spelling(node, &tidied).safe())
        }
        Code::ExpressionSlip if ["NaN", "Infinity", "-Infinity"].contains(&text) => {
            Some(Fix::writing(node, "0"))
        }
        Code::ItemMolang => super::models::baking(clip, node),
        Code::NumberTooLarge => Some(Fix::writing(node, "0")),
        Code::BonesNotObject | Code::BoneNotObject | Code::TimelineNotObject => {
            let is_empty = node.kind() == Kind::Null
                || (node.kind() == Kind::Array && node.items().next().is_none());
            is_empty.then(|| Fix::writing(node, "{}").safe())
        }
        _ => None,
    }
}

/// A number with a decimal comma, given a point. `1,000` may be a thousand, and stays as it is.
pub(super) fn with_point(text: &str) -> String {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    match text.trim_start_matches('-').split_once(',') {
        Some((whole, "000")) if whole != "0" => text.to_owned(),
        Some((whole, fraction))
            if is_digits(whole) && is_digits(fraction) && !fraction.is_empty() =>
        {
            text.replace(',', ".")
        }
        _ => text.to_owned(),
    }
}

fn retimed(
    document: &Document,
    label: Node<'_>,
    is_key: bool,
    written: &mut WrittenTimes,
) -> Option<Fix> {
    let name = with_point(label.text()?.trim());
    let time = Time::parse(&name)?;
    if !written.labels.contains(&label.id()) {
        let members = document.parent_of(label)?.written_members();
        (written.labels, written.spellings) =
            members.map(|it| (it.label.id(), it.name().into_owned())).unzip();
        written.times = written.spellings.iter().filter_map(|it| Time::parse(it)).collect();
    }
    // Two keys cannot share a time, and two tokens or sounds cannot share a spelling.
    let is_free =
        if is_key { !written.times.contains(&time) } else { !written.spellings.contains(&name) };
    is_free.then(|| Fix::spelling(label, &name).safe())
}

/// GeckoLib's `{"vector": [x, y, z]}` as the plain list.
fn unwrapped(wrapper: Node<'_>) -> Option<Fix> {
    let inner = wrapper.get("vector").filter(|inner| inner.kind() == Kind::Array)?;
    let is_alone = wrapper.written_members().count() == 1;
    Some(Fix::writing(wrapper, str::from_utf8(inner.source()).ok()?).safe_if(is_alone))
}

fn is_scale(entry: Member<'_>, node: Node<'_>) -> bool {
    let mut bones = entry.value.get("bones").into_iter().flat_map(Node::written_members);
    bones.any(|bone| {
        bone.value.get("scale").is_some_and(|it| it.range().contains(&node.range().start))
    })
}

/// One value for all three axes, which is what it means for a scale in every other tool.
fn uniform(entry: Member<'_>, node: Node<'_>) -> Option<Fix> {
    let is_axis =
        node.number().is_some() || node.text().is_some_and(|text| Axis::parse(&text).is_ok());
    let value = str::from_utf8(node.source()).ok().filter(|_| is_axis)?;
    Some(
        Fix::writing(node, format!("[{value}, {value}, {value}]"))
            .safe_if(is_scale(entry, node) && node.number().is_some()),
    )
}

fn three_values(entry: Member<'_>, list: Node<'_>) -> Option<Fix> {
    match list.items().collect::<Vec<_>>()[..] {
        [_, _, last, spare] if spare.source().is_empty() => {
            let end = last.range().end;
            let comma = end
                + list.source()[end - list.range().start..]
                    .iter()
                    .position(|byte| !byte.is_ascii_whitespace())?;
            let is_comma = list.source()[comma - list.range().start] == b',';
            is_comma.then(|| {
                Fix::replacing("remove the spare comma", vec![(comma..comma + 1, String::new())])
                    .safe()
            })
        }
        [_, _, last, fourth] => {
            let tail = last.range().end..fourth.range().end;
            let label = "remove the fourth value, as Punchy! 2.6 ignored it";
            Some(Fix::replacing(label, vec![(tail, String::new())]))
        }
        [only] if is_scale(entry, list) => {
            let value = str::from_utf8(only.source()).ok()?;
            Some(Fix::writing(list, format!("[{value}, {value}, {value}]")))
        }
        _ => None,
    }
}

/// The time of a clip's last key, if that is after its start.
pub(super) fn last_key(clip: &Clip) -> Option<Time> {
    let last = clip.track_ids().filter_map(|id| clip.played(id).keys().next_back());
    last.map(crate::clip::Key::time).max().filter(|&time| time > Time::ZERO)
}

pub(super) fn extending(clip: &Clip, time: Time) -> Fix {
    Fix::editing_clip(format!("make the clip {time} s long"), clip.name(), move |edit, id| {
        edit.set_length(id, time)
    })
}
