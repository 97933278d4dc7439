//! A scene and its scripts as they are being edited. It is kept between runs, so that closing the
//! window, or a crash, loses none of it.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use haymaker_core::pack::Writer;
use haymaker_core::playtest::{Appearance, Scene, read_script};
use serde::{Deserialize, Serialize};

use super::samples::SAMPLES;
use crate::folders::Folders;
use crate::window::base::{Notice, stored};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    version: u32,
    pub(crate) path: Option<PathBuf>,
    pub(crate) scene: Scene,
    /// As it was opened or last saved.
    saved: Scene,
    /// By the names that the scene has for them.
    pub(crate) scripts: BTreeMap<String, ScriptText>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScriptText {
    pub(crate) text: String,
    /// What its file holds, if it has one.
    pub(crate) saved: Option<String>,
    /// Whether another program has changed the file since the text was first typed in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_overtaken: bool,
}

impl ScriptText {
    pub(crate) fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.text)
    }
}

impl Default for Draft {
    fn default() -> Self {
        SAMPLES[0].draft()
    }
}

impl Draft {
    pub(crate) fn new(path: Option<PathBuf>, scene: Scene) -> Self {
        Self { version: VERSION, path, saved: scene.clone(), scene, scripts: BTreeMap::new() }
    }

    pub(crate) fn load(file: &Path) -> (Self, Option<Notice>) {
        stored::load(file, "Your last scene and its scripts")
    }

