//! What goes from the source into the destination, and where.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{ExportError, Request, carry, errors, models, sounds};
use crate::clip::{ClipEntry, ClipFile};
use crate::edit::{EditError, Transaction};
use crate::pack::sounds::SoundEvents;
use crate::pack::{File, Pack, PackPath, PackProblem, Role, RuleFile, meta};
use crate::problem::Code;
use crate::skeleton::Side;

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
    pub(super) kept: Vec<PackPath>,
    pub(super) kept_clips: Vec<String>,
}

impl<'a, 't> Merger<'a, 't> {
    pub(super) fn new(
        source: &'a Pack,
        before: &'a Pack,
        destination: &'a mut Transaction<'t>,
    ) -> Self {
        Self { source, before, destination, summary: Summary::default() }
    }

    pub(super) fn run(mut self, request: &Request, stands_alone: bool) -> Merged<Summary> {
        let entries = match &request.clip {
            Some(name) => self.clip_with_rules(name.trim(), request)?,
            None => self.whole_pack()?,
        };
        let clips: Vec<_> = entries.iter().filter_map(|entry| entry.clip()).collect();
        let warnings = sounds::carry(&clips, self.source, &request.sounds, self.destination)?;
        self.summary.warnings.extend(warnings);
        if stands_alone {
            self.metadata(request.clip.is_none())?;
        }
        // Files of item clips go along whole, with the sounds that are in the pack.
        let of_items = if request.clip.is_none() { self.source.item_entries().count() } else { 0 };
        self.summary.clip_count = entries.len() + of_items;
        Ok(self.summary)
    }

