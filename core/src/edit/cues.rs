//! What has a time in a clip and is written apart from its keys: an arm clip's particles, and an
//! emote's events. Retiming notes their new times, and the transaction writes those as it ends.

use serde_json::Value;

use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{ClipId, time_of};
use crate::json::Draft;
use crate::pack::Cue;
use crate::parts::Emitter;

impl Transaction<'_> {
    fn particle_cues(&self, id: ClipId) -> &[Cue] {
        let clip = self.pack().clip(id).filter(|it| it.format().is_first_person);
        clip.map_or(&[], |clip| self.pack().cues(clip.name()))
    }

    fn written_cue_times(&self, id: ClipId) -> Vec<Time> {
        match self.pack().clip(id).and_then(|it| it.emote()) {
            Some(emote) => emote.events.iter().filter_map(|it| it.tick).map(time_of).collect(),
            None => self.particle_cues(id).iter().map(|it| it.time).collect(),
        }
    }

    pub(super) fn cue_times(&self, id: ClipId) -> Vec<Time> {
        self.cues.get(&id).cloned().unwrap_or_else(|| self.written_cue_times(id))
    }

    pub(super) fn move_cues(&mut self, id: ClipId, moved: impl Fn(Time) -> Time) {
        let times =
            self.cue_times(id).into_iter().map(|time| moved(time).max(Time::ZERO)).collect();
        self.cues.insert(id, times);
    }

    /// Moves all the particles that an arm clip cues at one time.
    pub fn move_cue(&mut self, id: ClipId, from: Time, to: Time) {
        self.move_cues(id, |time| if time == from { to } else { time });
        self.leaders.insert(id);
    }

    pub(super) fn write_cues(&mut self) -> Edited {
        for (id, times) in std::mem::take(&mut self.cues) {
            match self.pack().clip(id) {
                _ if times == self.written_cue_times(id) => {}
                // Reading the file again would end the preview of its source.
                Some(clip) if clip.emote().is_some() && self.owes_bake() => {}
                Some(clip) if clip.emote().is_some() => self.set_event_times(id, &times)?,
                _ => {
                    let cues = self.particle_cues(id).to_vec();
                    self.set_cue_times(&cues, &times)?;
                }
            }
        }
        Ok(())
    }

    fn set_cue_times(&mut self, cues: &[Cue], times: &[Time]) -> Edited {
        let changed = cues.iter().zip(times).filter(|(cue, time)| cue.time != **time);
        changed
            .into_iter()
            .try_for_each(|(cue, time)| self.set_in_cue(cue, Emitter::CUE[1], &number(*time)))
    }

    fn set_in_cue(&mut self, cue: &Cue, field: &str, value: &Value) -> Edited {
        let place = [&cue.place[..], &[field.to_owned()]].concat();
        self.rewrite(&cue.file, |root, _| root.set_at(&place, Some(value)))
    }

    /// Cues go by a clip's full name, so they follow every change of it.
    pub(super) fn rename_cues(&mut self, old: &str, new: &str) -> Edited {
        let cues = self.pack().cues(old).to_vec();
        cues.iter().try_for_each(|cue| self.set_in_cue(cue, Emitter::CUE[0], &new.into()))
    }

    /// Gives the other hand's copy an emitter at the same time for each of its original's.
    pub(super) fn copy_cues(&mut self, original: ClipId, copy: ClipId) -> Edited {
        let name = self.pack().entry(copy).ok_or(EditError::NoClip)?.1.name().to_owned();
        let [wanted, present] = [original, copy].map(|id| self.particle_cues(id).to_vec());
        let list_of = |cue: &Cue| (cue.file.clone(), cue.place[..cue.place.len() - 1].to_vec());
        for (nth, cue) in wanted.iter().enumerate() {
            let is_beside = |other: &&Cue| list_of(other) == list_of(cue);
            match present
                .iter()
                .filter(is_beside)
                .nth(wanted[..nth].iter().filter(is_beside).count())
            {
                Some(own) => self.set_cue_times(std::slice::from_ref(own), &[cue.time])?,
                None => self.rewrite(&cue.file, |root, top| {
                    let Some(emitter) = top.at(&cue.place) else { return };
                    let mut own = Draft::Kept(emitter);
                    own.set_at(&[Emitter::CUE[0]], Some(&name.as_str().into()));
                    list_of(cue)
                        .1
                        .iter()
                        .fold(root, |it, name| it.as_object().member(name))
                        .as_list()
                        .push(own);
                })?,
            }
        }
        Ok(())
    }
}

/// In the short spelling of an `f32`.
fn number(time: Time) -> Value {
    time.to_string().parse().map_or(Value::Null, Value::Number)
}
