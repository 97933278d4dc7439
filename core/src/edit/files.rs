//! Whole files: sounds, and the text of rules and settings.

use std::sync::Arc;

use super::change::Change;
use super::{EditError, Edited, Transaction};
use crate::pack::sounds::SoundEvents;
use crate::pack::{File, PackPath};
use crate::splice::Splice;

impl Transaction<'_> {
    /// Adds an Ogg Vorbis file and its event, and returns its name. If the pack has another sound
    /// called `name`, that stays, and the new one gets a number.
    pub fn add_sound(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited<String> {
        let is_usable = |name: &String| {
            self.pack().sound(name).is_none_or(|taken| taken.read().is_ok_and(|bytes| bytes == ogg))
        };
        let numbered = (2_u32..).map(|number| format!("{name}_{number}"));
        let name =
            std::iter::once(name.to_owned()).chain(numbered).find(is_usable).unwrap_or_default();
        if self.pack().sound(&name).is_none() {
            self.put_sound(&name, ogg)?;
        }
        self.define_sound(&name, None)?;
        Ok(name)
    }

    pub(crate) fn put_sound(&mut self, name: &str, ogg: Arc<[u8]>) -> Edited {
        if self.pack().is_lone_file() {
            return Err(EditError::NotInPack);
        }
        let path =
            PackPath::of_sound(name).ok_or_else(|| EditError::BadSoundName(name.to_owned()))?;
        self.put_file(&path, File::read(path.role(), ogg));
        Ok(())
    }

    /// Gives a sound an event if it has none: the one that `source` has for it, or a plain one.
    pub(crate) fn define_sound(&mut self, name: &str, source: Option<&SoundEvents>) -> Edited {
        let text = self.sound_events()?.with_event(name, source);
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
            None => self.put_file(path, File::read(path.role(), text)),
        }
    }

    pub(crate) fn put_file(&mut self, path: &PackPath, file: File) {
        self.apply(Change::File(path.clone(), Some(file)));
    }
}
