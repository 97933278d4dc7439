//! What goes from the source into the destination, and where.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{ExportError, Request, carry};

use crate::clip::{ClipEntry, ClipFile, Lane};
use crate::edit::{EditError, Transaction};
use crate::pack::sounds::SoundEvents;
use crate::pack::{
    Blob, File, Pack, PackPath, PackProblem, Role, RuleFile, StorageError, Target, meta,
};
use crate::playback::ActionType;
use crate::problem::Code;
use crate::stack::Stack;

type Merged<T = ()> = Result<T, ExportError>;

pub(super) struct Merger<'a, 't> {
    source: &'a Pack,
    /// The destination as it was. Only what it had then is replaced where it stands.
    before: &'a Pack,
    destination: &'a mut Transaction<'t>,
    summary: Summary,
}

#[derive(Default)]
pub(super) struct Summary {
    pub(super) clip_count: usize,
    pub(super) warnings: Vec<String>,
}

impl<'a, 't> Merger<'a, 't> {
    pub(super) fn new(
        source: &'a Pack,
        before: &'a Pack,
        destination: &'a mut Transaction<'t>,
    ) -> Self {
        Self { source, before, destination, summary: Summary::default() }
    }

    pub(super) fn run(mut self, request: &Request, out: Option<&Path>) -> Merged<Summary> {
        let mut clips = match &request.clip {
            Some(name) => self.one_clip(name)?,
            None => self.whole_pack()?,
        };
        if let Some(name) = request.clip.as_ref().filter(|_| request.takes_rules) {
            let rules = carry::rules_of(self.source, name);
            for companion in carry::companions(&rules, self.source, self.destination.pack()) {
                clips.extend(self.one_clip(companion)?);
            }
            rules
                .iter()
                .try_for_each(|rule| carry::put_rule(self.destination, self.source, rule))?;
        }
        if let Some((name, (target, action))) = request.clip.as_ref().zip(request.rule.as_ref()) {
            self.rule(name.trim(), target, action.trim())?;
        }
        self.sounds(&clips, request)?;
        if out.is_some() {
            self.metadata(request.clip.is_none())?;
        }
        self.summary.clip_count = clips.len();
        Ok(self.summary)
    }

