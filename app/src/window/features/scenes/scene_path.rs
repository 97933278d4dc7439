//! Asking for the path of a scene, or of a file that one uses.

use std::path::{Path, PathBuf};

use egui::Ui;
use haymaker_core::model::Model;
use haymaker_core::playtest::{Appearance, ExternalClip, Scene};
use haymaker_core::unused_name;

use super::SceneCommand;
use super::draft::Draft;
use super::files::{SceneFile, SceneSource, is_scene_file};
use super::scene_editor::SceneEditor;
use crate::folders::Folders;
use crate::window::host::{Browse, Command, Dialog, Outbox, View};
use crate::window::widgets::{Notes, parts, row};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScenePath {
    Open,
    SaveAs,
    Model,
    Animation,
}

pub(crate) struct ScenePathDialog {
    purpose: ScenePath,
    draft: Draft,
    selected: Option<usize>,
    path: String,
    clip_name: String,
    failure: Option<String>,
}

impl ScenePathDialog {
    pub(crate) fn new(purpose: ScenePath, editor: &SceneEditor, folders: &Folders) -> Self {
        let draft = editor.draft.clone();
        let selected = editor.selected().map(|(index, _)| index);
        let mut path = String::new();
        if purpose == ScenePath::SaveAs {
            let numbered =
                |number| folders.packs().join("Playtest").join(format!("scene {number}"));
            let folder = unused_name(numbered(1), numbered, |folder| !folder.exists());
            let fresh = folder.join(format!("main{}", Scene::SUFFIX));
            path = draft.path.as_ref().unwrap_or(&fresh).display().to_string();
        }
        Self { purpose, draft, selected, path, clip_name: String::new(), failure: None }
    }

    fn accept(&self, path: PathBuf, out: &mut Outbox) -> Result<(), String> {
        let (mut scene, file) = (self.draft.scene.clone(), self.draft.name_for(&path));
        let object = self.selected.map(|index| &mut scene.objects[index]);
        match (self.purpose, object) {
            (ScenePath::SaveAs, _) => {
                let named = if is_scene_file(&path) {
                    path
                } else {
                    path.with_extension(&Scene::SUFFIX[1..])
                };
                out.push(SceneFile::SaveAs(named));
                return Ok(());
            }
            _ if !path.exists() => return Err(format!("there is nothing at {}", path.display())),
            (ScenePath::Open, _) | (_, None) => {
                out.extend([
                    Command::CloseDialog,
                    SceneFile::Leave(SceneSource::Path(path)).into(),
                ]);
                return Ok(());
            }
            (ScenePath::Model, _) if !Model::is_named_like_one(&path) => {
                return Err("its name has to end in .glb, .gltf or .fbx".to_owned());
            }
            (ScenePath::Model, Some(object)) => {
                (object.model, object.animation_clip_name) = (Appearance::File(file), None)
            }
            (ScenePath::Animation, Some(object)) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                object.external_clips.push(ExternalClip::new(
                    Some(self.clip_name.trim()).filter(|it| !it.is_empty()).unwrap_or(&stem),
                    &file,
                ));
            }
        }
        scene.check()?;
        out.extend([Command::CloseDialog, SceneCommand::Edit(scene).into()]);
        Ok(())
    }
}

impl Dialog for ScenePathDialog {
    fn show(&mut self, ui: &mut Ui, _: View<'_>, out: &mut Outbox) {
        let (title, help, browse, button) = match self.purpose {
            ScenePath::Open => {
                ("Open a scene", "A file whose name ends in .scene.json", Browse::Scene, "Open")
            }
            ScenePath::SaveAs => {
                ("Save the scene", "Its scripts are saved beside it", Browse::NewScene, "Save")
            }
            ScenePath::Model => ("Choose a model", "A glTF or FBX file", Browse::Model, "Use it"),
            ScenePath::Animation => (
                "Add Animation",
                "A glTF or FBX file, or a pack. Its clip of this name is taken, or else its first",
                Browse::Model,
                "Add",
            ),
        };
        parts::title(ui, title, 520.0);
        ui.note(help);
        let is_changed = parts::path_row(ui, "Path", &mut self.path, (browse, true), out);
        if self.purpose == ScenePath::Animation {
            row(ui, "Clip Name", |ui| {
                parts::text_box(ui, "Clip Name", &mut self.clip_name, ui.available_width(), false)
            });
        }
        self.failure.take_if(|_| is_changed);
        parts::failure(ui, self.failure.as_ref());
        let path = parts::typed_path(&self.path);
        let is_pressed = parts::buttons(ui, button, path.is_some(), out);
        if let Some(path) = path.filter(|_| is_pressed) {
            self.failure = self.accept(path, out).err();
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.path = path.display().to_string();
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}
