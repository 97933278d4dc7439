//! The member `haymaker`, which the game ignores: the source of baked keys, and which keys a
//! conversion added. `docs/formats.md` describes it.

use std::collections::BTreeSet;
use std::hash::Hasher as _;

use fnv::FnvHasher;
use glam::Vec2;

use super::shape::Shape;
use super::{
    Axis, Bone, Channel, Clip, Ease, HandleKind, Handles, Key, Lane, Layer, Provenance, Track,
    TrackId, Vector, read, write,
};
use crate::Time;
use crate::json::{Container, Draft, Entry, Member, Node};
use crate::molang::{Dialect, Expression, Programs};
use crate::problem::{Code, Findings};

const MEMBER: &str = "haymaker";
const VERSION: u8 = 1;

/// A hash of a bone's plain keys as the game parses them, so that reformatting does not change it.
fn fingerprint(clip: &Clip, bone: Bone) -> String {
    let mut hasher = FnvHasher::default();
    for (id, key) in bone.tracks().flat_map(|id| clip.played(id).keys().map(move |key| (id, key))) {
        let blend = clip.played_blend_at(bone, key.time);
        let easing = blend.easing.map(super::Easing::word).unwrap_or_default();
        hasher.write(
            format!("{} {} {} {easing}", id.channel.name(), key.time, blend.mode.word()).as_bytes(),
        );
        for axis in [key.pre(), key.post()].into_iter().flat_map(Vector::axes) {
            hasher.write(format!(";{axis}").as_bytes());
        }
        hasher.write(b"\n");
    }
    format!("{:016x}", hasher.finish())
}

/// A hash of all that a linked copy takes from its original.
fn whole_fingerprint(clip: &Clip) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(
        format!("{} {} {}", clip.length, clip.loop_mode as u8, clip.effects.join(";")).as_bytes(),
    );
    for marker in Lane::BOTH.iter().flat_map(|&lane| clip.markers(lane)) {
        hasher.write(format!("\n{} {}", marker.time, marker.text).as_bytes());
    }
    Bone::ALL.iter().for_each(|&bone| hasher.write(fingerprint(clip, bone).as_bytes()));
    format!("{:016x}", hasher.finish())
}

