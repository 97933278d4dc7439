//! Sounds: their files, their events, and the cues that name them.

use std::sync::Arc;

use super::{EditError, Edited, Transaction};
use crate::clip::{Lane, Marker};
use crate::pack::sounds::SoundEvents;
use crate::pack::{File, PackPath};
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
}