    fn one_clip(&mut self, name: &str) -> Merged<Vec<&'a ClipEntry>> {
        let copies = self.source.copies(name);
        let is_inside = |found: &PackProblem| {
            found.clip.as_ref().is_some_and(|(id, _)| {
                copies.iter().any(|(_, entry)| entry.id() == *id && entry.clip().is_none())
            })
        };
        let is_in_the_way = |found: &PackProblem| found.clip.is_none() && found.problem.is_error();
        refuse(self.source.problems().into_iter().filter(is_inside))?;
        if copies.is_empty() {
            // In a file that does not parse, that is the likely cause.
            refuse(
                self.source
                    .problems()
                    .into_iter()
                    .filter(|found| self.source.is_lone_file() && is_in_the_way(found)),
            )?;
            return Err(ExportError::NoSuchClip(name.to_owned()));
        }
        for (path, entry) in &copies {
            self.clip(path, entry)?;
        }
        Ok(copies.into_iter().map(|(_, entry)| entry).collect())
    }

    fn whole_pack(&mut self) -> Merged<Vec<&'a ClipEntry>> {
        let (source, whole) = (&self.source.base(), self.source);
        for path in whole.paths().filter(|path| whole.overlay_of(path).is_some()) {
            self.destination.set_content(path, whole.read(path)?);
        }
        refuse(source.problems().into_iter().filter(|found| found.problem.is_error()))?;
        if source.entries().next().is_none() && source.rule_files().next().is_none() {
            return Err(ExportError::Nothing);
        }
        let skipped =
            source.problems().into_iter().filter(|found| found.problem.code == Code::SkippedFile);
        self.summary
            .warnings
            .extend(skipped.map(|found| format!("{} was {}", found.file, found.problem.message)));
        for (path, file) in source.clip_files() {
            self.clip_file(path, file)?;
        }
        for (path, file) in source.rule_files() {
            self.rule_file(path, file);
        }
        // A jar or a modpack's folder holds much that is no part of a resource pack.
        let is_code = |path: &PackPath| path.as_str().ends_with(".class");
        let is_pack =
            source.has_file(&PackPath::meta()) && !source.other_files().keys().any(is_code);
        for (path, blob) in source.other_files() {
            let belongs =
                is_pack || path.as_str().starts_with("assets/") || *path == PackPath::icon();
            // The icon is part of an existing pack's identity, like its description.
            let is_theirs = *path == PackPath::icon() && self.before.has_file(path);
            if belongs && !is_theirs && path.role() == Role::Other {
                self.destination.put_file(path, File::Other(Blob::of(read(path, blob)?)));
            }
        }
        if let Some(text) = source.text(&PackPath::sound_events()) {
            let events = self.source_events()?;
            let is_new = !self.before.has_file(&PackPath::sound_events());
            let text = if is_new {
                text
            } else {
                self.destination.sound_events()?.merged_with(&events, |_| true)
            };
            self.destination.put_text(&PackPath::sound_events(), text);
        }
        Ok(whole.loaded().map(|(_, entry)| entry).collect())
    }

    fn clip_file(&mut self, path: &PackPath, file: &ClipFile) -> Merged {
        let place = place_for(path);
        let is_all_new =
            file.entries().iter().all(|entry| self.before.find(entry.name()).is_none());
        if is_all_new && !self.destination.pack().has_file(&place) {
            self.destination.put_file(&place, File::Clips(file.clone()));
            return Ok(());
        }
        let winners: BTreeSet<_> = self.source.loaded().map(|(_, entry)| entry.id()).collect();
        file.entries()
            .iter()
            .filter(|entry| winners.contains(&entry.id()))
            .try_for_each(|entry| self.clip(path, entry))
    }

    fn clip(&mut self, path: &PackPath, entry: &ClipEntry) -> Merged {
        match self.before.find(entry.name()).filter(|(path, _)| path.is_legal()) {
            Some((_, theirs)) if theirs.means_same(entry) => {}
            Some((_, theirs)) => self.destination.replace_clip(theirs.id(), entry)?,
            None => {
                let place = self.destination.pack().room_for_clips(place_for(path));
                self.destination.append_entry(&place, entry.duplicate());
            }
        }
        Ok(())
    }

    fn rule_file(&mut self, path: &PackPath, file: &RuleFile) {
        if self.before.text(path).is_some_and(|text| text == file.bytes()) {
            return;
        }
        let mut rest = file.clone();
        // An entry is looked for in the file of the same name first.
        let elsewhere = self
            .before
            .rule_files()
            .map(|(other, _)| other)
            .filter(|other| *other != path && other.is_legal());
        for holder in std::iter::once(path).chain(elsewhere) {
            if let Some(theirs) = self.destination.pack().rule_files.get(holder) {
                let text;
                (text, rest) = theirs.take_over_from(&rest);
                self.destination.put_text(holder, text);
            }
        }
        let place = self.destination.room_for_rules(path.clone());
        match self.destination.pack().rule_files.get(&place).map(|theirs| theirs.merged_with(&rest))
        {
            Some(text) => self.destination.put_text(&place, text),
            None if rest.is_empty() && !file.is_empty() => {}
            None => self.destination.put_text(&place, rest.bytes()),
        }
    }

    fn rule(&mut self, clip: &str, target: &Target, action: &str) -> Merged {
        let (path, mut file) =
            self.destination.rule_file_for(target, action, self.before.name())?;
        let is_defined =
            |pack: &Pack| pack.custom_groups().iter().any(|name| name == target.name());
        if let Target::Group(name) = target
            && !Target::built_in_groups().contains(name)
            && !is_defined(self.before)
        {
            if !is_defined(self.source) {
                self.summary.warnings.push(format!(
                    "`{name}` is not one of Punchy's groups, and this pack does not define it"
                ));
            }
            let mut with_group =
                self.source.rule_files().map(|(_, source)| file.with_group_from(source, name));
            file = with_group
                .find(|text| *text != file.bytes())
                .map_or_else(|| file.clone(), RuleFile::read);
        }
        if ActionType::named(action).is_none() {
            self.summary.warnings.push(format!(
                "Haymaker does not know the action `{action}`; it is written as given"
            ));
        }
        self.destination.put_text(&path, file.with_only_clip(target, action, clip));
        let stack = Stack::new([self.destination.pack().clone()], self.destination.version());
        let hidden = stack.hidden_by(target);
        if let Some(first) = hidden.first() {
            let mut actions: Vec<_> =
                hidden.iter().map(|entry| entry.rule.action.as_str()).collect();
            actions.dedup();
            let (own, group) = (target.name(), first.rule.target.name());
            self.summary.warnings.push(format!(
                "a rule for {own} hides those of {group}, so it loses their {}",
                actions.join(", ")
            ));
        }
        Ok(())
    }

    fn sounds(&mut self, clips: &[&ClipEntry], request: &Request) -> Merged {
        let cues = clips
            .iter()
            .filter_map(|entry| entry.clip())
            .flat_map(|clip| clip.markers(Lane::Sounds));
        let cued: BTreeSet<&str> = cues.map(|cue| cue.text.as_str()).collect();
        let supplied = request.sounds.iter().map(|(name, _)| name.as_str());
        for name in supplied.clone().filter(|name| !cued.contains(name)) {
            self.summary.warnings.push(format!("no exported clip cues the sound `{name}`"));
        }

        for name in cued.iter().copied().chain(supplied).collect::<BTreeSet<_>>() {
            let given = request
                .sounds
                .iter()
                .rfind(|(given, _)| given == name)
                .map(|(_, ogg)| Ok(Arc::clone(ogg)));
            let own = || Some(read(&PackPath::of_sound(name)?, self.source.sound(name)?));
            if let Some(ogg) = given.or_else(own).transpose()? {
                self.destination.put_sound(name, ogg)?;
            }
            if self.destination.pack().sound(name).is_some() {
                self.destination.define_sounds(&[name.to_owned()])?;
            } else if !Pack::built_in_sounds().iter().any(|built_in| built_in == name) {
                self.summary
                    .warnings
                    .push(format!("the sound `{name}` has no file, so the game skips it"));
            }
        }
        Ok(())
    }

    /// An existing pack keeps its own metadata; a new one is made to load in every game version.
    fn metadata(&mut self, is_whole_pack: bool) -> Merged {
        let (path, name) = (PackPath::meta(), self.before.name());
        let text = match (self.before.text(&path), self.source.text(&path)) {
            (Some(theirs), _) => meta::made_valid(theirs, name),
            (None, Some(ours)) if is_whole_pack => meta::widened(ours, name),
            (None, _) => Ok(meta::new(name).into()),
        };
        let text = text.map_err(|problem| EditError::BrokenFile(path.clone(), problem))?;
        self.destination.put_text(&path, text);
        Ok(())
    }

    fn source_events(&self) -> Result<SoundEvents, EditError> {
        SoundEvents::of(self.source)
            .map_err(|problem| EditError::BrokenFile(PackPath::sound_events(), problem))
    }
}

/// A clip file keeps its path if the game reads it there.
fn place_for(path: &PackPath) -> PackPath {
    if path.role() == Role::Clips && path.is_legal() {
        path.clone()
    } else {
        PackPath::for_clips(path.file_name())
    }
}

fn read(path: &PackPath, blob: &Blob) -> Result<Arc<[u8]>, StorageError> {
    blob.read().map_err(|error| StorageError::reading(path.as_str(), error))
}

fn refuse(problems: impl Iterator<Item = PackProblem>) -> Merged {
    let problems: Vec<_> = problems.collect();
    if problems.is_empty() { Ok(()) } else { Err(ExportError::Problems(problems)) }
}