/// Takes up the source of each bone whose plain keys are still the ones that were baked from it.
pub(super) fn read(node: Node<'_>, clip: &mut Clip, findings: &mut Findings) {
    let Some(member) = node.get(MEMBER) else { return };
    if member.get("version").and_then(Node::number) != Some(f32::from(VERSION)) {
        let message = "this source is not of a version that this Haymaker knows; it is kept, and the plain keys are shown";
        findings.report(Code::UnknownSource, member, message);
        clip.has_unknown_source = true;
        return;
    }
    clip.tools.has_linked_ends = member.get("linked_ends").is_some_and(|it| it.to_value() == true);
    let programs = match programs(member) {
        Ok(programs) => programs,
        Err(node) => {
            findings.report(
                Code::UnknownSource,
                node,
                "this cannot be read; the source is kept, and the plain keys are shown",
            );
            (clip.has_unknown_source, clip.tools.has_linked_ends) = (true, false);
            return;
        }
    };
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
        let Some(bone) = Bone::named(&entry.name()) else { continue };
        let is_current = entry
            .value
            .get("hash")
            .and_then(Node::text)
            .is_some_and(|hash| hash == fingerprint(clip, bone));
        if !is_current {
            let message = format!(
                "another program has changed `{}`, so its keys win and its source is set aside",
                bone.name()
            );
            findings.report(Code::SourceOutdated, entry.label, message);
            continue;
        }
        let read_source = |id: TrackId| {
            let channel =
                entry.value.get("source").and_then(|source| source.get(id.channel.name()));
            let track = channel.map(|channel| source_track(channel, id.channel, clip.played(id)));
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
    channel: Channel,
    played: &Track,
) -> Result<Track, (Node<'a>, &'static str)> {
    let mut findings = Findings::default();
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
    (!findings.has_errors()).then_some(track).ok_or((node, "this source has a broken key"))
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

/// Brings what has changed up to date.
pub(super) fn splice(members: &mut Container<'_>, old: &Clip, new: &Clip) {
    if new.has_unknown_source {
        return;
    }
    let has_changed = |&bone: &Bone| {
        bone.tracks().any(|id| old.track(id) != new.track(id) || old.baked(id) != new.baked(id))
            || layers_of(old, bone).ne(layers_of(new, bone))
    };
    for bone in Bone::ALL.into_iter().filter(has_changed) {
        put(members, Some(bone.name()), "bones", bone_entry(new, bone));
    }
    if old.has_linked_ends() != new.has_linked_ends() {
        put(members, None, "linked_ends", new.has_linked_ends().then(|| Draft::literal(true)));
    }
    if old.simulation() != new.simulation() {
        put(members, None, "molang", programs_draft(new.simulation().programs()));
    }
    if old.original().or(new.original()).is_some() && old != new {
        let link = |name| {
            Draft::object([
                ("clip", Draft::text(name)),
                ("hash", Draft::text(&whole_fingerprint(new))),
            ])
            .on_one_line()
        };
        put(members, None, "follows", new.original().map(link));
    }
}

/// Sets or removes a part of the member, or an entry of that part. An empty member goes.
fn put<'a>(members: &mut Container<'a>, entry: Option<&str>, part: &str, value: Option<Draft<'a>>) {
    if value.is_none() && members.position(MEMBER).is_none() {
        return;
    }
    let member = members.member(MEMBER).as_object();
    *member.member("version") = Draft::literal(VERSION);
    match (entry, value) {
        (Some(entry), Some(value)) => *member.member(part).as_object().member(entry) = value,
        (None, Some(value)) => *member.member_before(part, &["bones"]) = value,
        (Some(entry), None) => {
            let entries = member.member(part).as_object();
            entries.remove(entry);
            if entries.entries.is_empty() {
                member.remove(part);
            }
        }
        (None, None) => member.remove(part),
    }
    if member.entries.len() == 1 {
        members.remove(MEMBER);
    }
}

fn programs_draft<'a>(programs: &Programs) -> Option<Draft<'a>> {
    let texts = [("initialize", &programs.initialize), ("tick", &programs.tick)];
    let mut parts: Vec<_> = texts
        .iter()
        .filter_map(|(name, it)| Some((*name, Draft::text(it.as_ref()?.text()))))
        .collect();
    let state: Vec<_> =
        programs.player.state().map(|(name, value)| (name, Draft::literal(value))).collect();
    parts.extend((!state.is_empty()).then(|| ("player", Draft::object(state).on_one_line())));
    parts.extend((programs.seed != 0).then(|| ("seed", Draft::literal(programs.seed))));
    (!parts.is_empty()).then(|| Draft::object(parts))
}

fn layers_of(clip: &Clip, bone: Bone) -> impl Iterator<Item = &Layer> {
    clip.layers().iter().filter(move |layer| layer.bone == bone)
}

fn bone_entry<'a>(clip: &Clip, bone: Bone) -> Option<Draft<'a>> {
    let (mut sources, mut authored) = (Vec::new(), Vec::new());
    for (name, id, track) in bone.tracks().map(|id| (id.channel.name(), id, clip.track(id))) {
        if clip.has_source(id) {
            let mut keys = Draft::object([]);
            keys.as_object().entries = track
                .keys()
                .map(|key| Entry::member(&key.time.member_name(), source_key(key, id.channel)))
                .collect();
            sources.push((name, keys));
        } else if track.keys().any(Key::is_added) {
            let times =
                track.keys().filter(|key| !key.is_added).map(|key| Draft::literal(key.time));
            authored.push((name, Draft::list(times).on_one_line()));
        }
    }
    let parts = [("source", sources), ("authored", authored)]
        .into_iter()
        .filter(|(_, channels)| !channels.is_empty());
    let mut parts: Vec<_> = parts.map(|(name, channels)| (name, Draft::object(channels))).collect();
    let layers: Vec<_> = layers_of(clip, bone).filter_map(Draft::of_serialised).collect();
    parts.extend((!layers.is_empty()).then(|| ("layers", Draft::list(layers))));
    (!parts.is_empty()).then(|| {
        Draft::object([("hash", Draft::text(&fingerprint(clip, bone)))].into_iter().chain(parts))
    })
}

fn source_key<'a>(key: &Key, channel: Channel) -> Draft<'a> {
    let full = |axis: &Axis| {
        axis.as_expression().filter(|it| it.is_full()).map(|it| Draft::text(it.text()))
    };
    let sides = [("molang", key.post()), ("molang_pre", key.pre())]
        .map(|(name, side)| (name, side.axes().each_ref().map(full)));
    let molang = sides.into_iter().take(if key.has_full_molang() {
        1 + usize::from(key.is_split())
    } else {
        0
    });
    let has_source = key.shape.is_some() || key.is_added || key.has_full_molang();
    let key =
        &key.clone().with_axes(|axis| full(axis).map_or_else(|| axis.clone(), |_| Axis::ZERO));
    let mut draft = write::keys::key_value(None, key, channel);
    if has_source && write::keys::is_plain(key) {
        draft = Draft::object([("post", draft)]).on_one_line();
    }
    for (name, texts) in molang {
        *draft.as_object().member(name) =
            Draft::list(texts.map(|text| text.unwrap_or_else(|| Draft::literal("null"))))
                .on_one_line();
    }
    // Some spellings of a key are read one way by a V2 rotation, and another by everything else.
    if key.value() != key.post() {
        let plain = Key::new(key.time, key.value().clone());
        *draft.as_object().member("value") = write::keys::key_value(None, &plain, channel);
    }
    if key.is_added {
        *draft.as_object().member("added") = Draft::literal(true);
    }
    if let Some(ease) = key.ease() {
        *draft.as_object().member("ease") = Draft::text(&ease.word());
    }
    if let Some(handles) = key.handles() {
        let side = |side: usize| {
            Draft::list(
                handles.arms.map(|arms| Draft::list(arms[side].to_array().map(Draft::literal))),
            )
        };
        let placed = [("in", side(0)), ("out", side(1))]
            .into_iter()
            .filter(|_| matches!(handles.kind, HandleKind::Aligned | HandleKind::Free));
        *draft.as_object().member("handles") =
            Draft::object([("kind", Draft::text(handles.kind.word()))].into_iter().chain(placed));
    }
    draft
}