    fn clip_with_rules(&mut self, name: &str, request: &Request) -> Merged<Vec<&'a ClipEntry>> {
        let definitions = models::named(self.source, name);
        if self.source.copies(name).is_empty() && !definitions.is_empty() {
            if request.rule.is_some() {
                return Err(EditError::NotForItems.into());
            }
            let carry = |path| {
                models::carry(self.source, path, self.destination, &mut self.summary.warnings)
            };
            let mut clips = definitions.iter().map(carry).collect::<Merged<Vec<_>>>()?.concat();
            clips.sort_by_key(|it| it.id());
            clips.dedup_by_key(|it| it.id());
            return Ok(clips);
        }
        let mut clips = self.one_clip(name)?;
        if request.takes_rules {
            let rules = carry::Rules::of(self.source, name, request.version)?;
            for companion in rules.companions(name, self.before)? {
                clips.extend(self.one_clip(companion)?);
            }
            self.summary.warnings.extend(rules.put(name, self.destination)?);
        }
        if let Some((target, action)) = &request.rule {
            let warnings =
                carry::bind(name, (target, action.trim()), self.source, self.destination)?;
            self.summary.warnings.extend(warnings);
        }
        Ok(clips)
    }

    fn one_clip(&mut self, name: &str) -> Merged<Vec<&'a ClipEntry>> {
        let (copies, mut problems) = (self.source.copies(name), self.source.problems());
        if copies.is_empty() {
            problems
                .retain(|it| it.problem.is_error() && it.clip.is_none() && self.is_of_clips(it));
            let name = name.to_owned();
            return Err(if problems.is_empty() {
                ExportError::NoSuchClip(name)
            } else {
                ExportError::NoReadableClip(name, problems)
            });
        }
        let is_dropped =
            |id| copies.iter().any(|(_, entry)| entry.id() == id && entry.clip().is_none());
        errors::refuse(
            problems
                .into_iter()
                .filter(|it| it.clip.as_ref().is_some_and(|(id, _)| is_dropped(*id))),
        )?;
        let is_sideless = Side::split_name(name).is_none() && self.source.find(name).is_some();
        let is_only_there = |(_, theirs): &(_, &ClipEntry)| {
            theirs.clip().is_some() && self.source.find(theirs.name()).is_none()
        };
        if let Some((_, theirs)) =
            self.before.copies(name).into_iter().filter(|_| is_sideless).find(is_only_there)
        {
            let cause = format!(
                "its clip `{}` would play in place of `{name}`; rename or delete one of them",
                theirs.name()
            );
            return Err(ExportError::Conflict(cause));
        }
        for (path, entry) in &copies {
            if !self.replace_clip(entry, self.before)? {
                self.add_clip(path, entry);
            }
        }
        Ok(copies.into_iter().map(|(_, entry)| entry).collect())
    }

    fn is_of_clips(&self, found: &PackProblem) -> bool {
        PackPath::new(&found.file).is_some_and(|path| self.source.role_of(&path) == Role::Clips)
    }

    fn whole_pack(&mut self) -> Merged<Vec<&'a ClipEntry>> {
        let (whole, before) = (self.source, self.before.base());
        let keeps_meta = before.has_file(&PackPath::meta());
        let found = errors::of(whole, self.destination.version());
        errors::refuse(
            found.into_iter().filter(|it| !(keeps_meta && it.file == PackPath::meta().as_str())),
        )?;
        if whole.entries().next().is_none()
            && whole.definitions().is_empty()
            && whole.rule_files().next().is_none()
        {
            return Err(ExportError::Nothing);
        }
        let skipped = whole.remarks().iter().filter(|(_, remark)| remark.code == Code::SkippedFile);
        self.summary
            .warnings
            .extend(skipped.map(|(file, remark)| format!("{file} was {}", remark.message)));

        let source = whole.base();
        self.clip_files(&source, &before)?;
        self.rule_files(&source, &before);
        for path in whole.paths() {
            // The icon is part of an existing pack's identity, like its description.
            let is_theirs = *path == PackPath::icon() && before.has_file(path);
            if whole.overlay_of(path).is_some()
                || (matches!(whole.role_of(path), Role::Other | Role::Definition | Role::ItemClips)
                    && !is_theirs)
            {
                let bytes = whole.read(path)?.unwrap_or_default();
                self.destination.put_file(path, whole.read_file(path, bytes));
            }
        }
        if let Some(mut text) = source.text(&PackPath::sound_events()) {
            if before.has_file(&PackPath::sound_events()) {
                let events = SoundEvents::of(&source)
                    .map_err(|it| EditError::BrokenFile(PackPath::sound_events(), it))?;
                text = self.destination.sound_events()?.merged_with(&events, |_| true);
            }
            self.destination.put_text(&PackPath::sound_events(), text);
        }
        self.note_what_stays();
        Ok(whole.loaded_in_any_version().map(|(_, entry)| entry).collect())
    }

    fn note_what_stays(&mut self) {
        let source = self.source;
        let mut own: HashSet<_> = source.clip_files().map(|(path, _)| place_for(path)).collect();
        own.extend(source.paths().cloned().chain([PackPath::meta(), PackPath::sound_events()]));
        self.summary.kept =
            self.before.paths().filter(|path| !own.contains(path)).cloned().collect();
        self.summary.kept.sort();
        let names = self.before.loaded().map(|(_, entry)| entry.name());
        self.summary.kept_clips =
            names.filter(|name| source.find(name).is_none()).map(str::to_owned).collect();
    }

    fn clip_files(&mut self, source: &Pack, before: &Pack) -> Merged {
        let mut replaced = HashSet::new();
        for (_, entry) in source.loaded() {
            replaced.extend(self.replace_clip(entry, before)?.then_some(entry.id()));
        }
        let new: HashSet<_> =
            source.loaded().map(|(_, it)| it.id()).filter(|id| !replaced.contains(id)).collect();
        for (path, file) in source.clip_files() {
            let (place, entries) = (place_for(path), file.entries());
            let is_all_new = entries.iter().all(|entry| before.find(entry.name()).is_none());
            if is_all_new && self.destination.pack().files_like(&place).next().is_none() {
                self.destination.put_file(&place, File::Clips(ClipFile::clone(file)));
            } else {
                entries
                    .iter()
                    .filter(|it| new.contains(&it.id()))
                    .for_each(|it| self.add_clip(path, it));
            }
        }
        Ok(())
    }

    /// Returns whether there was a clip of that name to replace.
    fn replace_clip(&mut self, entry: &ClipEntry, before: &Pack) -> Merged<bool> {
        let found = before.find(entry.name()).filter(|(path, _)| before.is_read_by_game(path));
        if let Some((_, theirs)) = found.filter(|(_, theirs)| !theirs.means_same(entry)) {
            self.destination.replace_clip(theirs.id(), entry)?;
        }
        Ok(found.is_some())
    }

    fn add_clip(&mut self, path: &PackPath, entry: &ClipEntry) {
        let place = self.destination.pack().room_for_clips(place_for(path));
        self.destination.append_entry(&place, entry.duplicate());
    }

    fn rule_files(&mut self, source: &Pack, before: &Pack) {
        let mut holders = HashMap::<_, Vec<_>>::new();
        for (path, file) in before.rule_files().filter(|(path, _)| path.is_legal()) {
            file.lists.iter().for_each(|list| holders.entry(&list.target).or_default().push(path));
        }
        for (path, file) in source.rule_files() {
            if before.text(path).is_none_or(|text| text != file.bytes()) {
                let others =
                    file.lists.iter().filter_map(|list| holders.get(&list.target)).flatten();
                let rivals = others.copied().filter(|other| *other != path).collect();
                self.rule_file(path, file, rivals);
            }
        }
    }

    /// `others` are the destination's other files that have one of its targets.
    fn rule_file(&mut self, path: &PackPath, file: &RuleFile, others: BTreeSet<&PackPath>) {
        let mut rest = file.clone();
        // An entry is looked for in the file of the same name first.
        for holder in std::iter::once(path).chain(others) {
            if let Some(theirs) =
                self.destination.pack().rule_files.get(holder).filter(|_| !rest.lists.is_empty())
            {
                let text;
                (text, rest) = theirs.take_over_from(&rest);
                self.destination.put_text(holder, text);
            }
        }
        // A rule file that was opened by itself has no place yet.
        let place = if path.role() == Role::Rules {
            path.clone()
        } else {
            PackPath::for_rules(path.as_str().trim_end_matches(".json"))
        };
        let place = self.destination.room_for_rules(place);
        match self.destination.pack().rule_files.get(&place).map(|theirs| theirs.merged_with(&rest))
        {
            Some(text) => self.destination.put_text(&place, text),
            None if rest.is_empty() && !file.is_empty() => {}
            None => self.destination.put_text(&place, rest.bytes()),
        }
    }

    /// An existing pack keeps its own metadata. A new one is for the source's game versions.
    fn metadata(&mut self, is_whole_pack: bool) -> Merged {
        let (path, formats) = (PackPath::meta(), self.source.about().formats);
        let ours = self.source.text(&path).filter(|_| is_whole_pack);
        let text = match (self.before.has_file(&path), ours) {
            (false, Some(ours)) => Ok(ours),
            (false, None) => Ok(meta::new(self.before.name(), formats).into()),
            (true, ours) => {
                let (low, high) = self.before.about().formats;
                if ours.is_some() && (low, high) != formats {
                    let warning = format!(
                        "the pack that is there keeps its own pack.mcmeta, with the formats {low} to {high}"
                    );
                    self.summary.warnings.push(warning);
                }
                let valid = meta::describing(self.before, &self.before.about());
                match ours.filter(|_| !self.source.overlays().is_empty()) {
                    Some(ours) => valid.and_then(|text| meta::with_overlays_of(&text, &ours)),
                    None => valid,
                }
            }
        };
        let text = text.map_err(|problem| EditError::BrokenFile(path.clone(), problem))?;
        self.destination.put_text(&path, text);
        Ok(())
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
