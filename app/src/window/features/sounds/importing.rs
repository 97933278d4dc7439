//! Bringing a sound file into the pack.

use std::path::Path;
use std::sync::Arc;

use haymaker_core::Time;
use haymaker_core::clip::{ClipId, Lane};
use haymaker_core::pack::{Blob, Variant, sound_name};

use super::CONVERTING;
use crate::audio;
use crate::window::base::Notice;
use crate::window::host::{Command, Outbox, SoundUse};
use crate::window::session::{Edit, Session, refuse_linked};
use crate::window::widgets::Message;

type Then = Box<dyn FnOnce(Arc<[u8]>) -> Command + Send>;

/// Returns false for a dropped file that has no time yet, which the timeline gives it.
pub(super) fn import(
    file: &Path,
    purpose: &SoundUse,
    session: Option<&Session>,
    out: &mut Outbox,
) -> bool {
    let (file, name) = (file.to_owned(), sound_name(file));
    let open = session.filter(|it| it.clip().is_some()).and_then(|it| Some((it, it.entry()?.id())));
    let then: Then = match (purpose.clone(), open) {
        (SoundUse::Cue(None), _) => return false,
        (SoundUse::Cue(_), None) => {
            out.push(Notice::refusal("open a clip first, so that the sound has somewhere to go"));
            return true;
        }
        (SoundUse::Cue(Some(time)), Some((session, clip))) => {
            let old = session.pack().sound(&name).cloned();
            Box::new(move |ogg| Cue { clip, time, name, ogg }.command(old.as_ref()))
        }
        (SoundUse::Replace(old), _) => Box::new(|ogg| replace("Replace sound", old, ogg).into()),
        (SoundUse::Variant(sound), _) => Box::new(|ogg| add_variant(sound, name, ogg).into()),
    };
    out.push(Command::work(CONVERTING, move |progress| {
        vec![match audio::import(&file, progress) {
            Ok(ogg) => then(ogg),
            Err(error) => Message::plain("The sound was not added", format!("{error:#}")).into(),
        }]
    }));
    true
}

pub(super) fn replace(label: &'static str, name: String, ogg: Arc<[u8]>) -> Edit {
    Edit::of_pack(label, move |edit| edit.put_sound(&name, Arc::clone(&ogg)))
}

fn add_variant(sound: String, name: String, ogg: Arc<[u8]>) -> Edit {
    Edit::of_pack("Add variant", move |edit| {
        let variant = Variant::of_sound(&edit.add_sound_file(&name, Arc::clone(&ogg))?);
        edit.set_variant(&sound, usize::MAX, Some(&variant))
    })
}

#[derive(Clone)]
struct Cue {
    clip: ClipId,
    time: Time,
    name: String,
    ogg: Arc<[u8]>,
}

impl Cue {
    /// `old` is the pack's file of that name.
    fn command(self, old: Option<&Blob>) -> Command {
        if old.is_none_or(|it| it.read().is_ok_and(|bytes| bytes == self.ogg)) {
            return self.edit(false).into();
        }
        let heading = format!("Replace {}?", self.name);
        let text = "This pack has another sound of that name. If you replace it, every clip that cues it plays the new file.";
        let answers =
            [("Replace", self.clone().edit(true).into()), ("Keep both", self.edit(false).into())];
        Message::either(&heading, text, answers).into()
    }

    fn edit(self, replaces: bool) -> Edit {
        let Self { clip, time, name, ogg } = self;
        Edit::with_focus(
            if replaces { "Replace sound" } else { "Insert sound" },
            move |edit, focus| {
                if replaces {
                    edit.put_sound(&name, Arc::clone(&ogg))?;
                    if edit.clip(clip)?.markers(Lane::Sounds).iter().any(|cue| cue.text == name) {
                        return Ok(());
                    }
                }
                let name = edit.add_sound(&name, Arc::clone(&ogg))?;
                refuse_linked(edit, clip)?;
                focus.clip = Some(clip);
                focus.selection = Arc::new(edit.add_marker(clip, Lane::Sounds, time, &name)?);
                Ok(())
            },
        )
    }
}
