//! Sounds: their files, their events, and the cues that name them.

use std::sync::Arc;

use super::{EditError, Edited, Transaction};
use crate::clip::{Lane, Marker};
use crate::json::Kind;
use crate::pack::sounds::{SoundEvents, event_name};
use crate::pack::{File, PackPath, Variant};
use crate::token;

impl Transaction<'_> {
    /// Adds an Ogg Vorbis file and its event, and returns its name. If the pack has another sound
    /// called `name`, that stays, and the new one gets a number.
    pub fn add_sound(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited<String> {
        let name = self.add_sound_file(name, ogg)?;
        self.define_sounds(std::slice::from_ref(&name))?;
        Ok(name)
    }

    /// The same with no event, for a file that is to be a variant of another sound.
    pub fn add_sound_file(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited<String> {
        let is_usable = |name: &String| {
            self.pack().sound(name).is_none_or(|taken| taken.read().is_ok_and(|bytes| bytes == ogg))
        };
        let name =
            crate::unused_name(name.to_owned(), |number| format!("{name}_{number}"), is_usable);
        if self.pack().sound(&name).is_none() {
            self.put_sound(&name, ogg)?;
        }
        Ok(name)
    }

    /// Changes a variant of a sound's event, and keeps what else is written there. The index after
    /// the last adds one, and `None` removes.
    pub fn set_variant(&mut self, sound: &str, index: usize, variant: Option<&Variant>) -> Edited {
        self.define_sounds(&[sound.to_owned()])?;
        let old = self.pack().sound_event(sound).and_then(|all| all.get(index).cloned());
        let place = [event_name(sound), "sounds".to_owned(), index.to_string()];
        self.rewrite(&PackPath::sound_events(), |root, top| {
            let is_object = top.at(&place).is_some_and(|it| it.kind() == Kind::Object);
            let Some((old, new)) = old.filter(|_| is_object).zip(variant) else {
                return root.set_at(&place, variant.map(Variant::to_json).as_ref());
            };
            for (before, (name, value)) in old.members().into_iter().zip(new.members()) {
                if before.1 != value {
                    root.set_at(&[&place[..], &[name.to_owned()]].concat(), value.as_ref());
                }
            }
        })
    }

    /// Removes a sound's event, its cues in every clip that loads, and its files unless another event plays them.
    pub fn delete_sound(&mut self, name: &str) -> Edited {
        let events = self.sound_events()?;
        let mut files = events.needs(name).files;
        files.extend(PackPath::of_sound(name));
        if events.has_event(name) {
            self.set_json(&PackPath::sound_events(), &[(vec![event_name(name)], None)])?;
        }
        let still_played = self.sound_events()?.files();
        for file in files.iter().filter(|it| !still_played.contains(it)) {
            self.set_content(file, None);
        }
        self.follow_sound(name, None)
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
        self.follow_sound(old, Some(new))
    }

    /// Gives every cue of a sound another name, or with `None` removes it.
    fn follow_sound(&mut self, old: &str, new: Option<&str>) -> Edited {
        let clips = self.pack().all_entries().filter(|(_, entry)| entry.clip().is_some());
        for id in clips.map(|(_, entry)| entry.id()).collect::<Vec<_>>() {
            for lane in Lane::BOTH {
                let follow = |marker: &Marker| {
                    let cued = match lane {
                        Lane::Sounds => Some(marker.text.as_str()),
                        Lane::Events => token::cued_sound(&marker.text),
                    };
                    match marker.text.strip_suffix(old).filter(|_| cued == Some(old)) {
                        Some(word) => {
                            Some(Marker { time: marker.time, text: format!("{word}{}", new?) })
                        }
                        None => Some(marker.clone()),
                    }
                };
                let markers = self.clip(id)?.markers(lane).iter().filter_map(follow).collect();
                self.set_markers(id, lane, markers)?;
            }
        }
        Ok(())
    }

    /// Writes a sound's Ogg Vorbis file, in place of any that is there.
    pub fn put_sound(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited {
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
