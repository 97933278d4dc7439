//! Whole files: sounds, and the text of rules and settings.

use std::sync::Arc;

use serde_json::Value;

use super::change::Change;
use super::{EditError, Edited, Transaction};
use crate::clip::{ClipFile, Lane, Marker};
use crate::json::{Document, Draft, Grammar, Node};
use crate::pack::sounds::SoundEvents;
use crate::pack::{About, File, FileWrite, PackPath, Role, meta};
use crate::problem::Problem;
use crate::splice::Splice;
use crate::token;

impl Transaction<'_> {
    /// Adds an Ogg Vorbis file and its event, and returns its name. If the pack has another sound
    /// called `name`, that stays, and the new one gets a number.
    pub fn add_sound(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited<String> {
        let is_usable = |name: &String| {
            self.pack().sound(name).is_none_or(|taken| taken.read().is_ok_and(|bytes| bytes == ogg))
        };
        let name =
            crate::unused_name(name.to_owned(), |number| format!("{name}_{number}"), is_usable);
        if self.pack().sound(&name).is_none() {
            self.put_sound(&name, ogg)?;
        }
        self.define_sounds(std::slice::from_ref(&name))?;
        Ok(name)
    }

    /// Renames a sound's file and its event, and follows that in every clip that loads.
    pub fn rename_sound(&mut self, old: &str, new: &str) -> Edited {
        let path = |name: &str| {
            PackPath::of_sound(name).ok_or_else(|| EditError::BadSoundName(name.to_owned()))
        };
        let (from, to, events) = (path(old)?, path(new)?, self.sound_events()?);
        if old == new {
            return Ok(());
        }
        if events.has_event(new) {
            return Err(EditError::PathTaken(to));
        }
        self.move_file(&from, &to)?;
        if self.pack().has_file(&PackPath::sound_events()) {
            self.put_text(&PackPath::sound_events(), events.with_sound_renamed(old, new));
        }
        let renamed = |lane, text: &str| match lane {
            Lane::Sounds => (text == old).then(|| new.to_owned()),
            Lane::Events => {
                let word = text.strip_suffix(old).filter(|_| token::cued_sound(text) == Some(old));
                word.map(|word| format!("{word}{new}"))
            }
        };
        let clips = self.pack().all_entries().filter(|(_, entry)| entry.clip().is_some());
        for id in clips.map(|(_, entry)| entry.id()).collect::<Vec<_>>() {
            for lane in Lane::BOTH {
                let follow = |marker: &Marker| Marker {
                    time: marker.time,
                    text: renamed(lane, &marker.text).unwrap_or_else(|| marker.text.clone()),
                };
                let markers = self.clip(id)?.markers(lane).iter().map(follow).collect();
                self.set_markers(id, lane, markers)?;
            }
        }
        Ok(())
    }

    /// Sets the description and the game versions in `pack.mcmeta`, which is made if need be.
    pub fn set_about(&mut self, about: &About) -> Edited {
        self.require_pack()?;
        let text = meta::describing(self.pack(), about)
            .map_err(|problem| EditError::BrokenFile(PackPath::meta(), problem))?;
        self.put_text(&PackPath::meta(), text);
        Ok(())
    }

    /// Makes a PNG file the pack's icon.
    pub fn set_icon(&mut self, png: Arc<[u8]>) -> Edited {
        self.require_pack()?;
        self.set_content(&PackPath::icon(), Some(png));
        Ok(())
    }

    /// Gives each file its new content.
    pub fn write_files(&mut self, writes: &[FileWrite]) {
        writes.iter().for_each(|write| self.set_content(&write.path, write.new.clone()));
    }

    /// Replaces any file, or with `None` removes it. Clips that keep their names keep their identity.
    pub fn set_content(&mut self, path: &PackPath, bytes: Option<Arc<[u8]>>) {
        self.hold_in_memory(path);
        match (bytes, self.pack().clip_files.get(path)) {
            (Some(bytes), Some(old)) if bytes == old.to_bytes() => {}
            (Some(bytes), Some(old)) => self.put_file(path, File::Clips(old.with_text(bytes))),
            (Some(bytes), None) => self.put_text(path, bytes),
            (None, _) if self.pack().has_file(path) => self.apply(Change::File(path.clone(), None)),
            (None, _) => {}
        }
    }

    /// Sets values in a rule file or a definition. Each path is of member names and list indices; the
    /// index after a list's last adds to it, and `None` removes.
    pub fn set_json(&mut self, path: &PackPath, values: &[(Vec<String>, Option<Value>)]) -> Edited {
        self.rewrite(path, |root, _| {
            values.iter().for_each(|(place, value)| root.set_at(place, value.as_ref()))
        })
    }

    /// Changes a JSON file where a draft of it differs. `change` is given the old root too.
    pub(super) fn rewrite(
        &mut self,
        path: &PackPath,
        change: impl for<'a> FnOnce(&mut Draft<'a>, Node<'a>),
    ) -> Edited {
        let document = self.parsed(path)?;
        let mut root = Draft::Kept(document.root());
        change(&mut root, document.root());
        self.set_content(path, Some(document.print(&root).into()));
        Ok(())
    }

    /// A file as it would be saved now.
    pub(super) fn parsed(&self, path: &PackPath) -> Edited<Document> {
        let text = self
            .pack()
            .read(path)
            .ok()
            .flatten()
            .ok_or_else(|| EditError::Unreadable(path.clone()))?;
        Document::parse(Arc::clone(&text), Grammar::Lenient)
            .map_err(|error| EditError::BrokenFile(path.clone(), Problem::of_syntax(&text, error)))
    }

    /// Clips that stay of one kind keep their identity.
    pub(crate) fn move_file(&mut self, from: &PackPath, to: &PackPath) -> Edited {
        self.check_room(to, Some(from))?;
        let keeps_kind = |file: &&ClipFile| {
            file.is_emote()
                || (file.format().moves_parts && self.pack().role_of(to) == Role::ItemClips)
        };
        if let Some(file) = self.pack().clip_files.get(from).filter(keeps_kind).cloned() {
            self.set_content(from, None);
            self.put_file(to, File::Clips(file));
            return Ok(());
        }
        let bytes = self.pack().read(from).ok().flatten();
        let bytes = bytes.ok_or_else(|| EditError::Unreadable(from.clone()))?;
        self.set_content(from, None);
        self.set_content(to, Some(bytes));
        Ok(())
    }

    /// Refuses a new file that some disk could not hold beside the others.
    pub(super) fn check_room(&self, path: &PackPath, leaving: Option<&PackPath>) -> Edited {
        if let Some(name) = path.reserved_part() {
            return Err(EditError::ReservedName(name.to_owned()));
        }
        let taken = self.pack().files_like(path).find(|other| Some(*other) != leaving);
        taken.map_or(Ok(()), |taken| Err(EditError::PathTaken(taken.clone())))
    }

    pub(crate) fn require_pack(&self) -> Edited {
        if self.pack().is_lone_file() { Err(EditError::NotInPack) } else { Ok(()) }
    }

    pub(crate) fn put_sound(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited {
        self.require_pack()?;
        let path =
            PackPath::of_sound(name).ok_or_else(|| EditError::BadSoundName(name.to_owned()))?;
        self.check_room(&path, Some(&path))?;
        self.put_file(&path, File::read(path.role(), ogg));
        Ok(())
    }

    /// Gives each of some sounds a plain event, if it has none.
    pub(crate) fn define_sounds(&mut self, names: &[String]) -> Edited {
        let events = self.sound_events()?;
        let text = events
            .with_plain_events(names.iter().map(String::as_str).filter(|it| !events.has_event(it)));
        self.put_text(&PackPath::sound_events(), text);
        Ok(())
    }

    pub(crate) fn sound_events(&self) -> Edited<SoundEvents> {
        SoundEvents::of(self.pack())
            .map_err(|problem| EditError::BrokenFile(PackPath::sound_events(), problem))
    }

    /// Sets the text of any file but a clip file.
    pub(crate) fn put_text(&mut self, path: &PackPath, text: Arc<[u8]>) {
        match self.pack().text(path).map(|old| Splice::between(&old, &text)) {
            Some(Some(splice)) => self.apply(Change::Text(path.clone(), splice)),
            Some(None) => {}
            None => self.put_file(path, self.pack().read_file(path, text)),
        }
    }

    pub(crate) fn put_file(&mut self, path: &PackPath, file: File) {
        self.apply(Change::File(path.clone(), Some(file)));
    }
}