    /// A file that no other window keeps its draft in, and the lock on it. One that a crash has left
    /// with unsaved work comes first.
    pub(crate) fn claim_file(folders: &Folders) -> (PathBuf, Option<File>) {
        let claim = |file: PathBuf| {
            let lock = file
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| File::create(file.with_extension("lock")))
                .ok();
            let is_held = lock
                .as_ref()
                .is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)));
            (!is_held).then_some((file, lock))
        };
        let has_work = |file: &PathBuf| {
            let draft = fs::read(file).ok().and_then(|text| serde_json::from_slice(&text).ok());
            draft.as_ref().is_some_and(Self::has_unsaved_work)
        };
        let files = || (1..).map(|window| folders.draft_file(window));
        let left = files().take_while(|file| file.with_extension("lock").exists()).filter(has_work);
        left.chain(files()).find_map(claim).unwrap_or_default()
    }

    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        let mut draft = Self::new(
            Some(std::path::absolute(path).map_err(|error| error.to_string())?),
            Scene::open(path)?,
        );
        for (name, path) in draft.script_files() {
            read_script(&path).into_iter().for_each(|text| _ = draft.take_in(name.clone(), text));
        }
        Ok(draft)
    }

    pub(crate) fn name(&self) -> &str {
        let name = self.path.as_ref().and_then(|path| path.file_name()?.to_str());
        name.map_or("Samples and scenes", |name| name.strip_suffix(Scene::SUFFIX).unwrap_or(name))
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.as_ref().and_then(|path| path.parent()).unwrap_or(Path::new(""))
    }

    /// What the scene should call a file.
    pub(crate) fn name_for(&self, file: &Path) -> String {
        let inside = file.strip_prefix(self.folder()).ok().filter(|_| self.path.is_some());
        inside.map_or_else(
            || file.display().to_string(),
            |it| it.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"),
        )
    }

    fn used_scripts(&self) -> impl Iterator<Item = (&String, &ScriptText)> {
        self.scripts.iter().filter(|(name, _)| {
            self.scene.objects.iter().any(|object| object.script.as_ref() == Some(name))
        })
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.scene != self.saved || self.used_scripts().any(|(_, script)| !script.is_saved())
    }

    /// The scripts that have a place on the disk.
    pub(crate) fn script_files(&self) -> Vec<(String, PathBuf)> {
        let names = self.scene.objects.iter().filter_map(|object| object.script.clone());
        names
            .map(|name| (name.clone(), self.folder().join(name)))
            .filter(|(_, path)| path.is_absolute())
            .collect()
    }

    /// Notes what a script's file holds. If that is news, says whether it has become the text;
    /// what was typed here and not saved is never replaced.
    pub(crate) fn take_in(&mut self, name: String, text: String) -> Option<bool> {
        let known = self.scripts.remove(&name);
        let is_news = known.as_ref().is_none_or(|it| it.saved.as_ref() != Some(&text));
        let typed = known.filter(|it| !it.is_saved() && it.text != text);
        let is_taken = typed.is_none();
        let is_overtaken = typed.as_ref().is_some_and(|it| it.is_overtaken || is_news);
        let typed = typed.map_or_else(|| text.clone(), |it| it.text);
        self.scripts.insert(name, ScriptText { text: typed, saved: Some(text), is_overtaken });
        is_news.then_some(is_taken)
    }

    /// The same scene under another path, with its scripts beside it. Returns whether the folder is new.
    pub(super) fn move_to(&mut self, path: &Path) -> bool {
        let (old, mut scene) = (self.folder().to_owned(), self.scene.clone());
        self.path = Some(path.to_owned());
        for object in &mut scene.objects {
            let model =
                if let Appearance::File(file) = &mut object.model { Some(file) } else { None };
            for file in object.external_clips.iter_mut().map(|clip| &mut clip.file).chain(model) {
                *file = self.name_for(&old.join(&file));
            }
        }
        self.scene = scene;
        let is_new = old != self.folder();
        self.scripts
            .iter_mut()
            .filter(|(name, _)| is_new && Path::new(name).is_relative())
            .for_each(|(_, script)| (script.saved, script.is_overtaken) = (None, false));
        is_new
    }

    /// Fails if a file under the new path would be replaced.
    pub(crate) fn check_room_at(&self, path: &Path) -> anyhow::Result<()> {
        let mut moved = self.clone();
        moved.move_to(path);
        ensure!(
            self.path.as_deref() == Some(path) || !path.exists(),
            "{} exists already",
            path.display()
        );
        for (name, script) in moved.used_scripts().filter(|(_, script)| script.saved.is_none()) {
            let file = moved.folder().join(name);
            ensure!(
                !file.exists() || read_script(&file).as_ref() == Ok(&script.text),
                "{} exists already",
                file.display()
            );
        }
        Ok(())
    }

    /// Goes back to what was last saved.
    pub(crate) fn discard_changes(&mut self) {
        self.scene = self.saved.clone();
        self.scripts.retain(|_, script| script.saved.is_some());
        for script in self.scripts.values_mut() {
            (script.text, script.is_overtaken) = (script.saved.clone().unwrap_or_default(), false);
        }
    }

    /// The files in which saving would overwrite what another window or program has written.
    pub(crate) fn overtaken_files(&self) -> Vec<PathBuf> {
        let is_theirs = |path: &Path, script: &ScriptText| {
            let differs = |now: String| {
                now != script.text && (script.is_overtaken || Some(now) != script.saved)
            };
            !script.is_saved() && read_script(path).is_ok_and(differs)
        };
        let scripts = self.used_scripts().map(|(name, it)| (self.folder().join(name), it));
        let scripts = scripts.filter(|(path, it)| is_theirs(path, it)).map(|(path, _)| path);
        let scene = self.path.clone().filter(|path| {
            let is_ours = |now: Scene| now == self.saved || now == self.scene;
            self.scene != self.saved && path.exists() && !Scene::open(path).is_ok_and(is_ours)
        });
        scripts.chain(scene).collect()
    }

    /// Writes what has changed.
    pub(crate) fn write(&self, writer: &Writer) -> anyhow::Result<()> {
        let scripts = self
            .used_scripts()
            .filter(|(_, it)| !it.is_saved())
            .map(|(name, it)| (self.folder().join(name), it.text.clone()));
        let scene = self
            .path
            .clone()
            .filter(|path| self.scene != self.saved || !path.exists())
            .map(|path| (path, self.scene.to_text()));
        for (path, text) in scripts.chain(scene) {
            writer.write_file(&path, text.as_bytes())?;
        }
        Ok(())
    }

    /// Returns the scripts that it wrote.
    pub(crate) fn note_written(&mut self, written: &Self) -> Vec<(String, String)> {
        let scripts: Vec<_> = written
            .used_scripts()
            .filter(|(_, it)| !it.is_saved())
            .map(|(name, it)| (name.clone(), it.text.clone()))
            .collect();
        self.saved = written.scene.clone();
        for (name, text) in &scripts {
            self.scripts.entry(name.clone()).and_modify(|script| {
                (script.saved, script.is_overtaken) = (Some(text.clone()), false)
            });
        }
        scripts
    }
}
