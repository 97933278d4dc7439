//! Opening and saving scenes and their scripts.

use std::path::{Path, PathBuf};

use haymaker_core::pack::Overwrite;
use haymaker_core::playtest::{Line, Order, Scene, Tone, read_script};

use super::draft::Draft;
use super::samples::SAMPLES;
use super::scene_path::{ScenePath, ScenePathDialog};
use super::{SceneCommand, Scenes};
use crate::window::base::{Action, Notice};
use crate::window::host::{Command, Destination, Host, JobKind, Outbox, Request};
use crate::window::session::Scope;
use crate::window::widgets::Message;

const OPENING_SCENE: JobKind = JobKind::awaited("Opening…", Scope::Nothing);
pub(super) const SAVING_SCENE: JobKind = JobKind::awaited("Saving…", Scope::Nothing).writing();
const READING_SCRIPTS: JobKind = JobKind::background("reading scripts", Scope::Nothing);

/// How often the scripts' files are read, in seconds, in case another editor has saved them.
const LOOK_INTERVAL: f64 = 1.0;

pub(crate) enum SceneFile {
    /// Asks about unsaved work first.
    Leave(SceneSource),
    Go(SceneSource),
    Opened(Box<Draft>),
    /// Asks for a path.
    Ask(ScenePath),
    Save(Overwrite),
    SaveAndLeave(SceneSource),
    SaveAs(PathBuf),
    Saved(Box<Draft>),
    /// Scripts by their names, as the files in this folder have them.
    Read(PathBuf, Vec<(String, String)>),
}

#[derive(Clone)]
pub(crate) enum SceneSource {
    New,
    Sample(usize),
    Path(PathBuf),
    /// None, as the window closes.
    Quit,
}

pub(crate) fn is_scene_file(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(Scene::SUFFIX)
}

impl From<SceneFile> for Command {
    fn from(command: SceneFile) -> Self {
        SceneCommand::File(command).into()
    }
}

impl Scenes {
    pub(super) fn apply_file(&mut self, command: SceneFile, host: &mut Host, out: &mut Outbox) {
        let draft = &mut self.editor.draft;
        let opened = |draft| Command::from(SceneFile::Opened(Box::new(draft)));
        match command {
            SceneFile::Leave(source) if draft.has_unsaved_work() => out.push(unsaved_scene(source)),
            SceneFile::Leave(source) | SceneFile::Go(source) => out.push(match source {
                SceneSource::Quit => {
                    draft.discard_changes();
                    Request::Leave(Destination::Quit).into()
                }
                SceneSource::New => opened(Draft::new(None, Scene::default())),
                SceneSource::Sample(index) => opened(SAMPLES[index].draft()),
                SceneSource::Path(path) => Command::work(OPENING_SCENE, move |_| {
                    vec![Draft::open(&path).map_or_else(
                        |cause| Command::Fail("The scene was not opened", cause),
                        opened,
                    )]
                }),
            }),
            SceneFile::Opened(draft) => {
                self.editor.open(*draft);
                self.panels = Default::default();
                self.show_scene(host, out);
            }
            SceneFile::Ask(purpose) => {
                out.push(ScenePathDialog::new(purpose, &self.editor, &host.folders))
            }
            SceneFile::Save(overwrite) => self.save_scene(overwrite, host, out),
            SceneFile::SaveAndLeave(source) => {
                self.after_save = Some(source);
                self.save_scene(Overwrite::Refuse, host, out);
            }
            SceneFile::SaveAs(path) => match draft.check_room_at(&path) {
                Ok(()) => {
                    self.editor.move_to(&path);
                    out.push(Command::CloseDialog);
                    self.save_scene(Overwrite::Refuse, host, out);
                }
                Err(error) => out.push(Command::Fail("The scene was not saved", error.to_string())),
            },
            SceneFile::Saved(written) if written.path == draft.path => {
                draft
                    .note_written(&written)
                    .into_iter()
                    .for_each(|(name, text)| self.reload(name, text));
                out.extend(self.after_save.take().map(SceneFile::Leave));
            }
            SceneFile::Read(folder, scripts) if folder == draft.folder() => {
                for (name, text) in scripts {
                    match self.editor.draft.take_in(name.clone(), text.clone()) {
                        Some(true) => self.reload(name, text),
                        Some(false) => out.push(Notice::caution(format!(
                            "Another program has changed {name}. Saving will ask what to keep"
                        ))),
                        None => {}
                    }
                }
            }
            SceneFile::Saved(_) | SceneFile::Read(..) => {}
        }
    }

