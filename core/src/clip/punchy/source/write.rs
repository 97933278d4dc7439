//! Splicing changes into the member.

use super::{MEMBER, VERSIONS, fingerprint, least_version, whole_fingerprint};
use crate::clip::punchy::write;
use crate::clip::{Axis, Clip, HandleKind, Key, Layer};
use crate::json::{Container, Draft, Entry};
use crate::molang::Programs;
use crate::skeleton::{Bone, Channel};

/// Brings what has changed up to date.
pub(in crate::clip) fn splice(members: &mut Container<'_>, old: &Clip, new: &Clip) {
    if new.has_unknown_source {
        return;
    }
    let has_changed = |&bone: &Bone| {
        bone.tracks().any(|id| old.track(id) != new.track(id) || old.baked(id) != new.baked(id))
            || layers_of(old, bone).ne(layers_of(new, bone))
    };
    for bone in new.bones_with(old).filter(has_changed) {
        put(members, Some(bone.name()), "bones", bone_entry(new, bone));
    }
    if old.has_linked_ends() != new.has_linked_ends() {
        put(members, None, "linked_ends", new.has_linked_ends().then(|| Draft::literal(true)));
    }
    // A format that plays Molang has a place of its own for the programs.
    if old.simulation() != new.simulation() && new.format().is_baked {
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
    let names = |clip: &'_ Clip| clip.tools.pose_names.keys().copied().collect::<Vec<_>>();
    for time in [names(old), names(new)].concat() {
        if old.pose_name(time) != new.pose_name(time) {
            put(members, Some(&time.member_name()), "poses", new.pose_name(time).map(Draft::text));
        }
    }
    if old.pins().ne(new.pins()) {
        let pins = Draft::list(new.pins().map(Draft::literal)).on_one_line();
        put(members, None, "pins", new.pins().next().map(|_| pins));
    }
    if old != new && least_version(new) > *VERSIONS.start() {
        *members.member(MEMBER).as_object().member("version") = Draft::literal(least_version(new));
    }
}

/// Sets or removes a part of the member, or an entry of that part. An empty member goes.
fn put<'a>(members: &mut Container<'a>, entry: Option<&str>, part: &str, value: Option<Draft<'a>>) {
    if value.is_none() && members.position(MEMBER).is_none() {
        return;
    }
    let member = members.member(MEMBER).as_object();
    *member.member("version") = Draft::literal(VERSIONS.start());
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
