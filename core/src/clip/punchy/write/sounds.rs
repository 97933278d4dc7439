//! Sounds. Two at one moment need two spellings of the time.

use std::collections::{BTreeMap, HashSet};

use super::tokens::changed_times;
use crate::Time;
use crate::clip::Marker;
use crate::clip::punchy::read::markers as read;
use crate::json::{Draft, Entry, Member, Node};

/// A sound as it was written, which can lend its text and unknown members to the sound it becomes.
struct Written<'a> {
    time: Time,
    name: String,
    member: Member<'a>,
}

pub(super) fn splice(draft: &mut Draft<'_>, old: &[Marker], new: &[Marker]) {
    let changed = changed_times(old, new);
    let members = draft.kept().map(Node::members).unwrap_or_default();
    let written = members.into_iter().filter_map(|member| {
        Some(Written { time: read::time(&member.name()), name: read::sound(member.value)?, member })
    });
    let loose: Vec<_> = written.filter(|sound| changed.contains_key(&sound.time)).collect();
    let loose_names: HashSet<_> = loose.iter().map(|sound| sound.member.name()).collect();

    let lane = draft.as_object();
    let names = lane.entries.iter().map(|entry| entry.name().into_owned());
    let mut groups = regroup(&changed, loose, names.collect());
    for entry in std::mem::take(&mut lane.entries) {
        if loose_names.contains(entry.name().as_ref()) {
            lane.entries.extend(groups.remove(&read::time(&entry.name())).unwrap_or_default());
        } else {
            lane.entries.push(entry);
        }
    }
    for (time, group) in groups {
        for entry in group {
            super::insert_in_time_order(lane, time, entry);
        }
    }
}

/// The members for each changed time.
fn regroup<'a>(
    changed: &BTreeMap<Time, Vec<&str>>,
    mut loose: Vec<Written<'a>>,
    mut spellings: HashSet<String>,
) -> BTreeMap<Time, Vec<Entry<'a>>> {
    let each =
        changed.iter().flat_map(|(&time, names)| names.iter().map(move |&name| (time, name)));
    let mut wanted: Vec<_> = each.map(|(time, name)| (time, name, None)).collect();
    // The same sound first, then one that was moved, then one that was renamed.
    for (same_time, same_name) in [(true, true), (false, true), (true, false)] {
        for (time, name, source) in wanted.iter_mut().filter(|(.., source)| source.is_none()) {
            let fits = |sound: &Written<'_>| {
                (sound.time == *time) == same_time && (sound.name == *name) == same_name
            };
            *source = loose.iter().position(fits).map(|index| loose.remove(index));
        }
    }

    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (time, name, source) in wanted {
        let mut entry = match &source {
            Some(sound) => Entry::kept(sound.member),
            None => Entry::item(Draft::object([]).on_one_line()),
        };
        if source.as_ref().is_none_or(|sound| sound.time != time) {
            let spelling = super::unused_spelling(time, |name| spellings.contains(name));
            entry.rename(&spelling);
            spellings.insert(spelling);
        }
        match source {
            Some(sound) if sound.name == name => {}
            Some(sound) if !sound.member.value.is_object() => entry.value = Draft::text(name),
            _ => *entry.value.as_object().member("effect") = Draft::text(name),
        }
        groups.entry(time).or_default().push(entry);
    }
    groups
}
