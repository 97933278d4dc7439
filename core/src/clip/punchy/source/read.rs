//! Reading the member.

use std::collections::BTreeSet;

use glam::Vec2;

use super::{MEMBER, VERSIONS, fingerprint, whole_fingerprint};
use crate::Time;
use crate::clip::punchy::read;
use crate::clip::shape::Shape;
use crate::clip::{Clip, Ease, HandleKind, Handles, Key, Layer, Provenance, Track, Vector};
use crate::json::{Member, Node};
use crate::molang::{Dialect, Expression, Programs};
use crate::problem::{Code, Findings};
use crate::skeleton::{Bone, TrackId};

/// Takes up the source of each bone whose plain keys are still the ones that were baked from it.
pub(in crate::clip) fn read(node: Node<'_>, clip: &mut Clip, findings: &mut Findings) {
    let Some(member) = node.get(MEMBER) else { return };
    let version = member.get("version").and_then(Node::number);
    if VERSIONS.into_iter().all(|known| Some(f32::from(known)) != version) {
        let message = "these eases and layers are from a later Haymaker; they are kept, and the plain keys are shown";
        findings.report(Code::UnknownSource, member, message);
        clip.has_unknown_source = true;
        return;
    }
    clip.tools.has_linked_ends = member.get("linked_ends").is_some_and(|it| it.to_value() == true);
    let programs = match programs(member) {
        Ok(programs) => programs,
        Err(node) => {
            let message =
                "this cannot be read; the eases and layers are kept, and the plain keys are shown";
            findings.report(Code::UnknownSource, node, message);
            (clip.has_unknown_source, clip.tools.has_linked_ends) = (true, false);
            return;
        }
    };
    for pose in member.get("poses").map(Node::members).unwrap_or_default() {
        match Time::parse(&pose.name()).zip(pose.value.text()) {
            Some((time, name)) => _ = clip.tools.pose_names.insert(time, name.into()),
            None => findings.report(
                Code::SourceOutdated,
                pose.label,
                "this is not a time with a pose's name",
            ),
        }
    }
    for pin in member.get("pins").into_iter().flat_map(Node::items) {
        match pin.number().and_then(Time::new) {
            Some(time) => _ = clip.tools.pins.insert(time),
            None => findings.report(Code::SourceOutdated, pin, "this pin is not a time"),
        }
    }
    if let Some(link) = member.get("follows") {
        if link.get("hash").and_then(Node::text).is_some_and(|hash| hash == whole_fingerprint(clip))
        {
            clip.tools.original = link.get("clip").and_then(Node::text).map(Into::into);
        } else {
            let message = "another program has changed this copy, so it no longer follows the other hand's clip";
            findings.report(Code::SourceOutdated, link, message);
        }
    }
    for entry in member.get("bones").map(Node::members).unwrap_or_default() {
        let Some(bone) = clip.bone_named(&entry.name()) else { continue };
        let is_current = entry
            .value
            .get("hash")
            .and_then(Node::text)
            .is_some_and(|hash| hash == fingerprint(clip, bone));
        if !is_current {
            let message = format!(
                "another program has changed `{}`, so its keys win and its eases and layers are set aside",
                bone.name()
            );
            findings.report(Code::SourceOutdated, entry.label, message);
            continue;
        }
        let read_source = |id: TrackId| {
            let channel =
                entry.value.get("source").and_then(|source| source.get(id.channel.name()));
            let track = channel.map(|channel| source_track(channel, id, clip));
            Ok((id, track.transpose()?))
        };
        let sources = bone.tracks().map(read_source).collect::<Result<Vec<_>, _>>();
        let (sources, layers) = match sources.and_then(|it| Ok((it, layers(entry.value, bone)?))) {
            Ok(read) => read,
            Err((node, cause)) => {
                let message = format!("{cause}, so the plain keys of `{}` are shown", bone.name());
                findings.report(Code::SourceOutdated, node, message);
                continue;
            }
        };
        let place = clip.layers().partition_point(|layer| layer.bone < bone);
        clip.tools.layers.splice(place..place, layers);
        for (id, source) in sources {
            if let Some(source) = source {
                let plain = std::mem::replace(clip.track_mut(id), source);
                clip.set_baked(id, Some(plain));
            } else if let Some(times) =
                entry.value.get("authored").and_then(|authored| authored.get(id.channel.name()))
            {
                let authored: BTreeSet<_> =
                    times.items().filter_map(|time| Time::new(time.number()?)).collect();
                *clip.track_mut(id) = clip
                    .track(id)
                    .keys()
                    .map(|key| Key { is_added: !authored.contains(&key.time), ..key.clone() })
                    .collect();
            }
        }
    }
    let programs =
        if clip.format().is_baked { programs } else { clip.simulation().programs().clone() };
    clip.run_with(programs, 0);
}

