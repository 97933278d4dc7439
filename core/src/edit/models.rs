//! Model parts: new item clips, a definition's textures, and renaming or removing all its files.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::change::Change;
use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{Clip, ClipEntry, ClipFile, ClipId, Format, LoopMode};
use crate::json::{Draft, Kind, Node, quote};
use crate::look::Image;
use crate::pack::{File, PackPath, slug};
use crate::parts::{Definition, ENTRIES, Play, reference_to};
use crate::playback::IDLE;

impl Transaction<'_> {
    fn definition(&self, path: &PackPath) -> Edited<Arc<Definition>> {
        self.pack().definition(path).cloned().ok_or(EditError::Outdated)
    }

    /// Like [`Self::set_json`]. What would make the game drop the definition is refused.
    pub fn set_definition(
        &mut self,
        path: &PackPath,
        values: &[(Vec<String>, Option<Value>)],
    ) -> Edited {
        self.set_json(path, values)?;
        let cause = "a definition needs an item, a model and a texture";
        self.pack().definition(path).map(drop).ok_or_else(|| EditError::BadValue(cause.to_owned()))
    }

    /// Adds to a list of a definition, which is made if it has none.
    pub fn add_to_definition(&mut self, path: &PackPath, list: &str, value: &Value) -> Edited {
        self.rewrite(path, |root, top| {
            let lone = top.get(list).filter(|it| it.kind() == Kind::Text);
            let items = root.as_object().member(list).as_list();
            lone.into_iter().for_each(|it| items.push(Draft::Kept(it)));
            items.push(Draft::of_value(value).on_one_line());
        })
    }

    /// Adds a clip to a definition. If that has no plain idle yet, it is a loop and becomes that.
    pub fn new_item_clip(
        &mut self,
        definition: &PackPath,
        name: &str,
        length: Time,
    ) -> Edited<ClipId> {
        let is_idle =
            |it: &Play| it.action == IDLE && it.conditions.is_empty() && it.clip.is_some();
        let lacks_idle = !self.definition(definition)?.entries.iter().any(is_idle);
        let mut clip = Clip::of_parts(name.trim());
        (clip.length, clip.loop_mode) =
            (length.max(Time::ZERO), if lacks_idle { LoopMode::Loop } else { LoopMode::Once });
        let id = self.add_item_clip(definition, clip)?;
        if lacks_idle {
            self.add_to_definition(
                definition,
                ENTRIES,
                &json!({"type": IDLE, "name": name.trim()}),
            )?;
        }
        Ok(id)
    }

    pub(crate) fn add_item_clip(&mut self, definition: &PackPath, clip: Clip) -> Edited<ClipId> {
        let path = self.own_item_clip_file(definition)?;
        match clip.name() {
            "" => return Err(EditError::BlankName),
            name if self.pack().find_from(&path, name).is_some() => {
                return Err(EditError::NameTaken(name.to_owned()));
            }
            _ => {}
        }
        let (entry, index) = (ClipEntry::new(clip), self.pack().clip_files[&path].entries().len());
        let id = entry.id();
        self.apply(Change::Entry(path, index, Some(entry)));
        Ok(id)
    }

    fn own_item_clip_file(&mut self, path: &PackPath) -> Edited<PackPath> {
        let definition = self.definition(path)?;
        if let Some((own, _)) =
            self.pack().clip_files_of(&definition).find(|(_, file)| file.accepts_clips())
        {
            return Ok(own.clone());
        }
        let new = PackPath::for_model("animations", path.stem(), ".animation.json")
            .first_that(|it| self.pack().files_like(it).next().is_none());
        self.put_file(
            &new,
            File::Clips(ClipFile::read_as(ClipFile::empty().to_bytes(), &Format::PARTS)),
        );
        self.add_to_definition(path, "animations", &reference_to(new.as_str()).into()).map(|()| new)
    }

    /// Makes the entries of an item clip's definitions follow its new name.
    pub(super) fn follow_item_clip(&mut self, id: ClipId, old: &str, new: &str) -> Edited {
        let definitions =
            self.pack().definitions_with(&self.place_of(id)?.0).map(|(path, _)| path.clone());
        for path in Vec::from_iter(definitions) {
            let (document, quoted) = (self.parsed(&path)?, quote(new));
            let entries = document.root().get(ENTRIES).into_iter().flat_map(Node::items);
            let names = entries
                .flat_map(|it| ["name", "keep_looping"].map(|field| it.get(field)))
                .flatten();
            let changes = names
                .filter(|it| it.text().is_some_and(|it| it.trim() == old))
                .map(|it| (it.range(), &*quoted));
            self.put_text(&path, document.with_replaced(changes.collect()));
        }
        Ok(())
    }

    /// Adds a PNG file among the textures of model parts, and returns how a definition names it.
    pub fn add_model_texture(&mut self, name: &str, png: Arc<[u8]>) -> Edited<String> {
        self.require_pack()?;
        Image::decode_whole(&png, true)
            .map_err(|cause| EditError::BadValue(format!("that is no texture: {cause}")))?;
        let path_of = |name: &str| PackPath::for_model("textures", name, ".png");
        let is_usable = |name: &String| {
            self.pack()
                .files_like(&path_of(name))
                .all(|it| self.pack().read(it).ok().flatten().as_ref() == Some(&png))
        };
        let path = path_of(&crate::unused_name(
            name.to_owned(),
            |number| format!("{name}_{number}"),
            is_usable,
        ));
        if !self.pack().has_file(&path) {
            self.set_content(&path, Some(png));
        }
        Ok(reference_to(path.as_str()))
    }

    /// Gives a bone a texture of its own, or with `None` that of its parent, in the form that the file has.
    pub fn set_bone_texture(
        &mut self,
        path: &PackPath,
        bone: &str,
        texture: Option<&str>,
    ) -> Edited {
        const LIST: &str = "bone_textures";
        self.rewrite(path, |root, top| {
            let Some(list) = top.get(LIST).filter(|it| it.kind() == Kind::Array) else {
                return root.set_at(&[LIST, bone], texture.map(Value::from).as_ref());
            };
            let entries = root.as_object().member(LIST).as_list();
            let is_its = |node: Node<'_>| node.text().is_some_and(|it| it == bone);
            for (entry, _) in entries
                .entries
                .iter_mut()
                .zip(list.items())
                .filter(|(_, it)| it.get("bones").is_some_and(|it| it.items().any(is_its)))
            {
                entry
                    .value
                    .as_object()
                    .member("bones")
                    .as_list()
                    .entries
                    .retain(|it| !it.value.kept().is_some_and(is_its));
            }
            texture.into_iter().for_each(|it| {
                entries
                    .push(Draft::of_value(&json!({"texture": it, "bones": [bone]})).on_one_line())
            });
        })
    }

    /// The files among the model parts that no other definition names.
    fn own_files(&self, definition: &PackPath) -> BTreeSet<PackPath> {
        let (pack, mut files) = (self.pack(), self.pack().files_of(definition));
        for (other, _) in pack.definitions().iter().filter(|(other, _)| other != definition) {
            files = &files - &pack.files_of(other);
        }
        files.retain(|it| pack.path_in_game(it).among_models().is_some());
        files
    }

    /// Renames a definition, with those of its own files whose names start as its does. Returns its new path.
    pub fn rename_model(&mut self, definition: &PackPath, name: &str) -> Edited<PackPath> {
        if name.trim().is_empty() {
            return Err(EditError::BlankName);
        }
        let stem = slug(name).replace('.', "_");
        let renamed = |path: &PackPath| {
            let rest = path
                .file_name()
                .strip_prefix(definition.stem())
                .filter(|it| it.starts_with(['.', '_']))?;
            Some(path.beside(&format!("{stem}{rest}"))).filter(|to| to != path)
        };
        let Some(new) = renamed(definition) else { return Ok(definition.clone()) };
        let moves = Vec::from_iter(
            self.own_files(definition).into_iter().filter_map(|it| Some((renamed(&it)?, it))),
        );
        let document = self.parsed(definition)?;
        let change = |node: Node<'_>| {
            let file = self.pack().file_named(node.text()?.trim())?;
            let (to, _) = moves.iter().find(|(_, from)| *from == file)?;
            Some((node.range(), quote(&reference_to(self.pack().path_in_game(to).as_str()))))
        };
        let changes = Vec::from_iter(document.root().texts().into_iter().filter_map(change));
        self.put_text(
            definition,
            document.with_replaced(
                changes.iter().map(|(range, text)| (range.clone(), text.as_str())).collect(),
            ),
        );
        moves.iter().try_for_each(|(to, from)| self.move_file(from, to))?;
        self.move_file(definition, &new).map(|()| new)
    }

    /// Removes a definition, and the files among the model parts that only it names.
    pub fn delete_model(&mut self, definition: &PackPath) {
        self.own_files(definition)
            .iter()
            .chain([definition])
            .for_each(|path| self.set_content(path, None));
    }
}
