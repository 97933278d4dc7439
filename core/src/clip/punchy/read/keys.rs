//! Channels and the forms that a key may take.

use crate::Time;
use crate::clip::Easing;
use crate::clip::key::Sides;
use crate::clip::{Axis, Blend, Key, Mode, Provenance, Track, Vector};
use crate::json::{Kind, Member, Node};
use crate::problem::{Code, Findings};
use crate::skeleton::Channel;

/// In one channel. The largest real one has 251,783.
const MAX_KEYS: usize = 2_000_000;

/// An item clip may give one value for all three axes.
fn is_one_for_all(node: Node<'_>, findings: &Findings) -> bool {
    findings.is_of_items && matches!(node.kind(), Kind::Number | Kind::Text)
}

pub(super) fn track(node: Node<'_>, channel: Channel, findings: &mut Findings) -> Track {
    let mut track = Track::default();
    match node.kind() {
        _ if node.kind() == Kind::Array || is_one_for_all(node, findings) => {
            let constant = key(Time::ZERO, node, channel, findings);
            track.insert(Key { slot: Provenance(Some(0)), ..constant });
        }
        Kind::Object if node.size() > MAX_KEYS && node.written_members().count() > MAX_KEYS => {
            let message = "this channel has more than the limit of 2 million keys";
            findings.report(Code::OverLimit, node, message);
        }
        Kind::Object => {
            let add = |member| add_key(&mut track, member, channel, findings);
            // Rising times cannot repeat a name, which spares hashing every one of them.
            let times = node.written_members().map(|member| Time::parse(&member.name()));
            if times.is_sorted_by(|earlier, later| earlier < later) {
                node.written_members().for_each(add);
            } else {
                node.members().into_iter().for_each(add);
            }
        }
        other => findings.report(
            Code::IgnoredChannel,
            node,
            format!(
                "`{}` is {}, so it is ignored; write [x, y, z]",
                channel.name(),
                other.describe()
            ),
        ),
    }
    track
}

fn add_key(track: &mut Track, member: Member<'_>, channel: Channel, findings: &mut Findings) {
    let name = member.name();
    let Some(time) = Time::parse(&name) else {
        let message = match &*name {
            "vector" | "easing" | "easingArgs" => format!(
                "`{name}` in place of a time is GeckoLib's form; `haymaker import` or File > Import makes a clip of this file"
            ),
            _ => format!("the time `{name}` is not a number"),
        };
        findings.report(Code::BadKeyTime, member.label, message);
        // Its value may have faults of its own.
        key(Time::ZERO, member.value, channel, findings);
        return;
    };
    let slot = Provenance(u32::try_from(member.slot).ok());
    let Some(earlier) = track.insert(Key { slot, ..key(time, member.value, channel, findings) })
    else {
        return;
    };
    let message = format!("there is another key at {time} s; the later one's value wins");
    findings.report(Code::RepeatedKeyTime, member.label, message);
    if let Some(later) = track.remove(time) {
        track.insert(Key { blend: later.blend.or(earlier.blend), ..later });
    }
}

pub(in crate::clip) fn key(
    time: Time,
    node: Node<'_>,
    channel: Channel,
    findings: &mut Findings,
) -> Key {
    if !node.is_object() {
        return Key::new(time, vector_or_rest(node, channel, findings));
    }
    let (pre, post, plain) = (node.get("pre"), node.get("post"), node.get("vector"));
    let value = vector_or_rest(post.or(plain).or(pre).unwrap_or(node), channel, findings);
    if let (Some(pre), None, Some(_)) = (pre, post, plain) {
        let message = "releases of the mod disagree on `pre` beside `vector`; write `post`";
        findings.report(Code::AmbiguousKey, pre, message);
    }
    let mut side = |side: Node<'_>| match side.get("vector") {
        Some(nested) => vector_or_rest(nested, channel, findings),
        None => vector_or_rest(side, channel, findings),
    };
    let (pre, post) = (pre.map(&mut side), post.map(&mut side));
    let sides = pre.clone().or_else(|| post.clone()).zip(post.or(pre));
    let sides = sides.filter(|(pre, post)| *pre != value || *post != value);
    Key {
        sides: sides.map(|(pre, post)| Box::new(Sides { pre, post })),
        blend: blend(node, findings),
        ..Key::new(time, value)
    }
}

fn blend(key: Node<'_>, findings: &mut Findings) -> Option<Blend> {
    let word = |name| key.get(name).and_then(|node| Some((node, node.scalar_text()?)));
    let eased = word("easing");
    let easing = eased.as_ref().and_then(|(_, word)| Easing::named(word));
    let (node, word) = word("lerp_mode").or(eased)?;
    let mode = Mode::named(&word);
    if mode.is_none() && Easing::named(&word).is_none() {
        let message = format!("Punchy! has no mode `{word}`, and blends in a straight line");
        findings.report(Code::UnlistedMode, node, message);
    }
    Some(Blend { mode: mode.unwrap_or_default(), easing })
}

fn vector_or_rest(node: Node<'_>, channel: Channel, findings: &mut Findings) -> Vector {
    if is_one_for_all(node, findings) {
        findings.report(Code::ItemMolang, node, "one value stands for all three axes here");
        let value = axis(node, findings);
        return Vector::new([value.clone(), value.clone(), value]);
    }
    if node.kind() != Kind::Array {
        if node.get("vector").is_some() {
            let message = "releases of the mod disagree on a nested `vector`; write [x, y, z]";
            findings.report(Code::AmbiguousKey, node, message);
        } else {
            let message = "this key has no [x, y, z], so it holds the rest value";
            findings.report(Code::KeyWithoutValue, node, message);
        }
        return Vector::rest(channel);
    }
    let mut items = node.items();
    if let (Some(x), Some(y), Some(z), None) =
        (items.next(), items.next(), items.next(), items.next())
    {
        return Vector::new([x, y, z].map(|item| axis(item, findings)));
    }
    let has_spare_comma = node.items().any(|item| item.source().is_empty());
    let hint = if has_spare_comma { " (a spare comma counts as one)" } else { "" };
    let message = format!("a key needs three values, but this has {}{hint}", node.items().count());
    findings.report(Code::NotThreeValues, node, message);
    Vector::rest(channel)
}

pub(in crate::clip) fn axis(node: Node<'_>, findings: &mut Findings) -> Axis {
    let (code, message) = match (node.number(), node.text()) {
        (Some(number), _) => match Axis::number(number) {
            Some(axis) => return axis,
            None => {
                (Code::NumberTooLarge, "this number is too large, and is shown as 0".to_owned())
            }
        },
        (_, Some(text))
            if findings.allows_full_molang
                && let Ok(axis) = Axis::parse_foreign(&text) =>
        {
            return axis;
        }
        (_, Some(text))
            if findings.is_of_items
                && let Some(axis) = Axis::parse_for_items(&text) =>
        {
            findings.report(Code::ItemMolang, node, "this has a function that arm clips lack");
            return axis;
        }
        (_, Some(text)) => match Axis::parse(&text) {
            Ok(axis) => {
                for slip in axis.as_expression().iter().flat_map(|expression| expression.slips()) {
                    findings.report(Code::ExpressionSlip, node, slip.to_string());
                }
                return axis;
            }
            Err(error) => (Code::BadExpression, error.to_string()),
        },
        _ => {
            let found = node.kind().describe();
            (Code::BadAxis, format!("an axis is a number or an expression, but this is {found}"))
        }
    };
    findings.report(code, node, message);
    Axis::ZERO
}
