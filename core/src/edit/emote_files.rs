//! Making, copying and renaming the Emote mod's files, and their settings and events.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{ClipEntry, ClipFile, ClipId, Event, nearest_tick};
use crate::json::{Container, Document, Draft, Entry, Grammar, Node, quote};
use crate::pack::{File, PackPath};

const FIGURE: &str = include_str!("../../../assets/emotes/figure.json");
const SEQUENCE: &str = include_str!("../../../assets/emotes/sequence.json");

/// What the mod would refuse is refused.
fn checked(text: Arc<[u8]>) -> Edited<ClipFile> {
    let file = ClipFile::read(text);
    let error = file.entries().iter().find_map(ClipEntry::error).map(|it| it.message.clone());
    error.map_or(Ok(file), |cause| Err(EditError::BadValue(cause)))
}

fn events_in<'d, 'a>(root: &'d mut Draft<'a>, group: &str) -> &'d mut Container<'a> {
    ["timeline", "events", group]
        .iter()
        .fold(root, |it, name| it.as_object().member(name))
        .as_list()
}

impl Transaction<'_> {
    /// Adds an Animation of a player who stands still.
    pub fn new_emote(&mut self, id: &str) -> Edited<ClipId> {
        self.add_emote(FIGURE.as_bytes().into(), id, |root| title(root, id))
    }

    /// Adds a Sequence that plays one Animation.
    pub fn new_sequence(&mut self, id: &str, first: &str) -> Edited<ClipId> {
        self.add_emote(SEQUENCE.as_bytes().into(), id, |root| {
            title(root, id);
            root.set_at(&["steps", "0", "emote"], Some(&first.into()));
        })
    }

    pub(super) fn duplicate_emote(&mut self, original: ClipId, id: &str) -> Edited<ClipId> {
        let (path, _) = self.place_of(original)?;
        self.add_emote(self.pack().clip_files[&path].to_bytes(), id, |_| {})
    }

    fn add_emote(
        &mut self,
        text: Arc<[u8]>,
        id: &str,
        change: impl FnOnce(&mut Draft<'_>),
    ) -> Edited<ClipId> {
        if !self.pack().is_loose() {
            return Err(EditError::EmoteInPack);
        }
        let id = self.free_name(id, None)?;
        let document = Document::parse(text, Grammar::Lenient).map_err(|_| EditError::Outdated)?;
        let mut root = Draft::Kept(document.root());
        root.set_at(&["id"], Some(&id.into()));
        change(&mut root);
        let file = checked(document.print(&root).into())?;
        let added = file.entries().first().ok_or(EditError::NoClip)?.id();
        let path =
            PackPath::for_emote(id).first_that(|it| self.pack().files_like(it).next().is_none());
        self.put_file(&path, File::Clips(file));
        Ok(added)
    }

    /// The steps of Sequences follow, and so does the file's name if it went by the id.
    pub(super) fn rename_emote(&mut self, id: ClipId, old: &str, new: &str) -> Edited {
        self.rewrite_emote(id, |root, _| root.set_at(&["id"], Some(&new.into())))?;
        let sequences = self.pack().clip_files().filter(|(_, file)| file.is_emote());
        for path in Vec::from_iter(sequences.map(|(path, _)| path.clone())) {
            let (document, quoted) = (self.parsed(&path)?, quote(new));
            let named = document.root().get("steps").into_iter().flat_map(Node::texts);
            let changes = Vec::from_iter(
                named
                    .filter(|it| it.text().is_some_and(|it| it == old))
                    .map(|it| (it.range(), &*quoted)),
            );
            if !changes.is_empty() {
                self.set_content(&path, Some(document.with_replaced(changes)));
            }
        }
        let (path, _) = self.place_of(id)?;
        let to = path.beside(PackPath::for_emote(new).as_str());
        let follows =
            path.file_name() == PackPath::for_emote(old).as_str() && !self.pack().is_lone_file();
        if follows && self.check_room(&to, None).is_ok() {
            self.move_file(&path, &to)
        } else {
            Ok(())
        }
    }

    /// Like [`Self::set_json`], for an Emote file. What the mod would refuse is refused.
    pub fn set_emote_values(
        &mut self,
        id: ClipId,
        values: &[(Vec<String>, Option<Value>)],
    ) -> Edited {
        self.rewrite_emote(id, |root, _| {
            values.iter().for_each(|(place, value)| root.set_at(place, value.as_ref()))
        })
    }

    pub(super) fn rewrite_emote(
        &mut self,
        id: ClipId,
        change: impl for<'a> FnOnce(&mut Draft<'a>, Node<'a>),
    ) -> Edited {
        let document = self.parsed(&self.place_of(id)?.0)?;
        let mut root = Draft::Kept(document.root());
        change(&mut root, document.root());
        self.set_emote_text(id, document.print(&root).into())
    }

    pub(super) fn set_emote_text(&mut self, id: ClipId, text: Arc<[u8]>) -> Edited {
        let programs = self.clip(id).ok().map(|it| it.simulation().programs().clone());
        checked(Arc::clone(&text))?;
        self.set_content(&self.place_of(id)?.0, Some(text));
        // The player and the seed are the editor's, and not in the file.
        programs.into_iter().try_for_each(|it| self.set_programs(id, it))?;
        self.bind_molang(id)?;
        // Layers lie on the nodes' own poses, and last as long as the file says.
        self.mark_driven_bones(id);
        Ok(())
    }

    /// `once`, `hold`, `loop` or `server_sync`. One that does not loop has no delay.
    pub fn set_emote_mode(&mut self, id: ClipId, mode: &str) -> Edited {
        let emote =
            self.clip(id)?.emote().filter(|it| !it.is_sequence()).ok_or(EditError::NotForEmotes)?;
        let ends_delay = emote.loop_delay > 0 && matches!(mode, "once" | "hold");
        self.rewrite_emote(id, |root, _| {
            root.set_at(&["settings", "playback", "mode"], Some(&mode.into()));
            if ends_delay {
                root.set_at(&["settings", "playback", "loop_delay"], Some(&"0t".into()));
            }
        })
    }

    /// Changes the event at a place among all, or with no place adds one, or with no event removes one.
    /// What else the file says of it stays.
    pub fn set_event(&mut self, id: ClipId, index: Option<usize>, event: Option<&Event>) -> Edited {
        let mut events = self.clip(id)?.emote().ok_or(EditError::NoClip)?.events.clone();
        let within =
            |events: &[Event], group: &str| events.iter().filter(|it| it.group == group).count();
        let old = match index {
            Some(index) if index < events.len() => {
                Some((within(&events[..index], events[index].group), events.remove(index)))
            }
            Some(_) => return Err(EditError::Outdated),
            None => None,
        };
        self.rewrite_emote(id, |root, _| {
            let mut entry = match &old {
                Some((place, old)) => events_in(root, old.group).entries.remove(*place),
                None => Entry::item(Draft::object([])),
            };
            let Some(event) = event else { return };
            let (was, stays) = (
                old.as_ref().map(|it| &it.1),
                old.as_ref().filter(|it| (it.1.group, it.1.tick) == (event.group, event.tick)),
            );
            splice_event(&mut entry.value, was, event);
            entry.slot.take_if(|_| was.is_none_or(|it| it.group != event.group));
            let earlier =
                events.iter().filter(|it| it.group == event.group && it.tick <= event.tick).count();
            events_in(root, event.group).entries.insert(stays.map_or(earlier, |it| it.0), entry);
        })
    }

    /// One time for each event of the timeline, in its order.
    pub(super) fn set_event_times(&mut self, id: ClipId, times: &[Time]) -> Edited {
        let old = Vec::from_iter(
            self.clip(id)?.emote().into_iter().flat_map(|it| &it.events).filter_map(|it| it.tick),
        );
        self.rewrite_emote(id, |root, _| {
            let list = events_in(root, "timeline");
            let mut entries = Vec::from_iter(
                times.iter().map(|&it| nearest_tick(it)).zip(std::mem::take(&mut list.entries)),
            );
            for ((tick, entry), _) in
                entries.iter_mut().zip(old).filter(|((new, _), old)| new != old)
            {
                entry.value.set_at(&["time"], Some(&format!("{tick}t").into()));
            }
            entries.sort_by_key(|(tick, _)| *tick);
            list.entries = entries.into_iter().map(|(_, entry)| entry).collect();
        })
    }
}

/// `my:big_wave` is called "Big wave".
fn title(root: &mut Draft<'_>, id: &str) {
    let words = id.rsplit([':', '/']).next().unwrap_or(id).replace(['_', '-'], " ");
    let mut letters = words.trim().chars();
    if let Some(first) = letters.next() {
        root.set_at(
            &["metadata", "name"],
            Some(&String::from_iter(first.to_uppercase().chain(letters)).into()),
        );
    }
}

fn splice_event(draft: &mut Draft<'_>, old: Option<&Event>, new: &Event) {
    if old.map(|it| it.tick) != Some(new.tick) {
        draft.set_at(&["time"], new.tick.map(|tick| format!("{tick}t").into()).as_ref());
    }
    if old.map(|it| it.source) != Some(new.source) {
        draft.set_at(&["source"], Some(&json!({"type": new.source})));
    }
    if old.map(|it| it.origin) != Some(new.origin) {
        draft.set_at(&["origin", "type"], Some(&new.origin.map_or("root", |_| "node").into()));
        draft.set_at(&["origin", "node"], new.origin.map(|it| it.name().into()).as_ref());
    }
    if old.map(|it| &it.commands) != Some(&new.commands) {
        draft.set_at(&["commands"], Some(&json!(new.commands)));
    }
}
