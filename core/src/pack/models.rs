//! A pack's model parts: its definitions, their files, and the item clips in those.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::{Blob, Pack, PackPath, Role};
use crate::clip::{ClipEntry, ClipFile, ClipId};
use crate::json::{Document, Grammar, Node};
use crate::parts::{Definition, Geometry, file_of, guesses, reference_to};
use crate::skeleton::Skeleton;

impl Pack {
    /// Those that the game takes, in the order of their paths.
    pub fn definitions(&self) -> &[(PackPath, Arc<Definition>)] {
        self.index.definitions.get_or_init(|| {
            let paths = self.other_files.keys().filter(|it| it.as_str().contains(super::MODELS));
            let paths =
                paths.filter(|it| self.role_of(it) == Role::Definition && self.is_read_by_game(it));
            let read = |path: &PackPath| {
                Some((path.clone(), Arc::new(Definition::read(&self.value_of(path)?).ok()?)))
            };
            paths.filter_map(read).collect()
        })
    }

    pub fn definition(&self, path: &PackPath) -> Option<&Arc<Definition>> {
        self.definitions().iter().find(|(own, _)| own == path).map(|(_, it)| it)
    }

    fn value_of(&self, path: &PackPath) -> Option<Value> {
        Some(Document::parse(self.read(path).ok()??, Grammar::Lenient).ok()?.root().to_value())
    }

    /// The pack's own file that the game finds at a path, in an overlay too.
    pub(crate) fn file_at(&self, path: &str) -> Option<PackPath> {
        let path = PackPath::new(path)?;
        self.overlaid(&path).or(Some(path).filter(|it| self.has_file(it)))
    }

    pub(crate) fn asset(&self, path: &str) -> Option<Blob> {
        self.content(&self.file_at(path)?)
    }

    /// It is another one whenever a picture, a model or the like has changed.
    pub fn assets_mark(&self) -> &Arc<()> {
        &self.index.assets
    }

    pub fn item_clip_files(&self) -> impl Iterator<Item = (&PackPath, &ClipFile)> {
        self.clip_files.iter().filter(|(_, file)| file.format().moves_parts)
    }

    pub fn item_entries(&self) -> impl Iterator<Item = (&PackPath, &ClipEntry)> {
        self.item_clip_files()
            .flat_map(|(path, file)| file.entries().iter().map(move |it| (path, it)))
    }

    /// The entries of arms or emotes, and then those of items.
    pub fn all_entries(&self) -> impl Iterator<Item = (&PackPath, &ClipEntry)> {
        self.entries().chain(self.item_entries())
    }

    /// The clip files of a definition that are in this pack.
    pub fn clip_files_of<'a>(
        &'a self,
        definition: &'a Definition,
    ) -> impl Iterator<Item = (&'a PackPath, &'a ClipFile)> {
        let files = definition
            .clip_files
            .iter()
            .filter_map(|it| self.clip_files.get_key_value(&self.file_at(&file_of(it))?));
        files.filter(|(_, file)| file.format().moves_parts)
    }

    /// The definitions that have a file of item clips.
    pub fn definitions_with(
        &self,
        file: &PackPath,
    ) -> impl Iterator<Item = &(PackPath, Arc<Definition>)> + use<'_> {
        let file = self.path_in_game(file);
        self.definitions().iter().filter(move |(_, it)| it.has_clips_in(file.as_str()))
    }

    /// The entry that a name means to a file. Item clips know only those of their own definitions.
    pub fn find_from(&self, file: &PackPath, name: &str) -> Option<(&PackPath, &ClipEntry)> {
        let own = self.clip_files.get_key_value(file).filter(|(_, it)| it.format().moves_parts);
        let Some(own) = own else { return self.find(name) };
        let others = self.definitions_with(file).flat_map(|(_, it)| self.clip_files_of(it));
        let mut files = [own].into_iter().chain(others);
        files.find_map(|(path, file)| {
            Some((path, file.entries().iter().rfind(|it| it.name() == name.trim())?))
        })
    }

    /// The entry that a name means to another entry.
    pub(crate) fn find_beside(&self, id: ClipId, name: &str) -> Option<&ClipEntry> {
        Some(self.find_from(self.entry(id)?.0, name)?.1)
    }

    /// An arm clip or an emote, or else an item clip.
    pub fn find_any(&self, name: &str) -> Option<(&PackPath, &ClipEntry)> {
        self.find(name).or_else(|| self.item_entries().find(|(_, it)| it.name() == name.trim()))
    }

    /// Every file of this pack that a definition names, at any depth.
    pub(crate) fn files_of(&self, definition: &PackPath) -> BTreeSet<PackPath> {
        let text = self.text(definition).and_then(|it| Document::parse(it, Grammar::Lenient).ok());
        let references = text.iter().flat_map(|it| it.root().texts()).filter_map(Node::text);
        references.filter_map(|it| self.file_named(it.trim())).collect()
    }

    /// The file that a text of a definition names, if it is one of this pack's.
    pub(crate) fn file_named(&self, reference: &str) -> Option<PackPath> {
        let is_path = reference.contains('/');
        let mut places = [file_of(reference)].into_iter().chain(guesses::texture_files(reference));
        places.find_map(|it| self.file_at(&it).filter(|_| is_path))
    }

    /// How a definition would name each picture in the folders for model parts.
    pub fn model_textures(&self) -> BTreeSet<String> {
        let paths = self
            .other_files
            .keys()
            .filter(|it| it.as_str().ends_with(".png") && it.as_str().contains(super::MODELS));
        paths.map(|it| reference_to(self.path_in_game(it).as_str())).collect()
    }

    pub(super) fn attach_all_item_clips(&mut self) {
        self.attach(Vec::from_iter(self.item_clip_files().map(|(path, _)| path.clone())));
    }

    /// Gives item clips the bones of their models again, after a file has changed.
    pub(crate) fn attach_item_clips(&mut self, changed: &PackPath) {
        let known = self.path_in_game(changed);
        if known.role() == Role::ItemClips {
            return self.attach(vec![changed.clone()]);
        }
        let is_concerned = |(path, it): &&(PackPath, Arc<Definition>)| {
            path == changed || file_of(&it.geometry) == known.as_str()
        };
        if matches!(known.role(), Role::Definition | Role::Other) && known.is_json() {
            let files = self
                .definitions()
                .iter()
                .filter(is_concerned)
                .flat_map(|(_, it)| self.clip_files_of(it));
            self.attach(files.map(|(path, _)| path.clone()).collect());
        }
    }

    /// A file that several models share gets the bones of them all.
    fn attach(&mut self, files: Vec<PackPath>) {
        for path in files {
            let models = BTreeSet::from_iter(
                self.definitions_with(&path)
                    .filter_map(|(_, it)| self.file_at(&file_of(&it.geometry))),
            );
            let mut skeleton = Skeleton::default();
            for geometry in models.iter().filter_map(|it| Geometry::read(&self.value_of(it)?).ok())
            {
                for joint in geometry.joints() {
                    if skeleton.index_of(joint.bone).is_none() {
                        skeleton.push(joint);
                    }
                }
            }
            let known = Arc::from(self.path_in_game(&path).as_str());
            let entries = self.clip_files.get_mut(&path).into_iter().flat_map(|it| &mut it.entries);
            entries.filter_map(ClipEntry::clip_mut).for_each(|clip| clip.attach(&known, &skeleton));
        }
    }
}
