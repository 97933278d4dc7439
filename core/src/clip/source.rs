//! The member `haymaker`, which the game ignores: the source of baked keys, and which keys a
//! conversion added. `docs/formats.md` describes it.

use std::collections::BTreeSet;
use std::hash::Hasher as _;

use fnv::FnvHasher;
use glam::Vec2;

use super::shape::Shape;
use super::{
    Bone, Channel, Clip, Ease, HandleKind, Handles, Key, Provenance, Track, TrackId, read, write,
};
use crate::Time;
use crate::json::{Container, Draft, Entry, Member, Node};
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
        for axis in [key.pre(), key.post()].into_iter().flat_map(super::Vector::axes) {
            hasher.write(format!(";{axis}").as_bytes());
        }
        hasher.write(b"\n");
    }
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
    for entry in member.get("bones").map(Node::members).unwrap_or_default() {
        let Some(bone) = Bone::named(&entry.name()) else { continue };
        let is_current = entry
            .value
            .get("hash")
            .and_then(Node::text)
            .is_some_and(|hash| hash == fingerprint(clip, bone));
        if !is_current {
            let message = format!(
                "another program has changed `{}`, so its keys win and its eases and handles are set aside",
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
        let sources = match bone.tracks().map(read_source).collect::<Result<Vec<_>, _>>() {
            Ok(sources) => sources,
            Err((node, cause)) => {
                let message = format!("{cause}, so the plain keys of `{}` are shown", bone.name());
                findings.report(Code::SourceOutdated, node, message);
                continue;
            }
        };
        for (id, source) in sources {
            if let Some(source) = source {
                *clip.baked_mut(id) = Some(std::mem::replace(clip.track_mut(id), source));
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
        key.is_added = member.value.get("added").is_some();
        Ok(key.with_shape(Shape { ease, handles }))
    };
    let track: Track = node.members().into_iter().map(key).collect::<Result<_, _>>()?;
    (track.has_shapes() && !findings.has_errors())
        .then_some(track)
        .ok_or((node, "this source has a broken key, or neither eases nor handles"))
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

/// Brings the entry of each bone that has changed up to date.
pub(super) fn splice(members: &mut Container<'_>, old: &Clip, new: &Clip) {
    let has_changed = |bone: &Bone| {
        bone.tracks().any(|id| old.track(id) != new.track(id) || old.played(id) != new.played(id))
    };
    for bone in Bone::ALL.iter().copied().filter(has_changed).filter(|_| !new.has_unknown_source) {
        let entry = bone_entry(new, bone);
        if entry.is_none() && members.position(MEMBER).is_none() {
            continue;
        }
        let member = members.member(MEMBER).as_object();
        *member.member("version") = Draft::literal(VERSION);
        let bones = member.member("bones").as_object();
        match entry {
            Some(entry) => *bones.member(bone.name()) = entry,
            None => bones.remove(bone.name()),
        }
        if bones.entries.is_empty() && member.entries.len() == 2 {
            members.remove(MEMBER);
        }
    }
}

fn bone_entry<'a>(clip: &Clip, bone: Bone) -> Option<Draft<'a>> {
    let (mut sources, mut authored) = (Vec::new(), Vec::new());
    for (name, id, track) in bone.tracks().map(|id| (id.channel.name(), id, clip.track(id))) {
        if track.has_shapes() {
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
    let parts: Vec<_> = parts.map(|(name, channels)| (name, Draft::object(channels))).collect();
    (!parts.is_empty()).then(|| {
        Draft::object([("hash", Draft::text(&fingerprint(clip, bone)))].into_iter().chain(parts))
    })
}

fn source_key<'a>(key: &Key, channel: Channel) -> Draft<'a> {
    let mut draft = write::keys::key_value(None, key, channel);
    if (key.shape.is_some() || key.is_added) && write::keys::is_plain(key) {
        draft = Draft::object([("post", draft)]).on_one_line();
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
