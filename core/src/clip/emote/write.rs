//! An Animation to JSON: the text that it was read from, with only the differences spliced in.

use super::nearest_tick;
use crate::Time;
use crate::clip::punchy::write::keys::axis;
use crate::clip::{Clip, Ease, Key, Track, Vector};
use crate::json::{Container, Draft, Entry, Node};
use crate::skeleton::Channel;

pub(in crate::clip) fn clip<'a>(root: Node<'a>, old: &Clip, new: &Clip) -> Draft<'a> {
    let mut draft = Draft::Kept(root);
    let members = draft.as_object();
    if old.length != new.length {
        *members.member("timeline").as_object().member("duration") = time(new.length);
    }
    let [was, is] = [old, new].map(|clip| clip.simulation().programs());
    for (name, _, program) in
        [("initialize", &was.initialize, &is.initialize), ("tick", &was.tick, &is.tick)]
            .into_iter()
            .filter(|(_, was, is)| was != is)
    {
        let molang = members.member_before("molang", &["nodes"]).as_object();
        match program {
            Some(program) => *molang.member(name) = Draft::text(program.text()),
            None => molang.remove(name),
        }
        if molang.entries.is_empty() {
            members.remove("molang");
        }
    }
    for id in new.track_ids().filter(|&id| old.played(id) != new.played(id)) {
        let tracks = members.member("timeline").as_object().member("tracks").as_object();
        let node = tracks.member(id.bone.name()).as_object();
        if new.played(id).is_empty() {
            node.remove(id.channel.name());
        } else {
            splice_track(
                node.member(id.channel.name()),
                id.channel,
                old.played(id),
                new.played(id),
            );
        }
        if node.entries.is_empty() {
            tracks.remove(id.bone.name());
        }
    }
    crate::clip::punchy::source::splice(members, old, new);
    draft
}

fn time<'a>(time: Time) -> Draft<'a> {
    Draft::text(&format!("{}t", nearest_tick(time)))
}

fn splice_track(draft: &mut Draft<'_>, channel: Channel, old: &Track, new: &Track) {
    let list = draft.as_list();
    let (written, old_keys) = (std::mem::take(&mut list.entries), Vec::from_iter(old.keys()));
    let mut is_taken = vec![false; written.len()];
    for (index, key) in new.keys().enumerate() {
        let slot = key
            .slot
            .0
            .map(|slot| slot as usize)
            .filter(|&slot| slot < written.len().min(old_keys.len()));
        let mut entry = slot.map_or_else(
            || Entry::item(Draft::object([]).on_one_line()),
            |slot| written[slot].clone(),
        );
        // Of a key and its copies, the first gets the comments.
        entry.slot.take_if(|slot| std::mem::replace(&mut is_taken[*slot], true));
        let (was, is_last) = (slot.map(|slot| old_keys[slot]), index + 1 == new.len());
        if was != Some(key) || (is_last && slot != Some(written.len() - 1)) {
            splice_key(entry.value.as_object(), channel, was, key, is_last);
        }
        list.entries.push(entry);
    }
}

fn splice_key(
    members: &mut Container<'_>,
    channel: Channel,
    old: Option<&Key>,
    new: &Key,
    is_last: bool,
) {
    if old.map(Key::time) != Some(new.time()) {
        *members.member("time") = time(new.time());
    }
    let has_sides = members.position("pre").is_some();
    let mut side = |name: &str, old: Option<&Vector>, new: &Vector| {
        splice_vector(members.member_before(name, &["interpolation", "easing"]), old, new);
    };
    if channel == Channel::Visible {
        let shown = &new.value().axes()[0];
        if old.map(Key::value) != Some(new.value()) {
            *members.member("value") = shown
                .as_expression()
                .map_or_else(|| Draft::literal(shown.evaluate(0.0) != 0.0), |_| axis(shown));
        }
    } else if new.is_split() || has_sides {
        side("pre", old.filter(|_| has_sides).map(Key::pre), new.pre());
        side("post", old.filter(|_| has_sides).map(Key::post), new.post());
        members.remove("value");
    } else {
        side("value", old.map(Key::post), new.post());
    }
    if is_last || old.and_then(Key::ease) != new.ease() {
        members.remove("easing");
        if is_last || old.and_then(Key::ease) == Some(Ease::Hold) {
            members.remove("interpolation");
        }
        match new.ease() {
            Some(Ease::Curve(easing)) => {
                *members.member("easing") = Draft::text(&easing.snake_case())
            }
            Some(_) => *members.member("interpolation") = Draft::text("step"),
            None => {}
        }
    }
}

fn splice_vector(draft: &mut Draft<'_>, old: Option<&Vector>, new: &Vector) {
    let Some(old) = old else {
        *draft = Draft::list(new.axes().iter().map(axis)).on_one_line();
        return;
    };
    let changes = draft.as_list().entries.iter_mut().zip(old.axes().iter().zip(new.axes()));
    changes
        .filter(|(_, (old, new))| old != new)
        .for_each(|(entry, (_, new))| entry.value = axis(new));
}