    fn reload(&mut self, name: String, text: String) {
        let run = &mut self.editor.run;
        if run.phase.runs_scripts() {
            run.say([Line::new(Tone::Print, format!("{name} was reloaded"))]);
            run.send(Order::Reload(name, text));
        }
    }

    pub(super) fn save_scene_and_pack(&mut self, host: &mut Host, out: &mut Outbox) {
        if host
            .session
            .as_ref()
            .is_some_and(|session| session.has_unsaved_work() && session.disk.root().is_some())
        {
            out.push(Request::SavePack);
        }
        self.save_scene(Overwrite::Refuse, host, out);
    }

    fn save_scene(&mut self, overwrite: Overwrite, host: &mut Host, out: &mut Outbox) {
        self.editor.end_drag(true);
        let draft = self.editor.draft.clone();
        let (Some(path), folders) = (draft.path.clone(), host.folders.clone()) else {
            return out.push(SceneFile::Ask(ScenePath::SaveAs));
        };
        // What was read before the save would look like another program's change after it.
        host.jobs.cancel(READING_SCRIPTS);
        host.jobs.start(SAVING_SCENE, move |_| {
            let writer = folders.writer(&path);
            let overtaken = draft.overtaken_files();
            if overwrite == Overwrite::Refuse && !overtaken.is_empty() {
                return vec![scene_conflict(&overtaken).into()];
            }
            vec![match draft.write(&writer) {
                Ok(()) => SceneFile::Saved(Box::new(draft)).into(),
                Err(error) => Command::Fail("The scene was not saved", format!("{error:#}")),
            }]
        });
    }

    pub(super) fn look_at_scripts(&mut self, now: f64, host: &mut Host) {
        let is_busy =
            [READING_SCRIPTS, SAVING_SCENE].iter().any(|kind| host.jobs.is_running(*kind));
        if now < self.next_look_at_scripts || is_busy {
            return;
        }
        self.next_look_at_scripts = now + LOOK_INTERVAL;
        let files = self.editor.draft.script_files();
        let folder = self.editor.draft.folder().to_owned();
        if !files.is_empty() {
            host.jobs.start(READING_SCRIPTS, move |_| {
                let scripts = files
                    .into_iter()
                    .filter_map(|(name, path)| Some((name, read_script(&path).ok()?)));
                vec![SceneFile::Read(folder, scripts.collect()).into()]
            });
        }
    }
}

fn unsaved_scene(then: SceneSource) -> Message {
    let text = "The open scene or its scripts have changes that are not saved.";
    let answers = [
        ("Save", SceneFile::SaveAndLeave(then.clone()).into()),
        ("Discard changes", SceneFile::Go(then).into()),
    ];
    Message::either("Save the scene first?", text, answers)
}

fn scene_conflict(files: &[PathBuf]) -> Message {
    let files: String = files.iter().map(|file| format!("\n{}", file.display())).collect();
    let text = format!(
        "Nothing was saved, as it would overwrite changes in:{files}\n\nTo keep both, save in another folder. \
                 If you overwrite, the other version is kept among Haymaker's backups."
    );
    let answers = [
        ("Save as…", Action::SaveSceneAs.into()),
        ("Overwrite", SceneFile::Save(Overwrite::Allow).into()),
    ];
    Message::either("Another window or program has changed this scene", text, answers)
}
