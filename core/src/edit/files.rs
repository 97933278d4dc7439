//! Whole files, and the text of rules and settings.

use std::sync::Arc;

use serde_json::Value;

use super::change::Change;
use super::{EditError, Edited, Transaction};
use crate::clip::ClipFile;
use crate::json::{Document, Draft, Grammar, Node};
use crate::pack::{About, File, FileWrite, PackPath, Role, meta};
use crate::problem::Problem;
use crate::splice::Splice;

impl Transaction<'_> {
    /// Sets the description and the game versions in `pack.mcmeta`, which is made if need be.
    pub fn set_about(&mut self, about: &About) -> Edited {
        self.require_pack()?;
        let text = meta::describing(self.pack(), about)
            .map_err(|problem| EditError::BrokenFile(PackPath::meta(), problem))?;
        self.put_text(&PackPath::meta(), text);
        Ok(())
    }

    /// Makes a PNG file the pack's icon.
    pub fn set_icon(&mut self, png: Arc<[u8]>) -> Edited {
        self.require_pack()?;
        self.set_content(&PackPath::icon(), Some(png));
        Ok(())
    }

    /// Gives each file its new content.
    pub fn write_files(&mut self, writes: &[FileWrite]) {
        writes.iter().for_each(|write| self.set_content(&write.path, write.new.clone()));
    }

    /// Replaces any file, or with `None` removes it. Clips that keep their names keep their identity.
    pub fn set_content(&mut self, path: &PackPath, bytes: Option<Arc<[u8]>>) {
        self.hold_in_memory(path);
        match (bytes, self.pack().clip_files.get(path)) {
            (Some(bytes), Some(old)) if bytes == old.to_bytes() => {}
            (Some(bytes), Some(old)) => self.put_file(path, File::Clips(old.with_text(bytes))),
            (Some(bytes), None) => self.put_text(path, bytes),
            (None, _) if self.pack().has_file(path) => self.apply(Change::File(path.clone(), None)),
            (None, _) => {}
        }
    }

    /// Sets values in a rule file or a definition. Each path is of member names and list indices; the
    /// index after a list's last adds to it, and `None` removes.
    pub(crate) fn set_json(
        &mut self,
        path: &PackPath,
        values: &[(Vec<String>, Option<Value>)],
    ) -> Edited {
        self.rewrite(path, |root, _| {
            values.iter().for_each(|(place, value)| root.set_at(place, value.as_ref()))
        })
    }

    /// Changes a JSON file where a draft of it differs. `change` is given the old root too.
    pub(super) fn rewrite(
        &mut self,
        path: &PackPath,
        change: impl for<'a> FnOnce(&mut Draft<'a>, Node<'a>),
    ) -> Edited {
        let document = self.parsed(path)?;
        let mut root = Draft::Kept(document.root());
        change(&mut root, document.root());
        self.set_content(path, Some(document.print(&root).into()));
        Ok(())
    }

    /// A file as it would be saved now.
    pub(super) fn parsed(&self, path: &PackPath) -> Edited<Document> {
        let text = self
            .pack()
            .read(path)
            .ok()
            .flatten()
            .ok_or_else(|| EditError::Unreadable(path.clone()))?;
        Document::parse(Arc::clone(&text), Grammar::Lenient)
            .map_err(|error| EditError::BrokenFile(path.clone(), Problem::of_syntax(&text, error)))
    }

    /// Clips that stay of one kind keep their identity.
    pub(crate) fn move_file(&mut self, from: &PackPath, to: &PackPath) -> Edited {
        self.check_room(to, Some(from))?;
        let keeps_kind = |file: &&ClipFile| {
            file.is_emote()
                || (file.format().moves_parts && self.pack().role_of(to) == Role::ItemClips)
        };
        if let Some(file) = self.pack().clip_files.get(from).filter(keeps_kind).cloned() {
            self.set_content(from, None);
            self.put_file(to, File::Clips(file));
            return Ok(());
        }
        let bytes = self.pack().read(from).ok().flatten();
        let bytes = bytes.ok_or_else(|| EditError::Unreadable(from.clone()))?;
        self.set_content(from, None);
        self.set_content(to, Some(bytes));
        Ok(())
    }

    /// Refuses a new file that some disk could not hold beside the others.
    pub(super) fn check_room(&self, path: &PackPath, leaving: Option<&PackPath>) -> Edited {
        if let Some(name) = path.reserved_part() {
            return Err(EditError::ReservedName(name.to_owned()));
        }
        let taken = self.pack().files_like(path).find(|other| Some(*other) != leaving);
        taken.map_or(Ok(()), |taken| Err(EditError::PathTaken(taken.clone())))
    }

    pub(crate) fn require_pack(&self) -> Edited {
        if self.pack().is_lone_file() { Err(EditError::NotInPack) } else { Ok(()) }
    }

    /// Sets the text of any file but a clip file.
    pub(crate) fn put_text(&mut self, path: &PackPath, text: Arc<[u8]>) {
        match self.pack().text(path).map(|old| Splice::between(&old, &text)) {
            Some(Some(splice)) => self.apply(Change::Text(path.clone(), splice)),
            Some(None) => {}
            None => self.put_file(path, self.pack().read_file(path, text)),
        }
    }

    pub(crate) fn put_file(&mut self, path: &PackPath, file: File) {
        self.apply(Change::File(path.clone(), Some(file)));
    }
}
