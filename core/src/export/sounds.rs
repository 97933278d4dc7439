//! Taking along all that a clip's cues need: their events, and every file that those play.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::ExportError;
use crate::clip::{Clip, Lane};
use crate::edit::{EditError, Transaction};
use crate::pack::sounds::SoundEvents;
use crate::pack::{Pack, PackPath};
use crate::token;

/// Each sound that some clips cue, and whether the pack has to bring it. The pet mod brings its own.
fn cues<'a>(clips: impl Iterator<Item = &'a Clip>) -> BTreeMap<&'a str, bool> {
    let mut cues = BTreeMap::new();
    for clip in clips {
        let tokens = clip.markers(Lane::Events).iter().map(|it| &it.text).chain(clip.effects());
        let by_token = tokens
            .filter_map(|text| Some((token::cued_sound(text)?, text.starts_with("play_sound_"))));
        for (name, is_needed) in
            by_token.chain(clip.markers(Lane::Sounds).iter().map(|it| (&*it.text, true)))
        {
            *cues.entry(name).or_default() |= is_needed;
        }
    }
    cues
}

/// `given` are files for cued sounds, which take the place of the source's. Returns warnings.
pub(super) fn carry(
    clips: &[&Clip],
    source: &Pack,
    given: &[(String, Arc<[u8]>)],
    destination: &mut Transaction<'_>,
) -> Result<Vec<String>, ExportError> {
    let cued = cues(clips.iter().copied());
    if cued.is_empty() && given.is_empty() {
        return Ok(Vec::new());
    }
    let own = SoundEvents::of(source)
        .map_err(|problem| EditError::BrokenFile(PackPath::sound_events(), problem))?;
    let before = destination.pack().clone();
    let is_given = |name: &str| given.iter().any(|(it, _)| it == name);
    let (mut events, mut files) = (BTreeSet::new(), BTreeSet::new());
    for &name in cued.keys() {
        let (needs, file) = (own.needs(name), PackPath::of_sound(name));
        // An event that plays other files would leave the given one unheard.
        if !is_given(name) || needs.files.iter().any(|it| Some(it) == file.as_ref()) {
            files.extend(needs.files);
            events.extend(needs.events);
        }
        files.extend(file);
    }
    for path in &files {
        let bytes = source.read(&source.overlaid(path).unwrap_or_else(|| path.clone()))?;
        bytes.into_iter().for_each(|bytes| destination.set_content(path, Some(bytes)));
    }
    for (index, (name, ogg)) in given.iter().enumerate() {
        if given[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(ExportError::SoundGivenTwice(name.clone()));
        }
        if !PackPath::of_sound(name).is_some_and(|path| files.contains(&path)) {
            let cues = Vec::from_iter(cued.keys().map(|cue| (*cue).to_owned()));
            return Err(ExportError::SoundNotCued(name.clone(), cues));
        }
        destination.put_sound(name, Arc::clone(ogg))?;
    }
    if !events.is_empty() {
        let text = destination.sound_events()?.merged_with(&own, |name| events.contains(name));
        destination.put_text(&PackPath::sound_events(), text);
    }

    let theirs = destination.sound_events()?;
    let lacks_event = |name: &&str| {
        let is_brought = is_given(name) || (source.sound(name).is_some() && !own.has_event(name));
        let is_played =
            || theirs.needs(name).files.iter().any(|file| file.sound_name() == Some(name));
        destination.pack().sound(name).is_some()
            && (!theirs.has_event(name) || (is_brought && !is_played()))
    };
    let plain: Vec<_> = cued.keys().copied().filter(lacks_event).collect();
    if !plain.is_empty() {
        destination
            .put_text(&PackPath::sound_events(), theirs.with_plain_events(plain.into_iter()));
    }
    warnings(&cued, clips, &before, destination)
}

fn warnings(
    cued: &BTreeMap<&str, bool>,
    clips: &[&Clip],
    before: &Pack,
    destination: &Transaction<'_>,
) -> Result<Vec<String>, ExportError> {
    let (pack, events, mut warnings) =
        (destination.pack(), destination.sound_events()?, Vec::new());
    let exported: BTreeSet<_> = clips.iter().map(|clip| clip.name()).collect();
    let others = cues(
        before.loaded().filter_map(|(_, it)| it.clip()).filter(|it| !exported.contains(it.name())),
    );
    for (&name, _) in cued.iter().filter(|(_, is_needed)| **is_needed) {
        let files = events.needs(name).files;
        // What is in another namespace may be Minecraft's or a mod's.
        let is_there =
            |file: &PackPath| pack.has_file(file) || !file.as_str().starts_with("assets/punchy/");
        let is_replaced = |file: &PackPath| {
            before.has_file(file) && before.read(file).ok() != pack.read(file).ok()
        };
        if !files.iter().any(is_there) && !Pack::built_in_sounds().iter().any(|it| it == name) {
            warnings.push(format!("the sound `{name}` has no file, so the game skips it"));
        } else if others.contains_key(name) && files.iter().any(is_replaced) {
            warnings.push(format!(
                "the sound `{name}` is replaced, for the other clips that cue it too"
            ));
        }
    }
    Ok(warnings)
}