fn programs(member: Node<'_>) -> Result<Programs, Node<'_>> {
    let mut programs = Programs::default();
    let Some(molang) = member.get("molang") else { return Ok(programs) };
    let program = |name| {
        let parse = |node| {
            Node::text(node)
                .and_then(|text| Expression::parse_as(&text, Dialect::Program).ok())
                .ok_or(node)
        };
        molang.get(name).map(parse).transpose()
    };
    (programs.initialize, programs.tick) = (program("initialize")?, program("tick")?);
    programs.seed = molang
        .get("seed")
        .and_then(|seed| u32::try_from(seed.to_value().as_u64()?).ok())
        .unwrap_or_default();
    for it in molang.get("player").map(Node::members).unwrap_or_default() {
        it.value
            .number()
            .and_then(|value| programs.player.set(&it.name(), value).ok())
            .ok_or(it.label)?;
    }
    Ok(programs)
}

/// Puts full Molang in place of the numbers that stand in for it.
fn with_molang<'a>(
    vector: &Vector,
    texts: Option<Node<'a>>,
) -> Result<Vector, (Node<'a>, &'static str)> {
    let mut axes = vector.axes().clone();
    for (axis, node) in axes.iter_mut().zip(texts.into_iter().flat_map(Node::items)) {
        if let Some(text) = node.text() {
            *axis = Expression::parse_as(&text, Dialect::Foreign)
                .map_err(|_| (node, "this Molang cannot be read"))?
                .into();
        }
    }
    Ok(Vector::new(axes))
}

fn layers(entry: Node<'_>, bone: Bone) -> Result<Vec<Layer>, (Node<'_>, &'static str)> {
    let layer = |node| {
        let layer = serde_json::from_value(Node::to_value(node)).ok();
        layer
            .and_then(|it| Layer { bone, ..it }.checked())
            .ok_or((node, "this layer cannot be read"))
    };
    entry.get("layers").into_iter().flat_map(Node::items).map(layer).collect()
}

/// The error is the part that is broken, and how.
fn source_track<'a>(
    node: Node<'a>,
    id: TrackId,
    clip: &Clip,
) -> Result<Track, (Node<'a>, &'static str)> {
    let (channel, played) = (id.channel, clip.played(id));
    let mut findings = Findings::of_clips(clip.format().moves_parts);
    let key = |member: Member<'a>| {
        let time = Time::parse(&member.name()).ok_or((member.label, "this is not a time"))?;
        let named = |word: Node<'a>| {
            word.text().and_then(|text| Ease::named(&text)).ok_or((word, "there is no such ease"))
        };
        let ease = member.value.get("ease").map(named).transpose()?;
        let read = |node| handles(node).ok_or((node, "these handles cannot be read"));
        let handles = member.value.get("handles").map(read).transpose()?;
        // The key stands for the plain one at its time, whose text it keeps when it moves.
        let slot = Provenance(played.get(time).and_then(|key| key.slot.0));
        let mut key = Key { slot, ..read::keys::key(time, member.value, channel, &mut findings) };
        if let Some(value) = member.value.get("value") {
            key = key.with_legacy_value(read::keys::key(time, value, channel, &mut findings).value);
        }
        if let Some(post) = member.value.get("molang") {
            let pre = with_molang(key.pre(), member.value.get("molang_pre").or(Some(post)))?;
            let post = with_molang(key.post(), Some(post))?;
            key = key.with_sides(pre, post);
        }
        key.is_added = member.value.get("added").is_some();
        Ok(key.with_shape(Shape { ease, handles }))
    };
    let track: Track = node.members().into_iter().map(key).collect::<Result<_, _>>()?;
    (!findings.has_errors()).then_some(track).ok_or((node, "a key with eases or handles is broken"))
}

fn handles(node: Node<'_>) -> Option<Handles> {
    let word = node.get("kind")?.text()?;
    let kind = HandleKind::ALL.iter().copied().find(|kind| kind.word() == word)?;
    let mut arms = [[Vec2::ONE; 2]; 3];
    if matches!(kind, HandleKind::Aligned | HandleKind::Free) {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let mut numbers =
                node.get(["in", "out"][side])?.items().nth(axis)?.items().map(Node::number);
            arms[axis][side] = Vec2::new(numbers.next()??, numbers.next()??);
        }
    }
    Handles::new(kind, arms)
}
