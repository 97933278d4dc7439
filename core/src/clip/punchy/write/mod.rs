//! A clip to JSON: the text that it was read from, with only the differences spliced in.

pub(in crate::clip) mod keys;
mod sounds;
mod tokens;

use crate::Time;
use crate::clip::punchy::read;
use crate::clip::{Clip, Lane, LoopMode};
use crate::json::{Container, Draft, Entry};
use crate::skeleton::{Bone, Channel};

/// The order in which members are added to a clip that lacks them.
const MEMBER_ORDER: [&str; 7] =
    ["loop", "animation_length", "bones", "sound_effects", "timeline", "effects", "haymaker"];

pub(in crate::clip) fn clip(clip: &Clip) -> Draft<'_> {
    let blank = Clip::blank("");
    let (mut draft, old) = match &clip.source.0 {
        Some(source) => (Draft::Kept(source.node()), &source.as_read),
        None => (Draft::object([]), &blank),
    };
    let members = draft.as_object();
    if clip.loop_mode != old.loop_mode {
        match clip.loop_mode {
            LoopMode::Once => members.remove("loop"),
            LoopMode::Loop => *member(members, "loop") = Draft::literal(true),
            LoopMode::Hold => *member(members, "loop") = Draft::text("hold_on_last_frame"),
        }
    }
    if clip.length != old.length {
        *member(members, "animation_length") = Draft::literal(clip.length);
    }
    for bone in clip.bones_with(old) {
        if clip.tracks_of(bone).played() != old.tracks_of(bone).played() {
            splice_bone(member(members, "bones").as_object(), bone, old, clip);
        }
    }
    for lane in Lane::BOTH.into_iter().filter(|&lane| clip.markers(lane) != old.markers(lane)) {
        let draft = member(members, lane.member_name());
        match lane {
            Lane::Events => tokens::splice_timeline(draft, &old.events, &clip.events),
            Lane::Sounds => sounds::splice(draft, &old.sounds, &clip.sounds),
        }
        remove_if_empty(members, lane.member_name());
    }
    if clip.effects != old.effects {
        tokens::splice_effects(members, &clip.effects);
    }
    super::source::splice(members, old, clip);
    draft
}

impl Clip {
    /// Its bones, and those that only another has.
    pub(in crate::clip) fn bones_with<'a>(
        &'a self,
        other: &Self,
    ) -> impl Iterator<Item = Bone> + use<'a> {
        self.bones().chain(other.bones().filter(|&it| self.skeleton().index_of(it).is_none()))
    }
}

fn member<'c, 'a>(members: &'c mut Container<'a>, name: &str) -> &'c mut Draft<'a> {
    let later = MEMBER_ORDER.iter().position(|known| *known == name).map_or(0, |at| at + 1);
    members.member_before(name, &MEMBER_ORDER[later..])
}

fn splice_bone(bones: &mut Container<'_>, bone: Bone, old: &Clip, new: &Clip) {
    let channels = bones.member(bone.name()).as_object();
    let names = Channel::ALL.map(Channel::name);
    for id in bone.tracks().filter(|&id| old.played(id) != new.played(id)) {
        if new.played(id).is_empty() {
            channels.remove(id.channel.name());
        } else {
            let draft = channels.member_before(id.channel.name(), &names[id.channel as usize..]);
            keys::splice_track(draft, id.channel, old.played(id), new.played(id));
        }
    }
    remove_if_empty(bones, bone.name());
}

/// An object that an edit has emptied goes too, unless it holds somebody's comment.
fn remove_if_empty(parent: &mut Container<'_>, name: &str) {
    let object = parent.member(name).as_object();
    if object.entries.is_empty() && !object.has_comments() {
        parent.remove(name);
    }
}

/// Adds a member to `timeline` or `sound_effects` at its place in time.
fn insert_in_time_order<'a>(lane: &mut Container<'a>, time: Time, entry: Entry<'a>) {
    let is_earlier = |other: &Entry<'_>| read::markers::time(&other.name()) <= time;
    let index = lane.entries.iter().rposition(is_earlier).map_or(0, |earlier| earlier + 1);
    lane.entries.insert(index, entry);
}

/// A name for a time that no other member has: `0.5`, then `0.50`, and so on.
fn unused_spelling(time: Time, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = time.member_name();
    while is_taken(&name) {
        name.push('0');
    }
    name
}
