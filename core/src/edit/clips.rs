//! Making, copying, renaming and deleting clips, and their own settings.

use super::change::{Change, ClipChange};
use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{Clip, ClipEntry, ClipFile, ClipId, Emote, Lane, LoopMode, OrderLost, numbered};
use crate::pack::{File, Pack, PackPath};
use crate::skeleton::Side;

impl Transaction<'_> {
    /// Adds a V2 clip that plays at 1x, after the clip `beside` or else in the pack's own file.
    pub fn new_clip(&mut self, name: &str, length: Time, beside: Option<ClipId>) -> Edited<ClipId> {
        let name = self.free_name(name, None)?;
        let beside = beside.filter(|&it| self.format_of(it).is_first_person);
        let entry = ClipEntry::new(Clip::new(name, length.max(Time::ZERO)));
        let id = entry.id();
        match beside.and_then(|other| self.place_of(other).ok()) {
            Some((path, index)) => {
                // Not between a clip and its other hand's copy.
                let later = &self.pack().clip_files[&path].entries()[index..];
                let is_same =
                    |it: &&ClipEntry| Side::stem(it.name()) == Side::stem(later[0].name());
                let index = index + later.iter().take_while(is_same).count();
                self.apply(Change::Entry(path, index, Some(entry)))
            }
            None => {
                let path = self.own_clip_file()?;
                self.append_entry(&path, entry);
            }
        }
        Ok(id)
    }

    /// Adds a copy of a clip after it, unknown members and all.
    pub fn duplicate_clip(&mut self, original: ClipId, name: &str) -> Edited<ClipId> {
        let name = self.free_name(name, Some(original))?;
        let (path, index) = self.place_of(original)?;
        if self.pack().clip_files[&path].is_emote() {
            return self.duplicate_emote(original, name);
        }
        let copy = self.pack().clip_files[&path].entries()[index].duplicate();
        let id = copy.id();
        self.apply(Change::Entry(path, index + 1, Some(copy)));
        self.set_name(id, name)?;
        if self.clip(id).is_ok() {
            self.unlink(id)?;
        }
        Ok(id)
    }

    /// Renames a clip and the other hand's linked copy. The motion stays as it is, and the pack's rules, definitions or Sequences follow.
    pub fn rename_clip(&mut self, id: ClipId, name: &str) -> Edited {
        let old = self.pack().entry(id).ok_or(EditError::NoClip)?.1.name().to_owned();
        if old == name.trim() {
            return Ok(());
        }
        let (new, format) = (self.free_name(name, Some(id))?, self.format_of(id));
        if !format.is_baked {
            return self.rename_emote(id, &old, new);
        }
        if format.moves_parts {
            self.set_name(id, new)?;
            return self.follow_item_clip(id, &old, new);
        }
        let mut renames = vec![(id, old, new.to_owned())];
        for (partner, name) in self.linked_with(id) {
            let suffix = Side::split_name(&name).map_or("", |(_, side)| side.suffix());
            let renamed = format!("{}{suffix}", Side::stem(new));
            renames.extend((renamed != name).then_some((partner, name, renamed)));
        }
        for (id, old, new) in &renames {
            self.set_name(*id, self.free_name(new, Some(*id))?)?;
            self.rename_cues(old, new)?;
        }
        renames.iter().for_each(|(_, old, new)| self.follow_in_rules(old, new));
        Ok(())
    }

    /// The copies that follow a clip, or the original that it follows, with their names.
    fn linked_with(&self, id: ClipId) -> Vec<(ClipId, String)> {
        let (pack, Some(clip)) = (self.pack(), self.pack().clip(id)) else { return Vec::new() };
        let original = clip.original().and_then(|name| pack.find(name));
        let copies = pack.followers_of(clip.name()).into_iter().filter_map(|it| pack.entry(it));
        copies.chain(original).map(|(_, it)| (it.id(), it.name().to_owned())).collect()
    }

    fn follow_in_rules(&mut self, old: &str, new: &str) {
        let stem = |name| Side::split_name(name).map(|(stem, _)| stem);
        let renames = [(Some(old), new), (stem(old), stem(new).unwrap_or(new))];
        for (from, to) in renames.into_iter().filter_map(|(from, to)| Some((from?, to))) {
            let is_named = |binding: &crate::pack::Binding| {
                binding.rule.clips.iter().any(|(_, name)| name == from)
            };
            if self.pack().copies(from).is_empty() {
                self.change_rule_files(|file| file.with_clip_renamed(from, to));
            } else if from != to && self.pack().bindings(from).iter().any(is_named) {
                self.side_effects.kept_in_rules = Some(from.to_owned());
            }
        }
    }

    /// Deletes a clip. Rules that name it stay, as a built-in clip may answer to the same name.
    pub fn delete_clip(&mut self, id: ClipId) -> Edited {
        let (path, index) = self.place_of(id)?;
        if self.pack().clip_files[&path].is_emote() {
            self.set_content(&path, None);
            return Ok(());
        }
        let original = self.clip(id).ok().filter(|it| it.format().is_first_person);
        let copies = original.map(|clip| self.pack().followers_of(clip.name())).unwrap_or_default();
        self.apply(Change::Entry(path, index, None));
        copies.into_iter().try_for_each(|copy| self.unlink(copy))
    }

    /// Sets a clip's length. Keys past the end are kept.
    pub fn set_length(&mut self, id: ClipId, length: Time) -> Edited {
        if self.clip(id)?.length() == length {
            return Ok(());
        }
        if self.clip(id)?.emote().is_some_and(Emote::is_sequence) {
            return Err(EditError::NotForEmotes);
        }
        if length < Time::ZERO {
            return Err(EditError::BeforeStart);
        }
        // A pass has tokens only inside the clip.
        let tokens = self.clip(id)?.passing_tokens();
        self.apply(Change::Clip(id, ClipChange::Length(length)));
        self.follow_passes(id, &tokens)
    }

    /// Sets what happens at a clip's end.
    pub fn set_loop(&mut self, id: ClipId, mode: LoopMode) -> Edited {
        match self.clip(id)? {
            clip if clip.loop_mode() == mode => {}
            clip if clip.emote().is_some() => {
                self.set_emote_mode(id, ["once", "loop", "hold"][mode as usize])?
            }
            _ => self.apply(Change::Clip(id, ClipChange::Loop(mode))),
        }
        Ok(())
    }

    /// Gives a clip the length, keys, source, tokens and sounds of another.
    pub(crate) fn take_over(&mut self, id: ClipId, other: &Clip) -> Edited {
        self.set_length(id, other.length())?;
        self.set_loop(id, other.loop_mode())?;
        self.set_markers(id, Lane::Sounds, other.markers(Lane::Sounds).to_vec())?;
        self.set_motion(id, other)
    }

    /// Puts a copy of another pack's clip in place of a clip.
    pub(crate) fn replace_clip(&mut self, id: ClipId, source: &ClipEntry) -> Edited {
        let (path, index) = self.place_of(id)?;
        let copy = source.duplicate_over(&self.pack().clip_files[&path].entries()[index]);
        self.apply(Change::Replacement(copy));
        Ok(())
    }

    /// Adds a clip at the end of a file, which is made if it does not exist.
    pub(crate) fn append_entry(&mut self, path: &PackPath, entry: ClipEntry) {
        if !self.pack().has_file(path) {
            self.put_file(path, File::Clips(ClipFile::empty()));
        }
        let index = self.pack().clip_files.get(path).map_or(0, |file| file.entries().len());
        self.apply(Change::Entry(path.clone(), index, Some(entry)));
    }

    pub(crate) fn own_clip_file(&self) -> Edited<PackPath> {
        let pack = self.pack();
        if !pack.is_loose() {
            return Ok(pack.room_for_clips(PackPath::for_clips(pack.name())));
        }
        let usable = pack.clip_files().find(|(_, file)| file.accepts_clips());
        let broken =
            || pack.clip_files().find_map(|(path, file)| Some((path, file.problems().first()?)));
        usable.map(|(path, _)| path.clone()).ok_or_else(|| match broken() {
            Some((path, problem)) => EditError::BrokenFile(path.clone(), problem.clone()),
            None => EditError::NotInPack,
        })
    }

    pub(super) fn set_name(&mut self, id: ClipId, name: &str) -> Edited {
        let token = self.pack().clip(id).map_or(Ok(None), |clip| clip.order_token_for(name));
        if let Some(token) =
            token.map_err(|OrderLost| EditError::NameChangesMotion(name.to_owned()))?
        {
            self.add_marker(id, Lane::Events, Time::ZERO, token)?;
            self.side_effects.added_token = Some(token);
        }
        let old =
            self.pack().entry(id).map(|(_, entry)| entry.name().to_owned()).unwrap_or_default();
        self.apply(Change::Name(id, name.to_owned()));
        // A duplicate's first name is still its model's.
        for copy in if self.pack().find(&old).is_none() && self.format_of(id).is_first_person {
            self.pack().followers_of(&old)
        } else {
            Vec::new()
        } {
            self.change_tools(copy, |tools| tools.original = Some(name.to_owned()))?;
            self.leaders.insert(id);
        }
        Ok(())
    }

    /// An item clip's name has to be free only `beside` it.
    pub(super) fn free_name<'n>(&self, name: &'n str, beside: Option<ClipId>) -> Edited<&'n str> {
        match name.trim() {
            "" => Err(EditError::BlankName),
            name if self.pack().is_name_taken(name, beside) => {
                Err(EditError::NameTaken(name.to_owned()))
            }
            name => Ok(name),
        }
    }

    pub(super) fn place_of(&self, id: ClipId) -> Edited<(PackPath, usize)> {
        self.pack().place_of(id).map(|(path, index)| (path.clone(), index)).ok_or(EditError::NoClip)
    }
}

impl Pack {
    /// A clip name like `wanted` that no clip has. A `_left` or `_right` stays at the end.
    pub fn unused_clip_name(&self, wanted: &str) -> String {
        let is_free = |name: &String| self.find(name).is_none();
        crate::unused_name(wanted.to_owned(), |number| numbered(wanted, number), is_free)
    }

    /// Whether a clip has this name, among those that one `beside` it could be mistaken for.
    pub fn is_name_taken(&self, name: &str, beside: Option<ClipId>) -> bool {
        beside.map_or_else(|| self.find(name).is_some(), |id| self.find_beside(id, name).is_some())
    }

    /// A name for a copy of a clip.
    pub fn name_for_copy(&self, entry: &ClipEntry) -> String {
        let is_free = |name: &String| !self.is_name_taken(name, Some(entry.id()));
        crate::unused_name(
            entry.name().to_owned(),
            |number| numbered(entry.name(), number),
            is_free,
        )
    }

    /// This path, or one like it if a file is there that clips cannot be added to.
    pub(crate) fn room_for_clips(&self, path: PackPath) -> PackPath {
        path.first_that(|path| {
            self.files_like(path).next().is_none()
                || self.clip_files.get(path).is_some_and(ClipFile::accepts_clips)
        })
    }
}
